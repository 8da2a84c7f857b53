#include "ui/recordings/fb-recording-view.h"

#include "ui/common/fb-chooser.h"
#include "ui/common/fb-encodings.h"
#include "ui/common/fb-lists.h"
#include "ui/recordings/fb-column-row.h"
#include "widgets-lib/fb-time-window.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_SHOWN_COLUMNS 200
#define MAX_SHOWN_NOTES 6

struct _FbRecordingView
{
  GtkBox parent_instance;

  AdwActionRow *file_row;
  AdwExpanderRow *format_row;
  GtkSpinner *spinner;
  AdwComboRow *encoding, *date_order;
  GtkEditable *time;
  GtkLabel *remarks;
  GtkListBox *columns;

  GFile *file;           /* or NULL */
  GCancellable *reading; /* or NULL */
  FbRecording *recording;
  FbColumnWidgetFunc column_func;
  gpointer column_data;
};

G_DEFINE_FINAL_TYPE (FbRecordingView, fb_recording_view, GTK_TYPE_BOX)

/* ---- Showing ---- */

/* Takes @text, which is plain. */
static void
set_text (gpointer row, const char *property, char *text)
{
  g_autofree char *plain = text;
  g_autofree char *markup = g_markup_escape_text (plain != NULL ? plain : "", -1);

  g_object_set (row, property, markup, NULL);
}

static char *
describe_extent (const FbRecording *recording)
{
  g_autofree char *span =
      fb_format_span (llround (recording->times_s[recording->n_rows - 1] * G_USEC_PER_SEC), 4);
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   g_dngettext (GETTEXT_PACKAGE, "%u row over %s", "%u rows over %s", recording->n_rows),
                   recording->n_rows, span);
  if (recording->first_time != NULL)
    g_string_append_printf (text, _ (", from %s to %s"), recording->first_time, recording->last_time);
  return g_string_free (text, FALSE);
}

static char *
describe_format (const FbRecording *recording)
{
  const char separator[] = { recording->separator, '\0' };

  return g_strdup_printf (_ ("%s between cells, %s. The time is “%s”: %s."),
                          *separator == ','    ? _ ("Commas")
                          : *separator == ';'  ? _ ("Semicolons")
                          : *separator == '\t' ? _ ("Tabs")
                                               : separator,
                          recording->has_decimal_commas ? _ ("decimal commas") : _ ("decimal points"),
                          recording->columns[recording->time_column].name, recording->time_form);
}

static char *
list_notes (const FbRecording *recording)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_notes = 0, n_filled = 0, n_texts = 0;

  for (guint i = 0; i < recording->notes->len; i++)
    g_string_append_printf (text, "%s\n", (char *) g_ptr_array_index (recording->notes, i));
  for (guint i = 0; i < recording->n_columns; i++)
    {
      const FbRecordingColumn *column = &recording->columns[i];

      n_filled += column->n_values > 0;
      n_texts += column->n_values == 0 && column->values != NULL;
      if (column->n_values > 0 && column->note != NULL && n_notes++ < MAX_SHOWN_NOTES)
        g_string_append_printf (text, "%s\n", column->note);
    }
  if (n_texts > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "%u column has no numbers, and is not listed.\n",
                                         "%u columns have no numbers, and are not listed.\n", n_texts),
                            n_texts);
  if (n_filled > MAX_SHOWN_COLUMNS)
    g_string_append_printf (text, _ ("Only the first %d columns are listed.\n"), MAX_SHOWN_COLUMNS);
  return g_strchomp (g_strdup (text->str));
}

static void
list_columns (FbRecordingView *self)
{
  FbRecording *recording = self->recording;
  guint n_shown = 0;

  fb_empty_list (self->columns);
  for (guint i = 0; recording != NULL && i < recording->n_columns && n_shown < MAX_SHOWN_COLUMNS; i++)
    if (recording->columns[i].n_values > 0)
      {
        GtkWidget *suffix =
            self->column_func != NULL ? self->column_func (recording, i, self->column_data) : NULL;

        gtk_list_box_append (self->columns, fb_column_row_new (recording, i, suffix));
        n_shown++;
      }
  gtk_widget_set_visible (GTK_WIDGET (self->columns), n_shown > 0);
}

static char *
dup_title (FbRecordingView *self)
{
  g_autofree char *name = self->file != NULL ? g_file_get_basename (self->file) : NULL;

  if (name != NULL)
    return g_filename_display_name (name);
  if (self->recording == NULL)
    return g_strdup (_ ("No Recording"));
  return g_strdup (self->recording->title != NULL ? self->recording->title : _ ("Recording"));
}

/* Either may be NULL. */
static void
show (FbRecordingView *self, FbRecording *recording, const GError *error)
{
  g_autoptr (FbRecording) before = self->recording;
  g_autofree char *notes = recording != NULL ? list_notes (recording) : NULL;

  self->recording = recording != NULL ? fb_recording_ref (recording) : NULL;
  set_text (self->file_row, "title", dup_title (self));
  set_text (self->file_row, "subtitle",
            recording != NULL ? describe_extent (recording)
                              : g_strdup (self->reading != NULL ? _ ("Reading…")
                                          : error != NULL       ? _ ("Cannot be read")
                                                          : _ ("A table from a historian or a spreadsheet")));
  set_text (self->format_row, "subtitle",
            recording != NULL && self->file != NULL ? describe_format (recording) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->format_row), self->file != NULL);
  gtk_spinner_set_spinning (self->spinner, self->reading != NULL);
  gtk_label_set_text (self->remarks, error != NULL ? error->message : notes != NULL ? notes : "");
  gtk_widget_set_css_classes (GTK_WIDGET (self->remarks),
                              (const char *[]){ error != NULL ? "error" : "warning", NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), *gtk_label_get_text (self->remarks) != '\0');
  if (error != NULL && (error->domain == FB_RECORDING_ERROR || error->domain == G_CONVERT_ERROR))
    adw_expander_row_set_expanded (self->format_row, TRUE);
  else if (recording != NULL)
    adw_expander_row_set_expanded (self->format_row, FALSE);
  list_columns (self);
  if (before != recording)
    g_signal_emit_by_name (self, "changed");
}

/* ---- Reading ---- */

typedef struct
{
  FbRecordingOptions options;
  char *time;
} Job;

static void
job_free (gpointer data)
{
  g_free (((Job *) data)->time);
  g_free (data);
}

static void
work (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  FbRecording *recording = fb_recording_load (file, &((Job *) data)->options, cancellable, &error);

  if (recording != NULL)
    g_task_return_pointer (task, recording, (GDestroyNotify) fb_recording_unref);
  else
    g_task_return_error (task, error);
}

/* After a cancellation, the view may be gone. */
static void
on_read (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRecording) recording = g_task_propagate_pointer (G_TASK (result), &error);
  FbRecordingView *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->reading);
  show (self, recording, error);
}

static void
stop_reading (FbRecordingView *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static void
read_file (FbRecordingView *self)
{
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (self->file == NULL)
    return;
  job = g_new (Job, 1);
  job->time = g_strstrip (g_strdup (gtk_editable_get_text (self->time)));
  job->options = (FbRecordingOptions){ fb_encodings_get_name (adw_combo_row_get_selected (self->encoding)),
                                       *job->time != '\0' ? job->time : NULL,
                                       adw_combo_row_get_selected (self->date_order) };
  stop_reading (self);
  self->reading = g_cancellable_new ();
  task = g_task_new (self->file, self->reading, on_read, self);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, work);
  show (self, NULL, NULL);
}

/* An order that was stated for one file would silently misread the next. */
static void
load (FbRecordingView *self, GFile *file)
{
  g_autoptr (GFile) before = g_steal_pointer (&self->file);

  if (before != NULL && !g_file_equal (before, file))
    {
      adw_combo_row_set_selected (self->encoding, 0);
      adw_combo_row_set_selected (self->date_order, FB_DATE_ORDER_UNSTATED);
      gtk_editable_set_text (self->time, "");
    }
  self->file = g_object_ref (file);
  read_file (self);
}

static void
on_chosen (GtkWindow *parent, GFile *file, gpointer self)
{
  if (gtk_widget_get_root (self) != NULL)
    load (self, file);
}

void
fb_recording_view_choose (FbRecordingView *self)
{
  g_autoptr (GFile) folder = self->file != NULL ? g_file_get_parent (self->file) : NULL;

  fb_choose_file (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
      &(FbChoosing){ _ ("Open Recording"), NULL, _ ("Recordings"), { "csv", "tsv", "txt" }, folder },
      on_chosen, g_object_ref (self), g_object_unref);
}

void
fb_recording_view_set_recording (FbRecordingView *self, FbRecording *recording)
{
  stop_reading (self);
  g_clear_object (&self->file);
  show (self, recording, NULL);
}

FbRecording *
fb_recording_view_get_recording (FbRecordingView *self)
{
  return self->recording;
}

void
fb_recording_view_set_column_func (FbRecordingView *self, FbColumnWidgetFunc func, gpointer user_data)
{
  self->column_func = func;
  self->column_data = user_data;
  list_columns (self);
}

/* ---- The object ---- */

GtkWidget *
fb_recording_view_new (void)
{
  return g_object_new (FB_TYPE_RECORDING_VIEW, NULL);
}

static void
fb_recording_view_dispose (GObject *object)
{
  FbRecordingView *self = FB_RECORDING_VIEW (object);

  stop_reading (self);
  g_clear_object (&self->file);
  g_clear_pointer (&self->recording, fb_recording_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_RECORDING_VIEW);
  G_OBJECT_CLASS (fb_recording_view_parent_class)->dispose (object);
}

static void
fb_recording_view_class_init (FbRecordingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_recording_view_dispose;
  g_signal_new ("changed", FB_TYPE_RECORDING_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/recordings/fb-recording-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, file_row);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, format_row);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, spinner);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, encoding);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, date_order);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, time);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, remarks);
  gtk_widget_class_bind_template_child (widget_class, FbRecordingView, columns);
  gtk_widget_class_bind_template_callback (widget_class, fb_recording_view_choose);
  gtk_widget_class_bind_template_callback (widget_class, read_file);
}

static void
fb_recording_view_init (FbRecordingView *self)
{
  g_autoptr (GListModel) encodings = fb_encodings_list ();

  gtk_widget_init_template (GTK_WIDGET (self));
  adw_combo_row_set_model (self->encoding, encodings);
  show (self, NULL, NULL);
}
