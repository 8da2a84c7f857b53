#include "ui/panes/fb-scroller.h"

typedef struct
{
  GtkAdjustment *adjustment;
  gboolean following;
  double value, end; /* as last seen */
  guint idle;
} Follower;

static double
get_end (GtkAdjustment *adjustment)
{
  return gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_page_size (adjustment);
}

static void
scroll_to_end (gpointer user_data)
{
  Follower *follower = user_data;

  follower->idle = 0;
  if (follower->following)
    gtk_adjustment_set_value (follower->adjustment, get_end (follower->adjustment));
}

static void
on_adjusted (Follower *follower)
{
  double value = gtk_adjustment_get_value (follower->adjustment), end = get_end (follower->adjustment);

  /* The view also moves the value, but only when its content changes. */
  if (value >= end - 1)
    follower->following = TRUE;
  else if (value < follower->value && end == follower->end)
    follower->following = FALSE;
  follower->value = value;
  follower->end = end;

  /* This may be called while the view is being laid out, when it cannot scroll. */
  if (follower->following && value < end && follower->idle == 0)
    follower->idle = g_idle_add_once (scroll_to_end, follower);
}

static void
follower_free (gpointer data)
{
  Follower *follower = data;

  g_clear_handle_id (&follower->idle, g_source_remove);
  g_signal_handlers_disconnect_by_data (follower->adjustment, follower);
  g_object_unref (follower->adjustment);
  g_free (follower);
}

void
fb_scroller_follow_end (GtkScrolledWindow *scroller)
{
  Follower *follower = g_new0 (Follower, 1);

  follower->adjustment = g_object_ref (gtk_scrolled_window_get_vadjustment (scroller));
  follower->following = TRUE;
  g_signal_connect_swapped (follower->adjustment, "changed", G_CALLBACK (on_adjusted), follower);
  g_signal_connect_swapped (follower->adjustment, "value-changed", G_CALLBACK (on_adjusted), follower);
  g_object_set_data_full (G_OBJECT (scroller), "fb-follower", follower, follower_free);
}

void
fb_scroller_go_to_end (GtkScrolledWindow *scroller)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (scroller);

  gtk_adjustment_set_value (adjustment, get_end (adjustment));
}

static gboolean
copy_to_bar (GtkWidget *bar, GdkFrameClock *clock, gpointer unused)
{
  GtkAdjustment *source = g_object_get_data (G_OBJECT (bar), "fb-source");
  double upper = gtk_adjustment_get_upper (source), page = gtk_adjustment_get_page_size (source);

  gtk_adjustment_configure (gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (bar)),
                            gtk_adjustment_get_value (source), 0, upper, page / 10, page, page);
  gtk_widget_set_opacity (bar, upper > page);
  g_object_set_data (G_OBJECT (bar), "fb-due", NULL);
  return G_SOURCE_REMOVE;
}

static void
queue_copy (GtkWidget *bar)
{
  if (g_object_get_data (G_OBJECT (bar), "fb-due") == NULL)
    gtk_widget_add_tick_callback (bar, copy_to_bar, NULL, NULL);
  g_object_set_data (G_OBJECT (bar), "fb-due", bar);
}

void
fb_scroller_use_bar (GtkScrolledWindow *scroller, GtkScrollbar *bar)
{
  GtkAdjustment *source = gtk_scrolled_window_get_vadjustment (scroller);

  g_object_set (scroller, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
  g_object_set_data_full (G_OBJECT (bar), "fb-source", g_object_ref (source), g_object_unref);
  g_signal_connect_object (source, "changed", G_CALLBACK (queue_copy), bar, G_CONNECT_SWAPPED);
  g_signal_connect_object (source, "value-changed", G_CALLBACK (queue_copy), bar, G_CONNECT_SWAPPED);
  g_object_bind_property (gtk_scrollbar_get_adjustment (bar), "value", source, "value", G_BINDING_DEFAULT);
}
