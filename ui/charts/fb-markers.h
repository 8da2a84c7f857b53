/* The events of the log that a trend marks. Needs no GTK. */
#pragma once

#include "engine/model/fb-model.h"
#include "engine/store/fb-event.h"
#include "widgets-lib/fb-trend-chart.h"

/* The alarms, faults, operations and edits of the plant among @events, which are oldest first, less those of
 * runs that a reset or a restore has undone. Returns: (transfer full): of FbMarker, which borrow their text.
 */
GArray *fb_markers_list (const FbModel *model, const GPtrArray *events, gint64 now_us);
