#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-recording-private.h"
#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define LONGEST_QUOTE 40
#define MAX_LISTED_COLUMNS 12

G_DEFINE_QUARK (fb_recording_error, fb_recording_error)

static void
clear (gpointer data)
{
  FbRecording *self = data;

  for (guint i = 0; i < self->n_columns; i++)
    {
      FbRecordingColumn *column = &self->columns[i];

      g_free (column->heading);
      g_free (column->name);
      g_free (column->unit);
      g_strfreev (column->aliases);
      g_free (column->values);
      g_free (column->note);
    }
  g_free (self->columns);
  g_free (self->times_s);
  g_free (self->title);
  g_free (self->time_form);
  g_free (self->first_time);
  g_free (self->last_time);
  g_ptr_array_unref (self->notes);
}

FbRecording *
fb_recording_ref (FbRecording *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
fb_recording_unref (FbRecording *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

FbRecording *
fb_recording_new_empty (guint n_columns)
{
  FbRecording *self = g_atomic_rc_box_new0 (FbRecording);

  self->n_columns = n_columns;
  self->columns = g_new0 (FbRecordingColumn, n_columns);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

FbRecording *
fb_recording_new (const char *title, const double *times_s, guint n_rows)
{
  FbRecording *self;

  g_return_val_if_fail (n_rows > 0, NULL);

  self = fb_recording_new_empty (1);
  self->title = g_strdup (title);
  self->n_rows = n_rows;
  self->times_s = g_new (double, n_rows);
  for (guint i = 0; i < n_rows; i++)
    self->times_s[i] = times_s[i] - times_s[0];
  fb_recording_name_column (self, 0, _ ("Time"), "s");
  return self;
}

void
fb_recording_add_column (FbRecording *self, const char *heading, const char *unit, const double *values)
{
  FbRecordingColumn column = { .values = g_new (double, self->n_rows) };

  for (guint i = 0; i < self->n_rows; i++)
    {
      column.values[i] = isfinite (values[i]) ? values[i] : NAN;
      column.n_values += isfinite (values[i]) ? 1 : 0;
    }
  self->columns = g_renew (FbRecordingColumn, self->columns, self->n_columns + 1);
  self->columns[self->n_columns++] = column;
  fb_recording_name_column (self, self->n_columns - 1, heading, unit);
}

/* ---- Headings ---- */

/* Splits "Level [m]", "Level (m)" or "Level / m". Returns: (transfer full): the name, as is @unit. */
static char *
split_heading (const char *heading, char **unit)
{
  char *name = fb_csv_tidy (g_strdelimit (g_strdup (heading), "\r\n\t", ' '));
  char *open = g_str_has_suffix (name, "]")   ? strrchr (name, '[')
               : g_str_has_suffix (name, ")") ? strrchr (name, '(')
                                              : NULL;

  if (open != NULL)
    name[strlen (name) - 1] = '\0';
  else if ((open = strstr (name, " / ")) != NULL)
    open++;
  *unit = fb_csv_strip (g_strdup (open != NULL ? open + 1 : ""));
  if (open != NULL)
    *open = '\0';
  return fb_csv_strip (name);
}

void
fb_recording_name_column (FbRecording *self, guint column, const char *heading, const char *unit)
{
  FbRecordingColumn *named = &self->columns[column];

  named->heading = g_strdup (heading);
  named->name = split_heading (heading, &named->unit);
  if (unit != NULL && *unit != '\0')
    {
      g_autofree char *bracketed = NULL;
      g_autofree char *bare = split_heading (unit, &bracketed);

      g_free (named->unit);
      named->unit = g_strdup (*bare == '\0' ? bracketed : unit);
    }
  if (*named->name == '\0')
    {
      g_free (named->name);
      named->name = g_strdup_printf (_ ("Column %u"), column + 1);
    }
}

static gboolean
is_same_text (const char *a, const char *b)
{
  g_autofree char *plain_a = fb_csv_tidy (g_strdelimit (g_strdup (a), "\r\n\t", ' '));
  g_autofree char *plain_b = fb_csv_tidy (g_strdelimit (g_strdup (b), "\r\n\t", ' '));

  return *plain_a != '\0' && fb_same_name (plain_a, plain_b);
}

gboolean
fb_heading_matches (const char *heading, const char *word)
{
  g_autofree char *unit = NULL;
  g_autofree char *name = split_heading (heading, &unit);

  return is_same_text (heading, word) || is_same_text (name, word);
}

int
fb_column_number_parse (const char *word)
{
  guint64 number;

  return g_ascii_string_to_unsigned (word, 10, 1, G_MAXINT, &number, NULL) ? (int) number - 1 : -1;
}

char *
fb_cell_quote (const char *cell)
{
  g_autofree char *start = NULL;

  if (g_utf8_strlen (cell, -1) <= LONGEST_QUOTE)
    return g_strdelimit (g_strdup (cell), "\r\n", ' ');
  start = g_utf8_substring (cell, 0, LONGEST_QUOTE);
  return g_strdelimit (g_strconcat (start, "…", NULL), "\r\n", ' ');
}

/* From the best way of meaning a column to the worst. */
typedef enum
{
  BY_EXACT_HEADING,
  BY_NUMBER,
  BY_HEADING,
  BY_ALIAS,
  N_WAYS
} Way;

static gboolean
is_meant (const FbRecording *self, guint index, const char *word, Way way)
{
  const FbRecordingColumn *column = &self->columns[index];
  int number = fb_column_number_parse (word);

  if (way == BY_EXACT_HEADING)
    return number < 0 && *word != '\0' && g_str_equal (column->heading, word);
  if (way == BY_NUMBER)
    return number == (int) index;
  if (way == BY_HEADING)
    return fb_heading_matches (column->heading, word);
  for (char **alias = column->aliases; alias != NULL && *alias != NULL; alias++)
    if (fb_heading_matches (*alias, word))
      return TRUE;
  return FALSE;
}

static void
refuse_unknown (const FbRecording *self, const char *word, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  FbNearest nearest = { word };

  for (guint i = 0; i < self->n_columns; i++)
    {
      g_autofree char *name = fb_cell_quote (self->columns[i].name);

      fb_nearest_offer (&nearest, self->columns[i].name);
      if (i < MAX_LISTED_COLUMNS)
        g_string_append_printf (list, "%s“%s”", i > 0 ? ", " : "", name);
    }
  if (self->n_columns > MAX_LISTED_COLUMNS)
    g_string_append (list, "…");
  fb_refuse_suggesting (error, nearest.best,
                        _ ("The recording has no column “%s”. Give a number from 1 to %u, or a heading: %s."),
                        word, self->n_columns, list->str);
}

static gboolean
check_values (const FbRecordingColumn *column, GError **error)
{
  if (column->values == NULL)
    return fb_refuse (error,
                      _ ("The column “%s” is the time. Choose another, or name the column of the time."),
                      column->name);
  return column->n_values > 0 || fb_refuse (error, _ ("The column “%s” has no numbers."), column->name);
}

int
fb_recording_find_column (const FbRecording *self, const char *word, GError **error)
{
  if (!g_utf8_validate (word, -1, NULL))
    {
      fb_refuse (error, _ ("The name of a column must be UTF-8 text. Give its number instead."));
      return -1;
    }
  for (Way way = 0; way < N_WAYS; way++)
    {
      int found = -1;

      for (guint i = 0; i < self->n_columns; i++)
        if (is_meant (self, i, word, way))
          {
            if (found >= 0)
              {
                fb_refuse (error, _ ("Columns %d and %u are both headed “%s”. Give the number of one."),
                           found + 1, i + 1, word);
                return -1;
              }
            found = (int) i;
          }
      if (found >= 0)
        return check_values (&self->columns[found], error) ? found : -1;
    }
  refuse_unknown (self, word, error);
  return -1;
}

gboolean
fb_date_order_parse (const char *word, FbDateOrder *order, GError **error)
{
  static const char *const words[] = {
    [FB_DATE_ORDER_DMY] = "dmy", [FB_DATE_ORDER_MDY] = "mdy", [FB_DATE_ORDER_YMD] = "ymd"
  };

  for (FbDateOrder each = FB_DATE_ORDER_DMY; each <= FB_DATE_ORDER_YMD; each++)
    if (g_ascii_strcasecmp (word, words[each]) == 0)
      {
        *order = each;
        return TRUE;
      }
  return fb_refuse (error, _ ("“%s” is not an order of dates. Give dmy, mdy or ymd."), word);
}
