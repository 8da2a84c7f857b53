/* Recording a lesson from a run. */
#pragma once

#include "engine/training/fb-journal.h"

/* The commands that declare the lesson @name from the present lineage, up to @now_us. It begins at the last
 * of @snapshots that was restored or taken in it. Returns: (transfer full). */
char *fb_lesson_draft (const FbJournal *journal, const FbModel *model, const GPtrArray *snapshots,
                       gint64 now_us, const char *name, GError **error);
