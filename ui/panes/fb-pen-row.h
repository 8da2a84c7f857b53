/* A line of the trend's legend. It uses the action trend.remove (s: a tag). */
#pragma once

#include "engine/model/fb-item.h"
#include "engine/runtime/fb-reading.h"
#include "widgets-lib/fb-pen.h"

#include <adwaita.h>

#define FB_TYPE_PEN_ROW (fb_pen_row_get_type ())
G_DECLARE_FINAL_TYPE (FbPenRow, fb_pen_row, FB, PEN_ROW, GtkListBoxRow)

/* It keeps no pointer to @pen. @item is what its tag names. @description may be NULL. */
GtkWidget *fb_pen_row_new (const FbPen *pen, FbId item, const char *description);

void fb_pen_row_set_reading (FbPenRow *self, const FbPen *pen, FbReading reading);
