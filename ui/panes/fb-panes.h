/* The tabs below the diagram: the trend, the tables, Where Used, the events, the problems and the console.
 *
 * They use the window's actions win.show-item (u: an FbId), and win.trend-tag, win.watch-tag, win.where-used,
 * win.list-modules and win.toast (s). */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_PANES (fb_panes_get_type ())
G_DECLARE_FINAL_TYPE (FbPanes, fb_panes, FB, PANES, AdwBin)

/* @session may be NULL. */
void fb_panes_set_session (FbPanes *self, FbSession *session);

/* Adds a pen to the trend, and shows that tab. */
void fb_panes_trend_tag (FbPanes *self, const char *tag);

/* Shows what writes and reads @name, a tag or an item's name. */
void fb_panes_where_used (FbPanes *self, const char *name);

/* Shows the modules of an algorithm or a composite. */
void fb_panes_list_modules (FbPanes *self, const char *algorithm);

/* Adds a row to the watch list that is shown, or to a new one. */
void fb_panes_watch_tag (FbPanes *self, const char *tag);

/* Shows "trend", "variables", "modules", "watch", "uses", "alarms", "events", "problems" or "console", and
 * gives it the focus. */
void fb_panes_show (FbPanes *self, const char *name);

/* Makes a new trend of @tags, and shows it. @chart is "trend", "bars" or "xy". A refusal is a toast. */
void fb_panes_chart_tags (FbPanes *self, const char *const *tags, const char *chart);
