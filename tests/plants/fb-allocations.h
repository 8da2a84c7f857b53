/* Counts each call of the C library's allocator, from any library. It defines malloc(), so only one file of a
 * program may include it. */
#pragma once

#include "tests/engine/fb-rig.h"

static volatile gsize n_allocations;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define FB_CAN_COUNT_ALLOCATIONS TRUE

/* NOLINTBEGIN: the names are the C library's. */
#define COUNT_CALLS(name, parameters, arguments)                                                             \
  void *__libc_##name parameters;                                                                            \
  __attribute__ ((visibility ("default"))) void *name parameters                                             \
  {                                                                                                          \
    n_allocations++;                                                                                         \
    return __libc_##name arguments;                                                                          \
  }

COUNT_CALLS (malloc, (size_t size), (size))
COUNT_CALLS (calloc, (size_t n, size_t size), (n, size))
COUNT_CALLS (realloc, (void *block, size_t size), (block, size))
/* NOLINTEND */
#else
#define FB_CAN_COUNT_ALLOCATIONS FALSE
#endif

/* Runs @commands, and then @n_frames. */
static inline void
fb_assert_frames_allocate_nothing (FbRig *rig, const char *commands, int n_frames)
{
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  gsize before = n_allocations;

  fb_rig_do (rig, "%s", commands);
  g_assert_cmpuint (n_allocations, >, before);
  before = n_allocations;
  for (int i = 0; i < n_frames; i++)
    fb_runtime_step (runtime);
  g_assert_cmpuint (n_allocations - before, ==, 0);
}

static inline void
fb_skip_allocations (void)
{
  g_test_skip ("Allocations can be counted only with glibc, and with no sanitizer");
}
