#pragma once

#include "canvas/fb-pens.h"
#include "ui/charts/fb-bars.h"
#include "ui/charts/fb-legend.h"
#include "ui/charts/fb-lineage.h"
#include "ui/charts/fb-trend-view.h"
#include "widgets-lib/fb-time-window.h"
#include "widgets-lib/fb-trend-chart.h"

typedef enum
{
  FB_CHART_TREND,
  FB_CHART_BARS,
  FB_CHART_XY,
} FbChartKind;

/* The words of `chart=` and `axes=`, by FbChartKind and FbAxes. */
extern const char *const fb_chart_words[], *const fb_axes_words[];

/* At most so much of the span is right of the present, for a forecast or a recording. */
#define FB_FORECAST_LEAD 0.75

/* Columns of a recording, each with the variable that it measures, or none. Views share it as a GRcBox. */
typedef struct
{
  char *name;
  gint64 end_us;
  int n_pens;
  FbPen *pens[FB_MAX_PENS];
  FbRef variables[FB_MAX_PENS];
} FbMeasured;

struct _FbTrendView
{
  GtkBox parent_instance;

  GtkStack *stack;
  AdwStatusPage *empty;
  GtkWidget *area, *now_button;
  GtkButton *stop_button;
  GtkLabel *remark;
  FbLegend *legend;
  GtkWidget *tools, *cursors_button;
  GtkMenuButton *group_button, *span_button, *compare_button, *menu_button;
  GtkLabel *group_label;

  FbSession *session; /* NULL once disposed */
  FbTrendViewFlags flags;
  GActionMap *actions;
  FbPens *pens;
  FbBars *bars;
  FbMeasurer *measurer;
  FbLineage *lineage;
  GCancellable *exporting;

  guint branch; /* the present one, as `lineage` knows it */
  struct
  {
    guint branch; /* or 0 */
    char *name;
    FbPens *pens;
    GCancellable *asking;
    gint64 read_us; /* the time of the legend's values */
  } compared;
  struct
  {
    GArray *alarms;              /* of FbMarker; NULL if there is no forecast */
    FbPen *pens[2][FB_MAX_PENS]; /* the second are faint */
    guint branch;
    gint64 from_us, end_us;
  } forecast;
  FbMeasured *measured;          /* or NULL */
  FbPen *stand_ins[FB_MAX_PENS]; /* for each of its columns that is by itself, a pen with no samples */
  FbPen *measured_beside[2 * FB_MAX_PENS], *with_stand_ins[4][2 * FB_MAX_PENS]; /* what a chart points to */

  FbId trend; /* or 0 */
  FbChartKind kind, announced_kind;
  FbAxes axes;
  FbReference reference;
  gint64 span_us; /* as chosen, whatever the zoom */
  FbTimeWindow window;
  gboolean shows_markers, shows_cursors;
  gint64 cursors_us[2];

  gint64 rest_until_us; /* on the monotonic clock: new samples are not drawn before then */
  guint rest_timer;

  FbRect plot;     /* as last drawn */
  FbPoint pointer; /* negative if it is elsewhere */
  double band_x[2];
  struct
  {
    enum
    {
      FB_DRAG_PANS,
      FB_DRAG_ZOOMS,
      FB_DRAG_MOVES_CURSOR,
    } does;
    int cursor;
    double start_x;
    gint64 from_us;
    gboolean has_moved;
  } drag;
};

gint64 fb_trend_view_get_now (FbTrendView *self);

/* The latest time that it may show. That is after the present if there is something to see there. */
gint64 fb_trend_view_get_horizon (FbTrendView *self);

/* Shows what the fields now say. */
void fb_trend_view_update (FbTrendView *self);

/* The same, after a change of the cursors. */
void fb_trend_view_measure (FbTrendView *self);

/* The trend's name, or else that of its first pen. */
const char *fb_trend_view_get_title (FbTrendView *self);

/* fb-trend-view-draw.c */
void fb_trend_view_add_drawing (FbTrendView *self);

/* For what the plant does. What the user does is drawn at once. */
void fb_trend_view_draw_soon (FbTrendView *self);

/* The trend as it is on the screen, but for the pointer. The caller frees its markers. */
FbTrendChart fb_trend_view_describe (FbTrendView *self, int width, int height);

/* Draws @chart as the kind that is shown. Returns the plot. */
FbRect fb_trend_view_draw (FbTrendView *self, const FbTrendChart *chart, cairo_t *cr, PangoContext *context);

/* fb-trend-view-compare.c. The first takes 0 for none, and also takes up a change of the pens. */
void fb_trend_view_compare (FbTrendView *self, guint branch);
void fb_trend_view_read_compared (FbTrendView *self);
void fb_trend_view_follow_branch (FbTrendView *self);
gboolean fb_trend_view_can_compare (FbTrendView *self);
void fb_trend_view_fill_comparisons (FbTrendView *self, GMenu *menu);

/* fb-trend-view-forecast.c. The first does not update the view. */
void fb_trend_view_drop_forecast (FbTrendView *self);
gboolean fb_trend_view_is_forecast_stale (FbTrendView *self);

/* fb-trend-view-recording.c. The second takes a reference, or NULL, and does not update the view. The last
 * adds to a chart that has the live pens. */
void fb_trend_view_ask_for_recording (FbTrendView *view);
void fb_trend_view_set_measured (FbTrendView *self, FbMeasured *measured);
gboolean fb_trend_view_shows_measured (FbTrendView *self);
void fb_trend_view_add_measured (FbTrendView *self, FbTrendChart *chart);

/* fb-trend-view-input.c */
void fb_trend_view_add_input (FbTrendView *self);

/* fb-trend-view-actions.c: the group "chart". */
void fb_trend_view_add_actions (FbTrendView *self);
void fb_trend_view_update_actions (FbTrendView *self);

/* fb-trend-view-menus.c */
void fb_trend_view_add_menus (FbTrendView *self);
void fb_trend_view_pop_up_menu (FbTrendView *self, FbPoint point);

/* fb-trend-view-edits.c. Each does nothing unless the view may edit. */
void fb_trend_view_remove_tag (FbTrendView *self, const char *tag);
void fb_trend_view_store (FbTrendView *self, const char *key, const char *value);
void fb_trend_view_rename (FbTrendView *self);
void fb_trend_view_delete (FbTrendView *self);

/* fb-trend-view-export.c: asks for a file, and writes the "csv", "png", "svg" or "pdf". */
void fb_trend_view_export (FbTrendView *self, const char *suffix);
