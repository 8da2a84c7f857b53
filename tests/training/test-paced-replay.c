/* Triggers, seeking and replaying on the real threads and the real clock, against an engine with neither. */
#include "engine/session/fb-session-history.h"
#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define PLANT                                                                                                \
  "option step=10ms\nvar SP value=1 flags=operator\nmodule C PID sp=SP pv=P.out kp=0.5 ti=3\n"               \
  "module P Lag in=C.out tau=2\nmodule Z Noise\nmodule S Sum in1=P.out in2=Z.out\n"
#define TRIGGERS                                                                                             \
  "at 1s write SP 3\nwhen \"'P.out' > 1\" fail C.out noise value=1 for=2s\nat 5s override C.out 0\n"         \
  "at 6s release\nat 10s freeze\n"

/* Returns: (transfer full): of FbSample, one for each frame since the sum has noise. */
static GArray *
read_samples (FbSession *session, guint branch)
{
  FbRef variable = fb_resolve (session, "S.out");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbPast) past = NULL;

  fb_session_read_past (session, &variable, 1,
                        &(FbPastQuery){ FB_PAST_SAMPLES, 0, G_MAXINT64, .branch = branch }, NULL,
                        fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  past = fb_session_read_past_finish (session, result, NULL);
  return g_array_ref (past->traces->samples);
}

/* Steps @rig through the frames of @samples, from the first. */
static void
check_samples (FbRig *rig, const GArray *samples)
{
  for (guint i = 0; i < samples->len; i++)
    {
      g_assert_cmpint (g_array_index (samples, FbSample, i).time_us, ==, i * (gint64) 10000);
      while (!fb_runtime_step (fb_engine_get_runtime (fb_rig_get_engine (rig))))
        fb_engine_tend (fb_rig_get_engine (rig));
      g_assert_cmpfloat (fb_rig_get (rig, "S.out"), ==, g_array_index (samples, FbSample, i).reading.value);
    }
}

static void
keep_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer samples)
{
  g_array_append_vals (samples, &(FbSample){ time_us, reading }, 1);
}

static void
test_run_and_replay (void)
{
  g_autoptr (FbSession) session = fb_open_local ("live.flyball", PLANT, NULL);
  g_autoptr (FbRig) rig = fb_rig_new (PLANT TRIGGERS);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (FbSample));
  g_autoptr (GArray) run = NULL, after = NULL;
  const FbStatus *status = fb_session_get_status (session);
  FbRef variable = fb_resolve (session, "S.out");
  FbWatch *watch;

  fb_submit (session, TRIGGERS "speed 50\nrun");
  WAIT_UNTIL (!status->running);
  run = read_samples (session, 0);
  g_assert_cmpuint (run->len, ==, 1000);
  check_samples (rig, run);

  fb_submit (session, "seek 500ms");
  watch = fb_session_watch (session, NULL, keep_sample, shown);
  fb_watch_set_variables (watch, &variable, 1);
  g_array_unref (read_samples (session, 0));
  fb_submit (session, "run");
  WAIT_UNTIL (!status->is_replaying);
  after = read_samples (session, 0);
  fb_watch_free (watch);
  g_assert_false (status->running);
  g_assert_cmpuint (after->len, ==, 1000);
  g_assert_cmpuint (shown->len, ==, 950);
  for (guint i = 0; i < shown->len; i++)
    g_assert_cmpfloat (g_array_index (shown, FbSample, i).reading.value, ==,
                       g_array_index (run, FbSample, 50 + i).reading.value);
}

/* The commands come at whatever frames they do, and the saved run must say which. */
static void
test_takeover_while_running (void)
{
  g_autoptr (FbSession) session = fb_open_local ("live.flyball", PLANT, NULL);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autoptr (GArray) samples = NULL;
  const FbStatus *status = fb_session_get_status (session);

  fb_submit (session, "speed 20\nadvance 20s");
  for (int i = 0; i < 4; i++)
    {
      gint64 from_us = status->time_us / 2;
      g_autofree char *seek = g_strdup_printf ("seek %" G_GINT64_FORMAT "us\nrun", from_us);

      fb_submit (session, seek);
      WAIT_UNTIL (status->time_us > from_us);
      fb_submit (session, i % 2 == 0 ? "write SP 2" : "module G Gain in=SP\ndelete G");
      fb_submit (session, "fail C.out bias value=1 for=1s\nwrite SP 4");
      fb_submit (session, "freeze\nadvance 5s");
    }
  samples = read_samples (session, 0);
  g_assert_cmpuint (samples->len, ==, (status->time_us + 9999) / 10000);
  fb_close (session);

  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), fb_scratch_path ("live.flyball"), NULL));
  fb_engine_keep_history (fb_rig_get_engine (rig), fb_scratch_path ("live.flyball"), FB_HISTORY_LIMITS);
  fb_rig_do (rig, "seek 0");
  check_samples (rig, samples);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paced/run-and-replay", test_run_and_replay);
  g_test_add_func ("/paced/takeover-while-running", test_takeover_while_running);
  return g_test_run ();
}
