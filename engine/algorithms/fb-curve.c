#include "engine/sdk/flyball-sdk.h"

#include <stdlib.h>

enum
{
  IN,
  OUT
};
enum
{
  POINTS
};

static const FbPort curve_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Position along the curve") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Height of the curve") },
};

typedef struct
{
  double x, y;
} Point;

typedef struct
{
  size_t n_points;
  Point points[];
} Curve;

static bool
parse_point (char *word, Point *point)
{
  char *colon = strchr (word, ':');
  bool parsed;

  if (colon == NULL)
    return false;
  *colon = '\0';
  parsed = fb_parse_number (word, &point->x) && fb_parse_number (colon + 1, &point->y);
  *colon = ':';
  return parsed && isfinite (point->x) && isfinite (point->y);
}

static bool
curve_configure (FbSetup *setup)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, POINTS));
  Curve *curve = fb_setup_keep_new (setup, sizeof (Curve) + words.n * sizeof (Point), free);

  fb_setup_point_at_option (setup, POINTS);
  if (words.n == 0)
    return fb_setup_refuse (setup, N_ ("“points” is empty. Give pairs such as points=\"0:0 1:5\"."));

  for (size_t i = 0; i < words.n; i++)
    {
      bool parsed = parse_point (words.at[i], &curve->points[i]);

      if (!parsed || (i > 0 && curve->points[i].x <= curve->points[i - 1].x))
        fb_setup_point_at_word (setup, POINTS, i);
      if (!parsed)
        return fb_setup_refuse (
            setup, N_ ("“%s” in “points” is not a pair of finite numbers. Write x:y, such as 0.5:2."),
            words.at[i]);
      if (i > 0 && curve->points[i].x <= curve->points[i - 1].x)
        return fb_setup_refuse (
            setup,
            N_ ("“points” must rise, but “%s” follows “%s”. List them from the lowest x to the highest."),
            words.at[i], words.at[i - 1]);
    }
  curve->n_points = words.n;
  return true;
}

static double
curve_at (const Curve *curve, double x)
{
  const Point *left = curve->points;
  const Point *right = left + curve->n_points - 1;

  if (x <= left->x)
    return left->y;
  if (x >= right->x)
    return right->y;

  while (right - left > 1)
    {
      const Point *middle = left + (right - left) / 2;

      if (x < middle->x)
        right = middle;
      else
        left = middle;
    }
  return left->y + (x - left->x) / (right->x - left->x) * (right->y - left->y);
}

FB_INLINE void
curve_output (FbCall call)
{
  fb_put (call, OUT, curve_at (fb_config (call), fb_get (call, IN)));
}

FB_DEFINE_FUNCTION (curve, .name = "Curve", .group = N_ ("Arithmetic"), .summary = N_ ("Look-up table"),
                    .help = N_ ("Reads a value off straight lines through the given points, such as a "
                                "valve's characteristic. Beyond the first and the last point it is flat."),
                    .equation = "out = f(in)", .glyph = "M 10 78 L 28 78 L 50 64 L 70 24 L 92 24",
                    .glyph_axes = "M 10 10 L 10 88 L 92 88",
                    .options = { [POINTS] = { "points", N_ ("Pairs x:y, with x rising"), "0:0 1:1" } },
                    .configure = curve_configure);
