/* What the diagram draws over itself to say what a gesture will do. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-paint.h"

#include <glib/gi18n-lib.h>

/* All of it faintly, since it is all one Node, and @leg strongly. */
static void
light_pipe (FbDiagramView *self, GtkSnapshot *snapshot, const FbNet *net, FbLeg leg)
{
  g_autoptr (GArray) way = fb_net_trace_leg (net, leg);
  FbPainter painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, net->bounds);

  fb_paint_net (&painter, net, painter.theme->accent_wash, 3 * FB_PIPE_WIDTH);
  fb_paint_pipe (&painter, (FbPoint *) way->data, way->len, painter.theme->accent, FB_PIPE_WIDTH);
  cairo_destroy (painter.cr);
}

/* The wire to an input, or all those from an output. */
static void
light_wire (FbDiagramView *self, GtkSnapshot *snapshot, const FbPin *pin)
{
  const FbNet *net = pin ? fb_scene_get_net (self->scene, pin->source) : NULL;
  g_autoptr (GArray) way = NULL;
  FbPainter painter;

  if (!net)
    return;

  if (net->is_pipe)
    {
      light_pipe (self, snapshot, net, (FbLeg){ pin->port, self->n_beyond });
      return;
    }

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

static void
paint_landing (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block)
{
  const FbPin *input = fb_find_splice (self->scene, block);
  const FbNet *net = input ? fb_scene_get_net (self->scene, input->source) : NULL;
  FbPoint below = { block->body.x, block->body.y + block->body.height };

  if (net && net->is_pipe)
    light_pipe (self, snapshot, net, fb_net_find_leg (net, fb_rect_centre (block->body), NULL));
  else
    light_wire (self, snapshot, input);
  if (net)
    fb_surface_paint_callout (FB_SURFACE (self), snapshot,
                              net->is_pipe ? _ ("Let go to put it into this pipe")
                                           : _ ("Let go to put it into this wire"),
                              below, FALSE);
  else if (fb_diagram_view_find_socket (self, block, fb_surface_get_pointer (FB_SURFACE (self))))
    fb_surface_paint_callout (FB_SURFACE (self), snapshot, _ ("Let go to wire it to this input"), below,
                              FALSE);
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
  else if (fb_scene_is_empty (self->scene) && fb_surface_edits (FB_SURFACE (self)))
    fb_surface_paint_advice (FB_SURFACE (self), snapshot, _ ("Empty Diagram"),
                             _ ("Drag a block here from the palette, or double-click and type its name."),
                             _ ("Then drag from an output to an input to wire them."));
  if (dragged || (self->ghost && fb_diagram_block_is_module (self->ghost)))
    paint_landing (self, snapshot, dragged ? dragged : self->ghost);
}
