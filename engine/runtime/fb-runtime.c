/* A runtime's life, its time, and looking at it. */
#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-runtime-preview.h"
#include "engine/runtime/fb-runtime-private.h"

/* A slice of `advance` is this many steps of modules, counting each frame as a few. */
#define SLICE_STEPS 2000000
#define FRAME_STEPS 100

FbRuntime *
fb_runtime_new (const FbModel *model)
{
  return fb_runtime_new_at (model, NULL);
}

FbRuntime *
fb_runtime_new_at (const FbModel *model, const FbState *snapshot)
{
  FbRuntime *self = g_new0 (FbRuntime, 1);

  self->model = model;
  self->pace.speed = 1;
  self->core.news = g_new0 (FbAlarmNews, 1);
  self->collected_news = g_new0 (FbAlarmNews, 1);
  self->core.pause_us = FB_NEVER;
  fb_runtime_restore (self, snapshot);
  return self;
}

void
fb_runtime_free (FbRuntime *self)
{
  g_clear_pointer (&self->pacer, fb_pacer_free);
  for (int i = 0; i < FB_N_TAPS; i++)
    g_clear_pointer (&self->core.taps[i], fb_tap_free);
  fb_plan_free (self->core.plan);
  g_free (self->core.news);
  g_free (self->collected_news);
  g_free (self);
}

void
fb_runtime_start_thread (FbRuntime *self)
{
  g_return_if_fail (self->pacer == NULL);

  self->pacer = fb_pacer_new (&self->core, &self->pace);
}

gboolean
fb_runtime_has_thread (const FbRuntime *self)
{
  return self->pacer != NULL;
}

void
fb_runtime_call (FbRuntime *self, FbFrameFunc func, gpointer data)
{
  if (self->pacer != NULL)
    fb_pacer_call (self->pacer, func, data);
  else
    {
      guint64 mode = fb_flush_denormals ();

      func (&self->core, &self->pace, data);
      fb_restore_denormals (mode);
    }
}

const FbPlan *
fb_runtime_get_plan (const FbRuntime *self)
{
  return self->core.plan;
}

/* ---- Time ---- */

static void
set_running (FbCore *core, FbPace *pace, gpointer data)
{
  pace->running = *(gboolean *) data;
}

void
fb_runtime_set_running (FbRuntime *self, gboolean running)
{
  fb_runtime_call (self, set_running, &running);
}

static void
set_speed (FbCore *core, FbPace *pace, gpointer data)
{
  pace->speed = *(double *) data;
}

void
fb_runtime_set_speed (FbRuntime *self, double speed)
{
  fb_runtime_call (self, set_speed, &speed);
}

typedef struct
{
  gint64 time_us;
  FbPace pace;
} Clock;

static void
read_clock (FbCore *core, FbPace *pace, gpointer data)
{
  *(Clock *) data = (Clock){ fb_core_get_time_us (core), *pace };
}

gint64
fb_runtime_get_time_us (FbRuntime *self, FbPace *pace)
{
  Clock clock;

  fb_runtime_call (self, read_clock, &clock);
  if (pace != NULL)
    *pace = clock.pace;
  return clock.time_us;
}

typedef struct
{
  gint64 end_us;
  guint n_frames;
  gboolean is_done;
} Slice;

static void
run_slice (FbCore *core, FbPace *pace, gpointer data)
{
  const FbTap *recording = core->taps[FB_TAP_RECORDING];
  Slice *slice = data;

  for (guint i = 0; i < slice->n_frames && fb_core_get_next_us (core) < slice->end_us; i++)
    {
      if ((core->scribe != NULL && !core->is_replaying && !fb_scribe_has_room (core->scribe)) ||
          (recording != NULL && recording->filling.n_taken == recording->capacity) ||
          fb_core_get_next_us (core) >= fb_core_get_hold_us (core) ||
          core->faults.remarks.n > FB_MAX_REMARKS / 8 || core->faults.n_faults > FB_MAX_FAULTS / 2 ||
          core->news->n_items > FB_MAX_ALARM_NEWS / 4)
        break;
      fb_core_run_next (core);
    }
  fb_core_idle (core, slice->end_us);
  slice->is_done = fb_core_get_time_us (core) >= slice->end_us;
}

gboolean
fb_runtime_advance (FbRuntime *self, gint64 end_us)
{
  Slice slice = { end_us, 1 + SLICE_STEPS / (FRAME_STEPS + fb_model_get_next_id (self->model)) };

  fb_runtime_call (self, run_slice, &slice);
  return slice.is_done;
}

static void
run_one_frame (FbCore *core, FbPace *pace, gpointer data)
{
  gint64 frame_us = fb_plan_get_next_us (core->plan);
  gboolean *has_run = data;

  while (frame_us < FB_MAX_TIME_US && fb_core_get_next_us (core) <= frame_us &&
         fb_core_get_next_us (core) < fb_core_get_hold_us (core))
    fb_core_run_next (core);
  *has_run = frame_us >= FB_MAX_TIME_US || fb_core_get_time_us (core) > frame_us;
  if (frame_us < FB_MAX_TIME_US)
    fb_core_idle (core, FB_NEVER);
}

gboolean
fb_runtime_step (FbRuntime *self)
{
  gboolean has_run;

  fb_runtime_call (self, run_one_frame, &has_run);
  return has_run;
}

/* ---- Looking ---- */

static void
run_outputs (FbCore *core, FbPace *pace, gpointer data)
{
  fb_plan_preview (core->plan, &core->faults);
}

void
fb_runtime_preview (FbRuntime *self)
{
  g_return_if_fail (self->pacer == NULL);

  fb_runtime_call (self, run_outputs, NULL);
}

typedef struct
{
  const FbCell *cells;
  guint n_cells;
  FbReading *readings;
  gint64 time_us;
} Reading;

static void
read_cells (FbCore *core, FbPace *pace, gpointer data)
{
  Reading *reading = data;

  reading->time_us = fb_core_get_time_us (core);
  for (guint i = 0; i < reading->n_cells; i++)
    reading->readings[i] = fb_cell_read (&reading->cells[i]);
}

gint64
fb_runtime_read (FbRuntime *self, const GArray *variables, FbReading *readings)
{
  g_autofree FbCell *cells = fb_find_cells (self->core.plan, self->model, variables);
  Reading reading = { cells, variables->len, readings };

  fb_runtime_call (self, read_cells, &reading);
  return reading.time_us;
}

static void
read_true_cells (FbCore *core, FbPace *pace, gpointer data)
{
  fb_patches_lift (fb_plan_get_director (core->plan)->patches, NULL, 0);
  read_cells (core, pace, data);
  fb_patches_lay (fb_plan_get_director (core->plan)->patches);
}

gboolean
fb_runtime_sample (FbRuntime *self, FbRef variable, gboolean is_true, double *value)
{
  FbCell cell = fb_plan_find_output (self->core.plan, variable);
  FbReading reading;

  if (cell.value == NULL)
    cell = fb_plan_find_output (self->core.plan, fb_model_follow (self->model, variable));
  if (cell.value == NULL)
    return FALSE;
  fb_runtime_call (self, is_true ? read_true_cells : read_cells, &(Reading){ &cell, 1, &reading });
  *value = reading.value;
  return TRUE;
}

typedef struct
{
  FbPlace place;
  guint8 marks;
} Marks;

static void
read_marks (FbCore *core, FbPace *pace, gpointer data)
{
  Marks *self = data;

  self->marks = self->place.block->marks[self->place.lane];
}

gboolean
fb_runtime_has_started (FbRuntime *self, FbId module)
{
  Marks marks = { fb_state_find (fb_plan_get_state (self->core.plan), module), FB_MARK_FRESH };

  if (marks.place.block != NULL)
    fb_runtime_call (self, read_marks, &marks);
  return !(marks.marks & FB_MARK_FRESH);
}

typedef struct
{
  FbTapKind kind;
  FbTap *tap;
} TapSwap;

static void
swap_tap (FbCore *core, FbPace *pace, gpointer data)
{
  TapSwap *swap = data;
  FbTap *old = core->taps[swap->kind];

  if (swap->tap != NULL)
    swap->tap->next_us = fb_round_up (fb_core_get_time_us (core), swap->tap->every_us);
  core->taps[swap->kind] = swap->tap;
  swap->tap = old;
}

void
fb_runtime_set_tap (FbRuntime *self, FbTapKind kind, FbTap *tap)
{
  TapSwap swap = { kind, tap };

  if (tap != NULL)
    tap->cells = fb_find_cells (self->core.plan, self->model, tap->variables);
  fb_runtime_call (self, swap_tap, &swap);
  g_clear_pointer (&swap.tap, fb_tap_free);
}

FbTap *
fb_runtime_get_tap (const FbRuntime *self, FbTapKind kind)
{
  return self->core.taps[kind];
}

typedef struct
{
  FbFaults *faults;
  FbAlarmNews **news;
} Collection;

static void
collect (FbCore *core, FbPace *pace, gpointer data)
{
  const Collection *collection = data;
  FbFaults *faults = collection->faults;
  FbAlarmNews *read = *collection->news;

  *collection->news = core->news;
  core->news = read;
  read->n_items = 0;
  read->n_lost = 0;

  faults->n_faults = core->faults.n_faults;
  faults->n_lost = core->faults.n_lost;
  memcpy (faults->faults, core->faults.faults, faults->n_faults * sizeof (FbFault));
  core->faults.n_faults = 0;
  core->faults.n_lost = 0;
  faults->remarks.n = core->faults.remarks.n;
  faults->remarks.n_lost = core->faults.remarks.n_lost;
  memcpy (faults->remarks.at, core->faults.remarks.at, faults->remarks.n * sizeof (FbRemark));
  core->faults.remarks.n = 0;
  core->faults.remarks.n_lost = 0;
  for (int i = 0; i < FB_N_TAPS; i++)
    if (core->taps[i] != NULL)
      fb_tap_turn_page (core->taps[i]);
  if (core->scribe != NULL)
    core->scribe->collected = fb_scribe_get_progress (core->scribe, fb_core_get_time_us (core));
}

void
fb_runtime_collect (FbRuntime *self, FbFaults *faults)
{
  fb_runtime_call (self, collect, &(Collection){ faults, &self->collected_news });
}

static void
list_marked (FbCore *core, FbPace *pace, gpointer data)
{
  fb_plan_list_marked (core->plan, data);
}

void
fb_runtime_list_marked (FbRuntime *self, FbFaults *marked)
{
  marked->n_faults = 0;
  marked->n_lost = 0;
  fb_runtime_call (self, list_marked, marked);
}
