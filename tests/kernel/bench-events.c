/* The hold model: each event schedules another at a random time, so that the same number stay pending. It
 * fails below the speed that docs/performance.md states. */
#include "tests/kernel/fb-puppet.h"

#include <time.h>

#define N_PENDING 10000
#define LEAST_RATE 5e6

static int n_each;

static void
hold (FbProcessTurn *turn)
{
  for (int i = 0; i < (turn->reason == FB_TURN_BEGIN ? n_each : 1); i++)
    fb_ev_self_schedule (turn, fb_sim_time_get (turn) + 1 + (int64_t) (fb_sim_stream_draw (turn) >> 47), 0,
                         &turn->payload);
  fb_memory (turn->call)[0] += turn->reason == FB_TURN_EVENT;
}

static gboolean
measure (int n_modules)
{
  static const FbProcessModel model = { "hold", hold };
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (FbRig) rig = NULL;
  double seconds, n_events = 0;
  clock_t began;

  n_each = N_PENDING / n_modules;
  for (int i = 0; i < n_modules; i++)
    g_string_append_printf (script, "module P%d Puppet room=%d\n", i, n_each);
  rig = fb_puppet_rig_new ((FbProcessSpec){ &model, 1 }, script->str);
  began = clock ();
  fb_rig_do (rig, "advance 20s");
  seconds = (double) (clock () - began) / CLOCKS_PER_SEC;

  for (int i = 0; i < n_modules; i++)
    {
      g_string_printf (script, "P%d.a", i);
      n_events += fb_rig_get (rig, script->str);
    }
  g_assert_cmpfloat_with_epsilon (n_events / (N_PENDING * 19.9e6 / 65536), 1, 0.01);
  g_print ("%d pending, in %d modules: %.1f million events a second\n", N_PENDING, n_modules,
           n_events / seconds / 1e6);
  return n_events / seconds >= LEAST_RATE;
}

int
main (void)
{
  gboolean is_fast;

  fb_puppet_load ();
  is_fast = measure (1);

  /* For comparison: here the modules too must be fetched from memory. */
  measure (1000);
  return !is_fast;
}
