/* Makes the list in it one stop of the Tab key, however many rows it has. The arrows move within. */
#pragma once

#include <adwaita.h>

#define FB_TYPE_TAB_STOP (fb_tab_stop_get_type ())
G_DECLARE_FINAL_TYPE (FbTabStop, fb_tab_stop, FB, TAB_STOP, AdwBin)
