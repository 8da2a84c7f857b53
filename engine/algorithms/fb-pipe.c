#include "engine/algorithms/fb-pipework.h"

enum
{
  FROM,
  TO,
  LENGTH,
  BORE,
  LIFT,
  ROUGHNESS,
  FITTINGS,
  FRICTION,
  VISCOSITY,
  Q,
  VELOCITY,
  DP
};

static const FbPort pipe_ports[] = {
  [FROM] = { FB_FROM_PORT },
  [TO] = { FB_TO_PORT },
  [LENGTH] = { FB_COEFFICIENT, "length", N_ ("Length"), .unit = "m", .preset = 100, FB_BETWEEN (0.001, 1e7) },
  [BORE] = { FB_COEFFICIENT, "bore", N_ ("Inside diameter"), .unit = "mm", .preset = 100,
             FB_BETWEEN (0.1, 1e5) },
  [LIFT] = { FB_COEFFICIENT, "lift", N_ ("Height of the outlet above the inlet"), .unit = "m",
             FB_BETWEEN (-1e4, 1e4) },
  [ROUGHNESS] = { FB_COEFFICIENT, "roughness", N_ ("Roughness of the wall"), .unit = "mm", .preset = 0.05,
                  FB_AT_LEAST (0) },
  [FITTINGS] = { FB_COEFFICIENT, "fittings", N_ ("Sum of the loss coefficients of its bends and fittings"),
                 FB_BETWEEN (0, 1e9) },
  [FRICTION] = { FB_COEFFICIENT, "friction", N_ ("Darcy friction factor, or 0 to find it from the roughness"),
                 FB_BETWEEN (0, 10) },
  [VISCOSITY] = { FB_COEFFICIENT, "viscosity", N_ ("Viscosity, or 0 for the usual one of the fluid"),
                  .unit = "mPa·s", FB_BETWEEN (0, 1e9) },
  [Q] = { FB_FLOW_PORT },
  [VELOCITY] = { FB_OUTPUT, "velocity", N_ ("Velocity where the flow enters"), .unit = "m/s" },
  [DP] = { FB_OUTPUT, "dp", N_ ("Pressure at the inlet less that at the outlet"), .unit = "MPa" },
};

/* In Pa·s. Turbulent friction goes with its fifth root at most, so a rough figure serves. */
static double
usual_viscosity (FbFluid fluid, const FbStream *stream)
{
  double kelvin = fb_clamp (stream->t, 0, 2000) + 273.15;

  if (fluid == FB_OIL)
    return 0.03;
  if (fluid == FB_WATER && stream->x <= 0.5)
    return 2.414e-5 * exp (570.6 / (kelvin - 140));
  if (fluid == FB_AIR)
    return 1.458e-6 * kelvin * sqrt (kelvin) / (kelvin + 110.4);
  return 3.6e-8 * kelvin;
}

/* Newton's method on 1/√f. Three rounds give nine digits over the whole of Moody's chart. */
static double
colebrook (double reynolds, double relative_roughness)
{
  double a = fmin (relative_roughness, 0.5) / 3.7, b = 2.51 / fb_clamp (reynolds, 4000, 1e12), x = 7;

  for (int i = 0; i < 3; i++)
    x -= (x + 2 / M_LN10 * log (a + b * x)) / (1 + 2 / M_LN10 * b / (a + b * x));
  return 1 / (x * x);
}

FB_INLINE double
pipe_area (FbCall call)
{
  return M_PI / 4e6 * fb_get (call, BORE) * fb_get (call, BORE);
}

FB_INLINE void
pipe_law (FbCall call)
{
  FbPath *path = fb_path (call, 0);
  double bore = fb_get (call, BORE) / 1000, area = pipe_area (call), per_head = 1e-6 / (2 * area * area);
  double bores = fb_get (call, LENGTH) / bore, friction = fb_get (call, FRICTION);

  if (friction == 0)
    {
      const FbStream *inlet = fb_path_get_inlet (path);
      double given = fb_get (call, VISCOSITY) / 1000;
      double q_per_reynolds = (given > 0 ? given : usual_viscosity (path->fluid, inlet)) * area / bore;

      /* The linear term makes the factor up to 64/Re in laminar flow. The square stays, so that a flow
       * which starts from rest does not overshoot. */
      friction = colebrook (fabs (path->q) / q_per_reynolds, fb_get (call, ROUGHNESS) / fb_get (call, BORE));
      path->linear =
          fmax (64 * q_per_reynolds - friction * fabs (path->q), 0) * bores * per_head / inlet->rho;
    }
  fb_path_resist (path, (friction * bores + fb_get (call, FITTINGS)) * per_head);
  path->rise = -fb_column_pressure ((path->from.rho + path->to.rho) / 2, fb_get (call, LIFT));
}

FB_INLINE void
pipe_heat (FbCall call)
{
  FbPath *path = fb_path (call, 0);

  path->gain = (path->q < 0 ? 1e-3 : -1e-3) * FB_GRAVITY * fb_get (call, LIFT);
}

FB_INLINE void
pipe_output (FbCall call)
{
  const FbPath *path = fb_path (call, 0);

  fb_put (call, Q, path->q);
  fb_put (call, VELOCITY, path->q == 0 ? 0 : path->q / (fb_path_get_inlet (path)->rho * pipe_area (call)));
  fb_put (call, DP, path->from.p - path->to.p);
}

FB_DEFINE_FITTING (
    pipe, .name = "Pipe", .group = N_ ("Pipework"), .summary = N_ ("Length of pipe, with friction and lift"),
    .help = N_ ("A run of pipe that is always full. It loses pressure to friction and to its fittings, and "
                "to the height that it climbs."),
    .equation = "p(from) − p(to) = (f·length/bore + fittings)·ρ·v²/2 + ρ·g·lift",
    .details = N_ ("Unless `friction` gives it, f is the greater of 64/Re and Colebrook's factor, which is "
                   "taken at a Reynolds number of 4000 or more. Re is that of the last step."),
    .example = "module MAIN Boundary p=0.5\nmodule ROOF Boundary p=0.101325\n"
               "module RISER Pipe from=MAIN to=ROOF length=40 bore=50 lift=25",
    .glyph =
        "M 0 50 L 12 50 M 88 50 L 100 50 M 12 32 L 12 68 M 88 32 L 88 68 M 12 40 L 88 40 M 12 60 L 88 60");
