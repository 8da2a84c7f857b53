/* The saved memory of a module that has processes: what it reserved, then its processes, its events, the
 * attributes that it has set, and last a summary. All are finite doubles, and a free entry is zeroed. There
 * are no links between entries to go wrong: queues and free lists are derived. */
#pragma once

#include "engine/sdk/fb-kernel.h"

#include <glib.h>

typedef struct
{
  double serial; /* 0 if it is free */
  double model;
  FbProcessHandle parent;
  double memory[]; /* its own, then the shared */
} FbSavedProcess;

typedef struct
{
  double serial; /* 0 if it is free; it breaks ties */
  double time_us, process, code, sender, port;
  FbPayload payload;
} FbSavedEvent;

typedef struct
{
  double id; /* 0 if it is free */
  double port_hash, value;
} FbSavedSet;

typedef struct
{
  double n_reserved, n_state, n_shared, n_processes, n_events, n_sets;
  double home; /* the module's ID when it began, which its handles carry */
  double id;   /* its ID when it last ran */
  double last_serial, last_us, n_draws, is_stopped;
} FbArenaSummary;

/* Where things are. Sizes are in doubles. */
typedef struct
{
  size_t n_reserved, n_state, n_shared, n_processes, n_events, n_sets;
} FbArenaLayout;

/* What `configure` declared. */
typedef struct FbArena
{
  FbProcessSpec spec;
  FbArenaLayout layout;
  guint64 stream;
  guint recipe; /* differs if the module has other code or options, or is switched on or off */
} FbArena;

static inline size_t
fb_arena_count_process_words (const FbArenaLayout *layout)
{
  return FB_WORDS (FbSavedProcess) + layout->n_state + layout->n_shared;
}

static inline FbSavedProcess *
fb_arena_get_process (const FbArenaLayout *layout, const double *memory, size_t slot)
{
  return (FbSavedProcess *) (memory + layout->n_reserved + slot * fb_arena_count_process_words (layout));
}

static inline FbSavedEvent *
fb_arena_get_events (const FbArenaLayout *layout, const double *memory)
{
  return (FbSavedEvent *) fb_arena_get_process (layout, memory, layout->n_processes);
}

static inline FbSavedSet *
fb_arena_get_sets (const FbArenaLayout *layout, const double *memory)
{
  return (FbSavedSet *) (fb_arena_get_events (layout, memory) + layout->n_events);
}

static inline FbArenaSummary *
fb_arena_get_summary (const FbArenaLayout *layout, const double *memory)
{
  return (FbArenaSummary *) (fb_arena_get_sets (layout, memory) + layout->n_sets);
}

/* Whether @value is a whole number from @least to @most, and so safe to convert. */
static inline gboolean
fb_is_whole_within (double value, double least, double most)
{
  return value >= least && value <= most && value == (double) (gint64) value;
}

/* How many doubles it takes in all. */
size_t fb_arena_measure (const FbArenaLayout *layout);

/* The rest are for the frame thread. */

/* Writes the layout into the summary. */
void fb_arena_label (const FbArenaLayout *layout, double *memory);

/* Whether @memory, which may have come from anywhere, is safe to run. */
gboolean fb_arena_is_sound (const FbArena *self, const double *memory);

/* Fills the zeroed @to from an arena of any layout. @algorithm's `carry`, if it has one, brings the reserved
 * part. Returns FALSE, with @to zeroed, if the module is to start afresh. */
gboolean fb_arena_carry (const FbArena *self, const FbAlgorithm *algorithm, const void *config,
                         const double *from, size_t n_from, double *to);
