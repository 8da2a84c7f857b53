/* Upright tanks of liquid. Each tells the network how its pressure grows with its contents, so the level is
 * found together with the flows, and tanks that are joined settle at any step. */
#include "engine/algorithms/fb-pipework.h"

enum
{
  AREA,
  HEIGHT,
  INITIAL,
  INITIAL_T,
  LEVEL,
  T,
  MASS,
  BOTTOM,
  TOP,
  SPILL,
  P = SPILL,
  INITIAL_P,
  EXPONENT
};

/* clang-format off */
#define TANK_PORTS(preset_area, preset_height) \
  [AREA] = { FB_COEFFICIENT, "area", N_ ("Area of its floor"), .unit = "m²", .preset = (preset_area), \
             FB_BETWEEN (1e-4, 1e8) }, \
  [HEIGHT] = { FB_COEFFICIENT, "height", N_ ("Height"), .unit = "m", .preset = (preset_height), \
               FB_BETWEEN (0.01, 1000) }, \
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Level at the start"), .unit = "m", \
                .preset = (preset_height) / 2.0, FB_AT_LEAST (0), .at_start = true }, \
  [INITIAL_T] = { FB_COEFFICIENT, "initial_t", N_ ("Temperature at the start"), .unit = "°C", .preset = 20, \
                  FB_BETWEEN (0, 350), .at_start = true }, \
  [LEVEL] = { FB_OUTPUT, "level", N_ ("Level"), .unit = "m" }, \
  [T] = { FB_OUTPUT, "t", N_ ("Temperature"), .unit = "°C" }, \
  [MASS] = { FB_OUTPUT, "mass", N_ ("Liquid in it"), .unit = "kg" }, \
  [BOTTOM] = { FB_OUTPUT, "bottom", N_ ("Nozzle in the floor"), FB_FLUID, .unit = "MPa", \
               .side = FB_SIDE_BOTTOM }, \
  [TOP] = { FB_OUTPUT, "top", N_ ("Nozzle above the liquid, which only fills"), FB_FLUID, .unit = "MPa", \
            .side = FB_SIDE_TOP }
/* clang-format on */

#define FLUID_OPTION "fluid", N_ ("What it and its pipes hold"), "water", .choices = fb_fluid_names

/* Water in the open air: just short of boiling, and the enthalpy of the steam that leaves it. */
#define BOILING_T 99.97
#define STEAM_H 2675.5

typedef struct
{
  double fluid; /* what the mass and h are of, or −1 before that is known */
  double mass, h;
  double level, t, rho;
} Contents;

static bool
tank_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, 0, "fluid", fb_fluid_names);
}

/* The fluid is known only once the tank is in a network, and changes if it is piped to another. The level and
 * the temperature then stay, as far as it is liquid under the pressure @p. */
FB_INLINE Contents
contents_now (FbCall call, const Contents *self, double p)
{
  FbFluid fluid = fb_vessel (call)->fluid;
  double t = self->t;
  FbStream liquid;

  if (self->fluid == fluid)
    return *self;
  if (fb_fluid_vapour_pressure (fluid, t) >= p)
    t = BOILING_T;
  fb_fluid_at_pt (fluid, p, t, &liquid);
  return (Contents){ fluid,     liquid.rho * self->level * fb_get (call, AREA), liquid.h, self->level, t,
                     liquid.rho };
}

/* The gas above the liquid is at @p, which rises by @stiffness MPa for each kg that enters. */
FB_INLINE void
contents_law (FbCall call, const Contents *now, double p, double stiffness)
{
  FbVessel *vessel = fb_vessel (call);
  double per_kg = 1e-6 * FB_GRAVITY / fb_get (call, AREA);

  vessel->p = p + per_kg * now->mass;
  vessel->capacity = 1 / (per_kg + stiffness);
  vessel->h = now->h;
  vessel->mass = now->mass;
  vessel->nozzles[0].supply = now->mass / fb_step_s (call);
  vessel->nozzles[1].supply = 0;
  vessel->nozzles[1].head = -per_kg * now->mass;
}

FB_INLINE void
contents_output (FbCall call, const Contents *now)
{
  fb_put (call, LEVEL, now->level);
  fb_put (call, T, now->t);
  fb_put (call, MASS, now->mass);
  fb_put_nozzle (call, BOTTOM, 0);
  fb_put_nozzle (call, TOP, 1);
}

/* Takes in the flows of this step. Returns false if it would boil at @p, and then keeps its density. */
FB_INLINE bool
contents_advance (FbCall call, Contents *self, double p)
{
  const FbVessel *vessel = fb_vessel (call);
  double inflow = vessel->nozzles[0].inflow + vessel->nozzles[1].inflow;
  FbStream liquid;

  if (!fb_fluid_at_ph (vessel->fluid, p, vessel->h, &liquid))
    fb_mark_bad (call);
  self->mass = fmax (self->mass + inflow * fb_step_s (call), 0);
  self->h = vessel->h;
  self->t = liquid.t;
  if (vessel->fluid == FB_WATER && liquid.x > 0)
    return false;
  self->rho = liquid.rho;
  return true;
}

/* ---- Tank ---- */

static const FbPort tank_ports[] = {
  TANK_PORTS (10, 4),
  [SPILL] = { FB_OUTPUT, "spill", N_ ("Flow that overflowed or boiled away in the last step"),
              .unit = "kg/s" },
};

typedef struct
{
  Contents contents;
  double spill;
} Tank;

FB_INLINE void
tank_start (FbCall call, Tank *self)
{
  *self = (Tank){ .contents = { .fluid = -1,
                                .level = fmin (fb_get (call, INITIAL), fb_get (call, HEIGHT)),
                                .t = fb_get (call, INITIAL_T) } };
}

FB_INLINE void
tank_law (FbCall call, const Tank *self)
{
  Contents now = contents_now (call, &self->contents, FB_ATMOSPHERE);

  contents_law (call, &now, FB_ATMOSPHERE, 0);
}

FB_INLINE void
tank_heat (FbCall call, const Tank *self)
{
}

FB_INLINE void
tank_output (FbCall call, const Tank *self)
{
  Contents now = contents_now (call, &self->contents, FB_ATMOSPHERE);

  contents_output (call, &now);
  fb_put (call, SPILL, self->spill);
}

/* Returns the mass that leaves as steam. */
static double
boil (Contents *self)
{
  FbStream liquid;
  double steam;

  fb_fluid_at_pt (FB_WATER, FB_ATMOSPHERE, BOILING_T, &liquid);
  steam = self->mass * fb_clamp ((self->h - liquid.h) / (STEAM_H - liquid.h), 0, 1);
  *self = (Contents){ FB_WATER, self->mass - steam, liquid.h, self->level, liquid.t, liquid.rho };
  return steam;
}

FB_INLINE void
tank_update (FbCall call, Tank *self)
{
  Contents now = contents_now (call, &self->contents, FB_ATMOSPHERE);
  double steam = contents_advance (call, &now, FB_ATMOSPHERE) ? 0 : boil (&now);
  double per_metre = now.rho * fb_get (call, AREA);
  double overflow = fmax (now.mass - per_metre * fb_get (call, HEIGHT), 0);

  now.mass -= overflow;
  now.level = now.mass / per_metre;
  *self = (Tank){ now, (steam + overflow) / fb_step_s (call) };
}

FB_DEFINE_EQUIPMENT (
    tank, Tank, .name = "Tank", .group = N_ ("Plant"), .summary = N_ ("Open tank"),
    .help = N_ ("A well-mixed tank of liquid, open to the air. When it is dry it gives no more than it gets, "
                "and when it is full it overflows. To raise it above the ground, give its pipes a lift."),
    .equation = "d(mass)/dt = inflows − outflows − spill\np(bottom) = atmosphere + ρ·g·level",
    .example = "module T Tank area=2 initial=3\nmodule DRAIN Boundary p=0.101325\n"
               "module V HandValve from=T.bottom to=DRAIN kv=50",
    .is_state = true, .configure = tank_configure, .options = { { FLUID_OPTION } },
    .glyph = "M 12 12 L 12 90 L 88 90 L 88 12 M 50 90 L 50 100 M 50 0 L 50 22",
    .glyph_axes = "M 12 42 C 24 34 38 50 50 42 C 62 34 76 50 88 42");

/* ---- ClosedTank ---- */

static const FbPort closed_tank_ports[] = {
  TANK_PORTS (1, 2),
  [P] = { FB_OUTPUT, "p", N_ ("Pressure of the gas"), .unit = "MPa" },
  [INITIAL_P] = { FB_COEFFICIENT, "initial_p", N_ ("Pressure of the gas at the start"), .unit = "MPa",
                  .preset = 0.3, FB_BETWEEN (0.001, 100), .at_start = true },
  [EXPONENT] = { FB_COEFFICIENT, "n", N_ ("Polytropic exponent: 1 for slow changes, 1.4 for fast ones"),
                 .preset = 1.2, FB_BETWEEN (1, 2) },
};

/* The gas is taken to fill this share of the tank at least; beyond that, its law goes on as a straight line.
 */
#define LEAST_GAS 0.01

typedef struct
{
  Contents contents;
  double first_p, first_gas; /* a point on the law of the gas, with its share of the tank */
} ClosedTank;

/* The pressure at which the liquid's density is taken. It is fixed, or a small cushion would ring. */
FB_INLINE double
closed_tank_reference (const ClosedTank *self)
{
  return fmax (self->first_p, FB_ATMOSPHERE);
}

FB_INLINE double
closed_tank_pressure (FbCall call, const ClosedTank *self, const Contents *now, double *stiffness)
{
  double n = fb_get (call, EXPONENT), gas = 1 - now->level / fb_get (call, HEIGHT);
  double held = fmax (gas, LEAST_GAS), p = self->first_p * pow (self->first_gas / held, n);

  *stiffness = n * p / (held * now->rho * fb_get (call, AREA) * fb_get (call, HEIGHT));
  return p + n * p * (held - gas) / held;
}

FB_INLINE void
closed_tank_start (FbCall call, ClosedTank *self)
{
  double level = fmin (fb_get (call, INITIAL), (1 - LEAST_GAS) * fb_get (call, HEIGHT));

  *self = (ClosedTank){ { .fluid = -1, .level = level, .t = fb_get (call, INITIAL_T) },
                        fb_get (call, INITIAL_P),
                        1 - level / fb_get (call, HEIGHT) };
}

FB_INLINE void
closed_tank_law (FbCall call, const ClosedTank *self)
{
  Contents now = contents_now (call, &self->contents, closed_tank_reference (self));
  double stiffness, p = closed_tank_pressure (call, self, &now, &stiffness);

  contents_law (call, &now, p, stiffness);
}

FB_INLINE void
closed_tank_heat (FbCall call, const ClosedTank *self)
{
}

FB_INLINE void
closed_tank_output (FbCall call, const ClosedTank *self)
{
  Contents now = contents_now (call, &self->contents, closed_tank_reference (self));
  double stiffness;

  contents_output (call, &now);
  fb_put (call, P, closed_tank_pressure (call, self, &now, &stiffness));
}

FB_INLINE void
closed_tank_update (FbCall call, ClosedTank *self)
{
  Contents now = contents_now (call, &self->contents, closed_tank_reference (self));

  if (!contents_advance (call, &now, closed_tank_reference (self)))
    now.t = fb_vessel (call)->stream.t;
  now.level = now.mass / (now.rho * fb_get (call, AREA));
  self->contents = now;
}

FB_DEFINE_EQUIPMENT (
    closed_tank, ClosedTank, .name = "ClosedTank", .group = N_ ("Plant"),
    .summary = N_ ("Tank with a cushion of gas"),
    .help = N_ ("A pressure vessel or an accumulator. Liquid that enters squeezes the gas above it. The gas "
                "never leaves, and the liquid never boils; for water under its own steam, use Drum."),
    .equation = "p·(height − level)ⁿ is constant\np(bottom) = p + ρ·g·level",
    .example =
        "module MAIN Boundary p=0.6\nmodule T ClosedTank\nmodule V HandValve from=MAIN to=T.bottom kv=20",
    .is_state = true, .configure = tank_configure, .options = { { FLUID_OPTION } },
    .glyph = "M 20 26 C 20 2 80 2 80 26 L 80 74 C 80 98 20 98 20 74 Z M 50 0 L 50 8 M 50 92 L 50 100",
    .glyph_axes = "M 20 50 C 30 43 40 57 50 50 C 60 43 70 57 80 50");
