/* Tables of points, against a signal or against the time. */
#include "engine/algorithms/fb-pieces.h"

#include <stdlib.h>

enum
{
  IN,
  OUT
};
enum
{
  POINTS,
  BETWEEN
};
enum
{
  LINES,
  STAIRS
};

static const char *const betweens[] = { [LINES] = "lines", [STAIRS] = "stairs", NULL };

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
  int between;
  size_t n_points;
  Point points[];
} Curve;

typedef bool (*ParseX) (const char *word, double *x);

static bool
parse_point (char *word, ParseX parse_x, Point *point)
{
  char *colon = strchr (word, ':');
  bool parsed;

  if (colon == NULL)
    return false;
  *colon = '\0';
  parsed = parse_x (word, &point->x) && fb_parse_number (colon + 1, &point->y);
  *colon = ':';
  return parsed && isfinite (point->x) && isfinite (point->y);
}

static bool
parse_curve (FbSetup *setup, ParseX parse_x)
{
  FB_AUTO_WORDS FbWords words = fb_words_split (fb_setup_option (setup, POINTS));
  Curve *curve = fb_setup_keep_new (setup, sizeof (Curve) + words.n * sizeof (Point), free);

  fb_setup_point_at_option (setup, POINTS);
  if (words.n == 0)
    return fb_setup_refuse (setup, N_ ("“points” is empty. Give pairs such as points=\"0:0 1:5\"."));

  for (size_t i = 0; i < words.n; i++)
    {
      bool parsed = parse_point (words.at[i], parse_x, &curve->points[i]);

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
  curve->between = fb_setup_choose (setup, BETWEEN, "between", betweens);
  return curve->between >= 0;
}

static bool
curve_configure (FbSetup *setup)
{
  return parse_curve (setup, fb_parse_number);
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
  if (curve->between == STAIRS)
    return left->y;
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
                    .options = { [POINTS] = { "points", N_ ("Pairs x:y, with x rising"), "0:0 1:1" },
                                 [BETWEEN] = { "between", N_ ("How the points are joined"), "lines",
                                               .choices = betweens } },
                    .configure = curve_configure);

enum
{
  TIME_TABLE_PERIOD,
  TIME_TABLE_OUT
};

static const FbPort time_table_ports[] = {
  [TIME_TABLE_PERIOD] = { FB_COEFFICIENT, "period", N_ ("Time after which it repeats; 0 for never"),
                          .unit = "s", FB_AT_LEAST (0) },
  [TIME_TABLE_OUT] = { FB_OUTPUT, "out", N_ ("Value for the present time") },
};

/* In whole microseconds, so that a stair falls on its frame. */
static bool
parse_time_us (const char *word, double *time_us)
{
  if (!fb_parse_duration (word, time_us))
    return false;
  *time_us = rint (*time_us * 1e6);
  return true;
}

static bool
time_table_configure (FbSetup *setup)
{
  return parse_curve (setup, parse_time_us);
}

FB_INLINE void
time_table_output (FbCall call)
{
  double period = fb_get (call, TIME_TABLE_PERIOD), time_us = (double) fb_time_us (call);

  fb_put (call, TIME_TABLE_OUT,
          curve_at (fb_config (call), period > 0 ? fmod (time_us, fb_period_us (period)) : time_us));
}

FB_DEFINE_FUNCTION (
    time_table, .name = "TimeTable", .group = N_ ("Sources"), .reads_clock = true,
    .summary = N_ ("Values against time"),
    .help = N_ ("Plays a schedule, such as a day's demand or a start-up curve, once or over and over. Before "
                "the first point and after the last it is flat."),
    .equation = "out = f(t mod period)",
    .example = "module DEMAND TimeTable points=\"0:60 6h:60 8h:100 20h:100 24h:60\" period=24h",
    .glyph = "M 10 72 L 24 72 L 38 24 L 56 24 L 70 54 L 92 54",
    .glyph_axes = FB_CORNER_AXES " M 24 88 L 24 72 M 38 88 L 38 24 M 56 88 L 56 24 M 70 88 L 70 54",
    .options = { [POINTS] = { "points", N_ ("Pairs time:value, with the time rising, such as 2min:50"),
                              "0:0 10s:1" },
                 [BETWEEN] = { "between", N_ ("How the points are joined"), "lines", .choices = betweens } },
    .configure = time_table_configure);
