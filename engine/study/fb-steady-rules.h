/* What Find Steady State knows of the algorithms that do not simply come to rest. */
#pragma once

#include "engine/study/fb-study.h"

/* Stops what would never rest in @copy: clocks, noise, counting, and the modules named in @asked. Adds the ID
 * of each to @held. Those that were disabled for it are also added to @stopped. @reads_clock: (out). */
gboolean fb_steady_hold (FbPlantCopy *copy, const char *const *asked, GArray *held, GArray *stopped,
                         gboolean *reads_clock, GError **error);

/* How long, in seconds, @module may now show no sign of a change that is on its way. */
double fb_steady_measure_wait (const FbPlantCopy *copy, const FbItem *module);

/* Whether an output of @algorithm only tells the time that has passed. */
gboolean fb_steady_is_stopwatch (const FbAlgorithm *algorithm, const FbPort *port);

/* Whether its memory is a record of past inputs, which turns for ever. */
gboolean fb_steady_has_ring (const FbAlgorithm *algorithm);
