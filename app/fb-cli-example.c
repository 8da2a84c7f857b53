/* The examples are in the program, so they are there wherever it is installed. */
#include "app/fb-cli.h"
#include "engine/language/fb-language.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define FOLDER "/org/flyball/Flyball/examples/"
#define SUFFIX ".fbs"

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static int
list (void)
{
  g_auto (GStrv) files = g_resources_enumerate_children (FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  qsort (files, g_strv_length (files), sizeof *files, compare_names);
  for (char **file = files; *file != NULL; file++)
    if (g_str_has_suffix (*file, SUFFIX))
      g_print ("%.*s\n", (int) (strlen (*file) - strlen (SUFFIX)), *file);
  return 0;
}

/* In the user's language, if it is installed in that. */
static int
print (const char *name)
{
  g_autofree char *file = g_strconcat (name, g_str_has_suffix (name, SUFFIX) ? "" : SUFFIX, NULL);
  g_autofree char *path = g_strconcat (FOLDER, file, NULL);
  g_autoptr (GBytes) script = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *translated_path = fb_language_find_example (file);
  g_autofree char *translated = NULL;
  g_autoptr (GError) error = NULL;

  if (script == NULL)
    {
      fb_refuse (&error, _ ("There is no example “%s”. “flyball-cli example” lists them."), name);
      return fb_cli_refused (error);
    }
  if (translated_path != NULL && !g_file_get_contents (translated_path, &translated, NULL, &error))
    return fb_cli_refused (error);

  /* A resource ends with a null byte. */
  g_print ("%s", translated != NULL ? translated : (const char *) g_bytes_get_data (script, NULL));
  return 0;
}

int
fb_cli_example (GStrv *arguments)
{
  g_auto (GStrv) names = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &names, NULL, N_ ("[NAME]") },
    { NULL },
  };
  const char *summary = _ ("Lists the examples, one a line, or prints the script of the one named.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (names != NULL && names[1] != NULL)
    return fb_cli_wrong_call (_ ("Name one example."));
  return names != NULL ? print (names[0]) : list ();
}
