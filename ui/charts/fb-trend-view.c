#include "canvas/fb-access.h"
#include "engine/model/fb-properties.h"
#include "ui/charts/fb-trend-view-private.h"

#include <glib/gi18n-lib.h>

/* Of the span, right of the present: for what was recorded there. */
#define RECORD_LEAD 0.3

const char *const fb_chart_words[] = { "trend", "bars", "xy", NULL };
const char *const fb_axes_words[] = { "", "shared", "separate", "stacked", NULL };

G_DEFINE_FINAL_TYPE (FbTrendView, fb_trend_view, GTK_TYPE_BOX)

static const FbItem *
get_trend (FbTrendView *self)
{
  return fb_model_get (fb_session_get_model (self->session), self->trend);
}

gint64
fb_trend_view_get_now (FbTrendView *self)
{
  return fb_session_get_status (self->session)->time_us;
}

/* An X-Y plot ends at the present, as its dot says. */
static gboolean
shows_record (FbTrendView *self)
{
  return self->kind == FB_CHART_TREND && fb_session_get_status (self->session)->is_replaying;
}

gint64
fb_trend_view_get_horizon (FbTrendView *self)
{
  gint64 now_us = fb_trend_view_get_now (self);
  double span_us = (double) self->window.span_us;

  if (self->kind != FB_CHART_TREND)
    return now_us;
  if (self->forecast.alarms != NULL)
    return CLAMP (self->forecast.end_us, now_us, now_us + llround (span_us * FB_FORECAST_LEAD));
  if (fb_trend_view_shows_measured (self) && self->measured->end_us > now_us)
    return MIN (self->measured->end_us, now_us + llround (span_us * FB_FORECAST_LEAD));
  return shows_record (self) || self->compared.branch != 0 ? now_us + llround (span_us * RECORD_LEAD)
                                                           : now_us;
}

const char *
fb_trend_view_get_title (FbTrendView *self)
{
  if (get_trend (self) != NULL)
    return get_trend (self)->name;
  return fb_pens_count (self->pens) > 0 ? fb_pens_get (self->pens)[0]->name : _ ("Trends");
}

/* Returns NULL if there is a curve, or is about to be. */
static const char *
explain_emptiness (FbTrendView *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean has_past = FALSE;

  if (self->kind == FB_CHART_BARS || !(self->flags & FB_TREND_VIEW_LEGEND) ||
      fb_trend_view_shows_measured (self))
    return NULL;
  if (self->kind == FB_CHART_XY && fb_pens_count (self->pens) < 2)
    return _ ("An X–Y plot draws the other pens against the first. Add a second pen.");

  for (int i = 0; i < fb_pens_count (self->pens); i++)
    {
      FbRun whole;

      if (!fb_series_get_whole (fb_pens_get (self->pens)[i]->series, &whole) ||
          whole.first_us == whole.last_us)
        continue;
      if (whole.min <= whole.max)
        return NULL;
      has_past = TRUE;
    }

  if (has_past)
    return _ ("These values are bad, so there is no curve. The Problems tab says why.");
  if (status->time_us > 0 && fb_pens_is_loading (self->pens))
    return NULL;
  if (!self->window.is_live)
    return _ ("The history has nothing for this time. Press Now to go back to the present.");
  if (status->running || status->target_us >= 0 || fb_session_get_outage (self->session))
    return NULL;
  if (!fb_station_has_role (self->session, FB_INSTRUCTOR))
    return _ ("The plant is frozen. The curves are drawn once it runs.");
  return status->time_us > 0 ? _ ("Nothing earlier was recorded. Press Run (F5) to draw from here on.")
                             : _ ("The plant has not run yet. Press Run (F5) to draw the curves.");
}

static void
show_remark (FbTrendView *self)
{
  const char *remark = explain_emptiness (self);

  if (remark != NULL && !g_str_equal (remark, gtk_label_get_text (self->remark)))
    gtk_label_set_text (self->remark, remark);
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
}

static void
fill_pens (FbTrendView *self)
{
  int n_columns = MAX (gtk_widget_get_width (self->area), 300) * gtk_widget_get_scale_factor (self->area);

  if (self->compared.pens != NULL && gtk_widget_get_mapped (self->area))
    fb_pens_look_at (self->compared.pens, self->window.from_us, self->window.span_us, n_columns);
  fb_trend_view_read_compared (self);
  if (self->window.is_live && !(shows_record (self) && gtk_widget_get_mapped (self->area)))
    fb_pens_follow (self->pens, self->window.span_us, n_columns);
  else
    fb_pens_look_at (self->pens, self->window.from_us, self->window.span_us, n_columns);
}

static void
announce_pens (FbTrendView *self)
{
  self->announced_kind = self->kind;
  g_signal_emit_by_name (self, "pens-changed");
}

void
fb_trend_view_update (FbTrendView *self)
{
  g_autofree char *span = fb_format_span (self->window.span_us, 3);

  self->window.is_live |= self->kind == FB_CHART_BARS;
  fb_time_window_follow (&self->window, fb_trend_view_get_horizon (self));
  fill_pens (self);

  if (g_strcmp0 (span, gtk_menu_button_get_label (self->span_button)) != 0)
    gtk_menu_button_set_label (self->span_button, span);
  gtk_label_set_text (self->group_label, fb_trend_view_get_title (self));
  gtk_widget_set_visible (GTK_WIDGET (self->span_button), self->kind != FB_CHART_BARS);
  gtk_widget_set_visible (self->cursors_button, self->kind == FB_CHART_TREND);
  gtk_widget_set_visible (GTK_WIDGET (self->compare_button),
                          (self->flags & FB_TREND_VIEW_TOOLBAR) && fb_trend_view_can_compare (self));
  gtk_widget_set_visible (self->now_button, !self->window.is_live);
  gtk_stack_set_visible_child_name (
      self->stack, fb_pens_count (self->pens) > 0 || fb_trend_view_shows_measured (self) ? "chart" : "empty");
  fb_legend_show_inks (self->legend, self->kind != FB_CHART_BARS);
  fb_trend_view_update_actions (self);
  show_remark (self);
  gtk_widget_queue_draw (self->area);
  if (self->kind != self->announced_kind)
    announce_pens (self);
}

static void
on_measured (const FbMeasures *measures, gpointer user_data)
{
  fb_legend_show_measures (FB_TREND_VIEW (user_data)->legend, measures);
}

void
fb_trend_view_measure (FbTrendView *self)
{
  for (int i = 0; i < 2; i++)
    self->cursors_us[i] = CLAMP (self->cursors_us[i], 0, fb_trend_view_get_now (self));
  fb_measurer_set_cursors (self->measurer,
                           self->shows_cursors && self->kind == FB_CHART_TREND ? self->cursors_us : NULL);
  self->compared.read_us = -1; /* the legend may have room for its values again */
  fb_trend_view_update (self);
}

/* ---- Following the session ---- */

static void
show_pens (FbTrendView *self)
{
  fb_trend_view_drop_forecast (self);
  fb_legend_show_pens (self->legend, self->session, self->pens,
                       (self->flags & FB_TREND_VIEW_EDITS) && self->trend != 0);
  fb_trend_view_compare (self, self->compared.branch);
  fb_bars_forget (self->bars);
  fb_trend_view_measure (self);
  announce_pens (self);
}

static void
on_pens_changed (gboolean renewed, gpointer user_data)
{
  FbTrendView *self = user_data;

  if (renewed)
    show_pens (self);
  fb_legend_show_values (self->legend);
  show_remark (self);
  fb_trend_view_draw_soon (self);
}

static int
find_word (const char *const *words, const char *word)
{
  for (int i = 0; words[i] != NULL; i++)
    if (g_strcmp0 (words[i], word) == 0)
      return i;
  return 0;
}

/* A zoom lasts until the trend's own span changes. */
static void
take_settings (FbTrendView *self, const FbItem *trend)
{
  self->kind = find_word (fb_chart_words, fb_item_get_property (trend, "chart"));
  self->axes = find_word (fb_axes_words, fb_item_get_property (trend, "axes"));
  if (self->span_us != trend->trend.span_us)
    self->window.span_us = self->span_us = trend->trend.span_us;
}

void
fb_trend_view_set_trend (FbTrendView *self, FbId trend)
{
  const FbItem *item = fb_model_get (fb_session_get_model (self->session), trend);

  self->trend = item != NULL && item->kind == FB_ITEM_TREND ? trend : 0;
  self->kind = FB_CHART_TREND;
  if (self->trend != 0)
    take_settings (self, item);
  self->window = (FbTimeWindow){ 0, self->span_us, TRUE };
  self->shows_cursors = FALSE;
  fill_pens (self);
  fb_pens_set_trend (self->pens, self->trend);
  show_pens (self);
}

void
fb_trend_view_set_variables (FbTrendView *self, const FbRef *variables, int n_variables, gint64 span_us)
{
  g_return_if_fail (span_us > 0);

  self->trend = 0;
  self->span_us = span_us;
  self->window = (FbTimeWindow){ 0, span_us, TRUE };
  fill_pens (self);
  fb_pens_set_variables (self->pens, variables, n_variables);
  show_pens (self);
}

static void
show_first_trend (FbTrendView *self)
{
  const FbItem *item = NULL;

  do
    item = fb_model_next (fb_session_get_model (self->session), item);
  while (item != NULL && item->kind != FB_ITEM_TREND);
  fb_trend_view_set_trend (self, item != NULL ? item->id : 0);
}

static void
on_model_changed (FbTrendView *self, const FbChanges *changes)
{
  fb_bars_forget (self->bars);
  gtk_widget_queue_draw (self->area);

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if ((change->after != NULL ? change->after : change->before)->kind != FB_ITEM_TREND)
        continue;
      if (change->id == self->trend && change->after != NULL)
        {
          take_settings (self, change->after);
          fb_trend_view_measure (self);
        }
      else if ((self->flags & FB_TREND_VIEW_GROUPS) && get_trend (self) == NULL)
        show_first_trend (self);
    }
}

static void
on_status_changed (FbTrendView *self)
{
  gint64 now_us = fb_trend_view_get_now (self);

  if (fb_trend_view_is_forecast_stale (self))
    fb_trend_view_end_forecast (self);
  if (self->shows_cursors && now_us < MAX (self->cursors_us[0], self->cursors_us[1]))
    fb_trend_view_measure (self);
  else if (!self->window.is_live && fb_trend_view_get_horizon (self) < self->window.from_us)
    fb_trend_view_update (self);
  fb_time_window_follow (&self->window, fb_trend_view_get_horizon (self));
  fill_pens (self);
  show_remark (self);
  fb_trend_view_draw_soon (self);
}

static void
on_rejoined (FbTrendView *self)
{
  fb_trend_view_drop_forecast (self);
  fb_bars_forget (self->bars);
  fb_trend_view_measure (self);
}

/* ---- The object ---- */

GtkWidget *
fb_trend_view_new (FbSession *session, FbTrendViewFlags flags)
{
  FbTrendView *self = g_object_new (FB_TYPE_TREND_VIEW, NULL);

  self->session = g_object_ref (session);
  self->flags = flags;
  self->shows_markers = (flags & FB_TREND_VIEW_LEGEND) != 0;
  self->pens = fb_pens_new (session, on_pens_changed, self);
  self->bars = fb_bars_new (session, self->pens, (FbWatchFunc) fb_trend_view_draw_soon, self);
  self->measurer = fb_measurer_new (session, self->pens, on_measured, self);
  self->lineage = fb_lineage_new (session, (FbWatchFunc) fb_trend_view_follow_branch, self);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (session, "event-logged", G_CALLBACK (fb_trend_view_draw_soon), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (on_rejoined), self);

  gtk_widget_set_visible (GTK_WIDGET (self->legend), (flags & FB_TREND_VIEW_LEGEND) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->group_button), (flags & FB_TREND_VIEW_GROUPS) != 0);
  if (!(flags & FB_TREND_VIEW_EDITS))
    adw_status_page_set_description (self->empty, _ ("An engineer makes trends in the Model workspace."));
  if (flags & FB_TREND_VIEW_TOOLBAR)
    {
      gtk_box_prepend (GTK_BOX (self), self->tools);
      gtk_label_set_max_width_chars (self->group_label, 40);
    }
  fb_trend_view_add_actions (self);
  fb_trend_view_add_menus (self);
  fb_trend_view_add_input (self);

  if (flags & FB_TREND_VIEW_GROUPS)
    show_first_trend (self);
  else
    fb_trend_view_set_trend (self, 0);
  return GTK_WIDGET (self);
}

GtkWidget *
fb_trend_view_get_tools (FbTrendView *self)
{
  return self->tools;
}

void
fb_trend_view_add_tool (FbTrendView *self, GtkWidget *button)
{
  gtk_box_insert_child_after (GTK_BOX (self->tools), button, self->cursors_button);
}

const FbRef *
fb_trend_view_get_variables (FbTrendView *self, int *n_variables)
{
  *n_variables = self->kind == FB_CHART_TREND ? fb_pens_count (self->pens) : 0;
  return fb_pens_get_variables (self->pens);
}

static gboolean
fb_trend_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (FB_TREND_VIEW (widget)->area);
}

static void
fb_trend_view_dispose (GObject *object)
{
  FbTrendView *self = FB_TREND_VIEW (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      g_signal_handlers_disconnect_by_data (self->area, self);
      gtk_widget_insert_action_group (self->tools, "chart", NULL);
      fb_trend_view_compare (self, 0);
      fb_trend_view_drop_forecast (self);
      fb_legend_show_pens (self->legend, NULL, NULL, FALSE);
    }
  fb_trend_view_set_measured (self, NULL);
  g_clear_handle_id (&self->rest_timer, g_source_remove);
  g_cancellable_cancel (self->exporting);
  g_clear_object (&self->exporting);
  g_clear_pointer (&self->lineage, fb_lineage_free);
  g_clear_pointer (&self->measurer, fb_measurer_free);
  g_clear_pointer (&self->bars, fb_bars_free);
  g_clear_pointer (&self->pens, fb_pens_free);
  g_clear_object (&self->actions);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_TREND_VIEW);
  G_OBJECT_CLASS (fb_trend_view_parent_class)->dispose (object);
}

static void
fb_trend_view_class_init (FbTrendViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_trend_view_dispose;
  widget_class->grab_focus = fb_trend_view_grab_focus;
  g_signal_new ("pens-changed", FB_TYPE_TREND_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (FB_TYPE_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/charts/fb-trend-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, stack);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, empty);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, area);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, now_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, remark);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, legend);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, tools);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, cursors_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, group_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, span_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, compare_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, menu_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrendView, group_label);
}

static void
fb_trend_view_init (FbTrendView *self)
{
  self->span_us = FB_TREND_SPAN_US;
  self->pointer = (FbPoint){ -1, -1 };
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_trend_view_add_drawing (self);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (fill_pens), self);
  g_signal_connect_data (self->area, "map", G_CALLBACK (fill_pens), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
