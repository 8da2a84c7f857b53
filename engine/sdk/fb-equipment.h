/* Equipment: algorithms that are joined by pipes and solved together. Algorithms include flyball-sdk.h,
 * and not this. See docs/adding-an-algorithm.md.
 *
 * A fluid output is a *nozzle* of the module's *vessel*: a place that has a pressure, to which any number of
 * pipes may lead. Fluid inputs, two by two, are the ends of the module's *paths*, each of which carries a
 * flow from one nozzle to another. An odd one leads to the module's own vessel. A path with a loose end is
 * closed. The first outputs of a module with paths are their flows.
 *
 * Units are those of fb-fluids.h, with kg/s and kW. */
#pragma once

#include "fb-fluids.h"
#include "flyball-sdk.h"

#define FB_MAX_PATHS 2
#define FB_MAX_NOZZLES 4

typedef struct
{
  /* What stood at its ends when the network was last solved, for `law`. In `heat`, the pressures are the new
   * ones; in `output` and `update`, all is. For the density, water that has flashed counts as liquid. */
  FbStream from, to;
  FbFluid fluid;

  /* `law` sets what differs from the presets, so that
   *   p(from) − p(to) + rise = r·|q|ⁿ⁻¹·q + linear·q. */
  bool is_closed;
  double rise;
  double r, r_back;   /* for flow forwards and backwards; 0 or more */
  double n;           /* preset 2 */
  double linear;      /* only with an n of 2 */
  bool is_one_way;    /* q is never negative */
  bool expands;       /* a gas thins as it goes, so r must be for the density upstream, as it is above */
  double choke;       /* if it expands: 0, or the Δp/p at which the flow stops growing, as in a valve */
  double boils, npsh; /* if npsh > 0, `rise` fades to 0 as p(from) falls from boils + npsh to boils */

  double q; /* for `heat` and later; in `law`, the last one */

  /* `heat` may set these, so that h_out = keep·h_in + gain, whichever way the flow goes. Presets 1 and 0. */
  double keep, gain;

  /* For `output` and `update`. */
  double h_in, h_out;
  bool is_starved; /* it takes all that the nozzle at `from` can supply */
} FbPath;

typedef struct
{
  /* `law` may set these. */
  double head;   /* its pressure above the vessel's */
  double h;      /* of what leaves, if the vessel's mass is infinite; preset NAN, for the vessel's */
  double supply; /* the most that may leave, in kg/s; preset INFINITY */

  /* For `output` and `update`. They count what enters less what leaves. */
  double inflow, power;
} FbNozzle;

typedef struct
{
  FbFluid fluid; /* that of the option `fluid` of any module on the same pipes, or water */

  /* `law` may set these. Over a step of h, inflow − draw = capacity·(new p − p)/h, and what enters mixes
   * with `mass`. Afterwards `p` and `h` are the new ones; their presets are the last. */
  double p, h;
  double capacity; /* kg/MPa; preset 0, for a junction. INFINITY fixes the pressure. */
  double mass;     /* kg; preset 0. INFINITY fixes the enthalpy. */
  double draw;     /* afterwards, what it got: nothing if it is cut off */

  FbNozzle nozzles[FB_MAX_NOZZLES];
  FbStream stream; /* at its first nozzle, for `output` and `update` */
} FbVessel;

/* A module's part of its network. */
struct FbFlows
{
  FbPath *paths;
  FbVessel *vessel;
};

FB_INLINE FbPath *
fb_path (FbCall call, int path)
{
  return &call.batch->flows[call.lane].paths[path];
}

FB_INLINE FbVessel *
fb_vessel (FbCall call)
{
  return call.batch->flows[call.lane].vessel;
}

/* The fluid that @path takes in. */
FB_INLINE const FbStream *
fb_path_get_inlet (const FbPath *path)
{
  return path->q < 0 ? &path->to : &path->from;
}

/* In `output`: puts the pressure of a nozzle in its port. */
FB_INLINE void
fb_put_nozzle (FbCall call, int port, int nozzle)
{
  fb_put (call, port, fb_vessel (call)->p + fb_vessel (call)->nozzles[nozzle].head);
}

/* The engine saves the last solution after the algorithm's own state: p, h, and each path's q. */
#define FB_FLOW_WORDS (2 + FB_MAX_PATHS)

/* In each frame, in this order, with the network's flows solved after `law` and its enthalpies after `heat`:
 *
 * void ID_start (FbCall, State *), at the first; it may not look at paths or the vessel
 * void ID_law (FbCall, const State *)
 * void ID_heat (FbCall, const State *)
 * void ID_output (FbCall, const State *)
 * void ID_update (FbCall, State *)
 *
 * `law`, `heat` and `output` may run more than once. With `is_state`, they may read the coefficients, but
 * only those inputs that are `direct`; each of these that depends on the network makes an algebraic loop. */
#define FB_DEFINE_EQUIPMENT(id, State, ...)                                                                  \
  FB_KERNEL (id, start, FB_PHASE_START, , State, double, FB_WORDS (State), 0, false, (call, &state))         \
  FB_KERNEL (id, law, FB_PHASE_TUNE, , State, double, FB_WORDS (State), 0, false, (call, &state))            \
  FB_KERNEL (id, heat, FB_PHASE_TUNE, , State, double, FB_WORDS (State), 0, false, (call, &state))           \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, , State, double, FB_WORDS (State), 0, false, (call, &state))       \
  FB_KERNEL (id, update, FB_PHASE_UPDATE, , State, double, FB_WORDS (State), 0, false, (call, &state))       \
  FB_DESCRIPTOR (id, .n_state = FB_WORDS (State) + FB_FLOW_WORDS, .start = id##_start_kernel,                \
                 .law = id##_law_kernel, .heat = id##_heat_kernel, .update = id##_update_kernel,             \
                 __VA_ARGS__)

/* The same with no state of its own: ID_law, ID_heat and ID_output, of an FbCall alone. */
#define FB_DEFINE_FITTING(id, ...)                                                                           \
  FB_KERNEL (id, law, FB_PHASE_TUNE, , double, double, 0, 0, false, (call))                                  \
  FB_KERNEL (id, heat, FB_PHASE_TUNE, , double, double, 0, 0, false, (call))                                 \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, , double, double, 0, 0, false, (call))                             \
  FB_DESCRIPTOR (id, .n_state = FB_FLOW_WORDS, .law = id##_law_kernel, .heat = id##_heat_kernel, __VA_ARGS__)
