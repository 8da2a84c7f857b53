/* Shared by the files that read a recording. */
#pragma once

#include "engine/exchange/fb-recording.h"
#include "engine/exchange/fb-stamp.h"

/* ---- fb-recording.c ---- */

/* With no rows, and columns that have no names yet. */
FbRecording *fb_recording_new_empty (guint n_columns);

/* @unit may be NULL; then it is what the heading has in brackets. */
void fb_recording_name_column (FbRecording *self, guint column, const char *heading, const char *unit);

/* Whether @word is @heading, with or without its unit, in any case. */
gboolean fb_heading_matches (const char *heading, const char *word);

/* The index for a column's number from 1, or -1 if @word is no such number. */
int fb_column_number_parse (const char *word);

/* Shortened for a message. Returns: (transfer full). */
char *fb_cell_quote (const char *cell);

/* ---- fb-recording-layout.c ---- */

/* Where the data is, and how its time is written. */
typedef struct
{
  const char *start;
  guint line;
  gboolean has_stamps; /* and not numbers */
  gboolean has_dates;
  int clock_column, date_column; /* the same, unless date and time are in two */
} FbRecordingLayout;

/* Returns: (transfer full): a recording with named columns and no rows. @time is as in FbRecordingOptions. */
FbRecording *fb_recording_find_layout (const char *text, const char *time, FbRecordingLayout *layout,
                                       GError **error);

/* ---- fb-recording-time.c ---- */

/* The seconds in @unit, or 0 if it is no unit of time. */
double fb_time_unit_parse (const char *unit);

/* Each sets the times and their form, from the numbers in the column of the time or from @stamps. @lines has
 * the line of each row. */
gboolean fb_recording_time_by_numbers (FbRecording *self, const guint *lines, GError **error);
gboolean fb_recording_time_by_stamps (FbRecording *self, const FbStamp *stamps, FbDateOrder order,
                                      const guint *lines, GError **error);
