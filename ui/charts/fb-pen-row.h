/* A line of the trend's legend. It uses the action chart.remove (s: a tag). */
#pragma once

#include "ui/charts/fb-measurer.h"

#include <adwaita.h>

#define FB_TYPE_PEN_ROW (fb_pen_row_get_type ())
G_DECLARE_FINAL_TYPE (FbPenRow, fb_pen_row, FB, PEN_ROW, GtkListBoxRow)

/* It keeps no pointer to @pen. @item is what its tag names. @description may be NULL. */
GtkWidget *fb_pen_row_new (const FbPen *pen, FbId item, const char *description, gboolean can_remove);

void fb_pen_row_set_reading (FbPenRow *self, const FbPen *pen, FbReading reading);

/* The value in another branch, in @column; NULL takes it away. */
void fb_pen_row_set_compared (FbPenRow *self, const FbPen *pen, const FbReading *reading,
                              GtkSizeGroup *column);

void fb_pen_row_show_ink (FbPenRow *self, gboolean shows);

/* Shows @values, by FbMeasure, in place of the reading; or with NULL the reading again. */
void fb_pen_row_set_measures (FbPenRow *self, const FbPen *pen, const double *values,
                              GtkSizeGroup *const columns[FB_N_MEASURES]);

/* A line of cells that stand in @columns, as the rows' measures do. */
GtkWidget *fb_measure_cells_new (GtkSizeGroup *const columns[FB_N_MEASURES]);
void fb_measure_cells_set (GtkWidget *cells, const char *const texts[FB_N_MEASURES]);
