/* Calls on a session that turn the main loop until they are answered. */
#pragma once

#include "engine/session/fb-local-session.h"

#define WAIT_UNTIL(condition)                                                                                \
  while (!(condition))                                                                                       \
  g_main_context_iteration (g_main_context_get_thread_default (), TRUE)

/* A GAsyncReadyCallback whose data is a GAsyncResult **. */
void fb_keep_result (GObject *source, GAsyncResult *result, gpointer slot);

/* Opens the project of that @name in the scratch folder; with a @script, it makes it first. */
FbSession *fb_open_local (const char *name, const char *script, GError **error);

/* @request is in GVariant's text form. It must be answered. Returns: (transfer full). */
GVariant *fb_ask (FbSession *session, const char *kind, const char *request);

gboolean fb_try_submit (FbSession *session, const char *text, FbSubmitFlags flags, char **output,
                        GError **error);
void fb_submit (FbSession *session, const char *text);
void fb_close (FbSession *session);
FbRef fb_resolve (FbSession *session, const char *tag);
