/* The inks of pens. */
#pragma once

#include "widgets-lib/fb-theme.h"

typedef struct
{
  FbColour colour;
  gboolean dashed;
} FbInk;

/* Eight hues after Okabe and Ito's set for colour-blind readers, then the same eight dashed. */
#define FB_N_INKS 16
FbInk fb_palette_get_ink (int index, gboolean dark);

/* A short piece of line, for a legend, centred on @y. */
void fb_ink_draw_swatch (FbInk ink, cairo_t *cr, double x, double y, double width);

/* @colour with @part of its opacity. */
static inline FbColour
fb_colour_fade (FbColour colour, double part)
{
  return (colour & ~0xffu) | (guint32) ((colour & 0xff) * part);
}
