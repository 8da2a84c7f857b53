#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-paint.h"

#include <glib/gi18n-lib.h>

#define PIN_REACH 9  /* pixels */
#define WIRE_REACH 4 /* pixels */
#define OUTER_WIRES 20
#define PIN_BOX 5

G_DEFINE_FINAL_TYPE (FbDiagramView, fb_diagram_view, FB_TYPE_SURFACE)

static FbScene *
scene_of (FbSurface *surface)
{
  return FB_DIAGRAM_VIEW (surface)->scene;
}

/* ---- The model ---- */

/* Storing the places joins the edit that made the items, so one undo takes both back. */
static void
lay_out_new_items (FbDiagramView *self)
{
  g_autoptr (GArray) ids = fb_scene_lay_out (self->scene);
  g_autoptr (GString) text = g_string_new (NULL);

  if (ids->len == 0)
    return;

  fb_append_positions (text, self->scene, (FbId *) ids->data, ids->len);
  fb_session_submit (fb_surface_get_session (FB_SURFACE (self)), text->str, FB_SUBMIT_AMEND, NULL, NULL);
  fb_surface_refit (FB_SURFACE (self));
}

static void
update (FbSurface *surface, const FbChanges *changes)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbPin *wired;

  fb_scene_update (self->scene, changes);
  lay_out_new_items (self);
  fb_diagram_view_check_wiring (self);

  wired = fb_scene_get_pin (self->scene, self->selected_wire);
  if (!wired || !wired->source.id)
    self->selected_wire = (FbRef){ 0 };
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
  fb_diagram_view_show_refusal (self, NULL, (FbPoint){ 0, 0 });
  g_clear_handle_id (&self->route_more, g_source_remove);
  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->watched, g_array_unref);
  g_clear_pointer (&self->scene, fb_scene_free);
  g_clear_pointer (&self->ghost, g_free);
  self->selected_wire = self->hovered = (FbRef){ 0 };
  self->wiring = (FbWiring){ 0 };
  if (!session)
    return;

  self->scene = fb_scene_new (fb_session_get_model (session), self->page.sheet, TRUE);
  self->watch = fb_session_watch (session, queue_draw, NULL, self);
  self->watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  fb_surface_set_session (FB_SURFACE (self), session);
  lay_out_new_items (self);
  fb_surface_refit (FB_SURFACE (self));
}

void
fb_diagram_view_set_page (FbDiagramView *self, FbPage page)
{
  g_autoptr (FbSession) session = NULL;
  gboolean same_sheet = page.sheet == self->page.sheet;

  self->page = page;
  fb_surface_set_container (FB_SURFACE (self), page.sheet);
  fb_surface_invalidate (FB_SURFACE (self), NULL);
  if (!same_sheet && g_set_object (&session, fb_surface_get_session (FB_SURFACE (self))))
    fb_diagram_view_set_session (self, session);
}

FbPage
fb_diagram_view_get_page (FbDiagramView *self)
{
  return self->page;
}

void
fb_diagram_view_paste_replacing (FbDiagramView *self, const char *find, const char *replace)
{
  fb_surface_paste (FB_SURFACE (self), find, replace);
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

      if (fb_rect_meets (block->body, area))
        g_array_append_val (ids, block->id);
    }
}

static gboolean
measure (FbSurface *surface, FbId id, FbPoint *origin, FbRect *bounds)
{
  const FbDiagramBlock *block = fb_scene_get_block (scene_of (surface), id);

  if (!block)
    return FALSE;
  *origin = block->origin;
  *bounds = block->bounds;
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
  return fb_scene_find_room (scene_of (surface), wanted);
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

const FbPin *
fb_diagram_view_pick_pin (FbDiagramView *self, FbPoint point)
{
  if (fb_surface_get_viewport (FB_SURFACE (self))->zoom < FB_ZOOM_FOR_NAMES)
    return NULL;
  return fb_hit_pin (self->scene, point, CLAMP (fb_diagram_view_reach (self, PIN_REACH), 7, 14));
}

static FbPress
press (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbPin *pin = fb_diagram_view_pick_pin (self, point);

  self->selected_wire = (FbRef){ 0 };
  fb_diagram_view_show_refusal (self, NULL, point);

  if (pin)
    {
      fb_diagram_view_begin_wire (self, pin);
      return FB_PRESS_STARTS_TOOL;
    }
  if (fb_hit_block (self->scene, point))
    return FB_PRESS_SELECTS;

  pin = fb_hit_wire (self->scene, point, fb_diagram_view_reach (self, WIRE_REACH));
  if (pin)
    {
      FbRef wire = pin->port;

      fb_surface_select (surface, NULL, 0);
      self->selected_wire = wire;
      return FB_PRESS_HANDLED;
    }
  return fb_hit_label (self->scene, point) ? FB_PRESS_HANDLED : FB_PRESS_SELECTS;
}

static const char *
hover (FbSurface *surface, FbPoint point)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbPin *pin = fb_diagram_view_pick_pin (self, point);
  FbRef hovered = pin ? pin->port : (FbRef){ 0 };

  if (!fb_ref_equal (hovered, self->hovered))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = hovered;

  if (pin)
    return "crosshair";
  return !fb_hit_block (self->scene, point) && fb_hit_label (self->scene, point) ? "grab" : NULL;
}

static char *
dup_deletion (FbSurface *surface)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (surface);
  const FbModel *model = fb_scene_get_model (self->scene);
  g_autoptr (GArray) ids = fb_surface_dup_selection (surface);
  GString *text = g_string_new (NULL);

  if (self->selected_wire.id)
    fb_append_disconnect (text, model, self->selected_wire);
  fb_append_deletion (text, model, (FbId *) ids->data, ids->len);
  return g_string_free (text, FALSE);
}

static void
deselect (FbSurface *surface)
{
  FB_DIAGRAM_VIEW (surface)->selected_wire = (FbRef){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (surface));
}

/* ---- What the window asks ---- */

GArray *
fb_diagram_view_dup_selection (FbDiagramView *self)
{
  return fb_surface_dup_selection (FB_SURFACE (self));
}

static const FbDiagramBlock *
find_block (FbDiagramView *self, const FbItem *item)
{
  if (!item)
    return NULL;
  if (item->kind == FB_ITEM_VARIABLE && item->variable.writer.id)
    return fb_scene_get_block (self->scene, item->variable.writer.id);
  return fb_scene_get_block (self->scene, item->id);
}

void
fb_diagram_view_reveal (FbDiagramView *self, FbId id)
{
  const FbDiagramBlock *block =
      self->scene ? find_block (self, fb_model_get (fb_scene_get_model (self->scene), id)) : NULL;

  if (!block)
    return;
  id = block->id;
  fb_surface_show (FB_SURFACE (self), block->bounds, FB_ZOOM_FOR_DETAIL);
  fb_surface_select (FB_SURFACE (self), &id, 1);
}

void
fb_diagram_view_add (FbDiagramView *self, FbItemKind kind, const FbAlgorithm *algorithm, FbPoint centre,
                     gboolean avoid)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = NULL;

  if (!self->scene)
    return;
  name = fb_append_addition (text, self->scene, kind, algorithm, centre, avoid);
  fb_surface_submit (FB_SURFACE (self), text->str, (const char *[]){ name, NULL });
}

void
fb_diagram_view_add_module (FbDiagramView *self, const FbAlgorithm *algorithm)
{
  fb_diagram_view_add (self, FB_ITEM_MODULE, algorithm, fb_surface_get_spot (FB_SURFACE (self)), TRUE);
}

void
fb_diagram_view_add_variable (FbDiagramView *self)
{
  fb_diagram_view_add (self, FB_ITEM_VARIABLE, NULL, fb_surface_get_spot (FB_SURFACE (self)), TRUE);
}

static void
add_note (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fb_diagram_view_add (FB_DIAGRAM_VIEW (widget), FB_ITEM_NOTE, NULL,
                       fb_surface_get_spot (FB_SURFACE (widget)), TRUE);
}

/* A variable has one pin, whatever it is called; with a writer, that is the writer's. */
static FbRect
locate_on_sheet (FbDiagramView *self, const FbItem *item, const char *port)
{
  const FbDiagramBlock *block = find_block (self, item);
  const FbPin *pin = NULL;
  int index;

  if (!block)
    return (FbRect){ 0 };

  if (item->kind == FB_ITEM_VARIABLE)
    pin = fb_diagram_block_find_pin (block, item->variable.writer.port);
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
  surface_class->press = press;
  surface_class->drag_tool = fb_diagram_view_drag_wire;
  surface_class->end_tool = fb_diagram_view_end_wire;
  surface_class->deselect = deselect;
  surface_class->hover = hover;
  surface_class->create_menu = fb_diagram_view_create_menu;
  surface_class->dup_deletion = dup_deletion;

  fb_surface_class_install_actions (surface_class, "diagram");
  gtk_widget_class_install_action (widget_class, "diagram.add-note", NULL, add_note);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, 0, "diagram.add-note", NULL);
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
