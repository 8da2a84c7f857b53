/* The one popover that a surface may have open. */
#include "canvas/fb-surface-private.h"

static gboolean
remove_closed_popover (gpointer self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (priv->popover && !gtk_widget_get_visible (priv->popover))
    g_clear_pointer (&priv->popover, gtk_widget_unparent);
  return G_SOURCE_REMOVE;
}

/* GTK may leave the focus and the pointer with a closed popover. It is needed until its action has run. */
static void
on_popover_closed (FbSurface *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_closed_popover, g_object_ref (self), g_object_unref);
}

void
fb_surface_show_popover_at (FbSurface *self, GtkPopover *popover, FbRect rect)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbRect at = fb_viewport_to_widget (&priv->viewport, rect);

  g_clear_pointer (&priv->popover, gtk_widget_unparent);
  priv->popover = GTK_WIDGET (popover);
  gtk_widget_set_parent (priv->popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (
      popover, &(GdkRectangle){ (int) at.x, (int) at.y, (int) MAX (at.width, 1), (int) MAX (at.height, 1) });

  g_signal_connect_object (popover, "closed", G_CALLBACK (on_popover_closed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_popover_popup (popover);
}

void
fb_surface_show_popover (FbSurface *self, GtkPopover *popover, FbPoint point)
{
  gtk_widget_set_halign (GTK_WIDGET (popover), GTK_ALIGN_START);
  gtk_popover_set_has_arrow (popover, FALSE);
  fb_surface_show_popover_at (self, popover, (FbRect){ point.x, point.y });
}

/* Beside the point, a long menu slides to fit the screen. Below it, GTK would cut it short. */
void
fb_surface_pop_up (FbSurface *self, GMenuModel *menu, FbPoint point)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);

  g_object_set (popover, "position", GTK_POS_RIGHT, "valign", GTK_ALIGN_START, NULL);
  fb_surface_show_popover (self, GTK_POPOVER (popover), point);
}
