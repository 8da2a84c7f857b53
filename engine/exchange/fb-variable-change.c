#include "engine/exchange/fb-variable-change.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static const char *const keys[] = { "type", "value", "unit", "low", "high", "flags", "system", "desc" };

static char *
dup_number (double value)
{
  char number[FB_NUMBER_SIZE];

  return g_strdup (isnan (value) ? "" : fb_format_number (number, value));
}

char *
fb_variable_dup_value (const FbItem *variable)
{
  double value = variable->variable.value;

  if (variable->variable.type == FB_BOOL && (value == 0 || value == 1))
    return g_strdup (value != 0 ? "true" : "false");
  return dup_number (value);
}

/* In the order of `keys`. */
static GStrv
spell (const FbItem *item)
{
  char *words[] = {
    g_strdup (fb_type_name (item->variable.type)),
    fb_variable_dup_value (item),
    g_strdup (item->variable.unit != NULL ? item->variable.unit : ""),
    dup_number (item->variable.low),
    dup_number (item->variable.high),
    fb_flags_to_string (item->variable.flags),
    g_strdup (item->system != NULL ? item->system : ""),
    g_strdup (item->desc != NULL ? item->desc : ""),
    NULL,
  };

  return g_memdup2 (words, sizeof words);
}

gboolean
fb_variable_append_change (const FbItem *old, const FbItem *new, GString *line, GString *story)
{
  g_autoptr (FbItem) blank = old == NULL ? fb_item_new (FB_ITEM_VARIABLE, 0, "") : NULL;
  const FbItem *base = old != NULL ? old : blank;
  g_auto (GStrv) before = spell (base);
  g_auto (GStrv) after = spell (new);
  gsize start = line->len;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      if (g_str_equal (keys[i], "value") ? base->variable.value == new->variable.value
                                         : g_str_equal (before[i], after[i]))
        continue;
      g_string_append_printf (story, "%s%s: ", line->len > start ? "  ·  " : "", keys[i]);
      if (old != NULL && *before[i] != '\0')
        g_string_append_printf (story, "%s → ", before[i]);
      g_string_append (story, *after[i] != '\0' ? after[i] : _ ("none"));
      fb_append_text (line, keys[i], after[i]);
    }
  return line->len > start;
}

static gboolean
is_set_by_station (const FbItem *item)
{
  return item != NULL && item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER &&
         item->variable.flags != 0 && item->variable.writer.id == 0;
}

char *
fb_variable_dup_live_warning (const FbItem *old, const FbItem *new)
{
  g_autofree char *value = NULL;

  if (!is_set_by_station (old) || new == NULL || new->kind != FB_ITEM_VARIABLE ||
      new->variable.writer.id != 0 ||
      (old->variable.value == new->variable.value && old->variable.type == new->variable.type))
    return NULL;
  value = fb_variable_dup_value (new);
  return g_strdup_printf (_ ("Its live value becomes %s at once, whatever an operator has set, and Undo does "
                             "not bring that back."),
                          value);
}
