#include "tests/sessions/fb-served.h"

#include "engine/session/remote/fb-remote-session.h"
#include "engine/store/fb-users.h"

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
