/* What a tank and a drum share: a level, with the label and the reading written on the vessel. */
#pragma once

#include "widgets-lib/instruments/mimic/fb-caption.h"

enum
{
  FB_VESSEL_VALUE,
  FB_VESSEL_UNIT,
  FB_VESSEL_DECIMALS,
  FB_VESSEL_LOW,
  FB_VESSEL_HIGH,
  FB_VESSEL_OWN,
};

#define FB_VESSEL_PROPERTIES                                                                                 \
  FB_VALUE_PROPERTY, FB_UNIT_PROPERTY, FB_DECIMALS_PROPERTY, FB_LOW_PROPERTY, FB_HIGH_PROPERTY

guint fb_vessel_get_pose (const FbInstrument *self, const FbPanelLook *look);

/* @space is what the liquid fills at the top of its range. The label is above its middle, and the reading
 * below. */
void fb_vessel_draw_words (const FbInstrument *self, const FbFace *face, FbRect space);
void fb_vessel_draw_liquid (const FbInstrument *self, const FbFace *face, FbRect space);
void fb_vessel_draw_number (const FbInstrument *self, const FbFace *face, FbRect space);

#define FB_VESSEL_TYPE                                                                                       \
  .group = FB_MIMIC_GROUP, .least = { 40, 40 }, .margin = 13, .suits = FB_SUITS_REAL, .shows_fill = TRUE,    \
  .get_pose = fb_vessel_get_pose
