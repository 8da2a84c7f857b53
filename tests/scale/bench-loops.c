/* Runs the model of control loops that yardstick.c computes under `flyball-cli run`, in turn with the
 * yardsticks. Usage: bench-loops FLYBALL-CLI YARDSTICK [LOOPS]. It fails if the answers differ, or if Flyball
 * is not twice as fast as `classic`. */
#include "tests/scale/fb-large.h"

#include <math.h>
#include <sys/resource.h>

#define N_ROUNDS 5
#define N_YARDSTICK_STEPS 2000
#define N_STEPS 20000

typedef enum
{
  FLYBALL,
  CLASSIC,
  FUSED,
  N_FIGURES
} Figure;

/* Of all threads of the children that have ended. */
static double
read_children_ns (void)
{
  struct rusage usage;

  getrusage (RUSAGE_CHILDREN, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e9 +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e3;
}

/* Returns: (transfer full): the words of its output. */
static char **
run (const char *const *arguments)
{
  g_autofree char *output = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) arguments, NULL, 0, NULL, NULL, &output, NULL, &status, NULL) ||
      status != 0)
    g_error ("Cannot run %s", arguments[0]);
  return g_strsplit_set (g_strstrip (output), " ,\n", -1);
}

/* Returns its processor time. @answer is B0.out after @n_steps. */
static double
run_flyball (const char *program, const char *model, int n_steps, double *answer)
{
  char *folder = fb_large_make_folder ();
  g_autofree char *path = g_build_filename (folder, "loops.fbs", NULL);
  g_autofree char *script = g_strdup_printf ("%sadvance %dms\nrecord B0.out\nstep\n", model, n_steps * 10);
  double began_ns = read_children_ns ();
  g_auto (GStrv) words = NULL;

  if (!g_file_set_contents (path, script, -1, NULL))
    g_error ("Cannot write %s", path);
  words = run ((const char *[]){ program, "run", path, NULL });
  *answer = g_ascii_strtod (words[g_strv_length (words) - 1], NULL);
  fb_large_remove_folder (folder);
  return read_children_ns () - began_ns;
}

/* Its lines are "classic NS ANSWER" and "fused NS ANSWER". */
static double
run_yardsticks (const char *program, int n_loops, double *classic_ns, double *fused_ns)
{
  g_autofree char *count = g_strdup_printf ("%d", n_loops);
  g_auto (GStrv) words = run ((const char *[]){ program, count, G_STRINGIFY (N_YARDSTICK_STEPS), NULL });

  if (g_strv_length (words) < 6)
    g_error ("%s said too little", program);
  *classic_ns = g_ascii_strtod (words[1], NULL);
  *fused_ns = g_ascii_strtod (words[4], NULL);
  return g_ascii_strtod (words[2], NULL);
}

int
main (int argc, char **argv)
{
  int n_loops = argc > 3 ? (int) g_ascii_strtoll (argv[3], NULL, 10) : 20000;
  g_autofree char *model = fb_large_print (FB_LARGE_LOOPS, 5 * n_loops);
  double rounds[N_FIGURES][N_ROUNDS], ns[N_FIGURES];

  g_return_val_if_fail (argc > 2 && n_loops > 0, 2);
  for (int i = 0; i < N_ROUNDS; i++)
    {
      /* The difference between a short run and a long one leaves out the loading. */
      double ours, later, theirs = run_yardsticks (argv[2], n_loops, &rounds[CLASSIC][i], &rounds[FUSED][i]);
      double short_ns = run_flyball (argv[1], model, N_YARDSTICK_STEPS, &ours);
      double long_ns = run_flyball (argv[1], model, N_YARDSTICK_STEPS + N_STEPS, &later);

      if (!(fabs (ours - theirs) <= 1e-12))
        g_error ("B0.out is %.17g, and %.17g by the yardstick", ours, theirs);
      rounds[FLYBALL][i] = (long_ns - short_ns) / N_STEPS / (5.0 * n_loops);
    }
  for (int i = 0; i < N_FIGURES; i++)
    ns[i] = fb_large_find_median (rounds[i], N_ROUNDS);

  g_print ("%d modules; medians of %d rounds\n", 5 * n_loops, N_ROUNDS);
  g_print ("flyball  %5.2f ns per module and step\n", ns[FLYBALL]);
  g_print ("classic  %5.2f ns: Flyball is %.2f times as fast\n", ns[CLASSIC], ns[CLASSIC] / ns[FLYBALL]);
  g_print ("fused    %5.2f ns: Flyball takes %.2f times as long\n", ns[FUSED], ns[FLYBALL] / ns[FUSED]);
  return ns[CLASSIC] < 2 * ns[FLYBALL];
}
