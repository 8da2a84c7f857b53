/* A model from a step test, and a recording from the history. */
#include "engine/tuning/fb-fit-history.h"
#include "tests/tuning/fb-fitting.h"

static FbFitResult *
fit_step (FbRig *rig, const Trace *trace, guint order, GError **error)
{
  FbStepFitRequest request = { N_ROWS, trace->times_s, trace->input, trace->output, order };

  return run_study (rig, FB_STUDY_STEP_FIT, fb_step_fit_request_encode (&request), error);
}

/* The blocks, at the model's step, follow the recording as they are dropped. */
static void
assert_model_follows (FbRig *rig, const FbFitResult *result, Trace *trace)
{
  g_autofree char *text = fb_fit_result_print_model (result, fb_rig_get_model (rig), 0, 0, 0);
  g_autoptr (FbFitResult) again = NULL;

  fb_rig_do (rig, "%s", text);
  trace->drive.tag = "DeadTime.in";
  trace->match.tag = "Offset.out";
  trace->request.n_starts = 1;
  again = fit_rig (rig, trace->request, "Offset.k2=0:2");
  g_assert_cmpfloat (again->rmse_before, <, 0.01);
}

static void
test_first_order (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (FbFitResult) result = NULL;

  for (int row = 0; row < N_ROWS; row++)
    trace->input[row] = 80 - trace->input[row];
  result = fit_step (rig, trace, 1, NULL);
  assert_found (result, 0, -0.4, 1e-6);
  assert_found (result, 1, 4.3, 1e-5);
  assert_found (result, 2, 20, 1e-5);
  assert_found (result, 3, 25, 1e-4);
  assert_no_warning (result);
  assert_model_follows (rig, result, trace);
}

/* wn = 0.25, zeta = 0.6. */
static double
respond_swinging (double time_s)
{
  double t = time_s - 7.7;

  return t > 0 ? 2 * (1 - exp (-0.15 * t) * (cos (0.2 * t) + 0.75 * sin (0.2 * t))) : 0;
}

/* Lags of 20 s and 5 s: wn = 0.1, zeta = 1.25. */
static double
respond_two_lags (double time_s)
{
  double t = time_s - 7.7;

  return t > 0 ? 2 * (1 - (20 * exp (-t / 20) - 5 * exp (-t / 5)) / 15) : 0;
}

static void
test_second_order (void)
{
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("");
      g_autofree Trace *trace = trace_new (i == 0 ? respond_swinging : respond_two_lags, 0);
      g_autoptr (FbFitResult) result = fit_step (rig, trace, 2, NULL);

      assert_found (result, 0, 2, 1e-5);
      assert_found (result, 1, 7.7, 1e-4);
      assert_found (result, 3, i == 0 ? 0.25 : 0.1, 1e-5);
      assert_found (result, 4, i == 0 ? 0.6 : 1.25, 1e-4);
      assert_model_follows (rig, result, trace);
    }
}

static double
respond_at_once (double t)
{
  return respond_first_order (t + 4.3);
}

static void
test_no_dead_time (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autofree Trace *trace = trace_new (respond_at_once, 0);
  g_autoptr (FbFitResult) result = fit_step (rig, trace, 1, NULL);

  g_assert_cmpfloat (COEFFICIENT (result, 1).value, ==, 0);
  g_assert_cmpuint (result->warnings->len, ==, 1);
  g_assert_nonnull (strstr (WARNING (result, 0).text, "no dead time"));
}

static void
test_places (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("sheet Heater\ncomposite Box\nvar Process");
  const FbModel *model = fb_rig_get_model (rig);
  g_autofree Trace *trace = trace_new (respond_first_order, 0.5);
  g_autoptr (FbFitResult) result = fit_step (rig, trace, 1, NULL);
  FbId sheet = fb_model_find (model, "Heater")->id, box = fb_model_find (model, "Box")->id;
  g_autofree char *on_sheet = fb_fit_result_print_model (result, model, sheet, NAN, NAN);
  g_autofree char *in_box = fb_fit_result_print_model (result, model, box, 10, 20);

  assert_found (result, 3, 25, 4 * COEFFICIENT (result, 3).uncertainty);
  fb_rig_do (rig, "%s%s", on_sheet, in_box);
  g_assert_cmpuint (fb_model_find (model, "Process2")->parent, ==, sheet);
  g_assert_cmpfloat (fb_model_find (model, "Box/Offset")->y, ==, 20);
}

static void
test_no_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autofree Trace *trace = trace_new (respond_first_order, 0);
  g_autoptr (GError) order = NULL, error = NULL;

  g_assert_null (fit_step (rig, trace, 3, &order));
  g_assert_nonnull (strstr (order->message, "order"));
  memset (trace->input, 0, sizeof trace->input);
  g_assert_null (fit_step (rig, trace, 1, &error));
  g_assert_nonnull (strstr (error->message, "input does not change"));
}

static void
test_history (void)
{
  static const FbSample samples[] = { { 1200000, { 2 } },
                                      { 1300000, { 9, FB_QUALITY_BAD } },
                                      { 1400000, { 3 } } };
  g_autoptr (FbRig) rig = fb_rig_new ("var LEVEL unit=m");
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (FbPast) past = fb_past_new (&(FbRef){ fb_model_find (model, "LEVEL")->id }, 1);
  g_autoptr (FbRecording) recording = NULL;
  g_autoptr (GError) empty = NULL, cut = NULL;
  const double *values;

  past->end_us = 1500000;
  past->until_us = 9000000;
  g_assert_null (fb_recording_new_from_past (past, model, 950000, 9000000, &empty));
  g_assert_nonnull (strstr (empty->message, "nothing"));

  past->traces[0].start = (FbSample){ 0, { 1 } };
  g_array_append_vals (past->traces[0].samples, samples, G_N_ELEMENTS (samples));
  recording = fb_recording_new_from_past (past, model, 950000, 9000000, NULL);
  g_assert_cmpuint (recording->n_rows, ==, 5);
  g_assert_cmpfloat (recording->times_s[4], ==, 0.4);
  g_assert_cmpstr (recording->columns[1].heading, ==, "LEVEL");
  g_assert_cmpstr (recording->columns[1].unit, ==, "m");
  values = recording->columns[1].values;
  g_assert_true (values[0] == 1 && values[1] == 1 && values[2] == 2 && isnan (values[3]) && values[4] == 3);

  past->until_us = 1400001;
  g_assert_null (fb_recording_new_from_past (past, model, 950000, 9000000, &cut));
  g_assert_nonnull (strstr (cut->message, "too many"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/step-fit/first-order", test_first_order);
  g_test_add_func ("/step-fit/second-order", test_second_order);
  g_test_add_func ("/step-fit/no-dead-time", test_no_dead_time);
  g_test_add_func ("/step-fit/places", test_places);
  g_test_add_func ("/step-fit/no-step", test_no_step);
  g_test_add_func ("/fit/history", test_history);
  return g_test_run ();
}
