/* A trend, a bar chart or an X-Y plot of a trend item or of some variables, live and with its past.
 *
 * It uses the window's actions win.toast (s), win.show-item (u) and those of a tag's menu.
 *
 * Signals:
 *   pens-changed ()   its pens or the kind of chart
 */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

typedef enum
{
  FB_TREND_VIEW_PLAIN = 0,        /* the chart alone, as in a faceplate */
  FB_TREND_VIEW_LEGEND = 1 << 0,  /* the pens and their values, beside it */
  FB_TREND_VIEW_TOOLBAR = 1 << 1, /* its tools, above it */
  FB_TREND_VIEW_GROUPS = 1 << 2,  /* it shows one of the model's trends, and its tools choose which */
  FB_TREND_VIEW_EDITS =
      1 << 3, /* it changes the model: pens, span and axes, new, renamed and deleted trends */
} FbTrendViewFlags;

#define FB_TYPE_TREND_VIEW (fb_trend_view_get_type ())
G_DECLARE_FINAL_TYPE (FbTrendView, fb_trend_view, FB, TREND_VIEW, GtkBox)

/* It serves @session for life. */
GtkWidget *fb_trend_view_new (FbSession *session, FbTrendViewFlags flags);

void fb_trend_view_set_trend (FbTrendView *self, FbId trend);

/* Shows up to FB_MAX_PENS variables that are no item of the model. */
void fb_trend_view_set_variables (FbTrendView *self, const FbRef *variables, int n_variables, gint64 span_us);

/* Without FB_TREND_VIEW_TOOLBAR, its tools are for the owner to place. Returns: (transfer none). */
GtkWidget *fb_trend_view_get_tools (FbTrendView *self);

/* Puts @button among those tools. */
void fb_trend_view_add_tool (FbTrendView *self, GtkWidget *button);

/* Those of its pens; none unless it is a chart against time. */
const FbRef *fb_trend_view_get_variables (FbTrendView *self, int *n_variables);

/* A forecast is drawn as dashed pens to the right of the present, with hollow markers for its alarms. This
 * drops the last one, and makes room as far as @end_us. It ends by itself when the clock goes back or reaches
 * that time, or the branch or the pens change; what is added after that is ignored. */
void fb_trend_view_begin_forecast (FbTrendView *self, gint64 end_us);
void fb_trend_view_end_forecast (FbTrendView *self);

/* Times rise. A bad value is NAN. What @is_faint is a second forecast, behind the first. */
void fb_trend_view_add_forecast_sample (FbTrendView *self, FbRef variable, gint64 time_us, double value,
                                        gboolean is_faint);
void fb_trend_view_add_forecast_alarm (FbTrendView *self, gint64 time_us, const char *text,
                                       gboolean is_faint);

/* These need FB_TREND_VIEW_EDITS, and a refusal is a toast. The first also makes a trend if there is none. */
void fb_trend_view_add_tag (FbTrendView *self, const char *tag);

/* Makes a trend of @tags, and shows it. @chart is "trend", "bars" or "xy". */
void fb_trend_view_create (FbTrendView *self, const char *const *tags, const char *chart);
