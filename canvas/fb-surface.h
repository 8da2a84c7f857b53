/* An editing surface for the items of a session's model: viewport, selection, rubber band, moving,
 * resizing, aligning, clipboard and an overview map. A subclass says where items are, draws them, and adds
 * tools of its own. Points and rectangles are on the sheet.
 *
 * Properties:
 *   show-overview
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

/* An item as it is shown. */
typedef struct
{
  FbPoint origin;                 /* its `pos` */
  FbRect body;                    /* what is aligned and resized */
  FbRect bounds;                  /* with its labels */
  gboolean has_width, has_height; /* it takes `width`, and `height` */
  gboolean carries;               /* what lies within its body moves with it */
  gboolean is_locked;             /* it does not move */
  FbId leader;                    /* of its group, which is selected and aligned as one; or 0 */
} FbPlacement;

/* What the pointer and the keys may do, beside asking for a menu. */
typedef enum
{
  FB_REACH_EDIT,
  FB_REACH_SELECT, /* all but change the model */
  FB_REACH_LOOK,   /* only pan and zoom */
  FB_REACH_NONE,   /* the extent fills the widget */
} FbReach;

/* An edit that is being written. */
typedef struct
{
  const FbModel *model;
  const FbId *ids; /* what was selected when it was asked for, and is still there; in rising order */
  guint n_ids;
  GString *text;
  GStrv names; /* if set, the items to select afterwards */
  GError *error;
} FbDraft;

typedef void (*FbDraftFunc) (FbSurface *self, FbDraft *draft, gconstpointer data);

/* None is called while there is no session. */
struct _FbSurfaceClass
{
  GtkWidgetClass parent_class;

  gboolean draws_paper; /* `draw` covers all of its area */
  gboolean always_fits; /* the extent is first shown whole, however small that makes it */

  void (*update) (FbSurface *self, const FbChanges *changes);

  /* The front item at @point, or 0; all the FbId that meet @area. */
  FbId (*pick) (FbSurface *self, FbPoint point);
  void (*find) (FbSurface *self, FbRect area, GArray *ids);

  /* Returns FALSE if the item is not shown. */
  gboolean (*measure) (FbSurface *self, FbId id, FbPlacement *placement);
  FbRect (*get_extent) (FbSurface *self);

  /* Adds the FbId of the group of @leader. It may be NULL if there are no groups. */
  void (*list_group) (FbSurface *self, FbId leader, GArray *ids);

  /* The shift that takes @wanted to a free place. */
  FbPoint (*find_room) (FbSurface *self, FbRect wanted);

  /* Shows an item at @origin, ahead of the model, until `release`. */
  void (*hold) (FbSurface *self, FbId id, FbPoint origin);
  void (*release) (FbSurface *self);

  /* One item that is held was let go, with the pointer at @point. Returns FALSE if that is a plain move. */
  gboolean (*drop) (FbSurface *self, FbId id, FbPoint point, FbDraft *draft);

  /* Adds to a move what has gone along with the items that are held. It may be NULL. */
  void (*complete_move) (FbSurface *self, FbDraft *draft);

  /* The tag that the tool, or the item @id, gives to another view that it is dragged to; or NULL. */
  char *(*dup_dragged_tag) (FbSurface *self, FbId id);

  /* Each frame: `prepare`, then `draw` for what is not cached, then `overlay` for what is live. */
  void (*prepare) (FbSurface *self, FbRect area);
  void (*draw) (FbSurface *self, const FbPainter *painter, FbRect area);
  void (*overlay) (FbSurface *self, GtkSnapshot *snapshot);

  /* A tool gets `drag_tool` once the pointer has left the press, and always `end_tool`. */
  FbPress (*press) (FbSurface *self, FbPoint point);
  void (*drag_tool) (FbSurface *self, FbPoint point);
  void (*end_tool) (FbSurface *self, gboolean apply);

  /* Returns FALSE to leave a double click to activate the item there. */
  gboolean (*click) (FbSurface *self, FbPoint point, int n_press);

  /* Lets go of what is selected and is not an item, such as a wire. */
  void (*deselect) (FbSurface *self);

  /* The name of the cursor for @point, or NULL. */
  const char *(*hover) (FbSurface *self, FbPoint point);

  /* Returns: (transfer full) (nullable). */
  GMenuModel *(*create_menu) (FbSurface *self, FbPoint point);
  void (*delete_selection) (FbSurface *self);
};

typedef struct
{
  const char *name;
  void (*run) (FbSurface *self, int argument);
  const char *keys; /* or NULL; separated by spaces, with the one that menus show last */
  int argument;
} FbSurfaceAction;

/* Installs, with their keys, @prefix.cut, .copy, .paste, .duplicate, .delete, .select-all, .zoom-in,
 * .zoom-out, .zoom-reset, .zoom-fit and .show-overview; .align-left, -centre, -right, -top, -middle and
 * -bottom; .distribute-across and -down; .submit (s), for menu items that carry their command; and @more,
 * which must last. */
void fb_surface_class_install_actions (FbSurfaceClass *klass, const char *prefix, const FbSurfaceAction *more,
                                       guint n_more);

/* The items for a menu that aligns and distributes @n_selected items. Returns: (transfer full). */
GMenu *fb_surface_create_arrange_menu (const char *prefix, guint n_selected);

/* @session may be NULL. Clears the selection; the subclass then calls fb_surface_refit(). */
void fb_surface_set_session (FbSurface *self, FbSession *session);
FbSession *fb_surface_get_session (FbSurface *self);

/* Disables the class's actions that are beyond @reach. */
void fb_surface_set_reach (FbSurface *self, FbReach reach);
gboolean fb_surface_edits (FbSurface *self);

/* Has @write write an edit once the model has all earlier ones, and sends it; a refusal is emitted. It is not
 * called if the surface shows something else by then. @free_data may be NULL. */
void fb_surface_edit (FbSurface *self, FbDraftFunc write, gpointer data, GDestroyNotify free_data);

/* The same for text that is ready. */
void fb_surface_submit (FbSurface *self, const char *text);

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

/* Moves the view no more than it takes to have all of @rect in it. */
void fb_surface_reveal (FbSurface *self, FbRect rect);

/* Zooms to fit again, unless the user has panned or zoomed. */
void fb_surface_refit (FbSurface *self);

/* Where to put something new: at the pointer, or else in the middle of the view. */
FbPoint fb_surface_get_spot (FbSurface *self);

/* Whether the pointer is over it, and where it was last. */
gboolean fb_surface_has_pointer (FbSurface *self);
FbPoint fb_surface_get_pointer (FbSurface *self);

/* The item that is being dragged, if there is just one; else 0. */
FbId fb_surface_get_dragged (FbSurface *self);

/* Where the pointer was last pressed. */
FbPoint fb_surface_get_press (FbSurface *self);

/* Asks `create_menu`, and shows the answer. */
void fb_surface_show_menu (FbSurface *self, FbPoint point);
void fb_surface_pop_up (FbSurface *self, GMenuModel *menu, FbPoint point);
void fb_surface_show_popover (FbSurface *self, GtkPopover *popover, FbPoint point);

/* The same, with an arrow that points at @rect. */
void fb_surface_show_popover_at (FbSurface *self, GtkPopover *popover, FbRect rect);

/* Says beside @at, for some seconds, why something was refused. NULL takes the words away. */
void fb_surface_show_refusal (FbSurface *self, const char *reason, FbPoint at);
const char *fb_surface_get_refusal (FbSurface *self);

/* Whether a drag is under way or a menu is open, so that a tooltip would be in the way. */
gboolean fb_surface_is_busy (FbSurface *self);

/* Has `draw` called again for @area, or for everything if it is NULL. The surface does this only for
 * what is selected, so a subclass does it, by `prepare` at the latest, for all that it changes. */
void fb_surface_invalidate (FbSurface *self, const FbRect *area);

/* For `overlay`: a painter for @area. The caller destroys its `cr`. */
FbPainter fb_surface_begin_paint (FbSurface *self, GtkSnapshot *snapshot, FbRect area);

/* The same in pixels, for all of the view. */
FbPainter fb_surface_begin_unzoomed (FbSurface *self, GtkSnapshot *snapshot);

/* For `overlay`: a line of text, more quickly than with a painter. */
void fb_surface_write (FbSurface *self, GtkSnapshot *snapshot, FbColour colour, const char *text, FbFont font,
                       FbRect box, FbAlign align);

/* For `overlay`: a few words beside @at, and the advice of an empty view, whose @more may be NULL. */
void fb_surface_paint_callout (FbSurface *self, GtkSnapshot *snapshot, const char *text, FbPoint at,
                               gboolean is_refusal);
void fb_surface_paint_advice (FbSurface *self, GtkSnapshot *snapshot, const char *title, const char *advice,
                              const char *more);
const FbTheme *fb_surface_get_theme (FbSurface *self);
