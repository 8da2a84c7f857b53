#include "tests/engine/fb-calls.h"

#include "engine/session/fb-session-questions.h"
#include "tests/engine/fb-scratch.h"

void
fb_keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

FbSession *
fb_open_local (const char *name, const char *script, GError **error)
{
  g_autoptr (GFile) project = g_file_new_for_path (fb_scratch_path (name));
  g_autoptr (GFile) file =
      script != NULL ? g_file_new_for_path (fb_scratch_write ("script.fbs", script)) : NULL;
  g_autoptr (GAsyncResult) result = NULL;

  if (script != NULL)
    fb_local_session_create (project, file, NULL, fb_keep_result, &result);
  else
    fb_local_session_open (project, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return fb_local_session_open_finish (result, error);
}

gboolean
fb_try_submit (FbSession *session, const char *text, FbSubmitFlags flags, char **output, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  fb_session_submit (session, text, flags, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return fb_session_submit_finish (session, result, output, error);
}

void
fb_submit (FbSession *session, const char *text)
{
  g_autoptr (GError) error = NULL;

  fb_try_submit (session, text, FB_SUBMIT_NONE, NULL, &error);
  g_assert_no_error (error);
}

void
fb_close (FbSession *session)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  fb_session_close (session, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  fb_session_close_finish (session, result, &error);
  g_assert_no_error (error);
}

FbRef
fb_resolve (FbSession *session, const char *tag)
{
  FbRef variable;

  g_assert_true (fb_model_resolve (fb_session_get_model (session), tag, &variable, NULL));
  return variable;
}

GVariant *
fb_ask (FbSession *session, const char *kind, const char *request)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) parsed = g_variant_parse (NULL, request, NULL, NULL, &error);
  GVariant *answer;

  g_assert_no_error (error);
  fb_session_ask (session, kind, parsed, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  answer = fb_session_ask_finish (session, result, &error);
  g_assert_no_error (error);
  return answer;
}
