/* Tuning any coefficients by a given test, also from the command line. */
#include "engine/tuning/fb-meter.h"
#include "tests/engine/fb-scratch.h"
#include "tests/tuning/fb-tuner.h"

#define LOOP                                                                                                 \
  "option step=250ms\nvar SP flags=operator\nvar LOAD\nmodule C PID sp=SP pv=Y kp=0.1 ti=20\n"               \
  "module U Sum in1=C.out in2=LOAD\nmodule P Lag in=U.out k=2 tau=10\nmodule D Delay in=P.out time=2 "       \
  "out=Y\n"                                                                                                  \
  "module E Sum in1=SP in2=Y k2=-1\n"
#define TEST "write SP 1\nadvance 50s\nset LOAD 0.5\nadvance 50s\n"

static const FbTuneLoop free_loop = { "Y", "SP", "C.out", 1, INFINITY, INFINITY };

/* LOOP and TEST by hand. */
static double
simulate (double kp, double ti, FbCriterion criterion)
{
  double lag[408] = { 0 }, h = 0.25, integral = 0, sum = 0;

  for (int i = 0; i < 400; i++)
    {
      double error = 1 - (i >= 8 ? lag[i - 8] : 0);

      sum += h * fabs (error) *
             (criterion == FB_CRITERION_ISE    ? fabs (error)
              : criterion == FB_CRITERION_ITAE ? i * h
                                               : 1);
      lag[i + 1] = lag[i] + -expm1 (-h / 10) * (2 * (kp * error + integral + (i >= 200 ? 0.5 : 0)) - lag[i]);
      integral += kp * error * h / ti;
    }
  return sum;
}

static double
search_grid (FbCriterion criterion)
{
  double best = INFINITY;

  for (int i = 0; i < 100; i++)
    for (int k = 0; k < 100; k++)
      best = fmin (best, simulate (0.8 + 0.02 * i, 4 + 0.12 * k, criterion));
  return best;
}

static GVariant *
make_request (const char *ranges_text, const FbTuneLoop *loops, guint n_loops, FbCriterion criterion,
              const char *test)
{
  g_auto (GStrv) words = g_strsplit (ranges_text, " ", -1);
  g_autoptr (GArray) ranges = fb_ranges_new ();

  for (char **word = words; *word != NULL; word++)
    g_assert_true (fb_ranges_parse (ranges, *word, NULL));
  return fb_tune_request_encode (
      &(FbTuneRequest){ ranges, loops, n_loops, criterion, test, FB_TUNE_USUAL_SEED });
}

static FbTuneResult *
tune (FbRig *rig, const FbTuneLoop *loop, FbCriterion criterion)
{
  return fb_tune_try (rig, FB_STUDY_TUNE,
                      make_request ("C.kp=0.01:100 C.ti=0.1:200", loop, 1, criterion, TEST), NULL);
}

/* Most of the box is unstable. */
static void
test_grid (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);

  for (int criterion = FB_CRITERION_IAE; criterion <= FB_CRITERION_ITAE; criterion++)
    {
      g_autoptr (FbTuneResult) result = tune (rig, &free_loop, criterion);
      double best = search_grid (criterion);

      g_assert_cmpfloat_with_epsilon (result->before.cost, simulate (0.1, 20, criterion), 1e-9);
      g_assert_cmpfloat_with_epsilon (
          result->after.cost, simulate (result->after.values[0], result->after.values[1], criterion), 1e-9);
      g_assert_cmpfloat_with_epsilon (result->after.cost / best, 1, 0.002);
    }
  g_assert_cmpfloat (fb_rig_get (rig, "C.kp"), ==, 0.1);
}

/* The answer is in the first hundredth of each range. Beyond it lies a plain, where the integral does
 * nothing. */
static void
test_bounds_with_zero (void)
{
  static const char *const boxes[] = { "C.kp=0:1000 C.ti=0:1000", "C.kp=-100:100 C.ti=0:10000",
                                       "C.kp=0:1e5 C.ti=1:100" };
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);
  double best = search_grid (FB_CRITERION_IAE);

  for (guint i = 0; i < G_N_ELEMENTS (boxes); i++)
    {
      g_autoptr (FbTuneResult) result = fb_tune_try (
          rig, FB_STUDY_TUNE, make_request (boxes[i], &free_loop, 1, FB_CRITERION_IAE, TEST), NULL);

      g_assert_cmpfloat_with_epsilon (result->after.cost / best, 1, 0.002);
      g_assert_false (fb_tune_has_note (result, "bound"));
    }
}

static void
test_set_by_test (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);
  g_autoptr (FbTuneResult) result = fb_tune_try (
      rig, FB_STUDY_TUNE,
      make_request ("C.kp=0.1:5", &free_loop, 1, FB_CRITERION_IAE, TEST "set c.KP 1\nstep"), NULL);

  g_assert_true (fb_tune_has_note (result, "The test sets C.kp"));
}

static void
test_limits (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);
  g_autoptr (FbTuneResult) unlimited = tune (rig, &free_loop, FB_CRITERION_ISE);
  g_autoptr (FbTuneResult) calm =
      tune (rig, &(FbTuneLoop){ "Y", "SP", "C.out", 1, 5, INFINITY }, FB_CRITERION_ISE);
  g_autoptr (FbTuneResult) still =
      tune (rig, &(FbTuneLoop){ "E.out", NULL, "C.out", 1, INFINITY, 1.5 }, FB_CRITERION_ISE);
  double highest = 0;

  g_assert_cmpfloat (unlimited->after.responses[0].figures.overshoot, >, 15);
  g_assert_cmpfloat (unlimited->after.responses[0].figures.travel, >, 3);
  g_assert_cmpfloat_with_epsilon (still->after.responses[0].figures.travel, 1.49, 0.01);
  fb_rig_do (rig, "%swrite SP 1", calm->commands);
  for (int i = 0; i < 200; i++)
    {
      fb_rig_do (rig, "step");
      highest = fmax (highest, fb_rig_get (rig, "Y"));
    }
  g_assert_cmpfloat_with_epsilon (highest, 1.049, 0.001);
}

/* Each error is 0 at one value only. Part of the second range faults. */
static void
test_several_loops (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("composite Amp\nvar Amp/gain port=parameter value=1\nvar Amp/y port=output\n"
                  "module Amp/G Gain in=2 k=gain out=y\nmodule A Amp\nvar KNOB value=1 flags=operator\n"
                  "module E1 Sum in1=A.y in2=-7\nmodule R Log in=KNOB\nmodule E2 Sum in1=R.out in2=-2");
  const FbTuneLoop loops[] = { { "E1.out", .weight = 1, INFINITY, INFINITY },
                               { "E2.out", .weight = 3, INFINITY, INFINITY } };
  g_autoptr (FbTuneResult) result =
      fb_tune_try (rig, FB_STUDY_TUNE,
                   make_request ("A.gain=0:10 KNOB=-10:10", loops, 2, FB_CRITERION_IAE, "advance 1s"), NULL);

  g_assert_cmpfloat_with_epsilon (result->before.cost, 5 + 3 * 2, 1e-9);
  g_assert_cmpfloat_with_epsilon (result->after.values[0], 3.5, 0.005);
  g_assert_cmpfloat_with_epsilon (result->after.values[1], exp (2), 0.005);
}

static void
test_any_cores (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LOOP "fail Y noise value=0.01");
  g_autoptr (GPtrArray) answers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

  for (int i = 0; i < 4; i++)
    {
      g_autoptr (FbTuneResult) result = NULL;

      g_setenv ("FLYBALL_THREADS", i % 2 == 0 ? "1" : "5", TRUE);
      result = i < 2 ? tune (rig, &free_loop, FB_CRITERION_IAE) : fb_tune_pid (rig, "C", 0.5, FB_PID_PI);
      g_ptr_array_add (answers, g_variant_ref_sink (fb_tune_result_encode (result)));
    }
  g_unsetenv ("FLYBALL_THREADS");
  g_assert_true (g_variant_equal (answers->pdata[0], answers->pdata[1]));
  g_assert_true (g_variant_equal (answers->pdata[2], answers->pdata[3]));
}

static void
cancel (GVariant *progress, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (FbStudy) study =
          fb_engine_make_study (fb_rig_get_engine (rig), i == 0 ? FB_STUDY_TUNE : FB_STUDY_TUNE_PID,
                                i == 0 ? make_request ("C.kp=0.1:1", &free_loop, 1, 0, "advance 2000000h")
                                       : fb_tune_pid_request_encode (&(FbTunePidRequest){ "C" }));
      g_autoptr (GError) error = NULL;

      g_assert_null (fb_study_run (study, cancellable, cancel, cancellable, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "", TEST, "from 1 to" },
    { "C.kp=2:1", TEST, "lower one first" },
    { "C.kp=0:inf", TEST, "finite" },
    { "C.ti=-1:1", TEST, "ti" },
    { "C.kq=0:1", TEST, "kq" },
    { "Y=0:1", TEST, "output" },
    { "C.track=0:1", TEST, "real" },
    { "C.kp=0:1 c.KP=1:2", TEST, "twice" },
    { "C.kp=0:1", "write SP 1", "takes no time" },
    { "C.kp=0:1", "\nadvance soon", "Line 2" },
    { "C.kp=0:1", "advance 1\nwrite NOBODY 1", "Line 2" },
    { "C.kp=1e200:1e201", TEST, "Every trial" },
  };
  const FbTuneLoop loops[] = { { "NOBODY", .weight = 1, INFINITY, INFINITY },
                               { "Y", .weight = NAN, 1, 1 },
                               { "Y", .weight = 1, 1, 1 } };
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_tune_assert_refused (rig, FB_STUDY_TUNE,
                            make_request (cases[i][0], &free_loop, 1, FB_CRITERION_ISE, cases[i][1]),
                            cases[i][2]);
  fb_tune_assert_refused (rig, FB_STUDY_TUNE, make_request ("C.kp=0:1", loops, 0, 0, TEST), "errors");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE, make_request ("C.kp=0:1", &loops[0], 1, 0, TEST), "NOBODY");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE, make_request ("C.kp=0:1", &loops[1], 1, 0, TEST), "weight");
  fb_tune_assert_refused (rig, FB_STUDY_TUNE, make_request ("C.kp=0:1", &loops[2], 1, 0, TEST), "effort");
}

/* A second-order system with a damping of 0.5 is stepped up, and then twice as far down. */
static void
test_meter (void)
{
  g_auto (FbMeter) meter = { 0 };
  FbTuneFigures figures;

  fb_meter_init (&meter, 60000000);
  for (gint64 i = 0; i < 6000; i++)
    {
      double t = (double) (i % 3000) / 100,
             error = exp (-t / 2) * sin (sqrt (0.75) * t + G_PI / 3) / sqrt (0.75);

      fb_meter_add (&meter,
                    &(FbMeterSample){ i * 10000, 10000, i < 3000 ? error : -2 * error, NAN, NAN, NAN });
    }
  figures = fb_meter_read (&meter);
  g_assert_cmpfloat_with_epsilon (figures.overshoot, 100 * exp (-G_PI / sqrt (3)), 0.01);
  g_assert_cmpfloat_with_epsilon (figures.settling_s, 5.29, 0.02);
  g_assert_cmpfloat_with_epsilon (meter.integrals[FB_CRITERION_ISE], 1 + 4, 0.03);
}

/* Pulses that each overshoot by a tenth, but for one by a half. */
static void
test_many_transients (void)
{
  g_auto (FbMeter) meter = { 0 };

  fb_meter_init (&meter, 50000);
  for (gint64 i = 0; i < 50000; i++)
    {
      const double errors[5] = { 1, i / 5 == 7000 ? -0.5 : -0.1 };

      if (i % 5 == 0)
        fb_meter_disturb (&meter);
      fb_meter_add (&meter, &(FbMeterSample){ i, 1, errors[i % 5], NAN, NAN, NAN });
    }
  g_assert_cmpfloat_with_epsilon (fb_meter_read (&meter).overshoot, 50, 1e-9);
  g_assert_cmpuint (meter.transients->len, <, 10);
}

/* Returns: (transfer full): the output, or after a failure the message. */
static char *
call (const char *script, const char *options, int expected_status)
{
  const char *path = fb_scratch_write ("loop.fbs", script);
  g_autofree char *line = g_strdup_printf ("'%s' tune '%s' %s", g_getenv ("FLYBALL_CLI"), path, options);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  g_autofree char *left = NULL;
  int status;

  g_assert_true (g_spawn_command_line_sync (line, &out, &err, &status, NULL));
  g_assert_cmpint (status, ==, expected_status << 8);
  g_assert_cmpstr (err, !=, "");
  g_assert_true (g_file_get_contents (path, &left, NULL, NULL));
  g_assert_cmpstr (left, ==, script);
  return expected_status == 0 ? g_steal_pointer (&out) : g_steal_pointer (&err);
}

static void
test_command_line (void)
{
  g_autofree char *plain = call (
      LOOP "record Y\n" TEST, "--vary C.kp=0.01:100 --vary C.ti=0.1:200s --error E.out --criterion ITAE", 0);
  g_autofree char *roundabout =
      call (LOOP "snapshot Cold\nadvance 0\nrestore Cold\nat 50 set LOAD 0.5\nwrite SP 1\nadvance 100",
            "--vary C.kp=0.01:100 C.ti=0.1:200 --error E.out --criterion itae", 0);
  g_autofree char *one_click = call (LOOP, "--pid C --form PID --speed 0.3", 0);
  g_autofree char *no_test = call (LOOP, "--vary C.kp=0:1 --error E.out", 1);
  g_autofree char *bad_line = call (LOOP "advance 1\nwrite NOBODY 1", "--vary C.kp=0:1 --error E.out", 1);
  g_autofree char *bad_range = call (LOOP TEST, "--vary C.kp=1 --error E.out", 2);
  g_autoptr (FbRig) rig = fb_rig_new (LOOP);
  g_autoptr (FbTuneResult) result = tune (rig, &free_loop, FB_CRITERION_ITAE);

  g_assert_true (g_regex_match_simple ("^(# .*\n)+(set C.(kp|ti) [0-9.]+\n){2}$", plain, 0, 0));
  g_assert_true (g_str_has_suffix (plain, result->commands));
  g_assert_true (g_str_has_suffix (roundabout, result->commands));
  fb_rig_do (rig, "%s", one_click);
  g_assert_cmpfloat (fb_rig_get (rig, "C.td"), >, 0);
  g_assert_nonnull (strstr (no_test, "advance"));
  g_assert_nonnull (strstr (bad_line, "loop.fbs:10: "));
  g_assert_nonnull (strstr (bad_range, "LOW:HIGH"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tune/grid", test_grid);
  g_test_add_func ("/tune/bounds-with-zero", test_bounds_with_zero);
  g_test_add_func ("/tune/set-by-test", test_set_by_test);
  g_test_add_func ("/tune/limits", test_limits);
  g_test_add_func ("/tune/several-loops", test_several_loops);
  g_test_add_func ("/tune/any-cores", test_any_cores);
  g_test_add_func ("/tune/cancel", test_cancel);
  g_test_add_func ("/tune/refusals", test_refusals);
  g_test_add_func ("/tune/meter", test_meter);
  g_test_add_func ("/tune/many-transients", test_many_transients);
  g_test_add_func ("/tune/command-line", test_command_line);
  return g_test_run ();
}
