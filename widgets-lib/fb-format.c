#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <stdlib.h>

#define MINUS "−"

static void
append_real (GString *text, double value)
{
  char rounded[G_ASCII_DTOSTR_BUF_SIZE];
  char *mark;
  int exponent;

  /* The exponent is taken after rounding, so that 9.9996 is 10.00 and not 10.000. */
  g_snprintf (rounded, sizeof rounded, "%.3e", value);
  mark = strchr (rounded, 'e');
  exponent = (int) strtol (mark + 1, NULL, 10);

  if (exponent < -4 || exponent > 6)
    g_string_append_printf (text, "%.*se%d", (int) (mark - rounded), rounded, exponent);
  else
    g_string_append_printf (text, "%.*f", MAX (3 - exponent, 0), value);
}

char *
fb_format_reading (FbReading reading, FbType type, const char *unit)
{
  GString *text;

  if ((reading.quality & FB_QUALITY_UNKNOWN) || isnan (reading.value))
    return g_strdup ("—");

  text = g_string_new (NULL);
  if (type == FB_BOOL)
    g_string_append (text, reading.value != 0 ? _ ("true") : _ ("false"));
  else if (isinf (reading.value))
    g_string_append (text, reading.value < 0 ? "-∞" : "∞");
  else if (reading.value == 0)
    g_string_append_c (text, '0');
  else if (type == FB_INT && fabs (reading.value) < 1e15)
    g_string_append_printf (text, "%.0f", reading.value);
  else
    append_real (text, reading.value);

  if (type != FB_BOOL)
    {
      g_string_replace (text, "-", MINUS, 0);
      if (unit != NULL && *unit != '\0')
        g_string_append_printf (text, " %s", unit);
    }
  if (reading.quality & FB_QUALITY_BAD)
    g_string_prepend (text, "⚠ ");
  if (reading.quality & FB_QUALITY_STALE)
    g_string_prepend (text, FB_STALE_SIGN);

  return g_string_free (text, FALSE);
}

char *
fb_format_clock (gint64 time_us, int decimals)
{
  guint64 magnitude = time_us < 0 ? -(guint64) time_us : (guint64) time_us;
  guint64 seconds = magnitude / G_USEC_PER_SEC;
  GString *text = g_string_new (time_us < 0 ? MINUS : "");

  g_string_append_printf (text, "%02" G_GUINT64_FORMAT ":%02d:%02d", seconds / 3600,
                          (int) (seconds / 60 % 60), (int) (seconds % 60));
  if (decimals > 0)
    {
      /* Cut, not rounded: a clock never shows a time that it has not reached. */
      g_string_append_printf (text, "%s%06d", nl_langinfo (RADIXCHAR), (int) (magnitude % G_USEC_PER_SEC));
      g_string_truncate (text, text->len - (6 - MIN (decimals, 6)));
    }

  return g_string_free (text, FALSE);
}

char *
fb_format_countdown (gint64 left_us)
{
  long seconds = (long) ((MAX (left_us, 0) + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC);

  if (seconds < 60)
    return g_strdup_printf (_ ("%ld s"), seconds);
  if (seconds >= 3600)
    return g_strdup_printf (_ ("%ld h %02ld min"), seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? g_strdup_printf (_ ("%ld min"), seconds / 60)
                           : g_strdup_printf (_ ("%ld min %02ld s"), seconds / 60, seconds % 60);
}

char *
fb_format_entry (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text;

  if (isnan (value))
    return g_strdup ("");

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[i], value), NULL) == value)
      break;

  text = g_string_new (digits);
  g_string_replace (text, ".", nl_langinfo (RADIXCHAR), 1);

  return g_string_free (text, FALSE);
}

static gboolean
matches (const char *pattern, const GString *text)
{
  return g_regex_match_simple (pattern, text->str, G_REGEX_CASELESS, 0);
}

static char *
refuse (GError **error, const char *format, const char *typed)
{
  g_autofree char *example = fb_format_entry (1500.25);

  g_set_error (error, G_NUMBER_PARSER_ERROR, G_NUMBER_PARSER_ERROR_INVALID, format, typed, example);

  return NULL;
}

char *
fb_entry_to_word (const char *typed, GError **error)
{
  const char *radix = nl_langinfo (RADIXCHAR);
  g_autofree char *trimmed = g_strstrip (g_strdup (typed));
  /* An input method for Chinese gives full-width digits and marks. */
  g_autofree char *narrow = g_strstrip (g_utf8_normalize (trimmed, -1, G_NORMALIZE_NFKC));
  g_autoptr (GString) word = g_string_new (narrow);

  if (word->len == 0)
    {
      g_set_error_literal (error, G_NUMBER_PARSER_ERROR, G_NUMBER_PARSER_ERROR_INVALID, _ ("Enter a value"));
      return NULL;
    }

  g_string_replace (word, MINUS, "-", 0);
  g_string_replace (word, "。", ".", 0);
  if (matches ("^[-+]?∞$", word))
    g_string_replace (word, "∞", "inf", 1);
  if (matches ("^[-+]?[0-9.,]+ ?μs$", word))
    g_string_replace (word, "μ", "u", 1);
  if (matches ("^[-+]?[0-9.,]+ (us|ms|s|min|h)$", word))
    g_string_replace (word, " ", "", 1);

  if (!g_str_equal (radix, "."))
    {
      /* Here a point before three digits may be meant to group thousands. */
      if (matches ("^[-+]?[1-9][0-9]{0,2}\\.[0-9]{3}(us|ms|s|min|h)?$", word))
        return refuse (error, _ ("“%s” can be read in two ways. Write numbers like %s."), trimmed);
      g_string_replace (word, radix, ".", 1);
    }

  if (matches ("^[-+]?[0-9.,]*,[0-9.,]*(us|ms|s|min|h)?$", word))
    return refuse (error, _ ("“%s” can be read in two ways. Write numbers like %s."), trimmed);

  if (matches ("^[-+]?(([0-9]+\\.?[0-9]*|\\.[0-9]+)(e[-+]?[0-9]+)?(us|ms|s|min|h)?|inf)$", word))
    return g_string_free (g_steal_pointer (&word), FALSE);
  if (strchr (narrow, ',') != NULL || matches ("\\s|^[-+]?[0-9]*\\.[0-9.]*$", word))
    return refuse (error, _ ("“%s” is neither a number nor a tag. Write numbers like %s."), trimmed);

  /* What a tag may be is for the engine to say. */
  return g_steal_pointer (&trimmed);
}
