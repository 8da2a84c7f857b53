/* Runs the boiler unit through load changes. Usage: bench-boiler BOILER.fbs. It fails below the speed that
 * docs/performance.md states. */
#include "tests/engine/fb-rig.h"

#include <time.h>

#define N_HOURS 2
#define LEAST_SPEED 1000

int
main (int argc, char **argv)
{
  g_autofree char *script = NULL;
  g_autoptr (FbRig) rig = NULL;
  clock_t began;
  double speed;

  g_assert_true (argc == 2 && g_file_get_contents (argv[1], &script, NULL, NULL));
  rig = fb_rig_new (script);
  fb_rig_do (rig, "reset");
  began = clock ();
  for (int i = 0; i < N_HOURS; i++)
    fb_rig_do (rig, "write LOAD-SP 30\nadvance 30min\nwrite LOAD-SP 60\nadvance 30min");
  speed = N_HOURS * 3600.0 * CLOCKS_PER_SEC / (double) (clock () - began);

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "JI-401"), 60, 0.1);
  g_print ("the boiler unit: %.0f times real time\n", speed);
  return speed < LEAST_SPEED;
}
