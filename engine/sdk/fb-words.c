#include "engine/sdk/fb-words.h"

static const struct
{
  const char *suffix;
  gint64 us;
} units[] = {
  { "h", 3600000000 }, { "min", 60000000 }, { "s", 1000000 }, { "ms", 1000 },
  { "us", 1 },         { "\u00b5s", 1 },    { "\u03bcs", 1 },
};

static const char *
skip_digits (const char *at)
{
  while (g_ascii_isdigit (*at))
    at++;
  return at;
}

/* The end of the decimal number that starts @word, or NULL. strtod() would also take hexadecimal
 * and "infinity", which are names here. */
static const char *
skip_decimal (const char *word)
{
  const char *start = word + (*word == '+' || *word == '-');
  const char *at = skip_digits (start);
  gboolean has_digits = at > start;

  if (*at == '.')
    {
      has_digits |= g_ascii_isdigit (at[1]);
      at = skip_digits (at + 1);
    }
  if (!has_digits)
    return NULL;
  if (*at == 'e' || *at == 'E')
    {
      const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');

      if (g_ascii_isdigit (*exponent))
        at = skip_digits (exponent);
    }
  return at;
}

/* A number too large for a double gives NAN, so that it cannot pass for the limit `inf`. */
static double
read_decimal (const char *word)
{
  double value = g_ascii_strtod (word, NULL);

  return isfinite (value) ? value : NAN;
}

bool
fb_parse_number (const char *word, double *value)
{
  static const struct
  {
    const char *word;
    double value;
  } named[] = {
    { "true", 1 },        { "false", 0 },        { "inf", INFINITY },
    { "+inf", INFINITY }, { "-inf", -INFINITY }, { "nan", NAN },
  };
  const char *end = skip_decimal (word);

  if (end != NULL && *end == '\0')
    {
      *value = read_decimal (word);
      return true;
    }
  for (guint i = 0; end == NULL && i < G_N_ELEMENTS (named); i++)
    if (g_ascii_strcasecmp (word, named[i].word) == 0)
      {
        *value = named[i].value;
        return true;
      }
  return false;
}

bool
fb_parse_duration (const char *word, double *seconds)
{
  const char *end = skip_decimal (word);

  for (guint i = 0; end != NULL && *end != '\0' && i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (end, units[i].suffix) == 0)
      {
        double us = (double) units[i].us;

        /* One rounding, so that 300ms is the same double as 0.3. */
        *seconds = us < 1e6 ? read_decimal (word) / (1e6 / us) : read_decimal (word) * (us / 1e6);
        return true;
      }
  return fb_parse_number (word, seconds);
}

char *
fb_format_number (char buffer[FB_NUMBER_SIZE], double value)
{
  static const char *const formats[] = { "%.15g", "%.16g" };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (buffer, FB_NUMBER_SIZE, formats[i], value), NULL) == value)
      return buffer;
  return g_ascii_formatd (buffer, FB_NUMBER_SIZE, "%.17g", value);
}

char *
fb_format_duration (char buffer[FB_NUMBER_SIZE], gint64 duration_us)
{
  guint i = duration_us == 0 ? 2 : 0;

  while (duration_us % units[i].us != 0)
    i++;
  g_snprintf (buffer, FB_NUMBER_SIZE, "%" G_GINT64_FORMAT "%s", duration_us / units[i].us, units[i].suffix);
  return buffer;
}

gboolean
fb_is_name (const char *word)
{
  double number;
  int length = 0;

  for (const char *at = word; *at != '\0'; at = g_utf8_next_char (at), length++)
    {
      gunichar c;

      if (g_ascii_isalnum (*at))
        continue;
      c = g_utf8_get_char (at);
      if (!g_unichar_isalnum (c) && !g_unichar_ismark (c) && c != '_' && c != '-')
        return FALSE;
    }
  return length > 0 && length <= FB_MAX_NAME_LENGTH && !fb_parse_duration (word, &number);
}

gboolean
fb_is_path (const char *word)
{
  g_auto (GStrv) names = strchr (word, '/') != NULL ? g_strsplit (word, "/", -1) : NULL;

  for (int i = 0; names != NULL && names[i] != NULL; i++)
    if (!fb_is_name (names[i]))
      return FALSE;
  return names != NULL || fb_is_name (word);
}

char *
fb_fold (const char *name)
{
  g_autofree char *folded = NULL;

  if (g_str_is_ascii (name))
    return g_ascii_strdown (name, -1);
  folded = g_utf8_casefold (name, -1);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

static inline int
lower (char byte)
{
  return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

gboolean
fb_same_name (const char *a, const char *b)
{
  g_autofree char *folded_a = NULL;
  g_autofree char *folded_b = NULL;

  /* Letters that differ still do with any mark after them. */
  for (gsize i = 0; (guchar) (a[i] | b[i]) < 0x80; i++)
    if (lower (a[i]) != lower (b[i]) || a[i] == '\0')
      return a[i] == b[i];
  folded_a = fb_fold (a);
  folded_b = fb_fold (b);
  return strcmp (folded_a, folded_b) == 0;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static int
edit_distance (const gunichar *a, int n_a, const gunichar *b, int n_b)
{
  int rows[3][FB_MAX_NAME_LENGTH + 1] = { { 0 } };

  for (int j = 0; j <= n_b; j++)
    rows[0][j] = j;
  for (int i = 1; i <= n_a; i++)
    {
      int *row = rows[i % 3];
      const int *above = rows[(i - 1) % 3];

      row[0] = i;
      for (int j = 1; j <= n_b; j++)
        {
          row[j] = MIN (MIN (above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
          if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
            row[j] = MIN (row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
  return rows[n_a % 3][n_b];
}

static int
spell_out (const char *word, gunichar letters[FB_MAX_NAME_LENGTH])
{
  int n = 0;

  for (const char *at = word; *at != '\0' && n < FB_MAX_NAME_LENGTH; at = g_utf8_next_char (at))
    letters[n++] = g_unichar_tolower (g_utf8_get_char (at));
  return n;
}

void
fb_nearest_offer (FbNearest *self, const char *candidate)
{
  gunichar a[FB_MAX_NAME_LENGTH], b[FB_MAX_NAME_LENGTH];
  int n_a = spell_out (self->word, a);
  int n_b = spell_out (candidate, b);
  int limit = self->best != NULL ? self->distance - 1 : (MAX (n_a, n_b) + 1) / 2;
  int distance = ABS (n_a - n_b) > limit ? G_MAXINT : edit_distance (a, n_a, b, n_b);

  if (distance <= limit)
    {
      self->best = candidate;
      self->distance = distance;
    }
}
