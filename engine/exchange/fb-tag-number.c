#include "engine/exchange/fb-tag-number.h"

#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define DIGITS "0123456789"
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

  return n_before >= 1 && n_before <= 3 && *start != '0' && *mark == '.' && strspn (mark + 1, DIGITS) == 3 &&
         mark[4] == '\0';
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
