#include "ui/snapshots/fb-steady-dialog.h"

#include "engine/commands/fb-quote.h"
#include "engine/session/fb-session-study.h"
#include "engine/study/fb-steady.h"
#include "ui/common/fb-lists.h"
#include "ui/fb-question.h"
#include "ui/snapshots/fb-snapshot-list.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

struct _FbSteadyDialog
{
  AdwWindow parent_instance;

  GtkLabel *heading, *detail, *held, *refusal;
  GtkProgressBar *progress;
  GtkListBox *drifts;
  GtkWidget *drifting, *offer, *longer, *again, *keep;
  GtkEditable *snapshot_name, *snapshot_desc;
  GtkCheckButton *restores, *opens;

  FbSession *session;
  GCancellable *cancellable; /* cancelled once the dialog has gone */
  gint64 limit_us;
  GHashTable *to_hold;    /* the names of modules */
  FbSteadyResult *result; /* NULL while it searches */
};

G_DEFINE_FINAL_TYPE (FbSteadyDialog, fb_steady_dialog, ADW_TYPE_WINDOW)

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
show_page (FbSteadyDialog *self, const char *heading, const char *detail, gboolean searches)
{
  gboolean is_steady = self->result && self->result->is_steady, drifts = self->result && !is_steady;

  show_text (self->heading, heading);
  show_text (self->detail, detail);
  show_text (self->held, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), searches);
  gtk_widget_set_visible (self->offer, is_steady);
  gtk_widget_set_visible (self->keep, is_steady);
  gtk_widget_set_visible (self->drifting, drifts);
  gtk_widget_set_visible (self->longer, drifts);
  gtk_widget_set_visible (self->again, !searches && !is_steady);
}

static void
on_hold_toggled (GtkCheckButton *button, FbSteadyDialog *self)
{
  const FbDrift *drift = g_object_get_data (G_OBJECT (button), "drift");

  if (gtk_check_button_get_active (button))
    g_hash_table_add (self->to_hold, g_strdup (drift->module_name));
  else
    g_hash_table_remove (self->to_hold, drift->module_name);
}

static void
add_drift (FbSteadyDialog *self, FbDrift *drift)
{
  g_autofree char *text = fb_drift_describe (drift), *id = g_strconcat ("drift:", drift->tag, NULL);
  g_autofree char *title = g_markup_escape_text (drift->tag, -1), *subtitle = g_markup_escape_text (text, -1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "name", id, "title", title, "subtitle", subtitle,
                                    "activatable", TRUE, NULL);
  GtkWidget *hold = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Hold"), "valign", GTK_ALIGN_CENTER,
                                  "tooltip-text", _ ("Keep this block as it is in the next search"), NULL);

  g_object_set_data (G_OBJECT (hold), "drift", drift);
  g_signal_connect (hold, "toggled", G_CALLBACK (on_hold_toggled), self);
  adw_action_row_add_suffix (row, hold);
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_list_box_append (self->drifts, GTK_WIDGET (row));
}

static void
on_drift_activated (FbSteadyDialog *self, GtkListBoxRow *row)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));

  gtk_widget_activate_action (parent, "win.show-workspace", "s", "model");
  gtk_widget_activate_action (
      parent, "win.show-item", "u",
      g_array_index (self->result->drifts, FbDrift, gtk_list_box_row_get_index (row)).module);
}

static void
show_result (FbSteadyDialog *self)
{
  const FbSteadyResult *result = self->result;
  g_autofree char *clock = fb_format_clock (result->searched_us, 0), *names = g_strjoinv (", ", result->held);
  g_autofree char *held = g_strdup_printf (_ ("Held, or with their clock stopped or noise off: %s"), names);
  g_autofree char *name = fb_snapshots_make_name (self->session, _ ("Steady"));
  g_autofree char *detail =
      result->is_steady
          ? g_strdup_printf (_ ("The copy came to rest in %s of plant time."), clock)
          : g_strdup_printf (
                g_dngettext (GETTEXT_PACKAGE,
                             "After %s of plant time, %u value still moves. Click it to see its block.",
                             "After %s of plant time, %u values still move, the worst first. Click one to "
                             "see its block.",
                             result->n_drifting),
                clock, result->n_drifting);

  show_page (self, result->is_steady ? _ ("Steady State Found") : _ ("The Plant Did Not Come to Rest"),
             detail, FALSE);
  show_text (self->held, *names != '\0' ? held : NULL);
  for (guint i = 0; i < result->drifts->len; i++)
    add_drift (self, &g_array_index (result->drifts, FbDrift, i));
  gtk_editable_set_text (self->snapshot_name, name);
  gtk_widget_grab_focus (result->is_steady ? GTK_WIDGET (self->snapshot_name) : self->again);
}

static void
on_progress (GVariant *progress, gpointer data)
{
  FbSteadyDialog *self = data;
  g_autofree char *searched = NULL, *limit = NULL, *text = NULL;
  gint64 searched_us, limit_us;
  guint n;

  g_variant_get (progress, FB_STEADY_PROGRESS_TYPE, &searched_us, &limit_us, &n);
  searched = fb_format_clock (searched_us, 0);
  limit = fb_format_clock (limit_us, 0);
  text = n > 0 ? g_strdup_printf (_ ("%s of at most %s. Values that still move: %u"), searched, limit, n)
               : g_strdup_printf (_ ("%s of at most %s."), searched, limit);
  show_text (self->held, text);
  gtk_progress_bar_set_fraction (self->progress, (double) searched_us / (double) limit_us);
}

static void
on_searched (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbSteadyDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_study_finish (FB_SESSION (session), result, &error);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (answer)
    {
      self->result = fb_steady_result_decode (answer);
      show_result (self);
      return;
    }

  /* A module to hold may be gone. */
  g_hash_table_remove_all (self->to_hold);
  show_page (self, _ ("The Search Could Not Be Made"), error->message, FALSE);
}

static void
search (FbSteadyDialog *self)
{
  g_autofree gpointer *held = g_hash_table_get_keys_as_array (self->to_hold, NULL);
  FbSteadyRequest request = { self->limit_us, .held = (const char *const *) held };

  fb_empty_list (self->drifts);
  g_clear_pointer (&self->result, fb_steady_result_free);
  show_page (self, _ ("Bringing a Copy to Rest…"),
             _ ("The plant itself is not disturbed, and you can go on working."), TRUE);
  gtk_progress_bar_set_fraction (self->progress, 0);
  fb_session_study (self->session, FB_STUDY_STEADY, fb_steady_request_encode (&request), self->cancellable,
                    on_progress, on_searched, g_object_ref (self));
}

static void
on_longer_clicked (FbSteadyDialog *self)
{
  self->limit_us = MIN (self->limit_us * 10, FB_MAX_TIME_US);
  search (self);
}

static void
on_kept (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbSteadyDialog) self = data;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  gtk_widget_set_sensitive (self->keep, TRUE);
  if (error)
    show_text (self->refusal, error->message);
  else
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_keep_clicked (FbSteadyDialog *self)
{
  g_autofree char *name = fb_question_dup_answer (self->snapshot_name),
                  *desc = fb_question_dup_answer (self->snapshot_desc);
  g_autofree char *saved =
      fb_steady_result_print (self->result, name, desc, gtk_check_button_get_active (self->opens));
  g_autoptr (GString) text = g_string_new (saved);
  g_autoptr (GError) error = NULL;

  if (*name == '\0' || !fb_snapshots_check_name (self->session, name, &error))
    {
      show_text (self->refusal, error ? error->message : _ ("Give the snapshot a name."));
      return;
    }
  if (gtk_check_button_get_active (self->restores))
    fb_append_word (g_string_append (text, "restore "), name);
  gtk_widget_set_sensitive (self->keep, FALSE);
  fb_session_submit (self->session, text->str, FB_SUBMIT_NONE, on_kept, g_object_ref (self));
}

/* The search holds a reference, so a dialog that has been closed is not yet disposed of. */
static void
fb_steady_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (FB_STEADY_DIALOG (widget)->cancellable);
  GTK_WIDGET_CLASS (fb_steady_dialog_parent_class)->unrealize (widget);
}

static void
fb_steady_dialog_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_STEADY_DIALOG);
  G_OBJECT_CLASS (fb_steady_dialog_parent_class)->dispose (object);
}

static void
fb_steady_dialog_finalize (GObject *object)
{
  FbSteadyDialog *self = FB_STEADY_DIALOG (object);

  g_clear_object (&self->session);
  g_object_unref (self->cancellable);
  g_hash_table_unref (self->to_hold);
  g_clear_pointer (&self->result, fb_steady_result_free);
  G_OBJECT_CLASS (fb_steady_dialog_parent_class)->finalize (object);
}

static void
fb_steady_dialog_class_init (FbSteadyDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_steady_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_steady_dialog_finalize;
  widget_class->unrealize = fb_steady_dialog_unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/snapshots/fb-steady-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, detail);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, held);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, refusal);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, drifts);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, drifting);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, offer);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, longer);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, again);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, keep);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, snapshot_name);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, snapshot_desc);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, restores);
  gtk_widget_class_bind_template_child (widget_class, FbSteadyDialog, opens);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, on_longer_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_keep_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_drift_activated);
}

static void
fb_steady_dialog_init (FbSteadyDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_window_set_default_widget (GTK_WINDOW (self), self->keep);
  self->cancellable = g_cancellable_new ();
  self->to_hold = fb_name_table_new (g_free, NULL);
}

GtkWindow *
fb_steady_dialog_new (GtkWindow *parent, FbSession *session)
{
  FbSteadyDialog *self = g_object_new (FB_TYPE_STEADY_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  self->limit_us = fb_steady_get_usual_limit_us (fb_session_get_model (session));
  search (self);
  return GTK_WINDOW (self);
}
