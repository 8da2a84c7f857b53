/* The data between a port and one peer: a ring each way. It is the same for a manager and for a node. */
#pragma once

#include "engine/links/rfm/fb-rfm-kinds.h"

typedef struct
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  guint peer;
  GArray *entries[FB_RFM_N_AREAS]; /* of guint: indexes of the spec's */
  FbRfmRing out, in;
  gboolean is_full;
} FbRfmChannel;

/* Every position of the peer's entries must fit @layout. */
void fb_rfm_channel_init (FbRfmChannel *self, FbLinkPort *port, const FbLinkSpec *spec, FbRfmMemory *memory,
                          const FbRfmLayout *layout, guint peer, guint node, FbRfmDirection outward);
void fb_rfm_channel_clear (FbRfmChannel *self);

/* Sets the time, count and values of @record. */
void fb_rfm_channel_fill (const FbRfmChannel *self, FbRfmArea area, const FbLinkSet *set,
                          FbRfmRecord *record);
/* Writes @record's values to the plant: all, or none if one is unfit. Returns which. */
gboolean fb_rfm_channel_hand_in (FbRfmChannel *self, FbRfmArea area, const FbRfmRecord *record);

void fb_rfm_channel_send (FbRfmChannel *self, const FbLinkSet *set);
/* Takes the slots that wait. Returns whether there were any. */
gboolean fb_rfm_channel_receive (FbRfmChannel *self);

/* When a link's rings are written and read, and its header is looked at. */
typedef struct
{
  gint64 write_us, read_us; /* the periods */
  gint64 next_write_us, next_read_us, next_check_us;
  guint64 n_frames; /* of the last set that was sent */
} FbRfmTimes;

void fb_rfm_times_init (FbRfmTimes *self, const FbLinkSpec *spec);
/* The set to send now, or NULL. */
const FbLinkSet *fb_rfm_times_take_write (FbRfmTimes *self, FbLinkPort *port, gint64 now_us);
gboolean fb_rfm_times_take_read (FbRfmTimes *self, gint64 now_us);
gboolean fb_rfm_times_take_check (FbRfmTimes *self, gint64 now_us);
gint64 fb_rfm_times_get_deadline (const FbRfmTimes *self);
/* What else should end a sleep. */
FbLinkWake fb_rfm_times_get_wake (const FbRfmTimes *self);
