/* Points and rectangles on a sheet. Needs no GTK. */
#pragma once

#include <glib.h>
#include <math.h>

#define FB_GRID_STEP 10

typedef struct
{
  double x, y;
} FbPoint;

/* One with no width is empty: it meets nothing, and adds nothing to a union. */
typedef struct
{
  double x, y, width, height;
} FbRect;

static inline double
fb_snap (double value)
{
  return floor (value / FB_GRID_STEP + 0.5) * FB_GRID_STEP;
}

static inline double
fb_snap_up (double value)
{
  return ceil (value / FB_GRID_STEP) * FB_GRID_STEP;
}

static inline FbPoint
fb_point_add (FbPoint a, FbPoint b)
{
  return (FbPoint){ a.x + b.x, a.y + b.y };
}

static inline gboolean
fb_point_equal (FbPoint a, FbPoint b)
{
  return a.x == b.x && a.y == b.y;
}

/* Along the axes, as a wire goes. */
static inline double
fb_point_distance (FbPoint a, FbPoint b)
{
  return fabs (a.x - b.x) + fabs (a.y - b.y);
}

static inline gboolean
fb_rect_is_empty (FbRect rect)
{
  return rect.width <= 0;
}

static inline FbPoint
fb_rect_centre (FbRect rect)
{
  return (FbPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

/* The rectangle with corners @a and @b, and @margin more on every side. */
static inline FbRect
fb_rect_around (FbPoint a, FbPoint b, double margin)
{
  return (FbRect){ MIN (a.x, b.x) - margin, MIN (a.y, b.y) - margin, fabs (a.x - b.x) + 2 * margin,
                   fabs (a.y - b.y) + 2 * margin };
}

static inline FbRect
fb_rect_grow (FbRect rect, double margin)
{
  if (fb_rect_is_empty (rect))
    return rect;
  return (FbRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin };
}

static inline FbRect
fb_rect_shift (FbRect rect, double dx, double dy)
{
  return (FbRect){ rect.x + dx, rect.y + dy, rect.width, rect.height };
}

static inline FbRect
fb_rect_union (FbRect a, FbRect b)
{
  if (fb_rect_is_empty (a) || fb_rect_is_empty (b))
    return fb_rect_is_empty (a) ? b : a;
  return fb_rect_around (
      (FbPoint){ MIN (a.x, b.x), MIN (a.y, b.y) },
      (FbPoint){ MAX (a.x + a.width, b.x + b.width), MAX (a.y + a.height, b.y + b.height) }, 0);
}

/* Rectangles that only touch do not meet. */
static inline gboolean
fb_rect_meets (FbRect a, FbRect b)
{
  return !fb_rect_is_empty (a) && !fb_rect_is_empty (b) && a.x < b.x + b.width && b.x < a.x + a.width &&
         a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline gboolean
fb_rect_contains (FbRect rect, FbPoint point)
{
  return !fb_rect_is_empty (rect) && point.x >= rect.x && point.x <= rect.x + rect.width &&
         point.y >= rect.y && point.y <= rect.y + rect.height;
}

static inline gboolean
fb_rect_encloses (FbRect outer, FbRect inner)
{
  return fb_rect_contains (outer, (FbPoint){ inner.x, inner.y }) &&
         fb_rect_contains (outer, (FbPoint){ inner.x + inner.width, inner.y + inner.height });
}

static inline gboolean
fb_rect_equal (FbRect a, FbRect b)
{
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}
