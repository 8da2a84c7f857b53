#include "ui/tuning/fb-fit-view.h"

#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-figures.h"
#include "ui/tuning/fb-response-chart.h"

#include <glib/gi18n-lib.h>

/* An error is large if it is so many times the RMSE. */
#define LARGE_ERROR 3

enum
{
  SIMULATED,
  MEASURED,
  BEFORE,
  RESIDUAL,
};

static gint64
to_us (double time_s)
{
  return llround (fmin (time_s * G_USEC_PER_SEC, (double) FB_MAX_TIME_US));
}

static void
add_curve (FbResponseChart *chart, const FbFitMatch *match, int which, const char *name, FbCurveKind kind)
{
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (FbTimedValue));

  for (guint i = 0; i < match->points->len; i++)
    {
      const FbFitPoint *point = &g_array_index (match->points, FbFitPoint, i);
      const double values[] = { point->simulated, point->measured, point->before,
                                point->measured - point->simulated };
      FbTimedValue value = { to_us (point->time_s), values[which] };

      if (!isnan (value.value))
        g_array_append_val (curve, value);
    }
  fb_response_chart_add_curve (chart, name, kind, curve);
}

static void
add_chart (GtkWidget *box, const FbFitResult *result, const FbFitMatch *match, const char *name,
           const char *unit)
{
  FbResponseChart *chart;

  if (match->points->len == 0)
    return;
  chart = fb_add_response_chart (
      box, name, 0, to_us (g_array_index (match->points, FbFitPoint, match->points->len - 1).time_s) + 1);
  fb_response_chart_add_lane (chart, unit);
  add_curve (chart, match, SIMULATED, _ ("Simulated"), FB_CURVE_FOUND);
  add_curve (chart, match, MEASURED, _ ("Measured"), FB_CURVE_MEASURED);
  add_curve (chart, match, BEFORE, _ ("Before"), FB_CURVE_FORMER);
  fb_response_chart_add_lane (chart, unit);
  add_curve (chart, match, RESIDUAL, _ ("Residual"), FB_CURVE_RESIDUAL);
  if (!isnan (result->validation_from_s))
    fb_response_chart_divide (chart, to_us (result->validation_from_s), _ ("Kept out"));
}

static void
add_coefficient (GtkWidget *figures, const FbFitCoefficient *found)
{
  g_autofree char *number = isfinite (found->uncertainty) ? fb_format_rounded (found->uncertainty, 2) : NULL;
  g_autofree char *remark = number                       ? g_strconcat ("± ", number, NULL)
                            : isnan (found->uncertainty) ? g_strdup (_ ("on a bound"))
                                                         : g_strdup (_ ("not determined"));

  fb_figures_add (figures, &(FbShownFigure){ found->tag, found->tag, found->value, found->before, found->unit,
                                             .remark = remark,
                                             .help = number ? _ ("With one standard error") : NULL });
}

static void
add_errors (GtkWidget *box, const FbFitMatch *match, const char *unit)
{
  GtkWidget *figures = fb_add_figures (box, _ ("Error"));

  gtk_widget_set_hexpand (gtk_widget_get_parent (figures), FALSE);
  fb_figures_add (figures, &(FbShownFigure){ "rmse", _ ("RMSE"), match->rmse, match->rmse_before, unit,
                                             .help = _ ("The root of the mean square of the residuals"),
                                             .is_cost = TRUE });
  if (!isnan (match->validation_rmse))
    fb_figures_add (
        figures, &(FbShownFigure){ "validation", _ ("RMSE, kept out"), match->validation_rmse, NAN, unit,
                                   .help = _ ("Of the rows that the search did not see"), .is_cost = TRUE });
}

static double
get_measured_span (const FbFitMatch *match)
{
  double min = INFINITY, max = -INFINITY;

  for (guint i = 0; i < match->points->len; i++)
    {
      min = fmin (min, g_array_index (match->points, FbFitPoint, i).measured);
      max = fmax (max, g_array_index (match->points, FbFitPoint, i).measured);
    }
  return max - min;
}

/* What the curves show, and the uncertainties do not. */
static void
add_doubts (GtkWidget *box, const FbFitMatch *match, const char *name)
{
  const FbFitPoint *first = (const FbFitPoint *) match->points->data;
  double span = get_measured_span (match);

  if (!(span > 0))
    return;
  if (*match->tag &&
      fabs (first->measured - first->simulated) > CLAMP (LARGE_ERROR * match->rmse, span / 4, span))
    {
      g_autofree char *simulated = fb_format_rounded (first->simulated, 4);
      g_autofree char *measured = fb_format_rounded (first->measured, 4);
      g_autofree char *text = g_strdup_printf (_ ("%s starts at %s, but its data at %s. Change how the plant "
                                                  "starts, or vary a starting value too."),
                                               name, simulated, measured);

      fb_add_warning (box, text);
    }
  if (match->validation_rmse > MAX (LARGE_ERROR * match->rmse, span / 50))
    {
      g_autofree char *text = g_strdup_printf (
          _ ("%s follows the rows that were kept out far less well. The model may lack something."), name);

      fb_add_warning (box, text);
    }
}

void
fb_show_fit (GtkWidget *box, const FbFitResult *result, const FbModel *model, const char *name,
             const char *unit)
{
  GtkWidget *figures, *row;

  fb_empty_box (box);
  for (guint i = 0; i < result->warnings->len; i++)
    fb_add_warning (box, g_array_index (result->warnings, FbFitWarning, i).text);
  for (guint i = 0; i < result->matches->len; i++)
    {
      const FbFitMatch *match = &g_array_index (result->matches, FbFitMatch, i);

      add_doubts (box, match, *match->tag ? match->tag : name);
    }
  row = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  figures = fb_add_figures (row, _ ("Coefficients"));
  for (guint i = 0; i < result->coefficients->len; i++)
    add_coefficient (figures, &g_array_index (result->coefficients, FbFitCoefficient, i));

  for (guint i = 0; i < result->matches->len; i++)
    {
      const FbFitMatch *match = &g_array_index (result->matches, FbFitMatch, i);
      const char *its_unit = *match->tag ? fb_find_unit (model, match->tag) : unit;

      add_chart (box, result, match, *match->tag ? match->tag : name, its_unit);
      add_errors (result->matches->len == 1 ? row : box, match, its_unit);
    }
}
