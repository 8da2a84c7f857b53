/* What is allowed in a model, but is probably a slip. */
#pragma once

#include "engine/model/fb-model.h"

typedef enum
{
  FB_ADVICE_PIPES,    /* see FbSlip */
  FB_ADVICE_TRAINING, /* a malfunction, a lesson or something in one, that cannot be used yet */
  FB_ADVICE_UNITS,    /* a wire between different units */
  FB_ADVICE_UNWIRED,  /* a module's inputs, neither optional nor given a number */
  FB_ADVICE_UNUSED,   /* a variable that nothing reads, trends or watches */
  FB_N_ADVICE_KINDS
} FbAdviceKind;

typedef enum
{
  FB_SLIP_LOOSE_END,
  FB_SLIP_NO_PRESSURE, /* a network of Nodes alone */
  FB_SLIP_TWO_FLUIDS,
  FB_SLIP_VACUUM, /* a Boundary at 0 MPa, where the fluid matters */
} FbSlip;

typedef struct
{
  FbAdviceKind kind;
  FbId item;   /* in a composite, the member and not its parts, unless it is about a whole network */
  int port;    /* for units and loose ends */
  FbSlip slip; /* for pipes */
  FbId other;  /* the module that the item is at odds with, for pipes */
} FbAdvice;

/* By kind, and then by ID. It walks the whole model. Returns: (transfer full): of FbAdvice. */
GArray *fb_model_list_advice (const FbModel *model);

/* What is wrong, and the remedy. @model must be as it was. Returns: (transfer full). */
char *fb_advice_dup_text (const FbAdvice *self, const FbModel *model);
