#pragma once

#include "engine/training/fb-why-tape.h"

#define FB_TAPE_BYTES ((gsize) 32 << 20) /* of the states that are copied; as many again are made */

struct FbTape
{
  gint64 now_us;
  GArray *deeds;
  GArray *marks;  /* of FbCheckpoint, by time; `n_deeds` counts in `deeds` */
  GArray *joints; /* the needed ones among them, not owned */
  gsize n_bytes;
  FbJournal past;  /* only its revisions */
  GPtrArray *logs; /* of FbEvent: the edits */

  const FbModel *model;
  GHashTable *models; /* by revision; NULL for today's */
  GArray *edits;
  GCancellable *cancellable;
  FbTapeFunc progress;
  gpointer user_data;
  gint64 deadline_us;
};

static inline FbCheckpoint *
fb_get_mark (const GArray *marks, guint index)
{
  return &g_array_index (marks, FbCheckpoint, index);
}

static inline FbDeed *
fb_get_deed (const GArray *deeds, guint index)
{
  return &g_array_index (deeds, FbDeed, index);
}

/* The last one at or before @time_us, or else the first. */
static inline guint
fb_find_mark (const GArray *marks, gint64 time_us)
{
  guint index = marks->len - 1;

  while (index > 0 && fb_get_mark (marks, index)->time_us > time_us)
    index--;
  return index;
}

const FbModel *fb_tape_get_revision (FbTape *self, guint revision);
