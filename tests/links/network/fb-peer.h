/* The other end of a link: sockets on 127.0.0.1, and processes. Bytes are written in hex, with any spaces. */
#pragma once

#include "tests/links/fb-link-rig.h"

void fb_add_modbus_server_tests (void);
void fb_add_modbus_client_tests (void);
void fb_add_broadcast_tests (void);

/* The text is good until the test ends. */
const char *fb_peer_format (const char *format, ...) G_GNUC_PRINTF (1, 2);

GByteArray *fb_peer_parse (const char *hex);

/* A dot in @hex stands for any digit. */
void fb_peer_assert_bytes (const guint8 *bytes, gsize size, const char *hex);

/* ---- Sockets ---- */

/* On a free port. Until a stream socket listens, it only keeps its port for a server of the test. */
GSocket *fb_peer_bind (GSocketType type);
guint16 fb_peer_get_port (GSocket *socket);

GSocket *fb_peer_connect (GSocketType type, guint16 port);
void fb_peer_send_bytes (GSocket *socket, const guint8 *bytes, gsize size);
void fb_peer_send (GSocket *socket, const char *hex);

/* Receives one message of Modbus TCP. Returns its size, or 0 if the connection has ended. */
gsize fb_peer_receive_modbus (GSocket *socket, guint8 bytes[260]);

/* @hex is from the unit ID on. */
void fb_peer_send_modbus (GSocket *socket, guint transaction, const char *hex);

/* The same. Returns the transaction. */
guint fb_peer_expect_modbus (GSocket *socket, const char *hex);

/* ---- Processes ---- */

/* With pipes from its output. It does not outlive the test. */
GSubprocess *fb_peer_spawn (const char *const *arguments);
#define fb_peer_spawn_cli(...) fb_peer_spawn ((const char *[]){ g_getenv ("FLYBALL_CLI"), __VA_ARGS__, NULL })

/* Takes @process, and waits for it to end with @status. Returns its output and then its errors, which are
 * good until the test ends. */
const char *fb_peer_finish (GSubprocess *process, int status);

/* Returns the path of a new project. */
const char *fb_peer_make_project (const char *script);

/* Runs it with `flyball-cli serve --links`. */
GSubprocess *fb_peer_serve (const char *project);

/* Takes @process. */
void fb_peer_kill (GSubprocess *process);

#define fb_assert_has(text, part)                                                                            \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    const char *whole_text = (text);                                                                         \
                                                                                                             \
    if (strstr (whole_text, part) == NULL)                                                                   \
      g_assert_cmpstr (whole_text, ==, part);                                                                \
  }                                                                                                          \
  G_STMT_END

/* Waits until the last error of @link has @part in it. */
void fb_peer_wait_error (FbLinkRig *rig, const char *link, const char *part);
