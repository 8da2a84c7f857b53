#include "ui/panes/fb-table.h"

#include <glib/gi18n-lib.h>

GtkListItemFactory *
fb_table_add_column (GtkColumnView *view, const FbTableColumn *column, int index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (_ (column->title), factory);

  g_object_set_data (G_OBJECT (factory), "fb-column", GINT_TO_POINTER (index));
  gtk_column_view_column_set_fixed_width (added, column->width);
  gtk_column_view_column_set_expand (added, column->expands);
  gtk_column_view_column_set_resizable (added, TRUE);
  gtk_column_view_append_column (view, added);

  return factory;
}

int
fb_table_get_column_index (GtkListItemFactory *factory)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (factory), "fb-column"));
}

/* GtkColumnView has no call for this, so it goes by the widgets that its CSS nodes document. */
void
fb_table_align_title (GtkColumnView *view, int index)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (view)));

  for (int i = 0; i < index; i++)
    title = gtk_widget_get_next_sibling (title);
  gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = gtk_inscription_get_text (GTK_INSCRIPTION (cell));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (cell, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_tooltip_set_text (tooltip, text);

  return width > gtk_widget_get_width (cell);
}

GtkWidget *
fb_table_cell_new (const FbTableColumn *column)
{
  GtkWidget *cell =
      g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                    "wrap-mode", PANGO_WRAP_CHAR, "has-tooltip", TRUE, NULL);

  if (column->css_class != NULL)
    gtk_widget_add_css_class (cell, column->css_class);
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);

  return cell;
}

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
