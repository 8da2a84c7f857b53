#include "canvas/diagram/fb-maze.h"

#include "canvas/diagram/fb-net.h"

#define SIDE 16
#define TEXT_CLEARANCE 2
#define APPROACH (2 * FB_GRID_STEP)

typedef struct
{
  int column, row; /* of its first cell */
} Corner;

typedef struct
{
  Corner corner;
  FbCell cells[SIDE][SIDE];
} Patch;

struct FbMaze
{
  const FbIndex *blocks;
  const FbIndex *nets;
  FbRef source, sink;
  GHashTable *patches;
  Patch *recent;
};

static guint
corner_hash (gconstpointer key)
{
  const Corner *corner = key;

  return (guint) (corner->column / SIDE) * 40503u + (guint) (corner->row / SIDE);
}

static gboolean
corner_equal (gconstpointer a, gconstpointer b)
{
  const Corner *one = a, *other = b;

  return one->column == other->column && one->row == other->row;
}

FbMaze *
fb_maze_new (const FbIndex *blocks, const FbIndex *nets, FbRef source, FbRef sink)
{
  FbMaze *self = g_new (FbMaze, 1);

  *self =
      (FbMaze){ blocks, nets, source, sink, g_hash_table_new_full (corner_hash, corner_equal, g_free, NULL) };
  return self;
}

void
fb_maze_free (FbMaze *self)
{
  g_hash_table_unref (self->patches);
  g_free (self);
}

static void
mark (Patch *patch, FbRect rect, FbCellFlags flags)
{
  int left, top, right, bottom;

  if (fb_rect_is_empty (rect))
    return;

  left = MAX ((int) ceil (rect.x / FB_GRID_STEP) - patch->corner.column, 0);
  top = MAX ((int) ceil (rect.y / FB_GRID_STEP) - patch->corner.row, 0);
  right = MIN ((int) floor ((rect.x + rect.width) / FB_GRID_STEP) - patch->corner.column, SIDE - 1);
  bottom = MIN ((int) floor ((rect.y + rect.height) / FB_GRID_STEP) - patch->corner.row, SIDE - 1);
  for (int row = top; row <= bottom; row++)
    for (int column = left; column <= right; column++)
      patch->cells[row][column].flags |= flags;
}

static void
mark_block (Patch *patch, const FbDiagramBlock *block, FbRef source, FbRef sink)
{
  FbRect body = block->body;

  /* A wire may cross the edge of a frame, but would be lost if it ran along it. */
  for (int side = 0; side < 2 && block->form == FB_FORM_FRAME; side++)
    {
      mark (patch, (FbRect){ body.x + side * body.width - 1, body.y, 2, body.height }, FB_CELL_MARGIN);
      mark (patch, (FbRect){ body.x, body.y + side * body.height - 1, body.width, 2 }, FB_CELL_MARGIN);
    }
  if (block->floats)
    return;

  /* The pipes of a junction meet in its middle. */
  if (block->form != FB_FORM_JUNCTION ||
      (!fb_ref_equal (block->pins[0].port, source) && !fb_ref_equal (block->pins[0].port, sink)))
    {
      mark (patch, fb_rect_grow (block->body, TEXT_CLEARANCE), FB_CELL_BODY);
      mark (patch, fb_rect_grow (block->body, FB_GRID_STEP), FB_CELL_MARGIN);
    }
  mark (patch, fb_rect_grow (block->plate, TEXT_CLEARANCE), FB_CELL_BODY);
  mark (patch, fb_rect_grow (block->plate, FB_GRID_STEP), FB_CELL_MARGIN);
  mark (patch, fb_rect_grow (block->title, TEXT_CLEARANCE), FB_CELL_TEXT);
  mark (patch, fb_rect_grow (block->caption, TEXT_CLEARANCE + 2), FB_CELL_TEXT);

  for (int i = 0; i < block->n_pins; i++)
    {
      const FbPin *pin = &block->pins[i];
      double length = (pin->is_output && !pin->is_inset ? pin->label_width : 0) + APPROACH;

      if (fb_ref_equal (pin->port, sink))
        continue;
      mark (patch, fb_rect_grow (fb_pin_get_link (pin), TEXT_CLEARANCE), FB_CELL_TEXT);
      if (pin->link_width > 0 && !fb_ref_equal (pin->port, source) &&
          (!pin->is_output || fb_pin_is_fluid (pin)))
        mark (patch, fb_rect_union (fb_pin_get_link (pin), fb_rect_around (pin->at, pin->at, 1)),
              FB_CELL_TEXT);
      mark (patch, fb_rect_grow (fb_pin_get_label (pin), TEXT_CLEARANCE), FB_CELL_TEXT);
      mark (patch, fb_rect_grow (fb_pin_get_tag (pin), TEXT_CLEARANCE), FB_CELL_TEXT);
      if (fb_ref_equal (pin->port, source))
        mark (patch, fb_rect_shift (fb_pin_get_label (pin), 0, FB_GRID_STEP), FB_CELL_VALUE);
      else if (!fb_ref_equal (pin->source, source))
        mark (patch, fb_rect_around (pin->at, fb_pin_get_front (pin, length), 1), FB_CELL_APPROACH);
    }
}

static void
mark_branch (Patch *patch, const FbNetBranch *branch, gboolean is_pipe)
{
  for (guint i = 1; i < branch->points->len; i++)
    {
      FbRect run = fb_rect_around (fb_branch_get_point (branch, i - 1), fb_branch_get_point (branch, i), 1);

      mark (patch, run, FB_CELL_WIRE);
      if (is_pipe)
        mark (patch, fb_rect_grow (run, FB_GRID_STEP), FB_CELL_MARGIN);
      if (run.width > run.height)
        mark (patch, (FbRect){ run.x, run.y, run.width - FB_GRID_STEP, run.height }, FB_CELL_WIRE_EAST);
      else
        mark (patch, (FbRect){ run.x, run.y, run.width, run.height - FB_GRID_STEP }, FB_CELL_WIRE_SOUTH);
    }
}

static Patch *
add_patch (FbMaze *self, Corner corner)
{
  FbRect area = { (double) corner.column * FB_GRID_STEP, (double) corner.row * FB_GRID_STEP,
                  SIDE * FB_GRID_STEP, SIDE * FB_GRID_STEP };
  g_autoptr (GPtrArray) blocks = fb_index_find (self->blocks, fb_rect_grow (area, APPROACH + 1));
  g_autoptr (GPtrArray) nets = fb_index_find (self->nets, fb_rect_grow (area, FB_GRID_STEP));
  Patch *patch = g_new0 (Patch, 1);

  patch->corner = corner;
  for (guint i = 0; i < blocks->len; i++)
    mark_block (patch, blocks->pdata[i], self->source, self->sink);
  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];

      for (guint b = 0; b < net->branches->len && !fb_ref_equal (net->source, self->source); b++)
        mark_branch (patch, fb_net_get_branch (net, b), net->is_pipe);
    }

  g_hash_table_add (self->patches, patch);
  return patch;
}

FbCell *
fb_maze_get (FbMaze *self, int column, int row)
{
  Corner corner = { column & ~(SIDE - 1), row & ~(SIDE - 1) };

  if (!self->recent || !corner_equal (&self->recent->corner, &corner))
    {
      self->recent = g_hash_table_lookup (self->patches, &corner);
      if (!self->recent)
        self->recent = add_patch (self, corner);
    }
  return &self->recent->cells[row - corner.row][column - corner.column];
}
