/* The window in which links are listed, made, changed, started and watched. It is not modal, so that the
 * plant can be run beside it. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_LINKS_PAGE (fb_links_page_get_type ())
G_DECLARE_FINAL_TYPE (FbLinksPage, fb_links_page, FB, LINKS_PAGE, AdwWindow)

/* @parent has one at most, which uses its actions. @item is a link or a map to show, or 0. */
void fb_links_page_present (GtkApplicationWindow *parent, FbSession *session, FbId item);
