/* An algorithm and two instruments in one file. */
#include <flyball-sdk.h>

#ifndef DIAL_NAME
#define DIAL_NAME "ArcDial"
#endif

static const FbPort twice_ports[] = { { FB_INPUT, "in", "Signal" }, { FB_OUTPUT, "out", "Twice that" } };

FB_INLINE void
twice_output (FbCall call)
{
  fb_put (call, 1, 2 * fb_get (call, 0));
}

FB_DEFINE_FUNCTION (twice, .name = "Twice", .group = "Dials", .summary = "Doubles",
                    .help = "Doubles its input.", .equation = "out = 2·in");

enum
{
  VALUE,
  HIGH
};

static void
dial_still (const FbDrawing *d)
{
  fb_drawing_arc (d, 60, 60, 46, 150, 390);
  fb_drawing_stroke (d, 0x80808040, 12);
  fb_drawing_text (d, 60, 106, 13, d->ink, d->label);
}

static void
dial_live (const FbDrawing *d)
{
  double value = fb_drawing_get (d, VALUE);

  fb_drawing_arc (d, 60, 60, 46, 150, 150 + 240 * fb_clamp (value / fb_drawing_get (d, HIGH), 0, 1));
  fb_drawing_stroke (d, d->colour, 12);
  fb_drawing_number (d, 60, 60, 22, d->ink, value, 1);
}

static const FbInstrumentEntry dial = {
  .name = DIAL_NAME,
  .title = "Arc Dial",
  .summary = "An arc that grows with its value",
  .width = 120,
  .height = 120,
  .fields = { [VALUE] = { FB_FIELD_SIGNAL, "value", "Value" },
              [HIGH] = { FB_FIELD_NUMBER, "high", "High", .preset = "100" } },
  .draw_still = dial_still,
  .draw_live = dial_live,
};

/* It begins with all that a careless author might pass. */
static void
stepper_live (const FbDrawing *d)
{
  fb_drawing_move (d, NAN, INFINITY);
  fb_drawing_arc (d, -1e300, 0, -1, 1e300, -1e300);
  fb_drawing_stroke (d, 0, NAN);
  fb_drawing_text (d, 60, 20, 1e9, 0, "x");
  fb_drawing_text (d, 60, 20, 10, 0, "\xff");
  fb_drawing_text (d, 60, 20, 10, 0, NULL);
  fb_drawing_text (d, 60, 20, 10, 0, fb_drawing_get_text (d, -1));
  fb_drawing_number (d, 60, 20, 10, 0, fb_drawing_get (d, 99), 999);

  fb_drawing_box (d, -500, -500, 1000, 1000);
  fb_drawing_fill (d, d->colour);
  fb_drawing_text (d, 20, 20, 20, 0xffffffff, "−");
  fb_drawing_text (d, 100, 20, 20, 0xffffffff, "+");
  fb_drawing_number (d, 60, 20, 16, 0xffffffff, fb_drawing_get (d, VALUE), 0);
}

static bool
stepper_click (const FbDrawing *d, double x, double y, double *value)
{
  stepper_live (d);
  *value = fb_drawing_get (d, VALUE) + (x < 60 ? -1 : 1);
  return x < 40 || x > 80;
}

static const FbInstrumentEntry stepper = {
  .name = "Stepper",
  .title = "Stepper",
  .summary = "Steps a value up and down",
  .width = 120,
  .height = 40,
  .fields = { [VALUE] = { FB_FIELD_TARGET, "value", "Value" } },
  .draw_live = stepper_live,
  .click = stepper_click,
};

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_twice, NULL };
static const FbInstrumentEntry *const instruments[] = { &dial, &stepper, NULL };

FB_DEFINE_LIBRARY (.name = "Dials", .author = "Flyball", .version = "1", .algorithms = algorithms,
                   .instruments = instruments);
