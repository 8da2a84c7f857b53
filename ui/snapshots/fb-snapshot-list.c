#include "ui/snapshots/fb-snapshot-list.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/common/fb-lists.h"
#include "ui/fb-question.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

struct _FbSnapshotList
{
  AdwBin parent_instance;

  GtkListBox *rows;
  GtkLabel *message;
  FbSession *session;
  char *outcome; /* what to say once the command under way is done */
};

G_DEFINE_FINAL_TYPE (FbSnapshotList, fb_snapshot_list, ADW_TYPE_BIN)

static guint find_steady_signal;

static const FbSnapshot *
find_snapshot (FbSession *session, const char *name)
{
  const GPtrArray *snapshots = fb_session_get_snapshots (session);

  for (guint i = 0; i < snapshots->len; i++)
    if (fb_same_name (((const FbSnapshot *) snapshots->pdata[i])->name, name))
      return snapshots->pdata[i];
  return NULL;
}

char *
fb_snapshots_make_name (FbSession *session, const char *base)
{
  char *name = g_strdup (base);

  for (int n = 2; find_snapshot (session, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", base, n);
    }
  return name;
}

gboolean
fb_snapshots_check_name (FbSession *session, const char *name, GError **error)
{
  return !find_snapshot (session, name) ||
         fb_refuse (error, _ ("There is a snapshot “%s” already. Choose another name."), name);
}

/* ---- Commands ---- */

static GString *
begin_command (const char *verb, const char *name)
{
  GString *text = g_string_new (verb);

  fb_append_word (g_string_append_c (text, ' '), name);
  return text;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbSnapshotList) self = data;
  g_autoptr (GError) error = NULL;
  const char *text =
      fb_session_submit_finish (FB_SESSION (session), result, NULL, &error) ? self->outcome : error->message;

  if (!self->session)
    return;
  gtk_label_set_text (self->message, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->message), text != NULL);
}

/* Takes @outcome, which may be NULL. */
static void
submit (FbSnapshotList *self, const char *verb, const char *name, const char *keys, char *outcome)
{
  g_autoptr (GString) text = g_string_append (begin_command (verb, name), keys);

  gtk_widget_remove_css_class (GTK_WIDGET (self->message), "afresh");
  g_free (self->outcome);
  self->outcome = outcome;
  fb_session_submit (self->session, text->str, FB_SUBMIT_NONE, on_answered, g_object_ref (self));
}

/* A restore logs the modules that started afresh just before itself. */
static void
on_event_logged (FbSnapshotList *self, const FbEvent *event)
{
  const GPtrArray *events = fb_session_get_events (self->session);
  const FbEvent *before = events->len > 1 ? events->pdata[events->len - 2] : NULL;
  g_autofree char *outcome = NULL;

  if (!self->outcome || event->kind != FB_EVENT_RUN || !before || before->kind != FB_EVENT_FAULT ||
      before->wall_us < event->wall_us)
    return;
  outcome = self->outcome;
  self->outcome = g_strconcat (outcome, "\n", before->text, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->message), "afresh");
}

typedef struct
{
  FbSession *session;
  char *old_name; /* NULL for a new snapshot */
  GtkEditable *name, *desc;
} Naming;

static void
naming_free (gpointer data)
{
  Naming *naming = data;

  g_free (naming->old_name);
  g_free (naming);
}

static char *
build_naming (const FbModel *model, gpointer data, GError **error)
{
  const Naming *naming = data;
  g_autofree char *name = fb_question_dup_answer (naming->name),
                  *desc = fb_question_dup_answer (naming->desc);
  GString *text;

  if (!naming->old_name && !fb_snapshots_check_name (naming->session, name, error))
    return NULL;
  text = naming->old_name ? begin_command ("revise", naming->old_name) : begin_command ("snapshot", name);
  if (naming->old_name)
    fb_append_text (text, "name", name);
  fb_append_text (text, "desc", desc);
  return g_string_free (text, FALSE);
}

static void
ask_name (FbSnapshotList *self, const FbSnapshot *old)
{
  g_autofree char *name = old ? g_strdup (old->name) : fb_snapshots_make_name (self->session, _ ("Snapshot"));
  Naming *naming = g_new0 (Naming, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                          old ? _ ("Rename Snapshot") : _ ("Take Snapshot"),
                                          old ? _ ("_Rename") : _ ("_Take"), naming, naming_free);

  naming->session = self->session;
  naming->old_name = old ? g_strdup (name) : NULL;
  naming->name = fb_question_add_entry (question, _ ("Name"), name);
  naming->desc = fb_question_add_entry (question, _ ("Description"), old ? old->desc : NULL);
  fb_question_submit (question, self->session, build_naming);
  gtk_widget_hide (GTK_WIDGET (self->message));
  gtk_window_present (GTK_WINDOW (question));
}

static void
on_take_clicked (FbSnapshotList *self)
{
  ask_name (self, NULL);
}

static void
on_find_clicked (FbSnapshotList *self)
{
  g_signal_emit (self, find_steady_signal, 0);
}

static void
on_delete_confirmed (FbSnapshotList *self, const char *response, GObject *dialog)
{
  if (self->session)
    submit (self, "forget", g_object_get_data (dialog, "snapshot"), "", NULL);
}

static void
ask_to_delete (FbSnapshotList *self, const char *name)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Delete Snapshot?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("“%s” will be gone for good: Undo does not bring it back."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "delete", _ ("_Delete"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_object_set_data_full (G_OBJECT (dialog), "snapshot", g_strdup (name), g_free);
  g_signal_connect_object (dialog, "response::delete", G_CALLBACK (on_delete_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
activate (GtkWidget *widget, const char *action, GVariant *name)
{
  FbSnapshotList *self = FB_SNAPSHOT_LIST (widget);
  const FbSnapshot *snapshot = find_snapshot (self->session, g_variant_get_string (name, NULL));

  if (!snapshot)
    return;
  if (g_str_equal (action, "snapshot.restore"))
    submit (self, "restore", snapshot->name, "", g_strdup_printf (_ ("“%s” is restored."), snapshot->name));
  else if (g_str_equal (action, "snapshot.toggle-opening"))
    submit (self, "revise", snapshot->name, snapshot->is_opening ? " opening=false" : " opening=true", NULL);
  else if (g_str_equal (action, "snapshot.rename"))
    ask_name (self, snapshot);
  else
    ask_to_delete (self, snapshot->name);
}

/* ---- Rows ---- */

static void
add_item (GMenu *menu, const char *label, const char *action, const FbSnapshot *snapshot)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", snapshot->name);
  g_menu_append_item (menu, item);
}

static void
add_words (GtkWidget *row, const FbSnapshot *snapshot)
{
  g_autofree char *clock = fb_format_clock (snapshot->time_us, 0);
  GtkWidget *words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 2, NULL), *facts;

  gtk_widget_set_hexpand (words, TRUE);
  fb_show_remark (fb_add_wrapping_label (words, "heading"), snapshot->name);
  fb_show_remark (fb_add_wrapping_label (words, "desc"), *snapshot->desc ? snapshot->desc : NULL);
  facts = fb_add_box (words, GTK_ORIENTATION_HORIZONTAL, 8, "caption");
  fb_add_label (facts, clock, "numeric dim-label");
  if (snapshot->is_opening)
    gtk_widget_set_tooltip_text (fb_add_label (facts, C_ ("snapshot", "Opening"), "accent"),
                                 _ ("The project opens in this one, and Reset goes back to it"));
}

static GtkWidget *
make_row (const FbSnapshot *snapshot)
{
  g_autofree char *id = g_strconcat ("snapshot:", snapshot->name, NULL);
  GtkWidget *row = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 4, NULL), *restore, *more;
  g_autoptr (GMenu) menu = g_menu_new ();

  add_item (menu, _ ("_Rename or Describe…"), "snapshot.rename", snapshot);
  add_item (menu, snapshot->is_opening ? _ ("_Open Where It Was Closed") : _ ("_Open in This One"),
            "snapshot.toggle-opening", snapshot);
  add_item (menu, _ ("_Delete…"), "snapshot.delete", snapshot);
  add_words (row, snapshot);
  restore = fb_add_button (row, "restore", _ ("Restore"), NULL, NULL);
  g_object_set (restore, "action-target", g_variant_new_string (snapshot->name), "action-name",
                "snapshot.restore", NULL);
  more =
      g_object_new (GTK_TYPE_MENU_BUTTON, "name", "more", "icon-name", "view-more-symbolic", "menu-model",
                    menu, "tooltip-text", _ ("More"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
  fb_name_control (more, _ ("More"));
  gtk_box_append (GTK_BOX (row), more);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", id, "child", row, "activatable", FALSE, NULL);
}

static void
fill (FbSnapshotList *self)
{
  const GPtrArray *snapshots = fb_session_get_snapshots (self->session);

  fb_empty_list (self->rows);
  for (guint i = 0; i < snapshots->len; i++)
    gtk_list_box_append (self->rows, make_row (snapshots->pdata[i]));
}

static void
fb_snapshot_list_dispose (GObject *object)
{
  FbSnapshotList *self = FB_SNAPSHOT_LIST (object);

  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  g_clear_pointer (&self->outcome, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_SNAPSHOT_LIST);
  G_OBJECT_CLASS (fb_snapshot_list_parent_class)->dispose (object);
}

static void
fb_snapshot_list_class_init (FbSnapshotListClass *klass)
{
  static const char *const actions[] = { "snapshot.restore", "snapshot.toggle-opening", "snapshot.rename",
                                         "snapshot.delete" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_snapshot_list_dispose;
  find_steady_signal = g_signal_new ("find-steady", FB_TYPE_SNAPSHOT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 0);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], "s", activate);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/snapshots/fb-snapshot-list.ui");
  gtk_widget_class_bind_template_child (widget_class, FbSnapshotList, rows);
  gtk_widget_class_bind_template_child (widget_class, FbSnapshotList, message);
  gtk_widget_class_bind_template_callback (widget_class, on_take_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_find_clicked);
}

static void
fb_snapshot_list_init (FbSnapshotList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
fb_snapshot_list_new (FbSession *session)
{
  FbSnapshotList *self = g_object_new (FB_TYPE_SNAPSHOT_LIST, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_swapped (session, "snapshots-changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (session, "event-logged", G_CALLBACK (on_event_logged), self);
  fill (self);
  return GTK_WIDGET (self);
}
