#include "engine/links/fb-link-spec.h"

#include "engine/commands/fb-read.h"
#include "engine/model/fb-link-keys.h"
#include "engine/model/fb-rules.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbLinkSpec spec;
  GStringChunk *words;
  FbLinkValue *values; /* the link's, and then each entry's */
  gsize n_values;
  FbId culprit;
} Storage;

static guint
count_keys (const FbLinkKey *keys)
{
  guint n = 0;

  while (keys != NULL && keys[n].name != NULL)
    n++;
  return n;
}

static int
compare_maps (gconstpointer a, gconstpointer b)
{
  guint32 first = fb_map_get_number (*(const FbItem *const *) a);
  guint32 second = fb_map_get_number (*(const FbItem *const *) b);

  return (first > second) - (first < second);
}

GPtrArray *
fb_link_list_maps (const FbModel *model, const FbItem *link)
{
  GPtrArray *maps = g_ptr_array_new ();

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_MAP, item));)
    if (item->parent == link->id)
      g_ptr_array_add (maps, (gpointer) item);
  g_ptr_array_sort (maps, compare_maps);
  return maps;
}

/* ---- Keys ---- */

static gboolean
refuse_key (const FbLinkKind *kind, const FbLinkKey *keys, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (; keys != NULL && keys->name != NULL; keys++)
    if (!keys->is_word)
      g_ptr_array_add (names, (gpointer) keys->name);
  g_ptr_array_add (names, "desc");
  g_ptr_array_add (names, NULL);
  fb_read_choice (kind->name, name, (const char *const *) names->pdata, error);
  return FALSE;
}

static gboolean
refuse_words (const FbLinkKind *kind, GError **error)
{
  g_autoptr (GString) usage = g_string_new ("map LINK TAG");

  for (const FbLinkKey *key = kind->map_keys; key != NULL && key->is_word; key++)
    {
      g_autofree char *word = g_ascii_strup (key->name, -1);

      g_string_append_printf (usage, " %s", word);
    }
  return fb_refuse (error, _ ("A map of the kind %s is written: %s"), kind->name, usage->str);
}

static gboolean
read_keys (Storage *self, const FbLinkKey *keys, const FbItem *item, FbLinkValue *values, GError **error)
{
  g_auto (GStrv) words = fb_map_dup_words (item);
  guint n_words = g_strv_length (words), n_keys = count_keys (keys);

  for (int i = 0; i < item->n_properties; i++)
    {
      const FbLinkKey *key = fb_link_key_find (keys, item->properties[i].key);

      if ((key == NULL || key->is_word) && !fb_link_key_is_common (item->kind, item->properties[i].key))
        return refuse_key (self->spec.kind, keys, item->properties[i].key, error);
    }
  if (n_words > n_keys || (n_words > 0 && !keys[n_words - 1].is_word))
    return refuse_words (self->spec.kind, error);

  for (guint i = 0; i < n_keys; i++)
    {
      const char *text = i < n_words ? words[i] : fb_item_get_property (item, keys[i].name);

      values[i] =
          (FbLinkValue){ text != NULL ? g_string_chunk_insert_const (self->words, text) : keys[i].preset,
                         NAN };
      if (values[i].text == NULL && keys[i].is_word)
        return refuse_words (self->spec.kind, error);
      if (values[i].text == NULL && keys[i].is_required)
        return fb_refuse (error, _ ("%s needs “%s”. Add: %s=…"), item->name, keys[i].name, keys[i].name);
      if (values[i].text != NULL && !fb_link_key_read (&keys[i], values[i].text, &values[i].number, error))
        return FALSE;
    }
  return TRUE;
}

static double
get_number (const FbLinkKey *keys, const FbLinkValue *values, const char *name)
{
  const FbLinkKey *key = fb_link_key_find (keys, name);

  return key != NULL ? values[key - keys].number : NAN;
}

/* ---- Making one ---- */

static gboolean
read_entry (Storage *self, const FbModel *model, const FbItem *map, FbLinkValue *values, GError **error)
{
  const FbLinkKey *keys = self->spec.kind->map_keys;
  const char *mention = fb_item_get_property (map, FB_TAG_KEY);
  FbLinkEntry *entry = &self->spec.entries[self->spec.n_entries++];
  FbVariableInfo info = { 0 };

  self->culprit = map->id;
  *entry = (FbLinkEntry){ .id = map->id,
                          .number = fb_map_get_number (map),
                          .tag = g_string_chunk_insert (self->words, mention + 1),
                          .variable = fb_model_resolve_mention (model, mention),
                          .values = values,
                          .direction = FB_LINK_OUT };
  if (entry > self->spec.entries && entry[-1].number == entry->number)
    return fb_refuse (error, _ ("%s and %s both have the number %u. Give one of them another."),
                      entry[-1].tag, entry->tag, entry->number);
  if (!read_keys (self, keys, map, values, error))
    return FALSE;
  fb_model_describe (model, entry->variable, &info);
  entry->type = info.type;
  entry->is_writable = info.flags != 0 && info.writer.id == 0;
  entry->safe = get_number (keys, values, "safe");
  return TRUE;
}

static const FbLinkKind *
require_kind (const FbItem *link, GError **error)
{
  const FbLinkKind *const *kinds = fb_link_kinds_list ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  int index;

  for (guint i = 0; kinds[i] != NULL; i++)
    g_ptr_array_add (names, (gpointer) kinds[i]->name);
  g_ptr_array_add (names, NULL);
  index = fb_read_choice (FB_LINK_KIND_KEY, fb_item_get_property (link, FB_LINK_KIND_KEY),
                          (const char *const *) names->pdata, error);
  return index >= 0 ? kinds[index] : NULL;
}

static gboolean
fill (Storage *self, const FbModel *model, const FbItem *link, GError **error)
{
  const FbLinkKind *kind = self->spec.kind;
  g_autoptr (GPtrArray) maps = fb_link_list_maps (model, link);
  gsize n_keys = count_keys (kind->keys), n_map_keys = count_keys (kind->map_keys);
  double timeout_s;

  self->n_values = n_keys + n_map_keys * maps->len;
  self->spec.values = self->values = g_new0 (FbLinkValue, self->n_values + 1);
  self->spec.entries = g_new0 (FbLinkEntry, maps->len + 1);
  if (!read_keys (self, kind->keys, link, self->values, error))
    return FALSE;
  timeout_s = get_number (kind->keys, self->values, "timeout");
  self->spec.timeout_us = isnan (timeout_s) ? 0 : llround (timeout_s * 1e6);

  for (guint i = 0; i < maps->len; i++)
    if (!read_entry (self, model, g_ptr_array_index (maps, i), self->values + n_keys + i * n_map_keys, error))
      return FALSE;
  self->culprit = link->id;
  return kind->check == NULL || kind->check (&self->spec, error);
}

FbLinkSpec *
fb_link_spec_new (const FbModel *model, const FbItem *link, FbId *culprit, GError **error)
{
  Storage *self = g_new0 (Storage, 1);
  g_autoptr (FbLinkSpec) spec = &self->spec;

  self->words = g_string_chunk_new (1024);
  self->culprit = spec->id = link->id;
  spec->name = g_string_chunk_insert (self->words, link->name);
  spec->kind = require_kind (link, error);
  if (spec->kind != NULL && fill (self, model, link, error))
    return g_steal_pointer (&spec);
  if (culprit != NULL)
    *culprit = self->culprit;
  return NULL;
}

void
fb_link_spec_free (FbLinkSpec *spec)
{
  Storage *self = (Storage *) spec;

  g_string_chunk_free (self->words);
  g_free (self->values);
  g_free (spec->entries);
  g_free (self);
}

guint
fb_link_spec_add_peer (FbLinkSpec *self, const char *name)
{
  g_return_val_if_fail (self->n_peers < FB_MAX_LINK_PEERS, 0);

  self->peers[self->n_peers] = g_string_chunk_insert (((Storage *) self)->words, name);
  return self->n_peers++;
}

gboolean
fb_link_spec_refuse (FbLinkSpec *self, const FbLinkEntry *entry, GError **error, const char *format, ...)
{
  va_list arguments;

  ((Storage *) self)->culprit = entry != NULL ? entry->id : self->id;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FB_ERROR, FB_ERROR_REFUSED, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* ---- Using one ---- */

/* Names are left out, so that a rename breaks no connection. */
gboolean
fb_link_spec_equal (const FbLinkSpec *a, const FbLinkSpec *b)
{
  const Storage *first = (const Storage *) a, *second = (const Storage *) b;

  if (a->kind != b->kind || a->n_entries != b->n_entries)
    return FALSE;
  for (gsize i = 0; i < first->n_values; i++)
    if (g_strcmp0 (first->values[i].text, second->values[i].text) != 0)
      return FALSE;
  for (guint i = 0; i < a->n_entries; i++)
    {
      const FbLinkEntry *x = &a->entries[i], *y = &b->entries[i];

      if (x->id != y->id || x->number != y->number || !fb_ref_equal (x->variable, y->variable) ||
          x->type != y->type || x->is_writable != y->is_writable)
        return FALSE;
    }
  return TRUE;
}

gboolean
fb_link_entry_accepts (const FbLinkEntry *self, double value)
{
  return (self->direction & FB_LINK_IN) && self->is_writable &&
         fb_check_value (self->type == FB_INT ? FB_INT : FB_REAL, self->tag,
                         self->type == FB_INT ? round (value) : value, NULL);
}
