/* Equipment and pipes, as on a piping diagram. */
#include "canvas/diagram/fb-paint.h"
#include "canvas/fb-glyph.h"

#define SYMBOL_LINE 1.6
#define JUNCTION_RADIUS 5.5
#define FLANGE_LENGTH 6 /* from its middle */
#define FLANGE_DEPTH 2
#define LEAST_FLOW 1e-6
#define LIQUID_ALPHA 0x55

void
fb_paint_pipe (const FbPainter *painter, const FbPoint *points, guint n_points, FbColour colour, double width)
{
  fb_painter_set_line (painter, colour, width);
  cairo_set_line_join (painter->cr, CAIRO_LINE_JOIN_ROUND);
  fb_painter_add_line (painter, points, n_points);
  cairo_stroke (painter->cr);
  cairo_set_line_join (painter->cr, CAIRO_LINE_JOIN_MITER);
}

void
fb_paint_flange (const FbPainter *painter, const FbPin *pin)
{
  FbPoint half = { pin->facing ? FLANGE_DEPTH : FLANGE_LENGTH, pin->facing ? FLANGE_LENGTH : FLANGE_DEPTH };

  if (!pin->facing && !pin->facing_down)
    return;
  fb_painter_set_line (painter, painter->theme->pipe, 1);
  fb_painter_add_box (painter, (FbRect){ pin->at.x - half.x, pin->at.y - half.y, 2 * half.x, 2 * half.y }, 0);
  fb_painter_finish (painter, fb_pin_is_joined (pin) ? painter->theme->pipe : painter->theme->paper,
                     fb_pin_is_joined (pin) ? painter->theme->pipe : painter->theme->flow);
}

/* The strokes of a symbol, in the order in which they are painted. */
typedef enum
{
  STROKE_PIPE, /* one straight line that ends at a port */
  STROKE_CLOSED,
  STROKE_OPEN,
} Stroke;

static FbPoint
point_of (const cairo_path_data_t *element)
{
  return (FbPoint){ element[1].point.x, element[1].point.y };
}

/* Where the stroke that begins at @start ends. */
static int
find_end (const cairo_path_t *path, int start, gboolean *is_closed)
{
  int end = start + path->data[start].header.length;

  *is_closed = FALSE;
  for (; end < path->num_data && path->data[end].header.type != CAIRO_PATH_MOVE_TO;
       end += path->data[end].header.length)
    *is_closed |= path->data[end].header.type == CAIRO_PATH_CLOSE_PATH;
  return end;
}

static gboolean
is_stub (const FbDiagramBlock *block, const cairo_path_t *stroke)
{
  for (const FbPin *pin = block->pins; stroke->num_data == 4 && pin < block->pins + block->n_pins; pin++)
    if (fb_pin_is_fluid (pin) && (fb_point_distance (pin->at, point_of (stroke->data)) < 1 ||
                                  fb_point_distance (pin->at, point_of (stroke->data + 2)) < 1))
      return TRUE;
  return FALSE;
}

static void
paint_strokes (const FbPainter *painter, const FbDiagramBlock *block, const cairo_path_t *path, Stroke wanted,
               FbColour ink)
{
  for (int start = 0, end; start < path->num_data; start = end)
    {
      cairo_path_t stroke = { CAIRO_STATUS_SUCCESS, path->data + start };
      gboolean is_closed;

      end = find_end (path, start, &is_closed);
      stroke.num_data = end - start;
      if ((is_closed ? STROKE_CLOSED : is_stub (block, &stroke) ? STROKE_PIPE : STROKE_OPEN) != wanted)
        continue;

      if (wanted == STROKE_PIPE)
        {
          fb_paint_pipe (painter, (FbPoint[]){ point_of (stroke.data), point_of (stroke.data + 2) }, 2,
                         painter->theme->pipe, FB_PIPE_WIDTH);
          continue;
        }
      cairo_set_line_width (painter->cr, MAX (SYMBOL_LINE, 1 / painter->density));
      cairo_append_path (painter->cr, &stroke);
      fb_painter_finish (painter, is_closed ? painter->theme->block : 0, ink);
    }
}

/* On the sheet. Returns: (transfer full). */
static cairo_path_t *
trace_symbol (cairo_t *cr, const FbDiagramBlock *block, const FbAlgorithm *algorithm)
{
  double scale = block->body.width / FB_GLYPH_BOX;
  cairo_path_t *path;

  cairo_save (cr);
  cairo_translate (cr, block->body.x + (block->is_flipped ? block->body.width : 0), block->body.y);
  cairo_scale (cr, block->is_flipped ? -scale : scale, scale);
  fb_glyph_trace (cr, algorithm->glyph ? algorithm->glyph : "M 0 10 L 100 10 L 100 90 L 0 90 Z");
  cairo_restore (cr);
  path = cairo_copy_path (cr);
  cairo_new_path (cr);
  return path;
}

static void
paint_symbol (const FbPainter *painter, const FbDiagramBlock *block, const FbAlgorithm *algorithm,
              FbColour ink)
{
  cairo_t *cr = painter->cr;
  cairo_path_t *path = trace_symbol (cr, block, algorithm);

  for (Stroke stroke = STROKE_PIPE; stroke <= STROKE_OPEN; stroke++)
    {
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      paint_strokes (painter, block, path, stroke, ink);
    }
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_MITER);
  cairo_path_destroy (path);

  if (algorithm->glyph_text)
    fb_painter_write (painter, ink, algorithm->glyph_text, FB_FONT_NAME, block->body, FB_ALIGN_CENTRE);
}

void
fb_paint_equipment (const FbPainter *painter, const FbDiagramBlock *block, const FbItem *module,
                    gboolean selected)
{
  const FbTheme *theme = painter->theme;
  FbColour ink = selected ? theme->accent : fb_module_looks_held (module) ? theme->frame_outline : theme->ink;

  fb_painter_set_line (painter, theme->accent_wash, 1);
  if (selected)
    {
      fb_painter_add_box (painter, fb_rect_grow (block->body, 3), 6);
      cairo_fill (painter->cr);
    }
  if (!fb_rect_is_empty (block->plate) && painter->zoom >= FB_ZOOM_FOR_NAMES)
    {
      fb_painter_add_box (painter, block->plate, 4);
      fb_painter_finish (painter, theme->plate, selected ? theme->accent : theme->plate);
    }

  if (block->form == FB_FORM_JUNCTION)
    {
      fb_painter_set_line (painter, ink, SYMBOL_LINE);
      fb_painter_add_circle (painter, block->glyph, JUNCTION_RADIUS);
      fb_painter_finish (painter, theme->pipe, ink);
    }
  else
    paint_symbol (painter, block, module->module.shape->algorithm, ink);
}

/* ---- What is live ---- */

static cairo_path_t
find_outline (const cairo_path_t *path)
{
  gboolean is_closed;

  for (int start = 0, end; start < path->num_data; start = end)
    {
      end = find_end (path, start, &is_closed);
      if (is_closed)
        return (cairo_path_t){ CAIRO_STATUS_SUCCESS, path->data + start, end - start };
    }
  return (cairo_path_t){ CAIRO_STATUS_SUCCESS, path->data, find_end (path, 0, &is_closed) };
}

void
fb_paint_level (const FbPainter *painter, const FbDiagramBlock *block, const FbAlgorithm *algorithm,
                double share)
{
  cairo_t *cr = painter->cr;
  cairo_path_t *path = trace_symbol (cr, block, algorithm);
  cairo_path_t outline = find_outline (path);
  double left, top, right, bottom, surface;

  cairo_save (cr);
  cairo_append_path (cr, &outline);
  cairo_path_extents (cr, &left, &top, &right, &bottom);
  cairo_clip (cr);
  surface = bottom - (bottom - top) * fmin (fmax (share, 0), 1);

  fb_set_colour (cr, (painter->theme->pipe & ~0xffu) | LIQUID_ALPHA);
  cairo_rectangle (cr, left, surface, right - left, bottom - surface);
  cairo_fill (cr);
  fb_set_colour (cr, painter->theme->pipe);
  cairo_rectangle (cr, left, surface, right - left, SYMBOL_LINE);
  cairo_fill (cr);
  cairo_restore (cr);
  cairo_path_destroy (path);
}

double
fb_get_arrow_size (double flow)
{
  if (!(fabs (flow) >= LEAST_FLOW))
    return 0;
  return CLAMP (round (2 * (5.5 + 1.5 * log10 (fabs (flow)))) / 2, 4, FB_FLOW_MARGIN - 1);
}

void
fb_paint_flow (const FbPainter *painter, const FbStretch *stretch, const GArray *crossings, FbQuality quality)
{
  static const double DASHES[] = { 6, 6 };
  const FbTheme *theme = painter->theme;
  cairo_t *cr = painter->cr;
  FbPoint from = stretch->flow > 0 ? stretch->from : stretch->to,
          to = stretch->flow > 0 ? stretch->to : stretch->from;
  double size = fb_get_arrow_size (stretch->flow);
  g_autoptr (GArray) arrows = fb_stretch_place_arrows (&(FbStretch){ from, to }, crossings);

  cairo_save (cr);
  fb_painter_set_line (painter, theme->fault, FB_PIPE_WIDTH);
  if (quality & FB_QUALITY_BAD)
    {
      cairo_set_dash (cr, DASHES, G_N_ELEMENTS (DASHES), 0);
      fb_paint_pipe (painter, (FbPoint[]){ from, to }, 2, theme->fault, FB_PIPE_WIDTH);
    }

  from = fb_painter_align (painter, from);
  to = fb_painter_align (painter, to);
  cairo_translate (cr, from.x, from.y);
  cairo_rotate (cr, atan2 (to.y - from.y, to.x - from.x));
  for (guint i = 0; i < arrows->len && size > 0; i++)
    {
      double middle = g_array_index (arrows, double, i);

      cairo_move_to (cr, middle + size, 0);
      cairo_line_to (cr, middle - size, -size);
      cairo_line_to (cr, middle - size / 2, 0);
      cairo_line_to (cr, middle - size, size);
    }
  fb_set_colour (cr, quality & FB_QUALITY_BAD     ? theme->fault
                     : quality != FB_QUALITY_GOOD ? theme->faint_ink
                                                  : theme->flow);
  cairo_fill (cr);
  cairo_restore (cr);
}
