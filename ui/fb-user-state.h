/* What the program remembers between runs: recent projects and servers, their open pages, and the size of the
 * window. Only its owner can read the file.
 *
 * Signals:
 *   recent-changed ()   of the projects or the servers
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

/* Returns: (transfer full): URLs, the newest first. A server stays until it is removed, so no pin is lost. */
GStrv fb_user_state_dup_servers (FbUserState *self);
void fb_user_state_add_server (FbUserState *self, const char *url, const char *title);
void fb_user_state_remove_server (FbUserState *self, const char *url);

/* When the project or server at @uri was last opened, or NULL. Returns: (transfer full). */
GDateTime *fb_user_state_dup_opened (FbUserState *self, const char *uri);

typedef enum
{
  FB_MEMO_PAGES,
  FB_MEMO_PERIOD, /* of updates, in ms */
  FB_MEMO_SCRIPT, /* that a project was made from */
  FB_MEMO_SHARE,  /* how a project was last shared */
  FB_MEMO_TITLE,  /* the rest are for servers */
  FB_MEMO_TOKEN,
  FB_MEMO_FINGERPRINT,
} FbMemo;

/* Kept for as long as the project or server at @uri is listed. Returns: (transfer full) (nullable). */
char *fb_user_state_dup_memo (FbUserState *self, const char *uri, FbMemo memo);
void fb_user_state_set_memo (FbUserState *self, const char *uri, FbMemo memo, const char *text);

/* The newest recent project that was made from @script as that is now, if it is still there.
 * Returns: (transfer full) (nullable). */
GFile *fb_user_state_find_made_from (FbUserState *self, GFile *script);
void fb_user_state_set_made_from (FbUserState *self, GFile *project, GFile *script);

/* The code of the language that was chosen in the menu, or "" for the system's. It is read before anything
 * else starts. Returns: (transfer full). */
char *fb_user_state_read_language (void);
void fb_user_state_set_language (FbUserState *self, const char *language);

void fb_user_state_restore_size (FbUserState *self, GtkWindow *window);
void fb_user_state_save_size (FbUserState *self, GtkWindow *window);
