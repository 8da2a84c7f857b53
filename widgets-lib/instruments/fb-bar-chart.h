/* Draws upright bars, with limits, set-point marks and deviations. A panel's instrument and a pane share it.
 */
#pragma once

#include "widgets-lib/instruments/fb-face.h"

typedef struct
{
  const char *name, *unit; /* each may be NULL */
  int decimals;
  double low, high;

  /* The live part. Each number is NAN if there is none. */
  double value;
  FbLiveState state;
  double low_limit, high_limit;
  double set_point;
  double reference; /* the bar grows from here, not from zero, and its figure is the difference */
} FbBar;

/* Bars of one range and unit share an axis. Otherwise it shows per cent of each one's range. */
typedef struct
{
  const FbBar *bars;
  int n_bars;
  FbRect box;      /* on the face, on a ground of the theme's paper; nothing is drawn if it is too small */
  FbColour colour; /* of the bars; or 0 */
} FbBarChart;

void fb_bar_chart_draw_still (const FbBarChart *self, const FbFace *face);
void fb_bar_chart_draw_live (const FbBarChart *self, const FbFace *face);
