/* Assertions that the tests of the algorithms share. */
#pragma once

#include "tests/engine/fb-rig.h"

#define fb_expect_within(rig, tag, expected, tolerance)                                                      \
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, tolerance)

#define fb_expect(rig, tag, expected) fb_expect_within (rig, tag, expected, 1e-11)

/* Runs a frame of 100 ms for each of the values that follow, which @tag must take in turn. */
#define fb_expect_series(rig, tag, ...)                                                                      \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    const double series[] = { __VA_ARGS__ };                                                                 \
                                                                                                             \
    for (guint frame = 0; frame < G_N_ELEMENTS (series); frame++)                                            \
      {                                                                                                      \
        fb_rig_do (rig, "advance 100ms");                                                                    \
        fb_expect (rig, tag, series[frame]);                                                                 \
      }                                                                                                      \
  }                                                                                                          \
  G_STMT_END

/* A model that starts a ramp R, whose output is the time. */
#define FB_RAMP "module R Integrator in=1\n"
