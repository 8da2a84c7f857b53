#include "ui/ahead/fb-coming-alarms.h"

#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define LIST_HEIGHT 75

typedef struct
{
  GtkWidget *box, *marker, *time, *name, *message;
} Row;

struct _FbComingAlarms
{
  GtkBox parent_instance;

  GtkWidget *stroke, *title, *count, *list, *remark;
  GtkSizeGroup *names;
  GArray *rows; /* they are used again, so that a renewal keeps the scrolling */
};

G_DEFINE_FINAL_TYPE (FbComingAlarms, fb_coming_alarms, GTK_TYPE_BOX)

static void
add_row (FbComingAlarms *self)
{
  Row row = { fb_add_box (self->list, GTK_ORIENTATION_HORIZONTAL, 8, NULL) };

  row.marker = fb_add_marker (row.box, 16);
  row.time = fb_add_label (row.box, NULL, "numeric");
  g_object_set (row.time, "width-chars", 10, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  row.name = fb_add_label (row.box, NULL, NULL);
  gtk_size_group_add_widget (self->names, row.name);
  row.message = fb_add_label (row.box, NULL, "dim-label");
  g_object_set (row.message, "hexpand", TRUE, "max-width-chars", 1, NULL);
  g_array_append_val (self->rows, row);
}

static void
show_rows (FbComingAlarms *self, guint n_rows)
{
  while (self->rows->len < n_rows)
    add_row (self);
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (g_array_index (self->rows, Row, i).box, i < n_rows);
}

void
fb_coming_alarms_set_title (FbComingAlarms *self, const char *title, gboolean is_faint)
{
  gtk_widget_set_opacity (self->stroke, is_faint ? 0.4 : 1);
  fb_show_text (self->title, title);
  gtk_widget_set_tooltip_text (self->title, title);
}

void
fb_coming_alarms_say (FbComingAlarms *self, const char *text)
{
  show_rows (self, 0);
  fb_show_remark (self->remark, text);
  fb_show_remark (self->count, NULL);
}

void
fb_coming_alarms_show (FbComingAlarms *self, const FbForecast *forecast, gint64 now_us)
{
  gulong n_alarms = (gulong) forecast->n_alarms;
  g_autofree char *count =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%lu alarm", "%lu alarms", n_alarms), n_alarms);

  show_rows (self, forecast->alarms->len);
  fb_show_remark (self->remark, n_alarms == 0 ? _ ("No new alarm comes.") : NULL);
  fb_show_remark (self->count, n_alarms > 0 ? count : NULL);
  for (guint i = 0; i < forecast->alarms->len; i++)
    {
      const FbComingAlarm *alarm = &g_array_index (forecast->alarms, FbComingAlarm, i);
      const Row *row = &g_array_index (self->rows, Row, i);
      g_autofree char *left = fb_format_countdown (alarm->time_us - now_us);

      fb_marker_show (row->marker, (FbLiveAlarm){ FB_LIVE_ALARM_ACTIVE, alarm->priority });
      fb_show_text (row->time, left);
      fb_show_text (row->name, alarm->name);
      fb_show_text (row->message, alarm->message);
      gtk_widget_set_tooltip_text (row->box, alarm->message);
    }
}

static void
fb_coming_alarms_finalize (GObject *object)
{
  g_object_unref (FB_COMING_ALARMS (object)->names);
  g_array_unref (FB_COMING_ALARMS (object)->rows);
  G_OBJECT_CLASS (fb_coming_alarms_parent_class)->finalize (object);
}

static void
fb_coming_alarms_class_init (FbComingAlarmsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_coming_alarms_finalize;
}

static void
fb_coming_alarms_init (FbComingAlarms *self)
{
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 8, NULL);
  GtkWidget *scroller;

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "hexpand", TRUE, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->stroke = fb_add_label (head, "– – –", "heading");
  self->title = fb_add_label (head, NULL, "heading");
  self->count = fb_add_label (head, NULL, "dim-label numeric");
  g_object_set (self->stroke, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  g_object_set (self->count, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  g_object_set (self->title, "max-width-chars", 60, NULL);
  self->list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 2, NULL);
  self->remark = fb_add_wrapping_label (self->list, "dim-label");
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "height-request", LIST_HEIGHT, NULL);
  fb_name_control (scroller, _ ("Alarms to Come"));
  gtk_box_append (GTK_BOX (self), scroller);
}
