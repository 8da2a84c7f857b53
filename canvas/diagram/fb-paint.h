/* Draws a scene, and what is live on it. */
#pragma once

#include "canvas/diagram/fb-scene.h"
#include "canvas/diagram/fb-stretches.h"
#include "engine/runtime/fb-reading.h"
#include "widgets-lib/fb-painter.h"

#define FB_WIRE_WIDTH 1.1
#define FB_PIPE_WIDTH 4
#define FB_PIN_RADIUS 3

/* Below these zooms, such things drop away. */
#define FB_ZOOM_FOR_DETAIL 0.5
#define FB_ZOOM_FOR_NAMES 0.33
#define FB_ZOOM_FOR_WIRES 0.2

/* All that does not change as the plant runs. @selection: (nullable): a set of IDs. */
void fb_paint_scene (const FbPainter *painter, const FbScene *scene, FbRect area, GHashTable *selection);

void fb_paint_net (const FbPainter *painter, const FbNet *net, FbColour colour, double width);

/* A line from an input back towards its source, with an arrowhead. */
void fb_paint_wire (const FbPainter *painter, const FbPoint *points, guint n_points, FbColour colour,
                    double width);

void fb_paint_pipe (const FbPainter *painter, const FbPoint *points, guint n_points, FbColour colour,
                    double width);

/* The symbol and the plate of equipment, with no words. */
void fb_paint_equipment (const FbPainter *painter, const FbDiagramBlock *block, const FbItem *module,
                         gboolean selected);

/* The liquid in the first closed outline of a symbol, or else its first stroke, which it fills to @share of
 * its height. */
void fb_paint_level (const FbPainter *painter, const FbDiagramBlock *block, const FbAlgorithm *algorithm,
                     double share);

/* Half the width of the arrows for @flow. It grows by steps with the logarithm, and is 0 for what stands
 * still. */
double fb_get_arrow_size (double flow);

/* The arrows of a stretch, and red dashes if it is bad; within FB_FLOW_MARGIN of it.
 * @crossings: (nullable): as for fb_stretch_place_arrows(). */
void fb_paint_flow (const FbPainter *painter, const FbStretch *stretch, const GArray *crossings,
                    FbQuality quality);
#define FB_FLOW_MARGIN 10

/* A fluid port: a flange, which is hollow while it has no pipe. */
void fb_paint_flange (const FbPainter *painter, const FbPin *pin);

/* One block, with what is written round it. */
void fb_paint_block (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block,
                     gboolean selected);

/* The connector of @pin, if it has one. */
void fb_paint_link (const FbPainter *painter, const FbScene *scene, const FbPin *pin);

FbColour fb_theme_get_reading_colour (const FbTheme *theme, FbReading reading, FbType type);

/* Marks a module whose outputs are bad, within FB_FAULT_MARGIN of its body. */
void fb_paint_fault (const FbPainter *painter, const FbDiagramBlock *block);
#define FB_FAULT_MARGIN 10
