/* The options of an Equations module, checked and compiled. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

enum
{
  FB_PROGRAM_INPUTS,
  FB_PROGRAM_COEFS,
  FB_PROGRAM_STATES,
  FB_PROGRAM_OUTPUTS,
  FB_PROGRAM_TEXT,
  FB_PROGRAM_SUBSTEPS,
};

/* A place for one value. Each statement has a slot of its own, so a name that is assigned twice has
 * two, and a statement can be skipped without disturbing the others. */
typedef struct
{
  char *name;               /* as typed; NULL for a derivative */
  char *key;                /* folded */
  double preset;            /* of a port or a state */
  FbExpression *expression; /* of a statement */
  int derivative;           /* of a state: the slot of its der(), or 0 if it has none */
  bool feeds_outputs, feeds_derivatives;
} FbSlot;

/* The slots are the inputs, the coefficients, the states, the time, and then the statements. So a
 * port that is read has the same index as its slot. */
typedef struct
{
  FbSlot *slots;
  int n_slots;
  int n_inputs;
  int first_state, n_states;
  int time;

  FbWords outputs;
  int output_slots[FB_MAX_PORTS];
  int n_substeps;
} FbProgram;

/* [control] Fills in the zeroed @self. Returns false, having refused; @self must still be cleared. */
bool fb_program_parse (FbProgram *self, FbSetup *setup);

void fb_program_clear (FbProgram *self);

/* [control] Refuses a name that is reserved. @where is the option or the statement that brings it in. */
bool fb_program_check_name (FbSetup *setup, const char *name, const char *where, bool is_port);
