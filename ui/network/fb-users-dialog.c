#include "ui/network/fb-users-dialog.h"

#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-session-questions.h"
#include "ui/class/fb-class-watch.h"
#include "ui/common/fb-lists.h"
#include "ui/common/fb-windows.h"
#include "ui/network/fb-network-parts.h"
#include "ui/network/fb-new-user.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

struct _FbUsersDialog
{
  AdwWindow parent_instance;

  GtkListBox *rows;
  GtkWidget *add, *refusal, *empty, *list;

  FbSession *session;
  FbClassWatch *watch;
  GVariant *users;      /* as they are shown */
  GHashTable *presence; /* from a name to the label in its row */
};

G_DEFINE_FINAL_TYPE (FbUsersDialog, fb_users_dialog, ADW_TYPE_WINDOW)

static gboolean
is_open (gpointer window)
{
  return gtk_widget_get_visible (window);
}

static gboolean
may_change (FbUsersDialog *self)
{
  return fb_session_get_user (self->session)->role == FB_ENGINEER;
}

/* ---- The list ---- */

static void
show_presence (FbUsersDialog *self)
{
  GHashTableIter iter;
  gpointer name, label;

  for (g_hash_table_iter_init (&iter, self->presence); g_hash_table_iter_next (&iter, &name, &label);)
    gtk_widget_set_visible (label, fb_class_watch_is_connected (self->watch, name));
}

static void
add_row (FbUsersDialog *self, const FbUser *user)
{
  GtkWidget *row = fb_user_row_new ("user:", user),
            *label = fb_add_label (NULL, _ ("Connected"), "caption success");

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), label);
  g_hash_table_insert (self->presence, g_strdup (user->name), label);
  if (may_change (self))
    {
      GtkWidget *remove = fb_add_button (NULL, "remove", _ ("Remove User"), "user-trash-symbolic", NULL);

      g_object_set (remove, "has-frame", FALSE, "action-target", g_variant_new_string (user->name),
                    "action-name", "users.remove", NULL);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), remove);
    }
  gtk_list_box_append (self->rows, row);
}

static void
on_listed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbUsersDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) users = fb_session_ask_finish (FB_SESSION (session), result, &error);

  if (!is_open (self))
    return;
  fb_show_remark (self->refusal, error ? error->message : NULL);
  if (!users || (self->users && g_variant_equal (users, self->users)))
    return;
  g_clear_pointer (&self->users, g_variant_unref);
  self->users = g_variant_ref (users);

  g_hash_table_remove_all (self->presence);
  fb_empty_list (self->rows);
  for (gsize i = 0; i < g_variant_n_children (users); i++)
    {
      g_autofree const char **systems = NULL;
      g_autoptr (FbUser) user = NULL;
      const char *name;
      guint32 role;

      g_variant_get_child (users, i, "(&su^a&s)", &name, &role, &systems);
      user = fb_user_new (name, MIN (role, FB_ENGINEER), systems);
      add_row (self, user);
    }
  gtk_widget_set_visible (self->empty, g_variant_n_children (users) == 0);
  gtk_widget_set_visible (self->list, g_variant_n_children (users) > 0);
  show_presence (self);
}

/* Also when the dialog comes to the front, since others may change them. */
static void
list_users (FbUsersDialog *self)
{
  if (self->session && is_open (self))
    fb_session_ask (self->session, FB_ASK_USERS, NULL, NULL, on_listed, g_object_ref (self));
}

/* ---- Removing ---- */

static void
on_removed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbUsersDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);

  if (error && is_open (self))
    {
      GtkWidget *alert =
          adw_message_dialog_new (GTK_WINDOW (self), _ ("Could Not Remove the User"), error->message);

      adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "close", _ ("_Close"));
      gtk_window_present (GTK_WINDOW (alert));
    }
  list_users (self);
}

static void
on_remove_confirmed (FbUsersDialog *self, const char *response, GObject *dialog)
{
  fb_session_ask (self->session, FB_ASK_REMOVE_USER,
                  g_variant_new ("(s)", g_object_get_data (dialog, "user")), NULL, on_removed,
                  g_object_ref (self));
}

static void
activate_remove (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (widget), NULL, NULL));
  FbSession *session = FB_USERS_DIALOG (widget)->session;

  adw_message_dialog_format_heading (dialog, _ ("Remove “%s”?"), name);
  adw_message_dialog_set_body (
      dialog, g_str_equal (name, fb_session_get_user (session)->name)
                  ? _ ("That is your own name. If you came in with its token, you are cut off at once.")
                  : _ ("Their token stops working, and their stations are cut off at once."));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "remove", _ ("_Remove"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "remove", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_object_set_data_full (G_OBJECT (dialog), "user", g_strdup (name), g_free);
  g_signal_connect_object (dialog, "response::remove", G_CALLBACK (on_remove_confirmed), widget,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* ---- The dialog ---- */

static void
on_add_clicked (FbUsersDialog *self)
{
  fb_ask_new_user (GTK_WINDOW (self), self->session);
}

/* At the plant of a class, an engineer has a lesser role. */
static void
start_again (FbUsersDialog *self)
{
  g_clear_pointer (&self->users, g_variant_unref);
  gtk_widget_set_visible (self->add, may_change (self));
  list_users (self);
}

static void
fb_users_dialog_dispose (GObject *object)
{
  FbUsersDialog *self = FB_USERS_DIALOG (object);

  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  if (self->watch)
    g_signal_handlers_disconnect_by_data (self->watch, self);
  g_clear_object (&self->watch);
  g_clear_object (&self->session);
  g_clear_pointer (&self->users, g_variant_unref);
  g_clear_pointer (&self->presence, g_hash_table_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_USERS_DIALOG);
  G_OBJECT_CLASS (fb_users_dialog_parent_class)->dispose (object);
}

static void
fb_users_dialog_class_init (FbUsersDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_users_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "users.remove", "s", activate_remove);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/network/fb-users-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FbUsersDialog, add);
  gtk_widget_class_bind_template_child (widget_class, FbUsersDialog, refusal);
  gtk_widget_class_bind_template_child (widget_class, FbUsersDialog, empty);
  gtk_widget_class_bind_template_child (widget_class, FbUsersDialog, list);
  gtk_widget_class_bind_template_child (widget_class, FbUsersDialog, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_bind_template_callback (widget_class, list_users);
}

static void
fb_users_dialog_init (FbUsersDialog *self)
{
  self->presence = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
fb_users_dialog_present (GtkWindow *parent, FbSession *session)
{
  FbUsersDialog *self = fb_find_transient (parent, FB_TYPE_USERS_DIALOG);

  if (!self)
    {
      self = g_object_new (FB_TYPE_USERS_DIALOG, "transient-for", parent, NULL);
      self->session = g_object_ref (session);
      self->watch = fb_class_watch_obtain (session);
      g_signal_connect_swapped (self->watch, "changed", G_CALLBACK (show_presence), self);
      g_signal_connect_swapped (session, "rejoined", G_CALLBACK (start_again), self);
    }
  gtk_window_present (GTK_WINDOW (self));
  start_again (self);
}
