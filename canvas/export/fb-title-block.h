/* The frame of a drawing, with its zones and its title block. */
#pragma once

#include "widgets-lib/fb-geometry.h"

#include <cairo.h>

/* A page is A3 at 96 units to the inch, whatever paper it is scaled to. */
#define FB_PAGE_WIDTH 1587.0
#define FB_PAGE_HEIGHT 1122.0

/* Any text may be NULL. */
typedef struct
{
  const char *project, *title, *drawing, *system, *date;
  guint number, n_pages;
} FbTitleBlock;

/* Draws the paper and the frame. Returns the room that is left for the diagram. */
FbRect fb_title_block_draw (const FbTitleBlock *self, cairo_t *cr);
