#include "canvas/fb-surface-private.h"

#include "canvas/fb-peers.h"

#include <adwaita.h>

#define LEAST_FIT 0.35
#define SELECTION_GLOW 8

enum
{
  PROP_SHOW_OVERVIEW = 1,
};

enum
{
  SELECTION_CHANGED,
  ITEM_ACTIVATED,
  REFUSED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbSurface, fb_surface, GTK_TYPE_WIDGET)

FbSurfacePrivate *
fb_surface_get_private (FbSurface *self)
{
  return fb_surface_get_instance_private (self);
}

/* ---- Selection ---- */

GHashTable *
fb_surface_get_selection (FbSurface *self)
{
  return fb_surface_get_private (self)->selection;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  FbId one = *(const FbId *) a, other = *(const FbId *) b;

  return (one > other) - (one < other);
}

GArray *
fb_surface_dup_selection (FbSurface *self)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, fb_surface_get_selection (self));
  while (g_hash_table_iter_next (&iter, &id, NULL))
    g_array_append_vals (ids, &(FbId){ GPOINTER_TO_UINT (id) }, 1);
  g_array_sort (ids, compare_ids);
  return ids;
}

/* Has those of @ids drawn again that are not among @others. Returns whether there are any. */
static gboolean
invalidate_difference (FbSurface *self, GHashTable *ids, GHashTable *others)
{
  FbRect area = { 0 };
  gboolean differs = FALSE;
  FbPlacement placement;
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    if (!g_hash_table_contains (others, id))
      {
        differs = TRUE;
        if (fb_surface_measure (self, GPOINTER_TO_UINT (id), &placement))
          area = fb_rect_union (area, fb_rect_grow (placement.body, SELECTION_GLOW));
      }
  if (!fb_rect_is_empty (area))
    fb_surface_invalidate (self, &area);
  return differs;
}

static void
add_to_selection (FbSurface *self, FbId id)
{
  GHashTable *selection = fb_surface_get_selection (self);
  g_autoptr (GArray) group = NULL;
  FbPlacement placement;

  if (!fb_surface_measure (self, id, &placement) || !g_hash_table_add (selection, GUINT_TO_POINTER (id)) ||
      !placement.leader)
    return;
  group = g_array_new (FALSE, FALSE, sizeof (FbId));
  FB_SURFACE_GET_CLASS (self)->list_group (self, placement.leader, group);
  for (guint i = 0; i < group->len; i++)
    g_hash_table_add (selection, GUINT_TO_POINTER (g_array_index (group, FbId, i)));
}

void
fb_surface_select (FbSurface *self, const FbId *ids, guint n_ids)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GHashTable) old = priv->selection;
  gboolean grew, shrank;

  priv->selection = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n_ids; i++)
    add_to_selection (self, ids[i]);

  grew = invalidate_difference (self, priv->selection, old);
  shrank = invalidate_difference (self, old, priv->selection);
  if (!grew && !shrank)
    return;
  priv->nudged = FALSE;
  FB_SURFACE_GET_CLASS (self)->deselect (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

FbRect
fb_surface_measure_all (FbSurface *self, const FbId *ids, guint n_ids, FbPoint *corner)
{
  FbPlacement placement;
  FbRect all = { 0 };

  *corner = (FbPoint){ INFINITY, INFINITY };
  for (guint i = 0; i < n_ids; i++)
    if (fb_surface_measure (self, ids[i], &placement))
      {
        *corner = (FbPoint){ MIN (corner->x, placement.origin.x), MIN (corner->y, placement.origin.y) };
        all = fb_rect_union (all, placement.bounds);
      }
  return all;
}

/* ---- Session ---- */

static void
on_model_changed (FbSurface *self, const FbChanges *changes)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GArray) selected = fb_surface_dup_selection (self);

  FB_SURFACE_GET_CLASS (self)->update (self, changes);
  if (priv->gesture == FB_GESTURE_MOVE && priv->dragged)
    fb_surface_hold_movers (self);
  fb_surface_select (self, (FbId *) selected->data, selected->len);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_peers_changed (FbSurface *self)
{
  if (fb_surface_get_private (self)->reach != FB_REACH_NONE)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_set_session (FbSurface *self, FbSession *session)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (priv->session)
    {
      fb_surface_cancel_gesture (self);
      g_signal_handlers_disconnect_by_data (priv->session, self);
      fb_surface_select (self, NULL, 0);
    }

  g_set_object (&priv->session, session);
  fb_surface_show_refusal (self, NULL, (FbPoint){ 0, 0 });
  fb_surface_invalidate (self, NULL);
  if (!session)
    return;

  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  g_signal_connect_swapped (session, "peers-changed", G_CALLBACK (on_peers_changed), self);
  priv->viewport.fitted = TRUE;
  priv->least_fit = FB_SURFACE_GET_CLASS (self)->always_fits ? 0 : LEAST_FIT;
}

FbSession *
fb_surface_get_session (FbSurface *self)
{
  return fb_surface_get_private (self)->session;
}

void
fb_surface_set_container (FbSurface *self, FbId container)
{
  fb_surface_get_private (self)->container = container;
}

/* ---- Viewport ---- */

const FbViewport *
fb_surface_get_viewport (FbSurface *self)
{
  return &fb_surface_get_private (self)->viewport;
}

void
fb_surface_fit (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (!priv->session || priv->viewport.width == 0)
    return;
  if (priv->reach == FB_REACH_NONE)
    fb_viewport_fill (&priv->viewport, FB_SURFACE_GET_CLASS (self)->get_extent (self));
  else if (!fb_viewport_fit (&priv->viewport, FB_SURFACE_GET_CLASS (self)->get_extent (self),
                             priv->least_fit) &&
           priv->offers_overview)
    g_object_set (self, "show-overview", TRUE, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_refit (FbSurface *self)
{
  if (fb_surface_get_viewport (self)->fitted)
    fb_surface_fit (self);
}

void
fb_surface_zoom (FbSurface *self, double zoom)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint middle = { priv->viewport.width / 2.0, priv->viewport.height / 2.0 };

  fb_viewport_zoom (&priv->viewport, zoom, priv->has_pointer ? priv->pointer : middle);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_show (FbSurface *self, FbRect rect, double least_zoom)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  priv->wanted = priv->viewport.width == 0 ? rect : (FbRect){ 0 };
  priv->wanted_zoom = least_zoom;
  if (priv->viewport.width > 0)
    fb_viewport_show (&priv->viewport, rect, least_zoom);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_reveal (FbSurface *self, FbRect rect)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (priv->viewport.width > 0)
    fb_viewport_reveal (&priv->viewport, rect, priv->least_fit);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

FbPoint
fb_surface_get_spot (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint spot = priv->has_pointer ? fb_surface_get_pointer (self)
                                   : fb_rect_centre (fb_viewport_get_area (&priv->viewport));

  return (FbPoint){ fb_snap (spot.x), fb_snap (spot.y) };
}

gboolean
fb_surface_has_pointer (FbSurface *self)
{
  return fb_surface_get_private (self)->has_pointer;
}

FbPoint
fb_surface_get_pointer (FbSurface *self)
{
  return fb_viewport_to_sheet (fb_surface_get_viewport (self), fb_surface_get_private (self)->pointer);
}

FbPoint
fb_surface_get_press (FbSurface *self)
{
  return fb_surface_get_private (self)->press;
}

/* ---- Drawing ---- */

const FbTheme *
fb_surface_get_theme (FbSurface *self)
{
  return fb_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

void
fb_surface_invalidate (FbSurface *self, const FbRect *area)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  fb_tiles_invalidate (priv->tiles, area);
  if (priv->overview)
    fb_overview_invalidate (priv->overview, area);
  if (!area)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

FbPainter
fb_surface_begin_paint (FbSurface *self, GtkSnapshot *snapshot, FbRect area)
{
  const FbViewport *viewport = fb_surface_get_viewport (self);
  FbRect pixels = fb_rect_grow (fb_viewport_to_widget (viewport, area), 1);
  FbPainter painter = { NULL, fb_surface_get_theme (self), viewport->zoom,
                        viewport->zoom * gtk_widget_get_scale_factor (GTK_WIDGET (self)) };
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (pixels.x, pixels.y, pixels.width, pixels.height);

  graphene_rect_round_extents (&bounds, &bounds);
  graphene_rect_intersection (&bounds, &GRAPHENE_RECT_INIT (0, 0, viewport->width, viewport->height),
                              &bounds);

  painter.cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (painter.cr, -viewport->scroll.x, -viewport->scroll.y);
  cairo_scale (painter.cr, viewport->zoom, viewport->zoom);
  return painter;
}

void
fb_surface_write (FbSurface *self, GtkSnapshot *snapshot, FbColour colour, const char *text, FbFont font,
                  FbRect box, FbAlign align)
{
  fb_sprites_write (fb_surface_get_private (self)->sprites, snapshot, colour, text, font, box, align);
}

static void
draw_map (gpointer self, const FbPainter *painter, FbRect area)
{
  FB_SURFACE_GET_CLASS (self)->draw (self, painter, area);
}

static void
draw_tile (gpointer self, const FbPainter *painter, FbRect area)
{
  if (!FB_SURFACE_GET_CLASS (self)->draws_paper)
    fb_painter_draw_paper (painter, area);
  FB_SURFACE_GET_CLASS (self)->draw (self, painter, area);
}

static void
fb_surface_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FbSurface *self = FB_SURFACE (widget);
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  int scale = gtk_widget_get_scale_factor (widget);

  if (!priv->session)
    return;

  FB_SURFACE_GET_CLASS (self)->prepare (self, fb_tiles_get_area (&priv->viewport));
  fb_tiles_snapshot (priv->tiles, snapshot, &priv->viewport, fb_surface_get_theme (self), scale);
  fb_sprites_begin_frame (priv->sprites, &priv->viewport, scale);
  FB_SURFACE_GET_CLASS (self)->overlay (self, snapshot);
  if (priv->reach != FB_REACH_NONE)
    fb_peers_paint_selections (self, snapshot);
  fb_surface_paint_grips (self, snapshot);
  if (priv->refusal)
    fb_surface_paint_callout (self, snapshot, priv->refusal, priv->refusal_at, TRUE);

  if ((priv->gesture == FB_GESTURE_BAND || priv->gesture == FB_GESTURE_RESIZE) && priv->dragged)
    {
      FbPainter painter =
          fb_surface_begin_paint (self, snapshot, fb_rect_grow (priv->band, 2 / priv->viewport.zoom));

      fb_painter_set_line (&painter, painter.theme->accent, 0);
      fb_painter_add_box (&painter, priv->band, 0);
      fb_painter_finish (&painter, painter.theme->accent_wash, painter.theme->accent);
      cairo_destroy (painter.cr);
    }

  if (priv->overview)
    fb_overview_snapshot (priv->overview, snapshot, &priv->viewport,
                          FB_SURFACE_GET_CLASS (self)->get_extent (self), fb_surface_get_theme (self), scale);
}

/* ---- Widget ---- */

static void
fb_surface_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FbSurface *self = FB_SURFACE (widget);
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (priv->viewport.width != width || priv->viewport.height != height)
    {
      priv->viewport.width = width;
      priv->viewport.height = height;
      fb_surface_refit (self);
    }
  if (!fb_rect_is_empty (priv->wanted))
    fb_surface_show (self, priv->wanted, priv->wanted_zoom);
  if (priv->popover)
    gtk_popover_present (GTK_POPOVER (priv->popover));
}

static void
fb_surface_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, fb_surface_get_private (FB_SURFACE (object))->overview != NULL);
}

static void
fb_surface_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FbSurfacePrivate *priv = fb_surface_get_private (FB_SURFACE (object));

  priv->offers_overview = FALSE;
  g_clear_pointer (&priv->overview, fb_overview_free);
  if (g_value_get_boolean (value))
    priv->overview = fb_overview_new (draw_map, object);
  gtk_widget_queue_draw (GTK_WIDGET (object));
}

static void
fb_surface_dispose (GObject *object)
{
  FbSurface *self = FB_SURFACE (object);

  fb_surface_set_session (self, NULL);
  g_clear_pointer (&fb_surface_get_private (self)->popover, gtk_widget_unparent);
  G_OBJECT_CLASS (fb_surface_parent_class)->dispose (object);
}

static void
fb_surface_finalize (GObject *object)
{
  FbSurfacePrivate *priv = fb_surface_get_private (FB_SURFACE (object));

  fb_tiles_free (priv->tiles);
  g_hash_table_unref (priv->selection);
  fb_sprites_free (priv->sprites);
  g_clear_pointer (&priv->overview, fb_overview_free);
  G_OBJECT_CLASS (fb_surface_parent_class)->finalize (object);
}

static void
fb_surface_class_init (FbSurfaceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = fb_surface_get_property;
  object_class->set_property = fb_surface_set_property;
  object_class->dispose = fb_surface_dispose;
  object_class->finalize = fb_surface_finalize;
  widget_class->snapshot = fb_surface_snapshot;
  widget_class->size_allocate = fb_surface_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  g_object_class_install_property (
      object_class, PROP_SHOW_OVERVIEW,
      g_param_spec_boolean ("show-overview", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  signals[SELECTION_CHANGED] = g_signal_new ("selection-changed", FB_TYPE_SURFACE, G_SIGNAL_RUN_LAST, 0, NULL,
                                             NULL, NULL, G_TYPE_NONE, 0);
  signals[ITEM_ACTIVATED] = g_signal_new ("item-activated", FB_TYPE_SURFACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                          NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[REFUSED] = g_signal_new ("refused", FB_TYPE_SURFACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
fb_surface_init (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  priv->viewport = (FbViewport){ .zoom = 1, .fitted = TRUE };
  priv->tiles = fb_tiles_new (draw_tile, self);
  priv->selection = g_hash_table_new (NULL, NULL);
  priv->sprites = fb_sprites_new ();
  priv->offers_overview = TRUE;

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  fb_surface_add_controllers (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
