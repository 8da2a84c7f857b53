/* Text on a sheet, in the sheet's units, the same at every zoom. */
#pragma once

#include "widgets-lib/fb-geometry.h"

#include <cairo.h>

typedef struct
{
  double size;
  gboolean bold;
} FbFont;

typedef enum
{
  FB_ALIGN_LEFT,
  FB_ALIGN_CENTRE,
  FB_ALIGN_RIGHT,
} FbAlign;

/* The room to keep for one line. It asks no font, so it is quick, and a diagram has the same geometry
 * on every machine. */
double fb_text_estimate (const char *text, FbFont font);

/* Draws one line with the current source, halfway down @box, and no wider than it. */
void fb_text_draw (cairo_t *cr, const char *text, FbFont font, FbRect box, FbAlign align);

/* Text wrapped to @width. The measure is at 0, 0. */
FbRect fb_text_measure_wrapped (const char *text, FbFont font, double width);
void fb_text_draw_wrapped (cairo_t *cr, const char *text, FbFont font, FbPoint corner, double width);
