#include "engine/session/fb-session-study.h"
#include "engine/study/fb-steady.h"
#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define HOUR_US (3600 * (gint64) G_USEC_PER_SEC)

/* If it is steady, @rig is left one frame into the result. */
static FbSteadyResult *
find (FbRig *rig, FbSteadyRequest request)
{
  g_autoptr (FbStudy) study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_STEADY, fb_steady_request_encode (&request));
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, &error);
  g_autofree char *text = NULL;
  FbSteadyResult *result;

  g_assert_no_error (error);
  result = fb_steady_result_decode (answer);
  text = fb_steady_result_print (result, "S", "", FALSE);
  if (result->is_steady)
    fb_rig_do (rig, "%srestore S\nstep", text);
  return result;
}

static FbSteadyResult *
settle (FbRig *rig)
{
  FbSteadyResult *result = find (rig, (FbSteadyRequest){ 0 });

  g_assert_true (result->is_steady);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  return result;
}

static const FbDrift *
get_drift (const FbSteadyResult *result, guint i)
{
  g_assert_false (result->is_steady);
  g_assert_cmpuint (i, <, result->drifts->len);
  return &g_array_index (result->drifts, FbDrift, i);
}

/* Johansson's tanks. At rest, each outflow a·√(2gh) equals what comes in. */
static void
test_quadruple_tank (void)
{
  static const char *const tags[] = { "T.h1", "T.h2", "T.h3", "T.h4" };
  const double inflows[] = { (0.7 * 3.33 + 0.4 * 3.35) * 3, (0.6 * 3.35 + 0.3 * 3.33) * 3, 0.4 * 3.35 * 3,
                             0.3 * 3.33 * 3 };
  g_autoptr (FbRig) rig = fb_rig_new (
      "var V value=1 flags=operator\n"
      "module T Equations inputs=v v=V states=\"h1=1 h2=1 h3=1 h4=1\" outputs=\"h1 h2 h3 h4\" text=\""
      "der(h1) = (0.071*(sqrt(1962*h3) - sqrt(1962*h1)) + 0.7*3.33*v)/28\\n"
      "der(h2) = (0.057*(sqrt(1962*h4) - sqrt(1962*h2)) + 0.6*3.35*v)/32\\n"
      "der(h3) = (0.4*3.35*v - 0.071*sqrt(1962*h3))/28\\n"
      "der(h4) = (0.3*3.33*v - 0.057*sqrt(1962*h4))/32\"\n"
      "advance 10s\nwrite V 3");
  g_autoptr (FbSteadyResult) result = settle (rig);

  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tags[i]),
                                    pow (inflows[i] / (i % 2 ? 0.057 : 0.071), 2) / 1962, 1e-5);
  g_assert_cmpfloat (fb_rig_get (rig, "V"), ==, 3);
  g_assert_cmpint (result->time_us, ==, 0);
}

/* Running alone, a lag of 10 h needs ln(10⁴) of them to come within 10⁻⁴. */
static void
test_slow_modes (void)
{
  static const char plant[] = "option step=1s\nmodule A Lag in=100 tau=10h\nmodule B Lag in=A.out k=2 "
                              "tau=3h\nmodule C Lag in=B.out tau=20";
  g_autoptr (FbRig) rig = fb_rig_new (plant), plain_rig = fb_rig_new (plant);
  g_autoptr (FbSteadyResult) result = settle (rig);
  g_autoptr (FbSteadyResult) plain = find (plain_rig, (FbSteadyRequest){ 1000 * HOUR_US, .only_runs = TRUE });

  g_test_message ("%g h with %u leaps; %g h with none", (double) result->searched_us / HOUR_US,
                  result->n_leaps, (double) plain->searched_us / HOUR_US);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "C.out"), 200, 1e-3);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (plain_rig, "C.out"), 200, 2e-2);
  g_assert_cmpint (plain->searched_us, >, 92 * HOUR_US);
  g_assert_cmpint (result->searched_us, <, plain->searched_us / 5);
}

/* Two vessels that share their contents keep the sum, whatever the leaps. */
static void
test_conserves (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module D Subtract a=A.out b=B.out\n"
                                      "module A Integrator in=D.out k=-1e-5 initial=90\n"
                                      "module B Integrator in=D.out k=1e-5 initial=10");
  g_autoptr (FbSteadyResult) result = settle (rig);

  g_assert_cmpuint (result->n_leaps, >, 0);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "A.out"), 50, 1e-3);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "B.out"), 50, 1e-3);
}

/* The filling stops at 30 for good. A leap towards 100 must not stand. */
static void
test_leap_past_a_switch (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module D Expression text=\"(100 - x) * (1 - full)\" x=X.out full=F.out\n"
                  "module X Integrator in=D.out k=1e-4\nmodule F Above in=X.out level=30");
  g_autoptr (FbSteadyResult) result = settle (rig);

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "X.out"), 30, 1e-3);
}

/* A tank fed with 2 kg/s of water drains through a Branch, whose drop is r·q². */
static void
test_network (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "module T Tank area=20 height=20 initial=1\nmodule N Node draw=-2\nmodule OUT Boundary p=0.101325\n"
      "module FILL Branch from=N to=T.bottom r=0.001\nmodule DRAIN Branch from=T.bottom to=OUT r=0.01");
  g_autoptr (FbSteadyResult) result = settle (rig);

  g_assert_cmpuint (result->n_leaps, >, 0);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "DRAIN.q"), 2, 1e-4);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "T.level"), 0.04e6 / (998.2 * 9.80665), 0.01);
}

static void
test_clocks_noise_and_totals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "composite Meter\nvar Meter/u port=input\nvar Meter/s port=parameter value=0.5\nvar Meter/y "
      "port=output\n"
      "module Meter/T Transmitter in=u sigma=s out=y\n"
      "module SP Expression text=\"t > 5 ? (t > 500 ? 9 : 4) : 0\"\nmodule K Clock\nmodule W Sine\nmodule R "
      "PRBS\n"
      "module N Noise mean=1\nmodule M Meter u=P.out\nmodule C PID sp=SP.out pv=M.y kp=0.2 ti=20\n"
      "module D Delay in=C.out time=5\nmodule P Lag in=D.out k=2 tau=20\nmodule A MovingAverage in=N.out\n"
      "module SUM Totaliser in=2 per=1\nmodule ON OnDelay in=1 time=1\nmodule Q Sequencer start=1 done1=0\n"
      "alarm LOW P.out kind=low limit=3\nadvance 10s");
  g_autoptr (FbSteadyResult) result = settle (rig);
  g_autofree char *held = g_strjoinv (" ", result->held);

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "P.out"), 4, 1e-5);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "SUM.out"), 20, 0.21);
  g_assert_cmpfloat (fb_rig_get (rig, "K.out"), ==, 10);
  g_assert_cmpfloat (fb_rig_get (rig, "LOW"), ==, 0);
  g_assert_cmpstr (held, ==, "SP K W R N SUM M/T");
}

static void
test_waits (void)
{
  static const char *const plants[] = {
    "module W OnDelay in=1 time=2h",
    "module W Delay in=1 time=2h",
    "module W UnitDelay in=1 step=2h",
    "module W Transport in=1 flow=1 volume=7200",
  };

  for (guint i = 0; i < G_N_ELEMENTS (plants); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (plants[i]);
      g_autoptr (FbSteadyResult) early = NULL, result = NULL;

      fb_rig_do (rig, "module L Lag in=W.out k=3");
      early = find (rig, (FbSteadyRequest){ HOUR_US });
      g_assert_cmpint (get_drift (early, 0)->kind, ==, FB_DRIFT_WAITS);
      result = settle (rig);
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "L.out"), 3, 1e-6);
    }
}

static void
test_drifts (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var SLOW unit=m low=0 high=100\nvar FAST unit=kg low=0 high=1\nmodule REST Lag in=1\n"
                  "module A Integrator in=0.01 out=SLOW\nmodule B Integrator in=-0.001 out=FAST");
  g_autoptr (FbSteadyResult) result = find (rig, (FbSteadyRequest){ 0 }), held = NULL;
  g_autofree char *text = fb_drift_describe (get_drift (result, 0));

  g_assert_cmpuint (result->n_drifting, ==, 2);
  g_assert_cmpuint (result->n_leaps, ==, 0);
  g_assert_cmpint (result->searched_us, ==, 24 * HOUR_US);
  g_assert_cmpstr (get_drift (result, 0)->tag, ==, "FAST");
  g_assert_cmpuint (get_drift (result, 0)->module, ==, fb_model_find (fb_rig_get_model (rig), "B")->id);
  g_assert_cmpstr (text, ==, "falls by 0.06 kg a minute");
  g_assert_cmpfloat_with_epsilon (get_drift (result, 1)->rate, 0.01, 1e-9);

  held = find (rig, (FbSteadyRequest){ .held = (const char *const[]){ "a", "B", NULL } });
  g_assert_true (held->is_steady);
  g_assert_cmpfloat (fb_rig_get (rig, "SLOW"), ==, 0);
}

static void
test_not_at_rest (void)
{
  static const struct
  {
    const char *plant;
    FbDriftKind kind;
  } cases[] = {
    { "module V Equations states=\"x=0.001 y=0\" outputs=x text=\"der(x) = y; der(y) = (1 - x^2)*y - x\"",
      FB_DRIFT_SWINGS },
    { "module N Not in=U.out\nmodule U OnDelay in=N2.out time=10\nmodule Z UnitDelay in=N.out\nmodule N2 "
      "ToBool in=Z.out",
      FB_DRIFT_SWINGS },
    { "module E Equations states=x=1 text=\"der(x) = 0.0123; y = x > 1e6\"", FB_DRIFT_MOVES },
    { "module G Gain in=U.out k=-1\nmodule U UnitDelay in=G.out initial=1", FB_DRIFT_SWINGS },
    { "module I Integrator in=I.out k=1e-5 initial=1", FB_DRIFT_MOVES },
    { "module I Integrator in=I.out initial=1", FB_DRIFT_BAD },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (cases[i].plant);
      g_autoptr (FbSteadyResult) result = find (rig, (FbSteadyRequest){ 2 * HOUR_US });

      g_assert_cmpint (get_drift (result, 0)->kind, ==, cases[i].kind);
    }
}

/* ---- Through a session ---- */

typedef struct
{
  GAsyncResult *result;
  gint64 searched_us;
} Answer;

static void
keep_result (GObject *source, GAsyncResult *result, gpointer answer)
{
  ((Answer *) answer)->result = g_object_ref (result);
}

static void
keep_progress (GVariant *progress, gpointer answer)
{
  g_variant_get_child (progress, 0, "x", &((Answer *) answer)->searched_us);
}

static GAsyncResult *
wait_for (Answer *answer)
{
  WAIT_UNTIL (answer->result != NULL);
  return g_steal_pointer (&answer->result);
}

static GVariant *
finish (FbSession *session, Answer *answer, GError **error)
{
  g_autoptr (GAsyncResult) result = wait_for (answer);

  return fb_session_study_finish (session, result, error);
}

static void
begin (FbSession *session, FbSteadyRequest request, GCancellable *cancellable, Answer *answer)
{
  fb_session_study (session, FB_STUDY_STEADY, fb_steady_request_encode (&request), cancellable, keep_progress,
                    keep_result, answer);
}

static void
test_session (void)
{
  const char *script =
      "module I Integrator in=1\nsaved A time=7s opening=true\nstate I Integrator out=0 .state=0";
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (FbSteadyResult) result = NULL;
  g_autoptr (FbSession) session = NULL;
  g_autoptr (GVariant) variant = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  Answer answer = { 0 }, endless = { 0 }, closed = { 0 };

  session = fb_open_local ("p.flyball", script, NULL);
  g_assert_cmpuint (fb_session_get_snapshots (session)->len, ==, 1);
  begin (session, (FbSteadyRequest){ FB_MAX_TIME_US }, cancellable, &endless);
  begin (session, (FbSteadyRequest){ FB_MAX_TIME_US }, NULL, &closed);
  WAIT_UNTIL (endless.searched_us > 0);
  g_assert_cmpint (fb_session_get_status (session)->time_us, ==, 7000000);

  /* Meanwhile the plant is edited and runs, and another study comes and goes. */
  fb_session_submit (session, "replace I Lag\nadvance 1s", FB_SUBMIT_NONE, NULL, NULL);
  begin (session, (FbSteadyRequest){ 0 }, NULL, &answer);
  result = fb_steady_result_decode (variant = finish (session, &answer, NULL));
  g_assert_true (result->is_steady);
  fb_session_submit (session, text = fb_steady_result_print (result, "B", "At rest", TRUE), FB_SUBMIT_NONE,
                     NULL, NULL);
  WAIT_UNTIL (fb_session_get_snapshots (session)->len == 2);
  g_assert_false (((FbSnapshot *) fb_session_get_snapshots (session)->pdata[0])->is_opening);
  g_assert_cmpstr (((FbSnapshot *) fb_session_get_snapshots (session)->pdata[1])->desc, ==, "At rest");
  g_assert_cmpint (fb_session_get_status (session)->time_us, ==, 8000000);

  fb_session_study (session, FB_STUDY_STEADY, g_variant_new_int32 (1), NULL, NULL, keep_result, &answer);
  g_assert_null (finish (session, &answer, &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_REFUSED);
  g_clear_error (&error);
  g_cancellable_cancel (cancellable);
  g_assert_null (finish (session, &endless, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&error);
  fb_session_close (session, keep_result, &answer);
  g_assert_null (finish (session, &closed, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_object_unref (wait_for (&answer));
}

/* ---- From the command line ---- */

/* Returns: (transfer full): standard output, and after a failure standard error. */
static char *
call_cli (int expected, const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *output = NULL, *errors = NULL;
  g_auto (GStrv) arguments = NULL;
  int status;

  g_strv_builder_add (builder, g_getenv ("FLYBALL_CLI"));
  g_strv_builder_addv (builder, (const char **) words);
  arguments = g_strv_builder_end (builder);
  g_assert_true (g_spawn_sync (NULL, arguments, NULL, 0, NULL, NULL, &output, &errors, &status, NULL));
  g_assert_cmpint (WEXITSTATUS (status), ==, expected);
  return g_strconcat (output, expected != 0 ? errors : "", NULL);
}

#define CLI(status, ...) call_cli (status, (const char *const[]){ __VA_ARGS__, NULL })

static void
test_cli (void)
{
  const char *script = fb_scratch_write ("a.fbs", "module L Lag in=2 k=3 tau=50"),
             *project = fb_scratch_path ("a.flyball");
  g_autofree char *text = CLI (0, "steady", script, "--name", "满 load", "--opening");
  g_autofree char *printed =
      CLI (0, "run", script, fb_scratch_write ("b.fbs", text), "-c", "record L.out\nstep");
  g_autofree char *drifting = CLI (1, "steady", script, "-c", "module I Integrator in=1", "--limit", "10min");
  g_autofree char *stored = NULL;

  g_assert_true (g_str_has_prefix (text, "saved \"满 load\" time=0s opening=true\nstate L Lag "));
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strstr (printed, "\n0,") + 3, NULL), 6, 1e-5);
  g_assert_nonnull (strstr (drifting, "I.out rises by 60 a minute"));
  g_free (CLI (2, "steady", script, "--store"));
  g_free (CLI (1, "steady", script, "--hold", "NONE"));
  g_free (CLI (0, "convert", script, project));
  g_free (CLI (0, "steady", project, "--store", "--opening"));
  stored = CLI (0, "run", project, "-c", "record L.out\nstep");
  g_assert_cmpstr (stored, ==, printed);
}

static void
test_only_the_time_is_a_clock (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Equations outputs=y text=\"y = 2 # t/h\"\n"
                                      "module B Equations outputs=y text=\"y = t\"\nadvance 1s");
  g_autoptr (FbSteadyResult) result = settle (rig);

  g_assert_cmpstrv (result->held, ((const char *[]){ "B", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steady/quadruple-tank", test_quadruple_tank);
  g_test_add_func ("/steady/slow-modes", test_slow_modes);
  g_test_add_func ("/steady/conserves", test_conserves);
  g_test_add_func ("/steady/leap-past-a-switch", test_leap_past_a_switch);
  g_test_add_func ("/steady/clocks-noise-and-totals", test_clocks_noise_and_totals);
  g_test_add_func ("/steady/network", test_network);
  g_test_add_func ("/steady/waits", test_waits);
  g_test_add_func ("/steady/drifts", test_drifts);
  g_test_add_func ("/steady/not-at-rest", test_not_at_rest);
  g_test_add_func ("/steady/session", test_session);
  g_test_add_func ("/steady/cli", test_cli);
  g_test_add_func ("/steady/only-the-time-is-a-clock", test_only_the_time_is_a_clock);
  return g_test_run ();
}
