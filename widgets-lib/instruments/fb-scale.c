#include "widgets-lib/instruments/fb-scale.h"

#include "widgets-lib/fb-axis.h"

#define NUMERALS 9.5
#define MOST_TICKS 200

typedef struct
{
  double fraction;
  char *numeral; /* NULL for a minor tick */
} Tick;

static void
clear_tick (gpointer tick)
{
  g_free (((Tick *) tick)->numeral);
}

/* About @divisions, or a few more or fewer if that puts a numeral at each end. */
static FbAxis
choose_axis (double low, double high, double divisions)
{
  FbAxis axis;

  for (int n = (int) CLAMP (divisions * 1.2, 2, 10); n >= MAX (divisions * 0.6, 2); n--)
    {
      fb_axis_set_range (&axis, low, high, n);
      if (fabs (remainder (low / axis.step, 1)) + fabs (remainder (high / axis.step, 1)) < 1e-6)
        return axis;
    }
  fb_axis_set_range (&axis, low, high, (int) CLAMP (divisions, 2, 10));
  return axis;
}

/* For a scale of @length, with numerals about @spacing apart. Returns: (transfer full): of Tick. */
static GArray *
list_ticks (double low, double high, double length, double spacing, double pixel)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (Tick));
  FbAxis axis;
  double step_length, first;
  int parts;

  g_array_set_clear_func (ticks, clear_tick);
  if (!(fabs (high - low) > fabs (low) * 1e-8 + 1e-200))
    return ticks;

  axis = choose_axis (MIN (low, high), MAX (low, high), length / spacing);
  step_length = length * axis.step / fabs (high - low);
  parts = lround (axis.step / pow (10, floor (log10 (axis.step) + 1e-9)) * 10) == 20 ? 4 : 5;
  if (step_length > 44 && parts == 4)
    parts = 10;
  if (step_length / parts < 2.2 * pixel)
    parts = 1;

  first = fb_axis_get_tick (&axis, 0);
  for (int i = -parts; i < MOST_TICKS; i++)
    {
      Tick tick = { (first + i * axis.step / parts - low) / (high - low) };

      if (tick.fraction < -1e-6 || tick.fraction > 1 + 1e-6)
        continue;
      if (i % parts == 0)
        tick.numeral = fb_axis_format_tick (&axis, i / parts);
      g_array_append_val (ticks, tick);
    }
  return ticks;
}

FbPoint
fb_ruler_get_point (FbRuler self, double fraction, double along, double out)
{
  double back = self.flipped ? out : -out;

  if (fb_ruler_is_upright (self))
    return (FbPoint){ self.start.x + back, self.start.y + fraction * (self.end.y - self.start.y) - along };
  return (FbPoint){ self.start.x + fraction * (self.end.x - self.start.x) + along, self.start.y + back };
}

FbRect
fb_ruler_get_box (FbRuler self, double from, double to, double near, double far)
{
  return fb_rect_around (fb_ruler_get_point (self, from, 0, near), fb_ruler_get_point (self, to, 0, far), 0);
}

FbRect
fb_ruler_get_mark (FbRuler self, double fraction, double thickness, double near, double far)
{
  return fb_rect_around (fb_ruler_get_point (self, fraction, -thickness / 2, near),
                         fb_ruler_get_point (self, fraction, thickness / 2, far), 0);
}

double
fb_ruler_get_fraction (FbRuler self, FbPoint point)
{
  if (fb_ruler_is_upright (self))
    return (point.y - self.start.y) / (self.end.y - self.start.y);
  return (point.x - self.start.x) / (self.end.x - self.start.x);
}

void
fb_ruler_draw (FbRuler self, const FbFace *face, double low, double high, double room, FbColour colour)
{
  gboolean upright = fb_ruler_is_upright (self);
  g_autoptr (GArray) ticks =
      list_ticks (low, high, fb_point_distance (self.start, self.end), upright ? 20 : 30, face->pixel);

  for (guint i = 0; i < ticks->len; i++)
    {
      const Tick *tick = &g_array_index (ticks, Tick, i);

      if (!tick->numeral)
        {
          fb_face_fill_box (face, fb_ruler_get_mark (self, tick->fraction, 0.6, 0, 4),
                            fb_colour_fade (colour, 0.65));
          continue;
        }
      fb_face_fill_box (face, fb_ruler_get_mark (self, tick->fraction, 1.1, 0, 7), colour);
      fb_face_write (
          face, tick->numeral, (FbFont){ NUMERALS },
          fb_ruler_get_mark (self, tick->fraction, upright ? 12 : 24, upright ? 9 : 7.5, upright ? room : 19),
          !upright       ? FB_ALIGN_CENTRE
          : self.flipped ? FB_ALIGN_LEFT
                         : FB_ALIGN_RIGHT,
          colour);
    }
}

void
fb_ruler_draw_pointer (FbRuler self, const FbFace *face, double fraction, double out, double length,
                       FbColour colour)
{
  double half = MIN (fabs (length) * 0.6, 4.5);
  FbPoint corners[] = { fb_ruler_get_point (self, fraction, 0, out),
                        fb_ruler_get_point (self, fraction, half, out + length),
                        fb_ruler_get_point (self, fraction, -half, out + length) };

  fb_face_add_polygon (face, corners, G_N_ELEMENTS (corners));
  fb_face_fill (face, colour);
}

void
fb_dial_draw (const FbFace *face, FbPoint centre, double radius, double length, double low, double high,
              FbColour colour)
{
  g_autoptr (GArray) ticks = list_ticks (low, high, radius * FB_DIAL_SWEEP,
                                         length > 0                 ? 28
                                         : MAX (-low, high) >= 1000 ? 56
                                                                    : 40,
                                         face->pixel);
  FbFont font = { length < 0 ? 11.5 : NUMERALS };

  for (guint i = 0; i < ticks->len; i++)
    {
      const Tick *tick = &g_array_index (ticks, Tick, i);
      double angle = fb_dial_get_angle (tick->fraction), width, clearance;
      FbPoint from = fb_point_at_angle (centre, angle, radius);
      FbPoint to = fb_point_at_angle (centre, angle, radius + length * (tick->numeral ? 1 : 0.55));

      cairo_move_to (face->cr, from.x, from.y);
      cairo_line_to (face->cr, to.x, to.y);
      fb_face_stroke (face, colour, tick->numeral ? 1.6 : 0.75);
      if (!tick->numeral)
        continue;

      width = MIN (fb_text_estimate (tick->numeral, font), font.size * 2.3);
      clearance = 2 + fabs (cos (angle)) * width / 2 + fabs (sin (angle)) * font.size * 0.42;
      to = fb_point_at_angle (to, angle, copysign (clearance, length));
      fb_face_write (face, tick->numeral, font, (FbRect){ to.x - width / 2, to.y - 7, width, 14 },
                     FB_ALIGN_CENTRE, colour);
    }
}
