/* What does not change on a sheet, kept as square images, so that a pan or a new value redraws little. */
#pragma once

#include "canvas/fb-viewport.h"
#include "widgets-lib/fb-painter.h"

#include <gtk/gtk.h>

typedef struct FbTiles FbTiles;

typedef void (*FbTileFunc) (gpointer user_data, const FbPainter *painter, FbRect area);

FbTiles *fb_tiles_new (FbTileFunc draw, gpointer user_data);
void fb_tiles_free (FbTiles *self);

/* Forgets those that meet @area, or all if it is NULL. */
void fb_tiles_invalidate (FbTiles *self, const FbRect *area);

/* The part of the sheet that the tiles in view cover. While the view moves, those next to them are drawn
 * ahead of need. */
FbRect fb_tiles_get_area (const FbViewport *viewport);

void fb_tiles_snapshot (FbTiles *self, GtkSnapshot *snapshot, const FbViewport *viewport,
                        const FbTheme *theme, int scale);
