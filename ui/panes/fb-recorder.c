#include "ui/panes/fb-recorder.h"

typedef struct
{
  int count;
  FbPen *pens[FB_MAX_PENS];
  FbRef variables[FB_MAX_PENS];
  FbRef writers[FB_MAX_PENS];
} PenSet;

struct FbRecorder
{
  FbSession *session; /* kept alive by the watch */
  FbWatch *watch;
  FbWatchFunc changed;
  gpointer user_data;

  FbId trend;
  PenSet set;
  PenSet retired; /* the pens that went last */
};

static void
on_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer user_data)
{
  FbRecorder *self = user_data;
  gboolean bad = (reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN)) != 0;

  for (int i = 0; i < self->set.count; i++)
    if (fb_ref_equal (self->set.variables[i], variable))
      fb_pen_add_sample (self->set.pens[i], time_us, bad ? NAN : reading.value);
}

/* The next frame has the same time, and takes this sample's place. */
static void
show_present (FbRecorder *self)
{
  const FbStatus *status = fb_session_get_status (self->session);

  for (int i = 0; i < self->set.count && !status->running && status->target_us < 0; i++)
    {
      FbReading reading = fb_session_read (self->session, self->set.variables[i]);
      FbSeries *series = self->set.pens[i]->series;
      FbRun whole;

      if (!(reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN)) &&
          (!fb_series_get_whole (series, &whole) || whole.first_us >= status->time_us))
        fb_series_append (series, status->time_us, reading.value);
    }
}

static void
on_changed (gpointer user_data)
{
  FbRecorder *self = user_data;

  show_present (self);
  self->changed (self->user_data);
}

FbRecorder *
fb_recorder_new (FbSession *session, FbId trend, FbWatchFunc changed, gpointer user_data)
{
  FbRecorder *self = g_new0 (FbRecorder, 1);

  self->session = session;
  self->trend = trend;
  self->changed = changed;
  self->user_data = user_data;
  self->watch = fb_session_watch (session, on_changed, on_sample, self);

  return self;
}

static void
free_pens (PenSet *set)
{
  for (int i = 0; i < set->count; i++)
    g_clear_pointer (&set->pens[i], fb_pen_free);
}

void
fb_recorder_free (FbRecorder *self)
{
  fb_watch_free (self->watch);
  free_pens (&self->set);
  free_pens (&self->retired);
  g_free (self);
}

static gboolean
is_affected (const FbRecorder *self, const FbChanges *changes)
{
  for (guint c = 0; c < changes->items->len; c++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, c);

      if (change->id == self->trend)
        return TRUE;
      for (int i = 0; i < self->set.count; i++)
        {
          FbVariableInfo info;

          if (change->id == self->set.variables[i].id ||
              !fb_model_describe (fb_session_get_model (self->session), self->set.variables[i], &info) ||
              !fb_ref_equal (info.writer, self->set.writers[i]))
            return TRUE;
        }
    }

  return FALSE;
}

/* Giving an output a tag, or taking it away, makes another variable of the same signal. */
static FbPen *
take_pen (PenSet *set, FbRef variable, FbRef writer)
{
  for (int i = 0; i < set->count; i++)
    if (set->pens[i] != NULL && (fb_ref_equal (set->variables[i], variable) ||
                                 (writer.id != 0 && fb_ref_equal (set->writers[i], writer))))
      return g_steal_pointer (&set->pens[i]);

  return NULL;
}

static int
find_free_ink (const PenSet *set)
{
  guint used = 0;

  for (int i = 0; i < set->count; i++)
    if (set->pens[i] != NULL)
      used |= 1u << set->pens[i]->ink;

  return g_bit_nth_lsf (~used, -1);
}

static FbPen *
start_pen (FbRecorder *self, const PenSet *set, int index)
{
  FbPen *pen = take_pen (&self->retired, set->variables[index], set->writers[index]);

  if (pen == NULL)
    pen = fb_pen_new (0);
  pen->ink = find_free_ink (set);
  return pen;
}

/* For the pens that no new set has taken. */
static void
retire (FbRecorder *self)
{
  for (int i = 0; i < self->set.count; i++)
    if (self->set.pens[i] != NULL)
      {
        free_pens (&self->retired);
        self->retired = self->set;
        return;
      }
}

gboolean
fb_recorder_sync (FbRecorder *self, const FbChanges *changes)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *trend = fb_recorder_get_trend (self);
  FbVariableInfo infos[FB_MAX_PENS];
  PenSet set = { 0 };

  if (changes != NULL && !is_affected (self, changes))
    return FALSE;

  for (int i = 0; trend != NULL && i < MIN (trend->n_bindings, FB_MAX_PENS); i++)
    if (fb_model_describe (model, trend->bindings[i].to, &infos[set.count]))
      {
        set.variables[set.count] = trend->bindings[i].to;
        set.writers[set.count] = infos[set.count].writer;
        set.pens[set.count] = take_pen (&self->set, set.variables[set.count], set.writers[set.count]);
        set.count++;
      }

  for (int i = 0; i < set.count; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, set.variables[i]);
      FbPen *pen = set.pens[i] != NULL ? set.pens[i] : start_pen (self, &set, i);

      fb_pen_set_label (pen, tag, infos[i].unit);
      pen->type = infos[i].type;
      pen->low = infos[i].low;
      pen->high = infos[i].high;
      pen->stepped = infos[i].writer.id == 0;
      set.pens[i] = pen;
    }

  retire (self);
  if (set.count != self->set.count || memcmp (set.variables, self->set.variables, sizeof set.variables) != 0)
    fb_watch_set_variables (self->watch, set.variables, set.count);
  self->set = set;
  show_present (self);

  return TRUE;
}

void
fb_recorder_rewind (FbRecorder *self, gint64 time_us)
{
  for (int i = 0; i < self->set.count; i++)
    fb_series_truncate (self->set.pens[i]->series, time_us + 1);
  free_pens (&self->retired);
}

const FbItem *
fb_recorder_get_trend (const FbRecorder *self)
{
  return fb_model_get (fb_session_get_model (self->session), self->trend);
}

int
fb_recorder_count_pens (const FbRecorder *self)
{
  return self->set.count;
}

FbPen *const *
fb_recorder_get_pens (const FbRecorder *self)
{
  return self->set.pens;
}

FbRef
fb_recorder_get_variable (const FbRecorder *self, int pen)
{
  g_return_val_if_fail (pen >= 0 && pen < self->set.count, (FbRef){ 0 });

  return self->set.variables[pen];
}
