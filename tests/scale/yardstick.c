/* Two yardsticks for the control loops of fb-large.c, in ns per module and step.
 *   classic: one indirect call per module through its index table, as the established simulators do
 *   fused:   this one model written out by hand as a vector loop; the practical limit
 * Run:   yardstick N STEPS      The last figure of each line is B0.out after STEPS steps. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define H 0.01
#define SPREAD(i, p) ((i) * (p) % 101 / 101.0)

typedef void (*Algorithm) (double *v, const uint32_t *at);
typedef struct
{
  Algorithm run;
  const uint32_t *at;
} Module;

static void
subtract (double *v, const uint32_t *at)
{
  v[at[2]] = v[at[0]] - v[at[1]];
}
static void
gain (double *v, const uint32_t *at)
{
  v[at[2]] = v[at[0]] * v[at[1]];
}
static void
lag (double *v, const uint32_t *at)
{
  v[at[2]] += v[at[1]] * (v[at[0]] - v[at[2]]);
}

static void
pi (double *v, const uint32_t *at)
{
  double e = v[at[0]], wish = v[at[1]] * e + v[at[5]], push = v[at[2]] * e;
  double low = v[at[3]], high = v[at[4]];

  v[at[6]] = wish > high ? high : wish < low ? low : wish;
  if (!((wish > high && push > 0) || (wish < low && push < 0)))
    v[at[5]] += push;
}

static double
cpu_ns (void)
{
  struct timespec t;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

enum
{
  SP,
  KP,
  KI,
  LOW,
  HIGH,
  K,
  RATE_A,
  RATE_B,
  I,
  A,
  B,
  E,
  C,
  G,
  N_VARIABLES
};

static void
fused_step (long n, double *restrict v)
{
#pragma GCC ivdep
  for (long i = 0; i < n; i++)
    {
#define V(name) v[name * n + i]
      double e = V (SP) - V (B), wish = V (KP) * e + V (I), push = V (KI) * e;
      double low = V (LOW), high = V (HIGH), capped = wish > high ? high : wish;
      double out = capped < low ? low : capped;

      V (I) += (wish - out) * push > 0 ? 0 : push;
      V (E) = e, V (C) = out, V (G) = out * V (K);
      V (B) += V (RATE_B) * (V (A) - V (B));
      V (A) += V (RATE_A) * (V (G) - V (A));
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    Algorithm run;
    int n, at[7];
  } loop[] = {
    { subtract, 3, { SP, B, E } }, { pi, 7, { E, KP, KI, LOW, HIGH, I, C } },
    { gain, 3, { C, K, G } },      { lag, 3, { A, RATE_B, B } },
    { lag, 3, { G, RATE_A, A } },
  };
  if (argc != 3)
    return 2;

  long n = strtol (argv[1], NULL, 10), steps = strtol (argv[2], NULL, 10);
  double *rows = calloc (n * N_VARIABLES, sizeof (double)),
         *columns = calloc (n * N_VARIABLES, sizeof (double));
  uint32_t *at = calloc (n * 19, sizeof *at);
  Module *modules = calloc (n * 5 + 1, sizeof *modules);

  for (long i = 0; i < n; i++)
    {
      double kp = 0.5 + SPREAD (i, 11);
      double start[N_VARIABLES] = { 1 + SPREAD (i, 37),
                                    kp,
                                    kp * H / (4 + SPREAD (i, 13)),
                                    -3,
                                    2 + SPREAD (i, 7),
                                    1 + SPREAD (i, 17),
                                    -expm1 (-H / (1 + SPREAD (i, 19))),
                                    -expm1 (-H / (2 + SPREAD (i, 23))) };

      for (int k = 0; k < N_VARIABLES; k++)
        rows[i * N_VARIABLES + k] = columns[k * n + i] = start[k];
      for (int m = 0; m < 5; m++)
        {
          modules[i * 5 + m] = (Module){ loop[m].run, at };
          for (int k = 0; k < loop[m].n; k++)
            *at++ = i * N_VARIABLES + loop[m].at[k];
        }
    }

  double began = cpu_ns ();
  for (long s = 0; s < steps; s++)
    for (const Module *module = modules; module->run != NULL; module++)
      module->run (rows, module->at);
  printf ("classic %.3f %.15g\n", (cpu_ns () - began) / (steps * n * 5), rows[B]);

  began = cpu_ns ();
  for (long s = 0; s < steps; s++)
    fused_step (n, columns);
  printf ("fused %.3f %.15g\n", (cpu_ns () - began) / (steps * n * 5), columns[B * n]);
  return 0;
}
