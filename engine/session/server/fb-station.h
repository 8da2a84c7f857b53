/* The server's end of a station's WebSocket. It carries requests to a visit and messages back, and gives up
 * on a station that floods, babbles or does not read. It belongs to the network thread. */
#pragma once

#include "engine/session/server/fb-meter.h"
#include "engine/session/server/fb-server.h"

#include <libsoup/soup.h>

typedef struct FbStation FbStation;

typedef struct
{
  FbSite *site;
  const FbUser *user;
  FbMeter *meter; /* under the WebSocket */
  const FbServerLimits *limits;
  gsize most_bytes; /* of one request */

  /* Neither may free the station. After `ended` it does nothing more. */
  gboolean (*is_admitted) (gpointer user_data);
  void (*ended) (gpointer user_data);
  gpointer user_data;
} FbStationSetup;

FbStation *fb_station_new (SoupWebsocketConnection *connection, const FbStationSetup *setup);
void fb_station_free (FbStation *self);

/* Call it several times a second. */
void fb_station_check (FbStation *self);
