#include "engine/tuning/fb-trials.h"

#include "engine/commands/fb-apply.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_THREADS 64
#define NICENESS 10
#define LOOK_EVERY_US 50000

struct FbTrials
{
  FbStudy *study;
  GArray *ranges;
  FbRef variables[FB_MAX_RANGES];
  double present[FB_MAX_RANGES];
  guint n_trials;
  FbTrial trials[MAX_THREADS];

  /* While jobs run. */
  FbJobFunc job;
  gpointer data;
  int n_jobs, next_job;
  gboolean gives_way;
  GAsyncQueue *ended; /* of FbTrial, whose threads have no more to do */
};

static guint
count_threads (void)
{
  const char *text = g_getenv ("FLYBALL_THREADS");
  guint64 n = MIN (g_get_num_processors (), MAX_THREADS);

  if (text != NULL)
    g_ascii_string_to_unsigned (text, 10, 1, MAX_THREADS, &n, NULL);
  return (guint) n;
}

FbTrials *
fb_trials_new (FbStudy *study, GArray *ranges, GError **error)
{
  g_autoptr (FbTrials) self = g_new0 (FbTrials, 1);

  self->study = study;
  self->ended = g_async_queue_new ();
  for (guint n = count_threads (); self->n_trials < n;)
    {
      FbPlantCopy *copy = fb_study_check (study, error) ? fb_study_open_copy (study, error) : NULL;

      if (copy == NULL)
        return NULL;
      self->trials[self->n_trials] = (FbTrial){ copy, self };
      if (self->n_trials++ == 0 && ranges != NULL && !fb_trials_set_ranges (self, ranges, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

gboolean
fb_trials_set_ranges (FbTrials *self, GArray *ranges, GError **error)
{
  FbTrial *first = &self->trials[0];

  if (!fb_ranges_check (ranges, first->copy->model, error))
    return FALSE;
  g_clear_pointer (&self->ranges, g_array_unref);
  self->ranges = g_array_ref (ranges);
  for (guint i = 0; i < ranges->len; i++)
    {
      FbVariableInfo info = { 0 };
      FbCell cell;

      fb_model_resolve (first->copy->model, g_array_index (ranges, FbRange, i).tag, &self->variables[i],
                        NULL);
      fb_model_describe (first->copy->model, self->variables[i], &info);
      cell = fb_trial_find (first, self->variables[i]);
      self->present[i] = info.flags != 0 && cell.value != NULL ? *cell.value : info.value;
    }
  return TRUE;
}

void
fb_trials_free (FbTrials *self)
{
  for (guint i = 0; i < self->n_trials; i++)
    fb_plant_copy_free (self->trials[i].copy);
  g_clear_pointer (&self->ranges, g_array_unref);
  g_async_queue_unref (self->ended);
  g_free (self);
}

FbTrial *
fb_trials_get_first (FbTrials *self)
{
  return &self->trials[0];
}

const double *
fb_trials_get_present (const FbTrials *self)
{
  return self->present;
}

/* A study on the main thread, as in flyball-cli, has no live plant beside it. At a low priority it would only
 * starve on a busy machine. */
static gboolean
is_beside_plant (void)
{
#ifdef __linux__
  return syscall (SYS_gettid) != getpid ();
#else
  return TRUE;
#endif
}

/* On Linux each thread has its own niceness. */
static void
give_way (void)
{
#ifdef __linux__
  int niceness;

  errno = 0;
  niceness = getpriority (PRIO_PROCESS, 0);
  if (errno == 0 && niceness < NICENESS)
    setpriority (PRIO_PROCESS, 0, NICENESS);
#endif
}

static gpointer
work (gpointer data)
{
  FbTrial *trial = data;
  FbTrials *self = trial->trials;

  if (self->gives_way)
    give_way ();
  for (int index;
       !fb_trial_is_cancelled (trial) && (index = g_atomic_int_add (&self->next_job, 1)) < self->n_jobs;)
    self->job (trial, (guint) index, self->data);
  g_async_queue_push (self->ended, trial);
  return NULL;
}

gboolean
fb_trials_run (FbTrials *self, guint n_jobs, FbJobFunc job, FbReportFunc report, gpointer data,
               GError **error)
{
  guint n_threads = MIN (n_jobs, self->n_trials);
  GThread *threads[MAX_THREADS];

  self->job = job;
  self->data = data;
  self->n_jobs = (int) n_jobs;
  self->next_job = 0;
  self->gives_way = is_beside_plant ();
  for (guint i = 0; i < n_threads; i++)
    threads[i] = g_thread_new ("trial", work, &self->trials[i]);
  for (guint n_ended = 0; n_ended < n_threads;)
    {
      n_ended += g_async_queue_timeout_pop (self->ended, LOOK_EVERY_US) != NULL;
      if (report != NULL && fb_study_wants_progress (self->study))
        fb_study_report (self->study, report (data));
    }
  for (guint i = 0; i < n_threads; i++)
    g_thread_join (threads[i]);
  return fb_study_check (self->study, error);
}

gboolean
fb_trial_is_cancelled (const FbTrial *self)
{
  return !fb_study_check (self->trials->study, NULL);
}

gboolean
fb_trial_begin (FbTrial *self, const double *values, const FbState *state, GError **error)
{
  const FbTrials *trials = self->trials;
  FbFaults faults;

  if (values != NULL)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (FbEdit) edit = NULL;

      fb_ranges_print (trials->ranges, values, text);
      edit = fb_apply_text (self->copy->model, text->str, error);
      if (edit == NULL)
        return FALSE;
      fb_edit_keep (edit);
    }
  fb_runtime_restore (self->copy->runtime, state);
  fb_runtime_collect (self->copy->runtime, &faults);

  /* The state has its own value for a variable with a station flag. */
  for (guint i = 0; values != NULL && i < trials->ranges->len; i++)
    fb_runtime_act (self->copy->runtime, &(FbAction){ FB_ACTION_WRITE, trials->variables[i], values[i] });
  return TRUE;
}

gboolean
fb_trial_advance (FbTrial *self, gint64 end_us)
{
  while (!fb_runtime_advance (self->copy->runtime, end_us))
    {
      FbFaults faults;

      if (fb_trial_is_cancelled (self))
        return FALSE;
      fb_runtime_collect (self->copy->runtime, &faults);
    }
  return TRUE;
}

FbCell
fb_trial_find (const FbTrial *self, FbRef variable)
{
  return fb_plan_find (fb_runtime_get_plan (self->copy->runtime), self->copy->model, variable);
}

/* A Latin hypercube. */
void
fb_spread_points (guint32 seed, guint n_points, guint n_axes, double *fractions)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

  for (gsize axis = 0; axis < n_axes; axis++)
    for (gsize i = 0; i < n_points; i++)
      {
        gsize other = (gsize) g_rand_int_range (dice, 0, (gint32) i + 1);

        if (other != i)
          fractions[i * n_axes + axis] = fractions[other * n_axes + axis];
        fractions[other * n_axes + axis] = ((double) i + g_rand_double (dice)) / n_points;
      }
}
