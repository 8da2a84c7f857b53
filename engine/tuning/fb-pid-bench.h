/* Experiments on one PID's loop, on copies of the plant.
 *
 * The copies are not edited. Overrides and malfunctions do all the work, so the PID may be anywhere, also
 * inside a composite. Each experiment is run twice, with its step and without. The copies have the same noise
 * and the same drift, so the difference is the answer to the step alone. */
#pragma once

#include "engine/tuning/fb-process.h"
#include "engine/tuning/fb-trials.h"

typedef struct
{
  FbTrials *trials;
  FbReportFunc report;
  gpointer data;

  char *name;
  gint64 step_us;
  gint64 most_frames; /* of one experiment */
  FbRef sp, pv, out, kp, ti, td;
  FbRef shown_pv; /* has the value of `pv`, under the name that the user knows */
  FbPidSettings present;
  double low, high; /* of the output; may be infinite */
  double pv_span;   /* INFINITY if it has no display range */
  gboolean was_manual;

  /* The operating point, where experiments begin. */
  FbState *state;
  gboolean is_at_rest;
  FbPidSettings holding; /* the settings in force there */
  double sp_value, pv_value, out_value;
  double noise; /* of pv, as a standard deviation */
} FbPidBench;

typedef struct
{
  double setpoint_step, load_step;
  gint64 setpoint_us, load_us, length_us; /* from the start */
} FbPidTest;

/* For a zeroed @self with its first three members set. It puts the loop in automatic, and holds its set
 * point. */
gboolean fb_pid_bench_open (FbPidBench *self, const char *name, GError **error);
void fb_pid_bench_clear (FbPidBench *self);

/* If the loop comes to rest with @pid, that becomes the operating point. Returns FALSE only if cancelled. */
gboolean fb_pid_bench_settle (FbPidBench *self, const FbPidSettings *pid, GError **error);

/* The output's range, or a stand-in if it has none. Its sign points to the side that has more room. */
double fb_pid_bench_get_span (const FbPidBench *self);

/* Returns: (transfer full). */
FbProcess *fb_pid_bench_identify (FbPidBench *self, GError **error);

/* Runs @test with both of @pids, and gives each of @runs its cost and its response. */
gboolean fb_pid_bench_compare (FbPidBench *self, const FbPidTest *test, const FbPidSettings pids[2],
                               FbTuneRun *runs[2], GError **error);

/* ---- For the experiments ---- */

typedef struct
{
  FbTrial *trial;
  gint64 start_us, step_us;
  FbCell pv, out;
} FbPidRig;

/* Puts @trial in @state, or with none at the operating point, where frame 0 is. @pid may be NULL. */
FbPidRig fb_pid_rig_begin (const FbPidBench *bench, FbTrial *trial, const FbState *state,
                           const FbPidSettings *pid);

/* Adds @size to the controller's output. */
void fb_pid_rig_load (FbPidRig *self, const FbPidBench *bench, double size);

/* Runs up to @frame, and that too. Its values are NAN if they are bad, or the study is cancelled. */
FbStepSample fb_pid_rig_sample (FbPidRig *self, gint64 frame);
