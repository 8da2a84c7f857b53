/* Flow shows in a pipe's width and arrows, and never in its colour. So pipes of one medium join without a
 * seam, whichever of them flows and whichever is drawn first. */
#include "widgets-lib/instruments/mimic/fb-pipe.h"

#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define REACH 6 /* of a click */
#define ARROW_PITCH 220
#define SHORTEST_WITH_ARROW 40
#define MOST_ARROWS 20 /* on one straight */

enum
{
  POINTS,
  FLOW,
  LEAST,
  MEDIUM,
};

enum
{
  PLAIN,
  WATER,
  STEAM,
  AIR,
  FUEL,
  GAS,
  ELECTRIC,
  SHAFT,
  SIGNAL,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [POINTS] = { FB_TAKES_POINTS, "points", N_ ("Points"), N_ ("From the corner of its box; with none, it runs along the middle") },
  [FLOW] = { FB_TAKES_SIGNAL, "flow", N_ ("Flow"), N_ ("Positive from the first point to the last"), "1", FB_FILL_TAG },
  [LEAST] = { FB_TAKES_NUMBER, "least", N_ ("Least Flow"), N_ ("A flow no larger than this is shown as none"), "0.001" },
  [MEDIUM] = { FB_TAKES_CHOICE, "medium", N_ ("Medium"), N_ ("Gives it a quiet colour; the last three have no arrows"), "plain",
               FB_CHOICES (FB_FLUID_MEDIA, N_ ("electric"), N_ ("shaft"), N_ ("signal")) },
};
/* clang-format on */

/* Light, then dark. */
static const FbColour COLOURS[][2] = {
  [PLAIN] = { 0x6d747cff, 0x8d949dff }, [WATER] = { 0x5d7f9fff, 0x6c90b3ff },
  [STEAM] = { 0x8f6f72ff, 0xac8b8dff }, [AIR] = { 0x6c8c88ff, 0x769994ff },
  [FUEL] = { 0x948259ff, 0xa5936aff },  [GAS] = { 0x8e9298ff, 0x70757cff },
};

FbColour
fb_pipe_get_colour (const FbInstrument *self, const FbFace *face, int index)
{
  int medium = (int) fb_instrument_get_number (self, index);

  return fb_instrument_get_colour (self, FB_COMMON_COLOUR,
                                   medium < ELECTRIC ? COLOURS[medium][!!face->look->dark]
                                                     : fb_mimic_get_inks (face)->line);
}

static void
extend (GArray *route, FbPoint point)
{
  if (route->len == 0 || !fb_point_equal (point, g_array_index (route, FbPoint, route->len - 1)))
    g_array_append_val (route, point);
}

const GArray *
fb_pipe_get_route (const FbInstrument *self)
{
  GArray *route = fb_instrument_get_memo (self);
  FbInstrumentSize size;
  const FbPoint *points;
  int n_points;

  if (route)
    return route;

  size = fb_instrument_get_face_size (self);
  points = fb_instrument_get_points (self, POINTS, &n_points);
  route = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  for (int i = 0; i < n_points; i++)
    {
      FbPoint point = { CLAMP (points[i].x, 0, size.width), CLAMP (points[i].y, 0, size.height) };

      if (i > 0)
        extend (route, (FbPoint){ point.x, g_array_index (route, FbPoint, route->len - 1).y });
      extend (route, point);
    }
  if (route->len < 2)
    {
      gboolean level = size.width >= size.height;

      g_array_set_size (route, 0);
      extend (route, level ? (FbPoint){ 0, size.height / 2 } : (FbPoint){ size.width / 2, 0 });
      extend (route,
              level ? (FbPoint){ size.width, size.height / 2 } : (FbPoint){ size.width / 2, size.height });
    }
  fb_instrument_set_memo (self, route, (GDestroyNotify) g_array_unref);
  return route;
}

static gboolean
contains (const FbInstrument *self, const FbFace *face, FbPoint point)
{
  const GArray *route = fb_pipe_get_route (self);
  const FbPoint *points = (const FbPoint *) route->data;

  for (guint i = 1; i < route->len; i++)
    if (fb_rect_contains (fb_rect_around (points[i - 1], points[i], REACH), point))
      return TRUE;
  return FALSE;
}

static void
add_arrows (const FbFace *face, FbPoint from, FbPoint to, double width)
{
  double length = fb_point_distance (from, to);
  int n = length < SHORTEST_WITH_ARROW ? 0 : (int) CLAMP (round (length / ARROW_PITCH), 1, MOST_ARROWS);

  for (int i = 0; i < n; i++)
    {
      double dx = (to.x - from.x) / length, dy = (to.y - from.y) / length, along = length * (i + 0.5) / n - 4;
      FbPoint base = fb_mimic_align (face, (FbPoint){ from.x + dx * along, from.y + dy * along }, width);
      FbPoint corners[] = { { base.x - 5.5 * dy, base.y + 5.5 * dx },
                            { base.x + 12 * dx, base.y + 12 * dy },
                            { base.x + 5.5 * dy, base.y - 5.5 * dx } };

      fb_face_add_polygon (face, corners, G_N_ELEMENTS (corners));
    }
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  const GArray *route = fb_pipe_get_route (self);
  const FbPoint *points = (const FbPoint *) route->data;
  int medium = (int) fb_instrument_get_number (self, MEDIUM);
  gboolean flows = medium != SIGNAL &&
                   fb_mimic_get_state (self, FLOW, fb_instrument_get_number (self, LEAST)) == FB_MIMIC_ACTIVE;
  gboolean back = fb_instrument_get_number (self, FLOW) < 0;
  double width = fb_mimic_round_width (face, !flows ? 1 : medium == SHAFT ? 5 : FB_MIMIC_PIPE_WIDTH);
  FbColour colour = fb_pipe_get_colour (self, face, MEDIUM);

  for (guint i = 0; i < route->len; i++)
    {
      FbPoint point = fb_mimic_align (face, points[i], width);

      cairo_line_to (face->cr, point.x, point.y);
    }
  if (medium == SIGNAL)
    cairo_set_dash (face->cr, (double[]){ 4 * width, 3 * width }, 2, width / 2);
  cairo_set_line_cap (face->cr, medium >= SHAFT ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_SQUARE);
  fb_face_stroke (face, colour, width);

  for (guint i = 1; flows && medium < ELECTRIC && i < route->len; i++)
    add_arrows (face, points[i - !back], points[i - back], width);
  fb_face_fill (face, colour);
}

const FbInstrumentType fb_pipe_instrument = {
  "Pipe",
  N_ ("Pipe"),
  FB_MIMIC_GROUP,
  N_ ("A pipe, duct or line that shows its flow"),
  N_ ("It is thick with arrows while it flows, and thin while it does not. Between two points that are not "
      "in "
      "line it goes across first. Pipes join wherever they touch."),
  .size = { 100, 20 },
  .margin = 13,
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_REAL,
  .rank = 1,
  .algorithms = "Pipe Branch",
  .draw_live = draw_live,
  .contains = contains,
};
