#include "ui/operate/fb-navigator.h"

#include "canvas/panel/fb-panel-symbols.h"
#include "ui/common/fb-lists.h"
#include "ui/fb-tab-stop.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/operate/fb-alarm-rows.h"
#include "ui/operate/fb-field-page.h"
#include "ui/operate/fb-parts.h"

typedef struct
{
  FbDisplay display;
  const char *section;
  GtkWidget *marker;
} Entry;

struct _FbNavigator
{
  AdwBin parent_instance;

  GtkListBox *list;

  FbSession *session;
  FbShowings *showings;
  FbDisplay selected;
};

G_DEFINE_FINAL_TYPE (FbNavigator, fb_navigator, ADW_TYPE_BIN)

static Entry *
get_entry (gpointer row)
{
  return g_object_get_data (row, "fb-entry");
}

static void
head_row (GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused)
{
  const char *section = get_entry (row)->section;

  if (before && g_str_equal (get_entry (before)->section, section))
    gtk_list_box_row_set_header (row, NULL);
  else if (!gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (row, fb_add_label (NULL, section, "section"));
}

static void
add_row (FbNavigator *self, const char *section, FbDisplay display, const char *icon, const char *title,
         const char *tooltip)
{
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL);
  g_autofree char *name = g_strconcat ("display:", title, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "name", name, "tooltip-text", tooltip, NULL);
  Entry *entry = g_memdup2 (&(Entry){ display, section }, sizeof (Entry));

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  g_object_set (fb_add_label (box, title, NULL), "hexpand", TRUE, "max-width-chars", 1, NULL);
  if (display.kind == FB_DISPLAY_PANEL)
    entry->marker = fb_add_marker (box, 17);
  fb_name_control (row, title);
  g_object_set_data_full (G_OBJECT (row), "fb-entry", entry, g_free);
  gtk_list_box_append (self->list, row);
}

static void
add_items (FbNavigator *self, const char *section, FbItemKind kind, gboolean in_field, const char *icon)
{
  for (const FbItem *item = NULL;
       (item = fb_model_next_of (fb_session_get_model (self->session), kind, item));)
    if (fb_panel_is_on (item, "local") == in_field)
      add_row (self, section,
               (FbDisplay){ kind == FB_ITEM_PANEL ? FB_DISPLAY_PANEL : FB_DISPLAY_TREND, item->id }, icon,
               item->name, item->desc);
}

static void
show_alarms (FbNavigator *self)
{
  g_autoptr (GArray) rows = NULL;
  g_autoptr (GHashTable) worst = NULL;
  GtkListBoxRow *row;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  rows = fb_list_alarm_rows (self->session);
  worst = g_hash_table_new (NULL, NULL);
  for (guint i = rows->len; i-- > 0;)
    {
      FbAlarmRow *alarm = &g_array_index (rows, FbAlarmRow, i);
      g_autoptr (GPtrArray) instruments = fb_showings_find (
          self->showings, fb_model_get (fb_session_get_model (self->session), alarm->status.id));

      for (guint k = 0; fb_alarm_row_is_current (alarm) && k < instruments->len; k++)
        g_hash_table_insert (worst, GUINT_TO_POINTER (((FbItem *) instruments->pdata[k])->parent), alarm);
    }
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    {
      const Entry *entry = get_entry (row);
      const FbAlarmRow *alarm = g_hash_table_lookup (worst, GUINT_TO_POINTER (entry->display.id));

      if (entry->marker)
        fb_marker_show (entry->marker,
                        alarm ? (FbLiveAlarm){ alarm->status.state, alarm->priority } : (FbLiveAlarm){ 0 });
    }
}

static void
fill (FbNavigator *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbItem *item = NULL;

  fb_empty_list (self->list);
  add_items (self, _ ("Control Room"), FB_ITEM_PANEL, FALSE, "fb-display-symbolic");
  add_items (self, _ ("Field"), FB_ITEM_PANEL, TRUE, "fb-field-symbolic");
  while ((item = fb_model_next (model, item)) && !fb_item_is_field_control (item, FB_FLAG_LOCAL))
    continue;
  if (item)
    add_row (self, _ ("Field"), (FbDisplay){ FB_DISPLAY_FIELD }, "fb-field-symbolic", _ ("Local Controls"),
             NULL);
  add_items (self, _ ("Trends"), FB_ITEM_TREND, FALSE, "fb-trend-symbolic");
  add_row (self, _ ("Lists"), (FbDisplay){ FB_DISPLAY_ALARMS }, "fb-alarm-symbolic", _ ("Alarms"), NULL);
  add_row (self, _ ("Lists"), (FbDisplay){ FB_DISPLAY_EVENTS }, "fb-log-symbolic", _ ("Events"), NULL);
  fb_navigator_select (self, self->selected);
}

static gboolean
is_listed (const FbItem *item)
{
  return item && (item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_TREND ||
                  fb_item_is_field_control (item, FB_FLAG_LOCAL));
}

static void
on_model_changed (FbNavigator *self, const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    if (is_listed (g_array_index (changes->items, FbChange, i).before) ||
        is_listed (g_array_index (changes->items, FbChange, i).after))
      {
        fill (self);
        break;
      }
  show_alarms (self);
}

static void
on_row_activated (FbNavigator *self, GtkListBoxRow *row)
{
  FbDisplay display = get_entry (row)->display;

  g_signal_emit_by_name (self, "chosen", &display);
}

void
fb_navigator_select (FbNavigator *self, FbDisplay display)
{
  GtkListBoxRow *row;

  self->selected = display;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    if (fb_display_equal (get_entry (row)->display, display))
      break;
  gtk_list_box_select_row (self->list, row);
}

/* The arrows move only the focus, since the selection says which display is shown. */
static void
on_row_selected (FbNavigator *self, GtkListBoxRow *row)
{
  if (row && !fb_display_equal (get_entry (row)->display, self->selected))
    fb_navigator_select (self, self->selected);
}

FbDisplay
fb_navigator_get_home (FbNavigator *self)
{
  FbDisplay first = get_entry (gtk_list_box_get_row_at_index (self->list, 0))->display;

  return first.kind == FB_DISPLAY_PANEL ? first : (FbDisplay){ FB_DISPLAY_NONE };
}

FbShowings *
fb_navigator_get_showings (FbNavigator *self)
{
  return self->showings;
}

FbNavigator *
fb_navigator_new (FbSession *session)
{
  FbNavigator *self = g_object_new (FB_TYPE_NAVIGATOR, "vexpand", TRUE, NULL);

  self->session = g_object_ref (session);
  self->showings = fb_showings_new (fb_session_get_model (session));
  fill (self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "alarms-changed", G_CALLBACK (show_alarms), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (show_alarms), NULL);
  return self;
}

static void
fb_navigator_finalize (GObject *object)
{
  fb_showings_free (FB_NAVIGATOR (object)->showings);
  g_object_unref (FB_NAVIGATOR (object)->session);
  G_OBJECT_CLASS (fb_navigator_parent_class)->finalize (object);
}

static void
fb_navigator_class_init (FbNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_navigator_finalize;
  g_signal_new ("chosen", FB_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
fb_navigator_init (FbNavigator *self)
{
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  fb_name_control (self->list, _ ("Displays"));
  gtk_list_box_set_header_func (self->list, head_row, NULL, NULL);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  adw_bin_set_child (ADW_BIN (self), g_object_new (FB_TYPE_TAB_STOP, "child",
                                                   fb_column_scroller_new (GTK_WIDGET (self->list)), NULL));
}
