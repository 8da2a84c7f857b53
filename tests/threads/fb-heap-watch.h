/* Counts the calls that the threads "frame" and "slices" make to the C library's allocator, from any library.
 * A thread is watched from its first sem_wait(), when it is ready for work, until its function returns.
 *
 * Link with --wrap for g_thread_new and sem_wait. To see who calls, break on note_call() in a debugger. */
#pragma once

#include <glib.h>

typedef enum
{
  FB_WATCHED_FRAME,
  FB_WATCHED_SLICES,
  FB_N_WATCHED
} FbWatched;

/* Returns FALSE if it cannot be done with this C library. */
gboolean fb_heap_watch_start (void);

/* Since the last call. */
int fb_heap_watch_take_calls (FbWatched kind);

/* While it is set, those threads allocate and free whenever they wait. */
void fb_heap_watch_plant (gboolean is_planted);
