/* The diagram's context menus. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-pipe-edits.h"
#include "canvas/fb-menu.h"
#include "engine/tuning/fb-find-pid.h"

#include <glib/gi18n-lib.h>

#define MOST_READERS_LISTED 12

void
fb_menu_add_plain (GMenu *menu, const char *label, const char *action, const char *target)
{
  fb_menu_add (menu, label, action, g_variant_new_string (target));
}

static void
add_command (GMenu *section, const char *label, const char *text)
{
  if (text && *text)
    fb_menu_add_plain (section, label, "diagram.submit", text);
}

/* ---- Signals ---- */

static void
add_variable_items (FbDiagramView *self, GMenu *section, const FbPin *pin, gboolean is_among_others)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbRef variable = fb_pin_get_signal (pin, model), live = fb_diagram_view_get_live (self, variable);
  g_autofree char *tag = fb_model_dup_tag (model, live.id ? live : variable);
  g_autofree char *trend = g_strdup_printf (_ ("Trend %s"), tag);
  g_autofree char *upset = g_strdup_printf (_ ("Override or Fail %s"), tag); /* GTK needs it to be unique */
  g_autofree char *switch_on = fb_diagram_view_dup_switching (self, pin, TRUE);
  g_autofree char *switch_off = fb_diagram_view_dup_switching (self, pin, FALSE);
  FbReading reading = fb_diagram_view_read (self, pin);

  if (reading.value == 0 || (reading.quality & FB_QUALITY_UNKNOWN))
    add_command (section, _ ("Switch On"), switch_on);
  if (reading.value != 0 || (reading.quality & FB_QUALITY_UNKNOWN))
    add_command (section, _ ("Switch Off"), switch_off);

  if (live.id)
    {
      fb_menu_add_plain (section, trend, "win.trend-tag", tag);
      fb_menu_add_plain (section, _ ("Watch"), "win.watch-tag", tag);
    }
  if (live.id && !fb_pin_is_fluid (pin))
    fb_menu_add_upsets (is_among_others ? fb_menu_add_submenu (section, upset) : section, tag);
}

static GPtrArray *
list_readers (FbDiagramView *self, const FbPin *output)
{
  const FbModel *model = fb_scene_get_model (self->scene);

  if (fb_pin_is_fluid (output))
    return fb_pipe_list_elsewhere (model, fb_pin_get_variable (output, model), self->page.sheet);
  return fb_list_readers_elsewhere (model, fb_pin_get_variable (output, model), self->page.sheet, NULL);
}

static void
add_reader_items (FbDiagramView *self, GMenu *section, const GPtrArray *readers)
{
  for (guint i = 0; readers && i < MIN (readers->len, MOST_READERS_LISTED); i++)
    {
      const FbItem *reader = readers->pdata[i];
      /* Translators: a module, and its sheet. */
      g_autofree char *label =
          g_strdup_printf (_ ("Go to %s on %s"), reader->name,
                           fb_get_sheet_label (fb_scene_get_model (self->scene), reader->parent));

      fb_menu_add (section, label, "win.show-item", g_variant_new_uint32 (reader->id));
    }
}

static void
add_where_used (FbDiagramView *self, GMenu *section, const FbPin *pin)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  g_autofree char *tag = fb_model_dup_tag (model, fb_pin_get_variable (pin, model));

  fb_menu_add_plain (section, _ ("Where Used"), "win.where-used", tag);
}

void
fb_diagram_view_follow_link (FbDiagramView *self, const FbPin *pin, FbPoint point)
{
  g_autoptr (GPtrArray) readers = pin->is_output ? list_readers (self, pin) : NULL;
  g_autoptr (GMenu) menu = g_menu_new ();

  if (readers && readers->len > 1)
    {
      add_reader_items (self, fb_menu_add_section (menu), readers);
      add_where_used (self, fb_menu_add_section (menu), pin);
      fb_surface_pop_up (FB_SURFACE (self), G_MENU_MODEL (menu), point);
    }
  else if (!readers && pin->link_width == 0)
    fb_diagram_view_reveal (self, pin->source.id);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u",
                                readers ? ((FbItem *) readers->pdata[0])->id : pin->source.id);
}

static void
add_pin_items (FbDiagramView *self, GMenu *menu, const FbPin *pin, FbPoint point)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  g_autoptr (GString) disconnect = g_string_new (NULL);
  g_autoptr (GString) reset = g_string_new (NULL);
  g_autoptr (GPtrArray) readers = pin->is_output ? list_readers (self, pin) : NULL;
  g_autoptr (GString) junction = g_string_new (NULL);
  GMenu *section = fb_menu_add_section (menu);
  FbPin tee;
  gboolean is_on_pipe =
      fb_pin_is_fluid (pin) && !fb_diagram_view_pick_pin (self, point) &&
      fb_find_tee (self->scene, point, fb_diagram_view_reach (self, FB_WIRE_REACH), point, &tee);

  add_variable_items (self, section, pin, FALSE);
  add_where_used (self, section, pin);
  add_reader_items (self, fb_menu_add_section (menu), readers);
  if (!fb_pin_can_part (pin) || !fb_surface_edits (FB_SURFACE (self)))
    return;

  section = fb_menu_add_section (menu);
  if (is_on_pipe)
    fb_append_junction (junction, self->scene, &tee, tee.at);
  add_command (section, _ ("Show as Junction"), junction->str);
  if (pin->link_width > 0 && !pin->is_output)
    fb_menu_add (section, _ ("Go to Source"), "win.show-item", g_variant_new_uint32 (pin->source.id));
  fb_append_way (reset, model, pin->port, NULL);
  add_command (section, _ ("Reset Route"), reset->str);
  if (is_on_pipe)
    fb_append_cut (disconnect, self->scene,
                   fb_net_find_leg (fb_scene_get_net (self->scene, tee.source), point, NULL));
  else
    fb_append_disconnect (disconnect, model, pin->port);
  add_command (section, _ ("Disconnect"), disconnect->str);
}

/* ---- Blocks ---- */

/* What a selection has. */
typedef struct
{
  guint n_items, n_enabled, n_disabled;
  gboolean has_wire, has_route;
} Census;

static Census
take_census (FbDiagramView *self, const GArray *ids)
{
  Census census = { ids->len };

  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *item = fb_model_get (fb_scene_get_model (self->scene), g_array_index (ids, FbId, i));

      census.has_route |= item->route != NULL;
      if (item->kind != FB_ITEM_MODULE)
        continue;
      census.n_disabled += item->module.disabled;
      census.n_enabled += !item->module.disabled;
      for (int p = 0; p < item->n_bindings; p++)
        census.has_wire |= item->bindings[p].to.id && item->module.shape->ports[p].role != FB_OUTPUT;
    }
  return census;
}

static void
add_tuning (FbDiagramView *self, GMenu *section, FbId id)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbId live = fb_diagram_view_get_live (self, (FbRef){ id }).id;

  if (fb_surface_edits (FB_SURFACE (self)) && fb_tune_find_pid (model, fb_model_get (model, live)))
    fb_menu_add (section, _ ("Tune…"), "win.tune-pid", g_variant_new_uint32 (live));
}

static void
add_block_items (FbDiagramView *self, GMenu *section, const FbDiagramBlock *block)
{
  const FbItem *item = fb_model_get (fb_scene_get_model (self->scene), block->id);
  const FbPin *first =
      fb_diagram_block_is_module (block) ? fb_diagram_block_get_first (block, TRUE) : block->pins;
  const FbPin *end = block->pins + block->n_pins;
  GMenu *outputs = section;

  if (block->n_pins == 0)
    return;

  if (block->form == FB_FORM_INSTANCE)
    g_menu_append (section, _ ("_Open"), "diagram.activate");
  add_tuning (self, section, block->id);
  if (first && end - first > 1 && fb_diagram_view_get_live (self, first->port).id)
    outputs = fb_menu_add_submenu (section, _ ("Outputs"));
  for (const FbPin *pin = first; pin && pin < end; pin++)
    if (!fb_pin_is_fluid (pin))
      add_variable_items (self, outputs == section ? section : fb_menu_add_section (outputs), pin,
                          outputs != section);

  fb_menu_add_plain (section, _ ("Where Used"), "win.where-used", item->name);
  if (item->kind == FB_ITEM_MODULE)
    fb_menu_add_plain (section, _ ("All Modules of This Algorithm"), "win.list-modules",
                       item->module.shape->algorithm->name);
}

/* Each block gives its first output. */
static void
add_chart_items (FbDiagramView *self, GMenu *section, const GArray *ids)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  g_autoptr (GPtrArray) tags = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < ids->len && tags->len <= FB_MAX_PENS; i++)
    {
      const FbDiagramBlock *block = fb_scene_get_block (self->scene, g_array_index (ids, FbId, i));
      const FbPin *pin = block == NULL || block->n_pins == 0  ? NULL
                         : fb_diagram_block_is_module (block) ? fb_diagram_block_get_first (block, TRUE)
                                                              : block->pins;
      FbRef live = pin ? fb_diagram_view_get_live (self, fb_pin_get_variable (pin, model)) : (FbRef){ 0 };
      g_autofree char *tag = fb_model_dup_tag (model, live);

      if (tag && !g_ptr_array_find_with_equal_func (tags, tag, g_str_equal, NULL))
        g_ptr_array_add (tags, g_steal_pointer (&tag));
    }
  if (tags->len == 0)
    return;
  fb_menu_add (section, _ ("New Trend"), "win.new-trend",
               g_variant_new_strv ((gpointer) tags->pdata, tags->len));
  fb_menu_add (section, _ ("New Bar Chart"), "win.new-bars",
               g_variant_new_strv ((gpointer) tags->pdata, tags->len));
}

static void
add_arrange_items (GMenu *menu, Census census)
{
  g_autoptr (GMenu) alignments = fb_surface_create_arrange_menu ("diagram", census.n_items);
  GMenu *section = fb_menu_add_section (menu);

  g_menu_append (section, _ ("_Flip"), "diagram.flip");
  g_menu_append (section, _ ("_Tidy"), "diagram.tidy");
  g_menu_append (section, _ ("Put in a F_rame"), "diagram.add-frame");
  if (census.has_route)
    g_menu_append (section, _ ("Reset Routes"), "diagram.reset-wires");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (alignments));
}

static void
add_module_items (FbDiagramView *self, GMenu *menu, Census census)
{
  g_menu_append (menu, _ ("_Replace Algorithm…"), "diagram.replace");
  if (census.n_disabled > 0)
    g_menu_append (menu, _ ("Enable"), "diagram.enable");
  if (census.n_enabled > 0)
    g_menu_append (menu, _ ("Disable"), "diagram.disable");
  if (census.has_wire)
    g_menu_append (menu, _ ("Disconnect Inputs"), "diagram.disconnect");
  if (census.n_items == 1 && fb_model_get_settings (fb_scene_get_model (self->scene))->listed)
    {
      g_menu_append (menu, _ ("Run _Earlier"), "diagram.run-earlier");
      g_menu_append (menu, _ ("Run _Later"), "diagram.run-later");
    }
}

static gboolean
is_in_composite (FbDiagramView *self)
{
  const FbItem *parent = fb_model_get (fb_scene_get_model (self->scene), self->page.sheet);

  return parent && parent->kind == FB_ITEM_COMPOSITE;
}

static void
add_selection_items (FbDiagramView *self, GMenu *menu, const GArray *ids)
{
  Census census = take_census (self, ids);
  gboolean has_module = census.n_enabled + census.n_disabled > 0;
  GMenu *section;

  if (ids->len == 1)
    add_block_items (self, fb_menu_add_section (menu),
                     fb_scene_get_block (self->scene, g_array_index (ids, FbId, 0)));
  else
    add_chart_items (self, fb_menu_add_section (menu), ids);

  section = fb_menu_add_section (menu);
  if (!fb_surface_edits (FB_SURFACE (self)))
    {
      g_menu_append (section, _ ("_Copy"), "diagram.copy");
      return;
    }
  g_menu_append (section, _ ("Cu_t"), "diagram.cut");
  g_menu_append (section, _ ("_Copy"), "diagram.copy");
  g_menu_append (section, _ ("D_uplicate"), "diagram.duplicate");
  g_menu_append (section, _ ("_Delete"), "diagram.delete");

  section = fb_menu_add_section (menu);
  add_arrange_items (fb_menu_add_submenu (section, _ ("Arrange")), census);
  if (!is_in_composite (self))
    g_menu_append (section, _ ("_Move to Sheet…"), "win.choose-sheet");
  if (has_module)
    {
      g_menu_append (section, _ ("Ma_ke Composite…"), "win.make-composite");
      add_module_items (self, fb_menu_add_section (menu), census);
    }
}

/* ---- The sheet ---- */

static void
add_building_items (FbDiagramView *self, GMenu *menu)
{
  GMenu *section = fb_menu_add_section (menu);

  g_menu_append (section, _ ("Add _Block…"), "diagram.add-block");
  if (is_in_composite (self))
    {
      fb_menu_add_plain (section, _ ("Add Input"), "diagram.add", FB_ADD_INPUT);
      fb_menu_add_plain (section, _ ("Add Parameter"), "diagram.add", FB_ADD_PARAMETER);
      fb_menu_add_plain (section, _ ("Add Output"), "diagram.add", FB_ADD_OUTPUT);
    }
  g_menu_append (section, _ ("Add _Note"), "diagram.add-note");
  g_menu_append (section, _ ("Add F_rame"), "diagram.add-frame");

  section = fb_menu_add_section (menu);
  g_menu_append (section, _ ("_Paste"), "diagram.paste");
  g_menu_append (section, _ ("Paste with Rep_lace…"), "win.paste-replace");
  g_menu_append (section, _ ("Select _All"), "diagram.select-all");
  g_menu_append (section, _ ("_Tidy"), "diagram.tidy");
}

static void
add_sheet_items (FbDiagramView *self, GMenu *menu)
{
  GMenu *section;

  if (fb_surface_edits (FB_SURFACE (self)))
    add_building_items (self, menu);
  section = fb_menu_add_section (menu);
  g_menu_append (section, _ ("Zoom to _Fit"), "diagram.zoom-fit");
  g_menu_append (section, _ ("Overview _Map"), "diagram.show-overview");
  g_menu_append (section, _ ("Execution _Order"), "diagram.show-order");
}

GMenuModel *
fb_diagram_view_create_menu (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  g_autoptr (GArray) ids = fb_surface_dup_selection (surface);
  const FbPin *pin = fb_diagram_view_pick_pin (self, point);
  GMenu *menu = g_menu_new ();

  if (!pin && ids->len == 0 && !(pin = fb_diagram_view_pick_link (self, point)) &&
      !(pin = fb_diagram_view_pick_wire (self, point)))
    pin = fb_hit_label (self->scene, point);

  if (pin)
    add_pin_items (self, menu, pin, point);
  else if (ids->len > 0)
    add_selection_items (self, menu, ids);
  else
    add_sheet_items (self, menu);

  if (pin && pin->source.id && ids->len == 0)
    fb_diagram_view_select_at (self, pin, point);
  else
    fb_diagram_view_select_wire (self, (FbRef){ 0 });
  return G_MENU_MODEL (menu);
}
