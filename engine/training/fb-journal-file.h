/* The journal in the history's file. Control only lists the rows that changed; the history's thread encodes
 * the states and writes. */
#pragma once

#include "engine/history/fb-history.h"
#include "engine/training/fb-journal.h"

typedef enum
{
  FB_JOURNAL_NONE,
  FB_JOURNAL_DAMAGED,
  FB_JOURNAL_FITS,       /* @model is the one that it ended with */
  FB_JOURNAL_REMODELLED, /* it is not, and is now the latest revision */
} FbJournalFinding;

/* The journal that @history has. If there is none to be had, it has no branch, and the caller must begin one.
 * Returns: (transfer full). */
FbJournal *fb_journal_load (FbHistory *history, const FbModel *model, FbJournalFinding *finding);

/* For one that was loaded: passes on what has changed. @model is that of its latest revision. */
void fb_journal_save (FbJournal *self, const FbModel *model, FbHistory *history);

/* The same for the last time. It spares the next opening the edits. */
void fb_journal_close (FbJournal *self, const FbModel *model, FbHistory *history);
