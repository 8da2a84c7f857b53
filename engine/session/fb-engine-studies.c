/* The kinds of study. One that needs only frames is in engine/study; one that needs commands is here. */
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-engine-private.h"
#include "engine/study/fb-ahead.h"
#include "engine/study/fb-steady.h"
#include "engine/study/fb-why-study.h"
#include "engine/tuning/fb-fit.h"
#include "engine/tuning/fb-tune.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *kind, *request_type;
  FbUserRole least; /* a copy has the malfunctions and the triggers, so no study is for a trainee */
  FbStudyFunc run;
  GVariant *(*make_context) (FbEngine *self); /* on the control thread; or NULL */
  gboolean looks_back;
} studies[] = {
  { FB_STUDY_AHEAD, FB_AHEAD_REQUEST_TYPE, FB_INSTRUCTOR, fb_engine_look_ahead, fb_engine_list_presses },
  { FB_STUDY_FIT, FB_FIT_REQUEST_TYPE, FB_ENGINEER, fb_fit_run, .looks_back = TRUE },
  { FB_STUDY_STEP_FIT, FB_STEP_FIT_REQUEST_TYPE, FB_ENGINEER, fb_step_fit_run },
  { FB_STUDY_LESSON_CHECK, "(s)", FB_INSTRUCTOR, fb_engine_check_lesson, fb_engine_print_for_check },
  { FB_STUDY_STEADY, FB_STEADY_REQUEST_TYPE, FB_INSTRUCTOR, fb_steady_run },
  { FB_STUDY_TUNE, FB_TUNE_REQUEST_TYPE, FB_ENGINEER, fb_engine_tune, fb_engine_list_presses },
  { FB_STUDY_TUNE_PID, FB_TUNE_PID_REQUEST_TYPE, FB_ENGINEER, fb_tune_pid_run },
  { FB_STUDY_WHY, FB_WHY_REQUEST_TYPE, FB_INSTRUCTOR, fb_why_study_run, .looks_back = TRUE },
};

static GVariant *
refuse (FbStudy *study, GVariant *request, GError **error)
{
  const char *message;
  int code;

  g_variant_get (fb_study_get_context (study), "(i&s)", &code, &message);
  g_set_error_literal (error, FB_ERROR, code, message);
  return NULL;
}

/* It copies nothing of the plant. */
static FbStudy *
make_refusal (GVariant *request, const GError *error)
{
  g_autoptr (FbModel) empty = fb_model_new ();

  return fb_study_new (refuse, request, empty, fb_state_new (1),
                       g_variant_new ("(is)", error->code, error->message));
}

static gboolean
check_trial (FbEngine *self, GVariant *request, GError **error)
{
  g_autoptr (FbScript) script = NULL;
  const char *trial;
  int line;

  g_variant_get (request, "(xas&sb)", NULL, NULL, &trial, NULL);
  script = fb_script_parse (trial, -1, &line, error);
  return script != NULL && fb_user_may_submit (self->user, self->model, script, &line, error);
}

FbStudy *
fb_engine_make_study (FbEngine *self, const char *kind, GVariant *request)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (studies); i++)
    if (g_str_equal (studies[i].kind, kind) &&
        g_variant_is_of_type (request, G_VARIANT_TYPE (studies[i].request_type)))
      {
        FbStudy *study;

        if (!fb_user_check_role (self->user, studies[i].least, kind, &error) ||
            (g_str_equal (kind, FB_STUDY_AHEAD) && !check_trial (self, request, &error)))
          return make_refusal (request, error);
        study = fb_study_new (studies[i].run, request, self->model, fb_engine_take_snapshot (self),
                              studies[i].make_context != NULL ? studies[i].make_context (self) : NULL);
        if (studies[i].looks_back)
          fb_study_offer_past (study, fb_engine_get_journal (self), self->cues != NULL);
        return study;
      }
  fb_refuse (&error, _ ("This engine has no study “%s” that takes such a request."), kind);
  return make_refusal (request, error);
}
