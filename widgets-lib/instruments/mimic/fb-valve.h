/* What valves share. The body lies across the middle of a face 40 wide. */
#pragma once

#include "widgets-lib/instruments/mimic/fb-caption.h"

typedef enum
{
  FB_VALVE_UNKNOWN,
  FB_VALVE_SHUT,
  FB_VALVE_BETWEEN,
  FB_VALVE_OPEN,
} FbValveState;

FbValveState fb_valve_classify (double position_percent);

/* Between its limits, one half is bright and the other dark. */
void fb_valve_draw_body (const FbInstrument *self, const FbFace *face, FbValveState state);

/* The live bar under the body. Either number may be NAN. */
void fb_valve_draw_bar (const FbFace *face, double position_percent, double demand_percent);

#define FB_VALVE_TYPE                                                                                        \
  .group = FB_MIMIC_GROUP, .keeps_aspect = TRUE, .magnifies = TRUE, .margin = FB_CAPTION_MARGIN,             \
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 })
