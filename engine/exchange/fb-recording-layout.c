/* What the first rows of a recording show: the separator, the headings and units, and where the data starts.
 */
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-notation.h"
#include "engine/exchange/fb-recording-private.h"
#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_ROWS (FB_MAX_TITLE_ROWS + 30)
#define SAMPLE_BYTES (2 << 20)
#define MAX_HEADING_ROWS 4
#define LONGEST_UNIT 10

typedef struct
{
  gsize offset;
  guint line, n_lines;
  char **cells;
  guint n_cells;
  guint n_places; /* with the empty cells at its end */
  guint n_values; /* cells that are numbers or times */
} Row;

static void
clear_row (gpointer data)
{
  g_strfreev (((Row *) data)->cells);
}

static const char *
get_cell (const Row *row, int column)
{
  return row != NULL && column >= 0 && column < (int) row->n_cells ? row->cells[column] : "";
}

static gboolean
is_number (const char *cell)
{
  g_autofree char *word = fb_csv_tidy (g_strdup (cell));
  FbNumeral numeral;

  return fb_numeral_parse (word, &numeral);
}

/* Has neither a date nor a clock if @cell is none. */
static FbStamp
read_stamp (const char *cell)
{
  g_autofree char *word = fb_csv_tidy (g_strdup (cell));
  FbStamp stamp;

  return fb_stamp_parse (word, &stamp) ? stamp : (FbStamp){ 0 };
}

static gboolean
is_value (const char *cell)
{
  FbStamp stamp = read_stamp (cell);

  return stamp.has_date || stamp.has_clock || is_number (cell);
}

static gboolean
keep_row (char **cells, guint n_cells, guint line, gpointer user_data)
{
  Row *row = user_data;

  if (line != row->line)
    return FALSE;
  row->cells = g_new0 (char *, n_cells + 1);
  row->n_cells = n_cells;
  for (guint i = 0; i < n_cells; i++)
    {
      for (const char *at = cells[i]; *at != '\0'; at++)
        row->n_lines += *at == '\n' || *at == '\r';
      row->cells[i] = g_strdup (fb_csv_unguard (fb_csv_strip (cells[i])));
      row->n_values += is_value (row->cells[i]) ? 1 : 0;
    }
  return FALSE;
}

/* Each row is tried by itself, since a title need not be sound CSV. */
static GArray *
sample_rows (const char *text, char separator)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  const char blanks[] = { separator, ' ', '\t', '"', '\0' };
  const char *at = text;

  g_array_set_clear_func (rows, clear_row);
  for (guint line = 1, n_tried = 0; *at != '\0' && n_tried < SAMPLE_ROWS;)
    {
      Row row = { (gsize) (at - text), line, 1, .n_places = 1 };
      const char *end = at;

      if (strspn (at, blanks) < strcspn (at, "\r\n"))
        {
          fb_csv_split (at, separator, line, keep_row, &row, NULL);
          n_tried++;
        }
      for (guint i = 0; i < row.n_lines; i++)
        end = fb_csv_skip_line (end);
      for (gboolean is_quoted = FALSE; at < end; at++)
        {
          is_quoted ^= *at == '"';
          row.n_places += *at == separator && !is_quoted;
        }
      row.n_places = CLAMP (row.n_places, row.n_cells, FB_MAX_CSV_COLUMNS);
      line += row.n_lines;
      if (row.cells != NULL)
        g_array_append_val (rows, row);
    }
  return rows;
}

static guint
score_rows (const GArray *rows)
{
  guint score = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      score += row->n_cells > 1 ? MIN (row->n_values, 2) : 0;
    }
  return score;
}

/* Decimal commas make a table of sorts too, so a later separator wins even if it does less well. */
static GArray *
choose_separator (const char *text, char *separator)
{
  gsize length = strnlen (text, SAMPLE_BYTES);
  g_autofree char *head = NULL;
  GArray *best = NULL;
  char separators[4];

  while (((guchar) text[length] & 0xc0) == 0x80)
    length--;
  head = g_strndup (text, length);
  fb_csv_list_separators (text, separators);
  for (const char *at = separators; best == NULL || *at != '\0'; at++)
    {
      g_autoptr (GArray) rows = sample_rows (head, *at);

      if (best != NULL && 2 * score_rows (rows) <= score_rows (best))
        continue;
      g_clear_pointer (&best, g_array_unref);
      best = g_steal_pointer (&rows);
      *separator = *at;
    }
  return best;
}

/* ---- The time ---- */

/* From below, since a title may have the word too. */
static int
find_time_column (const GArray *rows, const char *time, GError **error)
{
  int number = time != NULL ? fb_column_number_parse (time) : 0;

  for (guint i = rows->len; number < 0 && g_utf8_validate (time, -1, NULL) && i-- > 0;)
    {
      const Row *row = &g_array_index (rows, Row, i);

      for (guint column = 0; column < row->n_cells; column++)
        if (!is_number (row->cells[column]) &&
            fb_heading_matches (row->cells[column] + strspn (row->cells[column], "#"), time))
          return (int) column;
    }
  if (number < 0)
    g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME,
                 _ ("The recording has no column “%s” for the time. Give its heading, or its number from 1."),
                 time);
  return number;
}

/* A title may begin with a date or a number too. But then it has no values, or new headings follow it. */
static gboolean
is_title (const GArray *rows, guint index, int time_column)
{
  const Row *row = &g_array_index (rows, Row, index), *next = row + 1;

  if (index + 2 >= rows->len || is_value (get_cell (next, time_column)))
    return FALSE;
  for (const Row *above = row - index; above < row; above++)
    if (g_strv_equal ((const char *const *) above->cells, (const char *const *) next->cells))
      return FALSE;
  return row->n_values < 2 || (next->n_values == 0 && next->n_cells >= row->n_cells);
}

static int
find_first_row (const GArray *rows, int time_column, GError **error)
{
  const Row *shown = NULL;
  g_autofree char *quote = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (row->n_places > 1 && is_value (get_cell (row, time_column)) && !is_title (rows, i, time_column))
        return (int) i;
      if (row->n_cells > 1 && row->n_values > (shown != NULL ? shown->n_values : 0))
        shown = row;
    }
  if (shown == NULL)
    {
      fb_refuse (error, _ ("The file has no rows of data. Each needs a time and at least one value, with "
                           "commas, semicolons or tabs between them."));
      return -1;
    }
  quote = fb_cell_quote (get_cell (shown, time_column));
  g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME,
               _ ("At line %u, “%s” in column %d is not a time, such as 12.5, 14:30:00 or 2024-03-05 "
                  "14:30:00. Name the column that has the time."),
               shown->line, quote, time_column + 1);
  return -1;
}

/* A date and a clock time side by side are one time. */
static void
study_time (const Row *row, int column, FbRecordingLayout *layout)
{
  FbStamp stamp = read_stamp (get_cell (row, column));

  layout->clock_column = layout->date_column = column;
  layout->has_stamps = stamp.has_clock || !is_number (get_cell (row, column));
  layout->has_dates = layout->has_stamps && stamp.has_date;
  for (int other = column - 1; other <= column + 1 && stamp.has_date != stamp.has_clock; other += 2)
    {
      FbStamp beside = read_stamp (get_cell (row, other));

      if (beside.has_date != stamp.has_clock || beside.has_clock != stamp.has_date ||
          (other > column && is_number (get_cell (row, other))))
        continue;
      *(beside.has_date ? &layout->date_column : &layout->clock_column) = other;
      layout->has_stamps = layout->has_dates = TRUE;
      return;
    }
}

/* ---- Headings ---- */

static gboolean
is_unit (const char *cell)
{
  static const char *const units[] = { "-",   "c",    "f",    "k",   "degc", "degf",  "deg c", "deg f",
                                       "bar", "barg", "mbar", "pa",  "kpa",  "mpa",   "psi",   "psig",
                                       "m",   "mm",   "cm",   "kg",  "l",    "m3",    "v",     "mv",
                                       "kv",  "a",    "ma",   "w",   "kw",   "mw",    "hz",    "rpm",
                                       "ppm", "gpm",  "ph",   "pct", "unit", "units", "单位",  NULL };
  g_autofree char *word = g_ascii_strdown (cell, -1);

  return *word == '[' || *word == '(' || g_strv_contains (units, word) || fb_time_unit_parse (word) > 0 ||
         strstr (word, "mm:ss") != NULL || strstr (word, "hh:mm") != NULL ||
         (strlen (word) <= LONGEST_UNIT && strpbrk (word, "[(") == NULL &&
          (strpbrk (word, "%/") != NULL || strstr (word, "°") != NULL || strstr (word, "℃") != NULL));
}

static gboolean
is_row_of_units (const Row *row, int time_column)
{
  guint n_units = 0, n_others = 0;

  for (guint i = 0; i < row->n_cells; i++)
    if (*row->cells[i] != '\0')
      *(is_unit (row->cells[i]) ? &n_units : &n_others) += 1;
  return n_units > n_others || is_unit (get_cell (row, time_column));
}

static gboolean
may_head (const Row *row, guint width)
{
  return row->n_cells > 1 && (row->n_cells >= width || (row->n_values == 0 && 2 * row->n_places >= width));
}

/* Rows with values but no time, just under the headings, are data to be left out. Returns the first. */
static int
include_timeless (const Row *rows, int first, guint width)
{
  int top = first;

  while (top > 0 && rows[top - 1].n_values > 0 && rows[top - 1].n_values + 1 >= rows[top - 1].n_cells &&
         rows[top - 1].n_places >= width)
    top--;
  return top > 0 && rows[top - 1].n_values == 0 && may_head (&rows[top - 1], width) ? top : first;
}

/* From the rows above @first, of which the lowest may have units. */
static FbRecording *
name_columns (const Row *rows, int first, guint width, int time_column)
{
  const Row *units = NULL, *headings = NULL;
  int bottom = first, top;
  FbRecording *self;

  if (bottom > 1 && may_head (&rows[bottom - 2], width) &&
      rows[bottom - 2].n_cells >= rows[bottom - 1].n_cells &&
      is_row_of_units (&rows[bottom - 1], time_column))
    units = &rows[--bottom];
  for (top = bottom; top > 0 && bottom - top < MAX_HEADING_ROWS && may_head (&rows[top - 1], width); top--)
    if (headings == NULL ||
        (*get_cell (headings, time_column) == '\0' && *get_cell (&rows[top - 1], time_column) != '\0' &&
         rows[top - 1].n_cells >= headings->n_cells))
      headings = &rows[top - 1];
  if (headings != NULL)
    width = MAX (headings->n_cells, MIN (width, headings->n_places));

  self = fb_recording_new_empty (MAX (width, (guint) time_column + 1));
  for (int i = 0; i < (int) self->n_columns; i++)
    {
      const char *heading = get_cell (headings, i);

      fb_recording_name_column (self, i, heading + (i == 0 ? strspn (heading, "# ") : 0),
                                get_cell (units, i));
      self->columns[i].aliases = g_new0 (char *, first - top + 1);
      for (int above = top; above < first; above++)
        self->columns[i].aliases[above - top] = g_strdup (get_cell (&rows[above], i));
    }
  return self;
}

/* As where the first column only numbers the rows. */
static void
point_out_dates (FbRecording *self, const Row *row)
{
  for (guint i = 0; i < MIN (row->n_cells, self->n_columns); i++)
    if (read_stamp (row->cells[i]).has_clock && !is_number (row->cells[i]))
      {
        g_ptr_array_add (self->notes, g_strdup_printf (_ ("The time is taken from column 1, but “%s” has "
                                                          "times too. Name that column if it is meant."),
                                                       self->columns[i].name));
        return;
      }
}

FbRecording *
fb_recording_find_layout (const char *text, const char *time, FbRecordingLayout *layout, GError **error)
{
  char separator = ',';
  g_autoptr (GArray) sample = choose_separator (text, &separator);
  const Row *rows = (Row *) sample->data;
  int column = find_time_column (sample, time, error);
  int first = column >= 0 ? find_first_row (sample, column, error) : -1, top;
  guint width = 0;
  FbRecording *self;

  if (first < 0)
    return NULL;
  for (guint i = first; i < sample->len; i++)
    if (is_value (get_cell (&rows[i], column)))
      width = MAX (width, rows[i].n_cells);
  study_time (&rows[first], column, layout);
  top = include_timeless (rows, first, rows[first].n_cells);
  layout->start = text + rows[top].offset;
  layout->line = rows[top].line;

  self = name_columns (rows, top, width, MAX (layout->clock_column, layout->date_column));
  self->separator = separator;
  self->time_column = MIN (layout->clock_column, layout->date_column);
  if (time == NULL && !layout->has_stamps)
    point_out_dates (self, &rows[first]);
  return self;
}
