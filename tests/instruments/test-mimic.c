#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/mimic/fb-mimic.h"
#include "widgets-lib/instruments/mimic/fb-pipe.h"

#define SIDE 400
#define NOW_S 100

typedef cairo_surface_t Picture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, cairo_surface_destroy)

/* @settings is "key=text|key=text". */
static FbInstrument *
make (const char *type, FbRect box, double angle_deg, const char *settings)
{
  FbInstrument *instrument = fb_instrument_new (fb_instrument_types_find (type));
  g_auto (GStrv) pairs = g_strsplit (settings, "|", -1);

  for (int i = 0; pairs[i]; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);
      g_autoptr (GError) error = NULL;

      fb_instrument_set (instrument, pair[0], pair[1], &error);
      g_assert_no_error (error);
    }
  fb_instrument_place (instrument, box, angle_deg);
  return instrument;
}

/* On nothing, so that a pixel's alpha says how much of it is covered. @second may be NULL. */
static Picture *
draw (const FbInstrument *first, const FbInstrument *second, double zoom)
{
  Picture *picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  cairo_t *cr = cairo_create (picture);
  FbPanelLook look = { .now_us = (gint64) NOW_S * G_USEC_PER_SEC };

  cairo_scale (cr, zoom, zoom);
  fb_instrument_draw (first, cr, &look);
  if (second)
    fb_instrument_draw (second, cr, &look);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  return picture;
}

static Picture *
draw_new (const char *type, FbRect box, double angle_deg, const char *settings)
{
  g_autoptr (FbInstrument) instrument = make (type, box, angle_deg, settings);

  return draw (instrument, NULL, 1);
}

/* 0xAARRGGBB */
static guint32
get (Picture *picture, double x, double y)
{
  return ((const guint32 *) cairo_image_surface_get_data (picture))[(int) y * SIDE + (int) x];
}

static int
count_differences (Picture *a, Picture *b, FbRect area)
{
  int n = 0;

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      n += get (a, area.x + x, area.y + y) != get (b, area.x + x, area.y + y);
  return n;
}

/* How many pixels of a column are more than half covered. */
static int
get_thickness (Picture *picture, int x)
{
  int n = 0;

  for (int y = 0; y < SIDE; y++)
    n += get (picture, x, y) >> 24 > 128;
  return n;
}

static void
test_levels (void)
{
  static const struct
  {
    const char *type, *settings;
    int depth;
  } CASES[] = {
    { "Tank", "value=25", 50 }, /* its wall is 200 high, under a roof of 10 */
    { "Tank", "value=3|low=1|high=5", 100 },
    { "Tank", "value=900", 200 },
    { "Tank", "value=-5", 0 },
    { "Tank", "value=10|open=true", 21 },
    { "Tank", "fill_by=40", 80 },
    { "Drum", "value=100|low=-300|high=300", 140 },
  };
  FbRect box = { 20, 20, 360, 210 };

  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    {
      g_autofree char *nothing = g_strconcat (CASES[i].settings, "|fill_by=0", NULL);
      g_autoptr (Picture) empty = draw_new (CASES[i].type, box, 0, nothing);
      g_autoptr (Picture) filled = draw_new (CASES[i].type, box, 0, CASES[i].settings);
      FbRect wet = { 120, 230 - CASES[i].depth, 1, CASES[i].depth + 1 };

      g_assert_cmpfloat_with_epsilon (count_differences (empty, filled, wet), CASES[i].depth, 1.5);
      g_assert_cmpint (count_differences (empty, filled, (FbRect){ 120, 0, 1, wet.y - 1 }), ==, 0);
    }
}

static void
test_route (void)
{
  static const FbPoint EXPECTED[] = { { 10, 10 }, { 60, 10 }, { 60, 40 }, { 100, 40 } };
  g_autoptr (FbInstrument) pipe =
      make ("Pipe", (FbRect){ 0, 0, 100, 50 }, 0, "points=10,10 10,10 60,40 500,40");
  const GArray *route = fb_pipe_get_route (pipe);

  g_assert_cmpmem (route->data, route->len * sizeof (FbPoint), EXPECTED, sizeof EXPECTED);
  g_assert_true (fb_instrument_contains (pipe, (FbPoint){ 63, 25 }));
  g_assert_false (fb_instrument_contains (pipe, (FbPoint){ 20, 35 }));
}

/* Two pipes that meet must give the very pixels of one that goes the whole way. */
static void
test_joints (void)
{
  static const char *const CASES[][3] = {
    { "points=10,10 70,10", "points=40,0 40,50", "points=10,10 70,10 70,60" },         /* a bend */
    { "points=10,10 50,10", "points=20,0 90,0", "points=10,10 120,10" },               /* end to end */
    { "points=10,10 120,10", "points=40,0 40,50", "points=10,10 120,10 70,10 70,60" }, /* a tee */
  };

  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    for (int step = 0; step < 30; step++)
      {
        double zoom = 0.5 + step * 0.05;
        g_autoptr (FbInstrument) first = make ("Pipe", (FbRect){ 0, 0, 130, 20 }, 0, CASES[i][0]);
        g_autoptr (FbInstrument) second = make ("Pipe", (FbRect){ 30, 10, 90, 50 }, 0, CASES[i][1]);
        g_autoptr (FbInstrument) whole = make ("Pipe", (FbRect){ 0, 0, 150, 70 }, 0, CASES[i][2]);
        g_autoptr (Picture) parts = NULL;
        g_autoptr (Picture) one = NULL;

        /* This medium has no arrows. */
        fb_instrument_set (first, "medium", "electric", NULL);
        fb_instrument_set (second, "medium", "electric", NULL);
        fb_instrument_set (whole, "medium", "electric", NULL);
        parts = draw (first, second, zoom);
        one = draw (whole, NULL, zoom);
        g_assert_cmpint (get_thickness (one, (int) (30 * zoom)), >, 0);
        g_assert_cmpint (count_differences (parts, one, (FbRect){ 0, 0, 100 * zoom, SIDE }), ==, 0);
      }
}

static void
test_flow (void)
{
  FbRect box = { 100, 100, 200, 20 };
  g_autoptr (Picture) forth = draw_new ("Pipe", box, 0, "flow=5");
  g_autoptr (Picture) back = draw_new ("Pipe", box, 0, "flow=-5");
  g_autoptr (Picture) none = draw_new ("Pipe", box, 0, "flow=0.05|least=0.1");

  g_assert_cmpint (get_thickness (forth, 120), ==, 3);
  g_assert_cmpint (get_thickness (forth, 198), >, get_thickness (forth, 202));
  g_assert_cmpint (get_thickness (back, 198), <, get_thickness (back, 202));
  for (int x = 100; x < 300; x++)
    g_assert_cmpint (get_thickness (none, x), ==, 1);
  g_assert_cmphex (get (none, 120, 110), ==, get (forth, 120, 110));
}

static void
test_nozzles (void)
{
  for (const FbInstrumentType *const *type = fb_mimic_instruments; *type; type++)
    {
      FbRect box = { 100, 100, (*type)->size.width, (*type)->size.height };
      g_autoptr (Picture) picture = draw_new ((*type)->name, box, 0, "");

      for (int i = 0; i < (*type)->n_nozzles; i++)
        {
          FbPoint at = { box.x + (*type)->nozzles[i].x * box.width,
                         box.y + (*type)->nozzles[i].y * box.height };

          g_test_message ("%s, nozzle %d", (*type)->name, i);
          g_assert_cmpfloat_with_epsilon (at.x, fb_snap (at.x), 1e-9);
          g_assert_cmpfloat_with_epsilon (at.y, fb_snap (at.y), 1e-9);
          g_assert_cmpuint (get (picture, fb_snap (at.x), fb_snap (at.y)) >> 24, >, 128);
        }
    }
}

/* Each state has a pose and a picture of its own, and none has a saturated colour. */
static void
test_states (void)
{
  static const char *const CASES[][8] = {
    { "Pump", "running=1", "running=0", "running=0|speed=40", "running=0|fault=1", "running=0|local=1" },
    { "MotorValve", "position=0", "position=100", "position=50", "position=50|opening=1",
      "position=50|closing=1", "position=50|fault=1", "position=50|local=1" },
    { "ControlValve", "position=0", "position=60", "position=60|fault=1", "position=60|local=1" },
    { "Breaker", "closed=0", "closed=1", "closed=0|fault=1", "closed=0|local=1" },
    { "Turbine", "running=0", "running=1", "running=0|fault=1" },
    { "Busbar", "live=0", "live=1" },
    { "Value", "mode=0", "mode=1", "mode=2" },
  };
  FbRect box = { 100, 100, 80, 80 };
  FbPanelLook look = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (CASES); i++)
    for (int a = 1; a < 8 && CASES[i][a]; a++)
      {
        const FbInstrumentType *type = fb_instrument_types_find (CASES[i][0]);
        g_autoptr (FbInstrument) one = make (type->name, box, 0, CASES[i][a]);
        g_autoptr (Picture) picture = draw (one, NULL, 1);

        for (int b = 1; b < a; b++)
          {
            g_autoptr (FbInstrument) other = make (type->name, box, 0, CASES[i][b]);
            g_autoptr (Picture) other_picture = draw (other, NULL, 1);

            g_assert_cmpuint (type->get_pose (one, &look), !=, type->get_pose (other, &look));
            g_assert_cmpint (count_differences (picture, other_picture, (FbRect){ 0, 0, SIDE, SIDE }), >, 20);
          }
        for (int y = 0; y < SIDE; y++)
          for (int x = 0; x < SIDE; x++)
            {
              int r = (int) (get (picture, x, y) >> 16 & 0xff), g = (int) (get (picture, x, y) >> 8 & 0xff);
              int b = (int) (get (picture, x, y) & 0xff);

              g_assert_cmpint (MAX (r, MAX (g, b)) - MIN (r, MIN (g, b)), <, 128);
            }
      }
}

static void
test_upright_caption (void)
{
  FbRect box = { 100, 100, 40, 40 }, below = { 60, 144, 120, 40 };
  g_autoptr (Picture) bare = draw_new ("Pump", box, 0, "");
  g_autoptr (Picture) level = draw_new ("Pump", box, 0, "label=P-101|running=1");

  g_assert_cmpint (count_differences (bare, level, below), >, 200);
  for (int angle_deg = 90; angle_deg < 360; angle_deg += 90)
    {
      g_autoptr (Picture) turned = draw_new ("Pump", box, angle_deg, "label=P-101|running=1");

      for (int y = 144; y < 184; y++)
        for (int x = 60; x < 180; x++)
          g_assert_cmpfloat_with_epsilon ((double) (get (level, x, y) >> 24), get (turned, x, y) >> 24, 48);
    }
}

static void
test_module (void)
{
  g_autoptr (FbInstrument) pump = make ("Pump", (FbRect){ 0, 0, 40, 40 }, 0, "module=@FEED");
  FbOperation operation;
  int index;

  g_assert_true (fb_instrument_type_find_property (fb_instrument_get_descriptor (pump), "fault", &index));
  g_assert_cmpstr (fb_instrument_get_binding (pump, index), ==, "FEED.tripped");
  fb_instrument_operate (pump, (FbTouch){ FB_TOUCH_PRESS, { 20, 20 } });
  operation = fb_instrument_operate (pump, (FbTouch){ FB_TOUCH_RELEASE, { 20, 20 } });
  g_assert_cmpint (operation.kind, ==, FB_OPERATION_OPEN_FACEPLATE);
  g_assert_cmpstr (fb_instrument_get_binding (pump, operation.property), ==, "FEED");
}

static void
test_indicator (void)
{
  /* The track runs from x = 105 to 305, about y = 133. */
  FbRect box = { 100, 100, 210, 50 };
  g_autoptr (Picture) plain = draw_new ("AnalogueIndicator", box, 0, "value=75|colour=#00ff00");
  g_autoptr (Picture) marked = draw_new (
      "AnalogueIndicator", box, 0, "value=75|colour=#00ff00|normal_low=20|normal_high=45|limit_high=90");

  g_assert_cmphex (get (plain, 255, 133), ==, 0xff00ff00);
  for (int x = 105; x < 305; x++)
    g_assert_cmpint (get (plain, x, 133) != get (marked, x, 133), ==, (x >= 145 && x < 195) || x >= 285);
}

static void
test_sparkline (void)
{
  /* The plot runs from x = 100 to 300, and from y = 200 up to 100. */
  g_autoptr (FbInstrument) line =
      make ("Sparkline", (FbRect){ 96, 96, 208, 108 }, 0, "value=0|span=100|low=0|high=100");
  g_autoptr (Picture) empty = draw (line, NULL, 1);
  g_autoptr (FbPen) pen = fb_pen_new (0);
  g_autoptr (Picture) drawn = NULL;

  for (gint64 ms = 0; ms <= (gint64) NOW_S * 1000; ms += 10)
    fb_series_append (pen->series, ms * 1000, ms == 25000 ? 90 : ms > 60000 && ms < 70000 ? NAN : 20);
  fb_instrument_set_pens (line, 0, &pen, 1);
  drawn = draw (line, NULL, 1);

  g_assert_cmpint (count_differences (empty, drawn, (FbRect){ 110, 179, 30, 2 }), ==, 60);
  g_assert_cmpint (count_differences (empty, drawn, (FbRect){ 148, 112, 5, 1 }), >, 0);
  g_assert_cmpint (count_differences (empty, drawn, (FbRect){ 96, 96, 208, 12 }), ==, 0);
  g_assert_cmpint (count_differences (empty, drawn, (FbRect){ 222, 96, 16, 108 }), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mimic/levels", test_levels);
  g_test_add_func ("/mimic/route", test_route);
  g_test_add_func ("/mimic/joints", test_joints);
  g_test_add_func ("/mimic/flow", test_flow);
  g_test_add_func ("/mimic/nozzles", test_nozzles);
  g_test_add_func ("/mimic/states", test_states);
  g_test_add_func ("/mimic/upright-caption", test_upright_caption);
  g_test_add_func ("/mimic/module", test_module);
  g_test_add_func ("/mimic/indicator", test_indicator);
  g_test_add_func ("/mimic/sparkline", test_sparkline);
  return g_test_run ();
}
