/* A step of a network of 5,000 nodes, in processor time. Every draw changes in every step, hot and cold
 * water mix, and a valve opens or shuts each second. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-timing.h"

#include <stdio.h>
#include <stdlib.h>

#define COLUMNS 100
#define ROWS 50
#define N_STEPS 200
#define TARGET_MS 10

/* Rows of pipes, with one in @sparseness of the cross-connections that a full grid has. */
static char *
write_model (int sparseness)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  GString *text = g_string_new ("module COLD Boundary p=0.8 t=10\nmodule HOT Boundary p=0.8 t=90\n"
                                "module SHUT Square period=2\nmodule OPEN Above in=SHUT.out\n"
                                "module IN1 Branch from=COLD to=N0 r=1e-6\n");

  g_string_append_printf (text, "module IN2 Branch from=HOT to=N%d r=1e-6\n", ROWS * COLUMNS - 1);
  for (int i = 0; i < 10; i++)
    g_string_append_printf (text, "module D%d Sine amplitude=0.02 offset=0.05 period=%d\n", i, 20 + 7 * i);
  for (int i = 0; i < ROWS * COLUMNS; i++)
    {
      g_string_append_printf (text, "module N%d Node draw=D%d.out\n", i, g_rand_int_range (rand, 0, 10));
      if (i % COLUMNS > 0)
        g_string_append_printf (text, "module H%d Branch from=N%d to=N%d r=%de-6 n=1.852\n", i, i - 1, i,
                                g_rand_int_range (rand, 1, 20));
      if (i >= COLUMNS && (i % COLUMNS == 0 || g_rand_int_range (rand, 0, sparseness) == 0))
        g_string_append_printf (text, "module V%d Branch from=N%d to=N%d r=%de-6 n=1.852\n", i, i - COLUMNS,
                                i, g_rand_int_range (rand, 1, 20));
    }
  g_string_append_printf (text, "connect OPEN.out H%d.open\nadvance 1s\n", ROWS / 2 * COLUMNS + COLUMNS / 2);
  return g_string_free (text, FALSE);
}

static gboolean
measure (const char *title, int sparseness)
{
  g_autofree char *model = write_model (sparseness);
  g_autoptr (FbRig) rig = fb_rig_new (model);
  double times[N_STEPS];

  for (int i = 0; i < N_STEPS; i++)
    {
      double start = fb_read_thread_ms ();

      fb_rig_do (rig, "step");
      times[i] = fb_read_thread_ms () - start;
    }
  qsort (times, N_STEPS, sizeof (double), fb_compare_doubles);
  printf ("%-32s median %5.2f ms, longest %5.2f ms, %u faults\n", title, times[N_STEPS / 2],
          times[N_STEPS - 1], fb_rig_get_faults (rig)->len);
  return times[N_STEPS / 2] < TARGET_MS && fb_rig_get_faults (rig)->len == 0;
}

int
main (void)
{
  gboolean is_met = measure ("mains, 1.25 branches a node", 4);

  /* No plant is so meshed. It shows what the factors cost at their worst. */
  measure ("full grid, 2 branches a node", 1);
  return is_met ? 0 : 1;
}
