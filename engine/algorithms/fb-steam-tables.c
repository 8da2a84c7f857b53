/* The properties of water and steam, as blocks. */
#include "engine/sdk/flyball-sdk.h"

/* ---- SteamPT and SteamPH ---- */

enum
{
  P,
  GIVEN,
  FOUND,
  RHO,
  S,
  CP,
  X
};

#define STATE_PORTS                                                                                          \
  [P] = { FB_INPUT, "p", N_ ("Pressure, absolute"), .unit = "MPa", .preset = FB_ATMOSPHERE },                \
  [RHO] = { FB_OUTPUT, "rho", N_ ("Density"), .unit = "kg/m³" },                                             \
  [S] = { FB_OUTPUT, "s", N_ ("Entropy"), .unit = "kJ/(kg K)" },                                             \
  [CP] = { FB_OUTPUT, "cp", N_ ("Specific heat at constant pressure"), .unit = "kJ/(kg K)" },                \
  [X] = { FB_OUTPUT, "x", N_ ("Share of vapour, by mass") }

static const FbPort steam_pt_ports[] = {
  STATE_PORTS,
  [GIVEN] = { FB_INPUT, "t", N_ ("Temperature"), .unit = "°C", .preset = 20 },
  [FOUND] = { FB_OUTPUT, "h", N_ ("Enthalpy"), .unit = "kJ/kg" },
};

static const FbPort steam_ph_ports[] = {
  STATE_PORTS,
  [GIVEN] = { FB_INPUT, "h", N_ ("Enthalpy"), .unit = "kJ/kg", .preset = 100 },
  [FOUND] = { FB_OUTPUT, "t", N_ ("Temperature"), .unit = "°C" },
};

FB_INLINE void
put_state (FbCall call, const FbSteam *state, double found)
{
  fb_put (call, FOUND, found);
  fb_put (call, RHO, state->rho);
  fb_put (call, S, state->s);
  fb_put (call, CP, state->cp);
  fb_put (call, X, state->x);
}

FB_INLINE void
steam_pt_output (FbCall call)
{
  FbSteam state;

  if (!fb_steam_at_pt (fb_get (call, P), fb_get (call, GIVEN), &state))
    fb_fault (call);
  put_state (call, &state, state.h);
}

FB_INLINE void
steam_ph_output (FbCall call)
{
  FbSteam state;

  if (!fb_steam_at_ph (fb_get (call, P), fb_get (call, GIVEN), &state))
    fb_fault (call);
  put_state (call, &state, state.t);
}

FB_DEFINE_FUNCTION (steam_pt, .name = "SteamPT", .group = N_ ("Water and Steam"),
                    .summary = N_ ("Properties from pressure and temperature"),
                    .help = N_ ("Water or steam by IAPWS-IF97, from 0 to 800 °C and up to 100 MPa. Out of "
                                "that range it is marked bad. At the boiling point it gives water."),
                    .equation = "h, ρ, s, cp, x = f(p, t)",
                    .example = "module MAIN-STEAM SteamPT p=16.7 t=538", .glyph_text = "p, t");

FB_DEFINE_FUNCTION (
    steam_ph, .name = "SteamPH", .group = N_ ("Water and Steam"),
    .summary = N_ ("Properties from pressure and enthalpy"),
    .help = N_ ("Water, wet steam or steam by IAPWS-IF97, from 0 to 800 °C and up to 100 MPa. Out of that "
                "range it is marked bad. The specific heat of wet steam is the mean of its phases."),
    .equation = "t, ρ, s, cp, x = f(p, h)", .example = "module EXHAUST SteamPH p=0.005 h=2300",
    .glyph_text = "p, h");

/* ---- SaturationP and SaturationT ---- */

enum
{
  SAT_GIVEN,
  SAT_FOUND,
  H_WATER,
  H_STEAM,
  RHO_WATER,
  RHO_STEAM,
  S_WATER,
  S_STEAM
};

#define PHASE_PORTS                                                                                          \
  [H_WATER] = { FB_OUTPUT, "h_water", N_ ("Enthalpy of the water"), .unit = "kJ/kg" },                       \
  [H_STEAM] = { FB_OUTPUT, "h_steam", N_ ("Enthalpy of the steam"), .unit = "kJ/kg" },                       \
  [RHO_WATER] = { FB_OUTPUT, "rho_water", N_ ("Density of the water"), .unit = "kg/m³" },                    \
  [RHO_STEAM] = { FB_OUTPUT, "rho_steam", N_ ("Density of the steam"), .unit = "kg/m³" },                    \
  [S_WATER] = { FB_OUTPUT, "s_water", N_ ("Entropy of the water"), .unit = "kJ/(kg K)" },                    \
  [S_STEAM] = { FB_OUTPUT, "s_steam", N_ ("Entropy of the steam"), .unit = "kJ/(kg K)" }

#define DOME "M 16 84 C 26 50 34 22 48 22 C 62 22 68 52 88 84"
#define AXES "M 8 8 L 8 92 L 92 92"

static const FbPort saturation_p_ports[] = {
  [SAT_GIVEN] = { FB_INPUT, "p", N_ ("Pressure, absolute"), .unit = "MPa", .preset = FB_ATMOSPHERE },
  [SAT_FOUND] = { FB_OUTPUT, "t", N_ ("Boiling point"), .unit = "°C" },
  PHASE_PORTS,
};

static const FbPort saturation_t_ports[] = {
  [SAT_GIVEN] = { FB_INPUT, "t", N_ ("Temperature"), .unit = "°C", .preset = 100 },
  [SAT_FOUND] = { FB_OUTPUT, "p", N_ ("Vapour pressure, absolute"), .unit = "MPa" },
  PHASE_PORTS,
};

/* Returns the temperature. */
FB_INLINE double
put_phases (FbCall call, double p)
{
  FbSteam water, steam;

  if (!fb_steam_saturate (p, &water, &steam))
    fb_fault (call);
  fb_put (call, H_WATER, water.h);
  fb_put (call, H_STEAM, steam.h);
  fb_put (call, RHO_WATER, water.rho);
  fb_put (call, RHO_STEAM, steam.rho);
  fb_put (call, S_WATER, water.s);
  fb_put (call, S_STEAM, steam.s);
  return water.t;
}

FB_INLINE void
saturation_p_output (FbCall call)
{
  fb_put (call, SAT_FOUND, put_phases (call, fb_get (call, SAT_GIVEN)));
}

FB_INLINE void
saturation_t_output (FbCall call)
{
  double p;

  if (!fb_steam_saturation_p (fb_get (call, SAT_GIVEN), &p))
    fb_fault (call);
  fb_put (call, SAT_FOUND, p);
  put_phases (call, p);
}

FB_DEFINE_FUNCTION (saturation_p, .name = "SaturationP", .group = N_ ("Water and Steam"),
                    .summary = N_ ("Boiling water and steam at a pressure"),
                    .help = N_ ("Both saturated phases by IAPWS-IF97, from 611.213 Pa to the critical "
                                "pressure of 22.064 MPa. Out of that range it is marked bad."),
                    .equation = "t = tsat(p)", .example = "module BOILING SaturationP p=8.5",
                    .glyph = DOME " M 25 56 L 73 56", .glyph_axes = AXES);

FB_DEFINE_FUNCTION (saturation_t, .name = "SaturationT", .group = N_ ("Water and Steam"),
                    .summary = N_ ("Boiling water and steam at a temperature"),
                    .help = N_ ("Both saturated phases by IAPWS-IF97, from 0 °C to the critical temperature "
                                "of 373.946 °C. Out of that range it is marked bad."),
                    .equation = "p = psat(t)", .example = "module CONDENSING SaturationT t=33",
                    .glyph = DOME " M 12 92 L 25 56 L 73 56 L 90 20", .glyph_axes = AXES);
