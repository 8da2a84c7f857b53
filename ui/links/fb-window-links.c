/* The way from the window to its links. */
#include "ui/fb-window-private.h"

#include "ui/common/fb-windows.h"
#include "ui/links/fb-link-sign.h"
#include "ui/links/fb-links-page.h"

static void
activate_links (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_links_page_present (self, FB_WINDOW (self)->session, 0);
}

const GActionEntry fb_window_link_actions[] = {
  { "links", activate_links },
  { NULL },
};

void
fb_window_follow_links (FbWindow *self)
{
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_LINKS_PAGE);
  adw_bin_set_child (self->link_sign, self->session ? fb_link_sign_new (self->session) : NULL);
}
