#include "engine/sdk/fb-steam-regions.h"

#include "engine/sdk/fb-steam-coefficients.h"
#include "engine/sdk/flyball-sdk.h"

#define R 0.461526
#define MOST_POWER 58
#define TERMS(table) (table), (int) (sizeof (table) / sizeof (Term))

/* ---- Series ----
 *
 * The loops are unrolled over constant tables, so the compiler keeps only the powers that a series uses. */

typedef struct
{
  double up[MOST_POWER + 1], down[MOST_POWER + 1];
} Powers;

/* A sum f and its derivatives, each times its variables: `xy` is x·y·∂²f/∂x∂y. */
typedef struct
{
  double f, x, y, xx, yy, xy;
} Series;

typedef double Pair __attribute__ ((vector_size (2 * sizeof (double))));

FB_INLINE void
raise_all (double x, Powers *powers)
{
  powers->up[0] = powers->down[0] = 1;
  powers->up[1] = x;
  powers->down[1] = 1 / x;
#pragma GCC unroll 64
  for (int k = 2; k <= MOST_POWER; k++)
    {
      int half = 1 << (31 - __builtin_clz (k - 1));

      powers->up[k] = powers->up[half] * powers->up[k - half];
      powers->down[k] = powers->down[half] * powers->down[k - half];
    }
}

FB_INLINE double
power (const Powers *powers, int k)
{
  return k < 0 ? powers->down[-k] : powers->up[k];
}

FB_INLINE Series
sum (const Term *terms, int n_terms, double x, double y)
{
  Powers xs, ys;
  Pair plain = { 0 }, first = { 0 }, second = { 0 };

  raise_all (x, &xs);
  raise_all (y, &ys);
#pragma GCC unroll 64
  for (int k = 0; k < n_terms; k++)
    {
      double i = terms[k].i, j = terms[k].j, n = terms[k].n;
      double product = power (&xs, terms[k].i) * power (&ys, terms[k].j);

      plain += product * (Pair){ n, n * i * j };
      first += product * (Pair){ n * i, n * j };
      second += product * (Pair){ n * i * (i - 1), n * j * (j - 1) };
    }
  return (Series){ plain[0], first[0], first[1], second[0], second[1], plain[1] };
}

/* For a series in shifted variables. @a is π/x·dx/dπ, and @b the same for τ and y. */
FB_INLINE Series
unshift (Series g, double a, double b)
{
  return (Series){ g.f, g.x * a, g.y * b, g.xx * a * a, g.yy * b * b, g.xy * a * b };
}

/* ---- Regions 1 to 3 ---- */

FB_INLINE void
from_gibbs (Series g, double p, double t, FbPhaseState *state)
{
  double rho = 1000 * p / (R * t * g.x);
  double expansion = g.x - g.xy, stiffness = -1 / g.xx;

  *state = (FbPhaseState){
    .p = p,
    .t = t,
    .rho = rho,
    .h = R * t * g.y,
    .s = R * (g.y - g.f),
    .cp = -R * g.yy,
    .cv = -R * (g.yy + expansion * expansion * stiffness),
    .dp_drho = R / 1000 * t * g.x * g.x * stiffness,
    .dp_dt = p / t * expansion * stiffness,
  };
}

void
fb_if97_region1 (double p, double t, FbPhaseState *state)
{
  double pi = p / 16.53, tau = 1386 / t;
  double x = 7.1 - pi, y = tau - 1.222;

  from_gibbs (unshift (sum (TERMS (region1), x, y), -pi / x, tau / y), p, t, state);
}

void
fb_if97_region2 (double p, double t, FbPhaseState *state)
{
  double tau = 540 / t, y = tau - 0.5;
  Series ideal = sum (TERMS (region2_ideal), 1, tau);
  Series g = unshift (sum (TERMS (region2_residual), p, y), 1, tau / y);

  g.f += log (p) + ideal.f;
  g.x += 1;
  g.xx -= 1;
  g.y += ideal.y;
  g.yy += ideal.yy;
  from_gibbs (g, p, t, state);
}

void
fb_if97_region3 (double rho, double t, FbPhaseState *state)
{
  double delta = rho / 322;
  Series f = sum (TERMS (region3), delta, 647.096 / t);
  double expansion, stiffness;

  f.f += region3_logarithm * log (delta);
  f.x += region3_logarithm;
  f.xx -= region3_logarithm;
  expansion = f.x - f.xy;
  stiffness = 2 * f.x + f.xx;

  *state = (FbPhaseState){
    .p = R / 1000 * rho * t * f.x,
    .t = t,
    .rho = rho,
    .h = R * t * (f.y + f.x),
    .s = R * (f.y - f.f),
    .cp = R * (expansion * expansion / fmax (stiffness, FB_TINY) - f.yy), /* infinite at the critical point */
    .cv = -R * f.yy,
    .dp_drho = R / 1000 * t * stiffness,
    .dp_dt = R / 1000 * rho * expansion,
  };
}

/* ---- Region 4, and the other boundaries ---- */

double
fb_if97_saturation_p (double t)
{
  const double *n = region4;
  double x = t + n[9] / (t - n[10]);
  double a = (x + n[1]) * x + n[2];
  double b = (n[3] * x + n[4]) * x + n[5];
  double c = (n[6] * x + n[7]) * x + n[8];
  double root = 2 * c / (sqrt (b * b - 4 * a * c) - b);

  return (root * root) * (root * root);
}

double
fb_if97_saturation_t (double p)
{
  const double *n = region4;
  double root = sqrt (sqrt (p));
  double e = (root + n[3]) * root + n[6];
  double f = (n[1] * root + n[4]) * root + n[7];
  double g = (n[2] * root + n[5]) * root + n[8];
  double d = -2 * g / (f + sqrt (f * f - 4 * e * g));

  return (n[10] + d - sqrt ((n[10] - d) * (n[10] - d) - 4 * n[9])) / 2;
}

double
fb_if97_b23_p (double t)
{
  return b23[1] + (b23[2] + b23[3] * t) * t;
}

double
fb_if97_b23_t (double p)
{
  return b23[4] + sqrt ((p - b23[5]) / b23[3]);
}

double
fb_if97_b2bc_p (double h)
{
  return b2bc[1] + (b2bc[2] + b2bc[3] * h) * h;
}

double
fb_if97_b2bc_h (double p)
{
  return b2bc[4] + sqrt ((p - b2bc[5]) / b2bc[3]);
}

/* ---- Backward equations ---- */

FB_INLINE double
sum_plainly (const Term *terms, int n_terms, double x, double y)
{
  Powers xs, ys;
  double total = 0;

  raise_all (x, &xs);
  raise_all (y, &ys);
#pragma GCC unroll 64
  for (int k = 0; k < n_terms; k++)
    total += terms[k].n * power (&xs, terms[k].i) * power (&ys, terms[k].j);
  return total;
}

double
fb_if97_region1_t (double p, double h)
{
  return sum_plainly (TERMS (backward1), p, h / 2500 + 1);
}

double
fb_if97_region2_t (double p, double h)
{
  if (p <= 4)
    return sum_plainly (TERMS (backward2a), p, h / 2000 - 2.1);
  if (p <= fb_if97_b2bc_p (h))
    return sum_plainly (TERMS (backward2b), p - 2, h / 2000 - 2.6);
  return sum_plainly (TERMS (backward2c), p + 25, h / 2000 - 1.8);
}
