/* Tables as spreadsheets save them. Any thread. */
#pragma once

#include <gio/gio.h>

#define FB_MAX_CSV_BYTES (256 << 20)
#define FB_MAX_CSV_COLUMNS 16384
#define FB_MAX_TITLE_ROWS 100

/* Whether a file's @name is that of a spreadsheet's own format. */
gboolean fb_csv_is_workbook (const char *name);

/* The text of @file, in UTF-8 and with no byte order mark. An @encoding of NULL is UTF-8. Bytes that do not
 * fit it give a G_CONVERT_ERROR. Returns: (transfer full). */
char *fb_csv_load (GFile *file, const char *encoding, GCancellable *cancellable, GError **error);

/* @text as the bytes of a file that spreadsheets open rightly. Returns: (transfer full). */
GBytes *fb_csv_encode (const char *text, const char *encoding, GError **error);

/* Replaces @file with those bytes, whole or not at all. */
gboolean fb_csv_save (const char *text, GFile *file, const char *encoding, GError **error);

/* Gets the cells of a row, less the empty ones at its end, and the line that it starts on. It may change the
 * cells. Returns FALSE to stop. */
typedef gboolean (*FbCsvRowFunc) (char **cells, guint n_cells, guint line, gpointer user_data);

/* Calls @func for each row that is not empty. @text starts at @line of its file. A quoted cell that does not
 * end properly is refused, since it would swallow the rows after it. */
gboolean fb_csv_split (const char *text, char separator, guint line, FbCsvRowFunc func, gpointer user_data,
                       GError **error);

/* Fills @separators with those that @text may have, or with the one that its first line states. */
void fb_csv_list_separators (const char *text, char separators[4]);

typedef struct
{
  const char *start;
  char separator;
  guint line, count; /* the count is 0 if there is no such row */
} FbCsvHeadings;

/* Returns how many of the cells are headings. */
typedef guint (*FbCsvCountFunc) (char **cells, guint n_cells, gpointer user_data);

/* Among the first rows of @text, the one with the most headings, so that a title may have such a word too. */
FbCsvHeadings fb_csv_find_headings (const char *text, FbCsvCountFunc count, gpointer user_data);

/* The start of the next line, or the end of @text. */
const char *fb_csv_skip_line (const char *text);

/* Removes white space of any script from both ends, in place. Returns @cell. */
char *fb_csv_strip (char *cell);

/* The same for a keyword or a number. It also makes the full-width forms of a Chinese keyboard ASCII. */
char *fb_csv_tidy (char *cell);

/* Appends a cell that no spreadsheet takes for a formula. */
void fb_csv_append_text (GString *row, const char *text);

/* The text that fb_csv_append_text() was given for @cell. */
const char *fb_csv_unguard (const char *cell);
