#include "ui/charts/fb-trend-view.h"

#include "canvas/fb-pens.h"
#include "widgets-lib/fb-trend-chart.h"

struct _FbTrendView
{
  GtkBox parent_instance;

  FbSession *session;
  FbPens *pens;
  GtkWidget *area, *tools;
  gint64 span_us;
};

G_DEFINE_FINAL_TYPE (FbTrendView, fb_trend_view, GTK_TYPE_BOX)

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  FbTrendView *self = user_data;
  FbTrendChart chart = { fb_pens_get (self->pens),
                         fb_pens_count (self->pens),
                         0,
                         self->span_us,
                         width,
                         height,
                         1,
                         adw_style_manager_get_dark (adw_style_manager_get_default ()),
                         .cursor_x = -1 };

  chart.from_us = MAX (fb_session_get_status (self->session)->time_us - self->span_us, 0);
  fb_pens_follow (self->pens, self->span_us, width);
  fb_trend_chart_draw (&chart, cr, gtk_widget_get_pango_context (GTK_WIDGET (area)));
}

static void
on_pens_changed (gboolean renewed, gpointer self)
{
  gtk_widget_queue_draw (FB_TREND_VIEW (self)->area);
}

GtkWidget *
fb_trend_view_new (FbSession *session, FbTrendViewFlags flags)
{
  FbTrendView *self = g_object_new (FB_TYPE_TREND_VIEW, NULL);

  self->session = session;
  self->pens = fb_pens_new (session, on_pens_changed, self);
  return GTK_WIDGET (self);
}

void
fb_trend_view_set_trend (FbTrendView *self, FbId trend)
{
  fb_pens_set_trend (self->pens, trend);
}

void
fb_trend_view_set_variables (FbTrendView *self, const FbRef *variables, int n_variables, gint64 span_us)
{
  self->span_us = span_us;
  fb_pens_set_variables (self->pens, variables, n_variables);
}

GtkWidget *
fb_trend_view_get_tools (FbTrendView *self)
{
  return self->tools;
}

static void
fb_trend_view_dispose (GObject *object)
{
  g_clear_pointer (&FB_TREND_VIEW (object)->pens, fb_pens_free);
  g_clear_object (&FB_TREND_VIEW (object)->tools);
  G_OBJECT_CLASS (fb_trend_view_parent_class)->dispose (object);
}

static void
fb_trend_view_class_init (FbTrendViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fb_trend_view_dispose;
}

static void
fb_trend_view_init (FbTrendView *self)
{
  self->span_us = FB_TREND_SPAN_US;
  self->tools = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  gtk_box_append (GTK_BOX (self), self->area);
}
