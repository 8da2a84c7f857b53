/* What fb-callers.c, which keeps the connections, shares with fb-caller-request.c, which serves them. */
#pragma once

#include "engine/session/server/fb-api.h"
#include "engine/session/server/fb-callers.h"
#include "engine/session/server/fb-link.h"
#include "engine/session/server/fb-station.h"

struct FbCallers
{
  FbSite *site;
  FbGate *gate;
  const FbCertificate *certificate;
  const FbServerLimits *limits;
  int *n_stations;

  SoupServer *soup; /* it has no listener */
  FbApi *api;
  GPtrArray *all; /* of FbCaller, oldest first */
  gsize held_bytes;
  GSource *timer; /* while there are any */
};

typedef struct
{
  FbCallers *callers;
  FbLink *link;
  GSocketAddress *local, *remote;
  FbUser *user; /* NULL until it is admitted */

  SoupServerMessage *message; /* until libsoup has finished with it */
  GString *head;              /* until it is whole */
  GByteArray *body;
  gsize held_bytes;
  gboolean is_with_api, is_answering;

  FbStation *station;
} FbCaller;

GInetAddress *fb_caller_get_address (const FbCaller *self);

/* The open connections of the user @name, or with NULL of all users. */
guint fb_callers_count (const FbCallers *self, const char *name);

/* Looks at the users, and cuts off whoever has been removed. */
void fb_callers_check_users (FbCallers *self);

/* Returns: (transfer full): a SoupServer that serves the callers. */
SoupServer *fb_callers_make_soup (FbCallers *self);

/* Hooks of its link. */
void fb_caller_open (FbMeter *meter, gpointer caller);
void fb_caller_hear (const char *bytes, gsize size, gpointer caller);
void fb_caller_overdraw (gpointer caller);

/* Refuses a request that is not answered yet, or cuts off a station. */
void fb_caller_deny (FbCaller *self, FbDenial denial);

/* Frees all that its request has come to hold. */
void fb_caller_drop_request (FbCaller *self);
