#include "tests/sessions/fb-served.h"

#include "engine/session/fb-session-questions.h"
#include "engine/session/remote/fb-remote-session.h"
#include "engine/store/fb-users.h"
#include "tests/engine/fb-scratch.h"

void
fb_keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

FbSession *
fb_open_local (const char *name, const char *script, GError **error)
{
  g_autoptr (GFile) project = g_file_new_for_path (fb_scratch_path (name));
  g_autoptr (GFile) file =
      script != NULL ? g_file_new_for_path (fb_scratch_write ("script.fbs", script)) : NULL;
  g_autoptr (GAsyncResult) result = NULL;

  if (script != NULL)
    fb_local_session_create (project, file, NULL, fb_keep_result, &result);
  else
    fb_local_session_open (project, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return fb_local_session_open_finish (result, error);
}

gboolean
fb_try_submit (FbSession *session, const char *text, FbSubmitFlags flags, char **output, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  fb_session_submit (session, text, flags, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return fb_session_submit_finish (session, result, output, error);
}

void
fb_submit (FbSession *session, const char *text)
{
  g_autoptr (GError) error = NULL;

  fb_try_submit (session, text, FB_SUBMIT_NONE, NULL, &error);
  g_assert_no_error (error);
}

void
fb_close (FbSession *session)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  fb_session_close (session, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  fb_session_close_finish (session, result, &error);
  g_assert_no_error (error);
}

FbRef
fb_resolve (FbSession *session, const char *tag)
{
  FbRef variable;

  g_assert_true (fb_model_resolve (fb_session_get_model (session), tag, &variable, NULL));
  return variable;
}

static void
ignore (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

FbServed *
fb_served_new (FbSession *host)
{
  g_autoptr (GError) error = NULL;
  FbServer *server =
      fb_server_start (fb_session_get_site (host), &(FbServerOptions){ "127.0.0.1:0" }, &error);

  g_assert_no_error (error);

  /* A test would print several lines for each frame. */
  g_log_set_handler ("libsoup", G_LOG_LEVEL_DEBUG, ignore, NULL);
  g_log_set_handler ("GLib-GIO", G_LOG_LEVEL_DEBUG, ignore, NULL);
  return g_memdup2 (&(FbServed){ host, server }, sizeof (FbServed));
}

void
fb_served_free (FbServed *self)
{
  g_clear_pointer (&self->server, fb_server_free);
  fb_close (self->host);
  g_object_unref (self->host);
  g_free (self);
}

FbSession *
fb_connect (const char *url, const char *token)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;

  fb_remote_session_connect (url, token, NULL, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_remote_session_connect_finish (result, NULL, &error);
  g_assert_no_error (error);
  return session;
}

GVariant *
fb_ask (FbSession *session, const char *kind, const char *request)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) parsed = g_variant_parse (NULL, request, NULL, NULL, &error);
  GVariant *answer;

  g_assert_no_error (error);
  fb_session_ask (session, kind, parsed, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  answer = fb_session_ask_finish (session, result, &error);
  g_assert_no_error (error);
  return answer;
}

FbSession *
fb_served_join (FbServed *self, const char *url, const char *name, FbUserRole role)
{
  g_autoptr (FbUsers) users = fb_users_open (fb_site_get_path (fb_session_get_site (self->host)), NULL);
  g_autoptr (FbUser) user = fb_user_new (name, role, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *token = NULL;

  fb_users_remove (users, name, NULL);
  token = fb_users_add (users, user, &error);
  g_assert_no_error (error);
  return fb_connect (url != NULL ? url : fb_server_get_url (self->server), token);
}
