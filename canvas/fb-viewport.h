/* Which part of a sheet a widget shows. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-geometry.h"

#define FB_LEAST_ZOOM 0.005
#define FB_MOST_ZOOM 4.0
#define FB_MOST_FITTED_ZOOM 1.25

typedef struct
{
  double zoom;
  FbPoint scroll; /* pixels from the sheet's origin to the widget's corner; always whole */
  int width, height;
  gboolean fitted; /* until it is panned or zoomed */
} FbViewport;

FbPoint fb_viewport_to_sheet (const FbViewport *self, FbPoint in_widget);
FbRect fb_viewport_to_widget (const FbViewport *self, FbRect on_sheet);

/* What is in view, on the sheet. */
FbRect fb_viewport_get_area (const FbViewport *self);

/* In pixels. */
void fb_viewport_pan (FbViewport *self, double dx, double dy);

/* What is under @pivot, in the widget, stays there. */
void fb_viewport_zoom (FbViewport *self, double zoom, FbPoint pivot);

/* Shows all of @extent. If that takes less than @least_zoom, it shows the top left at a readable size, and
 * returns FALSE. */
gboolean fb_viewport_fit (FbViewport *self, FbRect extent, double least_zoom);

/* Shows @extent as large as it can be, with no margin. */
void fb_viewport_fill (FbViewport *self, FbRect extent);

void fb_viewport_centre (FbViewport *self, FbPoint point);

/* Pans, and zooms out, just enough to have all of @rect in view. If that takes less than @least_zoom, it
 * shows the top left. */
void fb_viewport_reveal (FbViewport *self, FbRect rect, double least_zoom);

/* Centres @rect, unless it is in view and at @least_zoom or more. */
void fb_viewport_show (FbViewport *self, FbRect rect, double least_zoom);
