/* Equipment that passes heat. Each takes a stream a share of the way to some temperature, so that no flow,
 * however small, can carry it beyond. */
#include "engine/algorithms/fb-pipework.h"

#define RATED_FLOW .unit = "kg/s", .preset = 25, FB_BETWEEN (1e-6, 1e6)
#define RATED_DROP .unit = "MPa", .preset = 0.05, FB_BETWEEN (1e-6, 100)

/* Where a stream would end if it reached some temperature. */
typedef struct
{
  double h;
  double cp;   /* the mean on the way there, with any latent heat */
  double rate; /* flow times cp, in kW/K */
} Approach;

static Approach
approach (const FbPath *path, double t)
{
  const FbStream *inlet = fb_path_get_inlet (path);
  double gap = t - inlet->t, cp;
  FbStream end;

  /* Past the fluid's range its last cp holds, so that an outlet which is taken there is seen to be. */
  fb_fluid_at_pt (path->fluid, inlet->p, t, &end);
  end.h += end.cp * (t - fb_fluid_confine_t (path->fluid, t));
  if (fabs (gap) > 1e-3)
    cp = fmax (fabs ((end.h - inlet->h) / gap), 0.01);
  else
    cp = fmax (fabs (end.h - inlet->h) / 1e-3, inlet->cp);
  return (Approach){ end.h, cp, fabs (path->q) * cp };
}

FB_INLINE void
take_towards (FbPath *path, double h, double share)
{
  path->keep = 1 - share;
  path->gain = share * h;
}

FB_INLINE void
resist_as_rated (FbPath *path, double flow, double drop)
{
  path->r = path->r_back = drop / (flow * flow);
}

/* The heat that the stream takes up, in kW. */
FB_INLINE double
duty_of (const FbPath *path)
{
  return path->q == 0 ? 0 : fabs (path->q) * (path->h_out - path->h_in);
}

/* With no flow, it is @still. */
static double
outlet_temperature (const FbPath *path, double still)
{
  FbStream outlet;

  if (path->q == 0)
    return still;
  fb_fluid_at_ph (path->fluid, fb_path_get_outlet (path)->p, path->h_out, &outlet);
  return outlet.t;
}

/* In `update`, for a stream that was taken towards @t. */
static void
check_outlet (FbCall call, const FbPath *path, double t)
{
  double limit = fb_fluid_confine_t (path->fluid, t);
  FbStream edge;

  if (path->q == 0 || limit == t)
    return;
  fb_fluid_at_pt (path->fluid, fb_path_get_outlet (path)->p, limit, &edge);
  if ((path->h_out > edge.h) == (t > limit))
    fb_mark_bad (call);
}

/* ---- Heater ---- */

enum
{
  HEATER_FROM,
  HEATER_TO,
  HEATER_HEAT,
  HEATER_UA,
  HEATER_CAPACITY,
  HEATER_LOSS,
  HEATER_FLOW,
  HEATER_DROP,
  HEATER_INITIAL,
  HEATER_Q,
  HEATER_T,
  HEATER_METAL,
  HEATER_DUTY
};

static const FbPort heater_ports[] = {
  [HEATER_FROM] = { FB_FROM_PORT },
  [HEATER_TO] = { FB_TO_PORT },
  [HEATER_HEAT] = { FB_INPUT, "heat", N_ ("Heat into the metal; negative to cool"), .unit = "kW" },
  [HEATER_UA] = { FB_COEFFICIENT, "ua", N_ ("Conductance from the metal to the fluid"), .unit = "kW/K",
                  .preset = 50, FB_BETWEEN (0, 1e9) },
  [HEATER_CAPACITY] = { FB_COEFFICIENT, "capacity", N_ ("Heat capacity of the metal"), .unit = "kJ/K",
                        .preset = 500, FB_BETWEEN (1e-3, 1e12) },
  [HEATER_LOSS] = { FB_COEFFICIENT, "loss", N_ ("Conductance from the metal to surroundings at 20 °C"),
                    .unit = "kW/K", FB_BETWEEN (0, 1e9) },
  [HEATER_FLOW] = { FB_COEFFICIENT, "flow", N_ ("Rated flow"), RATED_FLOW },
  [HEATER_DROP] = { FB_COEFFICIENT, "drop", N_ ("Loss of pressure at the rated flow"), RATED_DROP },
  [HEATER_INITIAL] = { FB_COEFFICIENT, "initial_t", N_ ("Temperature of the metal at the start"),
                       .unit = "°C", .preset = 20, FB_BETWEEN (-273, 2000), .at_start = true },
  [HEATER_Q] = { FB_FLOW_PORT },
  [HEATER_T] = { FB_OUTPUT, "t", N_ ("Temperature of what leaves"), .unit = "°C" },
  [HEATER_METAL] = { FB_OUTPUT, "metal", N_ ("Temperature of the metal"), .unit = "°C" },
  [HEATER_DUTY] = { FB_OUTPUT, "duty", N_ ("Heat that the fluid takes up"), .unit = "kW" },
};

#define AMBIENT 20

typedef struct
{
  double metal;
} Heater;

/* The mean over a step of what @conductance passes for each kelvin at its start, as the metal follows. */
FB_INLINE double
heater_over_step (FbCall call, double conductance)
{
  double most = fb_get (call, HEATER_CAPACITY) / fb_step_s (call);

  return -most * expm1 (-conductance / most);
}

FB_INLINE void
heater_start (FbCall call, Heater *self)
{
  self->metal = fb_get (call, HEATER_INITIAL);
}

FB_INLINE void
heater_law (FbCall call, const Heater *self)
{
  resist_as_rated (fb_path (call, 0), fb_get (call, HEATER_FLOW), fb_get (call, HEATER_DROP));
}

FB_INLINE void
heater_heat (FbCall call, const Heater *self)
{
  FbPath *path = fb_path (call, 0);
  Approach end = approach (path, self->metal);

  if (end.rate > 0)
    take_towards (path, end.h,
                  heater_over_step (call, -end.rate * expm1 (-fb_get (call, HEATER_UA) / end.rate)) /
                      end.rate);
}

FB_INLINE void
heater_output (FbCall call, const Heater *self)
{
  const FbPath *path = fb_path (call, 0);

  fb_put (call, HEATER_Q, path->q);
  fb_put (call, HEATER_T, outlet_temperature (path, self->metal));
  fb_put (call, HEATER_METAL, self->metal);
  fb_put (call, HEATER_DUTY, duty_of (path));
}

FB_INLINE void
heater_update (FbCall call, Heater *self)
{
  double lost = heater_over_step (call, fb_get (call, HEATER_LOSS)) * (self->metal - AMBIENT);
  double net = fb_get (call, HEATER_HEAT) - duty_of (fb_path (call, 0)) - lost;

  check_outlet (call, fb_path (call, 0), self->metal);
  self->metal = fb_clamp (self->metal + net * fb_step_s (call) / fb_get (call, HEATER_CAPACITY), -273, 1e4);
}

FB_DEFINE_EQUIPMENT (
    heater, Heater, .name = "Heater", .group = N_ ("Plant"), .summary = N_ ("Heated or cooled tubes"),
    .help = N_ ("Heat goes into a mass of metal, and from there to the fluid. With no flow, only the metal "
                "gets hotter. With steam, it is a superheater."),
    .equation = "capacity·d(metal)/dt = heat − duty − loss·(metal − 20)\n"
                "duty = q·cp·(1 − exp(−ua/(q·cp)))·(metal − t(inlet))",
    .example = "module COLD Boundary p=0.35 t=15\nmodule HOT Boundary p=0.3\n"
               "module H Heater from=COLD to=HOT heat=2000",
    .is_state = true,
    .glyph =
        "M 14 22 L 86 22 L 86 78 L 14 78 Z M 0 50 L 24 50 L 31 34 L 44 66 L 56 34 L 69 66 L 76 50 L 100 50");

/* ---- HeatExchanger ---- */

enum
{
  FROM,
  TO,
  FROM2,
  TO2,
  UA,
  FLOW,
  DROP,
  FLOW2,
  DROP2,
  Q,
  Q2,
  T,
  T2,
  DUTY,
  DUTY2
};

static const FbPort heat_exchanger_ports[] = {
  [FROM] = { FB_INPUT, "from", N_ ("Inlet of the tubes"), FB_FLUID },
  [TO] = { FB_INPUT, "to", N_ ("Outlet of the tubes"), FB_FLUID, .side = FB_SIDE_RIGHT },
  [FROM2] = { FB_INPUT, "from2", N_ ("Inlet of the shell"), FB_FLUID, .side = FB_SIDE_TOP },
  [TO2] = { FB_INPUT, "to2", N_ ("Outlet of the shell"), FB_FLUID, .side = FB_SIDE_BOTTOM },
  [UA] = { FB_COEFFICIENT, "ua", N_ ("Overall conductance"), .unit = "kW/K", .preset = 100,
           FB_BETWEEN (0, 1e9) },
  [FLOW] = { FB_COEFFICIENT, "flow", N_ ("Rated flow in the tubes"), RATED_FLOW },
  [DROP] = { FB_COEFFICIENT, "drop", N_ ("Loss of pressure in the tubes at that flow"), RATED_DROP },
  [FLOW2] = { FB_COEFFICIENT, "flow2", N_ ("Rated flow in the shell"), RATED_FLOW },
  [DROP2] = { FB_COEFFICIENT, "drop2", N_ ("Loss of pressure in the shell at that flow"), RATED_DROP },
  [Q] = { FB_OUTPUT, "q", N_ ("Flow in the tubes"), .unit = "kg/s" },
  [Q2] = { FB_OUTPUT, "q2", N_ ("Flow in the shell"), .unit = "kg/s" },
  [T] = { FB_OUTPUT, "t", N_ ("Temperature of what leaves the tubes"), .unit = "°C" },
  [T2] = { FB_OUTPUT, "t2", N_ ("Temperature of what leaves the shell"), .unit = "°C" },
  [DUTY] = { FB_OUTPUT, "duty", N_ ("Heat that the fluid in the tubes takes up"), .unit = "kW" },
  [DUTY2] = { FB_OUTPUT, "duty2", N_ ("Heat that the fluid in the shell gives up"), .unit = "kW" },
};

/* Each side answers its own inlet at once, which keeps a closed circuit stable, but learns of the other's a
 * step later. What that leaves over stays in the wall, and is passed on in the next steps. */
typedef struct
{
  double held; /* kJ */
} Exchanger;

/* The duty for each kelvin between the inlets, given the two flows times their cp. */
static double
exchanger_conductance (double ua, double rate, double rate2, bool is_counterflow)
{
  double least = fmin (rate, rate2), ratio = least / fmax (rate, rate2), ntu = fmin (ua / least, 1e12);
  double reach;

  if (!is_counterflow)
    return -least * expm1 (-ntu * (1 + ratio)) / (1 + ratio);
  reach = ratio < 1 ? -expm1 (-ntu * (1 - ratio)) / (1 - ratio) : ntu;
  return least * reach / (1 + ratio * reach);
}

FB_INLINE void
heat_exchanger_start (FbCall call, Exchanger *self)
{
  self->held = 0;
}

FB_INLINE void
heat_exchanger_law (FbCall call, const Exchanger *self)
{
  resist_as_rated (fb_path (call, 0), fb_get (call, FLOW), fb_get (call, DROP));
  resist_as_rated (fb_path (call, 1), fb_get (call, FLOW2), fb_get (call, DROP2));
}

FB_INLINE void
heat_exchanger_heat (FbCall call, const Exchanger *self)
{
  FbPath *tubes = fb_path (call, 0), *shell = fb_path (call, 1);
  Approach end = approach (tubes, fb_path_get_inlet (shell)->t);
  Approach end2 = approach (shell, fb_path_get_inlet (tubes)->t);
  double ua = fb_get (call, UA), conductance, warmth;

  if (ua < FB_TINY || end.rate < FB_TINY || end2.rate < FB_TINY)
    return;

  conductance = exchanger_conductance (ua, end.rate, end2.rate, (tubes->q < 0) == (shell->q < 0));
  warmth = self->held / (4 * ua * fb_step_s (call));
  take_towards (tubes, end.h + end.cp * warmth, conductance / end.rate);
  take_towards (shell, end2.h + end2.cp * warmth, conductance / end2.rate);
}

FB_INLINE void
heat_exchanger_output (FbCall call, const Exchanger *self)
{
  const FbPath *tubes = fb_path (call, 0), *shell = fb_path (call, 1);

  fb_put (call, Q, tubes->q);
  fb_put (call, Q2, shell->q);
  fb_put (call, T, outlet_temperature (tubes, fb_path_get_inlet (shell->q == 0 ? tubes : shell)->t));
  fb_put (call, T2, outlet_temperature (shell, fb_path_get_inlet (tubes->q == 0 ? shell : tubes)->t));
  fb_put (call, DUTY, duty_of (tubes));
  fb_put (call, DUTY2, 0 - duty_of (shell));
}

FB_INLINE void
heat_exchanger_update (FbCall call, Exchanger *self)
{
  const FbPath *tubes = fb_path (call, 0), *shell = fb_path (call, 1);

  check_outlet (call, tubes, fb_path_get_inlet (shell)->t);
  check_outlet (call, shell, fb_path_get_inlet (tubes)->t);
  self->held -= (duty_of (tubes) + duty_of (shell)) * fb_step_s (call);
}

FB_DEFINE_EQUIPMENT (
    heat_exchanger, Exchanger, .name = "HeatExchanger", .group = N_ ("Plant"),
    .summary = N_ ("Counterflow heat exchanger"),
    .help = N_ (
        "Passes heat between two streams, which may be different fluids. Either may be the hotter. If "
        "one is reversed they run in parallel, and if one stops no heat passes."),
    .equation = "duty = ε·C·(t(from2) − t(from))\nε = (1 − e)/(1 − c·e), e = exp(−(1 − c)·ua/C)",
    .details = N_ ("C is the lesser of the two flows times their cp, and c is its ratio to the greater. Each "
                   "cp is the mean between the two inlet temperatures, with any latent heat.\n"
                   "The two duties are equal, but for a few steps after an inlet's temperature changes. The "
                   "wall holds the difference meanwhile, so no heat is lost."),
    .example = "module COLD Boundary p=0.35 t=15\nmodule HOT Boundary p=0.35 t=80\n"
               "module OUT Boundary p=0.3\nmodule OUT2 Boundary p=0.3\n"
               "module X HeatExchanger from=COLD to=OUT from2=HOT to2=OUT2",
    .is_state = true,
    .glyph = FB_CASING " M 0 50 L 28 50 L 39 34 L 61 66 L 72 50 L 100 50 M 50 0 L 50 14 M 50 86 L 50 100");
