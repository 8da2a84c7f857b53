/* The request and the result of Find Steady State, as data and in words. */
#include "engine/study/fb-steady.h"

#include <glib/gi18n-lib.h>

#define DRIFT_TYPE "(uusssddd)"

GVariant *
fb_steady_request_encode (const FbSteadyRequest *request)
{
  return g_variant_new ("(xb@as)", request->limit_us, request->only_runs,
                        g_variant_new_strv (request->held, request->held != NULL ? -1 : 0));
}

static void
clear_drift (gpointer data)
{
  FbDrift *drift = data;

  g_free (drift->module_name);
  g_free (drift->tag);
  g_free (drift->unit);
}

FbSteadyResult *
fb_steady_result_new (void)
{
  FbSteadyResult *self = g_new0 (FbSteadyResult, 1);

  self->drifts = g_array_new (FALSE, FALSE, sizeof (FbDrift));
  g_array_set_clear_func (self->drifts, clear_drift);
  return self;
}

void
fb_steady_result_free (FbSteadyResult *self)
{
  g_strfreev (self->held);
  g_free (self->state);
  g_array_unref (self->drifts);
  g_free (self);
}

GVariant *
fb_steady_result_encode (const FbSteadyResult *result)
{
  GVariantBuilder drifts = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" DRIFT_TYPE));

  for (guint i = 0; i < result->drifts->len; i++)
    {
      const FbDrift *drift = &g_array_index (result->drifts, FbDrift, i);

      g_variant_builder_add (&drifts, DRIFT_TYPE, (guint32) drift->kind, drift->module, drift->module_name,
                             drift->tag, drift->unit, drift->rate, drift->low, drift->high);
    }
  return g_variant_new ("(bxu^asxsua" DRIFT_TYPE ")", result->is_steady, result->searched_us, result->n_leaps,
                        result->held, result->time_us, result->state != NULL ? result->state : "",
                        result->n_drifting, &drifts);
}

FbSteadyResult *
fb_steady_result_decode (GVariant *variant)
{
  FbSteadyResult *self = fb_steady_result_new ();
  g_autoptr (GVariantIter) drifts = NULL;
  FbDrift drift;
  guint32 kind;

  g_variant_get (variant, "(bxu^asxsua" DRIFT_TYPE ")", &self->is_steady, &self->searched_us, &self->n_leaps,
                 &self->held, &self->time_us, &self->state, &self->n_drifting, &drifts);
  while (g_variant_iter_next (drifts, DRIFT_TYPE, &kind, &drift.module, &drift.module_name, &drift.tag,
                              &drift.unit, &drift.rate, &drift.low, &drift.high))
    {
      drift.kind = kind;
      g_array_append_val (self->drifts, drift);
    }
  return self;
}

char *
fb_steady_result_print (const FbSteadyResult *self, const char *name, const char *desc, gboolean is_opening)
{
  GString *text = g_string_new (NULL);

  fb_snapshot_print (&(FbSnapshot){ (char *) name, (char *) desc, self->time_us, is_opening }, NULL, text);
  return g_string_free (g_string_append (text, self->state), FALSE);
}

static char *
format_amount (double amount, int digits, const char *unit)
{
  return g_strdup_printf ("%.*g%s%s", digits, amount, *unit != '\0' ? " " : "", unit);
}

char *
fb_drift_describe (const FbDrift *self)
{
  g_autofree char *amount = NULL, *middle = NULL;

  switch (self->kind)
    {
    case FB_DRIFT_MOVES:
      amount = format_amount (fabs (self->rate) * 60, 3, self->unit);
      return g_strdup_printf (self->rate < 0 ? _ ("falls by %s a minute") : _ ("rises by %s a minute"),
                              amount);
    case FB_DRIFT_SWINGS:
      amount = format_amount (self->high - self->low, 3, self->unit);
      middle = format_amount (self->low / 2 + self->high / 2, 4, self->unit);
      return g_strdup_printf (_ ("swings by %s, round %s"), amount, middle);
    case FB_DRIFT_WAITS:
      return g_strdup_printf (_ ("needs %g s of calm for its time to run out"), self->high);
    default:
      return g_strdup (_ ("has no good result, and only holds its last one"));
    }
}
