/* Projects that are open with all their threads, for the tests of trust. */
#pragma once

#include "engine/history/fb-history.h"
#include "tests/sessions/fb-served.h"

/* Z.out counts the frames, of 100 ms. */
#define COUNTER "module N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out\n"

void fb_make_project (const char *path, const char *script);
FbSession *fb_open_within (const char *path, FbHistoryLimits limits);

/* Returns: (transfer full). */
FbPast *fb_read_past (FbSession *session, const char *tag, FbPastQuery query);

/* Each sample of the counter must be a gap, or the number of its frame. Returns how many are not gaps. */
guint fb_check_counter (FbSession *session, gint64 from_us);

/* Of the session's events that have @words. */
guint fb_count_events (FbSession *session, const char *words);

/* By SQLite's own check of every page and index. */
void fb_assert_sound (const char *path);
