/* The examples do what their notes say, and their sheets can be read. */
#include "canvas/diagram/fb-hit.h"
#include "tests/canvas/fb-sheet-rig.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

static FbRig *
open_example (const char *name)
{
  g_autofree char *text = fb_read_example (name);

  return fb_rig_new (text);
}

static void
test_tank (void)
{
  g_autoptr (FbRig) rig = open_example ("tank.fbs");
  double root = (-0.5 + sqrt (0.25 + 4 * 1.2)) / 2; /* the balance is 1.2 - h = 0.5 sqrt(h) */

  fb_rig_do (rig, "advance 1min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "LT-101"), root * root, 1e-4);

  fb_rig_do (rig, "module PID PID sp=SETPOINT pv=LT-101\nconnect PID.out DEMAND.in\nadvance 15s\n"
                  "set PID.kp 150\nadvance 5s\nset PID.ti 10\nadvance 45s");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "LT-101"), 1.2, 0.005);
}

static void
test_tank_as_told (void)
{
  g_autoptr (FbRig) rig = open_example ("tank.fbs");
  double highest = 0;

  fb_rig_do (rig, "advance 30s\nmodule PID PID sp=SETPOINT pv=LT-101 kp=150 low=0 high=100\n"
                  "connect PID.out DEMAND.in\ndelete ERROR GAIN\nadvance 10s\nset PID.ti 10\nadvance 40s");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "LT-101"), 1.2, 0.005);

  /* The open drain takes more than the valve can give. A wound-up integral would then fill the tank to 2 m.
   */
  fb_rig_do (rig, "write DRAIN 100\nadvance 2min\nwrite DRAIN 50");
  for (int second = 0; second < 90; second++)
    {
      fb_rig_do (rig, "advance 1s");
      highest = MAX (highest, fb_rig_get (rig, "LT-101"));
    }
  g_assert_cmpfloat (highest, <, 1.6);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "LT-101"), 1.2, 0.005);
}

static double
measure_swing (FbRig *rig)
{
  double low = INFINITY, high = -INFINITY;

  for (int i = 0; i < 50; i++)
    {
      fb_rig_do (rig, "advance 2ms");
      low = MIN (low, fb_rig_get (rig, "POSITION"));
      high = MAX (high, fb_rig_get (rig, "POSITION"));
    }
  return high - low;
}

static void
test_servo (void)
{
  g_autoptr (FbRig) rig = open_example ("servo.fbs");
  double swing;

  fb_rig_do (rig, "advance 500ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "POSITION"), 0.2, 1e-4);
  fb_rig_do (rig, "advance 600ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "POSITION"), 0, 1e-4);

  fb_rig_do (rig, "set AMP.k 150\nadvance 150ms");
  swing = measure_swing (rig);
  g_assert_cmpfloat (swing, >, 0.005);
  g_assert_cmpfloat (measure_swing (rig), <, swing);

  /* It hunts long after a step, but no further than the valve's 5 m/s takes it; and it recovers. */
  fb_rig_do (rig, "set AMP.k 300\nadvance 12200ms");
  swing = measure_swing (rig);
  g_assert_true (swing > 0.02 && swing < 0.25);
  fb_rig_do (rig, "set AMP.k 50\nadvance 1200ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "POSITION"), 0.2, 1e-4);
}

static void
press (FbRig *rig, const char *button)
{
  fb_rig_do (rig, "write %s true\nadvance 200ms\nwrite %s false\nadvance 200ms", button, button);
}

static void
test_interlock (void)
{
  g_autoptr (FbRig) rig = open_example ("interlock.fbs");

  press (rig, "START");
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR"), ==, 0);
  fb_rig_do (rig, "advance 2s");
  press (rig, "START");
  press (rig, "JAM");
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR"), ==, 1);

  fb_rig_do (rig, "write JAM true\nadvance 2s\nwrite JAM false");
  press (rig, "START");
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "FAN"), ==, 1);
  fb_rig_do (rig, "advance 5s");
  g_assert_cmpfloat (fb_rig_get (rig, "FAN"), ==, 0);

  press (rig, "RESET");
  press (rig, "START");
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR"), ==, 1);
  press (rig, "STOP");
  g_assert_cmpfloat (fb_rig_get (rig, "MOTOR"), ==, 0);
}

static gboolean
is_under_link (FbSheet *sheet, const GPtrArray *blocks, const FbPin *own, FbRect words)
{
  for (guint i = 0; i < blocks->len && !fb_rect_is_empty (words); i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (pin != own && !pin->is_output &&
            fb_rect_meets (fb_scene_get_link (sheet->scene, pin), fb_rect_grow (words, -2)))
          return TRUE;
    }
  return FALSE;
}

static void
check_words (FbSheet *sheet)
{
  g_autoptr (GPtrArray) blocks = fb_sheet_list_blocks (sheet);

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (pin->is_output && !fb_pin_is_fluid (pin) &&
            (fb_label_is_covered (sheet->scene, pin) ||
             is_under_link (sheet, blocks, pin, fb_pin_get_label (pin)) ||
             is_under_link (sheet, blocks, pin, fb_pin_get_tag (pin)) ||
             is_under_link (sheet, blocks, pin, fb_pin_get_link (pin))))
          {
            g_test_message ("An output of %s is covered", fb_model_get (sheet->model, block->id)->name);
            g_test_fail ();
          }
    }
}

static void
test_plant_is_legible (gconstpointer name)
{
  g_autofree char *text = fb_read_example (name);
  g_auto (GStrv) parts = g_strsplit (text, "\nsaved ", 2);
  g_autoptr (FbSheet) sheet = fb_sheet_new (parts[0]);

  check_words (sheet);
  for (const FbItem *item = NULL; (item = fb_model_next (sheet->model, item));)
    if (item->kind == FB_ITEM_SHEET)
      {
        fb_sheet_turn_to (sheet, item->name);
        check_words (sheet);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/tank", test_tank);
  g_test_add_func ("/examples/tank-as-told", test_tank_as_told);
  g_test_add_func ("/examples/servo", test_servo);
  g_test_add_func ("/examples/interlock", test_interlock);
  g_test_add_data_func ("/examples/waterworks-is-legible", "waterworks.fbs", test_plant_is_legible);
  g_test_add_data_func ("/examples/boiler-is-legible", "boiler.fbs", test_plant_is_legible);
  g_test_add_data_func ("/examples/pressshop-is-legible", "pressshop.fbs", test_plant_is_legible);
  return g_test_run ();
}
