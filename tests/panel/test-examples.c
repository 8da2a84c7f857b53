/* The examples' panels are sound, and their alarms come as their notes say. */
#include "canvas/panel/fb-panel-types.h"
#include "engine/query/fb-advice.h"
#include "tests/engine/fb-rig.h"

enum
{
  ACTIVE = 1,
  NEW = 2,
  FIRST_OUT = 16,
};

static FbRig *
open_example (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "examples", name, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return fb_rig_new (text);
}

static void
push (FbRig *rig, const char *button, const char *then)
{
  fb_rig_do (rig, "press %s\nlift %s\nadvance %s", button, button, then);
}

static void
assert_quiet (FbRig *rig)
{
  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 0);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_sound_and_quiet (gconstpointer name)
{
  g_autoptr (FbRig) rig = open_example (name);
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (FbPanelTypes) types = fb_panel_types_new (model);
  g_autoptr (GArray) advice = fb_model_list_advice (model);
  g_autofree char *slip =
      advice->len ? fb_advice_dup_text (&g_array_index (advice, FbAdvice, 0), model) : NULL;
  int n_instruments = 0, n_alarms = 0;

  g_assert_cmpstr (slip, ==, NULL);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      g_auto (GStrv) problems = fb_panel_types_list_problems (types, item);

      g_assert_cmpstr (problems[0], ==, NULL);
      n_instruments += item->kind == FB_ITEM_INSTRUMENT;
      n_alarms += item->kind == FB_ITEM_ALARM;
    }
  g_assert_cmpint (MIN (n_instruments, n_alarms), >, 0);

  fb_rig_do (rig, "advance 70s");
  assert_quiet (rig);
}

static void
test_steam_has_every_instrument (void)
{
  g_autoptr (FbRig) rig = open_example ("steam.fbs");
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_INSTRUMENT)
      g_hash_table_add (used, (gpointer) fb_item_get_property (item, FB_TYPE_KEY));

  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    g_assert_cmpstr (g_hash_table_lookup (used, (*type)->name), ==, (*type)->name);
  g_assert_true (g_hash_table_contains (used, "@Starter"));
  g_assert_true (g_hash_table_contains (used, "@GaugeGlass"));
}

/* At rest the feed equals the steam, of which the turbine takes 2.5 t/h and 4.6875 more for each MW. */
static void
assert_at_load (FbRig *rig, double power, double tolerance)
{
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "JT-301"), power, tolerance);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FT-101"), 2.5 + 4.6875 * power, 5 * tolerance);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "PT-201"), 4, tolerance);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "LT-101"), 0, 100 * tolerance);
}

static void
test_steam_takes_load (void)
{
  g_autoptr (FbRig) rig = open_example ("steam.fbs");

  for (int i = 0; i < 60; i++)
    {
      fb_rig_do (rig, "advance 1s");
      assert_at_load (rig, 8, 1e-9);
    }
  fb_rig_do (rig, "write LOAD 10\nadvance 15min");
  assert_at_load (rig, 10, 0.01);
  assert_quiet (rig);
}

/* The bearing goes from 55 °C towards 130 with a lag of 30 s: it passes 75 at 9.3 s, and 90 at 18.9 s. */
static FbRig *
lose_feed_pump (void)
{
  FbRig *rig = open_example ("steam.fbs");

  fb_rig_do (rig, "write A-COOLING false\nadvance 9s");
  assert_quiet (rig);
  fb_rig_do (rig, "advance 9s");
  g_assert_cmpfloat (fb_rig_get (rig, "TAH-10A"), ==, ACTIVE | NEW);
  g_assert_cmpfloat (fb_rig_get (rig, "FP-A.running"), ==, 1);
  fb_rig_do (rig, "advance 2s");
  g_assert_cmpfloat (fb_rig_get (rig, "A-TRIP"), ==, ACTIVE | NEW);

  push (rig, "B-START", "1s");
  g_assert_cmpfloat (fb_rig_get (rig, "FP-B.running"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "FP-B.blocked_by"), ==, 1);
  fb_rig_do (rig, "write B-SUCTION true");
  return rig;
}

static void
test_steam_is_saved (void)
{
  g_autoptr (FbRig) rig = lose_feed_pump ();

  fb_rig_do (rig, "advance 1min");
  push (rig, "B-START", "20min");
  g_assert_cmpfloat (fb_rig_get (rig, "MFT"), ==, 0);
  assert_at_load (rig, 8, 0.01);
}

static void
test_steam_trips_and_recovers (void)
{
  g_autoptr (FbRig) rig = lose_feed_pump ();

  fb_rig_do (rig, "advance 2min");
  g_assert_cmpfloat (fb_rig_get (rig, "LALL-101"), ==, ACTIVE | NEW | FIRST_OUT);
  g_assert_cmpfloat (fb_rig_get (rig, "BOILER-TRIP"), ==, ACTIVE | NEW);
  g_assert_cmpfloat (fb_rig_get (rig, "FT-201"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "JT-301"), ==, 0);
  push (rig, "MFT-RESET", "1s");
  g_assert_cmpfloat (fb_rig_get (rig, "MFT"), ==, 1);

  push (rig, "B-START", "1min");
  push (rig, "MFT-RESET", "1s");
  push (rig, "FUEL-OPEN", "5s");
  push (rig, "TG-RUN", "20min");
  assert_at_load (rig, 8, 0.01);
}

static void
test_interlock_first_out (void)
{
  g_autoptr (FbRig) rig = open_example ("interlock.fbs");

  fb_rig_do (rig, "advance 3s");
  push (rig, "START", "5min");
  assert_quiet (rig);

  fb_rig_do (rig, "write JAM true\nadvance 2s");
  g_assert_cmpfloat (fb_rig_get (rig, "OVERCURRENT"), ==, NEW | FIRST_OUT);
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR-TRIP"), ==, ACTIVE | NEW);
}

int
main (int argc, char **argv)
{
  static const char *const NAMES[] = { "tank.fbs", "servo.fbs", "interlock.fbs", "quadtank.fbs",
                                       "steam.fbs" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (NAMES); i++)
    {
      g_autofree char *path = g_strconcat ("/examples/sound-and-quiet/", NAMES[i], NULL);

      g_test_add_data_func (path, NAMES[i], test_sound_and_quiet);
    }
  g_test_add_func ("/examples/steam/has-every-instrument", test_steam_has_every_instrument);
  g_test_add_func ("/examples/steam/takes-load", test_steam_takes_load);
  g_test_add_func ("/examples/steam/is-saved", test_steam_is_saved);
  g_test_add_func ("/examples/steam/trips-and-recovers", test_steam_trips_and_recovers);
  g_test_add_func ("/examples/interlock/first-out", test_interlock_first_out);
  return g_test_run ();
}
