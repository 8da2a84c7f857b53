/* Why? on the boiler unit: the control thread's share, and the whole search, by the age of the trip. */
#include "engine/study/fb-why-study.h"
#include "tests/engine/fb-rig.h"

static void
measure (FbRig *rig, const char *age)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (FbStudy) study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_WHY, g_variant_new_string ("BOILER-TRIP"));
  gint64 copied_us = g_get_monotonic_time ();
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, NULL);
  g_autoptr (FbWhy) why = fb_why_decode (answer);

  g_print ("%s after losing the pumps: %u links; control %.1f ms, search %.0f ms\n", age, why->links->len,
           (double) (copied_us - start_us) / 1e3, (double) (g_get_monotonic_time () - copied_us) / 1e3);
}

int
main (int argc, char **argv)
{
  g_autofree char *script = NULL;
  g_autoptr (FbRig) rig = NULL;

  if (argc != 2 || !g_file_get_contents (argv[1], &script, NULL, NULL))
    return 2;
  rig = fb_rig_new (script);
  fb_engine_keep_checkpoints (fb_rig_get_engine (rig), FB_JOURNAL_BYTES);
  fb_rig_do (rig, "reset\nadvance 1h\nwrite FP-A-FAULT 1\nwrite FP-B-FAULT 1\nadvance 3min");
  measure (rig, "3 min");
  fb_rig_do (rig, "advance 57min");
  measure (rig, "1 h");
  return 0;
}
