/* A panel, or the inside of a symbol: live, and to be built or operated.
 *
 * Signals:
 *   selection-changed ()
 *   item-activated (guint id)       a double click or Enter on an instrument, while editing
 *   refused (const char *reason)    an edit was refused
 *
 * Actions, with their keys bound while it has the focus: those of fb_surface_class_install_actions() as
 * panel.*, and .add (s: a type), .draw-pipe, .group, .ungroup, .lock, .unlock, .raise, .lower, .to-front,
 * .to-back, .turn-right, .turn-left and .make-symbol (which asks for the name). Only the zooms work while
 * trying, and none while operating.
 *
 * It takes drops of FB_TYPE_TAG_DRAG, and of FB_TYPE_BLOCK_DRAG with a type: a name or @SYMBOL. It uses the
 * window's win.open-panel, .open-faceplate and .show-item (all u), .trend-tag, .watch-tag and .where-used
 * (all s), and .paste-replace. */
#pragma once

#include "canvas/fb-surface.h"

#define FB_TYPE_PANEL_VIEW (fb_panel_view_get_type ())
G_DECLARE_FINAL_TYPE (FbPanelView, fb_panel_view, FB, PANEL_VIEW, FbSurface)

typedef enum
{
  FB_PANEL_EDIT,
  FB_PANEL_TRY,     /* the controls work, and the view keeps its zoom */
  FB_PANEL_OPERATE, /* the controls work, and the panel is scaled to the widget */
} FbPanelMode;

/* @session may be NULL. */
void fb_panel_view_set_session (FbPanelView *self, FbSession *session);

/* A panel or a symbol; or 0. */
void fb_panel_view_set_panel (FbPanelView *self, FbId panel);
FbId fb_panel_view_get_panel (FbPanelView *self);

void fb_panel_view_set_mode (FbPanelView *self, FbPanelMode mode);

/* For an instructor: true values under those that are overridden or failed, and the items of
 * fb_menu_add_upsets() while operating too. Call it before there is a session. */
void fb_panel_view_show_truths (FbPanelView *self);

/* Returns: (transfer full): the selected instruments, as FbId, in rising order. */
GArray *fb_panel_view_dup_selection (FbPanelView *self);

/* Selects an instrument and scrolls to it. Unless editing, it is outlined until the next click. */
void fb_panel_view_reveal (FbPanelView *self, FbId id);

/* Adds an instrument of @type, a name or @SYMBOL, in a free spot of the view, and selects it. */
void fb_panel_view_add (FbPanelView *self, const char *type);

/* Where the instrument @name is in the widget, or the panel if it names that. Returns FALSE if it is not
 * drawn. */
gboolean fb_panel_view_locate (FbPanelView *self, const char *name, graphene_rect_t *bounds);
