#include "ui/inspector/fb-forms.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define MOST_READERS 50

static const struct
{
  FbFlags flag;
  const char *key, *label, *help;
} stations[] = {
  { FB_FLAG_OPERATOR, "operator", N_ ("Operator"), N_ ("in the control room") },
  { FB_FLAG_PANEL, "panel", N_ ("Panel"), N_ ("a switch or a knob") },
  { FB_FLAG_LOCAL, "local", N_ ("Local"), N_ ("out in the plant") },
  { FB_FLAG_EXTERNAL, "external", N_ ("External"), N_ ("another program") },
};

static gboolean
command_value (GString *command, const FbEntry *entry, GError **error)
{
  gboolean operates = g_str_equal (entry->key, "value") && entry->item->variable.flags;
  const FbItem *target =
      operates
          ? fb_model_get (entry->model,
                          fb_model_map_into (entry->model, entry->instance, (FbRef){ entry->item->id }).id)
          : entry->item;
  g_autofree char *word = NULL;

  if (!*entry->text)
    return fb_refuse (error, _ ("Type a number, or press Escape to keep the old value."));
  if (!(word = fb_entry_to_word (entry->text, error)))
    return FALSE;
  if (target)
    fb_append_assignment (command, target->name, operates, word);
  return TRUE;
}

static gboolean
command_flag (GString *command, const FbEntry *entry, GError **error)
{
  FbFlags old = entry->item->variable.flags, flag;
  g_autofree char *flags = NULL;

  if (!fb_flags_parse (entry->key, &flag, error))
    return FALSE;
  flags = fb_flags_to_string (g_str_equal (entry->text, "true") ? old | flag : old & ~flag);
  return fb_command_edit (command, &(FbEntry){ entry->model, entry->item, "flags", flags }, error);
}

/* Returns: (transfer full) (nullable). */
static char *
dup_range_remark (const FbItem *item, double value)
{
  gboolean above = value > item->variable.high;
  g_autofree char *end = fb_format_entry (above ? item->variable.high : item->variable.low);

  if (!above && !(value < item->variable.low))
    return NULL;
  return g_strdup_printf (
      above ? _ ("⚠ Above its range, which ends at %s") : _ ("⚠ Below its range, which starts at %s"), end);
}

/* Completes @spec with the control that suits the variable's type. */
static void
declare_settable (FbForm *form, const FbItem *item, double value, FbFieldSpec *spec)
{
  g_autofree char *number = fb_format_entry (value);
  g_autofree char *remark = dup_range_remark (item, value);
  gboolean is_bool = item->variable.type == FB_BOOL;

  spec->help = remark ? remark : spec->help;
  spec->kind = is_bool ? FB_EDITOR_SWITCH : FB_EDITOR_LINE;
  spec->value = !is_bool ? number : value != 0 ? "true" : "false";
  spec->suffix = is_bool || !item->variable.unit ? "" : item->variable.unit;
  spec->command = command_value;
  fb_form_field (form, spec);
}

static void
declare_value (FbForm *form, const FbModel *model, const FbItem *item)
{
  FbRef variable = { item->id };
  const FbItem *live = fb_model_get (model, fb_form_get_live (form, variable).id);
  FbFieldSpec spec = { .key = "value",
                       .label = _ ("Value"),
                       .tag = live ? live->name : NULL,
                       .tag_item = live ? live->id : 0,
                       .has_trend = live != NULL };
  FbFieldSpec stored = { .key = "start",
                         .label = _ ("At start"),
                         .help = _ ("The value that a reset brings back") };

  if (item->variable.writer.id || item->variable.role || item->variable.type == FB_FLUID)
    {
      g_autofree char *reading = fb_form_dup_reading (form, variable);

      spec.kind = FB_EDITOR_READOUT;
      spec.value = reading;
      if (live)
        fb_form_field (form, &spec);
      stored.label = _ ("Preset");
      stored.help = _ ("For instances that have no value of their own");
      if (!item->variable.writer.id && item->variable.type != FB_FLUID)
        declare_settable (form, item, item->variable.value, &stored);
    }
  else if (item->variable.flags)
    {
      FbReading reading = fb_form_read (form, variable);

      spec.operates = TRUE;
      spec.help = item->variable.type == FB_BOOL ? NULL : _ ("Enter writes it to the plant");
      if (reading.quality & FB_QUALITY_STALE)
        spec.help = _ ("Stale: its source is not heard");
      if (live)
        declare_settable (form, item,
                          reading.quality & FB_QUALITY_UNKNOWN ? item->variable.value : reading.value, &spec);
      declare_settable (form, item, item->variable.value, &stored);
    }
  else
    declare_settable (form, item, item->variable.value, &spec);
}

static void
declare_range (FbForm *form, const FbItem *item)
{
  g_autofree char *low = isnan (item->variable.low) ? NULL : fb_format_entry (item->variable.low);
  g_autofree char *high = isnan (item->variable.high) ? NULL : fb_format_entry (item->variable.high);

  fb_form_heading (form, item->variable.role == FB_COEFFICIENT ? _ ("Unit and Limits") : _ ("Display"));
  fb_declare_text (form, "unit", _ ("Unit"), item->variable.unit);
  fb_declare_number (form, "low", _ ("Low"), low, NULL);
  fb_declare_number (form, "high", _ ("High"), high, NULL);
}

static void
declare_port_link (FbForm *form, const FbItem *module, int port)
{
  g_autofree char *text =
      g_strjoin (".", fb_name_get_local (module->name), module->module.shape->ports[port].name, NULL);

  fb_form_link (form, text, module->id);
}

static void
declare_readers (FbForm *form, const FbModel *model, const FbItem *item)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint n_readers = 0;

  fb_form_heading (form, _ ("Read By"));
  for (guint u = 0; u < item->n_users; u++)
    {
      const FbItem *user = fb_model_get (model, item->users[u]);

      if (n_readers >= MOST_READERS)
        {
          fb_form_text (form, "hint", _ ("Only the first readers are listed."));
          return;
        }
      if (user->kind != FB_ITEM_MODULE || !g_hash_table_add (seen, (gpointer) user))
        continue;
      for (int p = 0; p < user->n_bindings; p++)
        if (user->bindings[p].to.id == item->id && user->module.shape->ports[p].role != FB_OUTPUT)
          {
            declare_port_link (form, user, p);
            n_readers++;
          }
    }
  if (n_readers == 0)
    fb_form_text (form, "hint", _ ("Nothing yet. Wire it to a block’s input."));
}

void
fb_declare_variable (FbForm *form, const FbModel *model, const FbItem *variable)
{
  const char *types[] = { fb_type_name (FB_REAL), fb_type_name (FB_INT), fb_type_name (FB_BOOL),
                          fb_type_name (FB_FLUID), NULL };
  const FbItem *writer = fb_model_get (model, variable->variable.writer.id);

  fb_declare_name (form, variable, _ ("Tag"));
  fb_declare_description (form, variable);
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "type",
                                       .label = _ ("Type"),
                                       .choices = types,
                                       .value = fb_type_name (variable->variable.type),
                                       .command = fb_command_edit });
  if (variable->scope == FB_SCOPE_MEMBER)
    fb_declare_role (form, variable, NULL, 0);
  declare_value (form, model, variable);
  if (variable->variable.type != FB_BOOL)
    declare_range (form, variable);

  fb_form_heading (form, _ ("Written By"));
  if (writer)
    declare_port_link (form, writer,
                       fb_shape_find_key (writer->module.shape, variable->variable.writer.port));
  else if (!variable->variable.role && variable->variable.type != FB_FLUID)
    for (guint i = 0; i < G_N_ELEMENTS (stations); i++)
      fb_form_field (form,
                     &(FbFieldSpec){ .kind = FB_EDITOR_SWITCH,
                                     .key = stations[i].key,
                                     .label = _ (stations[i].label),
                                     .value = variable->variable.flags & stations[i].flag ? "true" : "false",
                                     .suffix = _ (stations[i].help),
                                     .command = command_flag });
  declare_readers (form, model, variable);
  fb_declare_alarms (form, model, variable);
  fb_form_heading (form, _ ("Place"));
  fb_declare_place (form, model, variable);
}
