/* The verification values are those of IAPWS R7-97(2012). The others were computed with the Python package
 * iapws 1.5.2. */
#include "engine/sdk/fb-steam-regions.h"
#include "engine/sdk/flyball-sdk.h"

#include <float.h>
#include <glib.h>

/* Within half a unit of the ninth digit. */
#define assert_digits(value, expected)                                                                       \
  g_assert_cmpfloat_with_epsilon (value, expected, 0.5001 * pow (10, floor (log10 (expected)) - 8))

#define assert_close(value, expected, share)                                                                 \
  g_assert_cmpfloat_with_epsilon (value, expected, fabs ((double) (expected) * (share)))

/* Region, T, p, v, h, u, s, cp, w */
static const double regions_1_2[][9] = {
  { 1, 300, 3, 0.100215168e-2, 0.115331273e3, 0.112324818e3, 0.392294792, 0.417301218e1, 0.150773921e4 },
  { 1, 300, 80, 0.971180894e-3, 0.184142828e3, 0.106448356e3, 0.368563852, 0.401008987e1, 0.163469054e4 },
  { 1, 500, 3, 0.120241800e-2, 0.975542239e3, 0.971934985e3, 0.258041912e1, 0.465580682e1, 0.124071337e4 },
  { 2, 300, 0.0035, 0.394913866e2, 0.254991145e4, 0.241169160e4, 0.852238967e1, 0.191300162e1,
    0.427920172e3 },
  { 2, 700, 0.0035, 0.923015898e2, 0.333568375e4, 0.301262819e4, 0.101749996e2, 0.208141274e1,
    0.644289068e3 },
  { 2, 700, 30, 0.542946619e-2, 0.263149474e4, 0.246861076e4, 0.517540298e1, 0.103505092e2, 0.480386523e3 },
};

/* T, ρ, p, h, u, s, cp, w */
static const double region_3[][8] = {
  { 650, 500, 0.255837018e2, 0.186343019e4, 0.181226279e4, 0.405427273e1, 0.138935717e2, 0.502005554e3 },
  { 650, 200, 0.222930643e2, 0.237512401e4, 0.226365868e4, 0.485438792e1, 0.446579342e2, 0.383444594e3 },
  { 750, 500, 0.783095639e2, 0.225868845e4, 0.210206932e4, 0.446971906e1, 0.634165359e1, 0.760696041e3 },
};

/* Region, p, h, T */
static const double backward[][4] = {
  { 1, 3, 500, 0.391798509e3 },      { 1, 80, 500, 0.378108626e3 },  { 1, 80, 1500, 0.611041229e3 },
  { 2, 0.001, 3000, 0.534433241e3 }, { 2, 3, 3000, 0.575373370e3 },  { 2, 3, 4000, 0.101077577e4 },
  { 2, 5, 3500, 0.801299102e3 },     { 2, 5, 4000, 0.101531583e4 },  { 2, 25, 3500, 0.875279054e3 },
  { 2, 40, 2700, 0.743056411e3 },    { 2, 60, 2700, 0.791137067e3 }, { 2, 60, 3200, 0.882756860e3 },
};

static void
assert_phase (const FbPhaseState *state, const double *h_u_s_cp_w)
{
  assert_digits (state->h, h_u_s_cp_w[0]);
  assert_digits (state->h - 1000 * state->p / state->rho, h_u_s_cp_w[1]);
  assert_digits (state->s, h_u_s_cp_w[2]);
  assert_digits (state->cp, h_u_s_cp_w[3]);
  assert_digits (sqrt (1e6 * state->dp_drho * state->cp / state->cv), h_u_s_cp_w[4]);
}

static void
test_forward (void)
{
  FbPhaseState state;
  FbSteam steam;

  for (int i = 0; i < FB_COUNT (regions_1_2); i++)
    {
      const double *row = regions_1_2[i];

      (row[0] == 1 ? fb_if97_region1 : fb_if97_region2) (row[2], row[1], &state);
      assert_phase (&state, row + 4);
      g_assert_true (fb_steam_at_pt (row[2], row[1] - FB_KELVIN, &steam));
      assert_digits (1 / steam.rho, row[3]);
      assert_digits (steam.h, row[4]);
    }
  for (int i = 0; i < FB_COUNT (region_3); i++)
    {
      const double *row = region_3[i];

      fb_if97_region3 (row[1], row[0], &state);
      assert_phase (&state, row + 3);
      g_assert_true (fb_steam_at_rho_t (row[1], row[0] - FB_KELVIN, &steam));
      assert_digits (steam.p, row[2]);
      g_assert_true (fb_steam_at_pt (steam.p, steam.t, &steam));
      assert_digits (steam.rho, row[1]);
    }
}

static void
test_backward (void)
{
  for (int i = 0; i < FB_COUNT (backward); i++)
    {
      const double *row = backward[i];

      assert_digits ((row[0] == 1 ? fb_if97_region1_t : fb_if97_region2_t) (row[1], row[2]), row[3]);
    }
}

static void
test_boundaries (void)
{
  assert_digits (fb_if97_saturation_p (300), 0.353658941e-2);
  assert_digits (fb_if97_saturation_p (500), 0.263889776e1);
  assert_digits (fb_if97_saturation_p (600), 0.123443146e2);
  assert_digits (fb_if97_saturation_t (0.1), 0.372755919e3);
  assert_digits (fb_if97_saturation_t (1), 0.453035632e3);
  assert_digits (fb_if97_saturation_t (10), 0.584149488e3);
  assert_digits (fb_if97_b23_p (0.623150000e3), 0.165291643e2);
  assert_digits (fb_if97_b23_t (0.165291643e2), 0.623150000e3);
  assert_digits (fb_if97_b2bc_p (0.3516004323e4), 0.100000000e3);
  assert_digits (fb_if97_b2bc_h (0.100000000e3), 0.3516004323e4);
}

/* @row is p, t, h, ρ and s. */
static void
assert_state (const FbSteam *state, const double *row)
{
  assert_close (state->p, row[0], 1e-7);
  assert_close (state->t, row[1], 1e-8);
  assert_close (state->h, row[2], 1e-7);
  assert_close (state->rho, row[3], 1e-7);
  assert_close (state->s, row[4], 1e-7);
}

static void
test_against_iapws (void)
{
  /* p, t, h, ρ, s, and x if it is wet */
  static const double rows[][6] = {
    { 17, 351, 1676.51248, 573.2563724, 3.786025431 },
    { 20, 360, 1740.133737, 548.0287123, 3.878714066 },
    { 20, 370, 2526.481651, 144.4306562, 5.109538122 },
    { 22, 373, 1926.141399, 433.5702415, 4.162758758 },
    { 22.1, 374.5, 2273.561355, 233.0906409, 4.699203516 },
    { 23, 377, 2027.890034, 370.8428954, 4.31588238 },
    { 25, 385, 2160.443527, 312.3546656, 4.509548488 },
    { 30, 400, 2152.369152, 357.6015958, 4.475035413 },
    { 60, 450, 2179.824682, 479.6881282, 4.413354746 },
    { 0.005, 32.87548952, 2318.465106, 0.03942009098, 7.602148491, 0.9 },
    { 0.101325, 99.9743, 441.5561253, 56.2874334, 1.36720059, 0.01 },
    { 8.5, 299.272155, 2045.829824, 85.73722519, 4.479683909, 0.5 },
    { 16, 347.3565344, 1929.011689, 250.682182, 4.195856197, 0.3 },
    { 18, 356.9918133, 2120.776527, 214.1749576, 4.488603576, 0.5 },
    { 21, 369.827343, 1979.025702, 361.3990292, 4.248652435, 0.2 },
    { 22, 373.7065652, 2121.502233, 300.4129179, 4.464822937, 0.7 },
  };

  for (int i = 0; i < FB_COUNT (rows); i++)
    {
      const double *row = rows[i];
      FbSteam state;

      g_assert_true (fb_steam_at_rho_t (row[3], row[1], &state));
      assert_state (&state, row);
      g_assert_true (fb_steam_at_ps (row[0], row[4], &state));
      assert_state (&state, row);
      g_assert_true (fb_steam_at_ph (row[0], row[2], &state));
      assert_state (&state, row);
      if (row[5] > 0)
        assert_close (state.x, row[5], 1e-6);
      else
        {
          g_assert_true (fb_steam_at_pt (row[0], row[1], &state));
          assert_state (&state, row);
        }
    }
}

static void
assert_round_trip (double p, double t)
{
  /* The regions themselves differ a little where they meet. */
  bool is_seam = p > 16.5 && (fabs (t - 350) < 0.05 || fabs (t + FB_KELVIN - fb_if97_b23_t (p)) < 0.05);
  FbSteam state, again[3];

  g_assert_true (fb_steam_at_pt (p, t, &state));
  g_assert_true (fb_steam_at_ph (p, state.h, &again[0]));
  g_assert_true (fb_steam_at_ps (p, state.s, &again[1]));
  fb_steam_at_rho_t (state.rho, t, &again[2]);
  for (int i = 0; i < FB_COUNT (again); i++)
    {
      g_assert_cmpfloat_with_epsilon (again[i].t, t, is_seam ? 0.05 : 1e-7);
      g_assert_cmpfloat_with_epsilon (again[i].p, p, is_seam ? 0.05 : 1e-7);
      assert_close (again[i].rho, state.rho, is_seam ? 1e-3 : 1e-7);
    }
}

static void
test_round_trips (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (97);

  for (int i = 0; i < 20000; i++)
    {
      double near = pow (10, g_rand_double_range (random, -3, 0));
      double a = g_rand_double (random), b = g_rand_double (random);

      assert_round_trip (1e-6 * pow (1e8, a), 800 * b);
      assert_round_trip (16 + 84 * a, 345 + 250 * b);
      assert_round_trip (16 + 9 * a, 345 + 50 * b);
      assert_round_trip (FB_CRITICAL_P + near * (a - 0.5), FB_CRITICAL_T + 4 * near * (b - 0.5));
    }
}

static void
test_continuous_at_saturation (void)
{
  for (int i = 0; i <= 1000; i++)
    {
      double p = 0.001 + 22.06 * pow (i / 1000.0, 2);
      FbSteam phases[2], below, above;

      g_assert_true (fb_steam_saturate (p, &phases[0], &phases[1]));
      for (int phase = 0; phase < 2; phase++)
        {
          fb_steam_at_ph (p, phases[phase].h - 1e-8, &below);
          fb_steam_at_ph (p, phases[phase].h + 1e-8, &above);
          g_assert_cmpfloat_with_epsilon (below.t, above.t, 1e-7);
          g_assert_cmpfloat_with_epsilon (below.x, above.x, 1e-8);
          assert_close (below.rho, above.rho, 1e-6);
        }
    }
}

static void
assert_finite (const FbStream *stream)
{
  g_assert_true (isfinite (stream->p) && isfinite (stream->t) && isfinite (stream->h) &&
                 isfinite (stream->cp));
  g_assert_true (stream->rho > 0 && stream->rho < 2e4 && stream->cp > 0 && stream->x >= 0 && stream->x <= 1);
}

static void
test_any_arguments (void)
{
  static const double values[] = {
    -DBL_MAX,      -1e6,      -300,          -1,     0,      1e-300, 1e-5, 611.2e-6,      0.1,
    16.5291642526, 22.063999, FB_CRITICAL_P, 100,    300,    322,    350,  FB_CRITICAL_T, 590,
    800,           1671,      2087.547,      2500.5, 2501.2, 4200,   1e6,  DBL_MAX
  };

  for (FbFluid fluid = FB_WATER; fluid <= FB_OIL; fluid++)
    for (int i = 0; i < FB_COUNT (values); i++)
      for (int j = 0; j < FB_COUNT (values); j++)
        {
          double p = values[i], other = values[j];
          bool is_far = p <= 0 || p > 100 || fabs (other) >= 1e6;
          FbStream stream;

          g_assert_false (fb_fluid_at_ph (fluid, p, other, &stream) && is_far);
          g_assert_true (stream.p == p && stream.h == other);
          assert_finite (&stream);
          g_assert_false (fb_fluid_at_pt (fluid, p, other, &stream) && is_far);
          g_assert_true (stream.p == p && stream.t == other);
          assert_finite (&stream);
          fb_fluid_at_rho_t (fluid, p, other, &stream);
          assert_finite (&stream);
        }
}

static void
test_other_fluids (void)
{
  FbStream stream, again;

  /* The standard atmosphere, and air's γ of 1.4. */
  g_assert_true (fb_fluid_at_pt (FB_AIR, FB_ATMOSPHERE, 15, &stream));
  assert_close (stream.rho, 1.225, 1e-4);
  fb_fluid_at_ph (FB_AIR, 1, fb_fluid_isentropic_h (FB_AIR, &stream, 10 * FB_ATMOSPHERE), &again);
  assert_close (again.t + FB_KELVIN, 288.15 * pow (10, 0.4 / 1.4), 5e-4);

  for (FbFluid fluid = FB_AIR; fluid <= FB_OIL; fluid++)
    {
      g_assert_true (fb_fluid_at_pt (fluid, 3, 80, &stream));
      g_assert_true (fb_fluid_at_ph (fluid, 3, stream.h, &again));
      assert_close (again.t, 80, 1e-12);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/if97/forward", test_forward);
  g_test_add_func ("/if97/backward", test_backward);
  g_test_add_func ("/if97/boundaries", test_boundaries);
  g_test_add_func ("/if97/against-iapws", test_against_iapws);
  g_test_add_func ("/if97/round-trips", test_round_trips);
  g_test_add_func ("/if97/continuous-at-saturation", test_continuous_at_saturation);
  g_test_add_func ("/if97/any-arguments", test_any_arguments);
  g_test_add_func ("/if97/other-fluids", test_other_fluids);
  return g_test_run ();
}
