/* The flows in the pipes that are in view, and what fills the equipment. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-equipment-block.h"
#include "canvas/diagram/fb-paint.h"

static const FbModel *
model_of (FbDiagramView *self)
{
  return fb_scene_get_model (self->scene);
}

static FbReading
read_variable (FbDiagramView *self, FbRef live)
{
  return fb_session_read (fb_surface_get_session (FB_SURFACE (self)), live);
}

static void
add_end (FbDiagramView *self, FbRef end, int sign, GArray *terms)
{
  const FbItem *module =
      fb_model_get (model_of (self), fb_diagram_view_get_live (self, (FbRef){ end.id }).id);
  g_autoptr (GArray) own =
      module ? fb_end_list_flows (model_of (self), module, fb_shape_find_key (module->module.shape, end.port))
             : NULL;

  for (guint i = 0; own && i < own->len; i++)
    {
      g_array_index (own, FbFlowTerm, i).sign *= sign;
      g_array_append_val (terms, g_array_index (own, FbFlowTerm, i));
    }
}

/* Of the flow from the pipe into @pin. A nozzle gives what its ends take. */
static GArray *
list_terms (FbDiagramView *self, const FbPin *pin)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (FbFlowTerm));
  g_autoptr (GArray) ends =
      pin->end == FB_END_NOZZLE
          ? fb_model_list_ends (model_of (self), fb_pin_get_variable (pin, model_of (self)))
          : NULL;

  if (pin->end == FB_END_INLET || pin->end == FB_END_OUTLET)
    add_end (self, pin->port, 1, terms);
  for (guint i = 0; ends && i < ends->len; i++)
    add_end (self, g_array_index (ends, FbRef, i), -1, terms);
  return terms;
}

static const FbPin *
get_sink (FbDiagramView *self, const FbNet *net, guint branch)
{
  return fb_scene_get_pin (self->scene, fb_net_get_branch (net, branch)->sink);
}

/* The port of a connector that has the pipe to itself. */
static gboolean
is_lone_link (const FbPin *pin)
{
  return fb_pin_is_fluid (pin) && pin->link_width > 0 && pin->n_readers == 0;
}

typedef struct
{
  FbRef live;      /* none if it is a constant, or if nothing runs */
  double constant; /* or NAN */
  double full;
} Filling;

static Filling
find_filling (FbDiagramView *self, const FbDiagramBlock *block)
{
  const FbItem *module = fb_model_get (model_of (self), block->id);
  Filling filling = { .constant = NAN };
  int port = block->form == FB_FORM_EQUIPMENT ? fb_equipment_find_filling (module, &filling.full) : -1;

  if (port < 0)
    return filling;
  if (module->module.shape->ports[port].role == FB_OUTPUT)
    filling.live = fb_diagram_view_get_live (self, fb_module_get_variable (module, port));
  else if (module->bindings[port].to.id)
    filling.live = fb_diagram_view_get_live (self, module->bindings[port].to);
  else
    filling.constant = module->bindings[port].value;
  return filling;
}

/* ---- What to watch ---- */

static void
add_terms (FbDiagramView *self, const FbPin *end, GArray *variables)
{
  g_autoptr (GArray) terms = list_terms (self, end);

  for (guint i = 0; i < terms->len; i++)
    g_array_append_val (variables, g_array_index (terms, FbFlowTerm, i).variable);
}

void
fb_diagram_view_list_flows (FbDiagramView *self, FbRect area, GArray *variables)
{
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (self->scene, area);
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, area);

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      Filling filling = find_filling (self, block);

      if (filling.live.id)
        g_array_append_val (variables, filling.live);
      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (is_lone_link (pin))
          add_terms (self, pin, variables);
    }

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];
      FbRef pipe, state[2];

      if (!net->is_pipe)
        continue;
      for (guint b = 0; b < net->branches->len; b++)
        add_terms (self, get_sink (self, net, b), variables);

      pipe = fb_pin_get_variable (fb_scene_get_pin (self->scene, net->source), model_of (self));
      state[0] = fb_diagram_view_get_live (self, fb_pipe_get_pressure (model_of (self), pipe));
      state[1] = fb_diagram_view_get_live (self, fb_pipe_get_reading (model_of (self), pipe, "t"));
      g_array_append_vals (variables, state, (state[0].id != 0) + (state[1].id != 0));
    }
}

/* ---- Reading ---- */

/* Adds the quality of what it reads to @quality. */
static double
read_outflow (FbDiagramView *self, const FbPin *end, FbQuality *quality)
{
  g_autoptr (GArray) terms = list_terms (self, end);
  double flow = 0;

  for (guint i = 0; i < terms->len; i++)
    {
      const FbFlowTerm *term = &g_array_index (terms, FbFlowTerm, i);
      FbReading reading = read_variable (self, term->variable);

      *quality |= reading.quality;
      flow += reading.quality & FB_QUALITY_UNKNOWN ? 0 : term->sign * reading.value;
    }
  return flow;
}

/* The outlet of a composite has no flow of its own, but takes what the others leave at a Node. */
static GArray *
read_stretches (FbDiagramView *self, const FbNet *net, FbQuality *quality)
{
  g_autofree double *outflows = g_new (double, net->branches->len);
  double sum = 0;

  for (guint b = 0; b < net->branches->len; b++)
    sum += outflows[b] = read_outflow (self, get_sink (self, net, b), quality);
  for (guint b = 0; b < net->branches->len; b++)
    if (!get_sink (self, net, b)->port.port &&
        fb_item_is_node (fb_model_get (model_of (self), net->source.id)))
      outflows[b] = -sum;
  return fb_net_divide (net, outflows);
}

FbReading
fb_diagram_view_read_flow (FbDiagramView *self, const FbPin *pin, FbPoint point)
{
  const FbNet *net = fb_scene_get_net (self->scene, pin->source);
  FbQuality quality = FB_QUALITY_GOOD;
  g_autoptr (GArray) stretches = read_stretches (self, net, &quality);
  FbStretch nearest;

  fb_net_find_leg (net, point, &nearest);
  for (guint i = 0; i < stretches->len; i++)
    if (fb_point_equal (g_array_index (stretches, FbStretch, i).to, nearest.to))
      return (FbReading){ fabs (g_array_index (stretches, FbStretch, i).flow), quality };
  return (FbReading){ 0, FB_QUALITY_UNKNOWN };
}

/* ---- Drawing ---- */

/* Each has a small node of its own, so that a frame repaints no more than the pipes. */
static void
paint_stretch (FbDiagramView *self, GtkSnapshot *snapshot, FbRect area, const FbStretch *stretch,
               const GArray *crossings, FbQuality quality)
{
  FbRect bounds = fb_rect_around (stretch->from, stretch->to, FB_FLOW_MARGIN);
  FbPainter painter;

  if (!fb_rect_meets (bounds, area) ||
      (fb_get_arrow_size (stretch->flow) == 0 && !(quality & FB_QUALITY_BAD)))
    return;
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, bounds);
  fb_paint_flow (&painter, stretch, crossings, quality);
  cairo_destroy (painter.cr);
}

static void
paint_link_flow (FbDiagramView *self, GtkSnapshot *snapshot, FbRect area, const FbPin *pin)
{
  FbPoint points[FB_LINK_PIPE_POINTS];
  FbQuality quality = FB_QUALITY_GOOD;
  double flow = read_outflow (self, pin, &quality);

  fb_pin_trace_link (pin, points);
  paint_stretch (self, snapshot, area, &(FbStretch){ points[3], pin->facing ? pin->at : points[2], flow },
                 NULL, quality);
}

static void
paint_filling (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block)
{
  Filling filling = find_filling (self, block);
  FbReading reading = filling.live.id ? read_variable (self, filling.live) : (FbReading){ filling.constant };
  FbPainter painter;

  if ((reading.quality & FB_QUALITY_UNKNOWN) || !(reading.value > 0))
    return;
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, block->body);
  fb_paint_level (&painter, block, fb_model_get (model_of (self), block->id)->module.shape->algorithm,
                  reading.value / filling.full);
  cairo_destroy (painter.cr);
}

static GArray *
list_crossings (const FbNet *pipe, const GPtrArray *nets)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (FbPoint));

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *other = nets->pdata[i];

      if (other != pipe && other->is_pipe && fb_rect_meets (other->bounds, pipe->bounds))
        {
          g_autoptr (GArray) crossings = fb_net_list_crossings (pipe, other);

          g_array_append_vals (all, crossings->data, crossings->len);
        }
    }
  return all;
}

void
fb_diagram_view_paint_flows (FbDiagramView *self, GtkSnapshot *snapshot, FbRect area)
{
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (self->scene, area);
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, area);

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];
      FbQuality quality = FB_QUALITY_GOOD;
      g_autoptr (GArray) stretches = net->is_pipe ? read_stretches (self, net, &quality) : NULL;
      g_autoptr (GArray) crossings = net->is_pipe ? list_crossings (net, nets) : NULL;

      for (guint s = 0; stretches && s < stretches->len; s++)
        paint_stretch (self, snapshot, area, &g_array_index (stretches, FbStretch, s), crossings, quality);
    }

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      paint_filling (self, snapshot, block);
      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (is_lone_link (pin))
          paint_link_flow (self, snapshot, area, pin);
    }
}
