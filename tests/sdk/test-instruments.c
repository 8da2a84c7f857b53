/* Instruments that a library brings. */
#include "canvas/panel/fb-panel-scene.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/sdk/fb-instrument-check.h"
#include "tests/engine/fb-rig.h"
#include "tests/instruments/fb-specimen.h"

#define RED 0xffff0000

static const FbPanelLook LOOK = { 0 };

static const char *
name_first_part (FbPanelScene *scene)
{
  fb_panel_scene_update (scene);
  return fb_instrument_get_descriptor (fb_panel_scene_get_parts (scene)->pdata[0])->name;
}

static void
load (void)
{
  g_autoptr (GError) error = NULL;

  fb_libraries_load_file (DIALS, &error);
  g_assert_no_error (error);
  fb_panel_list_instruments ();
}

/* It must be the first to load the library. */
static void
test_placeholder (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var X\npanel P\ninstrument D ArcDial panel=P value=@X high=5");
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (FbPanelScene) scene = fb_panel_scene_new (model, fb_model_find (model, "P")->id);

  g_assert_cmpstr (name_first_part (scene), ==, "Broken");
  fb_rig_do (rig, "rename X Y");
  load ();
  g_assert_cmpstr (name_first_part (scene), ==, "ArcDial");
  g_assert_cmpstr (fb_instrument_get_binding (fb_panel_scene_get_parts (scene)->pdata[0], 0), ==, "Y");
  g_assert_cmpfloat (fb_instrument_get_number (fb_panel_scene_get_parts (scene)->pdata[0], 1), ==, 5);
}

static guint32
draw_pixel (const char *type, const char *settings, int x, int y)
{
  g_autoptr (FbInstrument) instrument = fb_specimen_new (type, settings);
  g_autoptr (cairo_surface_t) image = fb_specimen_draw (instrument, &LOOK, 140, 140);

  return fb_specimen_get_pixel (image, x, y);
}

/* The top of the arc is half way. */
static void
test_draws (void)
{
  load ();
  g_assert_cmphex (draw_pixel ("ArcDial", "value:55|colour=#ff0000", 60, 14), ==, RED);
  g_assert_cmphex (draw_pixel ("ArcDial", "value:45|colour=#ff0000", 60, 14) >> 24, ==, 0x40);
  g_assert_cmphex (draw_pixel ("ArcDial", "value:45|high=80|colour=#ff0000", 60, 14), ==, RED);
}

static void
test_careless_calls (void)
{
  load ();
  g_assert_cmphex (draw_pixel ("Stepper", "value:1|colour=#ff0000", 40, 35), ==, RED);
  g_assert_cmphex (draw_pixel ("Stepper", "value:1|colour=#ff0000", 40, 45), ==, 0);
}

static FbOperation
click (double x)
{
  g_autoptr (FbInstrument) stepper = fb_specimen_new ("Stepper", "value:5");

  fb_instrument_operate (stepper, (FbTouch){ FB_TOUCH_PRESS, { x, 20 } });
  return fb_instrument_operate (stepper, (FbTouch){ FB_TOUCH_RELEASE, { x, 20 } });
}

static void
test_click (void)
{
  load ();
  g_assert_cmpint (click (100).kind, ==, FB_OPERATION_WRITE);
  g_assert_cmpfloat (click (100).value, ==, 6);
  g_assert_cmpfloat (click (10).value, ==, 4);
  g_assert_cmpint (click (60).kind, ==, FB_OPERATION_NONE);
}

static void
draw_nothing (const FbDrawing *drawing)
{
}

static void
test_bad_entries (void)
{
  static const struct
  {
    FbInstrumentField field;
    double width;
    const char *word;
  } cases[] = {
    { { FB_FIELD_TEXT, "words", "Words" }, 10, NULL },
    { { FB_FIELD_TEXT, "words", "Words" }, NAN, "width" },
    { { FB_FIELD_TEXT, "size", "Size" }, 10, "key" },
    { { FB_FIELD_TEXT, "two words", "Words" }, 10, "key" },
    { { FB_FIELD_TEXT, "words" }, 10, "label" },
    { { FB_FIELD_NUMBER, "high", "High", .preset = "lots" }, 10, "preset" },
    { { FB_FIELD_TARGET, "value", "Value" }, 10, "click" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      FbInstrumentEntry entry = { "A", "A", "A", NULL, cases[i].width, 10, { cases[i].field }, draw_nothing };
      g_autofree char *fault =
          fb_instrument_entries_find_fault ((const FbInstrumentEntry *[]){ &entry, NULL });

      g_assert_true (cases[i].word ? fault && strstr (fault, cases[i].word) : !fault);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/c-instruments/placeholder", test_placeholder);
  g_test_add_func ("/c-instruments/draws", test_draws);
  g_test_add_func ("/c-instruments/careless-calls", test_careless_calls);
  g_test_add_func ("/c-instruments/click", test_click);
  g_test_add_func ("/c-instruments/bad-entries", test_bad_entries);
  return g_test_run ();
}
