#include "ui/fb-storage-banner.h"

#include "ui/operate/fb-parts.h"

/* That problem is the first, and is of no item. */
static void
show_problem (GtkWidget *banner, FbSession *session)
{
  const GArray *problems = fb_session_get_problems (session);
  const FbProblem *first = problems->len > 0 ? &g_array_index (problems, FbProblem, 0) : NULL;
  gboolean is_shown = first != NULL && first->item == 0;

  gtk_widget_set_visible (banner, is_shown);
  if (is_shown)
    fb_show_text (gtk_widget_get_last_child (banner), first->text);
}

GtkWidget *
fb_storage_banner_new (FbSession *session)
{
  GtkWidget *banner = g_object_new (GTK_TYPE_BOX, "name", "storage-banner", "spacing", 10, "visible", FALSE,
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);

  gtk_widget_add_css_class (banner, "library-banner");
  gtk_box_append (GTK_BOX (banner), g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  g_object_set (fb_add_label (banner, "", NULL), "hexpand", TRUE, "wrap", TRUE, "ellipsize",
                PANGO_ELLIPSIZE_NONE, "margin-top", 4, "margin-bottom", 4, NULL);
  if (session != NULL)
    {
      g_signal_connect_object (session, "problems-changed", G_CALLBACK (show_problem), banner,
                               G_CONNECT_SWAPPED);
      show_problem (banner, session);
    }
  return banner;
}
