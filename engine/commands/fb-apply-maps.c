/* `map`, which names and numbers its item, and makes many from a pattern. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-link-keys.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define NAME_KEY "name"

static const FbItem *
require_link (FbApply *self, const char *name, GError **error)
{
  const FbItem *link = fb_model_find (self->model, name);
  FbNearest nearest = { name };

  if (link != NULL && link->kind == FB_ITEM_LINK)
    return link;
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_LINK, item));)
    fb_nearest_offer (&nearest, item->name);
  fb_refuse_suggesting (error, nearest.best, _ ("There is no link “%s”. Declare it with link."), name);
  return NULL;
}

/* The highest number is looked for once in a row of lines. */
static guint32
get_last_number (FbApply *self, const FbItem *link)
{
  if (self->mapped_link == link->id)
    return self->last_map_number;
  self->mapped_link = link->id;
  self->last_map_number = 0;
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_MAP, item));)
    if (item->parent == link->id)
      self->last_map_number = MAX (self->last_map_number, fb_map_get_number (item));
  return self->last_map_number;
}

gboolean
fb_apply_map_number (FbApply *self, FbItem *map, const char *word, GError **error)
{
  char text[FB_NUMBER_SIZE];
  gint64 number;

  if (!fb_read_integer (FB_MAP_NUMBER_KEY, word, 1, FB_MAX_MAP_NUMBER, &number, error))
    return FALSE;
  g_snprintf (text, sizeof text, "%u", (guint) number);
  fb_item_set_property (map, FB_MAP_NUMBER_KEY, text);
  if (map->parent == self->mapped_link)
    self->last_map_number = MAX (self->last_map_number, (guint32) number);
  return TRUE;
}

static char *
make_name (FbApply *self, const char *link, const char *number)
{
  g_autofree char *stem = g_utf8_substring (link, 0, MIN (g_utf8_strlen (link, -1), FB_MAX_NAME_LENGTH - 20));
  g_autofree char *base = g_strdup_printf ("%s-map%s", stem, number);

  return fb_model_make_name (self->model, base);
}

/* One that has its number may come before its link, as in an undo step. */
static gboolean
add_map (FbApply *self, const FbCommand *command, const char *tag, GError **error)
{
  const char *name = fb_command_get (command, NAME_KEY),
             *stated = fb_command_get (command, FB_MAP_NUMBER_KEY);
  gboolean may_wait = name != NULL && stated != NULL;
  const FbItem *link = may_wait ? NULL : require_link (self, command->args[0], error);
  g_autoptr (GString) words = g_string_new (NULL);
  g_autofree char *own_name = NULL;
  char number[FB_NUMBER_SIZE];
  FbCommand named = *command;
  gint64 whole;
  FbItem *map;

  if ((!may_wait && link == NULL) ||
      (stated != NULL && !fb_read_integer (FB_MAP_NUMBER_KEY, stated, 1, FB_MAX_MAP_NUMBER, &whole, error)))
    return FALSE;
  g_snprintf (number, sizeof number, "%u", stated != NULL ? (guint) whole : get_last_number (self, link) + 1);
  if (name == NULL)
    name = own_name = make_name (self, link->name, number);
  named.args = &name;
  map = fb_apply_declare (self, &named, FB_ITEM_MAP, error);
  for (int i = 2; i < command->n_args; i++)
    g_string_append_printf (words, i > 2 ? " %s" : "%s", command->args[i]);

  if (map == NULL || !fb_apply_attribute (self, map, &(FbPair){ "link", command->args[0] }, error) ||
      !fb_apply_map_number (self, map, number, error) ||
      !fb_apply_property (self, map, FB_TAG_KEY, tag, error) ||
      !fb_apply_property (self, map, FB_MAP_WORDS_KEY, words->str, error))
    return FALSE;
  for (int i = 0; i < command->n_pairs; i++)
    if (g_ascii_strcasecmp (command->pairs[i].key, NAME_KEY) != 0 &&
        !fb_apply_attribute (self, map, &command->pairs[i], error))
      return FALSE;
  return TRUE;
}

/* ---- Patterns ---- */

typedef struct
{
  char *pattern;     /* folded */
  GHashTable *taken; /* the tags that the link has */
  GPtrArray *tags;
  guint n_matches;
} Search;

static void
offer (Search *search, const FbItem *item, FbRef variable)
{
  g_autofree char *tag = fb_item_dup_tag (item, variable);
  g_autofree char *folded = fb_fold (tag);

  if (!g_pattern_match_simple (search->pattern, folded))
    return;
  search->n_matches++;
  if (!g_hash_table_contains (search->taken, tag))
    g_ptr_array_add (search->tags, g_steal_pointer (&tag));
}

/* The outputs and the station variables. An output that has a tag goes by that. */
static void
search_item (Search *search, const FbItem *item)
{
  if (item->scope == FB_SCOPE_MEMBER)
    return;
  if (item->kind == FB_ITEM_VARIABLE && (item->variable.flags != 0 || item->variable.writer.id != 0))
    offer (search, item, (FbRef){ item->id });
  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    if (item->module.shape->ports[p].role == FB_OUTPUT && item->bindings[p].to.id == 0 &&
        item->module.shape->ports[p].type != FB_FLUID)
      offer (search, item, fb_module_get_port (item, p));
}

static gboolean
add_matches (FbApply *self, const FbCommand *command, GError **error)
{
  const FbItem *link = require_link (self, command->args[0], error);
  g_autofree char *pattern = fb_fold (command->args[1]);
  g_autoptr (GHashTable) taken = fb_name_table_new (NULL, NULL);
  g_autoptr (GPtrArray) tags = g_ptr_array_new_with_free_func (g_free);
  Search search = { pattern, taken, tags };

  if (link == NULL)
    return FALSE;
  if (self->has_id || fb_command_get (command, NAME_KEY) != NULL ||
      fb_command_get (command, FB_MAP_NUMBER_KEY) != NULL)
    return fb_refuse (error, _ ("A pattern makes many maps. Leave “name”, “number” and “id” out."));
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_MAP, item));)
    if (item->parent == link->id && fb_item_get_property (item, FB_TAG_KEY) != NULL)
      g_hash_table_add (taken, (gpointer) (fb_item_get_property (item, FB_TAG_KEY) + 1));
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    search_item (&search, item);
  if (search.n_matches == 0)
    return fb_refuse (error, _ ("No output or station variable matches “%s”. Check the pattern."),
                      command->args[1]);

  for (guint i = 0; i < tags->len; i++)
    if (!add_map (self, command, g_ptr_array_index (tags, i), error))
      return FALSE;
  return TRUE;
}

gboolean
fb_apply_map (FbApply *self, const FbCommand *command, GError **error)
{
  if (strpbrk (command->args[1], "*?") != NULL && !self->has_id)
    return add_matches (self, command, error);
  return add_map (self, command, command->args[1], error);
}
