/* Going to any moment of a shift on the boiler unit, as it was run and after it is reopened. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/engine/fb-timing.h"

#include <glib/gstdio.h>

#define N_MINUTES 480
#define N_SEEKS 201

/* This thread is control and frame in one, so its time is all of theirs. */
static FbRig *
open_project (const char *path)
{
  double began_ms = fb_read_thread_ms ();
  FbRig *rig = fb_rig_new ("");

  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), path, NULL));
  fb_engine_keep_history (fb_rig_get_engine (rig), path, FB_HISTORY_LIMITS);
  g_test_message ("opening: %.0f ms", fb_read_thread_ms () - began_ms);
  return rig;
}

static void
run_shift (FbRig *rig)
{
  for (int minute = 0; minute < N_MINUTES; minute++)
    {
      fb_rig_do (rig, "write LIC-101-SP %d\nack\nadvance 1min", minute % 5 * 10 - 20);
      if (minute % 60 == 30)
        fb_rig_do (rig, "fail LI-101A bias value=20 ramp=1min for=5min");
      if (minute % 100 == 50)
        fb_rig_do (rig, "module TRIAL-%d Lag in=LIC-101-SP tau=10", minute);
    }
}

static void
time_seeks (FbRig *rig, guint branch)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double rounds[N_SEEKS];

  for (int i = 0; i < N_SEEKS; i++)
    {
      double began_ms = fb_read_thread_ms ();

      fb_rig_do (rig, "seek %dms branch=%u", g_rand_int_range (rand, 0, N_MINUTES * 60000), branch);
      rounds[i] = fb_read_thread_ms () - began_ms;
    }
  qsort (rounds, N_SEEKS, sizeof *rounds, fb_compare_doubles);
  g_test_message ("%d seeks: median %.1f ms, worst %.1f ms", N_SEEKS, rounds[N_SEEKS / 2],
                  rounds[N_SEEKS - 1]);
}

static void
bench_seek (void)
{
  g_autoptr (GFile) example =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data/examples/boiler.fbs", NULL));
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (FbRig) rig = fb_rig_new ("");
  const FbJournal *journal;
  GStatBuf status;
  guint branch;

  g_assert_true (fb_engine_run_file (fb_rig_get_engine (rig), example, "boiler.fbs", NULL));
  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  fb_rig_free (rig);

  rig = open_project (path);
  run_shift (rig);
  journal = fb_engine_get_journal (fb_rig_get_engine (rig));
  branch = journal->current->id;
  g_test_message ("8 h: %u deeds, %u edits, %u checkpoints, %.1f MB of memory", journal->current->deeds->len,
                  journal->revisions->len, journal->current->checkpoints->len,
                  (double) journal->n_bytes / 1e6);
  time_seeks (rig, branch);
  fb_rig_free (rig);

  g_stat (fb_scratch_path ("a.flyball-history"), &status);
  g_test_message ("the file, with the history: %.0f MB", (double) status.st_size / 1e6);
  rig = open_project (path);
  time_seeks (rig, branch);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/seek", bench_seek);
  return g_test_run ();
}
