#include "canvas/diagram/fb-paint.h"

#define ARROW_LENGTH 8
#define ARROW_SPREAD 3.6
#define LINK_POINT 6
#define TEE_RADIUS 4.5
#define GAP_RADIUS 5.5

/* ---- Wires ---- */

void
fb_paint_wire (const FbPainter *painter, const FbPoint *points, guint n_points, FbColour colour, double width)
{
  cairo_t *cr = painter->cr;
  g_autofree FbPoint *line = g_memdup2 (points, n_points * sizeof (FbPoint));
  FbPoint tip;
  double back;

  if (n_points < 2)
    return;

  /* The line stops inside the head, or a wide one would blunt it. */
  back = copysign (ARROW_LENGTH, points[1].x - points[0].x);
  line[0].x += back / 2;
  fb_painter_set_line (painter, colour, width);
  fb_painter_add_line (painter, line, n_points);
  cairo_stroke (cr);

  tip = fb_painter_align (painter, points[0]);
  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, tip.x + back, tip.y - ARROW_SPREAD);
  cairo_line_to (cr, tip.x + back, tip.y + ARROW_SPREAD);
  cairo_fill (cr);
}

void
fb_paint_net (const FbPainter *painter, const FbNet *net, FbColour colour, double width)
{
  for (guint i = 0; i < net->branches->len; i++)
    {
      const FbNetBranch *branch = fb_net_get_branch (net, i);
      FbPoint end = fb_branch_get_point (branch, branch->points->len - 1);

      (net->is_pipe ? fb_paint_pipe : fb_paint_wire) (painter, (FbPoint *) branch->points->data,
                                                      branch->points->len, colour, width);
      if (net->is_pipe && fb_point_equal (end, net->start))
        continue;
      fb_painter_add_circle (painter, end, net->is_pipe ? TEE_RADIUS : FB_PIN_RADIUS);
      cairo_fill (painter->cr);
    }
}

/* ---- Connectors ---- */

/* Returns the room for text. @heading is the way that the signal goes. */
static FbRect
paint_pennant (const FbPainter *painter, FbRect box, int heading, FbColour outline)
{
  double tail = heading > 0 ? box.x : box.x + box.width, tip = tail + heading * box.width;
  double neck = tip - heading * LINK_POINT, top = box.y - 1, bottom = box.y + box.height + 1;
  const FbPoint corners[] = {
    { tail, top }, { neck, top }, { tip, (top + bottom) / 2 }, { neck, bottom }, { tail, bottom }
  };

  fb_painter_set_line (painter, outline, 1);
  fb_painter_add_line (painter, corners, G_N_ELEMENTS (corners));
  cairo_close_path (painter->cr);
  fb_painter_finish (painter, painter->theme->link, outline);
  return (FbRect){ box.x + FB_LINK_INSET - heading, box.y, box.width - 2 * FB_LINK_INSET, box.height };
}

static void
paint_source_link (const FbPainter *painter, const FbScene *scene, const FbPin *input, FbRect box)
{
  const FbModel *model = fb_scene_get_model (scene);
  g_autofree char *tag =
      fb_model_dup_tag (model, input->port.port ? fb_pin_get_variable (input, model) : input->source);
  FbPoint stub[] = { input->at, { input->at.x + input->facing * FB_LINK_STUB, input->at.y } };
  FbRect room;

  fb_paint_wire (painter, stub, G_N_ELEMENTS (stub), painter->theme->wire, FB_WIRE_WIDTH);
  room = paint_pennant (painter, box, -input->facing, painter->theme->value);
  if (input->link_width > 0)
    {
      const char *sheet = fb_get_sheet_label (model, fb_model_get (model, input->source.id)->parent);
      double width = fb_room_for (sheet, FB_FONT_KIND);

      fb_painter_write (painter, painter->theme->value, sheet, FB_FONT_KIND,
                        (FbRect){ room.x, room.y, width, room.height }, FB_ALIGN_LEFT);
      room =
          (FbRect){ room.x + width + FB_LINK_INSET, room.y, room.width - width - FB_LINK_INSET, room.height };
    }
  fb_painter_write (painter, painter->theme->ink, fb_name_get_local (tag), FB_FONT_TAG, room,
                    FB_ALIGN_CENTRE);
}

static void
paint_readers_link (const FbPainter *painter, const FbScene *scene, const FbPin *output, FbRect box)
{
  const FbModel *model = fb_scene_get_model (scene);
  g_autoptr (GPtrArray) readers = fb_list_readers_elsewhere (model, fb_pin_get_variable (output, model),
                                                             fb_scene_get_sheet (scene), NULL);
  g_autofree char *label = fb_dup_readers_label (model, readers);
  FbRect room = paint_pennant (painter, (FbRect){ box.x, box.y + 1, box.width, box.height - 2 },
                               output->facing, painter->theme->value);

  fb_painter_write (painter, painter->theme->value, label, FB_FONT_KIND, room, FB_ALIGN_CENTRE);
}

/* It points the way that the fluid is meant to go. */
static void
paint_pipe_link (const FbPainter *painter, const FbScene *scene, const FbPin *pin, FbRect box)
{
  const FbModel *model = fb_scene_get_model (scene);
  FbRef pipe = fb_pin_get_variable (pin, model);
  g_autoptr (GPtrArray) far_ends =
      pin->is_output ? fb_pipe_list_elsewhere (model, pipe, fb_scene_get_sheet (scene)) : NULL;
  g_autofree char *label =
      far_ends ? fb_dup_far_ends_label (model, far_ends) : fb_model_dup_tag (model, pipe);
  FbPoint points[FB_LINK_PIPE_POINTS];
  int side = fb_pin_trace_link (pin, points);
  gboolean brings = pin->end == FB_END_INLET || (pin->end == FB_END_NOZZLE && far_ends &&
                                                 fb_pipe_is_fed_by (model, far_ends->pdata[0], pipe));
  FbRect room;

  points[FB_LINK_PIPE_POINTS - 1].x += side * LINK_POINT;
  fb_paint_pipe (painter, points, FB_LINK_PIPE_POINTS, painter->theme->pipe, FB_PIPE_WIDTH);
  room = paint_pennant (painter, box, brings ? -side : side, painter->theme->flow);
  fb_painter_write (painter, painter->theme->flow, label, FB_FONT_LINK, room, FB_ALIGN_CENTRE);
}

void
fb_paint_link (const FbPainter *painter, const FbScene *scene, const FbPin *pin)
{
  FbRect box = fb_scene_get_link (scene, pin);

  if (fb_rect_is_empty (box))
    return;
  if (fb_pin_is_fluid (pin))
    paint_pipe_link (painter, scene, pin, box);
  else
    (pin->is_output ? paint_readers_link : paint_source_link) (painter, scene, pin, box);
}

/* ---- The scene ---- */

static gboolean
is_selected (GHashTable *selection, const FbDiagramBlock *block)
{
  return selection && g_hash_table_contains (selection, GUINT_TO_POINTER (block->id));
}

/* From far off, a block is a patch of whole pixels. */
static void
paint_patch (const FbPainter *painter, const FbDiagramBlock *block, gboolean selected)
{
  const FbTheme *theme = painter->theme;
  double pixel = 1 / painter->density;
  FbRect body = block->body;

  fb_set_colour (painter->cr, selected                          ? theme->accent
                              : block->form == FB_FORM_NOTE     ? theme->note_outline
                              : block->form == FB_FORM_INSTANCE ? theme->composite_outline
                                                                : theme->frame_outline);
  cairo_rectangle (painter->cr, round (body.x / pixel) * pixel, round (body.y / pixel) * pixel,
                   MAX (round (body.width / pixel), 1) * pixel, MAX (round (body.height / pixel), 1) * pixel);
  cairo_fill (painter->cr);
}

static gboolean
shows_in (const FbScene *scene, const FbDiagramBlock *block, FbRect area)
{
  gboolean shows = fb_rect_meets (block->bounds, area);

  for (int i = 0; i < block->n_pins && !shows; i++)
    shows = fb_rect_meets (fb_scene_get_link (scene, &block->pins[i]), area);
  return shows;
}

/* Pipes lie over wires, and always in the same order. */
static int
compare_nets (gconstpointer a, gconstpointer b)
{
  const FbNet *one = *(FbNet *const *) a, *other = *(FbNet *const *) b;

  if (one->is_pipe != other->is_pipe)
    return one->is_pipe - other->is_pipe;
  return one->source.id != other->source.id ? (one->source.id < other->source.id ? -1 : 1)
                                            : (int) (one->source.port - other->source.port);
}

/* Breaks the pipe @under where @over crosses it, or the two would read as joined. */
static void
paint_gaps (const FbPainter *painter, const FbNet *under, const FbNet *over)
{
  g_autoptr (GArray) crossings = fb_net_list_crossings (under, over);

  fb_set_colour (painter->cr, painter->theme->paper);
  for (guint i = 0; i < crossings->len; i++)
    fb_painter_add_circle (painter, g_array_index (crossings, FbPoint, i), GAP_RADIUS);
  cairo_fill (painter->cr);
}

static void
paint_nets (const FbPainter *painter, GPtrArray *nets, FbRect area)
{
  const FbTheme *theme = painter->theme;
  gboolean is_far = painter->zoom < FB_ZOOM_FOR_WIRES;

  g_ptr_array_sort (nets, compare_nets);
  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];

      if (!fb_net_find_branch (net, area))
        continue;
      if (!net->is_pipe)
        fb_paint_net (painter, net, is_far ? theme->frame_outline : theme->wire, FB_WIRE_WIDTH);
      else
        {
          for (guint n = 0; n < i && !is_far; n++)
            if (((FbNet *) nets->pdata[n])->is_pipe &&
                fb_rect_meets (((FbNet *) nets->pdata[n])->bounds, net->bounds))
              paint_gaps (painter, nets->pdata[n], net);
          fb_paint_net (painter, net, theme->pipe, FB_PIPE_WIDTH);
        }
    }
}

void
fb_paint_scene (const FbPainter *painter, const FbScene *scene, FbRect area, GHashTable *selection)
{
  FbRect near = fb_rect_grow (area, FB_BLOCK_HALO + 1 / painter->density);
  FbRect reach = { near.x - FB_REMOTE_REACH, near.y, near.width + 2 * FB_REMOTE_REACH, near.height };
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, reach);
  g_autoptr (GPtrArray) nets = NULL;
  gboolean is_far = painter->zoom < FB_ZOOM_FOR_WIRES;
  guint i = 0;

  cairo_set_line_join (painter->cr, CAIRO_LINE_JOIN_MITER);
  for (; i < blocks->len && ((FbDiagramBlock *) blocks->pdata[i])->form == FB_FORM_FRAME; i++)
    fb_paint_block (painter, scene, blocks->pdata[i], is_selected (selection, blocks->pdata[i]));

  if (!is_far || fb_scene_is_small (scene))
    nets = fb_scene_find_nets (scene, area);
  if (nets)
    paint_nets (painter, nets, near);

  for (; i < blocks->len; i++)
    if (is_far)
      paint_patch (painter, blocks->pdata[i], is_selected (selection, blocks->pdata[i]));
    else if (shows_in (scene, blocks->pdata[i], near))
      fb_paint_block (painter, scene, blocks->pdata[i], is_selected (selection, blocks->pdata[i]));
}

FbColour
fb_theme_get_reading_colour (const FbTheme *theme, FbReading reading, FbType type)
{
  if (reading.quality & FB_QUALITY_BAD)
    return theme->fault;
  if (reading.quality != FB_QUALITY_GOOD)
    return theme->faint_ink;
  if (type == FB_BOOL)
    return reading.value != 0 ? theme->lit : theme->faint_ink;
  return theme->value;
}
