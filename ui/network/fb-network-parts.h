/* Small things that Connect, Share and Users have in common. */
#pragma once

#include "engine/store/fb-user.h"

#include <adwaita.h>

/* Shows an address, a token or a fingerprint so that it can be compared letter by letter. With a @copy_label
 * it has a button that copies it. */
GtkWidget *fb_code_new (const char *name, const char *code, const char *copy_label);

/* Its name is @prefix and the user's. It shows that name, the role and any subsystems. */
GtkWidget *fb_user_row_new (const char *prefix, const FbUser *user);
