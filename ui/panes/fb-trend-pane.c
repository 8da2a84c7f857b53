#include "ui/panes/fb-trend-pane.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/panes/fb-pen-row.h"
#include "ui/panes/fb-recorder.h"
#include "widgets-lib/fb-trend-chart.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *tag;
  gboolean add;
} Request;

struct _FbTrendPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkDrawingArea *area;
  GtkListBox *legend;
  GtkMenuButton *span_button;

  FbSession *session;
  FbRecorder *recorder;
  GSimpleAction *span_action;
  gint64 now_us;
  double cursor_x;
  int emphasised;

  /* A command names all the pens, so each must wait until the replica has the one before. */
  GQueue requests;
  gboolean waiting;
};

G_DEFINE_FINAL_TYPE (FbTrendPane, fb_trend_pane, ADW_TYPE_BIN)

static void send_next_request (FbTrendPane *self);

static gint64
get_span_us (FbTrendPane *self)
{
  const FbItem *trend = fb_recorder_get_trend (self->recorder);

  return trend != NULL ? trend->trend.span_us : FB_TREND_SPAN_US;
}

static char *
format_span (gint64 span_us)
{
  double seconds = (double) span_us / G_USEC_PER_SEC;

  if (fmod (seconds, 3600) == 0)
    return g_strdup_printf (_ ("%g h"), seconds / 3600);
  if (fmod (seconds, 60) == 0)
    return g_strdup_printf (_ ("%g min"), seconds / 60);
  if (seconds >= 1)
    return g_strdup_printf (_ ("%g s"), seconds);

  return g_strdup_printf (_ ("%g ms"), seconds * 1000);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  FbTrendPane *self = user_data;
  FbTrendChart chart = {
    .pens = fb_recorder_get_pens (self->recorder),
    .n_pens = fb_recorder_count_pens (self->recorder),
    .span_us = get_span_us (self),
    .width = width,
    .height = height,
    .scale = gtk_widget_get_scale_factor (GTK_WIDGET (area)),
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .cursor_x = self->cursor_x,
  };

  if (self->emphasised >= 0 && self->emphasised < chart.n_pens)
    chart.emphasised = chart.pens[self->emphasised];
  chart.from_us = fb_trend_chart_follow (&chart, self->now_us);
  fb_trend_chart_draw (&chart, cr, gtk_widget_get_pango_context (GTK_WIDGET (area)));
}

static void
show_values (gpointer user_data)
{
  FbTrendPane *self = user_data;

  for (int i = 0; i < fb_recorder_count_pens (self->recorder); i++)
    fb_pen_row_set_reading (FB_PEN_ROW (gtk_list_box_get_row_at_index (self->legend, i)),
                            fb_recorder_get_pens (self->recorder)[i],
                            fb_session_read (self->session, fb_recorder_get_variable (self->recorder, i)));
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
on_model_changed (FbTrendPane *self, const FbChanges *changes)
{
  g_autofree char *span = NULL, *label = NULL;
  GtkListBoxRow *row;
  int n_pens;

  if (!fb_recorder_sync (self->recorder, changes))
    return;

  n_pens = fb_recorder_count_pens (self->recorder);
  while ((row = gtk_list_box_get_row_at_index (self->legend, 0)) != NULL)
    gtk_list_box_remove (self->legend, GTK_WIDGET (row));
  for (int i = 0; i < n_pens; i++)
    {
      FbVariableInfo info = { 0 };

      fb_model_describe (fb_session_get_model (self->session), fb_recorder_get_variable (self->recorder, i),
                         &info);
      gtk_list_box_append (self->legend,
                           fb_pen_row_new (fb_recorder_get_pens (self->recorder)[i], info.desc));
    }
  self->emphasised = -1;

  span = format_span (get_span_us (self));
  label = g_strdup_printf (_ ("Span: %s"), span);
  gtk_menu_button_set_label (self->span_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->span_button), n_pens > 0);
  g_simple_action_set_state (self->span_action, g_variant_new_int64 (get_span_us (self)));
  gtk_stack_set_visible_child_name (self->stack, n_pens > 0 ? "chart" : "empty");
  show_values (self);
}

static void
on_status_changed (FbTrendPane *self)
{
  gint64 now_us = fb_session_get_status (self->session)->time_us;

  /* A frozen plant that is put back sends no sample to say so. */
  if (now_us < self->now_us)
    fb_recorder_rewind (self->recorder, now_us);
  if (now_us != self->now_us)
    gtk_widget_queue_draw (GTK_WIDGET (self->area));
  self->now_us = now_us;
}

/* ---- Changing the trend ---- */

static void
toast (FbTrendPane *self, const char *text)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", text);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->tag);
  g_free (request);
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbTrendPane) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    toast (self, error->message);
  self->waiting = FALSE;
  send_next_request (self);
}

static void
submit (FbTrendPane *self, const char *command)
{
  self->waiting = TRUE;
  fb_session_submit (self->session, command, FB_SUBMIT_NONE, on_submitted, g_object_ref (self));
}

static void
send_request (FbTrendPane *self, const Request *request)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *trend = fb_recorder_get_trend (self->recorder);
  g_autofree char *name = trend != NULL ? g_strdup (trend->name) : fb_model_make_name (model, "Trend");
  g_autoptr (GString) tags = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *command = NULL;
  char span[FB_NUMBER_SIZE];
  gboolean present = FALSE;
  FbRef variable;

  if (!fb_model_resolve (model, request->tag, &variable, &error))
    {
      toast (self, error->message);
      return;
    }

  for (int i = 0; i < fb_recorder_count_pens (self->recorder); i++)
    if (fb_ref_equal (fb_recorder_get_variable (self->recorder, i), variable))
      present = TRUE;
    else
      g_string_append_printf (tags, " %s", fb_recorder_get_pens (self->recorder)[i]->name);
  if (present == request->add)
    return;

  if (request->add)
    {
      g_string_append_c (tags, ' ');
      fb_append_word (tags, request->tag);
    }
  command =
      g_strdup_printf ("trend %s%s span=%s", name, tags->str, fb_format_duration (span, get_span_us (self)));
  submit (self, command);
}

static void
send_next_request (FbTrendPane *self)
{
  while (!self->waiting && !g_queue_is_empty (&self->requests))
    {
      Request *request = g_queue_pop_head (&self->requests);

      send_request (self, request);
      request_free (request);
    }
}

static void
queue_request (FbTrendPane *self, const char *tag, gboolean add)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_strdup (tag), add };
  g_queue_push_tail (&self->requests, request);
  send_next_request (self);
}

void
fb_trend_pane_add_tag (FbTrendPane *self, const char *tag)
{
  queue_request (self, tag, TRUE);
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *tag)
{
  queue_request (FB_TREND_PANE (widget), g_variant_get_string (tag, NULL), FALSE);
}

static void
on_span_chosen (FbTrendPane *self, GVariant *span_us)
{
  const FbItem *trend = fb_recorder_get_trend (self->recorder);
  g_autofree char *command = NULL;
  char span[FB_NUMBER_SIZE];

  if (trend == NULL || trend->trend.span_us == g_variant_get_int64 (span_us))
    return;

  command = g_strdup_printf ("edit %s span=%s", trend->name,
                             fb_format_duration (span, g_variant_get_int64 (span_us)));
  submit (self, command);
}

/* Made as it opens: a menu loses its actions when its button moves into or out of the tab bar. */
static void
create_span_menu (GtkMenuButton *button, gpointer user_data)
{
  static const double spans_s[] = { 0.1, 0.5, 2, 10, 30, 60, 120, 300, 600, 1800, 3600, 28800 };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (spans_s); i++)
    {
      gint64 span_us = llround (spans_s[i] * G_USEC_PER_SEC);
      g_autofree char *label = format_span (span_us);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "chart.span", "x", span_us);
      g_menu_append_item (menu, item);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
set_up_span_menu (FbTrendPane *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->span_action = g_simple_action_new_stateful ("span", G_VARIANT_TYPE_INT64, g_variant_new_int64 (0));
  g_signal_connect_object (self->span_action, "change-state", G_CALLBACK (on_span_chosen), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->span_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self->span_button), "chart", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (self->span_button, create_span_menu, NULL, NULL);
}

/* ---- The pointer ---- */

static void
on_chart_motion (FbTrendPane *self, double x, double y)
{
  if (x == self->cursor_x)
    return;

  self->cursor_x = x;
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
on_legend_motion (FbTrendPane *self, double x, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->legend, (int) y);
  int index = row != NULL ? gtk_list_box_row_get_index (row) : -1;

  if (index == self->emphasised)
    return;

  self->emphasised = index;
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
on_leave (FbTrendPane *self)
{
  self->cursor_x = -1;
  self->emphasised = -1;
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
on_row_activated (FbTrendPane *self, GtkListBoxRow *row)
{
  FbRef variable = fb_recorder_get_variable (self->recorder, gtk_list_box_row_get_index (row));

  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", variable.id);
}

GtkWidget *
fb_trend_pane_new (FbSession *session)
{
  FbTrendPane *self = g_object_new (FB_TYPE_TREND_PANE, NULL);

  self->session = g_object_ref (session);
  self->recorder = fb_recorder_new (session, show_values, self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  on_model_changed (self, NULL);
  on_status_changed (self);

  return GTK_WIDGET (self);
}

GtkWidget *
fb_trend_pane_get_tools (FbTrendPane *self)
{
  return GTK_WIDGET (self->span_button);
}

static void
fb_trend_pane_dispose (GObject *object)
{
  FbTrendPane *self = FB_TREND_PANE (object);

  g_queue_clear_full (&self->requests, request_free);
  g_clear_pointer (&self->recorder, fb_recorder_free);
  g_clear_object (&self->session);
  g_clear_object (&self->span_action);

  /* The bin must let go of its child first, or the template unparents it behind its back. */
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_TREND_PANE);
  G_OBJECT_CLASS (fb_trend_pane_parent_class)->dispose (object);
}

static void
fb_trend_pane_class_init (FbTrendPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_trend_pane_dispose;
  gtk_widget_class_install_action (widget_class, "trend.remove", "s", on_remove);
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/panes/fb-trend-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FbTrendPane, stack);
  gtk_widget_class_bind_template_child (widget_class, FbTrendPane, area);
  gtk_widget_class_bind_template_child (widget_class, FbTrendPane, legend);
  gtk_widget_class_bind_template_child (widget_class, FbTrendPane, span_button);
  gtk_widget_class_bind_template_callback (widget_class, on_chart_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_legend_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
fb_trend_pane_init (FbTrendPane *self)
{
  self->cursor_x = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->area, draw, self, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
  set_up_span_menu (self);
}
