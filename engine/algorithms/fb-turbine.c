#include "engine/sdk/flyball-sdk.h"

enum
{
  FROM,
  TO,
  RATED_FLOW,
  RATED_P,
  RATED_T,
  RATED_BACK_P,
  EFFICIENCY,
  Q,
  POWER,
  T,
  X
};

static const FbPort turbine_ports[] = {
  [FROM] = { FB_INPUT, "from", N_ ("Inlet"), FB_FLUID },
  [TO] = { FB_INPUT, "to", N_ ("Exhaust"), FB_FLUID, .side = FB_SIDE_RIGHT },
  [RATED_FLOW] = { FB_COEFFICIENT, "rated_flow", N_ ("Flow at the rated point"), .unit = "kg/s", .preset = 50,
                   FB_POSITIVE },
  [RATED_P] = { FB_COEFFICIENT, "rated_p", N_ ("Inlet pressure at the rated point"), .unit = "MPa",
                .preset = 8, FB_BETWEEN (1e-3, 100) },
  [RATED_T] = { FB_COEFFICIENT, "rated_t", N_ ("Inlet temperature at the rated point"), .unit = "°C",
                .preset = 500, FB_BETWEEN (-250, 2500) },
  [RATED_BACK_P] = { FB_COEFFICIENT, "rated_back_p", N_ ("Exhaust pressure at the rated point"),
                     .unit = "MPa", .preset = 0.005, FB_AT_LEAST (0) },
  [EFFICIENCY] = { FB_COEFFICIENT, "efficiency", N_ ("Share of the isentropic drop that becomes work"),
                   .preset = 0.85, FB_BETWEEN (0, 1) },
  [Q] = { FB_OUTPUT, "q", N_ ("Flow"), .unit = "kg/s" },
  [POWER] = { FB_OUTPUT, "power", N_ ("Power at the shaft"), .unit = "MW" },
  [T] = { FB_OUTPUT, "t", N_ ("Temperature of the exhaust"), .unit = "°C" },
  [X] = { FB_OUTPUT, "x", N_ ("Share of vapour in the exhaust, by mass") },
};

/* A rated temperature that is not above boiling stands for saturated steam. */
static double
get_rated_density (FbCall call, FbFluid fluid)
{
  double p = fb_get (call, RATED_P);
  FbSteam water, steam;
  FbStream rated;

  fb_fluid_at_pt (fluid, p, fb_get (call, RATED_T), &rated);
  return fluid == FB_WATER && rated.x == 0 && fb_steam_saturate (p, &water, &steam) ? steam.rho : rated.rho;
}

FB_INLINE void
turbine_law (FbCall call)
{
  FbPath *path = fb_path (call, 0);
  double p = fb_get (call, RATED_P), flow = fb_get (call, RATED_FLOW);
  double ratio = fb_get (call, RATED_BACK_P) / p;
  double r_rho = p * (1 - ratio * ratio) / (2 * flow * flow) * get_rated_density (call, path->fluid);

  path->is_closed = ratio >= 1;
  path->expands = true;
  path->r = fabs (r_rho) / path->from.rho;
  path->r_back = fabs (r_rho) / path->to.rho;
}

FB_INLINE void
turbine_heat (FbCall call)
{
  FbPath *path = fb_path (call, 0);

  if (path->q > 0 && path->to.p < path->from.p)
    path->gain = fb_get (call, EFFICIENCY) *
                 (fb_fluid_isentropic_h (path->fluid, &path->from, path->to.p) - path->from.h);
}

FB_INLINE void
turbine_output (FbCall call)
{
  const FbPath *path = fb_path (call, 0);
  FbStream exhaust;

  if (fb_get (call, RATED_BACK_P) >= fb_get (call, RATED_P))
    fb_fault (call);
  fb_fluid_at_ph (path->fluid, path->to.p, path->q > 0 ? path->h_out : path->to.h, &exhaust);
  fb_put (call, Q, path->q);
  fb_put (call, POWER, path->q > 0 ? path->q * (path->h_in - path->h_out) / 1000 : 0);
  fb_put (call, T, exhaust.t);
  fb_put (call, X, exhaust.x);
}

FB_DEFINE_FITTING (
    turbine, .name = "Turbine", .group = N_ ("Plant"), .summary = N_ ("Group of turbine stages"),
    .help = N_ ("Passes steam or gas by Stodola's cone law, at a constant speed and efficiency. Put a valve "
                "before it to govern it, and join several for extraction or reheat. A flow backwards does no "
                "work. The rated exhaust pressure must be below that of the inlet."),
    .equation = "q ∝ √(ρ₁·(p₁² − p₂²)/p₁)\npower = q·efficiency·(h₁ − h(p₂, s₁))",
    .glyph = "M 0 50 L 14 50 M 86 50 L 100 50 M 14 34 L 86 8 L 86 92 L 14 66 Z");
