/* The users' libraries, as every subcommand loads them. */
#include "app/fb-cli-libraries.h"

#include "engine/libraries/fb-libraries.h"

#include <glib/gi18n-lib.h>

#define OPTION "--without-library"

GStrv
fb_cli_take_without (char **words)
{
  g_autoptr (GStrvBuilder) without = g_strv_builder_new ();
  gboolean has_options = TRUE;
  char **kept = words;

  for (char **word = words; *word != NULL; word++)
    {
      has_options &= !g_str_equal (*word, "--");
      if (has_options && g_str_has_prefix (*word, OPTION "="))
        g_strv_builder_add (without, *word + strlen (OPTION "="));
      else if (has_options && g_str_equal (*word, OPTION) && word[1] != NULL)
        g_strv_builder_add (without, *++word);
      else
        *kept++ = *word;
    }
  *kept = NULL;
  return g_strv_builder_end (without);
}

static gboolean
is_among (const char *path, const char *name, GStrv without)
{
  for (char **word = without; *word != NULL; word++)
    if (fb_library_file_is_named (path, *word) || g_ascii_strcasecmp (name, *word) == 0)
      return TRUE;
  return FALSE;
}

/* Nobody is there to ask, and a plant that silently lacked some modules would give wrong results. */
static void
settle_crashes (GStrv without)
{
  g_autoptr (GPtrArray) notes = fb_crash_notes_list ();

  for (guint i = 0; i < notes->len; i++)
    {
      const FbCrashNote *note = notes->pdata[i];
      g_autofree char *path = g_filename_display_name (note->path);
      g_autofree char *file = g_filename_display_basename (note->path);

      if (is_among (note->path, note->name, without))
        continue;
      g_printerr (
          _ ("warning: The library %s (%s) crashed Flyball the last time. To go on without it, add: %s %s\n"),
          note->name, path, OPTION, file);
      fb_libraries_admit (note->path);
    }
}

static void
warn_of_wrong_folders (void)
{
  g_auto (GStrv) folders = fb_libraries_list_folders ();

  for (char **folder = folders; *folder != NULL; folder++)
    {
      g_autofree char *shown = g_filename_display_name (*folder);
      g_autofree char *recipe = g_build_filename (*folder, "meson.build", NULL);

      if (g_file_test (*folder, G_FILE_TEST_IS_REGULAR))
        g_printerr (_ ("warning: Libraries are sought in %s, which is a file. Name its folder.\n"), shown);
      else if (g_file_test (recipe, G_FILE_TEST_EXISTS))
        g_printerr (_ ("warning: Libraries are sought in %s, which holds source. Name its build folder.\n"),
                    shown);
    }
}

void
fb_cli_load_libraries (GStrv without)
{
  const GPtrArray *libraries;

  fb_libraries_start ((const char *const *) without);
  warn_of_wrong_folders ();
  settle_crashes (without);
  libraries = fb_libraries_get ()->libraries;
  for (guint i = 0; i < libraries->len; i++)
    {
      const FbLibrary *library = libraries->pdata[i];

      if (library->state == FB_LIBRARY_REFUSED)
        g_printerr (_ ("warning: The library %s was not loaded. %s\n"), library->path, library->problem);
    }
  for (char **word = without; *word != NULL; word++)
    {
      gboolean is_found = g_str_equal (*word, "all");
      g_autofree char *shown = g_filename_display_name (*word);

      for (guint i = 0; i < libraries->len; i++)
        {
          const FbLibrary *library = libraries->pdata[i];

          is_found |=
              library->state == FB_LIBRARY_WITHHELD || fb_library_file_is_named (library->path, *word);
        }
      if (!is_found)
        g_printerr (_ ("warning: No library has the file “%s”, so none was left out.\n"), shown);
    }
}
