/* What a pump, a fan and a motor share: a round body that follows a module. */
#pragma once

#include "widgets-lib/instruments/mimic/fb-caption.h"

extern const FbInstrumentProperty fb_drive_properties[6];

guint fb_drive_get_pose (const FbInstrument *self, const FbPanelLook *look);

/* Draws the body, its flags and its caption. Returns the body's colour, for the sign that goes on it. */
FbColour fb_drive_draw (const FbInstrument *self, const FbFace *face);

#define FB_DRIVE_TYPE                                                                                        \
  .group = FB_MIMIC_GROUP, .size = { 40, 40 }, .keeps_aspect = TRUE, .magnifies = TRUE,                      \
  .margin = FB_CAPTION_MARGIN, FB_PROPERTIES (fb_drive_properties), .get_pose = fb_drive_get_pose,           \
  .operate = fb_mimic_open_faceplate
