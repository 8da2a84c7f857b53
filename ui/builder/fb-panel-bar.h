/* The bar above a panel or a symbol: the switch between Edit and Try, and the tools for what is selected. */
#pragma once

#include "canvas/panel/fb-panel-view.h"

#include <adwaita.h>

#define FB_TYPE_PANEL_BAR (fb_panel_bar_get_type ())
G_DECLARE_FINAL_TYPE (FbPanelBar, fb_panel_bar, FB, PANEL_BAR, AdwBin)

/* @view must outlive it. */
GtkWidget *fb_panel_bar_new (FbPanelView *view);

/* Takes what it says of @item, the view's panel or symbol, from the model again. */
void fb_panel_bar_refresh (FbPanelBar *self, const FbModel *model, const FbItem *item);

/* Goes to Try for good, and takes the tools away. */
void fb_panel_bar_lock (FbPanelBar *self);

/* Goes back to Edit, unless it is locked. */
void fb_panel_bar_edit (FbPanelBar *self);

/* How many instruments are of the type @symbol. */
guint fb_symbol_count_uses (const FbModel *model, const FbItem *symbol);
