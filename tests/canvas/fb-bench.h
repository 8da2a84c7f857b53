/* What the benchmarks of views share. */
#pragma once

#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-timing.h"

/* A new project in a folder of its own, which closing removes. Both wait. */
FbSession *fb_bench_open (void);
void fb_bench_close (FbSession *session);

/* Sorts @times, which are doubles, and returns the one @percent of the way through. */
double fb_bench_get_percentile (GArray *times, guint percent);
