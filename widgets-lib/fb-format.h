/* Values as people read and type them, in their locale. Needs no GTK. */
#pragma once

#include "engine/runtime/fb-reading.h"
#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

/* A clock, as on a panel. */
#define FB_STALE_SIGN "◷ "

/* About four significant digits and a true minus sign, then @unit, which may be NULL. A bool is
 * "true" or "false". A bad or stale value is marked with a sign, and an unknown one is a dash.
 * Returns: (transfer full). */
char *fb_format_reading (FbReading reading, FbType type, const char *unit);

/* Such as 00:12:41.3, with @decimals digits of the second. Returns: (transfer full). */
char *fb_format_clock (gint64 time_us, int decimals);

/* Such as "45 s" or "2 min 05 s", rounded up to the second. Returns: (transfer full). */
char *fb_format_countdown (gint64 left_us);

/* A stored value, exactly, for a field to be typed in. Returns: (transfer full). */
char *fb_format_entry (double value);

/* Turns what was typed in a number's field into a word of the command language: 1,5 is 1.5 in a comma
 * locale. Tags and durations pass through. What is ambiguous, such as 1,5 in a point locale or 1.500 in
 * a comma locale, is refused. Returns: (transfer full) (nullable). */
char *fb_entry_to_word (const char *typed, GError **error);
