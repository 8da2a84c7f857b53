/* Selectors for override control. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  TRACK,
  FOLLOW,
  OUT,
  SELECTED,
  IN
};

static const FbPort low_select_ports[] = {
  [TRACK] = { FB_INPUT, "track", N_ ("The output copies follow"), FB_BOOL, .optional = true },
  [FOLLOW] = { FB_INPUT, "follow", N_ ("Output while tracking"), .optional = true, .alike = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("To the actuator, and to each controller's follow") },
  [SELECTED] = { FB_OUTPUT, "selected", N_ ("Number of the input in control; 0 while tracking"), FB_INT },
  [IN] = { FB_INPUT, "in", N_ ("A controller's output"), .repeats = true, .alike = true },
};

#define high_select_ports low_select_ports

/* Of equal inputs, the first is selected. */
FB_INLINE void
select_extreme (FbCall call, double sign)
{
  bool tracks = fb_get_bool (call, TRACK);
  int best = IN;

  for (int p = IN + 1; p < fb_n_ports (call); p++)
    if (sign * fb_get (call, p) > sign * fb_get (call, best))
      best = p;
  fb_put (call, OUT, fb_get (call, tracks ? FOLLOW : best));
  fb_put (call, SELECTED, tracks ? 0 : best - IN + 1);
}

FB_INLINE void
low_select_output (FbCall call)
{
  select_extreme (call, -1);
}

FB_DEFINE_FUNCTION (
    low_select, .name = "LowSelect", .group = N_ ("Control"), .summary = N_ ("Override by the lowest demand"),
    .help = N_ ("Gives a valve to whichever controller asks for least. Wire the output back to each PID's "
                "follow and set its tt equal to its ti. One that is not selected then waits kp·e away, and "
                "takes over as its error crosses zero."),
    .equation = "out = track ? follow : min(in1, in2, …)",
    .example = "module FC PID sp=80 pv=FLOW.out follow=SEL.out ti=5 tt=5\nmodule PC PID sp=30 "
               "pv=PRESSURE.out follow=SEL.out ti=5 tt=5\nmodule SEL LowSelect in1=FC.out in2=PC.out\nmodule "
               "FLOW Lag in=SEL.out tau=5\nmodule PRESSURE Lag in=SEL.out k=0.5 tau=5",
    .glyph = "M 68 26 L 28 50 L 68 74", .glyph_axes = "M 10 10 L 90 10 L 90 90 L 10 90 Z");

FB_INLINE void
high_select_output (FbCall call)
{
  select_extreme (call, 1);
}

FB_DEFINE_FUNCTION (high_select, .name = "HighSelect", .group = N_ ("Control"),
                    .summary = N_ ("Override by the highest demand"),
                    .help = N_ ("Gives a valve to whichever controller asks for most. Wire the output back "
                                "to each PID's follow and set its tt equal to its ti. One that is not "
                                "selected then waits kp·e away, and takes over as its error crosses zero."),
                    .equation = "out = track ? follow : max(in1, in2, …)", .glyph = "M 32 26 L 72 50 L 32 74",
                    .glyph_axes = "M 10 10 L 90 10 L 90 90 L 10 90 Z");
