/* What the diagram draws afresh in each frame: values, lit wires and faults. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"
#include "canvas/fb-access.h"
#include "canvas/fb-badge.h"
#include "engine/model/fb-composite.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define ROUTING_BUDGET_US 8000
#define AHEAD_BUDGET_US 1000 /* for the wires that a pan may bring into view */
#define ROUTED_AHEAD 1500
#define MOST_ALWAYS_ORDERED 5000 /* IDs; in a larger model, loops are marked only with the order */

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

FbRef
fb_diagram_view_get_live (FbDiagramView *self, FbRef variable)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  const FbItem *owner = fb_model_get (model, variable.id);

  if (!owner || owner->scope != FB_SCOPE_MEMBER)
    return variable;
  return fb_model_get (model, self->page.instance) ? fb_model_map_into (model, self->page.instance, variable)
                                                   : (FbRef){ 0 };
}

static FbRef
get_live_variable (FbDiagramView *self, const FbPin *pin)
{
  return fb_diagram_view_get_live (self, fb_pin_get_variable (pin, fb_scene_get_model (self->scene)));
}

static void
add_variable (FbDiagramView *self, GArray *variables, const FbPin *pin)
{
  FbRef variable = get_live_variable (self, pin);

  if (variable.id)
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
        if (block->pins[p].is_output && !fb_pin_is_fluid (&block->pins[p]))
          add_variable (self, variables, &block->pins[p]);
    }

  /* A logic wire is lit even when its source is out of view. */
  for (guint i = 0; i < nets->len; i++)
    {
      FbRef source = ((FbNet *) nets->pdata[i])->source;

      if (!((FbNet *) nets->pdata[i])->is_pipe &&
          !fb_rect_meets (fb_scene_get_block (self->scene, source.id)->bounds, area))
        add_variable (self, variables, fb_scene_get_pin (self->scene, source));
    }

  fb_diagram_view_list_flows (self, area, variables);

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

static gboolean
route (FbDiagramView *self, FbRect area)
{
  gint64 start_us = g_get_monotonic_time ();

  if (get_zoom (self) < FB_ZOOM_FOR_WIRES && !fb_scene_is_small (self->scene))
    return TRUE;
  return fb_scene_route (self->scene, area, start_us + ROUTING_BUDGET_US) &&
         fb_scene_route (self->scene, fb_rect_grow (area, ROUTED_AHEAD), start_us + AHEAD_BUDGET_US);
}

static void
mark_turns (FbDiagramView *self)
{
  const FbModel *model = fb_scene_get_model (self->scene);

  self->turns_are_stale = FALSE;
  if (self->shows_order || fb_model_get_next_id (model) <= MOST_ALWAYS_ORDERED)
    fb_scene_mark_turns (self->scene, fb_model_get (model, self->page.instance) ? self->page.instance : 0,
                         self->shows_order);
  else
    fb_scene_clear_turns (self->scene);
}

void
fb_diagram_view_prepare (FbSurface *surface, FbRect area)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  g_autoptr (GArray) damage = NULL;

  if (!route (self, area) && !self->route_more)
    self->route_more = g_idle_add (route_more, self);
  if (self->turns_are_stale)
    mark_turns (self);

  damage = fb_scene_take_damage (self->scene);
  for (guint i = 0; i < damage->len; i++)
    fb_surface_invalidate (surface, &g_array_index (damage, FbRect, i));
  watch_area (self, get_zoom (self) >= FB_ZOOM_FOR_NAMES ? area : (FbRect){ 0 });
}

/* ---- Values ---- */

FbReading
fb_diagram_view_read (FbDiagramView *self, const FbPin *pin)
{
  return fb_session_read (fb_surface_get_session (FB_SURFACE (self)), get_live_variable (self, pin));
}

char *
fb_diagram_view_dup_switching (FbDiagramView *self, const FbPin *pin, gboolean on)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbRef variable = get_live_variable (self, pin);
  g_autofree char *tag = NULL;
  FbVariableInfo info;

  if (!fb_model_describe (model, variable, &info) || info.type != FB_BOOL || !info.flags ||
      !fb_station_can_write (fb_surface_get_session (FB_SURFACE (self)), variable, NULL))
    return NULL;
  tag = fb_model_dup_tag (model, variable);
  return g_strdup_printf ("write %s %s", tag, on ? "true" : "false");
}

static void
paint_lit_wires (FbDiagramView *self, GtkSnapshot *snapshot)
{
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (self->scene, get_area (self));

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNet *net = nets->pdata[i];
      const FbPin *source = fb_scene_get_pin (self->scene, net->source);
      FbReading reading = source->type == FB_BOOL ? fb_diagram_view_read (self, source) : (FbReading){ 0 };
      FbPainter painter;

      if (reading.value == 0 || (reading.quality & FB_QUALITY_UNKNOWN))
        continue;

      painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, net->bounds);
      fb_paint_net (&painter, net,
                    reading.quality & FB_QUALITY_STALE ? painter.theme->faint_ink : painter.theme->lit, 2.6);
      cairo_destroy (painter.cr);
    }
}

/* Where nothing runs, a variable shows its preset and an output shows nothing. */
static void
paint_value (FbDiagramView *self, GtkSnapshot *snapshot, const FbPin *pin, FbReading reading, FbFont font,
             FbRect box, FbAlign align)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  gboolean runs = get_live_variable (self, pin).id != 0;
  g_autofree char *text = NULL;
  FbVariableInfo info;

  if (!runs && pin->port.port)
    return;
  fb_model_describe (model, fb_pin_get_variable (pin, model), &info);
  if (!runs)
    reading = (FbReading){ info.value, FB_QUALITY_HELD };

  text = fb_format_reading (reading, info.type, info.unit);
  fb_surface_write (
      FB_SURFACE (self), snapshot,
      fb_theme_get_reading_colour (fb_surface_get_theme (FB_SURFACE (self)), reading, info.type), text, font,
      box, align);
}

/* From further off, a plate has room for one value that can still be read. */
static void
paint_outputs (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block)
{
  gboolean bad = FALSE;
  FbPainter painter;

  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    {
      FbReading reading;

      if (!pin->is_output || fb_pin_is_fluid (pin))
        continue;

      reading = fb_diagram_view_read (self, pin);
      bad |= (reading.quality & FB_QUALITY_BAD) != 0;
      if (get_zoom (self) >= FB_ZOOM_FOR_DETAIL && !fb_label_is_covered (self->scene, pin))
        paint_value (self, snapshot, pin, reading, FB_FONT_VALUE, fb_pin_get_label (pin),
                     fb_pin_get_alignment (pin));
      else if (pin->is_inset && pin == fb_diagram_block_get_first (block, TRUE))
        paint_value (self, snapshot, pin, reading, FB_FONT_FAR_VALUE, block->plate, FB_ALIGN_CENTRE);
    }

  if (!bad)
    return;
  painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, fb_rect_grow (block->body, FB_FAULT_MARGIN));
  fb_paint_fault (&painter, block);
  cairo_destroy (painter.cr);
}

/* @port is NULL if the block has just the one value. */
static void
paint_upset (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block, FbRef variable,
             const char *port, GArray *taken)
{
  FbRef live = fb_diagram_view_get_live (self, variable);
  g_autofree char *value = NULL, *words = NULL, *text = NULL;
  FbTruth truth;

  if (!fb_truths_find (self->truths, live, &truth) || truth.kind == FB_TRUTH_MISREAD)
    return;
  value = fb_truths_format (self->truths, live, &truth);
  words = truth.kind == FB_TRUTH_FAILED ? g_strdup_printf (_ ("Failed, really %s"), value)
                                        : g_strdup_printf (_ ("Overridden, really %s"), value);
  text = port ? g_strconcat (port, ": ", words, NULL) : g_strdup (words);
  fb_badge_paint (FB_SURFACE (self), snapshot, text, block->body, NULL, taken);
}

/* A wired input is marked at its source. */
static void
paint_upsets (FbDiagramView *self, GtkSnapshot *snapshot, const FbDiagramBlock *block, GArray *taken)
{
  const FbItem *item = fb_model_get (fb_scene_get_model (self->scene), block->id);

  if (item->kind == FB_ITEM_VARIABLE)
    paint_upset (self, snapshot, block, (FbRef){ item->id }, NULL, taken);
  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    {
      const FbPort *port = &item->module.shape->ports[p];

      if (port->role == FB_OUTPUT || item->bindings[p].to.id == 0)
        paint_upset (self, snapshot, block, fb_module_get_variable (item, p), port->name, taken);
    }
}

void
fb_diagram_view_overlay (FbSurface *surface, GtkSnapshot *snapshot)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);

  if (get_zoom (self) >= FB_ZOOM_FOR_NAMES)
    {
      g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, get_area (self));
      g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (FbRect));

      paint_lit_wires (self, snapshot);
      fb_diagram_view_paint_flows (self, snapshot, get_area (self));
      for (guint i = 0; i < blocks->len; i++)
        paint_outputs (self, snapshot, blocks->pdata[i]);
      for (guint i = 0; fb_truths_has_any (self->truths) && i < blocks->len; i++)
        paint_upsets (self, snapshot, blocks->pdata[i], taken);
    }
  fb_diagram_view_paint_hints (self, snapshot);
}
