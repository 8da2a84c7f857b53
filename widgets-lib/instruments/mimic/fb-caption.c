#include "widgets-lib/instruments/mimic/fb-caption.h"

#define GAP 7 /* clears an alarm's frame */
#define ROW 14
#define SIZE 11
#define FIGURE 0.62 /* ems */

enum
{
  BELOW,
  ABOVE,
  LEFT,
  RIGHT,
  NONE,
};

typedef struct
{
  FbRect label, second;
  FbAlign align;
} Rows;

static int
get_side (const FbInstrument *self)
{
  return (int) fb_instrument_get_number (self, 0);
}

static Rows
lay_out (const FbInstrument *self, const FbFace *face, const char *label, gboolean has_second)
{
  int side = get_side (self);
  gboolean beside = side == LEFT || side == RIGHT;
  double width = beside ? FB_CAPTION_MARGIN - GAP : face->width + 2 * (FB_CAPTION_MARGIN - GAP);
  int lines = !*label ? 0 : fb_text_estimate (label, (FbFont){ SIZE }) * 0.92 > width ? 2 : 1;
  double height = (lines + has_second) * ROW;
  double x = side == LEFT    ? -FB_CAPTION_MARGIN
             : side == RIGHT ? face->width + GAP
                             : (face->width - width) / 2;
  double y = beside ? (face->height - height) / 2 : side == ABOVE ? 1 - GAP - height : face->height + GAP - 1;

  return (Rows){ { x, y, width, lines * ROW },
                 { x, y + lines * ROW, width, ROW },
                 side == LEFT    ? FB_ALIGN_RIGHT
                 : side == RIGHT ? FB_ALIGN_LEFT
                                 : FB_ALIGN_CENTRE };
}

static Rows
write_label (const FbInstrument *self, const FbFace *upright, const char *label, gboolean has_second)
{
  Rows rows = lay_out (self, upright, label, has_second);

  fb_face_write_lines (upright, label, (FbFont){ SIZE }, rows.label, rows.align,
                       fb_mimic_get_inks (upright)->label);
  return rows;
}

void
fb_caption_draw (const FbInstrument *self, const FbFace *face, const char *state, gboolean abnormal)
{
  FbFace upright;
  Rows rows;

  if (get_side (self) == NONE)
    return;
  upright = fb_mimic_begin_upright (face);
  rows = write_label (self, &upright, fb_instrument_get_label (self), state != NULL);
  if (state)
    fb_face_write (face, state, (FbFont){ SIZE, TRUE }, rows.second, rows.align,
                   abnormal ? fb_panel_get_ink (face->look) : fb_mimic_get_inks (face)->value);
  cairo_restore (face->cr);
}

FbCaptionNumber
fb_caption_number_read (const FbInstrument *self, int value)
{
  double decimals = fb_instrument_get_number (self, value + 2);

  return (FbCaptionNumber){ fb_instrument_get_number (self, value), decimals > 0 ? (int) decimals : 0,
                            fb_instrument_get_text (self, value + 1) };
}

/* The figures before the point, with the sign. Two at least, so that a value near 0 does not jitter. */
guint
fb_caption_number_get_pose (FbCaptionNumber number)
{
  double size = fabs (number.value) + 0.5 * pow (10, -number.decimals);
  guint figures = (size >= 10 ? (guint) MIN (log10 (size), 8) + 1 : 1) + (number.value < 0);

  return MAX (figures, 2);
}

/* Returns the number's box. */
static FbRect
split (FbCaptionNumber number, FbRect box, FbAlign align, FbRect *unit)
{
  double size = box.height * 0.88;
  double figures = fb_caption_number_get_pose (number) + (number.decimals ? number.decimals + 0.5 : 0);
  double gap = *number.unit ? size * 0.25 : 0;
  double unit_width = *number.unit ? MAX (fb_text_estimate (number.unit, (FbFont){ size * 0.82 }), size) : 0;
  double width;

  unit_width = MIN (unit_width, box.width * 0.42);
  width = MIN (figures * FIGURE * size, box.width - gap - unit_width);
  box.x += (box.width - width - gap - unit_width) * (align == FB_ALIGN_LEFT    ? 0
                                                     : align == FB_ALIGN_RIGHT ? 1
                                                                               : 0.5);
  *unit = (FbRect){ box.x + width + gap, box.y + size * 0.18 * 0.35, unit_width, box.height };
  return (FbRect){ box.x, box.y, width, box.height };
}

void
fb_caption_number_draw_unit (FbCaptionNumber number, const FbFace *face, FbRect box, FbAlign align)
{
  FbRect unit;

  split (number, box, align, &unit);
  fb_face_write (face, number.unit, (FbFont){ box.height * 0.88 * 0.82 }, unit, FB_ALIGN_LEFT,
                 fb_mimic_get_inks (face)->label);
}

void
fb_caption_number_draw (FbCaptionNumber number, const FbFace *face, FbRect box, FbAlign align)
{
  FbRect unit;

  fb_face_write_number (face, number.value, number.decimals, (FbFont){ box.height * 0.88, TRUE },
                        split (number, box, align, &unit), FB_ALIGN_RIGHT, fb_mimic_get_inks (face)->value);
}

void
fb_caption_draw_unit (const FbInstrument *self, const FbFace *face, const char *label, FbCaptionNumber number)
{
  FbFace upright;
  Rows rows;

  if (get_side (self) == NONE)
    return;
  upright = fb_mimic_begin_upright (face);
  rows = write_label (self, &upright, label, TRUE);
  fb_caption_number_draw_unit (number, face, rows.second, rows.align);
  cairo_restore (face->cr);
}

void
fb_caption_draw_number (const FbInstrument *self, const FbFace *face, const char *label,
                        FbCaptionNumber number)
{
  FbFace upright;
  Rows rows;

  if (get_side (self) == NONE)
    return;
  upright = fb_mimic_begin_upright (face);
  rows = lay_out (self, &upright, label, TRUE);
  fb_caption_number_draw (number, face, rows.second, rows.align);
  cairo_restore (face->cr);
}

guint
fb_captioned_get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_caption_number_get_pose (fb_caption_number_read (self, FB_CAPTIONED_VALUE));
}

void
fb_captioned_draw_still (const FbInstrument *self, const FbFace *face)
{
  if (fb_instrument_is_given (self, FB_CAPTIONED_VALUE))
    fb_caption_draw_unit (self, face, fb_instrument_get_label (self),
                          fb_caption_number_read (self, FB_CAPTIONED_VALUE));
  else
    fb_caption_draw (self, face, NULL, FALSE);
}

void
fb_captioned_draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  if (fb_instrument_is_given (self, FB_CAPTIONED_VALUE))
    fb_caption_draw_number (self, face, fb_instrument_get_label (self),
                            fb_caption_number_read (self, FB_CAPTIONED_VALUE));
}
