/* The time that a network takes to find the state at one of its nodes. */
#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

#define N_CALLS 20000
#define N_ROUNDS 15

int
main (void)
{
  static const struct
  {
    const char *name;
    double p, h;
  } states[] = {
    { "water", 3, 500 },
    { "steam", 10, 3300 },
    { "wet steam", 1, 2000 },
    { "region 3", 25, 2000 },
    { "wet steam in region 3", 19, 2000 },
    { "above the range", 300, 100 },
    { "below the range", -5, 100 },
  };

  for (int i = 0; i < FB_COUNT (states); i++)
    {
      gint64 best_us = G_MAXINT64;
      FbStream stream;

      for (int round = 0; round < N_ROUNDS; round++)
        {
          gint64 start_us = g_get_monotonic_time (), taken_us;

          for (int call = 0; call < N_CALLS; call++)
            fb_fluid_at_ph (FB_WATER, states[i].p, states[i].h + call * 1e-3, &stream);
          taken_us = g_get_monotonic_time () - start_us;
          best_us = MIN (best_us, taken_us);
        }
      g_print ("%-24s %.2f us\n", states[i].name, (double) best_us / N_CALLS);
    }
  return 0;
}
