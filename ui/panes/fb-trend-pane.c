#include "ui/panes/fb-trend-pane.h"

#include "engine/commands/fb-quote.h"
#include "ui/panes/fb-menus.h"
#include "ui/panes/fb-pen-row.h"
#include "ui/panes/fb-recorder.h"
#include "widgets-lib/fb-trend-chart.h"

#include <glib/gi18n-lib.h>

/* Further trends are recorded only from when they are first shown. */
#define MOST_RECORDED_UNASKED 8

struct _FbTrendPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkDrawingArea *area;
  GtkListBox *legend;
  GtkLabel *remark;
  GtkMenuButton *span_button;

  FbSession *session;
  GPtrArray *recorders; /* one for each trend that is recorded, after one for no trend */
  FbRecorder *recorder; /* the one that is shown */
  GSimpleAction *span_action, *trend_action;
  gint64 now_us;
  double cursor_x;
  int emphasised;
};

G_DEFINE_FINAL_TYPE (FbTrendPane, fb_trend_pane, ADW_TYPE_BIN)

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

/* Returns NULL if there is a curve, or is about to be. */
static const char *
explain_emptiness (FbTrendPane *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean has_past = FALSE;

  for (int i = 0; i < fb_recorder_count_pens (self->recorder); i++)
    {
      FbRun whole;

      if (!fb_series_get_whole (fb_recorder_get_pens (self->recorder)[i]->series, &whole) ||
          whole.first_us == whole.last_us)
        continue;
      if (whole.min <= whole.max)
        return NULL;
      has_past = TRUE;
    }

  if (has_past)
    return _ ("These values are bad, so there is no curve. The Problems tab says why.");
  if (status->running || status->target_us >= 0)
    return NULL;
  return status->time_us > 0 ? _ ("Nothing earlier was recorded. Press Run (F5) to draw from here on.")
                             : _ ("The plant has not run yet. Press Run (F5) to draw the curves.");
}

static void
show_remark (FbTrendPane *self)
{
  const char *remark = explain_emptiness (self);

  if (remark != NULL && !g_str_equal (remark, gtk_label_get_text (self->remark)))
    gtk_label_set_text (self->remark, remark);
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
}

static void
show_values (gpointer user_data)
{
  FbTrendPane *self = user_data;

  for (int i = 0; i < fb_recorder_count_pens (self->recorder); i++)
    fb_pen_row_set_reading (FB_PEN_ROW (gtk_list_box_get_row_at_index (self->legend, i)),
                            fb_recorder_get_pens (self->recorder)[i],
                            fb_session_read (self->session, fb_recorder_get_variable (self->recorder, i)));
  show_remark (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
show_recorder (FbTrendPane *self, FbRecorder *recorder)
{
  const FbItem *trend = fb_recorder_get_trend (recorder);
  g_autofree char *span = NULL, *label = NULL;
  GtkListBoxRow *row;
  int n_pens;

  self->recorder = recorder;
  n_pens = fb_recorder_count_pens (self->recorder);
  while ((row = gtk_list_box_get_row_at_index (self->legend, 0)) != NULL)
    gtk_list_box_remove (self->legend, GTK_WIDGET (row));
  for (int i = 0; i < n_pens; i++)
    {
      FbVariableInfo info = { 0 };

      fb_model_describe (fb_session_get_model (self->session), fb_recorder_get_variable (self->recorder, i),
                         &info);
      gtk_list_box_append (self->legend,
                           fb_pen_row_new (fb_recorder_get_pens (self->recorder)[i],
                                           fb_recorder_get_variable (self->recorder, i).id, info.desc));
    }
  self->emphasised = -1;

  span = format_span (get_span_us (self));
  label = g_strdup_printf (_ ("Span: %s"), span);
  gtk_menu_button_set_label (self->span_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->span_button), trend != NULL);
  g_simple_action_set_state (self->trend_action, g_variant_new_uint32 (trend != NULL ? trend->id : 0));
  g_simple_action_set_state (self->span_action, g_variant_new_int64 (get_span_us (self)));
  gtk_stack_set_visible_child_name (self->stack, n_pens > 0 ? "chart" : "empty");
  show_values (self);
}

static FbRecorder *
find_recorder (FbTrendPane *self, const FbItem *trend)
{
  FbRecorder *recorder;

  for (guint i = 0; i < self->recorders->len; i++)
    if (fb_recorder_get_trend (self->recorders->pdata[i]) == trend)
      return self->recorders->pdata[i];

  recorder = fb_recorder_new (self->session, trend != NULL ? trend->id : 0, show_values, self);
  g_ptr_array_add (self->recorders, recorder);
  fb_recorder_sync (recorder, NULL);
  return recorder;
}

static gboolean
adds_or_deletes_trend (const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if ((change->before == NULL || change->after == NULL) &&
          (change->before != NULL ? change->before : change->after)->kind == FB_ITEM_TREND)
        return TRUE;
    }
  return FALSE;
}

/* Returns the recorder to show: the present one, unless its trend is gone. */
static FbRecorder *
renew_recorders (FbTrendPane *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *shown = fb_recorder_get_trend (self->recorder);

  for (guint i = self->recorders->len - 1; i > 0; i--)
    if (fb_recorder_get_trend (self->recorders->pdata[i]) == NULL)
      g_ptr_array_remove_index (self->recorders, i);
  for (const FbItem *item = NULL;
       self->recorders->len <= MOST_RECORDED_UNASKED && (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_TREND)
      find_recorder (self, item);

  return shown != NULL ? self->recorder : self->recorders->pdata[self->recorders->len > 1];
}

static void
on_model_changed (FbTrendPane *self, const FbChanges *changes)
{
  gboolean differs = FALSE;

  for (guint i = 1; i < self->recorders->len; i++)
    differs |=
        fb_recorder_sync (self->recorders->pdata[i], changes) && self->recorders->pdata[i] == self->recorder;
  if (adds_or_deletes_trend (changes))
    show_recorder (self, renew_recorders (self));
  else if (differs)
    show_recorder (self, self->recorder);
}

static void
on_status_changed (FbTrendPane *self)
{
  gint64 now_us = fb_session_get_status (self->session)->time_us;

  /* A frozen plant that is put back sends no sample to say so. */
  for (guint i = 0; i < self->recorders->len && now_us < self->now_us; i++)
    fb_recorder_rewind (self->recorders->pdata[i], now_us);
  if (now_us != self->now_us)
    gtk_widget_queue_draw (GTK_WIDGET (self->area));
  self->now_us = now_us;
  show_remark (self);
}

/* ---- Changing the trend ---- */

typedef struct
{
  FbTrendPane *pane;
  char *tag; /* to add or remove; NULL for a new span */
  gboolean add;
  gint64 span_us;
} Request;

/* A command names all the pens, so it is made only when the model has all earlier edits. */
static char *
build_command (const FbModel *model, gpointer user_data, GError **error)
{
  const Request *request = user_data;
  const FbItem *trend =
      request->pane->recorder != NULL ? fb_recorder_get_trend (request->pane->recorder) : NULL;
  g_autofree char *name = trend != NULL ? g_strdup (trend->name) : fb_model_make_name (model, "Trend");
  g_autoptr (GString) command = g_string_new (NULL);
  gboolean present = FALSE;
  FbRef variable = { 0 };

  if (request->pane->recorder == NULL ||
      (request->tag != NULL && !fb_model_resolve (model, request->tag, &variable, error)))
    return NULL;

  g_string_printf (command, "trend %s", name);
  for (int i = 0; trend != NULL && i < trend->n_bindings; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, trend->bindings[i].to);

      if (fb_ref_equal (trend->bindings[i].to, variable))
        present = TRUE;
      else
        g_string_append_printf (command, " %s", tag);
    }

  if (request->tag == NULL)
    fb_append_duration (command, "span", request->span_us);
  else if (present == request->add)
    return NULL;
  else if (request->add)
    fb_append_word (g_string_append_c (command, ' '), request->tag);
  return g_strdup (command->str);
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    gtk_widget_activate_action (GTK_WIDGET (request->pane), "win.toast", "s", error->message);
  g_object_unref (request->pane);
  g_free (request->tag);
}

static void
submit (FbTrendPane *self, Request request)
{
  request.pane = g_object_ref (self);
  fb_session_submit_built (self->session, build_command, FB_SUBMIT_NONE, on_submitted,
                           g_memdup2 (&request, sizeof request));
}

void
fb_trend_pane_add_tag (FbTrendPane *self, const char *tag)
{
  submit (self, (Request){ .tag = g_strdup (tag), .add = TRUE });
}

static void
on_remove (GtkWidget *widget, const char *action, GVariant *tag)
{
  submit (FB_TREND_PANE (widget), (Request){ .tag = g_variant_dup_string (tag, NULL) });
}

static void
on_span_chosen (FbTrendPane *self, GVariant *span_us)
{
  submit (self, (Request){ .span_us = g_variant_get_int64 (span_us) });
}

static void
on_trend_chosen (FbTrendPane *self, GVariant *id)
{
  const FbItem *trend = fb_model_get (fb_session_get_model (self->session), g_variant_get_uint32 (id));

  if (trend != NULL)
    show_recorder (self, find_recorder (self, trend));
}

static void
add_trend_menu (GMenu *menu, const FbModel *model)
{
  g_autoptr (GMenu) trends = g_menu_new ();

  for (const FbItem *trend = NULL; (trend = fb_model_next (model, trend));)
    if (trend->kind == FB_ITEM_TREND)
      {
        g_autofree char *label = fb_menu_escape (trend->name);
        g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

        g_menu_item_set_action_and_target (item, "chart.trend", "u", trend->id);
        g_menu_append_item (trends, item);
      }
  if (g_menu_model_get_n_items (G_MENU_MODEL (trends)) > 1)
    g_menu_prepend_section (menu, NULL, G_MENU_MODEL (trends));
}

/* Made as it opens: a menu loses its actions when its button moves into or out of the tab bar. */
static void
create_span_menu (GtkMenuButton *button, gpointer user_data)
{
  static const double spans_s[] = { 0.1, 0.5, 2, 10, 30, 60, 120, 300, 600, 1800, 3600, 28800 };
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) spans = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (spans_s); i++)
    {
      gint64 span_us = llround (spans_s[i] * G_USEC_PER_SEC);
      g_autofree char *label = format_span (span_us);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "chart.span", "x", span_us);
      g_menu_append_item (spans, item);
    }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (spans));
  add_trend_menu (menu, fb_session_get_model (FB_TREND_PANE (user_data)->session));
  fb_menu_give_to_button (menu, button, GTK_WIDGET (button));
}

static void
set_up_span_menu (FbTrendPane *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->span_action = g_simple_action_new_stateful ("span", G_VARIANT_TYPE_INT64, g_variant_new_int64 (0));
  g_signal_connect_object (self->span_action, "change-state", G_CALLBACK (on_span_chosen), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->span_action));
  self->trend_action =
      g_simple_action_new_stateful ("trend", G_VARIANT_TYPE_UINT32, g_variant_new_uint32 (0));
  g_signal_connect_object (self->trend_action, "change-state", G_CALLBACK (on_trend_chosen), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->trend_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self->span_button), "chart", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (self->span_button, create_span_menu, self, NULL);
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
  self->recorders = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_recorder_free);
  self->recorder = find_recorder (self, NULL);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  show_recorder (self, renew_recorders (self));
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

  self->recorder = NULL;
  g_clear_pointer (&self->recorders, g_ptr_array_unref);
  g_clear_object (&self->trend_action);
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
  gtk_widget_class_bind_template_child (widget_class, FbTrendPane, remark);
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
