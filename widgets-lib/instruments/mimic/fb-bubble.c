#include "widgets-lib/instruments/mimic/fb-caption.h"

enum
{
  MOUNTING = FB_CAPTIONED_OWN,
};

enum
{
  FIELD,
  ROOM,
  SHARED,
};

static const FbInstrumentProperty PROPERTIES[] = {
  FB_CAPTIONED_PROPERTIES,
  [MOUNTING] = { FB_TAKES_CHOICE, "mounting", N_ ("Mounting"),
                 N_ ("In the field, on a panel in the control room, or on a shared display"), "field",
                 FB_CHOICES (N_ ("field"), N_ ("room"), N_ ("shared")) },
};

static void
write_tag (const FbInstrument *self, const FbFace *face, FbColour colour)
{
  const char *label = fb_instrument_get_label (self);
  gsize length = strcspn (label, "-_ 0123456789");
  g_autofree char *letters = g_strndup (label, length);
  const char *number = label + length + strspn (label + length, "-_ ");
  gboolean two_lines = *number || fb_instrument_get_number (self, MOUNTING) != FIELD;

  fb_face_write (face, letters, (FbFont){ 11, TRUE }, (FbRect){ 6, two_lines ? 6.5 : 13.5, 28, 13 },
                 FB_ALIGN_CENTRE, colour);
  fb_face_write (face, number, (FbFont){ 10.5 }, (FbRect){ 6, 21, 28, 13 }, FB_ALIGN_CENTRE, colour);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour fill = fb_mimic_get_fill (self, face, FB_MIMIC_PLAIN);
  double mounting = fb_instrument_get_number (self, MOUNTING);

  fb_mimic_settle (face);
  if (mounting == SHARED)
    {
      fb_face_add_box (face, fb_face_get_box (face), 0);
      fb_mimic_finish (face, fb_panel_get_ground (face->look));
    }
  fb_face_add_circle (face, (FbPoint){ 20, 20 }, 20);
  if (mounting != FIELD)
    fb_mimic_add_line (face, 0, 20, 40, 20);
  fb_mimic_finish (face, fill);
  write_tag (self, face, fb_mimic_get_mark (face, fill));
  if (fb_instrument_is_given (self, FB_CAPTIONED_VALUE))
    fb_caption_draw_unit (self, face, "", fb_caption_number_read (self, FB_CAPTIONED_VALUE));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  if (fb_instrument_is_given (self, FB_CAPTIONED_VALUE))
    fb_caption_draw_number (self, face, "", fb_caption_number_read (self, FB_CAPTIONED_VALUE));
}

const FbInstrumentType fb_bubble_instrument = {
  "Bubble",
  N_ ("Instrument Bubble"),
  FB_MIMIC_GROUP,
  N_ ("An instrument's tag in a circle, with its reading"),
  N_ ("A label such as LIC-101 is split into its letters and its number."),
  .size = { 40, 40 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }, { 0.5, 0 }, { 0.5, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_NUMBER,
  .rank = 3,
  .get_pose = fb_captioned_get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
