/* An alarm's form, and the list of a variable's alarms in other forms. */
#include "ui/inspector/fb-forms.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "engine/query/fb-alarm-setup.h"
#include "ui/operate/fb-alarm-rows.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* With more outputs than this, a module's buttons for new alarms are folded away. */
#define FEW_OUTPUTS 2

/* ---- Listing ---- */

/* Returns: (transfer none) (nullable): of FbItem. */
static const GPtrArray *
list_alarms (FbForm *form, const FbModel *model, FbRef variable)
{
  GHashTable *alarms = fb_form_recall (form, "alarms of variables");

  if (alarms)
    return g_hash_table_lookup (alarms, &variable);

  alarms = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  fb_form_keep (form, "alarms of variables", alarms, (GDestroyNotify) g_hash_table_unref);
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_ALARM, item));)
    {
      FbRef watched = fb_model_resolve_mention (model, fb_item_get_property (item, FB_TAG_KEY));

      if (!g_hash_table_contains (alarms, &watched))
        g_hash_table_insert (alarms, g_memdup2 (&watched, sizeof watched), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (alarms, &watched), (gpointer) item);
    }
  return g_hash_table_lookup (alarms, &variable);
}

static void
declare_links (FbForm *form, const FbModel *model, FbRef live)
{
  const GPtrArray *alarms = live.id ? list_alarms (form, model, live) : NULL;
  FbAlarmSpec spec;

  for (guint i = 0; alarms && i < alarms->len; i++)
    {
      const FbItem *alarm = alarms->pdata[i];
      g_autofree char *limit = NULL, *text = NULL;

      fb_alarm_read (alarm, &spec, NULL);
      limit = spec.kind < FB_ALARM_DISCRETE ? fb_format_entry (spec.limit) : NULL;
      text = g_strconcat (alarm->name, " · ", fb_alarm_kind_get_label (spec.kind), limit ? " " : NULL, limit,
                          NULL);
      fb_form_link (form, text, alarm->id);
    }
}

static void
declare_addition (FbForm *form, const FbModel *model, FbRef live, const char *what)
{
  g_autofree char *tag = fb_model_dup_tag (model, live);
  g_autofree char *text = what ? g_strdup_printf (_ ("Add Alarm on %s"), what) : g_strdup (_ ("Add Alarm"));

  if (tag)
    fb_form_action (form, text, "list-add-symbolic", "win.add-alarm", g_variant_new_string (tag));
}

void
fb_declare_alarms_of (FbForm *form, const FbModel *model, FbRef live, const char *what)
{
  declare_links (form, model, live);
  declare_addition (form, model, live, what);
}

void
fb_declare_alarms (FbForm *form, const FbModel *model, const FbItem *item)
{
  int n_ports = item->kind == FB_ITEM_MODULE ? item->module.shape->n_ports : 0, n_outputs = 0;

  if (!fb_form_get_live (form, (FbRef){ item->id }).id)
    return;
  fb_form_heading (form, _ ("Alarms"));
  if (item->kind == FB_ITEM_VARIABLE)
    fb_declare_alarms_of (form, model, fb_form_get_live (form, (FbRef){ item->id }), NULL);

  for (int p = 0; p < n_ports; p++)
    if (item->module.shape->ports[p].role == FB_OUTPUT)
      {
        declare_links (form, model, fb_form_get_live (form, fb_module_get_variable (item, p)));
        n_outputs++;
      }
  if (n_outputs > FEW_OUTPUTS && !fb_form_disclosure (form, "alarms", _ ("Add Alarm"), NULL, FALSE))
    return;
  for (int p = 0; p < n_ports; p++)
    if (item->module.shape->ports[p].role == FB_OUTPUT)
      declare_addition (form, model, fb_form_get_live (form, fb_module_get_variable (item, p)),
                        n_outputs > 1 ? item->module.shape->ports[p].name : NULL);
}

/* ---- The form ---- */

static gboolean
command_kind (GString *command, const FbEntry *entry, GError **error)
{
  for (FbAlarmKind kind = 0; kind < FB_N_ALARM_KINDS; kind++)
    if (g_str_equal (fb_alarm_get_kind_words ()[kind], entry->text))
      fb_alarm_append_kind (command, entry->model, entry->item, kind);
  return TRUE;
}

static void
declare_tag (FbForm *form, const FbModel *model, FbFieldSpec spec, const char *mention)
{
  FbRef variable = fb_model_resolve_mention (model, mention);
  g_autofree char *reading = variable.id ? fb_form_dup_reading (form, variable) : NULL;

  spec.value = fb_get_mention (mention);
  spec.suffix = reading;
  spec.takes_tags = TRUE;
  spec.command = fb_command_edit;
  fb_form_field (form, &spec);
}

static void
declare_state (FbForm *form, const FbItem *alarm)
{
  FbReading reading = fb_form_read (form, (FbRef){ alarm->id });
  guint bits = isfinite (reading.value) ? (guint) reading.value : 0;
  gboolean is_new = (bits & FB_ALARM_UNACKNOWLEDGED) != 0;
  const char *state = bits & FB_ALARM_SHELVED      ? _ ("Shelved")
                      : bits & FB_ALARM_SUPPRESSED ? _ ("Suppressed")
                      : bits & FB_ALARM_ACTIVE     ? (is_new ? _ ("Active, unacknowledged") : _ ("Active"))
                      : is_new                     ? _ ("Cleared, unacknowledged")
                                                   : _ ("Normal");

  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_READOUT,
                                       .key = "state",
                                       .label = _ ("State"),
                                       .value = state,
                                       .tag = alarm->name,
                                       .tag_item = alarm->id,
                                       .personal = TRUE });
}

static void
declare_amount (FbForm *form, FbFieldSpec spec, double value, const char *unit)
{
  g_autofree char *number = fb_format_entry (value);

  spec.value = number;
  spec.suffix = unit;
  spec.command = fb_command_number;
  fb_form_field (form, &spec);
}

static void
declare_condition (FbForm *form, const FbModel *model, const FbAlarmSpec *spec)
{
  static const char *const helps[FB_N_ALARM_KINDS] = {
    N_ ("Comes while the tag is above the limit"),
    N_ ("Comes while the tag is above the limit"),
    N_ ("Comes while the tag is below the limit"),
    N_ ("Comes while the tag is below the limit"),
    N_ ("Comes while the tag is further than the limit from the reference"),
    N_ ("Comes while the tag moves by more than the limit each second"),
    N_ ("Comes while the tag equals the limit"),
    N_ ("Comes while the tag is marked bad, or is gone"),
  };
  const char *labels[FB_N_ALARM_KINDS + 1] = { NULL };
  FbVariableInfo info = { 0 };
  g_autofree char *delay = fb_dup_duration (spec->delay_us), *unit = NULL;

  fb_model_describe (model, fb_model_resolve_mention (model, spec->tag), &info);
  unit = g_strconcat (info.unit ? info.unit : "", spec->kind == FB_ALARM_RATE ? "/s" : NULL, NULL);
  for (FbAlarmKind kind = 0; kind < FB_N_ALARM_KINDS; kind++)
    labels[kind] = fb_alarm_kind_get_label (kind);

  fb_form_heading (form, _ ("Condition"));
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "kind",
                                       .label = _ ("Kind"),
                                       .choices = fb_alarm_get_kind_words (),
                                       .labels = labels,
                                       .value = fb_alarm_get_kind_words ()[spec->kind],
                                       .help = _ (helps[spec->kind]),
                                       .command = command_kind });
  if (spec->kind == FB_ALARM_DEVIATION || spec->reference)
    declare_tag (form, model, (FbFieldSpec){ .key = "reference", .label = _ ("Reference") }, spec->reference);
  if (spec->kind != FB_ALARM_BAD)
    declare_amount (form, (FbFieldSpec){ .key = "limit", .label = _ ("Limit") }, spec->limit, unit);
  if (spec->kind < FB_ALARM_DISCRETE)
    declare_amount (form,
                    (FbFieldSpec){ .key = "band",
                                   .label = _ ("Dead band"),
                                   .help = _ ("How far back from the limit it must be to clear") },
                    spec->band, unit);
  fb_declare_number (form, "delay", _ ("Delay"), delay, _ ("How long the condition must hold first"));
  declare_tag (form, model,
               (FbFieldSpec){ .key = "suppress",
                              .label = _ ("Suppress"),
                              .placeholder = _ ("Never"),
                              .help = _ ("A tag; while it is true, the alarm is silent") },
               spec->suppress);
}

static void
declare_announcement (FbForm *form, const FbModel *model, const FbItem *alarm, const FbAlarmSpec *spec)
{
  static const char *const priorities[] = { "1", "2", "3", "4", NULL };
  const char *const labels[] = { fb_priority_get_label (1), fb_priority_get_label (2),
                                 fb_priority_get_label (3), fb_priority_get_label (4), NULL };

  fb_form_heading (form, _ ("For the Operator"));
  fb_form_field (form, &(FbFieldSpec){ .key = "desc",
                                       .label = _ ("Message"),
                                       .value = alarm->desc,
                                       .placeholder = fb_alarm_get_message (model, alarm),
                                       .command = fb_command_edit });
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "priority",
                                       .label = _ ("Priority"),
                                       .choices = priorities,
                                       .labels = labels,
                                       .value = priorities[spec->priority - 1],
                                       .command = fb_command_edit });
  fb_form_field (form, &(FbFieldSpec){ .key = "group",
                                       .label = _ ("First out"),
                                       .value = spec->group,
                                       .placeholder = _ ("No group"),
                                       .help = _ ("The first of a group to come is marked"),
                                       .command = fb_command_edit });
  fb_declare_subsystem (form, model, alarm);
}

void
fb_declare_alarm (FbForm *form, const FbModel *model, const FbItem *alarm)
{
  g_autofree char *deletion = g_strconcat ("delete ", alarm->name, NULL), *way_back = NULL;
  const FbItem *watched;
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  watched = fb_model_find_mentioned (model, spec.tag);
  way_back = g_strdup_printf (_ ("Show %s"), spec.tag + 1);

  fb_declare_problems (form, alarm);
  fb_declare_name (form, alarm, _ ("Name"));
  declare_tag (form, model, (FbFieldSpec){ .key = FB_TAG_KEY, .label = _ ("Tag") }, spec.tag);
  declare_state (form, alarm);
  if (watched)
    fb_form_link (form, way_back, watched->id);
  declare_condition (form, model, &spec);
  declare_announcement (form, model, alarm, &spec);
  fb_form_action (form, _ ("Delete Alarm"), "user-trash-symbolic", "win.submit",
                  g_variant_new_string (deletion));
}
