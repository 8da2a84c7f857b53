/* Copies of a study's plant, one for each core, which are put back and given coefficients again and again. */
#pragma once

#include "engine/study/fb-study.h"
#include "engine/tuning/fb-ranges.h"

typedef struct FbTrials FbTrials;

/* One copy. While a job has it, no other thread does. */
typedef struct
{
  FbPlantCopy *copy;
  FbTrials *trials;
} FbTrial;

/* [any] Job @index. Jobs take whichever copy is free, so what one finds must not depend on the copy's past.
 */
typedef void (*FbJobFunc) (FbTrial *trial, guint index, gpointer data);

/* [study] Returns the progress so far, which may be floating. Jobs are running meanwhile. */
typedef GVariant *(*FbReportFunc) (gpointer data);

/* Checks @ranges, of FbRange, and keeps a reference. The environment's FLYBALL_THREADS stands for the number
 * of cores. */
FbTrials *fb_trials_new (FbStudy *study, GArray *ranges, GError **error);
void fb_trials_free (FbTrials *self);

/* For trials that were made with NULL for their ranges. */
gboolean fb_trials_set_ranges (FbTrials *self, GArray *ranges, GError **error);

/* For the study's own thread, while no job runs. */
FbTrial *fb_trials_get_first (FbTrials *self);

/* The live value of each range's variable when the study was made. It may be out of bounds. */
const double *fb_trials_get_present (const FbTrials *self);

/* Does jobs 0 to @n_jobs - 1 on threads that give way to a live plant, and waits for them. @report may be
 * NULL. Returns FALSE if the study was cancelled; a long job should then end early, by
 * fb_trial_is_cancelled(). */
gboolean fb_trials_run (FbTrials *self, guint n_jobs, FbJobFunc job, FbReportFunc report, gpointer data,
                        GError **error);

gboolean fb_trial_is_cancelled (const FbTrial *self);

/* Gives the ranges' variables @values, unless that is NULL, and puts the plant in @state: such as
 * fb_study_get_state(), or NULL for a cold start at time 0. Returns FALSE if the values are refused. Cells of
 * the old plan are no longer good. */
gboolean fb_trial_begin (FbTrial *self, const double *values, const FbState *state, GError **error);

/* Runs the frames before @end_us. Returns FALSE if the study was cancelled. */
gboolean fb_trial_advance (FbTrial *self, gint64 end_us);

/* Where a variable's live value is, for fb_cell_read() and, if it has no writer, fb_cell_write(). */
FbCell fb_trial_find (const FbTrial *self, FbRef variable);

/* Fills @fractions with @n_points points of @n_axes numbers each, spread evenly from 0 to 1 on every axis. */
void fb_spread_points (guint32 seed, guint n_points, guint n_axes, double *fractions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTrials, fb_trials_free)
