/* A small picture of what an override or a malfunction does to a signal. */
#pragma once

#include "engine/runtime/fb-action.h"

#include <cairo.h>

/* The signal is an example, which wanders about @now by a part of @range, or switches if it @is_bool. */
void fb_upset_sketch_draw (cairo_t *cr, int width, int height, gboolean dark, const FbAction *upset,
                           double now, double range, gboolean is_bool);
