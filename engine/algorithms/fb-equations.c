/* Differential and algebraic equations typed as text. */
#include "engine/algorithms/fb-program.h"

#include <stdlib.h>

/* `describe` adds them all: inputs, coefficients, then outputs. */
static const FbPort equations_ports[] = {};

/* fb_memory() has one for each state. The mark lets it be found again after an edit. */
typedef struct
{
  double mark, value;
} State;

typedef struct
{
  FbProgram program;
  double *values; /* one for each slot */

  /* One for each state. */
  double *marks, *start, *slope;
} Equations;

/* FNV-1a, cut to the bits that a double holds exactly. */
static double
mark_of (const char *key)
{
  uint64_t hash = UINT64_C (0xcbf29ce484222325);

  for (; *key != '\0'; key++)
    hash = (hash ^ (unsigned char) *key) * UINT64_C (0x100000001b3);
  return (double) (hash & ((UINT64_C (1) << 53) - 1));
}

static bool
add_ports (const FbProgram *program, FbSetup *setup)
{
  for (int i = 0; i < program->first_state; i++)
    {
      const FbSlot *slot = &program->slots[i];
      FbPort port = { FB_INPUT, slot->name, N_ ("Input of the equations"), .preset = slot->preset,
                      .direct = slot->feeds_outputs };

      if (i >= program->n_inputs)
        {
          port.role = FB_COEFFICIENT;
          port.help = N_ ("Coefficient of the equations");
        }
      if (i < program->n_inputs)
        fb_setup_point_at_word (setup, FB_PROGRAM_INPUTS, (size_t) i);
      else
        fb_setup_point_at_word (setup, FB_PROGRAM_COEFS, (size_t) (i - program->n_inputs));
      if (!fb_setup_add_port (setup, &port))
        return false;
    }
  for (size_t i = 0; i < program->outputs.n; i++)
    {
      FbPort port = { FB_OUTPUT, program->outputs.at[i], N_ ("Output of the equations") };

      fb_setup_point_at_word (setup, FB_PROGRAM_OUTPUTS, i);
      if (!fb_setup_add_port (setup, &port))
        return false;
    }
  return true;
}

static bool
equations_describe (FbSetup *setup)
{
  FbProgram program = { 0 };
  bool described = fb_program_parse (&program, setup) && add_ports (&program, setup);

  fb_program_clear (&program);
  return described;
}

static void
equations_free (void *config)
{
  Equations *self = config;

  fb_program_clear (&self->program);
  free (self->values);
  free (self);
}

static bool
equations_configure (FbSetup *setup)
{
  Equations *self = fb_setup_keep_new (setup, sizeof *self, equations_free);
  const FbProgram *program = &self->program;
  size_t n_states;

  if (!fb_program_parse (&self->program, setup))
    return false;

  n_states = (size_t) program->n_states;
  self->values = fb_resize (NULL, (size_t) program->n_slots + 3 * n_states, sizeof (double));
  self->marks = self->values + program->n_slots;
  self->start = self->marks + n_states;
  self->slope = self->start + n_states;
  for (int i = 0; i < program->n_states; i++)
    self->marks[i] = mark_of (program->slots[program->first_state + i].key);

  fb_setup_reserve (setup, n_states * FB_WORDS (State));
  return true;
}

static void
start_states (const Equations *self, State *states)
{
  for (int i = 0; i < self->program.n_states; i++)
    states[i] = (State){ self->marks[i], self->program.slots[self->program.first_state + i].preset };
}

static bool
equations_carry (const void *config, const double *from, size_t n_from, double *to, size_t n_to)
{
  const Equations *self = config;
  const State *old = (const State *) from;
  State *states = (State *) to;

  start_states (self, states);
  for (int i = 0; i < self->program.n_states; i++)
    for (size_t j = 0; j < n_from / FB_WORDS (State); j++)
      if (old[j].mark == states[i].mark)
        states[i].value = old[j].value;
  return true;
}

static void
evaluate (Equations *self, double time_s, bool for_outputs)
{
  const FbProgram *program = &self->program;

  self->values[program->time] = time_s;
  for (int i = program->time + 1; i < program->n_slots; i++)
    if (for_outputs ? program->slots[i].feeds_outputs : program->slots[i].feeds_derivatives)
      self->values[i] = fb_expression_evaluate (program->slots[i].expression, self->values);
}

/* One step of the classical Runge-Kutta method, on the states in `values`. */
static void
integrate (Equations *self, double time_s, double h)
{
  static const double offsets[] = { 0, 0.5, 0.5, 1 }, weights[] = { 1, 2, 2, 1 };
  const FbProgram *program = &self->program;
  double *x = self->values + program->first_state;

  for (int i = 0; i < program->n_states; i++)
    {
      self->start[i] = x[i];
      self->slope[i] = 0;
    }

  for (int stage = 0; stage < 4; stage++)
    {
      evaluate (self, time_s + offsets[stage] * h, false);
      for (int i = 0; i < program->n_states; i++)
        {
          int slot = program->slots[program->first_state + i].derivative;
          double rate = slot != 0 ? self->values[slot] : 0;

          self->slope[i] += weights[stage] * rate;
          x[i] = self->start[i] + (stage < 3 ? offsets[stage + 1] * h * rate : h / 6 * self->slope[i]);
        }
    }
}

static void
load (Equations *self, FbCall call, bool for_outputs)
{
  const FbProgram *program = &self->program;
  const State *states = (const State *) fb_memory (call);

  for (int port = 0; port < program->first_state; port++)
    if (!for_outputs || program->slots[port].feeds_outputs)
      self->values[port] = fb_get (call, port);
  for (int i = 0; i < program->n_states; i++)
    self->values[program->first_state + i] = states[i].value;
}

FB_INLINE void
equations_start (FbCall call)
{
  start_states (fb_config (call), (State *) fb_memory (call));
}

FB_INLINE void
equations_tune (FbCall call)
{
}

FB_INLINE void
equations_output (FbCall call)
{
  Equations *self = fb_config (call);
  const FbProgram *program = &self->program;

  load (self, call, true);
  evaluate (self, fb_time_s (call), true);
  for (int port = program->first_state; port < fb_n_ports (call); port++)
    fb_put (call, port, self->values[program->output_slots[port - program->first_state]]);
}

FB_INLINE void
equations_update (FbCall call)
{
  Equations *self = fb_config (call);
  const FbProgram *program = &self->program;
  const double *x = self->values + program->first_state;
  State *states = (State *) fb_memory (call);
  double h = fb_step_s (call) / program->n_substeps;

  load (self, call, false);
  for (int i = 0; i < program->n_substeps; i++)
    integrate (self, fb_time_s (call) + i * h, h);

  for (int i = 0; i < program->n_states; i++)
    if (!isfinite (x[i]))
      {
        fb_fault (call);
        return;
      }
  for (int i = 0; i < program->n_states; i++)
    states[i].value = x[i];
}

/* The lists of names are preset empty, so that a module never has a name that its line did not give. */
FB_DEFINE_CONFIGURED (equations, .name = "Equations", .group = N_ ("Dynamics"), .summary = N_ ("Your own equations"),
  .help = N_ ("Any formula, or a whole nonlinear plant. Declare the names, then write statements such as “der(x) = u - x; y = 2*x”. They run in order and may define helper names; t is the time. States are integrated by the Runge–Kutta method."),
  .equation = "der(x) = f(x, u, t)\ny = g(x, u, t)", .glyph_text = "ẋ=f",
  .details = N_ ("Statements are NAME = … or der(STATE) = …, and # starts a comment. Inputs are held over the step, while t advances within it. The module is direct only from the ports that an output depends on.\n"
    "There may be 1000 states. One with no der() stays where it is, and an edit keeps the value of each state whose name remains. No name may be t or pi, or differ from another only in case. No port may be named after an option, or after an attribute of modules such as step or desc.\n"
    "The method is explicit. If a stiff plant diverges, raise substeps, up to 10000, until h/substeps is below its shortest time constant."),
  .example = "module TANK Equations inputs=q coefs=\"area=2 c=0.1\" states=\"level=1\" outputs=\"level drain\" text=\"drain = c*sqrt(max(level, 0)); der(level) = (q - drain)/area\"",
  .options = {
    [FB_PROGRAM_INPUTS] = { "inputs", N_ ("Names of the inputs, such as “u w”"), "" },
    [FB_PROGRAM_COEFS] = { "coefs", N_ ("Coefficients and their presets, such as “k=2 m=0.5”"), "" },
    [FB_PROGRAM_STATES] = { "states", N_ ("States and their first values, such as “x=1 v=0”"), "" },
    [FB_PROGRAM_OUTPUTS] = { "outputs", N_ ("Names of the outputs: states, or names that the text assigns"), "y" },
    [FB_PROGRAM_TEXT] = { "text", N_ ("Statements, separated by semicolons or new lines"), "y = sin(t)", .multiline = true },
    [FB_PROGRAM_SUBSTEPS] = { "substeps", N_ ("Integration steps in each step of the module"), "1" },
  },
  .is_state = true, .shares_config = true, .describe = equations_describe, .configure = equations_configure, .carry = equations_carry);
