/* The stream that libsoup gets in place of a client's. libsoup takes in all that comes, for as long as it
 * comes, so this counts the bytes, rations them, and can be taken away. It belongs to one thread. */
#pragma once

#include "engine/session/server/fb-duct.h"

#define FB_METER_TURN_BYTES 65536 /* read before the other clients have their turn */

#define FB_TYPE_METER (fb_meter_get_type ())
G_DECLARE_FINAL_TYPE (FbMeter, fb_meter, FB, METER, GIOStream)

/* They are called from within libsoup, and never once the meter is detached. */
typedef struct
{
  void (*heard) (const char *bytes, gsize size, gpointer user_data); /* detaching fails that very read */
  void (*overdrawn) (gpointer user_data); /* a read has failed for lack of credit */
  void (*closed) (gpointer user_data);
  gpointer user_data;
} FbMeterHooks;

/* It uses @duct until it is detached, and never closes that. There is no credit yet. */
FbMeter *fb_meter_new (FbDuct *duct, const FbMeterHooks *hooks);

/* Lets go of the duct. Whoever waits for the meter is woken, and every read and write fails. */
void fb_meter_detach (FbMeter *self);

/* How many more bytes may be read. */
gsize fb_meter_get_credit (FbMeter *self);
void fb_meter_set_credit (FbMeter *self, gsize n_bytes);

guint64 fb_meter_count_read (FbMeter *self);
guint64 fb_meter_count_written (FbMeter *self);
