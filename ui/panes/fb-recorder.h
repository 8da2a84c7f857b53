/* Keeps a pen for each variable of a trend, and feeds it from the session. A pen keeps
 * its past and its ink for as long as its signal is in the trend, under whatever tag, and gets
 * its past back if an undo returns it. In a frozen plant, a new pen starts with the present value. */
#pragma once

#include "engine/session/fb-session.h"
#include "widgets-lib/fb-pen.h"

typedef struct FbRecorder FbRecorder;

/* It has no pens until it is first synchronised. @changed is called when there is more to draw. */
FbRecorder *fb_recorder_new (FbSession *session, FbId trend, FbWatchFunc changed, gpointer user_data);
void fb_recorder_free (FbRecorder *self);

/* Follows an edit. @changes is NULL the first time. Returns whether the pens or their labels may differ. */
gboolean fb_recorder_sync (FbRecorder *self, const FbChanges *changes);

/* Forgets what lies after @time_us. */
void fb_recorder_rewind (FbRecorder *self, gint64 time_us);

/* NULL if the model no longer has it. */
const FbItem *fb_recorder_get_trend (const FbRecorder *self);

int fb_recorder_count_pens (const FbRecorder *self);
FbPen *const *fb_recorder_get_pens (const FbRecorder *self);
FbRef fb_recorder_get_variable (const FbRecorder *self, int pen);
