/* Measurements against time, as historians and spreadsheets save them. See docs/recordings.md.
 * Any thread: a recording that has been handed out does not change. */
#pragma once

#include <gio/gio.h>

#define FB_MAX_RECORDING_ROWS 5000000
#define FB_MAX_RECORDING_CELLS 50000000

typedef enum
{
  FB_DATE_ORDER_UNSTATED,
  FB_DATE_ORDER_DMY,
  FB_DATE_ORDER_MDY,
  FB_DATE_ORDER_YMD,
} FbDateOrder;

/* What a file may not tell. All may be zero. */
typedef struct
{
  const char *encoding;   /* as for fb_csv_load() */
  const char *time;       /* a heading, or a number from 1; NULL for the first column */
  FbDateOrder date_order; /* of dates that are all digits, and do not begin with a whole year */
} FbRecordingOptions;

/* The refusals that an option mends, beside G_CONVERT_ERROR. Their messages name no flag or widget. */
#define FB_RECORDING_ERROR (fb_recording_error_quark ())
GQuark fb_recording_error_quark (void);

typedef enum
{
  FB_RECORDING_ERROR_TIME,       /* the column of the time has something else, or goes backwards */
  FB_RECORDING_ERROR_DATE_ORDER, /* day and month are ambiguous */
} FbRecordingError;

typedef struct
{
  char *heading;  /* as in the file, or "" */
  char *name;     /* to show: the heading less its unit, or else "Column 3" */
  char *unit;     /* or "" */
  char **aliases; /* what the other rows above the data call it; may be NULL */
  double *values; /* one a row: finite, or NAN where the cell was left out. NULL in a column of the time */
  guint n_values; /* that are finite. With none, the column is text, empty or the time */
  char *note;     /* on cells that were left out or are in doubt; NULL if none is */
} FbRecordingColumn;

typedef struct
{
  guint n_rows;    /* at least 1 */
  double *times_s; /* since the first row, so [0] is 0. They never fall, but may repeat */
  guint n_columns; /* all of the file's, in its order */
  FbRecordingColumn *columns;

  /* What was understood. */
  char *title;    /* the file's name, or NULL */
  char separator; /* or 0, if it came from no file */
  gboolean has_decimal_commas;
  guint time_column;            /* the first, if date and time are in two */
  char *time_form;              /* in words, such as "day, month, year and time"; or NULL */
  char *first_time, *last_time; /* as they were written; or NULL */
  GPtrArray *notes; /* sentences on rows that were left out or repeat a time. See also each column's */
} FbRecording;

/* @options may be NULL. A refusal names the line, but not the file. Return: (transfer full). */
FbRecording *fb_recording_load (GFile *file, const FbRecordingOptions *options, GCancellable *cancellable,
                                GError **error);
FbRecording *fb_recording_parse (const char *text, const FbRecordingOptions *options,
                                 GCancellable *cancellable, GError **error);

/* One that comes from no file, such as a stretch of history. Its column 0 is the time. The arrays are copied,
 * and the first of @times_s is taken from them all. @unit may be NULL. */
FbRecording *fb_recording_new (const char *title, const double *times_s, guint n_rows);
void fb_recording_add_column (FbRecording *self, const char *heading, const char *unit, const double *values);

FbRecording *fb_recording_ref (FbRecording *self);
void fb_recording_unref (FbRecording *self);

/* The index of the column that @word means: a heading, with or without its unit and in any case, or a number
 * from 1. Returns -1, having refused, if there is no such column, or several, or it has no values. */
int fb_recording_find_column (const FbRecording *self, const char *word, GError **error);

/* Reads "dmy", "mdy" or "ymd". */
gboolean fb_date_order_parse (const char *word, FbDateOrder *order, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRecording, fb_recording_unref)
