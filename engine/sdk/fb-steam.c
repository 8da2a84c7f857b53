/* Finds the region of a state, and inverts its equation. Temperatures are in kelvin until they are given out.
 */
#include "engine/sdk/fb-steam-regions.h"
#include "engine/sdk/flyball-sdk.h"

#define LEAST_P 1e-6
#define MOST_P 100.0
#define MOST_T (FB_STEAM_MOST_T + FB_KELVIN)
#define FREEZING_P 611.212677e-6 /* of saturation at 0 °C */
#define MOST_RHO 770.0           /* of region 3 */
#define CRITICAL_RHO 322.0
#define CRITICAL_H 2087.547

/* Where regions 1 to 4 meet. */
#define CORNER_T (350 + FB_KELVIN)
#define CORNER_P 16.5291642526

#define MOST_ROUNDS 60

/* The property that is given with the pressure. */
typedef enum
{
  BY_H,
  BY_S
} By;

typedef enum
{
  INSIDE,
  TOO_COLD,
  TOO_HOT
} Verdict;

/* Unlike fb_clamp(), it lets no NaN through. */
static double
confine (double value, double low, double high)
{
  return value > high ? high : value >= low ? value : low;
}

static double
get (const FbPhaseState *state, By by)
{
  return by == BY_H ? state->h : state->s;
}

/* How far @value is on the way from @cold to @hot. */
static double
get_share (By by, double value, const FbPhaseState *cold, const FbPhaseState *hot)
{
  return confine ((value - get (cold, by)) / (get (hot, by) - get (cold, by)), 0, 1);
}

static FbSteam
give (const FbPhaseState *state, double x)
{
  return (FbSteam){ state->p, state->t - FB_KELVIN, state->h, state->rho, state->s, state->cp, x };
}

/* ---- Region 3, which is written in density and temperature ---- */

/* Below the critical point an isotherm has a loop, so each phase is approached from its own side. */
static void
find_density (double p, double t, bool is_liquid, FbPhaseState *state)
{
  bool has_loop = t < FB_CRITICAL_T + FB_KELVIN;
  double low = has_loop && is_liquid ? CRITICAL_RHO : 100;
  double high = has_loop && !is_liquid ? CRITICAL_RHO : MOST_RHO;
  double rho = !has_loop ? CRITICAL_RHO : is_liquid ? 600 : 110;

  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      double step;

      fb_if97_region3 (rho, t, state);
      step = (p - state->p) / state->dp_drho;
      if (state->dp_drho > 0 && (fabs (step) < 1e-10 || fabs (p - state->p) < 2e-12))
        break;
      if (state->dp_drho > 0 ? step > 0 : is_liquid)
        low = rho;
      else
        high = rho;
      rho = rho + step > low && rho + step < high ? rho + step : (low + high) / 2;
    }
  state->p = p;
}

/* Newton's method in both variables, which is regular even at the critical point. The state lies on the
 * isobar between @cold and @hot. */
static FbSteam
find_in_region3 (By by, double value, const FbPhaseState *cold, const FbPhaseState *hot)
{
  double p = cold->p;
  double share = get_share (by, value, cold, hot);
  double rho = cold->rho * pow (hot->rho / cold->rho, share);
  double t = cold->t + share * (hot->t - cold->t);
  FbPhaseState state;

  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      double by_rho, by_t, determinant, rho_step, t_step;

      fb_if97_region3 (rho, t, &state);
      by_rho = -1000 * state.dp_dt / (rho * rho);
      by_t = state.cv / t;
      if (by == BY_H)
        {
          by_rho = t * by_rho + 1000 * state.dp_drho / rho;
          by_t = t * by_t + 1000 * state.dp_dt / rho;
        }
      determinant = state.dp_drho * by_t - state.dp_dt * by_rho;
      rho_step = ((p - state.p) * by_t - (value - get (&state, by)) * state.dp_dt) / determinant;
      t_step = ((value - get (&state, by)) * state.dp_drho - (p - state.p) * by_rho) / determinant;
      if (fabs (rho_step) < 1e-9 && fabs (t_step) < 1e-9)
        break;
      rho = confine (rho + rho_step, hot->rho - 1, cold->rho + 1);
      t = confine (t + t_step, cold->t - 1, hot->t + 1);
    }
  state.p = p;
  return give (&state, state.h >= CRITICAL_H);
}

/* ---- Regions 1 and 2, which are written in pressure and temperature ---- */

/* Looks between the temperatures @low and @high. If the state is beyond one, it gives the state there. */
FB_INLINE Verdict
find_temperature (bool is_liquid, double p, By by, double value, double low, double high, FbPhaseState *state)
{
  double t =
      by == BY_S ? (is_liquid ? high : low) : (is_liquid ? fb_if97_region1_t : fb_if97_region2_t) (p, value);
  double step = 0;

  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      t = confine (t + step, low, high);
      (is_liquid ? fb_if97_region1 : fb_if97_region2) (p, t, state);
      step = (value - get (state, by)) / state->cp * (by == BY_S ? t : 1);
      if (t == low && step < -1e-9)
        return TOO_COLD;
      if (t == high && step > 1e-9)
        return TOO_HOT;
      if (fabs (step) < 2e-5)
        break;
    }

  /* So short a step is straight to the last digits. */
  state->rho -= step * state->dp_dt / state->dp_drho;
  state->h += step * state->cp;
  state->s += step * state->cp / t;
  state->t += step;
  return INSIDE;
}

/* ---- Saturation ---- */

static void
saturate (double p, double t, FbPhaseState *water, FbPhaseState *steam)
{
  if (p <= CORNER_P)
    {
      fb_if97_region1 (p, t, water);
      fb_if97_region2 (p, t, steam);
    }
  else
    {
      find_density (p, t, true, water);
      find_density (p, t, false, steam);
    }
}

static FbSteam
mix (double x, const FbPhaseState *water, const FbPhaseState *steam)
{
  return (FbSteam){
    .p = water->p,
    .t = water->t - FB_KELVIN,
    .h = water->h + x * (steam->h - water->h),
    .rho = 1 / ((1 - x) / water->rho + x / steam->rho),
    .s = water->s + x * (steam->s - water->s),
    .cp = water->cp + x * (steam->cp - water->cp),
    .x = x,
  };
}

bool
fb_steam_saturation_p (double t, double *p)
{
  double within = confine (t, 0, FB_CRITICAL_T);

  *p = confine (fb_if97_saturation_p (within + FB_KELVIN), FREEZING_P, FB_CRITICAL_P);
  return within == t;
}

bool
fb_steam_saturation_t (double p, double *t)
{
  double within = confine (p, FREEZING_P, FB_CRITICAL_P);

  *t = confine (fb_if97_saturation_t (within) - FB_KELVIN, 0, FB_CRITICAL_T);
  return within == p;
}

bool
fb_steam_saturate (double p, FbSteam *water, FbSteam *steam)
{
  double within = confine (p, FREEZING_P, FB_CRITICAL_P);
  FbPhaseState liquid, vapour;

  saturate (within, fb_if97_saturation_t (within), &liquid, &vapour);
  *water = give (&liquid, 0);
  *steam = give (&vapour, 1);
  return within == p;
}

/* ---- Any state ---- */

bool
fb_steam_at_pt (double p, double t, FbSteam *steam)
{
  bool is_in_range = p >= LEAST_P && p <= MOST_P && t >= 0 && t + FB_KELVIN <= MOST_T;
  double kelvin = confine (t + FB_KELVIN, FB_KELVIN, MOST_T);
  FbPhaseState state;
  bool is_liquid;

  /* The margin is for rounding, so that either way of finding the saturation line gives water. */
  p = confine (p, LEAST_P, MOST_P);
  is_liquid = kelvin < FB_CRITICAL_T + FB_KELVIN && p * (1 + 1e-11) >= fb_if97_saturation_p (kelvin);
  if (kelvin > CORNER_T && p > fb_if97_b23_p (kelvin))
    find_density (p, kelvin, is_liquid, &state);
  else
    (is_liquid && kelvin <= CORNER_T ? fb_if97_region1 : fb_if97_region2) (p, kelvin, &state);
  *steam = give (&state, state.h >= CRITICAL_H);
  return is_in_range;
}

/* What lies on an isobar between the hot end of region 1 and the cold end of region 2. */
static FbSteam
find_between (By by, double value, const FbPhaseState *cold, const FbPhaseState *hot)
{
  FbPhaseState water, steam;

  if (cold->p <= CORNER_P)
    return mix (get_share (by, value, cold, hot), cold, hot);
  if (cold->p >= FB_CRITICAL_P)
    return find_in_region3 (by, value, cold, hot);

  saturate (cold->p, fb_if97_saturation_t (cold->p), &water, &steam);
  if (value < get (&water, by))
    return find_in_region3 (by, value, cold, &water);
  if (value > get (&steam, by))
    return find_in_region3 (by, value, &steam, hot);
  return mix (get_share (by, value, &water, &steam), &water, &steam);
}

FB_INLINE bool
find (double given_p, By by, double given, FbSteam *steam)
{
  /* Region 1 is wholly below the first of these, and region 2 above the second. */
  double most_of_water = by == BY_H ? 1671 : 3.779, least_of_steam = by == BY_H ? 2500 : 5.04;
  double value = confine (given, -1e5, 1e5);
  double p = confine (given_p, value < (by == BY_H ? 2501 : 9.156) ? FREEZING_P : LEAST_P, MOST_P);
  double water_ends = p > CORNER_P ? CORNER_T : p > FREEZING_P ? fb_if97_saturation_t (p) : FB_KELVIN;
  double steam_begins = p > CORNER_P ? fb_if97_b23_t (p) : water_ends;
  bool may_be_water = value < most_of_water;
  FbPhaseState cold, hot;

  if (may_be_water)
    {
      Verdict verdict = find_temperature (true, p, by, value, FB_KELVIN, water_ends, &cold);

      *steam = give (&cold, 0);
      if (verdict != TOO_HOT)
        return verdict == INSIDE && p == given_p;
    }
  if (value > least_of_steam)
    {
      Verdict verdict = find_temperature (false, p, by, value, steam_begins, MOST_T, &hot);

      *steam = give (&hot, 1);
      if (verdict != TOO_COLD || p < FREEZING_P)
        return verdict == INSIDE && p == given_p;
    }
  else
    fb_if97_region2 (p, steam_begins, &hot);
  if (!may_be_water)
    fb_if97_region1 (p, water_ends, &cold);

  *steam = find_between (by, value, &cold, &hot);
  return p == given_p;
}

bool
fb_steam_at_ph (double p, double h, FbSteam *steam)
{
  return find (p, BY_H, h, steam);
}

bool
fb_steam_at_ps (double p, double s, FbSteam *steam)
{
  return find (p, BY_S, s, steam);
}

/* ---- From the density ---- */

/* In region 1 or 2, at a pressure between @low and @high. If the state is beyond one, it gives the state
 * there. */
static bool
find_pressure (bool is_liquid, double rho, double t, double low, double high, FbPhaseState *state)
{
  double p = is_liquid ? low : confine (0.4615e-3 * rho * t, low, high); /* as an ideal gas */

  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      (is_liquid ? fb_if97_region1 : fb_if97_region2) (p, t, state);
      if (fabs (rho - state->rho) < 1e-13 * rho)
        break;
      p = confine (p + (rho - state->rho) * state->dp_drho, low, high);
      if (p == state->p)
        break;
    }
  return p > LEAST_P && p < MOST_P;
}

bool
fb_steam_at_rho_t (double rho, double t, FbSteam *steam)
{
  double kelvin = confine (t + FB_KELVIN, FB_KELVIN, MOST_T);
  double steam_ends = fmin (fb_if97_b23_p (kelvin), MOST_P);
  bool is_in_range = t >= 0 && t + FB_KELVIN <= MOST_T;
  FbPhaseState state, water;

  if (t < FB_CRITICAL_T)
    {
      saturate (fb_if97_saturation_p (kelvin), kelvin, &water, &state);
      if (rho > state.rho && rho < water.rho)
        {
          *steam = mix ((water.rho / rho - 1) / (water.rho / state.rho - 1), &water, &state);
          return is_in_range;
        }
    }

  if (kelvin <= CORNER_T && rho > CRITICAL_RHO)
    is_in_range &= find_pressure (true, rho, kelvin, fb_if97_saturation_p (kelvin), MOST_P, &state);
  else if (kelvin <= CORNER_T)
    is_in_range &= find_pressure (false, rho, kelvin, LEAST_P, fb_if97_saturation_p (kelvin), &state);
  else
    is_in_range &= find_pressure (false, rho, kelvin, LEAST_P, steam_ends, &state);

  if (kelvin > CORNER_T && state.p == steam_ends && steam_ends < MOST_P)
    {
      fb_if97_region3 (fmin (rho, MOST_RHO), kelvin, &state);
      if (state.p > MOST_P)
        {
          find_density (MOST_P, kelvin, true, &state);
          is_in_range = false;
        }
    }
  *steam = give (&state, state.h >= CRITICAL_H);
  return is_in_range;
}
