/* A library whose one module calls the Distributions service as its input says, in each frame. */
#include <flyball-sdk.h>

enum
{
  ACTION,
  VALUE,
  ERROR
};

static const FbPort probe_ports[] = {
  [ACTION] = { FB_INPUT, "action", "What to call", FB_INT },
  [VALUE] = { FB_OUTPUT, "value", "What it returned" },
  [ERROR] = { FB_OUTPUT, "error", "Its error", FB_INT },
};

typedef struct
{
  double value, error;
  FbDistribution distribution;
} Probe;

static double
draw_long_table (FbProcessTurn *turn)
{
  double pairs[1000] = { [998] = 77, [999] = 1 };

  return fb_dist_named_draw (turn, "table", pairs, FB_COUNT (pairs));
}

static double
act (FbProcessTurn *turn, FbDistribution *distribution, int action)
{
  static const double range[] = { 10, 20 }, backwards[] = { 20, 10 }, many[200] = { 1, 1 };

  switch (action)
    {
    case 'l':
      return fb_dist_distribution_load (turn, distribution, "Uniform", range, 2);
    case 'n':
      return fb_dist_distribution_load (turn, distribution, "unicorn", range, 2);
    case 'b':
      return fb_dist_distribution_load (turn, distribution, "uniform", backwards, 2);
    case 'm':
      return fb_dist_distribution_load (turn, distribution, "table", many, FB_COUNT (many));
    case '0':
      return fb_dist_distribution_load (turn, distribution, NULL, NULL, -1);
    case 'd':
      return fb_dist_distribution_draw (turn, distribution);
    case 'u':
      return fb_dist_distribution_unload (turn, distribution);
    case 't':
      return draw_long_table (turn);
    default:
      return fb_dist_uniform_draw (turn);
    }
}

static void
probe_run (FbProcessTurn *turn)
{
  Probe *self = (Probe *) fb_memory (turn->call);

  if (turn->reason != FB_TURN_FRAME)
    return;
  self->value = act (turn, &self->distribution, (int) fb_get (turn->call, ACTION));
  self->error = turn->error;
}

static bool
probe_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "root", probe_run };

  fb_setup_reserve (setup, FB_WORDS (Probe));
  return fb_pro_module_declare (setup, &(FbProcessSpec){ &root, 1, .max_events = 1, .wants_frames = true });
}

FB_INLINE void
probe_start (FbCall call)
{
}

FB_INLINE void
probe_output (FbCall call)
{
  fb_put (call, VALUE, ((const Probe *) fb_memory (call))->value);
  fb_put (call, ERROR, ((const Probe *) fb_memory (call))->error);
}

FB_DEFINE_PROCESSES (probe, .name = "Probe", .group = "Tests", .summary = "Calls a service",
                     .help = "Calls the Distributions service.", .equation = "value = f(action)",
                     .glyph_text = "?", .is_state = true, .configure = probe_configure);

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_probe, NULL };

FB_DEFINE_LIBRARY (.name = "Probe", .author = "Flyball", .version = "1", .algorithms = algorithms);
