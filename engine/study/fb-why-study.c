#include "engine/study/fb-why-study.h"

GVariant *
fb_why_study_run (FbStudy *study, GVariant *request, GError **error)
{
  g_autoptr (FbPlantCopy) copy = fb_study_open_copy (study, error);
  g_autoptr (FbWhy) why = NULL;
  FbRef subject;

  if (copy != NULL && fb_model_resolve (copy->model, g_variant_get_string (request, NULL), &subject, error))
    why = fb_why_explain (fb_study_open_tape (study, copy), subject, error);
  return why != NULL ? fb_why_encode (why) : NULL;
}
