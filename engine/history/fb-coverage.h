/* Which of a model's variables the history records. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct
{
  FbRef variable;
  FbRef output; /* the one that it is the tag of, if any */
} FbCovered;

/* Those in trends and watch lists; then, until there are @n_wanted, named ones and then outputs, in order
 * of ID. Never more than @n_most. Returns: (transfer full): of FbCovered. */
GArray *fb_coverage_choose (const FbModel *model, guint n_wanted, guint n_most);

/* Whether @changes may change that choice. */
gboolean fb_coverage_is_touched (const FbChanges *changes);

/* The variable under which the past of @variable is kept. */
FbRef fb_coverage_resolve (const FbModel *model, FbRef variable);
