/* The key=value words that are not ports or options. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/model/fb-training-keys.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_NOTE_SIZE 20000

const char *const *
fb_get_attribute_keys (FbItemKind kind)
{
  static const char *const keys[FB_N_ITEM_KINDS][15] = {
    [FB_ITEM_VARIABLE] = { "type", "value", "unit", "low", "high", "flags", "port", "desc", "system", "sheet",
                           "pos", "flip", "route", "id" },
    [FB_ITEM_MODULE] = { "step", "count", "disabled", "rank", "stream", "desc", "system", "sheet", "pos",
                         "flip", "route", "id" },
    [FB_ITEM_NOTE] = { "text", "width", "height", "system", "sheet", "pos", "id" },
    [FB_ITEM_TREND] = { "span", "chart", "axes", "desc", "id" },
    [FB_ITEM_WATCH] = { "desc", "id" },
    [FB_ITEM_SHEET] = { "desc", "system", "sheet", "id" },
    [FB_ITEM_COMPOSITE] = { "desc", "id" },
    [FB_ITEM_PANEL] = { "desc", "system", "id" },
    [FB_ITEM_INSTRUMENT] = { "panel", "desc", "pos", "id" },
    [FB_ITEM_SYMBOL] = { "desc", "id" },
    [FB_ITEM_ALARM] = { "tag", "kind", "limit", "band", "delay", "priority", "reference", "suppress", "group",
                        "desc", "system", "id" },
    [FB_ITEM_LINK] = { "desc", "id" },
    [FB_ITEM_MAP] = { "link", "desc", "id" },
  };

  return kind >= FB_ITEM_MALFUNCTION ? fb_training_list_keys (kind) : keys[kind];
}

gboolean
fb_is_module_key (const char *word)
{
  for (const char *const *key = fb_get_attribute_keys (FB_ITEM_MODULE); *key != NULL; key++)
    if (g_ascii_strcasecmp (*key, word) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = *text != '\0' ? g_strdup (text) : NULL;
  return TRUE;
}

static gboolean
read_display_limit (const char *key, const char *word, double *limit, GError **error)
{
  double value = INFINITY;

  if (*word != '\0' && !fb_read_number (key, word, TRUE, &value, error))
    return FALSE;
  *limit = isinf (value) ? NAN : value;
  return isinf (value) || fb_check_value (FB_REAL, key, value, error);
}

static gboolean
read_switch (const char *key, const char *word, gboolean *is_on, GError **error)
{
  gint64 number;

  if (!fb_read_integer (key, word, 0, 1, &number, error))
    return FALSE;
  *is_on = number != 0;
  return TRUE;
}

static gboolean
read_role (const char *word, FbRole *role, GError **error)
{
  const char *const roles[] = { fb_role_name (FB_INPUT), fb_role_name (FB_COEFFICIENT),
                                fb_role_name (FB_OUTPUT), NULL };
  int index = *word != '\0' ? fb_read_choice ("port", word, roles, error) : -1;

  *role = (FbRole) (FB_INPUT + index);
  return index >= 0 || *word == '\0';
}

/* ---- Sheets and panels, which a later line may declare ---- */

typedef struct
{
  const char *sheet;
  int line;
} Placing;

static gboolean
can_hold (const FbItem *parent, const FbItem *item)
{
  return g_str_equal (fb_item_kind_name (parent->kind == FB_ITEM_SYMBOL ? FB_ITEM_PANEL : parent->kind),
                      fb_kind_get_parent_key (item->kind));
}

static gboolean
place (FbApply *self, FbItem *item, const char *name, GError **error)
{
  const FbItem *parent = fb_model_find (self->model, name);
  FbNearest nearest = { name };

  if (parent != NULL && can_hold (parent, item))
    {
      item->parent = parent->id;
      return TRUE;
    }
  for (const FbItem *other = NULL; (other = fb_model_next (self->model, other));)
    if (can_hold (other, item))
      fb_nearest_offer (&nearest, other->name);
  return fb_refuse_suggesting (
      error, nearest.best,
      item->kind == FB_ITEM_INSTRUMENT ? _ ("There is no panel “%s”. Declare it with panel.")
      : item->kind == FB_ITEM_MAP      ? _ ("There is no link “%s”. Declare it with link.")
      : item->kind == FB_ITEM_EFFECT   ? _ ("There is no malfunction “%s”. Declare it with malfunction.")
      : item->kind > FB_ITEM_LESSON    ? _ ("There is no lesson “%s”. Declare it with lesson.")
                                       : _ ("There is no sheet “%s”. Declare it with sheet."),
      name);
}

static gboolean
set_sheet (FbApply *self, FbItem *item, const char *name, GError **error)
{
  if (item->scope != FB_SCOPE_PLANT)
    return fb_refuse (error, _ ("“%s” is in a composite, so it is on no sheet. Leave “sheet” out."),
                      item->name);
  g_hash_table_remove (self->placings, GUINT_TO_POINTER (item->id));
  for (int p = 0; !self->declaring && p < item->n_bindings; p++)
    fb_pipes_disturb (self, item, p);
  item->parent = 0;
  if (*name == '\0')
    return TRUE;
  if (fb_model_find (self->model, name) != NULL)
    return place (self, item, name, error);
  g_hash_table_insert (self->placings, GUINT_TO_POINTER (item->id),
                       g_memdup2 (&(Placing){ name, self->line }, sizeof (Placing)));
  return TRUE;
}

void
fb_apply_place_beside (FbApply *self, FbItem *item, const FbItem *other)
{
  const Placing *placing = g_hash_table_lookup (self->placings, GUINT_TO_POINTER (other->id));

  item->parent = other->parent;
  if (placing != NULL)
    g_hash_table_insert (self->placings, GUINT_TO_POINTER (item->id), g_memdup2 (placing, sizeof *placing));
}

gboolean
fb_apply_settle_sheets (FbApply *self, GError **error)
{
  GHashTableIter iter;
  gpointer id, data;

  for (g_hash_table_iter_init (&iter, self->placings); g_hash_table_iter_next (&iter, &id, &data);
       g_hash_table_iter_remove (&iter))
    {
      const Placing *placing = data;

      fb_apply_blame (self, placing->line);
      if (fb_model_get (self->model, GPOINTER_TO_UINT (id)) != NULL &&
          !place (self, fb_edit_touch (self->edit, GPOINTER_TO_UINT (id)), placing->sheet, error))
        return FALSE;
    }
  return TRUE;
}

/* ---- By kind ---- */

static gboolean
set_variable_attribute (FbApply *self, FbItem *item, const char *key, const char *word, GError **error)
{
  static const char *const types[] = {
    [FB_REAL] = "real", [FB_INT] = "int", [FB_BOOL] = "bool", [FB_FLUID] = "fluid", NULL
  };
  double value;
  int type;

  if (g_str_equal (key, "unit"))
    return set_text (&item->variable.unit, word);
  if (g_str_equal (key, "port"))
    return read_role (word, &item->variable.role, error);
  if (g_str_equal (key, "flags"))
    return fb_flags_parse (word, &item->variable.flags, error);
  if (g_str_equal (key, "low") || g_str_equal (key, "high"))
    return read_display_limit (key, word, *key == 'l' ? &item->variable.low : &item->variable.high, error);
  if (g_str_equal (key, "type"))
    {
      type = fb_read_choice (key, word, types, error);
      item->variable.type = (FbType) MAX (type, 0);
      return type >= 0;
    }

  if (!fb_read_number (key, word, TRUE, &value, error) || !fb_check_value (FB_REAL, key, value, error))
    return FALSE;
  /* In a declaration it is only the stored value, so that an undo leaves the operator's alone. */
  if (self->declaring)
    item->variable.value = value;
  else
    fb_apply_store (self, (FbRef){ item->id }, value);
  return TRUE;
}

static gboolean
set_module_attribute (FbApply *self, FbItem *item, const char *key, const char *word, GError **error)
{
  gint64 rank;

  if (g_str_equal (key, "count"))
    return item->module.shape->count > 0 ||
           fb_refuse (error, _ ("%s has a fixed set of ports. Leave “count” out."), item->name);
  if (g_str_equal (key, "stream"))
    return set_text (&item->module.stream, word);
  if (g_str_equal (key, "disabled"))
    return read_switch (key, word, &item->module.disabled, error);
  if (g_str_equal (key, "step"))
    {
      item->module.step_us = 0;
      return (*word == '\0' && item->scope == FB_SCOPE_MEMBER) ||
             fb_read_duration (key, word, 1, &item->module.step_us, error);
    }

  if (!fb_read_integer (key, word, 0, FB_MAX_ID, &rank, error))
    return FALSE;
  item->module.rank = (guint) rank;
  return TRUE;
}

static gboolean
set_note_size (FbItem *item, const char *key, const char *word, GError **error)
{
  gboolean is_width = g_str_equal (key, "width");
  gint64 size = 0;

  if ((is_width || *word != '\0') &&
      !fb_read_integer (key, word, is_width ? 40 : 0, MAX_NOTE_SIZE, &size, error))
    return FALSE;
  *(is_width ? &item->note.width : &item->note.height) = (double) size;
  return TRUE;
}

static gboolean
set_known_attribute (FbApply *self, FbItem *item, const FbPair *pair, GError **error)
{
  const char *const *keys = fb_get_attribute_keys (item->kind);
  int index = fb_read_choice (item->name, pair->key, keys, error);
  const char *key = index >= 0 ? keys[index] : NULL;
  const char *word = pair->value;

  if (key == NULL)
    return FALSE;
  if (g_str_equal (key, "id"))
    return self->declaring || fb_refuse (error, _ ("An “id” never changes. Leave it out."));
  if (g_str_equal (key, "desc") || g_str_equal (key, "text"))
    return set_text (&item->desc, word);
  if (g_str_equal (key, "system"))
    return set_text (&item->system, word);
  if (g_str_equal (key, "route"))
    return set_text (&item->route, word);
  if (g_str_equal (key, fb_kind_get_parent_key (item->kind)))
    return set_sheet (self, item, word, error);
  if (g_str_equal (key, "pos"))
    return fb_read_position (word, &item->x, &item->y, error);
  if (g_str_equal (key, "flip"))
    return read_switch (key, word, &item->flipped, error);

  if (item->kind == FB_ITEM_VARIABLE)
    return set_variable_attribute (self, item, key, word, error);
  if (item->kind == FB_ITEM_MODULE)
    return set_module_attribute (self, item, key, word, error);
  if (item->kind == FB_ITEM_NOTE)
    return set_note_size (item, key, word, error);
  if (g_str_equal (key, "span"))
    return fb_read_duration (key, word, 1000, &item->trend.span_us, error);
  return fb_apply_property (self, item, key, word, error);
}

gboolean
fb_apply_attribute (FbApply *self, FbItem *item, const FbPair *pair, GError **error)
{
  /* The keys of these are the business of those who draw them, or drive them. */
  gboolean takes_any = item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_INSTRUMENT ||
                       item->kind == FB_ITEM_SYMBOL || item->kind == FB_ITEM_LINK ||
                       item->kind == FB_ITEM_MAP;
  g_autofree char *key = takes_any ? fb_fold (pair->key) : NULL;

  if (takes_any && !g_strv_contains (fb_get_attribute_keys (item->kind), key))
    return fb_apply_property (self, item, key, pair->value, error);
  return set_known_attribute (self, item, pair, error);
}

gboolean
fb_apply_attributes (FbApply *self, FbItem *item, const FbCommand *command, GError **error)
{
  for (int i = 0; item != NULL && i < command->n_pairs; i++)
    if (!fb_apply_attribute (self, item, &command->pairs[i], error))
      return FALSE;
  return item != NULL;
}
