/* The words of a call. Those that are text are UTF-8 in any locale, as scripts are. */
#include "app/fb-cli.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

gboolean
fb_cli_check_text (char *const *words, GError **error)
{
  for (; words != NULL && *words != NULL; words++)
    if (!g_utf8_validate (*words, -1, NULL))
      {
        g_autofree char *shown = g_utf8_make_valid (*words, -1);

        return fb_refuse (error, _ ("“%s” is not UTF-8 text."), shown);
      }
  return TRUE;
}

static gboolean
check_entry (const GOptionEntry *entry, GError **error)
{
  if (entry->arg == G_OPTION_ARG_STRING)
    return fb_cli_check_text ((char *[]){ *(char **) entry->arg_data, NULL }, error);
  return entry->arg != G_OPTION_ARG_STRING_ARRAY || fb_cli_check_text (*(GStrv *) entry->arg_data, error);
}

gboolean
fb_cli_parse (GStrv *arguments, const char *summary, const GOptionEntry *entries, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GArray) as_bytes = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  /* GLib would convert a string from the locale's encoding, but leaves a file name as it is. */
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    {
      GOptionEntry copy = *entry;

      if (copy.arg == G_OPTION_ARG_STRING)
        copy.arg = G_OPTION_ARG_FILENAME;
      else if (copy.arg == G_OPTION_ARG_STRING_ARRAY)
        copy.arg = G_OPTION_ARG_FILENAME_ARRAY;
      g_array_append_val (as_bytes, copy);
    }

  g_option_context_set_summary (context, summary);
  g_option_context_add_main_entries (context, &g_array_index (as_bytes, GOptionEntry, 0), GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    if (!check_entry (entry, error))
      return FALSE;
  return TRUE;
}

void
fb_cli_repeat_options (GStrv *arguments, const char *const *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = *arguments;
  const char *option = NULL;

  for (char **word = words; *word != NULL; word++)
    {
      if (g_strv_contains (options, *word) && word[1] != NULL)
        option = *word++;
      else if (**word == '-' || strchr (*word, '=') == NULL || g_file_test (*word, G_FILE_TEST_EXISTS))
        option = NULL;
      if (option != NULL)
        g_strv_builder_add (builder, option);
      g_strv_builder_add (builder, *word);
    }
  *arguments = g_strv_builder_end (builder);
}
