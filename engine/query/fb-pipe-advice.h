/* The part of fb-advice.h that is about pipes. */
#pragma once

#include "engine/query/fb-advice.h"

/* Appends to @advice, of FbAdvice: loose ends first, and then what is wrong with whole networks. */
void fb_model_add_pipe_advice (const FbModel *model, GArray *advice);

/* Returns: (transfer full). */
char *fb_pipe_advice_dup_text (const FbAdvice *self, const FbModel *model);
