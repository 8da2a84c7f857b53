/* A heading, and under it the alarms of one forecast. */
#pragma once

#include "engine/study/fb-ahead.h"

#include <gtk/gtk.h>

#define FB_TYPE_COMING_ALARMS (fb_coming_alarms_get_type ())
G_DECLARE_FINAL_TYPE (FbComingAlarms, fb_coming_alarms, FB, COMING_ALARMS, GtkBox)

/* Beside it is a stroke like the forecast's pens. */
void fb_coming_alarms_set_title (FbComingAlarms *self, const char *title, gboolean is_faint);

/* Each has its time counted from @now_us. */
void fb_coming_alarms_show (FbComingAlarms *self, const FbForecast *forecast, gint64 now_us);

/* Shows @text in their place. */
void fb_coming_alarms_say (FbComingAlarms *self, const char *text);
