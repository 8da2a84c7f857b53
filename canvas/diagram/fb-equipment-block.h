/* The geometry of a piece of equipment: a square symbol with the fluid ports on its edges, and above it a
 * plate with a row for each signal that matters. The plate grows upwards, so that wiring never moves a pipe.
 */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"

/* For fb_diagram_block_new(). */
FbDiagramBlock *fb_equipment_block_new (const FbModel *model, const FbItem *module);

/* The port whose value fills the symbol, as a share of @full: a tank's level, or else the first signal in %,
 * such as a position or a speed. Returns -1 if there is none. */
int fb_equipment_find_filling (const FbItem *module, double *full);
