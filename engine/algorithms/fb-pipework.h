/* Ports and arithmetic that several kinds of equipment share. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#define FB_FROM_PORT FB_INPUT, "from", N_ ("Inlet"), FB_FLUID
#define FB_TO_PORT FB_INPUT, "to", N_ ("Outlet"), FB_FLUID, .side = FB_SIDE_RIGHT
#define FB_FLOW_PORT FB_OUTPUT, "q", N_ ("Flow"), .unit = "kg/s"

/* A circle that leaves room for a stub of pipe on each side. */
#define FB_CASING "M 14 50 C 14 30 30 14 50 14 C 70 14 86 30 86 50 C 86 70 70 86 50 86 C 30 86 14 70 14 50 Z"

/* The pressure, in MPa, under @head metres of a fluid. */
FB_INLINE double
fb_column_pressure (double rho, double head)
{
  return 1e-6 * FB_GRAVITY * rho * head;
}

FB_INLINE const FbStream *
fb_path_get_outlet (const FbPath *path)
{
  return path->q < 0 ? &path->from : &path->to;
}

/* Whether what would flow is a gas. This goes by the pressures, since a shut valve has no flow to go by. */
FB_INLINE bool
fb_path_has_gas (const FbPath *path)
{
  return (path->from.p < path->to.p ? path->to.x : path->from.x) > 0.5;
}

/* In `law`: a loss of k·q²/ρ, with the density upstream. */
FB_INLINE void
fb_path_resist (FbPath *path, double k)
{
  path->r = k / path->from.rho;
  path->r_back = k / path->to.rho;
  path->expands = fb_path_has_gas (path);
}

/* Moves @value towards @target, by no more than @span in @time. */
FB_INLINE double
fb_travel (FbCall call, double value, double target, double span, double time)
{
  double reach = time > 0 ? span * fb_step_s (call) / time : INFINITY;

  return fb_clamp (target, value - reach, value + reach);
}
