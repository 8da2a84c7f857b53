#include "ui/inspector/fb-property-fields.h"

#include "canvas/panel/fb-panel-symbols.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/builder/fb-session-panels.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* With more than this to choose from, a name is typed. */
#define MOST_CHOICES 2000

const FbInstrumentType *
fb_item_get_instrument_type (FbSession *session, const FbItem *item)
{
  return item->kind == FB_ITEM_PANEL ? NULL
                                     : fb_panel_types_get (fb_session_get_panel_types (session), item, NULL);
}

FbInstrumentSize
fb_item_get_size (FbSession *session, const FbItem *item)
{
  const FbInstrumentType *type = fb_item_get_instrument_type (session, item);
  FbRect box = fb_panel_get_place (item, type).box;

  return type || item->kind == FB_ITEM_INSTRUMENT ? (FbInstrumentSize){ box.width, box.height }
                                                  : fb_panel_get_size (item);
}

/* ---- Commands ---- */

static const FbInstrumentProperty *
find_property (const FbEntry *entry)
{
  const FbInstrumentType *type = fb_item_get_instrument_type (entry->session, entry->item);
  int n_keys, index;
  const FbInstrumentProperty *keys = fb_panel_list_keys (entry->item->kind, &n_keys);

  for (int i = 0; i < n_keys; i++)
    if (g_str_equal (keys[i].key, entry->key))
      return &keys[i];
  return type && fb_instrument_type_find_property (type, entry->key, &index)
             ? fb_instrument_type_get_property (type, index)
             : NULL;
}

/* The field's label stands beside the refusal, so that need not start with the key. */
static gboolean
append_checked (GString *command, const FbEntry *entry, const char *key, const char *text, GError **error)
{
  g_autofree char *prefix = g_strconcat (key, ": ", NULL);
  g_autoptr (GError) fault = NULL;

  if (fb_panel_types_check (fb_session_get_panel_types (entry->session), entry->item, key, text, &fault))
    return fb_command_edit (command, &(FbEntry){ entry->model, entry->item, key, text }, error);
  return fb_refuse (error, "%s",
                    fault->message + (g_str_has_prefix (fault->message, prefix) ? strlen (prefix) : 0));
}

/* An instrument's first tag brings its label, unit and range, as one that is dropped on the panel does. */
static void
append_fills (GString *command, const FbEntry *entry, const char *tag)
{
  const FbInstrumentType *type = fb_item_get_instrument_type (entry->session, entry->item);
  FbVariableInfo info;
  FbRef variable;

  if (!fb_model_resolve (entry->model, tag, &variable, NULL) ||
      !fb_model_describe (entry->model, variable, &info))
    return;
  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      FbDroppedTag dropped = { tag, info.desc, info.unit, .low = info.low, .high = info.high };
      g_autofree char *text =
          property->fill > FB_FILL_MODULE ? fb_instrument_property_fill (property, &dropped) : NULL;

      if (text && *text != '@' && !fb_item_get_property (entry->item, property->key))
        fb_append_text (command, property->key, text);
    }
}

static gboolean
command_binding (GString *command, const FbEntry *entry, const FbInstrumentProperty *property, GError **error)
{
  const FbItem *parent = fb_model_get (entry->model, entry->item->parent);
  g_autofree char *word = fb_entry_to_word (entry->text + (*entry->text == '@'), error);
  g_autofree char *mention = word ? g_strconcat ("@", word, NULL) : NULL;
  double constant;

  if (!word)
    return FALSE;
  if (property->kind == FB_TAKES_SIGNAL && fb_parse_number (word, &constant))
    return append_checked (command, entry, entry->key, word, error);
  if (!(parent && parent->kind == FB_ITEM_SYMBOL && fb_symbol_has_parameter (parent, mention)) &&
      !fb_panel_check_binding (entry->model, property->kind, word, error))
    return FALSE;
  if (!append_checked (command, entry, entry->key, mention, error))
    return FALSE;
  if (property->fill == FB_FILL_TAG && !fb_item_get_property (entry->item, entry->key))
    append_fills (command, entry, word);
  return TRUE;
}

static gboolean
command_property (GString *command, const FbEntry *entry, GError **error)
{
  const FbInstrumentProperty *property = find_property (entry);
  g_autofree char *text = NULL;

  if (!property || !*entry->text)
    return fb_command_edit (command, entry, error);
  if (property->kind >= FB_TAKES_SIGNAL)
    return command_binding (command, entry, property, error);
  text = property->kind == FB_TAKES_NUMBER ? fb_entry_to_word (entry->text, error)
                                           : g_strconcat (*entry->text == '@' ? "@" : "", entry->text, NULL);
  return text && append_checked (command, entry, entry->key, text, error);
}

static gboolean
command_size (GString *command, const FbEntry *entry, GError **error)
{
  FbInstrumentSize size = fb_item_get_size (entry->session, entry->item);
  g_autofree char *word = fb_entry_to_word (entry->text, error), *text = NULL;
  char width[FB_NUMBER_SIZE], height[FB_NUMBER_SIZE];

  if (!word)
    return FALSE;
  if (!fb_parse_number (word, g_str_equal (entry->key, "width") ? &size.width : &size.height))
    return fb_refuse (error, _ ("Type a number, or press Escape to keep the old value."));
  text = g_strjoin (",", fb_format_number (width, size.width), fb_format_number (height, size.height), NULL);
  return append_checked (command, entry, "size", text, error);
}

/* ---- Fields ---- */

void
fb_declare_size (FbForm *form, FbInstrumentSize size)
{
  g_autofree char *width = fb_format_entry (size.width), *height = fb_format_entry (size.height);

  fb_form_field (
      form, &(FbFieldSpec){ .key = "width", .label = _ ("Width"), .value = width, .command = command_size });
  fb_form_field (
      form,
      &(FbFieldSpec){ .key = "height", .label = _ ("Height"), .value = height, .command = command_size });
}

static void
declare_choice (FbForm *form, FbFieldSpec spec, const FbInstrumentProperty *property)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const char *const *choice = property->choices; *choice; choice++)
    g_ptr_array_add (labels, (gpointer) _ (*choice));
  spec.kind = FB_EDITOR_CHOICE;
  spec.choices = property->choices;
  spec.labels = (const char *const *) labels->pdata;
  spec.value = spec.value ? spec.value : property->preset;
  fb_form_field (form, &spec);
}

static void
declare_tag (FbForm *form, const FbModel *model, FbFieldSpec spec, const FbInstrumentProperty *property)
{
  FbRef variable = fb_model_resolve_mention (model, spec.value ? spec.value : property->preset);
  g_autofree char *reading = variable.id ? fb_form_dup_reading (form, variable) : NULL;
  g_autofree char *port = property->port ? g_strdup_printf (_ ("Port %s"), property->port) : NULL;

  spec.value = fb_get_mention (spec.value) ? spec.value + 1 : spec.value;
  spec.placeholder = fb_get_mention (property->preset) ? property->preset + 1
                     : property->preset                ? property->preset
                     : port                            ? port
                                                       : _ ("No tag");
  spec.suffix = reading;
  spec.takes_tags = TRUE;
  fb_form_field (form, &spec);
}

/* A name that is broken is among the choices, so that it can be seen. */
static void
declare_item (FbForm *form, const FbModel *model, FbFieldSpec spec, const FbInstrumentProperty *property)
{
  static const FbItemKind kinds[] = { [FB_TAKES_ALARM] = FB_ITEM_ALARM,
                                      [FB_TAKES_MODULE] = FB_ITEM_MODULE,
                                      [FB_TAKES_PANEL] = FB_ITEM_PANEL,
                                      [FB_TAKES_TREND] = FB_ITEM_TREND };
  const char *const *names = fb_list_names (form, model, kinds[property->kind]);
  const FbItem *named = fb_model_find_mentioned (model, spec.value);
  g_autoptr (GPtrArray) choices = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree const char **labels = NULL;

  spec.value = fb_get_mention (spec.value) ? spec.value + 1 : spec.value;
  spec.placeholder = fb_get_mention (property->preset) ? property->preset + 1 : _ ("None");
  if (g_strv_length ((char **) names) <= MOST_CHOICES)
    {
      g_ptr_array_add (choices, (gpointer) "");
      if (spec.value && !(named && named->kind == kinds[property->kind]))
        g_ptr_array_add (choices, (gpointer) spec.value);
      for (; *names; names++)
        g_ptr_array_add (choices, (gpointer) *names);
      labels = g_memdup2 (choices->pdata, (choices->len + 1) * sizeof (char *));
      labels[0] = spec.placeholder;
      spec.kind = FB_EDITOR_CHOICE;
      spec.choices = (const char *const *) choices->pdata;
      spec.labels = labels;
    }
  fb_form_field (form, &spec);
}

static void
declare_number (FbForm *form, FbFieldSpec spec)
{
  double value;
  g_autofree char *number =
      spec.value && fb_parse_number (spec.value, &value) ? fb_format_entry (value) : NULL;

  spec.value = number ? number : spec.value;
  fb_form_field (form, &spec);
}

static void
declare_image (FbForm *form, const FbItem *item, const FbFieldSpec *spec)
{
  fb_form_action (form, spec->value ? _ ("Choose Another Image…") : _ ("Choose an Image…"),
                  "document-open-symbolic", "win.choose-image", g_variant_new ("(us)", item->id, spec->key));
}

void
fb_declare_property (FbForm *form, const FbModel *model, const FbItem *item,
                     const FbInstrumentProperty *property)
{
  FbFieldSpec spec = { .section = "property",
                       .key = property->key,
                       .label = _ (property->label),
                       .value = fb_item_get_property (item, property->key),
                       .placeholder = property->preset,
                       .tooltip = property->help ? _ (property->help) : NULL,
                       .has_swatch = property->kind == FB_TAKES_COLOUR,
                       .command = command_property };
  const char *in_force = spec.value ? spec.value : property->preset ? property->preset : "";

  if (property->kind == FB_TAKES_CHOICE)
    declare_choice (form, spec, property);
  else if (property->kind == FB_TAKES_NUMBER)
    declare_number (form, spec);
  else if (property->kind == FB_TAKES_IMAGE)
    declare_image (form, item, &spec);
  else if (property->kind >= FB_TAKES_ALARM)
    declare_item (form, model, spec, property);
  else if (property->kind >= FB_TAKES_SIGNAL)
    declare_tag (form, model, spec, property);
  else if (property->kind == FB_TAKES_SWITCH)
    {
      spec.kind = FB_EDITOR_SWITCH;
      spec.value = g_str_equal (in_force, "true") || g_str_equal (in_force, "1") ? "true" : "false";
      fb_form_field (form, &spec);
    }
  else
    {
      spec.value = spec.value && g_str_has_prefix (spec.value, "@@") ? spec.value + 1 : spec.value;
      if (property->kind == FB_TAKES_STEPS || property->kind == FB_TAKES_POINTS)
        spec.help = spec.tooltip;
      if (spec.has_swatch && !spec.placeholder)
        spec.placeholder = _ ("Automatic");
      if (property->kind == FB_TAKES_STEPS && !spec.placeholder)
        spec.placeholder = _ ("Such as 0=Off; 1=On");
      fb_form_field (form, &spec);
    }
}
