#include "ui/builder/fb-alarms-pane.h"

#include "engine/model/fb-tree.h"
#include "engine/query/fb-listing.h"
#include "engine/sdk/fb-words.h"
#include "ui/fb-outline.h"
#include "ui/operate/fb-alarm-rows.h"
#include "ui/panes/fb-filter-bar.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

enum
{
  TAG = FB_N_PROPERTIES,
  KIND,
  LIMIT,
  PRIORITY,
  MESSAGE,
};

static const FbGridColumn columns[] = {
  { N_ ("Alarm"), 110, FB_PROPERTY_NAME },
  { N_ ("Tag"), 100, TAG },
  { N_ ("Kind"), 90, KIND },
  { N_ ("Limit"), 90, LIMIT, FB_GRID_NUMBERS },
  { N_ ("Priority"), 70, PRIORITY },
  { N_ ("Message"), 150, MESSAGE, FB_GRID_EXPANDS },
  { N_ ("Subsystem"), 90, FB_PROPERTY_SYSTEM },
  { NULL },
};

struct _FbAlarmsPane
{
  FbTablePane parent_instance;

  FbFilterBar *filter;
  GArray *rows; /* of FbId */
};

G_DEFINE_FINAL_TYPE (FbAlarmsPane, fb_alarms_pane, FB_TYPE_TABLE_PANE)

static gboolean
is_wanted (FbAlarmsPane *self, const FbModel *model, const FbSearch *search, const FbItem *alarm)
{
  const char *kind = fb_filter_bar_get_choice (self->filter, FB_CHOICE_KIND);
  const char *system = fb_filter_bar_get_choice (self->filter, FB_CHOICE_SYSTEM);
  const char *own_system = fb_model_get_system (model, alarm);
  g_autofree char *key = NULL;
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  key = fb_search_make_key (alarm->name,
                            (const char *[]){ spec.tag, fb_alarm_get_message (model, alarm), NULL });
  return (!kind || g_str_equal (kind, fb_alarm_kind_get_label (spec.kind))) &&
         (!system || (own_system && fb_same_name (system, own_system))) && fb_search_matches (search, key);
}

static guint
refresh (FbTablePane *pane)
{
  FbAlarmsPane *self = FB_ALARMS_PANE (pane);
  const FbModel *model = fb_table_pane_get_model (pane);
  g_autoptr (GPtrArray) alarms = fb_outline_list_kind (model, FB_ITEM_ALARM);
  g_autoptr (FbSearch) search = fb_search_new (fb_filter_bar_get_text (self->filter));

  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < alarms->len; i++)
    if (is_wanted (self, model, search, alarms->pdata[i]))
      g_array_append_val (self->rows, ((const FbItem *) alarms->pdata[i])->id);

  fb_filter_bar_show_count (self->filter, self->rows->len, alarms->len);
  if (alarms->len > 0)
    fb_table_pane_set_empty_text (pane, _ ("No Matching Alarms"),
                                  _ ("Try fewer words, or part of a name, a tag or a message."));
  else
    fb_table_pane_set_empty_text (
        pane, _ ("No Alarms Are Set"),
        _ ("Select a variable, a block or an instrument, and choose Add Alarm in the inspector."));
  return self->rows->len;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return (FbRef){ g_array_index (FB_ALARMS_PANE (pane)->rows, FbId, row) };
}

static char *
dup_limit (const FbModel *model, const FbAlarmSpec *spec)
{
  g_autofree char *number = fb_format_entry (spec->limit);
  FbVariableInfo info = { 0 };

  if (spec->kind == FB_ALARM_BAD)
    return NULL;
  fb_model_describe (model, fb_model_resolve_mention (model, spec->tag), &info);
  return g_strconcat (number, info.unit ? " " : "", info.unit ? info.unit : "",
                      spec->kind == FB_ALARM_RATE ? "/s" : NULL, NULL);
}

static void
describe (FbTablePane *pane, guint row, int content, FbGridCell *cell)
{
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbItem *alarm = fb_model_get (model, get_subject (pane, row).id);
  FbAlarmSpec spec;

  if (!alarm || !fb_alarm_read (alarm, &spec, NULL))
    return;
  if (content < TAG)
    FB_TABLE_PANE_CLASS (fb_alarms_pane_parent_class)->describe (pane, row, content, cell);
  else if (content == LIMIT)
    cell->text = dup_limit (model, &spec);
  else
    cell->text = g_strdup (content == TAG        ? fb_get_mention (spec.tag)
                           : content == KIND     ? fb_alarm_kind_get_label (spec.kind)
                           : content == PRIORITY ? fb_priority_get_label (spec.priority)
                                                 : fb_alarm_get_message (model, alarm));
}

static void
offer_choices (FbAlarmsPane *self)
{
  g_auto (GStrv) systems =
      fb_model_list_choices (fb_table_pane_get_model (FB_TABLE_PANE (self)), FB_PROPERTY_SYSTEM);
  const char *kinds[FB_N_ALARM_KINDS + 1] = { NULL };

  for (FbAlarmKind kind = 0; kind < FB_N_ALARM_KINDS; kind++)
    kinds[kind] = fb_alarm_kind_get_label (kind);
  fb_filter_bar_offer (self->filter, FB_CHOICE_KIND, _ ("Kind"), kinds);
  fb_filter_bar_offer (self->filter, FB_CHOICE_SYSTEM, _ ("Subsystem"), (const char *const *) systems);
}

GtkWidget *
fb_alarms_pane_new (FbSession *session)
{
  FbAlarmsPane *self = g_object_new (FB_TYPE_ALARMS_PANE, NULL);

  self->filter = fb_filter_bar_new (_ ("Filter Alarms"));
  fb_table_pane_set_up (FB_TABLE_PANE (self), session, columns, _ ("Alarms"), GTK_WIDGET (self->filter));
  gtk_box_prepend (GTK_BOX (self), fb_filter_bar_get_notice (self->filter));
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (fb_table_pane_restart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->filter, "fill-menu", G_CALLBACK (offer_choices), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
fb_alarms_pane_finalize (GObject *object)
{
  g_array_unref (FB_ALARMS_PANE (object)->rows);
  G_OBJECT_CLASS (fb_alarms_pane_parent_class)->finalize (object);
}

static void
fb_alarms_pane_class_init (FbAlarmsPaneClass *klass)
{
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_alarms_pane_finalize;
  table_class->leads = TRUE;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->describe = describe;
}

static void
fb_alarms_pane_init (FbAlarmsPane *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbId));
}
