#include "canvas/diagram/fb-paint.h"

#include "canvas/fb-glyph.h"
#include "widgets-lib/fb-format.h"

#define CORNER 5
#define WIRE_WIDTH 1.1
#define ARROW_LENGTH 8
#define ARROW_SPREAD 3.6
#define PIN_RADIUS 3
#define REMOTE_STUB 16
#define REMOTE_WIDTH 90

static const double DASHES[] = { 4, 3 };

static void
write_text (const FbPainter *painter, FbColour colour, const char *text, FbFont font, FbRect box,
            FbAlign align)
{
  fb_set_colour (painter->cr, colour);
  fb_text_draw (painter->cr, text, font, box, align);
}

/* ---- Wires ---- */

void
fb_paint_wire (const FbPainter *painter, const FbPoint *points, guint n_points, FbColour colour, double width)
{
  cairo_t *cr = painter->cr;
  g_autofree FbPoint *line = g_memdup2 (points, n_points * sizeof (FbPoint));
  FbPoint tip;

  if (n_points < 2)
    return;

  /* The line stops inside the head, or a wide one would blunt it. */
  line[0].x -= ARROW_LENGTH / 2.0;
  fb_painter_set_line (painter, colour, width);
  fb_painter_add_line (painter, line, n_points);
  cairo_stroke (cr);

  tip = fb_painter_align (painter, points[0]);
  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, tip.x - ARROW_LENGTH, tip.y - ARROW_SPREAD);
  cairo_line_to (cr, tip.x - ARROW_LENGTH, tip.y + ARROW_SPREAD);
  cairo_fill (cr);
}

void
fb_paint_net (const FbPainter *painter, const FbNet *net, FbColour colour, double width)
{
  for (guint i = 0; i < net->branches->len; i++)
    {
      const FbBranch *branch = fb_net_get_branch (net, i);

      fb_paint_wire (painter, (FbPoint *) branch->points->data, branch->points->len, colour, width);
      fb_painter_add_circle (painter, fb_branch_get_point (branch, branch->points->len - 1), PIN_RADIUS);
      cairo_fill (painter->cr);
    }
}

static void
paint_remote (const FbPainter *painter, const FbModel *model, const FbPin *pin)
{
  g_autofree char *tag = fb_model_dup_tag (model, fb_pin_get_variable (pin, model));
  FbPoint stub[] = { pin->at, { pin->at.x - REMOTE_STUB, pin->at.y } };
  double width = MIN (fb_text_estimate (tag, FB_FONT_SMALL) + 8, REMOTE_WIDTH);
  FbRect box = { stub[1].x - width, stub[1].y - 7, width, 14 };

  fb_paint_wire (painter, stub, G_N_ELEMENTS (stub), painter->theme->wire, WIRE_WIDTH);
  fb_painter_add_box (painter, box, 7);
  fb_painter_finish (painter, painter->theme->tag, painter->theme->outline);
  write_text (painter, painter->theme->ink, tag, FB_FONT_SMALL, fb_rect_grow (box, -3), FB_ALIGN_CENTRE);
}

/* ---- Blocks ---- */

static void
add_outline (const FbPainter *painter, const FbDiagramBlock *block, FbRect box)
{
  double right = box.x + box.width, bottom = box.y + box.height, point = box.height * 0.4;
  const FbPoint tag[] = { { box.x, box.y },
                          { right - point, box.y },
                          { right, box.y + box.height / 2 },
                          { right - point, bottom },
                          { box.x, bottom } };

  if (block->kind != FB_ITEM_VARIABLE)
    {
      fb_painter_add_box (painter, box, CORNER);
      return;
    }
  fb_painter_add_line (painter, tag, G_N_ELEMENTS (tag));
  cairo_close_path (painter->cr);
}

static void
paint_body (const FbPainter *painter, const FbDiagramBlock *block, gboolean disabled, gboolean selected)
{
  const FbTheme *theme = painter->theme;
  FbColour fill = block->kind == FB_ITEM_NOTE       ? theme->note
                  : block->kind == FB_ITEM_VARIABLE ? theme->tag
                                                    : theme->block;
  FbColour outline = block->kind == FB_ITEM_NOTE ? theme->note_outline : theme->outline;

  if (selected)
    {
      fb_painter_set_line (painter, theme->accent_wash, 8);
      add_outline (painter, block, block->body);
      cairo_stroke (painter->cr);
    }
  else if (!disabled && painter->zoom >= FB_ZOOM_FOR_DETAIL)
    {
      fb_painter_set_line (painter, theme->shadow, 1);
      add_outline (painter, block, fb_rect_shift (block->body, 0, 2.5));
      cairo_fill (painter->cr);
    }

  fb_painter_set_line (painter, outline, selected ? 2 : 1);
  cairo_set_dash (painter->cr, DASHES, disabled ? G_N_ELEMENTS (DASHES) : 0, 0);
  add_outline (painter, block, block->body);
  fb_painter_finish (painter, disabled ? theme->paper : fill, selected ? theme->accent : outline);
  cairo_set_dash (painter->cr, NULL, 0, 0);
}

/* A logic port is square, and any other is round. */
static void
paint_socket (const FbPainter *painter, const FbPin *pin)
{
  fb_painter_set_line (painter, painter->theme->wire, 1);
  if (pin->type == FB_BOOL)
    fb_painter_add_box (painter, fb_rect_around (pin->at, pin->at, PIN_RADIUS), 0);
  else
    fb_painter_add_circle (painter, pin->at, PIN_RADIUS);
  fb_painter_finish (painter, pin->is_output ? painter->theme->wire : painter->theme->block,
                     painter->theme->wire);
}

static void
paint_port (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block, const FbPin *pin)
{
  const FbTheme *theme = painter->theme;
  const FbModel *model = fb_scene_get_model (scene);
  const FbItem *module = fb_model_get (model, block->id);
  FbRect row = { block->body.x + FB_PORT_INSET, pin->at.y - 7.5, block->body.width - 2 * FB_PORT_INSET, 14 };

  write_text (painter, theme->faint_ink, module->module.shape->ports[pin->index].name, FB_FONT_SMALL, row,
              pin->is_output ? FB_ALIGN_RIGHT : FB_ALIGN_LEFT);

  if (pin->tag_width > 0)
    write_text (painter, theme->ink, fb_model_get (model, fb_pin_get_variable (pin, model).id)->name,
                FB_FONT_TAG, fb_pin_get_tag (pin), FB_ALIGN_LEFT);
  else if (!pin->is_output && pin->label_width > 0)
    {
      g_autofree char *constant = fb_module_dup_constant (module, pin->index);

      write_text (painter, theme->ink, constant, FB_FONT_VALUE, fb_pin_get_label (pin), FB_ALIGN_RIGHT);
    }
  else if (fb_scene_is_remote (scene, pin))
    paint_remote (painter, model, pin);
}

static void
paint_module (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block,
              const FbItem *module)
{
  const FbTheme *theme = painter->theme;
  const FbAlgorithm *algorithm = module->module.shape->algorithm;
  FbColour ink = module->module.disabled ? theme->faint_ink : theme->ink;
  FbRect body = block->body;
  g_auto (GStrv) caption = NULL;

  fb_set_colour (painter->cr, ink);
  if (painter->zoom >= FB_ZOOM_FOR_NAMES)
    fb_text_draw (painter->cr, module->name, FB_FONT_NAME, block->title, FB_ALIGN_CENTRE);

  if (painter->zoom < FB_ZOOM_FOR_DETAIL)
    {
      FbPoint centre = fb_rect_centre (body);
      double size = FB_GLYPH_SIZE * 1.3;

      fb_glyph_draw (painter->cr, algorithm, centre.x - size / 2, centre.y - size / 2, size);
      return;
    }

  fb_glyph_draw (painter->cr, algorithm, block->glyph.x - FB_GLYPH_SIZE / 2.0,
                 block->glyph.y - FB_GLYPH_SIZE / 2.0, FB_GLYPH_SIZE);
  write_text (painter, theme->faint_ink, algorithm->name, FB_FONT_KIND,
              (FbRect){ body.x + 3, body.y + body.height - 14, body.width - 6, 12 }, FB_ALIGN_CENTRE);

  caption = fb_module_dup_caption (module);
  for (int i = 0; caption[i]; i++)
    write_text (painter, theme->faint_ink, caption[i], FB_FONT_SMALL,
                (FbRect){ block->caption.x, block->caption.y + i * FB_CAPTION_LINE + 1, block->caption.width,
                          FB_CAPTION_LINE },
                FB_ALIGN_CENTRE);

  for (int i = 0; i < block->n_pins; i++)
    paint_port (painter, scene, block, &block->pins[i]);
}

static void
paint_block (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block, gboolean selected)
{
  const FbItem *item = fb_model_get (fb_scene_get_model (scene), block->id);
  FbRect body = block->body;

  paint_body (painter, block, item->kind == FB_ITEM_MODULE && item->module.disabled, selected);
  if (painter->zoom < FB_ZOOM_FOR_WIRES)
    return;

  fb_set_colour (painter->cr, painter->theme->ink);
  if (item->kind == FB_ITEM_MODULE)
    paint_module (painter, scene, block, item);
  else if (painter->zoom < FB_ZOOM_FOR_NAMES)
    return;
  else if (item->kind == FB_ITEM_VARIABLE)
    fb_text_draw (painter->cr, item->name, FB_FONT_TAG,
                  (FbRect){ body.x + 6, body.y, body.width - 18, body.height }, FB_ALIGN_CENTRE);
  else if (item->desc)
    fb_text_draw_wrapped (painter->cr, item->desc, FB_FONT_NOTE,
                          (FbPoint){ body.x + FB_NOTE_INSET, body.y + FB_NOTE_INSET },
                          body.width - 2 * FB_NOTE_INSET);

  for (int i = 0; i < block->n_pins && painter->zoom >= FB_ZOOM_FOR_DETAIL; i++)
    if (block->pins[i].is_output || !block->pins[i].source.id)
      paint_socket (painter, &block->pins[i]);
}

void
fb_paint_scene (const FbPainter *painter, const FbScene *scene, FbRect area, GHashTable *selection)
{
  /* A remote input's label lies outside its block's bounds. */
  FbRect reach = { area.x, area.y, area.width + REMOTE_STUB + REMOTE_WIDTH, area.height };
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_rect_grow (reach, 6 + 1 / painter->zoom));
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (scene, area);

  cairo_set_line_join (painter->cr, CAIRO_LINE_JOIN_MITER);
  for (guint i = 0; i < nets->len && painter->zoom >= FB_ZOOM_FOR_WIRES; i++)
    fb_paint_net (painter, nets->pdata[i], painter->theme->wire, WIRE_WIDTH);

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      paint_block (painter, scene, block,
                   selection && g_hash_table_contains (selection, GUINT_TO_POINTER (block->id)));
    }
}

/* ---- What is live ---- */

void
fb_paint_value (const FbPainter *painter, const FbModel *model, const FbPin *output, FbReading reading)
{
  const FbTheme *theme = painter->theme;
  g_autofree char *text = NULL;
  FbColour colour = theme->value;
  FbVariableInfo info;

  fb_model_describe (model, fb_pin_get_variable (output, model), &info);
  text = fb_format_reading (reading, info.type, info.unit);

  if (reading.quality & FB_QUALITY_BAD)
    colour = theme->fault;
  else if (reading.quality != FB_QUALITY_GOOD)
    colour = theme->faint_ink;
  else if (info.type == FB_BOOL)
    colour = reading.value != 0 ? theme->lit : theme->faint_ink;
  write_text (painter, colour, text, FB_FONT_VALUE, fb_pin_get_label (output), FB_ALIGN_LEFT);
}

void
fb_paint_fault (const FbPainter *painter, const FbDiagramBlock *block)
{
  const FbTheme *theme = painter->theme;
  FbPoint corner = { block->body.x + 1, block->body.y + 1 };

  fb_painter_set_line (painter, theme->fault, 2);
  add_outline (painter, block, block->body);
  cairo_stroke (painter->cr);

  fb_painter_add_circle (painter, corner, 8);
  cairo_fill (painter->cr);
  write_text (painter, theme->on_fault, "!", FB_FONT_NAME, fb_rect_around (corner, corner, 8),
              FB_ALIGN_CENTRE);
}
