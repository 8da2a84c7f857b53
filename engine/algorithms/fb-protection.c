/* Redundant measurements, and the trips that they cause. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  A,
  B,
  C,
  A_BAD,
  B_BAD,
  C_BAD,
  MEDIAN_BAND,
  MEDIAN_OUT,
  MEDIAN_DISAGREE
};

static const FbPort median_ports[] = {
  [A] = { FB_INPUT, "a", N_ ("First measurement"), .alike = true },
  [B] = { FB_INPUT, "b", N_ ("Second measurement"), .alike = true },
  [C] = { FB_INPUT, "c", N_ ("Third measurement"), .alike = true },
  [A_BAD] = { FB_COEFFICIENT, "a_bad", N_ ("Leaves a out"), FB_BOOL },
  [B_BAD] = { FB_COEFFICIENT, "b_bad", N_ ("Leaves b out"), FB_BOOL },
  [C_BAD] = { FB_COEFFICIENT, "c_bad", N_ ("Leaves c out"), FB_BOOL },
  [MEDIAN_BAND] = { FB_COEFFICIENT, "band", N_ ("Widest spread that counts as agreement"), .preset = 1,
                    FB_AT_LEAST (0) },
  [MEDIAN_OUT] = { FB_OUTPUT, "out", N_ ("Middle value") },
  [MEDIAN_DISAGREE] = { FB_OUTPUT, "disagree", N_ ("The measurements in use are further apart than the band"),
                        FB_BOOL },
};

FB_INLINE void
median_output (FbCall call)
{
  double a = fb_get (call, A), b = fb_get (call, B);
  double middle = fb_clamp (fb_get (call, C), a < b ? a : b, a < b ? b : a);
  double lowest = INFINITY, highest = -INFINITY;
  int n_good = 0;

  for (int p = A; p <= C; p++)
    if (!fb_get_bool (call, A_BAD + p))
      {
        lowest = fb_clamp (fb_get (call, p), -INFINITY, lowest);
        highest = fb_clamp (fb_get (call, p), highest, INFINITY);
        n_good++;
      }
  if (n_good == 0)
    fb_fault (call);
  fb_put (call, MEDIAN_OUT, n_good == 3 ? middle : lowest / 2 + highest / 2);
  fb_put_bool (call, MEDIAN_DISAGREE, highest - lowest > fb_get (call, MEDIAN_BAND));
}

FB_DEFINE_FUNCTION (median, .name = "Median", .group = N_ ("Limits and Selectors"),
                    .summary = N_ ("Middle of three measurements"),
                    .help = N_ ("Passes the middle of three transmitters, so that one failure does no harm. "
                                "With one left out it averages the others, and with two it passes the last. "
                                "With all three, the output keeps its value and is marked bad."),
                    .equation = "out = median(a, b, c)\ndisagree = highest − lowest > band",
                    .glyph = "M 8 50 L 92 50 M 78 37 L 92 50 L 78 63",
                    .glyph_axes = "M 8 20 L 56 20 M 56 12 L 56 28 M 8 80 L 56 80 M 56 72 L 56 88");

enum
{
  VOTE_NEEDED,
  VOTE_OUT,
  VOTE_VOTES,
  VOTE_DISAGREE,
  VOTE_IN,
  VOTE_BYPASS
};

static const FbPort vote_ports[] = {
  [VOTE_NEEDED] = { FB_COEFFICIENT, "needed", N_ ("Votes that make the output true"), FB_INT, .preset = 2,
                    FB_AT_LEAST (1) },
  [VOTE_OUT] = { FB_OUTPUT, "out", N_ ("Enough inputs are true"), FB_BOOL },
  [VOTE_VOTES] = { FB_OUTPUT, "votes", N_ ("How many are true and not bypassed"), FB_INT },
  [VOTE_DISAGREE] = { FB_OUTPUT, "disagree", N_ ("Of those not bypassed, some are true and some false"),
                      FB_BOOL },
  [VOTE_IN] = { FB_INPUT, "in", N_ ("A channel's vote"), FB_BOOL, .repeats = true },
  [VOTE_BYPASS] = { FB_COEFFICIENT, "bypass", N_ ("Takes the channel with the same number out of the vote"),
                    FB_BOOL, .repeats = true },
};

FB_INLINE void
vote_output (FbCall call)
{
  double n_voters = 0, n_votes = 0;

  for (int p = VOTE_IN; p < fb_n_ports (call); p += 2)
    {
      double counts = 1 - fb_get (call, p + 1);

      n_voters += counts;
      n_votes += counts * fb_get (call, p);
    }
  fb_put_bool (call, VOTE_OUT, n_votes >= fb_clamp (fb_get (call, VOTE_NEEDED), 1, n_voters));
  fb_put (call, VOTE_VOTES, n_votes);
  fb_put_bool (call, VOTE_DISAGREE, n_votes > 0 && n_votes < n_voters);
}

FB_DEFINE_FUNCTION (
    vote, .name = "Vote", .group = N_ ("Logic"), .summary = N_ ("M-out-of-n voting"),
    .help = N_ ("True when enough channels agree, as in a two-out-of-three trip. Bypassing a channel makes "
                "that two out of two, and bypassing another, one out of one. With all bypassed it is false."),
    .equation = N_ ("out = votes ≥ clamp(needed, 1, channels not bypassed)"), .glyph_text = "m/n");

enum
{
  FIRST_RESET,
  FIRST_OUT,
  FIRST_CAUSE,
  FIRST_IN,
  FIRST_FIRST
};

static const FbPort first_out_ports[] = {
  [FIRST_RESET] = { FB_INPUT, "reset", N_ ("Clears the trip, once no cause is left"), FB_BOOL },
  [FIRST_OUT] = { FB_OUTPUT, "out", N_ ("Tripped"), FB_BOOL },
  [FIRST_CAUSE] = { FB_OUTPUT, "cause", N_ ("Number of the input that came first; 0 if not tripped"),
                    FB_INT },
  [FIRST_IN] = { FB_INPUT, "in", N_ ("A cause of the trip"), FB_BOOL, .repeats = true },
  [FIRST_FIRST] = { FB_OUTPUT, "first", N_ ("The input with the same number came first"), FB_BOOL,
                    .repeats = true },
};

typedef struct
{
  double cause;
} FirstOut;

FB_INLINE double
first_out_next (FbCall call, const FirstOut *self)
{
  int present = fb_first_that_is (call, FIRST_IN, 2, true);

  return self->cause == 0 || (present == 0 && fb_get_bool (call, FIRST_RESET)) ? present : self->cause;
}

FB_INLINE void
first_out_start (FbCall call, FirstOut *self)
{
  self->cause = 0;
}

FB_INLINE void
first_out_output (FbCall call, const FirstOut *self)
{
  double cause = first_out_next (call, self);

  fb_put_bool (call, FIRST_OUT, cause != 0);
  fb_put (call, FIRST_CAUSE, cause);
  for (int p = FIRST_FIRST, number = 1; p < fb_n_ports (call); p += 2, number++)
    fb_put_bool (call, p, cause == number);
}

FB_INLINE void
first_out_update (FbCall call, FirstOut *self)
{
  self->cause = first_out_next (call, self);
}

FB_DEFINE_STATEFUL (
    first_out, FirstOut, .name = "FirstOut", .group = N_ ("Logic"),
    .summary = N_ ("Latch a trip and its first cause"),
    .help = N_ (
        "Trips on any input, and remembers which came first, though others follow or it clears. Of two "
        "in the same step, the lower number is first. A reset does nothing while a cause is present."),
    .equation = "out = in1 ∨ in2 ∨ … ∨ (out′ ∧ ¬reset)", .glyph_text = "1st");
