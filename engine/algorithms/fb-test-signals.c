/* Sources for testing a plant. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  RAMP_TIME,
  RAMP_BEFORE,
  RAMP_SLOPE,
  RAMP_LOW,
  RAMP_HIGH,
  RAMP_OUT
};

static const FbPort ramp_ports[] = {
  [RAMP_TIME] = { FB_COEFFICIENT, "time", N_ ("When the ramp begins"), .unit = "s" },
  [RAMP_BEFORE] = { FB_COEFFICIENT, "before", N_ ("Output before the ramp") },
  [RAMP_SLOPE] = { FB_COEFFICIENT, "slope", N_ ("Rate of change"), .unit = "/s", .preset = 1 },
  [RAMP_LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output"), .preset = -INFINITY },
  [RAMP_HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = INFINITY },
  [RAMP_OUT] = { FB_OUTPUT, "out", N_ ("Ramped signal") },
};

FB_INLINE void
ramp_output (FbCall call)
{
  double elapsed = fb_clamp (fb_time_s (call) - fb_get (call, RAMP_TIME), 0, INFINITY);
  double value = fb_get (call, RAMP_BEFORE) + fb_get (call, RAMP_SLOPE) * elapsed;

  fb_put (call, RAMP_OUT, fb_clamp (value, fb_get (call, RAMP_LOW), fb_get (call, RAMP_HIGH)));
}

FB_DEFINE_FUNCTION (ramp, .name = "Ramp", .group = N_ ("Sources"), .reads_clock = true,
                    .summary = N_ ("Steady rise or fall"),
                    .help = N_ ("Changes at a steady rate from a given time, until it meets a limit. Use it "
                                "for a load change, or for a fault that creeps in."),
                    .equation = "out = before + slope·max(t − time, 0)\nlow ≤ out ≤ high",
                    .glyph = "M 10 74 L 40 74 L 90 20", .glyph_axes = FB_CORNER_AXES);

enum
{
  PULSE_TIME,
  PULSE_WIDTH,
  PULSE_HEIGHT,
  PULSE_OFFSET,
  PULSE_OUT
};

static const FbPort pulse_ports[] = {
  [PULSE_TIME] = { FB_COEFFICIENT, "time", N_ ("When the pulse begins"), .unit = "s" },
  [PULSE_WIDTH] = { FB_COEFFICIENT, "width", N_ ("How long it lasts"), .unit = "s", .preset = 1,
                    FB_AT_LEAST (0) },
  [PULSE_HEIGHT] = { FB_COEFFICIENT, "height", N_ ("Height above the offset"), .preset = 1 },
  [PULSE_OFFSET] = { FB_COEFFICIENT, "offset", N_ ("Output before and after the pulse") },
  [PULSE_OUT] = { FB_OUTPUT, "out", N_ ("The pulse") },
};

FB_INLINE void
pulse_output (FbCall call)
{
  double now_us = (double) fb_time_us (call), time = fb_get (call, PULSE_TIME);
  double height = fb_get (call, PULSE_HEIGHT);
  bool is_on = fb_has_reached (now_us, time) && !fb_has_reached (now_us, time + fb_get (call, PULSE_WIDTH));

  fb_put (call, PULSE_OUT, fb_get (call, PULSE_OFFSET) + (is_on ? height : 0));
}

FB_DEFINE_FUNCTION (pulse, .name = "Pulse", .group = N_ ("Sources"), .reads_clock = true,
                    .summary = N_ ("One pulse at a given time"),
                    .help = N_ ("Leaves its resting value for a while and then returns: a bump test that "
                                "ends where it began. For a pulse that a condition sets off, use OneShot."),
                    .equation = "out = offset + (time ≤ t < time + width ? height : 0)",
                    .glyph = "M 10 74 L 38 74 L 38 24 L 62 24 L 62 74 L 92 74", .glyph_axes = FB_CORNER_AXES);

enum
{
  SQUARE_AMPLITUDE,
  SQUARE_PERIOD,
  SQUARE_DUTY,
  SQUARE_OFFSET,
  SQUARE_OUT,
  SQUARE_ON
};

static const FbPort square_ports[] = {
  [SQUARE_AMPLITUDE] = { FB_COEFFICIENT, "amplitude", N_ ("Distance of each level from the offset"),
                         .preset = 1 },
  [SQUARE_PERIOD] = { FB_COEFFICIENT, "period", N_ ("Length of one cycle"), .unit = "s", .preset = 2,
                      FB_POSITIVE },
  [SQUARE_DUTY] = { FB_COEFFICIENT, "duty", N_ ("Part of the cycle at the upper level"), .unit = "%",
                    .preset = 50, FB_BETWEEN (0, 100) },
  [SQUARE_OFFSET] = { FB_COEFFICIENT, "offset", N_ ("Middle of the wave") },
  [SQUARE_OUT] = { FB_OUTPUT, "out", N_ ("The wave") },
  [SQUARE_ON] = { FB_OUTPUT, "on", N_ ("True at the upper level"), FB_BOOL },
};

FB_INLINE void
square_output (FbCall call)
{
  double period_us = fb_period_us (fb_get (call, SQUARE_PERIOD));
  double amplitude = fb_get (call, SQUARE_AMPLITUDE);
  bool is_on =
      fmod ((double) fb_time_us (call), period_us) < rint (period_us * fb_get (call, SQUARE_DUTY) / 100);

  fb_put (call, SQUARE_OUT, fb_get (call, SQUARE_OFFSET) + (is_on ? amplitude : -amplitude));
  fb_put_bool (call, SQUARE_ON, is_on);
}

FB_DEFINE_FUNCTION (
    square, .name = "Square", .group = N_ ("Sources"), .reads_clock = true, .summary = N_ ("Square wave"),
    .help = N_ ("Switches between two levels, starting with the upper. It can flash a lamp or, with the duty "
                "wired to a controller, switch a heater in proportion."),
    .equation = "on = (t mod period) < period·duty/100\nout = offset + (on ? amplitude : −amplitude)",
    .glyph = "M 8 76 L 8 24 L 29 24 L 29 76 L 50 76 L 50 24 L 71 24 L 71 76 L 92 76",
    .glyph_axes = "M 8 50 L 92 50");

enum
{
  PRBS_AMPLITUDE,
  PRBS_INTERVAL,
  PRBS_BITS,
  PRBS_OFFSET,
  PRBS_OUT
};

static const FbPort prbs_ports[] = {
  [PRBS_AMPLITUDE] = { FB_COEFFICIENT, "amplitude", N_ ("Distance of each level from the offset"),
                       .preset = 1 },
  [PRBS_INTERVAL] = { FB_COEFFICIENT, "interval", N_ ("Time for each value; at least one step is used"),
                      .unit = "s", .preset = 1, FB_AT_LEAST (0) },
  [PRBS_BITS] = { FB_COEFFICIENT, "bits", N_ ("Length of the shift register"), FB_INT, .preset = 7,
                  FB_BETWEEN (2, 16) },
  [PRBS_OFFSET] = { FB_COEFFICIENT, "offset", N_ ("Middle of the signal") },
  [PRBS_OUT] = { FB_OUTPUT, "out", N_ ("The sequence") },
};

typedef struct
{
  double shifted; /* the register */
  double elapsed_us;
} Prbs;

/* Never 0, at which a register would stay, even after `bits` has been lowered. */
FB_INLINE unsigned
prbs_register (FbCall call, const Prbs *self)
{
  unsigned bits =
      (unsigned) fb_clamp (self->shifted, 0, 0xffff) & ((1U << (int) fb_get (call, PRBS_BITS)) - 1);

  return bits != 0 ? bits : 1;
}

FB_INLINE void
prbs_start (FbCall call, Prbs *self)
{
  *self = (Prbs){ .shifted = 1 };
}

FB_INLINE void
prbs_output (FbCall call, const Prbs *self)
{
  double sign = (prbs_register (call, self) & 1) != 0 ? 1 : -1;

  fb_put (call, PRBS_OUT, fb_get (call, PRBS_OFFSET) + sign * fb_get (call, PRBS_AMPLITUDE));
}

FB_INLINE void
prbs_update (FbCall call, Prbs *self)
{
  /* A primitive polynomial of each degree, for a register in Galois's form. */
  static const unsigned taps[] = { 0,     0,     0x3,   0x6,   0xc,    0x14,   0x30,   0x60,  0xb8,
                                   0x110, 0x240, 0x500, 0xe08, 0x1c80, 0x3802, 0x6000, 0xd008 };
  double interval_us = fb_period_us (fb_get (call, PRBS_INTERVAL));
  unsigned bits = prbs_register (call, self);

  self->elapsed_us += (double) fb_step_us (call);
  if (self->elapsed_us < interval_us)
    return;
  self->elapsed_us = fmod (self->elapsed_us, interval_us);
  self->shifted = (bits >> 1) ^ ((bits & 1) != 0 ? taps[(int) fb_get (call, PRBS_BITS)] : 0);
}

FB_DEFINE_STATEFUL (
    prbs, Prbs, .name = "PRBS", .group = N_ ("Sources"), .never_rests = true,
    .summary = N_ ("Pseudo-random binary sequence"),
    .help = N_ ("Switches between two levels in a pattern that excites a wide band of frequencies, for "
                "identifying a plant. Make bits·interval longer than the plant's rise time."),
    .equation = "out = offset ± amplitude\nperiod = (2^bits − 1)·interval",
    .glyph = "M 6 76 L 16 76 L 16 24 L 42 24 L 42 76 L 54 76 L 54 24 L 65 24 L 65 76 L 85 76 L 85 24 L 94 24",
    .glyph_axes = "M 6 50 L 94 50");

enum
{
  CLOCK_START_HOUR,
  CLOCK_OUT,
  CLOCK_HOUR
};

static const FbPort clock_ports[] = {
  [CLOCK_START_HOUR] = { FB_COEFFICIENT, "start_hour", N_ ("Time of day at time zero"), .unit = "h",
                         FB_BETWEEN (0, 24) },
  [CLOCK_OUT] = { FB_OUTPUT, "out", N_ ("Simulation time"), .unit = "s" },
  [CLOCK_HOUR] = { FB_OUTPUT, "hour", N_ ("Time of day"), .unit = "h" },
};

FB_INLINE void
clock_output (FbCall call)
{
  fb_put (call, CLOCK_OUT, fb_time_s (call));
  fb_put (call, CLOCK_HOUR, fmod (fb_get (call, CLOCK_START_HOUR) + fb_time_s (call) / 3600, 24));
}

FB_DEFINE_FUNCTION (
    clock, .name = "Clock", .group = N_ ("Sources"), .reads_clock = true, .summary = N_ ("Simulation time"),
    .help =
        N_ ("Gives the simulation clock in seconds, and as a time of day for demand that follows the hour."),
    .equation = "out = t\nhour = (start_hour + t/3600) mod 24",
    .glyph = "M 88 50 C 88 71 71 88 50 88 C 29 88 12 71 12 50 C 12 29 29 12 50 12 C 71 12 88 29 88 50 Z M 50 "
             "26 L 50 50 L 67 61");
