#include "ui/network/fb-share-dialog.h"

#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-session-questions.h"
#include "ui/common/fb-lists.h"
#include "ui/common/fb-windows.h"
#include "ui/fb-question.h"
#include "ui/network/fb-network-parts.h"
#include "ui/network/fb-new-user.h"
#include "ui/network/fb-users-dialog.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

struct _FbShareDialog
{
  AdwWindow parent_instance;

  GtkWidget *choices, *serving, *start, *stop, *refusal, *fingerprint_group, *users_button;
  GtkCheckButton *computer, *network;
  GtkEditable *port;
  GtkSwitch *encrypt;
  AdwActionRow *encrypt_row, *users_row;
  AdwPreferencesGroup *address_group, *stations_group;
  AdwBin *address, *fingerprint;
  GtkListBox *stations;

  FbSharing *sharing;
  gboolean has_users;
};

G_DEFINE_FINAL_TYPE (FbShareDialog, fb_share_dialog, ADW_TYPE_WINDOW)

GtkWidget *
fb_ask_to_cut_off (GtkWindow *parent, FbSharing *sharing)
{
  guint n = fb_sharing_count_stations (sharing);
  AdwMessageDialog *dialog;

  if (n == 0)
    return NULL;
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Stop Sharing?"), NULL));
  adw_message_dialog_format_body (dialog,
                                  g_dngettext (GETTEXT_PACKAGE,
                                               "%u station is connected to “%s”, and will be cut off.",
                                               "%u stations are connected to “%s”, and will be cut off.", n),
                                  n, fb_session_get_title (fb_sharing_get_session (sharing)));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "stop", _ ("_Stop Sharing"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WIDGET (dialog);
}

static void
on_users_listed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbShareDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) users = fb_session_ask_finish (FB_SESSION (session), result, &error);
  gulong n = users ? g_variant_n_children (users) : 0;
  g_autofree char *title = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%lu User", "%lu Users", n), n);
  g_autofree char *reason = error ? g_markup_escape_text (error->message, -1) : NULL;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  self->has_users = n > 0;
  g_object_set (self->users_row, "title",
                reason  ? _ ("Users")
                : n > 0 ? title
                        : _ ("Nobody Can Connect Yet"),
                "subtitle",
                reason  ? reason
                : n > 0 ? _ ("Each connects with a token of their own")
                        : _ ("Add a user, and give them the token"),
                NULL);
  gtk_button_set_label (GTK_BUTTON (self->users_button), n > 0 ? _ ("_Users…") : _ ("_Add User…"));
}

/* They are changed in another dialog, or at the command line. */
static void
count_users (FbShareDialog *self)
{
  if (self->sharing && gtk_widget_get_visible (GTK_WIDGET (self)))
    fb_session_ask (fb_sharing_get_session (self->sharing), FB_ASK_USERS, NULL, NULL, on_users_listed,
                    g_object_ref (self));
}

static void
on_users_clicked (FbShareDialog *self)
{
  FbSession *session = fb_sharing_get_session (self->sharing);

  if (self->has_users)
    fb_users_dialog_present (gtk_window_get_transient_for (GTK_WINDOW (self)), session);
  else
    fb_ask_new_user (GTK_WINDOW (self), session);
}

static void
show_stations (FbShareDialog *self)
{
  const GPtrArray *peers = fb_session_get_peers (fb_sharing_get_session (self->sharing));
  guint n_away = MAX (fb_sharing_count_stations (self->sharing), peers->len) - peers->len;
  g_autofree char *away =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u is at another plant of the class",
                                    "%u are at other plants of the class", n_away),
                       n_away);

  adw_preferences_group_set_description (self->stations_group, n_away > 0 ? away
                                                               : peers->len > 0
                                                                   ? ""
                                                                   : _ ("No station is connected"));
  gtk_widget_set_visible (GTK_WIDGET (self->stations), peers->len > 0);
  fb_empty_list (self->stations);
  for (guint i = 0; i < peers->len; i++)
    gtk_list_box_append (self->stations,
                         fb_user_row_new ("station:", ((const FbPeer *) peers->pdata[i])->user));
}

static void
show_sharing (FbShareDialog *self)
{
  const FbServer *server = fb_sharing_get_server (self->sharing);
  const char *fingerprint = server ? fb_server_get_fingerprint (server) : NULL;
  const GError *error = fb_sharing_get_error (self->sharing);

  gtk_widget_set_visible (self->choices, !server);
  gtk_widget_set_visible (self->start, !server);
  gtk_widget_set_sensitive (self->start, !fb_sharing_is_busy (self->sharing));
  gtk_widget_set_visible (self->serving, server != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->stations_group), server != NULL);
  gtk_widget_set_visible (self->stop, server != NULL);
  gtk_widget_set_visible (self->fingerprint_group, fingerprint != NULL);
  fb_show_remark (self->refusal, error ? error->message : NULL);
  adw_preferences_group_set_description (self->address_group,
                                         fb_sharing_get_choice (self->sharing).to_network
                                             ? _ ("At another station, choose Connect and give this")
                                             : _ ("Only windows and scripts on this computer can reach it"));
  adw_bin_set_child (self->address,
                     server ? fb_code_new ("url", fb_server_get_url (server), _ ("Copy the Address")) : NULL);
  adw_bin_set_child (self->fingerprint,
                     fingerprint ? fb_code_new ("sha256", fingerprint, _ ("Copy the Fingerprint")) : NULL);
  show_stations (self);
}

static void
on_reach_toggled (FbShareDialog *self)
{
  gboolean to_network = gtk_check_button_get_active (self->network);

  gtk_widget_set_sensitive (GTK_WIDGET (self->encrypt_row), !to_network);
  gtk_switch_set_active (self->encrypt, to_network);
}

static void
on_start_clicked (FbShareDialog *self)
{
  g_autofree char *text = fb_question_dup_answer (self->port);
  guint64 port;

  if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT16, &port, NULL))
    fb_sharing_start (self->sharing, (FbShareChoice){ gtk_check_button_get_active (self->network),
                                                      gtk_switch_get_active (self->encrypt), port });
  else
    fb_show_remark (self->refusal, _ ("A port is a whole number up to 65535."));
}

static void
on_stop_clicked (FbShareDialog *self)
{
  GtkWidget *dialog = fb_ask_to_cut_off (GTK_WINDOW (self), self->sharing);

  if (dialog)
    g_signal_connect_object (dialog, "response::stop", G_CALLBACK (fb_sharing_stop), self->sharing,
                             G_CONNECT_SWAPPED);
  else
    fb_sharing_stop (self->sharing);
}

static void
fb_share_dialog_dispose (GObject *object)
{
  FbShareDialog *self = FB_SHARE_DIALOG (object);

  if (self->sharing)
    {
      g_signal_handlers_disconnect_by_data (self->sharing, self);
      g_signal_handlers_disconnect_by_data (fb_sharing_get_session (self->sharing), self);
    }
  g_clear_object (&self->sharing);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_SHARE_DIALOG);
  G_OBJECT_CLASS (fb_share_dialog_parent_class)->dispose (object);
}

static void
fb_share_dialog_class_init (FbShareDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_share_dialog_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/network/fb-share-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, start);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, stop);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, refusal);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, computer);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, network);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, port);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, encrypt_row);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, encrypt);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, serving);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, address_group);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, address);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, fingerprint_group);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, fingerprint);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, stations);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, stations_group);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, users_row);
  gtk_widget_class_bind_template_child (widget_class, FbShareDialog, users_button);
  gtk_widget_class_bind_template_callback (widget_class, count_users);
  gtk_widget_class_bind_template_callback (widget_class, on_reach_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_start_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_users_clicked);
}

static void
fb_share_dialog_init (FbShareDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static FbShareDialog *
fb_share_dialog_new (GtkWindow *parent, FbSharing *sharing)
{
  FbShareDialog *self = g_object_new (FB_TYPE_SHARE_DIALOG, "transient-for", parent, NULL);
  FbShareChoice choice = fb_sharing_get_choice (sharing);
  g_autofree char *port = g_strdup_printf ("%u", choice.port);

  self->sharing = g_object_ref (sharing);
  gtk_check_button_set_active (choice.to_network ? self->network : self->computer, TRUE);
  gtk_switch_set_active (self->encrypt, choice.to_network || choice.wants_tls);
  gtk_editable_set_text (self->port, port);
  g_signal_connect_swapped (sharing, "changed", G_CALLBACK (show_sharing), self);
  g_signal_connect_swapped (sharing, "stations-changed", G_CALLBACK (show_stations), self);
  g_signal_connect_swapped (fb_sharing_get_session (sharing), "peers-changed", G_CALLBACK (show_stations),
                            self);
  show_sharing (self);
  return self;
}

void
fb_share_dialog_present (GtkWindow *parent, FbSharing *sharing)
{
  FbShareDialog *self = fb_find_transient (parent, FB_TYPE_SHARE_DIALOG);

  if (!self)
    self = fb_share_dialog_new (parent, sharing);
  gtk_window_present (GTK_WINDOW (self));
  count_users (self);
}
