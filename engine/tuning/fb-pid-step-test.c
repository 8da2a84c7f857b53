/* fb_pid_bench_identify(): a step of the controller's output, followed for twice as long each time until its
 * answer is level or a straight line. */
#include "engine/tuning/fb-pid-bench.h"

#include <glib/gi18n-lib.h>

#define FIRST_FRAMES 256
#define LEAST_LEVEL_FRAMES 1024
#define ROUGH 2e-3 /* of the whole answer */

typedef enum
{
  UNFINISHED,
  GOOD,
  SILENT,
  FADES,   /* it answers, but not for long */
  TOO_FAR, /* it left the region where it may be linear */
  RUNS_AWAY,
  CANCELLED,
} Verdict;

typedef struct
{
  const FbPidBench *bench;
  double size;
  FbStepRecord record;
  guint n_done;

  /* Left alone, and stepped. */
  FbState *states[2];
  GArray *runs[2];
} StepTest;

/* A straight line through some samples. */
typedef struct
{
  double mean, slope;
  double spread;    /* about the mean */
  double roughness; /* of each sample, from the line through its neighbours */
} Stretch;

static StepTest
step_test_new (const FbPidBench *bench, double share, gboolean is_closed)
{
  StepTest self = { bench, share * fb_pid_bench_get_span (bench) };

  self.record = (FbStepRecord){ g_array_new (FALSE, FALSE, sizeof (FbStepSample)),
                                (double) bench->step_us / 1e6, .is_closed = is_closed };
  for (int i = 0; i < 2; i++)
    self.runs[i] = g_array_new (FALSE, FALSE, sizeof (FbStepSample));
  return self;
}

static void
step_test_clear (StepTest *self)
{
  for (int i = 0; i < 2; i++)
    {
      g_clear_pointer (&self->states[i], fb_state_free);
      g_array_unref (self->runs[i]);
    }
  g_array_unref (self->record.samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (StepTest, step_test_clear)

static void
run_on (FbTrial *trial, guint index, gpointer data)
{
  StepTest *self = data;
  const FbPidBench *bench = self->bench;

  /* With integral action, a gain of 0 holds the output where it is, and leaves the feedforward at work. */
  FbPidSettings pid = self->record.is_closed ? bench->holding : (FbPidSettings){ 0, 1, 0 };
  FbPidRig rig;

  /* With it, both would come back to 0, and tell nothing of the slowest frequencies. */
  if (self->record.is_closed)
    pid.ti = 0;
  rig = fb_pid_rig_begin (bench, trial, self->states[index], self->n_done == 0 ? &pid : NULL);

  if (index == 1 && self->n_done == 0)
    fb_pid_rig_load (&rig, bench, self->size);
  for (guint i = self->n_done; i < self->record.samples->len; i++)
    {
      FbStepSample sample =
          fb_pid_rig_sample (&rig, g_array_index (self->record.samples, FbStepSample, i).frame);

      g_array_append_val (self->runs[index], sample);
    }
  g_clear_pointer (&self->states[index], fb_state_free);
  self->states[index] = fb_runtime_snapshot (trial->copy->runtime);
}

static GVariant *
on_report (gpointer data)
{
  const FbPidBench *bench = ((StepTest *) data)->bench;

  return bench->report (bench->data);
}

/* The samples thin out as time goes on. */
static Verdict
extend (StepTest *self, gint64 n_frames, GError **error)
{
  GArray *samples = self->record.samples;

  self->n_done = samples->len;
  for (gint64 frame = samples->len > 0 ? g_array_index (samples, FbStepSample, samples->len - 1).frame : -1;
       frame < n_frames;)
    {
      frame += MAX (1, frame / 256);
      g_array_append_vals (samples, &(FbStepSample){ frame }, 1);
    }
  if (!fb_trials_run (self->bench->trials, 2, run_on, on_report, self, error))
    return CANCELLED;
  for (guint i = self->n_done; i < samples->len; i++)
    {
      const FbStepSample *alone = &g_array_index (self->runs[0], FbStepSample, i);
      const FbStepSample *stepped = &g_array_index (self->runs[1], FbStepSample, i);
      FbStepSample *sample = &g_array_index (samples, FbStepSample, i);
      double moved = fabs (stepped->pv - alone->pv);

      sample->pv = moved > 1e-12 * fabs (alone->pv) ? (stepped->pv - alone->pv) / self->size : 0;
      sample->out = self->record.is_closed ? (stepped->out - alone->out) / self->size : 1;
      if (!(moved < fmin (self->bench->pv_span / 4, 1e30)))
        {
          g_array_set_size (samples, i);
          return TOO_FAR;
        }
    }
  return UNFINISHED;
}

/* Of the samples between those shares of the record's length. */
static Stretch
fit_stretch (const GArray *samples, double from, double to)
{
  const FbStepSample *at = (const FbStepSample *) samples->data;
  double length = (double) at[samples->len - 1].frame, n = 0, middle = 0, width = 0;
  Stretch self = { 0 };

  for (guint i = 1; i + 1 < samples->len; i++)
    if ((double) at[i].frame >= from * length && (double) at[i].frame <= to * length)
      {
        double share =
            (double) (at[i].frame - at[i - 1].frame) / (double) (at[i + 1].frame - at[i - 1].frame);
        double late = (double) at[i].frame - middle, high = at[i].pv - self.mean;

        n++;
        middle += late / n;
        self.mean += high / n;
        width += late * ((double) at[i].frame - middle);
        self.slope += late * (at[i].pv - self.mean);
        self.spread += high * (at[i].pv - self.mean);
        self.roughness += pow (at[i - 1].pv + share * (at[i + 1].pv - at[i - 1].pv) - at[i].pv, 2);
      }
  return (Stretch){ self.mean, self.slope / width, sqrt (self.spread / n), sqrt (self.roughness / n) };
}

/* The least of the stairs that a coarse transmitter leaves, or 0. */
static double
find_stair (const GArray *samples)
{
  const FbStepSample *at = (const FbStepSample *) samples->data;
  double least = INFINITY;
  int n_stairs = 0;

  for (guint i = 2; i < samples->len; i++)
    if (at[i - 2].pv == at[i - 1].pv && at[i - 1].pv != at[i].pv)
      {
        least = fmin (least, fabs (at[i].pv - at[i - 1].pv));
        n_stairs++;
      }
  return n_stairs > 2 ? least : 0;
}

static Verdict
judge (FbStepRecord *record, gboolean is_last)
{
  FbStepSample *last;
  double greatest = 0, length;
  Stretch early, late;
  gboolean is_level, is_rising;

  if (record->samples->len < 32)
    return RUNS_AWAY;
  for (guint i = 0; i < record->samples->len; i++)
    greatest = fmax (greatest, fabs (g_array_index (record->samples, FbStepSample, i).pv));
  if (greatest == 0)
    return is_last ? SILENT : UNFINISHED;

  last = &g_array_index (record->samples, FbStepSample, record->samples->len - 1);
  length = (double) last->frame;
  early = fit_stretch (record->samples, 0.5, 0.75);
  late = fit_stretch (record->samples, 0.75, 1);
  record->is_rough = fmax (late.roughness, find_stair (record->samples)) > ROUGH * greatest;
  is_rising = late.slope * length * copysign (1, late.mean) > 0.2 * greatest;
  is_level = length >= LEAST_LEVEL_FRAMES &&
             fabs (late.mean - early.mean) < 2e-3 * greatest + late.roughness / 2 &&
             late.spread < 2e-3 * greatest + 2 * late.roughness;

  if (record->is_closed)
    return is_level ? GOOD : is_last ? RUNS_AWAY : UNFINISHED;
  if (!is_level && !is_last && !(is_rising && fabs (early.slope / late.slope - 1) < 1e-3))
    return UNFINISHED;
  if (is_rising && !is_level && fabs (late.slope) > (record->is_rough ? 2 : 1.2) * fabs (early.slope))
    return RUNS_AWAY;
  record->slope = is_rising && !is_level ? late.slope : 0;
  if (record->is_rough && record->slope == 0)
    last->pv = late.mean;
  return fabs (late.mean) < 0.02 * greatest ? FADES : GOOD;
}

/* With @may_be_cut, a record that went too far is judged as far as it goes. If it is GOOD, it replaces @best.
 */
static Verdict
try_step (const FbPidBench *bench, double share, gboolean is_closed, gboolean may_be_cut, FbStepRecord *best,
          GError **error)
{
  g_auto (StepTest) self = step_test_new (bench, share, is_closed);
  Verdict verdict = UNFINISHED;

  for (gint64 n_frames = FIRST_FRAMES; verdict == UNFINISHED; n_frames *= 2)
    {
      verdict = extend (&self, n_frames, error);
      if (verdict == UNFINISHED || (verdict == TOO_FAR && may_be_cut))
        verdict = judge (&self.record, verdict == TOO_FAR || 2 * n_frames > bench->most_frames);
    }
  if (verdict == GOOD)
    {
      g_clear_pointer (&best->samples, g_array_unref);
      *best = self.record;
      g_array_ref (best->samples);
    }
  return verdict;
}

/* Whether the start of a larger step's answer is more than in proportion, as when play took up part of the
 * step. */
static gboolean
is_too_small (const FbPidBench *bench, const FbStepRecord *record, double share)
{
  g_auto (StepTest) self = step_test_new (bench, share, FALSE);
  const FbStepSample *at = (const FbStepSample *) record->samples->data;
  guint i = 0;

  while (at[i].pv / at[record->samples->len - 1].pv < 0.25)
    i++;
  return extend (&self, at[i].frame, NULL) == UNFINISHED &&
         g_array_index (self.record.samples, FbStepSample, i).pv / at[i].pv > 1.15;
}

static void
explain (const FbPidBench *self, Verdict verdict, GError **error)
{
  if (verdict == SILENT)
    fb_refuse (
        error,
        _ ("%s is not in a closed loop: its “pv” does not answer a step of its output. Check the wiring, and "
           "that no limit, selector or malfunction is in the way."),
        self->name);
  else if (verdict == FADES)
    fb_refuse (
        error,
        _ ("A step of the output of %s has no lasting effect on its “pv”. Another loop may be undoing it."),
        self->name);
  else if (verdict != CANCELLED)
    fb_refuse (
        error,
        _ ("The process of %s runs away or faults, both in manual and with the present settings. Give it "
           "settings that hold it, and tune it again."),
        self->name);
}

/* A small step keeps the process linear. Larger ones are for a valve that sticks or a coarse transmitter, and
 * the rest for a plant that lies against a stop. */
FbProcess *
fb_pid_bench_identify (FbPidBench *self, GError **error)
{
  static const struct
  {
    double share;
    gboolean refines;
  } larger[] = { { 0.05, TRUE }, { -0.05 }, { 0.2, TRUE }, { 0.6 } };
  FbStepRecord record = { 0 };
  Verdict verdict = try_step (self, 0.01, FALSE, FALSE, &record, error);

  for (guint i = 0; i < G_N_ELEMENTS (larger); i++)
    if (record.samples == NULL ? verdict == SILENT || verdict == FADES
                               : verdict == GOOD && larger[i].refines &&
                                     (record.is_rough || is_too_small (self, &record, larger[i].share)))
      verdict = try_step (self, larger[i].share, FALSE, TRUE, &record, error);
    else if (larger[i].refines)
      break;
  if (verdict == TOO_FAR)
    verdict = try_step (self, 5e-4, FALSE, TRUE, &record, error);
  if (verdict == RUNS_AWAY && record.samples == NULL && self->is_at_rest)
    verdict = try_step (self, 0.01, TRUE, TRUE, &record, error);
  if (verdict != CANCELLED && record.samples != NULL)
    return fb_process_new (record);
  g_clear_pointer (&record.samples, g_array_unref);
  explain (self, verdict, error);
  return NULL;
}
