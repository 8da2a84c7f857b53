#include "ui/tuning/fb-response-chart.h"

#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-trend-chart.h"

#define LANE_HEIGHT 84 /* at least */
#define AXIS_HEIGHT 24
#define DIVISIONS 5
#define HEADROOM 0.06

/* How far a former curve may widen the scale on each side, in spans of the others. Beside measured
 * data it is little, since what matters there is how closely they are followed. */
#define FORMER_REACH 4
#define FORMER_REACH_IN_FIT 0.25

typedef struct
{
  double min, max;
} Extent;

struct _FbResponseChart
{
  GtkDrawingArea parent_instance;

  GPtrArray *pens;
  gint64 from_us, to_us, divide_us;
  char *divide_label;
  double pointer_x;
  int n_lanes;

  /* Of the last lane. */
  int leader;
  char *unit;
  Extent kept, whole;
  double former_reach;
};

G_DEFINE_FINAL_TYPE (FbResponseChart, fb_response_chart, GTK_TYPE_DRAWING_AREA)

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FbResponseChart *self = FB_RESPONSE_CHART (area);
  FbTrendChart chart = {
    .pens = (FbPen *const *) self->pens->pdata,
    .n_pens = (int) self->pens->len,
    .span_us = MAX (self->to_us - self->from_us, 1),
    .width = width,
    .height = height,
    .scale = gtk_widget_get_scale_factor (GTK_WIDGET (area)),
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .cursor_x = self->pointer_x,
    .has_given_scales = TRUE,
    .is_thinned = TRUE,
    .is_clipped = TRUE,
    .now_us = self->divide_us,
    .now_label = self->divide_label,
  };

  if (chart.n_pens > 0)
    fb_trend_chart_draw (&chart, cr, gtk_widget_get_pango_context (GTK_WIDGET (area)));
}

void
fb_response_chart_add_lane (FbResponseChart *self, const char *unit)
{
  self->leader = (int) self->pens->len;
  self->kept = self->whole = (Extent){ INFINITY, -INFINITY };
  self->former_reach = FORMER_REACH;
  g_free (self->unit);
  self->unit = unit && *unit ? g_strdup (unit) : NULL;
}

static void
set_scale (FbResponseChart *self)
{
  FbPen *leader = self->pens->pdata[self->leader];
  Extent shown = self->whole;
  double reach = (self->kept.max - self->kept.min) * self->former_reach, room;

  if (reach > 0)
    shown = (Extent){ MAX (shown.min, self->kept.min - reach), MIN (shown.max, self->kept.max + reach) };
  if (shown.min > shown.max)
    shown = (Extent){ 0, 1 };
  room = (shown.max - shown.min) * HEADROOM;

  leader->axis = (FbAxis){ 0 };
  if (isnormal (room) && room > fabs (shown.max) * 1e-9)
    fb_axis_set_range (&leader->axis, shown.min - room, shown.max + room, DIVISIONS);
  else
    fb_axis_follow (&leader->axis, shown.min, shown.max, DIVISIONS);
}

static void
widen (Extent *self, double value)
{
  if (isfinite (value))
    *self = (Extent){ MIN (self->min, value), MAX (self->max, value) };
}

void
fb_response_chart_add_curve (FbResponseChart *self, const char *name, FbCurveKind kind, const GArray *points)
{
  static const int inks[] = {
    [FB_CURVE_FOUND] = 0,    [FB_CURVE_FORMER] = 1,   [FB_CURVE_TARGET] = 4 + FB_N_INKS / 2,
    [FB_CURVE_MEASURED] = 4, [FB_CURVE_RESIDUAL] = 2,
  };
  FbPen *pen;

  if (!points || points->len == 0)
    return;
  pen = fb_pen_new (inks[kind]);
  fb_pen_set_label (pen, name, self->unit);
  pen->leader = self->leader;
  for (guint i = 0; i < points->len; i++)
    {
      FbTimedValue point = g_array_index (points, FbTimedValue, i);

      if (point.time_us < self->from_us || point.time_us >= self->to_us)
        continue;
      fb_series_append (pen->series, point.time_us - self->from_us, point.value);
      widen (&self->whole, point.value);
      if (kind != FB_CURVE_FORMER)
        widen (&self->kept, point.value);
    }

  if (kind == FB_CURVE_MEASURED)
    self->former_reach = FORMER_REACH_IN_FIT;
  self->n_lanes += self->leader == (int) self->pens->len;
  g_ptr_array_add (self->pens, pen);
  set_scale (self);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self), self->n_lanes * LANE_HEIGHT + AXIS_HEIGHT);
}

void
fb_response_chart_divide (FbResponseChart *self, gint64 time_us, const char *label)
{
  self->divide_us = time_us - self->from_us;
  g_free (self->divide_label);
  self->divide_label = g_strdup (label);
}

static void
on_motion (FbResponseChart *self, double x)
{
  self->pointer_x = x;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (FbResponseChart *self)
{
  on_motion (self, -1);
}

static void
fb_response_chart_finalize (GObject *object)
{
  FbResponseChart *self = FB_RESPONSE_CHART (object);

  g_ptr_array_unref (self->pens);
  g_free (self->divide_label);
  g_free (self->unit);
  G_OBJECT_CLASS (fb_response_chart_parent_class)->finalize (object);
}

static void
fb_response_chart_class_init (FbResponseChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_response_chart_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fb_response_chart_init (FbResponseChart *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->pens = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_pen_free);
  self->pointer_x = -1;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

FbResponseChart *
fb_add_response_chart (GtkWidget *box, const char *title, gint64 from_us, gint64 to_us)
{
  FbResponseChart *self = g_object_new (FB_TYPE_RESPONSE_CHART, "hexpand", TRUE, "vexpand", TRUE, NULL);
  GtkWidget *card = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 2, "card chart");

  self->from_us = from_us;
  self->to_us = to_us;
  fb_add_label (card, title, "heading");
  fb_name_control (self, title);
  gtk_box_append (GTK_BOX (card), GTK_WIDGET (self));
  return self;
}
