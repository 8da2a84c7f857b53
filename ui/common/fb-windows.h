/* What the program's windows have in common. */
#pragma once

#include <adwaita.h>

/* Shows @text as it is, and all of it. Returns: (transfer full). */
AdwToast *fb_toast_new (const char *text);

/* An open window of that @type that is transient for @parent, or NULL. */
gpointer fb_find_transient (GtkWindow *parent, GType type);

/* Destroys all such. */
void fb_close_transients (GtkWindow *parent, GType type);

/* Call it once. From then on, a window that outlives its parent is transient for none. GTK would leave it
 * with a dangling pointer, as when a request that is under way holds a dialog that has been closed. */
void fb_watch_transients (void);
