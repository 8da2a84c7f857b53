/* Make Composite: names the composite, its first instance and its ports, and submits `group`. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"

/* For the selection of @diagram. With no module in that, a toast says what to do. */
void fb_ask_make_composite (FbDiagramView *diagram);
