/* One search over the variables, modules, algorithms, composites, sheets and actions.
 *
 * It uses the parent's actions win.show-item, win.add-module, win.trend-tag, win.watch-tag, win.where-used
 * and win.list-modules. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_FINDER (fb_finder_get_type ())
G_DECLARE_FINAL_TYPE (FbFinder, fb_finder, FB, FINDER, AdwWindow)

/* @actions: (nullable): its items are found by their labels, and activated on @parent. */
void fb_finder_present (GtkWindow *parent, FbSession *session, GMenuModel *actions);
