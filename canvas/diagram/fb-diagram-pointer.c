/* What a press, a click and a drag mean at each place of the diagram. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"
#include "canvas/diagram/fb-way.h"
#include "canvas/fb-position.h"

#define PIN_REACH 9 /* pixels */

typedef struct
{
  FbRef input;
  GArray *way;
} Bend;

static gboolean
is_near (FbDiagramView *self, double zoom)
{
  return fb_surface_get_viewport (FB_SURFACE (self))->zoom >= zoom;
}

const FbPin *
fb_diagram_view_pick_pin (FbDiagramView *self, FbPoint point)
{
  const FbPin *pin =
      is_near (self, FB_ZOOM_FOR_NAMES)
          ? fb_hit_pin (self->scene, point, CLAMP (fb_diagram_view_reach (self, PIN_REACH), 7, 14))
          : NULL;

  /* A junction is all port, and could not be moved. */
  return pin && (pin->facing || pin->facing_down) ? pin : NULL;
}

const FbPin *
fb_diagram_view_pick_wire (FbDiagramView *self, FbPoint point)
{
  return is_near (self, FB_ZOOM_FOR_WIRES)
             ? fb_hit_wire (self->scene, point, fb_diagram_view_reach (self, FB_WIRE_REACH))
             : NULL;
}

const FbPin *
fb_diagram_view_pick_link (FbDiagramView *self, FbPoint point)
{
  if (!is_near (self, FB_ZOOM_FOR_NAMES) || fb_hit_block (self->scene, point) ||
      fb_diagram_view_pick_pin (self, point))
    return NULL;
  return fb_hit_link (self->scene, point);
}

void
fb_diagram_view_select_wire (FbDiagramView *self, FbRef pin)
{
  if (fb_ref_equal (pin, self->selected_wire))
    return;
  if (pin.id)
    fb_surface_select (FB_SURFACE (self), NULL, 0);
  self->selected_wire = pin;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "selection-changed");
}

void
fb_diagram_view_select_at (FbDiagramView *self, const FbPin *input, FbPoint point)
{
  const FbNet *net = fb_scene_get_net (self->scene, input->source);
  FbLeg leg = { input->port };

  if (net && net->is_pipe && net->branches->len > 0)
    leg = fb_net_find_leg (net, point, NULL);
  self->n_beyond = leg.n_beyond;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  fb_diagram_view_select_wire (self, leg.sink);
}

static void
deselect (FbSurface *surface)
{
  fb_diagram_view_select_wire (FB_DIAGRAM_VIEW (surface), (FbRef){ 0 });
}

/* ---- Pressing ---- */

static FbPress
press (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbPin *pin = fb_diagram_view_pick_pin (self, point);
  gboolean is_on_block = fb_hit_block (self->scene, point) != NULL;

  fb_surface_show_refusal (FB_SURFACE (self), NULL, point);
  if (pin && fb_surface_edits (surface))
    {
      fb_diagram_view_begin_wire (self, pin);
      return FB_PRESS_STARTS_TOOL;
    }
  if (fb_diagram_view_pick_link (self, point))
    return FB_PRESS_HANDLED;

  if (!is_on_block && (pin = fb_diagram_view_pick_wire (self, point)))
    {
      fb_diagram_view_select_at (self, pin, point);
      if (!fb_surface_edits (surface))
        return FB_PRESS_HANDLED;
      self->gripped = fb_scene_trace (self->scene, self->selected_wire);
      return FB_PRESS_STARTS_TOOL;
    }
  if (!is_on_block && is_near (self, FB_ZOOM_FOR_DETAIL) && fb_hit_label (self->scene, point))
    return FB_PRESS_HANDLED;

  deselect (surface);
  return FB_PRESS_SELECTS;
}

static gboolean
toggle_switch (FbDiagramView *self, const FbDiagramBlock *block)
{
  const FbPin *pin = block->form == FB_FORM_VARIABLE ? &block->pins[0] : NULL;
  g_autofree char *command =
      pin ? fb_diagram_view_dup_switching (self, pin, fb_diagram_view_read (self, pin).value == 0) : NULL;

  if (command)
    fb_surface_submit (FB_SURFACE (self), command);
  return command != NULL;
}

static gboolean
click (FbSurface *surface, FbPoint point, int n_press)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbDiagramBlock *block = fb_hit_block (self->scene, point);
  const FbPin *pin;

  if (block)
    return n_press % 2 == 0 && toggle_switch (self, block);

  if ((pin = fb_diagram_view_pick_link (self, point)))
    fb_diagram_view_follow_link (self, pin, point);
  else if (!fb_diagram_view_pick_wire (self, point) && is_near (self, FB_ZOOM_FOR_DETAIL) &&
           (pin = fb_hit_label (self->scene, point)))
    fb_diagram_view_select_wire (self, pin->port);
  else if (n_press == 2 && fb_surface_edits (surface) && !fb_diagram_view_pick_pin (self, point))
    fb_diagram_view_choose_addition (self, point);
  return TRUE;
}

static const char *
hover (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbPin *pin = fb_surface_edits (surface) ? fb_diagram_view_pick_pin (self, point) : NULL;
  FbRef hovered = pin ? pin->port : (FbRef){ 0 };
  g_autoptr (GArray) way = NULL;

  if (!fb_ref_equal (hovered, self->hovered))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = hovered;

  if (pin)
    return "crosshair";
  if (fb_diagram_view_pick_link (self, point))
    return "pointer";
  if (fb_hit_block (self->scene, point))
    return NULL;
  if (fb_surface_edits (surface) && (pin = fb_diagram_view_pick_wire (self, point)) &&
      (way = fb_scene_trace (self->scene, pin->port)))
    {
      const FbPoint *end = &g_array_index (way, FbPoint, fb_way_find_segment (way, point));

      return end[0].y == end[-1].y ? "ns-resize" : "ew-resize";
    }
  return is_near (self, FB_ZOOM_FOR_DETAIL) && fb_hit_label (self->scene, point) ? "grab" : NULL;
}

/* ---- Dragging a wire ---- */

/* The segment follows the pointer, until that is on another input: then the wire branches to it. */
static void
drag_segment (FbDiagramView *self, FbPoint point)
{
  const FbPin *input = fb_scene_get_pin (self->scene, self->selected_wire);
  const FbPin *target = fb_diagram_view_pick_pin (self, point);
  g_autoptr (GArray) way = NULL;

  if (!input)
    return;

  if (target && fb_pin_is_fluid (target) == fb_pin_is_fluid (input) &&
      (!target->is_output || fb_pin_is_fluid (target)) && !fb_ref_equal (target->source, input->source))
    {
      self->wiring =
          fb_pin_is_fluid (input)
              ? (FbWiring){ .pipe = input->port }
              : (FbWiring){ .variable = fb_pin_get_variable (input, fb_scene_get_model (self->scene)) };
      g_clear_pointer (&self->bent, g_array_unref);
      fb_scene_release (self->scene);
      fb_diagram_view_drag_wire (self, point);
      return;
    }

  fb_diagram_view_end_wire (self, FALSE);
  way = fb_way_bend (self->gripped, fb_surface_get_press (FB_SURFACE (self)), point);
  if (fb_scene_bend (self->scene, self->selected_wire, way))
    {
      g_clear_pointer (&self->bent, g_array_unref);
      self->bent = g_steal_pointer (&way);
    }
}

static void
drag_tool (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);

  if (self->gripped)
    drag_segment (self, point);
  else
    fb_diagram_view_drag_wire (self, point);
}

static void
bend_free (gpointer bend)
{
  g_array_unref (((Bend *) bend)->way);
  g_free (bend);
}

static void
write_bend (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const Bend *bend = data;

  if (fb_model_get (draft->model, bend->input.id))
    fb_append_way (draft->text, draft->model, bend->input, bend->way);
}

static void
end_tool (FbSurface *surface, gboolean apply)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);

  if (apply && self->bent)
    fb_surface_edit (surface, write_bend,
                     g_memdup2 (&(Bend){ self->selected_wire, g_array_ref (self->bent) }, sizeof (Bend)),
                     bend_free);
  g_clear_pointer (&self->bent, g_array_unref);
  g_clear_pointer (&self->gripped, g_array_unref);
  fb_diagram_view_end_wire (self, apply);
}

/* ---- Letting go of a block ---- */

const FbPin *
fb_diagram_view_find_socket (FbDiagramView *self, const FbDiagramBlock *block, FbPoint point)
{
  const FbPin *pin;

  if (fb_diagram_block_is_module (block) || !fb_diagram_block_get_first (block, TRUE))
    return NULL;
  pin = fb_diagram_view_pick_pin (self, point);
  return pin && !pin->is_output && !fb_pin_is_fluid (pin) ? pin : NULL;
}

static gboolean
covers_another (const FbScene *scene, const FbDiagramBlock *block)
{
  g_autoptr (GPtrArray) others = fb_scene_find_blocks (scene, block->body);

  for (guint i = 0; i < others->len && block->form != FB_FORM_FRAME; i++)
    {
      const FbDiagramBlock *other = others->pdata[i];

      if (other != block && other->form != FB_FORM_FRAME && fb_rect_meets (other->body, block->body))
        return TRUE;
    }
  return FALSE;
}

static gboolean
drop (FbSurface *surface, FbId id, FbPoint point, FbDraft *draft)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbDiagramBlock *block = fb_scene_get_block (self->scene, id);
  const FbItem *item = fb_model_get (draft->model, id);
  g_autoptr (GHashTable) itself = g_hash_table_new (NULL, NULL);
  const FbPin *input;

  g_hash_table_add (itself, GUINT_TO_POINTER (id));
  if ((input = fb_diagram_view_find_socket (self, block, point)))
    {
      if (fb_check_wire (draft->model, (FbRef){ id }, input->port, &draft->error))
        fb_append_wire (draft->text, draft->model, (FbRef){ id }, input->port);
    }
  else if ((input = fb_find_splice (self->scene, block)))
    fb_append_splice (draft->text, self->scene, item, block, input);
  else if (covers_another (self->scene, block))
    fb_append_move (draft->text, item->name,
                    fb_point_add (block->origin, fb_scene_find_room (self->scene, block->bounds, itself)));
  else
    return FALSE;
  return TRUE;
}

static char *
dup_dragged_tag (FbSurface *surface, FbId id)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbModel *model = fb_scene_get_model (self->scene);
  const FbDiagramBlock *block = fb_scene_get_block (self->scene, id);
  const FbPin *pin = block           ? fb_diagram_block_get_first (block, TRUE)
                     : self->gripped ? fb_scene_get_pin (self->scene, self->selected_wire)
                                     : NULL;
  FbRef variable =
      fb_diagram_view_get_live (self, pin ? fb_pin_get_signal (pin, model) : self->wiring.variable);

  return variable.id ? fb_model_dup_tag (model, variable) : NULL;
}

void
fb_diagram_view_install_pointer (FbSurfaceClass *klass)
{
  klass->press = press;
  klass->click = click;
  klass->hover = hover;
  klass->drag_tool = drag_tool;
  klass->end_tool = end_tool;
  klass->drop = drop;
  klass->dup_dragged_tag = dup_dragged_tag;
  klass->deselect = deselect;
}
