/* The pointer and the keyboard on a trend view's chart. */
#include "canvas/fb-drag.h"
#include "ui/charts/fb-trend-view-private.h"

#define ZOOM_STEP 1.25
#define KEY_ZOOM 2.0
#define PAN_STEP 0.1
#define REACH 6             /* of a cursor's handle, and of a click that is no drag */
#define LIVE_EDGE 0.9       /* a zoom to the right of this stays live */
#define PIXELS_PER_CLICK 30 /* of the wheel, on a touchpad */

static gboolean
has_time_axis (FbTrendView *self)
{
  return self->kind == FB_CHART_TREND && !fb_rect_is_empty (self->plot);
}

static double
get_fraction (FbTrendView *self, double x)
{
  return CLAMP ((x - self->plot.x) / self->plot.width, 0, 1);
}

static void
zoom (FbTrendView *self, double factor, double fraction)
{
  gint64 now_us = fb_trend_view_get_horizon (self);
  double present = (double) (now_us - self->window.from_us) / (double) self->window.span_us;

  if (self->window.is_live && (fraction >= LIVE_EDGE * present || factor > 1))
    fb_time_window_show (&self->window, (double) now_us, (double) self->window.span_us * factor, now_us);
  else
    fb_time_window_zoom (&self->window, factor, fraction, now_us);
  fb_trend_view_update (self);
}

static void
pan (FbTrendView *self, gint64 from_us, double spans)
{
  double span_us = (double) self->window.span_us;

  fb_time_window_show (&self->window, (double) from_us + spans * span_us, span_us,
                       fb_trend_view_get_horizon (self));
  fb_trend_view_update (self);
}

/* ---- The pointer ---- */

static double
get_distance (FbTrendView *self, int cursor, double x)
{
  double fraction =
      (double) (self->cursors_us[cursor] - self->window.from_us) / (double) self->window.span_us;

  return fabs (self->plot.x + fraction * self->plot.width - x);
}

static int
find_nearer_cursor (FbTrendView *self, double x)
{
  return get_distance (self, 1, x) < get_distance (self, 0, x);
}

static gboolean
is_on_cursor (FbTrendView *self, double x)
{
  return self->shows_cursors && has_time_axis (self) &&
         get_distance (self, find_nearer_cursor (self, x), x) <= REACH;
}

static void
move_cursor (FbTrendView *self, double x)
{
  self->cursors_us[self->drag.cursor] =
      fb_time_window_pick (&self->window, get_fraction (self, x), self->plot.width);
  fb_trend_view_measure (self);
}

static void
on_motion (FbTrendView *self, double x, double y)
{
  if (fb_point_equal (self->pointer, (FbPoint){ x, y }))
    return;

  self->pointer = (FbPoint){ x, y };
  gtk_widget_set_cursor_from_name (self->area, is_on_cursor (self, x) ? "col-resize" : NULL);
  gtk_widget_queue_draw (self->area);
}

static void
on_leave (FbTrendView *self)
{
  on_motion (self, -1, -1);
}

static void
on_drag_begin (FbTrendView *self, double x, double y, GtkEventController *gesture)
{
  gboolean has_shift = (gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK) != 0;

  gtk_widget_grab_focus (self->area);
  self->drag.does = has_shift || y > self->plot.y + self->plot.height ? FB_DRAG_ZOOMS
                    : is_on_cursor (self, x)                          ? FB_DRAG_MOVES_CURSOR
                                                                      : FB_DRAG_PANS;
  self->drag.cursor = find_nearer_cursor (self, x);
  self->drag.start_x = x;
  self->drag.from_us = self->window.from_us;
}

static void
on_drag_update (FbTrendView *self, double dx)
{
  self->drag.has_moved |=
      has_time_axis (self) && (fabs (dx) > REACH || self->drag.does == FB_DRAG_MOVES_CURSOR);
  if (!self->drag.has_moved || !has_time_axis (self))
    return;

  if (self->drag.does == FB_DRAG_PANS)
    pan (self, self->drag.from_us, -dx / self->plot.width);
  else if (self->drag.does == FB_DRAG_MOVES_CURSOR)
    move_cursor (self, self->drag.start_x + dx);
  else
    {
      self->band_x[0] = self->drag.start_x;
      self->band_x[1] = self->drag.start_x + dx;
      gtk_widget_queue_draw (self->area);
    }
}

static void
on_drag_end (FbTrendView *self)
{
  double from = get_fraction (self, MIN (self->band_x[0], self->band_x[1]));
  double to = get_fraction (self, MAX (self->band_x[0], self->band_x[1]));
  double span_us = (double) self->window.span_us;

  if (has_time_axis (self) && (to - from) * self->plot.width > REACH)
    fb_time_window_show (&self->window, (double) self->window.from_us + from * span_us, (to - from) * span_us,
                         fb_trend_view_get_horizon (self));
  else if (has_time_axis (self) && !self->drag.has_moved && self->shows_cursors)
    move_cursor (self, self->drag.start_x);

  self->band_x[0] = self->band_x[1] = 0;
  self->drag.has_moved = FALSE;
  fb_trend_view_update (self);
}

static gboolean
on_scroll (FbTrendView *self, double dx, double dy, GtkEventControllerScroll *wheel)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (wheel));
  double unit = gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_CLICK;

  if (self->kind == FB_CHART_BARS)
    return FALSE;

  if (fabs (dx) > fabs (dy) || (state & GDK_SHIFT_MASK))
    pan (self, self->window.from_us, (dx + dy) / unit * PAN_STEP);
  else
    zoom (self, pow (ZOOM_STEP, dy / unit), has_time_axis (self) ? get_fraction (self, self->pointer.x) : 1);
  return TRUE;
}

static void
on_menu (FbTrendView *self, int n_presses, double x, double y)
{
  fb_trend_view_pop_up_menu (self, (FbPoint){ x, y });
}

static gboolean
on_tooltip (FbTrendView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  FbTrendChart chart = fb_trend_view_describe (self, 0, 0);
  g_autoptr (GArray) markers = (GArray *) chart.markers;
  g_autofree char *text = fb_trend_chart_describe_markers (&chart, self->plot, (FbPoint){ x, y });

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && !by_keyboard;
}

static gboolean
on_drop (FbTrendView *self, const GValue *tag)
{
  fb_trend_view_add_tag (self, g_value_get_boxed (tag));
  return TRUE;
}

/* ---- The keyboard ---- */

static gboolean
nudge_cursor (FbTrendView *self, int cursor, int way)
{
  if (!self->shows_cursors)
    return FALSE;
  self->cursors_us[cursor] += way * fb_time_axis_get_step ((double) self->window.span_us / 200);
  fb_trend_view_measure (self);
  return TRUE;
}

static gboolean
take_plain_key (FbTrendView *self, guint key, int way)
{
  int pages = (key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up);
  int closer = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if (way != 0 || pages != 0)
    pan (self, self->window.from_us, way * PAN_STEP + pages);
  else if (closer != 0)
    zoom (self, pow (KEY_ZOOM, -closer), self->window.is_live ? 1 : 0.5);
  else if (key == GDK_KEY_Home)
    pan (self, 0, 0);
  else if (key == GDK_KEY_End)
    gtk_widget_activate_action (self->area, "chart.now", NULL);
  else if (key == GDK_KEY_0)
    gtk_widget_activate_action (self->area, "chart.whole", NULL);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_c || (key == GDK_KEY_Escape && self->shows_cursors))
    gtk_widget_activate_action (self->area, "chart.cursors", NULL);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key (FbTrendView *self, guint key, guint code, GdkModifierType state)
{
  int way = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (state & GDK_SHIFT_MASK)))
    fb_trend_view_pop_up_menu (self, fb_rect_centre (self->plot));
  else if (way != 0 && (state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)))
    return nudge_cursor (self, (state & GDK_CONTROL_MASK) != 0, way);
  else
    return self->kind != FB_CHART_BARS && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
           take_plain_key (self, key, way);
  return TRUE;
}

/* Returns @controller. */
static gpointer
add (FbTrendView *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_object (controller, signal, handler, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_IS_DROP_TARGET (controller) ? GTK_WIDGET (self) : self->area, controller);
  return controller;
}

void
fb_trend_view_add_input (FbTrendView *self)
{
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  GtkEventController *motion =
      add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  g_signal_connect_object (drag, "drag-update", G_CALLBACK (on_drag_update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "leave", G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_tooltip), self);
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
  gtk_gesture_single_set_button (add (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_menu)),
                                 GDK_BUTTON_SECONDARY);
  if (self->flags & FB_TREND_VIEW_EDITS)
    add (self, gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY), "drop", G_CALLBACK (on_drop));
}
