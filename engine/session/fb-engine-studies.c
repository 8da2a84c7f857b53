/* The kinds of study. One that needs only frames is in engine/study; one that needs commands is here. */
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-engine-private.h"
#include "engine/study/fb-ahead.h"
#include "engine/study/fb-steady.h"
#include "engine/study/fb-why-study.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *kind, *request_type;
  FbStudyFunc run;
  GVariant *(*make_context) (FbEngine *self); /* on the control thread; or NULL */
  gboolean looks_back;
} studies[] = {
  { FB_STUDY_AHEAD, FB_AHEAD_REQUEST_TYPE, fb_engine_look_ahead, fb_engine_list_presses },
  { FB_STUDY_LESSON_CHECK, "(s)", fb_engine_check_lesson, fb_engine_print_for_check },
  { FB_STUDY_STEADY, FB_STEADY_REQUEST_TYPE, fb_steady_run },
  { FB_STUDY_WHY, FB_WHY_REQUEST_TYPE, fb_why_study_run, .looks_back = TRUE },
};

static GVariant *
refuse (FbStudy *study, GVariant *request, GError **error)
{
  fb_refuse (error, _ ("This engine has no study “%s” that takes such a request."),
             g_variant_get_string (fb_study_get_context (study), NULL));
  return NULL;
}

FbStudy *
fb_engine_make_study (FbEngine *self, const char *kind, GVariant *request)
{
  FbState *state = fb_engine_take_snapshot (self);

  for (guint i = 0; i < G_N_ELEMENTS (studies); i++)
    if (g_str_equal (studies[i].kind, kind) &&
        g_variant_is_of_type (request, G_VARIANT_TYPE (studies[i].request_type)))
      {
        FbStudy *study =
            fb_study_new (studies[i].run, request, self->model, state,
                          studies[i].make_context != NULL ? studies[i].make_context (self) : NULL);

        if (studies[i].looks_back)
          fb_study_offer_past (study, fb_engine_get_journal (self), self->cues != NULL);
        return study;
      }
  return fb_study_new (refuse, request, self->model, state, g_variant_new_string (kind));
}
