/* An algorithm's picture, from its descriptor. Needs no GTK. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <cairo.h>

/* Draws it with the current source, in the square of side @size at @x, @y. */
void fb_glyph_draw (cairo_t *cr, const FbAlgorithm *algorithm, double x, double y, double size);
