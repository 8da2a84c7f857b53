#include "widgets-lib/instruments/mimic/fb-valve.h"

#define SEAT 0.5 /* % from a limit that counts as at it */
#define HALF_HEIGHT 10
#define BAR_LENGTH 22.0
#define BAR_TOP 33.5

FbValveState
fb_valve_classify (double position_percent)
{
  return isnan (position_percent)        ? FB_VALVE_UNKNOWN
         : position_percent < SEAT       ? FB_VALVE_SHUT
         : position_percent > 100 - SEAT ? FB_VALVE_OPEN
                                         : FB_VALVE_BETWEEN;
}

void
fb_valve_draw_body (const FbInstrument *self, const FbFace *face, FbValveState state)
{
  static const FbMimicState HALVES[][2] = {
    [FB_VALVE_UNKNOWN] = { FB_MIMIC_PLAIN, FB_MIMIC_PLAIN },
    [FB_VALVE_SHUT] = { FB_MIMIC_IDLE, FB_MIMIC_IDLE },
    [FB_VALVE_BETWEEN] = { FB_MIMIC_ACTIVE, FB_MIMIC_IDLE },
    [FB_VALVE_OPEN] = { FB_MIMIC_ACTIVE, FB_MIMIC_ACTIVE },
  };
  double y = face->height / 2;

  for (int half = 0; half < 2; half++)
    {
      FbPoint corners[] = { { 20, y }, { half * 40, y - HALF_HEIGHT }, { half * 40, y + HALF_HEIGHT } };

      fb_face_add_polygon (face, corners, G_N_ELEMENTS (corners));
      fb_mimic_finish (face, fb_mimic_get_fill (self, face, HALVES[state][half]));
    }
}

void
fb_valve_draw_bar (const FbFace *face, double position_percent, double demand_percent)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  double angle = fb_mimic_get_angle (face);

  /* It grows upwards or to the right, however the valve is turned. */
  double length = cos (angle) > sin (angle) ? BAR_LENGTH : -BAR_LENGTH;
  FbPoint start = { 20 - length / 2, BAR_TOP };
  FbPoint end = { start.x + length * CLAMP (position_percent / 100, 0, 1), BAR_TOP + 4 };
  double demand = start.x + length * CLAMP (demand_percent / 100, 0, 1);

  if (isnan (position_percent))
    return;
  fb_face_fill_box (face, (FbRect){ 20 - BAR_LENGTH / 2, BAR_TOP, BAR_LENGTH, 4 }, inks->faint_line);
  fb_face_fill_box (face, fb_rect_around (start, end, 0), inks->value);
  if (!isnan (demand))
    fb_face_fill_box (face, (FbRect){ demand - 0.6, BAR_TOP - 2, 1.2, 8 }, fb_panel_get_ink (face->look));
}
