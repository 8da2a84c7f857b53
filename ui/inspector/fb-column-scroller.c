#include "ui/inspector/fb-column-scroller.h"

#define MARGIN 8

static GtkWidget *
get_focus (GtkWidget *viewport)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (viewport));

  return focus && gtk_widget_is_ancestor (focus, viewport) &&
                 gtk_widget_get_native (focus) == gtk_widget_get_native (viewport)
             ? focus
             : NULL;
}

static void
reveal (GtkWidget *viewport, GtkWidget *widget)
{
  graphene_rect_t area;

  if (gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &area))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                               area.origin.y - MARGIN, area.origin.y + area.size.height + MARGIN);
}

static gboolean
reveal_once_placed (GtkWidget *viewport, GdkFrameClock *clock, gpointer unused)
{
  GtkWidget *focus = get_focus (viewport), *card = focus;

  if (focus && gtk_widget_get_mapped (focus) && gtk_widget_get_height (focus) == 0)
    return G_SOURCE_CONTINUE;
  while (card && !gtk_widget_has_css_class (card, "card"))
    card = gtk_widget_get_parent (card);
  if (card)
    reveal (viewport, card);
  if (focus)
    reveal (viewport, focus);
  return G_SOURCE_REMOVE;
}

static void
on_focus_moved (GtkWidget *viewport)
{
  GtkWidget *focus = get_focus (viewport);

  if (focus && gtk_widget_get_height (focus) > 0)
    reveal (viewport, focus);
  else if (focus)
    gtk_widget_add_tick_callback (viewport, reveal_once_placed, NULL, NULL);
}

static void
on_realized (GtkWidget *viewport)
{
  g_signal_connect_swapped (gtk_widget_get_root (viewport), "notify::focus-widget",
                            G_CALLBACK (on_focus_moved), viewport);
}

static void
on_unrealized (GtkWidget *viewport)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (viewport), on_focus_moved, viewport);
}

void
fb_viewport_follow_focus (GtkViewport *viewport)
{
  gtk_viewport_set_scroll_to_focus (viewport, FALSE);
  g_signal_connect (viewport, "realize", G_CALLBACK (on_realized), NULL);
  g_signal_connect (viewport, "unrealize", G_CALLBACK (on_unrealized), NULL);
}

GtkWidget *
fb_column_scroller_new (GtkWidget *child)
{
  GtkViewport *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", child, NULL);

  fb_viewport_follow_focus (viewport);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", viewport,
                       NULL);
}
