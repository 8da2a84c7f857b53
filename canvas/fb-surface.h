/* An editing surface for the items of a session's model: viewport, selection, rubber band, moving,
 * snapping and clipboard. A subclass says where items are, draws them, and adds tools of its own.
 * Points and rectangles are on the sheet.
 *
 * Signals:
 *   selection-changed ()
 *   item-activated (guint id)
 *   refused (const char *reason) */
#pragma once

#include "canvas/fb-viewport.h"
#include "engine/session/fb-session.h"
#include "widgets-lib/fb-painter.h"

#include <gtk/gtk.h>

#define FB_TYPE_SURFACE (fb_surface_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbSurface, fb_surface, FB, SURFACE, GtkWidget)

typedef enum
{
  FB_PRESS_SELECTS, /* and goes on to move, or to draw a rubber band */
  FB_PRESS_STARTS_TOOL,
  FB_PRESS_HANDLED,
} FbPress;

/* None is called while there is no session. */
struct _FbSurfaceClass
{
  GtkWidgetClass parent_class;

  void (*update) (FbSurface *self, const FbChanges *changes);

  /* The front item at @point, or 0; all the FbId that meet @area. */
  FbId (*pick) (FbSurface *self, FbPoint point);
  void (*find) (FbSurface *self, FbRect area, GArray *ids);

  /* As the item is shown. Returns FALSE if it is not. */
  gboolean (*measure) (FbSurface *self, FbId id, FbPoint *origin, FbRect *bounds);
  FbRect (*get_extent) (FbSurface *self);

  /* The shift that takes @wanted to a free place. */
  FbPoint (*find_room) (FbSurface *self, FbRect wanted);

  /* Shows an item at @origin, ahead of the model, until `release`. */
  void (*hold) (FbSurface *self, FbId id, FbPoint origin);
  void (*release) (FbSurface *self);

  /* Each frame: `prepare`, then `draw` for what is not cached, then `overlay` for what is live. */
  void (*prepare) (FbSurface *self, FbRect area);
  void (*draw) (FbSurface *self, const FbPainter *painter, FbRect area);
  void (*overlay) (FbSurface *self, GtkSnapshot *snapshot);

  /* A tool gets `drag_tool` once the pointer has left the press, and always `end_tool`. */
  FbPress (*press) (FbSurface *self, FbPoint point);
  void (*drag_tool) (FbSurface *self, FbPoint point);
  void (*end_tool) (FbSurface *self, gboolean apply);

  /* Lets go of what is selected and is not an item, such as a wire. */
  void (*deselect) (FbSurface *self);

  /* The name of the cursor for @point, or NULL. */
  const char *(*hover) (FbSurface *self, FbPoint point);

  /* Return: (transfer full): the context menu, and the edit that deletes what is selected. */
  GMenuModel *(*create_menu) (FbSurface *self, FbPoint point);
  char *(*dup_deletion) (FbSurface *self);
};

/* Installs, with their keys, @prefix.cut, .copy, .paste, .duplicate, .delete, .select-all, .zoom-in,
 * .zoom-out, .zoom-reset and .zoom-fit; and .submit (s), for menu items that carry their command. */
void fb_surface_class_install_actions (FbSurfaceClass *klass, const char *prefix);

/* @session may be NULL. Clears the selection; the subclass then calls fb_surface_refit(). */
void fb_surface_set_session (FbSurface *self, FbSession *session);
FbSession *fb_surface_get_session (FbSurface *self);

/* Sends @text, unless it is empty, and emits `refused` if it is. Then selects the items called @names,
 * which may be NULL. */
void fb_surface_submit (FbSurface *self, const char *text, const char *const *names);

/* The item that holds what is shown, and takes what is pasted; 0 for the main sheet. */
void fb_surface_set_container (FbSurface *self, FbId container);

/* Pastes the clipboard. Unless @find is NULL, it is changed to @replace in every name and tag. */
void fb_surface_paste (FbSurface *self, const char *find, const char *replace);

/* A set of FbId. */
GHashTable *fb_surface_get_selection (FbSurface *self);

/* Returns: (transfer full): of FbId, in rising order. */
GArray *fb_surface_dup_selection (FbSurface *self);
void fb_surface_select (FbSurface *self, const FbId *ids, guint n_ids);

const FbViewport *fb_surface_get_viewport (FbSurface *self);
void fb_surface_show (FbSurface *self, FbRect rect, double least_zoom);

/* Zooms to fit again, unless the user has panned or zoomed. */
void fb_surface_refit (FbSurface *self);

/* Where to put something new: at the pointer, or else in the middle of the view. */
FbPoint fb_surface_get_spot (FbSurface *self);

/* Where the pointer was last pressed. */
FbPoint fb_surface_get_press (FbSurface *self);

void fb_surface_pop_up (FbSurface *self, GMenuModel *menu, FbPoint point);

/* Whether a drag is under way or a menu is open, so that a tooltip would be in the way. */
gboolean fb_surface_is_busy (FbSurface *self);

/* Has `draw` called again for @area, or for everything if it is NULL. */
void fb_surface_invalidate (FbSurface *self, const FbRect *area);

/* For `overlay`: a painter for @area. The caller destroys its `cr`. */
FbPainter fb_surface_begin_paint (FbSurface *self, GtkSnapshot *snapshot, FbRect area);
