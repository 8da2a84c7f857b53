/* The socket of one client, from its arrival to its end: TLS, a time-out, and a last answer that does not
 * wait for the request's body. It belongs to the thread that made it. */
#pragma once

#include "engine/session/server/fb-meter.h"

/* A client that moves fewer bytes than this in a second uses up the link's patience. */
#define FB_LINK_LEAST_RATE 4096

typedef struct FbLink FbLink;

typedef struct
{
  void (*opened) (FbMeter *meter, gpointer user_data); /* the client has begun to speak */
  void (*ended) (gpointer user_data);                  /* from the main loop. Free the link then */

  /* As for the meter. */
  void (*heard) (const char *bytes, gsize size, gpointer user_data);
  void (*overdrawn) (gpointer user_data);
  gpointer user_data;
} FbLinkHooks;

/* It keeps a reference to @socket. @certificate outlives it, and is NULL for no TLS. */
FbLink *fb_link_new (GSocket *socket, const FbCertificate *certificate, guint patience_ms,
                     const FbLinkHooks *hooks);
void fb_link_free (FbLink *self);

/* NULL unless it is open: before it has opened, and once it is turned away, closed or cut. */
FbMeter *fb_link_get_meter (const FbLink *self);

gboolean fb_link_is_cut (const FbLink *self);

/* Starts the time-out afresh. With 0 there is none, and the link is cut if the client hangs up. */
void fb_link_set_patience (FbLink *self, guint patience_ms);

/* Call it several times a second. It cuts a link whose time is up. */
void fb_link_check (FbLink *self);

/* Detaches the meter, sends @answer after @delay_ms, and ends. It does nothing unless the link is open. */
void fb_link_turn_away (FbLink *self, GBytes *answer, guint delay_ms);

void fb_link_cut (FbLink *self);
