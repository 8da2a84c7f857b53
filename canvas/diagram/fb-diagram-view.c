#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"
#include "canvas/fb-access.h"

#include <glib/gi18n-lib.h>

#define OUTER_WIRES 20
#define PIN_BOX 5
#define MOST_STORED 10000 /* places in one edit, since the window waits while the replica takes it */

enum
{
  PROP_SHOW_ORDER = 1,
};

G_DEFINE_FINAL_TYPE (FbDiagramView, fb_diagram_view, FB_TYPE_SURFACE)

static FbScene *
scene_of (FbSurface *surface)
{
  return FB_DIAGRAM_VIEW (surface)->scene;
}

/* ---- The model ---- */

static char *
build_layout (const FbModel *model, gpointer user_data, GError **error)
{
  FbDiagramView *self = user_data;
  GString *text = g_string_new (NULL);

  self->stores_layout = FALSE;
  if (self->scene && fb_scene_get_model (self->scene) == model)
    fb_append_positions (text, self->scene, MOST_STORED);
  return g_string_free (text, text->len == 0);
}

/* A refusal is left unsaid: the places are still shown, and are sent again after the next edit. */
static void
on_layout_stored (GObject *session, GAsyncResult *result, gpointer self)
{
  g_object_unref (self);
}

/* Storing the places joins the last undo step. If undoing that leaves the items, they are stored again.
 * Another station's items are left for it to store, or its undo would be overtaken. */
static void
lay_out_new_items (FbDiagramView *self, gboolean stores)
{
  g_autoptr (GPtrArray) unstored = NULL;

  if (fb_scene_lay_out (self->scene))
    fb_surface_refit (FB_SURFACE (self));

  unstored = fb_scene_list_unstored (self->scene);
  if (unstored->len == 0 || self->stores_layout || !stores || !fb_surface_edits (FB_SURFACE (self)))
    return;
  self->stores_layout = TRUE;
  fb_session_submit_built (fb_surface_get_session (FB_SURFACE (self)), build_layout, FB_SUBMIT_AMEND,
                           on_layout_stored, g_object_ref (self));
}

static void
update (FbSurface *surface, const FbChanges *changes)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  gboolean is_own = fb_session_is_submitting (fb_surface_get_session (surface));
  const FbPin *wired;

  fb_scene_update (self->scene, changes);
  lay_out_new_items (self, is_own);
  fb_diagram_view_check_wiring (self);
  if (is_own)
    fb_diagram_view_tell_of_cut_wires (self, changes);
  if (self->is_tidied)
    fb_surface_reveal (surface, fb_scene_get_extent (self->scene));
  self->is_tidied = FALSE;

  wired = fb_scene_get_pin (self->scene, self->selected_wire);
  if (!wired || !wired->source.id)
    fb_diagram_view_select_wire (self, (FbRef){ 0 });
  self->turns_are_stale = TRUE;
}

static void
queue_draw (gpointer self)
{
  gtk_widget_queue_draw (self);
}

void
fb_diagram_view_set_session (FbDiagramView *self, FbSession *session)
{
  g_return_if_fail (FB_IS_DIAGRAM_VIEW (self));

  fb_surface_set_session (FB_SURFACE (self), NULL);
  g_clear_handle_id (&self->route_more, g_source_remove);
  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->truths, fb_truths_free);
  g_clear_pointer (&self->watched, g_array_unref);
  g_clear_pointer (&self->scene, fb_scene_free);
  g_clear_pointer (&self->ghost, g_free);
  g_clear_pointer (&self->sketch, fb_net_free);
  self->selected_wire = self->hovered = (FbRef){ 0 };
  self->wiring = (FbWiring){ 0 };
  self->stores_layout = self->is_tidied = FALSE;
  self->turns_are_stale = TRUE;
  if (!session)
    return;

  self->scene = fb_scene_new (fb_session_get_model (session), self->page.sheet, TRUE);
  self->watch = fb_session_watch (session, queue_draw, NULL, self);
  self->truths = fb_truths_new (session, GTK_WIDGET (self), gtk_widget_queue_draw);
  self->watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  fb_surface_set_session (FB_SURFACE (self), session);
  fb_surface_set_reach (FB_SURFACE (self),
                        fb_station_has_role (session, FB_ENGINEER) ? FB_REACH_EDIT : FB_REACH_SELECT);
  lay_out_new_items (self, TRUE);
  fb_surface_refit (FB_SURFACE (self));
}

void
fb_diagram_view_set_page (FbDiagramView *self, FbPage page)
{
  g_autoptr (FbSession) session = NULL;
  gboolean same_sheet = page.sheet == self->page.sheet;

  self->page = page;
  self->turns_are_stale = TRUE;
  fb_surface_set_container (FB_SURFACE (self), page.sheet);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (!same_sheet && g_set_object (&session, fb_surface_get_session (FB_SURFACE (self))))
    fb_diagram_view_set_session (self, session);
}

FbPage
fb_diagram_view_get_page (FbDiagramView *self)
{
  return self->page;
}

/* ---- What the surface asks ---- */

static FbId
pick (FbSurface *surface, FbPoint point)
{
  const FbDiagramBlock *block = fb_hit_block (scene_of (surface), point);

  return block ? block->id : 0;
}

static void
find (FbSurface *surface, FbRect area, GArray *ids)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene_of (surface), area);

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      if (block->form == FB_FORM_FRAME ? fb_rect_encloses (area, block->body)
                                       : fb_rect_meets (block->body, area))
        g_array_append_val (ids, block->id);
    }
}

static gboolean
measure (FbSurface *surface, FbId id, FbPlacement *placement)
{
  const FbDiagramBlock *block = fb_scene_get_block (scene_of (surface), id);

  if (!block)
    return FALSE;
  *placement = (FbPlacement){ block->origin,
                              block->body,
                              block->bounds,
                              .has_width = block->form == FB_FORM_NOTE || block->form == FB_FORM_FRAME,
                              .has_height = block->form == FB_FORM_FRAME,
                              .carries = block->form == FB_FORM_FRAME };
  return TRUE;
}

static FbRect
get_extent (FbSurface *surface)
{
  return fb_rect_grow (fb_scene_get_extent (scene_of (surface)), OUTER_WIRES);
}

static FbPoint
find_room (FbSurface *surface, FbRect wanted)
{
  return fb_scene_find_room (scene_of (surface), wanted, NULL);
}

static void
hold (FbSurface *surface, FbId id, FbPoint origin)
{
  fb_scene_hold (scene_of (surface), id, origin);
}

static void
release (FbSurface *surface)
{
  fb_scene_release (scene_of (surface));
}

static void
draw (FbSurface *surface, const FbPainter *painter, FbRect area)
{
  fb_paint_scene (painter, scene_of (surface), area, fb_surface_get_selection (surface));
}

/* ---- What the window asks ---- */

GArray *
fb_diagram_view_dup_selection (FbDiagramView *self)
{
  GArray *ids = fb_surface_dup_selection (FB_SURFACE (self));
  const FbPin *pin = self->scene ? fb_scene_get_pin (self->scene, self->selected_wire) : NULL;

  if (pin)
    g_array_append_vals (ids, (FbId[]){ fb_pin_get_variable (pin, fb_scene_get_model (self->scene)).id }, 1);
  return ids;
}

static const FbDiagramBlock *
find_block (FbDiagramView *self, const FbItem *item)
{
  if (!item)
    return NULL;
  if (item->kind == FB_ITEM_VARIABLE && !fb_diagram_block_is_needed (item))
    return fb_scene_get_block (self->scene, item->variable.writer.id);
  return fb_scene_get_block (self->scene, item->id);
}

static void
reveal_pipe (FbDiagramView *self, const FbItem *node)
{
  guint n_ends;
  const FbPin *root =
      fb_scene_get_pin (self->scene, fb_pipe_find_root (fb_scene_get_model (self->scene),
                                                        fb_node_get_joint (node), self->page.sheet, &n_ends));

  if (!root)
    return;
  fb_surface_show (FB_SURFACE (self), fb_scene_get_block (self->scene, root->port.id)->bounds,
                   FB_ZOOM_FOR_DETAIL);
  fb_scene_route (self->scene, fb_rect_around (root->at, root->at, 1), G_MAXINT64);
  fb_diagram_view_select_at (self, root, root->at);
}

void
fb_diagram_view_reveal (FbDiagramView *self, FbId id)
{
  const FbItem *item = self->scene ? fb_model_get (fb_scene_get_model (self->scene), id) : NULL;
  const FbDiagramBlock *block = find_block (self, item);

  if (item && fb_item_is_bare_node (item))
    reveal_pipe (self, item);
  if (!block)
    return;
  id = block->id;
  fb_surface_show (FB_SURFACE (self), block->bounds, FB_ZOOM_FOR_DETAIL);
  fb_surface_select (FB_SURFACE (self), &id, 1);
}

static FbRect
locate_connector (FbDiagramView *self, const FbItem *source)
{
  for (guint u = 0; source && u < source->n_users; u++)
    {
      const FbDiagramBlock *reader = fb_scene_get_block (self->scene, source->users[u]);

      for (int p = 0; reader && p < reader->n_pins; p++)
        if (fb_pin_get_variable (&reader->pins[p], fb_scene_get_model (self->scene)).id == source->id)
          return fb_pin_get_link (&reader->pins[p]);
    }
  return (FbRect){ 0 };
}

/* A variable has one pin, whatever it is called; with a writer, that is the writer's. */
static FbRect
locate_on_sheet (FbDiagramView *self, const FbItem *item, const char *port)
{
  const FbDiagramBlock *block = find_block (self, item);
  const FbPin *pin = NULL;
  int index;

  if (!block)
    return locate_connector (self, item);

  if (item->kind == FB_ITEM_VARIABLE)
    pin = fb_diagram_block_find_pin (block, block->id == item->id ? 0 : item->variable.writer.port);
  else if (port && item->kind == FB_ITEM_MODULE && (index = fb_shape_find (item->module.shape, port)) >= 0)
    pin = fb_diagram_block_find_pin (block, item->module.shape->keys[index]);

  if (port)
    return pin ? fb_rect_around (pin->at, pin->at, PIN_BOX) : (FbRect){ 0 };
  return pin && block->id != item->id ? fb_pin_get_tag (pin) : block->body;
}

gboolean
fb_diagram_view_locate (FbDiagramView *self, const char *name, const char *port, graphene_rect_t *bounds)
{
  FbRect rect;

  if (!self->scene)
    return FALSE;

  rect = locate_on_sheet (self, fb_model_find (fb_scene_get_model (self->scene), name), port);
  rect = fb_viewport_to_widget (fb_surface_get_viewport (FB_SURFACE (self)), rect);
  graphene_rect_init (bounds, (float) rect.x, (float) rect.y, (float) rect.width, (float) rect.height);
  return !fb_rect_is_empty (rect);
}

/* ---- Type ---- */

static void
fb_diagram_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, FB_DIAGRAM_VIEW (object)->shows_order);
}

static void
fb_diagram_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FB_DIAGRAM_VIEW (object)->shows_order = g_value_get_boolean (value);
  FB_DIAGRAM_VIEW (object)->turns_are_stale = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (object));
}

static void
fb_diagram_view_dispose (GObject *object)
{
  fb_diagram_view_set_session (FB_DIAGRAM_VIEW (object), NULL);
  G_OBJECT_CLASS (fb_diagram_view_parent_class)->dispose (object);
}

static void
fb_diagram_view_class_init (FbDiagramViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FbSurfaceClass *surface_class = FB_SURFACE_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = fb_diagram_view_get_property;
  G_OBJECT_CLASS (klass)->set_property = fb_diagram_view_set_property;
  G_OBJECT_CLASS (klass)->dispose = fb_diagram_view_dispose;
  widget_class->query_tooltip = fb_diagram_view_query_tooltip;

  surface_class->update = update;
  surface_class->pick = pick;
  surface_class->find = find;
  surface_class->measure = measure;
  surface_class->get_extent = get_extent;
  surface_class->find_room = find_room;
  surface_class->hold = hold;
  surface_class->release = release;
  surface_class->prepare = fb_diagram_view_prepare;
  surface_class->draw = draw;
  surface_class->overlay = fb_diagram_view_overlay;
  surface_class->create_menu = fb_diagram_view_create_menu;
  surface_class->delete_selection = fb_diagram_view_delete_selection;
  fb_diagram_view_install_pointer (surface_class);

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_SHOW_ORDER,
      g_param_spec_boolean ("show-order", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  fb_diagram_view_install_actions (klass);
  gtk_widget_class_set_css_name (widget_class, "diagram");
}

static void
fb_diagram_view_init (FbDiagramView *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Block diagram"),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("Page Up and Page Down choose a block, and the arrow keys move it."),
                                  -1);
  fb_diagram_view_add_drag_and_drop (self);
}
