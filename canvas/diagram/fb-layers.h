/* Layered drawing of one connected group of blocks, in time near to its size. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"

/* Moves @blocks, which are at 0, 0 and in order of ID, into columns so that every wire but those that
 * close a loop runs from left to right, and so does every path of a network. Returns their bounds. */
FbRect fb_arrange_in_layers (GPtrArray *blocks);
