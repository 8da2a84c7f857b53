/* A chart on a white page, with a title and a legend, as a PNG, an SVG or a PDF. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-trend-chart.h"

#include <gio/gio.h>

typedef struct
{
  const char *suffix; /* "png", "svg" or "pdf" */
  const char *title, *subtitle;
  const char *const *legend; /* a line for each pen; or NULL */
  const PangoFontDescription *font;

  /* Is given `chart` at the page's size, with copies of the pens, so that their own scales stay. */
  FbTrendChart chart;
  void (*draw) (const FbTrendChart *chart, cairo_t *cr, PangoContext *context, gpointer user_data);
  gpointer user_data;
} FbChartPage;

/* Draws at once, and keeps nothing of @self. Another thread makes the file, whole or not at all. */
void fb_chart_page_write (const FbChartPage *self, GFile *file, GAsyncReadyCallback callback,
                          gpointer user_data);
gboolean fb_chart_page_write_finish (GAsyncResult *result, GError **error);
