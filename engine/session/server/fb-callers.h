/* A server's clients. Each makes one request, which the API answers or which makes it a station. They belong
 * to the network thread, and use its default main context. */
#pragma once

#include "engine/session/server/fb-certificate.h"
#include "engine/session/server/fb-gate.h"
#include "engine/session/server/fb-server.h"

#define FB_MAX_HEADER_BYTES 32768

typedef struct FbCallers FbCallers;

/* The arguments outlive it. @certificate is NULL for no TLS. It keeps @n_stations up to date, atomically. */
FbCallers *fb_callers_new (FbSite *site, FbGate *gate, const FbCertificate *certificate,
                           const FbServerLimits *limits, int *n_stations);

/* Cuts them all off, and runs the main context until they have gone. */
void fb_callers_free (FbCallers *self);

/* @socket has just been accepted. */
void fb_callers_add (FbCallers *self, GSocket *socket);
