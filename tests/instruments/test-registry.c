/* What holds for every instrument. */
#include "tests/instruments/fb-specimen.h"
#include "widgets-lib/instruments/fb-panel-picture.h"

#include <string.h>

#define BORDER 90
#define CHINESE "一号锅炉给水泵出口母管压力调节阀位置反馈信号，超出量程时请立即通知值长并且切换到手动方式运行"

static const FbPanelLook LOOK = { .now_us = FB_SPECIMEN_NOW_US };

/* Binds every signal, and puts @words in every text. */
static FbInstrument *
new_bound (const FbInstrumentType *type, const char *words, FbPen *pen)
{
  FbInstrument *self = fb_instrument_new (type);

  g_assert_true (fb_instrument_set (self, "label", words, NULL));
  for (int i = 0; i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = &type->properties[i];

      if (property->kind == FB_TAKES_TEXT || property->kind >= FB_TAKES_SIGNAL)
        g_assert_true (
            fb_instrument_set (self, property->key, property->kind == FB_TAKES_TEXT ? words : "@T", NULL));
      if (property->past && pen)
        fb_instrument_set_pens (self, i, &pen, 1);
    }
  return self;
}

static void
feed_all (FbInstrument *self, double value, FbLiveState state)
{
  for (int i = FB_COMMON_FIRST; i < fb_instrument_get_descriptor (self)->n_properties; i++)
    if (fb_instrument_get_binding (self, i))
      fb_instrument_set_live (self, i, value, state);
}

/* Returns how many pixels it has inked. */
static int
check_inside (FbInstrument *self, double width, double height, const char *what)
{
  g_autoptr (cairo_surface_t) image = NULL;
  int columns = (int) width + 2 * BORDER, rows = (int) height + 2 * BORDER, inked = 0;
  FbRect room;

  fb_instrument_place (self, (FbRect){ BORDER, BORDER, width, height }, 0);
  room = fb_rect_grow (fb_instrument_get_extents (self), 1);
  image = fb_specimen_draw (self, &LOOK, columns, rows);
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      if (fb_specimen_get_pixel (image, x, y))
        {
          inked++;
          if (!fb_rect_contains (room, (FbPoint){ x + 0.5, y + 0.5 }))
            {
              g_test_fail_printf ("%s at %g×%g draws outside, at %d,%d", what, width, height, x - BORDER,
                                  y - BORDER);
              return inked;
            }
        }
  return inked;
}

static void
check_sizes (FbInstrument *self, const char *what)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (self);

  g_assert_cmpint (check_inside (self, type->size.width, type->size.height, what), >, 0);
  check_inside (self, type->least.width, type->least.height, what);
  check_inside (self, 300, 9, what);
  check_inside (self, 9, 300, what);
  check_inside (self, 1, 1, what);
  check_inside (self, 0, 0, what);
}

static void
test_stays_inside (gconstpointer data)
{
  static const double values[] = { 0, 1, 100, -1e6, 1e6, 1e308, -1e308, 1e-308, NAN, INFINITY, -INFINITY };
  static const char *const ranges[][2] = {
    { "5", "5" }, { "100", "-100" }, { "-1e15", "1e15" }, { "0", "1e-300" }
  };
  const FbInstrumentType *type = data;
  g_autoptr (FbPen) pen = fb_specimen_new_pen (0, 50, 500);
  g_autoptr (FbInstrument) bare = fb_instrument_new (type);
  g_autoptr (FbInstrument) self = new_bound (type, CHINESE, pen);

  check_inside (bare, type->size.width, type->size.height, "unbound");
  check_sizes (self, "with no value yet");
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *what = g_strdup_printf ("%g", values[i]);

      feed_all (self, values[i], FB_LIVE_GOOD);
      check_inside (self, type->size.width, type->size.height, what);
    }

  g_assert_true (fb_instrument_set (self, "alarm", "@A", NULL));
  feed_all (self, 3, FB_LIVE_BAD);
  check_sizes (self, "bad and in alarm");

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (fb_instrument_set (self, "low", ranges[i][0], NULL) &&
        fb_instrument_set (self, "high", ranges[i][1], NULL))
      check_inside (self, type->size.width, type->size.height, ranges[i][1]);
}

static cairo_surface_t *
draw_large (FbInstrument *self, const FbPanelLook *look)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (self);

  fb_instrument_place (self, (FbRect){ BORDER, BORDER, type->size.width, type->size.height }, 0);
  return fb_specimen_draw (self, look, (int) type->size.width + 2 * BORDER,
                           (int) type->size.height + 2 * BORDER);
}

static gboolean
labels_differ (const FbInstrumentType *type, const char *a, const char *b)
{
  g_autoptr (FbInstrument) one = new_bound (type, a, NULL);
  g_autoptr (FbInstrument) other = new_bound (type, b, NULL);
  g_autoptr (cairo_surface_t) first = draw_large (one, &LOOK);
  g_autoptr (cairo_surface_t) second = draw_large (other, &LOOK);

  return fb_specimen_count_differences (first, second, 0) > 0;
}

/* As markup, each pair would be the same. */
static void
test_markup_stays_text (gconstpointer data)
{
  gboolean has_words = labels_differ (data, "A", "B");

  g_assert_cmpint (labels_differ (data, "<b></b>A", "A"), ==, has_words);
  g_assert_cmpint (labels_differ (data, "&lt;", "&#60;"), ==, has_words);
}

/* Whatever a reader makes of colours, each state differs from the others in light and shade. */
static void
test_states_differ (gconstpointer data)
{
  g_autoptr (FbInstrument) self = new_bound (data, "A", NULL);
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);

  g_assert_true (fb_instrument_set (self, "visible", "@V", NULL));
  for (FbLiveState state = FB_LIVE_GOOD; state <= FB_LIVE_BROKEN; state++)
    {
      cairo_surface_t *image;
      cairo_t *cr;

      feed_all (self, 1, state);
      cr = cairo_create (image = draw_large (self, &LOOK));
      cairo_set_operator (cr, CAIRO_OPERATOR_HSL_SATURATION);
      cairo_set_source_rgb (cr, 0.5, 0.5, 0.5);
      cairo_paint (cr);
      cairo_destroy (cr);
      for (guint i = 0; i < images->len; i++)
        g_assert_cmpint (fb_specimen_count_differences (image, images->pdata[i], 60), >, 12);
      g_ptr_array_add (images, image);
    }
}

/* A still part that shows more than its pose owns up to would go stale in the picture. */
static void
test_picture_keeps_up (gconstpointer data)
{
  static const double values[] = { 0, 1, 2, 60, 3, NAN, 19, 0 };
  const FbInstrumentType *type = data;
  g_autoptr (FbPen) pen = fb_specimen_new_pen (0, 50, 30);
  g_autoptr (FbInstrument) self = new_bound (type, "A", pen);
  g_autoptr (FbPanelPicture) kept = fb_panel_picture_new ();
  FbPanelViewport viewport = { (int) type->size.width + 2 * BORDER, (int) type->size.height + 2 * BORDER,
                               BORDER, BORDER, 1 };
  FbPanelLook look = LOOK;

  g_assert_true (fb_instrument_set (self, "alarm", "@A", NULL));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (values); i++)
    {
      g_autoptr (FbPanelPicture) fresh = fb_panel_picture_new ();

      feed_all (self, values[i / 2], FB_LIVE_GOOD);
      look.blink = !look.blink;
      look.now_us += 300000;
      fb_panel_picture_update (kept, &self, 1, &look, &viewport);
      fb_panel_picture_update (fresh, &self, 1, &look, &viewport);
      g_assert_cmpint (fb_specimen_count_differences (fb_panel_picture_get_surface (kept),
                                                      fb_panel_picture_get_surface (fresh), 0),
                       ==, 0);
      g_assert_false (fb_panel_picture_update (kept, &self, 1, &look, &viewport));
    }
}

static void
test_descriptor (gconstpointer data)
{
  /* These belong to the `instrument` command. */
  static const char *const reserved[] = { "panel", "pos",    "size", "angle",  "z",
                                          "group", "locked", "desc", "system", NULL };
  static const FbDroppedTag tag = { "M.out", "Flow", "t/h", "M", NULL, FB_REAL, TRUE, -2.5, 1e22 / 1e10 };
  const FbInstrumentType *type = data;

  g_assert_true (fb_instrument_types_find (type->name) == type);
  g_assert_true (type->title && type->group && type->summary);
  g_assert_true (type->least.width <= type->size.width);
  g_assert_true (type->least.height <= type->size.height);
  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      g_autofree char *filled = fb_instrument_property_fill (property, &tag);
      int found;

      g_assert_nonnull (property->label);
      g_assert_false (g_strv_contains (reserved, property->key));
      g_assert_true (fb_instrument_type_find_property (type, property->key, &found) && (found == i || i < 0));
      g_assert_true (fb_instrument_property_check (property, property->preset, NULL));
      g_assert_true (fb_instrument_property_check (property, filled, NULL));
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc run;
  } tests[] = {
    { "descriptor", test_descriptor },
    { "stays-inside", test_stays_inside },
    { "markup-stays-text", test_markup_stays_text },
    { "states-differ", test_states_differ },
    { "picture-keeps-up", test_picture_keeps_up },
  };

  g_test_init (&argc, &argv, NULL);
  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
      {
        g_autofree char *path = g_strdup_printf ("/%s/%s", (*type)->name, tests[i].name);

        g_test_add_data_func (path, *type, tests[i].run);
      }
  return g_test_run ();
}
