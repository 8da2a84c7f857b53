/* The alarm list, with its filters and what an operator does to alarms. It uses win.show-item and win.toast.
 */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_ALARM_LIST (fb_alarm_list_get_type ())
G_DECLARE_FINAL_TYPE (FbAlarmList, fb_alarm_list, FB, ALARM_LIST, GtkBox)

GtkWidget *fb_alarm_list_new (FbSession *session);
