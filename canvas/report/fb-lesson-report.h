/* The report of one attempt at a lesson. */
#pragma once

#include "canvas/report/fb-document.h"
#include "engine/model/fb-model.h"
#include "engine/training/fb-score.h"

/* The variables that the objectives concern, as far as @model has them, each once.
 * Returns: (transfer full): of FbRef. */
GArray *fb_lesson_report_list_variables (const FbScore *score, const FbModel *model);

/* For the thread of @model. @past has columns of those variables over the attempt, or is NULL. */
FbDocument *fb_lesson_report_new (const FbScore *score, const char *project, const FbModel *model,
                                  const FbPast *past);
