/* Shared by the files of FbSurface. */
#pragma once

#include "canvas/fb-surface.h"
#include "canvas/fb-tiles.h"

typedef enum
{
  FB_GESTURE_NONE,
  FB_GESTURE_PAN,
  FB_GESTURE_MOVE,
  FB_GESTURE_BAND,
  FB_GESTURE_TOOL,
} FbGesture;

typedef struct
{
  FbId id;
  FbPoint origin; /* before the move */
} FbMover;

typedef struct
{
  FbSession *session;
  FbId container;
  FbViewport viewport;
  FbTiles *tiles;
  GHashTable *selection;
  GtkWidget *popover;

  FbPoint pointer; /* in the widget */
  gboolean has_pointer;
  gboolean space_held;

  FbGesture gesture;
  gboolean dragged; /* the pointer has left the press */
  FbPoint press;    /* on the sheet */
  FbId sole;        /* what a press that turns out to be a click selects alone */
  GArray *kept;     /* the FbId that were selected before a rubber band */
  FbRect band;
  guint edge_scroll;

  GArray *movers;
  FbPoint shift;
  guint moves_in_flight;
} FbSurfacePrivate;

FbSurfacePrivate *fb_surface_get_private (FbSurface *self);

/* Emits `refused` if the session refused. Returns whether it did not. */
gboolean fb_surface_finish_submit (FbSurface *self, GObject *session, GAsyncResult *result);

void fb_surface_fit (FbSurface *self);
void fb_surface_zoom (FbSurface *self, double zoom);

/* fb-surface-input.c */
void fb_surface_add_controllers (FbSurface *self);
void fb_surface_cancel_gesture (FbSurface *self);
void fb_surface_show_menu (FbSurface *self, FbPoint point);

/* fb-surface-move.c: moves the selection as one edit. @shift counts from the beginning. */
void fb_surface_begin_move (FbSurface *self);
void fb_surface_shift_move (FbSurface *self, FbPoint shift);
void fb_surface_end_move (FbSurface *self, gboolean apply);
