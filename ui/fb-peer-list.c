#include "ui/fb-peer-list.h"

#include "canvas/fb-peers.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_AVATARS 2

typedef struct
{
  FbColour colour;
  char initial[8];
} Avatar;

static void
draw_avatar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Avatar *avatar = data;

  fb_set_colour (cr, avatar->colour);
  cairo_arc (cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
  fb_set_colour (cr, 0xffffffff);
  fb_text_draw (cr, avatar->initial, (FbFont){ height * 0.55, TRUE }, (FbRect){ 0, 0, width, height },
                FB_ALIGN_CENTRE);
}

static void
add_avatar (GtkWidget *box, const GPtrArray *peers, guint index, int size)
{
  const char *name = ((const FbPeer *) peers->pdata[index])->user->name;
  g_autofree char *id = g_strconcat ("avatar:", name, NULL);
  Avatar *avatar = g_new0 (Avatar, 1);
  GtkWidget *area = fb_drawing_new (size, size, draw_avatar, avatar);

  avatar->colour = fb_peers_get_colour (peers, index);
  g_unichar_to_utf8 (g_unichar_toupper (g_utf8_get_char (name)), avatar->initial);
  g_object_set_data_full (G_OBJECT (area), "fb-avatar", avatar, g_free);
  g_object_set (area, "name", id, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (GTK_BOX (box), area);
}

static GtkWidget *
make_avatars (const GPtrArray *peers)
{
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 3, NULL);
  guint n_shown = peers->len > MOST_AVATARS ? MOST_AVATARS - 1 : peers->len;
  g_autofree char *more = g_strdup_printf ("+%u", peers->len - n_shown);

  for (guint i = 0; i < n_shown; i++)
    add_avatar (box, peers, i, 22);
  if (n_shown < peers->len)
    gtk_label_set_ellipsize (GTK_LABEL (fb_add_label (box, more, "caption-heading numeric")),
                             PANGO_ELLIPSIZE_NONE);
  return box;
}

static GtkWidget *
make_list (const GPtrArray *peers)
{
  GtkWidget *list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 10, "peers");

  fb_add_label (list, _ ("Also at This Plant"), "caption-heading dim-label");
  for (guint i = 0; i < peers->len; i++)
    {
      const FbUser *user = ((const FbPeer *) peers->pdata[i])->user;
      GtkWidget *row = fb_add_box (list, GTK_ORIENTATION_HORIZONTAL, 10, NULL), *words;

      add_avatar (row, peers, i, 30);
      words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 0, NULL);
      fb_add_label (words, user->name, "heading");
      fb_add_label (words, fb_user_role_get_label (user->role), "caption dim-label");
    }
  return list;
}

/* Most changes are only of a selection. */
static void
show_peers (GtkWidget *button, FbSession *session)
{
  const GPtrArray *peers = fb_session_get_peers (session);
  GtkPopover *popover = gtk_menu_button_get_popover (GTK_MENU_BUTTON (button));
  g_autoptr (GString) names = g_string_new (_ ("Also at This Plant"));

  for (guint i = 0; i < peers->len; i++)
    {
      const FbUser *user = ((const FbPeer *) peers->pdata[i])->user;

      g_string_append_printf (names, "\n%s · %s", user->name, fb_user_role_get_label (user->role));
    }
  if (g_strcmp0 (names->str, gtk_widget_get_tooltip_text (button)) == 0)
    return;
  if (peers->len == 0)
    gtk_menu_button_popdown (GTK_MENU_BUTTON (button));
  g_object_set (button, "tooltip-text", names->str, "child", make_avatars (peers), "visible", peers->len > 0,
                NULL);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (gtk_popover_get_child (popover)), make_list (peers));
}

GtkWidget *
fb_peer_list_new (FbSession *session)
{
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", 420, "width-request", 220, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "name", "peers", "has-frame", FALSE, "focus-on-click", FALSE,
                    "popover", g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);

  fb_name_control (button, _ ("Also at This Plant"));
  g_object_bind_property (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button)), "visible", button,
                          "has-tooltip", G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (session, "peers-changed", G_CALLBACK (show_peers), button, G_CONNECT_SWAPPED);
  show_peers (button, session);
  return button;
}
