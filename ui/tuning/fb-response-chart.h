/* Finished curves against time, in lanes, with their values at the pointer. */
#pragma once

#include "engine/study/fb-thinner.h"

#include <gtk/gtk.h>

typedef enum
{
  FB_CURVE_FOUND,
  FB_CURVE_FORMER, /* if it runs away, the scale does not follow it */
  FB_CURVE_TARGET,
  FB_CURVE_MEASURED,
  FB_CURVE_RESIDUAL,
} FbCurveKind;

#define FB_TYPE_RESPONSE_CHART (fb_response_chart_get_type ())
G_DECLARE_FINAL_TYPE (FbResponseChart, fb_response_chart, FB, RESPONSE_CHART, GtkDrawingArea)

/* Appends a card with the chart to @box. It shows the times from @from_us up to @to_us, counted from 0. */
FbResponseChart *fb_add_response_chart (GtkWidget *box, const char *title, gint64 from_us, gint64 to_us);

/* The curves that follow share a scale. @unit may be NULL. */
void fb_response_chart_add_lane (FbResponseChart *self, const char *unit);

/* @points has FbTimedValue. If it is NULL or empty, nothing is added. Earlier curves are on top. */
void fb_response_chart_add_curve (FbResponseChart *self, const char *name, FbCurveKind kind,
                                  const GArray *points);

/* Tints what comes after @time_us, and labels it. */
void fb_response_chart_divide (FbResponseChart *self, gint64 time_us, const char *label);
