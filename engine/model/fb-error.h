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
  FB_ERROR_FORBIDDEN,    /* beyond the user's role */
  FB_ERROR_OVERTAKEN,    /* another user's edit came first */
  FB_ERROR_OFFLINE,      /* there is no connection to the engine */
  FB_ERROR_UNKNOWN_USER, /* the server does not know the token */
  FB_ERROR_UNTRUSTED,    /* the server's certificate is not the pinned one */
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
