/* What drawing and playing both ask: a recording, what each column is for, and when its first row is. */
#pragma once

#include "ui/fb-question.h"
#include "ui/recordings/fb-recording-view.h"

typedef struct
{
  GtkBox *page; /* scrolls, and has the view */
  FbRecordingView *view;
  GtkEditable *start;
  GPtrArray *widgets; /* by column: what `func` made, or NULL */

  FbColumnWidgetFunc func;
  gpointer user_data;
} FbRecordingQuestion;

/* Adds its lines to @question, whose data must own @self. An empty start means now. */
void fb_recording_question_init (FbRecordingQuestion *self, FbQuestion *question, const char *start,
                                 FbColumnWidgetFunc func, gpointer user_data);
void fb_recording_question_clear (FbRecordingQuestion *self);

/* Takes away the refusal, once the widget of a column has @changed. */
void fb_recording_question_withdraw (GtkWidget *changed);

/* Returns: (transfer none): the recording, or NULL if an answer is missing or wrong. */
FbRecording *fb_recording_question_read (FbRecordingQuestion *self, FbSession *session, gint64 *start_us,
                                         GError **error);
