/* An attempt at a lesson. All that is known of it is in the journal, as events of the kind FB_EVENT_MARK, so
 * it goes back with the run, and is saved with it. */
#pragma once

#include "engine/training/fb-journal.h"
#include "engine/training/fb-score.h"

typedef enum
{
  /* Of a lesson */
  FB_NOTE_STARTED, /* by the trainee `text`, in the branch `number` */
  FB_NOTE_SHOWN,   /* the same, by the model answer */
  FB_NOTE_ENDED,   /* for the reason `text` */
  FB_NOTE_LOST,    /* the same, so that it fails */

  /* Of an objective. `number` is the time of the frame that showed it. */
  FB_NOTE_SET,
  FB_NOTE_OPENED,  /* its time has come */
  FB_NOTE_ENTERED, /* the tag left its band, the condition began to hold, or the alarm came */
  FB_NOTE_LEFT,
  FB_NOTE_STEPPED,
  FB_NOTE_MET, /* for the reason `text` */
  FB_NOTE_FAILED,
} FbNoteKind;

typedef struct
{
  const FbItem *item;
  gboolean is_open;
  gint64 since_us; /* when it entered, or -1 */
  gint64 spent_us; /* between entering and leaving, before that */
  int n_steps;
  gint64 stepped_us; /* when the last of them was done, or -1 */
  FbVerdict verdict;
  gint64 verdict_us;
  char *reason; /* NULL while it is pending */
} FbStanding;

/* It points into the model, so it is good only until the next edit. */
typedef struct
{
  const FbJournal *journal;
  const FbModel *model;
  const FbItem *lesson;
  char *trainee;
  gint64 wall_us, start_us, end_us;
  guint first_branch, branch;
  gboolean is_answer, is_rewound, is_lost;
  char *ending;      /* why it ended, or NULL */
  GArray *progress;  /* of FbStanding */
  GPtrArray *events; /* the journal's own, since it started, but for the marks */
} FbAttempt;

/* Adds a mark to the current branch. */
void fb_attempt_note (FbJournal *journal, gint64 time_us, FbId item, FbNoteKind kind, gint64 number,
                      const char *text);

/* The last one in the lineage of @tip, as it stood at @now_us; or NULL. */
FbAttempt *fb_attempt_find (const FbJournal *journal, const FbBranch *tip, const FbModel *model,
                            gint64 now_us);
void fb_attempt_free (FbAttempt *self);

/* Returns NULL if that objective was not set. */
FbStanding *fb_attempt_get_progress (const FbAttempt *self, FbId objective);

/* Returns: (transfer full). */
FbScore *fb_attempt_score (const FbAttempt *self, gboolean with_events);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbAttempt, fb_attempt_free)
