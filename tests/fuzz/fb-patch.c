#include "tests/fuzz/fb-patch.h"

#include "engine/runtime/fb-scenario-format.h"
#include "engine/training/fb-journal-private.h"

#include <sqlite3.h>
#include <zlib.h>

#define STATE_TYPE "(xua(sixasauayadaad)a(uuu)" FB_SCENARIO_TYPE ")"
#define MOST_ELEMENTS 300

/* ---- Variants ---- */

static GVariant *
make_basic (GVariant *old, const char *text)
{
  gint64 whole = g_ascii_strtoll (text, NULL, 0);

  switch (g_variant_classify (old))
    {
    case G_VARIANT_CLASS_BOOLEAN:
      return g_variant_new_boolean (whole % 2 != 0);
    case G_VARIANT_CLASS_BYTE:
      return g_variant_new_byte ((guint8) whole);
    case G_VARIANT_CLASS_INT32:
      return g_variant_new_int32 ((gint32) whole);
    case G_VARIANT_CLASS_UINT32:
      return g_variant_new_uint32 ((guint32) whole);
    case G_VARIANT_CLASS_INT64:
      return g_variant_new_int64 (whole);
    case G_VARIANT_CLASS_UINT64:
      return g_variant_new_uint64 ((guint64) whole);
    case G_VARIANT_CLASS_DOUBLE:
      return g_variant_new_double (g_ascii_strtod (text, NULL));
    case G_VARIANT_CLASS_STRING:
      return g_variant_new_take_string (g_utf8_make_valid (text, -1));
    default:
      return old;
    }
}

/* Returns @old, or a floating variant. */
static GVariant *
patch_variant (GVariant *old, const char *place, const char *value)
{
  gsize n_old = g_variant_is_container (old) ? g_variant_n_children (old) : 0, n = n_old;
  gboolean is_here = !g_ascii_isdigit (*place);
  GVariantBuilder builder;
  char *rest;
  guint64 index = g_ascii_strtoull (place, &rest, 10);

  if (!g_variant_is_container (old))
    return make_basic (old, value);
  if (is_here && g_variant_is_of_type (old, G_VARIANT_TYPE ("ms")))
    return g_variant_new_maybe (
        G_VARIANT_TYPE_STRING, n_old == 0 ? g_variant_new_take_string (g_utf8_make_valid (value, -1)) : NULL);
  if (is_here && n_old > 0 && g_variant_is_of_type (old, G_VARIANT_TYPE_ARRAY))
    n = g_ascii_strtoull (value, NULL, 10) % MOST_ELEMENTS;

  g_variant_builder_init (&builder, g_variant_get_type (old));
  for (gsize i = 0; i < n; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (old, i % MAX (n_old, 1));

      g_variant_builder_add_value (
          &builder, !is_here && i == index ? patch_variant (child, rest + (*rest != '\0'), value) : child);
    }
  return g_variant_builder_end (&builder);
}

static void
list_members (GVariant *variant, const char *prefix, GPtrArray *lines)
{
  for (gsize i = 0; g_variant_is_container (variant) && i < g_variant_n_children (variant); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (variant, i);
      g_autofree char *deeper = g_strdup_printf ("%s%zu.", prefix, i);

      if (!g_variant_is_of_type (child, G_VARIANT_TYPE_TUPLE))
        g_ptr_array_add (lines, g_strdup_printf ("%s%zu ", prefix, i));
      list_members (child, deeper, lines);
    }
}

GBytes *
fb_patch_state (GBytes *state, const char *patches)
{
  g_autoptr (GVariant) variant =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (STATE_TYPE), state, TRUE));
  g_auto (GStrv) lines = g_strsplit (patches, "\n", -1);

  for (char **line = lines, *space; *line != NULL; line++)
    if ((space = strchr (*line, ' ')) != NULL)
      {
        g_autoptr (GVariant) old = variant;

        *space = '\0';
        variant = g_variant_ref_sink (patch_variant (old, *line, space + 1));
      }
  return g_variant_get_data_as_bytes (variant);
}

void
fb_patch_list_state_places (GBytes *state, GPtrArray *lines)
{
  g_autoptr (GVariant) variant =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (STATE_TYPE), state, FALSE));

  g_assert_true (g_variant_is_normal_form (variant));
  list_members (variant, "", lines);
}

/* ---- Rows ---- */

static GBytes *
read_bytes (sqlite3_stmt *row, int column)
{
  const void *data = sqlite3_column_blob (row, column);

  return g_bytes_new (data, (gsize) sqlite3_column_bytes (row, column));
}

/* Of a row of `SELECT *`. Returns NULL if the cell holds none. */
static GVariant *
read_variant (const char *table, sqlite3_stmt *row, int column)
{
  static const char *const journal_types[2][4] = {
    { [FB_ROW_CURRENT] = FB_CURRENT_TYPE,
      [FB_ROW_MODEL] = FB_MODEL_TYPE,
      [FB_ROW_REVISION] = FB_REVISION_TYPE },
    { [FB_ROW_HEADING] = FB_HEADING_TYPE,
      [FB_ROW_DEED] = FB_DEED_TYPE,
      [FB_ROW_EVENT] = FB_EVENT_TYPE,
      [FB_ROW_CHECKPOINT] = FB_CHECKPOINT_TYPE },
  };
  const char *type = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (sqlite3_column_type (row, column) != SQLITE_BLOB || sqlite3_column_bytes (row, column) == 0)
    return NULL;
  if (g_str_equal (table, "snapshots") || g_str_equal (sqlite3_column_name (row, column), "state"))
    type = STATE_TYPE;
  else if (g_str_equal (table, "results"))
    type = "v";
  else if (g_str_equal (table, "journal"))
    type = journal_types[sqlite3_column_int64 (row, 0) >> 32 != 0][sqlite3_column_int64 (row, 0) & 3];
  bytes = read_bytes (row, column);
  return type != NULL ? g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (type), bytes, FALSE))
                      : NULL;
}

/* Returns NULL if SQLite refuses it. */
static sqlite3_stmt *
prepare (sqlite3 *db, const char *format, ...)
{
  sqlite3_stmt *statement = NULL;
  va_list arguments;
  char *sql;

  va_start (arguments, format);
  sql = sqlite3_vmprintf (format, arguments);
  va_end (arguments);
  sqlite3_prepare_v2 (db, sql, -1, &statement, NULL);
  sqlite3_free (sql);
  return statement;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)

static GBytes *
patch_blob (const char *table, sqlite3_stmt *row, int column, const char *place, const char *value)
{
  g_autoptr (GVariant) old = read_variant (table, row, column), patched = NULL;
  guint64 offset = g_ascii_strtoull (place, NULL, 10);
  gint64 number = GINT64_TO_LE (g_ascii_strtoll (value, NULL, 0));
  gsize size, width = number == (guint8) number ? 1 : sizeof number;
  guint8 *data;

  if (old != NULL)
    {
      patched = g_variant_ref_sink (patch_variant (old, place, value));
      return g_variant_get_data_as_bytes (patched);
    }
  data = g_bytes_unref_to_data (read_bytes (row, column), &size);
  if (offset < size)
    memcpy (data + offset, &number, MIN (width, size - offset));
  return g_bytes_new_take (data, size);
}

static void
patch_row (sqlite3 *db, const char *table, int number, const char *name, const char *place, const char *value)
{
  g_autoptr (sqlite3_stmt) keys = prepare (
      db, "SELECT coalesce (group_concat (name), 'rowid') FROM pragma_table_info (%Q) WHERE pk", table);
  const guchar *key = sqlite3_step (keys) == SQLITE_ROW ? sqlite3_column_text (keys, 0) : NULL;
  g_autofree char *where = g_strdup_printf ("WHERE (%s) = (SELECT %s FROM %s ORDER BY %s LIMIT 1 OFFSET %d)",
                                            key, key, table, key, number);
  g_autoptr (sqlite3_stmt) row = prepare (db, "SELECT * FROM %s %s", table, where);
  g_autoptr (sqlite3_stmt) change = g_str_equal (name, "-")
                                        ? prepare (db, "DELETE FROM %s %s", table, where)
                                        : prepare (db, "UPDATE %s SET \"%w\" = ? %s", table, name, where);
  g_autoptr (GBytes) blob = NULL;

  if (row == NULL || change == NULL || sqlite3_step (row) != SQLITE_ROW)
    return;
  for (int i = 0; i < sqlite3_column_count (row) && *place != '-'; i++)
    if (g_str_equal (sqlite3_column_name (row, i), name))
      blob = patch_blob (table, row, i, place, value);
  sqlite3_reset (row);
  if (blob != NULL)
    sqlite3_bind_blob64 (change, 1, g_bytes_get_data (blob, NULL), g_bytes_get_size (blob), SQLITE_TRANSIENT);
  else if (!g_str_equal (value, "NULL"))
    sqlite3_bind_text (change, 1, value, -1, SQLITE_TRANSIENT);
  sqlite3_step (change);
}

static void
make_sum (sqlite3_context *context, int n_values, sqlite3_value **values)
{
  uLong sum = 0;

  for (int i = 1; i < n_values; i++)
    if (sqlite3_value_blob (values[i]) != NULL)
      sum = crc32_z (sum, sqlite3_value_blob (values[i]), (gsize) sqlite3_value_bytes (values[i]));
  sqlite3_result_int64 (context, (gint64) sum ^ sqlite3_value_int64 (values[0]));
}

static sqlite3 *
open_both (const char *path)
{
  g_autoptr (sqlite3_stmt) attach = NULL;
  sqlite3 *db;

  g_assert_cmpint (sqlite3_open_v2 (path, &db, SQLITE_OPEN_READWRITE, NULL), ==, SQLITE_OK);
  attach = prepare (db, "ATTACH %Q || '-history' AS history", path);
  g_assert_cmpint (sqlite3_step (attach), ==, SQLITE_DONE);
  sqlite3_exec (db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA history.synchronous = OFF",
                NULL, NULL, NULL);
  return db;
}

void
fb_patch_project (const char *path, const char *patches)
{
  g_autoptr (sqlite3) db = open_both (path);
  g_auto (GStrv) lines = g_strsplit (patches, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", 5);

      /* Only a plain word gets into SQL as it is. */
      if (g_strv_length (words) == 5 && words[0][strspn (words[0], G_CSET_a_2_z)] == '\0')
        patch_row (db, words[0], (int) g_ascii_strtoll (words[1], NULL, 10), words[2], words[3], words[4]);
    }
  if (strstr (patches, "journal") == NULL)
    return;
  sqlite3_create_function (db, "make_sum", 3, SQLITE_UTF8, NULL, make_sum, NULL, NULL);
  sqlite3_exec (db, "UPDATE journal SET sum = make_sum (key, data, state)", NULL, NULL, NULL);
}

static void
list_cell (const char *table, int number, sqlite3_stmt *row, int column, GPtrArray *lines)
{
  g_autofree char *prefix = g_strdup_printf ("%s %d %s ", table, number, sqlite3_column_name (row, column));
  g_autoptr (GVariant) variant = read_variant (table, row, column);

  g_ptr_array_add (lines, g_strconcat (prefix, "- ", NULL));
  if (variant != NULL)
    {
      g_assert_true (g_variant_is_normal_form (variant));

      /* Snapshots have a quicker target of their own. */
      if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (STATE_TYPE)))
        list_members (variant, prefix, lines);
      else
        for (int i = 0; i < 3; i++)
          g_ptr_array_add (lines, g_strdup_printf ("%s%d ", prefix, i));
    }
  else if (sqlite3_column_type (row, column) == SQLITE_BLOB)
    for (int offset = 0; offset < MIN (sqlite3_column_bytes (row, column), 64); offset += offset < 16 ? 1 : 8)
      g_ptr_array_add (lines, g_strdup_printf ("%s%d ", prefix, offset));
}

void
fb_patch_list_places (const char *path, gboolean of_history, GPtrArray *lines)
{
  g_autoptr (sqlite3) db = open_both (path);
  g_autoptr (sqlite3_stmt) tables =
      prepare (db, "SELECT name FROM %s.sqlite_master WHERE type = 'table'", of_history ? "history" : "main");

  while (sqlite3_step (tables) == SQLITE_ROW)
    {
      const char *table = (const char *) sqlite3_column_text (tables, 0);
      g_autoptr (sqlite3_stmt) row = prepare (db, "SELECT * FROM %s", table);

      for (int number = 0; sqlite3_step (row) == SQLITE_ROW; number++)
        {
          g_ptr_array_add (lines, g_strdup_printf ("%s %d - - ", table, number));
          for (int column = 0; column < sqlite3_column_count (row); column++)
            list_cell (table, number, row, column, lines);
        }
    }
}
