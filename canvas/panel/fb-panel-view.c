#include "canvas/panel/fb-panel-view-private.h"

#include <glib/gi18n-lib.h>

#define LEAST_REVEALED_ZOOM 0.3

G_DEFINE_FINAL_TYPE (FbPanelView, fb_panel_view, FB_TYPE_SURFACE)

static FbPanelScene *
scene_of (FbSurface *surface)
{
  return FB_PANEL_VIEW (surface)->scene;
}

static FbRect
get_bounds (const FbPiece *piece)
{
  return fb_panel_place_get_bounds (piece->place);
}

/* ---- Parts ---- */

FbInstrument *
fb_panel_view_get_part (FbPanelView *self, FbPartKey key)
{
  const FbPiece *piece = self->scene ? fb_panel_scene_get (self->scene, key.id) : NULL;

  return piece && key.index < piece->parts->len ? piece->parts->pdata[key.index] : NULL;
}

FbRect
fb_part_get_bounds (const FbInstrument *part)
{
  FbInstrumentSize face = fb_instrument_get_face_size (part);

  return fb_rect_union (fb_rect_around (fb_instrument_from_face (part, (FbPoint){ 0, 0 }),
                                        fb_instrument_from_face (part, (FbPoint){ face.width, face.height }),
                                        0),
                        fb_rect_around (fb_instrument_from_face (part, (FbPoint){ face.width, 0 }),
                                        fb_instrument_from_face (part, (FbPoint){ 0, face.height }), 0));
}

FbPartKey
fb_panel_view_find_part (FbPanelView *self, FbPoint point, gboolean (*suits) (const FbInstrument *))
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (self->scene);

  for (guint i = pieces->len; i-- > 0;)
    {
      const FbPiece *piece = pieces->pdata[i];

      for (guint p = piece->parts->len; p-- > 0;)
        if (suits (piece->parts->pdata[p]) && fb_instrument_contains (piece->parts->pdata[p], point))
          return (FbPartKey){ piece->id, p };
    }
  return (FbPartKey){ 0 };
}

/* ---- The model ---- */

static void
name_widget (FbPanelView *self)
{
  const FbItem *panel = fb_panel_scene_get_panel (self->scene);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  !panel        ? _ ("Panel")
                                  : panel->desc ? panel->desc
                                                : panel->name,
                                  -1);
}

static void
update (FbSurface *surface, const FbChanges *changes)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);

  fb_panel_scene_update (self->scene);
  fb_panel_view_follow (self);
  name_widget (self);
  if (!fb_rect_equal (self->drawn_edge, fb_panel_scene_get_edge (self->scene)))
    fb_surface_refit (surface);
}

static void
stop_operating (FbPanelView *self)
{
  fb_panel_view_let_go (self);
  fb_surface_show_refusal (FB_SURFACE (self), NULL, (FbPoint){ 0, 0 });
  if (self->prompt)
    gtk_popover_popdown (GTK_POPOVER (self->prompt));
  self->outlined = self->hovered = self->entered = 0;
  self->draws_pipe = FALSE;

  /* A tooltip stays up until it is asked for again. */
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), FALSE);
  gtk_widget_trigger_tooltip_query (GTK_WIDGET (self));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

void
fb_panel_view_set_session (FbPanelView *self, FbSession *session)
{
  g_return_if_fail (FB_IS_PANEL_VIEW (self));

  stop_operating (self);
  fb_surface_set_session (FB_SURFACE (self), NULL);
  fb_panel_view_stop_watching (self);
  g_clear_pointer (&self->ghost, fb_instrument_free);
  g_clear_pointer (&self->picture, fb_panel_picture_free);
  g_clear_pointer (&self->scene, fb_panel_scene_free);
  fb_panel_view_renew_controls (self);
  if (!session)
    return;

  self->scene = fb_panel_scene_new (fb_session_get_model (session), self->panel);
  self->picture = fb_panel_picture_new ();
  fb_surface_set_session (FB_SURFACE (self), session);
  fb_panel_view_start_watching (self, session);
  name_widget (self);
  fb_surface_refit (FB_SURFACE (self));
}

void
fb_panel_view_set_panel (FbPanelView *self, FbId panel)
{
  g_autoptr (FbSession) session = NULL;

  if (panel == self->panel)
    return;
  self->panel = panel;
  fb_surface_set_container (FB_SURFACE (self), panel);
  if (g_set_object (&session, fb_surface_get_session (FB_SURFACE (self))))
    fb_panel_view_set_session (self, session);
}

FbId
fb_panel_view_get_panel (FbPanelView *self)
{
  return self->panel;
}

void
fb_panel_view_set_mode (FbPanelView *self, FbPanelMode mode)
{
  static const FbReach REACHES[] = {
    [FB_PANEL_EDIT] = FB_REACH_EDIT, [FB_PANEL_TRY] = FB_REACH_LOOK, [FB_PANEL_OPERATE] = FB_REACH_NONE
  };

  if (mode == self->mode)
    return;
  stop_operating (self);
  self->mode = mode;
  fb_surface_set_reach (FB_SURFACE (self), REACHES[mode]);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panel.show-overview", FALSE);
  fb_panel_view_renew_controls (self);
  fb_surface_invalidate (FB_SURFACE (self), NULL);
}

/* ---- What the surface asks ---- */

static FbId
pick (FbSurface *surface, FbPoint point)
{
  const FbPiece *piece = FB_PANEL_VIEW (surface)->mode == FB_PANEL_EDIT
                             ? fb_panel_scene_pick (scene_of (surface), point, FALSE)
                             : NULL;

  return piece ? piece->id : 0;
}

/* The box of a bent pipe covers much that is not meant, so a band must go round it. */
static void
find (FbSurface *surface, FbRect area, GArray *ids)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene_of (surface));

  for (guint i = 0; i < pieces->len; i++)
    {
      const FbPiece *piece = pieces->pdata[i];

      if (!piece->is_locked &&
          (fb_piece_is_pipe (piece) ? fb_rect_encloses (fb_rect_grow (area, FB_GRID_STEP), get_bounds (piece))
                                    : fb_rect_meets (area, get_bounds (piece))))
        g_array_append_val (ids, piece->id);
    }
}

static gboolean
measure (FbSurface *surface, FbId id, FbPlacement *placement)
{
  const FbPiece *piece = scene_of (surface) ? fb_panel_scene_get (scene_of (surface), id) : NULL;

  if (piece)
    *placement =
        (FbPlacement){ { piece->place.box.x, piece->place.box.y },
                       get_bounds (piece),
                       get_bounds (piece),
                       .is_locked = piece->is_locked,
                       .leader = piece->leader != FB_PANEL_VIEW (surface)->entered ? piece->leader : 0 };
  return piece != NULL;
}

static void
list_group (FbSurface *surface, FbId leader, GArray *ids)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene_of (surface));

  for (guint i = 0; i < pieces->len; i++)
    if (((FbPiece *) pieces->pdata[i])->leader == leader)
      g_array_append_val (ids, ((FbPiece *) pieces->pdata[i])->id);
}

static FbRect
get_extent (FbSurface *surface)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene_of (surface));
  FbRect extent = fb_panel_scene_get_edge (scene_of (surface));

  for (guint i = 0; FB_PANEL_VIEW (surface)->mode != FB_PANEL_OPERATE && i < pieces->len; i++)
    extent = fb_rect_union (extent, get_bounds (pieces->pdata[i]));
  return extent;
}

static FbPoint
find_room (FbSurface *surface, FbRect wanted)
{
  return fb_panel_scene_find_room (scene_of (surface), wanted);
}

static void
hold (FbSurface *surface, FbId id, FbPoint origin)
{
  const FbPiece *piece = fb_panel_scene_get (scene_of (surface), id);
  FbPanelPlace place;

  if (!piece)
    return;
  place = piece->place;
  place.box.x = origin.x;
  place.box.y = origin.y;
  fb_panel_scene_tow (scene_of (surface), id, place, fb_surface_get_selection (surface));
}

static void
release (FbSurface *surface)
{
  fb_panel_scene_release (scene_of (surface));
  fb_panel_view_follow (FB_PANEL_VIEW (surface));
}

static gboolean
drop (FbSurface *surface, FbId id, FbPoint point, FbDraft *draft)
{
  return FALSE;
}

static void
complete_move (FbSurface *surface, FbDraft *draft)
{
  fb_append_towed (draft->text, scene_of (surface));
}

static char *
dup_dragged_tag (FbSurface *surface, FbId id)
{
  const FbPiece *piece = fb_panel_scene_get (scene_of (surface), id);
  char *tag = NULL;

  for (guint i = 0; piece && !tag && i < piece->parts->len; i++)
    tag = fb_panel_view_dup_tag (FB_PANEL_VIEW (surface), piece->parts->pdata[i]);
  return tag;
}

/* ---- What the window asks ---- */

GArray *
fb_panel_view_dup_selection (FbPanelView *self)
{
  return fb_surface_dup_selection (FB_SURFACE (self));
}

void
fb_panel_view_reveal (FbPanelView *self, FbId id)
{
  const FbPiece *piece = self->scene ? fb_panel_scene_get (self->scene, id) : NULL;

  if (!piece)
    return;
  if (self->mode != FB_PANEL_OPERATE)
    fb_surface_show (FB_SURFACE (self), get_bounds (piece), LEAST_REVEALED_ZOOM);
  self->entered = piece->leader;
  if (self->mode == FB_PANEL_EDIT)
    fb_surface_select (FB_SURFACE (self), &id, 1);
  else
    self->outlined = id;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_panel_view_add (FbPanelView *self, const char *type)
{
  FbSurface *surface = FB_SURFACE (self);

  fb_panel_view_add_at (self, type, NULL,
                        fb_rect_centre (fb_viewport_get_area (fb_surface_get_viewport (surface))), TRUE);
}

gboolean
fb_panel_view_locate (FbPanelView *self, const char *name, graphene_rect_t *bounds)
{
  const FbItem *item = self->scene ? fb_model_find (fb_panel_scene_get_model (self->scene), name) : NULL;
  const FbPiece *piece = item ? fb_panel_scene_get (self->scene, item->id) : NULL;
  FbRect rect;

  if (!piece && (!item || item->id != self->panel))
    return FALSE;
  rect = fb_viewport_to_widget (fb_surface_get_viewport (FB_SURFACE (self)),
                                piece ? get_bounds (piece) : fb_panel_scene_get_edge (self->scene));
  graphene_rect_init (bounds, (float) rect.x, (float) rect.y, (float) rect.width, (float) rect.height);
  return TRUE;
}

/* ---- Type ---- */

static void
fb_panel_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (fb_panel_view_parent_class)->size_allocate (widget, width, height, baseline);
  fb_panel_view_place_controls (FB_PANEL_VIEW (widget));
}

static gboolean
fb_panel_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  FbPanelView *self = FB_PANEL_VIEW (widget);

  if (self->controls->len == 0 || direction > GTK_DIR_TAB_BACKWARD || fb_surface_is_busy (FB_SURFACE (self)))
    return GTK_WIDGET_CLASS (fb_panel_view_parent_class)->focus (widget, direction);
  return fb_panel_view_tab (self, direction == GTK_DIR_TAB_FORWARD ? 1 : -1);
}

static void
on_window_activity (FbPanelView *self)
{
  if (!gtk_window_is_active (GTK_WINDOW (self->root)))
    fb_panel_view_let_go (self);
}

static void
fb_panel_view_map (GtkWidget *widget)
{
  FbPanelView *self = FB_PANEL_VIEW (widget);

  GTK_WIDGET_CLASS (fb_panel_view_parent_class)->map (widget);
  self->root = gtk_widget_get_root (widget);
  g_signal_connect_swapped (self->root, "notify::is-active", G_CALLBACK (on_window_activity), self);
  fb_panel_view_update_blinker (self);
}

static void
fb_panel_view_unmap (GtkWidget *widget)
{
  FbPanelView *self = FB_PANEL_VIEW (widget);

  fb_panel_view_let_go (self);
  g_signal_handlers_disconnect_by_func (self->root, on_window_activity, self);
  GTK_WIDGET_CLASS (fb_panel_view_parent_class)->unmap (widget);
  fb_panel_view_update_blinker (self);
}

static void
fb_panel_view_dispose (GObject *object)
{
  FbPanelView *self = FB_PANEL_VIEW (object);

  g_clear_weak_pointer (&self->prompt);
  fb_panel_view_set_session (self, NULL);
  G_OBJECT_CLASS (fb_panel_view_parent_class)->dispose (object);
}

static void
fb_panel_view_finalize (GObject *object)
{
  g_ptr_array_unref (FB_PANEL_VIEW (object)->controls);
  G_OBJECT_CLASS (fb_panel_view_parent_class)->finalize (object);
}

static void
fb_panel_view_class_init (FbPanelViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  FbSurfaceClass *surface_class = FB_SURFACE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_panel_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_panel_view_finalize;
  widget_class->size_allocate = fb_panel_view_size_allocate;
  widget_class->focus = fb_panel_view_focus;
  widget_class->map = fb_panel_view_map;
  widget_class->unmap = fb_panel_view_unmap;
  widget_class->query_tooltip = fb_panel_view_query_tooltip;

  surface_class->always_fits = TRUE;
  surface_class->update = update;
  surface_class->pick = pick;
  surface_class->find = find;
  surface_class->measure = measure;
  surface_class->list_group = list_group;
  surface_class->get_extent = get_extent;
  surface_class->find_room = find_room;
  surface_class->hold = hold;
  surface_class->release = release;
  surface_class->drop = drop;
  surface_class->complete_move = complete_move;
  surface_class->dup_dragged_tag = dup_dragged_tag;
  surface_class->create_menu = fb_panel_view_create_menu;
  fb_panel_view_install_painting (surface_class);
  fb_panel_view_install_tools (surface_class);
  fb_panel_view_install_actions (klass);
  gtk_widget_class_set_css_name (widget_class, "panelview");
}

static void
fb_panel_view_init (FbPanelView *self)
{
  self->controls = g_ptr_array_new ();

  /* A panel fits the view, so it needs no map. */
  g_object_set (self, "show-overview", FALSE, "has-tooltip", TRUE, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panel.show-overview", FALSE);
  fb_panel_view_add_controllers (self);
  fb_panel_view_add_drag_and_drop (self);
}
