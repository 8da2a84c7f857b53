/* What the diagram draws over itself to say what a gesture will do, or why it was refused. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-paint.h"

#include <glib/gi18n-lib.h>

#define REFUSAL_SECONDS 6
#define CALLOUT_WIDTH 300 /* these three are in pixels */
#define CALLOUT_INSET 8
#define CALLOUT_OFFSET 16

/* The wire to an input, or all those from an output. */
static void
light_wire (FbDiagramView *self, GtkSnapshot *snapshot, const FbPin *pin)
{
  const FbNet *net = pin ? fb_scene_get_net (self->scene, pin->source) : NULL;
  g_autoptr (GArray) way = NULL;
  FbPainter painter;

  if (!net)
    return;

  way = fb_net_trace (net, pin->port);
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, net->bounds);
  if (pin->is_output)
    fb_paint_net (&painter, net, painter.theme->accent, 2.6);
  fb_paint_wire (&painter, (FbPoint *) way->data, way->len, painter.theme->accent_wash, 7);
  fb_paint_wire (&painter, (FbPoint *) way->data, way->len, painter.theme->accent, 2.6);
  cairo_destroy (painter.cr);
}

static void
paint_ghost (FbDiagramView *self, GtkSnapshot *snapshot)
{
  FbPainter painter =
      fb_surface_begin_paint (FB_SURFACE (self), snapshot, fb_rect_grow (self->ghost->body, 4));

  fb_painter_set_line (&painter, painter.theme->accent, 1);
  fb_painter_add_box (&painter, self->ghost->body, 5);
  fb_painter_finish (&painter, painter.theme->accent_wash, painter.theme->accent);
  cairo_destroy (painter.cr);
}

/* A painter in pixels, with its origin at the corner of the view. */
static FbPainter
begin_unzoomed (FbDiagramView *self, GtkSnapshot *snapshot)
{
  FbRect area = fb_viewport_get_area (fb_surface_get_viewport (FB_SURFACE (self)));
  FbPainter painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, area);

  cairo_translate (painter.cr, area.x, area.y);
  cairo_scale (painter.cr, 1 / painter.zoom, 1 / painter.zoom);
  return (FbPainter){ painter.cr, painter.theme, 1, painter.density / painter.zoom };
}

static void
paint_empty_hint (FbDiagramView *self, GtkSnapshot *snapshot)
{
  const FbViewport *viewport = fb_surface_get_viewport (FB_SURFACE (self));
  FbPainter painter = begin_unzoomed (self, snapshot);
  FbRect line = { 12, viewport->height / 2.0 - 44, viewport->width - 24, 30 };

  fb_set_colour (painter.cr, painter.theme->faint_ink);
  fb_text_draw (painter.cr, _ ("Empty Diagram"), (FbFont){ 22, TRUE }, line, FB_ALIGN_CENTRE);
  fb_text_draw (painter.cr, _ ("Drag a block here from the palette, or double-click and type its name."),
                (FbFont){ 14.5 }, fb_rect_shift (line, 0, 36), FB_ALIGN_CENTRE);
  fb_text_draw (painter.cr, _ ("Then drag from an output to an input to wire them."), (FbFont){ 14.5 },
                fb_rect_shift (line, 0, 58), FB_ALIGN_CENTRE);
  cairo_destroy (painter.cr);
}

void
fb_diagram_view_paint_callout (FbDiagramView *self, GtkSnapshot *snapshot, const char *text, FbPoint at,
                               gboolean is_refusal)
{
  const FbViewport *viewport = fb_surface_get_viewport (FB_SURFACE (self));
  const FbFont font = { 13 };
  FbPainter painter = begin_unzoomed (self, snapshot);
  FbColour colour = is_refusal ? painter.theme->fault : painter.theme->accent;
  FbRect spot = fb_viewport_to_widget (viewport, (FbRect){ at.x, at.y });
  FbRect box = fb_rect_grow (fb_text_measure_wrapped (text, font, CALLOUT_WIDTH), CALLOUT_INSET);

  box.x = MAX (MIN (spot.x + CALLOUT_OFFSET / 2.0, viewport->width - box.width - CALLOUT_INSET), 0);
  box.y = spot.y + CALLOUT_OFFSET;
  if (box.y + box.height > viewport->height)
    box.y = spot.y - CALLOUT_OFFSET - box.height;

  fb_painter_set_line (&painter, colour, 1);
  fb_painter_add_box (&painter, box, 6);
  fb_painter_finish (&painter, is_refusal ? colour : painter.theme->block, colour);
  fb_set_colour (painter.cr, is_refusal ? painter.theme->on_fault : painter.theme->ink);
  fb_text_draw_wrapped (painter.cr, text, font, (FbPoint){ box.x + CALLOUT_INSET, box.y + CALLOUT_INSET },
                        CALLOUT_WIDTH);
  cairo_destroy (painter.cr);
}

static gboolean
hide_refusal (gpointer user_data)
{
  FbDiagramView *self = user_data;

  self->refusal_timeout = 0;
  fb_diagram_view_show_refusal (self, NULL, self->refusal_at);
  return G_SOURCE_REMOVE;
}

void
fb_diagram_view_show_refusal (FbDiagramView *self, const char *reason, FbPoint at)
{
  g_clear_handle_id (&self->refusal_timeout, g_source_remove);
  g_free (self->refusal);
  self->refusal = g_strdup (reason);
  self->refusal_at = at;
  if (reason)
    self->refusal_timeout = g_timeout_add_seconds (REFUSAL_SECONDS, hide_refusal, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
fb_diagram_view_get_refusal (FbDiagramView *self)
{
  return self->refusal;
}

static void
paint_landing (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block)
{
  const FbPin *input = fb_find_splice (self->scene, block);
  FbPoint below = { block->body.x, block->body.y + block->body.height };

  light_wire (self, snapshot, input);
  if (input)
    fb_diagram_view_paint_callout (self, snapshot, _ ("Let go to put it into this wire"), below, FALSE);
  else if (fb_diagram_view_find_socket (self, block, fb_surface_get_pointer (FB_SURFACE (self))))
    fb_diagram_view_paint_callout (self, snapshot, _ ("Let go to wire it to this input"), below, FALSE);
}

void
fb_diagram_view_paint_hints (FbDiagramView *self, GtkSnapshot *snapshot)
{
  const FbDiagramBlock *dragged =
      fb_scene_get_block (self->scene, fb_surface_get_dragged (FB_SURFACE (self)));

  light_wire (self, snapshot, fb_scene_get_pin (self->scene, self->selected_wire));
  fb_diagram_view_paint_wiring (self, snapshot);

  if (self->ghost)
    paint_ghost (self, snapshot);
  else if (fb_scene_is_empty (self->scene))
    paint_empty_hint (self, snapshot);
  if (dragged || (self->ghost && fb_diagram_block_is_module (self->ghost)))
    paint_landing (self, snapshot, dragged ? dragged : self->ghost);

  if (self->refusal)
    fb_diagram_view_paint_callout (self, snapshot, self->refusal, self->refusal_at, TRUE);
}
