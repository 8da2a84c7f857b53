#include "ui/libraries/fb-library-banner.h"

#include "ui/libraries/fb-shelf.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

static char *
dup_heading (const FbLibrary *first, guint count)
{
  if (count > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u library was not loaded.", "%u libraries were not loaded.", count),
        count);
  return g_strdup_printf (first->state == FB_LIBRARY_STALE ? _ ("“%s” was not reloaded.")
                                                           : _ ("“%s” was not loaded."),
                          first->name);
}

/* Once closed, it comes back only with other news. */
static void
show_refusals (GtkWidget *banner, FbSession *session)
{
  g_autoptr (GPtrArray) libraries = fb_shelf_list (session, NULL);
  g_autoptr (GString) news = g_string_new (NULL);
  GtkWidget *heading = gtk_widget_get_next_sibling (gtk_widget_get_first_child (banner));
  const FbLibrary *first = NULL;
  guint count = 0;

  for (guint i = 0; i < libraries->len; i++)
    {
      const FbLibrary *library = libraries->pdata[i];

      if (library->state != FB_LIBRARY_STALE && library->state != FB_LIBRARY_REFUSED)
        continue;
      if (count++ == 0)
        first = library;
      g_string_append_printf (news, "%s\n%s\n", library->path, library->problem);
    }
  if (g_strcmp0 (g_object_get_data (G_OBJECT (banner), "news"), news->str) == 0)
    return;
  g_object_set_data_full (G_OBJECT (banner), "news", g_strdup (news->str), g_free);
  gtk_widget_set_visible (banner, first != NULL);
  if (first)
    {
      g_autofree char *text = dup_heading (first, count);

      fb_show_text (heading, text);
      fb_show_text (gtk_widget_get_next_sibling (heading), count == 1 ? first->problem : "");
    }
}

GtkWidget *
fb_library_banner_new (FbSession *session)
{
  GtkWidget *banner = g_object_new (GTK_TYPE_BOX, "name", "library-banner", "spacing", 10, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  GtkWidget *close;

  gtk_widget_add_css_class (banner, "library-banner");
  gtk_box_append (GTK_BOX (banner), g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  g_object_set (fb_add_label (banner, "", "heading"), "max-width-chars", 50, NULL);
  g_object_set (fb_add_label (banner, "", NULL), "hexpand", TRUE, "single-line-mode", TRUE, "max-width-chars",
                1, NULL);
  fb_add_button (banner, "show", _ ("Libraries"), NULL, "win.libraries");
  close = fb_add_button (banner, "close", _ ("Close"), "window-close-symbolic", NULL);
  gtk_widget_add_css_class (close, "flat");
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (gtk_widget_hide), banner);
  fb_shelf_follow (banner, session, show_refusals);
  return banner;
}
