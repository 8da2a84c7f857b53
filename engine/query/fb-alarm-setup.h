/* Help in configuring alarms: first settings that make sense, and what is wrong with an alarm. */
#pragma once

#include "engine/model/fb-alarm.h"

/* Appends the line that gives @variable the first of a high, a low, a high-high and a low-low alarm that it
 * lacks, or a discrete one if it is a bool. With no range, the limit is set from @value, which may be NAN.
 * Returns: (transfer full): the alarm's name. */
char *fb_alarm_append_new (GString *text, const FbModel *model, FbRef variable, double value);

/* Appends the edit that makes @alarm one of @kind. A limit that would mean nothing is replaced, and so are a
 * limit and a name that were only suggested. */
void fb_alarm_append_kind (GString *text, const FbModel *model, const FbItem *alarm, FbAlarmKind kind);

/* Its broken bindings, and why it can never come. Returns: (transfer full): sentences. */
GStrv fb_alarm_list_problems (const FbModel *model, const FbItem *alarm);
