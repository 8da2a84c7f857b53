/* Who else is at the plant: their avatars in the header bar, which open a list of them. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* It is hidden while nobody else is there. */
GtkWidget *fb_peer_list_new (FbSession *session);
