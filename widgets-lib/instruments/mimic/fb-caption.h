/* The label of a piece of equipment, with its state or a reading under it. It lies outside the face, so that
 * the face is just the body and stays on the grid, and it is upright however the body is turned. */
#pragma once

#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define FB_CAPTION_MARGIN 68

/* A type with a caption has this as its property 0. */
#define FB_CAPTION_PROPERTY                                                                                  \
  {                                                                                                          \
    FB_TAKES_CHOICE, "caption", N_ ("Caption"), N_ ("Where its label and reading go"), "below",              \
        FB_CHOICES (N_ ("below"), N_ ("above"), N_ ("left"), N_ ("right"), N_ ("none"))                      \
  }

/* For the still part. @state may be NULL. */
void fb_caption_draw (const FbInstrument *self, const FbFace *face, const char *state, gboolean abnormal);

/* A reading. Its unit is still, and its number is live. */
typedef struct
{
  double value;
  int decimals;
  const char *unit;
} FbCaptionNumber;

/* From the property @value and the two after it, which are the unit and the decimals. */
FbCaptionNumber fb_caption_number_read (const FbInstrument *self, int value);

/* The first draws @label too. */
void fb_caption_draw_unit (const FbInstrument *self, const FbFace *face, const char *label,
                           FbCaptionNumber number);
void fb_caption_draw_number (const FbInstrument *self, const FbFace *face, const char *label,
                             FbCaptionNumber number);

/* A part of the pose of what has a reading, since the unit moves when the number gains a digit. */
guint fb_caption_number_get_pose (FbCaptionNumber number);

/* The same two parts on one line of any @box. */
void fb_caption_number_draw_unit (FbCaptionNumber number, const FbFace *face, FbRect box, FbAlign align);
void fb_caption_number_draw (FbCaptionNumber number, const FbFace *face, FbRect box, FbAlign align);

/* Equipment whose properties start with these shows the reading, if it has one, in its caption. */
enum
{
  FB_CAPTIONED_VALUE = 1,
  FB_CAPTIONED_OWN = 4,
};

#define FB_CAPTIONED_PROPERTIES FB_CAPTION_PROPERTY, FB_VALUE_PROPERTY, FB_UNIT_PROPERTY, FB_DECIMALS_PROPERTY

guint fb_captioned_get_pose (const FbInstrument *self, const FbPanelLook *look); /* below 16 */
void fb_captioned_draw_still (const FbInstrument *self, const FbFace *face);
void fb_captioned_draw_live (const FbInstrument *self, const FbFace *face);
