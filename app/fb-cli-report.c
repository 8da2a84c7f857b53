/* `lesson report` and `lesson results`. They open the project as the window does, since its history is
 * needed. */
#include "app/fb-cli.h"
#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-score-table.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-local-session.h"
#include "engine/session/fb-session-questions.h"

#include <glib/gi18n-lib.h>

#ifdef FB_HAVE_DRAWING
#include "canvas/report/fb-report-fetch.h"
#endif

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  g_set_object ((GAsyncResult **) slot, result);
}

static void
wait_for (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static FbSession *
open_project (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  fb_local_session_open (file, NULL, keep_result, &result);
  wait_for (&result);
  return fb_local_session_open_finish (result, error);
}

/* Takes @session, which may be NULL, and returns the exit status. */
static int
finish (FbSession *session, const GError *error)
{
  g_autoptr (GAsyncResult) result = NULL;

  if (session != NULL)
    {
      fb_session_close (session, keep_result, &result);
      wait_for (&result);
      g_object_unref (session);
    }
  return error != NULL ? fb_cli_refused (error) : 0;
}

static gboolean
write_results (FbSession *session, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GVariant) results = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GFile) file = NULL;
  g_autofree char *table = NULL;

  fb_session_ask (session, FB_ASK_RESULTS, NULL, NULL, keep_result, &result);
  wait_for (&result);
  results = fb_session_ask_finish (session, result, error);
  if (results == NULL)
    return FALSE;
  table = fb_score_table_print (results);
  if (path == NULL)
    {
      g_print ("%s", table);
      return TRUE;
    }
  bytes = fb_csv_encode (table, NULL, error);
  file = g_file_new_for_path (path);
  return bytes != NULL && fb_file_write_bytes (file, bytes, error);
}

int
fb_cli_lesson_results (char **words)
{
  g_autoptr (GError) error = NULL;
  FbSession *session;

  if (words[0] == NULL || g_strv_length (words) > 2)
    return fb_cli_wrong_call (_ ("After results, name a project, and perhaps a file to write."));
  if (words[1] != NULL && !g_str_has_suffix (words[1], ".csv"))
    return fb_cli_wrong_call (_ ("The name of the file to write must end in .csv."));
  session = open_project (words[0], &error);
  if (session != NULL)
    write_results (session, words[1], &error);
  return finish (session, error);
}

#ifdef FB_HAVE_DRAWING

static gboolean
write_report (FbSession *session, guint number, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbDocument) document = NULL;

  fb_report_fetch (session, number, NULL, keep_result, &result);
  wait_for (&result);
  document = fb_report_fetch_finish (result, error);
  return document != NULL && fb_document_save (document, file, error);
}

int
fb_cli_lesson_report (char **words)
{
  g_autoptr (GError) error = NULL;
  FbSession *session;
  gint64 number;

  if (g_strv_length (words) != 3)
    return fb_cli_wrong_call (
        _ ("After report, name a project, the number of a result, and a file to write."));
  if (!fb_cli_check_text ((char *[]){ words[1], NULL }, &error) ||
      !fb_read_integer ("report", words[1], 1, G_MAXINT, &number, &error) ||
      !fb_document_check_name (words[2], &error))
    return fb_cli_wrong_call (error->message);
  session = open_project (words[0], &error);
  if (session != NULL)
    write_report (session, (guint) number, words[2], &error);
  return finish (session, error);
}

#else

int
fb_cli_lesson_report (char **words)
{
  return fb_cli_wrong_call (_ ("This build cannot draw. Use one that has the window."));
}

#endif
