/* The boiler unit does what docs/boiler.md says. */
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

/* Expected figures are from the IF97 of the Python package iapws 1.5.2. These are the enthalpies of steam at
 * 8.2 MPa and 510 °C, and of water at 1 MPa and 160 °C. */
#define H_MAIN_STEAM 3421.770
#define H_DEAERATOR 675.797

/* The steam at which Stodola's law and the expansion to 8 kPa give each load, after the bled steam, the
 * friction and the generator's loss. */
typedef struct
{
  double power, steam;
} Load;

static const Load HALF = { 30, 34.418 }, OPENING = { 45, 49.148 }, FULL = { 60, 63.458 };

/* The inputs of BOILER-TRIPS. */
enum
{
  BY_HAND = 1,
  LEVEL_LOW,
  LEVEL_HIGH,
  PRESSURE_HIGH,
  FAN_STOPPED,
  AIR_LOW,
  FLAME_LOST,
  STEAM_HOT,
  TURBINE_TRIPPED
};

#define assert_near(rig, tag, value, tolerance)                                                              \
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), value, tolerance)
#define assert_is(rig, tag, value) g_assert_cmpfloat (fb_rig_get (rig, tag), ==, value)

static FbRig *
open_unit (void)
{
  g_autofree char *script = fb_read_example ("boiler.fbs");
  FbRig *rig = fb_rig_new (script);

  fb_rig_do (rig, "reset");
  return rig;
}

static void
push (FbRig *rig, const char *button, const char *then)
{
  fb_rig_do (rig, "press %s\nlift %s\nadvance %s", button, button, then);
}

static void
assert_no_fault (FbRig *rig)
{
  const GPtrArray *faults = fb_rig_get_faults (rig);

  g_assert_cmpstr (faults->len > 0 ? faults->pdata[0] : NULL, ==, NULL);
}

static void
assert_quiet (FbRig *rig)
{
  const GPtrArray *alarms = fb_rig_get_alarm_events (rig);

  g_assert_cmpstr (alarms->len > 0 ? ((FbEvent *) alarms->pdata[0])->text : NULL, ==, NULL);
  assert_no_fault (rig);
}

/* Runs for @seconds, and fails if the level, the pressure or the temperature strays further than these. */
static void
assert_holds (FbRig *rig, int seconds, double mm, double mpa, double kelvin)
{
  for (int i = 0; i < seconds; i++)
    {
      fb_rig_do (rig, "advance 1s");
      assert_near (rig, "DRUM-LEVEL", 0, mm);
      assert_near (rig, "PI-301", 8.2, mpa);
      assert_near (rig, "TI-301", 510, kelvin);
      assert_is (rig, "MFT", FALSE);
    }
}

static void
assert_balanced (FbRig *rig, Load load, double share)
{
  double heat = load.steam * (H_MAIN_STEAM - H_DEAERATOR);
  double taken = 1000 * fb_rig_get (rig, "FLUE.walls") + fb_rig_get (rig, "FLUE.final") +
                 fb_rig_get (rig, "FLUE.primary") + fb_rig_get (rig, "FLUE.economiser");
  double pumped = fb_rig_get (rig, "PUMP-A.power") + fb_rig_get (rig, "PUMP-B.power");
  double oil = fb_rig_get (rig, "FI-201");
  double stack = 1.25 * (oil + fb_rig_get (rig, "FI-202")) * (fb_rig_get (rig, "FLUE.t_stack") - 30);

  assert_near (rig, "JI-401", load.power, share * load.power);
  assert_near (rig, "FI-301", load.steam, share * load.steam);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FI-101") + fb_rig_get (rig, "FI-302"), load.steam,
                                  share * load.steam);
  g_assert_cmpfloat_with_epsilon (taken + pumped, heat, share * heat);
  g_assert_cmpfloat_with_epsilon (taken + stack, 41000 * oil, share * heat);

  /* With 15 % of excess air, 0.15·13.8 kg is left over in each 1.15·13.8 + 1 kg of gas. */
  assert_near (rig, "AI-201", 20.9 * 0.15 * 13.8 / (1.15 * 13.8 + 1), 0.02);
}

/* Returns the seconds until the master fuel trip, which must come within @most. */
static int
await_trip (FbRig *rig, int most)
{
  int seconds = 0;

  for (; !fb_rig_get (rig, "MFT"); seconds++)
    {
      g_assert_cmpint (seconds, <, most);
      fb_rig_do (rig, "advance 1s");
    }
  return seconds;
}

/* If this or the next fails after a change to the unit, renew its snapshot as docs/boiler.md says. */
static void
test_snapshot_is_whole (void)
{
  g_autofree char *script = fb_read_example ("boiler.fbs");
  g_autoptr (FbRig) rig = open_unit ();
  int n_modules = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (rig), item));)
    if (fb_item_computes (item))
      {
        g_autofree char *line = g_strdup_printf ("\nstate %s ", item->name);

        g_assert_cmpstr (strstr (script, line) ? NULL : item->name, ==, NULL);
        n_modules++;
      }
  g_assert_cmpint (n_modules, >, 100);
  fb_rig_do (rig, "step");
  assert_quiet (rig);
}

static void
test_opens_steady (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  assert_holds (rig, 300, 1e-3, 1e-6, 1e-4);
  assert_balanced (rig, OPENING, 1e-4);
  assert_near (rig, "STEAM-HEADER.h", H_MAIN_STEAM, 1e-3);
  assert_quiet (rig);
}

static void
test_starts_calmly (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "reset cold");
  assert_holds (rig, 300, 1, 0.005, 0.3);
  assert_quiet (rig);
}

static void
test_follows_load (void)
{
  g_autoptr (FbRig) rig = open_unit ();
  const Load loads[] = { FULL, HALF, FULL };

  for (guint i = 0; i < G_N_ELEMENTS (loads); i++)
    {
      fb_rig_do (rig, "write LOAD-SP %.0f", loads[i].power);
      for (int j = 0; j < 150; j++)
        {
          assert_holds (rig, 10, 70, 0.2, 8);
          assert_near (rig, "JI-401", fb_rig_get (rig, "LOAD-RAMPED"), 1);
          g_assert_cmpfloat (fb_rig_get (rig, "AI-201"), >, 2);
        }
      assert_balanced (rig, loads[i], 2e-3);
    }
  assert_quiet (rig);
}

static void
test_standby_takes_over (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "write LOAD-SP 60\nadvance 20min\nwrite FP-A-FAULT true");
  assert_holds (rig, 300, 50, 0.1, 5);
  assert_is (rig, "FP-A.tripped", TRUE);
  assert_near (rig, "FLOW-A", 0, 1e-6);
  assert_near (rig, "FLOW-B", FULL.steam, 0.5);
  assert_no_fault (rig);
}

/* A pump that loses its suction does not trip, so only the header's pressure can call the other. */
static void
test_standby_answers_pressure (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "write HV-101A 0");
  assert_holds (rig, 300, 70, 0.1, 5);
  assert_is (rig, "FP-A.tripped", FALSE);
  assert_near (rig, "FLOW-B", OPENING.steam, 0.5);
  assert_no_fault (rig);
}

static void
test_operator_saves_it (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "write STANDBY-AUTO false\nwrite FP-A-FAULT true\nadvance 1min");
  assert_is (rig, "FP-B.running", FALSE);
  push (rig, "FP-B-START", "20min");
  assert_is (rig, "MFT", FALSE);
  assert_holds (rig, 10, 20, 0.02, 1);
  assert_no_fault (rig);
}

static void
test_one_transmitter_does_no_harm (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "set LT-101B.bias -300");
  assert_holds (rig, 60, 1, 0.01, 0.1);
  assert_is (rig, "LEVEL-DISAGREE", TRUE);
  fb_rig_do (rig, "set LT-101C.bias -300");
  await_trip (rig, 2);
  assert_is (rig, "BOILER-TRIPS.cause", LEVEL_LOW);
}

static void
restart (FbRig *rig)
{
  push (rig, "MFT-RESET", "1s");
  push (rig, "XV-201-OPEN", "5min");
  assert_is (rig, "FLAME", TRUE);
  push (rig, "TG-RUN", "3min");
  assert_is (rig, "ONLINE", TRUE);
  fb_rig_do (rig, "advance 35min");
  assert_is (rig, "MFT", FALSE);
  assert_holds (rig, 10, 10, 0.02, 1);
  assert_balanced (rig, OPENING, 5e-3);
  assert_no_fault (rig);
}

static void
test_loses_both_pumps (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  /* With no feed, 47 kg/s of water at 714 kg/m³ takes 76 s to lower 20 m² by 250 mm. The swell that follows
   * the loss of the cold feed adds to that. */
  fb_rig_do (rig, "write FP-A-FAULT true\nwrite FP-B-FAULT true");
  g_assert_cmpint (await_trip (rig, 130), >, 70);
  fb_rig_do (rig, "advance 1h");
  assert_is (rig, "BOILER-TRIPS.cause", LEVEL_LOW);
  assert_is (rig, "TURBINE-TRIPS.first2", TRUE);
  assert_near (rig, "FI-201", 0, 1e-6);
  assert_near (rig, "JI-401", 0, 1e-6);
  assert_no_fault (rig);

  push (rig, "MFT-RESET", "1s");
  assert_is (rig, "MFT", TRUE);
  fb_rig_do (rig, "write FP-A-FAULT false\nwrite FP-B-FAULT false");
  push (rig, "FP-A-RESET", "1s");
  push (rig, "FP-A-START", "5min");
  restart (rig);
}

static void
test_needs_a_purge (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  push (rig, "FD-FAN-STOP", "5min");
  push (rig, "FD-FAN-START", "40s");
  assert_is (rig, "PURGING", TRUE);
  push (rig, "MFT-RESET", "1min");
  assert_is (rig, "PURGED", TRUE);
  assert_is (rig, "BOILER-TRIPS.cause", FAN_STOPPED);
  restart (rig);
}

static void
test_survives_loss_of_grid (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  fb_rig_do (rig, "write GRID-FAULT true\nadvance 5min");
  assert_is (rig, "ONLINE", FALSE);
  assert_is (rig, "TG-TRIP", FALSE);
  assert_near (rig, "SI-401", 3000, 30);
  fb_rig_do (rig, "write GRID-FAULT false\nadvance 30min");
  assert_balanced (rig, OPENING, 2e-3);
  assert_no_fault (rig);
}

/* With the oil in manual, the boiler goes on raising the steam for 45 MW. */
static void
test_safety_valve_holds (void)
{
  g_autoptr (FbRig) rig = open_unit ();

  push (rig, "FIC-201/MAN", "1s");
  push (rig, "FIC-202/MAN", "1s");
  assert_holds (rig, 60, 1, 0.005, 0.3);
  fb_rig_do (rig, "set PV-302.stuck true\nwrite LOAD-SP 35\nadvance 15min");
  assert_is (rig, "MFT", FALSE);
  assert_is (rig, "SAFETY-OPEN", TRUE);
  assert_near (rig, "PI-102", 9.8, 0.1);
  fb_rig_do (rig, "set SAFETY.set 20");
  await_trip (rig, 900);
  assert_is (rig, "BOILER-TRIPS.cause", PRESSURE_HIGH);
  assert_no_fault (rig);
}

static void
test_first_out (void)
{
  static const struct
  {
    const char *upset;
    int cause;
  } cases[] = {
    { "write MFT-PUSH true", BY_HAND },       { "write TUBE-LEAK 1000", LEVEL_LOW },
    { "write HV-103 100", LEVEL_HIGH },       { "set FV-202.trip true", AIR_LOW },
    { "write OIL-PRESSURE 0.1", FLAME_LOST }, { "set TT-301.bias 30\nwrite HV-301 0", STEAM_HOT },
    { "write VACUUM 30", TURBINE_TRIPPED },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRig) rig = open_unit ();

      fb_rig_do (rig, "%s", cases[i].upset);
      await_trip (rig, 900);
      fb_rig_do (rig, "advance 2min");
      assert_is (rig, "BOILER-TRIPS.cause", cases[i].cause);
      assert_is (rig, "ONLINE", FALSE);
      assert_no_fault (rig);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/boiler/snapshot-is-whole", test_snapshot_is_whole);
  g_test_add_func ("/boiler/opens-steady", test_opens_steady);
  g_test_add_func ("/boiler/starts-calmly", test_starts_calmly);
  g_test_add_func ("/boiler/follows-load", test_follows_load);
  g_test_add_func ("/boiler/standby-takes-over", test_standby_takes_over);
  g_test_add_func ("/boiler/standby-answers-pressure", test_standby_answers_pressure);
  g_test_add_func ("/boiler/operator-saves-it", test_operator_saves_it);
  g_test_add_func ("/boiler/one-transmitter-does-no-harm", test_one_transmitter_does_no_harm);
  g_test_add_func ("/boiler/loses-both-pumps", test_loses_both_pumps);
  g_test_add_func ("/boiler/needs-a-purge", test_needs_a_purge);
  g_test_add_func ("/boiler/survives-loss-of-grid", test_survives_loss_of_grid);
  g_test_add_func ("/boiler/safety-valve-holds", test_safety_valve_holds);
  g_test_add_func ("/boiler/first-out", test_first_out);
  return g_test_run ();
}
