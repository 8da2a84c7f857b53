/* A linear system of several inputs and outputs, made exact for held inputs by the matrix exponential. */
#include "engine/algorithms/fb-matrix.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_STATES 32
#define MAX_SIGNALS 16

enum
{
  A,
  B,
  C,
  D,
  X0,
  N_MATRICES
};

/* `describe` adds them all: inputs, then outputs. */
static const FbPort state_space_ports[] = {};

typedef struct
{
  FbMatrix given[N_MATRICES];
  int n_states, n_inputs, n_outputs;
  double norm;     /* of a */
  int64_t step_us; /* the step that `change` is for */
  double *change;  /* three square matrices over (x, u): exp(Mh) − I, and two for scratch */
} StateSpace;

static const char *const names[] = { [A] = "a", [B] = "b", [C] = "c", [D] = "d", [X0] = "x0" };

static bool
check_size (const StateSpace *self, FbSetup *setup, int option, int n_rows, int n_columns)
{
  const FbMatrix *matrix = &self->given[option];
  bool may_be_empty = option == D || option == X0;

  fb_setup_point_at_option (setup, option);
  if ((matrix->n_rows == n_rows && matrix->n_columns == n_columns) || (may_be_empty && matrix->n_rows == 0))
    return true;
  return fb_setup_refuse (setup, N_ ("“%s” is %d by %d. Make it %d by %d, with semicolons between its rows."),
                          names[option], matrix->n_rows, matrix->n_columns, n_rows, n_columns);
}

static bool
parse (StateSpace *self, FbSetup *setup)
{
  for (int i = 0; i < N_MATRICES; i++)
    {
      if (!fb_matrix_parse (&self->given[i], setup, i, names[i]))
        return false;
      if (i < D && self->given[i].n_rows == 0)
        return fb_setup_refuse (setup, N_ ("“%s” is empty. Give its rows, as in \"0 1; -2 -3\"."), names[i]);
    }

  self->n_states = self->given[A].n_rows;
  self->n_inputs = self->given[B].n_columns;
  self->n_outputs = self->given[C].n_rows;
  fb_setup_point_at_option (setup, self->n_states > MAX_STATES ? A : self->n_inputs > MAX_SIGNALS ? B : C);
  if (self->n_states > MAX_STATES || self->n_inputs > MAX_SIGNALS || self->n_outputs > MAX_SIGNALS)
    return fb_setup_refuse (
        setup,
        N_ ("“a”, “b” and “c” may have %d states, %d inputs and %d outputs at most. Split the system."),
        MAX_STATES, MAX_SIGNALS, MAX_SIGNALS);
  if (!check_size (self, setup, A, self->n_states, self->n_states) ||
      !check_size (self, setup, B, self->n_states, self->n_inputs) ||
      !check_size (self, setup, C, self->n_outputs, self->n_states) ||
      !check_size (self, setup, D, self->n_outputs, self->n_inputs) ||
      !check_size (self, setup, X0, 1, self->n_states))
    return false;

  for (int i = 0; i < self->n_states * self->n_states; i++)
    self->norm += fabs (self->given[A].cells[i]);
  fb_setup_point_at_option (setup, A);
  return self->norm < 1e30 ||
         fb_setup_refuse (setup, N_ ("The numbers in “a” are too large. Scale the states."));
}

/* An empty matrix is all zeros. */
static double
cell (const StateSpace *self, int option, int row, int column)
{
  const FbMatrix *matrix = &self->given[option];

  return matrix->n_rows > 0 ? matrix->cells[row * matrix->n_columns + column] : 0;
}

static void
state_space_free (void *config)
{
  StateSpace *self = config;

  for (int i = 0; i < N_MATRICES; i++)
    fb_matrix_clear (&self->given[i]);
  free (self->change);
  free (self);
}

static bool
add_port (const StateSpace *self, FbSetup *setup, FbRole role, int index)
{
  char name[16];
  FbPort port = { role, name, role == FB_INPUT ? N_ ("Element of u") : N_ ("Element of y") };

  (void) snprintf (name, sizeof name, "%s%d", role == FB_INPUT ? "in" : "out", index + 1);
  for (int row = 0; role == FB_INPUT && row < self->n_outputs; row++)
    port.direct |= cell (self, D, row, index) != 0;
  return fb_setup_add_port (setup, &port);
}

static bool
state_space_describe (FbSetup *setup)
{
  StateSpace *self = memset (fb_resize (NULL, 1, sizeof *self), 0, sizeof *self);
  bool described = parse (self, setup);

  for (int i = 0; described && i < self->n_inputs; i++)
    described = add_port (self, setup, FB_INPUT, i);
  for (int i = 0; described && i < self->n_outputs; i++)
    described = add_port (self, setup, FB_OUTPUT, i);
  state_space_free (self);
  return described;
}

static bool
state_space_configure (FbSetup *setup)
{
  StateSpace *self = fb_setup_keep_new (setup, sizeof *self, state_space_free);
  size_t size;

  if (!parse (self, setup))
    return false;
  size = (size_t) self->n_states + (size_t) self->n_inputs;
  self->change = fb_resize (NULL, 3 * size * size, sizeof (double));
  fb_setup_reserve (setup, (size_t) self->n_states);
  return true;
}

static void
discretise (StateSpace *self, double h)
{
  int n = self->n_states, size = n + self->n_inputs, n_cells = size * size, n_halvings = 0;
  double *system = self->change + n_cells;

  while (self->norm * h > 0.25)
    {
      h /= 2;
      n_halvings++;
    }

  memset (system, 0, sizeof (double) * (size_t) n_cells);
  for (int row = 0; row < n; row++)
    for (int k = 0; k < size; k++)
      system[row * size + k] = h * (k < n ? cell (self, A, row, k) : cell (self, B, row, k - n));
  fb_matrix_expm1 (size, system, n + 16, n_halvings, self->change, system + n_cells);
}

FB_INLINE void
state_space_start (FbCall call)
{
  const StateSpace *self = fb_config (call);

  for (int k = 0; k < self->n_states; k++)
    fb_memory (call)[k] = cell (self, X0, 0, k);
}

FB_INLINE void
state_space_tune (FbCall call)
{
  StateSpace *self = fb_config (call);

  if (self->step_us != fb_step_us (call))
    discretise (self, fb_step_s (call));
  self->step_us = fb_step_us (call);
}

FB_INLINE void
state_space_output (FbCall call)
{
  const StateSpace *self = fb_config (call);
  const double *x = fb_memory (call);

  for (int row = 0; row < self->n_outputs; row++)
    {
      double y = 0;

      for (int k = 0; k < self->n_states; k++)
        y += cell (self, C, row, k) * x[k];
      for (int k = 0; k < self->n_inputs; k++)
        if (cell (self, D, row, k) != 0)
          y += cell (self, D, row, k) * fb_get (call, k);
      fb_put (call, self->n_inputs + row, y);
    }
}

FB_INLINE void
state_space_update (FbCall call)
{
  const StateSpace *self = fb_config (call);
  int n = self->n_states, size = n + self->n_inputs;
  double *x = fb_memory (call), next[MAX_STATES];

  for (int row = 0; row < n; row++)
    {
      double change = 0;

      for (int k = 0; k < size; k++)
        change += self->change[row * size + k] * (k < n ? x[k] : fb_get (call, k - n));
      next[row] = x[row] + change;
      if (!isfinite (next[row]))
        {
          fb_fault (call);
          return;
        }
    }
  memcpy (x, next, sizeof (double) * (size_t) n);
}

FB_DEFINE_CONFIGURED (state_space, .name = "StateSpace", .group = N_ ("Dynamics"), .summary = N_ ("Linear system in matrix form"),
  .help = N_ ("A linear plant with several inputs and outputs, exact at any step. Write each matrix by rows, with semicolons or new lines between them."),
  .equation = "dx/dt = a·x + b·u\ny = c·x + d·u",
  .details = N_ ("The ports are in1… for u and out1… for y, up to 16 of each, and there may be 32 states. An input is direct only if its column of d is not zero. An edit keeps x if the number of states is the same."),
  .example = "module SPRING StateSpace a=\"0 1; -4 -0.5\" b=\"0; 1\" c=\"1 0; 0 1\" in1=2",
  .glyph = "M 26 12 L 12 12 L 12 88 L 26 88 M 74 12 L 88 12 L 88 88 L 74 88", .glyph_text = "A",
  .options = {
    [A] = { "a", N_ ("State matrix"), "-1", .multiline = true },
    [B] = { "b", N_ ("Input matrix, with a column for each input"), "1", .multiline = true },
    [C] = { "c", N_ ("Output matrix, with a row for each output"), "1", .multiline = true },
    [D] = { "d", N_ ("Direct matrix; empty for zeros"), "", .multiline = true },
    [X0] = { "x0", N_ ("States at the start, as one row; empty for zeros"), "" },
  },
  .is_state = true, .describe = state_space_describe, .configure = state_space_configure);
