/* Events as text, for people and for spreadsheets. Needs no GTK. */
#pragma once

#include "engine/session/fb-session.h"

#define FB_N_EVENT_KINDS (FB_EVENT_BOOKMARK + 1)

const char *fb_event_kind_get_label (FbEventKind kind);

/* Reads a time of the simulation clock: 1:02:03.5, 2:03, or a duration such as 90 or 2min. */
gboolean fb_read_clock (const char *text, gint64 *time_us, GError **error);

/* Writes @events, of FbEvent, as CSV, off this thread. The result is a GTask that returns a boolean. */
void fb_events_export (GPtrArray *events, const FbModel *model, GFile *file, GAsyncReadyCallback callback,
                       gpointer user_data);
