/* The search runs the copy in rounds. After each, it is done, or leaps ahead, or makes the next round longer.
 */
#include "engine/study/fb-steady.h"

#include "engine/model/fb-offer.h"
#include "engine/runtime/fb-state-text.h"
#include "engine/study/fb-motion.h"
#include "engine/study/fb-steady-rules.h"

/* A value is still if it stays within so much of its scale for so long. A shorter round allows less. */
#define TOLERANCE 1e-6
#define TOLERANCE_US (600 * 1e6)

#define USUAL_LIMIT_STEPS 864000 /* a day, at the usual step */
#define FIRST_WINDOW_STEPS 100
#define MAX_DRIFTS 100

/* A leap goes so many scales at most. That grows while leaps do good. */
#define FIRST_TRUST 0.25

/* Every frame is looked at while a round may yet be still, and then only one in so many. */
#define STRIDE 13

/* What takes so many times the limit to pass through a pipe is stagnant. */
#define STAGNANT 1000

typedef struct
{
  FbStudy *study;
  FbPlantCopy *copy;
  FbMotion *motion;
  FbSteadyResult *result;
  gint64 limit_us, shortest_us, longest_us, window_us;
} Search;

static void
find_steps (const FbModel *model, gint64 *shortest_us, gint64 *longest_us)
{
  *shortest_us = *longest_us = 0;
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_item_computes (item) && !fb_module_is_held (item))
      {
        *shortest_us = *shortest_us == 0 ? item->module.step_us : MIN (*shortest_us, item->module.step_us);
        *longest_us = MAX (*longest_us, item->module.step_us);
      }
  if (*longest_us == 0)
    *shortest_us = *longest_us = fb_model_get_settings (model)->step_us;
}

gint64
fb_steady_get_usual_limit_us (const FbModel *model)
{
  gint64 shortest_us, longest_us;

  find_steps (model, &shortest_us, &longest_us);
  return MIN (shortest_us, FB_MAX_TIME_US / USUAL_LIMIT_STEPS) * USUAL_LIMIT_STEPS;
}

static gboolean
run_round (Search *self, GError **error)
{
  gint64 time_us = fb_runtime_get_time_us (self->copy->runtime, NULL);
  gboolean is_still = TRUE;

  fb_motion_begin (self->motion,
                   TOLERANCE * fmin (1, (double) self->window_us * FB_ROUND_WINDOWS / TOLERANCE_US));
  for (int window = 0; window < FB_ROUND_WINDOWS; window++)
    {
      for (gint64 left_us = self->window_us; left_us > 0;)
        {
          gint64 stride_us = MIN (left_us, self->shortest_us * (is_still ? 1 : STRIDE));

          time_us = MIN (time_us + stride_us, FB_MAX_TIME_US);
          if (!fb_plant_copy_advance (self->copy, self->study, time_us, error))
            return FALSE;
          left_us -= stride_us;
          self->result->searched_us += stride_us;
          is_still = fb_motion_look (self->motion);
          if (fb_study_wants_progress (self->study))
            fb_study_report (self->study, g_variant_new (FB_STEADY_PROGRESS_TYPE, self->result->searched_us,
                                                         self->limit_us, self->result->n_drifting));
        }
      fb_motion_end_window (self->motion, window);
    }
  self->result->n_drifting = fb_motion_count (self->motion);
  return TRUE;
}

static void
add_drift (Search *self, FbDriftKind kind, const FbItem *module, double seconds)
{
  self->result->n_drifting++;
  if (self->result->drifts->len < MAX_DRIFTS)
    g_array_append_vals (self->result->drifts,
                         &(FbDrift){ kind, module->id, g_strdup (module->name), g_strdup (module->name),
                                     g_strdup (""), .high = seconds },
                         1);
}

/* The longest wait that the round did not outlast, or 0. With @lists, each of them becomes a drift. */
static gint64
find_waits (Search *self, gboolean lists)
{
  double round_s = (double) self->window_us * FB_ROUND_WINDOWS / 1e6, limit_s = (double) self->limit_us / 1e6;
  double longest_s = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (self->copy->model, item));)
    {
      double wait_s = fb_item_computes (item) && !fb_module_is_held (item)
                          ? fb_steady_measure_wait (self->copy, item)
                          : 0;

      if (wait_s < round_s || !(wait_s < STAGNANT * limit_s))
        continue;
      longest_s = fmax (longest_s, fmin (wait_s, limit_s));
      if (lists)
        add_drift (self, FB_DRIFT_WAITS, item, wait_s);
    }
  return (gint64) (longest_s * 1e6);
}

/* A module that fails holds its outputs, which is not rest. With @lists, each becomes a drift. */
static guint
count_bad (Search *self, gboolean lists)
{
  const FbState *state = fb_plan_get_state (fb_runtime_get_plan (self->copy->runtime));
  guint n = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (self->copy->model, item));)
    {
      FbPlace place = fb_state_find (state, item->id);

      if (!fb_item_computes (item) || fb_module_is_held (item) ||
          !(place.block->marks[place.lane] & FB_MARKS_BAD))
        continue;
      n++;
      if (lists)
        add_drift (self, FB_DRIFT_BAD, item, 0);
    }
  return n;
}

/* Lists what keeps the last round from being steady. */
static void
judge (Search *self)
{
  gboolean is_still = self->result->n_drifting == 0;

  count_bad (self, TRUE);
  fb_motion_list (self->motion, (double) self->window_us / 1e6, MAX_DRIFTS, self->result->drifts);
  if (is_still)
    find_waits (self, TRUE);
  self->result->is_steady = self->result->n_drifting == 0;
}

static gboolean
search (Search *self, gboolean may_leap, GError **error)
{
  FbSteadyResult *result = self->result;
  gint64 window_us = MIN (self->longest_us, FB_MAX_TIME_US / FIRST_WINDOW_STEPS) * FIRST_WINDOW_STEPS;
  double trust = FIRST_TRUST;

  /* The first round has the start in it, so it must leave time for more. */
  window_us = MIN (window_us, fb_round_up (self->limit_us / FB_ROUND_WINDOWS / 16 + 1, self->shortest_us));
  for (gboolean has_leapt = FALSE;;)
    {
      gint64 room_us = (self->limit_us - result->searched_us) / FB_ROUND_WINDOWS, wait_us;
      gint64 unit_us = room_us >= self->longest_us ? self->longest_us : self->shortest_us;
      gboolean is_last = room_us < 2 * window_us;

      self->window_us = is_last ? MAX (room_us - room_us % unit_us, self->shortest_us) : window_us;
      if (!run_round (self, error))
        return FALSE;
      if (is_last)
        return TRUE;
      if (has_leapt && (!fb_motion_has_gained (self->motion) || count_bad (self, FALSE) > 0))
        {
          fb_motion_take_back (self->motion);
          result->n_leaps--;
          trust = fmin (trust, FIRST_TRUST) / 4;
          has_leapt = FALSE;
          window_us *= 2;
          continue;
        }

      /* The last round never follows a leap, since it could not be taken back. */
      trust *= has_leapt ? 2 : 1;
      has_leapt =
          may_leap && room_us >= 3 * window_us && count_bad (self, FALSE) == 0 &&
          fb_motion_leap (self->motion, TOLERANCE, trust, (double) window_us / (double) self->shortest_us);
      result->n_leaps += has_leapt ? 1 : 0;
      if (has_leapt)
        continue;
      wait_us = result->n_drifting == 0 ? find_waits (self, FALSE) : 0;
      if (result->n_drifting == 0 && wait_us == 0)
        return TRUE;
      window_us = MAX (2 * window_us, fb_round_up (wait_us / FB_ROUND_WINDOWS + 1, self->shortest_us));
    }
}

/* What was stopped is as the study found it. Alarms start afresh, since they were of the way here. */
static char *
print_state (Search *self, const GArray *stopped)
{
  g_autoptr (FbState) state = fb_runtime_snapshot (self->copy->runtime);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < stopped->len; i++)
    {
      FbPlace from = fb_state_find (fb_study_get_state (self->study), g_array_index (stopped, FbId, i));
      FbPlace to = fb_state_find (state, g_array_index (stopped, FbId, i));

      fb_block_carry (from.block, from.lane, to.block, to.lane, TRUE);
    }
  for (const FbItem *item = NULL; (item = fb_model_next (self->copy->model, item));)
    if (item->kind == FB_ITEM_ALARM)
      fb_state_forget (state, item->id);
  fb_state_print (state, self->copy->model, text);
  return g_string_free (text, FALSE);
}

GVariant *
fb_steady_run (FbStudy *study, GVariant *request, GError **error)
{
  g_autoptr (FbPlantCopy) copy = fb_study_open_copy (study, error);
  g_autoptr (FbSteadyResult) result = fb_steady_result_new ();
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GArray) stopped = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (FbMotion) motion = NULL;
  g_autofree const char **asked = NULL;
  Search self = { study, copy, .result = result };
  gboolean only_runs, reads_clock;

  g_variant_get (request, "(xb^a&s)", &self.limit_us, &only_runs, &asked);
  if (copy == NULL)
    return NULL;
  self.limit_us =
      self.limit_us > 0 ? MIN (self.limit_us, FB_MAX_TIME_US) : fb_steady_get_usual_limit_us (copy->model);
  if (!fb_steady_hold (copy, asked, held, stopped, &reads_clock, error))
    return NULL;
  find_steps (copy->model, &self.shortest_us, &self.longest_us);
  self.motion = motion = fb_motion_new (copy);
  if (!search (&self, !only_runs, error))
    return NULL;

  judge (&self);
  result->held = g_new0 (char *, held->len + 1);
  for (guint i = 0; i < held->len; i++)
    result->held[i] = g_strdup (fb_model_get (copy->model, g_array_index (held, FbId, i))->name);
  result->time_us = reads_clock ? fb_study_get_state (study)->time_us : 0;
  result->state = result->is_steady ? print_state (&self, stopped) : NULL;
  return fb_steady_result_encode (result);
}
