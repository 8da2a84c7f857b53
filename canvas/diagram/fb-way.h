/* Wires that were laid by hand.
 *
 * A way is an array of FbPoint from an input to its source, level and upright by turns. The reading block's
 * `route` has a word for each such input, as in "pv:-30,80,410": the x of the first upright segment, the y of
 * the level one after it, and so on, all counted from the input. The last segment is level with the source,
 * wherever that is. At a port that faces up or down, the level segment has no length. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"

/* Returns: (transfer full): NULL if @route, which may be NULL, has no readable word for @input. */
GArray *fb_way_read (const char *route, const FbPin *input, FbPoint source);

/* @route with the word for @port replaced, or dropped if @way is NULL. Returns: (transfer full). */
char *fb_way_write (const char *route, FbRef port, const GArray *way);

/* @way with the segment nearest to @grip moved sideways to pass through @to. A segment that ends at a pin
 * leaves a stub there. Returns: (transfer full). */
GArray *fb_way_bend (const GArray *way, FbPoint grip, FbPoint to);

/* The index of the point that ends the segment nearest to @point. */
guint fb_way_find_segment (const GArray *way, FbPoint point);
