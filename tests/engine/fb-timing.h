/* What benchmarks measure with. It needs no library. */
#pragma once

#include <time.h>

static inline double
fb_read_clock_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* These two give processor time, which other programs on the machine do not add to. */
static inline double
fb_read_thread_ms (void)
{
  return fb_read_clock_ms (CLOCK_THREAD_CPUTIME_ID);
}

static inline double
fb_read_process_ms (void)
{
  return fb_read_clock_ms (CLOCK_PROCESS_CPUTIME_ID);
}

/* For qsort(). */
static inline int
fb_compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}
