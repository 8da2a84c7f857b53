#pragma once

#include <glib.h>

#define FB_ERROR (fb_error_quark ())

typedef enum
{
  FB_ERROR_REFUSED, /* a command that cannot be carried out */
  FB_ERROR_NOT_A_PROJECT,
  FB_ERROR_DAMAGED,
  FB_ERROR_NEWER,
  FB_ERROR_IN_USE,
  FB_ERROR_STORAGE,
} FbError;

GQuark fb_error_quark (void);

/* Sets an FB_ERROR_REFUSED. Returns FALSE. */
gboolean fb_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same, adding "Did you mean …?" if there is a @suggestion. */
gboolean fb_refuse_suggesting (GError **error, const char *suggestion, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* If @text has a character that an input method or a word processor gives in place of a plain one, such as
 * a full-width digit or a curly quote, sets a refusal that names it. Returns whether it did. */
gboolean fb_refuse_lookalike (const char *text, GError **error);
