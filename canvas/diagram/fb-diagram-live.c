/* What the diagram draws afresh in each frame: values, lit wires, faults, hints and refusals. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"
#include "engine/model/fb-composite.h"

#include <glib/gi18n-lib.h>

#define ROUTING_BUDGET_US 40000
#define REFUSAL_SECONDS 6
#define CALLOUT_WIDTH 300 /* these three are in pixels */
#define CALLOUT_INSET 8
#define CALLOUT_OFFSET 16

static FbRect
get_area (FbDiagramView *self)
{
  return fb_viewport_get_area (fb_surface_get_viewport (FB_SURFACE (self)));
}

static double
get_zoom (FbDiagramView *self)
{
  return fb_surface_get_viewport (FB_SURFACE (self))->zoom;
}

/* ---- Before drawing ---- */

static FbRef
get_live_variable (FbDiagramView *self, const FbPin *pin)
{
  const FbModel *model = fb_scene_get_model (self->scene);

  return fb_model_map_into (model, self->page.instance, fb_pin_get_variable (pin, model));
}

static void
add_variable (FbDiagramView *self, GArray *variables, const FbPin *pin)
{
  FbRef variable = get_live_variable (self, pin);

  g_array_append_val (variables, variable);
}

static void
watch_area (FbDiagramView *self, FbRect area)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, area);
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (self->scene, area);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (int p = 0; p < block->n_pins; p++)
        if (block->pins[p].is_output)
          add_variable (self, variables, &block->pins[p]);
    }

  /* A logic wire is lit even when its source is out of view. */
  for (guint i = 0; i < nets->len; i++)
    {
      FbRef source = ((FbNet *) nets->pdata[i])->source;

      if (!fb_rect_meets (fb_scene_get_block (self->scene, source.id)->bounds, area))
        add_variable (self, variables, fb_scene_get_pin (self->scene, source));
    }

  if (variables->len == self->watched->len &&
      (variables->len == 0 ||
       memcmp (variables->data, self->watched->data, variables->len * sizeof (FbRef)) == 0))
    return;

  fb_watch_set_variables (self->watch, (FbRef *) variables->data, variables->len);
  g_array_unref (self->watched);
  self->watched = g_steal_pointer (&variables);
}

static gboolean
route_more (gpointer user_data)
{
  FbDiagramView *self = user_data;

  self->route_more = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

void
fb_diagram_view_prepare (FbSurface *surface, FbRect area)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  FbRect changed = { 0 };

  if (get_zoom (self) >= FB_ZOOM_FOR_WIRES &&
      !fb_scene_route (self->scene, area, g_get_monotonic_time () + ROUTING_BUDGET_US, &changed) &&
      !self->route_more)
    self->route_more = g_idle_add (route_more, self);

  fb_surface_invalidate (surface, &changed);
  watch_area (self, get_zoom (self) >= FB_ZOOM_FOR_NAMES ? area : (FbRect){ 0 });
}

/* ---- Values ---- */

static FbReading
read_pin (FbDiagramView *self, const FbPin *pin)
{
  return fb_session_read (fb_surface_get_session (FB_SURFACE (self)), get_live_variable (self, pin));
}

static void
paint_lit_wires (FbDiagramView *self, GtkSnapshot *snapshot)
{
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (self->scene, get_area (self));

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];
      const FbPin *source = fb_scene_get_pin (self->scene, net->source);
      FbReading reading = read_pin (self, source);
      FbPainter painter;

      if (source->type != FB_BOOL || reading.value == 0 || (reading.quality & FB_QUALITY_UNKNOWN))
        continue;

      painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, net->bounds);
      fb_paint_net (&painter, net, painter.theme->lit, 2.6);
      cairo_destroy (painter.cr);
    }
}

/* Each value is a render node of its own, so that GTK repaints only those few pixels. */
static void
paint_outputs (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block)
{
  gboolean bad = FALSE;
  FbPainter painter;

  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    {
      FbReading reading;

      if (!pin->is_output)
        continue;

      reading = read_pin (self, pin);
      bad |= (reading.quality & FB_QUALITY_BAD) != 0;
      if (get_zoom (self) < FB_ZOOM_FOR_DETAIL || fb_label_is_covered (self->scene, pin))
        continue;

      painter =
          fb_surface_begin_paint (FB_SURFACE (self), snapshot, fb_rect_grow (fb_pin_get_label (pin), 1));
      fb_paint_value (&painter, fb_scene_get_model (self->scene), pin, reading);
      cairo_destroy (painter.cr);
    }

  if (!bad)
    return;
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, fb_rect_grow (block->body, FB_FAULT_MARGIN));
  fb_paint_fault (&painter, block);
  cairo_destroy (painter.cr);
}

/* ---- Hints ---- */

static void
paint_selected_wire (FbDiagramView *self, GtkSnapshot *snapshot)
{
  const FbPin *input = fb_scene_get_pin (self->scene, self->selected_wire);
  const FbNet *net = input ? fb_scene_get_net (self->scene, input->source) : NULL;
  g_autoptr (GArray) way = NULL;
  FbPainter painter;

  if (!net)
    return;

  way = fb_net_trace (net, input->port);
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, net->bounds);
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
  FbRect area = get_area (self);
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
  fb_text_draw (painter.cr, _ ("Drag a block here from the palette."), (FbFont){ 14.5 },
                fb_rect_shift (line, 0, 36), FB_ALIGN_CENTRE);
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

void
fb_diagram_view_overlay (FbSurface *surface, GtkSnapshot *snapshot)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);

  if (get_zoom (self) >= FB_ZOOM_FOR_NAMES)
    {
      g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, get_area (self));

      paint_lit_wires (self, snapshot);
      for (guint i = 0; i < blocks->len; i++)
        paint_outputs (self, snapshot, blocks->pdata[i]);
    }

  paint_selected_wire (self, snapshot);
  fb_diagram_view_paint_wiring (self, snapshot);

  if (self->ghost)
    paint_ghost (self, snapshot);
  else if (fb_scene_is_empty (self->scene))
    paint_empty_hint (self, snapshot);

  if (self->refusal)
    fb_diagram_view_paint_callout (self, snapshot, self->refusal, self->refusal_at, TRUE);
}
