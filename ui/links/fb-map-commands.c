#include "ui/links/fb-map-commands.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-link-keys.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

const FbLinkKey *
fb_link_kind_get_address_key (const FbLinkKind *kind)
{
  const FbLinkKey *last = NULL;

  for (const FbLinkKey *key = kind->map_keys; kind->get_span && key->is_word; key++)
    last = key;
  return last;
}

/* Returns: (transfer full) (nullable): as a map with those @words would have them. */
static FbLinkValue *
read_values (const FbLinkKind *kind, const char *const *words, GError **error)
{
  guint n = g_strv_length ((char **) words);
  g_autofree FbLinkValue *values = g_new0 (FbLinkValue, n + 1);

  for (guint i = 0; i < n; i++)
    {
      const FbLinkKey *key = &kind->map_keys[i];

      values[i] = (FbLinkValue){ *words[i] ? words[i] : key->preset, NAN };
      if (values[i].text && !fb_link_key_read (key, values[i].text, &values[i].number, error))
        return NULL;
      if (!values[i].text && (key->is_word || key->is_required) && key != fb_link_kind_get_address_key (kind))
        {
          fb_refuse (error, _ ("Fill in “%s”."), _ (key->title));
          return NULL;
        }
    }
  return g_steal_pointer (&values);
}

/* The other words and whole numbers, such as a table or a node, say which addresses a map is among. */
static gboolean
share_addresses (const FbLinkKind *kind, const FbLinkValue *a, const FbLinkValue *b)
{
  for (gsize i = 0; kind->map_keys[i].name; i++)
    {
      const FbLinkKey *key = &kind->map_keys[i];

      if (key != fb_link_kind_get_address_key (kind) && (key->is_word || key->type == FB_LINK_KEY_INTEGER) &&
          a[i].number != b[i].number && g_strcmp0 (a[i].text, b[i].text) != 0)
        return FALSE;
    }
  return TRUE;
}

static double
find_free_address (const FbModel *model, const FbItem *link, const FbLinkValue *values, gsize index)
{
  g_autoptr (FbLinkSpec) spec = fb_link_spec_new (model, link, NULL, NULL);
  double address = fb_link_kind_of (link)->map_keys[index].least;

  for (guint i = 0; spec && i < spec->n_entries; i++)
    if (share_addresses (spec->kind, spec->entries[i].values, values))
      address =
          MAX (address, spec->entries[i].values[index].number + spec->kind->get_span (&spec->entries[i]));
  return address;
}

char *
fb_maps_build_addition (const FbModel *model, const FbItem *link, const GPtrArray *tags,
                        const char *const *words, GError **error)
{
  const FbLinkKind *kind = fb_link_kind_of (link);
  const FbLinkKey *address_key = fb_link_kind_get_address_key (kind);
  g_autofree FbLinkValue *values = read_values (kind, words, error);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize index = address_key ? (gsize) (address_key - kind->map_keys) : 0;

  if (!values)
    return NULL;
  if (address_key && !*words[index])
    values[index].number = find_free_address (model, link, values, index);

  for (guint t = 0; t < tags->len; t++)
    {
      FbVariableInfo info = { 0 };
      FbRef variable;

      if (!fb_model_resolve (model, tags->pdata[t], &variable, error))
        return NULL;
      fb_model_describe (model, variable, &info);
      g_string_append_printf (text, "map %s %s", link->name, (const char *) tags->pdata[t]);
      for (guint i = 0; words[i]; i++)
        if (&kind->map_keys[i] == address_key)
          g_string_append_printf (text, " %.0f", values[i].number);
        else if (kind->map_keys[i].is_word)
          fb_append_word (g_string_append_c (text, ' '), values[i].text);
        else if (*words[i])
          fb_append_text (text, kind->map_keys[i].name, words[i]);
      g_string_append_c (text, '\n');
      if (address_key)
        values[index].number += kind->get_span (&(FbLinkEntry){ .type = info.type, .values = values });
    }
  return g_strdup (text->str);
}

char *
fb_map_build_edit (const FbLinkKind *kind, const FbItem *map, const FbLinkKey *key, const char *word,
                   GError **error)
{
  g_autoptr (GString) words = g_string_new (NULL);
  GString *text;

  if (key->is_word && !*word)
    {
      fb_refuse (error, _ ("Fill in “%s”."), _ (key->title));
      return NULL;
    }
  for (const FbLinkKey *each = kind->map_keys; each->is_word; each++)
    {
      g_autofree char *stated = fb_link_key_dup_stated (kind->map_keys, each, map);
      const char *kept = stated ? stated : each->preset;

      if (each == key || kept)
        g_string_append_printf (words, words->len > 0 ? " %s" : "%s", each == key ? word : kept);
    }

  text = g_string_new ("edit ");
  g_string_append (text, map->name);
  fb_append_text (text, key->is_word ? FB_MAP_WORDS_KEY : key->name, key->is_word ? words->str : word);
  return g_string_free (text, FALSE);
}
