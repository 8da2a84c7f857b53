/* Fitting a model's coefficients. The recordings come from closed forms. */
#include "engine/session/fb-session-study.h"
#include "tests/sessions/fb-served.h"
#include "tests/tuning/fb-fitting.h"

#define HEATER_RANGES "L.k=0:5 L.tau=1:500 D.time=0:60"

/* ---- Finding ---- */

/* The rows, the steps of the input and the dead time all fall between frames. */
static void
test_between_steps (void)
{
  static const char *const scripts[] = {
    HEATER,
    "option step=1s\n" HEATER,
    "option step=1s\nvar U flags=operator\nmodule L Lag in=U\nmodule D Delay in=L.out\n"
    "module S Sum in1=D.out in2=20 out=Y",
  };
  g_autofree Trace *trace = trace_new (respond_first_order, 0);

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (FbFitResult) result = fit (scripts[i], trace->request, HEATER_RANGES);

      assert_found (result, 0, 0.4, 1e-3);
      assert_found (result, 1, 25, 0.1);
      assert_found (result, 2, 4.3, 0.05);
      g_assert_cmpfloat (result->rmse, <, 0.02);
      g_assert_cmpfloat (result->rmse_before, >, 10);
      assert_no_warning (result);
    }
}

static void
test_kinds_of_drive (void)
{
  static const char *const cases[][2] = {
    { "module G Gain out=Y", "G.in" },
    { "var U flags=operator\nmodule G Gain in=U out=Y", "U" },
    { "var U\nmodule G Gain in=U out=Y\noverride U 3", "G.in" },
    { "module W Sine\nmodule G Gain in=W.out out=Y", "W.out" },
    { "composite C\nvar C/u port=input\nvar C/y port=output\nmodule C/P Gain in=u out=y\n"
      "module I C\nmodule G Gain in=I.y out=Y",
      "I.u" },
  };
  g_autofree Trace *trace = trace_new (respond_first_order, 0);

  /* A model with no dynamics must see each row's own input, also where two rows have one time. */
  trace->times_s[41] = trace->times_s[40];
  for (int row = 0; row < N_ROWS; row++)
    {
      trace->input[row] = cos (row);
      trace->output[row] = -2.5 * cos (row);
    }
  trace->request.from_present = TRUE;
  trace->request.n_starts = 1;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbFitResult) result = NULL;

      trace->drive.tag = cases[i][1];
      result = fit (cases[i][0], trace->request, "G.k=-10:10");
      assert_found (result, 0, -2.5, 1e-9);
      g_assert_cmpfloat (result->rmse, <, 1e-9);
    }
}

static void
test_gaps (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;

  for (int row = 0; row < N_ROWS; row += 3)
    trace->input[row] = trace->output[row] = NAN;
  result = fit (HEATER, trace->request, HEATER_RANGES);
  g_assert_cmpfloat (result->rmse, <, 1e-3);
  g_assert_cmpuint (MATCH (result, 0).points->len, ==, 200);
}

static void
test_start (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag in=8 tau=0.1 out=Y\nadvance 10.05s\nset L.in 0");
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) warm = NULL, cold = NULL;

  for (int row = 0; row < N_ROWS; row++)
    trace->output[row] = 8 * exp (-trace->times_s[row] / 40);
  trace->request.n_drives = 0;
  cold = fit_rig (rig, trace->request, "L.tau=1:100 L.initial=0:20");
  assert_found (cold, 0, 40, 1e-3);
  assert_found (cold, 1, 8, 1e-3);

  trace->request.from_present = TRUE;
  warm = fit_rig (rig, trace->request, "L.tau=1:100");
  assert_found (warm, 0, 40, 1e-3);
  g_assert_cmpfloat (fb_rig_get (rig, "L.tau"), ==, 0.1);
}

/* Within a frame, the time of an OnDelay makes no difference. */
static void
test_staircase (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;

  for (int row = 0; row < N_ROWS; row++)
    {
      trace->input[row] = row >= 20;
      trace->output[row] = trace->times_s[row] > trace->times_s[20] + 37;
    }
  result = fit ("var U type=bool\nmodule T OnDelay in=U out=Y", trace->request, "T.time=0:100");
  assert_found (result, 0, 37, 1.5);
}

/* Most of the range is unstable, and overflows. */
static void
test_runaway (void)
{
  static const char *const script = "var U\nmodule E Sum in1=U in2=Y k2=50\nmodule L Lag in=E.out out=Y";
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL, hopeless = NULL;

  for (int row = 0; row < N_ROWS; row++)
    {
      trace->input[row] = 1;
      trace->output[row] = row < 30 ? (row == 0 ? 0 : NAN) : 0.25;
    }
  result = fit (script, trace->request, "E.k2=-10:200");
  assert_found (result, 0, -3, 1e-6);
  hopeless = fit (script, trace->request, "E.k2=50:200");
  g_assert_cmpint (WARNING (hopeless, 0).kind, ==, FB_FIT_FAULTED);
}

/* One gain is seen by a large, noisy signal and by a small, clean one. */
static void
test_weights (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;
  double small[N_ROWS], squares = 0;
  FbFitColumn matches[] = { { "BIG.out", trace->output }, { "G.out", small } };

  for (int row = 0; row < N_ROWS; row++)
    {
      small[row] = 0.02 * trace->input[row] + 0.002 * fb_normal_at (1, row);
      trace->output[row] = 2000 * trace->input[row] + 20000 * fb_normal_at (2, row);
      squares += pow (trace->input[row], 2);
    }
  trace->request.matches = matches;
  trace->request.n_matches = 2;
  result = fit ("var U\nmodule G Gain in=U\nmodule BIG Gain in=G.out k=1e5", trace->request, "G.k=0:1");
  assert_found (result, 0, 0.02, 3 * 0.002 / sqrt (squares));
  g_assert_cmpfloat_with_epsilon (COEFFICIENT (result, 0).uncertainty * sqrt (squares), 0.002, 3e-4);
  g_assert_cmpfloat_with_epsilon (MATCH (result, 0).rmse, 20000, 3000);
  g_assert_cmpfloat_with_epsilon (result->rmse,
                                  hypot (MATCH (result, 0).rmse, MATCH (result, 1).rmse) / G_SQRT2, 1e-6);
}

/* ---- Judging ---- */

static void
test_regression (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;
  double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0, slope, variance;

  for (int row = 0; row < N_ROWS; row++)
    {
      trace->input[row] = 3 + sin (row / 7.0);
      trace->output[row] = 5 + 2 * trace->input[row] + 0.3 * fb_normal_at (3, row);
      mean_x += trace->input[row] / N_ROWS;
      mean_y += trace->output[row] / N_ROWS;
    }
  for (int row = 0; row < N_ROWS; row++)
    {
      xx += pow (trace->input[row] - mean_x, 2);
      xy += (trace->input[row] - mean_x) * (trace->output[row] - mean_y);
      yy += pow (trace->output[row] - mean_y, 2);
    }
  slope = xy / xx;
  variance = (yy - slope * xy) / (N_ROWS - 2);

  result = fit ("var U\nmodule S Sum in1=U out=Y", trace->request, "S.k1=0.01:100 S.in2=-50:50");
  assert_found (result, 0, slope, 1e-5);
  assert_found (result, 1, mean_y - slope * mean_x, 1e-5);
  g_assert_cmpfloat_with_epsilon (result->rmse, sqrt ((yy - slope * xy) / N_ROWS), 1e-8);
  g_assert_cmpfloat_with_epsilon (COEFFICIENT (result, 0).uncertainty, sqrt (variance / xx), 1e-7);
  g_assert_cmpfloat_with_epsilon (COEFFICIENT (result, 1).uncertainty,
                                  sqrt (variance * (1.0 / N_ROWS + mean_x * mean_x / xx)), 1e-7);
  assert_no_warning (result);
}

static void
assert_warning (const FbFitResult *result, guint index, FbFitWarningKind kind, int coefficient, int other)
{
  g_assert_cmpuint (result->warnings->len, >, index);
  g_assert_cmpint (WARNING (result, index).kind, ==, kind);
  g_assert_cmpint (WARNING (result, index).coefficient, ==, coefficient);
  g_assert_cmpint (WARNING (result, index).other, ==, other);
  g_assert_nonnull (strstr (WARNING (result, index).text, COEFFICIENT (result, coefficient).tag));
}

static void
test_bound (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) result = fit (HEATER, trace->request, "L.k=0:5 L.tau=1:20 D.time=0:60");
  g_autoptr (FbFitResult) fixed = fit (HEATER "set L.tau 20", trace->request, "L.k=0:5 D.time=0:60");

  g_assert_cmpfloat (COEFFICIENT (result, 1).value, ==, 20);
  g_assert_true (isnan (COEFFICIENT (result, 1).uncertainty));
  assert_warning (result, 0, FB_FIT_ON_BOUND, 1, -1);
  g_assert_cmpuint (result->warnings->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (result->rmse, fixed->rmse, 1e-6);
}

static double
respond_at_once (double t)
{
  return respond_first_order (t + 4.3);
}

static void
test_no_dead_time (void)
{
  g_autofree Trace *trace = trace_new (respond_at_once, 0);
  g_autoptr (FbFitResult) result = fit ("option step=1s\n" HEATER, trace->request, HEATER_RANGES);

  g_assert_cmpfloat (COEFFICIENT (result, 2).value, ==, 0);
  assert_warning (result, 0, FB_FIT_ON_BOUND, 2, -1);
  g_assert_nonnull (strstr (WARNING (result, 0).text, "shorter step"));
}

static void
test_no_effect (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) result =
      fit (HEATER "var SPARE value=3", trace->request, HEATER_RANGES " SPARE=0:10");

  assert_found (result, 1, 25, 4 * COEFFICIENT (result, 1).uncertainty);
  g_assert_cmpfloat (COEFFICIENT (result, 1).uncertainty, <, 0.2);
  g_assert_cmpfloat (COEFFICIENT (result, 3).value, ==, 3);
  g_assert_true (isinf (COEFFICIENT (result, 3).uncertainty));
  assert_warning (result, 0, FB_FIT_NO_EFFECT, 3, -1);
  g_assert_cmpuint (result->warnings->len, ==, 1);
}

/* Only the product of the two gains shows. */
static void
test_confounded (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) result = fit (HEATER, trace->request, HEATER_RANGES " S.k1=0.1:10");

  g_assert_cmpfloat_with_epsilon (COEFFICIENT (result, 0).value * COEFFICIENT (result, 3).value, 0.4, 0.002);
  assert_warning (result, 0, FB_FIT_CONFOUNDED, 0, 3);
  g_assert_cmpuint (result->warnings->len, ==, 1);
  g_assert_true (isinf (COEFFICIENT (result, 0).uncertainty));
  g_assert_cmpfloat (COEFFICIENT (result, 1).uncertainty, <, 0.2);
}

static void
test_confounded_on_bound (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) result =
      fit (HEATER, trace->request, "L.k=0:0.3 L.tau=1:500 D.time=0:60 S.k1=0.1:1");

  assert_warning (result, 0, FB_FIT_CONFOUNDED, 0, 3);
  assert_warning (result, 1, FB_FIT_ON_BOUND, 0, -1);
  assert_warning (result, 2, FB_FIT_ON_BOUND, 3, -1);
}

/* Only the sum of the three shows. */
static void
test_three_confounded (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) result = fit (HEATER "edit S in3=0 in4=0\nset L.k 0.4\nset L.tau 25",
                                        trace->request, "S.in2=-99:99 S.in3=-99:99 S.in4=-99:99");

  assert_warning (result, 0, FB_FIT_CONFOUNDED, 0, 1);
  assert_warning (result, 1, FB_FIT_CONFOUNDED, 0, 2);
  assert_warning (result, 2, FB_FIT_CONFOUNDED, 1, 2);
}

static void
test_validation (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;

  for (int row = 150; row < N_ROWS; row++)
    trace->output[row] += 3;
  trace->request.validation = 0.5;
  result = fit (HEATER, trace->request, HEATER_RANGES);
  assert_found (result, 0, 0.4, 1e-4);
  g_assert_cmpfloat (result->rmse, <, 1e-3);
  g_assert_cmpfloat_with_epsilon (result->validation_rmse, 3, 1e-3);
  g_assert_cmpfloat (result->validation_from_s, ==, trace->times_s[149]);
}

static void
test_thinning (void)
{
  enum
  {
    N = 10000,
    SPIKE = 7777
  };
  g_autofree double *times_s = g_new (double, N), *values = g_new (double, N);
  FbFitColumn match = { "G.out", values };
  g_autoptr (FbFitResult) result = NULL;
  gboolean has_spike = FALSE;

  for (int row = 0; row < N; row++)
    {
      times_s[row] = row / 100.0;
      values[row] = row == SPIKE ? 50 : fb_normal_at (1, row);
    }
  result =
      fit ("module G Gain", (FbFitRequest){ N, times_s, 0, 1, NULL, &match, .n_starts = 1 }, "G.in=-1:1");
  g_assert_cmpuint (MATCH (result, 0).points->len, <=, FB_MAX_FIT_POINTS);
  for (guint i = 0; i < MATCH (result, 0).points->len; i++)
    {
      FbFitPoint point = g_array_index (MATCH (result, 0).points, FbFitPoint, i);

      has_spike |= point.measured == 50 && point.time_s == times_s[SPIKE];
      g_assert_cmpfloat (point.simulated, ==, COEFFICIENT (result, 0).value);
      g_assert_cmpfloat (point.before, ==, 0);
    }
  g_assert_true (has_spike);
}

/* ---- The study ---- */

static void
assert_refused (FbFitRequest request, const char *varied, const char *words)
{
  g_autoptr (FbRig) rig = fb_rig_new (HEATER "alarm HOT Y kind=high limit=90");
  g_autoptr (GError) error = NULL;

  g_assert_null (run_study (rig, FB_STUDY_FIT, make_request (request, varied), &error));
  g_assert_cmpstr (strstr (error->message, words) != NULL ? words : error->message, ==, words);
}

#define assert_refuses(change, varied, words)                                                                \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree Trace *trace = trace_new (respond_first_order, 0);                                            \
                                                                                                             \
    change;                                                                                                  \
    assert_refused (trace->request, varied, words);                                                          \
  }                                                                                                          \
  G_STMT_END

static void
test_refusals (void)
{
  assert_refuses (trace->drive.tag = "V", "L.k=0:1", "“V”");
  assert_refuses (trace->drive.tag = "HOT", "L.k=0:1", "no signal");
  assert_refuses (trace->match.tag = "D.in", "L.k=0:1", "cannot be matched");
  assert_refuses (trace->drive.tag = "L.k", "L.k=0:1", "cannot be varied");
  assert_refuses (trace->request.n_matches = 0, "L.k=0:1", "columns to match");
  assert_refuses (trace->request.n_rows = 0, "L.k=0:1", "no rows");
  assert_refuses (trace->request.n_rows = 2, HEATER_RANGES, "fewer measured values");
  assert_refuses (trace->request.validation = NAN, "L.k=0:1", "validation");
  assert_refuses (trace->request.n_starts = 100000, "L.k=0:1", "starts");
  assert_refuses (trace->times_s[9] = 1, "L.k=0:1", "row 10");
  assert_refuses (trace->times_s[N_ROWS - 1] = 1e9, "L.k=0:1", "too many steps");
  assert_refuses (trace->output[4] = INFINITY, "L.k=0:1", "Row 5");
}

static void
test_cores (void)
{
  g_autofree Trace *trace = trace_new (respond_first_order, 0.5);
  g_autoptr (GVariant) first = NULL;

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (FbFitResult) result = NULL;
      g_autoptr (GVariant) answer = NULL;

      g_setenv ("FLYBALL_THREADS", i == 0 ? "1" : "5", TRUE);
      result = fit ("option step=1s\n" HEATER "module N Noise\nedit S in3=N.out k3=0.1", trace->request,
                    HEATER_RANGES);
      answer = g_variant_ref_sink (fb_fit_result_encode (result));
      first = first != NULL ? first : g_variant_ref (answer);
      g_assert_cmpmem (g_variant_get_data (answer), g_variant_get_size (answer), g_variant_get_data (first),
                       g_variant_get_size (first));
    }
  g_unsetenv ("FLYBALL_THREADS");
}

static void
cancel (GVariant *progress, gpointer cancellable)
{
  g_assert_true (g_variant_is_of_type (progress, G_VARIANT_TYPE (FB_FIT_PROGRESS_TYPE)));
  g_cancellable_cancel (cancellable);
}

/* It would take hours. */
static void
test_cancel (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (HEATER);
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (FbStudy) study = NULL;
  g_autoptr (GError) error = NULL;

  trace->times_s[N_ROWS - 1] = 9e7;
  study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_FIT, make_request (trace->request, "L.k=0:1"));
  g_assert_null (fb_study_run (study, cancellable, cancel, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static GVariant *
ask (FbSession *session, const Trace *trace, GError **error)
{
  g_autoptr (GAsyncResult) done = NULL;

  fb_session_study (session, FB_STUDY_FIT, make_request (trace->request, HEATER_RANGES), NULL, NULL,
                    fb_keep_result, &done);
  WAIT_UNTIL (done != NULL);
  return fb_session_study_finish (session, done, error);
}

static void
test_remote (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("heater.flyball", HEATER, NULL));
  g_autoptr (FbSession) engineer = fb_served_join (served, NULL, "engineer", FB_ENGINEER);
  g_autoptr (FbSession) instructor = fb_served_join (served, NULL, "instructor", FB_INSTRUCTOR);
  g_autofree Trace *trace = trace_new (respond_first_order, 0.1);
  g_autoptr (FbFitResult) here = fit (HEATER, trace->request, HEATER_RANGES), there = NULL;
  g_autofree char *wanted = fb_fit_result_print (here), *got = NULL;
  g_autoptr (GVariant) answer = ask (engineer, trace, NULL);
  g_autoptr (GError) error = NULL;

  there = fb_fit_result_decode (answer);
  got = fb_fit_result_print (there);
  g_assert_cmpstr (got, ==, wanted);
  fb_submit (engineer, got);

  g_assert_null (ask (instructor, trace, &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_FORBIDDEN);
  fb_close (engineer);
  fb_close (instructor);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit/between-steps", test_between_steps);
  g_test_add_func ("/fit/kinds-of-drive", test_kinds_of_drive);
  g_test_add_func ("/fit/gaps", test_gaps);
  g_test_add_func ("/fit/start", test_start);
  g_test_add_func ("/fit/staircase", test_staircase);
  g_test_add_func ("/fit/runaway", test_runaway);
  g_test_add_func ("/fit/weights", test_weights);
  g_test_add_func ("/fit/regression", test_regression);
  g_test_add_func ("/fit/bound", test_bound);
  g_test_add_func ("/fit/no-dead-time", test_no_dead_time);
  g_test_add_func ("/fit/no-effect", test_no_effect);
  g_test_add_func ("/fit/confounded", test_confounded);
  g_test_add_func ("/fit/confounded-on-bound", test_confounded_on_bound);
  g_test_add_func ("/fit/three-confounded", test_three_confounded);
  g_test_add_func ("/fit/validation", test_validation);
  g_test_add_func ("/fit/thinning", test_thinning);
  g_test_add_func ("/fit/refusals", test_refusals);
  g_test_add_func ("/fit/cores", test_cores);
  g_test_add_func ("/fit/cancel", test_cancel);
  g_test_add_func ("/fit/remote", test_remote);
  return g_test_run ();
}
