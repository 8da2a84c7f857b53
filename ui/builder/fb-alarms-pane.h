/* Every alarm that is configured, whatever its state. A click shows one in the inspector. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_ALARMS_PANE (fb_alarms_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbAlarmsPane, fb_alarms_pane, FB, ALARMS_PANE, FbTablePane)

GtkWidget *fb_alarms_pane_new (FbSession *session);
