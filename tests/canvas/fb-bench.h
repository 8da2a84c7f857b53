/* What the benchmarks of views share. */
#pragma once

#include "engine/session/fb-session.h"

/* The processor time of this thread, which other programs on the machine do not add to. */
double fb_bench_read_clock_ms (void);

/* A new project in a folder of its own, which closing removes. Both wait, as submitting does. */
FbSession *fb_bench_open (void);
void fb_bench_close (FbSession *session);
void fb_bench_submit (FbSession *session, const char *text);

/* Sorts @times, which are doubles, and returns the one @percent of the way through. */
double fb_bench_get_percentile (GArray *times, guint percent);
