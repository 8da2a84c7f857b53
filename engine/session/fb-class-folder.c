#include "engine/session/fb-class-folder.h"

#include "engine/session/fb-engine-class.h"
#include "engine/store/fb-store.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

char *
fb_class_folder_locate (const char *project_path)
{
  g_autofree char *real = realpath (project_path, NULL);
  g_autofree char *parent = g_path_get_dirname (real != NULL ? real : project_path);
  g_autofree char *name = g_path_get_basename (real != NULL ? real : project_path);

  return g_strdup_printf ("%s/.%s.class", parent, name);
}

char *
fb_class_folder_locate_plant (const char *folder, guint plant)
{
  return g_strdup_printf ("%s/%u" FB_PROJECT_SUFFIX, folder, plant);
}

static char *
locate_crew (const char *folder, guint plant)
{
  return g_strdup_printf ("%s/%u.crew", folder, plant);
}

/* A link could lead to files that are not ours to remove. */
gboolean
fb_class_folder_exists (const char *folder)
{
  GStatBuf status;

  return g_lstat (folder, &status) == 0 && S_ISDIR (status.st_mode);
}

gboolean
fb_class_folder_fill (const char *folder, const char *project_path, const FbRoll *roll, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GFile) project = g_file_new_for_path (project_path);
  g_autofree char *name = g_filename_display_basename (project_path);
  g_autofree char *start = fb_roll_print_start (roll, 1);
  int line;
  g_autoptr (FbScript) trial = fb_script_parse (start, -1, &line, error);

  /* A lesson that cannot start is refused before anything is written. */
  if (trial == NULL || !fb_engine_run_file (engine, project, name, error) ||
      !fb_engine_execute (engine, trial, FB_SUBMIT_NONE, &line, error))
    return FALSE;
  if (g_mkdir (folder, 0700) != 0)
    {
      int code = errno;
      g_autofree char *shown = g_filename_display_name (folder);

      g_set_error (error, FB_ERROR, FB_ERROR_STORAGE, _ ("Cannot write “%s”: %s."), shown, g_strerror (code));
      return FALSE;
    }
  for (guint plant = 1; plant <= roll->n_crews; plant++)
    {
      g_autofree char *path = fb_class_folder_locate_plant (folder, plant);
      g_autofree char *crew_path = locate_crew (folder, plant);

      if (!fb_engine_save_copy (engine, path, error) ||
          !g_file_set_contents_full (crew_path, roll->crews[plant - 1].name, -1,
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                     error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_beyond_saving (const GError *error)
{
  return g_error_matches (error, FB_ERROR, FB_ERROR_DAMAGED) ||
         g_error_matches (error, FB_ERROR, FB_ERROR_NOT_A_PROJECT);
}

/* Returns whether its files may go. A plant with no crew was never begun, or is saved already. */
static gboolean
save_plant (const char *folder, guint plant, FbKeepFunc keep, gpointer user_data, GError **error)
{
  g_autofree char *path = fb_class_folder_locate_plant (folder, plant);
  g_autofree char *crew_path = locate_crew (folder, plant);
  g_autofree char *bytes = NULL, *crew = NULL;
  g_autoptr (GVariant) results = NULL;
  gboolean may_go;

  if (!g_file_test (crew_path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  if (!g_file_get_contents (crew_path, &bytes, NULL, error))
    return FALSE;
  crew = g_utf8_make_valid (bytes, -1);
  results = fb_engine_wind_up (path, error);
  may_go = results != NULL ? keep (crew, results, user_data, error) : is_beyond_saving (*error);
  g_prefix_error (error, _ ("The results of “%s” were not stored. "), crew);
  if (may_go)
    g_unlink (crew_path);
  return may_go;
}

static void
remove_folder (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
  g_rmdir (folder);
}

gboolean
fb_class_folder_empty (const char *folder, FbKeepFunc keep, gpointer user_data, GError **error)
{
  GError *first = NULL;
  gboolean may_go = TRUE;

  if (!fb_class_folder_exists (folder))
    return TRUE;
  for (guint plant = 1; plant <= FB_MAX_CLASS_PLANTS; plant++)
    {
      g_autoptr (GError) trouble = NULL;

      may_go &= save_plant (folder, plant, keep, user_data, &trouble);
      if (first == NULL)
        first = g_steal_pointer (&trouble);
    }
  if (may_go)
    remove_folder (folder);
  if (first != NULL)
    g_propagate_error (error, first);
  return first == NULL;
}
