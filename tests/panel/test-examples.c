/* The examples' panels are sound, and their alarms come as their notes say. */
#include "canvas/panel/fb-panel-types.h"
#include "engine/query/fb-advice.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

enum
{
  ACTIVE = 1,
  NEW = 2,
  SUPPRESSED = 8,
  FIRST_OUT = 16,
};

static FbRig *
open_example (const char *name)
{
  g_autofree char *text = fb_read_example (name);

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
test_boiler_takes_load_quietly (void)
{
  g_autoptr (FbRig) rig = open_example ("boiler.fbs");

  fb_rig_do (rig, "write LOAD-SP 60\nadvance 15min\nwrite LOAD-SP 30\nadvance 20min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "JI-401"), 30, 0.5);
  assert_quiet (rig);
}

/* A trip shows its cause, and does not bury it under what follows. */
static void
test_boiler_first_out (void)
{
  static const char *const SHOWN[] = { "PUMP-A-TRIP", "PUMP-B-TRIP",  "LAL-101", "LALL-101",
                                       "BOILER-TRIP", "TURBINE-TRIP", NULL };
  g_autoptr (FbRig) rig = open_example ("boiler.fbs");
  const FbModel *model = fb_rig_get_model (rig);

  fb_rig_do (rig, "write FP-A-FAULT true\nwrite FP-B-FAULT true\nadvance 10min");
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_ALARM)
      {
        int state = (int) fb_rig_get (rig, item->name);

        g_test_message ("%s is %d", item->name, state);
        g_assert_cmpint (state && !(state & SUPPRESSED), ==, g_strv_contains (SHOWN, item->name));
        g_assert_cmpint ((state & FIRST_OUT) != 0, ==, g_str_equal (item->name, "LALL-101"));
      }
}

/* The air flow dies away and the level shrinks past its limit, but neither is the cause. */
static void
test_boiler_alarms_one_cause (void)
{
  g_autoptr (FbRig) rig = open_example ("boiler.fbs");

  fb_rig_do (rig, "write FD-FAN-FAULT true\nadvance 1min");
  g_assert_cmpfloat (fb_rig_get (rig, "FAN-LOST"), ==, ACTIVE | NEW | FIRST_OUT);
  g_assert_cmpfloat (fb_rig_get (rig, "TRIP-AIR"), ==, 1);
  g_assert_cmpfloat (fb_rig_get (rig, "FALL-202"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "LALL-101"), ==, 0);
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
  static const char *const NAMES[] = { "tank.fbs",   "servo.fbs",      "interlock.fbs", "quadtank.fbs",
                                       "boiler.fbs", "waterworks.fbs", "pressshop.fbs" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (NAMES); i++)
    {
      g_autofree char *path = g_strconcat ("/examples/sound-and-quiet/", NAMES[i], NULL);

      g_test_add_data_func (path, NAMES[i], test_sound_and_quiet);
    }
  g_test_add_func ("/examples/boiler/takes-load-quietly", test_boiler_takes_load_quietly);
  g_test_add_func ("/examples/boiler/first-out", test_boiler_first_out);
  g_test_add_func ("/examples/boiler/alarms-one-cause", test_boiler_alarms_one_cause);
  g_test_add_func ("/examples/interlock/first-out", test_interlock_first_out);
  return g_test_run ();
}
