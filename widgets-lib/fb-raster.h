/* Draws curves that have one stretch of y for each x, smoothly, into an image.
 *
 * Cairo's stroker takes ten times as long over a noisy signal as over a quiet one. This costs only the
 * pixels that it touches. Coordinates are logical pixels from the image's top left corner. */
#pragma once

#include "widgets-lib/fb-palette.h"

typedef struct FbRaster FbRaster;

/* @scale is device pixels to a logical one. */
FbRaster *fb_raster_new (int width, int height, int scale);
void fb_raster_free (FbRaster *self);

/* Adds a piece to the present curve. @x1 is not left of @x0. */
void fb_raster_add_line (FbRaster *self, double x0, double y0, double x1, double y1);

/* Adds an area that the present curve fills. */
void fb_raster_add_box (FbRaster *self, double x0, double x1, double top, double bottom);

/* Tints what is between the present curve and @baseline, which is below it. */
void fb_raster_shade (FbRaster *self, FbColour colour, double alpha, double baseline);

/* Draws the present curve, and starts the next. */
void fb_raster_stroke (FbRaster *self, FbInk ink, double alpha, double line_width);

/* Paints all the curves with their corner at @x, @y. Nothing may be added afterwards. */
void fb_raster_paint (FbRaster *self, cairo_t *cr, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRaster, fb_raster_free)
