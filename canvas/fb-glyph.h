/* An algorithm's picture, from its descriptor. Needs no GTK. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <cairo.h>

#define FB_GLYPH_BOX 100.0

/* Makes @path, in the notation of a glyph, the current path. */
void fb_glyph_trace (cairo_t *cr, const char *path);

/* Draws it with the current source, in the square of side @size at @x, @y. */
void fb_glyph_draw (cairo_t *cr, const FbAlgorithm *algorithm, double x, double y, double size);
