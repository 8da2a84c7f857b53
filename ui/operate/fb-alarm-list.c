#include "ui/operate/fb-alarm-list.h"

#include "canvas/fb-access.h"
#include "canvas/fb-menu.h"
#include "engine/model/fb-tree.h"
#include "ui/operate/fb-alarm-table.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-picker.h"
#include "ui/panes/fb-menus.h"

static const struct
{
  const char *name, *title, *empty;
  FbAlarmBits all_of, none_of;
} views[] = {
  { "current", N_ ("Current"), N_ ("No alarm is active or waits to be acknowledged."), 0, FB_ALARM_MUTED },
  { "new", N_ ("New"), N_ ("No alarm waits to be acknowledged."), FB_ALARM_UNACKNOWLEDGED, FB_ALARM_MUTED },
  { "shelved", N_ ("Shelved"),
    N_ ("No alarm is shelved. To put one aside for a while, select it in Current."), FB_ALARM_SHELVED },
  { "suppressed", N_ ("Suppressed"), N_ ("The plant suppresses no alarm now."), FB_ALARM_SUPPRESSED },
};

#define REST_US 200000
#define TIME_TO_SEE_US 700000
#define N_VIEWS G_N_ELEMENTS (views)

struct _FbAlarmList
{
  GtkBox parent_instance;

  GtkWidget *tabs[N_VIEWS], *counts[N_VIEWS], *search, *empty, *summary, *shelve;
  GtkDropDown *priority, *system;
  FbAlarmTable *table;

  FbSession *session;
  guint tick;
  gint64 paged_us;  /* when a page was last asked to be acknowledged */
  gint64 rested_us; /* when the alarms may be listed again */
};

G_DEFINE_FINAL_TYPE (FbAlarmList, fb_alarm_list, GTK_TYPE_BOX)

static const FbModel *
get_model (FbAlarmList *self)
{
  return fb_session_get_model (self->session);
}

static gboolean
is_in_view (const FbAlarmRow *row, guint view)
{
  return (row->status.state & (views[view].all_of | views[view].none_of)) == views[view].all_of;
}

static gboolean
passes (FbAlarmList *self, const FbAlarmRow *row)
{
  const FbItem *alarm = fb_model_get (get_model (self), row->status.id);

  return fb_picker_passes (self->priority, fb_priority_get_label (row->priority)) &&
         fb_picker_passes (self->system, fb_model_get_system (get_model (self), alarm)) &&
         fb_alarm_table_matches (self->table, row, gtk_editable_get_text (GTK_EDITABLE (self->search)));
}

static void
refresh (FbAlarmList *self)
{
  g_autoptr (GArray) all = NULL;
  g_autofree char *summary = NULL;
  guint counts[N_VIEWS] = { 0 }, view = 0;
  GArray *rows;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  all = fb_list_alarm_rows (self->session);
  rows = g_array_new (FALSE, FALSE, sizeof (FbAlarmRow));
  for (guint v = 0; v < N_VIEWS; v++)
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->tabs[v])))
      view = v;
  for (guint i = 0; i < all->len; i++)
    {
      const FbAlarmRow *row = &g_array_index (all, FbAlarmRow, i);

      for (guint v = 0; v < N_VIEWS; v++)
        counts[v] += is_in_view (row, v);
      if (is_in_view (row, view) && passes (self, row))
        g_array_append_vals (rows, row, 1);
    }
  for (guint v = 0; v < N_VIEWS; v++)
    {
      g_autofree char *count = g_strdup_printf ("%u", counts[v]);

      fb_show_text (self->counts[v], count);
    }

  if (rows->len < counts[view])
    summary = g_strdup_printf (_ ("The filters hide %u of %u"), counts[view] - rows->len, counts[view]);
  fb_show_text (self->summary, summary);
  fb_show_remark (self->empty, rows->len > 0 ? NULL
                               : summary     ? _ ("No alarm passes the filters. Clear one to see more.")
                                             : _ (views[view].empty));
  fb_alarm_table_take_rows (self->table, rows);
}

static gboolean
catch_up (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  FbAlarmList *self = FB_ALARM_LIST (widget);

  if (g_get_monotonic_time () < self->rested_us)
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  refresh (self);
  self->rested_us = g_get_monotonic_time () + REST_US;
  return G_SOURCE_REMOVE;
}

/* A flood is listed only as often as it can be read. */
static void
on_alarms_changed (FbAlarmList *self)
{
  if (self->tick == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), catch_up, NULL, NULL);
}

static void
on_model_changed (FbAlarmList *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    fb_picker_offer_systems (self->system, get_model (self));
  refresh (self);
}

/* ---- Actions ---- */

static void
update_actions (FbAlarmList *self)
{
  const FbAlarmRow *row = fb_alarm_table_get_cursor (self->table), *page;
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean can_handle = row && fb_station_can_handle (self->session, row->status.id), any_new = FALSE;
  guint n_rows;

  page = fb_alarm_table_get_page (self->table, &n_rows);
  for (guint i = 0; i < n_rows; i++)
    any_new |= fb_alarm_row_is_new (&page[i]) && fb_station_can_handle (self->session, page[i].status.id);
  gtk_widget_action_set_enabled (widget, "alarms.acknowledge-page", any_new);
  gtk_widget_action_set_enabled (widget, "alarms.acknowledge", can_handle && fb_alarm_row_is_new (row));
  gtk_widget_action_set_enabled (widget, "alarms.unshelve",
                                 can_handle && row->status.state & FB_ALARM_SHELVED);
  gtk_widget_action_set_enabled (widget, "alarms.shelve", can_handle);
  gtk_widget_action_set_enabled (widget, "alarms.show", row != NULL);
  gtk_widget_set_sensitive (self->shelve, can_handle);
}

static void
acknowledge_page (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbAlarmList *self = FB_ALARM_LIST (widget);
  guint n_rows;
  const FbAlarmRow *page = fb_alarm_table_get_page (self->table, &n_rows);
  g_autofree char *command = fb_alarm_rows_dup_ack (self->session, page, n_rows);

  /* A double click or a held key would answer the next page unread. */
  if (command && g_get_monotonic_time () - self->paged_us >= TIME_TO_SEE_US)
    fb_submit_from (self, self->session, command);
  self->paged_us = g_get_monotonic_time ();
}

static void
answer (GtkWidget *widget, const char *action, GVariant *duration)
{
  FbAlarmList *self = FB_ALARM_LIST (widget);
  const FbItem *alarm = fb_model_get (get_model (self), fb_alarm_table_get_cursor (self->table)->status.id);
  const char *verb = g_str_equal (action, "alarms.acknowledge") ? "ack" : strchr (action, '.') + 1;
  g_autofree char *command =
      g_strjoin (" ", verb, alarm->name, duration ? g_variant_get_string (duration, NULL) : NULL, NULL);

  fb_submit_from (self, self->session, command);
}

static void
show (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "win.show-item", "u",
                              fb_alarm_table_get_cursor (FB_ALARM_LIST (widget)->table)->status.id);
}

static GMenu *
make_shelve_menu (void)
{
  static const struct
  {
    const char *label, *duration;
  } spans[] = { { N_ ("For 1 Minute"), "1min" },
                { N_ ("For 5 Minutes"), "5min" },
                { N_ ("For 15 Minutes"), "15min" },
                { N_ ("For 1 Hour"), "1h" },
                { N_ ("For 8 Hours"), "8h" } };
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    fb_menu_append_with_text (menu, _ (spans[i].label), "alarms.shelve", spans[i].duration);
  return menu;
}

static void
on_menu (FbAlarmList *self, int x, int y)
{
  g_autoptr (GMenu) menu = g_menu_new (), spans = make_shelve_menu ();
  const FbAlarmRow *row = fb_alarm_table_get_cursor (self->table);

  update_actions (self);
  g_menu_append (menu, _ ("Acknowledge"), "alarms.acknowledge");
  g_menu_append_submenu (menu, _ ("Shelve"), G_MENU_MODEL (spans));
  g_menu_append (menu, _ ("Unshelve"), "alarms.unshelve");
  g_menu_append (menu, _ ("Show on Panel"), "alarms.show");
  if (row)
    fb_menu_add_why (menu, fb_model_get (get_model (self), row->status.id)->name);
  fb_menu_pop_up (menu, GTK_BOX (self), GTK_WIDGET (self->table), x, y);
}

/* ---- The widgets ---- */

static void
add_filters (FbAlarmList *self)
{
  GtkWidget *bar = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "tools");
  GtkWidget *tabs = fb_add_box (bar, GTK_ORIENTATION_HORIZONTAL, 0, "linked");

  for (guint v = 0; v < N_VIEWS; v++)
    {
      GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, NULL);

      fb_add_label (box, _ (views[v].title), NULL);
      self->counts[v] = fb_add_label (box, NULL, "dim-label numeric");
      self->tabs[v] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", views[v].name, "child", box, "active",
                                    v == 0, "group", v > 0 ? self->tabs[0] : NULL, NULL);
      fb_name_control (self->tabs[v], _ (views[v].title));
      g_signal_connect_object (self->tabs[v], "clicked", G_CALLBACK (refresh), self,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
      gtk_box_append (GTK_BOX (tabs), self->tabs[v]);
    }

  self->priority = fb_add_picker (bar, "alarm-priority", _ ("Any Priority"), G_CALLBACK (refresh), self);
  for (int priority = 1; priority <= FB_LEAST_URGENT; priority++)
    fb_picker_offer (self->priority, fb_priority_get_label (priority));
  self->system = fb_add_picker (bar, "alarm-system", _ ("Any Subsystem"), G_CALLBACK (refresh), self);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "name", "alarm-filter", "placeholder-text",
                               _ ("Filter"), "width-chars", 5, "max-width-chars", 5, "hexpand", TRUE, NULL);
  fb_name_control (self->search, _ ("Filter Alarms"));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (bar), self->search);
}

static void
add_table (FbAlarmList *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->table = fb_alarm_table_new (get_model (self));
  self->empty = fb_add_wrapping_label (NULL, "dim-label");
  g_object_set (self->empty, "xalign", 0.5, "can-target", FALSE, NULL);
  gtk_widget_add_css_class (overlay, "view");
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->table));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->empty);
  gtk_box_append (GTK_BOX (self), overlay);
  g_signal_connect_swapped (self->table, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (self->table, "rows-wanted", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->table, "menu", G_CALLBACK (on_menu), self);
}

static void
add_buttons (FbAlarmList *self)
{
  GtkWidget *bar = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "tools below");
  g_autoptr (GMenu) spans = make_shelve_menu ();

  fb_add_button (bar, "acknowledge", _ ("Acknowledge"), NULL, "alarms.acknowledge");
  self->shelve = g_object_new (GTK_TYPE_MENU_BUTTON, "name", "shelve", "label", _ ("Shelve"), "direction",
                               GTK_ARROW_UP, "menu-model", spans, NULL);
  gtk_box_append (GTK_BOX (bar), self->shelve);
  fb_add_button (bar, "unshelve", _ ("Unshelve"), NULL, "alarms.unshelve");
  fb_add_button (bar, "show", _ ("Show on Panel"), NULL, "alarms.show");
  self->summary = fb_add_label (bar, NULL, NULL);
  g_object_set (self->summary, "hexpand", TRUE, "xalign", 1.0, "margin-end", 6, NULL);
  gtk_widget_set_tooltip_text (
      fb_add_button (bar, "acknowledge-page", _ ("Acknowledge Page"), NULL, "alarms.acknowledge-page"),
      _ ("Acknowledge the Alarms That Are in View"));
}

GtkWidget *
fb_alarm_list_new (FbSession *session)
{
  FbAlarmList *self = g_object_new (FB_TYPE_ALARM_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  add_filters (self);
  add_table (self);
  add_buttons (self);
  update_actions (self);
  g_signal_connect_object (session, "alarms-changed", G_CALLBACK (on_alarms_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (on_model_changed), NULL);
  return GTK_WIDGET (self);
}

static gboolean
fb_alarm_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_ALARM_LIST (widget)->table));
}

static void
fb_alarm_list_finalize (GObject *object)
{
  g_object_unref (FB_ALARM_LIST (object)->session);
  G_OBJECT_CLASS (fb_alarm_list_parent_class)->finalize (object);
}

static void
fb_alarm_list_class_init (FbAlarmListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_alarm_list_finalize;
  widget_class->grab_focus = fb_alarm_list_grab_focus;
  gtk_widget_class_install_action (widget_class, "alarms.acknowledge-page", NULL, acknowledge_page);
  gtk_widget_class_install_action (widget_class, "alarms.acknowledge", NULL, answer);
  gtk_widget_class_install_action (widget_class, "alarms.shelve", "s", answer);
  gtk_widget_class_install_action (widget_class, "alarms.unshelve", NULL, answer);
  gtk_widget_class_install_action (widget_class, "alarms.show", NULL, show);
}

static void
fb_alarm_list_init (FbAlarmList *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "alarm-list");
}
