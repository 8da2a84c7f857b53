/* A chart's pens with their values, or with what two cursors measure. It uses the action chart.remove (s).
 *
 * Signals:
 *   pointed ()   the pointer or the focus is on another pen, or on none
 */
#pragma once

#include "ui/charts/fb-measurer.h"

#include <adwaita.h>

#define FB_TYPE_LEGEND (fb_legend_get_type ())
G_DECLARE_FINAL_TYPE (FbLegend, fb_legend, FB, LEGEND, GtkBox)

/* It borrows both, until it is called again; they may be NULL. */
void fb_legend_show_pens (FbLegend *self, FbSession *session, const FbPens *pens, gboolean can_remove);

void fb_legend_show_values (FbLegend *self);
void fb_legend_show_inks (FbLegend *self, gboolean shows);

/* Adds a column of @readings, one for each pen, under @name. NULL for both takes it away. */
void fb_legend_show_compared (FbLegend *self, const char *name, const FbReading *readings);

/* NULL brings the values back. */
void fb_legend_show_measures (FbLegend *self, const FbMeasures *measures);

/* Returns NULL if there is none. */
const FbPen *fb_legend_get_pointed_pen (FbLegend *self);
