/* The Libraries page: what is loaded and from where, what is missing or refused, and how to make one. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_LIBRARIES_PAGE (fb_libraries_page_get_type ())
G_DECLARE_FINAL_TYPE (FbLibrariesPage, fb_libraries_page, FB, LIBRARIES_PAGE, AdwWindow)

/* There is one for each @parent. @session may be NULL. */
void fb_libraries_page_present (GtkWindow *parent, FbSession *session);
