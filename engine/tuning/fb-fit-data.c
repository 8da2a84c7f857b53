/* The requests and the result of a fit, as plain data. */
#include "engine/tuning/fb-fit.h"

#define RESULT_TYPE "(dddduuda(sddda(dddd))a(ssddddd)a(uiis))"
#define POINT_TYPE "(dddd)"

static GVariant *
encode_numbers (const double *values, guint n)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, values, n, sizeof (double));
}

static GVariant *
encode_columns (const FbFitColumn *columns, guint n_columns, guint n_rows)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(sad)"));
  for (guint i = 0; i < n_columns; i++)
    g_variant_builder_add (&builder, "(s@ad)", columns[i].tag, encode_numbers (columns[i].values, n_rows));
  return g_variant_builder_end (&builder);
}

GVariant *
fb_fit_request_encode (const FbFitRequest *request)
{
  return g_variant_new (
      "(@ad@a(sad)@a(sad)@" FB_RANGES_TYPE "duubmx)", encode_numbers (request->times_s, request->n_rows),
      encode_columns (request->drives, request->n_drives, request->n_rows),
      encode_columns (request->matches, request->n_matches, request->n_rows),
      fb_ranges_encode (request->ranges), request->validation, request->seed, request->n_starts,
      request->from_present, request->past_us != NULL, request->past_us != NULL ? *request->past_us : 0);
}

GVariant *
fb_step_fit_request_encode (const FbStepFitRequest *request)
{
  return g_variant_new ("(@ad@ad@adud)", encode_numbers (request->times_s, request->n_rows),
                        encode_numbers (request->input, request->n_rows),
                        encode_numbers (request->output, request->n_rows), request->order,
                        request->validation);
}

static void
clear_match (gpointer data)
{
  FbFitMatch *self = data;

  g_free (self->tag);
  g_array_unref (self->points);
}

static void
clear_coefficient (gpointer data)
{
  FbFitCoefficient *self = data;

  g_free (self->tag);
  g_free (self->unit);
}

static void
clear_warning (gpointer data)
{
  g_free (((FbFitWarning *) data)->text);
}

static GArray *
new_list (guint size, GDestroyNotify clear)
{
  GArray *list = g_array_new (FALSE, TRUE, size);

  g_array_set_clear_func (list, clear);
  return list;
}

FbFitResult *
fb_fit_result_new (void)
{
  FbFitResult *self = g_new0 (FbFitResult, 1);

  self->matches = new_list (sizeof (FbFitMatch), clear_match);
  self->coefficients = new_list (sizeof (FbFitCoefficient), clear_coefficient);
  self->warnings = new_list (sizeof (FbFitWarning), clear_warning);
  return self;
}

void
fb_fit_result_free (FbFitResult *self)
{
  g_array_unref (self->matches);
  g_array_unref (self->coefficients);
  g_array_unref (self->warnings);
  g_free (self);
}

GVariant *
fb_fit_result_encode (const FbFitResult *self)
{
  GVariantBuilder matches, coefficients, warnings;

  g_variant_builder_init (&matches, G_VARIANT_TYPE ("a(sddda" POINT_TYPE ")"));
  for (guint i = 0; i < self->matches->len; i++)
    {
      const FbFitMatch *match = &g_array_index (self->matches, FbFitMatch, i);

      g_variant_builder_add (&matches, "(sddd@a" POINT_TYPE ")", match->tag, match->rmse,
                             match->validation_rmse, match->rmse_before,
                             g_variant_new_fixed_array (G_VARIANT_TYPE (POINT_TYPE), match->points->data,
                                                        match->points->len, sizeof (FbFitPoint)));
    }
  g_variant_builder_init (&coefficients, G_VARIANT_TYPE ("a(ssddddd)"));
  for (guint i = 0; i < self->coefficients->len; i++)
    {
      const FbFitCoefficient *one = &g_array_index (self->coefficients, FbFitCoefficient, i);

      g_variant_builder_add (&coefficients, "(ssddddd)", one->tag, one->unit, one->before, one->value,
                             one->uncertainty, one->low, one->high);
    }
  g_variant_builder_init (&warnings, G_VARIANT_TYPE ("a(uiis)"));
  for (guint i = 0; i < self->warnings->len; i++)
    {
      const FbFitWarning *one = &g_array_index (self->warnings, FbFitWarning, i);

      g_variant_builder_add (&warnings, "(uiis)", one->kind, one->coefficient, one->other, one->text);
    }
  return g_variant_new (RESULT_TYPE, self->rmse, self->validation_rmse, self->rmse_before,
                        self->validation_from_s, self->n_trials, self->order, self->first_input, &matches,
                        &coefficients, &warnings);
}

static gboolean
is_index (int index, const GArray *list)
{
  return index >= -1 && index < (int) list->len;
}

FbFitResult *
fb_fit_result_decode (GVariant *variant)
{
  g_autoptr (GVariantIter) matches = NULL, coefficients = NULL, warnings = NULL;
  g_autoptr (FbFitResult) self = fb_fit_result_new ();
  FbFitCoefficient one;
  FbFitWarning warning;
  FbFitMatch match;
  GVariant *points;
  guint kind;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (RESULT_TYPE)))
    return NULL;
  g_variant_get (variant, RESULT_TYPE, &self->rmse, &self->validation_rmse, &self->rmse_before,
                 &self->validation_from_s, &self->n_trials, &self->order, &self->first_input, &matches,
                 &coefficients, &warnings);
  while (g_variant_iter_next (matches, "(sddd@a" POINT_TYPE ")", &match.tag, &match.rmse,
                              &match.validation_rmse, &match.rmse_before, &points))
    {
      gsize n;
      gconstpointer data = g_variant_get_fixed_array (points, &n, sizeof (FbFitPoint));

      match.points = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FbFitPoint)), data, (guint) n);
      g_array_append_val (self->matches, match);
      g_variant_unref (points);
    }
  while (g_variant_iter_next (coefficients, "(ssddddd)", &one.tag, &one.unit, &one.before, &one.value,
                              &one.uncertainty, &one.low, &one.high))
    g_array_append_val (self->coefficients, one);
  while (g_variant_iter_next (warnings, "(uiis)", &kind, &warning.coefficient, &warning.other, &warning.text))
    {
      warning.kind = (FbFitWarningKind) MIN (kind, FB_FIT_FAULTED);
      g_array_append_val (self->warnings, warning);
      if (!is_index (warning.coefficient, self->coefficients) ||
          !is_index (warning.other, self->coefficients))
        return NULL;
    }
  return self->order <= 2 && self->matches->len > 0 ? g_steal_pointer (&self) : NULL;
}

char *
fb_fit_result_print (const FbFitResult *self)
{
  g_autoptr (GArray) ranges = fb_ranges_new ();
  g_autofree double *values = g_new (double, self->coefficients->len);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->coefficients->len; i++)
    {
      const FbFitCoefficient *one = &g_array_index (self->coefficients, FbFitCoefficient, i);

      fb_ranges_add (ranges, one->tag, one->low, one->high);
      values[i] = one->value;
    }
  fb_ranges_print (ranges, values, text);
  return g_string_free (text, FALSE);
}
