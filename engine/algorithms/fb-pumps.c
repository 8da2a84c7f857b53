/* Centrifugal machines. A pump and a fan differ only in how their data sheets state the head. */
#include "engine/algorithms/fb-pipework.h"

enum
{
  FROM,
  TO,
  RUN,
  DEMAND,
  FLOW,
  RATED,
  SHUTOFF,
  EFFICIENCY,
  IDLE,
  RUN_UP,
  COAST,
  INITIAL,
  NPSH,
  DENSITY = NPSH,
  Q,
  SPEED,
  POWER,
  DP,
  CAVITATES
};

/* clang-format off */
#define MACHINE_PORTS(rated_flow) \
  [FROM] = { FB_FROM_PORT }, \
  [TO] = { FB_TO_PORT }, \
  [RUN] = { FB_INPUT, "run", N_ ("Whether it is driven"), FB_BOOL, .preset = 1 }, \
  [DEMAND] = { FB_INPUT, "demand", N_ ("Speed to run at"), .unit = "%", .preset = 100, .optional = true }, \
  [FLOW] = { FB_COEFFICIENT, "flow", N_ ("Rated flow"), .unit = "m³/h", .preset = (rated_flow), \
             FB_BETWEEN (1e-3, 1e8) }, \
  [SHUTOFF] = { FB_COEFFICIENT, "shutoff", N_ ("Head at no flow, as a share of the rated one"), .unit = "%", \
                .preset = 125, FB_BETWEEN (101, 1000) }, \
  [EFFICIENCY] = { FB_COEFFICIENT, "efficiency", N_ ("Efficiency at the rated point"), .unit = "%", \
                   .preset = 75, FB_BETWEEN (1, 100) }, \
  [IDLE] = { FB_COEFFICIENT, "idle", N_ ("Power at no flow, as a share of the rated one"), .unit = "%", \
             .preset = 50, FB_BETWEEN (0, 100) }, \
  [RUN_UP] = { FB_COEFFICIENT, "run_up", N_ ("Time from rest to full speed"), .unit = "s", .preset = 3, \
               FB_AT_LEAST (0) }, \
  [COAST] = { FB_COEFFICIENT, "coast", N_ ("Time to coast from full speed to half"), .unit = "s", \
              .preset = 2, FB_AT_LEAST (0) }, \
  [INITIAL] = { FB_COEFFICIENT, "initial_speed", N_ ("Speed at the start"), .unit = "%", \
                FB_BETWEEN (0, TOP_SPEED), .at_start = true }, \
  [Q] = { FB_FLOW_PORT }, \
  [SPEED] = { FB_OUTPUT, "speed", N_ ("Speed"), .unit = "%" }, \
  [POWER] = { FB_OUTPUT, "power", N_ ("Shaft power"), .unit = "kW" }, \
  [DP] = { FB_OUTPUT, "dp", N_ ("Pressure at the outlet less that at the inlet"), .unit = "MPa" }
/* clang-format on */

#define TOP_SPEED 200

/* The speed at which the bearings brake as hard as the fluid does. They bring a machine to rest. */
#define BEARING_SPEED 10.0

/* Below this share of the rated flow, the fluid cannot take all the heat, and the casing loses the rest. */
#define LEAST_COOLING 0.05

#define MACHINE_DETAILS                                                                                      \
  /* xgettext:no-c-format */ N_ (                                                                            \
      "The shaft power grows in a straight line with the flow, from `idle` to the rated point, and with "    \
      "the cube of the speed. All of it goes into the fluid, down to 5 % of the rated flow; below that, "    \
      "the casing loses the rest.\n"                                                                         \
      "At rest it passes flow either way. Backwards, the rated head drives the rated flow.")

typedef struct
{
  double speed;
} Machine;

/* In kg/s. */
FB_INLINE double
machine_rated_flow (FbCall call)
{
  return fb_get (call, FLOW) / 3600 * fb_path (call, 0)->from.rho;
}

/* Here and below, @head is the rated one, in metres of the fluid. */
FB_INLINE void
machine_law (FbCall call, const Machine *self, double head)
{
  FbPath *path = fb_path (call, 0);
  double rated = fb_column_pressure (path->from.rho, head), flow = machine_rated_flow (call);
  double shutoff = fb_get (call, SHUTOFF) / 100, speed = self->speed / 100;

  path->rise = rated * shutoff * speed * speed;
  path->r = rated * (shutoff - 1) / (flow * flow);
  path->r_back = rated / (flow * flow);
}

FB_INLINE double
machine_power (FbCall call, const Machine *self, double head)
{
  double shutoff = fb_get (call, SHUTOFF) / 100, idle = fb_get (call, IDLE) / 100, speed = self->speed / 100;
  double rated = machine_rated_flow (call), run_out = speed * sqrt (shutoff / (shutoff - 1));
  double flow = fb_clamp (fb_path (call, 0)->q / rated, 0, run_out);
  double shaft = speed * speed * (idle * speed + (1 - idle) * flow) * 100 / fb_get (call, EFFICIENCY);
  double useful = flow * (shutoff * speed * speed - (shutoff - 1) * flow * flow);

  return fmax (shaft, useful) * rated * FB_GRAVITY * head / 1000;
}

FB_INLINE double
machine_cooling_flow (FbCall call)
{
  return fmax (fabs (fb_path (call, 0)->q), LEAST_COOLING * machine_rated_flow (call));
}

FB_INLINE void
machine_heat (FbCall call, const Machine *self, double head)
{
  fb_path (call, 0)->gain = machine_power (call, self, head) / machine_cooling_flow (call);
}

FB_INLINE void
machine_output (FbCall call, const Machine *self, double head)
{
  const FbPath *path = fb_path (call, 0);

  fb_put (call, Q, path->q);
  fb_put (call, SPEED, self->speed);
  /* What the fluid was given, though the density at the inlet has moved since. */
  fb_put (call, POWER,
          path->q == 0 ? machine_power (call, self, head) : path->gain * machine_cooling_flow (call));
  fb_put (call, DP, path->to.p - path->from.p);
}

/* Coasting, d(speed)/dt is in proportion to −(speed² + BEARING_SPEED²), so this angle falls steadily. */
FB_INLINE double
coasting_angle (double speed)
{
  return atan (speed / BEARING_SPEED);
}

FB_INLINE void
machine_update (FbCall call, Machine *self)
{
  if (fb_get_bool (call, RUN))
    self->speed = fb_travel (call, self->speed, fb_clamp (fb_get (call, DEMAND), 0, TOP_SPEED), 100,
                             fb_get (call, RUN_UP));
  else if (self->speed > 0)
    self->speed =
        BEARING_SPEED * tan (fb_travel (call, coasting_angle (self->speed), 0,
                                        coasting_angle (100) - coasting_angle (50), fb_get (call, COAST)));
}

/* ---- Pump ---- */

static const FbPort pump_ports[] = {
  MACHINE_PORTS (100),
  [RATED] = { FB_COEFFICIENT, "head", N_ ("Head at the rated flow"), .unit = "m", .preset = 40,
              FB_BETWEEN (0.01, 1e4) },
  [NPSH] = { FB_COEFFICIENT, "npsh", N_ ("Suction head that it needs, or 0 if it never cavitates"),
             .unit = "m", .preset = 3, FB_BETWEEN (0, 1000) },
  [CAVITATES] = { FB_OUTPUT, "cavitates", N_ ("Whether it is short of suction head"), FB_BOOL },
};

FB_INLINE void
pump_start (FbCall call, Machine *self)
{
  self->speed = fb_get (call, INITIAL);
}

FB_INLINE void
pump_law (FbCall call, const Machine *self)
{
  FbPath *path = fb_path (call, 0);

  machine_law (call, self, fb_get (call, RATED));

  /* Superheated steam is no nearer to pumping than wet steam is, but no further either. */
  path->boils = fmin (fb_fluid_vapour_pressure (path->fluid, path->from.t), fmax (path->from.p, 0));
  path->npsh = fb_column_pressure (path->from.rho, fb_get (call, NPSH) * self->speed * self->speed / 1e4);
}

FB_INLINE void
pump_heat (FbCall call, const Machine *self)
{
  machine_heat (call, self, fb_get (call, RATED));
}

FB_INLINE void
pump_output (FbCall call, const Machine *self)
{
  const FbPath *path = fb_path (call, 0);

  machine_output (call, self, fb_get (call, RATED));
  fb_put_bool (call, CAVITATES,
               path->npsh > 0 && (path->is_starved || path->from.p < path->boils + path->npsh));
}

FB_INLINE void
pump_update (FbCall call, Machine *self)
{
  machine_update (call, self);
}

FB_DEFINE_EQUIPMENT (
    pump, Machine, .name = "Pump", .group = N_ ("Plant"), .summary = N_ ("Centrifugal pump"),
    .help = N_ ("A pump whose curve is a parabola through its shut-off head and its rated point. It runs up, "
                "coasts down, and loses its head if the suction comes near to boiling. Put a CheckValve "
                "after it to stop flow coming back."),
    .equation = "H = head·(s·n² − (s − 1)·(Q/flow)²)\nn = speed/100, s = shutoff/100",
    .details = MACHINE_DETAILS,
    .example = "module WELL Boundary p=0.101325\nmodule MAIN Boundary p=0.45\nmodule N Node\n"
               "module P Pump from=WELL to=N flow=120 head=42\nmodule NRV CheckValve from=N to=MAIN kv=300",
    .is_state = true, .glyph = FB_CASING " M 0 50 L 14 50 M 86 50 L 100 50 M 50 14 L 86 50 L 50 86");

/* ---- Fan ---- */

static const FbPort fan_ports[] = {
  MACHINE_PORTS (10000),
  [RATED] = { FB_COEFFICIENT, "pressure", N_ ("Rise in pressure at the rated flow"), .unit = "kPa",
              .preset = 2, FB_BETWEEN (1e-3, 100) },
  [DENSITY] = { FB_COEFFICIENT, "density", N_ ("Density for which it is rated"), .unit = "kg/m³",
                .preset = 1.2, FB_BETWEEN (0.01, 2000) },
};

FB_INLINE double
fan_head (FbCall call)
{
  return 1000 * fb_get (call, RATED) / (FB_GRAVITY * fb_get (call, DENSITY));
}

FB_INLINE void
fan_start (FbCall call, Machine *self)
{
  self->speed = fb_get (call, INITIAL);
}

FB_INLINE void
fan_law (FbCall call, const Machine *self)
{
  machine_law (call, self, fan_head (call));
}

FB_INLINE void
fan_heat (FbCall call, const Machine *self)
{
  machine_heat (call, self, fan_head (call));
}

FB_INLINE void
fan_output (FbCall call, const Machine *self)
{
  machine_output (call, self, fan_head (call));
}

FB_INLINE void
fan_update (FbCall call, Machine *self)
{
  machine_update (call, self);
}

FB_DEFINE_EQUIPMENT (
    fan, Machine, .name = "Fan", .group = N_ ("Plant"), .summary = N_ ("Centrifugal fan"),
    .help = N_ ("A fan whose curve is a parabola through its shut-off pressure and its rated point. Its "
                "pressure and power go with the density at its inlet. Choose air or gas as the fluid of a "
                "Boundary on its ducts."),
    .equation = "Δp = pressure·ρ/density·(s·n² − (s − 1)·(Q/flow)²)\nn = speed/100, s = shutoff/100",
    .details = MACHINE_DETAILS,
    .example = "module AIR Boundary p=0.101325 fluid=air\nmodule N Node\nmodule F Fan from=AIR to=N\n"
               "module DUCT Pipe from=N to=AIR bore=300",
    .is_state = true, .glyph = FB_CASING " M 0 50 L 14 50 M 86 50 L 100 50 M 32 19 L 84 38 M 32 81 L 84 62");
