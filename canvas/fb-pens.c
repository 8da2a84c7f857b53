#include "canvas/fb-pens-private.h"

#define USUAL_COLUMNS 600

/* A series keeps about twice this many entries in full, and the past takes the other half. */
#define MOST_ADDED 4000

static gboolean
is_frozen (const FbPens *self)
{
  const FbStatus *status = fb_session_get_status (self->session);

  return !status->running && status->target_us < 0;
}

static gboolean
is_good (FbReading reading)
{
  return !(reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN | FB_QUALITY_STALE));
}

static void
on_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer user_data)
{
  FbPens *self = user_data;
  double value = is_good (reading) ? reading.value : NAN;

  /* The last samples from before the plant was put back come after the status that says so. */
  if (self->branch != 0 || time_us > self->now_us)
    return;
  for (int i = 0; i < self->set.count; i++)
    if (fb_ref_equal (self->set.variables[i], variable))
      {
        gboolean follows_on = fb_pen_add_sample (self->set.live[i], time_us, value);

        if (self->held.to_us < G_MAXINT64)
          continue;
        fb_pen_add_sample (self->set.pens[i], time_us, value);
        self->is_worn |= !follows_on || (i == 0 && ++self->n_added > MOST_ADDED);
      }
}

/* The next frame has the same time, and takes this sample's place. */
void
fb_pens_show_present (FbPens *self)
{
  for (int i = 0; i < self->set.count && is_frozen (self) && !fb_pens_want_record (self); i++)
    {
      FbReading reading = fb_session_read (self->session, self->set.variables[i]);
      FbSeries *series = self->set.pens[i]->series;
      FbRun whole;

      if (is_good (reading) && (!fb_series_get_whole (series, &whole) || whole.first_us >= self->now_us))
        fb_series_append (series, self->now_us, reading.value);
    }
}

static void
on_values (gpointer user_data)
{
  FbPens *self = user_data;

  fb_pens_show_present (self);
  fb_pens_fill (self);
  self->changed (FALSE, self->user_data);
}

static void
on_status_changed (FbPens *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean has_branched = status->branch != self->present_branch;
  gint64 before_us = self->now_us;

  self->now_us = status->time_us;
  self->present_branch = status->branch;
  if (self->branch != 0)
    return;

  /* A frozen plant that is put back sends no sample to say so. Another branch may share none of the samples.
   */
  for (int i = 0; i < self->set.count && (self->now_us < before_us || has_branched); i++)
    {
      fb_series_truncate (self->set.live[i]->series, has_branched && status->is_replaying ? 0 : self->now_us);
      if (!fb_pens_want_record (self))
        fb_series_truncate (self->set.pens[i]->series, self->now_us);
    }

  if (has_branched || (self->now_us < before_us && !fb_pens_want_record (self)))
    {
      fb_pens_refill (self);
      self->changed (FALSE, self->user_data);
      return;
    }
  self->is_void |= self->now_us > before_us && is_frozen (self) && !fb_pens_want_record (self);
  fb_pens_fill (self);
}

/* The samples that came may be of another plant, or of a run that was lost. */
static void
on_rejoined (FbPens *self)
{
  for (int i = 0; i < self->set.count; i++)
    {
      fb_pen_free (self->set.live[i]);
      self->set.live[i] = fb_pen_new (0);
    }
  fb_pens_refill (self);
}

/* ---- The set of pens ---- */

static void
clear_set (FbPenSet *set)
{
  for (int i = 0; i < set->count; i++)
    {
      g_clear_pointer (&set->pens[i], fb_pen_free);
      g_clear_pointer (&set->live[i], fb_pen_free);
    }
}

/* Giving an output a tag, or taking it away, makes another variable of the same signal. */
static void
take_pen (FbPenSet *to, int index, FbPenSet *from)
{
  for (int i = 0; i < from->count && to->pens[index] == NULL; i++)
    if (fb_ref_equal (from->variables[i], to->variables[index]) ||
        (to->writers[index].id != 0 && fb_ref_equal (from->writers[i], to->writers[index])))
      {
        to->pens[index] = g_steal_pointer (&from->pens[i]);
        to->live[index] = g_steal_pointer (&from->live[i]);
      }
}

static int
find_free_ink (const FbPenSet *set)
{
  guint used = 0;

  for (int i = 0; i < set->count; i++)
    if (set->pens[i] != NULL)
      used |= 1u << set->pens[i]->ink;

  return g_bit_nth_lsf (~used, -1);
}

static FbVariableInfo
describe (const FbPens *self, FbRef variable)
{
  FbVariableInfo info;

  if (fb_model_describe (fb_session_get_model (self->session), variable, &info))
    return info;
  return (FbVariableInfo){ .low = NAN, .high = NAN };
}

static void
label_pen (const FbPens *self, FbPenSet *set, int index)
{
  const FbModel *model = fb_session_get_model (self->session);
  FbVariableInfo info = describe (self, set->variables[index]);
  const FbItem *writer = fb_model_get (model, info.writer.id);
  g_autofree char *tag = fb_model_dup_tag (model, set->variables[index]);
  FbPen *pen = set->pens[index];

  fb_pen_set_label (pen, tag != NULL ? tag : "", info.unit);
  pen->type = info.type == FB_FLUID ? FB_REAL : info.type;
  pen->low = info.low;
  pen->high = info.high;
  pen->stepped = writer == NULL;
  set->steps_us[index] =
      writer != NULL && writer->kind == FB_ITEM_MODULE ? MAX (writer->module.step_us, 1) : 1;
}

static void
renew (FbPens *self, const FbRef *variables, int n_variables)
{
  FbPenSet set = { MIN (n_variables, FB_MAX_PENS) };
  gboolean differs;

  for (int i = 0; i < set.count; i++)
    {
      set.variables[i] = variables[i];
      set.writers[i] = describe (self, variables[i]).writer;
      take_pen (&set, i, &self->set);
    }
  for (int i = 0; i < set.count; i++)
    {
      if (set.pens[i] == NULL)
        {
          set.pens[i] = fb_pen_new (find_free_ink (&set));
          set.live[i] = fb_pen_new (0);
        }
      label_pen (self, &set, i);
    }

  differs =
      set.count != self->set.count || memcmp (set.variables, self->set.variables, sizeof set.variables) != 0;
  clear_set (&self->set);
  self->set = set;
  if (differs)
    {
      fb_watch_set_variables (self->watch, set.variables, set.count);
      fb_pens_refill (self);
    }
  fb_pens_show_present (self);
}

static void
renew_from_trend (FbPens *self)
{
  const FbItem *trend = fb_model_get (fb_session_get_model (self->session), self->trend);
  int count = trend != NULL && trend->kind == FB_ITEM_TREND ? MIN (trend->n_bindings, FB_MAX_PENS) : 0;
  FbRef variables[FB_MAX_PENS] = { 0 };

  for (int i = 0; i < count; i++)
    variables[i] = trend->bindings[i].to;
  renew (self, variables, count);
}

static gboolean
is_affected (const FbPens *self, const FbChanges *changes)
{
  for (int i = 0; i < self->set.count; i++)
    if (!fb_ref_equal (describe (self, self->set.variables[i]).writer, self->set.writers[i]))
      return TRUE;

  for (guint c = 0; c < changes->items->len; c++)
    {
      FbId id = g_array_index (changes->items, FbChange, c).id;

      if (id == self->trend)
        return TRUE;
      for (int i = 0; i < self->set.count; i++)
        if (id == self->set.variables[i].id || id == self->set.writers[i].id)
          return TRUE;
    }
  return FALSE;
}

static void
on_model_changed (FbPens *self, const FbChanges *changes)
{
  if (!is_affected (self, changes))
    return;

  if (self->trend != 0)
    renew_from_trend (self);
  else
    renew (self, self->set.variables, self->set.count);
  self->changed (TRUE, self->user_data);
}

void
fb_pens_set_variables (FbPens *self, const FbRef *variables, int n_variables)
{
  self->trend = 0;
  renew (self, variables, n_variables);
}

void
fb_pens_set_trend (FbPens *self, FbId trend)
{
  self->trend = trend;
  renew_from_trend (self);
}

FbPens *
fb_pens_new (FbSession *session, FbPensFunc changed, gpointer user_data)
{
  FbPens *self = g_new0 (FbPens, 1);

  self->session = session;
  self->changed = changed;
  self->user_data = user_data;
  self->watch = fb_session_watch (session, on_values, on_sample, self);
  self->now_us = fb_session_get_status (session)->time_us;
  self->present_branch = fb_session_get_status (session)->branch;
  self->held.to_us = G_MAXINT64;
  fb_pens_follow (self, FB_TREND_SPAN_US, USUAL_COLUMNS);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (on_rejoined), self);

  return self;
}

void
fb_pens_free (FbPens *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  fb_pens_stop_filling (self);
  fb_watch_free (self->watch);
  clear_set (&self->set);
  g_free (self);
}

int
fb_pens_count (const FbPens *self)
{
  return self->set.count;
}

FbPen *const *
fb_pens_get (const FbPens *self)
{
  return self->set.pens;
}

const FbRef *
fb_pens_get_variables (const FbPens *self)
{
  return self->set.variables;
}
