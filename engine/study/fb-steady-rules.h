/* What Find Steady State does with modules whose descriptors say that they do not simply come to rest. */
#pragma once

#include "engine/study/fb-study.h"

/* Stops what would never rest in @copy: clocks, noise, counting, and the modules named in @asked. Adds the ID
 * of each to @held. Those that were disabled for it are also added to @stopped. @reads_clock: (out). */
gboolean fb_steady_hold (FbPlantCopy *copy, const char *const *asked, GArray *held, GArray *stopped,
                         gboolean *reads_clock, GError **error);

/* How long, in seconds, @module may now show no sign of a change that is on its way. */
double fb_steady_measure_wait (const FbPlantCopy *copy, const FbItem *module);
