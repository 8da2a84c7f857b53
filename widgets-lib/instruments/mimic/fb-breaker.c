#include "widgets-lib/instruments/mimic/fb-caption.h"

enum
{
  CAPTION,
  CLOSED,
  FAULT,
  LOCAL,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [CAPTION] = FB_CAPTION_PROPERTY,
  [CLOSED] = { FB_TAKES_SIGNAL, "closed", N_ ("Closed"), N_ ("It conducts while this is true"), .fill = FB_FILL_TAG },
  [FAULT] = { FB_TAKES_SIGNAL, "fault", N_ ("Fault"), N_ ("It has tripped") },
  [LOCAL] = { FB_TAKES_SIGNAL, "local", N_ ("Local"), N_ ("It is operated from the field") },
};
/* clang-format on */

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_mimic_get_state (self, CLOSED, 0) | fb_instrument_is_on (self, FAULT) << 2 |
         fb_instrument_is_on (self, LOCAL) << 3;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbMimicState state = fb_mimic_get_state (self, CLOSED, 0);
  FbColour fill = fb_mimic_get_fill (self, face, state);
  gboolean fault = fb_instrument_is_on (self, FAULT);
  const char *word = fault                      ? _ ("Tripped")
                     : state == FB_MIMIC_ACTIVE ? C_ ("breaker", "Closed")
                     : state == FB_MIMIC_IDLE   ? C_ ("breaker", "Open")
                                                : NULL;

  fb_mimic_settle (face);
  fb_mimic_add_line (face, 20, -0.5, 20, 40.5);
  fb_face_stroke (face, fb_mimic_get_inks (face)->line, fb_mimic_round_width (face, FB_MIMIC_PIPE_WIDTH));
  fb_face_add_box (face, (FbRect){ 7, 7, 26, 26 }, 1.5);
  fb_mimic_finish (face, fill);
  if (state == FB_MIMIC_ACTIVE)
    fb_mimic_add_line (face, 20, 11, 20, 29);
  else if (state == FB_MIMIC_IDLE)
    fb_mimic_add_line (face, 11, 20, 29, 20);
  fb_face_stroke (face, fb_mimic_get_mark (face, fill), fb_mimic_round_width (face, FB_MIMIC_PIPE_WIDTH));
  fb_mimic_draw_flags (face, fb_instrument_is_on (self, LOCAL), fault);
  fb_caption_draw (self, face, word, fault);
}

const FbInstrumentType fb_breaker_instrument = {
  "Breaker",
  N_ ("Breaker"),
  FB_MIMIC_GROUP,
  N_ ("A circuit breaker: closed, open or tripped"),
  N_ ("Its bar lies along the line when it is closed, and across it when it is open."),
  .size = { 40, 40 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0.5, 0 }, { 0.5, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_BOOL,
  .rank = 2,
  .get_pose = get_pose,
  .draw_still = draw_still,
};
