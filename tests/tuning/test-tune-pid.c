/* One-click tuning of loops as they really come. */
#include "engine/session/fb-session-study.h"
#include "tests/sessions/fb-served.h"
#include "tests/tuning/fb-tuner.h"

#define PROCESS "module P Lag in=C.out k=2 tau=20\nmodule D Delay in=P.out time=3 out=Y\n"
#define CONTROLLER "var SP value=60 flags=operator\nmodule C PID sp=SP pv=Y kp=0.2 ti=30 low=0 high=100\n"

static const FbTuneFigures *
get_after (const FbTuneResult *result)
{
  return &result->after.responses[0].figures;
}

static GVariant *
ask_for (const char *name, double speed, FbPidForm form)
{
  return fb_tune_pid_request_encode (&(FbTunePidRequest){ name, speed, form, FB_TUNE_USUAL_SEED });
}

/* All of these have the same linear process, or its mirror image. */
static void
test_circumstances (void)
{
  static const struct
  {
    const char *script, *note;
    double sign, tolerance;
  } cases[] = {
    { "advance 20s", NULL, 1, 0.02 },
    { "set C.kp 40\nadvance 100s", NULL, 1, 0.02 },
    { "set C.kp -1\nadvance 100s", "sign", 1, 0.02 },
    { "set C.ti 0\nadvance 100s", NULL, 1, 0.02 },
    { "set P.k -2\nwrite SP -60\nadvance 10s", "sign", -1, 0.02 },
    { "set C.track 1\nset C.follow 70\nadvance 200s", "manual", 1, 0.02 },
    { "write SP 500\nadvance 300s", "come to rest", 1, 0.02 },
    { "fail Y noise value=0.2\nadvance 50s", NULL, 1, 0.02 },
    { "module R RateLimit in=SP\nconnect R.out C.sp\nmodule G Gain in=C.out\nconnect G.out P.in", NULL, 1,
      0.02 },
    { "module S Station in=C.out new_sp=SP initial=40 initial_mode=0\nconnect S.out P.in\nconnect S.sp C.sp\n"
      "connect S.pid_track C.track\nconnect S.out C.follow\nadvance 200s",
      "manual", 1, 0.02 },
    { "module B Backlash in=C.out width=0.8\nconnect B.out P.in\nwrite SP 140\nadvance 20min\nwrite SP 60",
      NULL, 1, 0.25 },
    { "module Q Quantiser in=Y interval=0.05\nconnect Q.out C.pv", NULL, 1, 0.15 },
  };
  g_autoptr (FbRig) plain = fb_rig_new (CONTROLLER PROCESS);
  g_autoptr (FbTuneResult) expected = fb_tune_pid (plain, "C", 0.5, FB_PID_AS_IT_IS);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (CONTROLLER PROCESS);
      g_autoptr (FbTuneResult) result = NULL;

      g_test_message ("%s", cases[i].script);
      fb_rig_do (rig, "%s", cases[i].script);
      result = fb_tune_pid (rig, "C", 0.5, FB_PID_AS_IT_IS);
      g_assert_cmpuint (result->ranges->len, ==, 2);
      g_assert_cmpfloat_with_epsilon (result->after.values[0] / expected->after.values[0], cases[i].sign,
                                      cases[i].tolerance);
      g_assert_cmpfloat_with_epsilon (result->after.values[1] / expected->after.values[1], 1,
                                      2 * cases[i].tolerance);
      g_assert_true (cases[i].note == NULL || fb_tune_has_note (result, cases[i].note));
    }
}

static void
test_speed (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (CONTROLLER PROCESS);
  double kp = 0;

  for (int i = 0; i <= 2; i++)
    {
      g_autoptr (FbTuneResult) result = fb_tune_pid (rig, "C", i / 2.0, FB_PID_PI);

      g_assert_cmpfloat (result->after.values[0], >, kp);
      g_assert_cmpfloat_with_epsilon (get_after (result)->ms, fb_tune_get_ms_limit (i / 2.0) - 0.01, 0.01);
      g_assert_cmpfloat (result->after.cost, <, result->before.cost);
      kp = result->after.values[0];
    }
}

/* With ti = tau the present loop is an integrator with a dead time. Their product is below 1/e, so nothing
 * overshoots, and each step of 10 gives an IAE of 10 ti / kp. */
static void
test_figures (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=20ms\nmodule C PID sp=50 pv=P.out kp=0.25 ti=2 low=0 high=100\n"
                  "module D Delay in=C.out time=2.5\nmodule P Lag in=D.out tau=2");
  g_autoptr (FbTuneResult) result = fb_tune_pid (rig, "C", 0, FB_PID_PI);
  const FbTuneResponse *before = &result->before.responses[0];
  double step = g_array_index (before->target, FbTimedValue, before->target->len - 1).value - 50;

  g_assert_cmpfloat_with_epsilon (fabs (step), 10, 1e-9);
  g_assert_cmpfloat_with_epsilon (before->figures.iae, 8 * (10 + 10), 2);
  g_assert_cmpfloat_with_epsilon (before->figures.travel, 10 + 10, 0.3);
  g_assert_cmpfloat (before->figures.overshoot, <, 0.1);
  g_assert_cmpuint (before->measured->len, <=, 1500);
}

/* Unstable; a tank; no dead time; resonant; only dead time; and the outer loop of a cascade. */
static void
test_hard_processes (void)
{
  static const char *const scripts[] = {
    "module C PID sp=1 pv=P.out kp=2 ti=20\nmodule D Delay in=C.out time=0.5\nmodule P TransferFunction "
    "in=D.out den=\"5 -1\"",
    "var L low=0 high=4\nmodule C PID sp=2 pv=L kp=5 low=0 high=100\nmodule S Sum in1=C.out in2=-40\n"
    "module V Lag in=S.out tau=4\nmodule T Integrator in=V.out k=0.001 low=0 high=4 initial=1.5 out=L",
    "module C PID sp=1 pv=P.out\nmodule P Lag in=C.out tau=30",
    "module C PID sp=1 pv=P.out kp=0.1 ti=5\nmodule P SecondOrder in=C.out wn=0.5 zeta=0.15",
    "module C PID sp=1 pv=P.out kp=0.1 ti=50\nmodule P Delay in=C.out time=40",
    "module C PID sp=1 pv=O.out kp=0.5 ti=50\nmodule I PID sp=C.out pv=V.out kp=2 ti=2\n"
    "module V Lag in=I.out tau=2\nmodule O TransferFunction in=V.out den=\"100 25 1\"",
  };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (scripts[i]);
      g_autoptr (FbTuneResult) result = fb_tune_pid (rig, "C", 0.5, FB_PID_AS_IT_IS);

      g_test_message ("%s%s", result->commands, result->test);
      g_assert_cmpfloat (get_after (result)->ms, <, i == 0 ? 1.75 : 1.6);
      g_assert_true (isfinite (get_after (result)->settling_s));
      fb_rig_do (rig, "%sadvance 30min", result->commands);
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, result->measured[0]), fb_rig_get (rig, "C.sp"), 1e-3);
    }
}

/* In mid-transient, the first output after the edit is no further from the one without it than a step's move.
 */
static void
test_bumpless (void)
{
  static const struct
  {
    const char *present;
    FbPidForm form;
  } cases[] = { { "ti=30", FB_PID_PI },
                { "ti=0", FB_PID_PI },
                { "ti=30", FB_PID_PID },
                { "ti=30 td=8", FB_PID_PI },
                { "ti=30 td=8", FB_PID_PID } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (CONTROLLER PROCESS);
      g_autoptr (FbTuneResult) result = NULL;
      double out;

      fb_rig_do (rig, "edit C %s\nadvance 15s", cases[i].present);
      result = fb_tune_pid (rig, "C", 0.5, cases[i].form);
      g_assert_true ((result->after.values[2] > 0) == (cases[i].form == FB_PID_PID));
      out = fb_rig_get (rig, "C.out");
      fb_rig_do (rig, "%sstep", result->commands);

      /* The new gain alone would kick it by more than 40, and the derivative term is about 1.3. */
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "C.out"), out,
                                      cases[i].form == FB_PID_PID ? 1.2 : 0.1);
      g_assert_cmpfloat (fb_rig_get (rig, "C.kp"), >, 1);
      fb_rig_do (rig, "undo");
      g_assert_cmpfloat (fb_rig_get (rig, "C.kp"), ==, 0.2);
      g_assert_cmpfloat (fb_rig_get (rig, "C.ti"), ==, result->before.values[1]);
      g_assert_cmpfloat (fb_rig_get (rig, "C.td"), ==, result->before.values[2]);
    }
}

static void
test_wired_coefficients (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (CONTROLLER PROCESS "var GAIN value=0.2\nconnect GAIN C.kp");
  g_autoptr (FbTuneResult) named = fb_tune_pid (rig, "C", 0.5, FB_PID_PI);
  g_autoptr (FbTuneResult) computed = NULL;
  g_autoptr (FbTuneResult) inside = NULL;

  g_assert_true (g_str_has_prefix (named->commands, "set GAIN "));
  fb_rig_do (rig, "group LOOP Control C");
  inside = fb_tune_pid (rig, "LOOP", 0.5, FB_PID_PI);
  g_assert_cmpfloat (inside->after.values[1], ==, named->after.values[1]);
  g_assert_true (fb_tune_has_note (inside, "every instance"));
  fb_rig_do (rig, "%s", inside->commands);
  g_assert_cmpfloat (fb_rig_get (rig, "LOOP/C.ti"), ==, named->after.values[1]);

  fb_rig_do (rig, "undo\nundo\nmodule SCHEDULE Gain in=GAIN\nconnect SCHEDULE.out C.kp");
  computed = fb_tune_pid (rig, "C", 0.5, FB_PID_PI);
  g_assert_cmpfloat (computed->after.values[0], ==, named->after.values[0]);
  g_assert_cmpstr (computed->commands, ==, "");
  g_assert_true (fb_tune_has_note (computed, "SCHEDULE.out"));
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (CONTROLLER PROCESS "module LONE PID\nmodule DEAF PID pv=Y step=100ms\n"
                                                         "module OFF PID pv=Y disabled=true");

  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("LONE", 0.5, 0), "not in a closed loop");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("DEAF", 0.5, 0), "does not answer");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("OFF", 0.5, 0), "disabled");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("P", 0.5, 0), "not a PID");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("NOBODY", 0.5, 0), "NOBODY");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("C", NAN, 0), "speed");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE_PID, ask_for ("C", 0.5, FB_PID_PID + 1), "form");
}

static GVariant *
ask_session (FbSession *session, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  fb_session_study (session, FB_STUDY_TUNE_PID, ask_for ("C", 0.5, 0), NULL, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  return fb_session_study_finish (session, result, error);
}

static void
test_remote (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("tune.flyball", CONTROLLER PROCESS, NULL));
  g_autoptr (FbSession) engineer = fb_served_join (served, NULL, "ann", FB_ENGINEER);
  g_autoptr (FbSession) instructor = fb_served_join (served, NULL, "ben", FB_INSTRUCTOR);
  g_autoptr (GVariant) here = ask_session (served->host, NULL);
  g_autoptr (GVariant) there = ask_session (engineer, NULL);
  g_autoptr (FbTuneResult) result = fb_tune_result_decode (there);
  g_autoptr (GError) error = NULL;

  g_assert_true (g_variant_equal (here, there));
  g_assert_cmpfloat (result->after.cost, <, result->before.cost);
  fb_submit (engineer, result->commands);
  g_assert_null (ask_session (instructor, &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_FORBIDDEN);
  fb_close (engineer);
  fb_close (instructor);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tune-pid/circumstances", test_circumstances);
  g_test_add_func ("/tune-pid/speed", test_speed);
  g_test_add_func ("/tune-pid/figures", test_figures);
  g_test_add_func ("/tune-pid/hard-processes", test_hard_processes);
  g_test_add_func ("/tune-pid/bumpless", test_bumpless);
  g_test_add_func ("/tune-pid/wired-coefficients", test_wired_coefficients);
  g_test_add_func ("/tune-pid/refusals", test_refusals);
  g_test_add_func ("/tune-pid/remote", test_remote);
  return g_test_run ();
}
