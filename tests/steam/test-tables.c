/* The steam tables in a model. Values are from IAPWS R7-97(2012) and the Python package iapws 1.5.2. */
#include "tests/algorithms/fb-expect.h"

#define expect_digits(rig, tag, expected) fb_expect_within (rig, tag, expected, 1e-8 * (expected))

static void
test_blocks (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A SteamPT p=30 t=426.85\nmodule B SteamPH p=8.5 h=2045.829824\n"
                                      "module C SaturationP p=8.5\nmodule D SaturationT t=226.85\nstep");

  expect_digits (rig, "A.h", 0.263149474e4);
  expect_digits (rig, "A.rho", 1 / 0.542946619e-2);
  expect_digits (rig, "A.s", 0.517540298e1);
  expect_digits (rig, "A.cp", 0.103505092e2);
  expect_digits (rig, "B.t", 299.272155);
  expect_digits (rig, "B.x", 0.5);
  expect_digits (rig, "C.t", 299.272155);
  expect_digits (rig, "C.h_water", 1340.699448);
  expect_digits (rig, "C.h_steam", 2750.9602);
  expect_digits (rig, "C.rho_water", 713.6299226);
  expect_digits (rig, "C.rho_steam", 45.60836207);
  expect_digits (rig, "C.s_water", 3.247846428);
  expect_digits (rig, "C.s_steam", 5.71152139);
  expect_digits (rig, "D.p", 0.263889776e1);
}

static void
test_functions (void)
{
  static const struct
  {
    const char *text;
    double value;
  } cases[] = {
    { "steam_h(3, 26.85)", 0.115331273e3 },
    { "1/steam_rho(3, 26.85)", 0.100215168e-2 },
    { "steam_s(3, 26.85)", 0.392294792 },
    { "STEAM_CP(3, 26.85)", 0.417301218e1 },
    { "steam_t_ph(25, 2160.443527)", 385 },
    { "steam_rho_ph(25, 2160.443527)", 312.3546656 },
    { "steam_s_ph(25, 2160.443527)", 4.509548488 },
    { "steam_x_ph(0.005, 2318.465106)", 0.9 },
    { "steam_h(8, 500) - steam_h_ps(0.005, steam_s(8, 500))", 1348.91459 },
    { "sat_t(10) + 273.15", 0.584149488e3 },
    { "sat_p(326.85)", 0.123443146e2 },
    { "sat_h_water(8.5)", 1340.699448 },
    { "sat_h_steam(8.5)", 2750.9602 },
    { "sat_rho_water(8.5)", 713.6299226 },
    { "sat_rho_steam(8.5)", 45.60836207 },
  };

  for (int i = 0; i < FB_COUNT (cases); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("");

      fb_rig_do (rig, "module E Expression text=\"%s\"\nstep", cases[i].text);
      expect_digits (rig, "E.out", cases[i].value);
    }
}

static void
test_mistakes (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  fb_rig_assert_refused (rig, "module E Expression text=\"steam_h(1)\"", "Give it 2");
  fb_rig_assert_refused (rig, "module E Expression text=\"steam_ro(1, 2)\"", "steam_rho");
}

static void
test_out_of_range (void)
{
  static const char *const modules[] = {
    "SteamPT p=X h=Y",
    "SteamPT t=X h=Y",
    "SteamPH p=X t=Y",
    "SteamPH h=X t=Y",
    "SaturationP p=X t=Y",
    "SaturationT t=X p=Y",
    "Expression text=\"sat_t(a)\" a=X out=Y",
    "Expression text=\"steam_h(1, a) > 0\" a=X out=Y",
    "Equations inputs=a outputs=y text=\"y = max(0, steam_t_ph(1, a))\" a=X y=Y",
  };

  for (int i = 0; i < FB_COUNT (modules); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("var X\nvar Y");

      fb_rig_do (rig, "module M %s", modules[i]);
      for (int sign = -1; sign <= 1; sign += 2)
        {
          fb_rig_do (rig, "set X 10\nstep");
          g_assert_cmpint (fb_rig_get_quality (rig, "Y"), ==, FB_QUALITY_GOOD);
          fb_rig_do (rig, "set X %d\nstep", sign * 5000);
          g_assert_cmpint (fb_rig_get_quality (rig, "Y"), ==, FB_QUALITY_BAD);
        }
    }
}

static void
test_guarded (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module E Expression text=\"p < 22 ? sat_t(p) : 374\" p=30\nstep");

  fb_expect (rig, "E.out", 374);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steam-tables/blocks", test_blocks);
  g_test_add_func ("/steam-tables/functions", test_functions);
  g_test_add_func ("/steam-tables/mistakes", test_mistakes);
  g_test_add_func ("/steam-tables/out-of-range", test_out_of_range);
  g_test_add_func ("/steam-tables/guarded", test_guarded);
  return g_test_run ();
}
