/* The live memory of a few like modules, as columns. It is bounded, so that an edit copies little:
 * successive plans share the blocks that did not change.
 *
 * Named variables with no writer live in blocks too, with no algorithm and one output. */
#pragma once

#include "engine/model/fb-model.h"

#define FB_BLOCK_LANES 256

/* A byte for each module. A fault holds all of a module's outputs, so this is their quality too. */
typedef enum
{
  FB_MARK_FRESH = 1 << 0, /* has not had its first frame */
  FB_MARK_RESUMES = 1 << 1,
  FB_MARK_BAD_OUTPUT = 1 << 2,
  FB_MARK_BAD_STATE = 1 << 3,
  FB_MARK_UNSOLVED = 1 << 4,
  FB_MARK_CLAMPED = 1 << 5,
  FB_MARK_HANDED_OVER = 1 << 6, /* until its first frame, its first output stands for `initial` */
  FB_MARK_UNBALANCED = 1 << 7,  /* its network has no solution */

  FB_MARKS_BAD = FB_MARK_BAD_OUTPUT | FB_MARK_BAD_STATE | FB_MARK_UNSOLVED | FB_MARK_UNBALANCED,
} FbMark;

typedef struct
{
  void *config;
  void (*free_config) (void *);
} FbOwnedConfig;

/* Reference counted with GRcBox, on the control thread. */
typedef struct
{
  const FbAlgorithm *algorithm;
  int n_lanes;
  int n_outputs;
  FbId *ids;
  guint64 *stamps; /* a lane with an equal stamp was built from the same item */
  GQuark *output_keys;

  /* Saved in snapshots. */
  gint64 step_us; /* the one in force, which lags the model's after a change */
  double *saved;  /* the outputs' columns, then the state's */
  guint8 *marks;
  double **memories; /* NULL unless the algorithm has `configure` */
  size_t *memory_sizes;

  /* Derived, and absent from a snapshot. */
  const FbShape *shape;
  gboolean disabled;
  double **ports;   /* each port's own column */
  int initial_port; /* or -1 */
  double *tuning;
  void **configs;
  FbOwnedConfig *owned_configs;
  struct FbArena **arenas; /* NULL unless some lane has processes */
  gboolean holds_clock;    /* in a copy: its modules see the clock stand at `held_us` */
  gint64 held_us;
  gboolean tuned;
  gboolean marked; /* some lane may have a mark */

  /* For the control thread, while it makes a schedule. */
  guint stage, ready_stage;
} FbBlock;

/* A block with only the saved part, zeroed. Fill in its IDs, keys and memories. */
FbBlock *fb_block_new_saved (const FbAlgorithm *algorithm, int n_lanes, int n_outputs);

/* A block that can run @items, with their stored values, all fresh. They are modules of one shape, or
 * variables. @step_us is the step in force. */
FbBlock *fb_block_new (const FbModel *model, const FbItem *const *items, int n_lanes, gint64 step_us);

/* A block that fb_block_save() can copy @self into. Its pages are touched. */
FbBlock *fb_block_new_like (const FbBlock *self);

void fb_block_unref (FbBlock *self);

void fb_block_reserve (FbBlock *self, int lane, size_t n_doubles);

guint64 fb_block_stamp (const FbModel *model, const FbItem *item);

/* The number of doubles in `saved`. */
size_t fb_block_count_saved (const FbBlock *self);

/* The index of the output with @key, or -1. */
int fb_block_find_output (const FbBlock *self, GQuark key);

static inline double *
fb_block_get_column (const FbBlock *self, int column)
{
  return self->saved + (ptrdiff_t) column * self->n_lanes;
}

/* [frame] */
void fb_block_save (const FbBlock *self, FbBlock *copy);

/* [frame] Carries a module's outputs into another block, and with @with_state the rest of it. */
void fb_block_carry (const FbBlock *from, int from_lane, FbBlock *to, int to_lane, gboolean with_state);

/* [frame] Has a module start from the output that its last algorithm has at this moment, if that has run. */
void fb_block_hand_over (const FbBlock *from, int from_lane, FbBlock *to, int to_lane);
