/* Each algorithm has one fault, for `check-library` to find. */
#include <flyball-sdk.h>
#include <signal.h>

enum
{
  IN,
  OUT
};

#define IN_PORT                                                                                              \
  {                                                                                                          \
    FB_INPUT, "in", "Signal"                                                                                 \
  }
#define OUT_PORT                                                                                             \
  {                                                                                                          \
    FB_OUTPUT, "out", "Result"                                                                               \
  }
#define WORDS .group = "Faulty", .summary = "Faulty", .help = "It has a fault.", .equation = "out = in"

#define DEFINE(id, result, ...)                                                                              \
  FB_INLINE void id##_output (FbCall call) { fb_put (call, OUT, result); }                                   \
  FB_DEFINE_FUNCTION (id, __VA_ARGS__)

static const FbPort mute_ports[] = { { FB_INPUT, "in" }, OUT_PORT };
DEFINE (mute, fb_get (call, IN), .name = "Mute", WORDS);

static const FbPort misled_ports[] = { IN_PORT, OUT_PORT };
DEFINE (misled, fb_get (call, IN), .name = "Misled", WORDS, .example = "module M Misled inn=1");

static const FbPort unmarked_ports[] = { { FB_COEFFICIENT, "initial", "Not marked at_start" }, OUT_PORT };
DEFINE (unmarked, 0, .name = "Unmarked", WORDS);

static const FbPort endless_ports[] = { IN_PORT, OUT_PORT };
DEFINE (endless, 1 / fb_get (call, IN), .name = "Endless", WORDS);

static double n_calls;
static const FbPort fickle_ports[] = { IN_PORT, OUT_PORT };
DEFINE (fickle, ++n_calls, .name = "Fickle", WORDS);

/* Each run from the start is the same, but a snapshot lacks the sum. */
static double hidden;
static const FbPort secretive_ports[] = { IN_PORT, OUT_PORT };
DEFINE (secretive, hidden = fb_time_us (call) == 0 ? 0 : hidden + fb_get (call, IN), .name = "Secretive",
        WORDS);

/* It goes round the macros, which would hold its output. */
static const FbPort raw_ports[] = { IN_PORT, OUT_PORT };

static bool
raw_output_kernel (const FbBatch *batch, int first, int end)
{
  for (int i = first; i < end; i++)
    {
      batch->ports[OUT][i] = batch->ports[IN][i] * 10;
      batch->faults[i] = 0;
    }
  return false;
}

FB_DESCRIPTOR (raw, .name = "Raw", WORDS);

static const FbPort fatal_ports[] = { IN_PORT, OUT_PORT };
DEFINE (fatal, raise (SIGILL), .name = "Fatal", WORDS);

static const FbAlgorithm *const algorithms[] = {
  &fb_algorithm_mute,    &fb_algorithm_misled, &fb_algorithm_unmarked,
  &fb_algorithm_endless, &fb_algorithm_fickle, &fb_algorithm_secretive,
  &fb_algorithm_raw,     &fb_algorithm_fatal,  NULL,
};

FB_DEFINE_LIBRARY (.name = "Faulty", .author = "Flyball", .version = "1", .algorithms = algorithms);
