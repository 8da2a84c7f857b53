#include "ui/operate/fb-alarm-banner.h"

#include "ui/operate/fb-alarm-line.h"
#include "ui/operate/fb-horn.h"
#include "ui/operate/fb-parts.h"

#define N_LINES 3
#define TIME_TO_SEE_US 500000

struct _FbAlarmBanner
{
  GtkBox parent_instance;

  struct
  {
    GtkWidget *box, *marker, *count;
  } priorities[FB_LEAST_URGENT];
  GtkWidget *totals, *calm, *silence, *mute;
  FbAlarmLine *lines[N_LINES];

  FbSession *session;
  FbAlarmRow shown[N_LINES];
  gint64 shown_us[N_LINES]; /* since when, in real time */
  guint n_shown;
  GtkEventController *keys; /* of its window */
  gboolean key_is_down;
};

G_DEFINE_FINAL_TYPE (FbAlarmBanner, fb_alarm_banner, GTK_TYPE_BOX)

static void
show_counts (FbAlarmBanner *self, const GArray *rows)
{
  guint counts[FB_LEAST_URGENT] = { 0 }, states[FB_LEAST_URGENT] = { 0 }, n_new = 0, n_shelved = 0;
  g_autofree char *totals = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const FbAlarmRow *row = &g_array_index (rows, FbAlarmRow, i);

      n_new += fb_alarm_row_is_new (row);
      n_shelved += (row->status.state & FB_ALARM_SHELVED) != 0;
      if (fb_alarm_row_is_current (row))
        {
          counts[row->priority - 1]++;
          states[row->priority - 1] |= row->status.state;
        }
    }
  for (int i = 0; i < FB_LEAST_URGENT; i++)
    {
      g_autofree char *count = g_strdup_printf ("%u", counts[i]);

      fb_show_text (self->priorities[i].count, count);
      fb_marker_show (self->priorities[i].marker,
                      (FbLiveAlarm){ counts[i] > 0 ? states[i] : FB_ALARM_ACTIVE, i + 1 });
      fb_set_style (self->priorities[i].box, "none", counts[i] == 0);
    }
  totals = g_strdup_printf (_ ("%u new · %u shelved"), n_new, n_shelved);
  fb_show_text (self->totals, totals);
}

static gint64
find_time_shown (FbAlarmBanner *self, const FbAlarmRow *row)
{
  for (guint i = 0; i < self->n_shown; i++)
    if (self->shown[i].status.id == row->status.id && self->shown[i].status.since_us == row->status.since_us)
      return self->shown_us[i];
  return g_get_monotonic_time ();
}

/* A banner that is cut off must not pass for a calm one. */
static void
show_access (FbAlarmBanner *self)
{
  g_autofree char *command = fb_alarm_rows_dup_ack (self->session, self->shown, self->n_shown);
  gboolean is_stale = fb_session_get_outage (self->session) != NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "banner.acknowledge", command != NULL);
  fb_show_text (self->calm, is_stale ? _ ("Alarms are not known") : _ ("No alarms"));
  fb_set_style (self, "stale", is_stale);
}

static void
show_alarms (FbAlarmBanner *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autoptr (GArray) rows = fb_list_alarm_rows (self->session);
  FbAlarmRow shown[N_LINES];
  gint64 shown_us[N_LINES];
  guint n_shown = 0;

  for (guint i = 0; i < rows->len && n_shown < N_LINES; i++)
    if (fb_alarm_row_is_current (&g_array_index (rows, FbAlarmRow, i)))
      shown[n_shown++] = g_array_index (rows, FbAlarmRow, i);
  for (guint i = 0; i < N_LINES; i++)
    fb_alarm_line_show (self->lines[i], model, i < n_shown ? &shown[i] : NULL);
  gtk_widget_set_visible (self->calm, n_shown == 0);
  show_counts (self, rows);

  for (guint i = 0; i < n_shown; i++)
    shown_us[i] = find_time_shown (self, &shown[i]);
  memcpy (self->shown, shown, n_shown * sizeof *shown);
  memcpy (self->shown_us, shown_us, n_shown * sizeof *shown_us);
  self->n_shown = n_shown;
  show_access (self);
}

static void
show_horn (FbAlarmBanner *self)
{
  FbHorn *horn = fb_horn_get (self->session);
  gboolean muted = fb_horn_is_muted (horn);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "banner.silence", fb_horn_is_sounding (horn));
  fb_set_style (self->silence, "sounding", fb_horn_is_sounding (horn));
  g_object_set (self->mute, "active", muted, "icon-name",
                muted ? "audio-volume-muted-symbolic" : "audio-volume-high-symbolic", "tooltip-text",
                muted ? _ ("The horn is muted") : _ ("Mute the Horn"), NULL);
}

/* A line that came just before the click, or between two, has not been read. */
static void
acknowledge (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbAlarmBanner *self = FB_ALARM_BANNER (widget);
  g_autofree char *command = NULL;
  FbAlarmRow seen[N_LINES];
  guint n_seen = 0;

  for (guint i = 0; i < self->n_shown; i++)
    if (g_get_monotonic_time () - self->shown_us[i] >= TIME_TO_SEE_US)
      seen[n_seen++] = self->shown[i];
  if ((command = fb_alarm_rows_dup_ack (self->session, seen, n_seen)))
    fb_submit_from (self, self->session, command);
}

static void
silence (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fb_horn_silence (fb_horn_get (FB_ALARM_BANNER (widget)->session));
}

static void
on_mute_clicked (FbAlarmBanner *self)
{
  fb_horn_set_muted (fb_horn_get (self->session), !fb_horn_is_muted (fb_horn_get (self->session)));
}

static void
add_counts (FbAlarmBanner *self)
{
  GtkWidget *button = fb_add_button (GTK_WIDGET (self), "alarm-counts", _ ("Alarm List"), NULL, NULL);
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 3, NULL);
  GtkWidget *row = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 4, NULL);

  for (int i = 0; i < FB_LEAST_URGENT; i++)
    {
      g_autofree char *name = g_strdup_printf ("priority-%d", i + 1);
      GtkWidget *pair = self->priorities[i].box = fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 3, NULL);

      g_object_set (pair, "name", name, "tooltip-text", fb_priority_get_label (i + 1), NULL);
      self->priorities[i].marker = fb_add_marker (pair, 22);
      self->priorities[i].count = fb_add_label (pair, NULL, "count numeric");
      gtk_label_set_ellipsize (GTK_LABEL (self->priorities[i].count), PANGO_ELLIPSIZE_NONE);
    }
  self->totals = fb_add_label (box, NULL, "totals numeric");
  g_object_set (button, "child", box, "has-frame", FALSE, "focus-on-click", FALSE, "action-name",
                "win.show-alarms", NULL);
  gtk_widget_add_css_class (button, "counts");
}

/* Unlike a shortcut, these act once however long they are held. */
static gboolean
on_key_pressed (FbAlarmBanner *self, guint key)
{
  if ((key != GDK_KEY_F8 && key != GDK_KEY_F9) || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_F9 || !self->key_is_down)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                key == GDK_KEY_F8 ? "banner.acknowledge" : "banner.silence", NULL);
  self->key_is_down |= key == GDK_KEY_F8;
  return GDK_EVENT_STOP;
}

static void
let_go (FbAlarmBanner *self)
{
  self->key_is_down = FALSE;
}

static void
fb_alarm_banner_root (GtkWidget *widget)
{
  FbAlarmBanner *self = FB_ALARM_BANNER (widget);
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));

  GTK_WIDGET_CLASS (fb_alarm_banner_parent_class)->root (widget);
  self->keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (self->keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (self->keys, "key-released", G_CALLBACK (let_go), self);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (let_go), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (window, self->keys);
}

static void
fb_alarm_banner_unroot (GtkWidget *widget)
{
  gtk_widget_remove_controller (GTK_WIDGET (gtk_widget_get_root (widget)), FB_ALARM_BANNER (widget)->keys);
  GTK_WIDGET_CLASS (fb_alarm_banner_parent_class)->unroot (widget);
}

static void
add_buttons (FbAlarmBanner *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_object_set (fb_add_button (widget, "acknowledge", _ ("Acknowledge"), NULL, "banner.acknowledge"),
                "focus-on-click", FALSE, "tooltip-text", _ ("Acknowledge the Alarms in the Banner (F8)"),
                NULL);
  self->silence = fb_add_button (widget, "silence", _ ("Silence"), NULL, "banner.silence");
  g_object_set (self->silence, "focus-on-click", FALSE, "tooltip-text", _ ("Silence the Horn (F9)"), NULL);
  self->mute = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", "mute", "valign", GTK_ALIGN_CENTER,
                             "focus-on-click", FALSE, "has-frame", FALSE, NULL);
  fb_name_control (self->mute, _ ("Mute the Horn"));
  g_signal_connect_swapped (self->mute, "clicked", G_CALLBACK (on_mute_clicked), self);
  gtk_box_append (GTK_BOX (self), self->mute);
}

GtkWidget *
fb_alarm_banner_new (FbSession *session)
{
  FbAlarmBanner *self = g_object_new (FB_TYPE_ALARM_BANNER, "spacing", 6, NULL);
  FbHorn *horn = fb_horn_get (session);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "alarms-changed", G_CALLBACK (show_alarms), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (show_alarms), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show_access), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (horn, "changed", G_CALLBACK (show_horn), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "map", G_CALLBACK (fb_horn_add_listener), horn, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "unmap", G_CALLBACK (fb_horn_remove_listener), horn, G_CONNECT_SWAPPED);
  show_alarms (self);
  show_horn (self);
  return GTK_WIDGET (self);
}

static void
fb_alarm_banner_finalize (GObject *object)
{
  g_object_unref (FB_ALARM_BANNER (object)->session);
  G_OBJECT_CLASS (fb_alarm_banner_parent_class)->finalize (object);
}

static void
fb_alarm_banner_class_init (FbAlarmBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_alarm_banner_finalize;
  widget_class->root = fb_alarm_banner_root;
  widget_class->unroot = fb_alarm_banner_unroot;
  gtk_widget_class_set_css_name (widget_class, "alarmbanner");
  gtk_widget_class_install_action (widget_class, "banner.acknowledge", NULL, acknowledge);
  gtk_widget_class_install_action (widget_class, "banner.silence", NULL, silence);
}

static void
fb_alarm_banner_init (FbAlarmBanner *self)
{
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *lines;

  add_counts (self);
  lines = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 0, "lines");
  gtk_widget_set_hexpand (lines, TRUE);
  for (int i = 0; i < N_LINES; i++)
    {
      gtk_box_append (GTK_BOX (lines), GTK_WIDGET (self->lines[i] = fb_alarm_line_new (TRUE)));
      fb_alarm_line_align (self->lines[i], names);
    }
  self->calm = fb_add_label (lines, NULL, "dim-label");
  g_object_set (self->calm, "xalign", 0.5, "vexpand", TRUE, NULL);
  add_buttons (self);
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
}

/* ---- The indicator ---- */

static void
show_indicator (GtkWidget *button, FbSession *session)
{
  g_autoptr (GArray) rows = fb_list_alarm_rows (session);
  GtkWidget *box = gtk_button_get_child (GTK_BUTTON (button));
  g_autofree char *count = NULL;
  int priority = FB_LEAST_URGENT;
  guint n_current = 0;

  for (guint i = 0; i < rows->len; i++)
    if (fb_alarm_row_is_current (&g_array_index (rows, FbAlarmRow, i)))
      {
        priority = MIN (priority, g_array_index (rows, FbAlarmRow, i).priority);
        n_current++;
      }
  count = g_strdup_printf ("%u", n_current);
  fb_marker_show (gtk_widget_get_first_child (box), (FbLiveAlarm){ FB_ALARM_ACTIVE, priority });
  fb_show_text (gtk_widget_get_last_child (box), count);
  gtk_widget_set_visible (button, n_current > 0);
}

GtkWidget *
fb_alarm_indicator_new (FbSession *session)
{
  GtkWidget *button = fb_add_button (NULL, "alarm-indicator", _ ("Show the Alarms"), NULL, "win.show-alarms");
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 4, NULL);

  fb_add_marker (box, 17);
  gtk_label_set_ellipsize (GTK_LABEL (fb_add_label (box, NULL, "numeric")), PANGO_ELLIPSIZE_NONE);
  g_object_set (button, "child", box, "has-frame", FALSE, "tooltip-text", _ ("Show the Alarms"), NULL);
  g_signal_connect_object (session, "alarms-changed", G_CALLBACK (show_indicator), button, G_CONNECT_SWAPPED);
  show_indicator (button, session);
  return button;
}
