/* From text to rows: finding the headings and the separator. */
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-tag-list-private.h"

#include <glib/gi18n-lib.h>

#define MAX_HEADINGS 10

/* In lower case and without spaces. The first of each is the one that is written. */
static const char *const headings[FB_N_TAG_COLUMNS][MAX_HEADINGS] = {
  [FB_COLUMN_TAG] = { "tag", "tagname", "位号", "仪表位号", "点名", "测点名", "标签名", "变量名" },
  [FB_COLUMN_DESC] = { "desc", "description", "描述", "说明", "点描述", "测点描述" },
  [FB_COLUMN_UNIT] = { "unit", "units", "单位", "工程单位" },
  [FB_COLUMN_TYPE] = { "type", "datatype", "类型", "数据类型" },
  [FB_COLUMN_VALUE] = { "value", "initialvalue", "值", "数值", "初值", "初始值" },
  [FB_COLUMN_LOW] = { "low", "下限", "量程下限" },
  [FB_COLUMN_HIGH] = { "high", "上限", "量程上限" },
  [FB_COLUMN_SYSTEM] = { "system", "sys", "subsystem", "系统", "子系统", "所属系统" },
  [FB_COLUMN_FLAGS] = { "flags", "标志" },
};

const char *
fb_tag_column_name (FbTagColumn column)
{
  return headings[column][0];
}

int
fb_tag_column_find (const char *cell)
{
  g_autofree char *word = fb_csv_tidy (g_strdup (cell));
  char *end = word;

  for (const char *at = word; *at != '\0'; at++)
    if (*at != ' ' && *at != '_' && *at != '\n')
      *end++ = *at;
  *end = '\0';
  for (int column = 0; column < FB_N_TAG_COLUMNS; column++)
    for (int i = 0; i < MAX_HEADINGS && headings[column][i] != NULL; i++)
      if (g_ascii_strcasecmp (word, headings[column][i]) == 0)
        return column;
  return -1;
}

/* How many of the cells are headings; 0 unless the tag's is among them. */
static guint
count_headings (char **cells, guint n_cells, gpointer user_data)
{
  gboolean has_tag = FALSE;
  guint count = 0;

  for (guint i = 0; i < n_cells; i++)
    {
      int column = fb_tag_column_find (cells[i]);

      has_tag |= column == FB_COLUMN_TAG;
      count += column >= 0;
    }
  return has_tag ? count : 0;
}

/* ---- Rows ---- */

typedef struct
{
  FbTagList *list;
  int places[FB_N_TAG_COLUMNS]; /* of each column among the cells, or -1 */
  guint width, n_headings;
  GError *error;
} Reader;

static gboolean
read_headings (Reader *self, char **cells, guint n_cells)
{
  self->width = n_cells;
  for (int column = 0; column < FB_N_TAG_COLUMNS; column++)
    self->places[column] = -1;
  for (guint i = 0; i < n_cells; i++)
    {
      int column = fb_tag_column_find (fb_csv_strip (cells[i]));

      if (column >= 0 && self->places[column] >= 0)
        return fb_refuse (
            &self->error, _ ("At line %u, “%s” and “%s” both head the column “%s”. Remove one."),
            self->list->heading_line, cells[self->places[column]], cells[i], fb_tag_column_name (column));
      if (column >= 0)
        self->places[column] = (int) i;
      else if (*cells[i] != '\0')
        g_ptr_array_add (self->list->unknown_headings, g_strdup (cells[i]));
    }
  return TRUE;
}

/* As where lists were put end to end, or a report starts a new page. */
static gboolean
repeats_headings (const Reader *self, char **cells, guint n_cells)
{
  for (int column = 0; column < FB_N_TAG_COLUMNS; column++)
    if (self->places[column] >= 0 &&
        (self->places[column] >= (int) n_cells || fb_tag_column_find (cells[self->places[column]]) != column))
      return FALSE;
  return self->n_headings > 1;
}

static const char *
take_cell (FbTagList *list, FbTagColumn column, char *cell)
{
  if (column == FB_COLUMN_TAG)
    fb_csv_strip (cell);
  else if (column != FB_COLUMN_DESC && column != FB_COLUMN_UNIT && column != FB_COLUMN_SYSTEM)
    fb_csv_tidy (cell);
  if (column >= FB_COLUMN_VALUE && column <= FB_COLUMN_HIGH)
    {
      list->column_notations[column].separator = list->notation.separator;
      fb_notation_learn (&list->column_notations[column], fb_csv_unguard (cell));
      fb_notation_learn (&list->notation, fb_csv_unguard (cell));
    }
  return g_string_chunk_insert (list->texts, fb_csv_unguard (cell));
}

static gboolean
read_row (char **cells, guint n_cells, guint line, gpointer user_data)
{
  Reader *self = user_data;
  FbTagList *list = self->list;
  FbTagRow row = { line };

  if (line == list->heading_line)
    return read_headings (self, cells, n_cells);
  if (repeats_headings (self, cells, n_cells))
    return TRUE;
  if (list->rows->len == FB_MAX_TAG_ROWS)
    return fb_refuse (&self->error, _ ("The list has more than %d rows. Split it into several."),
                      FB_MAX_TAG_ROWS);

  for (int column = 0; column < FB_N_TAG_COLUMNS; column++)
    if (self->places[column] >= 0)
      row.cells[column] =
          self->places[column] < (int) n_cells ? take_cell (list, column, cells[self->places[column]]) : "";
  if (n_cells > self->width)
    row.stray = g_string_chunk_insert (list->texts, cells[n_cells - 1]);
  g_array_append_val (list->rows, row);
  return TRUE;
}

FbTagList *
fb_tag_list_parse (const char *text, GError **error)
{
  FbCsvHeadings found = fb_csv_find_headings (text, count_headings, NULL);
  g_autoptr (FbTagList) self = g_new (FbTagList, 1);
  Reader reader = { self, .n_headings = found.count };

  *self = (FbTagList){ .texts = g_string_chunk_new (4096),
                       .rows = g_array_new (FALSE, FALSE, sizeof (FbTagRow)),
                       .notation = { found.separator },
                       .heading_line = found.line,
                       .unknown_headings = g_ptr_array_new_with_free_func (g_free) };
  if (found.count == 0)
    {
      fb_refuse (error,
                 _ ("No column is headed “tag” or “tagname”. Put a row of headings above the tags, such "
                    "as: tag, desc, unit, type, value, low, high, system, flags."));
      return NULL;
    }
  if (!fb_csv_split (found.start, found.separator, found.line, read_row, &reader, error))
    return NULL;
  if (reader.error != NULL)
    {
      g_propagate_error (error, reader.error);
      return NULL;
    }
  return g_steal_pointer (&self);
}

gboolean
fb_tag_list_is_meant (const char *name)
{
  return g_regex_match_simple ("\\.(csv|tsv|txt)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
         fb_csv_is_workbook (name);
}

FbTagList *
fb_tag_list_load (GFile *file, const char *encoding, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *text = NULL;

  if (fb_csv_is_workbook (name))
    fb_refuse (error, _ ("This is a spreadsheet’s own file. Save the tag list from it as “CSV UTF-8”."));
  else
    text = fb_csv_load (file, encoding, cancellable, error);
  return text != NULL ? fb_tag_list_parse (text, error) : NULL;
}

GPtrArray *
fb_tag_list_list_untyped (const FbTagList *self)
{
  GPtrArray *tags = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->rows->len; i++)
    {
      const FbTagRow *row = &g_array_index (self->rows, FbTagRow, i);

      if (row->cells[FB_COLUMN_TYPE] == NULL || *row->cells[FB_COLUMN_TYPE] == '\0')
        g_ptr_array_add (tags, g_strdup (row->cells[FB_COLUMN_TAG]));
    }
  return tags;
}

void
fb_tag_list_free (FbTagList *self)
{
  g_string_chunk_free (self->texts);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->unknown_headings);
  g_free (self);
}
