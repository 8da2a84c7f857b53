/* Sources, arithmetic, limits and logic. */
#include "tests/algorithms/fb-expect.h"

static void
test_step (void)
{
  /* Scaled to microseconds in floating point, 8.3 s is a little more than 8300000. */
  g_autoptr (FbRig) rig = fb_rig_new ("module S Step time=0.3 before=-1 after=2\nmodule LATE Step time=8.3");

  fb_expect_series (rig, "S.out", -1, -1, -1, 2, 2);
  fb_rig_do (rig, "advance 7700ms");
  fb_expect_series (rig, "LATE.out", 0, 1);
}

static void
test_sine (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module S Sine amplitude=2 period=400ms offset=1 phase=1.5707963267948966");

  fb_expect_series (rig, "S.out", 3, 1, -1, 1, 3);
  fb_rig_assert_refused (rig, "set S.period 0", "period");
}

static void
test_noise_is_normal (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1ms\n"
                  "module A Noise mean=3 sigma=2\n"
                  "module B Noise\n"
                  "module Z UnitDelay in=B.out\n"
                  "module M Equations inputs=\"a b z\" a=A.out b=B.out z=Z.out "
                  "states=\"m1 m2 m4 cross serial\" outputs=\"m1 m2 m4 cross serial\" "
                  "text=\"n = (a - 3)/2; der(m1) = n/40; der(m2) = n^2/40; der(m4) = n^4/40; "
                  "der(cross) = n*b/40; der(serial) = b*z/40\"\n"
                  "advance 40001ms");

  /* Means of 40000 samples, each within five standard errors. */
  fb_expect_within (rig, "M.m1", 0, 5 / 200.0);
  fb_expect_within (rig, "M.m2", 1, 5 * sqrt (2) / 200);
  fb_expect_within (rig, "M.m4", 3, 5 * sqrt (96) / 200);
  fb_expect_within (rig, "M.cross", 0, 5 / 200.0);
  fb_expect_within (rig, "M.serial", 0, 5 / 200.0);
}

static void
test_noise_streams (void)
{
  g_autoptr (FbRig) alone = fb_rig_new ("module A Noise\nadvance 2s");
  g_autoptr (FbRig) edited =
      fb_rig_new ("module B Noise\nmodule A Noise\nadvance 1s\nrename A C\nadvance 1s");
  g_autoptr (FbRig) reseeded = fb_rig_new ("option seed=2\nmodule A Noise\nadvance 2s");

  g_assert_cmpfloat (fb_rig_get (alone, "A.out"), ==, fb_rig_get (edited, "C.out"));
  g_assert_cmpfloat (fb_rig_get (alone, "A.out"), !=, fb_rig_get (reseeded, "A.out"));
}

static void
test_arithmetic (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Constant value=6\n"
                                      "module G Gain in=C.out k=-0.5\n"
                                      "module S2 Sum in1=1 in2=2 k2=10\n"
                                      "module S3 Sum in1=1 in2=2 in3=4 k1=-1\n"
                                      "module D Subtract a=1 b=3\n"
                                      "module P2 Product in1=2 in2=-3\n"
                                      "module P3 Product in1=2 in2=3 in3=5\n"
                                      "module Q Divide a=1 b=4\n"
                                      "advance 100ms");

  fb_expect (rig, "G.out", -3);
  fb_expect (rig, "S2.out", 21);
  fb_expect (rig, "S3.out", 5);
  fb_expect (rig, "D.out", -2);
  fb_expect (rig, "P2.out", -6);
  fb_expect (rig, "P3.out", 30);
  fb_expect (rig, "Q.out", 0.25);
}

static void
test_fault_keeps_to_its_lane (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  /* Enough modules to fill the widest vector twice, and leave some over. */
  for (int i = 0; i < 19; i++)
    fb_rig_do (rig, "module Q%d Divide a=%d b=1", i, i);
  fb_rig_do (rig, "advance 100ms");
  for (int i = 0; i < 19; i++)
    fb_rig_do (rig, "set Q%d.b %d", i, i % 3 == 0 ? 0 : 2);
  fb_rig_do (rig, "advance 100ms");

  for (int i = 0; i < 19; i++)
    {
      g_autofree char *tag = g_strdup_printf ("Q%d.out", i);

      fb_expect (rig, tag, i % 3 == 0 ? i : i / 2.0);
      g_assert_cmpint (fb_rig_get_quality (rig, tag) == FB_QUALITY_BAD, ==, i % 3 == 0);
    }
}

static void
test_selectors (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module LO Min in1=4 in2=3 in3=5\n"
                                      "module HI Max in1=-4 in2=-3\n"
                                      "module A Switch a=1 b=2\n"
                                      "module B Switch a=1 b=2 select=true\n" FB_RAMP
                                      "module L Limit in=R.out low=0.15 high=0.25");

  fb_expect_series (rig, "L.out", 0.15, 0.15, 0.2, 0.25);
  fb_expect (rig, "LO.out", 3);
  fb_expect (rig, "HI.out", -3);
  fb_expect (rig, "A.out", 1);
  fb_expect (rig, "B.out", 2);
}

static void
test_rate_limit (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L RateLimit in=10 rise=20 fall=50 initial=5");

  fb_expect_series (rig, "L.out", 7, 9, 10, 10);
  fb_rig_do (rig, "set L.in -1");
  fb_expect_series (rig, "L.out", 5, 0, -1);
}

static void
test_curve (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module F Curve in=R.out points=\"0.1:5  0.3:1 0.4:2 0.6:-2\"");

  fb_expect_series (rig, "F.out", 5, 5, 3, 1, 2, 0, -2, -2);
  fb_rig_do (rig, "edit F points=\"3:7\"");
  fb_expect_series (rig, "F.out", 7);

  fb_rig_assert_refused (rig, "edit F points=\"0:0 0:1\"", "points");
  fb_rig_assert_refused (rig, "edit F points=\"0:0 1,5:1\"", "1,5:1");
  fb_rig_assert_refused (rig, "edit F points=\"0:0 1:inf\"", "1:inf");
  fb_rig_assert_refused (rig, "edit F points=\" \"", "points");
}

static void
test_gates (void)
{
  for (int bits = 0; bits < 8; bits++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("");

      fb_rig_do (rig, "var A type=bool value=%d\nvar B type=bool value=%d\nvar C type=bool value=%d",
                 bits & 1, bits >> 1 & 1, bits >> 2);
      fb_rig_do (rig, "module AND2 And in1=A in2=B\nmodule AND3 And in1=A in2=B in3=C\n"
                      "module OR2 Or in1=A in2=B\nmodule OR3 Or in1=A in2=B in3=C\n"
                      "module N Not in=C\nadvance 100ms");
      fb_expect (rig, "AND2.out", bits % 4 == 3);
      fb_expect (rig, "AND3.out", bits == 7);
      fb_expect (rig, "OR2.out", bits % 4 != 0);
      fb_expect (rig, "OR3.out", bits != 0);
      fb_expect (rig, "N.out", bits < 4);
    }
}

static void
test_above (void)
{
  static const double steps[][2] = { { 9, 0 }, { 10, 0 }, { 11, 1 }, { 9, 1 }, { 8, 0 }, { 9, 0 } };
  g_autoptr (FbRig) rig = fb_rig_new ("module A Above level=10 band=2");

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      fb_rig_do (rig, "set A.in %d", (int) steps[i][0]);
      fb_expect_series (rig, "A.out", steps[i][1]);
    }
}

static void
test_latch (void)
{
  static const int steps[][3] = {
    { 0, 0, 0 }, { 1, 0, 1 }, { 1, 0, 1 }, { 0, 0, 1 }, { 1, 1, 0 }, { 0, 0, 0 }
  };
  g_autoptr (FbRig) rig = fb_rig_new ("module L Latch");

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      fb_rig_do (rig, "edit L set=%d reset=%d", steps[i][0], steps[i][1]);
      fb_expect_series (rig, "L.out", steps[i][2]);
    }
}

static void
test_on_delay (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T OnDelay in=true time=0.3\nmodule NOW OnDelay in=true");

  fb_expect_series (rig, "NOW.out", 1, 1);
  fb_rig_do (rig, "set T.in false\nadvance 100ms\nset T.in true");
  fb_expect_series (rig, "T.out", 0, 0, 0, 1, 1);
  fb_rig_do (rig, "set T.in false");
  fb_expect_series (rig, "T.out", 0);
}

static void
test_off_delay (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T OffDelay time=0.3");

  fb_expect_series (rig, "T.out", 0, 0);
  fb_rig_do (rig, "set T.in true");
  fb_expect_series (rig, "T.out", 1);
  fb_rig_do (rig, "set T.in false\nadvance 200ms\nset T.in true\nadvance 100ms\nset T.in false");
  fb_expect_series (rig, "T.out", 1, 1, 1, 0);
  fb_rig_do (rig, "set T.time 1min");
  fb_expect_series (rig, "T.out", 0);
}

static void
test_timer_through_edits (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T OnDelay in=true time=0.7\n"
                                      "advance 200ms\ndisable T\nadvance 5s\nenable T\n"
                                      "advance 200ms\nedit T step=10ms\nadvance 300ms");

  fb_expect (rig, "T.out", 0);
  fb_rig_do (rig, "advance 10ms");
  fb_expect (rig, "T.out", 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signals/step", test_step);
  g_test_add_func ("/signals/sine", test_sine);
  g_test_add_func ("/signals/noise-is-normal", test_noise_is_normal);
  g_test_add_func ("/signals/noise-streams", test_noise_streams);
  g_test_add_func ("/signals/arithmetic", test_arithmetic);
  g_test_add_func ("/signals/fault-keeps-to-its-lane", test_fault_keeps_to_its_lane);
  g_test_add_func ("/signals/selectors", test_selectors);
  g_test_add_func ("/signals/rate-limit", test_rate_limit);
  g_test_add_func ("/signals/curve", test_curve);
  g_test_add_func ("/signals/gates", test_gates);
  g_test_add_func ("/signals/above", test_above);
  g_test_add_func ("/signals/latch", test_latch);
  g_test_add_func ("/signals/on-delay", test_on_delay);
  g_test_add_func ("/signals/off-delay", test_off_delay);
  g_test_add_func ("/signals/timer-through-edits", test_timer_through_edits);
  return g_test_run ();
}
