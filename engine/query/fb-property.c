#include "engine/query/fb-property.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define VARIABLES (1U << FB_ITEM_VARIABLE)
#define MODULES (1U << FB_ITEM_MODULE)

/* Those that `edit` changes. */
static const struct
{
  const char *key;
  guint kinds;
} attributes[FB_N_PROPERTIES] = {
  [FB_PROPERTY_DESC] = { "desc", VARIABLES | MODULES },
  [FB_PROPERTY_SYSTEM] = { "system", VARIABLES | MODULES },
  [FB_PROPERTY_UNIT] = { "unit", VARIABLES },
  [FB_PROPERTY_LOW] = { "low", VARIABLES },
  [FB_PROPERTY_HIGH] = { "high", VARIABLES },
  [FB_PROPERTY_TYPE] = { "type", VARIABLES },
  [FB_PROPERTY_FLAGS] = { "flags", VARIABLES },
  [FB_PROPERTY_STEP] = { "step", MODULES },
};

FbRef
fb_subject_get_variable (const FbModel *model, FbRef subject)
{
  const FbItem *item = fb_model_get (model, subject.id);
  int port;

  if (item != NULL && (item->kind == FB_ITEM_VARIABLE || subject.port != 0))
    return subject;
  port = item != NULL && item->kind == FB_ITEM_MODULE ? fb_module_get_first_output (item) : -1;
  return port >= 0 ? fb_module_get_variable (item, port) : (FbRef){ 0 };
}

gboolean
fb_property_is_number (FbProperty property)
{
  return property == FB_PROPERTY_VALUE || property == FB_PROPERTY_LOW || property == FB_PROPERTY_HIGH ||
         property >= FB_PROPERTY_STEP;
}

double
fb_property_get_number (const FbModel *model, FbRef subject, FbProperty property)
{
  const FbItem *item = fb_model_get (model, subject.id);
  gboolean is_module = item != NULL && item->kind == FB_ITEM_MODULE;
  FbVariableInfo info = { .value = NAN, .low = NAN, .high = NAN };

  fb_model_describe (model, fb_subject_get_variable (model, subject), &info);
  switch (property)
    {
    case FB_PROPERTY_VALUE:
      return info.value;
    case FB_PROPERTY_LOW:
      return info.low;
    case FB_PROPERTY_HIGH:
      return info.high;
    case FB_PROPERTY_STEP:
      return is_module && item->module.step_us > 0 ? (double) item->module.step_us : NAN;
    case FB_PROPERTY_ENABLED:
      return is_module ? (double) !item->module.disabled : NAN;
    default:
      return NAN;
    }
}

/* A part is on the sheet of its instance. */
static const char *
get_sheet_name (const FbModel *model, const FbItem *item)
{
  const FbItem *sheet;
  FbId drawn;

  if (item->kind == FB_ITEM_INSTRUMENT && (sheet = fb_model_get (model, item->parent)) != NULL)
    return sheet->name;
  if (item->kind != FB_ITEM_VARIABLE && item->kind != FB_ITEM_MODULE)
    return NULL;
  while (item->scope == FB_SCOPE_PART)
    item = fb_model_get (model, item->parent);
  sheet = fb_model_get (model, fb_model_locate (model, item, &drawn).sheet);
  return sheet != NULL ? sheet->name : _ ("Main");
}

char *
fb_property_dup_text (const FbModel *model, FbRef subject, FbProperty property)
{
  const FbItem *item = fb_model_get (model, subject.id);
  FbVariableInfo info = { 0 };
  gboolean has_value = fb_model_describe (model, fb_subject_get_variable (model, subject), &info);
  char buffer[FB_NUMBER_SIZE];

  switch (item != NULL ? property : FB_PROPERTY_NONE)
    {
    case FB_PROPERTY_NAME:
      return fb_item_dup_tag (item, subject);
    case FB_PROPERTY_DESC:
      return g_strdup (item->desc);
    case FB_PROPERTY_SYSTEM:
      return g_strdup (fb_model_get_system (model, item));
    case FB_PROPERTY_SHEET:
      return g_strdup (get_sheet_name (model, item));
    case FB_PROPERTY_UNIT:
      return g_strdup (info.unit);
    case FB_PROPERTY_TYPE:
      return has_value ? g_strdup (fb_type_name (info.type)) : NULL;
    case FB_PROPERTY_FLAGS:
      return info.flags != 0 ? fb_flags_to_string (info.flags) : NULL;
    case FB_PROPERTY_WRITER:
      return fb_model_dup_tag (model, (FbRef){ info.writer.id });
    case FB_PROPERTY_ALGORITHM:
      return item->kind == FB_ITEM_MODULE ? g_strdup (item->module.shape->algorithm->name) : NULL;
    case FB_PROPERTY_STEP:
      return item->kind == FB_ITEM_MODULE && item->module.step_us > 0
                 ? g_strdup (fb_format_duration (buffer, item->module.step_us))
                 : NULL;
    default:
      return NULL;
    }
}

gboolean
fb_property_is_editable (const FbModel *model, FbRef subject, FbProperty property)
{
  const FbItem *item = fb_model_get (model, subject.id);
  FbVariableInfo info;

  if (item == NULL)
    return FALSE;
  if (property == FB_PROPERTY_VALUE)
    return fb_model_describe (model, subject, &info) && info.writer.id == 0 &&
           (item->scope != FB_SCOPE_PART || info.flags != 0);
  if (item->scope == FB_SCOPE_PART)
    return FALSE;
  if (property == FB_PROPERTY_ENABLED)
    return item->kind == FB_ITEM_MODULE;
  return property == FB_PROPERTY_NAME || (attributes[property].kinds & (1U << item->kind)) != 0;
}

char *
fb_property_build_edit (const FbModel *model, FbRef subject, FbProperty property, const char *word,
                        GError **error)
{
  g_autofree char *tag = fb_model_dup_tag (model, subject);
  const FbItem *item = fb_model_get (model, subject.id);
  FbVariableInfo info;
  GString *text;

  if (tag == NULL || !fb_property_is_editable (model, subject, property))
    {
      fb_refuse (error, _ ("The row was changed or deleted while “%s” was being typed."), word);
      return NULL;
    }

  text = g_string_new (NULL);
  if (property == FB_PROPERTY_VALUE)
    fb_append_assignment (text, tag, fb_model_describe (model, subject, &info) && info.flags != 0, word);
  else if (property == FB_PROPERTY_ENABLED)
    g_string_printf (text, "%s %s", g_str_equal (word, "true") ? "enable" : "disable", item->name);
  else if (property == FB_PROPERTY_NAME)
    {
      g_string_printf (text, "rename %s ", tag);
      fb_append_word (text, word);
    }
  else
    {
      g_string_printf (text, "edit %s", item->name);
      fb_append_text (text, attributes[property].key, word);
    }
  return g_string_free (text, FALSE);
}
