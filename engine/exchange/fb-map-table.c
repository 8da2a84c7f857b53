#include "engine/exchange/fb-map-table.h"

#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-tag-list-private.h"
#include "engine/model/fb-link-keys.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbMapTable *table;
  int *places; /* of each column among the cells, or -1 */
  guint width, n_headings;
  GError *error;
} Reader;

static const char *
name_column (const FbMapTable *self, guint column)
{
  static const char *const names[] = { FB_MAP_NUMBER_KEY, FB_TAG_KEY, "desc" };

  return column < FB_MAP_COLUMN_KEYS ? names[column] : self->keys[column - FB_MAP_COLUMN_KEYS].name;
}

/* Returns -1 if @cell is no heading of ours. */
static int
find_column (const FbMapTable *self, const char *cell)
{
  g_autofree char *word = fb_csv_tidy (g_strdup (cell));
  const FbLinkKey *key = fb_link_key_find (self->keys, word);
  int of_tags = fb_tag_column_find (cell);

  if (key != NULL)
    return FB_MAP_COLUMN_KEYS + (int) (key - self->keys);
  if (g_ascii_strcasecmp (word, FB_MAP_NUMBER_KEY) == 0 || g_ascii_strcasecmp (word, "id") == 0)
    return FB_MAP_COLUMN_NUMBER;
  return of_tags == FB_COLUMN_TAG ? FB_MAP_COLUMN_TAG : of_tags == FB_COLUMN_DESC ? FB_MAP_COLUMN_DESC : -1;
}

static guint
count_headings (char **cells, guint n_cells, gpointer table)
{
  gboolean has_tag = FALSE;
  guint count = 0;

  for (guint i = 0; i < n_cells; i++)
    {
      int column = find_column (table, cells[i]);

      has_tag |= column == FB_MAP_COLUMN_TAG;
      count += column >= 0;
    }
  return has_tag ? count : 0;
}

static gboolean
read_headings (Reader *self, char **cells, guint n_cells)
{
  const FbMapTable *table = self->table;

  self->width = n_cells;
  for (guint i = 0; i < n_cells; i++)
    {
      int column = find_column (table, fb_csv_strip (cells[i]));

      if (column >= 0 && self->places[column] >= 0)
        return fb_refuse (
            &self->error, _ ("At line %u, “%s” and “%s” both head the column “%s”. Remove one."),
            table->heading_line, cells[self->places[column]], cells[i], name_column (table, (guint) column));
      if (column >= 0)
        self->places[column] = (int) i;
      else if (*cells[i] != '\0')
        g_ptr_array_add (table->unknown_headings, g_strdup (cells[i]));
    }
  for (guint column = FB_MAP_COLUMN_KEYS; column < table->n_columns; column++)
    if (self->places[column] < 0 && table->keys[column - FB_MAP_COLUMN_KEYS].is_word &&
        table->keys[column - FB_MAP_COLUMN_KEYS].preset == NULL)
      return fb_refuse (&self->error, _ ("No column is headed “%s”, and the maps of this link need it."),
                        name_column (table, column));
  return TRUE;
}

static gboolean
read_row (char **cells, guint n_cells, guint line, gpointer user_data)
{
  Reader *self = user_data;
  FbMapTable *table = self->table;
  FbMapRow row = { line };

  if (line == table->heading_line)
    return read_headings (self, cells, n_cells);
  if (self->n_headings > 1 && count_headings (cells, n_cells, table) == self->n_headings)
    return TRUE;
  if (table->rows->len == FB_MAX_MAP_NUMBER)
    return fb_refuse (&self->error, _ ("The list has more than %d rows. Split it into several."),
                      FB_MAX_MAP_NUMBER);

  row.stray = n_cells > self->width ? g_strdup (cells[n_cells - 1]) : NULL;
  row.cells = g_new0 (char *, table->n_columns + 1);
  for (guint column = 0; column < table->n_columns; column++)
    {
      int place = self->places[column];
      char *cell = place >= 0 && place < (int) n_cells ? cells[place] : NULL;

      if (cell != NULL && column != FB_MAP_COLUMN_DESC)
        cell = column == FB_MAP_COLUMN_TAG ? fb_csv_strip (cell) : fb_csv_tidy (cell);
      row.cells[column] = g_strdup (cell != NULL ? fb_csv_unguard (cell) : "");
      if (column >= FB_MAP_COLUMN_KEYS)
        fb_notation_learn (&table->notation, row.cells[column]);
    }
  g_array_append_val (table->rows, row);
  return TRUE;
}

static void
clear_row (gpointer data)
{
  FbMapRow *row = data;

  g_strfreev (row->cells);
  g_free (row->stray);
}

FbMapTable *
fb_map_table_parse (const char *text, const FbLinkKind *kind, GError **error)
{
  g_autoptr (FbMapTable) self = g_new0 (FbMapTable, 1);
  g_autofree int *places = NULL;
  FbCsvHeadings found;
  Reader reader;

  self->keys = kind->map_keys;
  self->n_columns = FB_MAP_COLUMN_KEYS;
  while (self->keys != NULL && self->keys[self->n_columns - FB_MAP_COLUMN_KEYS].name != NULL)
    self->n_columns++;
  self->rows = g_array_new (FALSE, FALSE, sizeof (FbMapRow));
  g_array_set_clear_func (self->rows, clear_row);
  self->unknown_headings = g_ptr_array_new_with_free_func (g_free);

  found = fb_csv_find_headings (text, count_headings, self);
  if (found.count == 0)
    {
      fb_refuse (error, _ ("No column is headed “tag”. Export the link’s maps to see the headings."));
      return NULL;
    }
  self->notation.separator = found.separator;
  self->heading_line = found.line;
  places = g_new (int, self->n_columns);
  for (guint column = 0; column < self->n_columns; column++)
    places[column] = -1;
  reader = (Reader){ self, places, .n_headings = found.count };
  if (!fb_csv_split (found.start, found.separator, found.line, read_row, &reader, error))
    return NULL;
  if (reader.error == NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, reader.error);
  return NULL;
}

void
fb_map_table_free (FbMapTable *self)
{
  g_array_unref (self->rows);
  g_ptr_array_unref (self->unknown_headings);
  g_free (self);
}
