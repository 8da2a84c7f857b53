#include "engine/study/fb-ahead.h"

static void
clear_alarm (gpointer data)
{
  FbComingAlarm *alarm = data;

  g_free (alarm->name);
  g_free (alarm->message);
}

FbForecast *
fb_forecast_new (guint n_tags)
{
  FbForecast *self = g_new0 (FbForecast, 1);

  self->samples = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < n_tags; i++)
    g_ptr_array_add (self->samples, g_array_new (FALSE, FALSE, sizeof (FbTimedValue)));
  self->alarms = g_array_new (FALSE, FALSE, sizeof (FbComingAlarm));
  g_array_set_clear_func (self->alarms, clear_alarm);
  return self;
}

void
fb_forecast_free (FbForecast *self)
{
  g_ptr_array_unref (self->samples);
  g_array_unref (self->alarms);
  g_free (self);
}

GVariant *
fb_ahead_request_encode (const FbAheadRequest *self)
{
  return g_variant_new ("(x^assb)", self->horizon_us, self->tags, self->trial != NULL ? self->trial : "",
                        self->drops_armed);
}

static GVariant *
encode_forecast (const FbForecast *self)
{
  GVariantBuilder samples = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa(xd)"));
  GVariantBuilder alarms = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(xssi)"));

  for (guint i = 0; i < self->samples->len; i++)
    {
      const GArray *values = g_ptr_array_index (self->samples, i);

      g_variant_builder_add_value (&samples, g_variant_new_fixed_array (G_VARIANT_TYPE ("(xd)"), values->data,
                                                                        values->len, sizeof (FbTimedValue)));
    }
  for (guint i = 0; i < self->alarms->len; i++)
    {
      const FbComingAlarm *alarm = &g_array_index (self->alarms, FbComingAlarm, i);

      g_variant_builder_add (&alarms, "(xssi)", alarm->time_us, alarm->name, alarm->message, alarm->priority);
    }
  return g_variant_new (FB_FORECAST_TYPE, &samples, &alarms, self->n_alarms);
}

GVariant *
fb_ahead_result_encode (const FbAheadResult *self)
{
  GVariantBuilder forecasts = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_FORECAST_TYPE));

  g_variant_builder_add_value (&forecasts, encode_forecast (self->untouched));
  if (self->tried != NULL)
    g_variant_builder_add_value (&forecasts, encode_forecast (self->tried));
  return g_variant_new (FB_AHEAD_RESULT_TYPE, self->from_us, self->to_us, &forecasts);
}

/* Returns NULL if there are no more. */
static FbForecast *
decode_next_forecast (GVariantIter *forecasts)
{
  g_autoptr (GVariant) samples = NULL;
  g_autoptr (GVariantIter) alarms = NULL;
  FbComingAlarm alarm;
  FbForecast *self;
  guint64 n_alarms;

  if (!g_variant_iter_next (forecasts, "(@aa(xd)a(xssi)t)", &samples, &alarms, &n_alarms))
    return NULL;
  self = fb_forecast_new ((guint) g_variant_n_children (samples));
  self->n_alarms = n_alarms;
  for (guint i = 0; i < self->samples->len; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (samples, i);
      gsize n_values;
      gconstpointer values = g_variant_get_fixed_array (child, &n_values, sizeof (FbTimedValue));

      g_array_append_vals (g_ptr_array_index (self->samples, i), values, (guint) n_values);
    }
  while (g_variant_iter_next (alarms, "(xssi)", &alarm.time_us, &alarm.name, &alarm.message, &alarm.priority))
    g_array_append_val (self->alarms, alarm);
  return self;
}

FbAheadResult *
fb_ahead_result_decode (GVariant *variant)
{
  FbAheadResult *self = g_new0 (FbAheadResult, 1);
  g_autoptr (GVariantIter) forecasts = NULL;

  g_variant_get (variant, FB_AHEAD_RESULT_TYPE, &self->from_us, &self->to_us, &forecasts);
  self->untouched = decode_next_forecast (forecasts);
  self->tried = decode_next_forecast (forecasts);
  return self;
}

void
fb_ahead_result_free (FbAheadResult *self)
{
  g_clear_pointer (&self->untouched, fb_forecast_free);
  g_clear_pointer (&self->tried, fb_forecast_free);
  g_free (self);
}
