#include "engine/study/fb-extrapolate.h"

#include <math.h>
#include <string.h>

#define MAX_ORDER 3

/* The error of the fit, and the noise, may change the answer by about so much of itself. */
#define MOST_ERROR 0.02

static double
dot (const double *a, const double *b, size_t n)
{
  double sum = 0;

  for (size_t i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

/* Finds the @c, with c[order] = 1, that make Σ c[i]·step[s + i] least over all s, by modified Gram-Schmidt.
 * Returns what is left, as a fraction of the steps' size. */
static double
fit (const double *steps, int n_steps, size_t n, int order, double *c)
{
  size_t length = (size_t) (n_steps - order) * n;
  g_autofree double *columns = g_new (double, length *(size_t) (order + 1));
  double r[MAX_ORDER][MAX_ORDER + 1], *column = columns;

  for (int j = 0; j <= order; j++)
    {
      column = memcpy (columns + (size_t) j * length, steps + (size_t) j * n, length * sizeof (double));
      for (int i = 0; i < j; i++)
        {
          const double *earlier = columns + (size_t) i * length;

          r[i][j] = dot (earlier, column, length) / dot (earlier, earlier, length);
          for (size_t k = 0; k < length; k++)
            column[k] -= r[i][j] * earlier[k];
        }
    }
  c[order] = 1;
  for (int i = order - 1; i >= 0; i--)
    {
      c[i] = 0;
      for (int j = i + 1; j <= order; j++)
        c[i] -= r[i][j] * c[j];
    }
  steps += (size_t) order * n;
  return sqrt (dot (column, column, length) / dot (steps, steps, length));
}

/* Jury's conditions for all the roots to lie inside the unit circle, with a lower order taken as a cubic. */
static gboolean
decays (const double *c, int order)
{
  double a[MAX_ORDER + 1] = { 0 };

  memcpy (a + MAX_ORDER - order, c, (size_t) (order + 1) * sizeof (double));
  return 1 + a[2] + a[1] + a[0] > 0 && 1 - a[2] + a[1] - a[0] > 0 && fabs (a[0]) < 1 &&
         1 - a[0] * a[0] > fabs (a[1] - a[0] * a[2]);
}

gboolean
fb_extrapolate (const double *steps, int n_steps, size_t n, double noise, double *rest)
{
  const double *last = steps + (size_t) (n_steps - 1) * n;
  double blur = noise * sqrt ((double) n / dot (last, last, n));

  for (int order = 1; order <= MAX_ORDER && 2 * order < n_steps; order++)
    {
      double c[MAX_ORDER + 1], misfit = fit (steps, n_steps, n, order, c), sum = 0, weight = 0;

      for (int i = 0; i <= order; i++)
        sum += c[i];
      if (!(misfit + blur <= MOST_ERROR * sum) || !decays (c, order))
        continue;

      /* The limit is Σ c[i]·x[i] / Σ c[i] over the last points, taken here from the very last. */
      memset (rest, 0, n * sizeof (double));
      for (int i = 0; i < order; i++)
        {
          const double *step = last - (size_t) (order - 1 - i) * n;

          weight += c[i] / sum;
          for (size_t k = 0; k < n; k++)
            rest[k] -= weight * step[k];
        }
      return TRUE;
    }
  return FALSE;
}
