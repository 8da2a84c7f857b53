/* Loads, plans, edits and steps models of each shape, from 10,000 modules up by tens, each in a process of
 * its own. Usage: bench-scale [MOST_MODULES [SHAPE]]. It fails if a cost grows much faster than the model. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-timing.h"
#include "tests/scale/fb-large.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LEAST_MODULES 10000
#define N_ROUNDS 3

/* Of the cost of a module, for ten times as many. Leaving a cache costs up to 3, and a quadratic cost 10. */
#define MOST_GROWTH 5

typedef enum
{
  LOAD,
  PLAN,
  EDIT,
  STEP,
  MEMORY,
  N_FIGURES
} Figure;

static FbRig *
load (FbLargeShape shape, int n_modules, double *figures)
{
  g_autofree char *text = fb_large_print (shape, n_modules);
  double began_ms = fb_read_process_ms ();
  FbRig *rig = fb_rig_new ("");
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  g_clear_pointer (&text, g_free);
  if (script == NULL || !fb_engine_execute (fb_rig_get_engine (rig), script, FB_SUBMIT_NONE, &line, NULL))
    g_error ("Line %d was refused", line);
  figures[LOAD] = fb_read_process_ms () - began_ms;
  return rig;
}

static double
time_command (FbRig *rig, const char *command)
{
  double began_ms = fb_read_process_ms ();

  fb_rig_do (rig, "%s", command);
  return fb_read_process_ms () - began_ms;
}

static void
measure (FbLargeShape shape, int n_modules, double *figures)
{
  static const char *const edits[N_ROUNDS] = { "module EXTRA Lag in=G0.out", "replace EXTRA Gain",
                                               "delete EXTRA" };
  g_autoptr (FbRig) rig = load (shape, n_modules, figures);
  double rounds[N_ROUNDS];
  struct rusage usage;

  for (int i = 0; i < N_ROUNDS; i++)
    rounds[i] = time_command (rig, "reset cold");
  figures[PLAN] = fb_large_find_median (rounds, N_ROUNDS);
  fb_rig_do (rig, "advance 20ms");
  figures[STEP] = time_command (rig, "advance 100ms") / 10;
  for (int i = 0; i < N_ROUNDS; i++)
    rounds[i] = time_command (rig, edits[i]);
  figures[EDIT] = fb_large_find_median (rounds, N_ROUNDS);
  if (fb_rig_get_faults (rig)->len > 0)
    g_error ("%s", (const char *) fb_rig_get_faults (rig)->pdata[0]);
  getrusage (RUSAGE_SELF, &usage);
  figures[MEMORY] = (double) usage.ru_maxrss * 1024 / 1e6;
}

static void
measure_apart (FbLargeShape shape, int n_modules, double *figures)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      measure (shape, n_modules, figures);
      _exit (0);
    }
  if (child < 0 || waitpid (child, &status, 0) != child || status != 0)
    g_error ("The %s of %d modules failed", fb_large_get_name (shape), n_modules);
}

static gboolean
report (FbLargeShape shape, int most_modules, double *figures)
{
  double last[N_FIGURES] = { 0 };
  gboolean is_in_proportion = TRUE;

  for (int n = LEAST_MODULES; n <= most_modules; n *= 10)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      measure_apart (shape, n, figures);
      for (int i = 0; i < N_FIGURES; i++)
        {
          g_string_append_printf (line, " %9.*f", i == STEP ? 3 : 1, figures[i]);
          if (n > LEAST_MODULES)
            g_string_append_printf (line, " x%4.1f", figures[i] / last[i]);
          else
            g_string_append (line, "      ");
          is_in_proportion &= n == LEAST_MODULES || figures[i] < 10 * MOST_GROWTH * last[i];
          last[i] = figures[i];
        }
      g_print ("%-9s %8d%s\n", fb_large_get_name (shape), n, line->str);
    }
  return is_in_proportion;
}

int
main (int argc, char **argv)
{
  int most_modules = argc > 1 ? (int) g_ascii_strtoll (argv[1], NULL, 10) : 1000000;
  double *figures =
      mmap (NULL, N_FIGURES * sizeof (double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  gboolean is_in_proportion = TRUE;

  g_print ("Processor time, and the peak of resident memory; each with its ratio to the row above\n");
  g_print ("%-9s %8s %9s%6s %9s%6s %9s%6s %9s%6s %9s\n", "shape", "modules", "load, ms", "", "plan, ms", "",
           "edit, ms", "", "step, ms", "", "peak, MB");
  for (FbLargeShape shape = 0; shape < FB_N_LARGE_SHAPES; shape++)
    if (argc < 3 || g_str_equal (argv[2], fb_large_get_name (shape)))
      is_in_proportion &= report (shape, most_modules, figures);
  return is_in_proportion ? 0 : 1;
}
