/* What the pointer and the keys do on a surface. */
#include "canvas/fb-surface-private.h"

#define DRAG_THRESHOLD 4 /* pixels */
#define WHEEL_PAN 60     /* pixels to a notch */
#define WHEEL_ZOOM 1.15
#define EDGE_SCROLL_RATE 0.25 /* of the way past the edge, each frame */
#define EDGE_SCROLL_MOST 30

static gboolean
is_selected (FbSurface *self, FbId id)
{
  return g_hash_table_contains (fb_surface_get_selection (self), GUINT_TO_POINTER (id));
}

static void
toggle (FbSurface *self, FbId id)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);

  if (!is_selected (self, id))
    g_array_append_val (ids, id);
  else
    for (guint i = ids->len; i-- > 0;)
      if (g_array_index (ids, FbId, i) == id)
        g_array_remove_index_fast (ids, i);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

static void
update_cursor (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  const char *name = NULL;

  if (priv->gesture == FB_GESTURE_PAN)
    name = "grabbing";
  else if (priv->gesture != FB_GESTURE_NONE || !priv->session)
    return;
  else if (priv->space_held)
    name = "grab";
  else
    name = FB_SURFACE_GET_CLASS (self)->hover (self, fb_viewport_to_sheet (&priv->viewport, priv->pointer));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

/* ---- Drags ---- */

static FbGesture
begin_selecting (FbSurface *self, gboolean extend)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbId id = FB_SURFACE_GET_CLASS (self)->pick (self, priv->press);

  if (!id)
    {
      if (!extend)
        fb_surface_select (self, NULL, 0);
      priv->kept = fb_surface_dup_selection (self);
      return FB_GESTURE_BAND;
    }

  priv->sole = extend ? 0 : id;
  if (extend)
    toggle (self, id);
  else if (!is_selected (self, id))
    fb_surface_select (self, &id, 1);

  if (!is_selected (self, id))
    return FB_GESTURE_NONE;
  fb_surface_begin_move (self);
  return FB_GESTURE_MOVE;
}

static void
stretch_band (FbSurface *self, FbPoint point)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GArray) ids = g_array_copy (priv->kept);

  priv->band = fb_rect_around (priv->press, point, 0.01);
  FB_SURFACE_GET_CLASS (self)->find (self, priv->band, ids);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

static void
follow_pointer (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint point = fb_viewport_to_sheet (&priv->viewport, priv->pointer);
  FbPoint shift = { point.x - priv->press.x, point.y - priv->press.y };

  if (!priv->dragged || priv->gesture == FB_GESTURE_NONE)
    return;

  if (priv->gesture == FB_GESTURE_PAN)
    fb_viewport_pan (&priv->viewport, -shift.x * priv->viewport.zoom, -shift.y * priv->viewport.zoom);
  else if (priv->gesture == FB_GESTURE_MOVE)
    fb_surface_shift_move (self, shift);
  else if (priv->gesture == FB_GESTURE_BAND)
    stretch_band (self, point);
  else
    FB_SURFACE_GET_CLASS (self)->drag_tool (self, point);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
edge_speed (double position, int size)
{
  return round (
      CLAMP ((position - CLAMP (position, 0, size)) * EDGE_SCROLL_RATE, -EDGE_SCROLL_MOST, EDGE_SCROLL_MOST));
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  FbSurfacePrivate *priv = fb_surface_get_private (FB_SURFACE (widget));
  double dx = edge_speed (priv->pointer.x, priv->viewport.width);
  double dy = edge_speed (priv->pointer.y, priv->viewport.height);

  if (priv->gesture == FB_GESTURE_NONE || priv->gesture == FB_GESTURE_PAN || (dx == 0 && dy == 0))
    {
      priv->edge_scroll = 0;
      return G_SOURCE_REMOVE;
    }
  fb_viewport_pan (&priv->viewport, dx, dy);
  follow_pointer (FB_SURFACE (widget));
  return G_SOURCE_CONTINUE;
}

static void
end_gesture (FbSurface *self, gboolean apply)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbGesture gesture = priv->gesture;

  if (gesture == FB_GESTURE_NONE)
    return;

  priv->gesture = FB_GESTURE_NONE;
  if (gesture == FB_GESTURE_MOVE)
    fb_surface_end_move (self, apply);
  else if (gesture == FB_GESTURE_TOOL)
    FB_SURFACE_GET_CLASS (self)->end_tool (self, apply && priv->dragged);

  if (gesture == FB_GESTURE_MOVE && apply && !priv->dragged && priv->sole)
    fb_surface_select (self, &priv->sole, 1);

  g_clear_pointer (&priv->kept, g_array_unref);
  update_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_cancel_gesture (FbSurface *self)
{
  end_gesture (self, FALSE);
}

static void
on_drag_begin (FbSurface *self, double x, double y, GtkGestureSingle *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  GdkModifierType held = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (!priv->session)
    return;

  fb_surface_cancel_gesture (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  priv->pointer = (FbPoint){ x, y };
  priv->press = fb_viewport_to_sheet (&priv->viewport, priv->pointer);
  priv->dragged = FALSE;

  if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && priv->space_held))
    {
      priv->gesture = FB_GESTURE_PAN;
      gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    }
  else if (button == GDK_BUTTON_PRIMARY)
    {
      FbPress press = FB_SURFACE_GET_CLASS (self)->press (self, priv->press);

      if (press == FB_PRESS_SELECTS)
        priv->gesture = begin_selecting (self, (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
      else if (press == FB_PRESS_STARTS_TOOL)
        priv->gesture = FB_GESTURE_TOOL;
    }
  update_cursor (self);
}

static void
on_drag_update (FbSurface *self, double dx, double dy, GtkGestureDrag *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint start;

  if (priv->gesture == FB_GESTURE_NONE || (!priv->dragged && hypot (dx, dy) < DRAG_THRESHOLD))
    return;

  if (!priv->dragged)
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  priv->pointer = (FbPoint){ start.x + dx, start.y + dy };
  priv->dragged = TRUE;
  follow_pointer (self);

  if (!priv->edge_scroll)
    priv->edge_scroll = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
}

static void
on_drag_end (FbSurface *self, double dx, double dy, GtkGestureDrag *gesture)
{
  end_gesture (self, TRUE);
}

/* ---- Clicks, motion and the wheel ---- */

void
fb_surface_show_menu (FbSurface *self, FbPoint point)
{
  g_autoptr (GMenuModel) menu = FB_SURFACE_GET_CLASS (self)->create_menu (self, point);

  fb_surface_pop_up (self, menu, point);
}

static void
on_pressed (FbSurface *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint point = fb_viewport_to_sheet (&priv->viewport, (FbPoint){ x, y });
  FbId id;

  if (!priv->session || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_SECONDARY)
    return;

  fb_surface_cancel_gesture (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  id = FB_SURFACE_GET_CLASS (self)->pick (self, point);
  if (!is_selected (self, id))
    fb_surface_select (self, &id, id != 0);
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  fb_surface_show_menu (self, point);
}

static void
on_released (FbSurface *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbId id;

  if (!priv->session || n_press != 2 || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return;

  id = FB_SURFACE_GET_CLASS (self)->pick (self, priv->press);
  if (id)
    g_signal_emit_by_name (self, "item-activated", id);
}

/* While a menu is open, its commands go on meaning the place where it was asked for. */
static gboolean
menu_is_open (FbSurface *self)
{
  GtkWidget *popover = fb_surface_get_private (self)->popover;

  return popover && gtk_widget_get_visible (popover);
}

gboolean
fb_surface_is_busy (FbSurface *self)
{
  return fb_surface_get_private (self)->gesture != FB_GESTURE_NONE || menu_is_open (self);
}

static void
on_motion (FbSurface *self, double x, double y)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (menu_is_open (self))
    return;
  priv->pointer = (FbPoint){ x, y };
  priv->has_pointer = TRUE;
  update_cursor (self);
}

static void
on_leave (FbSurface *self)
{
  if (!menu_is_open (self))
    fb_surface_get_private (self)->has_pointer = FALSE;
}

static gboolean
on_scroll (FbSurface *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  GdkModifierType held = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PAN : 1;

  if (held & GDK_CONTROL_MASK)
    fb_surface_zoom (self, priv->viewport.zoom * pow (WHEEL_ZOOM, -dy * pixels / WHEEL_PAN));
  else if (held & GDK_SHIFT_MASK)
    fb_viewport_pan (&priv->viewport, dy * pixels, dx * pixels);
  else
    fb_viewport_pan (&priv->viewport, dx * pixels, dy * pixels);

  follow_pointer (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

/* ---- Keys that are held, rather than bound ---- */

static void
hold_space (FbSurface *self, gboolean held)
{
  fb_surface_get_private (self)->space_held = held;
  update_cursor (self);
}

static gboolean
on_key_pressed (FbSurface *self, guint key, guint code, GdkModifierType held)
{
  if (key != GDK_KEY_space || menu_is_open (self) || (held & gtk_accelerator_get_default_mod_mask ()))
    return GDK_EVENT_PROPAGATE;
  hold_space (self, TRUE);
  return GDK_EVENT_STOP;
}

static void
on_key_released (FbSurface *self, guint key)
{
  if (key == GDK_KEY_space)
    hold_space (self, FALSE);
}

static void
on_focus_leave (FbSurface *self)
{
  hold_space (self, FALSE);
}

static gpointer
add (FbSurface *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
fb_surface_add_controllers (FbSurface *self)
{
  gpointer drag = add (self, gtk_gesture_drag_new ());
  gpointer click = add (self, gtk_gesture_click_new ());
  gpointer motion = add (self, gtk_event_controller_motion_new ());
  gpointer scroll = add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  gpointer keys = add (self, gtk_event_controller_key_new ());
  gpointer focus = add (self, gtk_event_controller_focus_new ());

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (fb_surface_cancel_gesture), self);

  gtk_gesture_single_set_button (click, 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_leave), self);
}
