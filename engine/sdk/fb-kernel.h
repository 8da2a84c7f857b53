/* Kernel services: events, processes, attributes, time, the log and statistics. See docs/kernel.md.
 *
 * [control] marks what `configure` calls. [frame] marks what a process calls, with the turn that it was
 * given. Each of those sets `turn->error`, to FB_OK or to one of the errors that it lists. An error does no
 * harm, and goes to the event log.
 *
 * Handles and statistics are structs of doubles, so they can be kept in saved memory. Zeroed, a handle is
 * none. Saved memory holds finite doubles, and nothing else. */
#pragma once

#include "flyball-sdk.h"

#ifdef __cplusplus
extern "C"
{
#endif

#define FB_PAYLOAD_WORDS 4
#define FB_MAX_ROOM (1 << 20)                      /* for the events, children or sets of one module */
#define FB_LAST_TIME_US INT64_C (9000000000000000) /* the clock never comes to it */

  typedef enum
  {
    FB_OK,
    FB_BAD_ARGUMENT,
    FB_STALE_HANDLE,
    FB_EVENT_IS_RUNNING,
    FB_TIME_IS_PAST,
    FB_NOT_LISTENING, /* the module has no processes, or is disabled, stopped or not yet started */
    FB_ARENA_FULL,    /* the module whose arena it is has been stopped */
    FB_PROCESS_IS_ROOT,
    FB_PROCESS_IS_ACTIVE,
    FB_PROCESS_IS_FOREIGN,
    FB_CALLS_TOO_DEEP,
    FB_NO_SUCH_NAME,
    FB_WRONG_TYPE,
    FB_OUT_OF_RANGE,
    FB_HAS_WRITER,
    FB_IS_FIXED, /* some module's `configure` has read it */
    FB_N_KERNEL_ERRORS,
  } FbKernelError;

  /* A module, an instance of a composite, or a named variable. It outlasts a rename. */
  typedef struct
  {
    double id;
  } FbObjectHandle;

  typedef struct
  {
    double place, serial; /* a serial of 0 is none */
  } FbEventHandle;

  typedef struct
  {
    double place, serial;
  } FbProcessHandle;

  typedef struct
  {
    double at[FB_PAYLOAD_WORDS];
  } FbPayload;

  typedef enum
  {
    FB_TURN_BEGIN,  /* the root's first, after the module's first frame */
    FB_TURN_FRAME,  /* the root's, after each of the module's frames, if it `wants_frames` */
    FB_TURN_EVENT,  /* an event has come */
    FB_TURN_INVOKE, /* another process invoked it */
    FB_TURN_END,    /* it is being destroyed; only `end` gets this */
  } FbTurnReason;

  /* One call of a process. Neither it nor its pointers may be kept after the call. */
  typedef struct
  {
    FbCall call; /* for fb_get(), fb_config() and fb_memory(), which is the memory of the whole module */
    FbTurnReason reason;
    void *state;     /* the process's own memory, zeroed at first */
    void *shared;    /* the memory that it shares with its parent */
    void *arguments; /* what its invoker passed, or NULL */

    /* Of an event; else zero. */
    int code;
    FbPayload payload;
    FbObjectHandle sender;
    int port; /* the input that it came in by, or else -1 */
    FbEventHandle event;

    FbKernelError error; /* of the last procedure that was called */
  } FbProcessTurn;

  typedef struct
  {
    const char *name;
    void (*run) (FbProcessTurn *turn);
    void (*end) (FbProcessTurn *turn); /* the termination hook; may be NULL */
    size_t state_size, shared_size;    /* in bytes, of structs of doubles */
  } FbProcessModel;

  typedef struct
  {
    const FbProcessModel *models; /* static; the first is the root's */
    int n_models;
    int max_events;       /* that are pending for this module at one time */
    int max_children;     /* that are alive at one time */
    int max_sets;         /* how many different attributes it sets */
    bool wants_frames;    /* the root gets FB_TURN_FRAME */
    bool keeps_to_itself; /* it looks up no name, so the engine need not index the model for it */
  } FbProcessSpec;

  /* ---- Processes ---- */

  /* [control] Gives the module its processes and its arena. @spec is copied. The memory that they all share
   * is asked for with fb_setup_reserve(). Returns false, having refused, if @spec is past a limit. */
  bool fb_pro_module_declare (FbSetup *setup, const FbProcessSpec *spec);

  /* [frame] Makes a child of the model at index @model, which first runs when it is invoked. Its shared
   * memory starts as a copy of @shared, or zeroed if that is NULL. FB_BAD_ARGUMENT, FB_ARENA_FULL. */
  FbProcessHandle fb_pro_child_create (FbProcessTurn *turn, int model, const void *shared);

  /* [frame] No errors. The root's parent is none, and a parent may have been destroyed. */
  FbProcessHandle fb_pro_self_get (FbProcessTurn *turn);
  FbProcessHandle fb_pro_parent_get (FbProcessTurn *turn);
  FbProcessHandle fb_pro_root_get (FbProcessTurn *turn);

  /* [frame] FB_PROCESS_IS_FOREIGN. A stale handle is no error here. */
  bool fb_pro_process_exists (FbProcessTurn *turn, FbProcessHandle process);

  /* [frame] Runs @process now, with @arguments, and returns when it has. FB_STALE_HANDLE,
   * FB_PROCESS_IS_FOREIGN, FB_PROCESS_IS_ACTIVE if it is on the call stack, FB_CALLS_TOO_DEEP. */
  bool fb_pro_process_invoke (FbProcessTurn *turn, FbProcessHandle process, void *arguments);

  typedef enum
  {
    FB_DROP_EVENTS,
    FB_KEEP_EVENTS, /* they go to the root */
  } FbPendingEvents;

  /* [frame] Runs the `end` of @process, and frees it. Its children live on. It may be the caller, whose
   * memory lasts until it returns. FB_STALE_HANDLE, FB_PROCESS_IS_FOREIGN, FB_PROCESS_IS_ROOT,
   * FB_CALLS_TOO_DEEP. */
  bool fb_pro_process_destroy (FbProcessTurn *turn, FbProcessHandle process, FbPendingEvents events);

  /* [frame] The memory that @child shares with its parent. Never NULL: after an error it is zeroed scratch.
   * FB_STALE_HANDLE, FB_PROCESS_IS_FOREIGN. */
  void *fb_pro_shared_get (FbProcessTurn *turn, FbProcessHandle child);

  /* ---- Events ---- */

  /* [frame] Schedules an event for the calling process, at @time_us on the clock. @payload may be NULL.
   * FB_TIME_IS_PAST, FB_BAD_ARGUMENT if the payload is not finite, FB_ARENA_FULL. */
  FbEventHandle fb_ev_self_schedule (FbProcessTurn *turn, int64_t time_us, int code,
                                     const FbPayload *payload);

  /* [frame] The same for a process of this module. Also FB_STALE_HANDLE, FB_PROCESS_IS_FOREIGN. */
  FbEventHandle fb_ev_process_schedule (FbProcessTurn *turn, FbProcessHandle process, int64_t time_us,
                                        int code, const FbPayload *payload);

  /* [frame] The same for the root of any module. Also FB_STALE_HANDLE, FB_NOT_LISTENING. */
  FbEventHandle fb_ev_remote_schedule (FbProcessTurn *turn, FbObjectHandle module, int64_t time_us, int code,
                                       const FbPayload *payload);

  /* [frame] The same for the root of each listening module, once for each of its ports that is wired to the
   * output @port. Returns how many events that made. FB_BAD_ARGUMENT, FB_TIME_IS_PAST, FB_ARENA_FULL. */
  int fb_ev_output_schedule (FbProcessTurn *turn, int port, int64_t time_us, int code,
                             const FbPayload *payload);

  /* [frame] No errors. An event that is running is not pending. */
  bool fb_ev_event_is_pending (FbProcessTurn *turn, FbEventHandle event);

  /* [frame] When @event is due, or -1. FB_STALE_HANDLE. */
  int64_t fb_ev_time_get (FbProcessTurn *turn, FbEventHandle event);

  /* [frame] FB_STALE_HANDLE if it has run or was cancelled, FB_EVENT_IS_RUNNING. */
  bool fb_ev_event_cancel (FbProcessTurn *turn, FbEventHandle event);

  /* ---- Attributes ---- */

  /* [frame] No errors. */
  FbObjectHandle fb_ima_self_get (FbProcessTurn *turn);

  /* [frame] The module that writes the caller's @port, through any variables and composites, and the index of
   * its @output. With no writer they are none and -1. FB_BAD_ARGUMENT. */
  FbObjectHandle fb_ima_source_get (FbProcessTurn *turn, int port, int *output);

  /* [frame] @name is NAME or INSTANCE/NAME. In a composite, what is beside the caller comes first.
   * FB_NO_SUCH_NAME. */
  FbObjectHandle fb_ima_object_find (FbProcessTurn *turn, const char *name);

  /* In these, @path is a port of @object, or "value" if that is a variable, or MODULE.port inside an
   * instance. With no @object it is a whole tag, such as LEVEL or INSTANCE/MODULE.port. */

  /* [frame] No errors. */
  bool fb_ima_attr_exists (FbProcessTurn *turn, FbObjectHandle object, const char *path);

  /* [frame] Leaves @value alone after an error. An int or a bool can also be read as the types before it.
   * FB_STALE_HANDLE, FB_NO_SUCH_NAME, FB_WRONG_TYPE. */
  bool fb_ima_attr_get (FbProcessTurn *turn, FbObjectHandle object, const char *path, FbType type,
                        double *value);

  /* [frame] The text of an option, good for this turn, or "". FB_STALE_HANDLE, FB_NO_SUCH_NAME,
   * FB_WRONG_TYPE. */
  const char *fb_ima_text_get (FbProcessTurn *turn, FbObjectHandle object, const char *path);

  /* [frame] Takes effect when this round of turns ends, before the next frame's outputs. The module becomes
   * the attribute's one writer. FB_STALE_HANDLE, FB_NO_SUCH_NAME, FB_WRONG_TYPE, FB_OUT_OF_RANGE,
   * FB_HAS_WRITER, FB_IS_FIXED, FB_ARENA_FULL. */
  bool fb_ima_attr_set (FbProcessTurn *turn, FbObjectHandle object, const char *path, FbType type,
                        double value);

  /* [frame] A simulation-wide attribute: the plant's variable @name, or @preset if it has none.
   * FB_WRONG_TYPE, which also gives @preset. */
  double fb_ima_sim_get (FbProcessTurn *turn, const char *name, FbType type, double preset);

  /* ---- The simulation ---- */

  /* [frame] The time of this turn. No errors. */
  int64_t fb_sim_time_get (FbProcessTurn *turn);

  /* [frame] The microsecond nearest to @seconds from now, and FB_LAST_TIME_US at most. It is -1, which is
   * past, if @seconds is negative or not a number. No errors. */
  int64_t fb_sim_time_after (FbProcessTurn *turn, double seconds);

  /* [frame] The next 64 bits of the module's random stream. No errors. */
  uint64_t fb_sim_stream_draw (FbProcessTurn *turn);

  typedef enum
  {
    FB_LOG_NOTE,
    FB_LOG_FAULT,
  } FbLogLevel;

  /* [frame] Adds a line to the event log. No errors. */
  void fb_sim_log_write (FbProcessTurn *turn, FbLogLevel level, const char *format, ...)
      __attribute__ ((format (printf, 3, 4)));

  /* [frame] For services built on these: sets and logs @error as the kernel does. @detail may be NULL.
   * Returns false. */
  bool fb_sim_error_report (FbProcessTurn *turn, FbKernelError error, const char *procedure,
                            const char *detail);

  /* ---- Statistics ---- */

  /* Zeroed, it is empty. */
  typedef struct
  {
    double count, last, mean, squares, least, most;
    double first_us, last_us, area;
  } FbStatistic;

  typedef enum
  {
    FB_STAT_LAST,
    FB_STAT_COUNT,
    FB_STAT_SUM,
    FB_STAT_MEAN,
    FB_STAT_DEVIATION, /* the sample's standard deviation */
    FB_STAT_LEAST,
    FB_STAT_MOST,
    FB_STAT_TIME_MEAN, /* since the first value, with each lasting until the next */
  } FbStatSummary;

  /* [frame] FB_BAD_ARGUMENT if @value, or a summary with it, is not finite. */
  bool fb_stat_value_write (FbProcessTurn *turn, FbStatistic *statistic, double value);

  /* [frame] Also for `output`, which puts it on a port to be trended. It is 0 while there are no values. No
   * errors. */
  double fb_stat_summary_get (FbCall call, const FbStatistic *statistic, FbStatSummary summary);

#ifdef __cplusplus
}
#endif

/* For an algorithm whose work is done by processes. Its `configure` calls fb_pro_module_declare().
 *
 * void ID_start (FbCall), which may fill fb_memory() for the first frame's outputs
 * void ID_output (FbCall), which puts every output from fb_memory() */
#define FB_DEFINE_PROCESSES(id, ...)                                                                         \
  FB_KERNEL (id, start, FB_PHASE_START, , double, double, 0, 0, true, (call))                                \
  FB_KERNEL (id, output, FB_PHASE_OUTPUT, , double, double, 0, 0, true, (call))                              \
  FB_DESCRIPTOR (id, .start = id##_start_kernel, __VA_ARGS__)
