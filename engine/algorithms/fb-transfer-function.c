/* A ratio of polynomials, made exact for a held input by the matrix exponential.
 *
 * With den = sⁿ + a₁sⁿ⁻¹ + … + aₙ and num = b₀sⁿ + … + bₙ, a step is taken in observer form:
 *
 *   y = x₁ + b₀u        xₖ′ = xₖ₊₁ − aₖy + bₖu        xₙ₊₁ = 0
 *
 * What is saved is not x but u, y and x₁′ … xₙ₋₁′. These do not depend on the step, and at rest the
 * rates are 0 whatever the coefficients. So an edit never makes the output jump, and one that keeps
 * the gain does not disturb a block at rest. */
#include "engine/algorithms/fb-matrix.h"

#include <stdlib.h>

#define MAX_ORDER 20

enum
{
  IN,
  OUT
};
enum
{
  NUM,
  DEN
};

static const FbPort transfer_function_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to filter") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Response") },
};

/* The layout of fb_memory(). */
typedef struct
{
  double u, y;
  double rates[];
} Motion;

typedef struct
{
  int order;
  double a[MAX_ORDER + 1], b[MAX_ORDER + 1];
  double radius; /* no pole is more than twice as far from 0 */
} Ratio;

typedef struct
{
  Ratio ratio;
  int64_t step_us; /* the step that `change` is for */

  /* Three square matrices over (x, u). The first is exp(Mh) − I; the others are scratch. */
  double change[];
} TransferFunction;

/* Drops leading zeros, and sets @n to how many coefficients are left. */
static bool
parse_polynomial (FbSetup *setup, int option, double *coefficients, int *n)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, option));
  const char *name = option == NUM ? "num" : "den";

  *n = 0;
  fb_setup_point_at_option (setup, option);
  if (words.n == 0)
    return fb_setup_refuse (setup, N_ ("“%s” is empty. List its coefficients, highest power first."), name);

  for (size_t i = 0; i < words.n; i++)
    {
      double value;

      fb_setup_point_at_word (setup, option, i);
      if (!fb_parse_number (words.at[i], &value) || !isfinite (value))
        return fb_setup_refuse (
            setup,
            N_ ("“%s” in “%s” is not a finite number. Separate coefficients with spaces, as in \"2 0.5 1\"."),
            words.at[i], name);
      if (*n > MAX_ORDER)
        return fb_setup_refuse (
            setup, N_ ("The order of “%s” is over %d. Split the function into blocks in series."), name,
            MAX_ORDER);
      if (*n > 0 || value != 0)
        coefficients[(*n)++] = value;
    }
  return true;
}

static bool
parse_ratio (FbSetup *setup, Ratio *ratio)
{
  double num[MAX_ORDER + 1], den[MAX_ORDER + 1];
  int n_num, n_den;
  bool in_range = true;

  *ratio = (Ratio){ 0 };
  if (!parse_polynomial (setup, NUM, num, &n_num) || !parse_polynomial (setup, DEN, den, &n_den))
    return false;
  fb_setup_point_at_option (setup, n_den > 0 && n_num > n_den ? NUM : DEN);
  if (n_den == 0)
    return fb_setup_refuse (setup, N_ ("“den” is zero. Give it a coefficient that is not 0."));
  if (n_num > n_den)
    return fb_setup_refuse (setup, N_ ("“num” has a higher order than “den”, so the output would depend on "
                                       "the future. Add a fast pole to “den”."));

  ratio->order = n_den - 1;
  for (int k = 0; k < n_den; k++)
    {
      ratio->a[k] = den[k] / den[0];
      ratio->b[k] = k < n_den - n_num ? 0 : num[k - (n_den - n_num)] / den[0];
      in_range = in_range && isfinite (ratio->b[k]);
      if (k > 0)
        ratio->radius = fmax (ratio->radius, pow (fabs (ratio->a[k]), 1.0 / k));
    }
  if (!in_range || pow (ratio->radius, ratio->order) > 1e250)
    return fb_setup_refuse (
        setup,
        N_ ("The first coefficient of “den” is too small beside the rest of “num” and “den”. Leave it out."));
  return true;
}

static bool
transfer_function_describe (FbSetup *setup)
{
  Ratio ratio;

  if (!parse_ratio (setup, &ratio))
    return false;
  if (ratio.b[0] != 0)
    fb_setup_make_direct (setup, IN);
  return true;
}

static bool
transfer_function_configure (FbSetup *setup)
{
  TransferFunction *self;
  Ratio ratio;
  size_t size;

  if (!parse_ratio (setup, &ratio))
    return false;

  size = (size_t) ratio.order + 1;
  self = fb_setup_keep_new (setup, sizeof *self + 3 * size * size * sizeof (double), free);
  self->ratio = ratio;
  fb_setup_reserve (setup, FB_WORDS (Motion) + (ratio.order > 0 ? (size_t) ratio.order - 1 : 0));
  return true;
}

/* The rates mean something else at another order, so then only the input and output go on. */
static bool
transfer_function_carry (const void *config, const double *from, size_t n_from, double *to, size_t n_to)
{
  if (n_from < FB_WORDS (Motion))
    return false;
  memcpy (to, from, n_from == n_to ? n_to * sizeof (double) : sizeof (Motion));
  return true;
}

/* The number of halvings comes from the poles and not from a norm, so the unit of time makes no
 * difference. */
static void
discretise (TransferFunction *self, double h)
{
  const Ratio *ratio = &self->ratio;
  int size = ratio->order + 1, n_cells = size * size, n_halvings = 0;
  double *system = self->change + n_cells;

  while (ratio->radius * h > 0.25)
    {
      h /= 2;
      n_halvings++;
    }

  memset (system, 0, sizeof (double) * (size_t) n_cells);
  for (int k = 1; k <= ratio->order; k++)
    {
      int row = (k - 1) * size;

      system[row] = -ratio->a[k] * h;
      if (k < ratio->order)
        system[row + k] = h;
      system[row + ratio->order] = (ratio->b[k] - ratio->a[k] * ratio->b[0]) * h;
    }

  /* The far corner gets its first term only at power `order`. */
  fb_matrix_expm1 (size, system, ratio->order + 16, n_halvings, self->change, system + n_cells);
}

/* Returns false, and leaves @motion alone, if the result is not finite. */
static bool
advance (const TransferFunction *self, Motion *motion, double u)
{
  const double *a = self->ratio.a, *b = self->ratio.b;
  int order = self->ratio.order;
  double x[MAX_ORDER + 1], next[MAX_ORDER + 1] = { 0 }, y;
  bool finite;

  x[0] = motion->y - b[0] * motion->u;
  for (int k = 1; k < order; k++)
    x[k] = motion->rates[k - 1] + (a[k] * motion->y - b[k] * motion->u);
  x[order] = u;

  for (int row = 0; row < order; row++)
    {
      for (int k = 0; k <= order; k++)
        next[row] += self->change[row * (order + 1) + k] * x[k];
      next[row] += x[row];
    }

  y = next[0] + b[0] * u;
  finite = isfinite (y);
  for (int k = 1; k < order; k++)
    {
      next[k] -= a[k] * y - b[k] * u;
      finite = finite && isfinite (next[k]);
    }
  if (!finite)
    return false;

  motion->u = u;
  motion->y = y;
  for (int k = 1; k < order; k++)
    motion->rates[k - 1] = next[k];
  return true;
}

FB_INLINE void
transfer_function_start (FbCall call)
{
  const TransferFunction *self = fb_config (call);
  Motion *motion = (Motion *) fb_memory (call);

  motion->u = motion->y = 0;
  for (int k = 1; k < self->ratio.order; k++)
    motion->rates[k - 1] = 0;
}

FB_INLINE void
transfer_function_tune (FbCall call)
{
  TransferFunction *self = fb_config (call);

  if (self->step_us != fb_step_us (call))
    discretise (self, fb_step_s (call));
  self->step_us = fb_step_us (call);
}

FB_INLINE void
transfer_function_output (FbCall call)
{
  const TransferFunction *self = fb_config (call);
  const Motion *motion = (const Motion *) fb_memory (call);
  double direct_gain = self->ratio.b[0];

  if (self->ratio.order == 0)
    fb_put (call, OUT, direct_gain * fb_get (call, IN));
  else if (direct_gain != 0)
    fb_put (call, OUT, motion->y + direct_gain * (fb_get (call, IN) - motion->u));
  else
    fb_put (call, OUT, motion->y);
}

FB_INLINE void
transfer_function_update (FbCall call)
{
  if (!advance (fb_config (call), (Motion *) fb_memory (call), fb_get (call, IN)))
    fb_fault (call);
}

FB_DEFINE_CONFIGURED (transfer_function, .name = "TransferFunction", .group = N_ ("Dynamics"),
  .summary = N_ ("Ratio of polynomials in s"),
  .help = N_ ("Any linear system up to order 20, starting from zero and exact at any step. For (s + 3)/(2s² + 5s + 1), num is “1 3” and den is “2 5 1”."),
  .equation = "out = num(s)/den(s) · in", .glyph_text = "G(s)",
  .details = N_ ("Leading zeros are ignored. It is a state block unless num and den have the same order. After an edit of either, the output goes on from where it is."),
  .options = {
    [NUM] = { "num", N_ ("Numerator, highest power first"), "1" },
    [DEN] = { "den", N_ ("Denominator, highest power first"), "1 1" },
  },
  .is_state = true, .describe = transfer_function_describe, .configure = transfer_function_configure,
  .carry = transfer_function_carry);
