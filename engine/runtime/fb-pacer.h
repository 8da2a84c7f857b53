/* The frame thread. It keeps a core in step with the wall clock, and between two frames runs what the
 * control thread asks. That one call at a time is the ordered queue of swaps, writes and restores. */
#pragma once

#include "engine/runtime/fb-core.h"

typedef struct FbPacer FbPacer;

/* Of the paced frames in about the last second. */
typedef struct
{
  double share; /* of the time that went by */
  double mean_ms, longest_ms;
} FbLoad;

typedef struct
{
  gboolean running;
  double speed; /* INFINITY is as fast as possible */
  guint64 overruns;
  FbLoad load;
  gint64 last_frame_us; /* how long the last paced frame took */
} FbPace;

/* [frame] May change both. */
typedef void (*FbFrameFunc) (FbCore *core, FbPace *pace, gpointer data);

/* The thread owns @core and @pace until the pacer is freed. */
FbPacer *fb_pacer_new (FbCore *core, FbPace *pace);
void fb_pacer_free (FbPacer *self);

/* [control] Returns when @func has run, which is after one frame at most. */
void fb_pacer_call (FbPacer *self, FbFrameFunc func, gpointer data);
