/* Loads and steps the model of control loops that yardstick.c computes, and runs the yardsticks in
 * turn with it. Usage: bench-loops YARDSTICK [LOOPS]. It fails if the answers differ. */
#include "tests/engine/fb-rig.h"

#include <stdlib.h>
#include <time.h>

#define N_ROUNDS 5
#define N_STEPS 1000

typedef enum
{
  LOAD,
  EDIT,
  FLYBALL,
  CLASSIC,
  FUSED,
  N_FIGURES
} Figure;

static double
cpu_s (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static char *
make_model (int n_loops)
{
  GString *text = g_string_new ("option step=10ms\n");

  for (int i = 0; i < n_loops; i++)
    {
#define SPREAD(prime) ((double) (i * (prime) % 101) / 101)
      g_string_append_printf (text,
                              "module E%d Subtract a=%.17g b=B%d.out\n"
                              "module C%d PID sp=E%d.out kp=%.17g ti=%.17g low=-3 high=%.17g\n"
                              "module G%d Gain in=C%d.out k=%.17g\n"
                              "module A%d Lag in=G%d.out tau=%.17g\n"
                              "module B%d Lag in=A%d.out tau=%.17g\n",
                              i, 1 + SPREAD (37), i, i, i, 0.5 + SPREAD (11), 4 + SPREAD (13), 2 + SPREAD (7),
                              i, i, 1 + SPREAD (17), i, i, 1 + SPREAD (19), i, i, 2 + SPREAD (23));
    }
  return g_string_free (text, FALSE);
}

/* Returns B0.out. */
static double
run_flyball (const char *model, int n_loops, double *figures)
{
  gint64 began_us = g_get_monotonic_time ();
  g_autoptr (FbRig) rig = fb_rig_new (model);
  double began_s, answer;

  figures[LOAD] = (double) (g_get_monotonic_time () - began_us) / 1e6;
  began_s = cpu_s ();
  fb_rig_do (rig, "advance %dms", N_STEPS * 10);
  figures[FLYBALL] = (cpu_s () - began_s) * 1e9 / N_STEPS / (5.0 * n_loops);
  fb_rig_do (rig, "step");
  answer = fb_rig_get (rig, "B0.out");

  began_us = g_get_monotonic_time ();
  fb_rig_do (rig, "module EXTRA Lag in=B0.out");
  figures[EDIT] = (double) (g_get_monotonic_time () - began_us) / 1e3;
  return answer;
}

/* Its lines are "classic NS ANSWER" and "fused NS ANSWER". */
static double
run_yardsticks (const char *program, int n_loops, double *figures)
{
  g_autofree char *count = g_strdup_printf ("%d", n_loops);
  const char *arguments[] = { program, count, G_STRINGIFY (N_STEPS), NULL };
  g_autofree char *output = NULL;
  g_auto (GStrv) words = NULL;

  if (!g_spawn_sync (NULL, (char **) arguments, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL))
    g_error ("Cannot run %s", program);
  words = g_strsplit_set (output, " \n", -1);
  if (g_strv_length (words) < 6)
    g_error ("The yardstick said: %s", output);
  figures[CLASSIC] = g_ascii_strtod (words[1], NULL);
  figures[FUSED] = g_ascii_strtod (words[4], NULL);
  return g_ascii_strtod (words[2], NULL);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

int
main (int argc, char **argv)
{
  int n_loops = argc > 2 ? (int) g_ascii_strtoll (argv[2], NULL, 10) : 20000;
  g_autofree char *model = make_model (n_loops);
  double rounds[N_FIGURES][N_ROUNDS], median[N_FIGURES];

  g_return_val_if_fail (argc > 1 && n_loops > 0, 2);
  for (int round = 0; round < N_ROUNDS; round++)
    {
      double figures[N_FIGURES];
      double ours = run_flyball (model, n_loops, figures),
             theirs = run_yardsticks (argv[1], n_loops, figures);

      if (fabs (ours - theirs) > 1e-12)
        g_error ("B0.out is %.17g, and %.17g by the yardstick", ours, theirs);
      for (int i = 0; i < N_FIGURES; i++)
        rounds[i][round] = figures[i];
    }
  for (int i = 0; i < N_FIGURES; i++)
    {
      qsort (rounds[i], N_ROUNDS, sizeof (double), compare_doubles);
      median[i] = rounds[i][N_ROUNDS / 2];
    }

  g_print ("%d modules; medians of %d rounds\n", 5 * n_loops, N_ROUNDS);
  g_print ("load     %6.2f s\nedit     %6.1f ms to add a module\n", median[LOAD], median[EDIT]);
  g_print ("flyball  %6.2f ns per module and step\n", median[FLYBALL]);
  g_print ("classic  %6.2f ns, %.2f times Flyball's\n", median[CLASSIC], median[CLASSIC] / median[FLYBALL]);
  g_print ("fused    %6.2f ns, %.2f times Flyball's\n", median[FUSED], median[FUSED] / median[FLYBALL]);
  return 0;
}
