#include "canvas/report/fb-report-fetch.h"

#include "canvas/report/fb-lesson-report.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-history.h"
#include "engine/session/fb-session-questions.h"

#include <glib/gi18n-lib.h>

static void
compose (GTask *task, const FbPast *past)
{
  FbSession *session = g_task_get_source_object (task);

  g_task_return_pointer (task,
                         fb_lesson_report_new (g_task_get_task_data (task), fb_session_get_title (session),
                                               fb_session_get_model (session), past),
                         (GDestroyNotify) fb_document_unref);
}

/* With no answer from the history, there is still a report. */
static void
on_past (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (FbPast) past = fb_session_read_past_finish (FB_SESSION (session), result, NULL);

  compose (task, past);
}

static void
on_score (GObject *source, GAsyncResult *result, gpointer data)
{
  FbSession *session = FB_SESSION (source);
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (session, result, &error);
  FbScore *score = answer != NULL ? fb_score_from_variant (answer) : NULL;
  g_autoptr (GArray) variables = NULL;

  if (score == NULL)
    {
      if (error == NULL)
        fb_refuse (&error, _ ("There is no lesson to report on. Start one first."));
      g_task_return_error (task, error);
      return;
    }
  g_task_set_task_data (task, score, (GDestroyNotify) fb_score_free);
  variables = fb_lesson_report_list_variables (score, fb_session_get_model (session));
  if (variables->len == 0 || score->end_us <= score->start_us)
    compose (task, NULL);
  else
    fb_session_read_past (
        session, (const FbRef *) variables->data, variables->len,
        &(FbPastQuery){ FB_PAST_COLUMNS, score->start_us, score->end_us, FB_FIGURE_COLUMNS, score->branch },
        g_task_get_cancellable (task), on_past, g_object_ref (task));
}

void
fb_report_fetch (FbSession *session, guint number, GCancellable *cancellable, GAsyncReadyCallback callback,
                 gpointer user_data)
{
  fb_session_ask (session, FB_ASK_REPORT, g_variant_new ("(u)", number), cancellable, on_score,
                  g_task_new (session, cancellable, callback, user_data));
}

FbDocument *
fb_report_fetch_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
