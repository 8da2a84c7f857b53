/* The fields of a dialog that say when a malfunction comes: its trigger, delay, ramp and duration.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "ui/fb-question.h"

#define FB_TYPE_TIMING (fb_timing_get_type ())
G_DECLARE_FINAL_TYPE (FbTiming, fb_timing, FB, TIMING, GObject)

typedef enum
{
  FB_SPAN_DELAY,
  FB_SPAN_RAMP,
  FB_SPAN_DURATION,
  FB_N_SPANS
} FbSpan;

/* Adds its lines to @question, which keeps it. Returns: (transfer none). */
FbTiming *fb_timing_add (FbQuestion *question, FbSession *session);

/* For a @question about another plant than the session's, whose clock is at @time_us. */
void fb_timing_set_clock (FbQuestion *question, gint64 time_us);

/* A span that is not offered is dimmed, and counts as empty. */
void fb_timing_offer (FbTiming *self, FbSpan span, gboolean is_offered);

void fb_timing_set_span (FbTiming *self, FbSpan span, gint64 span_us);

/* 0 if it is empty or wrong. */
gint64 fb_timing_get_span_us (FbTiming *self, FbSpan span);

/* @command with the spans as its keys, behind the trigger. Returns: (transfer full) (nullable). */
char *fb_timing_wrap (FbTiming *self, const char *command, GError **error);
