#include "engine/exchange/fb-notation.h"

#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define DIGITS "0123456789"
#define LONGEST_NUMERAL 100
#define MINUS_SIGN "−"

/* As the command language spells it. Returns: (transfer full). */
static char *
respell (const char *cell)
{
  if (g_ascii_strcasecmp (cell, "wahr") == 0 || g_ascii_strcasecmp (cell, "falsch") == 0)
    return g_strdup (g_ascii_tolower (*cell) == 'w' ? "true" : "false");
  return g_strdelimit (g_str_has_prefix (cell, MINUS_SIGN)
                           ? g_strconcat ("-", cell + strlen (MINUS_SIGN), NULL)
                           : g_strdup (cell),
                       ",", '.');
}

/* Whether the one mark of @number may as well set off thousands, as in 1.250. */
static gboolean
may_be_grouped (const char *number)
{
  const char *start = number + (*number == '+' || *number == '-');
  size_t n_before = strspn (start, DIGITS);
  const char *mark = start + n_before;

  return n_before >= 1 && n_before <= 3 && *start != '0' && (*mark == '.' || *mark == ',') &&
         strspn (mark + 1, DIGITS) == 3 && mark[4] == '\0';
}

/* Up to 15 digits and their power of ten are exact, so one division rounds rightly. */
static gboolean
parse_plain (const char *cell, FbNumeral *numeral)
{
  const char *start = cell + (*cell == '-'), *at = start, *mark = NULL;
  double digits = 0, scale = 1;

  for (; *at != '\0'; at++)
    if (g_ascii_isdigit (*at) && at - start < 15)
      {
        digits = digits * 10 + (*at - '0');
        scale *= mark != NULL ? 10 : 1;
      }
    else if ((*at == '.' || *at == ',') && mark == NULL && g_ascii_isdigit (at[1]))
      mark = at;
    else
      return FALSE;
  *numeral = (FbNumeral){ (start > cell ? -digits : digits) / scale };
  if (mark != NULL)
    {
      numeral->mark = *mark;
      numeral->is_open = may_be_grouped (cell);
    }
  return at > start;
}

/* The length of the thousands separator at @at, or 0. */
static size_t
measure_grouping (const char *at)
{
  static const char *const separators[] = { ".", ",", " ", "'", "’", "\u00a0", "\u202f" };

  for (guint i = 0; i < G_N_ELEMENTS (separators); i++)
    if (g_str_has_prefix (at, separators[i]) && strspn (at + strlen (separators[i]), DIGITS) == 3)
      return strlen (separators[i]);
  return 0;
}

/* Takes the thousands separators out of @number. Returns the decimal mark that they imply, or 0. */
static char
ungroup (char *number)
{
  char *start = number + (*number == '+' || *number == '-'), *at = start + strspn (start, DIGITS);
  size_t length = at > start && at - start <= 3 && *start != '0' ? measure_grouping (at) : 0;
  char first = *at;

  if (length == 0 || ((first == '.' || first == ',') && strpbrk (at + 1, ".,") == NULL))
    return '\0';
  for (; *at == first && measure_grouping (at) == length; at += 3)
    memmove (at, at + length, strlen (at + length) + 1);
  if (first == '.' || first == ',')
    return first == '.' ? ',' : '.';
  return '\0';
}

gboolean
fb_numeral_parse (const char *cell, FbNumeral *numeral)
{
  g_autofree char *copy = NULL;
  g_autofree char *number = NULL;
  const char *mark;
  gboolean was_grouped;

  if (parse_plain (cell, numeral))
    return TRUE;
  if (*cell == '\0' || strlen (cell) > LONGEST_NUMERAL || g_str_has_suffix (cell, ","))
    return FALSE;
  copy = g_str_has_prefix (cell, MINUS_SIGN) ? g_strconcat ("-", cell + strlen (MINUS_SIGN), NULL)
                                             : g_strdup (cell);
  if (g_str_has_suffix (copy, "%"))
    g_strchomp (g_strdelimit (copy, "%", ' '));
  *numeral = (FbNumeral){ .mark = ungroup (copy) };
  was_grouped = numeral->mark != '\0';
  mark = strpbrk (copy, ".,");
  if (mark != NULL && was_grouped && *mark != numeral->mark)
    return FALSE;
  if (mark != NULL)
    numeral->mark = *mark;
  number = respell (copy);
  numeral->is_open = may_be_grouped (number);
  return fb_parse_number (number, &numeral->value) && isfinite (numeral->value);
}

void
fb_notation_learn (FbNotation *self, const char *cell)
{
  const char *mark = strpbrk (cell, ".,");
  g_autofree char *number = mark != NULL ? respell (cell) : NULL;
  double value;

  if (number != NULL && fb_parse_number (number, &value) && !may_be_grouped (number))
    *(*mark == '.' ? &self->has_points : &self->has_commas) = TRUE;
}

static gboolean
refuse_text (const char *column, const char *cell, GError **error)
{
  if (g_regex_match_simple ("^[-+−]?\\d{1,3}(,\\d\\d)*([.,'’\\h]\\d{3})+([.,]\\d+)?$", cell, 0, 0))
    return fb_refuse (error, _ ("“%s” under “%s” has a thousands separator. Save the number without it."),
                      cell, column);
  return fb_refuse (error, _ ("“%s” under “%s” is not a number. Write one such as 1.5, with no unit."), cell,
                    column);
}

gboolean
fb_notation_read (const FbNotation *self, const char *column, const char *cell, double *value, GError **error)
{
  g_autofree char *number = respell (cell);
  g_autofree char *whole = NULL;
  gboolean has_comma = strchr (cell, ',') != NULL;

  if (!fb_parse_number (number, value))
    return refuse_text (column, cell, error);
  if (self->separator == ',')
    return !has_comma || fb_refuse (error,
                                    _ ("“%s” under “%s” has a decimal comma or a thousands separator. Where "
                                       "commas separate the cells, write a decimal point and no separator."),
                                    cell, column);
  if (!may_be_grouped (number) || (self->has_commas == has_comma && self->has_points != has_comma))
    return TRUE;

  whole = g_strdup_printf ("%.*s%s", (int) strlen (number) - 4, number, number + strlen (number) - 3);
  return fb_refuse (
      error,
      _ ("“%s” under “%s” is ambiguous: its mark may be a decimal mark or a thousands separator. "
         "Write %s0 for the one, or %s for the other."),
      cell, column, cell, whole);
}
