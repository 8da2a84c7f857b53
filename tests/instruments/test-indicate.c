/* What instruments show, read back from their pixels. */
#include "tests/instruments/fb-specimen.h"
#include "widgets-lib/instruments/fb-panel-picture.h"
#include "widgets-lib/instruments/hard/fb-hardware.h"

#define BLUE 0xff0000ffu
#define SIDE 640

static const FbPanelLook LOOK = { .now_us = FB_SPECIMEN_NOW_US };

typedef struct
{
  int count;
  FbPoint centre;
  FbRect box;
} Patch;

/* The pixels that are pure blue. */
static Patch
find_blue (const FbInstrument *self, const FbPanelLook *look)
{
  g_autoptr (cairo_surface_t) image = fb_specimen_draw (self, look, SIDE, SIDE);
  Patch patch = { 0 };

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (fb_specimen_get_pixel (image, x, y) == BLUE)
        {
          patch.count++;
          patch.centre.x += (x + 0.5 - patch.centre.x) / patch.count;
          patch.centre.y += (y + 0.5 - patch.centre.y) / patch.count;
          patch.box = fb_rect_union (patch.box, (FbRect){ x, y, 1, 1 });
        }
  return patch;
}

static Patch
show (FbInstrument *self, const char *key, double value)
{
  fb_specimen_feed (self, key, value, FB_LIVE_GOOD);
  return find_blue (self, &LOOK);
}

/* 270° for the range, and stops 2 % past the ends. Angles are clockwise from straight up. */
static void
test_needle (void)
{
  static const double cases[][2] = { { -50, -135 }, { 0, -67.5 },   { 50, 0 },        { 125, 101.25 },
                                     { 150, 135 },  { 1e9, 140.4 }, { -1e9, -140.4 }, { NAN, -140.4 } };
  g_autoptr (FbInstrument) self = fb_specimen_new ("RoundMeter", "value:0|low=-50|high=150|colour=#0000ff");

  fb_instrument_place (self, (FbRect){ 0, 0, SIDE, SIDE }, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      FbPoint at = show (self, "value", cases[i][0]).centre;

      g_assert_cmpfloat_with_epsilon (atan2 (at.x - 80 * 4, 79 * 4 - at.y) * 180 / G_PI, cases[i][1], 0.3);
    }
}

static void
test_straight_scales (void)
{
  static const char *const types[] = { "EdgewiseMeter", "BarIndicator", "Thermometer", "Slider" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (FbInstrument) self = fb_specimen_new (types[i], "value:0|low=200|high=600|colour=#0000ff");
      double low, high;

      fb_instrument_place (self, (FbRect){ 0, 0, 210, 600 }, 0);
      low = show (self, "value", 240).box.y;
      high = show (self, "value", 560).box.y;
      g_assert_cmpfloat (low - high, >, 250);
      g_assert_cmpfloat_with_epsilon (show (self, "value", 320).box.y, low + (high - low) / 4, 3.5);
    }
}

static void
test_deviation_bar (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("BarChart", "value1:0|reference=60|colour=#0000ff");
  FbRect above = show (self, "value1", 80).box, below = show (self, "value1", 20).box;

  g_assert_cmpfloat (above.height, >, 20);
  g_assert_cmpfloat_with_epsilon (above.y + above.height, below.y, 2);
  g_assert_cmpfloat_with_epsilon (below.height, 2 * above.height, 3);
}

static void
test_figures (void)
{
  static const struct
  {
    double value;
    const char *text;
  } cases[] = { { 1.5, "1.50" },    { -0.001, "0.00" }, { 99.996, "100.0" }, { -123.4, "-123" },
                { 9999.4, "9999" }, { 9999.6, "HI" },   { -1000, "LO" },     { NAN, "----" } };
  char text[2 * FB_SEGMENTS_MOST];

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fb_segments_spell (text, 4, cases[i].value, 2);
      g_assert_cmpstr (text, ==, cases[i].text);
    }
}

static void
test_blinks_only_unacknowledged (void)
{
  static const char *const types[] = { "Annunciator", "Readout" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    for (int state = 0; state < 32; state++)
      {
        g_autoptr (FbInstrument) self = fb_specimen_new (types[i], "alarm:0");
        g_autoptr (cairo_surface_t) bright = NULL;
        g_autoptr (cairo_surface_t) dark = NULL;
        gboolean blinks = (state & 2) && !(state & 12);

        fb_specimen_feed (self, "alarm", state, FB_LIVE_GOOD);
        bright = fb_specimen_draw (self, &LOOK, 140, 60);
        dark = fb_specimen_draw (self, &(FbPanelLook){ .blink = TRUE }, 140, 60);
        g_assert_cmpint (fb_specimen_count_differences (bright, dark, 0) > 0, ==, blinks);
        g_assert_cmpint (fb_instrument_is_blinking (self), ==, blinks);
      }
}

static void
test_follows (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new (
      "Rectangle",
      "thickness=0|colour=red|colours=5=#0000ff;9=green|colour_by:0|visible:1|turn_by:0|turn_gain=9");
  g_autoptr (FbInstrument) level =
      fb_specimen_new ("Rectangle", "thickness=0|fill_colour=#0000ff|fill_by:0|fill_high=8");
  g_autoptr (FbInstrument) words = fb_specimen_new ("Text", "label=Step {}|texts=10=Done|text_by:3");

  fb_instrument_place (self, (FbRect){ 100, 100, 120, 80 }, 0);
  g_assert_cmpint (show (self, "colour_by", 4.9).count, ==, 0);
  g_assert_cmpint (show (self, "colour_by", 9).count, ==, 0);
  g_assert_cmpint (show (self, "colour_by", 5).count, ==, 120 * 80);
  g_assert_true (fb_rect_equal (show (self, "turn_by", 10).box, (FbRect){ 120, 80, 80, 120 }));
  g_assert_true (fb_instrument_contains (self, (FbPoint){ 160, 85 }) &&
                 !fb_instrument_contains (self, (FbPoint){ 105, 140 }));
  g_assert_cmpint (show (self, "visible", 0).count, ==, 0);
  fb_specimen_feed (self, "visible", 0, FB_LIVE_BAD);
  g_assert_cmpint (find_blue (self, &LOOK).count, >, 0);

  g_assert_true (fb_rect_equal (show (level, "fill_by", 2).box, (FbRect){ 0, 60, 120, 20 }));
  g_assert_cmpstr (fb_instrument_get_label (words), ==, "Step 3");
  fb_specimen_feed (words, "text_by", 12, FB_LIVE_GOOD);
  g_assert_cmpstr (fb_instrument_get_label (words), ==, "Done");
}

static void
test_markers_stay_put (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("Rectangle", "colour=none|outline=none|alarm:1|visible:1");
  g_autoptr (cairo_surface_t) upright = NULL;

  fb_specimen_feed (self, "visible", 1, FB_LIVE_OVERRIDDEN);
  fb_instrument_place (self, (FbRect){ 20, 20, 80, 80 }, 0);
  upright = fb_specimen_draw (self, &LOOK, 120, 120);
  for (int angle = 90; angle < 360; angle += 90)
    {
      g_autoptr (cairo_surface_t) turned = NULL;

      fb_instrument_place (self, (FbRect){ 20, 20, 80, 80 }, angle);
      turned = fb_specimen_draw (self, &LOOK, 120, 120);
      g_assert_cmpint (fb_specimen_count_differences (upright, turned, 24), ==, 0);
    }
}

static void
test_damage (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("Readout", "value:1");
  g_autoptr (FbPanelPicture) picture = fb_panel_picture_new ();
  FbPanelViewport viewport = { 400, 300, 10, 20, 2 };
  const GArray *damage = fb_panel_picture_get_damage (picture);

  fb_panel_picture_update (picture, &self, 1, &LOOK, &viewport);
  g_assert_true (damage->len == 1 &&
                 fb_rect_equal (g_array_index (damage, FbRect, 0), (FbRect){ -10, -20, 400, 300 }));
  fb_specimen_feed (self, "value", 2, FB_LIVE_GOOD);
  fb_panel_picture_update (picture, &self, 1, &LOOK, &viewport);
  g_assert_true (damage->len == 1 &&
                 fb_rect_equal (g_array_index (damage, FbRect, 0), (FbRect){ -1, -1, 282, 122 }));
  fb_specimen_feed (self, "value", 2, FB_LIVE_GOOD);
  g_assert_false (fb_panel_picture_update (picture, &self, 1, &LOOK, &viewport));
}

/* Overlapping instruments change, move, swap and go. Each time, the kept picture is what a new one would be.
 */
static void
test_picture (void)
{
  static const char *const types[] = { "RoundMeter", "Lamp", "Readout", "Rectangle", "BarIndicator" };
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_instrument_free);
  g_autoptr (FbPanelPicture) kept = fb_panel_picture_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  FbPanelViewport viewport = { 400, 300, 0, 0, 1.25, 0x808080ff };

  for (int i = 0; i < 20; i++)
    {
      g_ptr_array_add (all, fb_specimen_new (types[i % G_N_ELEMENTS (types)], "visible:1"));
      fb_instrument_place (all->pdata[i], (FbRect){ i * 13, i * 37 % 190, 70, 50 }, 0);
    }
  for (int round = 0; round < 36; round++)
    {
      g_autoptr (FbPanelPicture) fresh = fb_panel_picture_new ();
      int pick = g_rand_int_range (dice, (int) all->len - 6, (int) all->len);
      FbInstrument *one = all->pdata[pick];

      if (round % 6 == 0)
        fb_instrument_place (one, (FbRect){ round * 7.3, 90, 60, 60 }, round * 5);
      else if (round % 6 == 1)
        fb_specimen_feed (one, "visible", 0, FB_LIVE_GOOD);
      else if (round % 6 == 2)
        g_ptr_array_add (all, g_ptr_array_steal_index (all, pick));
      else if (round % 6 == 3)
        g_ptr_array_remove_index (all, pick);
      else if (round % 6 == 4)
        g_assert_true (fb_instrument_set (one, "colour", "violet", NULL));
      else
        viewport.x -= 3;
      fb_panel_picture_update (kept, (FbInstrument **) all->pdata, (int) all->len, &LOOK, &viewport);
      fb_panel_picture_update (fresh, (FbInstrument **) all->pdata, (int) all->len, &LOOK, &viewport);

      /* Cairo smooths an edge a little differently where a clip cuts it. */
      g_assert_cmpint (fb_specimen_count_differences (fb_panel_picture_get_surface (kept),
                                                      fb_panel_picture_get_surface (fresh), 24),
                       ==, 0);
    }
}

/* Writing starts a little inside the face, and an alarm must leave it as it is. */
static void
test_marker_clears_writing (void)
{
  static const char *const TYPES[] = { "Text", "Trend", "BarChart", "PanelButton", "Lamp", "PushButton" };

  for (guint i = 0; i < G_N_ELEMENTS (TYPES); i++)
    {
      g_autoptr (FbInstrument) self = fb_specimen_new (TYPES[i], "label=Master fuel trip|alarm:0");
      FbInstrumentSize size = fb_instrument_get_descriptor (self)->size;
      g_autoptr (cairo_surface_t) quiet = NULL;
      g_autoptr (cairo_surface_t) marked = NULL;

      fb_instrument_place (self, (FbRect){ 20, 20, size.width, size.height }, 0);
      quiet = fb_specimen_draw (self, &LOOK, SIDE, SIDE);
      fb_specimen_feed (self, "alarm", FB_LIVE_ALARM_ACTIVE, FB_LIVE_GOOD);
      marked = fb_specimen_draw (self, &LOOK, SIDE, SIDE);

      g_assert_cmpint (fb_specimen_count_differences (quiet, marked, 0), >, 0);
      for (int y = 24; y < 20 + size.height; y++)
        for (int x = 24; x < 20 + size.width; x++)
          g_assert_cmphex (fb_specimen_get_pixel (quiet, x, y), ==, fb_specimen_get_pixel (marked, x, y));
    }
}

static void
test_window_without_label (void)
{
  g_autoptr (FbInstrument) bare = fb_specimen_new ("Annunciator", "alarm=@LAH");
  g_autoptr (FbInstrument) labelled = fb_specimen_new ("Annunciator", "alarm=@LAH|label=LAH");
  g_autoptr (cairo_surface_t) one = fb_specimen_draw (bare, &LOOK, SIDE, SIDE);
  g_autoptr (cairo_surface_t) other = fb_specimen_draw (labelled, &LOOK, SIDE, SIDE);

  g_assert_cmpint (fb_specimen_count_differences (one, other, 0), ==, 0);
}

static cairo_surface_t *
draw_trend (const char *settings, double low, double high)
{
  g_autoptr (FbPen) pen = fb_specimen_new_pen (0, 50, 5);
  g_autoptr (FbInstrument) self = fb_specimen_new ("Trend", settings);
  FbPanelLook look = LOOK;
  cairo_surface_t *image;
  int value;

  look.now_us = FB_SPECIMEN_NOW_US;
  pen->low = low;
  pen->high = high;
  g_assert_true (fb_instrument_type_find_property (fb_instrument_get_descriptor (self), "value", &value));
  fb_instrument_set_pens (self, value, &pen, 1);
  image = fb_specimen_draw (self, &look, SIDE, SIDE);
  g_assert_true (pen->low == low && pen->high == high);
  return image;
}

static void
test_trend_range (void)
{
  g_autoptr (cairo_surface_t) wide = draw_trend ("value:50", 0, 1000);
  g_autoptr (cairo_surface_t) narrow = draw_trend ("value:50", 40, 60);
  g_autoptr (cairo_surface_t) narrowed = draw_trend ("value:50|low=40|high=60", 0, 1000);

  g_assert_cmpint (fb_specimen_count_differences (narrowed, wide, 0), >, 0);
  g_assert_cmpint (fb_specimen_count_differences (narrowed, narrow, 0), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/indicate/needle", test_needle);
  g_test_add_func ("/indicate/straight-scales", test_straight_scales);
  g_test_add_func ("/indicate/deviation-bar", test_deviation_bar);
  g_test_add_func ("/indicate/figures", test_figures);
  g_test_add_func ("/indicate/blinks-only-unacknowledged", test_blinks_only_unacknowledged);
  g_test_add_func ("/indicate/follows", test_follows);
  g_test_add_func ("/indicate/markers-stay-put", test_markers_stay_put);
  g_test_add_func ("/indicate/marker-clears-writing", test_marker_clears_writing);
  g_test_add_func ("/indicate/window-without-label", test_window_without_label);
  g_test_add_func ("/indicate/trend-range", test_trend_range);
  g_test_add_func ("/indicate/damage", test_damage);
  g_test_add_func ("/indicate/picture", test_picture);
  return g_test_run ();
}
