/* A panel's context menus and tooltips. */
#include "canvas/fb-menu.h"
#include "canvas/panel/fb-panel-view-private.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define MOST_TAGS 6

static gboolean
is_bound (const FbInstrument *part)
{
  for (int i = FB_COMMON_FIRST; i < fb_instrument_get_descriptor (part)->n_properties; i++)
    if (fb_instrument_get_binding (part, i))
      return TRUE;
  return fb_instrument_get_worst_state (part) == FB_LIVE_BROKEN;
}

/* The type's own come first. Returns: (transfer full): of FbRef. */
static GArray *
list_tags (FbPanelView *self, const FbInstrument *part)
{
  const FbInstrumentType *type = part ? fb_instrument_get_descriptor (part) : NULL;
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (int n = 0; type && n < type->n_properties - FB_COMMON_FIRST && tags->len < MOST_TAGS; n++)
    {
      int index = n < type->n_properties ? n : type->n_properties - 1 - n;
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, index);
      const char *name = fb_instrument_get_binding (part, index);
      gboolean is_new = name && (property->kind == FB_TAKES_SIGNAL ||
                                 (property->kind == FB_TAKES_TARGET && !property->port));
      FbRef tag;

      is_new = is_new && fb_model_resolve (fb_panel_scene_get_model (self->scene), name, &tag, NULL);
      for (guint i = 0; is_new && i < tags->len; i++)
        is_new = !fb_ref_equal (tag, g_array_index (tags, FbRef, i));
      if (is_new)
        g_array_append_val (tags, tag);
    }
  return tags;
}

char *
fb_panel_view_dup_tag (FbPanelView *self, const FbInstrument *part)
{
  g_autoptr (GArray) tags = list_tags (self, part);

  return tags->len > 0
             ? fb_model_dup_tag (fb_panel_scene_get_model (self->scene), g_array_index (tags, FbRef, 0))
             : NULL;
}

/* ---- Menus ---- */

/* An operator has no diagram. */
static void
add_tag_items (FbPanelView *self, GMenu *menu, const FbInstrument *part)
{
  g_autoptr (GArray) tags = list_tags (self, part);
  GMenu *section = tags->len > 0 ? fb_menu_add_section (menu) : NULL;

  for (guint i = 0; i < tags->len; i++)
    {
      FbRef variable = g_array_index (tags, FbRef, i);
      g_autofree char *tag = fb_model_dup_tag (fb_panel_scene_get_model (self->scene), variable);
      g_autofree char *trend = g_strdup_printf (_ ("Trend %s"), tag);
      gboolean nests =
          self->mode == FB_PANEL_EDIT || ((self->mode == FB_PANEL_TRY || self->reveals) && tags->len > 1);
      GMenu *items = nests ? fb_menu_add_submenu (section, tag) : section;

      fb_menu_add (items, trend, "win.trend-tag", g_variant_new_string (tag));
      if (self->mode != FB_PANEL_OPERATE)
        {
          fb_menu_add (items, _ ("Watch"), "win.watch-tag", g_variant_new_string (tag));
          fb_menu_add (items, _ ("Show on Diagram"), "win.show-item", g_variant_new_uint32 (variable.id));
          fb_menu_add (items, _ ("Where Used"), "win.where-used", g_variant_new_string (tag));
        }
      if (self->mode != FB_PANEL_OPERATE || self->reveals)
        fb_menu_add_upsets (items, tag);
    }
}

static void
add_arranging_items (GMenu *section, guint n_selected)
{
  GMenu *arrange = fb_menu_add_submenu (section, _ ("Arrange"));
  GMenu *stack = fb_menu_add_section (arrange), *turn = fb_menu_add_section (arrange);
  g_autoptr (GMenu) align = fb_surface_create_arrange_menu ("panel", n_selected);

  g_menu_append (stack, _ ("Bring to _Front"), "panel.to-front");
  g_menu_append (stack, _ ("_Raise"), "panel.raise");
  g_menu_append (stack, _ ("_Lower"), "panel.lower");
  g_menu_append (stack, _ ("Send to _Back"), "panel.to-back");
  g_menu_append (turn, _ ("Turn Ri_ght"), "panel.turn-right");
  g_menu_append (turn, _ ("Turn L_eft"), "panel.turn-left");
  if (n_selected > 1)
    g_menu_append_submenu (section, _ ("Align"), G_MENU_MODEL (align));
}

static void
add_selection_items (FbPanelView *self, GMenu *menu, const GArray *ids)
{
  const FbPiece *first = fb_panel_scene_get (self->scene, g_array_index (ids, FbId, 0));
  const FbItem *symbol =
      ids->len == 1 && first->type
          ? fb_model_find_mentioned (fb_panel_scene_get_model (self->scene), first->type->name)
          : NULL;
  gboolean any_locked = FALSE, any_grouped = FALSE, all_one = first->leader != 0;
  GMenu *section = fb_menu_add_section (menu);

  for (guint i = 0; i < ids->len; i++)
    {
      const FbPiece *piece = fb_panel_scene_get (self->scene, g_array_index (ids, FbId, i));

      any_locked |= piece->is_locked;
      any_grouped |= piece->leader != 0;
      all_one &= piece->leader == first->leader;
    }

  add_arranging_items (section, ids->len);
  if (ids->len > 1 && !all_one)
    g_menu_append (section, _ ("_Group"), "panel.group");
  if (any_grouped)
    g_menu_append (section, _ ("_Ungroup"), "panel.ungroup");
  g_menu_append (section, any_locked ? _ ("Un_lock") : _ ("_Lock"),
                 any_locked ? "panel.unlock" : "panel.lock");
  if (symbol)
    fb_menu_add (section, _ ("Open Symbol"), "win.show-item", g_variant_new_uint32 (symbol->id));
  else
    g_menu_append (section, _ ("Make _Symbol…"), "panel.make-symbol");

  section = fb_menu_add_section (menu);
  g_menu_append (section, _ ("Cu_t"), "panel.cut");
  g_menu_append (section, _ ("_Copy"), "panel.copy");
  g_menu_append (section, _ ("Du_plicate"), "panel.duplicate");
  g_menu_append (section, _ ("_Delete"), "panel.delete");
}

static void
add_ground_items (GMenu *menu)
{
  GMenu *section = fb_menu_add_section (menu), *submenu = NULL;
  GMenu *add = fb_menu_add_submenu (section, _ ("Add"));
  const char *group = "";

  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    {
      if (!g_str_equal (group, (*type)->group))
        submenu = fb_menu_add_submenu (add, _ ((*type)->group));
      group = (*type)->group;
      fb_menu_add (submenu, _ ((*type)->title), "panel.add", g_variant_new_string ((*type)->name));
    }
  g_menu_append (section, _ ("Draw a P_ipe"), "panel.draw-pipe");

  section = fb_menu_add_section (menu);
  g_menu_append (section, _ ("_Paste"), "panel.paste");
  g_menu_append (section, _ ("Paste with Rep_lace…"), "win.paste-replace");
  g_menu_append (section, _ ("Select _All"), "panel.select-all");
  g_menu_append (section, _ ("Zoom to _Fit"), "panel.zoom-fit");
}

GMenuModel *
fb_panel_view_create_menu (FbSurface *surface, FbPoint point)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  const FbPiece *under = fb_panel_scene_pick (self->scene, point, TRUE);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GArray) ids = NULL;

  if (self->mode == FB_PANEL_EDIT && under && g_hash_table_size (fb_surface_get_selection (surface)) == 0)
    fb_surface_select (surface, &under->id, 1);
  ids = fb_surface_dup_selection (surface);

  add_tag_items (self, menu, fb_panel_view_get_part (self, fb_panel_view_find_part (self, point, is_bound)));
  if (ids->len > 0)
    add_selection_items (self, menu, ids);
  else if (self->mode == FB_PANEL_EDIT)
    add_ground_items (menu);
  return g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0 ? G_MENU_MODEL (g_steal_pointer (&menu)) : NULL;
}

/* ---- Tooltips ---- */

static void
describe_truth (FbPanelView *self, FbRef variable, const FbTruth *truth, GString *text)
{
  const FbItem *transmitter = fb_model_get (fb_panel_scene_get_model (self->scene), truth->transmitter);
  g_autofree char *value = fb_truths_format (self->truths, variable, truth);

  g_string_append_c (text, '\n');
  if (transmitter)
    g_string_append_printf (text, _ ("%s has failed. What it measures is really %s."), transmitter->name,
                            value);
  else if (truth->kind == FB_TRUTH_FAILED)
    g_string_append_printf (text, _ ("It has failed, and is really %s."), value);
  else
    g_string_append_printf (text, _ ("It is overridden, and is really %s."), value);
}

static void
describe_tags (FbPanelView *self, const FbInstrument *part, GString *text)
{
  const FbModel *model = fb_panel_scene_get_model (self->scene);
  g_autoptr (GArray) tags = list_tags (self, part);

  for (guint i = 0; i < tags->len; i++)
    {
      FbRef variable = g_array_index (tags, FbRef, i);
      g_autofree char *tag = fb_model_dup_tag (model, variable);
      g_autofree char *value = NULL;
      FbVariableInfo info;
      FbTruth truth;

      fb_model_describe (model, variable, &info);
      value = fb_format_reading (fb_session_read (fb_surface_get_session (FB_SURFACE (self)), variable),
                                 info.type, info.unit);
      g_string_append_printf (text, "\n%s = %s", tag, value);
      if (fb_truths_find (self->truths, variable, &truth))
        describe_truth (self, variable, &truth, text);
    }
}

gboolean
fb_panel_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  FbPanelView *self = FB_PANEL_VIEW (widget);
  const FbViewport *viewport = fb_surface_get_viewport (FB_SURFACE (self));
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) problems = NULL;
  const FbInstrument *part;
  FbPartKey key;
  FbRect area;

  if (!self->scene || by_key || self->held.id || fb_surface_get_refusal (FB_SURFACE (self)) ||
      fb_surface_is_busy (FB_SURFACE (self)))
    return FALSE;
  key = fb_panel_view_find_part (self, fb_viewport_to_sheet (viewport, (FbPoint){ x, y }), is_bound);
  if (!(part = fb_panel_view_get_part (self, key)))
    return FALSE;

  /* The pointer rests on a control that is in use, and a tip would hide its neighbours. */
  if (self->mode == FB_PANEL_EDIT || !fb_instrument_get_descriptor (part)->operate)
    describe_tags (self, part, text);
  if (fb_instrument_get_worst_state (part) == FB_LIVE_BROKEN)
    problems = fb_panel_types_list_problems (fb_panel_scene_get_types (self->scene),
                                             fb_model_get (fb_panel_scene_get_model (self->scene), key.id));
  for (int i = 0; problems && problems[i]; i++)
    g_string_append_printf (text, "\n%s", problems[i]);
  if (text->len == 0)
    return FALSE;

  area = fb_viewport_to_widget (viewport, fb_part_get_bounds (part));
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ (int) area.x, (int) area.y, (int) area.width, (int) area.height });
  gtk_tooltip_set_text (tooltip, text->str + 1);
  return TRUE;
}
