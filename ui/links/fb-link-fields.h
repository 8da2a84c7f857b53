/* The keys of a kind of link, as people read and type them. */
#pragma once

#include "engine/links/fb-link-kind.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* A @word of the language as it is typed in the user's locale; empty for NULL. Returns: (transfer full). */
char *fb_link_key_dup_entry (const FbLinkKey *key, const char *word);

/* The other way round. Returns: (transfer full): empty if nothing is typed, and NULL if it is refused. */
char *fb_link_key_read_entry (const FbLinkKey *key, const char *typed, GError **error);

/* The form of a link's name, description and keys. */
GtkWidget *fb_link_form_new (FbSession *session, FbId link);

/* For a dialog: a line with a control for @key, in row @row of @grid. Returns the control. */
GtkWidget *fb_add_key_control (GtkGrid *grid, int row, const FbLinkKey *key);

/* The word that such a control stands for: empty if it leaves @key to its preset. Returns: (transfer full)
 * (nullable). */
char *fb_key_control_read (GtkWidget *control, const FbLinkKey *key, GError **error);
