/* A whole model as a picture. Needs no GTK. */
#pragma once

#include "engine/model/fb-model.h"

#include <cairo.h>

/* Draws @model, without its notes and on no background, centred to fit @width by @height. */
void fb_diagram_picture_draw (cairo_t *cr, const FbModel *model, double width, double height, gboolean dark);
