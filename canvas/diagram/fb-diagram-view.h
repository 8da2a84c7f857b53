/* One page of a session's model as a block diagram, live and editable.
 *
 * Properties:
 *   show-order, show-overview
 *
 * Signals:
 *   selection-changed ()
 *   item-activated (guint id)       a double click or Enter
 *   refused (const char *reason)    a gesture's command was refused, and the view could not show why
 *
 * Actions, with their keys bound while it has the focus: those of fb_surface_class_install_actions() as
 * diagram.*, and .add (s: a word of fb-addition.h), .add-block (which asks), .add-note, .add-frame, .replace,
 * .flip, .tidy, .reset-wires, .enable, .disable, .disconnect, .run-earlier, .run-later and .show-order.
 *
 * It also uses the window's win.show-item and .tune-pid (u), .trend-tag, .watch-tag, .where-used,
 * .list-modules (all s), .paste-replace, .choose-sheet and .make-composite. */
#pragma once

#include "canvas/fb-surface.h"
#include "engine/model/fb-tree.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_DIAGRAM_VIEW (fb_diagram_view_get_type ())
G_DECLARE_FINAL_TYPE (FbDiagramView, fb_diagram_view, FB, DIAGRAM_VIEW, FbSurface)

/* @session may be NULL. Items that have no position are laid out, and the view is zoomed to fit. */
void fb_diagram_view_set_session (FbDiagramView *self, FbSession *session);

/* What it shows; at first, the main sheet. Edits on a composite's page go to its definition. Set the page
 * before the session, or the main sheet is built for nothing. */
void fb_diagram_view_set_page (FbDiagramView *self, FbPage page);
FbPage fb_diagram_view_get_page (FbDiagramView *self);

/* Returns: (transfer full): the selected items, as FbId, in rising order. A selected wire counts as its tag
 * or, if it has none, as the module that it comes from. */
GArray *fb_diagram_view_dup_selection (FbDiagramView *self);

/* Selects an item and scrolls to it. A variable that has a writer shows as that module. */
void fb_diagram_view_reveal (FbDiagramView *self, FbId id);

/* Adds a module, or a named variable, in a free spot of the view, and selects it. */
void fb_diagram_view_add_module (FbDiagramView *self, const FbAlgorithm *algorithm);
void fb_diagram_view_add_variable (FbDiagramView *self);

/* Where an item, or its @port if that is not NULL, is in the widget; one on another sheet is where its
 * connector is. Returns FALSE if it is not drawn. */
gboolean fb_diagram_view_locate (FbDiagramView *self, const char *name, const char *port,
                                 graphene_rect_t *bounds);
