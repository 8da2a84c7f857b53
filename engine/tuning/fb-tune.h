/* Tuning: the studies that find a controller's best settings. See docs/tuning.md. */
#pragma once

#include "engine/study/fb-study.h"
#include "engine/study/fb-thinner.h"
#include "engine/tuning/fb-find-pid.h"
#include "engine/tuning/fb-ranges.h"

/* The progress and the result of both are an FbTuneResult. */
#define FB_STUDY_TUNE_PID "tune-pid"
#define FB_STUDY_TUNE "tune"
#define FB_TUNE_PID_REQUEST_TYPE "(sduu)"
#define FB_TUNE_REQUEST_TYPE "(a(sdd)a(sssddd)usu)"

#define FB_TUNE_MAX_LOOPS 16
#define FB_TUNE_USUAL_SPEED 0.5
#define FB_TUNE_USUAL_SEED 1

/* ---- One PID, with no further input ---- */

typedef enum
{
  FB_PID_AS_IT_IS, /* PID if its td is above 0, and else PI */
  FB_PID_PI,
  FB_PID_PID,
} FbPidForm;

typedef struct
{
  const char *name; /* of a module for which fb_tune_find_pid() finds one */
  double speed;     /* from 0, robust, to 1, fast */
  FbPidForm form;
  guint32 seed;
} FbTunePidRequest;

/* The peak sensitivity that a @speed allows: from 1.25 to 2. The second is the inverse. */
double fb_tune_get_ms_limit (double speed);
double fb_tune_get_speed (double ms_limit);

/* ---- Any coefficients ---- */

typedef enum
{
  FB_CRITERION_IAE,
  FB_CRITERION_ISE,
  FB_CRITERION_ITAE, /* time counts from the start of the test */
} FbCriterion;

/* In that order, in lower case, and then NULL. */
extern const char *const fb_criterion_names[];

typedef struct
{
  const char *measured;
  const char *target;               /* NULL or empty if `measured` is itself the error */
  const char *effort;               /* the tag whose travel is summed; may be NULL or empty */
  double weight;                    /* above 0 */
  double max_overshoot, max_travel; /* the first in %; INFINITY for no limit */
} FbTuneLoop;

typedef struct
{
  const GArray *ranges; /* of FbRange */
  const FbTuneLoop *loops;
  guint n_loops;
  FbCriterion criterion;
  const char *test; /* commands with at least one `advance`, carried out on the plant as it is now */
  guint32 seed;
} FbTuneRequest;

/* These return a floating reference. */
GVariant *fb_tune_pid_request_encode (const FbTunePidRequest *request);
GVariant *fb_tune_request_encode (const FbTuneRequest *request);

/* ---- What they find ---- */

/* One that is not known is NAN. */
typedef struct
{
  double iae;
  double overshoot;  /* % */
  double settling_s; /* to within 5 %; INFINITY if it does not settle */
  double travel;     /* of the effort, up and down */

  /* Only of FB_STUDY_TUNE_PID. If the loop is unstable, the first is INFINITY and the others are NAN. */
  double ms;           /* peak sensitivity */
  double gain_margin;  /* a factor; may be INFINITY */
  double phase_margin; /* degrees; may be INFINITY */
} FbTuneFigures;

/* Of one loop in the test. */
typedef struct
{
  FbTuneFigures figures;

  /* Of FbTimedValue, thinned, with time from the start of the test. The first and last may be empty. */
  GArray *target, *measured, *effort;
} FbTuneResponse;

/* The test with one choice of coefficients. */
typedef struct
{
  double values[FB_MAX_RANGES]; /* one for each range */
  double cost;                  /* the criterion, weighted and summed; INFINITY if the plant faulted */
  guint n_responses;            /* one for each loop; in progress, 0 until there are any */
  FbTuneResponse responses[FB_TUNE_MAX_LOOPS];
} FbTuneRun;

typedef struct
{
  char *stage;     /* in progress: what it is doing, as a short phrase */
  double fraction; /* from 0 to 1 */
  guint n_trials;

  GArray *ranges;          /* of FbRange: those given or picked; in progress it may be empty */
  GStrv measured, efforts; /* for each loop, the tags that are drawn; an effort may be "" */
  gint64 length_us;
  gint64 load_us;          /* when the load test of a PID begins; else 0 */
  FbTuneRun before, after; /* in progress, `after` is the best so far */

  char *test;     /* the tests that were picked, in a sentence or two; else "" */
  GStrv notes;    /* sentences that the user should read before applying it */
  char *commands; /* `set` lines, which are one bumpless edit; "" if it cannot be applied, as a note says */
} FbTuneResult;

FbTuneResult *fb_tune_result_new (void);
FbTuneResult *fb_tune_result_decode (GVariant *variant);
void fb_tune_result_free (FbTuneResult *self);

/* Returns a floating reference. */
GVariant *fb_tune_result_encode (const FbTuneResult *self);

/* Takes @note. */
void fb_tune_result_add_note (FbTuneResult *self, char *note);

/* Frees its responses. */
void fb_tune_run_clear (FbTuneRun *self);

/* FB_STUDY_TUNE_PID, for fb_study_run(). */
GVariant *fb_tune_pid_run (FbStudy *study, GVariant *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTuneResult, fb_tune_result_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbTuneRun, fb_tune_run_clear)
