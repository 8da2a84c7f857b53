/* How an attempt at a lesson stands, with all that a report needs. It is plain data, for any thread. No text
 * in it is NULL, and all of it is the user's, so it must be escaped in markup. */
#pragma once

#include "engine/model/fb-training-keys.h"
#include "engine/store/fb-event.h"

typedef enum
{
  FB_VERDICT_PENDING,
  FB_VERDICT_MET,
  FB_VERDICT_FAILED,
} FbVerdict;

typedef struct
{
  char *name, *title;
  FbObjectiveKind kind;
  FbVerdict verdict;
  gboolean is_critical;
  double weight, points; /* it has all of its weight once it is met, and else none */
  gint64 time_us;        /* of the verdict, on the simulation clock; -1 while it is pending */
  gint64 from_us;        /* when its watch begins, on that clock too */
  gint64 deadline_us;    /* its `by` or `until`, or when a response is due; else -1 */
  char *reason;          /* translated; its times count from the start of the lesson */
  char *hint;            /* "" before its time has come, and once it is met */
  char **tags;           /* that it concerns */
  double low, high;      /* the band of one that keeps a value; else NAN, as is an open side */
} FbObjectiveScore;

typedef struct
{
  guint number; /* among the project's results; 0 if this is the run as it stands */
  char *lesson, *title, *briefing;
  char *trainee, *note;
  gint64 wall_us;  /* when it was started, since 1970, UTC */
  guint branch;    /* whose lineage it is, for the trends */
  gint64 start_us; /* on the simulation clock */
  gint64 end_us;   /* the same; the present time, until it is over */
  gint64 limit_us; /* how long it may last */
  gboolean is_over;
  gboolean is_passed; /* only once it is over */
  gboolean is_rewound;
  gboolean is_answer; /* the model answer is at the controls */
  double percent;     /* of the weights, that are met */
  double reachable;   /* the same, that have not failed */
  double pass_mark;
  char *outcome; /* why it ended, and why it passed or failed; "" until it is over */

  GArray *objectives; /* of FbObjectiveScore */
  GPtrArray *events;  /* of FbEvent, whose text is fb_event_tell()'s line, and any detail on a second */
} FbScore;

/* With empty arrays, and no text yet. */
FbScore *fb_score_new (void);
void fb_score_free (FbScore *self);

/* Returns: (transfer floating). */
GVariant *fb_score_to_variant (const FbScore *self);

/* Returns NULL if @variant is anything else, such as the answer that there is no lesson. */
FbScore *fb_score_from_variant (GVariant *variant);

/* Translated: "Pending", "Met" or "Failed". */
const char *fb_verdict_get_label (FbVerdict verdict);

/* As 1:05 or 1:05.3. Returns: (transfer full). */
char *fb_lesson_format_time (gint64 time_us);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbScore, fb_score_free)
