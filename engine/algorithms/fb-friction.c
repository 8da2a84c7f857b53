/* Ways in which a linkage fails to follow small movements. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  IN,
  OUT,
  WIDTH
};

typedef struct
{
  double position;
} Linkage;

static const FbPort dead_band_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal, such as a deviation") },
  [OUT] = { FB_OUTPUT, "out", N_ ("The part beyond the band") },
  [WIDTH] = { FB_COEFFICIENT, "band", N_ ("Reach of the band on each side of 0"), .preset = 1,
              FB_AT_LEAST (0) },
};

FB_INLINE void
dead_band_output (FbCall call)
{
  fb_put (call, OUT, fb_beyond (fb_get (call, IN), fb_get (call, WIDTH)));
}

FB_DEFINE_FUNCTION (dead_band, .name = "DeadBand", .group = N_ ("Limits and Selectors"),
                    .summary = N_ ("Ignore small values"),
                    .help = N_ ("Gives 0 while its input is small, and beyond that follows it with no jump, "
                                "as a governor ignores small errors of frequency."),
                    .equation = "out = in − clamp(in, −band, band)",
                    .glyph = "M 8 84 L 32 50 L 68 50 L 92 16", .glyph_axes = FB_CROSSED_AXES);

static const FbPort backlash_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Position of the driving part") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Position of the driven part") },
  [WIDTH] = { FB_COEFFICIENT, "width", N_ ("The whole play"), .preset = 1, FB_AT_LEAST (0) },
};

FB_INLINE double
backlash_next (FbCall call, const Linkage *self)
{
  double in = fb_get (call, IN), half = fb_get (call, WIDTH) / 2;

  return fb_clamp (self->position, in - half, in + half);
}

FB_INLINE void
backlash_start (FbCall call, Linkage *self)
{
  self->position = fb_get (call, IN);
}

FB_INLINE void
backlash_output (FbCall call, const Linkage *self)
{
  fb_put (call, OUT, backlash_next (call, self));
}

FB_INLINE void
backlash_update (FbCall call, Linkage *self)
{
  self->position = backlash_next (call, self);
}

FB_DEFINE_STATEFUL (
    backlash, Linkage, .name = "Backlash", .group = N_ ("Dynamics"), .summary = N_ ("Play in a linkage"),
    .help = N_ ("After each reversal, the output stands still until the input has taken up the play, as in "
                "worn gears or a damper's linkage. It starts in the middle of the play."),
    .equation = "out = clamp(out′, in − width/2, in + width/2)", .glyph = "M 10 78 L 52 78 L 90 22 L 48 22 Z",
    .glyph_axes = FB_CROSSED_AXES);

enum
{
  STICK = OUT + 1,
  SLIP
};

static const FbPort stiction_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Position asked for") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Position of the stem") },
  [STICK] = { FB_COEFFICIENT, "stick", N_ ("Error that breaks the stem free"), .preset = 1, FB_AT_LEAST (0) },
  [SLIP] = { FB_COEFFICIENT, "slip", N_ ("Jump that follows; at most stick is used"), .preset = 1,
             FB_AT_LEAST (0) },
};

FB_INLINE double
stiction_next (FbCall call, const Linkage *self)
{
  double in = fb_get (call, IN), stick = fb_get (call, STICK), error = in - self->position;
  double left = fb_clamp (stick - fb_get (call, SLIP), 0, INFINITY);

  return fabs (error) > stick ? in - copysign (left, error) : self->position;
}

FB_INLINE void
stiction_start (FbCall call, Linkage *self)
{
  self->position = fb_get (call, IN);
}

FB_INLINE void
stiction_output (FbCall call, const Linkage *self)
{
  fb_put (call, OUT, stiction_next (call, self));
}

FB_INLINE void
stiction_update (FbCall call, Linkage *self)
{
  self->position = stiction_next (call, self);
}

FB_DEFINE_STATEFUL (
    stiction, Linkage, .name = "Stiction", .group = N_ ("Dynamics"), .summary = N_ ("Stick and slip"),
    .help = N_ ("A valve stem that sticks until the error is large enough, then jumps and sticks again. It "
                "makes a loop with integral action hunt. It starts at its first input."),
    .equation = "e = in − out′\nout = |e| > stick ? in − sign(e)·(stick − slip) : out′",
    .glyph = "M 10 82 L 54 82 L 54 60 L 90 18 L 46 18 L 46 40 Z");
