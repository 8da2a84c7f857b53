/* Algorithms with no state: functions, conversions and tables. */
#include "tests/algorithms/fb-expect.h"

/* @line is a module's, from its algorithm on. */
static void
expect_out (const char *line, double expected)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  g_test_message ("%s", line);
  fb_rig_do (rig, "module M %s\nadvance 100ms", line);
  fb_expect (rig, "M.out", expected);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_elementary (void)
{
  expect_out ("Abs in=-2.5", 2.5);
  expect_out ("Root in=64 k=10", 80);
  expect_out ("Root in=0.5 cutoff=1", 0);
  expect_out ("Root in=-4", 0);
  expect_out ("Power in=-2 exponent=3 k=0.5", -4);
  expect_out ("Power in=16 exponent=0.75", 8);
  expect_out ("Exp in=2 rate=0.5 k=3", 3 * G_E);
  expect_out ("Log in=2", G_LN2);
  expect_out ("Log in=1e-7 base=10 k=-1", 7);
  expect_out ("Log in=1024 base=2", 10);
  expect_out ("Polynomial in=3 coefs=\"2 0 -3 1\"", 46);
}

static void
test_trig (void)
{
  expect_out ("Trig in=1.5707963267948966", 1);
  expect_out ("Trig in=30 degrees=true", 0.5);
  expect_out ("Trig in=60 function=COS degrees=true", 0.5);
  expect_out ("Trig in=45 function=tan degrees=true", 1);
  expect_out ("Trig in=0.5 function=asin degrees=true", 30);
  expect_out ("Trig in=0.5 function=acos", G_PI / 3);
  expect_out ("Trig in=1 function=atan", G_PI / 4);
}

static void
test_outside_the_domain (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X value=1\nmodule L Log in=X base=10\nmodule P Power in=X exponent=0.5\n"
                  "module T Trig in=X function=asin\nadvance 1s\nset X -2\nadvance 1s");

  fb_expect (rig, "L.out", 0);
  fb_expect (rig, "P.out", 1);
  fb_expect (rig, "T.out", G_PI / 2);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 3);
  fb_rig_assert_refused (rig, "edit T function=sec", "sec");
  fb_rig_assert_refused (rig, "module Q Polynomial coefs=\"\"", "coefs");
}

static void
test_conversions (void)
{
  expect_out ("Scale in=37 in_high=100 out_low=32 out_high=212", 98.6);
  expect_out ("Scale in=24 in_low=4 in_high=20", 125);
  expect_out ("Scale in=24 in_low=4 in_high=20 out_low=100 out_high=0 clamp=true", 0);
  expect_out ("Quantiser in=1.13 interval=0.25", 1.25);
  expect_out ("Quantiser in=-3 interval=2", -4);
  expect_out ("ToInt in=-2.5", -3);
  expect_out ("ToInt in=-2.2 rounding=down", -3);
  expect_out ("ToInt in=2.2 rounding=up", 3);
  expect_out ("ToInt in=-2.7 rounding=truncate", -2);
  expect_out ("ToBool in=-0.1", 1);
  expect_out ("ToBool in=0", 0);
  expect_out ("ToReal in=true off=4 on=20", 20);
  expect_out ("ToReal off=4 on=20", 4);
}

static void
test_limits_and_selectors (void)
{
  expect_out ("DeadBand in=1.5 band=2", 0);
  expect_out ("DeadBand in=5 band=2", 3);
  expect_out ("DeadBand in=-5 band=2", -3);
  expect_out ("Multiplexer in1=10 in2=20 in3=30 select=2", 20);
  expect_out ("Multiplexer in1=10 in2=20 in3=30 select=9", 30);
  expect_out ("Multiplexer in1=10 in2=20 select=-1", 10);
}

static void
test_median (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module M Median band=4");

  fb_expect_chart (rig, ">M.a       113399 1111\n"
                        ">M.b       391913 3333\n"
                        ">M.c       939131 9999\n"
                        ">M.a_bad   000000 1001\n"
                        ">M.b_bad   000000 0101\n"
                        ">M.c_bad   000000 0010\n"
                        "M.out      333333 6529\n"
                        "M.disagree 111111 1100");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  fb_expect_chart (rig, ">M.c_bad 1\n"
                        ">M.c     2\n"
                        "M.out    9");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
}

/* The table holds 1 + 2x + 3y + xy, which bilinear interpolation must reproduce. */
static void
test_table (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module T Table columns=\"0 1 4\" rows=\"-1 2\" values=\"-2 -1 2\\n7 11 23;\"");

  for (int i = -3; i <= 10; i++)
    for (int j = -4; j <= 6; j++)
      {
        double x = fb_clamp (i / 2.0, 0, 4), y = fb_clamp (j / 2.0, -1, 2);

        fb_rig_do (rig, "set T.x %de-1\nset T.y %de-1\nadvance 100ms", 5 * i, 5 * j);
        fb_expect (rig, "T.out", 1 + 2 * x + 3 * y + x * y);
      }
  expect_out ("Table columns=5 rows=5 values=7 x=9", 7);
  fb_rig_assert_refused (rig, "edit T values=\"1 2; 3 4\"", "2 by 3");
  fb_rig_assert_refused (rig, "edit T values=\"1 2 3; 4 5\"", "Row 2");
  fb_rig_assert_refused (rig, "edit T values=\"1 2,5 3; 4 5 6\"", "2,5");
  fb_rig_assert_refused (rig, "edit T columns=\"0 4 4\"", "must rise");
  fb_rig_assert_refused (rig, "edit T rows=\"\"", "rows");
}

static void
test_expression (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (FB_RAMP "module E Expression text=\"k*流量 + 10*t - K\" k=2 流量=R.out");

  fb_expect_series (rig, "E.out", -2, -0.8, 0.4);
  fb_rig_do (rig, "edit E text=\"流量 * 100 + new\" new=1");
  fb_expect_series (rig, "E.out", 31, 41);
  fb_rig_assert_refused (rig, "edit E text=\"a +\"", "missing");
  fb_rig_assert_refused (rig, "edit E text=\"2*T\"", "the time");
  fb_rig_assert_refused (rig, "edit E text=\"out + 1\"", "out");
  fb_rig_assert_refused (rig, "edit E text=\"step + 1\"", "step");
  expect_out ("Expression text=pi", G_PI);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/functions/elementary", test_elementary);
  g_test_add_func ("/functions/trig", test_trig);
  g_test_add_func ("/functions/outside-the-domain", test_outside_the_domain);
  g_test_add_func ("/functions/conversions", test_conversions);
  g_test_add_func ("/functions/limits-and-selectors", test_limits_and_selectors);
  g_test_add_func ("/functions/median", test_median);
  g_test_add_func ("/functions/table", test_table);
  g_test_add_func ("/functions/expression", test_expression);
  return g_test_run ();
}
