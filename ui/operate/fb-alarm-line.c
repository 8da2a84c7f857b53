#include "ui/operate/fb-alarm-line.h"

#include "canvas/fb-menu.h"
#include "ui/operate/fb-audience.h"
#include "ui/operate/fb-parts.h"
#include "ui/panes/fb-menus.h"
#include "widgets-lib/fb-format.h"

struct _FbAlarmLine
{
  GtkButton parent_instance;

  GtkWidget *marker, *time, *name, *message, *first_out, *value, *state;
  FbId id;
};

G_DEFINE_FINAL_TYPE (FbAlarmLine, fb_alarm_line, GTK_TYPE_BUTTON)

void
fb_alarm_line_show (FbAlarmLine *self, const FbModel *model, const FbAlarmRow *row)
{
  const FbItem *alarm = row ? fb_model_get (model, row->status.id) : NULL;
  g_autofree char *time = row ? fb_format_clock (row->status.since_us, 1) : NULL;
  g_autofree char *value = row ? fb_alarm_row_dup_value (row, model) : NULL;
  /* Translators: the value with which an alarm came */
  g_autofree char *came = value ? g_strdup_printf (_ ("came at %s"), value) : NULL;
  g_autofree char *spoken = row ? g_strjoin (_ (", "), alarm->name, fb_alarm_get_message (model, alarm),
                                             fb_alarm_row_get_state (row), NULL)
                                : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), row != NULL);
  if (!row)
    return;
  self->id = alarm->id;
  fb_marker_show (self->marker, (FbLiveAlarm){ row->status.state, row->priority });
  fb_show_text (self->time, time);
  fb_show_text (self->name, alarm->name);
  fb_show_text (self->message, fb_alarm_get_message (model, alarm));
  fb_show_text (self->value, came);
  fb_show_text (self->state, fb_alarm_row_get_state (row));
  gtk_widget_set_visible (self->first_out, (row->status.state & FB_ALARM_FIRST_OUT) != 0);
  fb_set_style (self, "new", fb_alarm_row_is_new (row));
  fb_name_control (self, spoken);
}

void
fb_alarm_line_align (FbAlarmLine *self, GtkSizeGroup *names)
{
  gtk_size_group_add_widget (names, self->name);
}

/* The tools beside an instructor's banner leave it short of room, and the sign tells the state too. */
static void
fit_to_audience (FbAlarmLine *self)
{
  gtk_widget_set_visible (self->state, fb_get_audience (GTK_WIDGET (self)) == FB_FOR_TRAINEE);
}

FbAlarmLine *
fb_alarm_line_new (gboolean wide)
{
  FbAlarmLine *self = g_object_new (FB_TYPE_ALARM_LINE, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, wide ? 10 : 6, NULL);

  self->marker = fb_add_marker (box, 17);
  self->time = fb_add_label (box, NULL, "time numeric");
  self->name = fb_add_label (box, NULL, "name");
  self->message = fb_add_label (box, NULL, NULL);
  self->first_out = fb_add_label (box, _ ("First out"), "first-out");
  self->value = fb_add_label (box, NULL, "value numeric");
  self->state = fb_add_label (box, NULL, "state");
  g_object_set (self->time, "visible", wide, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  g_object_set (self->name, "max-width-chars", 20, NULL);
  g_object_set (self->message, "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_object_set (self->first_out, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set (self->value, "visible", wide, "xalign", 1.0, NULL);
  g_object_set (self->state, "visible", wide, NULL);
  if (wide)
    g_signal_connect (self, "notify::root", G_CALLBACK (fit_to_audience), NULL);
  gtk_button_set_child (GTK_BUTTON (self), box);
  return self;
}

static void
fb_alarm_line_clicked (GtkButton *button)
{
  gtk_widget_activate_action (GTK_WIDGET (button), "win.show-item", "u", FB_ALARM_LINE (button)->id);
}

static void
on_menu (FbAlarmLine *self, int n_presses, double x, double y)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (fb_get_audience (widget) == FB_FOR_TRAINEE)
    return;
  fb_menu_add (menu, _ ("Show on Panel"), "win.show-item", g_variant_new_uint32 (self->id));
  fb_menu_add_why (menu, gtk_label_get_text (GTK_LABEL (self->name)));

  /* The line is hidden when its alarm goes, so the menu belongs to what is round it. */
  fb_menu_pop_up (menu, GTK_BOX (gtk_widget_get_ancestor (widget, GTK_TYPE_BOX)), widget, x, y);
}

static void
fb_alarm_line_class_init (FbAlarmLineClass *klass)
{
  GTK_BUTTON_CLASS (klass)->clicked = fb_alarm_line_clicked;
}

static void
fb_alarm_line_init (FbAlarmLine *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_menu), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_css_class (GTK_WIDGET (self), "alarm-line");
}
