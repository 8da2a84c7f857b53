/* Plug flow. The pipe is a ring of cells of equal volume, and the flow moves the inlet round it. So the
 * memory is the same however slow the flow, and the contents wait while it stops. */
#include "engine/algorithms/fb-pieces.h"

#define N_CELLS 500
#define RING (N_CELLS + 2) /* also the cell that is filling, and the last that left */

enum
{
  IN,
  FLOW,
  VOLUME,
  INITIAL,
  OUT
};

static const FbPort transport_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Property at the inlet, such as a temperature") },
  [FLOW] = { FB_INPUT, "flow", N_ ("Volume that passes in a second, or a belt's speed"), .preset = 1 },
  [VOLUME] = { FB_COEFFICIENT, "volume", N_ ("Volume of the pipe, or length of the belt"), .preset = 10,
               FB_POSITIVE },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Contents at the start"), .at_start = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Property at the outlet") },
};

/* The layout of fb_memory(). */
typedef struct
{
  double inlet;  /* the cell that is filling */
  double filled; /* how much of it, from 0 to 1 */
  double cells[RING];
} Contents;

/* The memory may have come from a file, so the index is kept in bounds whatever it holds. */
static int
inlet_of (const Contents *contents)
{
  return contents->inlet >= 0 && contents->inlet < RING ? (int) contents->inlet : 0;
}

/* Weighted, so that values of any size do not overflow, and exact if the two are equal. */
static double
mix (double a, double b, double part_of_b)
{
  return fb_clamp (a * (1 - part_of_b) + b * part_of_b, a < b ? a : b, a < b ? b : a);
}

static bool
transport_configure (FbSetup *setup)
{
  fb_setup_reserve (setup, FB_WORDS (Contents));
  return true;
}

FB_INLINE void
transport_start (FbCall call)
{
  Contents *contents = (Contents *) fb_memory (call);

  contents->inlet = contents->filled = 0;
  for (int i = 0; i < RING; i++)
    contents->cells[i] = fb_get (call, INITIAL);
}

FB_INLINE void
transport_tune (FbCall call)
{
}

/* Linear between the middles of the two cells nearest to the outlet. */
FB_INLINE void
transport_output (FbCall call)
{
  const Contents *contents = (const Contents *) fb_memory (call);
  bool past_middle = contents->filled >= 0.5;
  int older = inlet_of (contents) + (past_middle ? 2 : 1);

  fb_put (call, OUT,
          mix (contents->cells[older % RING], contents->cells[(older + 1) % RING],
               contents->filled + (past_middle ? -0.5 : 0.5)));
}

FB_INLINE void
transport_update (FbCall call)
{
  Contents *contents = (Contents *) fb_memory (call);
  double in = fb_get (call, IN), filled = fb_clamp (contents->filled, 0, 1);
  double moved =
      fb_clamp (fb_get (call, FLOW) * fb_step_s (call) / fb_get (call, VOLUME) * N_CELLS, 0, RING + 1);
  double reach = filled + moved;
  int inlet = inlet_of (contents);

  if (!(moved > 0))
    return;

  contents->cells[inlet] = mix (in, contents->cells[inlet], filled / fmin (reach, 1));
  for (int i = 0; i < (int) reach; i++)
    {
      inlet = inlet + 1 < RING ? inlet + 1 : 0;
      contents->cells[inlet] = in;
    }
  contents->inlet = inlet;
  contents->filled = reach - floor (reach);
}

static double
transport_measure_wait (const FbPortValues *now)
{
  return now->values[VOLUME] / fabs (now->values[FLOW]);
}

FB_DEFINE_CONFIGURED (transport, .name = "Transport", .group = N_ ("Dynamics"), .has_ring = true,
                      .measure_wait = transport_measure_wait, .summary = N_ ("Dead time that follows a flow"),
                      .help = N_ ("Carries a temperature or a concentration down a pipe, or coal along a "
                                  "belt. What enters leaves when one volume has passed, however the flow "
                                  "varies meanwhile. If the flow stops or reverses, the contents wait."),
                      .equation = N_ ("out(t) = in(t − T), where ∫ flow dt from t − T to t = volume"),
                      .details = N_ ("The pipe has 500 cells, so a sharp front is spread over about 1/250 of "
                                     "its length. For a dead time that is given in seconds, use Delay."),
                      .glyph = "M 8 30 L 92 30 M 8 70 L 92 70 M 44 50 L 78 50 M 68 40 L 78 50 L 68 60",
                      .glyph_axes = "M 14 30 L 14 70 M 23 30 L 23 70 M 32 30 L 32 70", .is_state = true,
                      .configure = transport_configure);
