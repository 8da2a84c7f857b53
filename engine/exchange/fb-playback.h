/* Playing a recording into variables. Each column becomes a TimeTable that writes its variable, so it is an
 * edit like any other: stored, sent to stations, undone, and the same in every replay. */
#pragma once

#include "engine/exchange/fb-recording.h"
#include "engine/model/fb-model.h"

/* Changes of value in one column. So many always fit a line of commands. */
#define FB_MAX_PLAYED_CHANGES 90000

typedef struct
{
  guint column; /* one with values */
  const char *tag;
} FbPlayedColumn;

/* The edit that plays @columns, with the first row at @start_us. Returns: (transfer full) (nullable). */
char *fb_playback_print (const FbModel *model, const FbRecording *recording, const FbPlayedColumn *columns,
                         guint n_columns, gint64 start_us, GError **error);

/* Whether @item is a module that such an edit made. */
gboolean fb_item_is_player (const FbItem *item);

/* The edit that takes @player away, and leaves its variable at its present value. Returns: (transfer full).
 */
char *fb_playback_print_stop (const FbModel *model, const FbItem *player);
