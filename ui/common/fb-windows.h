/* What the program's windows have in common. */
#pragma once

#include <adwaita.h>

/* Shows @text as it is, and all of it. Returns: (transfer full). */
AdwToast *fb_toast_new (const char *text);

/* An open window of that @type that is transient for @parent, or NULL. */
gpointer fb_find_transient (GtkWindow *parent, GType type);

/* Destroys all such. */
void fb_close_transients (GtkWindow *parent, GType type);
