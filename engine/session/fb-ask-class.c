#include "engine/session/fb-ask-class.h"

static void
free_plant (gpointer data)
{
  FbClassPlant *plant = data;

  g_free (plant->crew);
  g_strfreev (plant->users);
  g_strfreev (plant->present);
  g_free (plant->worst_alarm);
  g_strfreev (plant->malfunctions);
  g_clear_pointer (&plant->score, fb_score_free);
  g_free (plant);
}

static FbClassPlant *
read_plant (GVariant *variant)
{
  FbClassPlant *plant = g_new0 (FbClassPlant, 1);
  guint *counts = plant->n_by_priority;
  g_autoptr (GVariant) score = NULL;

  g_variant_get (variant, "(us^as^asbdxtuu(uuuu)is^asv)", &plant->number, &plant->crew, &plant->users,
                 &plant->present, &plant->running, &plant->speed, &plant->time_us, &plant->overruns,
                 &plant->n_alarms, &plant->n_unacknowledged, &counts[0], &counts[1], &counts[2], &counts[3],
                 &plant->worst_priority, &plant->worst_alarm, &plant->malfunctions, &score);
  plant->score = fb_score_from_variant (score);
  return plant;
}

FbClassOverview *
fb_class_overview_from_variant (GVariant *variant)
{
  g_autoptr (GVariant) plants = NULL;
  FbClassOverview *self;
  guint phase;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (FB_CLASS_TYPE)))
    return NULL;
  self = g_new0 (FbClassOverview, 1);
  g_variant_get (variant, "(usu@a*)", &phase, &self->lesson, &self->here, &plants);
  self->phase = (FbClassPhase) MIN (phase, FB_CLASS_ENDING);
  self->plants = g_ptr_array_new_with_free_func (free_plant);
  for (gsize i = 0; i < g_variant_n_children (plants); i++)
    {
      g_autoptr (GVariant) plant = g_variant_get_child_value (plants, i);

      g_ptr_array_add (self->plants, read_plant (plant));
    }
  return self;
}

void
fb_class_overview_free (FbClassOverview *self)
{
  g_free (self->lesson);
  g_ptr_array_unref (self->plants);
  g_free (self);
}

guint
fb_class_plant_count_objectives (const FbClassPlant *self, FbVerdict verdict)
{
  guint n = 0;

  for (guint i = 0; self->score != NULL && i < self->score->objectives->len; i++)
    n += g_array_index (self->score->objectives, FbObjectiveScore, i).verdict == verdict;
  return n;
}
