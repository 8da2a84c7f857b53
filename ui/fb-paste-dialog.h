/* Paste with Replace: asks what to replace in the copied names, and shows what they become. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"

/* If the clipboard has no blocks, a toast says so. */
void fb_ask_paste_replacing (FbDiagramView *diagram);
