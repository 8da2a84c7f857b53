/* What the program remembers between runs: recent projects, their open pages, and the size of the window.
 *
 * Signals:
 *   recent-changed ()
 */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_USER_STATE (fb_user_state_get_type ())
G_DECLARE_FINAL_TYPE (FbUserState, fb_user_state, FB, USER_STATE, GObject)

FbUserState *fb_user_state_new (void);

/* Changes are written in the background. This waits for them; no more may follow. */
void fb_user_state_close (FbUserState *self);

/* Returns: (transfer full): URIs, the newest first. */
GStrv fb_user_state_dup_recent (FbUserState *self);
void fb_user_state_add_recent (FbUserState *self, GFile *project);
void fb_user_state_remove_recent (FbUserState *self, GFile *project);

/* When a recent project was last opened, or NULL. Returns: (transfer full). */
GDateTime *fb_user_state_dup_opened (FbUserState *self, GFile *project);

/* Kept for as long as @project is recent. Returns: (transfer full) (nullable). */
char *fb_user_state_dup_pages (FbUserState *self, GFile *project);
void fb_user_state_set_pages (FbUserState *self, GFile *project, const char *pages);

/* The newest recent project that was made from @script as that is now, if it is still there.
 * Returns: (transfer full) (nullable). */
GFile *fb_user_state_find_made_from (FbUserState *self, GFile *script);
void fb_user_state_set_made_from (FbUserState *self, GFile *project, GFile *script);

void fb_user_state_restore_size (FbUserState *self, GtkWindow *window);
void fb_user_state_save_size (FbUserState *self, GtkWindow *window);
