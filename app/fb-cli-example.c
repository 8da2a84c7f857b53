/* The examples are in the program, so they are there wherever it is installed. */
#include "app/fb-cli.h"
#include "engine/language/fb-language.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#define FOLDER "/org/flyball/Flyball/examples/"
#define SUFFIX ".fbs"

static void
add_names (GPtrArray *names, const char *within)
{
  g_autofree char *folder = g_strconcat (FOLDER, within, NULL);
  g_auto (GStrv) children = g_resources_enumerate_children (folder, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (char **child = children; child != NULL && *child != NULL; child++)
    {
      g_autofree char *name = g_strconcat (within, *child, NULL);

      if (g_str_has_suffix (name, "/"))
        add_names (names, name);
      else if (g_str_has_suffix (name, SUFFIX))
        g_ptr_array_add (names, g_strndup (name, strlen (name) - strlen (SUFFIX)));
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static int
list (void)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  add_names (names, "");
  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++)
    g_print ("%s\n", (char *) names->pdata[i]);
  return 0;
}

static int
print (const char *name)
{
  g_autofree char *file_name = g_strconcat (name, g_str_has_suffix (name, SUFFIX) ? "" : SUFFIX, NULL);
  g_autofree char *path = g_strconcat (FOLDER, file_name, NULL);
  g_autofree char *translated_path = fb_language_find_example (file_name);
  g_autofree char *translated = NULL;
  g_autoptr (GBytes) script = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GError) error = NULL;

  if (script == NULL)
    {
      fb_refuse (&error, _ ("There is no example “%s”. “flyball-cli example” lists them."), name);
      return fb_cli_refused (error);
    }
  if (translated_path != NULL && g_file_get_contents (translated_path, &translated, NULL, NULL))
    g_print ("%s", translated);
  else
    (void) fwrite (g_bytes_get_data (script, NULL), 1, g_bytes_get_size (script), stdout);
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
