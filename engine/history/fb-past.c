#include "engine/history/fb-past.h"

FbPast *
fb_past_new (const FbRef *variables, guint n_variables)
{
  FbPast *self = g_malloc0 (sizeof (FbPast) + n_variables * sizeof (FbTrace));

  self->n_traces = n_variables;
  for (guint i = 0; i < n_variables; i++)
    self->traces[i] = (FbTrace){
      .variable = variables[i],
      .start.reading.quality = FB_QUALITY_UNKNOWN,
      .samples = g_array_new (FALSE, FALSE, sizeof (FbSample)),
      .columns = g_array_new (FALSE, FALSE, sizeof (FbPastColumn)),
      .statistics = { NAN, NAN, NAN },
    };
  return self;
}

void
fb_past_free (FbPast *self)
{
  for (guint i = 0; i < self->n_traces; i++)
    {
      g_array_unref (self->traces[i].samples);
      g_array_unref (self->traces[i].columns);
    }
  g_free (self);
}
