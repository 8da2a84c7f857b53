/* The program. Each run of it is a process of its own, with a window for each file that it is given. */
#pragma once

#include <adwaita.h>

#define FB_TYPE_APPLICATION (fb_application_get_type ())
G_DECLARE_FINAL_TYPE (FbApplication, fb_application, FB, APPLICATION, AdwApplication)

FbApplication *fb_application_new (void);
