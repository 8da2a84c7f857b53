/* The pages that are open, each in a tab. While there is a session there is at least one, and the bar of
 * tabs shows only if there are more. A tab closes when its page leaves the model.
 *
 * Signals:
 *   page-changed ()             another tab is in front
 *   selection-changed ()        on the page in front
 *   item-activated (guint id)   the same
 */
#pragma once

#include "ui/fb-page-view.h"

#define FB_TYPE_PAGE_TABS (fb_page_tabs_get_type ())
G_DECLARE_FINAL_TYPE (FbPageTabs, fb_page_tabs, FB, PAGE_TABS, AdwBin)

/* @session may be NULL. @memory is from fb_page_tabs_dup_memory(), or NULL; pages that have gone are left
 * out. */
void fb_page_tabs_set_session (FbPageTabs *self, FbSession *session, const char *memory);

/* Which pages are open, and which is in front. Returns: (transfer full). */
char *fb_page_tabs_dup_memory (FbPageTabs *self);

/* Brings @page, which must exist, to the front. */
void fb_page_tabs_open (FbPageTabs *self, FbPage page);

/* Closes the tab in front. Returns FALSE if it is the only one, which stays. */
gboolean fb_page_tabs_close (FbPageTabs *self);

/* The one in front; NULL if there is no session. */
FbPageView *fb_page_tabs_get_view (FbPageTabs *self);
