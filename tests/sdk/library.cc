// Every macro of the SDK, in C++.
#include <flyball-sdk.h>

#include <algorithm>
#include <cstdlib>

#define WORDS .group = "C++", .summary = "In C++", .help = "It is written in C++.", .equation = "out = f(in)"
#define PORTS(id)                                                                                            \
  static const FbPort id##_ports[] = {                                                                       \
    { .role = FB_INPUT, .name = "in", .help = "Signal" },                                                    \
    { .role = FB_COEFFICIENT, .name = "k", .help = "Gain", .preset = 2, FB_POSITIVE },                       \
    { .role = FB_OUTPUT, .name = "out", .help = "Result" },                                                  \
  }

enum { IN, K, OUT };
struct One { double x; };

PORTS (most);
FB_INLINE void most_output (FbCall c) { fb_put (c, OUT, std::max (fb_get (c, IN), fb_get (c, K))); }
FB_DEFINE_FUNCTION (most, .name = "Most", WORDS);

PORTS (count);
FB_INLINE void count_start (FbCall, One *s) { s->x = 0; }
FB_INLINE void count_output (FbCall c, const One *s) { fb_put (c, OUT, s->x); }
FB_INLINE void count_update (FbCall, One *s) { s->x++; }
FB_DEFINE_STATEFUL (count, One, .name = "Count", WORDS, .is_state = true);

PORTS (sum);
FB_INLINE void sum_start (FbCall, One *s) { s->x = 0; }
FB_INLINE void sum_tune (FbCall c, One *t) { t->x = fb_get (c, K) * fb_step_s (c); }
FB_INLINE void sum_output (FbCall c, const One *s, const One *) { fb_put (c, OUT, s->x); }
FB_INLINE void sum_update (FbCall c, One *s, const One *t) { s->x += t->x * fb_get (c, IN); }
FB_DEFINE_ALGORITHM (sum, One, One, .name = "Area", WORDS, .is_state = true, .state_version = 2);

PORTS (span);
static bool
span_configure (FbSetup *setup)
{
  auto *seconds = static_cast<double *> (fb_setup_keep_new (setup, sizeof (double), std::free));

  return fb_parse_duration (fb_setup_option (setup, 0), seconds) || fb_setup_refuse (setup, "No duration.");
}
FB_INLINE void span_start (FbCall) {}
FB_INLINE void span_tune (FbCall) {}
FB_INLINE void span_output (FbCall c) { fb_put (c, OUT, *static_cast<double *> (fb_config (c))); }
FB_INLINE void span_update (FbCall) {}
FB_DEFINE_CONFIGURED (span, .name = "Span", WORDS, .options = { { "span", "A duration", "2min" } },
                      .configure = span_configure);

PORTS (old);
static void scale (FbValue *base, long *index) { base[index[1]].f = base[index[0]].f * base[index[2]].f; }
FB_DEFINE_CLASSIC (old, scale, .name = "Old", WORDS);

PORTS (ticks);
static void
tick (FbProcessTurn *turn)
{
  *fb_memory (turn->call) += turn->reason == FB_TURN_EVENT;
  fb_ev_self_schedule (turn, fb_sim_time_get (turn) + 750000, 0, nullptr);
}
static bool
ticks_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "root", tick };
  const FbProcessSpec spec = { .models = &root, .n_models = 1, .max_events = 2 };

  fb_setup_reserve (setup, 1);
  return fb_pro_module_declare (setup, &spec);
}
FB_INLINE void ticks_start (FbCall) {}
FB_INLINE void ticks_output (FbCall c) { fb_put (c, OUT, *fb_memory (c)); }
FB_DEFINE_PROCESSES (ticks, .name = "Ticks", WORDS, .is_state = true, .configure = ticks_configure);

static const FbPort hole_ports[] = {
  { FB_INPUT, "from", "Inlet", FB_FLUID },
  { FB_INPUT, "to", "Outlet", FB_FLUID },
  { FB_OUTPUT, "q", "Flow" },
};
FB_INLINE void hole_law (FbCall c) { fb_path (c, 0)->r = fb_path (c, 0)->r_back = 0.025; }
FB_INLINE void hole_heat (FbCall) {}
FB_INLINE void hole_output (FbCall c) { fb_put (c, 2, fb_path (c, 0)->q); }
FB_DEFINE_FITTING (hole, .name = "Hole", WORDS);

#define meter_ports hole_ports
FB_INLINE void meter_start (FbCall, One *s) { s->x = 0; }
FB_INLINE void meter_law (FbCall c, const One *) { hole_law (c); }
FB_INLINE void meter_heat (FbCall, const One *) {}
FB_INLINE void meter_output (FbCall c, const One *) { hole_output (c); }
FB_INLINE void meter_update (FbCall c, One *s) { s->x += fb_path (c, 0)->q; }
FB_DEFINE_EQUIPMENT (meter, One, .name = "Meter", WORDS);

static const FbInstrumentEntry blank = {
  .name = "Blank", .title = "Blank", .summary = "A box", .width = 10, .height = 10,
  .draw_still = [] (const FbDrawing *d) { fb_drawing_box (d, 0, 0, 10, 10); fb_drawing_fill (d, d->ink); },
};

static const FbAlgorithm *const algorithms[] = {
  &fb_algorithm_most, &fb_algorithm_count, &fb_algorithm_sum,  &fb_algorithm_span, &fb_algorithm_old,
  &fb_algorithm_ticks, &fb_algorithm_hole, &fb_algorithm_meter, nullptr,
};
static const FbInstrumentEntry *const instruments[] = { &blank, nullptr };

FB_DEFINE_LIBRARY (.name = "Plus", .author = "Flyball", .version = "1", .algorithms = algorithms,
                   .instruments = instruments);
