/* A session whose engine is on a server. It has a network thread of its own, and comes back by itself after a
 * lost connection. */
#pragma once

#include "engine/session/fb-session.h"

#define FB_TYPE_REMOTE_SESSION (fb_remote_session_get_type ())
G_DECLARE_FINAL_TYPE (FbRemoteSession, fb_remote_session, FB, REMOTE_SESSION, FbSession)

/* The URL that @address means, as http[s]://HOST:PORT. The scheme and the port may be left out. Plain HTTP is
 * only for loopback, since it would show the token. Returns: (transfer full). */
char *fb_remote_complete_url (const char *address, GError **error);

/* With TLS, the server's certificate must have @fingerprint, which may be NULL if none is pinned yet. */
void fb_remote_session_connect (const char *address, const char *token, const char *fingerprint,
                                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* A wrong token gives FB_ERROR_UNKNOWN_USER. Any other certificate gives FB_ERROR_UNTRUSTED, before the token
 * is sent, and its own @fingerprint, which is otherwise NULL.
 *
 * @fingerprint: (out) (optional) (transfer full). Returns: (transfer full). */
FbSession *fb_remote_session_connect_finish (GAsyncResult *result, char **fingerprint, GError **error);

/* The SHA-256 of the certificate, as AB:CD:…. Returns: (transfer full). */
char *fb_certificate_dup_fingerprint (GTlsCertificate *certificate);
