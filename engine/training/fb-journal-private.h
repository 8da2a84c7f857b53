#pragma once

#include "engine/history/fb-record.h"
#include "engine/runtime/fb-scenario-format.h"
#include "engine/training/fb-journal.h"

/* ---- fb-journal.c ---- */

/* With no branch. */
FbJournal *fb_journal_new_bare (void);

/* With no checkpoint. */
FbBranch *fb_journal_append_branch (FbJournal *self, guint id, guint parent, const char *origin);

/* After those of its time. Takes @event. */
void fb_branch_insert_event (FbBranch *self, FbEvent *event);

void fb_journal_remove_branch (FbJournal *self, FbBranch *branch);
void fb_journal_remove_checkpoint (FbJournal *self, FbBranch *branch, guint index);

/* ---- The file ----
 *
 * A row's key is a branch, a number and a kind. Row 0 of a branch is its heading, and the rest are in the
 * order in which they were done. Branch 0 has what is common to all. */

typedef enum
{
  FB_ROW_HEADING,
  FB_ROW_DEED,
  FB_ROW_EVENT,
  FB_ROW_CHECKPOINT,

  /* In branch 0. */
  FB_ROW_CURRENT = 0,
  FB_ROW_MODEL,
  FB_ROW_REVISION, /* by its number */
} FbRowKind;

#define FB_MAX_ROW (G_MAXUINT32 >> 2)

#define FB_HEADING_TYPE "(uxxs)" /* parent, end, wall time, origin */
#define FB_DEED_TYPE "(x" FB_ACTION_TYPE ")"
#define FB_EVENT_TYPE "(uxxussb)"   /* FbEvent's members */
#define FB_CHECKPOINT_TYPE "(xubu)" /* time, revision, whether it is needed, memory */
#define FB_CURRENT_TYPE "(u)"       /* its ID */
#define FB_MODEL_TYPE "(us)"        /* revision, script */
#define FB_REVISION_TYPE "(sbbs)"   /* FbRevision's members, and the edit that leads forward */

static inline gint64
fb_row_get_key (guint branch, guint row, FbRowKind kind)
{
  return (gint64) branch << 32 | (gint64) row << 2 | kind;
}

/* Takes @variant. Rows are little-endian. Returns: (transfer full). */
GVariant *fb_row_swap (GVariant *variant);

/* These do nothing if the journal has no file. */
void fb_journal_save_heading (FbJournal *self, FbBranch *branch);
void fb_journal_save_deed (FbJournal *self, FbBranch *branch, const FbDeed *deed);
void fb_journal_resave_deed (FbJournal *self, const FbBranch *branch, guint row, const FbDeed *deed);
void fb_journal_save_event (FbJournal *self, FbBranch *branch, const FbEvent *event);
void fb_journal_save_checkpoint (FbJournal *self, FbBranch *branch, FbCheckpoint *checkpoint);
void fb_journal_save_revision (FbJournal *self, guint number, const char *forward);
void fb_journal_save_model (FbJournal *self, char *script); /* takes @script */
void fb_journal_drop_rows (FbJournal *self, guint branch, guint first, guint last);
void fb_journal_drop_revisions (FbJournal *self, guint first, guint last);
void fb_journal_drop_model (FbJournal *self);
void fb_journal_drop_all (FbJournal *self);
