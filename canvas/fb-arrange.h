/* Aligning and spacing boxes. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-geometry.h"

typedef enum
{
  FB_ARRANGE_START, /* the left or top edges in line */
  FB_ARRANGE_MIDDLE,
  FB_ARRANGE_END,
  FB_ARRANGE_SPREAD, /* equal gaps, between the two outermost */
} FbArrangement;

/* Fills @shifts, in whole steps of the grid, along the y axis if @upright and else along the x axis. */
void fb_arrange (const FbRect *boxes, guint n_boxes, FbArrangement arrangement, gboolean upright,
                 FbPoint *shifts);
