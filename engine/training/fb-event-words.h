/* The journal's events as a person would tell them. */
#pragma once

#include "engine/training/fb-journal.h"

/* Whether it is something that the trainee did. Letting go of a button is not. */
gboolean fb_event_is_action (const FbEvent *event);

/* One line for @event, of the lineage of @tip, such as "Stop feed pump A" or "LOAD-SP: 45 → 30 MW".
 * @detail: (out) (transfer full): the tag or the description, whichever that line lacks, or "".
 * Returns: (transfer full). */
char *fb_event_tell (const FbEvent *event, const FbJournal *journal, const FbBranch *tip,
                     const FbModel *model, char **detail);
