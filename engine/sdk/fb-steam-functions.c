#include "engine/sdk/fb-steam-functions.h"

#include "engine/sdk/flyball-sdk.h"

/* muparser gives a function nothing but its arguments. */
static _Thread_local bool has_missed;

static double
miss (void)
{
  has_missed = true;
  return NAN;
}

bool
fb_steam_functions_take_miss (void)
{
  bool result = has_missed;

  has_missed = false;
  return result;
}

#define OF_STATE(name, find, property)                                                                       \
  static double name (double p, double other)                                                                \
  {                                                                                                          \
    FbSteam state;                                                                                           \
                                                                                                             \
    return find (p, other, &state) ? state.property : miss ();                                               \
  }

#define OF_SATURATION(name, property)                                                                        \
  static double name (double p)                                                                              \
  {                                                                                                          \
    FbSteam water, steam;                                                                                    \
                                                                                                             \
    return fb_steam_saturate (p, &water, &steam) ? (property) : miss ();                                     \
  }

OF_STATE (steam_h, fb_steam_at_pt, h)
OF_STATE (steam_rho, fb_steam_at_pt, rho)
OF_STATE (steam_s, fb_steam_at_pt, s)
OF_STATE (steam_cp, fb_steam_at_pt, cp)
OF_STATE (steam_t_ph, fb_steam_at_ph, t)
OF_STATE (steam_rho_ph, fb_steam_at_ph, rho)
OF_STATE (steam_s_ph, fb_steam_at_ph, s)
OF_STATE (steam_x_ph, fb_steam_at_ph, x)
OF_STATE (steam_h_ps, fb_steam_at_ps, h)
OF_SATURATION (sat_h_water, water.h)
OF_SATURATION (sat_h_steam, steam.h)
OF_SATURATION (sat_rho_water, water.rho)
OF_SATURATION (sat_rho_steam, steam.rho)

static double
sat_t (double p)
{
  double t;

  return fb_steam_saturation_t (p, &t) ? t : miss ();
}

static double
sat_p (double t)
{
  double p;

  return fb_steam_saturation_p (t, &p) ? p : miss ();
}

const FbSteamFunction fb_steam_functions[] = {
  { "steam_h", .of_two = steam_h },
  { "steam_rho", .of_two = steam_rho },
  { "steam_s", .of_two = steam_s },
  { "steam_cp", .of_two = steam_cp },
  { "steam_t_ph", .of_two = steam_t_ph },
  { "steam_rho_ph", .of_two = steam_rho_ph },
  { "steam_s_ph", .of_two = steam_s_ph },
  { "steam_x_ph", .of_two = steam_x_ph },
  { "steam_h_ps", .of_two = steam_h_ps },
  { "sat_t", sat_t },
  { "sat_p", sat_p },
  { "sat_h_water", sat_h_water },
  { "sat_h_steam", sat_h_steam },
  { "sat_rho_water", sat_rho_water },
  { "sat_rho_steam", sat_rho_steam },
  { NULL },
};
