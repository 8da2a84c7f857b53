/* The diagram's context menus and tooltips. */
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"

#include <glib/gi18n-lib.h>

#define WIRE_REACH 5 /* pixels */

void
fb_menu_add_plain (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr (GString) escaped = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (escaped, "_", "__", 0);
  item = g_menu_item_new (escaped->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

/* Returns: (transfer none). */
static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
add_variable_items (FbDiagramView *self, GMenu *section, const FbPin *pin)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbRef variable = fb_pin_get_variable (pin, model);
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  g_autofree char *trend = g_strdup_printf (_ ("Trend %s"), tag);
  FbVariableInfo info;

  fb_menu_add_plain (section, trend, "win.trend-tag", tag);

  if (pin->is_output && fb_model_describe (model, variable, &info) && info.type == FB_BOOL && info.flags)
    {
      gboolean on = fb_session_read (fb_surface_get_session (FB_SURFACE (self)), variable).value != 0;
      g_autofree char *command = g_strdup_printf ("write %s %s", tag, on ? "false" : "true");

      fb_menu_add_plain (section, on ? _ ("Switch Off") : _ ("Switch On"), "diagram.submit", command);
    }
}

static void
add_command (GMenu *section, const char *label, const GString *text)
{
  if (text->len > 0)
    fb_menu_add_plain (section, label, "diagram.submit", text->str);
}

static void
add_pin_items (FbDiagramView *self, GMenu *section, const FbPin *pin)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_variable_items (self, section, pin);
  if (!pin->is_output && pin->source.id)
    fb_append_disconnect (text, fb_scene_get_model (self->scene), pin->port);
  add_command (section, _ ("Disconnect"), text);
}

static void
add_module_items (FbDiagramView *self, GMenu *section, const GArray *ids)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  g_autoptr (GString) enable = g_string_new (NULL);
  g_autoptr (GString) disable = g_string_new (NULL);
  g_autoptr (GString) disconnect = g_string_new (NULL);

  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *item = fb_model_get (model, g_array_index (ids, FbId, i));
      const FbDiagramBlock *block = fb_scene_get_block (self->scene, item->id);

      if (item->kind != FB_ITEM_MODULE)
        continue;

      if (item->module.disabled)
        g_string_append_printf (enable, "enable %s\n", item->name);
      else
        g_string_append_printf (disable, "disable %s\n", item->name);
      for (int p = 0; p < block->n_pins; p++)
        if (!block->pins[p].is_output && block->pins[p].source.id)
          fb_append_disconnect (disconnect, model, block->pins[p].port);
    }

  add_command (section, _ ("Enable"), enable);
  add_command (section, _ ("Disable"), disable);
  add_command (section, _ ("Disconnect Inputs"), disconnect);
}

static void
add_selection_items (FbDiagramView *self, GMenu *menu, const GArray *ids)
{
  const FbDiagramBlock *block = fb_scene_get_block (self->scene, g_array_index (ids, FbId, 0));
  GMenu *section = add_section (menu);

  for (int p = 0; ids->len == 1 && p < block->n_pins; p++)
    if (block->pins[p].is_output)
      add_variable_items (self, section, &block->pins[p]);

  section = add_section (menu);
  g_menu_append (section, _ ("Cu_t"), "diagram.cut");
  g_menu_append (section, _ ("_Copy"), "diagram.copy");
  g_menu_append (section, _ ("D_uplicate"), "diagram.duplicate");
  g_menu_append (section, _ ("_Delete"), "diagram.delete");

  add_module_items (self, add_section (menu), ids);
}

static void
add_sheet_items (GMenu *menu)
{
  GMenu *section = add_section (menu);

  g_menu_append (section, _ ("_Paste"), "diagram.paste");
  g_menu_append (section, _ ("Add _Note"), "diagram.add-note");

  section = add_section (menu);
  g_menu_append (section, _ ("Select _All"), "diagram.select-all");
  g_menu_append (section, _ ("Zoom to _Fit"), "diagram.zoom-fit");
}

GMenuModel *
fb_diagram_view_create_menu (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  g_autoptr (GArray) ids = fb_surface_dup_selection (surface);
  const FbPin *pin = fb_diagram_view_pick_pin (self, point);
  GMenu *menu = g_menu_new ();

  if (!pin && ids->len == 0)
    pin = fb_hit_wire (self->scene, point, fb_diagram_view_reach (self, WIRE_REACH));
  if (!pin && ids->len == 0)
    pin = fb_hit_label (self->scene, point);

  self->selected_wire = pin && !pin->is_output && pin->source.id && ids->len == 0 ? pin->port : (FbRef){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));

  if (pin)
    add_pin_items (self, add_section (menu), pin);
  else if (ids->len > 0)
    add_selection_items (self, menu, ids);
  else
    add_sheet_items (menu);
  return G_MENU_MODEL (menu);
}

/* ---- Tooltips ---- */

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
explain_label (GString *text, const FbModel *model, const FbPin *pin)
{
  FbRef variable = fb_pin_get_variable (pin, model);
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbVariableInfo info;

  fb_model_describe (model, variable, &info);
  add_line (text, tag);
  add_line (text, info.desc);
  add_line (text, _ ("Drag it to the trend, or to a port."));
}

static void
explain_item (GString *text, FbSession *session, const FbItem *item)
{
  const GArray *problems = fb_session_get_problems (session);

  if (item->kind == FB_ITEM_MODULE && !item->desc)
    add_line (text, _ (item->module.shape->algorithm->summary));
  else if (item->kind != FB_ITEM_NOTE)
    add_line (text, item->desc);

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
      self->refusal)
    return FALSE;

  model = fb_scene_get_model (self->scene);
  if ((pin = fb_diagram_view_pick_pin (self, point)) && pin->port.port)
    {
      explain_port (text, fb_model_get (model, pin->port.id), pin);
      area = fb_rect_around (pin->at, pin->at, FB_GRID);
    }
  else if ((block = fb_hit_block (self->scene, point)))
    {
      explain_item (text, fb_surface_get_session (FB_SURFACE (self)), fb_model_get (model, block->id));
      area = fb_rect_union (block->body, fb_rect_union (block->title, block->caption));
    }
  else if ((pin = fb_hit_label (self->scene, point)))
    {
      explain_label (text, model, pin);
      area = fb_rect_union (fb_pin_get_label (pin), fb_pin_get_tag (pin));
    }

  area = fb_viewport_to_widget (viewport, area);
  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ (int) area.x, (int) area.y, (int) area.width, (int) area.height });
  return text->len > 0;
}
