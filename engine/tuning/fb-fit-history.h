/* A stretch of history, as a recording to fit a model to. */
#pragma once

#include "engine/exchange/fb-recording.h"
#include "engine/history/fb-past.h"
#include "engine/model/fb-model.h"

/* @past answers a query for FB_PAST_SAMPLES from @from_us to @to_us. The recording has the time, and then a
 * column for each trace, headed by its tag. Its rows are evenly spaced, by the model's step or a multiple
 * that keeps them to 100,000. What was bad or not recorded is left out.
 *
 * It refuses a stretch in which nothing was recorded, and an answer that was cut short.
 * Returns: (transfer full). */
FbRecording *fb_recording_new_from_past (const FbPast *past, const FbModel *model, gint64 from_us,
                                         gint64 to_us, GError **error);

/* The time of the run at which that recording begins. */
gint64 fb_past_get_first_row_us (const FbModel *model, gint64 from_us);
