#include "widgets-lib/instruments/fb-face.h"

enum
{
  RUN,
  THICKNESS,
  DASHED,
  ARROW
};
enum
{
  STRAIGHT,
  RISING,
  FALLING
};
enum
{
  AT_START = 1,
  AT_END = 2
};

static const FbInstrumentProperty properties[] = {
  [RUN] = { FB_TAKES_CHOICE, "run", N_ ("Direction"), N_ ("Along its box, or from corner to corner"),
            "straight", FB_CHOICES (N_ ("straight"), N_ ("rising"), N_ ("falling")) },
  [THICKNESS] = { FB_TAKES_NUMBER, "thickness", N_ ("Thickness"), NULL, "2", .least = 0.5, .most = 50 },
  [DASHED] = { FB_TAKES_SWITCH, "dashed", N_ ("Dashed"), NULL, "false" },
  [ARROW] = { FB_TAKES_CHOICE, "arrow", N_ ("Arrow"), N_ ("The start is at the left, or at the top"), "none",
              FB_CHOICES (N_ ("none"), N_ ("start"), N_ ("end"), N_ ("both")) },
};

static double
get_thickness (const FbInstrument *self, const FbFace *face)
{
  return MIN (fb_instrument_get_number (self, THICKNESS), MIN (face->width, face->height) / 2);
}

/* Half the width of the line, or of its arrow. */
static double
get_reach (const FbInstrument *self, const FbFace *face)
{
  double thickness = get_thickness (self, face);

  return fb_instrument_is_on (self, ARROW) ? MIN (2 + 1.5 * thickness, MIN (face->width, face->height) / 2)
                                           : thickness / 2;
}

/* The matrix from along and across the line to the face. */
static cairo_matrix_t
lay_out (const FbInstrument *self, const FbFace *face, double *length)
{
  int run = (int) fb_instrument_get_number (self, RUN);
  double inset = MIN (get_reach (self, face), MIN (face->width, face->height) / 2 - 0.5);
  FbPoint start = run == RISING                 ? (FbPoint){ inset, face->height - inset }
                  : run == FALLING              ? (FbPoint){ inset, inset }
                  : face->width >= face->height ? (FbPoint){ 0, face->height / 2 }
                                                : (FbPoint){ face->width / 2, 0 };
  double dx = face->width - 2 * start.x, dy = face->height - 2 * start.y;

  *length = hypot (dx, dy);
  return (cairo_matrix_t){ dx / *length, dy / *length, -dy / *length, dx / *length, start.x, start.y };
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, fb_panel_get_ink (face->look));
  int arrows = (int) fb_instrument_get_number (self, ARROW);
  double length, thickness = get_thickness (self, face), reach = get_reach (self, face);
  cairo_matrix_t matrix = lay_out (self, face, &length);
  double head = MIN (2.2 * reach, length / 2);

  cairo_transform (face->cr, &matrix);
  if (arrows & AT_START)
    fb_face_add_polygon (face, (FbPoint[]){ { 0, 0 }, { head, -reach }, { head, reach } }, 3);
  if (arrows & AT_END)
    fb_face_add_polygon (
        face, (FbPoint[]){ { length, 0 }, { length - head, reach }, { length - head, -reach } }, 3);
  fb_face_fill (face, colour);

  if (fb_instrument_is_on (self, DASHED))
    cairo_set_dash (face->cr, (double[]){ 2 + 2 * thickness, 2 + thickness }, 2, 0);
  cairo_move_to (face->cr, arrows & AT_START ? head * 0.9 : 0, 0);
  cairo_line_to (face->cr, length - (arrows & AT_END ? head * 0.9 : 0), 0);
  fb_face_stroke (face, colour, thickness);
}

static gboolean
contains (const FbInstrument *self, const FbFace *face, FbPoint point)
{
  double length;
  cairo_matrix_t matrix = lay_out (self, face, &length);

  cairo_matrix_invert (&matrix);
  cairo_matrix_transform_point (&matrix, &point.x, &point.y);
  return point.x >= 0 && point.x <= length && fabs (point.y) <= MAX (get_reach (self, face), 5);
}

const FbInstrumentType fb_line_instrument = {
  .name = "Line",
  .title = N_ ("Line"),
  .group = N_ ("General"),
  .summary = N_ ("A line or an arrow"),
  .help = N_ ("It divides a panel, or shows the way of a signal."),
  .size = { 120, 20 },
  .least = { 4, 4 },
  FB_PROPERTIES (properties),
  .draw_still = draw_still,
  .contains = contains,
};
