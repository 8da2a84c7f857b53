#include "ui/operate/fb-parts.h"

#include "widgets-lib/instruments/fb-live.h"

static GtkWidget *
add (GtkWidget *box, GtkWidget *widget, const char *style)
{
  g_auto (GStrv) classes = g_strsplit (style ? style : "", " ", -1);

  for (int i = 0; classes[i]; i++)
    gtk_widget_add_css_class (widget, classes[i]);
  if (box)
    gtk_box_append (GTK_BOX (box), widget);
  return widget;
}

GtkWidget *
fb_add_box (GtkWidget *box, GtkOrientation orientation, int spacing, const char *style)
{
  return add (box, gtk_box_new (orientation, spacing), style);
}

GtkWidget *
fb_add_label (GtkWidget *box, const char *text, const char *style)
{
  return add (box,
              g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                            "single-line-mode", TRUE, NULL),
              style);
}

GtkWidget *
fb_add_wrapping_label (GtkWidget *box, const char *style)
{
  return add (box,
              g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                            "visible", FALSE, NULL),
              style);
}

GtkWidget *
fb_add_button (GtkWidget *box, const char *name, const char *label, const char *icon, const char *action)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "name", name, "action-name", action, "valign", GTK_ALIGN_CENTER, NULL);

  if (icon)
    g_object_set (button, "icon-name", icon, "tooltip-text", label, NULL);
  else
    gtk_button_set_label (GTK_BUTTON (button), label);
  fb_name_control (button, label);
  return add (box, button, NULL);
}

void
fb_name_control (gpointer widget, const char *label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
fb_set_style (gpointer widget, const char *css_class, gboolean wanted)
{
  if (!wanted != !gtk_widget_has_css_class (widget, css_class))
    (wanted ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, css_class);
}

void
fb_show_text (GtkWidget *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text ? text : ""))
    gtk_label_set_text (GTK_LABEL (label), text ? text : "");
}

void
fb_show_remark (GtkWidget *label, const char *text)
{
  fb_show_text (label, text);
  gtk_widget_set_visible (label, text != NULL);
}

void
fb_empty_box (GtkWidget *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box));)
    gtk_box_remove (GTK_BOX (box), child);
}

/* ---- Drawing ---- */

static void
end_half_blink (gpointer data)
{
  g_autoptr (GtkWidget) widget = data;

  g_object_set_data (G_OBJECT (widget), "fb-blinking", NULL);
  gtk_widget_queue_draw (widget);
}

FbPanelLook
fb_get_look (GtkWidget *widget, gboolean blinks)
{
  gint64 now_us = g_get_monotonic_time ();

  if (blinks && !g_object_get_data (G_OBJECT (widget), "fb-blinking"))
    {
      g_object_set_data (G_OBJECT (widget), "fb-blinking", widget);
      g_timeout_add_once (fb_blink_get_wait_ms (now_us), end_half_blink, g_object_ref (widget));
    }
  return (FbPanelLook){ .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
                        .blink = fb_blink_is_dark (now_us) };
}

GtkWidget *
fb_drawing_new (int width, int height, GtkDrawingAreaDrawFunc draw, gpointer user_data)
{
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", height, "can-target",
                    FALSE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, user_data, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  return area;
}

static void
draw_marker (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const FbLiveAlarm *alarm = data;
  FbPanelLook look = fb_get_look (GTK_WIDGET (area), alarm->state & FB_LIVE_ALARM_UNACKNOWLEDGED);
  FbFace face = { cr, width, height, 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (area)), &look };

  fb_face_draw_alarm_marker (&face, *alarm, (FbPoint){ width / 2.0, height / 2.0 }, MIN (width, height));
}

GtkWidget *
fb_add_marker (GtkWidget *box, int size)
{
  FbLiveAlarm *alarm = g_new0 (FbLiveAlarm, 1);
  GtkWidget *marker = fb_drawing_new (size, size, draw_marker, alarm);

  g_object_set_data_full (G_OBJECT (marker), "fb-alarm", alarm, g_free);
  gtk_widget_set_valign (marker, GTK_ALIGN_CENTER);
  return add (box, marker, NULL);
}

void
fb_marker_show (GtkWidget *marker, FbLiveAlarm alarm)
{
  FbLiveAlarm *shown = g_object_get_data (G_OBJECT (marker), "fb-alarm");

  if (shown->state != alarm.state || shown->priority != alarm.priority)
    gtk_widget_queue_draw (marker);
  *shown = alarm;
}

/* ---- Commands ---- */

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error) && gtk_widget_get_root (widget))
    gtk_widget_activate_action (widget, "win.toast", "s", error->message);
}

void
fb_submit_from (gpointer widget, FbSession *session, const char *command)
{
  fb_session_submit (session, command, FB_SUBMIT_NONE, on_answered, g_object_ref (widget));
}
