#include "engine/study/fb-motion.h"

#include "engine/model/fb-offer.h"
#include "engine/study/fb-extrapolate.h"

#include <float.h>

/* An output, or a word of a module's state. */
typedef struct
{
  double *value;
  FbId module;
  int port; /* -1 for state */
  gboolean is_discrete;
  double range; /* of its display, or NAN */

  double scale, low, high, last, travel;
  double ends[FB_ROUND_WINDOWS + 1]; /* of the windows, from the start of the first */
  double step_before_leap;
} Track;

struct FbMotion
{
  FbPlantCopy *copy;
  FbState *state, *before_leap;
  GArray *outputs, *words; /* of Track */
  double tolerance;
};

static guint
count_tracks (const FbMotion *self)
{
  return self->outputs->len + self->words->len;
}

static Track *
get_track (const FbMotion *self, guint i)
{
  return i < self->outputs->len ? &g_array_index (self->outputs, Track, i)
                                : &g_array_index (self->words, Track, i - self->outputs->len);
}

static void
add_module (FbMotion *self, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  FbPlace place = fb_state_find (self->state, module->id);
  const FbBlock *block = place.block;
  gboolean has_memory = block->memories != NULL && !shape->algorithm->has_ring;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == FB_OUTPUT && !shape->ports[p].is_stopwatch)
      {
        FbVariableInfo info;
        Track track = { block->ports[p] + place.lane, module->id, p,
                        shape->ports[p].type == FB_BOOL || shape->ports[p].type == FB_INT };

        fb_model_describe (self->copy->model, fb_module_get_variable (module, p), &info);
        track.range = fabs (info.high - info.low);
        g_array_append_val (self->outputs, track);
      }
  for (int i = 0; i < shape->algorithm->n_state; i++)
    g_array_append_vals (
        self->words,
        &(Track){ fb_block_get_column (block, block->n_outputs + i) + place.lane, module->id, -1 }, 1);
  for (size_t i = 0; has_memory && i < block->memory_sizes[place.lane]; i++)
    g_array_append_vals (self->words, &(Track){ block->memories[place.lane] + i, module->id, -1 }, 1);
}

FbMotion *
fb_motion_new (FbPlantCopy *copy)
{
  FbMotion *self = g_new0 (FbMotion, 1);

  self->copy = copy;
  self->state = fb_plan_get_state (fb_runtime_get_plan (copy->runtime));
  self->before_leap = fb_state_new_like (self->state);
  self->outputs = g_array_new (FALSE, FALSE, sizeof (Track));
  self->words = g_array_new (FALSE, FALSE, sizeof (Track));
  for (const FbItem *item = NULL; (item = fb_model_next (copy->model, item));)
    if (fb_item_computes (item) && !fb_module_is_held (item))
      add_module (self, item);
  return self;
}

void
fb_motion_free (FbMotion *self)
{
  fb_state_free (self->before_leap);
  g_array_unref (self->outputs);
  g_array_unref (self->words);
  g_free (self);
}

static double
measure_scale (const Track *track)
{
  if (track->is_discrete)
    return 1;
  return track->range > 0 && isfinite (track->range) ? track->range : fmax (fabs (*track->value), 1);
}

void
fb_motion_begin (FbMotion *self, double tolerance)
{
  self->tolerance = tolerance;
  for (guint i = 0; i < count_tracks (self); i++)
    {
      Track *track = get_track (self, i);

      track->scale = measure_scale (track);
      track->low = track->high = track->last = track->ends[0] = *track->value;
      track->travel = 0;
    }
}

/* Returns whether it has been still. */
static inline gboolean
follow (Track *track, double tolerance)
{
  double value = *track->value;

  track->low = MIN (track->low, value);
  track->high = MAX (track->high, value);
  track->travel += fabs (value - track->last);
  track->last = value;
  return track->high - track->low <= tolerance * track->scale;
}

gboolean
fb_motion_look (FbMotion *self)
{
  gboolean is_still = TRUE;

  for (guint i = 0; i < self->outputs->len; i++)
    is_still &= follow (&g_array_index (self->outputs, Track, i), self->tolerance);
  return is_still;
}

void
fb_motion_end_window (FbMotion *self, int window)
{
  for (guint i = 0; i < count_tracks (self); i++)
    {
      Track *track = get_track (self, i);

      follow (track, self->tolerance);
      track->ends[window + 1] = track->last;
    }
}

/* State that is always a whole number counts time or events, and may do so for ever. What comes of it shows
 * in an output. */
static gboolean
is_continuous (const Track *track)
{
  gboolean is_whole = track->port < 0;

  for (int i = 0; is_whole && i <= FB_ROUND_WINDOWS; i++)
    is_whole = track->ends[i] == floor (track->ends[i]);
  return !is_whole && !track->is_discrete;
}

static double
measure_unrest (const Track *track)
{
  return track->port >= 0 || is_continuous (track) ? (track->high - track->low) / track->scale : 0;
}

static double
get_last_step (const Track *track)
{
  return track->ends[FB_ROUND_WINDOWS] - track->ends[FB_ROUND_WINDOWS - 1];
}

/* Of Track. A module's state is there once, and only if none of its outputs is. */
static GPtrArray *
list_moving (const FbMotion *self)
{
  g_autoptr (GHashTable) modules = g_hash_table_new (NULL, NULL);
  GPtrArray *moving = g_ptr_array_new ();

  for (guint i = 0; i < count_tracks (self); i++)
    {
      Track *track = get_track (self, i);

      if (measure_unrest (track) > self->tolerance &&
          (g_hash_table_add (modules, GUINT_TO_POINTER (track->module)) || track->port >= 0))
        g_ptr_array_add (moving, track);
    }
  return moving;
}

guint
fb_motion_count (const FbMotion *self)
{
  g_autoptr (GPtrArray) moving = list_moving (self);

  return moving->len;
}

static int
compare_unrest (gconstpointer a, gconstpointer b)
{
  double unrest_a = measure_unrest (*(Track *const *) a), unrest_b = measure_unrest (*(Track *const *) b);

  return (unrest_a < unrest_b) - (unrest_a > unrest_b);
}

void
fb_motion_list (const FbMotion *self, double window_s, guint most, GArray *drifts)
{
  const FbModel *model = self->copy->model;
  g_autoptr (GPtrArray) moving = list_moving (self);

  g_ptr_array_sort (moving, compare_unrest);
  for (guint i = 0; i < moving->len && drifts->len < most; i++)
    {
      const Track *track = g_ptr_array_index (moving, i);
      const FbItem *module = fb_model_get (model, track->module);
      FbRef variable = track->port >= 0 ? fb_module_get_variable (module, track->port) : (FbRef){ 0 };
      gboolean swings = track->travel > 1.5 * (track->high - track->low);
      double step = get_last_step (track);
      FbVariableInfo info = { 0 };
      FbDrift drift = { swings ? FB_DRIFT_SWINGS : FB_DRIFT_MOVES, module->id, g_strdup (module->name),
                        .low = track->low, .high = track->high };

      fb_model_describe (model, variable, &info);
      drift.tag = track->port >= 0 ? fb_model_dup_tag (model, variable) : g_strdup (module->name);
      drift.unit = g_strdup (info.unit != NULL ? info.unit : "");
      drift.rate = (step != 0 ? step : (track->last - track->ends[0]) / FB_ROUND_WINDOWS) / window_s;
      g_array_append_val (drifts, drift);
    }
}

/* ---- Leaps ---- */

static gboolean
has_switched (const FbMotion *self)
{
  for (guint i = 0; i < self->outputs->len; i++)
    if (get_track (self, i)->is_discrete && get_track (self, i)->travel > 0)
      return TRUE;
  return FALSE;
}

gboolean
fb_motion_leap (FbMotion *self, double least, double most, double n_frames)
{
  /* The first window may still have the jolt of the last leap in it. */
  const int n_steps = FB_ROUND_WINDOWS - 1;
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();
  g_autofree double *steps = NULL, *rest = NULL;
  double furthest = 0, largest = 1;

  for (guint i = 0; i < count_tracks (self); i++)
    {
      Track *track = get_track (self, i);

      track->step_before_leap = get_last_step (track);
      if (is_continuous (track) && track->step_before_leap != 0)
        g_ptr_array_add (tracks, track);
    }
  if (tracks->len == 0 || has_switched (self))
    return FALSE;

  steps = g_new (double, (size_t) n_steps * tracks->len);
  rest = g_new (double, tracks->len);
  for (guint i = 0; i < tracks->len; i++)
    {
      const Track *track = g_ptr_array_index (tracks, i);

      largest = fmax (largest, fabs (track->last) / measure_scale (track));
      for (int s = 0; s < n_steps; s++)
        steps[(size_t) s * tracks->len + i] =
            (track->ends[s + 2] - track->ends[s + 1]) / measure_scale (track);
    }
  if (!fb_extrapolate (steps, n_steps, tracks->len, n_frames * DBL_EPSILON * largest, rest))
    return FALSE;
  for (guint i = 0; i < tracks->len; i++)
    furthest = fmax (furthest, fabs (rest[i]));
  if (furthest <= least)
    return FALSE;

  /* All go the same part of the way, so that what the plant conserves is kept. */
  fb_state_save (self->state, self->before_leap);
  for (guint i = 0; i < tracks->len; i++)
    {
      Track *track = g_ptr_array_index (tracks, i);

      *track->value += rest[i] * measure_scale (track) * fmin (1, most / furthest);
    }
  return TRUE;
}

gboolean
fb_motion_has_gained (const FbMotion *self)
{
  double before = 0, after = 0;

  for (guint i = 0; i < count_tracks (self); i++)
    {
      const Track *track = get_track (self, i);

      if (!is_continuous (track))
        continue;
      before += pow (track->step_before_leap / track->scale, 2);
      after += pow (get_last_step (track) / track->scale, 2);
    }
  return after <= before && !has_switched (self);
}

void
fb_motion_take_back (FbMotion *self)
{
  self->before_leap->time_us = self->state->time_us;
  for (guint i = 0; i < self->state->blocks->len; i++)
    {
      FbBlock *block = g_ptr_array_index (self->state->blocks, i);

      ((FbBlock *) g_ptr_array_index (self->before_leap->blocks, i))->step_us = block->step_us;
      block->marked = TRUE;
    }
  fb_state_save (self->before_leap, self->state);
}
