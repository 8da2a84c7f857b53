#include "ui/network/fb-new-user.h"

#include "engine/query/fb-listing.h"
#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-session-questions.h"
#include "ui/fb-question.h"
#include "ui/network/fb-network-parts.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkWindow *parent; /* is held only while an answer is awaited, since the question must go with it */
  FbSession *session;
  GtkEditable *name;
  GtkDropDown *role;
  GtkLabel *hint;
  GtkWidget *limits;
  GPtrArray *systems; /* of GtkCheckButton */
  char *sent_name;    /* NULL unless an answer is awaited */
} Adding;

static const char *const role_hints[FB_N_USER_ROLES] = {
  [FB_OBSERVER] = N_ ("Watches the plant, and changes nothing."),
  [FB_OPERATOR] = N_ ("Works the panels and the field, and handles alarms."),
  [FB_INSTRUCTOR] = N_ ("Also runs the plant, fails its equipment and gives lessons."),
  [FB_ENGINEER] = N_ ("Does all that others do, edits the model and manages users."),
};

static void
adding_free (gpointer data)
{
  Adding *adding = data;

  g_object_unref (adding->session);
  g_ptr_array_unref (adding->systems);
  g_free (adding->sent_name);
  g_free (adding);
}

static void
show_token (GtkWindow *parent, const char *name, const char *token)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      parent, NULL, _ ("They connect with it. Copy it now: it is not kept, and cannot be shown again.")));

  adw_message_dialog_format_heading (dialog, _ ("The Token of “%s”"), name);
  adw_message_dialog_set_extra_child (dialog, fb_code_new ("token", token, _ ("Copy the Token")));
  adw_message_dialog_add_response (dialog, "done", _ ("_Done"));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The user exists even if the question was cancelled meanwhile, so the token is shown then too. */
static void
on_added (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbQuestion) question = data;
  Adding *adding = fb_question_get_data (question);
  g_autoptr (GtkWindow) parent = adding->parent;
  g_autofree char *name = g_steal_pointer (&adding->sent_name);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) token = fb_session_ask_finish (FB_SESSION (session), result, &error);

  if (gtk_widget_get_visible (GTK_WIDGET (question)) && error)
    fb_question_refuse (question, error->message);
  else if (gtk_widget_get_visible (GTK_WIDGET (question)))
    gtk_window_destroy (GTK_WINDOW (question));
  if (token && gtk_widget_get_visible (GTK_WIDGET (parent)))
    show_token (parent, name, g_variant_get_string (token, NULL));
}

static void
on_accepted (FbQuestion *question, Adding *adding)
{
  guint role = gtk_drop_down_get_selected (adding->role);
  GVariantBuilder systems = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  if (adding->sent_name)
    return;
  g_object_ref (adding->parent);
  adding->sent_name = fb_question_dup_answer (adding->name);
  for (guint i = 0; role == FB_OPERATOR && i < adding->systems->len; i++)
    if (gtk_check_button_get_active (adding->systems->pdata[i]))
      g_variant_builder_add (&systems, "s", gtk_check_button_get_label (adding->systems->pdata[i]));
  fb_session_ask (adding->session, FB_ASK_ADD_USER,
                  g_variant_new (FB_USER_TYPE, adding->sent_name, role, &systems), NULL, on_added,
                  g_object_ref (question));
}

static void
on_role_chosen (Adding *adding)
{
  guint role = gtk_drop_down_get_selected (adding->role);

  gtk_label_set_text (adding->hint, _ (role_hints[role]));
  gtk_widget_set_visible (adding->limits, role == FB_OPERATOR && adding->systems->len > 0);
}

static GtkWidget *
make_limits (Adding *adding)
{
  g_auto (GStrv) systems = fb_model_list_choices (fb_session_get_model (adding->session), FB_PROPERTY_SYSTEM);
  GtkWidget *limits = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, "limits");
  GtkWidget *checks = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);

  fb_add_label (limits, _ ("Only in These Subsystems"), "heading");
  fb_add_label (limits, _ ("With none ticked, they work the whole plant."), "hint");
  gtk_box_append (GTK_BOX (limits),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", checks, "propagate-natural-height", TRUE,
                                "max-content-height", 200, NULL));
  for (int i = 0; systems[i]; i++)
    {
      g_ptr_array_add (adding->systems, gtk_check_button_new_with_label (systems[i]));
      gtk_grid_attach (GTK_GRID (checks), adding->systems->pdata[i], i % 2, i / 2, 1, 1);
    }
  return limits;
}

void
fb_ask_new_user (GtkWindow *parent, FbSession *session)
{
  Adding *adding = g_new0 (Adding, 1);
  FbQuestion *question = fb_question_new (parent, _ ("Add User"), _ ("_Add"), adding, adding_free);
  const char *roles[FB_N_USER_ROLES + 1] = { NULL };

  for (FbUserRole role = 0; role < FB_N_USER_ROLES; role++)
    roles[role] = fb_user_role_get_label (role);
  adding->parent = parent;
  adding->session = g_object_ref (session);
  adding->systems = g_ptr_array_new ();
  adding->name = fb_question_add_entry (question, _ ("Name"), NULL);
  adding->role = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (roles));
  fb_question_add (question, _ ("Role"), GTK_WIDGET (adding->role));
  adding->hint = fb_question_add_hint (question, "");
  adding->limits = make_limits (adding);
  fb_question_add (question, NULL, adding->limits);

  g_signal_connect_swapped (adding->role, "notify::selected", G_CALLBACK (on_role_chosen), adding);
  gtk_drop_down_set_selected (adding->role, FB_OPERATOR);
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), adding);
  gtk_window_present (GTK_WINDOW (question));
}
