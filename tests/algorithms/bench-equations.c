/* Loads and steps a model of many Equations modules. */
#include "tests/engine/fb-rig.h"

#include <time.h>

#define N_MODULES 2000
#define N_STEPS 200

int
main (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbRig) rig = NULL;
  clock_t began, loaded;

  for (int i = 0; i < N_MODULES; i++)
    g_string_append_printf (text,
                            "module T%d Equations inputs=q coefs=area=2 states=level=1 outputs=level "
                            "text=\"drain = 0.1%d*sqrt(max(level, 0)); der(level) = (q - drain)/area\"\n",
                            i, i);

  began = clock ();
  rig = fb_rig_new (text->str);
  loaded = clock ();
  fb_rig_do (rig, "advance %dms", N_STEPS * 100);
  g_print ("%d modules: load %.3f s, step %.0f ns a module\n", N_MODULES,
           (double) (loaded - began) / CLOCKS_PER_SEC,
           (double) (clock () - loaded) / CLOCKS_PER_SEC * 1e9 / N_STEPS / N_MODULES);
  return 0;
}
