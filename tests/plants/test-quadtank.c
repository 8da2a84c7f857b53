/* The quadruple-tank example against the CSV files beside this: Johansson's equations, integrated with
 * SciPy 1.10.1, after the voltage of pump 1 rises by 0.5 V from rest. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

static FbRig *
open_example (void)
{
  g_autofree char *script = fb_read_source ("data/examples/quadtank.fbs");

  return fb_rig_new (script);
}

static void
assert_response (FbRig *rig, const char *path)
{
  static const char *const levels[] = { "H1", "H2", "H3", "H4" };
  g_autofree char *table = fb_read_source (path);
  g_auto (GStrv) rows = g_strsplit (g_strstrip (table), "\n", -1);

  g_assert_cmpuint (g_strv_length (rows), ==, 32);
  fb_rig_do (rig, "write MANUAL true\nstep");
  for (int row = 1; rows[row] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[row], ",", -1);

      g_assert_cmpfloat (g_ascii_strtod (cells[0], NULL), ==, 20 * (row - 1));
      for (int i = 0; i < 4; i++)
        g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, levels[i]), g_ascii_strtod (cells[i + 1], NULL),
                                        1e-3);
      fb_rig_do (rig, "advance 20s");
    }
}

static void
test_minimum_phase (void)
{
  g_autoptr (FbRig) rig = open_example ();

  fb_rig_do (rig, "write MAN-1 3.5");
  assert_response (rig, "tests/plants/quadtank-minphase.csv");
}

static void
test_non_minimum_phase (void)
{
  g_autoptr (FbRig) rig = open_example ();

  fb_rig_do (rig, "edit P-1 k=3.14\nedit P-2 k=3.29\n"
                  "edit LEFT lower_start=12.4418642 upper_start=4.73026067\n"
                  "edit RIGHT lower_start=13.1668129 upper_start=4.9863344\n"
                  "write SHARE-1 0.43\nwrite SHARE-2 0.34\nwrite MAN-1 3.65\nwrite MAN-2 3.15");
  assert_response (rig, "tests/plants/quadtank-nonminphase.csv");
}

/* With a negative relative gain, two loops with integral action cannot both hold their levels. */
static void
test_as_told (void)
{
  g_autoptr (FbRig) rig = open_example ();

  fb_rig_do (rig, "advance 1min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "V1"), 3, 1e-5);
  fb_rig_do (rig, "write SP-1 14\nadvance 10min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "H1"), 14, 0.01);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "H2"), fb_rig_get (rig, "SP-2"), 0.01);
  fb_rig_do (rig, "write SHARE-1 0.43\nwrite SHARE-2 0.34\nadvance 20min");
  g_assert_cmpfloat (
      fabs (fb_rig_get (rig, "H1") - 14) + fabs (fb_rig_get (rig, "H2") - fb_rig_get (rig, "SP-2")), >, 2);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quadtank/minimum-phase", test_minimum_phase);
  g_test_add_func ("/quadtank/non-minimum-phase", test_non_minimum_phase);
  g_test_add_func ("/quadtank/as-told", test_as_told);
  return g_test_run ();
}
