/* Crisp lines on a sheet at any zoom. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-geometry.h"
#include "widgets-lib/fb-text.h"
#include "widgets-lib/fb-theme.h"

/* `cr` draws in the sheet's units, with the sheet's origin on a whole pixel. */
typedef struct
{
  cairo_t *cr;
  const FbTheme *theme;
  double zoom;
  double density; /* device pixels to one of the sheet's units */
} FbPainter;

/* Sets a line of a whole number of pixels, near to @width. */
void fb_painter_set_line (const FbPainter *self, FbColour colour, double width);

/* The nearest place where the present line covers whole pixels. */
FbPoint fb_painter_align (const FbPainter *self, FbPoint point);

/* These add to the path, aligned for the present line. */
void fb_painter_add_line (const FbPainter *self, const FbPoint *points, guint n_points);
void fb_painter_add_box (const FbPainter *self, FbRect box, double radius);
void fb_painter_add_circle (const FbPainter *self, FbPoint centre, double radius);

/* Fills the path with @fill, and strokes it with @outline. */
void fb_painter_finish (const FbPainter *self, FbColour fill, FbColour outline);

/* One line of text; see fb_text_draw(). */
void fb_painter_write (const FbPainter *self, FbColour colour, const char *text, FbFont font, FbRect box,
                       FbAlign align);

/* The background and its grid. */
void fb_painter_draw_paper (const FbPainter *self, FbRect area);
