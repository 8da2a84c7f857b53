/* The record of a run: all that was done to it, and enough of its states to bring back any moment.
 *
 * It is a tree of branches. The *lineage* of a branch is what led to it: the branch itself, and each of
 * its ancestors up to just before the next begins. It belongs to the control thread. */
#pragma once

#include "engine/model/fb-edit.h"
#include "engine/runtime/fb-state.h"
#include "engine/store/fb-event.h"

#define FB_JOURNAL_BYTES ((gsize) 256 << 20)

typedef struct
{
  gint64 time_us;
  FbAction *action;
} FbDeed;

typedef struct
{
  gint64 time_us;
  guint n_deeds;      /* of its branch, that came before it */
  guint revision;     /* of the model that it runs under */
  gboolean is_needed; /* it starts the branch or follows an edit, so no replay leads to it */
  FbState *state;     /* see fb_checkpoint_get_state() */
  gsize n_bytes;
  GBytes *encoded; /* in place of the state, if it came from the file and has not been needed */
  guint row;       /* in the file */
} FbCheckpoint;

typedef struct
{
  guint id;     /* from 1 */
  guint parent; /* or 0, if it is a run of its own */
  gint64 start_us, end_us;
  gint64 wall_us; /* when it began */
  char *origin;   /* the command that began it */
  GArray *deeds;
  GArray *checkpoints; /* never empty */
  GPtrArray *events;   /* of FbEvent, in order of time */

  guint last_row; /* in the file */
  gint64 saved_end_us;
} FbBranch;

/* The way from one revision of the model back to the one before. */
typedef struct
{
  char *text;
  gboolean is_whole; /* it is that model itself; else the edit that leads there */
  gboolean changes_run;
  gsize n_bytes; /* with the way forward, which only the file has */
} FbRevision;

typedef struct
{
  GPtrArray *branches; /* by ID */
  FbBranch *current;   /* the one that is run, or replayed */
  guint last_id;
  GArray *revisions;
  guint first_revision; /* the number of the model that the first of those leads back to */
  gsize n_bytes, most_bytes;
  GHashTable *inputs; /* a variable's ID to its deed, among those at the end that came by links at one time */

  /* For the file. */
  GArray *unsaved; /* of FbRecord; NULL if it has none */
  guint saved_current;
  gint64 saved_model; /* the revision that it has whole, or -1 */
} FbJournal;

/* With one branch, from a cold start. */
FbJournal *fb_journal_new (void);
void fb_journal_free (FbJournal *self);

/* It shares the states, and has no file. */
FbJournal *fb_journal_copy (const FbJournal *self);

/* ---- Adding, to the current branch ---- */

/* Begins a branch from @state, which it takes and may be NULL, and makes it the current one. @parent may be
 * 0. The last one is dropped if nothing happened in it. */
void fb_journal_branch (FbJournal *self, guint parent, const char *origin, FbState *state);

void fb_journal_reach (FbJournal *self, gint64 time_us);
void fb_journal_add_deed (FbJournal *self, gint64 time_us, FbAction *action);

/* The same for a write that came by a link. It takes the place of one that came at the same time, unless
 * something else was done since, so that a frozen plant's journal does not grow. */
void fb_journal_add_input (FbJournal *self, gint64 time_us, FbAction *action);

/* Copies @event. It goes to the branch of the current lineage that has its time. */
void fb_journal_add_event (FbJournal *self, const FbEvent *event);

/* Takes @state. */
void fb_journal_add_checkpoint (FbJournal *self, FbState *state, gboolean is_needed);

/* Whether nothing has happened since the cold start, so that an edit needs no record. */
gboolean fb_journal_is_blank (const FbJournal *self);

/* An edit of a blank journal is left out. */
void fb_journal_skip_edit (FbJournal *self);
void fb_journal_add_edit (FbJournal *self, const FbEdit *edit, gboolean changes_run);

/* Keeps within `most_bytes`: first by thinning checkpoints, the old most, and then by forgetting the oldest
 * of the run. */
void fb_journal_trim (FbJournal *self);

/* ---- Looking ---- */

/* These return NULL if there is none. */
FbBranch *fb_journal_get_branch (const FbJournal *self, guint id);

/* The branch in the lineage of @tip that has the moment @time_us, before the commands given then. */
FbBranch *fb_journal_find_moment (const FbJournal *self, const FbBranch *tip, gint64 time_us);

/* Oldest first. Returns: (transfer container). */
GPtrArray *fb_journal_list_lineage (const FbJournal *self, const FbBranch *tip);

/* The events of that lineage, in order of time. Returns: (transfer container). */
GPtrArray *fb_journal_list_events (const FbJournal *self, const FbBranch *tip);

static inline guint
fb_journal_get_revision (const FbJournal *self)
{
  return self->first_revision + self->revisions->len;
}

static inline FbCheckpoint *
fb_branch_get_checkpoint (const FbBranch *self, guint index)
{
  return &g_array_index (self->checkpoints, FbCheckpoint, index);
}

/* NULL for a cold start. @self is the journal's own, not a copy of it. */
const FbState *fb_checkpoint_get_state (const FbCheckpoint *self);

/* The same of any, for any thread. Returns: (transfer full). */
FbState *fb_checkpoint_dup_state (const FbCheckpoint *self);

/* What it counts against `most_bytes`. */
gsize fb_branch_measure (const FbBranch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbJournal, fb_journal_free)
