/* Alarms in a table that sorts. Its cursor stays with an alarm as the rows move. A double click leads to the
 * alarm with win.show-item.
 *
 * Signals:
 *   changed ()             other rows are in view, or another is at the cursor
 *   rows-wanted ()         the order is another; answer with fb_alarm_table_take_rows()
 *   menu (int x, int y)
 */
#pragma once

#include "ui/operate/fb-alarm-rows.h"

#include <adwaita.h>

#define FB_TYPE_ALARM_TABLE (fb_alarm_table_get_type ())
G_DECLARE_FINAL_TYPE (FbAlarmTable, fb_alarm_table, FB, ALARM_TABLE, AdwBin)

FbAlarmTable *fb_alarm_table_new (const FbModel *model);

/* Takes @rows, which are in order of urgency. They must be renewed after each edit of the model. */
void fb_alarm_table_take_rows (FbAlarmTable *self, GArray *rows);

/* NULL if there is none. */
const FbAlarmRow *fb_alarm_table_get_cursor (FbAlarmTable *self);

/* The rows that the operator can see. */
const FbAlarmRow *fb_alarm_table_get_page (FbAlarmTable *self, guint *n_rows);

/* Whether some cell of @row has @words. */
gboolean fb_alarm_table_matches (FbAlarmTable *self, const FbAlarmRow *row, const char *words);
