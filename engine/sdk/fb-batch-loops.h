/* The loops that the FB_DEFINE_ macros make. Algorithms include flyball-sdk.h, and not this. */
#pragma once

#include "flyball-sdk.h"

/* Each clone does the same operations on each lane in the same order, so all give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) &&    \
    !defined(__SANITIZE_THREAD__)
#define FB_VECTOR_CLONES __attribute__ ((target_clones ("avx512f", "avx2", "default")))
#else
#define FB_VECTOR_CLONES
#endif

#ifdef __clang__
#define FB_INDEPENDENT_LANES
#else
#define FB_INDEPENDENT_LANES _Pragma ("GCC ivdep")
#endif
#define FB_UNROLLED _Pragma ("GCC unroll 32")

#define FB_COUNT(array) ((int) (sizeof (array) / sizeof (array)[0]))
#define FB_WORDS(Type) ((int) (sizeof (Type) / sizeof (double)))

/* What the loops know of an algorithm when they are compiled. */
typedef struct
{
  const FbPort *ports;
  int n_ports, n_state, n_tuning;
  bool ports_vary;
} FbLayout;

#define FB_MAX_WORDS 32

/* In `faults`, after the kernel of both halves, if the output was bad. If only the update was, it says 1. */
#define FB_FAULT_OF_BOTH 2

typedef void (*FbStep) (FbCall call, double *state, double *tuning);

typedef enum
{
  FB_PHASE_START,
  FB_PHASE_TUNE,
  FB_PHASE_OUTPUT,
  FB_PHASE_UPDATE,
  FB_PHASE_BOTH, /* the output, and then the update */
} FbPhase;

/* A fault is NaN, and none is 0. Zero times a value that is not finite is NaN, which needs no branch. */
FB_INLINE double
fb_fault_of (double value, double fault)
{
  return fault * value;
}

FB_INLINE uint64_t
fb_bits_of (double value)
{
  union
  {
    double real;
    uint64_t bits;
  } both = { value };

  return both.bits;
}

/* Chooses by masking bits. Given ?:, the compiler would skip the store of @last, and the branch that
 * this needs keeps the loop from being vectorised. */
FB_INLINE double
fb_unless_fault (double fault, double value, double last)
{
  union
  {
    double real;
    uint64_t bits;
  } result = { value }, kept = { last };

  result.bits ^= (result.bits ^ kept.bits) & -(uint64_t) (fault != 0);
  return result.real;
}

FB_INLINE void
fb_lane_load (double *words, const double *columns, int n, int n_lanes, int lane)
{
  FB_UNROLLED for (int w = 0; w < n; w++) words[w] = columns[(ptrdiff_t) w * n_lanes + lane];
}

/* Stores @words unless there is a @fault, or one of them is not finite. Returns the fault. */
FB_INLINE double
fb_lane_store (const double *words, double *columns, int n, int n_lanes, int lane, double fault)
{
  FB_UNROLLED for (int w = 0; w < n; w++) fault = fb_fault_of (words[w], fault);
  FB_UNROLLED for (int w = 0; w < n; w++)
  {
    double *cell = &columns[(ptrdiff_t) w * n_lanes + lane];

    *cell = fb_unless_fault (fault, words[w], *cell);
  }
  return fault;
}

/* The same for outputs. */
FB_INLINE double
fb_lane_publish (FbCall call, const FbPort *ports, int n_ports, double fault)
{
  FB_UNROLLED for (int p = 0; p < n_ports; p++)
  {
    if (ports[p].role == FB_OUTPUT)
      fault = fb_fault_of (call.results[p], fault);
  }
  FB_UNROLLED for (int p = 0; p < n_ports; p++)
  {
    if (ports[p].role == FB_OUTPUT)
      call.ports[p][call.lane] = fb_unless_fault (fault, call.results[p], fb_get (call, p));
  }
  return fault;
}

FB_INLINE double
fb_lane_publish_all (FbCall call, FbLayout layout, double fault)
{
  return layout.ports_vary ? fb_lane_publish (call, call.batch->port_list, call.batch->n_ports, fault)
                           : fb_lane_publish (call, layout.ports, layout.n_ports, fault);
}

/* So that an output that is never put is a fault. */
FB_INLINE void
fb_clear_results (double *results, int n_ports)
{
  FB_UNROLLED for (int p = 0; p < n_ports; p++) results[p] = NAN;
}

/* Both halves of a lane's frame. Nothing is stored until both are worked out, so that the compiler does once
 * what they have in common. Returns what `faults` is to say. */
FB_INLINE double
fb_lane_run_both (FbCall call, FbLayout layout, FbStep output, FbStep update, double *state, double *tuning)
{
  const FbBatch *batch = call.batch;
  double output_fault, state_fault;

  output (call, state, tuning);
  output_fault = *call.fault;
  update (call, state, tuning);
  output_fault = fb_lane_publish_all (call, layout, output_fault);
  state_fault = fb_lane_store (state, batch->state, layout.n_state, batch->n_lanes, call.lane,
                               output_fault + *call.fault);
  return fb_unless_fault (output_fault, 0, 1) + fb_unless_fault (*call.is_marked ? NAN : state_fault, 0, 1);
}

/* The same for any one phase. */
FB_INLINE double
fb_lane_run (FbCall call, FbLayout layout, FbPhase phase, FbStep step, double *state, double *tuning)
{
  const FbBatch *batch = call.batch;
  double fault;

  step (call, state, tuning);
  fault = *call.fault;
  if (phase == FB_PHASE_TUNE)
    {
      FB_UNROLLED for (int w = 0; w < layout.n_tuning; w++)
          batch->tuning[(ptrdiff_t) w * batch->n_lanes + call.lane] = tuning[w];
    }
  else if (phase != FB_PHASE_OUTPUT)
    fault = fb_lane_store (state, batch->state, layout.n_state, batch->n_lanes, call.lane, fault);
  else
    fault = fb_lane_publish_all (call, layout, fault);
  return fb_unless_fault (*call.is_marked ? NAN : fault, 0, 1);
}

/* All arguments but the first three are constants, so this folds into one loop with no call. */
FB_INLINE bool
fb_run_lanes (const FbBatch batch, int first, int end, FbLayout layout, FbPhase phase, FbStep step,
              FbStep next)
{
  uint64_t any = 0;

  FB_INDEPENDENT_LANES for (int i = first; i < end; i++)
  {
    double state[FB_MAX_WORDS], tuning[FB_MAX_WORDS], results[FB_MAX_PORTS], fault = 0, verdict;
    bool is_marked = false;
    FbCall call = { &batch, batch.ports, results, &fault, &is_marked, i };

    fb_lane_load (state, batch.state, layout.n_state, batch.n_lanes, i);
    fb_lane_load (tuning, batch.tuning, layout.n_tuning, batch.n_lanes, i);
    if (phase == FB_PHASE_OUTPUT || phase == FB_PHASE_BOTH)
      fb_clear_results (results, layout.ports_vary ? batch.n_ports : layout.n_ports);
    verdict = phase == FB_PHASE_BOTH ? fb_lane_run_both (call, layout, step, next, state, tuning)
                                     : fb_lane_run (call, layout, phase, step, state, tuning);
    batch.faults[i] = verdict;
    any |= fb_bits_of (verdict);
  }
  return any != 0;
}

FB_INLINE bool
fb_repeats (FbLayout layout, int from_end)
{
  return layout.n_ports >= from_end && layout.ports[layout.n_ports - from_end].repeats;
}

FB_INLINE bool
fb_output_repeats (FbLayout layout, int from_end)
{
  return fb_repeats (layout, from_end) && layout.ports[layout.n_ports - from_end].role == FB_OUTPUT;
}

/* A loop over repeating ports keeps the loop over lanes from being vectorised. Most modules have two
 * of each, so that case gets a loop of its own, in which the number of ports is a constant. */
FB_INLINE bool
fb_run_batch (const FbBatch *shared, int first, int end, FbLayout layout, FbPhase phase, FbStep step,
              FbStep next)
{
  FbBatch pairs = *shared;

  /* Not a loop over the ports, which the compiler folds too late to vectorise any output. */
  layout.ports_vary |= fb_output_repeats (layout, 1);
  pairs.n_ports = layout.n_ports + fb_repeats (layout, 1) + fb_repeats (layout, 2);
  if (pairs.n_ports > layout.n_ports && pairs.n_ports == shared->n_ports)
    return fb_run_lanes (pairs, first, end, layout, phase, step, next);
  return fb_run_lanes (*shared, first, end, layout, phase, step, next);
}

#define FB_KERNEL(id, verb, phase, attributes, State, Tuning, n_state, n_tuning, vary, arguments)            \
  FB_INLINE void id##_##verb##_step (FbCall call, double *state_words, double *tuning_words)                 \
  {                                                                                                          \
    State state;                                                                                             \
    Tuning tuning;                                                                                           \
                                                                                                             \
    fb_copy_words ((double *) &state, state_words, n_state);                                                 \
    fb_copy_words ((double *) &tuning, tuning_words, n_tuning);                                              \
    id##_##verb arguments;                                                                                   \
    fb_copy_words (state_words, (double *) &state, n_state);                                                 \
    fb_copy_words (tuning_words, (double *) &tuning, n_tuning);                                              \
  }                                                                                                          \
  attributes static bool id##_##verb##_kernel (const FbBatch *batch, int first, int end)                     \
  {                                                                                                          \
    FB_STATIC_ASSERT ((n_state) <= FB_MAX_WORDS && (n_tuning) <= FB_MAX_WORDS, "use fb_memory()");           \
    FbLayout layout = { id##_ports, FB_COUNT (id##_ports), n_state, n_tuning, vary };                        \
                                                                                                             \
    return fb_run_batch (batch, first, end, layout, phase, id##_##verb##_step, NULL);                        \
  }

/* It follows the kernels of `output` and `update`. */
#define FB_KERNEL_OF_BOTH(id, n_state, n_tuning)                                                             \
  FB_VECTOR_CLONES static bool id##_both_kernel (const FbBatch *batch, int first, int end)                   \
  {                                                                                                          \
    FbLayout layout = { id##_ports, FB_COUNT (id##_ports), n_state, n_tuning, false };                       \
                                                                                                             \
    return fb_run_batch (batch, first, end, layout, FB_PHASE_BOTH, id##_output_step, id##_update_step);      \
  }

FB_INLINE void
fb_copy_words (double *to, const double *from, int n)
{
  FB_UNROLLED for (int w = 0; w < n; w++) to[w] = from[w];
}

#define FB_DESCRIPTOR(id, ...)                                                                               \
  FB_LINKAGE const FbAlgorithm fb_algorithm_##id = {                                                         \
    .ports = id##_ports, .n_ports = FB_COUNT (id##_ports), .output = id##_output_kernel, __VA_ARGS__         \
  }
