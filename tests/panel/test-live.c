#include "tests/panel/fb-desk.h"

#define PLANT                                                                                                \
  "var LT unit=m flags=operator value=1\n"                                                                   \
  "module Clock Lag\n"                                                                                       \
  "panel P\n"                                                                                                \
  "instrument M RoundMeter panel=P pos=0,0 value=@LT\n"

static double
get_value (FbDesk *desk, const char *name)
{
  FbInstrument *part = fb_desk_part (desk, name, 0);

  return fb_instrument_get_number (part, fb_part_index (part, "value"));
}

static FbLiveState
get_state (FbDesk *desk, const char *name)
{
  return fb_instrument_get_worst_state (fb_desk_part (desk, name, 0));
}

static void
test_binding (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT);

  fb_desk_do (&desk, "write LT 1.25\nadvance 100ms");
  g_assert_cmpfloat (get_value (&desk, "M"), ==, 1.25);
  fb_desk_do (&desk, "rename LT 液位\nwrite 液位 2\nadvance 100ms");
  g_assert_cmpfloat (get_value (&desk, "M"), ==, 2);
  fb_desk_assert_problem (&desk, "M", NULL);

  fb_desk_do (&desk, "delete 液位");
  g_assert_cmpint (get_state (&desk, "M"), ==, FB_LIVE_BROKEN);
  g_assert_true (isnan (get_value (&desk, "M")));
  fb_desk_assert_problem (&desk, "M", "液位");

  fb_desk_do (&desk, "var 液位 value=7\nadvance 100ms");
  g_assert_cmpint (get_state (&desk, "M"), ==, FB_LIVE_GOOD);
  g_assert_cmpfloat (get_value (&desk, "M"), ==, 7);
}

static void
test_quality (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "module D Divide a=1 b=LT\nedit M value=@D.out");

  fb_desk_do (&desk, "write LT 4\nadvance 100ms");
  g_assert_cmpfloat (get_value (&desk, "M"), ==, 0.25);
  fb_desk_do (&desk, "write LT 0\nadvance 100ms");
  g_assert_cmpint (get_state (&desk, "M"), ==, FB_LIVE_BAD);
  fb_desk_do (&desk, "write LT 2\nadvance 100ms\ndisable D\nadvance 100ms");
  g_assert_cmpint (get_state (&desk, "M"), ==, FB_LIVE_DISABLED);
}

static void
assert_alarm (FbDesk *desk, const char *name, guint state, int priority)
{
  FbLiveAlarm alarm = fb_instrument_get_alarm (fb_desk_part (desk, name, 0), FB_COMMON_ALARM);

  g_assert_cmpuint (alarm.state, ==, state);
  if (state)
    g_assert_cmpint (alarm.priority, ==, priority);
}

static void
test_worst_alarm (void)
{
  const guint waiting = FB_LIVE_ALARM_ACTIVE | FB_LIVE_ALARM_UNACKNOWLEDGED;
  g_auto (FbDesk) desk = fb_desk_open (PLANT "alarm H LT kind=high limit=2 priority=3\n"
                                             "alarm HH LT kind=high-high limit=3 priority=1\n"
                                             "instrument Own RoundMeter panel=P value=@LT alarm=@H\n"
                                             "instrument Duct Pipe panel=P flow=@LT");

  g_assert_false (fb_desk_do (&desk, "advance 100ms"));
  g_assert_true (fb_desk_do (&desk, "write LT 2.5\nadvance 100ms"));
  assert_alarm (&desk, "M", waiting, 3);
  g_assert_true (fb_desk_do (&desk, "write LT 3.5\nadvance 100ms"));
  assert_alarm (&desk, "M", waiting, 1);
  assert_alarm (&desk, "Own", waiting, 3);
  assert_alarm (&desk, "Duct", 0, 0);

  g_assert_false (fb_desk_do (&desk, "ack\nadvance 100ms"));
  assert_alarm (&desk, "M", FB_LIVE_ALARM_ACTIVE, 1);
  fb_desk_do (&desk, "shelve HH 1min\nadvance 100ms");
  assert_alarm (&desk, "M", FB_LIVE_ALARM_ACTIVE, 3);

  fb_desk_do (&desk, "edit P mark_alarms=never");
  assert_alarm (&desk, "M", 0, 0);
  assert_alarm (&desk, "Own", FB_LIVE_ALARM_ACTIVE, 3);
  fb_desk_do (&desk, "edit P mark_alarms=\"\" style=hard\ninstrument Window Annunciator panel=P value=@LT");
  assert_alarm (&desk, "M", 0, 0);
  assert_alarm (&desk, "Own", FB_LIVE_ALARM_ACTIVE, 3);
  assert_alarm (&desk, "Window", FB_LIVE_ALARM_ACTIVE, 3);
  fb_desk_do (&desk, "edit P mark_alarms=always");
  assert_alarm (&desk, "M", FB_LIVE_ALARM_ACTIVE, 3);

  fb_desk_do (&desk, "delete H HH");
  assert_alarm (&desk, "M", 0, 0);
  g_assert_cmpint (get_state (&desk, "M"), ==, FB_LIVE_GOOD);
  g_assert_cmpint (get_state (&desk, "Own"), ==, FB_LIVE_BROKEN);
}

/* A port of an instance and the variable that it is wired to are one value. */
static void
test_alarm_through_port (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "composite C\nvar C/u port=input\nvar C/y port=output\n"
                                             "module C/G Gain in=u out=y\nmodule I C u=LT\n"
                                             "instrument Inner RoundMeter panel=P value=@I/G.out\n"
                                             "instrument Outer RoundMeter panel=P value=@I.y\n"
                                             "alarm A I.y kind=high limit=2 priority=2\n"
                                             "alarm B I/G.out kind=high limit=3 priority=1");

  for (int level = 2; level <= 3; level++)
    {
      g_string_printf (desk.text, "write LT %d.5\nadvance 200ms\nack\nadvance 100ms", level);
      fb_desk_do (&desk, "");
      assert_alarm (&desk, "Inner", FB_LIVE_ALARM_ACTIVE, 4 - level);
      assert_alarm (&desk, "Outer", FB_LIVE_ALARM_ACTIVE, 4 - level);
    }
}

static void
test_problems (void)
{
  static const char *const CASES[][2] = {
    { "RoundMetre", "RoundMeter" },
    { "@Nothing", "Nothing" },
    { "RoundMeter hihg=3", "high" },
    { "RoundMeter high=much", "much" },
    { "RoundMeter alarm=@LT", "not an alarm" },
    { "RoundMeter value=@P", "has no value" },
    { "Pump module=@G", "G" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (CASES); i++)
    {
      g_auto (FbDesk) desk = fb_desk_open (PLANT "module G Lag");

      g_string_printf (desk.text, "instrument X %s panel=P", CASES[i][0]);
      fb_desk_do (&desk, "");
      fb_desk_assert_problem (&desk, "X", CASES[i][1]);
      g_assert_cmpint (get_state (&desk, "X"), ==, FB_LIVE_BROKEN);
    }
}

static void
test_bad_places (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "edit P size=wide\nedit M size=0,1e9");

  g_assert_cmpfloat (fb_panel_scene_get_edge (desk.scene).width, ==, 1280);
  fb_desk_assert_problem (&desk, "P", "wide");
  fb_desk_assert_problem (&desk, "M", "not a size");
  fb_desk_do (&desk, "edit M size=50,50 angle=nan");
  g_assert_cmpfloat (fb_desk_piece (&desk, "M")->place.angle_deg, ==, 0);
  fb_desk_assert_problem (&desk, "M", "nan");
}

static void
test_edit_keeps_others (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "instrument N Lamp panel=P");
  const FbInstrument *meter = fb_desk_part (&desk, "M", 0);

  fb_instrument_set_memo (meter, &desk, NULL);
  fb_desk_do (&desk, "edit N label=@@home");
  g_assert_true (fb_instrument_get_memo (fb_desk_part (&desk, "M", 0)) == &desk);
  g_assert_cmpstr (fb_instrument_get_label (fb_desk_part (&desk, "N", 0)), ==, "@home");
}

static void
test_field (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "var Drain flags=local\nvar Both flags=local,operator");
  FbRef variable;

  g_assert_false (fb_panel_find_target (desk.scene, "Drain", &variable, NULL));
  g_assert_true (fb_panel_find_target (desk.scene, "Both", &variable, NULL));
  fb_desk_do (&desk, "edit P local=true");
  g_assert_true (fb_panel_find_target (desk.scene, "Drain", &variable, NULL));

  fb_desk_do (&desk, "var Fixed value=1");
  g_assert_false (fb_panel_find_target (desk.scene, "Fixed", &variable, NULL));
  g_assert_false (fb_panel_find_target (desk.scene, "Clock.out", &variable, NULL));
}

static void
test_range (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "var A low=0 high=10 flags=operator");
  FbRef bounded = { fb_desk_id (&desk, "A") }, unbounded = { fb_desk_id (&desk, "LT") };
  g_autoptr (GError) error = NULL;
  double low = 2, high = 20;

  fb_panel_narrow (desk.model, unbounded, &low, &high);
  g_assert_true (low == 2 && high == 20);
  fb_panel_narrow (desk.model, bounded, &low, &high);
  g_assert_true (low == 2 && high == 10);

  g_assert_true (fb_panel_check_value (desk.model, unbounded, -1e9, NULL));
  g_assert_true (fb_panel_check_value (desk.model, bounded, 10, NULL));
  g_assert_false (fb_panel_check_value (desk.model, bounded, -0.1, NULL));
  g_assert_false (fb_panel_check_value (desk.model, bounded, 75, &error));
  g_assert_cmpstr (error->message, ==, "A cannot go above 10.");
}

static void
test_entry (void)
{
  static const char *const REFUSED[][2] = {
    { "2.01", "2 or less" },
    { "-1", "0 or more" },
    { "1,5", "two ways" },
    { "abc", "abc" },
    { "nan", "nan" },
    { "1s", "1s" },
    { "1 2", "“1 2” is not a number" },
  };
  const FbOperation ask = { FB_OPERATION_ASK, .low = 0, .high = 2 };
  double value;

  for (guint i = 0; i < G_N_ELEMENTS (REFUSED); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (fb_panel_read_entry (REFUSED[i][0], &ask, "m", &value, &error));
      if (!strstr (error->message, REFUSED[i][1]))
        g_assert_cmpstr (error->message, ==, REFUSED[i][1]);
    }
  g_assert_true (fb_panel_read_entry ("2", &ask, "m", &value, NULL));
  g_assert_cmpfloat (value, ==, 2);
  g_assert_true (fb_panel_read_entry ("1.5 m", &ask, "m", &value, NULL));
  g_assert_cmpfloat (value, ==, 1.5);
  g_assert_false (fb_panel_read_entry ("1 mm", &ask, "m", &value, NULL));
  g_assert_false (fb_panel_read_entry ("m", &ask, "m", &value, NULL));
  g_assert_true (fb_panel_read_entry ("-0", &ask, "m", &value, NULL));
  g_assert_false (signbit (value));
  g_assert_true (fb_panel_read_entry ("500ms", &ask, "s", &value, NULL));
  g_assert_cmpfloat (value, ==, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/live/binding", test_binding);
  g_test_add_func ("/live/quality", test_quality);
  g_test_add_func ("/live/worst-alarm", test_worst_alarm);
  g_test_add_func ("/live/problems", test_problems);
  g_test_add_func ("/live/bad-places", test_bad_places);
  g_test_add_func ("/live/edit-keeps-others", test_edit_keeps_others);
  g_test_add_func ("/live/field", test_field);
  g_test_add_func ("/live/alarm-through-port", test_alarm_through_port);
  g_test_add_func ("/live/range", test_range);
  g_test_add_func ("/live/entry", test_entry);
  return g_test_run ();
}
