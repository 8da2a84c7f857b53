/* The strip above all that an operator sees: the counts by priority, the most urgent alarms, and the horn.
 * F8 acknowledges the alarms that it shows, and F9 silences. It uses win.show-alarms and win.show-item. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_ALARM_BANNER (fb_alarm_banner_get_type ())
G_DECLARE_FINAL_TYPE (FbAlarmBanner, fb_alarm_banner, FB, ALARM_BANNER, GtkBox)

GtkWidget *fb_alarm_banner_new (FbSession *session);

/* A quiet button for a header bar, which is hidden while there is no current alarm. */
GtkWidget *fb_alarm_indicator_new (FbSession *session);
