/* The model, out of its tables. It is read as commands, so that what is in a file passes the same
 * checks as what is typed. */
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store-private.h"

#include <glib/gi18n-lib.h>

#define SOURCE_TAG "s.name || ifnull ('.' || t.source_port, '')"
#define IS_WORD                                                                                              \
  "(kind, key) IN (VALUES ('instrument', 'type'), ('alarm', 'tag'), ('link', 'kind'), ('map', 'tag'))"
#define WITH_SOURCE " t LEFT JOIN items s ON s.id = t.source_id"

/* Each gives an ID and then words, in order of ID. A column's name is its word's key, with two
 * exceptions: `word` has no key, and the key of `keyed` is the column before it, `key`. */
static const char *const queries[] = {
  "SELECT t.id, t.kind word, iif (t.kind = 'map', ifnull (s.name, ''), t.name) word,"
  " iif (t.kind = 'map', t.name, NULL) name, t.id, iif (t.kind = 'note', NULL, t.description) \"desc\","
  " iif (t.kind = 'note', t.description, NULL) text, t.system, "
  " CASE WHEN t.kind = 'instrument' THEN 'panel' WHEN s.kind IN ('malfunction', 'lesson', 'link') THEN s.kind"
  " ELSE 'sheet' END key, coalesce (s.name, t.parent_id) keyed,"
  " t.x pos, t.y, t.flipped flip, t.route FROM items t LEFT JOIN items s ON s.id = t.parent_id ORDER BY 1",
  "SELECT id, type, value, unit, low, high, flags, port FROM variables ORDER BY 1",
  "SELECT id, algorithm word, step_us || 'us' step, count, nullif (disabled, 0) disabled, rank, stream"
  " FROM modules ORDER BY 1",
  "SELECT id, iif (" IS_WORD ", value, NULL) word, key, iif (" IS_WORD ", NULL, value) keyed"
  " FROM properties LEFT JOIN items USING (id) ORDER BY 1",
  "SELECT id, stream FROM parts ORDER BY 1",
  "SELECT t.id, port key, coalesce (" SOURCE_TAG ", value, '?') keyed FROM ports" WITH_SOURCE " ORDER BY 1",
  "SELECT id, name key, text keyed FROM options ORDER BY 1",
  "SELECT id, width, height FROM notes ORDER BY 1",
  "SELECT id, span_us || 'us' span FROM trends ORDER BY 1",
  "SELECT t.id, ifnull (" SOURCE_TAG ", '') word FROM pens" WITH_SOURCE " ORDER BY 1, pen",
};

static const char *
read_word (FbStore *self, sqlite3_stmt *row, int column, char buffer[FB_NUMBER_SIZE])
{
  const char *text;

  /* Only the parser reads it, so it need not be the shortest form, which takes three tries to find. */
  if (sqlite3_column_type (row, column) == SQLITE_FLOAT)
    return g_ascii_formatd (buffer, FB_NUMBER_SIZE, "%.17g", sqlite3_column_double (row, column));
  text = (const char *) sqlite3_column_text (row, column);
  if (text != NULL && g_utf8_validate (text, -1, NULL))
    return text;
  fb_store_report_damage (self, _ ("some text is missing or is not UTF-8"));
  return "";
}

static void
append_row (FbStore *self, sqlite3_stmt *row, GString *text)
{
  for (int column = 1; column < sqlite3_column_count (row); column++)
    {
      const char *key = sqlite3_column_name (row, column);
      char key_buffer[FB_NUMBER_SIZE], buffer[FB_NUMBER_SIZE];

      if (sqlite3_column_type (row, column) == SQLITE_NULL || g_str_equal (key, "key") ||
          g_str_equal (key, "y"))
        continue;
      if (g_str_equal (key, "pos"))
        fb_append_position (text, sqlite3_column_double (row, column),
                            sqlite3_column_double (row, column + 1));
      else if (g_str_equal (key, "word"))
        fb_append_word (g_string_append_c (text, ' '), read_word (self, row, column, buffer));
      else
        fb_append_text (text,
                        g_str_equal (key, "keyed") ? read_word (self, row, column - 1, key_buffer) : key,
                        read_word (self, row, column, buffer));
    }
}

static void
append_settings (FbStore *self, GString *text)
{
  sqlite3_stmt *row = fb_store_query (
      self,
      "SELECT 0, step_us || 'us' step, ordering \"order\", rounds, seed, last_id \"last-id\" FROM settings",
      "");

  g_string_append (text, "option");
  if (fb_store_next (self, row))
    append_row (self, row, text);
  else
    fb_store_report_damage (self, _ ("its settings are missing"));
}

gboolean
fb_store_has_datasheets (FbStore *self)
{
  return fb_store_read_number (self,
                               "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'datasheets'");
}

static void
append_datasheets (FbStore *self, GString *text)
{
  sqlite3_stmt *row = fb_store_has_datasheets (self)
                          ? fb_store_query (self, "SELECT 0, algorithm word, text word FROM datasheets", "")
                          : NULL;

  while (fb_store_next (self, row))
    append_row (self, row, g_string_append (text, "\ndatasheet"));
}

char *
fb_store_read_model (FbStore *self, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  sqlite3_stmt *rows[G_N_ELEMENTS (queries)];
  gboolean has_row[G_N_ELEMENTS (queries)];

  fb_store_begin (self, FALSE);
  append_settings (self, text);
  append_datasheets (self, text);
  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      rows[i] = fb_store_query (self, queries[i], "");
      has_row[i] = fb_store_next (self, rows[i]);
    }

  while (has_row[0])
    {
      gint64 id = sqlite3_column_int64 (rows[0], 0);

      g_string_append_c (text, '\n');
      for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
        for (; has_row[i] && sqlite3_column_int64 (rows[i], 0) == id;
             has_row[i] = fb_store_next (self, rows[i]))
          append_row (self, rows[i], text);
    }
  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    if (has_row[i])
      fb_store_report_damage (self, _ ("some rows belong to no item"));
  return fb_store_end (self, error) ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}
