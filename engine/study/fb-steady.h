/* Find Steady State: the study that brings a copy of the plant to rest. See docs/snapshots.md. */
#pragma once

#include "engine/store/fb-snapshot.h"
#include "engine/study/fb-study.h"

#define FB_STUDY_STEADY "steady"
#define FB_STEADY_REQUEST_TYPE "(xbas)"

/* The plant time searched, its limit, and how many values still moved when last judged. */
#define FB_STEADY_PROGRESS_TYPE "(xxu)"

typedef struct
{
  gint64 limit_us;         /* of plant time; 0 for fb_steady_get_usual_limit_us() */
  gboolean only_runs;      /* it does not leap ahead along slow decays */
  const char *const *held; /* modules that keep their present state; may be NULL */
} FbSteadyRequest;

typedef enum
{
  FB_DRIFT_MOVES,
  FB_DRIFT_SWINGS,
  FB_DRIFT_WAITS, /* a timer or a dead time has not run out */
  FB_DRIFT_BAD,
} FbDriftKind;

typedef struct
{
  FbDriftKind kind;
  FbId module;
  char *module_name;
  char *tag;   /* for a module's inner state, its name */
  char *unit;  /* may be empty */
  double rate; /* in a second */
  double low, high;
} FbDrift;

typedef struct
{
  gboolean is_steady;
  gint64 searched_us;
  guint n_leaps;
  GStrv held; /* the names of the modules that were kept from moving */

  gint64 time_us; /* the snapshot's clock */
  char *state;    /* its `state` lines; empty unless it is steady */

  guint n_drifting;
  GArray *drifts; /* of FbDrift: the worst of those, worst first */
} FbSteadyResult;

gint64 fb_steady_get_usual_limit_us (const FbModel *model);

/* These return a floating reference. */
GVariant *fb_steady_request_encode (const FbSteadyRequest *request);
GVariant *fb_steady_result_encode (const FbSteadyResult *result);

FbSteadyResult *fb_steady_result_new (void);
FbSteadyResult *fb_steady_result_decode (GVariant *variant);
void fb_steady_result_free (FbSteadyResult *self);

/* The commands that store the result as a snapshot. Returns: (transfer full). */
char *fb_steady_result_print (const FbSteadyResult *self, const char *name, const char *desc,
                              gboolean is_opening);

/* What it does, such as "rises by 0.2 m a minute". Returns: (transfer full). */
char *fb_drift_describe (const FbDrift *self);

/* For fb_study_run(). */
GVariant *fb_steady_run (FbStudy *study, GVariant *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSteadyResult, fb_steady_result_free)
