#include "ui/export/fb-export-dialog.h"

#include "canvas/export/fb-export.h"
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "ui/common/fb-chooser.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define SHOW_PROGRESS_EVERY_MS 200

static const char *const suffixes[] = { "pdf", "svg", "png" };

/* Reference counted, since each step of the dialog and the thread hold it. */
typedef struct
{
  GtkWindow *parent;
  char *project, *model, *name, *path;
  FbId sheet;
  gboolean is_all;
  GtkCheckButton *all;
  GtkDropDown *format;

  GCancellable *cancellable;
  int permille; /* atomic */
  guint timer;
  GtkWindow *waiting; /* or NULL */
} Job;

static void
clear_job (gpointer data)
{
  Job *self = data;

  g_object_unref (self->parent);
  g_object_unref (self->cancellable);
  g_free (self->project);
  g_free (self->model);
  g_free (self->name);
  g_free (self->path);
}

static void
release_job (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_job);
}

/* ---- The thread ---- */

static void
note_progress (guint n_done, guint n_pages, gpointer data)
{
  g_atomic_int_set (&((Job *) data)->permille, (int) (1000 * n_done / n_pages));
}

static void
export_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *self = data;
  g_autoptr (FbModel) model = fb_model_new ();
  g_autoptr (GArray) one = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (FbId)), self->sheet);
  FbExport export = { self->project, self->is_all ? NULL : one, note_progress, self };
  GError *error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (model, self->model, &error);
  g_auto (GStrv) paths = NULL;

  if (edit != NULL)
    {
      fb_edit_keep (edit);
      paths = fb_export_write (&export, model, self->path, cancellable, &error);
    }
  if (paths != NULL)
    g_task_return_int (task, g_strv_length (paths));
  else
    g_task_return_error (task, error);
}

/* ---- The window ---- */

static gboolean
show_progress (gpointer data)
{
  Job *self = data;

  if (self->waiting == NULL && gtk_widget_get_realized (GTK_WIDGET (self->parent)))
    {
      AdwMessageDialog *dialog =
          ADW_MESSAGE_DIALOG (adw_message_dialog_new (self->parent, _ ("Exporting…"), NULL));

      adw_message_dialog_set_extra_child (dialog, gtk_progress_bar_new ());
      adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
      g_signal_connect_object (dialog, "response", G_CALLBACK (g_cancellable_cancel), self->cancellable,
                               G_CONNECT_SWAPPED);
      self->waiting = g_object_ref (GTK_WINDOW (dialog));
      gtk_window_present (self->waiting);
    }
  if (self->waiting != NULL && gtk_widget_get_realized (GTK_WIDGET (self->waiting)))
    gtk_progress_bar_set_fraction (
        GTK_PROGRESS_BAR (adw_message_dialog_get_extra_child (ADW_MESSAGE_DIALOG (self->waiting))),
        g_atomic_int_get (&self->permille) / 1000.0);
  return G_SOURCE_CONTINUE;
}

static void
on_exported (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *self = data;
  g_autoptr (GError) error = NULL;
  int n_files = (int) g_task_propagate_int (G_TASK (result), &error);
  g_autofree char *text =
      error != NULL
          ? g_strdup (error->message)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Exported %d file", "Exported %d files", n_files),
                             n_files);

  g_source_remove (self->timer);
  if (self->waiting != NULL)
    gtk_window_destroy (self->waiting);
  g_clear_object (&self->waiting);
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      gtk_widget_get_realized (GTK_WIDGET (self->parent)))
    gtk_widget_activate_action (GTK_WIDGET (self->parent), "win.toast", "s", text);
  release_job (self);
}

static void
on_chosen (GtkWindow *parent, GFile *file, gpointer data)
{
  Job *self = data;
  g_autoptr (GTask) task = NULL;

  self->path = g_file_get_path (file);
  if (self->path == NULL)
    {
      gtk_widget_activate_action (GTK_WIDGET (parent), "win.toast", "s",
                                  _ ("Export to a folder on this computer."));
      return;
    }
  task = g_task_new (NULL, self->cancellable, on_exported, g_atomic_rc_box_acquire (self));
  self->timer = g_timeout_add (SHOW_PROGRESS_EVERY_MS, show_progress, self);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, export_in_thread);
}

static void
on_answered (AdwMessageDialog *dialog, const char *response, Job *self)
{
  const char *suffix = suffixes[gtk_drop_down_get_selected (self->format)];
  g_autofree char *name = NULL;

  if (!g_str_equal (response, "export"))
    return;
  self->is_all = gtk_check_button_get_active (self->all);
  name = g_strconcat (self->is_all || self->sheet == 0 ? self->project : self->name, ".", suffix, NULL);
  fb_choose_file (self->parent, &(FbChoosing){ _ ("Export Sheets"), name, _ ("Drawings"), { suffix } },
                  on_chosen, g_atomic_rc_box_acquire (self), release_job);
}

static GtkWidget *
make_choices (Job *self)
{
  const char *const formats[] = { _ ("PDF, a page for each sheet"), _ ("SVG, a file for each sheet"),
                                  _ ("PNG, a file for each sheet"), NULL };
  g_autofree char *label = g_strdup_printf (_ ("Only %s"), self->name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *one = gtk_check_button_new_with_label (label);

  self->all = GTK_CHECK_BUTTON (gtk_check_button_new_with_label (_ ("All sheets and composites")));
  self->format = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (formats));
  gtk_check_button_set_group (GTK_CHECK_BUTTON (one), self->all);
  gtk_check_button_set_active (self->all, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->format), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Format"),
                                  -1);
  gtk_widget_set_margin_top (GTK_WIDGET (self->format), 6);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->all));
  gtk_box_append (GTK_BOX (box), one);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->format));
  return box;
}

void
fb_export_dialog_present (GtkWindow *parent, FbSession *session, FbPage current)
{
  const FbItem *sheet = fb_model_get (fb_session_get_model (session), current.sheet);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Export Sheets"),
                                                  _ ("Each sheet is drawn with a title block, on A3, or on "
                                                     "larger paper if it needs that to be readable.")));
  Job *self = g_atomic_rc_box_new0 (Job);

  self->parent = g_object_ref (parent);
  self->project = g_strdup (fb_session_get_title (session));
  self->model = fb_print_model (fb_session_get_model (session));
  self->name = g_strdup (sheet != NULL ? sheet->name : _ ("Main"));
  self->sheet = current.sheet;
  self->cancellable = g_cancellable_new ();

  adw_message_dialog_set_extra_child (dialog, make_choices (self));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "export", _ ("_Export…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "export", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "export");
  g_signal_connect (dialog, "response", G_CALLBACK (on_answered), self);
  g_object_set_data_full (G_OBJECT (dialog), "job", self, release_job);
  gtk_window_present (GTK_WINDOW (dialog));
}
