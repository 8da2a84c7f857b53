/* The stored forms of consecutive samples of one variable: all of them, and their summaries. */
#pragma once

#include "engine/history/fb-past.h"

#define FB_CHUNK_SAMPLES 1024
#define FB_SUMMARY_SAMPLES 64

/* As in an FbPastColumn. The last two are of the time from the first sample to the last. */
typedef struct
{
  gint64 first_us, last_us;
  double first, last;
  double min, max;
  double area; /* of the good values, in microseconds */
  gint64 bad_us;
} FbSummary;

static inline FbSummary
fb_summary_of (const FbSample *sample)
{
  double value = fb_sample_get_value (sample);

  return (FbSummary){
    sample->time_us,
    sample->time_us,
    value,
    value,
    isnan (value) ? INFINITY : value,
    isnan (value) ? -INFINITY : value,
  };
}

/* Adds what comes @next. */
static inline void
fb_summary_join (FbSummary *self, const FbSummary *next)
{
  gint64 held_us = next->first_us - self->last_us;

  self->area += next->area + (isnan (self->last) ? 0 : self->last * (double) held_us);
  self->bad_us += next->bad_us + (isnan (self->last) ? held_us : 0);
  self->min = MIN (self->min, next->min);
  self->max = MAX (self->max, next->max);
  self->last_us = next->last_us;
  self->last = next->last;
}

/* Both take from 1 to FB_CHUNK_SAMPLES. Returns: (transfer full). */
GBytes *fb_pack_samples (const FbSample *samples, guint n_samples);
GBytes *fb_pack_summaries (const FbSample *samples, guint n_samples);

/* @samples has room for FB_CHUNK_SAMPLES. Returns how many there are, or 0 if @data is damaged. */
guint fb_unpack_samples (const guint8 *data, gsize size, FbSample *samples);

/* The same for FB_CHUNK_SAMPLES / FB_SUMMARY_SAMPLES summaries. */
guint fb_unpack_summaries (const guint8 *data, gsize size, FbSummary *summaries);
