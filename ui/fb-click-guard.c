#include "ui/fb-click-guard.h"

#define ANY_BUTTON (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)

static gboolean
on_event (GtkEventControllerLegacy *controller, GdkEvent *event, gboolean *held)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
    *held = type == GDK_BUTTON_PRESS;
  else if (type == GDK_MOTION_NOTIFY && !(gdk_event_get_modifier_state (event) & ANY_BUTTON))
    {
      /* Only made-up events have no time. A real one means that another surface had the release. */
      if (gdk_event_get_time (event) == GDK_CURRENT_TIME)
        return *held;
      *held = FALSE;
    }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
drop_surface (gpointer popover)
{
  GtkRoot *root = gtk_widget_get_root (popover);
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  if (!root || gtk_widget_get_visible (popover))
    return G_SOURCE_REMOVE;

  /* Keys that go to a widget with no surface are lost. */
  if (focus && (focus == popover || gtk_widget_is_ancestor (focus, popover)) &&
      !gtk_widget_grab_focus (gtk_widget_get_parent (popover)))
    gtk_root_set_focus (root, NULL);
  gtk_widget_unrealize (popover);
  return G_SOURCE_REMOVE;
}

/* GTK 4.8 can go on giving the pointer's events to a popover that was hidden under it. */
static gboolean
on_popover_closed (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  g_idle_add_full (G_PRIORITY_HIGH, drop_surface, g_value_dup_object (values), g_object_unref);
  return TRUE;
}

/* GTK 4.8 would look for a tooltip on a surface that has gone since the pointer moved. It keeps the ID of its
 * timer, so that is put off, not removed. The next move starts a new one. */
static gboolean
on_unrealize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);
  GSource *timer = GTK_IS_POPOVER (widget) || GTK_IS_WINDOW (widget)
                       ? g_main_context_find_source_by_user_data (NULL, gtk_widget_get_display (widget))
                       : NULL;

  if (timer && g_strcmp0 (g_source_get_name (timer), "[gtk] tooltip_popup_timeout") == 0)
    g_source_set_ready_time (timer, -1);
  return TRUE;
}

/* A popover needs its own guard, since its grab keeps events from its window. */
static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GObject *widget = g_value_get_object (values);
  GtkEventController *controller;
  gboolean *held;

  if (!GTK_IS_NATIVE (widget))
    return TRUE;
  held = g_object_get_data (widget, "fb-held");
  if (held)
    {
      *held = FALSE;
      return TRUE;
    }
  held = g_new0 (gboolean, 1);
  g_object_set_data_full (widget, "fb-held", held, g_free);
  controller = gtk_event_controller_legacy_new ();
  g_signal_connect (controller, "event", G_CALLBACK (on_event), held);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_limit (controller, GTK_LIMIT_NONE);
  gtk_widget_add_controller (GTK_WIDGET (widget), controller);
  return TRUE;
}

void
fb_click_guard_start (void)
{
  g_type_class_ref (GTK_TYPE_POPOVER);
  g_signal_add_emission_hook (g_signal_lookup ("closed", GTK_TYPE_POPOVER), 0, on_popover_closed, NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
}

static gboolean
on_secondary_event (GtkEventController *controller, GdkEvent *event, gpointer clicked)
{
  GtkWidget *widget = gtk_event_controller_get_widget (controller);
  GtkNative *native = gtk_widget_get_native (widget);
  GdkEventType type = gdk_event_get_event_type (event);
  double x, y, left, top;

  if ((type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE) ||
      gdk_button_event_get_button (event) != GDK_BUTTON_SECONDARY)
    return GDK_EVENT_PROPAGATE;
  gdk_event_get_position (event, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  if (type == GDK_BUTTON_RELEASE &&
      gtk_widget_translate_coordinates (GTK_WIDGET (native), widget, x - left, y - top, &x, &y))
    ((FbClickFunc) clicked) (widget, x, y);
  return GDK_EVENT_STOP;
}

void
fb_secondary_click_attach (GtkWidget *widget, FbClickFunc clicked)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  g_signal_connect (controller, "event", G_CALLBACK (on_secondary_event), (gpointer) clicked);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
}
