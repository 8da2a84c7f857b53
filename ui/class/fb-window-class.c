#include "ui/fb-window-private.h"

#include "ui/class/fb-class-bar.h"
#include "ui/instruct/fb-instruct-workspace.h"

static void
show_page (GtkWidget *window, const char *refusal)
{
  FbWindow *self = FB_WINDOW (window);

  if (refusal)
    fb_window_toast (self, refusal);
  if (refusal || !adw_bin_get_child (self->class_bar))
    return;
  fb_window_show_workspace (self, FB_WORKSPACE_INSTRUCT);
  fb_instruct_workspace_show_class (FB_INSTRUCT_WORKSPACE (adw_bin_get_child (self->instruct_page)));
}

/* The page is seen from the project's own plant, so that nobody stays at a crew's with no sign of it. */
void
fb_window_show_class (FbWindow *self)
{
  g_autoptr (FbClassWatch) watch = fb_class_watch_obtain (self->session);
  const FbClassOverview *overview = fb_class_watch_get_overview (watch);

  if (overview && overview->here != 0)
    fb_class_watch_order (watch, FB_ASK_CLASS_LOOK, g_variant_new ("(u)", 0), self, show_page);
  else
    show_page (GTK_WIDGET (self), NULL);
}

void
fb_window_add_class_bar (FbWindow *self)
{
  GtkWidget *bar;

  if (self->for_operator || !fb_user_role_sees_training (fb_session_get_user (self->session)->role))
    return;
  bar = fb_class_bar_new (self->session, GTK_WIDGET (self->run_bar));
  g_signal_connect_swapped (bar, "returned", G_CALLBACK (fb_window_show_class), self);
  adw_bin_set_child (self->class_bar, bar);
}
