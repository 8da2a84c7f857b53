#include "ui/fb-projects.h"

#include "engine/session/fb-local-session.h"

typedef struct
{
  char *title;
  GFile *script, *project;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_free (opening->title);
  g_clear_object (&opening->script);
  g_clear_object (&opening->project);
  g_free (opening);
}

static gboolean
has_suffix (const char *name, const char *suffix)
{
  size_t length = strlen (name);

  return length > strlen (suffix) && g_ascii_strcasecmp (name + length - strlen (suffix), suffix) == 0;
}

gboolean
fb_file_is_script (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return name && has_suffix (name, FB_SCRIPT_SUFFIX);
}

char *
fb_file_dup_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  char *title = g_filename_display_name (name ? name : "");

  if (has_suffix (title, FB_SCRIPT_SUFFIX) || has_suffix (title, FB_PROJECT_SUFFIX))
    *strrchr (title, '.') = '\0';
  return title;
}

char *
fb_file_dup_folder (GFile *file)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *relative = folder ? g_file_get_relative_path (home, folder) : NULL;
  g_autofree char *shown = relative ? g_filename_display_name (relative) : NULL;

  return shown ? g_build_filename ("~", shown, NULL) : g_file_get_parse_name (folder ? folder : file);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  FbSession *session = fb_local_session_open_finish (result, &error);

  if (session)
    g_task_return_pointer (task, session, g_object_unref);
  else
    g_task_return_error (task, error);
}

static GTask *
opening_task_new (Opening *opening, GCancellable *cancellable, GAsyncReadyCallback callback,
                  gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, opening, opening_free);
  g_task_set_check_cancellable (task, FALSE);
  return task;
}

void
fb_project_open (GFile *project, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Opening *opening = g_new0 (Opening, 1);

  opening->project = g_object_ref (project);
  fb_local_session_open (project, cancellable, on_opened,
                         opening_task_new (opening, cancellable, callback, user_data));
}

/* [worker] */
static void
find_free_file (GTask *task, gpointer source, gpointer title, GCancellable *cancellable)
{
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);
  g_autoptr (GFile) folder =
      g_file_new_build_filename (documents ? documents : g_get_home_dir (), "Flyball", NULL);
  g_autoptr (GError) error = NULL;

  if (!g_file_make_directory_with_parents (folder, cancellable, &error) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      g_task_return_error (task, g_steal_pointer (&error));
      return;
    }

  for (int n = 1;; n++)
    {
      g_autofree char *name = n == 1 ? g_strconcat (title, FB_PROJECT_SUFFIX, NULL)
                                     : g_strdup_printf ("%s %d" FB_PROJECT_SUFFIX, (char *) title, n);
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (!g_file_query_exists (file, cancellable))
        {
          g_task_return_pointer (task, g_steal_pointer (&file), g_object_unref);
          return;
        }
    }
}

static void
on_file_found (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Opening *opening = g_task_get_task_data (task);
  GError *error = NULL;

  opening->project = g_task_propagate_pointer (G_TASK (result), &error);
  if (opening->project)
    fb_local_session_create (opening->project, opening->script, g_task_get_cancellable (task), on_opened,
                             g_object_ref (task));
  else
    g_task_return_error (task, error);
}

void
fb_project_create (const char *title, GFile *script, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  Opening *opening = g_new0 (Opening, 1);
  g_autoptr (GTask) search = g_task_new (NULL, cancellable, on_file_found,
                                         opening_task_new (opening, cancellable, callback, user_data));

  opening->title = g_strdelimit (g_strdup (title), G_DIR_SEPARATOR_S, '-');
  g_set_object (&opening->script, script);
  g_task_set_task_data (search, opening->title, NULL);
  g_task_run_in_thread (search, find_free_file);
}

FbSession *
fb_project_open_finish (GAsyncResult *result, GFile **project, GError **error)
{
  Opening *opening = g_task_get_task_data (G_TASK (result));

  *project = g_steal_pointer (&opening->project);
  return g_task_propagate_pointer (G_TASK (result), error);
}
