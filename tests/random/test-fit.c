/* Each distribution, drawn by a Random block, fits its distribution function from theory. With one argument a
 * little off, it does not. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-timing.h"

#define N_DRAWS 30000
#define N_BINS 50

/* Each is passed by chance once in 10,000: Kolmogorov's √n·D, and χ² with 49 degrees of freedom. */
#define MOST_DISTANCE 2.225
#define MOST_CHI_SQUARED 94.6

typedef double (*Cdf) (double x, const double *a);

/* The regularised lower incomplete gamma function, by its power series. */
static double
gamma_share (double shape, double x)
{
  double term = 1, sum = 1;

  if (x <= 0)
    return 0;
  for (int i = 1; term > 1e-12 * sum; i++)
    {
      term *= x / (shape + i);
      sum += term;
    }
  return sum * exp (shape * log (x) - x - lgamma (shape + 1));
}

static double
uniform (double x, const double *a)
{
  return CLAMP ((x - a[0]) / (a[1] - a[0]), 0, 1);
}

static double
integer (double x, const double *a)
{
  return uniform (floor (x) + 1, (double[]){ a[0], a[1] + 1 });
}

static double
bernoulli (double x, const double *a)
{
  return x < 0 ? 0 : x < 1 ? 1 - a[0] : 1;
}

static double
exponential (double x, const double *a)
{
  return 1 - exp (-x / a[0]);
}

static double
normal (double x, const double *a)
{
  return erfc ((a[0] - x) / a[1] / M_SQRT2) / 2;
}

static double
lognormal (double x, const double *a)
{
  double square = a[0] * a[0] + a[1] * a[1];

  return normal (log (x), (double[]){ log (a[0] * a[0] / sqrt (square)), sqrt (log (square / a[0] / a[0])) });
}

static double
triangular (double x, const double *a)
{
  if (x < a[1])
    return pow (fmax (x - a[0], 0), 2) / (a[2] - a[0]) / (a[1] - a[0]);
  return 1 - pow (fmax (a[2] - x, 0), 2) / (a[2] - a[0]) / (a[2] - a[1]);
}

static double
weibull (double x, const double *a)
{
  return 1 - exp (-pow (x / a[1], a[0]));
}

static double
erlang (double x, const double *a)
{
  double mean = x * a[0] / a[1], sum = 0;

  for (int k = 0; k < a[0]; k++)
    sum += exp (-mean) * pow (mean, k) / tgamma (k + 1);
  return 1 - sum;
}

static double
gamma_cdf (double x, const double *a)
{
  return gamma_share (a[0], x / a[1]);
}

/* Above a mean of a million, the normal curve is within 1e-4. */
static double
poisson (double x, const double *a)
{
  if (a[0] >= 1e6)
    return normal (floor (x) + 0.5, (double[]){ a[0], sqrt (a[0]) });
  return x < 0 ? 0 : 1 - gamma_share (floor (x) + 1, a[0]);
}

/* Of three pairs. */
static double
table (double x, const double *a)
{
  return ((x >= a[0]) * a[1] + (x >= a[2]) * a[3] + (x >= a[4]) * a[5]) / (a[1] + a[3] + a[5]);
}

static double
cumulative (double x, const double *a)
{
  return a[3] * uniform (x, (double[]){ a[0], a[2] }) + (1 - a[3]) * uniform (x, (double[]){ a[2], a[4] });
}

typedef struct
{
  const char *text;
  Cdf cdf;
  bool is_whole;
  double right[6], wrong[6];
} Case;

static const Case cases[] = {
  { "uniform -2 6", uniform, false, { -2, 6 }, { -2, 6.2 } },
  { "integer -3 6", integer, true, { -3, 6 }, { -3, 7 } },
  { "integer 0 1e15", integer, true, { 0, 1e15 }, { 0, 1.03e15 } },
  { "bernoulli 0.3", bernoulli, true, { 0.3 }, { 0.33 } },
  { "exponential 2min", exponential, false, { 120 }, { 128 } },
  { "normal -5 2", normal, false, { -5, 2 }, { -5, 2.15 } },
  { "lognormal 10 6", lognormal, false, { 10, 6 }, { 10, 6.6 } },
  { "triangular 1 2 7", triangular, false, { 1, 2, 7 }, { 1, 2.2, 7 } },
  { "triangular 1 1 7", triangular, false, { 1, 1, 7 }, { 1, 1.2, 7 } },
  { "weibull 0.7 3", weibull, false, { 0.7, 3 }, { 0.75, 3 } },
  { "weibull 3.5 100", weibull, false, { 3.5, 100 }, { 3.5, 102 } },
  { "erlang 4 10", erlang, false, { 4, 10 }, { 5, 10 } },
  { "gamma 0.3 2", gamma_cdf, false, { 0.3, 2 }, { 0.32, 2 } },
  { "gamma 7.5 2", gamma_cdf, false, { 7.5, 2 }, { 7.7, 2 } },
  { "poisson 0.4", poisson, true, { 0.4 }, { 0.44 } },
  { "poisson 9.9", poisson, true, { 9.9 }, { 10.1 } },
  { "poisson 10", poisson, true, { 10 }, { 10.2 } },
  { "poisson 900", poisson, true, { 900 }, { 902 } },
  { "poisson 1e14", poisson, true, { 1e14 }, { 1e14 + 1e6 } },
  { "table 7:2 -1:5 3:3", table, true, { 7, 2, -1, 5, 3, 3 }, { 7, 2, -1, 5.6, 3, 3 } },
  { "cumulative 0:0 2:0.8 10:1", cumulative, false, { 0, 0, 2, 0.8, 10, 1 }, { 0, 0, 2, 0.77, 10, 1 } },
};

/* If the function is right, it turns the draws into uniform ones. A whole number is spread over its step. */
static gboolean
fits (const Case *self, const double *draws, const double *arguments)
{
  g_autoptr (GRand) spread = g_rand_new_with_seed (1);
  g_autofree double *shares = g_new (double, N_DRAWS);
  double bins[N_BINS] = { 0 }, expected = (double) N_DRAWS / N_BINS, distance = 0, chi_squared = 0;

  for (int i = 0; i < N_DRAWS; i++)
    {
      shares[i] = self->cdf (draws[i], arguments);
      if (self->is_whole)
        shares[i] -= g_rand_double (spread) * (shares[i] - self->cdf (draws[i] - 1, arguments));
      bins[CLAMP ((int) (shares[i] * N_BINS), 0, N_BINS - 1)]++;
    }
  qsort (shares, N_DRAWS, sizeof (double), fb_compare_doubles);
  for (int i = 0; i < N_DRAWS; i++)
    distance = fmax (distance, fmax (shares[i] * N_DRAWS - i, i + 1 - shares[i] * N_DRAWS) / sqrt (N_DRAWS));
  for (int i = 0; i < N_BINS; i++)
    chi_squared += (bins[i] - expected) * (bins[i] - expected) / expected;

  g_test_message ("%s: distance %.2f, chi squared %.1f", self->text, distance, chi_squared);
  return distance < MOST_DISTANCE && chi_squared < MOST_CHI_SQUARED;
}

/* Returns: (transfer full): N_DRAWS values of R.out, in a model with the seed @seed. */
static double *
draw (const char *text, int seed)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");
  double *draws = g_new (double, N_DRAWS);
  g_autofree char *output = NULL;
  char *at;

  fb_rig_do (rig, "option step=1s seed=%d\nmodule R Random distribution=\"%s\"\nrecord R.out\nadvance %ds",
             seed, text, N_DRAWS);
  at = output = fb_rig_take_output (rig);
  at = strchr (at, '\n');
  for (int i = 0; i < N_DRAWS; i++)
    {
      at = strchr (at, ',');
      g_assert_nonnull (at);
      draws[i] = g_ascii_strtod (at + 1, &at);
    }
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  return draws;
}

static void
test_fit (gconstpointer data)
{
  const Case *self = data;
  g_autofree double *draws = draw (self->text, (int) (self - cases) + 1);

  for (int i = 0; self->is_whole && i < N_DRAWS; i++)
    g_assert_cmpfloat (draws[i], ==, rint (draws[i]));
  g_assert_true (fits (self, draws, self->right));
  g_assert_false (fits (self, draws, self->wrong));
}

static void
assert_unrelated (const double *a, const double *b, int n)
{
  double sum = 0;

  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  g_assert_cmpfloat (fabs (sum) / sqrt (n), <, 4);
}

static void
test_independence (void)
{
  g_autofree double *first = draw ("normal 0 1", 1);
  g_autofree double *again = draw ("normal 0 1", 1);
  g_autofree double *other = draw ("normal 0 1", 2);

  g_assert_cmpmem (first, N_DRAWS * sizeof (double), again, N_DRAWS * sizeof (double));
  assert_unrelated (first, other, N_DRAWS);
  for (int lag = 1; lag <= 8; lag++)
    assert_unrelated (first, first + lag, N_DRAWS - lag);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/fit/", cases[i].text, NULL);

      g_test_add_data_func (g_strdelimit (path, " ", '_'), &cases[i], test_fit);
    }
  g_test_add_func ("/fit/independence", test_independence);
  return g_test_run ();
}
