/* Valves in a network, and the leak, which is a valve that nobody wanted. */
#include "engine/algorithms/fb-pipework.h"

#define BODY "M 0 50 L 14 50 M 86 50 L 100 50 M 14 30 L 86 70 L 86 30 L 14 70 Z"

#define KV_PORT                                                                                              \
  FB_COEFFICIENT, "kv", N_ ("Flow of water when wide open, at a drop of 1 bar"),                             \
      .unit = "m³/h", .preset = 100, FB_BETWEEN (0, 1e9)
#define DP_PORT FB_OUTPUT, "dp", N_ ("Pressure at the inlet less that at the outlet"), .unit = "MPa"

/* The Δp/p at which a gas chokes in a globe valve. */
#define USUAL_CHOKE 0.7

/* Kv is in m³/h at 0.1 MPa and 1000 kg/m³, so Δp = 3600²·0.1/1000·q²/(ρ·Kv²). */
FB_INLINE void
throttle (FbPath *path, double kv, double choke)
{
  path->is_closed = kv < 1e-6;
  if (!path->is_closed)
    fb_path_resist (path, 1296 / (kv * kv));
  path->choke = choke;
}

FB_INLINE void
put_flow_and_drop (FbCall call, int q_port, int dp_port)
{
  const FbPath *path = fb_path (call, 0);

  fb_put (call, q_port, path->q);
  fb_put (call, dp_port, path->from.p - path->to.p);
}

/* ---- Valve ---- */

enum
{
  VALVE_FROM,
  VALVE_TO,
  VALVE_DEMAND,
  VALVE_KV,
  VALVE_STROKE,
  VALVE_RANGEABILITY,
  VALVE_LEAKAGE,
  VALVE_XT,
  VALVE_INITIAL,
  VALVE_Q,
  VALVE_POSITION,
  VALVE_DP
};

static const FbPort valve_ports[] = {
  [VALVE_FROM] = { FB_FROM_PORT },
  [VALVE_TO] = { FB_TO_PORT },
  [VALVE_DEMAND] = { FB_INPUT, "demand", N_ ("Position to go to"), .unit = "%", .preset = 100 },
  [VALVE_KV] = { KV_PORT },
  [VALVE_STROKE] = { FB_COEFFICIENT, "stroke", N_ ("Time from shut to wide open"), .unit = "s", .preset = 10,
                     FB_AT_LEAST (0) },
  [VALVE_RANGEABILITY] = { FB_COEFFICIENT, "rangeability",
                           N_ ("Ratio of the greatest Kv to the least, for equal percentage"), .preset = 50,
                           FB_BETWEEN (1, 1e4) },
  [VALVE_LEAKAGE] = { FB_COEFFICIENT, "leakage", N_ ("Share of Kv that is left when it is shut"), .unit = "%",
                      FB_BETWEEN (0, 100) },
  [VALVE_XT] = { FB_COEFFICIENT, "xt", N_ ("Drop, as a share of the inlet pressure, at which a gas chokes"),
                 .preset = USUAL_CHOKE, FB_BETWEEN (0.05, 1) },
  [VALVE_INITIAL] = { FB_COEFFICIENT, "initial_position", N_ ("Position at the start"), .unit = "%",
                      FB_BETWEEN (0, 100), .at_start = true },
  [VALVE_Q] = { FB_FLOW_PORT },
  [VALVE_POSITION] = { FB_OUTPUT, "position", N_ ("Position of the stem"), .unit = "%" },
  [VALVE_DP] = { DP_PORT },
};

enum
{
  LINEAR,
  EQUAL_PERCENTAGE,
  QUICK
};

static const char *const characteristics[] = { "linear", "equal-percentage", "quick", NULL };

typedef struct
{
  double position;
} Valve;

static bool
valve_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, 0, "characteristic", characteristics);
}

/* The share of Kv at a @lift from 0 to 1. An equal-percentage curve never reaches 0, so the plug is taken
 * to seat over the last 2 %. */
FB_INLINE double
valve_share (FbCall call, double lift)
{
  if (fb_choice (call) == EQUAL_PERCENTAGE)
    return pow (fb_get (call, VALVE_RANGEABILITY), lift - 1) * fmin (lift / 0.02, 1);
  return fb_choice (call) == QUICK ? sqrt (lift) : lift;
}

FB_INLINE void
valve_start (FbCall call, Valve *self)
{
  self->position = fb_get (call, VALVE_INITIAL);
}

FB_INLINE void
valve_law (FbCall call, const Valve *self)
{
  double share = fmax (valve_share (call, self->position / 100), fb_get (call, VALVE_LEAKAGE) / 100);

  throttle (fb_path (call, 0), share * fb_get (call, VALVE_KV), fb_get (call, VALVE_XT));
}

FB_INLINE void
valve_heat (FbCall call, const Valve *self)
{
}

FB_INLINE void
valve_output (FbCall call, const Valve *self)
{
  put_flow_and_drop (call, VALVE_Q, VALVE_DP);
  fb_put (call, VALVE_POSITION, self->position);
}

FB_INLINE void
valve_update (FbCall call, Valve *self)
{
  self->position = fb_travel (call, self->position, fb_clamp (fb_get (call, VALVE_DEMAND), 0, 100), 100,
                              fb_get (call, VALVE_STROKE));
}

FB_DEFINE_EQUIPMENT (
    valve, Valve, .name = "Valve", .group = N_ ("Pipework"), .summary = N_ ("Control valve in a pipe"),
    .help = N_ ("A valve with an actuator, which moves towards the demand at a steady rate. Gas and steam "
                "expand in it, and choke."),
    .equation = "q = kv·f(position)·√(ρ·Δp)/36",
    .details = N_ ("With x as the position from 0 to 1, f is x if linear, √x if quick, and "
                   "rangeability^(x − 1) for equal percentage, which seats over the last 2 %."),
    .example = "module MAIN Boundary p=0.5\nmodule DRAIN Boundary p=0.101325\n"
               "module FV Valve from=MAIN to=DRAIN kv=40 demand=FIC.out\n"
               "module FIC PID sp=10 pv=FV.q kp=1 ti=1 low=0 high=100",
    .is_state = true, .configure = valve_configure,
    .options = { { "characteristic", N_ ("How Kv grows as it opens"), "linear",
                   .choices = characteristics } },
    .glyph = BODY " M 50 50 L 50 20 M 30 20 C 32 0 68 0 70 20 Z");

/* ---- HandValve ---- */

enum
{
  HAND_FROM,
  HAND_TO,
  HAND_OPENING,
  HAND_KV,
  HAND_Q,
  HAND_DP
};

static const FbPort hand_valve_ports[] = {
  [HAND_FROM] = { FB_FROM_PORT },
  [HAND_TO] = { FB_TO_PORT },
  [HAND_OPENING] = { FB_INPUT, "opening", N_ ("How far it is open"), .unit = "%", .preset = 100,
                     .optional = true },
  [HAND_KV] = { KV_PORT },
  [HAND_Q] = { FB_FLOW_PORT },
  [HAND_DP] = { DP_PORT },
};

FB_INLINE void
hand_valve_law (FbCall call)
{
  double share = fb_clamp (fb_get (call, HAND_OPENING) / 100, 0, 1);

  throttle (fb_path (call, 0), share * fb_get (call, HAND_KV), USUAL_CHOKE);
}

FB_INLINE void
hand_valve_heat (FbCall call)
{
}

FB_INLINE void
hand_valve_output (FbCall call)
{
  put_flow_and_drop (call, HAND_Q, HAND_DP);
}

FB_DEFINE_FITTING (hand_valve, .name = "HandValve", .group = N_ ("Pipework"),
                   .summary = N_ ("Valve that is set by hand"),
                   .help = N_ ("A linear valve that takes its opening at once, and shuts tight. For one that "
                               "a controller moves, use Valve."),
                   .equation = "q = kv·opening/100·√(ρ·Δp)/36",
                   .glyph = BODY " M 50 50 L 50 16 M 34 16 L 66 16");

/* ---- CheckValve ---- */

enum
{
  CHECK_FROM,
  CHECK_TO,
  CHECK_KV,
  CHECK_CRACKING,
  CHECK_Q,
  CHECK_DP
};

static const FbPort check_valve_ports[] = {
  [CHECK_FROM] = { FB_FROM_PORT },
  [CHECK_TO] = { FB_TO_PORT },
  [CHECK_KV] = { KV_PORT },
  [CHECK_CRACKING] = { FB_COEFFICIENT, "cracking", N_ ("Drop at which it starts to open"), .unit = "MPa",
                       FB_BETWEEN (0, 100) },
  [CHECK_Q] = { FB_FLOW_PORT },
  [CHECK_DP] = { DP_PORT },
};

FB_INLINE void
check_valve_law (FbCall call)
{
  FbPath *path = fb_path (call, 0);

  throttle (path, fb_get (call, CHECK_KV), USUAL_CHOKE);
  path->rise = -fb_get (call, CHECK_CRACKING);
  path->is_one_way = true;
}

FB_INLINE void
check_valve_heat (FbCall call)
{
}

FB_INLINE void
check_valve_output (FbCall call)
{
  put_flow_and_drop (call, CHECK_Q, CHECK_DP);
}

FB_DEFINE_FITTING (check_valve, .name = "CheckValve", .group = N_ ("Pipework"),
                   .summary = N_ ("Valve that passes flow one way"),
                   .help = N_ ("Opens when the inlet is above the outlet by the cracking pressure, and lets "
                               "nothing back."),
                   .equation = "q = kv·√(ρ·max(Δp − cracking, 0))/36",
                   .glyph = "M 0 50 L 24 50 M 76 50 L 100 50 M 24 28 L 76 50 L 24 72 Z M 76 28 L 76 72");

/* ---- ReliefValve ---- */

enum
{
  RELIEF_FROM,
  RELIEF_TO,
  RELIEF_SET,
  RELIEF_ACCUMULATION,
  RELIEF_FLOW,
  RELIEF_Q,
  RELIEF_LIFT
};

static const FbPort relief_valve_ports[] = {
  [RELIEF_FROM] = { FB_FROM_PORT },
  [RELIEF_TO] = { FB_TO_PORT },
  [RELIEF_SET] = { FB_COEFFICIENT, "set", N_ ("Pressure above the outlet at which it starts to lift"),
                   .unit = "MPa", .preset = 1, FB_BETWEEN (1e-5, 1000) },
  [RELIEF_ACCUMULATION] = { FB_COEFFICIENT, "accumulation", N_ ("Further rise at which it is wide open"),
                            .unit = "%", .preset = 10, FB_BETWEEN (0.1, 100) },
  [RELIEF_FLOW] = { FB_COEFFICIENT, "flow", N_ ("Rated flow, at that pressure"), .unit = "kg/s", .preset = 10,
                    FB_BETWEEN (1e-6, 1e6) },
  [RELIEF_Q] = { FB_FLOW_PORT },
  [RELIEF_LIFT] = { FB_OUTPUT, "lift", N_ ("How far it is open"), .unit = "%" },
};

/* The lift is part of the law, and not a state that lags the pressure, so it cannot chatter. */
FB_INLINE void
relief_valve_law (FbCall call)
{
  FbPath *path = fb_path (call, 0);
  double set = fb_get (call, RELIEF_SET), flow = fb_get (call, RELIEF_FLOW);
  double band = set * fb_get (call, RELIEF_ACCUMULATION) / 100;

  path->is_one_way = true;
  if (path->q > flow)
    path->r = path->r_back = (set + band) / (flow * flow);
  else
    {
      path->r = path->r_back = 0;
      path->rise = -set;
      path->linear = band / flow;
    }
}

FB_INLINE void
relief_valve_heat (FbCall call)
{
}

FB_INLINE void
relief_valve_output (FbCall call)
{
  fb_put (call, RELIEF_Q, fb_path (call, 0)->q);
  fb_put (call, RELIEF_LIFT, 100 * fmin (fb_path (call, 0)->q / fb_get (call, RELIEF_FLOW), 1));
}

FB_DEFINE_FITTING (
    relief_valve, .name = "ReliefValve", .group = N_ ("Pipework"),
    .summary = N_ ("Valve that opens at a set pressure"),
    .help = N_ ("Lifts in proportion to the pressure above its setting, and seats again at the "
                "same setting. Beyond its rated flow it is a fixed orifice."),
    .equation = "q = flow·(Δp − set)/(set·accumulation/100)",
    .glyph = BODY " M 50 50 L 50 32 L 40 27 L 60 20 L 40 13 L 60 6");

/* ---- Leak ---- */

enum
{
  LEAK_FROM,
  LEAK_AREA,
  LEAK_CD,
  LEAK_OUTSIDE,
  LEAK_Q
};

static const FbPort leak_ports[] = {
  [LEAK_FROM] = { FB_INPUT, "from", N_ ("What leaks"), FB_FLUID },
  [LEAK_AREA] = { FB_INPUT, "area", N_ ("Size of the hole"), .unit = "mm²", .preset = 100, .optional = true },
  [LEAK_CD] = { FB_COEFFICIENT, "cd", N_ ("Coefficient of discharge"), .preset = 0.61, FB_BETWEEN (0, 1) },
  [LEAK_OUTSIDE] = { FB_COEFFICIENT, "outside", N_ ("Pressure of the surroundings"), .unit = "MPa",
                     .preset = FB_ATMOSPHERE, FB_BETWEEN (0, 1000) },
  [LEAK_Q] = { FB_OUTPUT, "q", N_ ("Flow that is lost"), .unit = "kg/s" },
};

FB_INLINE void
leak_law (FbCall call)
{
  FbVessel *outside = fb_vessel (call);
  double area = fb_get (call, LEAK_CD) * fb_clamp (fb_get (call, LEAK_AREA), 0, 1e9);

  outside->p = fb_get (call, LEAK_OUTSIDE);
  outside->capacity = outside->mass = INFINITY;
  throttle (fb_path (call, 0), 0.036 * M_SQRT2 * area, USUAL_CHOKE);
  fb_path (call, 0)->is_one_way = true;
}

FB_INLINE void
leak_heat (FbCall call)
{
}

FB_INLINE void
leak_output (FbCall call)
{
  fb_put (call, LEAK_Q, fb_path (call, 0)->q);
}

FB_DEFINE_FITTING (leak, .name = "Leak", .group = N_ ("Pipework"), .summary = N_ ("Hole to the surroundings"),
                   .help = N_ ("Loses fluid from the place that it is piped to. Nothing is drawn in under a "
                               "vacuum. With an area of 0 it is tight."),
                   .equation = "q = cd·area·√(2·ρ·(p − outside))",
                   .glyph = "M 0 50 L 40 50 M 40 24 L 40 43 M 40 57 L 40 76 M 52 50 L 92 50 M 52 42 L 86 24 "
                            "M 52 58 L 86 76");
