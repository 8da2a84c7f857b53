#include "engine/session/fb-local-session.h"

#include "engine/session/fb-engine.h"
#include "engine/session/fb-session-private.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

#define PERIOD_MS 50

struct _FbLocalSession
{
  FbSession parent_instance;
  FbSite *site;
  FbVisit *visit;
};

G_DEFINE_FINAL_TYPE (FbLocalSession, fb_local_session, FB_TYPE_SESSION)

static void
fb_local_session_send (FbSession *session, FbRequest *request)
{
  fb_visit_ask (FB_LOCAL_SESSION (session)->visit, request);
}

static void
fb_local_session_finalize (GObject *object)
{
  fb_visit_free (FB_LOCAL_SESSION (object)->visit);
  fb_site_unref (FB_LOCAL_SESSION (object)->site);
  G_OBJECT_CLASS (fb_local_session_parent_class)->finalize (object);
}

static void
fb_local_session_class_init (FbLocalSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_local_session_finalize;
  FB_SESSION_CLASS (klass)->send = fb_local_session_send;
}

static void
fb_local_session_init (FbLocalSession *self)
{
}

FbSite *
fb_session_get_site (FbSession *self)
{
  return FB_IS_LOCAL_SESSION (self) ? FB_LOCAL_SESSION (self)->site : NULL;
}

/* ---- Opening ---- */

/* Takes @task. */
static void
visit (FbSite *site, const FbUser *user, GTask *task)
{
  FbLocalSession *self = g_object_new (FB_TYPE_LOCAL_SESSION, NULL);

  fb_session_begin (FB_SESSION (self), _ ("local"), PERIOD_MS, task);
  self->site = fb_site_ref (site);
  self->visit = fb_visit_new (site, user, FB_VISIT_STATION, fb_session_take_message, self);
}

void
fb_local_session_join (FbSite *site, const FbUser *user, GAsyncReadyCallback callback, gpointer user_data)
{
  visit (site, user, g_task_new (NULL, NULL, callback, user_data));
}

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
  const char *path = fb_session_require_path (opening->project, &error);
  FbSite *site = NULL;

  if (path != NULL && (!opening->is_new || create_project (path, opening->script, cancellable, &error)))
    site = fb_site_open (path, &error);
  if (site != NULL)
    g_task_return_pointer (task, site, (GDestroyNotify) fb_site_unref);
  else
    g_task_return_error (task, error);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (FbSite) site = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (FbUser) owner = fb_user_new_owner ();

  if (site != NULL)
    visit (site, owner, g_steal_pointer (&task));
  else
    g_task_return_error (task, error);
}

static void
begin_opening (Opening opening, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, cancellable, on_opened, g_task_new (NULL, cancellable, callback, user_data));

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
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
fb_session_is_beside (FbSession *self, FbSession *other)
{
  return fb_session_get_seen (self).plant == fb_session_get_seen (other).plant;
}
