/* What is allowed in a model, but is probably a slip. */
#pragma once

#include "engine/model/fb-model.h"

typedef enum
{
  FB_ADVICE_UNITS,   /* a wire between different units */
  FB_ADVICE_UNWIRED, /* a module's inputs, neither optional nor given a number */
  FB_ADVICE_UNUSED,  /* a variable that nothing reads, trends or watches */
  FB_N_ADVICE_KINDS
} FbAdviceKind;

typedef struct
{
  FbAdviceKind kind;
  FbId item; /* in a composite, the member and not its parts */
  int port;  /* for units */
} FbAdvice;

/* By kind, and then by ID. It walks the whole model. Returns: (transfer full): of FbAdvice. */
GArray *fb_model_list_advice (const FbModel *model);

/* What is wrong, and the remedy. @model must be as it was. Returns: (transfer full). */
char *fb_advice_dup_text (const FbAdvice *self, const FbModel *model);
