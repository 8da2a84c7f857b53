#include "engine/sdk/fb-sampling.h"

#include "engine/sdk/flyball-sdk.h"

#include <float.h>
#include <glib.h>

/* Up to here, doubles hold every whole number, and so does the gap between two of them. */
#define MOST_WHOLE 1e15

/* Each try of a rejection method succeeds more often than not, so this only bounds a frame's time. */
#define MOST_TRIES 200

static uint64_t
mix (uint64_t bits)
{
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* SplitMix64, with the key mixed in afterwards, so that no stream is a shifted copy of another. */
uint64_t
fb_draws_next_bits (FbDraws *self)
{
  return mix (mix (++self->count * UINT64_C (0x9e3779b97f4a7c15)) ^ self->key);
}

double
fb_draws_next (FbDraws *self)
{
  return ((double) (fb_draws_next_bits (self) >> 12) + 0.5) * 0x1p-52;
}

/* The Box-Muller transform. */
static double
unit_normal (FbDraws *draws)
{
  double radius = sqrt (-2 * log (fb_draws_next (draws)));

  return radius * cos (2 * M_PI * fb_draws_next (draws));
}

/* Marsaglia and Tsang's method, which needs a shape of 1 or more. A smaller one is raised by 1 and the
 * result is shrunk. */
static double
unit_gamma (FbDraws *draws, double shape)
{
  double shrink = shape < 1 ? pow (fb_draws_next (draws), 1 / shape) : 1;
  double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3, c = 1 / sqrt (9 * d);

  for (int i = 0; i < MOST_TRIES; i++)
    {
      double x = unit_normal (draws), root = 1 + c * x, v = root * root * root;

      if (root > 0 && log (fb_draws_next (draws)) < x * x / 2 + d * (1 - v + log (v)))
        return shrink * d * v;
    }
  return shape;
}

/* The logarithm of the chance of @k. For a large k, Stirling's series lets the large terms cancel first. */
static double
log_poisson (double k, double mean)
{
  double factorial = 1;

  if (k >= 16)
    return k - mean - k * log1p ((k - mean) / mean) - log (2 * M_PI * k) / 2 - 1 / (12 * k) +
           1 / (360 * k * k * k);
  for (int i = 2; i <= k; i++)
    factorial *= i;
  return k * log (mean) - mean - log (factorial);
}

/* Hörmann's transformed rejection, PTRS, for a mean of 10 or more. Its cost does not grow with the mean. */
static double
large_poisson (FbDraws *draws, double mean)
{
  double b = 0.931 + 2.53 * sqrt (mean), a = -0.059 + 0.02483 * b;
  double hat = 1.1239 + 1.1328 / (b - 3.4), squeeze = 0.9277 - 3.6224 / (b - 2);

  for (int i = 0; i < MOST_TRIES; i++)
    {
      double u = fb_draws_next (draws) - 0.5, v = fb_draws_next (draws), edge = 0.5 - fabs (u);
      double k = floor ((2 * a / edge + b) * u + mean + 0.43);

      if (edge >= 0.07 && v <= squeeze)
        return k;
      if (k >= 0 && log (v * hat / (a / (edge * edge) + b)) <= log_poisson (k, mean))
        return k;
    }
  return rint (mean);
}

static double
blend (double low, double high, double share)
{
  return fb_clamp (low * (1 - share) + high * share, low, high);
}

static double
draw_constant (FbDraws *draws, const double *a, int n)
{
  return a[0];
}

static double
draw_uniform (FbDraws *draws, const double *a, int n)
{
  return blend (a[0], a[1], fb_draws_next (draws));
}

/* The first few of all bit patterns are passed over, so that the rest share out evenly. */
static double
draw_integer (FbDraws *draws, const double *a, int n)
{
  uint64_t count = (uint64_t) (a[1] - a[0]) + 1, bits;

  do
    bits = fb_draws_next_bits (draws);
  while (bits < -count % count);
  return a[0] + (double) (bits % count);
}

static double
draw_bernoulli (FbDraws *draws, const double *a, int n)
{
  return fb_draws_next (draws) < a[0] ? 1 : 0;
}

static double
draw_exponential (FbDraws *draws, const double *a, int n)
{
  return -a[0] * log (fb_draws_next (draws));
}

static double
draw_normal (FbDraws *draws, const double *a, int n)
{
  return a[0] + a[1] * unit_normal (draws);
}

static double
draw_lognormal (FbDraws *draws, const double *a, int n)
{
  double variance = log1p (a[1] / a[0] * (a[1] / a[0]));

  return a[0] * exp (sqrt (variance) * unit_normal (draws) - variance / 2);
}

static double
draw_triangular (FbDraws *draws, const double *a, int n)
{
  double u = fb_draws_next (draws), peak = a[2] > a[0] ? (a[1] / 2 - a[0] / 2) / (a[2] / 2 - a[0] / 2) : 0;

  return blend (a[0], a[2], u < peak ? sqrt (u * peak) : 1 - sqrt ((1 - u) * (1 - peak)));
}

static double
draw_weibull (FbDraws *draws, const double *a, int n)
{
  return a[1] * pow (-log (fb_draws_next (draws)), 1 / a[0]);
}

static double
draw_erlang (FbDraws *draws, const double *a, int n)
{
  return a[1] / a[0] * unit_gamma (draws, a[0]);
}

static double
draw_gamma (FbDraws *draws, const double *a, int n)
{
  return a[1] * unit_gamma (draws, a[0]);
}

static double
draw_poisson (FbDraws *draws, const double *a, int n)
{
  double least = exp (-a[0]), product;
  int k = 0;

  if (a[0] >= 10)
    return large_poisson (draws, a[0]);
  for (product = fb_draws_next (draws); product > least; k++)
    product *= fb_draws_next (draws);
  return k;
}

static double
sum_weights (const double *a, int n)
{
  double sum = 0;

  for (int i = 1; i < n; i += 2)
    sum += a[i];
  return sum;
}

static double
draw_table (FbDraws *draws, const double *a, int n)
{
  double wanted = fb_draws_next (draws) * sum_weights (a, n), sum = a[1];
  int i = 0;

  for (; i + 2 < n && (sum < wanted || sum == 0); i += 2)
    sum += a[i + 3];
  return a[i];
}

static double
draw_cumulative (FbDraws *draws, const double *a, int n)
{
  double u = fb_draws_next (draws);
  int i = 0;

  while (i + 2 < n && a[i + 1] < u)
    i += 2;
  return i == 0 ? a[0] : blend (a[i - 2], a[i], (u - a[i - 1]) / (a[i + 1] - a[i - 1]));
}

static bool
is_whole (double value)
{
  return value == rint (value) && fabs (value) <= MOST_WHOLE;
}

static bool
are_in_order (const double *a, int n)
{
  for (int i = 1; i < n; i++)
    if (a[i] < a[i - 1])
      return false;
  return true;
}

static bool
are_positive (const double *a, int n)
{
  return a[0] > 0 && a[n - 1] > 0;
}

static bool
accepts_integer (const double *a, int n)
{
  return is_whole (a[0]) && is_whole (a[1]) && a[0] <= a[1];
}

static bool
accepts_bernoulli (const double *a, int n)
{
  return a[0] >= 0 && a[0] <= 1;
}

static bool
accepts_normal (const double *a, int n)
{
  return a[1] >= 0;
}

static bool
accepts_lognormal (const double *a, int n)
{
  return a[0] > 0 && a[1] >= 0;
}

static bool
accepts_erlang (const double *a, int n)
{
  return is_whole (a[0]) && are_positive (a, n);
}

static bool
accepts_poisson (const double *a, int n)
{
  return a[0] >= 0 && a[0] <= MOST_WHOLE;
}

static bool
accepts_table (const double *a, int n)
{
  for (int i = 1; i < n; i += 2)
    if (a[i] < 0)
      return false;
  return sum_weights (a, n) > 0 && isfinite (sum_weights (a, n));
}

static bool
accepts_cumulative (const double *a, int n)
{
  for (int i = 2; i < n; i++)
    if (a[i] < a[i - 2])
      return false;
  return a[1] >= 0 && a[n - 1] == 1;
}

const FbFamily fb_families[FB_N_FAMILIES] = {
  { "constant", N_ ("one value"), 1, are_in_order, draw_constant },
  { "uniform", N_ ("a low and a high value, in that order"), 2, are_in_order, draw_uniform },
  { "integer", N_ ("a low and a high whole number, in that order, within ±1e15"), 2, accepts_integer,
    draw_integer },
  { "bernoulli", N_ ("a chance from 0 to 1"), 1, accepts_bernoulli, draw_bernoulli },
  { "exponential", N_ ("a mean above 0"), 1, are_positive, draw_exponential },
  { "normal", N_ ("a mean, and a standard deviation of 0 or more"), 2, accepts_normal, draw_normal },
  { "lognormal", N_ ("a mean above 0, and a standard deviation of 0 or more"), 2, accepts_lognormal,
    draw_lognormal },
  { "triangular", N_ ("a low, a likeliest and a high value, in that order"), 3, are_in_order,
    draw_triangular },
  { "weibull", N_ ("a shape and a scale, both above 0"), 2, are_positive, draw_weibull },
  { "erlang", N_ ("a whole number of stages and a mean, both above 0"), 2, accepts_erlang, draw_erlang },
  { "gamma", N_ ("a shape and a scale, both above 0"), 2, are_positive, draw_gamma },
  { "poisson", N_ ("a mean from 0 to 1e15"), 1, accepts_poisson, draw_poisson },
  { "table", N_ ("pairs of a value and a weight, with no weight below 0 and some above"), 0, accepts_table,
    draw_table },
  { "cumulative", N_ ("pairs of a value and a chance, neither of which falls, ending at a chance of 1"), 0,
    accepts_cumulative, draw_cumulative },
};

int
fb_family_find (const char *name)
{
  for (int i = 0; name != NULL && i < FB_N_FAMILIES; i++)
    if (g_ascii_strcasecmp (name, fb_families[i].name) == 0)
      return i;
  return -1;
}

bool
fb_family_accepts (const FbFamily *self, const double *arguments, int n)
{
  if (arguments == NULL || (self->n_arguments > 0 ? n != self->n_arguments : n < 2 || n % 2 != 0))
    return false;
  for (int i = 0; i < n; i++)
    if (!isfinite (arguments[i]))
      return false;
  return self->accepts (arguments, n);
}

double
fb_family_draw (const FbFamily *self, FbDraws *draws, const double *arguments, int n)
{
  double value = self->draw (draws, arguments, n);

  return isnan (value) ? 0 : fb_clamp (value, -DBL_MAX, DBL_MAX);
}
