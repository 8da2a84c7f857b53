/* The window in which lessons, or malfunctions, are listed, made and changed. */
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/common/fb-windows.h"
#include "ui/inspector/fb-form.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/lessons/fb-training-forms.h"
#include "ui/lessons/fb-training-page.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_TRAINING_EDITOR (fb_training_editor_get_type ())
G_DECLARE_FINAL_TYPE (FbTrainingEditor, fb_training_editor, FB, TRAINING_EDITOR, AdwWindow)

struct _FbTrainingEditor
{
  AdwWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkListBox *list;
  AdwBin *holder;
  GtkWidget *new_button, *record_button, *delete_button;

  FbSession *session;
  FbItemKind kind;
  FbId shown; /* or 0 */
  gboolean is_filling;
  gboolean has_warned; /* that closing loses an entry */
};

G_DEFINE_FINAL_TYPE (FbTrainingEditor, fb_training_editor, ADW_TYPE_WINDOW)

static const FbItem *
get_item (FbTrainingEditor *self, FbId id)
{
  return fb_model_get (fb_session_get_model (self->session), id);
}

static gboolean
is_open (FbTrainingEditor *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self));
}

static void
toast (FbTrainingEditor *self, const char *text)
{
  AdwToast *note = fb_toast_new (text);

  adw_toast_set_priority (note, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (self->toasts, note);
}

/* Sends what is typed in the fields of @widget. Returns one whose entry has been refused, or NULL. */
static GtkWidget *
flush (GtkWidget *widget)
{
  GtkWidget *refused = NULL;

  if (FB_IS_FIELD (widget))
    {
      fb_field_flush (FB_FIELD (widget));
      return fb_field_is_refused (FB_FIELD (widget)) ? widget : NULL;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = flush (child);

      refused = refused ? refused : found;
    }
  return refused;
}

/* ---- The list ---- */

static GtkWidget *
make_empty_page (FbTrainingEditor *self)
{
  if (self->kind == FB_ITEM_LESSON)
    return g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("No Lessons Yet"), "description",
                         _ ("Choose New Lesson, and fill in its forms. Or play it through once, with its "
                            "malfunctions and the right actions, and choose Record from This Run."),
                         NULL);
  return g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("No Malfunctions Yet"), "description",
                       _ ("Choose New Malfunction to prepare one that an instructor or a lesson can give by "
                          "name, such as a pump trip or a drifting transmitter."),
                       NULL);
}

static void
show_page (FbTrainingEditor *self, const FbItem *item)
{
  FbId id = item ? item->id : 0;

  if (id == self->shown && adw_bin_get_child (self->holder))
    return;
  flush (GTK_WIDGET (self->holder));
  self->shown = id;
  adw_bin_set_child (self->holder,
                     item ? fb_training_page_new (self->session, item) : make_empty_page (self));
  gtk_widget_set_sensitive (self->delete_button, item != NULL);
}

static void
on_row_selected (FbTrainingEditor *self, GObject *row)
{
  if (row && !self->is_filling)
    show_page (self, get_item (self, GPOINTER_TO_UINT (g_object_get_data (row, "id"))));
}

static GtkListBoxRow *
ensure_row (FbTrainingEditor *self, int index)
{
  if (!gtk_list_box_get_row_at_index (self->list, index))
    {
      GtkWidget *lines = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL);

      fb_add_label (lines, NULL, NULL);
      fb_add_label (lines, NULL, "dim-label caption");
      gtk_list_box_append (self->list, lines);
    }
  return gtk_list_box_get_row_at_index (self->list, index);
}

/* Rows are used again, since a click on one may be under way when leaving a field makes an edit. */
static void
fill (FbTrainingEditor *self)
{
  g_autoptr (GPtrArray) items = fb_training_list_by_title (fb_session_get_model (self->session), self->kind);

  if (!get_item (self, self->shown))
    show_page (self, items->len > 0 ? items->pdata[0] : NULL);
  self->is_filling = TRUE;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, (int) items->len));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < items->len; i++)
    {
      const FbItem *item = items->pdata[i];
      GtkListBoxRow *row = ensure_row (self, (int) i);

      g_object_set_data (G_OBJECT (row), "id", GUINT_TO_POINTER (item->id));
      fb_show_text (gtk_widget_get_first_child (gtk_list_box_row_get_child (row)),
                    fb_training_get_title (item));
      fb_show_remark (gtk_widget_get_last_child (gtk_list_box_row_get_child (row)),
                      item->desc ? item->name : NULL);
      if (item->id == self->shown)
        gtk_list_box_select_row (self->list, row);
    }
  self->is_filling = FALSE;
}

static void
reveal (FbTrainingEditor *self, const FbItem *item)
{
  if (!item)
    return;
  show_page (self, fb_item_is_training_detail (item) ? get_item (self, item->parent) : item);
  fill (self);
  fb_training_page_reveal (adw_bin_get_child (self->holder), item);
}

/* ---- Commands ---- */

typedef struct
{
  FbTrainingEditor *editor;
  char *name; /* of the item to show afterwards, or NULL */
  FbId doomed;
} Change;

static Change *
change_new (FbTrainingEditor *self)
{
  flush (GTK_WIDGET (self->holder));
  return g_memdup2 (&(Change){ g_object_ref (self), NULL, self->shown }, sizeof (Change));
}

static void
on_changed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Change *change = data;
  g_autoptr (FbTrainingEditor) self = change->editor;
  g_autofree char *name = change->name;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (error && is_open (self))
    toast (self, error->message);
  else if (name && is_open (self))
    reveal (self, fb_model_find (fb_session_get_model (self->session), name));
}

static char *
build_addition (const FbModel *model, gpointer data, GError **error)
{
  Change *change = data;
  FbItemKind kind = change->editor->kind;

  change->name = fb_model_make_name (model, kind == FB_ITEM_LESSON ? "Lesson-1" : "Malfunction-1");
  return g_strjoin (" ", fb_item_kind_name (kind), change->name, NULL);
}

static char *
build_deletion (const FbModel *model, gpointer data, GError **error)
{
  const FbItem *item = fb_model_get (model, ((Change *) data)->doomed);

  return item ? g_strconcat ("delete ", item->name, NULL) : NULL;
}

static void
on_new_clicked (FbTrainingEditor *self)
{
  fb_session_submit_built (self->session, build_addition, FB_SUBMIT_NONE, on_changed, change_new (self));
}

static void
on_delete_clicked (FbTrainingEditor *self)
{
  fb_session_submit_built (self->session, build_deletion, FB_SUBMIT_NONE, on_changed, change_new (self));
}

static void
on_drafted (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbTrainingEditor) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) draft = fb_session_ask_finish (FB_SESSION (session), result, &error);
  const char *commands;
  Change *change;

  if (!is_open (self))
    return;
  if (!draft)
    {
      toast (self, error->message);
      return;
    }
  change = change_new (self);
  g_variant_get (draft, "(s&s)", &change->name, &commands);
  fb_session_submit (self->session, commands, FB_SUBMIT_NONE, on_changed, change);
}

static void
on_record_clicked (FbTrainingEditor *self)
{
  fb_session_ask (self->session, FB_ASK_LESSON_DRAFT, g_variant_new ("(s)", ""), NULL, on_drafted,
                  g_object_ref (self));
}

static void
activate (GtkWidget *widget, const char *action, GVariant *text)
{
  FbTrainingEditor *self = FB_TRAINING_EDITOR (widget);

  if (text)
    toast (self, g_variant_get_string (text, NULL));
  else
    fb_session_submit (self->session, action + strlen ("win."), FB_SUBMIT_NONE, on_changed,
                       change_new (self));
}

static void
on_status_changed (FbTrainingEditor *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.undo",
                                 fb_session_get_status (self->session)->can_undo);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.redo",
                                 fb_session_get_status (self->session)->can_redo);
}

/* ---- Closing, once what was typed has been answered ---- */

static char *
build_nothing (const FbModel *model, gpointer data, GError **error)
{
  return NULL;
}

static void
on_settled (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbTrainingEditor) self = data;
  GtkWidget *refused = is_open (self) && !self->has_warned ? flush (GTK_WIDGET (self->holder)) : NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, NULL);
  if (refused)
    {
      self->has_warned = TRUE;
      gtk_widget_grab_focus (refused);
      toast (self, _ ("An entry was refused. Mend it, or close again to leave it out."));
    }
  else if (is_open (self))
    gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
fb_training_editor_close_request (GtkWindow *window)
{
  FbTrainingEditor *self = FB_TRAINING_EDITOR (window);

  flush (GTK_WIDGET (self->holder));
  fb_session_submit_built (self->session, build_nothing, FB_SUBMIT_NONE, on_settled, g_object_ref (self));
  return GDK_EVENT_STOP;
}

static void
on_model_changed (FbTrainingEditor *self)
{
  self->has_warned = FALSE;
  fill (self);
}

static void
fb_training_editor_dispose (GObject *object)
{
  FbTrainingEditor *self = FB_TRAINING_EDITOR (object);

  self->is_filling = TRUE;
  g_signal_handlers_disconnect_by_data (self->session, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_TRAINING_EDITOR);
  G_OBJECT_CLASS (fb_training_editor_parent_class)->dispose (object);
}

static void
fb_training_editor_finalize (GObject *object)
{
  g_object_unref (FB_TRAINING_EDITOR (object)->session);
  G_OBJECT_CLASS (fb_training_editor_parent_class)->finalize (object);
}

static void
fb_training_editor_class_init (FbTrainingEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_training_editor_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_training_editor_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = fb_training_editor_close_request;
  gtk_widget_class_install_action (widget_class, "win.toast", "s", activate);
  gtk_widget_class_install_action (widget_class, "win.undo", NULL, activate);
  gtk_widget_class_install_action (widget_class, "win.redo", NULL, activate);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "win.redo",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/lessons/fb-training-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, toasts);
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, list);
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, holder);
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, new_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, record_button);
  gtk_widget_class_bind_template_child (widget_class, FbTrainingEditor, delete_button);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_new_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_record_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_delete_clicked);
}

static void
fb_training_editor_init (FbTrainingEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
present (GtkWidget *parent, FbSession *session, FbItemKind kind, FbId id)
{
  gboolean is_lesson = kind == FB_ITEM_LESSON;
  FbTrainingEditor *self =
      g_object_new (FB_TYPE_TRAINING_EDITOR, "transient-for", gtk_widget_get_root (parent), "title",
                    is_lesson ? _ ("Lessons") : _ ("Malfunctions"), NULL);

  self->session = g_object_ref (session);
  self->kind = kind;
  gtk_button_set_label (GTK_BUTTON (self->new_button),
                        is_lesson ? _ ("_New Lesson") : _ ("_New Malfunction"));
  gtk_button_set_label (GTK_BUTTON (self->delete_button),
                        is_lesson ? _ ("Delete Lesson") : _ ("Delete Malfunction"));
  gtk_widget_set_visible (self->record_button, is_lesson);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  on_status_changed (self);
  fill (self);
  gtk_window_present (GTK_WINDOW (self));
  reveal (self, get_item (self, id));
}

void
fb_lesson_editor_present (GtkWidget *parent, FbSession *session, FbId id)
{
  present (parent, session, FB_ITEM_LESSON, id);
}

void
fb_malfunction_editor_present (GtkWidget *parent, FbSession *session, FbId id)
{
  present (parent, session, FB_ITEM_MALFUNCTION, id);
}
