/* The look that mimic symbols share. What runs or is open is brighter than the ground, and what is stopped or
 * shut is darker. Saturated colour is left to alarms. */
#pragma once

#include "widgets-lib/instruments/fb-face.h"

#define FB_MIMIC_GROUP N_ ("Mimic")
#define FB_MIMIC_PIPE_WIDTH 3

typedef struct
{
  FbColour line, faint_line;
  FbColour body, active, idle;
  FbColour field;  /* behind a number or a scale */
  FbColour liquid; /* translucent */
  FbColour band, flame;
  FbColour label, value;
} FbMimicInks;

const FbMimicInks *fb_mimic_get_inks (const FbFace *face);

/* The first part of a pose. */
typedef enum
{
  FB_MIMIC_PLAIN, /* it follows nothing, or its value is not known */
  FB_MIMIC_IDLE,
  FB_MIMIC_ACTIVE,
} FbMimicState;

/* Active if the signal @index is further than @least from 0. */
FbMimicState fb_mimic_get_state (const FbInstrument *self, int index, double least);
FbColour fb_mimic_get_fill (const FbInstrument *self, const FbFace *face, FbMimicState state);

/* A line near to @width that is a whole number of pixels, and the nearest place where it covers whole ones.
 */
double fb_mimic_round_width (const FbFace *face, double width);
FbPoint fb_mimic_align (const FbFace *face, FbPoint point, double width);

/* Moves the face by less than a pixel, so that its outlines are sharp and its middle is a pipe's. */
void fb_mimic_settle (const FbFace *face);

void fb_mimic_add_line (const FbFace *face, double x0, double y0, double x1, double y1);

/* A box with dished ends on its shorter sides. */
void fb_mimic_add_shell (const FbFace *face, FbRect box);

/* These use the path up: a thin line; a fill with an outline; and a line that shows on @fill. */
void fb_mimic_stroke (const FbFace *face, FbColour colour);
void fb_mimic_finish (const FbFace *face, FbColour fill);
void fb_mimic_engrave (const FbFace *face, FbColour fill);

/* The colour of a mark on @fill. */
FbColour fb_mimic_get_mark (const FbFace *face, FbColour fill);

/* In radians, clockwise. */
double fb_mimic_get_angle (const FbFace *face);

/* The face as it lies on the panel, however it is turned, for text. To be ended with cairo_restore(). */
FbFace fb_mimic_begin_upright (const FbFace *face);

/* A letter or two that stay upright. */
void fb_mimic_write_sign (const FbFace *face, const char *sign, FbPoint centre, double size, FbColour colour);

/* Marks at the lower corners: L in a round tag for local, and a cross in a square one for a fault. */
void fb_mimic_draw_flags (const FbFace *face, gboolean local, gboolean fault);

#define FB_MIMIC_NOZZLES(...)                                                                                \
  .nozzles = (const FbPoint[]){ __VA_ARGS__ },                                                               \
  .n_nozzles = sizeof ((const FbPoint[]){ __VA_ARGS__ }) / sizeof (FbPoint)

/* A click opens the faceplate of the property "module", unless another is named. */
FbOperation fb_mimic_open_faceplate (const FbInstrument *self, const FbFace *face, FbTouch touch,
                                     FbGesture *gesture);
