#include "engine/model/fb-link-keys.h"

gboolean
fb_link_key_is_common (FbItemKind kind, const char *key)
{
  if (kind == FB_ITEM_LINK)
    return g_str_equal (key, FB_LINK_KIND_KEY);
  return g_str_equal (key, FB_TAG_KEY) || g_str_equal (key, FB_MAP_NUMBER_KEY) ||
         g_str_equal (key, FB_MAP_WORDS_KEY);
}

guint32
fb_map_get_number (const FbItem *map)
{
  const char *word = fb_item_get_property (map, FB_MAP_NUMBER_KEY);

  return word != NULL ? (guint32) g_ascii_strtoull (word, NULL, 10) : 0;
}

GStrv
fb_map_dup_words (const FbItem *map)
{
  const char *text = map->kind == FB_ITEM_MAP ? fb_item_get_property (map, FB_MAP_WORDS_KEY) : NULL;
  GStrv words = g_strsplit (text != NULL ? text : "", " ", -1);
  guint n = 0;

  for (guint i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      words[n++] = words[i];
    else
      g_free (words[i]);
  words[n] = NULL;
  return words;
}
