/* The tool that draws a wire or a pipe, pulls a wire off, and carries a dragged tag to a port. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"
#include "canvas/diagram/fb-pipe-edits.h"

#include <glib/gi18n-lib.h>

#define SNAP_REACH 16 /* pixels */
#define TEE_REACH 8
#define RING_RADIUS 6

/* A wire that could be made. */
typedef struct
{
  FbRef variable;
  FbRef port;
} Wire;

static const FbModel *
model_of (FbDiagramView *self)
{
  return fb_scene_get_model (self->scene);
}

/* The pin at the end that stays still; none for a tag. */
static const FbPin *
get_anchor (FbDiagramView *self)
{
  const FbWiring *wiring = &self->wiring;

  if (wiring->is_tag)
    return NULL;
  if (wiring->pipe.id)
    return fb_scene_get_pin (self->scene, wiring->pipe);
  return fb_scene_get_pin (self->scene, wiring->input.id ? wiring->input
                                                         : fb_source_of (model_of (self), wiring->variable));
}

static gboolean
propose (FbDiagramView *self, const FbPin *pin, Wire *wire, GError **error)
{
  const FbWiring *wiring = &self->wiring;
  const FbPin *anchor = get_anchor (self);
  FbRef variable = fb_pin_get_signal (pin, model_of (self));

  if (wiring->pipe.id)
    return fb_check_pipe (anchor, pin, error);
  if (fb_pin_is_fluid (pin) && !(wiring->input.id && pin->source.id))
    return fb_refuse (error, _ ("This port takes a pipe. Drag from it to another fluid port."));
  if (wiring->input.id && !pin->is_output && !fb_pin_is_fluid (pin))
    return fb_refuse (error, _ ("Both ends are inputs. Wire an input to an output."));

  if (wiring->input.id)
    *wire = (Wire){ variable, wiring->input };
  else if (pin->port.port || !pin->is_output)
    *wire = (Wire){ wiring->variable, pin->port };
  else if (anchor && anchor->port.port && !wiring->lifted.id)
    *wire = (Wire){ variable, anchor->port };
  else
    return fb_refuse (error, _ ("A variable has no input. Wire this to an input of a module."));

  return fb_check_wire (model_of (self), wire->variable, wire->port, error);
}

/* The pin that the loose end is on: one that it is near, the likely one of a block, or a tee on a pipe. */
static const FbPin *
find_target (FbDiagramView *self)
{
  FbWiring *wiring = &self->wiring;
  const FbPin *pin =
      fb_hit_pin (self->scene, wiring->pointer, MAX (fb_diagram_view_reach (self, SNAP_REACH), 12));
  const FbDiagramBlock *block = fb_hit_block (self->scene, wiring->pointer);
  const FbPin *anchor = get_anchor (self);

  if (!pin && !block && (wiring->pipe.id || wiring->input.id) &&
      fb_find_tee (self->scene, wiring->pointer, fb_diagram_view_reach (self, TEE_REACH), anchor->at,
                   &wiring->tee))
    return &wiring->tee;
  if (wiring->pipe.id && block && block->id != anchor->port.id && (!pin || !fb_pin_is_fluid (pin)))
    return fb_choose_mate (block, anchor);

  if (!pin && block && !wiring->pipe.id && !fb_diagram_block_is_plant (block) && block->n_pins > 0 &&
      (!fb_diagram_block_is_module (block) || wiring->input.id))
    {
      const FbPin *last = &block->pins[block->n_pins - 1];

      if (block->form == FB_FORM_PORT || (last->is_output && (last == block->pins || !last[-1].is_output)))
        pin = last;
    }
  return pin == anchor ? NULL : pin;
}

/* A slip of the hand on a port asks for nothing. */
static gboolean
is_slip (FbDiagramView *self)
{
  const FbPin *anchor = get_anchor (self);

  return anchor && fb_point_distance (anchor->at, self->wiring.pointer) < 2 * FB_GRID_STEP;
}

/* Whether a pipe ends on the paper, where equipment may be added. */
static gboolean
is_open_ended (FbDiagramView *self)
{
  return self->wiring.pipe.id && !is_slip (self) && !fb_hit_block (self->scene, self->wiring.pointer) &&
         fb_rect_contains (fb_viewport_get_area (fb_surface_get_viewport (FB_SURFACE (self))),
                           self->wiring.pointer);
}

static const FbItem *
find_module (FbDiagramView *self)
{
  const FbDiagramBlock *block = fb_hit_block (self->scene, self->wiring.pointer);

  if (is_slip (self) || self->wiring.pipe.id)
    return NULL;
  return block && fb_diagram_block_is_module (block) ? fb_model_get (model_of (self), block->id) : NULL;
}

static char *
dup_edit (FbDiagramView *self, Wire wire)
{
  GString *text = g_string_new (NULL);

  if (self->wiring.lifted.id && !fb_ref_equal (self->wiring.lifted, wire.port))
    fb_append_disconnect (text, model_of (self), self->wiring.lifted);
  if (wire.port.id && !fb_ref_equal (self->wiring.lifted, wire.port))
    fb_append_wire (text, model_of (self), wire.variable, wire.port);
  return g_string_free (text, FALSE);
}

/* A wire that reads the pressure in a pipe is led from a junction there. */
static char *
dup_edit_at (FbDiagramView *self, Wire wire, const FbPin *target)
{
  g_autofree char *wiring = self->wiring.pipe.id ? NULL : dup_edit (self, wire);
  GString *text = g_string_new (wiring);

  if (target && self->wiring.pipe.id)
    fb_append_piping (text, model_of (self), get_anchor (self), target, NULL);
  else if (target == &self->wiring.tee)
    fb_append_junction (text, self->scene, target, target->at);
  return g_string_free (text, FALSE);
}

/* The ports of @role that the wire fits. If one does not, @error says why. */
static GMenu *
list_ports (FbDiagramView *self, const FbItem *module, FbRole role, GError **error)
{
  const FbShape *shape = module->module.shape;
  GMenu *menu = g_menu_new ();

  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbPort *port = &shape->ports[p];
      Wire wire = role == FB_OUTPUT ? (Wire){ fb_module_get_variable (module, p), self->wiring.input }
                                    : (Wire){ self->wiring.variable, { module->id, shape->keys[p] } };
      g_autofree char *label = NULL;
      g_autofree char *edit = NULL;

      if (port->role != role || fb_port_is_end (port) ||
          !fb_check_wire (model_of (self), wire.variable, wire.port, *error ? NULL : error))
        continue;

      label = port->help ? g_strdup_printf ("%s — %s", port->name, _ (port->help)) : g_strdup (port->name);
      edit = dup_edit (self, wire);
      fb_menu_add_plain (menu, label, "diagram.submit", edit);
    }
  return menu;
}

/* Coefficients have no pin until they are wired, so a wire dropped on a body asks which port it is for. */
static void
offer_ports (FbDiagramView *self, const FbItem *module)
{
  const char *headings[] = {
    [FB_INPUT] = _ ("Inputs"), [FB_COEFFICIENT] = _ ("Coefficients"), [FB_OUTPUT] = _ ("Outputs")
  };
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GError) error = NULL;

  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    if ((role == FB_OUTPUT) == (self->wiring.input.id != 0))
      {
        g_autoptr (GMenu) section = list_ports (self, module, role, &error);

        if (g_menu_model_get_n_items (G_MENU_MODEL (section)) > 0)
          g_menu_append_section (menu, headings[role], G_MENU_MODEL (section));
      }

  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0)
    fb_surface_pop_up (FB_SURFACE (self), G_MENU_MODEL (menu), self->wiring.pointer);
  else
    fb_surface_show_refusal (FB_SURFACE (self),
                             error ? error->message : _ ("This block has no port for that wire."),
                             self->wiring.pointer);
}

/* ---- The gesture ---- */

void
fb_diagram_view_begin_wire (FbDiagramView *self, const FbPin *pin)
{
  self->wiring = (FbWiring){ .pointer = pin->at };
  if (fb_pin_is_fluid (pin))
    self->wiring.pipe = pin->port;
  else if (!pin->source.id)
    self->wiring.input = pin->port;
  else
    self->wiring.variable = pin->port.port ? fb_pin_get_variable (pin, model_of (self)) : pin->source;
  if (self->wiring.variable.id && !pin->is_output)
    self->wiring.lifted = pin->port;
}

void
fb_diagram_view_drag_wire (FbDiagramView *self, FbPoint point)
{
  FbWiring *wiring = &self->wiring;

  if (!wiring->active && wiring->lifted.id)
    fb_scene_lift (self->scene, wiring->lifted);
  wiring->active = wiring->variable.id || wiring->input.id || wiring->pipe.id;
  wiring->pointer = point;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drop_wire (FbDiagramView *self)
{
  const FbPin *target = find_target (self);
  const FbItem *module = find_module (self);
  g_autoptr (GError) error = NULL;
  g_autofree char *edit = NULL;
  Wire wire = { 0 };

  if (target && !propose (self, target, &wire, &error))
    fb_surface_show_refusal (FB_SURFACE (self), error->message, target->at);
  else if (!target && module)
    offer_ports (self, module);
  else if (!target && is_open_ended (self))
    fb_diagram_view_choose_equipment (self, self->wiring.pipe, self->wiring.pointer);
  else
    fb_surface_submit (FB_SURFACE (self), edit = dup_edit_at (self, wire, target));
}

void
fb_diagram_view_end_wire (FbDiagramView *self, gboolean apply)
{

  if (apply && self->wiring.active)
    drop_wire (self);

  if (self->wiring.lifted.id)
    fb_scene_lift (self->scene, (FbRef){ 0 });
  g_clear_pointer (&self->sketch, fb_net_free);
  self->wiring = (FbWiring){ 0 };
  self->hovered = (FbRef){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Another edit may take an end away while the wire is in the air. */
void
fb_diagram_view_check_wiring (FbDiagramView *self)
{
  const FbWiring *wiring = &self->wiring;
  FbVariableInfo info;

  g_clear_pointer (&self->sketch, fb_net_free);
  if ((wiring->variable.id && !fb_model_describe (model_of (self), wiring->variable, &info)) ||
      (wiring->input.id && !fb_scene_get_pin (self->scene, wiring->input)) ||
      (wiring->pipe.id && !fb_scene_get_pin (self->scene, wiring->pipe)) ||
      (wiring->lifted.id && !fb_scene_get_pin (self->scene, wiring->lifted)))
    fb_diagram_view_end_wire (self, FALSE);
}

/* ---- Drawing ---- */

static void
paint_ring (const FbPainter *painter, FbPoint at, FbColour fill, FbColour outline)
{
  fb_painter_set_line (painter, outline, 1.5);
  fb_painter_add_circle (painter, at, RING_RADIUS);
  fb_painter_finish (painter, fill, outline);
}

static void
paint_fitting_pins (FbDiagramView *self, const FbPainter *painter, FbRect area)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (self->scene, area);
  Wire wire;

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      /* An output may also write a variable, but lighting those would drown the usual choices. */
      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if ((self->wiring.pipe.id ||
             (!fb_pin_is_fluid (pin) && pin->is_output == (self->wiring.input.id != 0))) &&
            propose (self, pin, &wire, NULL))
          paint_ring (painter, pin->at, painter->theme->accent_wash, painter->theme->accent);
    }
}

static void
paint_line (FbDiagramView *self, const FbPainter *painter, const FbPin *anchor, const FbPin *target,
            FbColour colour)
{
  FbPoint pointer = { fb_snap (self->wiring.pointer.x), fb_snap (self->wiring.pointer.y) };
  int facing = !self->wiring.pipe.id ? -anchor->facing : pointer.x < anchor->at.x ? 1 : -1;
  FbPin *loose = &(FbPin){ .at = pointer, .facing = facing };

  if (target)
    *loose = *target;
  loose->type = anchor->type;
  if (!self->sketch || !fb_point_equal (self->sketch_end, loose->at))
    {
      g_clear_pointer (&self->sketch, fb_net_free);
      self->sketch = anchor->is_output || self->wiring.pipe.id
                         ? fb_scene_sketch_wire (self->scene, anchor, loose)
                         : fb_scene_sketch_wire (self->scene, loose, anchor);
      self->sketch_end = loose->at;
    }
  fb_paint_net (painter, self->sketch, colour, self->sketch->is_pipe ? FB_PIPE_WIDTH : 2.4);
}

static void
paint_loose_wire (FbDiagramView *self, GtkSnapshot *snapshot)
{
  FbRect area = fb_viewport_get_area (fb_surface_get_viewport (FB_SURFACE (self)));
  FbPainter painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, area);
  const FbPin *anchor = get_anchor (self), *target = find_target (self);
  FbPoint end = target ? target->at : self->wiring.pointer;
  g_autoptr (GError) error = NULL;
  Wire wire;
  FbColour colour =
      target && !propose (self, target, &wire, &error) ? painter.theme->fault : painter.theme->accent;

  if (painter.zoom >= FB_ZOOM_FOR_NAMES)
    paint_fitting_pins (self, &painter, area);
  if (anchor)
    paint_line (self, &painter, anchor, target, colour);
  if (target)
    paint_ring (&painter, end, colour, colour);
  cairo_destroy (painter.cr);

  if (error)
    fb_surface_paint_callout (FB_SURFACE (self), snapshot, error->message, end, TRUE);
  else if (target == &self->wiring.tee)
    fb_surface_paint_callout (FB_SURFACE (self), snapshot,
                              self->wiring.pipe.id ? _ ("Let go to make a tee")
                                                   : _ ("Let go to read the pressure here"),
                              end, FALSE);
  else if (!target && is_open_ended (self))
    fb_surface_paint_callout (FB_SURFACE (self), snapshot, _ ("Let go to add equipment"), end, FALSE);
  else if (!target && find_module (self))
    fb_surface_paint_callout (FB_SURFACE (self), snapshot,
                              self->wiring.input.id ? _ ("Let go to choose an output")
                                                    : _ ("Let go to choose an input or a coefficient"),
                              end, FALSE);
}

void
fb_diagram_view_paint_wiring (FbDiagramView *self, GtkSnapshot *snapshot)
{
  const FbPin *hovered = fb_scene_get_pin (self->scene, self->hovered);

  if (self->wiring.active)
    paint_loose_wire (self, snapshot);
  else if (hovered)
    {
      FbPainter painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot,
                                                  fb_rect_around (hovered->at, hovered->at, RING_RADIUS + 3));

      paint_ring (&painter, hovered->at, painter.theme->accent_wash, painter.theme->accent);
      cairo_destroy (painter.cr);
    }
}
