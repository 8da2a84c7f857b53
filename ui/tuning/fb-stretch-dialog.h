/* Asks for some tags and a stretch of their history, and gives them to a window that fits. */
#pragma once

#include "ui/tuning/fb-fit-window.h"

void fb_ask_stretch (FbFitWindow *window);
