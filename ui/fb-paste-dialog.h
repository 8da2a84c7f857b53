/* Paste with Replace: asks what to replace in the copied names, and shows what they become. */
#pragma once

#include "canvas/fb-surface.h"

/* If the clipboard has no blocks, a toast says so. */
/* @into is what @surface shows. */
void fb_ask_paste_replacing (FbSurface *surface, FbId into);
