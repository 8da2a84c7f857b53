#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/links/fb-link-spec.h"
#include "engine/model/fb-link-keys.h"
#include "engine/sdk/fb-words.h"

static void
append_cell (GString *row, const char *text)
{
  double number;

  g_string_append_c (row, ',');
  if (text != NULL && *text == '-' && fb_parse_number (text, &number) && isfinite (number))
    g_string_append (row, text);
  else
    fb_csv_append_text (row, text != NULL ? text : "");
}

char *
fb_map_list_print (const FbModel *model, const FbItem *link)
{
  const FbLinkKind *kind = fb_link_kind_of (link);
  const FbLinkKey *keys = kind != NULL ? kind->map_keys : NULL;
  g_autoptr (GPtrArray) maps = fb_link_list_maps (model, link);
  GString *text = g_string_new (FB_MAP_NUMBER_KEY "," FB_TAG_KEY);

  for (const FbLinkKey *key = keys; key != NULL && key->name != NULL; key++)
    append_cell (text, key->name);
  g_string_append (text, ",desc\r\n");
  for (guint i = 0; i < maps->len; i++)
    {
      const FbItem *map = g_ptr_array_index (maps, i);

      g_string_append_printf (text, "%u", fb_map_get_number (map));
      append_cell (text, fb_item_get_property (map, FB_TAG_KEY) + 1);
      for (const FbLinkKey *key = keys; key != NULL && key->name != NULL; key++)
        {
          g_autofree char *stated = fb_link_key_dup_stated (keys, key, map);

          append_cell (text, stated);
        }
      append_cell (text, map->desc);
      g_string_append (text, "\r\n");
    }
  return g_string_free (text, FALSE);
}

gboolean
fb_map_list_save (const FbModel *model, const FbItem *link, GFile *file, const char *encoding, GError **error)
{
  g_autofree char *text = fb_map_list_print (model, link);

  return fb_csv_save (text, file, encoding, error);
}
