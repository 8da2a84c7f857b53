/* The sample library, against the chances of its protocol. */
#include "engine/libraries/fb-libraries.h"
#include "tests/algorithms/fb-expect.h"
#include "tests/engine/fb-scratch.h"

static double
count_ended (FbRig *rig)
{
  return fb_rig_get (rig, "S.delivered") + fb_rig_get (rig, "S.abandoned");
}

/* Within four standard errors. */
static void
expect_abandoned (FbRig *rig, double share)
{
  double n = count_ended (rig);

  g_assert_cmpfloat (n, >, 45000);
  fb_expect_within (rig, "S.abandoned", n * share, 4 * sqrt (n * share * (1 - share)));
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_losses (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=100s\nmodule R Responder loss=0.3 delay=10ms\n"
                                      "module S Sender to=R timeout=1 tries=3\nadvance 50000s");
  double miss = 1 - 0.7 * 0.7, n = count_ended (rig), n_sent = n * (1 + miss + miss * miss);

  expect_abandoned (rig, pow (miss, 3));
  fb_expect_within (rig, "S.retries", n_sent - n, 0.02 * (n_sent - n));
  fb_expect_within (rig, "R.heard", 0.7 * n_sent, 0.01 * n_sent);
  fb_expect_within (rig, "S.mean_time", 0.01 + (miss + 2 * miss * miss) / (1 + miss + miss * miss), 0.015);
}

/* An answer to any try will do. The three tries have 3 s, 2 s and 1 s to be answered in. */
static void
test_late_answers (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=100s\nmodule R Responder loss=0 delay=3\n"
                                      "module S Sender to=R timeout=1 tries=3\nadvance 50000s");

  expect_abandoned (rig, exp (-(3 + 2 + 1) / 3.0));
  fb_expect_within (rig, "S.retries", count_ended (rig) * (exp (-1 / 3.0) + exp (-1)), 800);
}

/* Messages at 1 s, 2 s… each stay open for 4.5 s, so the window of 3 takes three of every five. */
static void
test_window (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "option step=1s\nmodule S Sender interval=\"constant 1\" timeout=1.5 tries=3 window=3\nadvance 101s");

  fb_expect (rig, "S.skipped", 40);
  fb_expect (rig, "S.open", 3);
  fb_expect (rig, "S.abandoned", 57);
  fb_expect (rig, "S.delivered", 0);
}

static void
test_snapshot (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=1s\nmodule R Responder loss=0.4 delay=1\n"
                                      "module S Sender to=R interval=\"exponential 0.2\"\nadvance 20s");
  double mean_time;

  g_assert_cmpfloat (fb_rig_get (rig, "S.open"), >, 2);
  fb_rig_do (rig, "snapshot MIDWAY\nadvance 100s");
  mean_time = fb_rig_get (rig, "S.mean_time");
  fb_rig_do (rig, "restore MIDWAY\nadvance 100s");
  g_assert_cmpfloat (fb_rig_get (rig, "S.mean_time"), ==, mean_time);
}

static void
run_cli (const char *command, const char *first, const char *second)
{
  const char *argv[] = { g_getenv ("FLYBALL_CLI"), command, first, second, NULL };
  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL);

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

/* The command line has no library on its path. */
static void
test_kept_without_library (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=1s\nmodule R Responder loss=0.4 delay=1\n"
                                      "module S Sender to=R interval=\"exponential 0.2\"\n"
                                      "advance 20s\nsnapshot MIDWAY");
  g_autoptr (FbRig) revived = NULL;
  g_autofree char *script = fb_engine_print (fb_rig_get_engine (rig));
  g_autofree char *converted = NULL;

  run_cli ("convert", fb_scratch_write ("with.fbs", script), fb_scratch_path ("plant.flyball"));
  run_cli ("convert", fb_scratch_path ("plant.flyball"), fb_scratch_path ("without.fbs"));
  g_assert_true (g_file_get_contents (fb_scratch_path ("without.fbs"), &converted, NULL, NULL));
  revived = fb_rig_new (converted);
  fb_rig_do (rig, "advance 100s");
  fb_rig_do (revived, "restore MIDWAY\nadvance 100s");
  g_assert_cmpfloat (fb_rig_get (revived, "S.mean_time"), ==, fb_rig_get (rig, "S.mean_time"));
}

static void
test_passes_the_checks (void)
{
  run_cli ("check-library", RETRY_LIBRARY, NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_test_init (&argc, &argv, NULL);
  fb_libraries_load_file (RETRY_LIBRARY, &error);
  g_assert_no_error (error);
  g_test_add_func ("/retry/losses", test_losses);
  g_test_add_func ("/retry/late-answers", test_late_answers);
  g_test_add_func ("/retry/window", test_window);
  g_test_add_func ("/retry/snapshot", test_snapshot);
  g_test_add_func ("/retry/kept-without-library", test_kept_without_library);
  g_test_add_func ("/retry/passes-the-checks", test_passes_the_checks);
  return g_test_run ();
}
