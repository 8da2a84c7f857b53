#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

/* In characters. A name inside a few composites is shorter. */
#define LONGEST_QUOTE 1000
#define CUT_QUOTE 60

GQuark
fb_error_quark (void)
{
  return g_quark_from_static_string ("fb-error");
}

/* A word of a megabyte would bury what is said about it. */
static void
cut_quotes (char *message)
{
  for (char *start = message, *end; (start = strstr (start, "“")) && (end = strstr (start, "”")); start = end)
    if (g_utf8_strlen (start, end - start) > LONGEST_QUOTE)
      end = memmove (g_stpcpy (g_utf8_offset_to_pointer (start, CUT_QUOTE), "…"), end, strlen (end) + 1);
}

G_GNUC_PRINTF (3, 0)
static void
refuse (GError **error, const char *suggestion, const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf (format, arguments);

  cut_quotes (message);
  if (suggestion != NULL)
    g_set_error (error, FB_ERROR, FB_ERROR_REFUSED, _ ("%s Did you mean “%s”?"), message, suggestion);
  else
    g_set_error_literal (error, FB_ERROR, FB_ERROR_REFUSED, message);
}

gboolean
fb_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  refuse (error, NULL, format, arguments);
  va_end (arguments);
  return FALSE;
}

gboolean
fb_refuse_suggesting (GError **error, const char *suggestion, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  refuse (error, suggestion, format, arguments);
  va_end (arguments);
  return FALSE;
}

static char
find_plain (gunichar c)
{
  if (c >= 0xff01 && c <= 0xff5e) /* the full-width forms of ASCII */
    return (char) (c - 0xff01 + '!');
  switch (c)
    {
    case 0x201c:
    case 0x201d:
    case 0x201e:
      return '"';
    case 0x2013:
    case 0x2212:
      return '-';
    case 0x3002:
      return '.';
    default:
      return '\0';
    }
}

gboolean
fb_refuse_lookalike (const char *text, GError **error)
{
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      char plain = find_plain (g_utf8_get_char (at));

      if (plain != '\0')
        return !fb_refuse (error,
                           _ ("“%s” has the character %.*s, which only looks like %c. Type the plain one."),
                           text, (int) (g_utf8_next_char (at) - at), at, plain);
    }
  return FALSE;
}
