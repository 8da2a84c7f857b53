/* The colours of charts. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct
{
  double red, green, blue;
} FbRgb;

typedef struct
{
  FbRgb colour;
  gboolean dashed;
} FbInk;

/* Eight hues after Okabe and Ito's set for colour-blind readers, then the same eight dashed. */
#define FB_N_INKS 16
FbInk fb_palette_get_ink (int index, gboolean dark);

FbRgb fb_palette_get_text (gboolean dark);
FbRgb fb_palette_get_paper (gboolean dark);

void fb_colour_use (FbRgb colour, double alpha, cairo_t *cr);

/* A short piece of line, for a legend, centred on @y. */
void fb_ink_draw_swatch (FbInk ink, cairo_t *cr, double x, double y, double width);
