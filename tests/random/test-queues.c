/* Arrivals, Queue and Failure against queueing theory. The steps are far longer than the times between
 * events. */
#include "tests/algorithms/fb-expect.h"

#define expect_near(rig, tag, expected, share) fb_expect_within (rig, tag, expected, (share) * (expected))

/* Customers come once a second, on average, to a queue Q with @settings. */
static FbRig *
run_queue (const char *settings)
{
  FbRig *rig = fb_rig_new ("option step=100s\nmodule A Arrivals interval=\"exponential 1\"");

  fb_rig_do (rig, "module Q Queue in1=A.out %s\nadvance 200100s", settings);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "A.out"), ==,
                     fb_rig_get (rig, "Q.served") + fb_rig_get (rig, "Q.lost") +
                         fb_rig_get (rig, "Q.length") + fb_rig_get (rig, "Q.busy"));
  return rig;
}

/* At a rate of 1, Little's law makes the mean length equal to the mean wait. */
static void
expect_wait (FbRig *rig, double load, double wait)
{
  g_test_message ("wait %.4f, in theory %.4f", fb_rig_get (rig, "Q.mean_wait"), wait);
  expect_near (rig, "Q.mean_busy", load, 0.01);
  expect_near (rig, "Q.mean_wait", wait, 0.05);
  expect_near (rig, "Q.mean_length", wait, 0.05);
  fb_expect (rig, "Q.lost", 0);
}

static void
test_mm1 (void)
{
  g_autoptr (FbRig) rig = run_queue ("service=\"exponential 0.7\"");

  expect_wait (rig, 0.7, 0.7 * 0.7 / (1 - 0.7));
}

static void
test_md1 (void)
{
  g_autoptr (FbRig) rig = run_queue ("service=\"constant 0.7\"");

  expect_wait (rig, 0.7, 0.7 * 0.7 / (2 * (1 - 0.7)));
}

static double
erlang_b (int n_servers, double load)
{
  double blocked = 1;

  for (int n = 1; n <= n_servers; n++)
    blocked = load * blocked / (n + load * blocked);
  return blocked;
}

static void
test_mmc (void)
{
  g_autoptr (FbRig) rig = run_queue ("servers=3 service=\"exponential 2\"");
  double blocked = erlang_b (3, 2), delayed = blocked / (1 - 2.0 / 3 * (1 - blocked));

  expect_wait (rig, 2, delayed / (3 / 2.0 - 1));
}

/* The loss depends only on the mean of the service time. Those who are lost go on to another queue. */
static void
test_loss (void)
{
  g_autoptr (FbRig) rig =
      run_queue ("servers=4 capacity=0 service=\"uniform 1 5\"\n"
                 "module SPARE Queue in1=Q.lost servers=2 capacity=0 service=\"uniform 1 5\"");

  expect_near (rig, "Q.lost", 200000 * erlang_b (4, 3), 0.025);
  fb_expect (rig, "Q.mean_wait", 0);
  fb_expect (rig, "Q.lost",
             fb_rig_get (rig, "SPARE.served") + fb_rig_get (rig, "SPARE.lost") +
                 fb_rig_get (rig, "SPARE.busy"));
}

/* With a load of 1, each number of customers from 0 to 4 is as likely. */
static void
test_capacity (void)
{
  g_autoptr (FbRig) rig = run_queue ("capacity=3 service=\"exponential 1\"");

  expect_near (rig, "Q.lost", 200000 / 5.0, 0.03);
  expect_near (rig, "Q.mean_length", (1 + 2 + 3) / 5.0, 0.02);
}

/* Jackson's theorem: each of the two is M/M/1. A quarter of the second's customers come from outside. */
static void
test_chain (void)
{
  g_autoptr (FbRig) rig =
      run_queue ("service=\"exponential 0.5\"\nmodule B Arrivals interval=\"exponential 3\"\n"
                 "module NEXT Queue in1=Q.served in2=B.out service=\"exponential 0.45\"");

  expect_wait (rig, 0.5, 0.5);
  expect_near (rig, "NEXT.mean_length", 0.6 * 0.6 / (1 - 0.6), 0.05);
}

static void
test_step_has_no_part (void)
{
  static const char *const tags[] = { "Q.mean_wait",      "Q.lost",         "NEXT.mean_wait",
                                      "NEXT.mean_length", "NEXT.mean_busy", "F.availability" };
  const char *model = "module A Arrivals\nmodule Q Queue in1=A.out capacity=2\nmodule F Failure\n"
                      "module NEXT Queue in1=Q.served servers=2 service=\"weibull 2 2\"";
  g_autoptr (FbRig) fine = fb_rig_new ("option step=50ms");
  g_autoptr (FbRig) coarse = fb_rig_new ("option step=250s");

  fb_rig_do (fine, "%s\nadvance 1000050ms", model);
  fb_rig_do (coarse, "%s\nadvance 1250s", model);
  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    {
      g_assert_cmpfloat (fb_rig_get (fine, tags[i]), >, 0);
      g_assert_cmpfloat (fb_rig_get (fine, tags[i]), ==, fb_rig_get (coarse, tags[i]));
    }
}

/* Customer n comes at 0.3·n s, and is served from 0.3 + 0.5·(n − 1) s. */
static void
test_exact_times (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=10s\nmodule A Arrivals interval=\"constant 0.3\"\n"
                  "module Q Queue in1=A.out service=\"constant 0.5\"\n"
                  "module TIGHT Queue in1=Q.served capacity=0 service=\"constant 0.5\"\nadvance 20s");

  fb_expect (rig, "A.out", 33);
  fb_expect (rig, "Q.served", 19);
  fb_expect (rig, "Q.length", 13);
  fb_expect (rig, "Q.wait", 0.2 * 19);
  fb_expect (rig, "Q.mean_wait", 0.2 * 19 / 2);
  fb_expect (rig, "Q.mean_busy", 0.97);

  /* One who comes just as the server is done is not lost. */
  fb_expect (rig, "TIGHT.served", 18);
  fb_expect (rig, "TIGHT.lost", 0);

  fb_rig_do (rig, "set Q.reset true\nadvance 10s\nset Q.reset false\nadvance 10s");
  fb_expect (rig, "Q.mean_busy", 1);
  fb_expect (rig, "Q.mean_wait", 0.2 * (40 + 59) / 2);
}

static void
test_any_count_and_speed (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module Q Queue in1=0 capacity=1 service=\"constant 0.25\"");

  fb_expect_chart (rig, ">Q.in1   4 7 7 7 7 7 7 7 7 2 3 3\n"
                        ">Q.speed 1 1 0 0 1 1 5 5 5 1 1 1\n"
                        "Q.busy   0 0 1 1 1 1 1 0 0 0 0 1\n"
                        "Q.length 0 0 1 1 1 1 0 0 0 0 0 0\n"
                        "Q.served 0 0 0 0 0 0 1 2 2 2 2 2\n"
                        "Q.lost   0 0 1 1 1 1 1 1 1 1 1 1");
}

static void
test_edits (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1s\nmodule A Arrivals interval=\"constant 0.1\"\n"
                  "module B Arrivals interval=\"constant 0.5\"\n"
                  "module Q Queue in1=A.out servers=0\nmodule GONE Queue in1=B.out\nadvance 11s");

  fb_expect (rig, "Q.length", 100);
  fb_rig_do (
      rig,
      "rename A FIRST\nset Q.capacity 500\nedit Q service=\"constant 1h\"\nset Q.servers 10\nadvance 10s");
  fb_expect (rig, "Q.length", 190);
  fb_expect (rig, "Q.busy", 10);

  /* The count that a new wire shows is not a crowd. */
  fb_rig_do (rig, "connect B.out Q.in1\ndelete GONE\nadvance 10s");
  fb_expect (rig, "Q.length", 190 + 20);
  fb_rig_do (
      rig,
      "module LATE Queue servers=0\nadvance 2s\nconnect B.out LATE.in2\nadvance 3s\ndelete B\nadvance 10s");
  fb_expect (rig, "Q.length", 210 + 10);
  fb_expect (rig, "LATE.length", 6);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_through_a_variable (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=10s\nvar COUNT type=int\n"
                                      "module A Arrivals interval=\"constant 1\" out=COUNT");

  for (int i = 0; i < 20; i++)
    fb_rig_do (rig, "module Q%d Queue in1=COUNT service=\"constant 0.5\"", i);
  fb_rig_do (rig, "advance 40s");
  fb_expect (rig, "Q0.served", 29);
  fb_expect (rig, "Q0.mean_wait", 0);

  fb_expect (rig, "Q19.served", 29);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_pace (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "option step=100s\nmodule P TimeTable points=\"0:0 100:3 200:0.5\" between=stairs period=300s\n"
      "module A Arrivals pace=P.out\nadvance 30100s");

  fb_expect_within (rig, "A.out", 35000, 4 * sqrt (35000));
}

/* Of the hour that it missed, only the one that was pending comes. */
static void
test_disabled (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Arrivals interval=\"constant 1\"\nadvance 10500ms");

  fb_rig_do (rig, "disable A\nadvance 1h\nenable A\nadvance 5500ms");
  fb_expect (rig, "A.out", 10 + 1 + 5);
}

static void
test_availability (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1h\nmodule F Failure uptime=\"weibull 2 100\" repair=\"lognormal 20 10\"\n"
                  "module WORN Failure wear=4 effort=2\nadvance 1001h");
  double mean_uptime = 100 * tgamma (1.5);

  expect_near (rig, "F.availability", mean_uptime / (mean_uptime + 20), 0.003);
  expect_near (rig, "F.failures", 3.6e6 / (mean_uptime + 20), 0.01);
  expect_near (rig, "WORN.availability", 15 / (15 + 5.0), 0.004);
}

static void
test_failure_chart (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module F Failure uptime=\"constant 0.3\" repair=\"constant 0.2\"");

  fb_expect_chart (rig, ">F.wear    1 0 0 1 1 1 1 1 1 1 1 1 1 1\n"
                        ">F.effort  1 1 1 1 1 1 1 1 0 0 1 1 1 1\n"
                        ">F.fail    0 0 0 0 0 0 0 0 1 1 1 1 1 1\n"
                        "F.up       1 1 1 1 1 0 0 1 1 0 0 0 1 1\n"
                        "F.failed   0 0 0 0 0 1 1 0 0 1 1 1 0 0\n"
                        "F.failures 0 0 0 0 0 1 1 1 1 2 2 2 2 2");
}

static void
test_storm (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Arrivals interval=\"constant 0\"\n"
                                      "module B Arrivals interval=\"constant 1\"\nadvance 5100ms");

  g_assert_cmpuint (fb_rig_get_faults (rig)->len, >, 0);
  fb_expect (rig, "B.out", 5);
}

static void
test_press_shop (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "examples", "pressshop.fbs", NULL);
  g_autofree char *script = NULL;
  g_autoptr (FbRig) rig = NULL;

  g_assert_true (g_file_get_contents (path, &script, NULL, NULL));
  rig = fb_rig_new (script);
  fb_rig_do (rig, "advance 20s\npress JAM-NOW\nlift JAM-NOW\nadvance 10s");
  fb_expect (rig, "JAMMED", 1);
  g_assert_cmpfloat (fb_rig_get (rig, "AT-PRESS"), >, 2);

  /* Two booths paint 0.4 parts a second, of the 0.5 that come. */
  fb_rig_do (rig, "write BOOTHS 2\nadvance 2h");
  expect_near (rig, "PAINT.served", 0.4 * 7200, 0.04);
  g_assert_cmpfloat (fb_rig_get (rig, "PAINT.lost"), >, 400);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/queue/mm1", test_mm1);
  g_test_add_func ("/queue/md1", test_md1);
  g_test_add_func ("/queue/mmc", test_mmc);
  g_test_add_func ("/queue/loss", test_loss);
  g_test_add_func ("/queue/capacity", test_capacity);
  g_test_add_func ("/queue/chain", test_chain);
  g_test_add_func ("/queue/step-has-no-part", test_step_has_no_part);
  g_test_add_func ("/queue/exact-times", test_exact_times);
  g_test_add_func ("/queue/any-count-and-speed", test_any_count_and_speed);
  g_test_add_func ("/queue/edits", test_edits);
  g_test_add_func ("/queue/through-a-variable", test_through_a_variable);
  g_test_add_func ("/arrivals/pace", test_pace);
  g_test_add_func ("/arrivals/disabled", test_disabled);
  g_test_add_func ("/arrivals/storm", test_storm);
  g_test_add_func ("/failure/availability", test_availability);
  g_test_add_func ("/failure/chart", test_failure_chart);
  g_test_add_func ("/example/press-shop", test_press_shop);
  return g_test_run ();
}
