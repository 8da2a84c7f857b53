#include "engine/session/fb-local-session.h"

#include "engine/session/fb-engine.h"
#include "engine/session/fb-worker.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

struct _FbLocalSession
{
  FbSession parent_instance;
  FbWorker *worker;
};

G_DEFINE_FINAL_TYPE (FbLocalSession, fb_local_session, FB_TYPE_SESSION)

static const char *
require_path (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *name = path == NULL ? g_file_get_parse_name (file) : NULL;

  if (path == NULL)
    g_set_error (error, FB_ERROR, FB_ERROR_STORAGE, _ ("“%s” is not on this computer. Use a folder that is."),
                 name);
  return path;
}

static void
fb_local_session_submit (FbSession *session, const char *text, FbSubmitFlags flags, GTask *task)
{
  fb_worker_submit (FB_LOCAL_SESSION (session)->worker, text, flags, task);
}

static void
fb_local_session_save_copy (FbSession *session, GFile *file, GTask *task)
{
  GError *error = NULL;
  const char *path = require_path (file, &error);

  if (path != NULL)
    fb_worker_save_copy (FB_LOCAL_SESSION (session)->worker, path, task);
  else
    {
      g_task_return_error (task, error);
      g_object_unref (task);
    }
}

static void
fb_local_session_close (FbSession *session, GTask *task)
{
  fb_worker_close (FB_LOCAL_SESSION (session)->worker, task);
}

static void
fb_local_session_subscribe (FbSession *session, GArray *watched, GArray *sampled)
{
  fb_worker_subscribe (FB_LOCAL_SESSION (session)->worker, watched, sampled);
}

static void
fb_local_session_read_past (FbSession *session, FbPast *past, const FbPastQuery *query, GTask *task)
{
  fb_worker_read_past (FB_LOCAL_SESSION (session)->worker, past, query, task);
}

static void
fb_local_session_find_events (FbSession *session, FbEventFilter *filter, guint limit, GTask *task)
{
  fb_worker_find_events (FB_LOCAL_SESSION (session)->worker, filter, limit, task);
}

static void
fb_local_session_ask (FbSession *session, const char *kind, GVariant *request, GTask *task)
{
  fb_worker_ask (FB_LOCAL_SESSION (session)->worker, kind, request, task);
}

static void
fb_local_session_study (FbSession *session, const char *kind, GVariant *request, GTask *task)
{
  fb_worker_study (FB_LOCAL_SESSION (session)->worker, kind, request, task);
}

static void
fb_local_session_finalize (GObject *object)
{
  fb_worker_free (FB_LOCAL_SESSION (object)->worker);
  G_OBJECT_CLASS (fb_local_session_parent_class)->finalize (object);
}

static void
fb_local_session_class_init (FbLocalSessionClass *klass)
{
  FbSessionClass *session_class = FB_SESSION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_local_session_finalize;
  session_class->submit = fb_local_session_submit;
  session_class->save_copy = fb_local_session_save_copy;
  session_class->close = fb_local_session_close;
  session_class->read_past = fb_local_session_read_past;
  session_class->find_events = fb_local_session_find_events;
  session_class->ask = fb_local_session_ask;
  session_class->study = fb_local_session_study;
  session_class->subscribe = fb_local_session_subscribe;
}

static void
fb_local_session_init (FbLocalSession *self)
{
}

/* ---- Opening ---- */

typedef struct
{
  GFile *project;
  GFile *script;
  gboolean is_new;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_object_unref (opening->project);
  g_clear_object (&opening->script);
  g_free (opening);
}

static gboolean
is_wanted (gint64 end_us, gpointer cancellable)
{
  return !g_cancellable_is_cancelled (cancellable);
}

static gboolean
create_project (const char *path, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ .advancing = is_wanted, .user_data = cancellable });
  g_autofree char *name = file != NULL ? g_file_get_parse_name (file) : g_filename_display_name (path);
  g_autoptr (FbScript) script = file != NULL ? fb_script_load (file, name, error) : NULL;

  if (file != NULL && (script == NULL || !fb_engine_import (engine, script, name, TRUE, error)))
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *project_name = g_filename_display_name (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” exists already. Choose another name."),
                   project_name);
      return FALSE;
    }
  fb_history_remove (path);
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         fb_store_create (path, fb_engine_get_model (engine), fb_engine_get_snapshots (engine), error);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Opening *opening = data;
  GError *error = NULL;
  const char *path = require_path (opening->project, &error);
  FbWorker *worker = NULL;

  if (path != NULL && (!opening->is_new || create_project (path, opening->script, cancellable, &error)))
    worker = fb_worker_open (path, &error);
  if (worker != NULL)
    g_task_return_pointer (task, worker, (GDestroyNotify) fb_worker_free);
  else
    g_task_return_error (task, error);
}

static void
begin_opening (Opening opening, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_memdup2 (&opening, sizeof opening), opening_free);
  g_task_run_in_thread (task, open_in_thread);
}

void
fb_local_session_open (GFile *project, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  begin_opening ((Opening){ g_object_ref (project) }, cancellable, callback, user_data);
}

void
fb_local_session_create (GFile *project, GFile *script, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  begin_opening ((Opening){ g_object_ref (project), script != NULL ? g_object_ref (script) : NULL, TRUE },
                 cancellable, callback, user_data);
}

FbSession *
fb_local_session_open_finish (GAsyncResult *result, GError **error)
{
  const Opening *opening = g_task_get_task_data (G_TASK (result));
  FbWorker *worker = g_task_propagate_pointer (G_TASK (result), error);
  g_autofree char *title = NULL;
  FbLocalSession *self;

  if (worker == NULL)
    return NULL;
  title = g_filename_display_basename (g_file_peek_path (opening->project));
  if (fb_store_is_project (title))
    title[strlen (title) - strlen (FB_PROJECT_SUFFIX)] = '\0';

  self = g_object_new (FB_TYPE_LOCAL_SESSION, NULL);
  self->worker = worker;
  fb_worker_start (worker, FB_SESSION (self), title, _ ("local"));
  return FB_SESSION (self);
}
