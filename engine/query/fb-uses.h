/* Where a variable or a module is used, and the way of a signal from there. */
#pragma once

#include "engine/model/fb-model.h"

typedef enum
{
  FB_USE_SUBJECT, /* the root of a trail */
  FB_USE_WRITER,
  FB_USE_SOURCE, /* a variable with no writer, where a signal begins */
  FB_USE_READER,
  FB_USE_TREND,
  FB_USE_WATCH,
  FB_USE_MENTION, /* by an instrument, an alarm or a lesson; listed only for the subject */
} FbUseKind;

typedef struct
{
  FbUseKind kind;
  FbRef place;    /* a module's port, or else an item */
  FbRef variable; /* that is written or read there */
} FbUse;

/* Whether it is a nozzle, or the end of a pipe. */
gboolean fb_use_is_pipe (const FbModel *model, const FbUse *use);

/* What @use leads to: from a writer upstream, from a reader downstream, and from a subject both ways, with
 * the writers first. Ports of instances lead in and out. Returns: (transfer full): of FbUse. */
GArray *fb_use_list_next (const FbModel *model, const FbUse *use);

/* A tree of uses, as far as it has been opened. */
typedef struct FbTrail FbTrail;

typedef struct
{
  FbUse use;
  int depth;
  guint64 path; /* tells it from the other steps, also across edits */
  gboolean is_open;
  gboolean closes_loop; /* it is its own ancestor, and does not open */
} FbTrailStep;

/* @subject is a variable or a module. It starts open. */
FbTrail *fb_trail_new (const FbModel *model, FbRef subject);
void fb_trail_free (FbTrail *self);

/* Call it after an edit or an opening. Returns: (transfer none): of FbTrailStep, from the top down; empty if
 * the subject is gone. */
const GArray *fb_trail_refresh (FbTrail *self);

gboolean fb_trail_can_open (const FbTrail *self, const FbTrailStep *step);
void fb_trail_set_open (FbTrail *self, const FbTrailStep *step, gboolean is_open);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTrail, fb_trail_free)
