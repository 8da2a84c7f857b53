/* What the tests of equipment share. Many use oil, whose density and specific heat are constants. */
#pragma once

#include "engine/sdk/flyball-sdk.h"
#include "tests/algorithms/fb-expect.h"

#define FB_OIL_RHO 860.0
#define FB_OIL_CP 1.9

/* From the steam tables, at 20 °C in the open air. */
#define FB_WATER_RHO 998.21

#define FB_OPEN_AIR "module AIR Boundary p=0.101325\n"

#define fb_expect_near(rig, tag, expected, share)                                                            \
  fb_expect_within (rig, tag, expected, fabs ((double) (expected)) * (share))

static inline void
fb_expect_no_fault (FbRig *rig)
{
  const GPtrArray *faults = fb_rig_get_faults (rig);

  g_assert_cmpstr (faults->len > 0 ? faults->pdata[0] : NULL, ==, NULL);
}

/* The flow of a liquid in kg/s, by the definition of Kv: m³/h = Kv·√(bar/relative density). */
static inline double
fb_kv_flow (double kv, double drop, double rho)
{
  return kv * sqrt (10 * drop / (rho / 1000)) * rho / 3600;
}

/* The pressure under @head metres of oil. */
static inline double
fb_oil_column (double head)
{
  return FB_OIL_RHO * FB_GRAVITY * head / 1e6;
}
