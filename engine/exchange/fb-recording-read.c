/* From the rows of a file to a recording, in one pass. */
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-notation.h"
#include "engine/exchange/fb-recording-private.h"
#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ROWS_BETWEEN_CHECKS 4096

/* Cells or rows that were left out. */
typedef struct
{
  guint count, first_line;
  char *example; /* the first that was not empty */
  guint example_line;
} Omissions;

typedef struct
{
  Omissions omissions;
  FbNotation notation;
  GArray *open_rows[2]; /* of numbers such as 1.250 and 1,250, while that mark is in doubt */
} Tally;

typedef struct
{
  FbRecording *recording;
  FbRecordingLayout layout;
  GCancellable *cancellable;
  guint capacity; /* in rows */
  guint *lines;
  FbStamp *stamps;
  Tally *tallies; /* one a column */
  Omissions timeless;
  GString *time; /* of the last row, as written */
  GError *error;
} Reader;

static void
reader_clear (Reader *self)
{
  for (guint i = 0; self->tallies != NULL && i < self->recording->n_columns; i++)
    {
      g_free (self->tallies[i].omissions.example);
      g_clear_pointer (&self->tallies[i].open_rows[0], g_array_unref);
      g_clear_pointer (&self->tallies[i].open_rows[1], g_array_unref);
    }
  g_clear_pointer (&self->recording, fb_recording_unref);
  g_free (self->lines);
  g_free (self->stamps);
  g_free (self->tallies);
  g_free (self->timeless.example);
  g_string_free (self->time, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static void
omit (Omissions *self, const char *cell, guint line)
{
  if (self->count++ == 0)
    self->first_line = line;
  if (self->example == NULL && *cell != '\0')
    {
      self->example = fb_cell_quote (cell);
      self->example_line = line;
    }
}

static gboolean
holds_stamps (const Reader *self, guint column)
{
  return self->layout.has_stamps &&
         ((int) column == self->layout.clock_column || (int) column == self->layout.date_column);
}

static gboolean
make_room (Reader *self)
{
  FbRecording *recording = self->recording;
  guint most = MIN (FB_MAX_RECORDING_ROWS, FB_MAX_RECORDING_CELLS / recording->n_columns);

  if (recording->n_rows < self->capacity)
    return TRUE;
  if (recording->n_rows == most)
    return fb_refuse (&self->error,
                      _ ("The recording has more than %u rows, which is the most for %u columns. Export a "
                         "shorter stretch, or fewer columns."),
                      most, recording->n_columns);
  self->capacity = MIN (MAX (2 * self->capacity, 64), most);
  self->lines = g_renew (guint, self->lines, self->capacity);
  if (self->layout.has_stamps)
    self->stamps = g_renew (FbStamp, self->stamps, self->capacity);
  for (guint i = 0; i < recording->n_columns; i++)
    if (!holds_stamps (self, i))
      recording->columns[i].values = g_renew (double, recording->columns[i].values, self->capacity);
  return TRUE;
}

static gboolean
read_time (Reader *self, const char *date, const char *clock, FbStamp *stamp)
{
  gboolean is_split = self->layout.date_column != self->layout.clock_column;
  FbNumeral numeral;

  if (!self->layout.has_stamps)
    return fb_numeral_parse (clock, &numeral);
  if (!fb_stamp_parse (clock, stamp))
    return FALSE;
  if (is_split)
    {
      gint64 clock_ns = stamp->clock_ns;

      /* Some write the date only when it changes. */
      if (*date == '\0' && self->recording->n_rows > 0)
        *stamp = self->stamps[self->recording->n_rows - 1];
      else if (!fb_stamp_parse (date, stamp))
        return FALSE;
      stamp->clock_ns = clock_ns;
    }
  return stamp->has_date == self->layout.has_dates;
}

static gboolean *
get_evidence (FbNotation *notation, char mark)
{
  return mark == ',' ? &notation->has_commas : &notation->has_points;
}

static double
read_value (Tally *tally, const char *cell, guint row, guint line)
{
  FbNumeral numeral;

  if (!fb_numeral_parse (cell, &numeral))
    {
      if (g_ascii_strcasecmp (cell, "on") == 0 || g_ascii_strcasecmp (cell, "off") == 0)
        return strlen (cell) == 2 ? 1 : 0;
      omit (&tally->omissions, cell, line);
      return NAN;
    }
  if (numeral.mark != '\0' && !numeral.is_open)
    *get_evidence (&tally->notation, numeral.mark) = TRUE;
  else if (numeral.is_open && !*get_evidence (&tally->notation, numeral.mark))
    {
      GArray **rows = &tally->open_rows[numeral.mark == ','];

      if (*rows == NULL)
        *rows = g_array_new (FALSE, FALSE, sizeof (guint));
      g_array_append_val (*rows, row);
    }
  return numeral.value;
}

/* A remark beside the table does no harm. A number there means that cells have slipped. */
static gboolean
check_width (Reader *self, char **cells, guint n_cells, guint line)
{
  FbNumeral numeral;

  if (n_cells <= self->recording->n_columns ||
      !fb_numeral_parse (cells[self->recording->n_columns], &numeral))
    return TRUE;
  return fb_refuse (
      &self->error,
      self->recording->separator == ','
          ? _ ("Line %u has %u cells, but the table has %u columns. If its numbers have commas in them, save "
               "the file with semicolons or tabs between the cells.")
          : _ ("Line %u has %u cells, but the table has %u columns. Give each column a heading."),
      line, n_cells, self->recording->n_columns);
}

static gboolean
read_row (char **cells, guint n_cells, guint line, gpointer user_data)
{
  Reader *self = user_data;
  FbRecording *recording = self->recording;
  guint row = recording->n_rows;
  const char *date = self->layout.date_column < (int) n_cells ? cells[self->layout.date_column] : "";
  const char *clock = self->layout.clock_column < (int) n_cells ? cells[self->layout.clock_column] : "";
  FbStamp stamp = { 0 };

  if ((row + self->timeless.count) % ROWS_BETWEEN_CHECKS == 0 &&
      g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return FALSE;
  for (guint i = 0; i < n_cells; i++)
    fb_csv_tidy (cells[i]);
  if (!read_time (self, date, clock, &stamp))
    {
      omit (&self->timeless, date, line);
      return TRUE;
    }
  if (!check_width (self, cells, n_cells, line) || !make_room (self))
    return FALSE;

  self->lines[row] = line;
  if (self->layout.has_stamps)
    self->stamps[row] = stamp;
  for (guint i = 0; i < recording->n_columns; i++)
    if (!holds_stamps (self, i))
      recording->columns[i].values[row] =
          read_value (&self->tallies[i], i < n_cells ? cells[i] : "", row, line);
  g_string_assign (self->time, date);
  if (date != clock)
    g_string_append (g_string_append_c (self->time, ' '), clock);
  if (recording->n_rows++ == 0)
    recording->first_time = fb_cell_quote (self->time->str);
  return TRUE;
}

/* ---- When all has been seen ---- */

/* Takes @note. */
static void
add_column_note (FbRecordingColumn *column, char *note)
{
  g_autofree char *before = column->note;
  g_autofree char *added = note;

  column->note = before != NULL ? g_strjoin (" ", before, added, NULL) : g_steal_pointer (&added);
}

/* Whether 1.250 is 1250 is told by its own column, or else by the others. */
static void
settle_open_numbers (Reader *self, guint index, char mark, FbNotation file)
{
  FbRecordingColumn *column = &self->recording->columns[index];
  Tally *tally = &self->tallies[index];
  const GArray *rows = tally->open_rows[mark == ','];
  char other = mark == ',' ? '.' : ',';
  gboolean is_told = *get_evidence (&tally->notation, other), is_grouped = is_told;
  guint first;

  if (rows == NULL || *get_evidence (&tally->notation, mark))
    return;
  if (!is_told && !*get_evidence (&file, other) &&
      (*get_evidence (&file, mark) || (mark == '.' && file.separator == ',')))
    return;
  if (!is_told)
    is_grouped =
        !*get_evidence (&file, mark) &&
        (*get_evidence (&file, other) ? mark == ',' || file.separator != ',' : file.separator == ',');

  for (guint i = 0; is_grouped && i < rows->len; i++)
    column->values[g_array_index (rows, guint, i)] =
        rint (column->values[g_array_index (rows, guint, i)] * 1000);
  first = g_array_index (rows, guint, 0);
  self->recording->has_decimal_commas |= mark == ',' && !is_grouped;
  if (!is_told)
    add_column_note (
        column,
        g_strdup_printf (
            is_grouped
                ? _ ("Under “%s”, the “%c” in numbers such as that at line %u is taken for a thousands "
                     "separator.")
                : _ ("Under “%s”, the “%c” in numbers such as that at line %u is taken for a decimal mark."),
            column->name, mark, self->lines[first]));
}

static char *
describe_omissions (const FbRecordingColumn *column, const Omissions *omissions)
{
  if (omissions->example == NULL)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "Under “%s”, %u empty cell was left out, at line %u.",
                     "Under “%s”, %u empty cells were left out, the first at line %u.", omissions->count),
        column->name, omissions->count, omissions->first_line);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Under “%s”, %u cell with no number was left out: “%s” at line %u.",
                   "Under “%s”, %u cells with no number were left out, such as “%s” at line %u.",
                   omissions->count),
      column->name, omissions->count, omissions->example, omissions->example_line);
}

static void
finish_columns (Reader *self)
{
  FbRecording *recording = self->recording;
  FbNotation file = { recording->separator };

  for (guint i = 0; i < recording->n_columns; i++)
    {
      file.has_points |= self->tallies[i].notation.has_points;
      file.has_commas |= self->tallies[i].notation.has_commas;
    }
  recording->has_decimal_commas = file.has_commas;
  for (guint i = 0; i < recording->n_columns; i++)
    {
      FbRecordingColumn *column = &recording->columns[i];

      if (holds_stamps (self, i))
        continue;
      column->values = g_renew (double, column->values, recording->n_rows);
      column->n_values = recording->n_rows - self->tallies[i].omissions.count;
      if (self->tallies[i].omissions.count > 0)
        add_column_note (column, describe_omissions (column, &self->tallies[i].omissions));
      settle_open_numbers (self, i, '.', file);
      settle_open_numbers (self, i, ',', file);
    }
  if (recording->columns[recording->time_column].note != NULL)
    g_ptr_array_add (recording->notes, g_steal_pointer (&recording->columns[recording->time_column].note));
}

/* A few, such as a footer, are left out. Many mean that the time was misunderstood. */
static gboolean
check_timeless (Reader *self, GError **error)
{
  const Omissions *rows = &self->timeless;
  const char *example = rows->example != NULL ? rows->example : "";
  guint line = rows->example != NULL ? rows->example_line : rows->first_line;

  if (self->recording->n_rows == 0 || rows->count > self->recording->n_rows + FB_MAX_TITLE_ROWS / 10)
    {
      g_set_error (error, FB_RECORDING_ERROR, FB_RECORDING_ERROR_TIME,
                   _ ("Most rows have no time like that of the first, such as line %u with “%s”. Name the "
                      "column that has the time."),
                   line, example);
      return FALSE;
    }
  if (rows->count > 0)
    g_ptr_array_add (
        self->recording->notes,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "%u row with no time was left out: line %u, with “%s”.",
                         "%u rows with no time were left out, such as line %u, with “%s”.", rows->count),
            rows->count, line, example));
  return TRUE;
}

FbRecording *
fb_recording_parse (const char *text, const FbRecordingOptions *options, GCancellable *cancellable,
                    GError **error)
{
  FbRecordingOptions chosen = options != NULL ? *options : (FbRecordingOptions){ 0 };
  g_auto (Reader) self = { .cancellable = cancellable, .time = g_string_new (NULL) };
  FbRecording *recording = self.recording = fb_recording_find_layout (text, chosen.time, &self.layout, error);

  if (recording == NULL)
    return NULL;
  self.tallies = g_new0 (Tally, recording->n_columns);
  if (!fb_csv_split (self.layout.start, recording->separator, self.layout.line, read_row, &self, error))
    {
      g_clear_error (&self.error);
      return NULL;
    }
  if (self.error != NULL)
    {
      g_propagate_error (error, self.error);
      return NULL;
    }
  if (!check_timeless (&self, error))
    return NULL;
  recording->last_time = fb_cell_quote (self.time->str);
  finish_columns (&self);
  if (self.layout.has_stamps
          ? !fb_recording_time_by_stamps (recording, self.stamps, chosen.date_order, self.lines, error)
          : !fb_recording_time_by_numbers (recording, self.lines, error))
    return NULL;
  return fb_recording_ref (recording);
}

FbRecording *
fb_recording_load (GFile *file, const FbRecordingOptions *options, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *text = NULL;
  FbRecording *self;

  if (name != NULL && fb_csv_is_workbook (name))
    fb_refuse (error, _ ("This is a spreadsheet’s own file. Save the recording from it as “CSV UTF-8”."));
  else
    text = fb_csv_load (file, options != NULL ? options->encoding : NULL, cancellable, error);
  self = text != NULL ? fb_recording_parse (text, options, cancellable, error) : NULL;
  if (self != NULL && name != NULL)
    self->title = g_filename_display_name (name);
  return self;
}
