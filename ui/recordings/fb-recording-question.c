#include "ui/recordings/fb-recording-question.h"

#include "engine/exchange/fb-stamp.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define WIDTH 660
#define HEIGHT 440

static GtkWidget *
make_widget (FbRecording *recording, guint column, gpointer user_data)
{
  FbRecordingQuestion *self = user_data;

  g_ptr_array_set_size (self->widgets, (int) recording->n_columns);
  return self->widgets->pdata[column] = self->func (recording, column, self->user_data);
}

void
fb_recording_question_withdraw (GtkWidget *changed)
{
  GtkRoot *root = gtk_widget_get_root (changed);

  if (root != NULL && gtk_widget_get_visible (GTK_WIDGET (root)))
    fb_question_refuse (FB_QUESTION (root), NULL);
}

/* Between two recordings there is always none. */
static void
on_changed (FbRecordingView *view, FbRecordingQuestion *self)
{
  if (fb_recording_view_get_recording (view) == NULL)
    g_ptr_array_set_size (self->widgets, 0);
  fb_recording_question_withdraw (GTK_WIDGET (view));
}

void
fb_recording_question_init (FbRecordingQuestion *self, FbQuestion *question, const char *start,
                            FbColumnWidgetFunc func, gpointer user_data)
{
  *self = (FbRecordingQuestion){
    .page = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                          "margin-start", 3, "margin-end", 3, "margin-top", 3, "margin-bottom", 3, NULL),
    .view = FB_RECORDING_VIEW (fb_recording_view_new ()),
    .widgets = g_ptr_array_new (),
    .func = func,
    .user_data = user_data,
  };
  fb_recording_view_set_column_func (self->view, make_widget, self);
  g_signal_connect (self->view, "changed", G_CALLBACK (on_changed), self);
  gtk_box_append (self->page, GTK_WIDGET (self->view));
  fb_question_add (question, NULL,
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->page, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, "width-request", WIDTH, "height-request", HEIGHT, NULL));
  self->start = fb_question_add_entry (question, _ ("First row at"), start);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->start), _ ("Now"));
  gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
}

void
fb_recording_question_clear (FbRecordingQuestion *self)
{
  g_clear_pointer (&self->widgets, g_ptr_array_unref);
}

static gboolean
parse_start (const char *text, gint64 *start_us, GError **error)
{
  g_autofree char *word = fb_entry_to_word (text, NULL);
  double seconds = -1;
  FbStamp stamp;

  if (fb_stamp_parse (text, &stamp) && !stamp.has_date)
    seconds = (double) stamp.clock_ns / FB_SECOND_NS;
  else if (word != NULL)
    fb_parse_duration (word, &seconds);
  if (!(seconds >= 0 && seconds * G_USEC_PER_SEC <= FB_MAX_TIME_US))
    return fb_refuse (error,
                      _ ("“%s” is not a time of the simulation. Write one such as 90, 2min or 00:12:30, or "
                         "nothing for now."),
                      text);
  *start_us = llround (seconds * G_USEC_PER_SEC);
  return TRUE;
}

FbRecording *
fb_recording_question_read (FbRecordingQuestion *self, FbSession *session, gint64 *start_us, GError **error)
{
  FbRecording *recording = fb_recording_view_get_recording (self->view);
  g_autofree char *start = recording != NULL ? fb_question_dup_answer (self->start) : NULL;

  *start_us = fb_session_get_status (session)->time_us;
  if (recording == NULL)
    fb_refuse (error, _ ("Choose a file that can be read."));
  return recording != NULL && (*start == '\0' || parse_start (start, start_us, error)) ? recording : NULL;
}
