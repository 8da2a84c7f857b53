/* Sessions for tests: calls that wait for their answers, and a project that this process serves on loopback.
 */
#pragma once

#include "engine/session/fb-local-session.h"
#include "engine/session/server/fb-server.h"

#define WAIT_UNTIL(condition)                                                                                \
  while (!(condition))                                                                                       \
  g_main_context_iteration (g_main_context_get_thread_default (), TRUE)

/* A GAsyncReadyCallback whose data is a GAsyncResult **. */
void fb_keep_result (GObject *source, GAsyncResult *result, gpointer slot);

/* Opens the project of that @name in the scratch folder; with a @script, it makes it first. */
FbSession *fb_open_local (const char *name, const char *script, GError **error);

FbSession *fb_connect (const char *url, const char *token);

/* @request is in GVariant's text form. It must be answered. Returns: (transfer full). */
GVariant *fb_ask (FbSession *session, const char *kind, const char *request);

gboolean fb_try_submit (FbSession *session, const char *text, FbSubmitFlags flags, char **output,
                        GError **error);
void fb_submit (FbSession *session, const char *text);
void fb_close (FbSession *session);
FbRef fb_resolve (FbSession *session, const char *tag);

typedef struct
{
  FbSession *host; /* the local session that shares it */
  FbServer *server;
} FbServed;

/* Takes @host. */
FbServed *fb_served_new (FbSession *host);
void fb_served_free (FbServed *self);

/* Adds the user, and connects to @url, which may be NULL for the server's own. */
FbSession *fb_served_join (FbServed *self, const char *url, const char *name, FbUserRole role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbServed, fb_served_free)
