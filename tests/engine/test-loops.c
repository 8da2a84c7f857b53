/* Algebraic loops. */
#include "tests/engine/fb-rig.h"

static void
assert_solved (const char *script, const char *tag, double expected)
{
  g_autoptr (FbRig) rig = fb_rig_new (script);

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-9 * fmax (1, fabs (expected)));
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

/* y = k (u - y) */
static void
test_any_gain (void)
{
  static const double gains[] = { 0.5, 0.999, 1, 1.001, 10, 1e6, -3 };

  for (guint i = 0; i < G_N_ELEMENTS (gains); i++)
    {
      g_autofree char *script =
          g_strdup_printf ("module U Sine period=4 offset=0\nmodule E Subtract a=U.out b=Y.out\n"
                           "module Y Gain in=E.out k=%g\nadvance 3100ms",
                           gains[i]);

      assert_solved (script, "Y.out", -gains[i] / (1 + gains[i]));
    }
}

/* x = 1 + 2x + 3y and y = 2 + 4x - 5y, so x = -2/3 and y = -1/9. */
static void
test_two_unknowns (void)
{
  const char *script = "module X Sum in1=1 in2=X.out k2=2 in3=Y.out k3=3\n"
                       "module Y Sum in1=2 in2=X.out k2=4 in3=Y.out k3=-5\nstep";

  assert_solved (script, "X.out", -2.0 / 3);
  assert_solved (script, "Y.out", -1.0 / 9);
}

/* y = 2/y starts at a division by zero, and iteration would swing for ever. */
static void
test_from_a_singular_start (void)
{
  assert_solved ("module Y Divide a=2 b=Y.out\nadvance 1s", "Y.out", G_SQRT2);
}

/* y = clamp (20 (u - y), -1, 1) */
static void
test_through_a_limit (void)
{
  assert_solved ("module E Subtract a=0.5 b=Y.out\nmodule G Gain in=E.out k=20\n"
                 "module Y Limit in=G.out low=-1 high=1\nstep",
                 "Y.out", 10.0 / 21);
}

/* out = kp (1 - out) + i, so out = (kp + i)/(1 + kp); i gains kp h e/ti once a frame. */
static void
test_state_advances_once (void)
{
  assert_solved ("module C PID sp=1 pv=C.out kp=3 ti=1\nstep\nstep", "C.out", (3 + 3 * 0.1 * 0.25) / 4);
}

/* The slow module holds between its frames, so at 0.5 s the fast one sees y from 0 s. */
static void
test_two_rates (void)
{
  assert_solved ("module U Step time=0.3 before=3 after=9\nmodule E Subtract a=U.out b=Y.out\n"
                 "module Y Gain in=E.out k=2 step=1s\nadvance 600ms",
                 "E.out", 9 - 2);
}

static void
test_race_goes_by_id (void)
{
  assert_solved ("module A Not in=B.out\nmodule B Not in=A.out\nstep", "A.out", 1);
  assert_solved ("module B Not in=A.out\nmodule A Not in=B.out\nstep", "A.out", 0);
}

static void
test_no_solution (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module FIRST Sum in1=SECOND.out in2=1\nmodule SECOND Gain in=FIRST.out k=0.5\n"
                  "module I Integrator in=1\nstep\nset SECOND.k 1\nadvance 5s");
  const char *event;

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FIRST.out"), 2, 1e-9);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 5, 1e-9);
  g_assert_cmpint (fb_rig_get_quality (rig, "FIRST.out"), ==, FB_QUALITY_BAD);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  event = g_ptr_array_index (fb_rig_get_faults (rig), 0);
  g_assert_true (strstr (event, "FIRST") != NULL && strstr (event, "SECOND") != NULL);

  fb_rig_do (rig, "disconnect SECOND.in\nstep");
  g_assert_cmpint (fb_rig_get_quality (rig, "FIRST.out"), ==, FB_QUALITY_GOOD);
}

static void
test_nothing_to_settle_on (void)
{
  static const char *const loops[] = {
    "module Y Not in=Y.out",
    "module Y Sum in1=Y.out in2=1",
    "module P Product in1=Y.out in2=Y.out\nmodule Y Sum in1=P.out in2=1",
    "module A Above in=Y.out level=0.5\nmodule Y Switch select=A.out a=1 b=0",
  };

  for (guint i = 0; i < G_N_ELEMENTS (loops); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (loops[i]);

      fb_rig_do (rig, "advance 3s");
      g_assert_cmpfloat (fb_rig_get (rig, "Y.out"), ==, 0);
      g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
    }
}

/* The signal goes against the order of the IDs, so it takes more sweeps than there are rounds. */
static void
test_long_ring (void)
{
  g_autoptr (GString) script = g_string_new ("var SET type=bool flags=operator\n");

  for (int i = 0; i < 500; i++)
    g_string_append_printf (script, "module G%d Or in1=G%d.out\n", i, i + 1);
  assert_solved (g_string_append (script, "module G500 Or in1=G0.out in2=SET\nstep\nwrite SET 1\nstep")->str,
                 "G0.out", 1);
}

static void
test_too_many_unknowns (void)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (FbRig) rig = NULL;

  for (int i = 0; i < 250; i++)
    g_string_append_printf (script, "module S%d Sum in1=S%d.out k1=-3 in2=S%d.out in3=1\n", i, i,
                            (i + 1) % 250);
  rig = fb_rig_new (g_string_append (script, "step")->str);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "too many unknowns"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loops/any-gain", test_any_gain);
  g_test_add_func ("/loops/two-unknowns", test_two_unknowns);
  g_test_add_func ("/loops/from-a-singular-start", test_from_a_singular_start);
  g_test_add_func ("/loops/through-a-limit", test_through_a_limit);
  g_test_add_func ("/loops/state-advances-once", test_state_advances_once);
  g_test_add_func ("/loops/two-rates", test_two_rates);
  g_test_add_func ("/loops/race-goes-by-id", test_race_goes_by_id);
  g_test_add_func ("/loops/no-solution", test_no_solution);
  g_test_add_func ("/loops/nothing-to-settle-on", test_nothing_to_settle_on);
  g_test_add_func ("/loops/long-ring", test_long_ring);
  g_test_add_func ("/loops/too-many-unknowns", test_too_many_unknowns);
  return g_test_run ();
}
