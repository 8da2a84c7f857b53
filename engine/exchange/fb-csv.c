#include "engine/exchange/fb-csv.h"

#include "engine/model/fb-error.h"
#include "engine/model/fb-file.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLOCK_BYTES (1 << 20)

/* ---- Bytes and text ---- */

gboolean
fb_csv_is_workbook (const char *name)
{
  return g_regex_match_simple ("\\.(xls[xm]?|ods|et)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean
check_encoding (const GError *failure, const char *encoding, GError **error)
{
  return !g_error_matches (failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION) ||
         fb_refuse (error,
                    _ ("“%s” is not a known encoding. Name one such as UTF-16, GB18030 or WINDOWS-1252."),
                    encoding);
}

char *
fb_csv_load (GFile *file, const char *encoding, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) bytes = fb_file_read (file, FB_MAX_CSV_BYTES, cancellable, error);
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;
  gsize n_read = 0, length = 0;

  if (bytes == NULL)
    return NULL;
  encoding = encoding != NULL ? encoding : "UTF-8";
  text = g_convert ((const char *) bytes->data, bytes->len, "UTF-8", encoding, &n_read, &length, &failure);
  if (!check_encoding (failure, encoding, error))
    return NULL;
  if (text == NULL || n_read < bytes->len || !g_utf8_validate_len (text, length, NULL))
    {
      g_set_error (error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                   _ ("The file has bytes that are not %s text. Name the encoding that it was saved in, such "
                      "as GB18030, UTF-16 or WINDOWS-1252, or save it again as “CSV UTF-8”."),
                   encoding);
      return NULL;
    }
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    memmove (text, text + strlen (BYTE_ORDER_MARK), length + 1 - strlen (BYTE_ORDER_MARK));
  return g_steal_pointer (&text);
}

GBytes *
fb_csv_encode (const char *text, const char *encoding, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gsize length;
  char *bytes;

  /* Without the mark, Excel reads the file in the system's code page. */
  if (encoding == NULL)
    return g_bytes_new_take (g_strconcat (BYTE_ORDER_MARK, text, NULL),
                             strlen (BYTE_ORDER_MARK) + strlen (text));
  bytes = g_convert (text, -1, encoding, "UTF-8", NULL, &length, &failure);
  if (bytes != NULL)
    return g_bytes_new_take (bytes, length);
  if (check_encoding (failure, encoding, error))
    fb_refuse (error, _ ("Some of the text cannot be written in %s. Use UTF-8."), encoding);
  return NULL;
}

gboolean
fb_csv_save (const char *text, GFile *file, const char *encoding, GError **error)
{
  g_autoptr (GBytes) bytes = fb_csv_encode (text, encoding, error);

  return bytes != NULL && fb_file_write_bytes (file, bytes, error);
}

/* ---- Rows and cells ---- */

void
fb_csv_list_separators (const char *text, char separators[4])
{
  const char *first = text + (*text == '"');
  gboolean is_stated = g_ascii_strncasecmp (first, "sep=", 4) == 0 && g_ascii_ispunct (first[4]);

  g_strlcpy (separators, is_stated ? first + 4 : ",;\t", is_stated ? 2 : 4);
}

const char *
fb_csv_skip_line (const char *text)
{
  text += strcspn (text, "\r\n");
  return text + (*text != '\0') + (*text == '\r' && text[1] == '\n');
}

typedef struct
{
  FbCsvRowFunc func;
  gpointer user_data;
  GPtrArray *cells;
  guint n_filled; /* up to the last cell that is not empty */
  guint line;     /* that the row starts on */
  gboolean has_ended, is_too_wide, stops;
} Splitter;

static gboolean
is_blank (gunichar c)
{
  if (c > ' ' && c < 0x7f)
    return FALSE;
  return g_unichar_isspace (c) || g_unichar_iszerowidth (c) ? !g_unichar_ismark (c) : FALSE;
}

static const char *
skip_blanks (const char *text)
{
  while (*text != '\0' && is_blank (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return text;
}

char *
fb_csv_strip (char *cell)
{
  const char *start = skip_blanks (cell), *end = start + strlen (start);

  while (end > start && is_blank (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  if (start != cell)
    memmove (cell, start, (gsize) (end - start));
  cell[end - start] = '\0';
  return cell;
}

char *
fb_csv_tidy (char *cell)
{
  char *to = fb_csv_strip (cell);

  while (*to > 0 && *to < 0x7f)
    to++;
  for (const char *at = to, *next; *at != '\0'; at = next)
    {
      gunichar c = g_utf8_get_char (at);

      next = g_utf8_next_char (at);
      to += g_unichar_to_utf8 (c >= 0xff01 && c <= 0xff5e ? c - 0xff01 + '!' : c, to);
    }
  *to = '\0';
  return cell;
}

static void
on_cell (void *data, size_t length, void *user_data)
{
  Splitter *self = user_data;
  const char *from = data;
  char *cell, *to;

  self->is_too_wide |= self->cells->len >= FB_MAX_CSV_COLUMNS;
  if (self->is_too_wide)
    return;

  /* A line break in a cell is the same, whichever line ends the file has. */
  to = cell = g_malloc (length + 1);
  for (size_t i = 0; i < length; i++)
    if (from[i] != '\r' || i + 1 == length || from[i + 1] != '\n')
      *to++ = from[i];
  *to = '\0';
  g_ptr_array_add (self->cells, cell);
  if (*skip_blanks (cell) != '\0')
    self->n_filled = self->cells->len;
}

static void
on_row (int terminator, void *user_data)
{
  Splitter *self = user_data;

  if (self->n_filled > 0 && !self->stops && !self->is_too_wide)
    self->stops = !self->func ((char **) self->cells->pdata, self->n_filled, self->line, self->user_data);
  g_ptr_array_set_size (self->cells, 0);
  self->n_filled = 0;
  self->has_ended = TRUE;
}

gboolean
fb_csv_split (const char *text, char separator, guint line, FbCsvRowFunc func, gpointer user_data,
              GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  Splitter self = { func, user_data, cells, .line = line };
  struct csv_parser parser;
  gboolean is_sound = TRUE;

  csv_init (&parser, 0);
  csv_set_delim (&parser, (unsigned char) separator);
  csv_set_blk_size (&parser, strnlen (text, BLOCK_BYTES) + 1);

  /* Each quote and line end goes in alone, so that lines can be counted, and so that only quoted cells are
   * read strictly: the inch mark in 2" pipe is fine. */
  for (const char *at = text; *at != '\0' && is_sound && !self.stops && !self.is_too_wide;)
    {
      size_t length = MAX (strcspn (at, "\"\r\n"), 1);

      csv_set_opts (&parser, CSV_REPALL_NL | (parser.quoted ? CSV_STRICT : 0));
      self.has_ended = FALSE;
      is_sound = csv_parse (&parser, at, length, on_cell, on_row, &self) == length;
      line += *at == '\n' || (*at == '\r' && at[1] != '\n');
      if (self.has_ended)
        self.line = line;
      at += length;
    }
  csv_set_opts (&parser, CSV_STRICT | CSV_STRICT_FINI);
  is_sound = is_sound && (self.stops || csv_fini (&parser, on_cell, on_row, &self) == 0);
  csv_free (&parser);

  if (self.is_too_wide)
    return fb_refuse (error, _ ("A row has more than %d cells. Remove the columns that are not needed."),
                      FB_MAX_CSV_COLUMNS);
  return is_sound || fb_refuse (error,
                                _ ("In the row at line %u, a cell that starts with a quote does not end with "
                                   "one. Close it, and write \"\" for a quote inside it."),
                                self.line);
}

typedef struct
{
  FbCsvHeadings headings;
  FbCsvCountFunc count;
  gpointer user_data;
} Candidate;

static gboolean
count_first_row (char **cells, guint n_cells, guint line, gpointer user_data)
{
  Candidate *self = user_data;

  self->headings.count = line == self->headings.line ? self->count (cells, n_cells, self->user_data) : 0;
  return FALSE;
}

/* Each line is tried by itself, since a title need not be sound CSV. */
FbCsvHeadings
fb_csv_find_headings (const char *text, FbCsvCountFunc count, gpointer user_data)
{
  FbCsvHeadings best = { 0 };
  char separators[4];

  fb_csv_list_separators (text, separators);
  for (guint line = 1, n_tried = 0; *text != '\0' && n_tried <= FB_MAX_TITLE_ROWS; line++)
    {
      size_t length = strcspn (text, "\r\n");
      g_autofree char *content = fb_csv_strip (g_strdelimit (g_strndup (text, length), ",;\"", ' '));

      for (const char *at = separators; *content != '\0' && *at != '\0'; at++)
        {
          Candidate candidate = { { text, *at, line }, count, user_data };

          fb_csv_split (text, *at, line, count_first_row, &candidate, NULL);
          if (candidate.headings.count > best.count)
            best = candidate.headings;
        }
      n_tried += *content != '\0';
      text = fb_csv_skip_line (text);
    }
  return best;
}

/* Apostrophes are looked past, so that text which looks guarded gets a guard too, and comes back whole. */
static gboolean
needs_guard (const char *text)
{
  text += strspn (text, "' \n");
  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL;
}

void
fb_csv_append_text (GString *row, const char *text)
{
  g_autofree char *cell = g_strconcat (needs_guard (text) ? "'" : "", text, NULL);
  gsize length = strlen (cell), start = row->len;

  if (strpbrk (cell, ",;\t\"\r\n ") == NULL)
    {
      g_string_append (row, cell);
      return;
    }
  g_string_set_size (row, start + csv_write (NULL, 0, cell, length));
  csv_write (row->str + start, row->len - start, cell, length);
}

const char *
fb_csv_unguard (const char *cell)
{
  return cell + (*cell == '\'' && needs_guard (cell));
}
