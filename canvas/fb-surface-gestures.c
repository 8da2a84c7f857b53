/* What a drag does on a surface. */
#include "canvas/fb-drag.h"
#include "canvas/fb-surface-private.h"

#define EDGE 12               /* pixels within the view at which a drag starts to scroll it */
#define EDGE_DELAY_US 300000  /* so that passing through does not */
#define EDGE_SCROLL_RATE 0.15 /* of the way past that line, each frame */
#define EDGE_SCROLL_MOST 8

void
fb_surface_update_cursor (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint point = fb_viewport_to_sheet (&priv->viewport, priv->pointer);
  const char *name = NULL;
  FbId id;
  int grip;

  if (priv->gesture == FB_GESTURE_PAN)
    name = "grabbing";
  else if (priv->gesture != FB_GESTURE_NONE || !priv->session)
    return;
  else if (priv->space_held || (priv->overview && fb_overview_contains (priv->overview, priv->pointer)))
    name = "grab";
  else if ((grip = fb_surface_find_grip (self, point, &id)) >= 0)
    name = grip % 2 ? "nesw-resize" : "nwse-resize";
  else
    name = FB_SURFACE_GET_CLASS (self)->hover (self, point);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

static FbId
get_leader (FbSurface *self, FbId id)
{
  FbPlacement placement;

  return fb_surface_measure (self, id, &placement) && placement.leader ? placement.leader : id;
}

static void
toggle (FbSurface *self, FbId id)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  FbId leader = get_leader (self, id);

  if (!fb_surface_is_selected (self, id))
    g_array_append_val (ids, id);
  else
    for (guint i = ids->len; i-- > 0;)
      if (get_leader (self, g_array_index (ids, FbId, i)) == leader)
        g_array_remove_index_fast (ids, i);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

static FbSurfaceGesture
begin_selecting (FbSurface *self, gboolean extend)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbId id = FB_SURFACE_GET_CLASS (self)->pick (self, priv->press);

  if (!id)
    {
      if (!extend)
        fb_surface_select (self, NULL, 0);
      priv->kept = fb_surface_dup_selection (self);
      return FB_GESTURE_BAND;
    }

  priv->sole = extend ? 0 : id;
  if (extend)
    toggle (self, id);
  else if (!fb_surface_is_selected (self, id))
    fb_surface_select (self, &id, 1);
  else /* Whoever shows the selection may have turned to something else since. */
    g_signal_emit_by_name (self, "selection-changed");

  if (!fb_surface_is_selected (self, id) || !fb_surface_edits (self))
    return FB_GESTURE_NONE;
  fb_surface_begin_move (self);
  return FB_GESTURE_MOVE;
}

static FbSurfaceGesture
choose_gesture (FbSurface *self, gboolean extends)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPress press;

  if (priv->overview && fb_overview_contains (priv->overview, priv->pointer))
    return FB_GESTURE_OVERVIEW;
  if ((priv->grip = fb_surface_find_grip (self, priv->press, &priv->resized)) >= 0)
    return FB_GESTURE_RESIZE;

  press = FB_SURFACE_GET_CLASS (self)->press (self, priv->press);
  if (press == FB_PRESS_SELECTS)
    return begin_selecting (self, extends);
  return press == FB_PRESS_STARTS_TOOL ? FB_GESTURE_TOOL : FB_GESTURE_NONE;
}

void
fb_surface_begin_gesture (FbSurface *self, gboolean pans, gboolean extends)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  priv->viewport_at_press = priv->viewport;
  priv->gesture = pans ? FB_GESTURE_PAN : choose_gesture (self, extends);
  priv->dragged = priv->gesture == FB_GESTURE_OVERVIEW;
  fb_surface_follow_pointer (self);
  fb_surface_update_cursor (self);
}

static void
stretch_band (FbSurface *self, FbPoint point)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GArray) ids = g_array_copy (priv->kept);

  priv->band = fb_rect_around (priv->press, point, 0.01);
  FB_SURFACE_GET_CLASS (self)->find (self, priv->band, ids);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

/* While the pointer is over another view that takes tags, all here is as it was at the press. */
static void
offer_tag (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autofree char *before = g_steal_pointer (&priv->offered);

  if (((priv->gesture == FB_GESTURE_MOVE && priv->sole) || priv->gesture == FB_GESTURE_TOOL) &&
      fb_drag_find_target (GTK_WIDGET (self), priv->pointer.x, priv->pointer.y, FB_TYPE_TAG_DRAG))
    priv->offered = FB_SURFACE_GET_CLASS (self)->dup_dragged_tag (
        self, priv->gesture == FB_GESTURE_MOVE ? priv->sole : 0);

  if (priv->offered)
    priv->viewport = priv->viewport_at_press;
  if (!before != !priv->offered)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), priv->offered ? "copy" : NULL);
}

static double
edge_speed (double position, int size)
{
  double past = position - MAX (MIN (position, size - EDGE), EDGE);

  return copysign (ceil (MIN (fabs (past) * EDGE_SCROLL_RATE, EDGE_SCROLL_MOST)), past);
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  FbSurfacePrivate *priv = fb_surface_get_private (FB_SURFACE (widget));
  double dx = edge_speed (priv->pointer.x, priv->viewport.width);
  double dy = edge_speed (priv->pointer.y, priv->viewport.height);

  if (priv->gesture <= FB_GESTURE_OVERVIEW || priv->offered || (dx == 0 && dy == 0))
    {
      priv->edge_scroll = 0;
      return G_SOURCE_REMOVE;
    }
  if (g_get_monotonic_time () - priv->edge_since_us > EDGE_DELAY_US)
    {
      fb_viewport_pan (&priv->viewport, dx, dy);
      fb_surface_follow_pointer (FB_SURFACE (widget));
    }
  return G_SOURCE_CONTINUE;
}

void
fb_surface_follow_pointer (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPoint point, shift;

  if (!priv->dragged || priv->gesture == FB_GESTURE_NONE)
    return;

  offer_tag (self);
  point = priv->offered ? priv->press : fb_viewport_to_sheet (&priv->viewport, priv->pointer);
  shift = (FbPoint){ point.x - priv->press.x, point.y - priv->press.y };

  if (priv->gesture == FB_GESTURE_PAN)
    fb_viewport_pan (&priv->viewport, -shift.x * priv->viewport.zoom, -shift.y * priv->viewport.zoom);
  else if (priv->gesture == FB_GESTURE_OVERVIEW && priv->overview)
    fb_viewport_centre (&priv->viewport, fb_overview_to_sheet (priv->overview, priv->pointer));
  else if (priv->gesture == FB_GESTURE_MOVE)
    fb_surface_shift_move (self, shift);
  else if (priv->gesture == FB_GESTURE_RESIZE)
    fb_surface_stretch (self, point);
  else if (priv->gesture == FB_GESTURE_BAND)
    stretch_band (self, point);
  else if (priv->gesture == FB_GESTURE_TOOL)
    FB_SURFACE_GET_CLASS (self)->drag_tool (self, point);
  gtk_widget_queue_draw (GTK_WIDGET (self));

  if (!priv->edge_scroll)
    {
      priv->edge_since_us = g_get_monotonic_time ();
      priv->edge_scroll = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
    }
}

void
fb_surface_end_gesture (FbSurface *self, gboolean apply)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autofree char *offered = g_steal_pointer (&priv->offered);
  gboolean edits = apply && priv->dragged && !offered;
  FbSurfaceGesture gesture = priv->gesture;

  if (gesture == FB_GESTURE_NONE)
    return;

  priv->gesture = FB_GESTURE_NONE;
  if (gesture == FB_GESTURE_MOVE)
    fb_surface_end_move (self, edits);
  else if (gesture == FB_GESTURE_RESIZE && edits)
    fb_surface_end_resize (self);
  else if (gesture == FB_GESTURE_TOOL)
    FB_SURFACE_GET_CLASS (self)->end_tool (self, edits);
  fb_surface_release_if_idle (self);

  if (gesture == FB_GESTURE_MOVE && apply && !priv->dragged && priv->sole)
    fb_surface_select (self, &priv->sole, 1);
  if (apply && offered)
    fb_drag_deliver (GTK_WIDGET (self), priv->pointer.x, priv->pointer.y, FB_TYPE_TAG_DRAG, offered);

  g_clear_pointer (&priv->kept, g_array_unref);
  fb_surface_update_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_cancel_gesture (FbSurface *self)
{
  fb_surface_end_gesture (self, FALSE);
}
