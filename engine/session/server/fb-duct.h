/* A client's socket, with TLS or without. No call waits. GIO's TLS would take a thread of a shared pool for
 * each handshake, so that a few stalled clients could keep all others out. */
#pragma once

#include "engine/session/server/fb-certificate.h"

typedef struct FbDuct FbDuct;

/* It keeps a reference to @socket. */
FbDuct *fb_duct_new (GSocket *socket);
void fb_duct_free (FbDuct *self);

GSocket *fb_duct_get_socket (const FbDuct *self);

/* Begins TLS, or goes on with its handshake. @certificate outlives the duct.
 * Returns what to wait for before the next call, 0 if it is done, or G_IO_ERR. */
GIOCondition fb_duct_shake_hands (FbDuct *self, const FbCertificate *certificate);

/* These return at least 1, or else fail with G_IO_ERROR_WOULD_BLOCK or G_IO_ERROR_CONNECTION_CLOSED. The end
 * of the input is a failure too, since libsoup would take it for the end of a chunked body. A write that
 * would block must be repeated with the same bytes. */
gssize fb_duct_read (FbDuct *self, void *buffer, gsize size, GError **error);
gssize fb_duct_write (FbDuct *self, const void *buffer, gsize size, GError **error);

/* Tells the client that nothing more comes. */
void fb_duct_end_output (FbDuct *self);

/* Sets either of those errors. Returns -1. */
gssize fb_duct_fail (gboolean would_block, GError **error);
