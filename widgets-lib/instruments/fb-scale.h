/* Graduated scales, straight and round. Places on them are fractions: 0 at the start and 1 at the end. */
#pragma once

#include "widgets-lib/instruments/fb-face.h"

/* A straight scale, which lets one drawing serve both upright and lying. Its ticks stand on the line from
 * `start` to `end`. "Out" is the way that they point: left or up, unless it is `flipped`. */
typedef struct
{
  FbPoint start, end;
  gboolean flipped;
} FbRuler;

static inline gboolean
fb_ruler_is_upright (FbRuler self)
{
  return self.start.x == self.end.x;
}

/* The point at @fraction, moved @along towards the end, and @out. */
FbPoint fb_ruler_get_point (FbRuler self, double fraction, double along, double out);

/* From @from to @to along it, and from @near to @far out. */
FbRect fb_ruler_get_box (FbRuler self, double from, double to, double near, double far);

/* A line of @thickness across it. */
FbRect fb_ruler_get_mark (FbRuler self, double fraction, double thickness, double near, double far);

double fb_ruler_get_fraction (FbRuler self, FbPoint point);

/* Ticks, and numerals as far as @room out. @low may be above @high. */
void fb_ruler_draw (FbRuler self, const FbFace *face, double low, double high, double room, FbColour colour);

/* A triangle with its tip @out from the line, and its base @length further out. */
void fb_ruler_draw_pointer (FbRuler self, const FbFace *face, double fraction, double out, double length,
                            FbColour colour);

/* A round scale runs clockwise through three quarters of a turn, from the lower left. */
#define FB_DIAL_SWEEP (1.5 * G_PI)

/* Clockwise from the x axis. */
static inline double
fb_dial_get_angle (double fraction)
{
  return 0.75 * G_PI + fraction * FB_DIAL_SWEEP;
}

static inline FbPoint
fb_point_at_angle (FbPoint centre, double angle, double radius)
{
  return (FbPoint){ centre.x + radius * cos (angle), centre.y + radius * sin (angle) };
}

/* The ticks stand on @radius, and the longest is @length outwards, or inwards if that is negative. */
void fb_dial_draw (const FbFace *face, FbPoint centre, double radius, double length, double low, double high,
                   FbColour colour);
