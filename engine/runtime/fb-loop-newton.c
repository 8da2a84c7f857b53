/* Solves a loop that iteration does not settle. The unknowns are the real outputs where the loop is
 * cut; one pass in order of rank gives their next values, and the residual is the difference. MINPACK's
 * hybrid method is Newton's with a trust region, and does not allocate. */
#include "engine/runtime/fb-loop-private.h"

#include <cminpack.h>

#define TOLERANCE 1e-9
#define DIFFERENCE_STEP 1.5e-8
#define MAX_PASSES 200
#define FAULT_RESIDUAL 1e100

/* Far enough out, x = x + 1 holds in floating point. That is no solution. */
#define MAX_TRAVEL 1e12

enum
{
  X,
  RESIDUAL,
  PROBE,
  SCALE,
  QTF,
  WORK,
  N_VECTORS = WORK + 4
};

typedef struct
{
  FbLoop *loop;
  int n;
  gboolean had_fault;
  gboolean logic_changed; /* at a cut, where it cannot be an unknown */
} Solver;

static gboolean
is_real_output (const FbMember *member, int output)
{
  const FbBlock *block = member->chunk->block;
  FbType type = block->shape->ports[fb_shape_find_key (block->shape, block->output_keys[output])].type;

  return type == FB_REAL || type == FB_FLUID;
}

/* Counts them, and lists them in @unknowns if that is not NULL. */
static int
list_unknowns (const FbLoop *self, double **unknowns)
{
  int n = 0;

  for (guint i = 0; i < self->n_members; i++)
    {
      const FbMember *member = &self->members[i];

      for (int output = 0; member->is_cut && output < member->chunk->block->n_outputs; output++)
        if (unknowns == NULL)
          n += is_real_output (member, output);
        else if (member->is_due && is_real_output (member, output))
          unknowns[n++] = fb_member_get_output (member, output);
    }
  return n;
}

void
fb_loop_prepare_newton (FbLoop *self)
{
  gsize n = (gsize) list_unknowns (self, NULL);

  self->is_too_large = n > FB_MAX_UNKNOWNS;
  if (n > 0 && !self->is_too_large)
    {
      self->unknowns = g_new (double *, n);
      self->workspace = g_new0 (double, (N_VECTORS + 2 * n) * n);
    }
}

static double *
get_vector (const Solver *self, int vector)
{
  return self->loop->workspace + (ptrdiff_t) vector * self->n;
}

static void
run_pass (Solver *self, const double *x, double *residual)
{
  FbLoop *loop = self->loop;

  self->had_fault = self->logic_changed = FALSE;
  for (int i = 0; i < self->n; i++)
    *loop->unknowns[i] = x[i];
  for (guint i = 0; i < loop->n_members; i++)
    {
      FbMember *member = loop->ranked[i];
      gboolean changed = FALSE;

      self->had_fault |= member->is_due && !fb_member_run (member, &changed);
      self->logic_changed |= changed && member->is_cut && !is_real_output (member, 0);
    }
  for (int i = 0; i < self->n; i++)
    {
      self->had_fault |= !isfinite (x[i]);
      residual[i] = self->had_fault ? FAULT_RESIDUAL : *loop->unknowns[i] - x[i];
    }
}

/* MINPACK's own differences scale with the unknown alone, which fails when that is nearly 0. */
static void
estimate_jacobian (Solver *self, double *x, const double *residual, double *jacobian)
{
  double *probe = get_vector (self, PROBE);

  for (int j = 0; j < self->n; j++)
    {
      double at = x[j], size = fmax (fabs (at), fmin (fabs (residual[j]), 1));
      double step = DIFFERENCE_STEP * (size > 0 ? size : 1);

      x[j] = at + step;
      run_pass (self, x, probe);
      for (int i = 0; i < self->n; i++)
        jacobian[j * self->n + i] = (probe[i] - residual[i]) / (x[j] - at);
      x[j] = at;
    }
}

static int
evaluate (void *data, int n, const double *x, double *residual, double *jacobian, int stride, int wanted)
{
  if (wanted == 2)
    estimate_jacobian (data, (double *) x, residual, jacobian);
  else
    run_pass (data, x, residual);
  return 0;
}

static double
largest (const double *vector, int n)
{
  double most = 0;

  for (int i = 0; i < n; i++)
    most = fmax (most, fabs (vector[i]));
  return most;
}

/* Starts from the last values, moved by @nudge of their size. */
static gboolean
solve_from (Solver *self, double nudge)
{
  double *x = get_vector (self, X), *residual = get_vector (self, RESIDUAL);
  int n = self->n, n_passes, n_jacobians;
  double scale;

  fb_loop_rewind (self->loop);
  for (int i = 0; i < n; i++)
    x[i] = *self->loop->unknowns[i] + nudge * fmax (1, fabs (*self->loop->unknowns[i]));
  run_pass (self, x, residual);
  if (self->had_fault)
    return FALSE;
  scale = fmax (largest (x, n), largest (residual, n));

  /* The first trust region is so large that the first step is Newton's. */
  hybrj (evaluate, self, n, x, residual, get_vector (self, N_VECTORS), n, 1e-14, MAX_PASSES,
         get_vector (self, SCALE), 1, 1e100, 0, &n_passes, &n_jacobians, get_vector (self, N_VECTORS + n),
         n * n, get_vector (self, QTF), get_vector (self, WORK), get_vector (self, WORK + 1),
         get_vector (self, WORK + 2), get_vector (self, WORK + 3));

  /* Twice, since logic at a cut is one pass behind. */
  run_pass (self, x, residual);
  run_pass (self, x, residual);
  for (int i = 0; i < n; i++)
    *self->loop->unknowns[i] = x[i];
  return !self->had_fault && !self->logic_changed && largest (residual, n) <= TOLERANCE * scale &&
         largest (x, n) <= MAX_TRAVEL * scale;
}

gboolean
fb_loop_run_newton (FbLoop *self)
{
  Solver solver = { self, self->unknowns != NULL ? list_unknowns (self, self->unknowns) : 0 };

  /* The last values may sit where a module fails, as 0 does for a divisor, or where the loop is flat. */
  return solver.n > 0 && (solve_from (&solver, 0) || solve_from (&solver, 1) || solve_from (&solver, -1));
}
