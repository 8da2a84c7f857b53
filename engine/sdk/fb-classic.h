/* An adapter for routines of the classic form, `void f (Value *base, long *index)`. See docs/sdk.md. */
#pragma once

#include "flyball-sdk.h"

/* A routine may keep its own type for this, of the same size. */
typedef union
{
  float f;
  int32_t i;
  int32_t b; /* 0 or 1 */
} FbValue;

typedef void (*FbClassicRoutine) (FbValue *base, long *index);

/* What is saved for each port: what the routine left in its cell, and what the port then held. */
typedef struct
{
  double left, given;
} FbClassicCell;

FB_INLINE FbValue
fb_classic_pack (FbType type, double number)
{
  FbValue value;

  if (type == FB_REAL)
    value.f = (float) number;
  else if (type == FB_BOOL)
    value.b = number != 0;
  else
    value.i = isnan (number) ? 0 : (int32_t) fb_clamp (number, INT32_MIN, INT32_MAX);
  return value;
}

FB_INLINE double
fb_classic_unpack (FbType type, FbValue value)
{
  return type == FB_REAL ? (double) value.f : type == FB_BOOL ? (double) (value.b != 0) : (double) value.i;
}

/* A limit may be infinite, and saved state may not. */
FB_INLINE double
fb_classic_given (FbCall call, int port)
{
  return fb_clamp (fb_get (call, port), -1e308, 1e308);
}

static inline bool
fb_classic_configure (FbSetup *setup, const FbPort *ports, int n_ports)
{
  for (int p = 0; p < n_ports; p++)
    if (ports[p].repeats || ports[p].type == FB_FLUID)
      return fb_setup_refuse (setup, N_ ("“%s” repeats or takes a pipe. No port of a classic routine may."),
                              ports[p].name);
  fb_setup_reserve (setup, (size_t) n_ports * FB_WORDS (FbClassicCell));
  return true;
}

static inline void
fb_classic_start (FbCall call, const FbPort *ports, int n_ports)
{
  FbClassicCell *cells = (FbClassicCell *) fb_memory (call);

  for (int p = 0; p < n_ports; p++)
    cells[p].left = cells[p].given = fb_clamp (ports[p].preset, -1e308, 1e308);
}

/* Leaves a cell for each port in @base, and changes no state. */
static inline void
fb_classic_call (FbCall call, const FbPort *ports, int n_ports, FbClassicRoutine routine, FbValue *base)
{
  static const FbRole order[] = { FB_INPUT, FB_OUTPUT, FB_COEFFICIENT };
  const FbClassicCell *cells = (const FbClassicCell *) fb_memory (call);
  long indices[FB_MAX_PORTS];
  int n = 0;

  /* If the routine were inlined, the compiler could assume that its Value and ours never overlap. */
  FbClassicRoutine volatile opaque = routine;

  for (int p = 0; p < n_ports; p++)
    {
      bool is_kept = ports[p].role == FB_OUTPUT ||
                     (ports[p].role == FB_COEFFICIENT && cells[p].given == fb_classic_given (call, p));

      base[p] = fb_classic_pack (ports[p].type, is_kept ? cells[p].left : fb_get (call, p));
    }
  for (int r = 0; r < FB_COUNT (order); r++)
    for (int p = 0; p < n_ports; p++)
      if (ports[p].role == order[r])
        indices[n++] = p;
  opaque (base, indices);
}

static inline void
fb_classic_output (FbCall call, const FbPort *ports, int n_ports, FbClassicRoutine routine)
{
  FbValue base[FB_MAX_PORTS];

  fb_classic_call (call, ports, n_ports, routine, base);
  for (int p = 0; p < n_ports; p++)
    if (ports[p].role == FB_OUTPUT)
      fb_put (call, p, fb_classic_unpack (ports[p].type, base[p]));
}

static inline void
fb_classic_update (FbCall call, const FbPort *ports, int n_ports, FbClassicRoutine routine)
{
  FbClassicCell *cells = (FbClassicCell *) fb_memory (call);
  FbValue base[FB_MAX_PORTS];

  fb_classic_call (call, ports, n_ports, routine, base);
  for (int p = 0; p < n_ports; p++)
    {
      double left = fb_classic_unpack (ports[p].type, base[p]);

      if (ports[p].role != FB_INPUT && (isnan (left) || (isinf (left) && !isinf (ports[p].preset))))
        {
          fb_fault (call);
          return;
        }
    }
  for (int p = 0; p < n_ports; p++)
    if (ports[p].role != FB_INPUT)
      {
        cells[p].left = fb_clamp (fb_classic_unpack (ports[p].type, base[p]), -1e308, 1e308);
        cells[p].given = ports[p].role == FB_OUTPUT ? 0 : fb_classic_given (call, p);
      }
}

/* Defines `fb_algorithm_ID` from `ID_ports` and @routine, whose `index` lists the inputs, then the outputs,
 * then the coefficients. An output's cell holds what the routine left there a step ago, or at first its
 * preset. So does a coefficient's, until the coefficient is changed. The routine is called more than once in
 * a step, each time with the same cells, so it must keep nothing elsewhere. */
#define FB_DEFINE_CLASSIC(id, routine, ...)                                                                  \
  static bool id##_configure (FbSetup *setup)                                                                \
  {                                                                                                          \
    return fb_classic_configure (setup, id##_ports, FB_COUNT (id##_ports));                                  \
  }                                                                                                          \
  FB_INLINE void id##_start (FbCall call) { fb_classic_start (call, id##_ports, FB_COUNT (id##_ports)); }    \
  FB_INLINE void id##_tune (FbCall call) {}                                                                  \
  FB_INLINE void id##_output (FbCall call)                                                                   \
  {                                                                                                          \
    fb_classic_output (call, id##_ports, FB_COUNT (id##_ports), (FbClassicRoutine) (routine));               \
  }                                                                                                          \
  FB_INLINE void id##_update (FbCall call)                                                                   \
  {                                                                                                          \
    fb_classic_update (call, id##_ports, FB_COUNT (id##_ports), (FbClassicRoutine) (routine));               \
  }                                                                                                          \
  FB_DEFINE_CONFIGURED (id, __VA_ARGS__, .configure = id##_configure)
