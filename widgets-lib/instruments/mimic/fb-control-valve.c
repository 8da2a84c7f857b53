#include "widgets-lib/instruments/mimic/fb-valve.h"

enum
{
  CAPTION,
  MODULE,
  POSITION,
  DEMAND,
  FAULT,
  LOCAL,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [CAPTION] = FB_CAPTION_PROPERTY,
  [MODULE] = { FB_TAKES_MODULE, "module", N_ ("Module"), N_ ("The ControlValve or Valve whose ports it follows"), .fill = FB_FILL_MODULE },
  [POSITION] = { FB_TAKES_SIGNAL, "position", N_ ("Position"), N_ ("How far it is open, in %"), .port = "position", .other_port = "position" },
  [DEMAND] = { FB_TAKES_SIGNAL, "demand", N_ ("Demand"), N_ ("The position that is asked for, in %"), .port = "in", .other_port = "demand" },
  [FAULT] = { FB_TAKES_SIGNAL, "fault", N_ ("Fault"), N_ ("It has tripped"), .port = "trip" },
  [LOCAL] = { FB_TAKES_SIGNAL, "local", N_ ("Local"), N_ ("It is operated from the field") },
};
/* clang-format on */

static FbCaptionNumber
read_position (const FbInstrument *self)
{
  return (FbCaptionNumber){ fb_instrument_get_number (self, POSITION), 0, "%" };
}

/* Part open is its normal state. */
static FbValveState
get_state (const FbInstrument *self)
{
  FbValveState state = fb_valve_classify (fb_instrument_get_number (self, POSITION));

  return state == FB_VALVE_BETWEEN ? FB_VALVE_OPEN : state;
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return get_state (self) | fb_instrument_is_on (self, FAULT) << 2 | fb_instrument_is_on (self, LOCAL) << 3 |
         fb_caption_number_get_pose (read_position (self)) << 4;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);

  fb_mimic_settle (face);
  fb_mimic_add_line (face, 20, 20, 20, 7);
  fb_mimic_stroke (face, inks->line);
  cairo_move_to (face->cr, 10, 7);
  cairo_curve_to (face->cr, 11, -3, 29, -3, 30, 7);
  cairo_close_path (face->cr);
  fb_mimic_finish (face, inks->body);
  fb_valve_draw_body (self, face, get_state (self));
  fb_mimic_draw_flags (face, fb_instrument_is_on (self, LOCAL), fb_instrument_is_on (self, FAULT));
  if (fb_instrument_is_given (self, POSITION))
    fb_caption_draw_unit (self, face, fb_instrument_get_label (self), read_position (self));
  else
    fb_caption_draw (self, face, NULL, FALSE);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  if (!fb_instrument_is_given (self, POSITION))
    return;
  fb_mimic_settle (face);
  fb_valve_draw_bar (face, fb_instrument_get_number (self, POSITION),
                     fb_instrument_get_number (self, DEMAND));
  fb_caption_draw_number (self, face, fb_instrument_get_label (self), read_position (self));
}

const FbInstrumentType fb_control_valve_instrument = {
  "ControlValve",
  N_ ("Control Valve"),
  .summary = N_ ("A modulating valve, with its position and demand"),
  .help = N_ ("The bar is its position, and the tick on the bar is the demand, so a stuck valve shows."),
  FB_VALVE_TYPE,
  .size = { 40, 40 },
  FB_PROPERTIES (PROPERTIES),
  .rank = 7,
  .algorithms = "ControlValve Valve",
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = fb_mimic_open_faceplate,
};
