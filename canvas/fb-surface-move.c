/* Items are shown at their new place at once, and stay there until the engine has answered. */
#include "canvas/fb-position.h"
#include "canvas/fb-surface-private.h"

static FbPoint
destination (const FbMover *mover, FbPoint shift)
{
  return (FbPoint){ mover->origin.x + shift.x, mover->origin.y + shift.y };
}

static void
release_if_idle (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (!priv->session || priv->moves_in_flight > 0 || priv->movers->len > 0)
    return;
  FB_SURFACE_GET_CLASS (self)->release (self);
  fb_surface_invalidate (self, NULL);
}

void
fb_surface_begin_move (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  FbRect bounds;

  priv->shift = (FbPoint){ 0, 0 };
  for (guint i = 0; i < ids->len; i++)
    {
      FbMover mover = { g_array_index (ids, FbId, i) };

      if (FB_SURFACE_GET_CLASS (self)->measure (self, mover.id, &mover.origin, &bounds))
        g_array_append_val (priv->movers, mover);
    }
}

void
fb_surface_shift_move (FbSurface *self, FbPoint shift)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  shift = (FbPoint){ fb_snap (shift.x), fb_snap (shift.y) };
  if (fb_point_equal (shift, priv->shift))
    return;

  priv->shift = shift;
  for (guint i = 0; i < priv->movers->len; i++)
    {
      const FbMover *mover = &g_array_index (priv->movers, FbMover, i);

      FB_SURFACE_GET_CLASS (self)->hold (self, mover->id, destination (mover, shift));
    }
  fb_surface_invalidate (self, NULL);
}

static void
on_moved (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbSurface) self = user_data;

  fb_surface_finish_submit (self, session, result);
  fb_surface_get_private (self)->moves_in_flight--;
  release_if_idle (self);
}

void
fb_surface_end_move (FbSurface *self, gboolean apply)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!apply)
    fb_surface_shift_move (self, (FbPoint){ 0, 0 });

  for (guint i = 0; i < priv->movers->len && (priv->shift.x != 0 || priv->shift.y != 0); i++)
    {
      const FbMover *mover = &g_array_index (priv->movers, FbMover, i);
      const FbItem *item = fb_model_get (fb_session_get_model (priv->session), mover->id);

      if (item)
        fb_append_move (text, item->name, destination (mover, priv->shift));
    }
  g_array_set_size (priv->movers, 0);

  if (text->len > 0)
    {
      priv->moves_in_flight++;
      fb_session_submit (priv->session, text->str, FB_SUBMIT_NONE, on_moved, g_object_ref (self));
    }
  release_if_idle (self);
}
