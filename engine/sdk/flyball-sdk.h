/* All that an algorithm is written against. See docs/adding-an-algorithm.md.
 *
 * An author writes the arithmetic of one module, and an FB_DEFINE_ macro makes the loops that run
 * a batch of them. A state or a tuning is a struct of doubles and nothing else: the engine keeps
 * each member as a column. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Spelled as GLib spells it, so that either header may come first. */
#ifndef N_
#define N_(String) (String)
#endif

#ifdef __cplusplus
#define FB_LINKAGE extern "C"
#define FB_STATIC_ASSERT static_assert
#else
#define FB_LINKAGE
#define FB_STATIC_ASSERT _Static_assert
#endif

#define FB_MAX_PORTS 128
#define FB_MAX_OPTIONS 8

/* ---- Descriptors ---- */

typedef enum
{
  FB_INPUT = 1,
  FB_COEFFICIENT,
  FB_OUTPUT,
} FbRole;

/* An int or a bool may also feed the types before it. All are held as doubles; a bool is 0 or 1. */
typedef enum
{
  FB_REAL,
  FB_INT,
  FB_BOOL,
  FB_FLUID, /* takes a pipe, and holds its pressure; see fb-equipment.h */
} FbType;

typedef enum
{
  FB_SIDE_USUAL, /* the left for an input, the right for an output */
  FB_SIDE_LEFT,
  FB_SIDE_RIGHT,
  FB_SIDE_TOP,
  FB_SIDE_BOTTOM,
} FbPortSide;

typedef struct
{
  FbRole role;
  const char *name;
  const char *help;
  FbType type;
  const char *unit; /* a port in "s" also takes durations, such as 2min */
  double preset;    /* a port whose preset is infinite is a limit, and may be set to inf or -inf */

  bool bounded; /* set by FB_AT_LEAST, FB_POSITIVE and FB_BETWEEN */
  double least, most;

  bool repeats;      /* stands for name1, name2...; such ports come last, and outputs last of those */
  bool direct;       /* `output` reads it, although the algorithm `is_state` */
  bool at_start;     /* only `start` reads it */
  bool structural;   /* `configure` reads it */
  bool optional;     /* an input that is often left unwired */
  bool alike;        /* all the ports so marked should be wired to one unit */
  bool is_noise;     /* a coefficient: at 0, the module has no noise */
  bool is_stopwatch; /* an output that only tells the time that has passed */
  FbPortSide side;   /* where the pipe of a fluid port meets the glyph */
} FbPort;

#define FB_BETWEEN(low, high) .bounded = true, .least = (low), .most = (high)
#define FB_AT_LEAST(low) FB_BETWEEN (low, INFINITY)
#define FB_POSITIVE FB_BETWEEN (FB_TINY, INFINITY)
#define FB_TINY 1e-12

/* A setting that is text, and cannot be wired. */
typedef struct
{
  const char *name;
  const char *help;
  const char *preset;
  bool multiline;
  const char *const *choices; /* if not NULL, the only words that it takes; ends with NULL */
} FbOption;

/* ---- Setting a module up: the control thread, which may allocate ---- */

typedef struct FbSetup FbSetup;

/* The text of the descriptor's option number @option. Never NULL. */
const char *fb_setup_option (const FbSetup *setup, int option);

/* The value of a `structural` port, or NAN if it can change as the model runs. Not in `describe`. */
double fb_setup_constant (const FbSetup *setup, int port);

/* The module's step. While a change of step is pending, the shorter of the two. */
double fb_setup_step_s (const FbSetup *setup);

/* The key of the module's own random stream. */
uint64_t fb_setup_stream (const FbSetup *setup);

/* In `describe`: appends a port, copying its text. Returns false, having refused, if the name is
 * not usable or is taken, or there are too many. */
bool fb_setup_add_port (FbSetup *setup, const FbPort *port);

/* In `describe`: marks the port at @port as one that `output` reads. */
void fb_setup_make_direct (FbSetup *setup, int port);

/* In `configure`: asks for @n doubles of saved state, zeroed, for fb_memory(). */
void fb_setup_reserve (FbSetup *setup, size_t n);

/* In `configure`: says that this module `reads_clock`, although its algorithm need not. */
void fb_setup_read_clock (FbSetup *setup);

/* In `configure`: keeps @config for fb_config(). It is freed with @free_config, also after a
 * refusal. It belongs to one module, so it may hold scratch space, but nothing that must be saved. */
void fb_setup_keep (FbSetup *setup, void *config, void (*free_config) (void *));

/* The same for a new config of @size bytes, zeroed. Returns it. */
void *fb_setup_keep_new (FbSetup *setup, size_t size, void (*free_config) (void *));

/* In `configure`: keeps, for fb_choice(), the index among @choices of the word that the option holds.
 * Returns false, having refused, if it is none of them. @name is the option's. */
bool fb_setup_keep_choice (FbSetup *setup, int option, const char *name, const char *const *choices);

/* The same, but it returns the index, or -1, and keeps nothing. */
int fb_setup_choose (FbSetup *setup, int option, const char *name, const char *const *choices);

/* Refuses the module. @format is translated; it names the option or port, and the remedy.
 * Returns false. */
bool fb_setup_refuse (FbSetup *setup, const char *format, ...) __attribute__ ((format (printf, 2, 3)));

/* The bytes of a text from `start` to just before `end`. */
typedef struct
{
  int start, end;
} FbTextRange;

/* Say what is being read, so that an editor can mark it if a refusal follows: some bytes of the
 * option, all of it, or its word number @word as fb_words_split() counts them. */
void fb_setup_point_at (FbSetup *setup, int option, FbTextRange range);
void fb_setup_point_at_option (FbSetup *setup, int option);
void fb_setup_point_at_word (FbSetup *setup, int option, size_t word);

/* Read a whole word as the command language does, in any locale. A duration gives seconds. */
bool fb_parse_number (const char *word, double *value);
bool fb_parse_duration (const char *word, double *seconds);

/* Like realloc(), but it ends the program if there is no memory, as the rest of the engine does. */
void *fb_resize (void *block, size_t n, size_t size);

/* An option's text, cut at white space. Declare one FB_AUTO_WORDS to free it with its scope. */
typedef struct
{
  char **at;
  size_t n;
} FbWords;

FbWords fb_words_split (const char *text);
void fb_words_clear (FbWords *words);

#define FB_AUTO_WORDS __attribute__ ((cleanup (fb_words_clear)))

/* The form in which names are compared, to be freed with free(). NULL if @word cannot be a name. */
char *fb_name_fold (const char *word);

/* The one of @names that @word was most likely meant to be, or NULL if none is close. */
const char *fb_name_nearest (const char *word, const char *const *names, int n_names);

/* ---- Expressions, with the syntax given in docs/expressions.md ---- */

typedef struct FbExpression FbExpression;

/* [control] Returns NULL if @text is not one expression, and sets @problem to a translated message,
 * to be freed with free(). */
FbExpression *fb_expression_new (const char *text, char **problem);

/* The same, and with a @problem it sets @where to the part of @text that is at fault. */
FbExpression *fb_expression_new_located (const char *text, char **problem, FbTextRange *where);

void fb_expression_free (FbExpression *self);

/* The names that it reads, each once, as first typed and without quotes. */
int fb_expression_n_names (const FbExpression *self);
const char *fb_expression_name (const FbExpression *self, int name);
FbTextRange fb_expression_name_range (const FbExpression *self, int name);

/* [control] Has the name at @name read `values[slot]`. Bind every name before evaluating. */
void fb_expression_bind (FbExpression *self, int name, int slot);
int fb_expression_slot (const FbExpression *self, int name);

/* [frame] Does not allocate. One thread at a time may use an expression. */
double fb_expression_evaluate (FbExpression *self, const double *values);

/* ---- Running a module: the frame thread, which may not allocate, lock or do I/O ---- */

typedef struct FbFlows FbFlows;

/* Some modules of one algorithm, side by side. Each is a lane of every column. */
typedef struct
{
  double *const *ports; /* a column for each port */
  double *state;        /* member m of lane i is state[m * n_lanes + i] */
  double *tuning;
  void *const *configs; /* NULL unless the algorithm has `configure` */
  double *const *memories;
  const FbFlows *flows; /* NULL unless it is equipment */
  const FbPort *port_list;
  int n_ports;
  int n_lanes;
  int64_t time_us;
  int64_t step_us;
  bool resumes;
  double *faults; /* a kernel sets a lane to 1 if its result was not finite, else to 0 */
} FbBatch;

/* One module, during one call. */
typedef struct
{
  const FbBatch *batch;
  double *const *ports;
  double *results;
  double *fault;
  bool *is_marked;
  int lane;
} FbCall;

#define FB_INLINE static inline __attribute__ ((always_inline))

/* An input or a coefficient. Always within the port's range, and finite unless it is a limit.
 * Never read an output: it may be overridden. */
FB_INLINE double
fb_get (FbCall call, int port)
{
  return call.ports[port][call.lane];
}

FB_INLINE bool
fb_get_bool (FbCall call, int port)
{
  return fb_get (call, port) != 0;
}

/* In `output`, which must put every output. */
FB_INLINE void
fb_put (FbCall call, int port, double value)
{
  call.results[port] = value;
}

FB_INLINE void
fb_put_bool (FbCall call, int port, bool value)
{
  fb_put (call, port, value ? 1 : 0);
}

/* Repeating ports follow the others, interleaved: in1, k1, in2, k2... So with two of them, the
 * inputs are `for (int p = IN; p < fb_n_ports (call); p += 2)`. */
FB_INLINE int
fb_n_ports (FbCall call)
{
  return call.batch->n_ports;
}

FB_INLINE int64_t
fb_time_us (FbCall call)
{
  return call.batch->time_us;
}

FB_INLINE double
fb_time_s (FbCall call)
{
  return (double) call.batch->time_us / 1e6;
}

FB_INLINE int64_t
fb_step_us (FbCall call)
{
  return call.batch->step_us;
}

FB_INLINE double
fb_step_s (FbCall call)
{
  return (double) call.batch->step_us / 1e6;
}

/* Whether @elapsed_us has reached @seconds, rounded to whole microseconds: three steps of 0.1 s
 * reach 0.3 s, which in floating point they overshoot or miss. */
FB_INLINE bool
fb_has_reached (double elapsed_us, double seconds)
{
  return elapsed_us + 0.5 > seconds * 1e6;
}

/* In `start`: whether the module takes over from another algorithm, so that its first output should
 * be `initial` exactly. */
FB_INLINE bool
fb_resumes (FbCall call)
{
  return call.batch->resumes;
}

FB_INLINE void *
fb_config (FbCall call)
{
  return call.batch->configs[call.lane];
}

FB_INLINE int
fb_choice (FbCall call)
{
  return *(const int *) fb_config (call);
}

/* The saved state asked for with fb_setup_reserve(). Only `start` and `update` may write it. The
 * engine cannot check it, so write nothing that is not finite: call fb_fault() instead. */
FB_INLINE double *
fb_memory (FbCall call)
{
  return call.batch->memories[call.lane];
}

/* In `output` or `update`: has the same effect as a result that is not finite. */
FB_INLINE void
fb_fault (FbCall call)
{
  *call.fault = NAN;
}

/* In `update`: marks the module bad, but holds nothing. It is for a state that has left the range in which
 * the model is true, and must go on moving to come back. */
FB_INLINE void
fb_mark_bad (FbCall call)
{
  *call.is_marked = true;
}

FB_INLINE double
fb_clamp (double value, double low, double high)
{
  double capped = value > high ? high : value;

  return capped < low ? low : capped;
}

/* What the ports of a module hold between two frames, outputs included. */
typedef struct
{
  const FbPort *ports;
  const double *values;
  int n_ports;
} FbPortValues;

/* The longest of the coefficients that are in seconds. It serves as a `measure_wait`. */
double fb_longest_time (const FbPortValues *now);

/* Runs lanes @first to @end - 1. Returns whether any had a fault. */
typedef bool (*FbKernel) (const FbBatch *batch, int first, int end);

typedef struct
{
  /* Filled in by the FB_DEFINE_ macros. C++ wants members given in order, so these come first. */
  const FbPort *ports;
  int n_ports;
  FbKernel output;
  int n_state, n_tuning;
  FbKernel start, tune;
  FbKernel law, heat; /* of equipment */
  FbKernel update;
  FbKernel both; /* `output` and `update` in one pass, with the same result; may be NULL */

  const char *name;
  const char *group;    /* the palette's heading */
  const char *summary;  /* a few words */
  const char *help;     /* a short paragraph */
  const char *equation; /* plain text; may have several lines */
  const char *details;  /* more for the manual, with a line for each paragraph; may be NULL */
  const char *example;  /* a whole model, as commands; may be NULL */

  /* The picture in the block, in a box from 0,0 (top left) to 100,100. `glyph` is stroked, and
   * `glyph_axes` is stroked faintly. Both are SVG paths with only M, L, C and Z, in capitals.
   * `glyph_text` is centred. Any may be NULL. */
  const char *glyph;
  const char *glyph_axes;
  const char *glyph_text;

  FbOption options[FB_MAX_OPTIONS];

  bool is_state;      /* `output` reads no port but those marked `direct` */
  bool has_any_units; /* equipment that knows nothing of its fluid, and works in any units that agree */
  int state_version;  /* raise it when the saved state changes its meaning */

  /* For Find Steady State, of an algorithm that does not simply come to rest. */
  bool reads_clock; /* it is at rest only while the clock stands still */
  bool never_rests; /* its state moves on whatever its inputs are, as a total does */
  bool has_ring;    /* its memory is a record of past inputs, which turns for ever */

  /* What `configure` keeps and reserves depends on the options alone, and fb_config() holds nothing from one
   * call to the next. So modules that run together, with the same options, may use one copy. */
  bool shares_config;

  /* [study] How long, in seconds, it may now show no sign of a change that is on its way. May be NULL. */
  double (*measure_wait) (const FbPortValues *now);

  /* [control] Adds ports that depend on the options. */
  bool (*describe) (FbSetup *setup);

  /* [control] Checks the options, and prepares what the module needs to run. */
  bool (*configure) (FbSetup *setup);

  /* [frame] Fills the zeroed memory @to of a module that was configured again from its old memory.
   * Returns false to start it afresh. Without this, memory is kept if its size is the same. */
  bool (*carry) (const void *config, const double *from, size_t n_from, double *to, size_t n_to);
} FbAlgorithm;

/* ---- Defining an algorithm ---- */

#include "fb-batch-loops.h"
#include "fb-equipment.h"

/* Each macro below defines `const FbAlgorithm fb_algorithm_ID` from `static const FbPort ID_ports[]`,
 * the FB_INLINE functions that it lists, and the descriptor's other fields.
 *
 *   start    sets the state at the module's first frame, after `tune`. It may run more than once.
 *   tune     derives what is costly from the coefficients and the step. It runs again when any of
 *            them changes. It must not read an input.
 *   output   puts every output. It has no other effect, since a loop may call it many times.
 *   update   advances the state by one step.
 */

/* void ID_output (FbCall) */
#define FB_DEFINE_FUNCTION(id, ...)                                                                          \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, FB_VECTOR_CLONES, double, double, 0, 0, false, (call))             \
  FB_DESCRIPTOR (id, __VA_ARGS__)

/* void ID_start (FbCall, State *)
 * void ID_output (FbCall, const State *)
 * void ID_update (FbCall, State *) */
#define FB_DEFINE_STATEFUL(id, State, ...)                                                                   \
  FB_KERNEL (id, start, FB_PHASE_START, , State, double, FB_WORDS (State), 0, false, (call, &state))         \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, FB_VECTOR_CLONES, State, double, FB_WORDS (State), 0, false,       \
             (call, &state))                                                                                 \
  FB_KERNEL (id, update, FB_PHASE_UPDATE, FB_VECTOR_CLONES, State, double, FB_WORDS (State), 0, false,       \
             (call, &state))                                                                                 \
  FB_KERNEL_OF_BOTH (id, FB_WORDS (State), 0)                                                                \
  FB_DESCRIPTOR (id, .n_state = FB_WORDS (State), .start = id##_start_kernel, .update = id##_update_kernel,  \
                 .both = id##_both_kernel, __VA_ARGS__)

/* void ID_start (FbCall, State *)
 * void ID_tune (FbCall, Tuning *)
 * void ID_output (FbCall, const State *, const Tuning *)
 * void ID_update (FbCall, State *, const Tuning *) */
#define FB_DEFINE_ALGORITHM(id, State, Tuning, ...)                                                          \
  FB_KERNEL (id, start, FB_PHASE_START, , State, Tuning, FB_WORDS (State), 0, false, (call, &state))         \
  FB_KERNEL (id, tune, FB_PHASE_TUNE, , State, Tuning, 0, FB_WORDS (Tuning), false, (call, &tuning))         \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, FB_VECTOR_CLONES, State, Tuning, FB_WORDS (State),                 \
             FB_WORDS (Tuning), false, (call, &state, &tuning))                                              \
  FB_KERNEL (id, update, FB_PHASE_UPDATE, FB_VECTOR_CLONES, State, Tuning, FB_WORDS (State),                 \
             FB_WORDS (Tuning), false, (call, &state, &tuning))                                              \
  FB_KERNEL_OF_BOTH (id, FB_WORDS (State), FB_WORDS (Tuning))                                                \
  FB_DESCRIPTOR (id, .n_state = FB_WORDS (State), .n_tuning = FB_WORDS (Tuning), .start = id##_start_kernel, \
                 .tune = id##_tune_kernel, .update = id##_update_kernel, .both = id##_both_kernel,           \
                 __VA_ARGS__)

/* For an algorithm whose state is all in fb_memory(), and whose `describe` may add outputs.
 *
 * void ID_start (FbCall), void ID_tune (FbCall), void ID_output (FbCall), void ID_update (FbCall)
 *
 * `tune` keeps what it derives in fb_config(). */
#define FB_DEFINE_CONFIGURED(id, ...)                                                                        \
  FB_KERNEL (id, start, FB_PHASE_START, , double, double, 0, 0, true, (call))                                \
  FB_KERNEL (id, tune, FB_PHASE_TUNE, , double, double, 0, 0, true, (call))                                  \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, , double, double, 0, 0, true, (call))                              \
  FB_KERNEL (id, update, FB_PHASE_UPDATE, , double, double, 0, 0, true, (call))                              \
  FB_DESCRIPTOR (id, .start = id##_start_kernel, .tune = id##_tune_kernel, .update = id##_update_kernel,     \
                 __VA_ARGS__)
