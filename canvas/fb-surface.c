#include "canvas/fb-surface-private.h"

#include <adwaita.h>

enum
{
  SELECTION_CHANGED,
  ITEM_ACTIVATED,
  REFUSED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbSurface, fb_surface, GTK_TYPE_WIDGET)

typedef struct
{
  FbSurface *self;
  GStrv names;
} Submission;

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

void
fb_surface_select (FbSurface *self, const FbId *ids, guint n_ids)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GHashTable) old = priv->selection;
  gboolean grown = FALSE;
  FbPoint origin;
  FbRect bounds;

  priv->selection = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n_ids; i++)
    if (FB_SURFACE_GET_CLASS (self)->measure (self, ids[i], &origin, &bounds))
      {
        g_hash_table_add (priv->selection, GUINT_TO_POINTER (ids[i]));
        grown |= !g_hash_table_contains (old, GUINT_TO_POINTER (ids[i]));
      }

  if (!grown && g_hash_table_size (old) == g_hash_table_size (priv->selection))
    return;
  fb_surface_invalidate (self, NULL);
  FB_SURFACE_GET_CLASS (self)->deselect (self);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

/* ---- Session ---- */

static void
on_model_changed (FbSurface *self, const FbChanges *changes)
{
  g_autoptr (GArray) selected = fb_surface_dup_selection (self);

  FB_SURFACE_GET_CLASS (self)->update (self, changes);
  fb_surface_select (self, (FbId *) selected->data, selected->len);
  fb_surface_invalidate (self, NULL);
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
  fb_surface_invalidate (self, NULL);
  if (!session)
    return;

  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
  priv->viewport.fitted = TRUE;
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

gboolean
fb_surface_finish_submit (FbSurface *self, GObject *session, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  gboolean current = FB_SESSION (session) == fb_surface_get_session (self);

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error) && current)
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  return current && !error;
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autofree Submission *submission = user_data;
  g_autoptr (FbSurface) self = submission->self;
  g_auto (GStrv) names = submission->names;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  FbRect all = { 0 }, bounds;
  FbPoint origin;

  if (!fb_surface_finish_submit (self, session, result) || !names)
    return;

  for (int i = 0; names[i]; i++)
    {
      const FbItem *item = fb_model_find (fb_session_get_model (FB_SESSION (session)), names[i]);

      if (item && FB_SURFACE_GET_CLASS (self)->measure (self, item->id, &origin, &bounds))
        {
          g_array_append_val (ids, item->id);
          all = fb_rect_union (all, bounds);
        }
    }
  fb_surface_select (self, (FbId *) ids->data, ids->len);

  if (ids->len > 0 &&
      !fb_rect_contains (fb_viewport_get_area (fb_surface_get_viewport (self)), fb_rect_centre (all)))
    fb_surface_show (self, all, FB_LEAST_ZOOM);
}

void
fb_surface_submit (FbSurface *self, const char *text, const char *const *names)
{
  Submission *submission;

  if (!fb_surface_get_session (self) || !*text)
    return;

  submission = g_new (Submission, 1);
  *submission = (Submission){ g_object_ref (self), g_strdupv ((char **) names) };
  fb_session_submit (fb_surface_get_session (self), text, FB_SUBMIT_NONE, on_submitted, submission);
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
  if (!fb_surface_get_session (self))
    return;
  fb_viewport_fit (&fb_surface_get_private (self)->viewport, FB_SURFACE_GET_CLASS (self)->get_extent (self));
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
  fb_viewport_show (&fb_surface_get_private (self)->viewport, rect, least_zoom);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

FbPoint
fb_surface_get_spot (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint spot = priv->has_pointer ? fb_viewport_to_sheet (&priv->viewport, priv->pointer)
                                   : fb_rect_centre (fb_viewport_get_area (&priv->viewport));

  return (FbPoint){ fb_snap (spot.x), fb_snap (spot.y) };
}

FbPoint
fb_surface_get_press (FbSurface *self)
{
  return fb_surface_get_private (self)->press;
}

void
fb_surface_pop_up (FbSurface *self, GMenuModel *menu, FbPoint point)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbRect at = fb_viewport_to_widget (&priv->viewport, (FbRect){ point.x, point.y });

  g_clear_pointer (&priv->popover, gtk_widget_unparent);
  priv->popover = gtk_popover_menu_new_from_model (menu);
  gtk_widget_set_parent (priv->popover, GTK_WIDGET (self));
  gtk_widget_set_halign (priv->popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (priv->popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (priv->popover), &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (priv->popover));
}

/* ---- Drawing ---- */

static const FbTheme *
get_theme (void)
{
  return fb_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

void
fb_surface_invalidate (FbSurface *self, const FbRect *area)
{
  fb_tiles_invalidate (fb_surface_get_private (self)->tiles, area);
  if (!area)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

FbPainter
fb_surface_begin_paint (FbSurface *self, GtkSnapshot *snapshot, FbRect area)
{
  const FbViewport *viewport = fb_surface_get_viewport (self);
  FbRect pixels = fb_rect_grow (fb_viewport_to_widget (viewport, area), 1);
  FbPainter painter = { NULL, get_theme (), viewport->zoom,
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

static void
draw_tile (gpointer self, const FbPainter *painter, FbRect area)
{
  fb_painter_draw_paper (painter, area);
  FB_SURFACE_GET_CLASS (self)->draw (self, painter, area);
}

static void
fb_surface_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FbSurface *self = FB_SURFACE (widget);
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (!priv->session)
    return;

  FB_SURFACE_GET_CLASS (self)->prepare (self, fb_tiles_get_area (&priv->viewport));
  fb_tiles_snapshot (priv->tiles, snapshot, &priv->viewport, get_theme (),
                     gtk_widget_get_scale_factor (widget));
  FB_SURFACE_GET_CLASS (self)->overlay (self, snapshot);

  if (priv->gesture == FB_GESTURE_BAND && priv->dragged)
    {
      FbPainter painter =
          fb_surface_begin_paint (self, snapshot, fb_rect_grow (priv->band, 2 / priv->viewport.zoom));

      fb_painter_set_line (&painter, painter.theme->accent, 0);
      fb_painter_add_box (&painter, priv->band, 0);
      fb_painter_finish (&painter, painter.theme->accent_wash, painter.theme->accent);
      cairo_destroy (painter.cr);
    }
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
  if (priv->popover)
    gtk_popover_present (GTK_POPOVER (priv->popover));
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
  g_array_unref (priv->movers);
  G_OBJECT_CLASS (fb_surface_parent_class)->finalize (object);
}

static void
fb_surface_class_init (FbSurfaceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = fb_surface_dispose;
  object_class->finalize = fb_surface_finalize;
  widget_class->snapshot = fb_surface_snapshot;
  widget_class->size_allocate = fb_surface_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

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
  priv->movers = g_array_new (FALSE, FALSE, sizeof (FbMover));

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  fb_surface_add_controllers (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
