#include "ui/fb-outage-banner.h"

#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

static void
show_outage (GtkWidget *banner, FbSession *session)
{
  const GError *outage = fb_session_get_outage (session);
  /* Translators: %s is a sentence that says why the server cannot be reached */
  g_autofree char *text = g_error_matches (outage, FB_ERROR, FB_ERROR_OFFLINE)
                              ? g_strdup_printf (_ ("%s This station keeps trying."), outage->message)
                              : g_strdup (outage ? outage->message : NULL);

  gtk_widget_set_visible (banner, outage != NULL);
  fb_show_remark (gtk_widget_get_last_child (banner), text);
}

GtkWidget *
fb_outage_banner_new (FbSession *session)
{
  GtkWidget *banner = g_object_new (GTK_TYPE_BOX, "name", "outage", "spacing", 10, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_ALERT, NULL);

  gtk_widget_add_css_class (banner, "outage");
  gtk_box_append (GTK_BOX (banner), g_object_new (GTK_TYPE_IMAGE, "icon-name", "network-offline-symbolic",
                                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_label_set_ellipsize (
      GTK_LABEL (fb_add_label (banner, _ ("Values are stale, and controls do not work."), "heading")),
      PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_hexpand (fb_add_wrapping_label (banner, NULL), TRUE);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show_outage), banner, G_CONNECT_SWAPPED);
  show_outage (banner, session);
  return banner;
}
