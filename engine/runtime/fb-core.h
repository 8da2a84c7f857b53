/* All that the frame thread owns: the plan, the taps and the faults. It reads no clock. */
#pragma once

#include "engine/runtime/fb-alarms.h"
#include "engine/runtime/fb-scribe.h"
#include "engine/runtime/fb-tap.h"

#include <semaphore.h>

typedef enum
{
  FB_TAP_RECORDING, /* loses no row: `advance` pauses when its page is full */
  FB_TAP_TREND,     /* keeps the newest rows */
  FB_N_TAPS,
} FbTapKind;

typedef struct
{
  FbPlan *plan;
  FbTap *taps[FB_N_TAPS];   /* each may be NULL */
  gint64 scribe_due_us;     /* after a change, it takes a look even if no frame comes; else FB_NEVER */
  FbScribe *scribe;         /* or NULL */
  struct FbOutlet *outlets; /* a list, or NULL */
  FbFaults faults;
  FbAlarmNews *news;
  gint64 pause_us;       /* the clock goes no further until control says so; or FB_NEVER */
  gboolean is_replaying; /* so no trigger fires, and the scribe rests */
  sem_t *bell;           /* or NULL; rung when the clock is held */
} FbCore;

gint64 fb_core_get_time_us (const FbCore *self);

/* The time of the next frame or row, or FB_NEVER. */
gint64 fb_core_get_next_us (const FbCore *self);

/* Where the clock must stop for a trigger to fire, as far as is known; or FB_NEVER. */
gint64 fb_core_get_trigger_us (const FbCore *self);

/* The same, or for a pause. Nothing at that time or later may be run. */
gint64 fb_core_get_hold_us (const FbCore *self);

/* Has the scribe take a look at the next multiple of @step_us, and the outlets at once. */
void fb_core_note_change (FbCore *self, gint64 step_us);

/* Runs that frame, and takes that row. */
void fb_core_run_next (FbCore *self);

/* Moves the clock on towards @time_us, as far as nothing is due. */
void fb_core_idle (FbCore *self, gint64 time_us);

/* Decaying lags reach denormal numbers, which are slow, so frames run with them flushed to zero.
 * Returns the mode to put back. */
guint64 fb_flush_denormals (void);
void fb_restore_denormals (guint64 mode);
