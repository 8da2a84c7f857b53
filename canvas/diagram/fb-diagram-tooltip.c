#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-hit.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static void
add_line (GString *text, const char *line)
{
  if (line && *line)
    g_string_append_printf (text, text->len > 0 ? "\n%s" : "%s", line);
}

static void
explain_port (GString *text, const FbItem *module, const FbPin *pin)
{
  const FbPort *port = &module->module.shape->ports[pin->index];

  g_string_append_printf (text, "%s.%s (%s)", module->name, port->name, fb_type_name (port->type));
  add_line (text, port->help ? _ (port->help) : NULL);
}

static void
explain_label (GString *text, const FbModel *model, const FbPin *pin, const char *advice)
{
  FbRef variable = fb_pin_get_variable (pin, model);
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbVariableInfo info;

  fb_model_describe (model, variable, &info);
  add_line (text, tag);
  add_line (text, info.desc);
  add_line (text, advice);
}

static void
add_reading (GString *text, const char *name, FbReading reading, const char *unit)
{
  g_autofree char *value = fb_format_reading (reading, FB_REAL, unit);

  if (!(reading.quality & FB_QUALITY_UNKNOWN))
    g_string_append_printf (text, "\n%s  %s", name, value);
}

static void
explain_pipe (GString *text, FbDiagramView *self, const FbPin *pin, FbPoint point)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbSession *session = fb_surface_get_session (FB_SURFACE (self));
  FbRef pipe = fb_pin_get_variable (pin, model),
        pressure = fb_diagram_view_get_live (self, fb_pipe_get_pressure (model, pipe));
  FbRef temperature = fb_diagram_view_get_live (self, fb_pipe_get_reading (model, pipe, "t"));
  g_autofree char *name = fb_item_dup_fluid_tag (fb_model_get (model, pipe.id), pipe);

  add_line (text, name);
  if (!pressure.id)
    return;
  add_reading (text, _ ("Flow"), fb_diagram_view_read_flow (self, pin, point), "kg/s");
  add_reading (text, _ ("Pressure"), fb_session_read (session, pressure), "MPa");
  if (temperature.id)
    add_reading (text, _ ("Temperature"), fb_session_read (session, temperature), "°C");
}

static void
explain_item (GString *text, FbSession *session, const FbItem *item)
{
  const GArray *problems = fb_session_get_problems (session);

  if (item->kind == FB_ITEM_MODULE && !item->desc)
    add_line (text, _ (item->module.shape->algorithm->summary));
  else if (item->kind != FB_ITEM_NOTE)
    add_line (text, item->desc);

  if (fb_item_is_instance (item))
    add_line (text, _ ("Double-click to see inside."));
  else if (item->kind == FB_ITEM_VARIABLE && item->variable.type == FB_BOOL && item->variable.flags)
    add_line (text, _ ("Double-click to switch it."));

  for (guint i = 0; i < problems->len; i++)
    if (g_array_index (problems, FbProblem, i).item == item->id)
      add_line (text, g_array_index (problems, FbProblem, i).text);
}

gboolean
fb_diagram_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (widget);
  const FbViewport *viewport = fb_surface_get_viewport (FB_SURFACE (self));
  FbPoint point = fb_viewport_to_sheet (viewport, (FbPoint){ x, y });
  g_autoptr (GString) text = g_string_new (NULL);
  const FbModel *model;
  const FbDiagramBlock *block;
  const FbPin *pin;
  FbRect area = { 0 };

  if (!self->scene || by_keyboard || fb_surface_is_busy (FB_SURFACE (self)) || self->wiring.active ||
      fb_surface_get_refusal (FB_SURFACE (self)))
    return FALSE;

  model = fb_scene_get_model (self->scene);
  if ((pin = fb_diagram_view_pick_pin (self, point)) && pin->port.port)
    {
      explain_port (text, fb_model_get (model, pin->port.id), pin);
      area = fb_rect_around (pin->at, pin->at, FB_GRID_STEP);
    }
  else if ((block = fb_hit_block (self->scene, point)))
    {
      explain_item (text, fb_surface_get_session (FB_SURFACE (self)), fb_model_get (model, block->id));
      area = fb_rect_union (block->body, fb_rect_union (block->title, block->caption));
    }
  else if ((pin = fb_diagram_view_pick_link (self, point)))
    {
      explain_label (text, model, pin,
                     fb_pin_is_fluid (pin) ? _ ("Click to follow the pipe.")
                     : pin->is_output      ? _ ("Click to go to the blocks that read it.")
                                           : _ ("Click to go to its source."));
      area = fb_scene_get_link (self->scene, pin);
    }
  else if ((pin = fb_hit_label (self->scene, point)))
    {
      explain_label (text, model, pin, _ ("Drag it to the trend, or to a port."));
      area = fb_rect_union (fb_pin_get_label (pin), fb_pin_get_tag (pin));
    }
  else if ((pin = fb_diagram_view_pick_wire (self, point)) && fb_pin_is_fluid (pin))
    {
      explain_pipe (text, self, pin, point);
      area = fb_rect_around (point, point, FB_GRID_STEP);
    }

  area = fb_viewport_to_widget (viewport, area);
  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ (int) area.x, (int) area.y, (int) area.width, (int) area.height });
  return text->len > 0;
}
