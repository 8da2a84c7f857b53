#include "ui/charts/fb-legend.h"

#include "ui/charts/fb-pen-row.h"
#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-time-window.h"

#include <glib/gi18n-lib.h>

#define LEAST_CELL 36

struct _FbLegend
{
  GtkBox parent_instance;

  GtkWidget *heading;
  GtkWidget *titles, *times;
  GtkSizeGroup *columns[FB_N_MEASURES];
  GtkListBox *list;
  GtkLabel *present_name, *compared_name;
  GtkSizeGroup *compared_column;

  FbSession *session;
  const FbPens *pens;
  int n_rows, pointed;
};

G_DEFINE_FINAL_TYPE (FbLegend, fb_legend, GTK_TYPE_BOX)

static FbPenRow *
get_row (FbLegend *self, int index)
{
  return FB_PEN_ROW (gtk_list_box_get_row_at_index (self->list, index));
}

void
fb_legend_show_pens (FbLegend *self, FbSession *session, const FbPens *pens, gboolean can_remove)
{
  while (self->n_rows > 0)
    gtk_list_box_remove (self->list, GTK_WIDGET (get_row (self, --self->n_rows)));
  self->session = session;
  self->pens = pens;
  self->pointed = -1;

  for (; pens != NULL && self->n_rows < fb_pens_count (pens); self->n_rows++)
    {
      FbRef variable = fb_pens_get_variables (pens)[self->n_rows];
      FbVariableInfo info = { 0 };

      fb_model_describe (fb_session_get_model (session), variable, &info);
      gtk_list_box_append (
          self->list, fb_pen_row_new (fb_pens_get (pens)[self->n_rows], variable.id, info.desc, can_remove));
    }
  fb_legend_show_values (self);
}

void
fb_legend_show_values (FbLegend *self)
{
  for (int i = 0; i < self->n_rows; i++)
    fb_pen_row_set_reading (get_row (self, i), fb_pens_get (self->pens)[i],
                            fb_session_read (self->session, fb_pens_get_variables (self->pens)[i]));
}

static void
set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

void
fb_legend_show_compared (FbLegend *self, const char *name, const FbReading *readings)
{
  gboolean shows = name != NULL && !gtk_widget_get_visible (self->heading);

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->compared_name)), shows);
  (shows ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), "comparing");
  for (int i = 0; i < self->n_rows; i++)
    fb_pen_row_set_compared (get_row (self, i), fb_pens_get (self->pens)[i], shows ? &readings[i] : NULL,
                             self->compared_column);
  if (shows)
    {
      g_autofree char *present =
          g_strdup_printf (_ ("Branch %u"), fb_session_get_status (self->session)->branch);

      set_text (self->present_name, present);
      set_text (self->compared_name, name);
    }
}

void
fb_legend_show_inks (FbLegend *self, gboolean shows)
{
  for (int i = 0; i < self->n_rows; i++)
    fb_pen_row_show_ink (get_row (self, i), shows);
}

/* A chart of the first hour needs no hours, and none needs noughts at the end. */
static char *
format_time (gint64 time_us)
{
  g_autofree char *clock = fb_format_clock (time_us, fb_time_axis_get_decimals (time_us));

  return g_strdup (clock + (time_us < G_TIME_SPAN_HOUR ? strlen ("00:") : 0));
}

void
fb_legend_show_measures (FbLegend *self, const FbMeasures *measures)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (GTK_WIDGET (self->list), GTK_TYPE_SCROLLED_WINDOW);

  gtk_widget_set_visible (self->heading, measures != NULL);
  if (measures != NULL)
    fb_legend_show_compared (self, NULL, NULL);
  gtk_scrolled_window_set_propagate_natural_width (GTK_SCROLLED_WINDOW (scroller), measures != NULL);

  /* Columns only widen, or the chart would tremble under a cursor that is dragged. */
  for (GtkWidget *title = gtk_widget_get_first_child (self->titles); title != NULL;
       title = gtk_widget_get_next_sibling (title))
    gtk_widget_set_size_request (title,
                                 measures != NULL && gtk_widget_get_mapped (title)
                                     ? MAX (gtk_widget_get_width (title), LEAST_CELL)
                                     : LEAST_CELL,
                                 -1);
  for (int i = 0; i < self->n_rows; i++)
    fb_pen_row_set_measures (get_row (self, i), fb_pens_get (self->pens)[i],
                             measures != NULL ? measures->values[i] : NULL, self->columns);

  if (measures != NULL)
    {
      g_autofree char *a = format_time (measures->cursors_us[0]), *b = format_time (measures->cursors_us[1]);
      g_autofree char *span = fb_format_span (measures->cursors_us[1] - measures->cursors_us[0], 5);

      fb_measure_cells_set (self->times, (const char *[]){ a, b, span, "", "", "" });
    }
}

const FbPen *
fb_legend_get_pointed_pen (FbLegend *self)
{
  return self->pointed >= 0 && self->pointed < self->n_rows ? fb_pens_get (self->pens)[self->pointed] : NULL;
}

static void
point_at (FbLegend *self, gpointer row)
{
  int index = GTK_IS_LIST_BOX_ROW (row) ? gtk_list_box_row_get_index (row) : -1;

  if (index == self->pointed)
    return;
  self->pointed = index;
  g_signal_emit_by_name (self, "pointed");
}

static void
on_motion (FbLegend *self, double x, double y)
{
  point_at (self, gtk_list_box_get_row_at_y (self->list, (int) y));
}

static void
on_leave (FbLegend *self)
{
  point_at (self, NULL);
}

static void
on_key_released (FbLegend *self)
{
  point_at (self, gtk_widget_get_focus_child (GTK_WIDGET (self->list)));
}

static void
on_row_activated (FbLegend *self, GtkListBoxRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u",
                              fb_pens_get_variables (self->pens)[gtk_list_box_row_get_index (row)].id);
}

static void
fb_legend_dispose (GObject *object)
{
  for (int i = 0; i < FB_N_MEASURES; i++)
    g_clear_object (&FB_LEGEND (object)->columns[i]);
  g_clear_object (&FB_LEGEND (object)->compared_column);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_LEGEND);
  G_OBJECT_CLASS (fb_legend_parent_class)->dispose (object);
}

static void
fb_legend_class_init (FbLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_legend_dispose;
  g_signal_new ("pointed", FB_TYPE_LEGEND, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/charts/fb-legend.ui");
  gtk_widget_class_bind_template_child (widget_class, FbLegend, heading);
  gtk_widget_class_bind_template_child (widget_class, FbLegend, list);
  gtk_widget_class_bind_template_child (widget_class, FbLegend, present_name);
  gtk_widget_class_bind_template_child (widget_class, FbLegend, compared_name);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_key_released);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
fb_legend_init (FbLegend *self)
{
  for (int i = 0; i < FB_N_MEASURES; i++)
    self->columns[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->pointed = -1;
  self->titles = fb_measure_cells_new (self->columns);
  self->times = fb_measure_cells_new (self->columns);
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_measure_cells_set (self->titles,
                        (const char *[]){ "A", "B", "B − A", _ ("Min"), _ ("Max"), _ ("Mean") });
  self->compared_column = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_size_group_add_widget (self->compared_column, GTK_WIDGET (self->compared_name));
  gtk_widget_add_css_class (self->titles, "titles");
  gtk_widget_set_name (self->times, "cursor-times");
  gtk_box_append (GTK_BOX (self->heading), self->titles);
  gtk_box_append (GTK_BOX (self->heading), self->times);
}
