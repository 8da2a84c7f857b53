/* Look Ahead: what the plant will do if it is left alone, and what it would do after a trial. From a replay,
 * that is what it would do if it were taken over. */
#pragma once

#include "engine/study/fb-thinner.h"

#define FB_STUDY_AHEAD "ahead"
#define FB_AHEAD_REQUEST_TYPE "(xassb)"

/* From, to, and each forecast: its samples, its alarms, and how many came. */
#define FB_FORECAST_TYPE "(aa(xd)a(xssi)t)"
#define FB_AHEAD_RESULT_TYPE "(xxa" FB_FORECAST_TYPE ")"

#define FB_AHEAD_MAX_HOURS 8
#define FB_AHEAD_MAX_TAGS 64
#define FB_AHEAD_MAX_SAMPLES 1500 /* of each tag */
#define FB_AHEAD_MAX_ALARMS 200

typedef struct
{
  gint64 horizon_us;
  const char *const *tags; /* NULL-terminated */
  const char *trial;       /* commands that a trigger could carry, or NULL */
  gboolean drops_armed;    /* the copy has no triggers, and no malfunction that has yet to begin */
} FbAheadRequest;

typedef struct
{
  gint64 time_us;
  char *name, *message;
  int priority;
} FbComingAlarm;

typedef struct
{
  GPtrArray *samples; /* for each tag, a GArray of FbTimedValue */
  GArray *alarms;     /* of FbComingAlarm: the first that come, in order */
  guint64 n_alarms;   /* all that come */
} FbForecast;

typedef struct
{
  gint64 from_us, to_us;
  FbForecast *untouched;
  FbForecast *tried; /* NULL with no trial */
} FbAheadResult;

/* It has no samples yet. */
FbForecast *fb_forecast_new (guint n_tags);
void fb_forecast_free (FbForecast *self);

/* These two return floating variants. */
GVariant *fb_ahead_request_encode (const FbAheadRequest *self);
GVariant *fb_ahead_result_encode (const FbAheadResult *self);

FbAheadResult *fb_ahead_result_decode (GVariant *variant);
void fb_ahead_result_free (FbAheadResult *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbForecast, fb_forecast_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbAheadResult, fb_ahead_result_free)
