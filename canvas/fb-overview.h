/* A small map of a whole sheet in a corner of its view, with the part that is in view marked. */
#pragma once

#include "canvas/fb-tiles.h"

typedef struct FbOverview FbOverview;

FbOverview *fb_overview_new (FbTileFunc draw, gpointer user_data);
void fb_overview_free (FbOverview *self);

/* Has @area drawn again, or everything if it is NULL. */
void fb_overview_invalidate (FbOverview *self, const FbRect *area);

void fb_overview_snapshot (FbOverview *self, GtkSnapshot *snapshot, const FbViewport *viewport, FbRect extent,
                           const FbTheme *theme, int scale);

/* As it was last drawn. */
gboolean fb_overview_contains (const FbOverview *self, FbPoint in_widget);
FbPoint fb_overview_to_sheet (const FbOverview *self, FbPoint in_widget);
