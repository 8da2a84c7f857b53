/* What a trend view's tools, menus and keys do. */
#include "ui/charts/fb-trend-view-private.h"
#include "ui/operate/fb-audience.h"

#define WINDOW_WIDTH 1100
#define WINDOW_HEIGHT 620

static void
on_trend (GSimpleAction *action, GVariant *id, gpointer self)
{
  fb_trend_view_set_trend (self, g_variant_get_uint32 (id));
}

static void
on_span (GSimpleAction *action, GVariant *span_us, gpointer user_data)
{
  FbTrendView *self = user_data;
  g_autofree char *word = g_strdup_printf ("%" G_GINT64_FORMAT "us", g_variant_get_int64 (span_us));
  gint64 end_us = self->window.is_live ? G_MAXINT64 / 2 : self->window.from_us + self->window.span_us;

  self->span_us = g_variant_get_int64 (span_us);
  fb_time_window_show (&self->window, (double) (end_us - self->span_us), (double) self->span_us,
                       fb_trend_view_get_horizon (self));
  fb_trend_view_store (self, "span", word);
  fb_trend_view_update (self);
}

static void
on_whole (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->window = (FbTimeWindow){ 0, MAX (fb_trend_view_get_now (self), G_USEC_PER_SEC), TRUE };

  /* The room right of the present grows with the span. */
  while (fb_trend_view_get_horizon (self) > self->window.span_us)
    self->window.span_us = fb_trend_view_get_horizon (self);
  fb_trend_view_update (self);
}

static void
on_now (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->window = (FbTimeWindow){ 0, self->span_us, TRUE };
  fb_trend_view_update (self);
}

static void
on_kind (GSimpleAction *action, GVariant *kind, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->kind = g_variant_get_int32 (kind);
  fb_trend_view_store (self, "chart", fb_chart_words[self->kind]);
  fb_trend_view_measure (self);
}

static void
on_axes (GSimpleAction *action, GVariant *axes, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->axes = g_variant_get_int32 (axes);
  fb_trend_view_store (self, "axes", fb_axes_words[self->axes]);
  fb_trend_view_update (self);
}

static void
on_reference (GSimpleAction *action, GVariant *reference, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->reference = g_variant_get_int32 (reference);
  fb_bars_keep_values (self->bars);
  fb_trend_view_update (self);
}

static void
on_markers (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbTrendView *self = user_data;

  self->shows_markers = !self->shows_markers;
  fb_trend_view_update (self);
}

static void
on_compare (GSimpleAction *action, GVariant *branch, gpointer self)
{
  fb_trend_view_compare (self, g_variant_get_uint32 (branch));
  fb_trend_view_update (self);
}

static void
on_draw_recording (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_trend_view_ask_for_recording (self);
}

static void
on_remove_recording (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_trend_view_set_measured (self, NULL);
  on_now (action, parameter, self);
}

static void
on_cursors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbTrendView *self = user_data;
  FbTimeWindow drawn = self->window;

  drawn.span_us = CLAMP (fb_trend_view_get_now (self) - drawn.from_us, 1, drawn.span_us);
  self->shows_cursors = !self->shows_cursors;
  self->cursors_us[0] = fb_time_window_pick (&drawn, 0.25, 100);
  self->cursors_us[1] = fb_time_window_pick (&drawn, 0.75, 100);

  /* Or they would scroll away. */
  if (self->shows_cursors && fb_session_get_status (self->session)->running)
    self->window.is_live = FALSE;
  gtk_widget_grab_focus (self->area);
  fb_trend_view_measure (self);
}

static void
add_shortcuts (GtkWidget *window)
{
  static const char *const keys[][3] = {
    { "F5", "win.run-state", "run" }, { "F6", "win.run-state", "freeze" }, { "F7", "win.step" },
    { "<Control>z", "win.undo" },     { "<Control><Shift>z", "win.redo" }, { "<Control>w", "window.close" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]),
                                                gtk_named_action_new (keys[i][1]));

      if (keys[i][2] != NULL)
        gtk_shortcut_set_arguments (shortcut, g_variant_new_string (keys[i][2]));
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
    }
  gtk_widget_add_controller (window, controller);
}

/* It goes when the view that it came from does, as when the project is closed. */
static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  FbTrendView *self = user_data;
  FbTrendView *large = FB_TREND_VIEW (
      fb_trend_view_new (self->session, (self->flags | FB_TREND_VIEW_LEGEND) & ~FB_TREND_VIEW_TOOLBAR));
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *header = adw_header_bar_new (), *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *window = g_object_new (ADW_TYPE_WINDOW, "name", "trend-window", "content", content,
                                    "default-width", WINDOW_WIDTH, "default-height", WINDOW_HEIGHT, NULL);

  if (self->trend != 0)
    fb_trend_view_set_trend (large, self->trend);
  else
    fb_trend_view_set_variables (large, fb_pens_get_variables (self->pens), fb_pens_count (self->pens),
                                 self->span_us);
  large->kind = self->kind;
  large->axes = self->axes;
  large->window = self->window;
  fb_trend_view_compare (large, self->compared.branch);
  fb_trend_view_set_measured (large, self->measured);
  fb_trend_view_update (large);

  fb_set_audience (window, fb_get_audience (GTK_WIDGET (self)));
  gtk_widget_add_css_class (GTK_WIDGET (large), "view");
  gtk_label_set_max_width_chars (large->group_label, 30);
  g_object_bind_property (large->group_label, "label", window, "title", G_BINDING_SYNC_CREATE);
  adw_header_bar_pack_start (ADW_HEADER_BAR (header), large->tools);
  gtk_box_append (GTK_BOX (content), header);
  gtk_box_append (GTK_BOX (content), GTK_WIDGET (large));
  if (G_IS_ACTION_GROUP (root))
    gtk_widget_insert_action_group (window, "win", G_ACTION_GROUP (root));
  g_signal_connect_object (self, "unrealize", G_CALLBACK (gtk_window_destroy), window, G_CONNECT_SWAPPED);
  add_shortcuts (window);
  gtk_window_present (GTK_WINDOW (window));
  gtk_widget_grab_focus (large->area);
}

static void
on_export (GSimpleAction *action, GVariant *suffix, gpointer self)
{
  fb_trend_view_export (self, g_variant_get_string (suffix, NULL));
}

static void
on_stop_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_cancellable_cancel (FB_TREND_VIEW (self)->exporting);
}

static void
on_new (GSimpleAction *action, GVariant *chart, gpointer self)
{
  fb_trend_view_create (self, (const char *[]){ NULL }, g_variant_get_string (chart, NULL));
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_trend_view_rename (self);
}

static void
on_delete (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_trend_view_delete (self);
}

static void
on_remove (GSimpleAction *action, GVariant *tag, gpointer self)
{
  fb_trend_view_remove_tag (self, g_variant_get_string (tag, NULL));
}

static const GActionEntry entries[] = {
  { "trend", on_trend, "u", "uint32 0" },
  { "span", on_span, "x", "int64 0" },
  { "whole", on_whole },
  { "now", on_now },
  { "kind", on_kind, "i", "0" },
  { "axes", on_axes, "i", "0" },
  { "reference", on_reference, "i", "0" },
  { "markers", on_markers, NULL, "false" },
  { "cursors", on_cursors, NULL, "false" },
  { "compare", on_compare, "u", "uint32 0" },
  { "draw-recording", on_draw_recording },
  { "remove-recording", on_remove_recording },
  { "open", on_open },
  { "export", on_export, "s" },
  { "stop-export", on_stop_export },
  { "new", on_new, "s" },
  { "rename", on_rename },
  { "delete", on_delete },
  { "remove", on_remove, "s" },
};

static GSimpleAction *
find (FbTrendView *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

void
fb_trend_view_update_actions (FbTrendView *self)
{
  gboolean has_pens = fb_pens_count (self->pens) > 0;

  g_simple_action_set_state (find (self, "trend"), g_variant_new_uint32 (self->trend));
  g_simple_action_set_state (find (self, "span"), g_variant_new_int64 (self->window.span_us));
  g_simple_action_set_state (find (self, "kind"), g_variant_new_int32 (self->kind));
  g_simple_action_set_state (find (self, "axes"), g_variant_new_int32 (self->axes));
  g_simple_action_set_state (find (self, "reference"), g_variant_new_int32 (self->reference));
  g_simple_action_set_state (find (self, "markers"), g_variant_new_boolean (self->shows_markers));
  g_simple_action_set_state (find (self, "cursors"), g_variant_new_boolean (self->shows_cursors));
  g_simple_action_set_state (find (self, "compare"), g_variant_new_uint32 (self->compared.branch));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->cursors_button), self->shows_cursors);
  g_simple_action_set_enabled (find (self, "cursors"), has_pens && self->kind == FB_CHART_TREND &&
                                                           (self->flags & FB_TREND_VIEW_LEGEND));
  g_simple_action_set_enabled (find (self, "export"), has_pens && self->exporting == NULL);
  g_simple_action_set_enabled (find (self, "rename"), self->trend != 0);
  g_simple_action_set_enabled (find (self, "delete"), self->trend != 0);
}

static void
on_cursors_clicked (FbTrendView *self)
{
  g_action_activate (G_ACTION (find (self, "cursors")), NULL);
}

/* The tools may be placed outside the view, so they have the group too. In GTK 4.8, a button loses its action
 * when it is moved. */
void
fb_trend_view_add_actions (FbTrendView *self)
{
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "chart", G_ACTION_GROUP (self->actions));
  gtk_widget_insert_action_group (self->tools, "chart", G_ACTION_GROUP (self->actions));
  g_object_bind_property (find (self, "cursors"), "enabled", self->cursors_button, "sensitive",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (self->cursors_button, "clicked", G_CALLBACK (on_cursors_clicked), self,
                           G_CONNECT_SWAPPED);
}
