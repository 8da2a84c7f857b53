#include "canvas/diagram/fb-paint.h"
#include "canvas/fb-glyph.h"
#include "engine/libraries/fb-datasheet.h"

#include <glib/gi18n-lib.h>

#define CORNER 5
#define BADGE_RADIUS 8

static const double DASHES[] = { 4, 3 };

/* ---- Bodies ---- */

static void
add_outline (const FbPainter *painter, const FbDiagramBlock *block, FbRect box)
{
  double tail = block->is_flipped ? box.x + box.width : box.x,
         tip = block->is_flipped ? box.x : box.x + box.width;
  double neck = tip + copysign (box.height * 0.4, tail - tip), bottom = box.y + box.height;
  const FbPoint flag[] = {
    { tail, box.y }, { neck, box.y }, { tip, box.y + box.height / 2 }, { neck, bottom }, { tail, bottom }
  };

  if (block->form == FB_FORM_VARIABLE)
    {
      fb_painter_add_line (painter, flag, G_N_ELEMENTS (flag));
      cairo_close_path (painter->cr);
    }
  else
    fb_painter_add_box (painter, box,
                        block->form == FB_FORM_PORT          ? box.height / 2
                        : painter->zoom < FB_ZOOM_FOR_DETAIL ? 0
                                                             : CORNER);
}

static void
paint_body (const FbPainter *painter, const FbDiagramBlock *block, gboolean disabled, gboolean selected)
{
  const FbTheme *theme = painter->theme;
  const FbColour colours[][2] = {
    [FB_FORM_MODULE] = { theme->block, theme->outline },
    [FB_FORM_INSTANCE] = { theme->composite, theme->composite_outline },
    [FB_FORM_VARIABLE] = { theme->tag, theme->outline },
    [FB_FORM_PORT] = { theme->composite, theme->composite_outline },
    [FB_FORM_NOTE] = { theme->note, theme->note_outline },
    [FB_FORM_FRAME] = { theme->frame, theme->frame_outline },
  };
  FbColour fill = colours[block->form][0], outline = colours[block->form][1];

  if (selected)
    {
      fb_painter_set_line (painter, theme->accent_wash, 8);
      add_outline (painter, block, block->body);
      cairo_stroke (painter->cr);
    }
  else if (!disabled && block->form != FB_FORM_FRAME && painter->zoom >= FB_ZOOM_FOR_DETAIL)
    {
      fb_painter_set_line (painter, theme->shadow, 1);
      add_outline (painter, block, fb_rect_shift (block->body, 0, 2.5));
      cairo_fill (painter->cr);
    }

  fb_painter_set_line (painter, outline, selected || block->form == FB_FORM_INSTANCE ? 2 : 1);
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
    fb_painter_add_box (painter, fb_rect_around (pin->at, pin->at, FB_PIN_RADIUS), 0);
  else
    fb_painter_add_circle (painter, pin->at, FB_PIN_RADIUS);
  fb_painter_finish (painter, pin->is_output ? painter->theme->wire : painter->theme->block,
                     painter->theme->wire);
}

/* ---- Modules ---- */

static void
paint_port (const FbPainter *painter, const FbModel *model, const FbDiagramBlock *block, const FbPin *pin)
{
  const FbTheme *theme = painter->theme;
  const FbItem *module = fb_model_get (model, block->id);
  FbRect box = pin->is_inset ? fb_rect_grow (block->plate, -FB_PLATE_INSET)
                             : fb_rect_grow (block->body, -FB_PORT_INSET);
  FbAlign outside = pin->facing > 0 ? FB_ALIGN_LEFT : FB_ALIGN_RIGHT;

  fb_painter_write (painter, theme->faint_ink, module->module.shape->ports[pin->index].name, FB_FONT_SMALL,
                    (FbRect){ box.x, pin->at.y - 7.5, box.width, 14 },
                    pin->facing > 0 && !pin->is_inset ? FB_ALIGN_RIGHT : FB_ALIGN_LEFT);

  if (pin->tag_width > 0)
    fb_painter_write (painter, theme->ink,
                      fb_name_get_local (fb_model_get (model, fb_pin_get_variable (pin, model).id)->name),
                      FB_FONT_TAG, fb_pin_get_tag (pin), outside);
  else if (!pin->is_output && pin->label_width > 0)
    {
      g_autofree char *constant = fb_module_dup_constant (module, pin->index);

      fb_painter_write (painter, theme->ink, constant, FB_FONT_VALUE, fb_pin_get_label (pin),
                        fb_pin_get_alignment (pin));
    }
}

/* An arrow into the corner: there is more inside. */
static void
paint_opener (const FbPainter *painter, FbRect body)
{
  FbPoint tip = { body.x + body.width - 6, body.y + body.height - 6 };

  fb_painter_set_line (painter, painter->theme->composite_outline, 1.4);
  fb_painter_add_line (painter, (FbPoint[]){ { tip.x - 6, tip.y }, tip, { tip.x, tip.y - 6 } }, 3);
  fb_painter_add_line (painter, (FbPoint[]){ { tip.x - 7, tip.y - 7 }, tip }, 2);
  cairo_stroke (painter->cr);
}

/* On the top edge, ending at @right. Returns where it starts. */
static double
paint_badge (const FbPainter *painter, const FbDiagramBlock *block, double right, const char *text,
             FbColour fill, FbColour ink)
{
  const FbFont font = { 10, TRUE };
  double width = MAX (fb_text_estimate (text, font) + 8, 2 * BADGE_RADIUS);
  FbRect badge = { right - width,
                   block->body.y + (fb_diagram_block_is_plant (block) ? block->body.height - 13 : -3), width,
                   13 };

  fb_painter_set_line (painter, fill, 1);
  fb_painter_add_box (painter, badge, badge.height / 2);
  cairo_fill (painter->cr);
  fb_painter_write (painter, ink, text, font, badge, FB_ALIGN_CENTRE);
  return badge.x;
}

/* A loop is no fault while it settles, so its mark is quiet. */
static void
paint_turn (const FbPainter *painter, const FbDiagramBlock *block, FbTurn turn)
{
  const FbTheme *theme = painter->theme;
  g_autofree char *number = g_strdup_printf ("%u", turn.number);
  g_autofree char *loop = g_strdup_printf (_ ("loop %u"), turn.loop);
  double right = block->body.x + block->body.width + 4;

  if (turn.number)
    right = paint_badge (painter, block, right, number, theme->value, theme->paper) - 2;
  if (turn.loop)
    paint_badge (painter, block, right, loop, theme->loop, theme->ink);
}

static void
paint_module (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block,
              const FbItem *module)
{
  const FbTheme *theme = painter->theme;
  const FbAlgorithm *algorithm = module->module.shape->algorithm;
  FbTurn turn = fb_scene_get_turn (scene, block->id);
  FbRect body = block->body;
  g_auto (GStrv) caption = NULL;

  fb_set_colour (painter->cr, fb_module_looks_held (module) ? theme->faint_ink : theme->ink);
  if (painter->zoom >= FB_ZOOM_FOR_NAMES)
    fb_text_draw (painter->cr, fb_name_get_local (module->name), FB_FONT_NAME, block->title, FB_ALIGN_CENTRE);

  if (fb_diagram_block_is_plant (block))
    {
      for (int i = 0; i < block->n_pins && painter->zoom >= FB_ZOOM_FOR_DETAIL; i++)
        if (block->pins[i].is_inset)
          paint_port (painter, fb_scene_get_model (scene), block, &block->pins[i]);
    }
  else if (painter->zoom < FB_ZOOM_FOR_DETAIL)
    {
      FbPoint centre = fb_rect_centre (body);
      double size = FB_GLYPH_SIZE * 1.3;

      fb_glyph_draw (painter->cr, algorithm, centre.x - size / 2, centre.y - size / 2, size);
    }
  else
    {
      fb_glyph_draw (painter->cr, algorithm, block->glyph.x - FB_GLYPH_SIZE / 2.0,
                     block->glyph.y - FB_GLYPH_SIZE / 2.0, FB_GLYPH_SIZE);
      fb_painter_write (painter, theme->faint_ink, algorithm->name, FB_FONT_KIND,
                        (FbRect){ body.x + 3, body.y + body.height - 15, body.width - 6, 12 },
                        FB_ALIGN_CENTRE);
      if (block->form == FB_FORM_INSTANCE)
        paint_opener (painter, body);

      caption = fb_module_dup_caption (module);
      for (int i = 0; caption[i]; i++)
        fb_painter_write (painter, fb_algorithm_is_missing (algorithm) ? theme->fault : theme->faint_ink,
                          caption[i], FB_FONT_SMALL,
                          (FbRect){ block->caption.x, block->caption.y + i * FB_CAPTION_LINE + 1,
                                    block->caption.width, FB_CAPTION_LINE },
                          FB_ALIGN_CENTRE);
      for (int i = 0; i < block->n_pins; i++)
        paint_port (painter, fb_scene_get_model (scene), block, &block->pins[i]);
    }

  if (turn.number || turn.loop)
    paint_turn (painter, block, turn);
}

/* ---- The other forms ---- */

static void
paint_variable (const FbPainter *painter, const FbDiagramBlock *block, const FbItem *variable)
{
  const char *roles[] = {
    [FB_INPUT] = _ ("input"), [FB_COEFFICIENT] = _ ("parameter"), [FB_OUTPUT] = _ ("output")
  };
  double left = block->form == FB_FORM_PORT ? 9 : block->is_flipped ? 12 : 6;
  FbRect body = block->body;

  fb_painter_write (painter, painter->theme->ink, fb_name_get_local (variable->name), FB_FONT_TAG,
                    (FbRect){ body.x + left, body.y, body.width - 18, body.height }, FB_ALIGN_CENTRE);
  if (block->form == FB_FORM_PORT)
    fb_painter_write (painter, painter->theme->composite_outline,
                      variable->variable.type == FB_FLUID ? _ ("pipe") : roles[variable->variable.role],
                      FB_FONT_KIND, block->title, FB_ALIGN_CENTRE);
}

static void
paint_heading (const FbPainter *painter, const FbDiagramBlock *block, const FbItem *frame)
{
  const char *text = frame->desc ? frame->desc : fb_name_get_local (frame->name);
  g_autofree char *line = g_strdelimit (g_strdup (text), "\n\r", ' ');
  FbRect title = block->title;

  fb_painter_write (
      painter, painter->theme->faint_ink, line, (FbFont){ 15, TRUE },
      (FbRect){ title.x + FB_NOTE_INSET, title.y + 2, title.width - 2 * FB_NOTE_INSET, title.height },
      FB_ALIGN_LEFT);
}

void
fb_paint_block (const FbPainter *painter, const FbScene *scene, const FbDiagramBlock *block,
                gboolean selected)
{
  const FbItem *item = fb_model_get (fb_scene_get_model (scene), block->id);
  FbRect body = block->body;

  if (fb_diagram_block_is_plant (block))
    fb_paint_equipment (painter, block, item, selected);
  else
    paint_body (painter, block, item->kind == FB_ITEM_MODULE && fb_module_looks_held (item), selected);
  if (painter->zoom < FB_ZOOM_FOR_WIRES)
    return;

  fb_set_colour (painter->cr, painter->theme->ink);
  if (item->kind == FB_ITEM_MODULE)
    paint_module (painter, scene, block, item);
  else if (block->form == FB_FORM_FRAME)
    paint_heading (painter, block, item);
  else if (painter->zoom < FB_ZOOM_FOR_NAMES)
    return;
  else if (item->kind == FB_ITEM_VARIABLE)
    paint_variable (painter, block, item);
  else if (item->desc)
    fb_text_draw_wrapped (painter->cr, item->desc, FB_FONT_NOTE,
                          (FbPoint){ body.x + FB_NOTE_INSET, body.y + FB_NOTE_INSET },
                          body.width - 2 * FB_NOTE_INSET);

  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    {
      if (painter->zoom >= FB_ZOOM_FOR_NAMES)
        fb_paint_link (painter, scene, pin);
      if (painter->zoom >= FB_ZOOM_FOR_DETAIL && fb_pin_is_fluid (pin))
        fb_paint_flange (painter, pin);
      else if (painter->zoom >= FB_ZOOM_FOR_DETAIL && (pin->is_output || !pin->source.id))
        paint_socket (painter, pin);
    }
}

void
fb_paint_fault (const FbPainter *painter, const FbDiagramBlock *block)
{
  const FbTheme *theme = painter->theme;
  FbPoint corner = { block->body.x + 1,
                     block->body.y + (fb_diagram_block_is_plant (block) ? block->body.height - 1 : 1) };

  fb_painter_set_line (painter, theme->fault, 2);
  add_outline (painter, block, block->body);
  cairo_stroke (painter->cr);

  fb_painter_add_circle (painter, corner, 8);
  cairo_fill (painter->cr);
  fb_painter_write (painter, theme->on_fault, "!", FB_FONT_NAME, fb_rect_around (corner, corner, 8),
                    FB_ALIGN_CENTRE);
}
