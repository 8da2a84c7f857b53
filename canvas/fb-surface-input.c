/* What the pointer and the keys do on a surface. */
#include "canvas/fb-surface-private.h"

#define DRAG_THRESHOLD 4 /* pixels */
#define WHEEL_PAN 60     /* pixels to a notch */
#define WHEEL_ZOOM 1.15

/* ---- Drags ---- */

static void
on_drag_begin (FbSurface *self, double x, double y, GtkGestureSingle *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  GdkModifierType held = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);
  gboolean pans = priv->reach != FB_REACH_NONE &&
                  (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && priv->space_held));

  if (!priv->session)
    return;

  fb_surface_cancel_gesture (self);
  if (priv->reach <= FB_REACH_SELECT)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  priv->pointer = (FbPoint){ x, y };
  priv->press = fb_viewport_to_sheet (&priv->viewport, priv->pointer);
  priv->dragged = FALSE;

  if (pans || (button == GDK_BUTTON_PRIMARY && priv->reach <= FB_REACH_SELECT))
    fb_surface_begin_gesture (self, pans, (held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
  if (pans || priv->dragged)
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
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
  fb_surface_follow_pointer (self);
}

static void
on_drag_end (FbSurface *self, double dx, double dy, GtkGestureDrag *gesture)
{
  fb_surface_end_gesture (self, TRUE);
}

/* ---- Clicks, motion and the wheel ---- */

void
fb_surface_show_menu (FbSurface *self, FbPoint point)
{
  g_autoptr (GMenuModel) menu = FB_SURFACE_GET_CLASS (self)->create_menu (self, point);

  if (menu)
    fb_surface_pop_up (self, menu, point);
}

static void
ask_for_menu (FbSurface *self, FbPoint point)
{
  FbId id = FB_SURFACE_GET_CLASS (self)->pick (self, point);

  if (!fb_surface_is_selected (self, id))
    fb_surface_select (self, &id, id != 0);
  fb_surface_show_menu (self, point);
}

/* A menu that opens on the press takes the release, and GTK then loses count of the buttons that are down. */
static void
on_released (FbSurface *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  guint button = gtk_gesture_single_get_current_button (gesture);
  FbId id;

  if (!priv->session || priv->dragged)
    return;

  if (button == GDK_BUTTON_SECONDARY)
    ask_for_menu (self, priv->press);
  else if (button == GDK_BUTTON_PRIMARY && !FB_SURFACE_GET_CLASS (self)->click (self, priv->press, n_press) &&
           n_press == 2 && (id = FB_SURFACE_GET_CLASS (self)->pick (self, priv->press)))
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
  fb_surface_update_cursor (self);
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

  if (priv->reach == FB_REACH_NONE)
    return GDK_EVENT_PROPAGATE;
  if (held & GDK_CONTROL_MASK)
    fb_surface_zoom (self, priv->viewport.zoom * pow (WHEEL_ZOOM, -dy * pixels / WHEEL_PAN));
  else if (held & GDK_SHIFT_MASK)
    fb_viewport_pan (&priv->viewport, dy * pixels, dx * pixels);
  else
    fb_viewport_pan (&priv->viewport, dx * pixels, dy * pixels);

  fb_surface_follow_pointer (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

/* ---- Keys that are held, rather than bound ---- */

static void
hold_space (FbSurface *self, gboolean held)
{
  fb_surface_get_private (self)->space_held = held;
  fb_surface_update_cursor (self);
}

static gboolean
on_key_pressed (FbSurface *self, guint key, guint code, GdkModifierType held)
{
  if (key != GDK_KEY_space || fb_surface_get_private (self)->reach > FB_REACH_SELECT || menu_is_open (self) ||
      (held & gtk_accelerator_get_default_mod_mask ()))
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

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_leave), self);
}
