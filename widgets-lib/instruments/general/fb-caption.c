#include "widgets-lib/instruments/hard/fb-hardware.h"

enum
{
  SIZE,
  BOLD,
  ALIGN,
  PLATE,
  VALUE,
  UNIT,
  DECIMALS
};

static const FbInstrumentProperty properties[] = {
  [SIZE] = { FB_TAKES_NUMBER, "font_size", N_ ("Font Size"), N_ ("It shrinks if the words do not fit"), "14",
             .least = 4, .most = 200 },
  [BOLD] = { FB_TAKES_SWITCH, "bold", N_ ("Bold"), NULL, "false" },
  [ALIGN] = { FB_TAKES_CHOICE, "align", N_ ("Alignment"), NULL, "left",
              FB_CHOICES (N_ ("left"), N_ ("centre"), N_ ("right")) },
  [PLATE] = { FB_TAKES_SWITCH, "plate", N_ ("Plate"), N_ ("Engraved on a black plate"), "false" },
  [VALUE] = { FB_TAKES_SIGNAL, "value", N_ ("Value"), N_ ("A tag whose value stands after the words"),
              .fill = FB_FILL_TAG },
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
};

typedef struct
{
  FbFont font;
  FbColour colour;
  FbRect words, figures, unit;
} Layout;

static Layout
lay_out (const FbInstrument *self, const FbFace *face)
{
  gboolean plate = fb_instrument_is_on (self, PLATE);
  FbRect box = plate ? (FbRect){ 7, 3, face->width - 14, face->height - 7 } : fb_face_get_box (face);
  FbFont font = { MIN (fb_instrument_get_number (self, SIZE), box.height / 1.2),
                  fb_instrument_is_on (self, BOLD) };
  Layout layout = { font,
                    fb_instrument_get_colour (self, FB_COMMON_COLOUR,
                                              plate ? FB_ENGRAVING : fb_panel_get_ink (face->look)),
                    box, box, box };
  double unit = fb_instrument_is_given (self, UNIT)
                    ? fb_text_estimate (fb_instrument_get_text (self, UNIT), font) + font.size * 0.3
                    : 0;

  if (!fb_instrument_is_given (self, VALUE))
    return layout;
  layout.unit.width = MIN (unit, box.width / 3);
  layout.unit.x = box.x + box.width - layout.unit.width;
  layout.figures.width =
      *fb_instrument_get_label (self) ? MIN (font.size * 3.6, box.width / 3) : box.width - layout.unit.width;
  layout.figures.x = layout.unit.x - layout.figures.width;
  layout.words.width = layout.figures.x - box.x;
  return layout;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  Layout layout = lay_out (self, face);
  const char *label = fb_instrument_get_label (self);
  FbAlign align = (FbAlign) fb_instrument_get_number (self, ALIGN);

  if (fb_instrument_is_on (self, PLATE))
    fb_hardware_draw_plate (face, fb_face_get_box (face), " ");
  if (fb_instrument_is_given (self, VALUE))
    fb_face_write (face, fb_instrument_get_text (self, UNIT), (FbFont){ layout.font.size }, layout.unit,
                   FB_ALIGN_RIGHT, fb_colour_fade (layout.colour, 0.75));
  else if (!*label && face->look->editing)
    fb_face_write (face, _ ("Text"), layout.font, layout.words, align, fb_colour_fade (layout.colour, 0.5));
  fb_face_write_lines (face, label, layout.font, layout.words, align, layout.colour);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  Layout layout = lay_out (self, face);

  if (fb_instrument_is_given (self, VALUE))
    fb_face_write_number (face, fb_instrument_get_number (self, VALUE),
                          (int) fb_instrument_get_number (self, DECIMALS), (FbFont){ layout.font.size, TRUE },
                          layout.figures, FB_ALIGN_RIGHT, layout.colour);
}

const FbInstrumentType fb_text_instrument = {
  .name = "Text",
  .title = N_ ("Text"),
  .group = N_ ("General"),
  .summary = N_ ("Words, with a value if wanted"),
  .help = N_ ("It shows its label, in several lines if there is room."),
  .size = { 180, 30 },
  .least = { 24, 14 },
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 4,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
