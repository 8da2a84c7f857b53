/* Runs a million modules in real time, at a step of 10 ms, on one thread and on all. Usage: bench-paced
 * [MODULES]. It fails if the median frame takes half the step. */
#include "tests/engine/fb-rig.h"
#include "tests/scale/fb-large.h"

#define STEP_MS 10
#define N_SAMPLES 1500

/* Returns the median frame. */
static double
pace (FbRig *rig)
{
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  double frames_ms[N_SAMPLES], median_ms;
  FbPace before, now;

  /* The first frames start the modules. */
  fb_rig_do (rig, "advance 50ms");
  fb_runtime_get_time_us (runtime, &before);
  fb_runtime_set_running (runtime, TRUE);
  for (int i = 0; i < N_SAMPLES; i++)
    {
      g_usleep ((gulong) STEP_MS * 1000);
      fb_runtime_get_time_us (runtime, &now);
      frames_ms[i] = (double) now.last_frame_us / 1e3;
    }
  fb_runtime_set_running (runtime, FALSE);

  median_ms = fb_large_find_median (frames_ms, N_SAMPLES);
  g_print ("threads %u: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms; %" G_GUINT64_FORMAT
           " overruns\n",
           fb_plan_count_threads (fb_runtime_get_plan (runtime)), median_ms, frames_ms[N_SAMPLES * 99 / 100],
           frames_ms[N_SAMPLES - 1], now.overruns - before.overruns);
  return median_ms;
}

int
main (int argc, char **argv)
{
  int n_modules = argc > 1 ? (int) g_ascii_strtoll (argv[1], NULL, 10) : 1000000;
  g_autofree char *model = fb_large_print (FB_LARGE_LOOPS, n_modules);
  g_autoptr (FbRig) rig = NULL;

  g_setenv ("FLYBALL_THREADS", "1", TRUE);
  rig = fb_rig_new (model);
  fb_runtime_start_thread (fb_engine_get_runtime (fb_rig_get_engine (rig)));
  g_print ("%d modules, paced at %d ms; %d frames sampled\n", n_modules, STEP_MS, N_SAMPLES);
  pace (rig);

  g_unsetenv ("FLYBALL_THREADS");
  fb_rig_do (rig, "module NEW_PLAN Gain");
  return pace (rig) >= STEP_MS / 2.0;
}
