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

/* Returns '\0' after the last frame. */
static inline char
fb_chart_digit (const char *row, int frame)
{
  const char *at = strchr (row, ' ');

  while (*at != '\0' && (*at == ' ' || frame-- > 0))
    at++;
  return *at;
}

/* A timing chart. Each line is "TAG DIGITS", with a digit for each frame of 100 ms, and spaces that are
 * ignored. A line that starts with > is an input, and is `set`. The others are expected. */
static inline void
fb_expect_chart (FbRig *rig, const char *chart)
{
  g_auto (GStrv) rows = g_strsplit (chart, "\n", -1);

  for (int frame = 0; fb_chart_digit (rows[0], frame) != '\0'; frame++)
    {
      for (char **row = rows; *row != NULL; row++)
        if (**row == '>')
          fb_rig_do (rig, "set %.*s %c", (int) strcspn (*row + 1, " "), *row + 1,
                     fb_chart_digit (*row, frame));
      fb_rig_do (rig, "advance 100ms");
      for (char **row = rows; *row != NULL; row++)
        {
          g_autofree char *tag = g_strndup (*row, strcspn (*row, " "));

          if (**row != '>' && fb_rig_get (rig, tag) != fb_chart_digit (*row, frame) - '0')
            g_error ("In frame %d of \"%s\", the value is %g", frame, *row, fb_rig_get (rig, tag));
        }
    }
}
