#include "ui/charts/fb-bars.h"

#include "engine/model/fb-alarm.h"
#include "engine/model/fb-composite.h"
#include "widgets-lib/instruments/fb-live.h"

#define DIVISIONS 4
#define MARGIN 4

/* Deviations are shown to at least this part of the display range, or else of the reference. */
#define LEAST_PART 0.02

/* What the model says of a variable. */
typedef struct
{
  double low_limit, high_limit;
  double deviation; /* the limit of the alarm that gave the set point, or NAN */
  FbRef set_point;
} Marks;

typedef struct
{
  FbRef variable;
  double value;
} Kept;

struct FbBars
{
  FbSession *session; /* kept alive by the watch */
  const FbPens *pens;
  FbWatch *watch;

  gboolean has_marks;
  Marks marks[FB_MAX_PENS];
  Kept kept[FB_MAX_PENS];
  FbAxis axes[FB_MAX_PENS];
  FbBar bars[FB_MAX_PENS];
};

FbBars *
fb_bars_new (FbSession *session, const FbPens *pens, FbWatchFunc changed, gpointer user_data)
{
  return g_memdup2 (&(FbBars){ session, pens, fb_session_watch (session, changed, NULL, user_data) },
                    sizeof (FbBars));
}

void
fb_bars_free (FbBars *self)
{
  fb_watch_free (self->watch);
  g_free (self);
}

void
fb_bars_forget (FbBars *self)
{
  self->has_marks = FALSE;
}

/* ---- Limits and set points ---- */

static void
take_alarm (Marks *marks, const FbModel *model, const FbAlarmSpec *alarm)
{
  if (alarm->kind == FB_ALARM_HIGH || alarm->kind == FB_ALARM_HIGH_HIGH)
    marks->high_limit = fmin (marks->high_limit, alarm->limit);
  else if (alarm->kind == FB_ALARM_LOW || alarm->kind == FB_ALARM_LOW_LOW)
    marks->low_limit = fmax (marks->low_limit, alarm->limit);
  else if (alarm->kind == FB_ALARM_DEVIATION && !(marks->deviation < alarm->limit))
    {
      marks->deviation = alarm->limit;
      marks->set_point = fb_model_resolve_mention (model, alarm->reference);
    }
}

static FbRef
find_set_point (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);

  for (guint i = 0; item != NULL && i < item->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, item->users[i]);
      int pv = user->kind == FB_ITEM_MODULE ? fb_shape_find (user->module.shape, "pv") : -1;
      int sp = pv >= 0 ? fb_shape_find (user->module.shape, "sp") : -1;

      if (sp >= 0 && fb_ref_equal (fb_module_get_variable (user, pv), variable))
        return fb_module_get_variable (user, sp);
    }
  return (FbRef){ 0 };
}

static void
find_marks (FbBars *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbRef *variables = fb_pens_get_variables (self->pens);
  int count = fb_pens_count (self->pens), n_set_points = 0;
  FbRef set_points[FB_MAX_PENS];
  FbAlarmSpec alarm;

  for (int i = 0; i < count; i++)
    self->marks[i] = (Marks){ NAN, NAN, NAN, find_set_point (model, variables[i]) };
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_ALARM, item));)
    if (fb_alarm_read (item, &alarm, NULL))
      {
        FbRef tag = fb_model_follow (model, fb_model_resolve_mention (model, alarm.tag));

        for (int i = 0; i < count; i++)
          if (fb_ref_equal (tag, fb_model_follow (model, variables[i])))
            take_alarm (&self->marks[i], model, &alarm);
      }

  for (int i = 0; i < count; i++)
    if (self->marks[i].set_point.id != 0)
      set_points[n_set_points++] = self->marks[i].set_point;
  fb_watch_set_variables (self->watch, set_points, n_set_points);
  self->has_marks = TRUE;
}

/* ---- Bars ---- */

static double
read_value (const FbBars *self, FbRef variable)
{
  FbReading reading = fb_session_read (self->session, variable);

  return reading.quality & FB_QUALITY_UNKNOWN ? NAN : reading.value;
}

void
fb_bars_keep_values (FbBars *self)
{
  memset (self->kept, 0, sizeof self->kept);
  memset (self->axes, 0, sizeof self->axes);
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    self->kept[i] = (Kept){ fb_pens_get_variables (self->pens)[i],
                            read_value (self, fb_pens_get_variables (self->pens)[i]) };
}

static FbBar
make_bar (const FbBars *self, int index)
{
  const FbPen *pen = fb_pens_get (self->pens)[index];
  const Marks *marks = &self->marks[index];
  FbRef variable = fb_pens_get_variables (self->pens)[index];
  double set_point = read_value (self, marks->set_point);

  return (FbBar){
    .name = pen->name,
    .unit = pen->unit,
    .low = pen->type == FB_BOOL ? 0 : pen->low,
    .high = pen->type == FB_BOOL ? 1 : pen->high,
    .value = read_value (self, variable),
    .state = fb_reading_get_state (fb_session_read (self->session, variable)),
    .low_limit = fmax (marks->low_limit, set_point - marks->deviation),
    .high_limit = fmin (marks->high_limit, set_point + marks->deviation),
    .set_point = set_point,
    .reference = NAN,
  };
}

static double
find_reference (const FbBars *self, int index, FbReference reference)
{
  double sum = 0;
  int count = 0;

  if (reference == FB_REFERENCE_SET_POINT)
    return self->bars[index].set_point;
  for (int i = 0; reference == FB_REFERENCE_KEPT && i < FB_MAX_PENS; i++)
    if (fb_ref_equal (self->kept[i].variable, fb_pens_get_variables (self->pens)[index]))
      return self->kept[i].value;

  for (int i = 0; reference == FB_REFERENCE_MEAN && i < fb_pens_count (self->pens); i++)
    if (self->bars[i].state < FB_LIVE_STALE && g_strcmp0 (self->bars[i].unit, self->bars[index].unit) == 0)
      {
        sum += self->bars[i].value;
        count++;
      }
  return count > 0 ? sum / count : NAN;
}

/* Deviations are small beside a display range, so they get a scale of their own, round zero. */
static void
subtract (FbBar *bar, double reference, double limit)
{
  double least = (bar->low < bar->high ? bar->high - bar->low : fabs (reference)) * LEAST_PART;

  bar->value -= reference;
  bar->low_limit -= reference;
  bar->high_limit -= reference;
  bar->set_point -= reference;
  bar->reference = 0;

  /* The wrong way round, so that share_scale() takes them as levels to cover and not as a range. */
  bar->low = fmax (fmax (least, limit), fabs (bar->value));
  bar->high = -bar->low;
}

/* Gives a scale to the bar @first, and to the later ones of its unit that have none. */
static void
share_scale (FbBars *self, int first)
{
  FbBar *bars = self->bars;
  double min = 0, max = 0;
  guint sharers = 0;

  for (int i = first; i < fb_pens_count (self->pens); i++)
    if (!(bars[i].low < bars[i].high) && g_strcmp0 (bars[i].unit, bars[first].unit) == 0)
      {
        const FbBar *bar = &bars[i];
        const double levels[] = { bar->low,       bar->high,       bar->value,
                                  bar->low_limit, bar->high_limit, bar->set_point };

        sharers |= 1u << i;
        for (guint l = 0; l < (bar->reference == 0 ? 2 : G_N_ELEMENTS (levels)); l++)
          {
            min = fmin (min, levels[l]);
            max = fmax (max, levels[l]);
          }
      }

  fb_axis_follow (&self->axes[first], min, max, DIVISIONS);
  for (int i = first; i < fb_pens_count (self->pens); i++)
    if (sharers & 1u << i)
      {
        bars[i].low = self->axes[first].low;
        bars[i].high = self->axes[first].high;
      }
}

const FbBar *
fb_bars_get (FbBars *self, FbReference reference)
{
  int count = fb_pens_count (self->pens);
  double references[FB_MAX_PENS];

  if (!self->has_marks)
    find_marks (self);
  for (int i = 0; i < count; i++)
    self->bars[i] = make_bar (self, i);
  for (int i = 0; i < count; i++)
    references[i] = find_reference (self, i, reference);
  for (int i = 0; i < count; i++)
    if (isfinite (references[i]))
      subtract (&self->bars[i], references[i], self->marks[i].deviation);

  for (int i = 0; i < count; i++)
    {
      FbBar *bar = &self->bars[i];
      double decimals;

      if (!(bar->low < bar->high))
        share_scale (self, i);
      decimals = ceil (3 - log10 (bar->high - bar->low));
      bar->decimals = fb_pens_get (self->pens)[i]->type == FB_REAL || bar->reference == 0
                          ? (int) CLAMP (decimals, 0, 6)
                          : 0;
    }
  return self->bars;
}

void
fb_bars_draw (FbBars *self, FbReference reference, const FbTrendChart *chart, cairo_t *cr)
{
  FbPanelLook look = { .dark = chart->dark };
  FbFace face = { cr, chart->width, chart->height, 1.0 / chart->scale, &look };
  FbBarChart bars = { fb_bars_get (self, reference), fb_pens_count (self->pens),
                      (FbRect){ MARGIN, MARGIN, chart->width - 2 * MARGIN, chart->height - MARGIN } };

  cairo_save (cr);
  fb_bar_chart_draw_still (&bars, &face);
  fb_bar_chart_draw_live (&bars, &face);
  cairo_restore (cr);
}
