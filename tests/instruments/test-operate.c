/* Touches in, operations out. Places are fractions of the face, as a person would aim at its picture. */
#include "tests/instruments/fb-specimen.h"

static FbOperation
touch (FbInstrument *self, FbTouchKind kind, double across, double down)
{
  FbInstrumentSize size = fb_instrument_get_face_size (self);

  return fb_instrument_operate (self, (FbTouch){ kind, { across * size.width, down * size.height } });
}

static FbOperation
click (FbInstrument *self, double across, double down)
{
  g_assert_cmpint (touch (self, FB_TOUCH_PRESS, across, down).kind, ==, FB_OPERATION_NONE);
  return touch (self, FB_TOUCH_RELEASE, across, down);
}

static FbOperation
step (FbInstrument *self, int steps)
{
  return fb_instrument_operate (self, (FbTouch){ FB_TOUCH_STEP, .steps = steps });
}

#define assert_kind(operation, wanted) g_assert_cmpint ((operation).kind, ==, FB_OPERATION_##wanted)

static void
assert_writes (FbOperation operation, double value)
{
  assert_kind (operation, WRITE);
  g_assert_cmpfloat (operation.value, ==, value);
}

static void
test_momentary (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("PushButton", "value:0|visible:1");

  assert_kind (touch (self, FB_TOUCH_PRESS, 0.5, 0.5), PRESS);
  assert_kind (touch (self, FB_TOUCH_DRAG, 3, 3), NONE);
  assert_kind (touch (self, FB_TOUCH_RELEASE, 3, 3), LIFT);
  assert_kind (touch (self, FB_TOUCH_KEY_PRESS, 0, 0), PRESS);
  assert_kind (touch (self, FB_TOUCH_CANCEL, 0, 0), LIFT);
  assert_kind (touch (self, FB_TOUCH_KEY_RELEASE, 0, 0), NONE);

  assert_kind (touch (self, FB_TOUCH_PRESS, 0.5, 0.5), PRESS);
  fb_specimen_feed (self, "visible", 0, FB_LIVE_GOOD);
  assert_kind (touch (self, FB_TOUCH_RELEASE, 0.5, 0.5), LIFT);
  assert_kind (touch (self, FB_TOUCH_PRESS, 0.5, 0.5), NONE);
}

static void
test_latching (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("PushButton", "value:0|action=latching");

  assert_writes (click (self, 0.5, 0.5), 1);
  assert_writes (click (self, 0.5, 0.5), 1); /* the engine has not agreed */
  fb_specimen_feed (self, "value", 1, FB_LIVE_GOOD);
  assert_writes (click (self, 0.5, 0.5), 0);

  touch (self, FB_TOUCH_PRESS, 0.5, 0.5);
  assert_kind (touch (self, FB_TOUCH_RELEASE, 2, 0.5), NONE);
  fb_specimen_feed (self, "value", 1, FB_LIVE_BROKEN);
  assert_kind (click (self, 0.5, 0.5), NONE);
}

static void
test_guard (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("PushButton", "value:0|guarded=true");

  assert_kind (click (self, 0.5, 0.5), NONE);
  assert_kind (touch (self, FB_TOUCH_PRESS, 0.5, 0.5), PRESS);
  assert_kind (touch (self, FB_TOUCH_RELEASE, 0.5, 0.5), LIFT);
  assert_kind (click (self, 0.5, 0.5), NONE);
  touch (self, FB_TOUCH_CANCEL, 0, 0);
  assert_kind (click (self, 0.5, 0.5), NONE);
}

static void
test_confirm (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("PushButton", "value:0|confirm=true");
  FbOperation operation = click (self, 0.5, 0.5);

  assert_kind (operation, PULSE);
  g_assert_true (operation.confirm);
  touch (self, FB_TOUCH_PRESS, 0.5, 0.5);
  assert_kind (touch (self, FB_TOUCH_CANCEL, 0.5, 0.5), NONE);
}

static void
test_switches (void)
{
  g_autoptr (FbInstrument) toggle = fb_specimen_new ("ToggleSwitch", "value:1");
  g_autoptr (FbInstrument) rotary =
      fb_specimen_new ("RotarySwitch", "value:0|positions=-1=HAND;0=OFF;5=AUTO");

  assert_writes (click (toggle, 0.5, 0.5), 0);
  assert_writes (step (toggle, 1), 1);
  assert_writes (click (rotary, 0.15, 0.45), -1);
  assert_writes (click (rotary, 0.85, 0.45), 5);
  assert_kind (click (rotary, 0.5, 0.35), NONE);
  assert_kind (click (rotary, 0.5, 0.98), NONE);
  assert_writes (step (rotary, 1), 5);
  fb_specimen_feed (rotary, "value", 5, FB_LIVE_GOOD);
  assert_kind (step (rotary, 1), NONE);
}

/* From straight up, clockwise about the spindle. */
static FbOperation
turn (FbInstrument *self, int degrees)
{
  FbTouch at = { FB_TOUCH_PRESS };

  for (int done = 0; ABS (done) <= ABS (degrees); done += degrees > 0 ? 15 : -15, at.kind = FB_TOUCH_DRAG)
    {
      at.point = (FbPoint){ 65 + 25 * sin (done * G_PI / 180), 81 - 25 * cos (done * G_PI / 180) };
      assert_kind (fb_instrument_operate (self, at), NONE);
    }
  at.kind = FB_TOUCH_RELEASE;
  return fb_instrument_operate (self, at);
}

static void
test_knob (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("Knob", "value:100|high=270|step=1");
  g_autoptr (FbInstrument) fine = fb_specimen_new ("Knob", "value:0.2|high=10");
  FbOperation asked = click (self, 0.7, 0.5);

  assert_kind (asked, ASK);
  g_assert_true (asked.value == 100 && asked.low == 0 && asked.high == 270);
  assert_writes (turn (self, 90), 190);
  assert_writes (turn (self, -45), 55);
  assert_writes (turn (self, 360), 270);
  g_assert_cmpfloat (fb_instrument_get_number (self, 0), ==, 100);
  assert_writes (step (fine, 1), 0.3);
  assert_writes (step (fine, -10), 0);
}

static FbOperation
slide (FbInstrument *self, double across, double down, FbTouchKind end)
{
  touch (self, FB_TOUCH_PRESS, 0.5, 0.5);
  assert_kind (touch (self, FB_TOUCH_DRAG, 0.5 + across, 0.5 + down), NONE);
  return touch (self, end, 0.5 + across, 0.5 + down);
}

static void
test_slider (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("Slider", "value:40|step=0.001");
  double rise = slide (self, 0, -0.1, FB_TOUCH_RELEASE).value - 40;

  g_assert_cmpfloat (rise, >, 10); /* the scale is shorter than the face */
  g_assert_cmpfloat_with_epsilon (slide (self, 0, 0.2, FB_TOUCH_RELEASE).value, 40 - 2 * rise, 0.002);
  assert_writes (slide (self, 0, -5, FB_TOUCH_RELEASE), 100);
  assert_kind (slide (self, 0, -0.1, FB_TOUCH_CANCEL), NONE);
  fb_instrument_place (self, (FbRect){ 0, 0, 400, 100 }, 0);
  assert_writes (slide (self, -5, 0, FB_TOUCH_RELEASE), 0);

  /* With no value to move from, it can only be typed. */
  fb_specimen_feed (self, "value", NAN, FB_LIVE_BAD);
  assert_kind (slide (self, 0.1, 0, FB_TOUCH_RELEASE), ASK);
}

static void
assert_acts_on (FbInstrument *self, FbOperation operation, FbOperationKind kind, const char *binding)
{
  g_assert_cmpint (operation.kind, ==, kind);
  g_assert_cmpstr (fb_instrument_get_binding (self, operation.property), ==, binding);
}

static void
test_station (void)
{
  g_autoptr (FbInstrument) self = fb_specimen_new ("Station", "module=@FIC|new_sp=@SP|high=600|mode:0");
  FbOperation entry = click (self, 0.5, 0.4);

  assert_acts_on (self, entry, FB_OPERATION_ASK, "SP");
  g_assert_true (entry.then_pulse && entry.high == 600);
  g_assert_cmpstr (fb_instrument_get_binding (self, entry.pulsed), ==, "FIC.set_sp");
  assert_acts_on (self, click (self, 0.5, 0.75), FB_OPERATION_ASK, "FIC.new_out");
  assert_acts_on (self, click (self, 0.25, 0.86), FB_OPERATION_PULSE, "FIC.to_manual");
  assert_acts_on (self, click (self, 0.85, 0.86), FB_OPERATION_PULSE, "FIC.to_auto");
  assert_acts_on (self, touch (self, FB_TOUCH_PRESS, 0.75, 0.93), FB_OPERATION_PRESS, "FIC.raise");
  assert_acts_on (self, touch (self, FB_TOUCH_RELEASE, 0.25, 0.93), FB_OPERATION_LIFT, "FIC.raise");

  fb_specimen_feed (self, "mode", 1, FB_LIVE_GOOD);
  g_assert_true (fb_instrument_set (self, "cascade", "true", NULL) &&
                 fb_instrument_set (self, "module", "@LIC", NULL));
  assert_acts_on (self, click (self, 0.85, 0.86), FB_OPERATION_PULSE, "LIC.to_cascade");
  assert_acts_on (self, click (self, 0.5, 0.75), FB_OPERATION_OPEN_FACEPLATE, "LIC");
}

static void
test_others (void)
{
  g_autoptr (FbInstrument) window = fb_specimen_new ("Annunciator", "alarm:3");
  g_autoptr (FbInstrument) link = fb_specimen_new ("PanelButton", "opens=@Feed");
  g_autoptr (FbInstrument) meter = fb_specimen_new ("RoundMeter", "value:1");
  g_autoptr (FbInstrument) entry = fb_specimen_new ("NumberEntry", "value:7|low=2");
  FbOperation asked = click (entry, 0.5, 0.5);

  g_assert_true (asked.kind == FB_OPERATION_ASK && asked.value == 7 && asked.low == 2 &&
                 asked.high == INFINITY);
  assert_acts_on (window, click (window, 0.5, 0.5), FB_OPERATION_ACKNOWLEDGE, "alarm");
  fb_specimen_feed (window, "alarm", 1, FB_LIVE_GOOD);
  assert_kind (click (window, 0.5, 0.5), NONE);
  assert_acts_on (link, click (link, 0.5, 0.5), FB_OPERATION_OPEN_PANEL, "Feed");
  g_assert_false (fb_instrument_is_operable (meter));
  g_assert_true (fb_instrument_set (meter, "faceplate", "@PIC", NULL) && fb_instrument_is_operable (meter));
  assert_acts_on (meter, click (meter, 0.5, 0.5), FB_OPERATION_OPEN_FACEPLATE, "PIC");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/operate/momentary", test_momentary);
  g_test_add_func ("/operate/latching", test_latching);
  g_test_add_func ("/operate/guard", test_guard);
  g_test_add_func ("/operate/confirm", test_confirm);
  g_test_add_func ("/operate/switches", test_switches);
  g_test_add_func ("/operate/knob", test_knob);
  g_test_add_func ("/operate/slider", test_slider);
  g_test_add_func ("/operate/station", test_station);
  g_test_add_func ("/operate/others", test_others);
  return g_test_run ();
}
