/* The alarms that are not normal, as an operator reads them. Needs no GTK. */
#pragma once

#include "engine/session/fb-session.h"

typedef struct
{
  FbAlarmStatus status;
  int priority;
} FbAlarmRow;

/* Unacknowledged ones first, then the most urgent, then the newest. Returns: (transfer full): of FbAlarmRow.
 * It is shared, so do not change it.
 */
GArray *fb_list_alarm_rows (FbSession *session);

/* Neither shelved nor suppressed. */
static inline gboolean
fb_alarm_row_is_current (const FbAlarmRow *self)
{
  return !(self->status.state & FB_ALARM_MUTED);
}

static inline gboolean
fb_alarm_row_is_new (const FbAlarmRow *self)
{
  return fb_alarm_row_is_current (self) && (self->status.state & FB_ALARM_UNACKNOWLEDGED);
}

/* These are translated. */
const char *fb_alarm_row_get_state (const FbAlarmRow *self);
const char *fb_priority_get_label (int priority);

/* Such as "High 1.8 m", and the value with which it came, or NULL. Returns: (transfer full). */
char *fb_alarm_dup_condition (const FbModel *model, const FbItem *alarm);
char *fb_alarm_row_dup_value (const FbAlarmRow *self, const FbModel *model);

/* The command that acknowledges the new ones among @rows that this station can handle; or NULL. Returns:
 * (transfer full). */
char *fb_alarm_rows_dup_ack (FbSession *session, const FbAlarmRow *rows, guint n_rows);
