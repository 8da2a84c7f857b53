/* Shared by the files of FbSurface. */
#pragma once

#include "canvas/fb-overview.h"
#include "canvas/fb-sprites.h"
#include "canvas/fb-surface.h"

typedef enum
{
  FB_GESTURE_NONE,
  FB_GESTURE_PAN,
  FB_GESTURE_OVERVIEW,
  FB_GESTURE_MOVE,
  FB_GESTURE_RESIZE,
  FB_GESTURE_BAND,
  FB_GESTURE_TOOL,
} FbSurfaceGesture;

typedef struct
{
  FbSession *session;
  FbId container;
  FbReach reach;
  FbViewport viewport;
  double least_fit; /* a sheet that needs a smaller zoom is shown in part */
  FbRect wanted;    /* what to show, once the widget has a size */
  double wanted_zoom;
  FbTiles *tiles;
  FbSprites *sprites;
  FbOverview *overview; /* NULL while it is hidden */
  gboolean offers_overview;
  GHashTable *selection;
  GtkWidget *popover;
  char *refusal;
  FbPoint refusal_at;
  guint refusal_timeout;

  FbPoint pointer; /* in the widget */
  gboolean has_pointer;
  gboolean space_held;

  FbSurfaceGesture gesture;
  gboolean dragged; /* the pointer has left the press */
  FbPoint press;    /* on the sheet */
  FbViewport viewport_at_press;
  FbId sole;     /* what a press that turns out to be a click selects alone */
  GArray *kept;  /* the FbId that were selected before a rubber band */
  FbRect band;   /* also the new body of what is resized */
  char *offered; /* the tag, while the pointer is over another view that takes it */
  guint edge_scroll;
  gint64 edge_since_us;

  GArray *movers;
  FbPoint shift;
  FbId resized;
  int grip;
  guint edits_in_flight;
  gboolean nudged;         /* the last edit was a nudge of this selection */
  guint64 edited_revision; /* of the model, after that edit */
} FbSurfacePrivate;

FbSurfacePrivate *fb_surface_get_private (FbSurface *self);

static inline gboolean
fb_surface_measure (FbSurface *self, FbId id, FbPlacement *placement)
{
  return FB_SURFACE_GET_CLASS (self)->measure (self, id, placement);
}

static inline gboolean
fb_surface_is_selected (FbSurface *self, FbId id)
{
  return g_hash_table_contains (fb_surface_get_selection (self), GUINT_TO_POINTER (id));
}

/* The bounds of @ids, and the top left of their origins. */
FbRect fb_surface_measure_all (FbSurface *self, const FbId *ids, guint n_ids, FbPoint *corner);

void fb_surface_fit (FbSurface *self);
void fb_surface_zoom (FbSurface *self, double zoom);

/* fb-surface-edit.c: an edit that makes one undo step with the nudges just before it. */
void fb_surface_edit_as_nudge (FbSurface *self, FbDraftFunc write, gpointer data, GDestroyNotify free_data);
void fb_surface_release_if_idle (FbSurface *self);

/* fb-surface-clipboard.c */
void fb_surface_copy (FbSurface *self);
void fb_surface_duplicate (FbSurface *self);

/* fb-surface-input.c */
void fb_surface_add_controllers (FbSurface *self);

/* fb-surface-gestures.c: these take the pointer from `pointer`. */
void fb_surface_begin_gesture (FbSurface *self, gboolean pans, gboolean extends);
void fb_surface_follow_pointer (FbSurface *self);
void fb_surface_end_gesture (FbSurface *self, gboolean apply);
void fb_surface_cancel_gesture (FbSurface *self);
void fb_surface_update_cursor (FbSurface *self);

/* fb-surface-move.c: moves the selection as one edit. @shift counts from the beginning. */
void fb_surface_begin_move (FbSurface *self);
void fb_surface_shift_move (FbSurface *self, FbPoint shift);
void fb_surface_hold_movers (FbSurface *self);
void fb_surface_end_move (FbSurface *self, gboolean apply);
void fb_surface_nudge (FbSurface *self, FbPoint shift);

/* @how is an FbArrangement, with FB_UPRIGHT added for the y axis. */
void fb_surface_arrange (FbSurface *self, int how);
#define FB_UPRIGHT 8

/* fb-surface-resize.c: a grip is a corner of the one selected item, from 0 to 3 clockwise from the top left;
 * -1 is none. */
int fb_surface_find_grip (FbSurface *self, FbPoint point, FbId *id);
void fb_surface_stretch (FbSurface *self, FbPoint point);
void fb_surface_end_resize (FbSurface *self);
void fb_surface_paint_grips (FbSurface *self, GtkSnapshot *snapshot);
