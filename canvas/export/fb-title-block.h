/* The frame of a drawing, with its zones and its title block. */
#pragma once

#include "widgets-lib/fb-geometry.h"

#include <cairo.h>

/* Its size is at 96 units to the inch. */
typedef struct
{
  const char *name;
  double width, height;
} FbPaper;

/* A3, or the smallest larger paper that has room for a diagram of that size; or else the largest. */
FbPaper fb_paper_choose (double width, double height);

/* What the frame and the title block leave for the diagram. */
FbRect fb_paper_get_room (FbPaper self);

/* Any text may be NULL. */
typedef struct
{
  const char *project, *title, *drawing, *system, *date;
  guint number, n_pages;
  FbPaper paper;
} FbTitleBlock;

/* Draws the paper and the frame. */
void fb_title_block_draw (const FbTitleBlock *self, cairo_t *cr);
