/* Shared by the files that run lessons. A lesson watches the plant with *watchers*: triggers that carry
 * `judge ID SIGN NUMBER`, and whose label is FB_WATCHER_PREFIX and that ID. */
#pragma once

#include "engine/session/fb-engine-private.h"
#include "engine/training/fb-lesson-attempt.h"

typedef enum
{
  FB_SIGN_OPEN,     /* the time from which it is watched has come */
  FB_SIGN_ENTER,    /* its condition holds */
  FB_SIGN_LEAVE,    /* that has ended, or has been answered */
  FB_SIGN_READY,    /* the later step NUMBER is undone, so it could be done too early */
  FB_SIGN_RISEN,    /* it has come true */
  FB_SIGN_EARLY,    /* the same, once the step that was due has been seen to */
  FB_SIGN_SPENT,    /* it has been entered for as long as matters */
  FB_SIGN_DEADLINE, /* its time is up */
  FB_SIGN_ACT,
  FB_SIGN_LIFT,
  FB_SIGN_WAIT, /* the sign NUMBER is to come after all else that is due now */
} FbSign;

/* ---- fb-engine-lesson.c ---- */

/* Returns NULL if no lesson was started in the present lineage. */
FbAttempt *fb_engine_find_attempt (FbEngine *self);

void fb_engine_note (FbEngine *self, const FbItem *item, FbNoteKind kind, gint64 number, const char *text);

void fb_engine_watch (FbEngine *self, const FbItem *item, const char *condition, FbSign sign, int number);

/* Before the first frame at or after @time_us, and after the conditions that held in the frame before. */
void fb_engine_watch_clock (FbEngine *self, const FbItem *item, gint64 time_us, FbSign sign);

/* After all else that is due now. */
void fb_engine_watch_last (FbEngine *self, const FbItem *item, FbSign sign, int number);

/* Takes back the watchers of @item, or with none all. */
void fb_engine_unwatch (FbEngine *self, const FbItem *item);

/* ---- fb-engine-lesson-objectives.c ---- */

void fb_engine_judge_objective (FbEngine *self, const FbAttempt *attempt, FbStanding *progress, FbSign sign,
                                int number);

/* Gives a pending objective its verdict, as the lesson ends. */
void fb_engine_close_objective (FbEngine *self, const FbAttempt *attempt, const FbStanding *progress,
                                gboolean is_lost);

/* ---- fb-engine-lesson-results.c ---- */

/* Of FbScore, by number. Returns: (transfer none). */
GPtrArray *fb_engine_get_results (FbEngine *self, GError **error);

gboolean fb_engine_store_result (FbEngine *self, const FbScore *score, GError **error);

/* Takes @score, numbers it and keeps it. */
void fb_engine_keep_result (FbEngine *self, FbScore *score);
