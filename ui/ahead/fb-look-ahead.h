/* The instructor's view of the next minutes, on a trend. */
#pragma once

#include "ui/charts/fb-trend-view.h"

/* Gives @view the Look Ahead button, and the bar that this opens under the chart. It looks ahead only while
 * that bar is on the screen. */
void fb_look_ahead_attach (FbTrendView *view, FbSession *session);
