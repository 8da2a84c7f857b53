#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

GQuark
fb_error_quark (void)
{
  return g_quark_from_static_string ("fb-error");
}

G_GNUC_PRINTF (3, 0)
static void
refuse (GError **error, const char *suggestion, const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf (format, arguments);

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
