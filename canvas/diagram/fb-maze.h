/* The grid as one net's router sees it. Only the parts that the search visits are ever filled in, so
 * the cost of a wire does not depend on the size of the diagram. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"
#include "canvas/diagram/fb-index.h"

typedef enum
{
  FB_CELL_BODY = 1 << 0,
  FB_CELL_MARGIN = 1 << 1,     /* next to a body or a pipe */
  FB_CELL_TEXT = 1 << 2,       /* under a name or a label */
  FB_CELL_APPROACH = 1 << 3,   /* in front of another net's pin */
  FB_CELL_WIRE = 1 << 4,       /* on another net */
  FB_CELL_WIRE_EAST = 1 << 5,  /* which also runs from here to the next cell */
  FB_CELL_WIRE_SOUTH = 1 << 6, /* likewise */
  FB_CELL_TREE = 1 << 7,       /* on this net */
  FB_CELL_VALUE = 1 << 8,      /* beside a live value, which needs its wire to run on below it */
} FbCellFlags;

/* One grid point. All but `flags` is the search's own, and starts as zero. */
typedef struct
{
  int cost[4];
  guint8 previous[4];
  guint16 search;
  guint16 flags;
} FbCell;

typedef struct FbMaze FbMaze;

/* @blocks has FbDiagramBlock and @nets has FbNet. Neither may change while the maze lives. The
 * constant beside @sink is no obstacle, since a wire takes its place. */
FbMaze *fb_maze_new (const FbIndex *blocks, const FbIndex *nets, FbRef source, FbRef sink);
void fb_maze_free (FbMaze *self);

/* In steps of the grid. The cell lasts as long as the maze. */
FbCell *fb_maze_get (FbMaze *self, int column, int row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbMaze, fb_maze_free)
