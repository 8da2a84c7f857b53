/* The users of a project, in a table of its file. This has a connection of its own and takes no lock, so it
 * works while the project is open or served, in this process or another. One thread at a time. */
#pragma once

#include "engine/model/fb-model.h"
#include "engine/store/fb-user.h"

#define FB_MAX_USERS 1000
#define FB_MAX_USER_NAME 64 /* characters */

typedef struct FbUsers FbUsers;

FbUsers *fb_users_open (const char *project_path, GError **error);
void fb_users_free (FbUsers *self);

/* Names differ by more than letter case. See also fb_users_check_systems().
 * Returns: (transfer full): the new token, of which only a hash is kept. */
char *fb_users_add (FbUsers *self, const FbUser *user, GError **error);

/* Whether @model has each subsystem that @user is limited to. */
gboolean fb_users_check_systems (const FbUser *user, const FbModel *model, GError **error);

gboolean fb_users_remove (FbUsers *self, const char *name, GError **error);

/* Returns: (transfer full): of FbUser, in order of name. */
GPtrArray *fb_users_list (FbUsers *self, GError **error);

/* ---- For a server. These go by the users as last read if the file is busy or cannot be read. ---- */

/* It looks at the file first, and waits at most a moment for that.
 * Returns: (transfer full) (nullable): the user who has @token. */
FbUser *fb_users_find (FbUsers *self, const char *token);

/* Whether a user has been added or removed since the last call. It is cheap, and never waits. */
gboolean fb_users_poll (FbUsers *self);

/* Whether @user, who came from fb_users_find(), is still there. These two do not look at the file. */
gboolean fb_users_has (FbUsers *self, const FbUser *user);
guint fb_users_count (FbUsers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbUsers, fb_users_free)
