/* One alarm on one line. A click leads to it with win.show-item. */
#pragma once

#include "ui/operate/fb-alarm-rows.h"

#include <gtk/gtk.h>

#define FB_TYPE_ALARM_LINE (fb_alarm_line_get_type ())
G_DECLARE_FINAL_TYPE (FbAlarmLine, fb_alarm_line, FB, ALARM_LINE, GtkButton)

/* Unless it is @wide, it has only the sign, the name and the message. */
FbAlarmLine *fb_alarm_line_new (gboolean wide);

/* It is hidden while @row is NULL. */
void fb_alarm_line_show (FbAlarmLine *self, const FbModel *model, const FbAlarmRow *row);

/* The messages of the lines in one group begin under each other. */
void fb_alarm_line_align (FbAlarmLine *self, GtkSizeGroup *names);
