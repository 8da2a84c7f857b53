/* The parts that hard-panel instruments are made of. The light comes from above. */
#pragma once

#include "widgets-lib/instruments/fb-scale.h"

#define FB_HARD_GROUP .group = N_ ("Hard panel")

#define FB_PAPER 0xf6f3e8ff
#define FB_PRINT 0x1b1c1eff
#define FB_ENGRAVING 0xeeeee8ff
#define FB_NEEDLE 0xd9261cff
#define FB_SET_POINT 0xf2861cff

#define FB_LIMIT_PROPERTY(key, label, help)                                                                  \
  {                                                                                                          \
    FB_TAKES_NUMBER, key, label, help                                                                        \
  }
#define FB_LOW_LIMIT_PROPERTY                                                                                \
  FB_LIMIT_PROPERTY ("low_limit", N_ ("Low Limit"), N_ ("The scale is red below this"))
#define FB_HIGH_LIMIT_PROPERTY                                                                               \
  FB_LIMIT_PROPERTY ("high_limit", N_ ("High Limit"), N_ ("The scale is red above this"))
#define FB_SET_POINT_PROPERTY                                                                                \
  {                                                                                                          \
    FB_TAKES_SIGNAL, "sp", N_ ("Set Point"), N_ ("Shown by an orange index")                                 \
  }

/* Those with a scale start with these. */
enum
{
  FB_SCALE_VALUE,
  FB_SCALE_LOW,
  FB_SCALE_HIGH,
  FB_SCALE_UNIT,
  FB_SCALE_NEXT
};
#define FB_SCALE_PROPERTIES FB_LOW_PROPERTY, FB_HIGH_PROPERTY, FB_UNIT_PROPERTY

/* And indicators go on with these. */
enum
{
  FB_METER_LOW_LIMIT = FB_SCALE_NEXT,
  FB_METER_HIGH_LIMIT,
  FB_METER_SET_POINT
};
#define FB_METER_PROPERTIES                                                                                  \
  FB_VALUE_PROPERTY, FB_SCALE_PROPERTIES, FB_LOW_LIMIT_PROPERTY, FB_HIGH_LIMIT_PROPERTY, FB_SET_POINT_PROPERTY

static inline double
fb_hardware_locate (const FbInstrument *self, int index)
{
  return fb_instrument_get_fraction (self, index, FB_SCALE_LOW, FB_SCALE_HIGH);
}

/* The same, but a needle goes a little past the scale, to its stop. With no value it rests on the lower one.
 */
double fb_hardware_locate_needle (const FbInstrument *self, int index);

/* The part of the scale that is past one of the FB_METER_ limits. Returns FALSE if there is none. */
gboolean fb_hardware_get_red_zone (const FbInstrument *self, int limit, double *from, double *to);

/* The instrument's scale, without and with its red zones. */
void fb_hardware_draw_ruler (const FbInstrument *self, const FbFace *face, FbRuler ruler, double room,
                             FbColour colour);
void fb_hardware_draw_red_zones (const FbInstrument *self, const FbFace *face, FbRuler ruler);

/* Fills the path with a blend from @top at the top of @box to @bottom at its bottom. */
void fb_hardware_shade (const FbFace *face, FbRect box, FbColour top, FbColour bottom);

/* A black case that fills the face, with its shadow. */
void fb_hardware_draw_case (const FbFace *face);

/* A case for a straight scale, with the label and the unit on it. Returns the room that is left. */
FbRect fb_hardware_draw_long_case (const FbInstrument *self, const FbFace *face);
FbRect fb_hardware_get_long_window (const FbFace *face);

/* An opening in a case, with @colour behind it. */
void fb_hardware_draw_window (const FbFace *face, FbRect box, FbColour colour);

/* An engraved plate, unless @text is empty. */
void fb_hardware_draw_plate (const FbFace *face, FbRect box, const char *text);

/* A brushed plate behind a switch or a knob, with screws. */
void fb_hardware_draw_escutcheon (const FbFace *face, FbRect box);

void fb_hardware_draw_screw (const FbFace *face, FbPoint centre, double radius);
void fb_hardware_draw_shadow (const FbFace *face, FbPoint centre, double radius);

/* A chromed disc, which a smaller one makes into a ring. */
void fb_hardware_draw_ring (const FbFace *face, FbPoint centre, double radius);

/* A lit one glows as far as 1.5 radii. */
void fb_hardware_draw_lens (const FbFace *face, FbPoint centre, double radius, FbColour colour, gboolean lit);

/* A square key with @text on it. */
void fb_hardware_draw_key (const FbFace *face, FbRect box, const char *text, FbColour colour, gboolean down);

/* Seven-segment figures in @n_cells across @box. The still part is the unlit segments. */
void fb_segments_draw_still (const FbFace *face, FbRect box, int n_cells, FbColour colour);
void fb_segments_draw_live (const FbFace *face, FbRect box, int n_cells, FbColour colour, double value,
                            int decimals);

/* What @n_cells show for @value, with fewer decimals if need be: "HI" or "LO" if it cannot fit, and dashes if
 * there is none. The point takes no cell. */
#define FB_SEGMENTS_MOST 10
void fb_segments_spell (char text[2 * FB_SEGMENTS_MOST], int n_cells, double value, int decimals);

/* Knobs and sliders. They have the FB_SCALE_ properties, and then this. */
#define FB_STEP_PROPERTY                                                                                     \
  {                                                                                                          \
    FB_TAKES_NUMBER, "step", N_ ("Step"), /* xgettext:no-c-format */                                         \
        N_ ("What a drag is rounded to, and an arrow key adds; about 1 % if it is empty"), .most = 1e15      \
  }

/* @travel is how far the pointer has gone since the gesture's point, as a fraction of the scale. */
FbOperation fb_hardware_adjust (const FbInstrument *self, FbTouch touch, FbGesture *gesture, double travel);

/* Where a drag has got to, as the value that would be written and as a fraction. FALSE if there is no drag.
 */
gboolean fb_hardware_get_drag (const FbInstrument *self, double *value, double *fraction);
int fb_hardware_count_decimals (const FbInstrument *self);

/* Asks for a number for @property, within the scale. */
FbOperation fb_hardware_ask (const FbInstrument *self, int property, double value);
