#include "ui/network/fb-network-parts.h"

#include "canvas/fb-peers.h"
#include "ui/operate/fb-parts.h"

/* Half a fingerprint, with the colon that follows. */
#define LINE_LENGTH 48

static void
show_copy_icon (GtkButton *button)
{
  gtk_button_set_icon_name (button, "edit-copy-symbolic");
}

static void
on_copy_clicked (GtkButton *button, const char *code)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (button));

  g_signal_handlers_disconnect_by_func (clipboard, show_copy_icon, button);
  gdk_clipboard_set_text (clipboard, code);
  gtk_button_set_icon_name (button, "object-select-symbolic");
  g_signal_connect_object (clipboard, "changed", G_CALLBACK (show_copy_icon), button, G_CONNECT_SWAPPED);
}

static void
free_code (gpointer code, GClosure *closure)
{
  g_free (code);
}

GtkWidget *
fb_code_new (const char *name, const char *code, const char *copy_label)
{
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, "code");
  g_autoptr (GString) text = g_string_new (code);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A fingerprint breaks in the same place wherever it is shown. */
  if (text->len == 2 * LINE_LENGTH - 1 && text->str[LINE_LENGTH - 1] == ':')
    text->str[LINE_LENGTH - 1] = '\n';
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_widget_set_name (box, name);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text->str, "attributes", attributes, "xalign",
                                copy_label ? 0.0 : 0.5, "hexpand", TRUE, "wrap", !strchr (text->str, '\n'),
                                "wrap-mode", PANGO_WRAP_CHAR, "max-width-chars", LINE_LENGTH, NULL));
  if (copy_label)
    {
      GtkWidget *copy = fb_add_button (box, "copy", copy_label, "edit-copy-symbolic", NULL);

      gtk_widget_add_css_class (copy, "flat");
      g_signal_connect_data (copy, "clicked", G_CALLBACK (on_copy_clicked), g_strdup (code), free_code, 0);
    }
  return box;
}

GtkWidget *
fb_user_row_new (const char *prefix, const FbUser *user)
{
  g_autofree char *name = g_strconcat (prefix, user->name, NULL);
  g_autofree char *standing = fb_user_dup_standing (user);
  g_autofree char *title = g_markup_escape_text (user->name, -1);
  g_autofree char *subtitle = g_markup_escape_text (standing, -1);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "name", name, "title", title, "subtitle", subtitle, NULL);

  adw_action_row_add_prefix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "avatar-default-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  return row;
}
