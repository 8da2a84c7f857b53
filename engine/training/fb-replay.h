/* Bringing back the moments of a journal. */
#pragma once

#include "engine/training/fb-journal.h"

/* The state of @branch at @time_us, which it has, before the commands given then; or with FB_NEVER, after
 * all that was done in it. It is replayed under the model of its time. @model is today's.
 * Returns: (transfer full). */
FbState *fb_replay_moment (const FbJournal *journal, const FbModel *model, const FbBranch *branch,
                           gint64 time_us);

/* The model as it was at @revision, or NULL if today's runs alike. Returns: (transfer full). */
FbModel *fb_replay_model (const FbJournal *journal, const FbModel *model, guint revision);

/* What a replay must do at a time: an action, or else going on from a checkpoint. */
typedef struct
{
  gint64 time_us;
  FbAction *action;
  const FbCheckpoint *checkpoint;
} FbCue;

/* Those of the lineage of @tip, from @from_us on. They are good until the journal is added to or trimmed,
 * but for events and edits. Returns: (transfer full). */
GArray *fb_replay_list_cues (const FbJournal *journal, const FbBranch *tip, gint64 from_us);

/* The buttons that a finger held down just before @time_us, as FbRef. Returns: (transfer full). */
GArray *fb_replay_list_pressed (const FbJournal *journal, const FbBranch *tip, gint64 time_us);
