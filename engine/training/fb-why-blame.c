/* The one rule of Why?, which knows no algorithm. A module is run again alone, on its recorded inputs, but
 * with all of them frozen from some moment on. The last moment at which that stops its output from changing
 * is when the change was caused. The inputs that changed then are let through in turn, to see which of them
 * did it. */
#include "engine/model/fb-offer.h"
#include "engine/model/fb-rules.h"
#include "engine/runtime/fb-core.h"
#include "engine/runtime/fb-order.h"
#include "engine/training/fb-why-private.h"

#define FIRST_FRAMES 4
#define GROWTH 4
#define MOST_SAMPLES 4000000

/* What one input is given. */
typedef struct
{
  gint64 frozen_us; /* it does not get the changes from then on */
  double forced;    /* or NAN */
} Feed;

typedef struct
{
  FbTape *tape;
  const FbModel *model;
  const FbItem *module;
  int output;
  FbShift shift;

  guint n_inputs;
  int ports[FB_MAX_PORTS];
  FbRef variables[FB_MAX_PORTS];
  gint64 lags_us[FB_MAX_PORTS]; /* 1 if it sees a change only in the frame after */
  Feed feeds[FB_MAX_PORTS];

  FbTapeTrace *trace;
  FbRuntime *runtime;
  FbPlace place;
  FbBlock *start;
} Bench;

static void
list_inputs (Bench *self)
{
  const FbShape *shape = self->module->module.shape;
  g_autofree FbTurn *turns =
      fb_model_get_settings (self->model)->listed ? fb_order_number_modules (self->model) : NULL;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role != FB_OUTPUT)
      {
        self->lags_us[self->n_inputs] = turns != NULL && shape->ports[p].direct &&
                                        turns[fb_order_find_writer (self->model, self->module, p)].number >=
                                            turns[self->module->id].number;
        self->variables[self->n_inputs] = fb_module_get_port (self->module, p);
        self->ports[self->n_inputs++] = p;
      }
}

static void
unload (Bench *self)
{
  g_clear_pointer (&self->trace, fb_tape_trace_free);
  g_clear_pointer (&self->runtime, fb_runtime_free);
  g_clear_pointer (&self->start, fb_block_unref);
}

static gboolean
load (Bench *self, gint64 from_us)
{
  unload (self);
  self->trace = fb_tape_trace (self->tape, self->variables, self->n_inputs, from_us, self->shift.time_us);
  if (self->trace == NULL)
    return FALSE;
  fb_scenario_clear (&self->trace->state->scenario);
  self->runtime = fb_runtime_new_at (self->model, self->trace->state);
  self->place = fb_state_find (fb_plan_get_state (fb_runtime_get_plan (self->runtime)), self->module->id);
  self->start = fb_block_new_like (self->place.block);
  fb_block_save (self->place.block, self->start);
  return TRUE;
}

/* ---- Running it alone ---- */

static const FbTapeValue *
find_sample (const Bench *self, guint input, gint64 time_us)
{
  return fb_tape_trace_find (self->trace, input, time_us - self->lags_us[input]);
}

/* Returns FALSE if the module was not in the model yet. */
static gboolean
feed (const Bench *self, gint64 time_us, gboolean *is_tuned)
{
  for (guint i = 0; i < self->n_inputs; i++)
    {
      const FbPort *port = &self->module->module.shape->ports[self->ports[i]];
      double *cell = self->place.block->ports[self->ports[i]] + self->place.lane;
      double value = isnan (self->feeds[i].forced)
                         ? find_sample (self, i, MIN (time_us, self->feeds[i].frozen_us - 1))->value
                         : self->feeds[i].forced;

      if (isnan (value))
        return FALSE;
      value = port->bounded ? fb_clamp (value, port->least, port->most) : value;
      *is_tuned &= port->role == FB_INPUT || *cell == value;
      *cell = value;
    }
  return TRUE;
}

/* Gives the output just before the frame of the shift, and in it. */
static FbShift
run (const Bench *self)
{
  FbBlock *block = self->place.block;
  const FbAlgorithm *algorithm = block->algorithm;
  int lane = self->place.lane;
  double faults[FB_BLOCK_LANES], *output = block->ports[self->output] + lane;
  FbBatch batch = {
    .ports = block->ports,
    .state = fb_block_get_column (block, block->n_outputs),
    .tuning = block->tuning,
    .configs = block->configs,
    .memories = block->memories,
    .port_list = block->shape->ports,
    .n_ports = block->shape->n_ports,
    .n_lanes = block->n_lanes,
    .time_us = fb_round_up (self->trace->from_us, block->step_us),
    .step_us = block->step_us,
    .resumes = (self->start->marks[lane] & FB_MARK_RESUMES) != 0,
    .faults = faults,
  };
  gboolean is_fresh = (self->start->marks[lane] & FB_MARK_FRESH) != 0, is_tuned = FALSE;
  guint64 mode = fb_flush_denormals ();
  FbShift result = { .before = NAN, .after = NAN };

  fb_block_save (self->start, block);
  for (; batch.time_us <= self->shift.time_us; batch.time_us += batch.step_us)
    {
      if (!feed (self, batch.time_us, &is_tuned))
        continue;
      if (!is_tuned && algorithm->tune != NULL)
        algorithm->tune (&batch, lane, lane + 1);
      if (is_fresh && algorithm->start != NULL)
        algorithm->start (&batch, lane, lane + 1);
      is_tuned = TRUE;
      is_fresh = FALSE;
      result.before = *output;
      if (!algorithm->output (&batch, lane, lane + 1) && algorithm->update != NULL)
        algorithm->update (&batch, lane, lane + 1);
      result.after = *output;
    }
  fb_restore_denormals (mode);
  return result;
}

static gboolean
recurs (const Bench *self)
{
  FbShift result = run (self);

  return result.before == self->shift.before && result.after == self->shift.after;
}

static void
freeze_all (Bench *self, gint64 time_us)
{
  for (guint i = 0; i < self->n_inputs; i++)
    self->feeds[i] = (Feed){ time_us, NAN };
}

static gboolean
recurs_if_frozen (Bench *self, gint64 time_us)
{
  freeze_all (self, time_us);
  return recurs (self);
}

/* ---- When ---- */

static gboolean
is_too_long (const Bench *self)
{
  gsize n_samples = 0;

  for (guint i = 0; i < self->n_inputs; i++)
    n_samples += ((const GArray *) g_ptr_array_index (self->trace->changes, i))->len;
  return n_samples > MOST_SAMPLES / GROWTH;
}

/* Looks further and further back, until the cause is within the trace. */
static FbVerdict
reach_cause (Bench *self)
{
  for (gint64 span_us = FIRST_FRAMES * self->module->module.step_us;; span_us *= GROWTH)
    {
      if (!load (self, self->shift.time_us - span_us))
        return FB_BLAME_UNKNOWN;
      if (!recurs_if_frozen (self, FB_NEVER))
        return FB_BLAME_OUTSIDE;
      if (!recurs_if_frozen (self, self->trace->from_us))
        return FB_BLAME_INPUTS;
      if (self->trace->from_us == fb_tape_get_start_us (self->tape))
        return FB_BLAME_ITSELF;
      if (is_too_long (self))
        return FB_BLAME_UNKNOWN;
    }
}

static gint64
find_moment (Bench *self)
{
  gint64 early_us = self->trace->from_us, late_us = self->shift.time_us + 1;

  while (late_us - early_us > 1)
    {
      gint64 middle_us = early_us + (late_us - early_us) / 2;

      if (recurs_if_frozen (self, middle_us))
        late_us = middle_us;
      else
        early_us = middle_us;
    }
  return early_us;
}

/* ---- Which ---- */

static gboolean
changes_at (const Bench *self, guint input, gint64 time_us)
{
  return find_sample (self, input, time_us) != find_sample (self, input, time_us - 1);
}

/* Of three votes that come together, none is needed and none is enough. So as many of the others are let
 * through as can be without the effect, and the input is a cause if it then brings that on. */
static gboolean
is_cause (Bench *self, guint input, gint64 time_us)
{
  freeze_all (self, time_us);
  for (guint i = 0; i < self->n_inputs; i++)
    if (i != input && changes_at (self, i, time_us))
      {
        self->feeds[i].frozen_us = time_us + 1;
        if (recurs (self))
          self->feeds[i].frozen_us = time_us;
      }
  self->feeds[input].frozen_us = time_us + 1;
  return recurs (self);
}

static gboolean
is_needed (Bench *self, guint input, double value)
{
  self->feeds[input].forced = value == 0;
  return run (self).after != self->shift.after;
}

/* It is needed by the causes together, or by one of them that would have been enough. An input that is idle,
 * such as a reset that nobody presses, is not worth a mention. */
static gboolean
is_condition (Bench *self, guint input, gint64 time_us, const guint *causes, guint n_causes)
{
  const FbPort *port = &self->module->module.shape->ports[self->ports[input]];
  FbRef variable = fb_why_find_holder (self->model, self->variables[input]);
  double value = find_sample (self, input, time_us)->value;
  FbVariableInfo info;

  if (fb_ref_equal (variable, self->variables[input]) || !fb_model_describe (self->model, variable, &info) ||
      info.type != FB_BOOL || (port->type == FB_BOOL && value == 0 && port->preset == 0))
    return FALSE;
  for (guint i = 0; n_causes > 1 && i < n_causes; i++)
    {
      freeze_all (self, time_us);
      self->feeds[causes[i]].frozen_us = time_us + 1;
      if (recurs (self) && is_needed (self, input, value))
        return TRUE;
    }
  freeze_all (self, FB_NEVER);
  return is_needed (self, input, value);
}

static void
accuse (const Bench *self, guint input, gint64 time_us, gboolean is_condition, FbBlame *blame)
{
  const FbTapeValue *sample = find_sample (self, input, time_us);
  FbRef variable = fb_why_find_holder (self->model, self->variables[input]);

  blame->culprits[blame->n_culprits++] = (FbCulprit){
    self->ports[input],
    is_condition,
    { variable, time_us - self->lags_us[input], is_condition ? NAN : sample[-1].value, sample->value },
  };
}

static void
find_culprits (Bench *self, gint64 time_us, FbBlame *blame)
{
  gboolean is_settled[FB_MAX_PORTS] = { 0 };
  guint causes[FB_WHY_MAX_CAUSES], n_causes = 0;

  for (guint i = 0; i < self->n_inputs; i++)
    if (changes_at (self, i, time_us))
      {
        is_settled[i] = TRUE;
        if (n_causes == FB_WHY_MAX_CAUSES || fb_tape_is_spent (self->tape, NULL))
          blame->n_untried++;
        else if (is_cause (self, i, time_us))
          causes[n_causes++] = i;
      }
  for (guint i = 0; i < n_causes; i++)
    accuse (self, causes[i], time_us, FALSE, blame);
  for (guint i = 0; i < self->n_inputs && blame->n_culprits < n_causes + FB_WHY_MAX_CAUSES; i++)
    if (!is_settled[i] && !fb_tape_is_spent (self->tape, NULL) &&
        is_condition (self, i, time_us, causes, n_causes))
      accuse (self, i, time_us, TRUE, blame);
}

FbBlame
fb_why_blame (FbTape *tape, const FbItem *module, int output, FbShift shift)
{
  Bench bench = { tape, fb_tape_get_model (tape, shift.time_us), module, output, shift };
  FbBlame blame = { FB_BLAME_OUTSIDE };

  list_inputs (&bench);
  if (!fb_module_is_held (module))
    blame.verdict = reach_cause (&bench);
  blame.since_us = bench.trace != NULL ? bench.trace->from_us : shift.time_us;
  if (blame.verdict == FB_BLAME_INPUTS)
    find_culprits (&bench, find_moment (&bench), &blame);
  unload (&bench);
  return blame;
}
