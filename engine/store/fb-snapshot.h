/* A state of the run that has been given a name. */
#pragma once

#include "engine/runtime/fb-state.h"

#define FB_MAX_BRANCH 1000000000

typedef struct
{
  char *name;
  char *desc; /* may be empty */
  gint64 time_us;
  gboolean is_opening; /* the project opens in it, and `reset` goes back to it */
  gboolean was_text;   /* it came from `saved` */
  guint branch;        /* of the journal, that it was taken in; or 0 */
  FbState *state;      /* NULL in a session's list */
} FbSnapshot;

/* Takes @state. */
FbSnapshot *fb_snapshot_new (const char *name, const char *desc, gboolean is_opening, FbState *state);
void fb_snapshot_free (FbSnapshot *self);

/* Appends the `saved` line, and if it has a state its `state` lines, by the names in @model. */
void fb_snapshot_print (const FbSnapshot *self, const FbModel *model, GString *text);

/* An empty array of FbSnapshot that frees them. */
GPtrArray *fb_snapshots_new (void);

/* Returns: (transfer full): a copy of such an array, with no states. */
GPtrArray *fb_snapshots_list (const GPtrArray *snapshots);

/* Whether they say the same, whatever their states. */
gboolean fb_snapshots_equal (const GPtrArray *a, const GPtrArray *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSnapshot, fb_snapshot_free)
