/* Which events are wanted. All of its conditions must hold. */
#pragma once

#include "engine/store/fb-event.h"

typedef struct
{
  guint kinds;           /* a sum of 1 << FbEventKind; 0 is any */
  char *user;            /* the whole name, in any letter case; NULL is any */
  GHashTable *items;     /* a set of IDs, as GUINT_TO_POINTER(); NULL is any */
  gint64 from_us, to_us; /* on the simulation clock, with both ends */
  char *text;            /* a part of the text, in any letter case; NULL is any */
} FbEventFilter;

/* It lets every event pass. It owns what is put in its fields. */
FbEventFilter *fb_event_filter_new (void);
FbEventFilter *fb_event_filter_copy (const FbEventFilter *self);
void fb_event_filter_free (FbEventFilter *self);

gboolean fb_event_filter_matches (const FbEventFilter *self, const FbEvent *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbEventFilter, fb_event_filter_free)
