/* An instrument's properties and live values. */
#include "widgets-lib/fb-format.h"
#include "widgets-lib/instruments/fb-instrument-private.h"

#include <gio/gio.h>
#include <stdatomic.h>

static const FbInstrumentProperty *
describe (const FbInstrument *self, int index)
{
  return fb_instrument_type_get_property (self->type, index);
}

void
fb_instrument_touch (FbInstrument *self)
{
  static _Atomic guint64 stamps;

  self->live_stamp = ++stamps;
}

static void
reform (FbInstrument *self)
{
  fb_instrument_touch (self);
  self->form_stamp = self->live_stamp;
  fb_instrument_set_memo (self, NULL, NULL);
}

FbInstrument *
fb_instrument_new (const FbInstrumentType *type)
{
  FbInstrument *self = g_new0 (FbInstrument, 1);

  self->type = type;
  self->settings = g_new0 (FbSetting, type->n_properties - FB_COMMON_FIRST) - FB_COMMON_FIRST;
  self->box = (FbRect){ 0, 0, type->size.width, type->size.height };
  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    if (!fb_setting_parse (&self->settings[i], describe (self, i), NULL, NULL))
      g_critical ("%s has a bad preset for %s", type->name, describe (self, i)->key);
  reform (self);
  return self;
}

void
fb_instrument_free (FbInstrument *self)
{
  fb_instrument_set_memo (self, NULL, NULL);
  for (int i = FB_COMMON_FIRST; i < self->type->n_properties; i++)
    fb_setting_clear (&self->settings[i]);
  g_free (self->settings + FB_COMMON_FIRST);
  g_free (self->label);
  g_free (self);
}

const FbInstrumentType *
fb_instrument_get_descriptor (const FbInstrument *self)
{
  return self->type;
}

static const FbInstrumentStep *
pick_step (const FbInstrument *self, int signal, int steps)
{
  int n;
  const FbInstrumentStep *step = fb_instrument_get_steps (self, steps, &n);

  while (n-- > 0)
    if (fb_instrument_get_number (self, signal) >= step[n].from)
      return &step[n];
  return NULL;
}

static void
renew_label (FbInstrument *self)
{
  const FbInstrumentStep *step = pick_step (self, FB_COMMON_TEXT_BY, FB_COMMON_TEXTS);
  FbReading reading = { fb_instrument_get_number (self, FB_COMMON_TEXT_BY) };
  const char *label = self->settings[FB_COMMON_LABEL].text;
  g_autofree char *number = NULL;
  GString *text;

  g_clear_pointer (&self->label, g_free);
  if (!fb_instrument_is_given (self, FB_COMMON_TEXT_BY))
    return;
  number = fb_format_reading (reading, reading.value == floor (reading.value) ? FB_INT : FB_REAL, NULL);
  text = g_string_new (step ? step->word : *label ? label : "{}");
  g_string_replace (text, "{}", number, 0);
  self->label = g_string_free (text, FALSE);
}

static void
await_value (FbSetting *setting, FbTakes kind)
{
  gboolean has_value = kind == FB_TAKES_SIGNAL || kind == FB_TAKES_TARGET || kind == FB_TAKES_ALARM;

  setting->state = setting->binding && has_value ? FB_LIVE_STALE : FB_LIVE_GOOD;
}

static void
bind_ports (FbInstrument *self)
{
  const char *module = NULL;

  for (int i = 0; i < self->type->n_properties; i++)
    if (describe (self, i)->fill == FB_FILL_MODULE)
      module = self->settings[i].binding;

  for (int i = 0; i < self->type->n_properties; i++)
    {
      FbSetting *setting = &self->settings[i];
      const char *port = fb_instrument_type_get_port (self->type, i, self->algorithm);
      g_autofree char *binding = NULL;

      if (!describe (self, i)->port || *setting->text)
        continue;
      binding = module && port ? g_strconcat (module, ".", port, NULL) : NULL;
      if (g_strcmp0 (binding, setting->binding) == 0)
        continue;
      g_free (setting->binding);
      setting->binding = g_steal_pointer (&binding);
      setting->number = NAN;
      await_value (setting, describe (self, i)->kind);
    }
}

gboolean
fb_instrument_set (FbInstrument *self, const char *key, const char *text, GError **error)
{
  FbSetting setting;
  int index;

  if (!fb_instrument_type_find_property (self->type, key, &index))
    {
      g_autoptr (GString) keys = g_string_new (NULL);

      for (int i = 0; i < self->type->n_properties; i++)
        g_string_append_printf (keys, "%s, ", describe (self, i)->key);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("%s has no property “%s”. It has %slabel, colour…"), self->type->name, key, keys->str);
      return FALSE;
    }
  if (g_strcmp0 (text, self->settings[index].text) == 0)
    return TRUE;
  if (!fb_setting_parse (&setting, describe (self, index), text, error))
    return FALSE;

  await_value (&setting, describe (self, index)->kind);
  fb_setting_clear (&self->settings[index]);
  self->settings[index] = setting;
  bind_ports (self);
  renew_label (self);
  reform (self);
  return TRUE;
}

void
fb_instrument_set_algorithm (FbInstrument *self, const char *algorithm)
{
  if (g_strcmp0 (algorithm, self->algorithm) == 0)
    return;
  self->algorithm = g_intern_string (algorithm);
  bind_ports (self);
  reform (self);
}

void
fb_instrument_place (FbInstrument *self, FbRect box, double angle_deg)
{
  if (fb_rect_equal (box, self->box) && angle_deg == self->angle_deg)
    return;
  self->box = box;
  self->angle_deg = angle_deg;
  reform (self);
}

const char *
fb_instrument_get_binding (const FbInstrument *self, int index)
{
  return self->settings[index].binding;
}

void
fb_instrument_set_live (FbInstrument *self, int index, double value, FbLiveState state)
{
  FbSetting *setting = &self->settings[index];

  if (describe (self, index)->kind >= FB_TAKES_MODULE)
    value = 0;
  if (!isfinite (value) && state != FB_LIVE_STALE)
    state = MAX (state, FB_LIVE_BAD);
  if (!isfinite (value) || state == FB_LIVE_BROKEN)
    value = NAN;
  if (state == setting->state && (value == setting->number || (isnan (value) && isnan (setting->number))))
    return;

  setting->number = value;
  setting->state = state;
  if (index == FB_COMMON_TEXT_BY)
    renew_label (self);
  fb_instrument_touch (self);
}

void
fb_instrument_set_priority (FbInstrument *self, int index, int priority)
{
  if (self->settings[index].priority != priority)
    fb_instrument_touch (self);
  self->settings[index].priority = CLAMP (priority, 1, 4);
}

void
fb_instrument_set_pens (FbInstrument *self, int index, FbPen *const *pens, int n_pens)
{
  FbSetting *setting = &self->settings[index];

  g_clear_pointer (&setting->pens, g_ptr_array_unref);
  if (n_pens > 0)
    setting->pens = g_ptr_array_new ();
  for (int i = 0; i < n_pens; i++)
    g_ptr_array_add (setting->pens, pens[i]);
  reform (self);
}

const char *
fb_instrument_get_text (const FbInstrument *self, int index)
{
  return index == FB_COMMON_LABEL && self->label ? self->label : self->settings[index].text;
}

double
fb_instrument_get_number (const FbInstrument *self, int index)
{
  return self->settings[index].number;
}

gboolean
fb_instrument_is_on (const FbInstrument *self, int index)
{
  return fabs (self->settings[index].number) > 0;
}

gboolean
fb_instrument_is_given (const FbInstrument *self, int index)
{
  return self->settings[index].binding || *self->settings[index].text;
}

double
fb_instrument_get_fraction (const FbInstrument *self, int index, int low, int high)
{
  const FbSetting *at = self->settings;
  double fraction = (at[index].number - at[low].number) / (at[high].number - at[low].number);

  return fraction > 0 ? MIN (fraction, 1) : 0;
}

FbColour
fb_instrument_get_colour (const FbInstrument *self, int index, FbColour otherwise)
{
  const FbInstrumentStep *step =
      index == FB_COMMON_COLOUR ? pick_step (self, FB_COMMON_COLOUR_BY, FB_COMMON_COLOURS) : NULL;

  return step ? step->colour : *self->settings[index].text ? self->settings[index].colour : otherwise;
}

const char *
fb_instrument_get_label (const FbInstrument *self)
{
  return fb_instrument_get_text (self, FB_COMMON_LABEL);
}

double
fb_instrument_get_fill (const FbInstrument *self)
{
  if (!fb_instrument_is_given (self, FB_COMMON_FILL_BY))
    return NAN;
  return fb_instrument_get_fraction (self, FB_COMMON_FILL_BY, FB_COMMON_FILL_LOW, FB_COMMON_FILL_HIGH);
}

static gconstpointer
get_list (const FbSetting *setting, int *length)
{
  *length = setting->list ? (int) setting->list->len : 0;
  return setting->list ? setting->list->data : NULL;
}

const FbInstrumentStep *
fb_instrument_get_steps (const FbInstrument *self, int index, int *n_steps)
{
  return get_list (&self->settings[index], n_steps);
}

const FbPoint *
fb_instrument_get_points (const FbInstrument *self, int index, int *n_points)
{
  return get_list (&self->settings[index], n_points);
}

cairo_surface_t *
fb_instrument_get_image (const FbInstrument *self, int index)
{
  return self->settings[index].image;
}

FbPen *const *
fb_instrument_get_pens (const FbInstrument *self, int index, int *n_pens)
{
  GPtrArray *pens = self->settings[index].pens;

  *n_pens = pens ? (int) pens->len : 0;
  return pens ? (FbPen *const *) pens->pdata : NULL;
}

const FbSeries *
fb_instrument_get_series (const FbInstrument *self, int index)
{
  int n_pens;
  FbPen *const *pens = fb_instrument_get_pens (self, index, &n_pens);

  return pens ? pens[0]->series : NULL;
}

FbLiveAlarm
fb_instrument_get_alarm (const FbInstrument *self, int index)
{
  const FbSetting *setting = &self->settings[index];

  return (FbLiveAlarm){ setting->number > 0 && setting->number < 32 ? (guint) setting->number : 0,
                        setting->priority };
}

FbLiveState
fb_instrument_get_state (const FbInstrument *self, int index)
{
  return self->settings[index].state;
}

FbLiveState
fb_instrument_get_worst_state (const FbInstrument *self)
{
  FbLiveState worst = FB_LIVE_GOOD;

  for (int i = FB_COMMON_FIRST; i < self->type->n_properties; i++)
    worst = MAX (worst, self->settings[i].state);
  return worst;
}

const FbGesture *
fb_instrument_get_gesture (const FbInstrument *self)
{
  return &self->gesture;
}

gboolean
fb_instrument_is_blinking (const FbInstrument *self)
{
  for (int i = FB_COMMON_FIRST; i < self->type->n_properties; i++)
    if (self->settings[i].binding && describe (self, i)->kind == FB_TAKES_ALARM)
      {
        FbLiveAlarm alarm = fb_instrument_get_alarm (self, i);

        if (fb_live_alarm_is_shown (alarm) && (alarm.state & FB_LIVE_ALARM_UNACKNOWLEDGED))
          return TRUE;
      }
  return FALSE;
}

/* A value that is wrong must not hide its own marker. A stale one stands, or every hidden warning would come
 * up. */
gboolean
fb_instrument_is_visible (const FbInstrument *self)
{
  const FbSetting *visible = &self->settings[FB_COMMON_VISIBLE];

  return visible->number != 0 || visible->state > FB_LIVE_STALE;
}

gpointer
fb_instrument_get_memo (const FbInstrument *self)
{
  return self->memo;
}

void
fb_instrument_set_memo (const FbInstrument *self, gpointer memo, GDestroyNotify destroy)
{
  FbInstrument *keeper = (FbInstrument *) self;

  if (self->memo && self->destroy_memo)
    self->destroy_memo (self->memo);
  keeper->memo = memo;
  keeper->destroy_memo = destroy;
}
