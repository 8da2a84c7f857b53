#include "tests/tuning/fb-tuner.h"

FbTuneResult *
fb_tune_try (FbRig *rig, const char *kind, GVariant *request, GError **error)
{
  g_autoptr (FbStudy) study = fb_engine_make_study (fb_rig_get_engine (rig), kind, request);
  g_autoptr (GError) refusal = NULL;
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, error != NULL ? error : &refusal);

  g_assert_no_error (refusal);
  return answer != NULL ? fb_tune_result_decode (answer) : NULL;
}

FbTuneResult *
fb_tune_pid (FbRig *rig, const char *name, double speed, FbPidForm form)
{
  FbTunePidRequest request = { name, speed, form, FB_TUNE_USUAL_SEED };

  return fb_tune_try (rig, FB_STUDY_TUNE_PID, fb_tune_pid_request_encode (&request), NULL);
}

void
fb_tune_assert_refused (FbRig *rig, const char *kind, GVariant *request, const char *word)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbTuneResult) result = fb_tune_try (rig, kind, request, &error);

  if (error == NULL || strstr (error->message, word) == NULL)
    g_test_fail_printf ("Wanted a refusal with “%s”, and got: %s", word,
                        error != NULL ? error->message : "none");
}

gboolean
fb_tune_has_note (const FbTuneResult *result, const char *word)
{
  g_autofree char *notes = g_strjoinv ("\n", result->notes);

  return strstr (notes, word) != NULL;
}
