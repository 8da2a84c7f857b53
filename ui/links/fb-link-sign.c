#include "ui/links/fb-link-sign.h"

#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

GtkWidget *
fb_add_phase_pill (GtkWidget *box)
{
  GtkWidget *pill = fb_add_label (box, NULL, "phase");

  g_object_set (pill, "name", "phase", "valign", GTK_ALIGN_CENTER, "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  return pill;
}

void
fb_phase_pill_show (GtkWidget *pill, const FbLinkStatus *status)
{
  FbLinkPhase phase = status ? status->phase : FB_LINK_STOPPED;

  fb_show_text (pill, status ? fb_link_phase_get_label (phase) : _ ("Not Known"));
  fb_set_style (pill, "waiting", phase == FB_LINK_OPENING || phase == FB_LINK_WAITING);
  fb_set_style (pill, "live", phase == FB_LINK_LIVE);
  fb_set_style (pill, "silent", phase == FB_LINK_SILENT);
  fb_set_style (pill, "failed", phase == FB_LINK_FAILED);
}

/* A line for each link that is started. */
static char *
dup_summary (FbLinkMonitor *monitor)
{
  const FbModel *model = fb_session_get_model (fb_link_monitor_get_session (monitor));
  const GPtrArray *statuses = fb_link_monitor_list (monitor);
  GString *text = g_string_new (_ ("Links"));

  for (guint i = 0; i < statuses->len; i++)
    {
      const FbLinkStatus *status = statuses->pdata[i];
      const FbItem *link = fb_model_get (model, status->id);

      if (link && status->phase != FB_LINK_STOPPED)
        g_string_append_printf (text, "\n%s · %s", link->name, fb_link_phase_get_label (status->phase));
    }
  return g_string_free (text, FALSE);
}

static void
show (GtkWidget *sign, FbLinkMonitor *monitor)
{
  guint n_started = fb_link_monitor_count_started (monitor);
  FbLinkPhase worst = fb_link_monitor_count (monitor, FB_LINK_FAILED)   ? FB_LINK_FAILED
                      : fb_link_monitor_count (monitor, FB_LINK_SILENT) ? FB_LINK_SILENT
                                                                        : FB_LINK_LIVE;
  g_autofree char *count = g_strdup_printf ("%u", n_started);
  g_autofree char *summary = dup_summary (monitor);

  gtk_widget_set_visible (sign, n_started > 0);
  fb_show_text (gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (sign))),
                worst == FB_LINK_LIVE ? count : fb_link_phase_get_label (worst));
  fb_set_style (sign, "silent", worst == FB_LINK_SILENT);
  fb_set_style (sign, "failed", worst == FB_LINK_FAILED);
  if (g_strcmp0 (summary, gtk_widget_get_tooltip_text (sign)) == 0)
    return;
  gtk_widget_set_tooltip_text (sign, summary);
  fb_name_control (sign, summary);
}

GtkWidget *
fb_link_sign_new (FbSession *session)
{
  FbLinkMonitor *monitor = fb_link_monitor_ref_for (session);
  GtkWidget *content = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 4, NULL);
  GtkWidget *sign = g_object_new (GTK_TYPE_BUTTON, "name", "link-sign", "child", content, "action-name",
                                  "win.links", "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (sign, "link-sign");
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("fb-link-symbolic"));
  gtk_box_append (GTK_BOX (content), gtk_label_new (NULL));
  g_object_set_data_full (G_OBJECT (sign), "fb-monitor", monitor, g_object_unref);
  g_signal_connect_object (monitor, "changed", G_CALLBACK (show), sign, G_CONNECT_SWAPPED);
  show (sign, monitor);
  return sign;
}
