/* Notes each change of some variables, frame by frame, in a ring that one other thread empties. */
#pragma once

#include "engine/runtime/fb-plan.h"

#include <stdatomic.h>

#define FB_ENTRY_FRAME G_MAXUINT32     /* the changes that follow are of this time */
#define FB_ENTRY_GAP (G_MAXUINT32 - 1) /* the ring was full from this time until the next frame in it */

typedef struct
{
  guint32 probe; /* its index, or one of the two above */
  guint32 quality;
  union
  {
    double value;
    guint64 bits;
    gint64 time_us;
  };
} FbEntry;

/* How far the recording has come. */
typedef struct
{
  guint64 n_entries;
  gint64 time_us;
  guint64 n_gaps;
  gboolean is_in_gap;
} FbProgress;

/* The variables, and where they are in one plan. */
typedef struct
{
  GArray *variables; /* of FbRef */
  FbCell *cells;
  FbEntry *last;
} FbProbes;

typedef struct
{
  FbEntry *ring;
  guint capacity; /* a power of two */
  _Atomic guint64 n_read;

  /* The frame thread's. */
  FbProbes probes;
  guint64 n_entries, n_gaps;
  gboolean is_in_gap;
  gboolean notes_all; /* at the next frame, changed or not */

  /* Written during a call from control, for it to read. */
  FbProgress collected, swapped;
} FbScribe;

/* [control] It can take a quarter of @capacity in variables. */
FbScribe *fb_scribe_new (guint capacity);
void fb_scribe_free (FbScribe *self);

/* [control] */
FbProbes fb_probes_new (GArray *variables, const FbPlan *plan, const FbModel *model);
void fb_probes_clear (FbProbes *self);

/* [frame] Leaves the old ones in @probes. */
void fb_scribe_swap_probes (FbScribe *self, FbProbes *probes, gint64 time_us);

/* [frame] Whether the next frame would be recorded. Control may ask while the plant is frozen. */
gboolean fb_scribe_has_room (const FbScribe *self);

/* [frame] */
void fb_scribe_take (FbScribe *self, gint64 time_us);
FbProgress fb_scribe_get_progress (const FbScribe *self, gint64 time_us);

/* [reader] The next entries that lie side by side, of the first @n_entries. Release them when done. */
const FbEntry *fb_scribe_peek (const FbScribe *self, guint64 n_entries, guint *n);
void fb_scribe_release (FbScribe *self, guint n);
