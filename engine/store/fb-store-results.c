/* The results of lessons. The first columns repeat what is in `data`, for those who query the file. */
#include "engine/store/fb-store-private.h"

gboolean
fb_store_write_result (FbStore *self, guint number, const char *trainee, const char *lesson, double percent,
                       GVariant *result, GError **error)
{
  g_autoptr (GVariant) boxed = g_variant_ref_sink (g_variant_new_variant (result));
  g_autoptr (GVariant) little =
      G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (boxed) : g_variant_byteswap (boxed);
  g_autoptr (GBytes) data = g_variant_get_data_as_bytes (little);

  fb_store_begin (self, TRUE);
  fb_store_run (self, "REPLACE INTO results VALUES (?, ?, ?, ?, ?)", "issdb", (gint64) number, trainee,
                lesson, percent, data);
  return fb_store_end (self, error);
}

GPtrArray *
fb_store_read_results (FbStore *self, GError **error)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (self, "SELECT data FROM results ORDER BY number", "");
  while (fb_store_next (self, row))
    {
      const void *data = sqlite3_column_blob (row, 0);
      g_autoptr (GBytes) bytes = g_bytes_new (data, (gsize) sqlite3_column_bytes (row, 0));
      g_autoptr (GVariant) little =
          g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARIANT, bytes, FALSE));
      g_autoptr (GVariant) boxed =
          G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (little) : g_variant_byteswap (little);

      g_ptr_array_add (results, g_variant_get_variant (boxed));
    }
  return fb_store_end (self, error) ? g_steal_pointer (&results) : NULL;
}
