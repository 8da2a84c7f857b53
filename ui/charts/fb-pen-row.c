#include "ui/charts/fb-pen-row.h"

#include "canvas/fb-drag.h"
#include "ui/panes/fb-tag-menu.h"
#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

/* A measure below this part of the extremes is rounding error. */
#define NOISE_PART 1e-12

#define LONGEST_TAG 16 /* characters for which a table of measures widens */

struct _FbPenRow
{
  GtkListBoxRow parent_instance;

  GtkDrawingArea *swatch;
  GtkLabel *tag;
  GtkLabel *value;
  GtkWidget *remove;
  GtkLabel *compared;  /* once there has been one */
  GtkWidget *measures; /* once there have been any */

  int ink;
  FbId item;
  gboolean can_remove;
};

G_DEFINE_FINAL_TYPE (FbPenRow, fb_pen_row, GTK_TYPE_LIST_BOX_ROW)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  FbPenRow *self = user_data;
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  fb_ink_draw_swatch (fb_palette_get_ink (self->ink, dark), cr, 0, floor (height / 2.0), width);
}

static char *
dup_tag (GtkWidget *widget)
{
  return g_strdup (gtk_label_get_text (FB_PEN_ROW (widget)->tag));
}

static const char *
get_tag (GtkWidget *widget, FbId *item)
{
  *item = FB_PEN_ROW (widget)->item;
  return gtk_label_get_text (FB_PEN_ROW (widget)->tag);
}

GtkWidget *
fb_pen_row_new (const FbPen *pen, FbId item, const char *description, gboolean can_remove)
{
  FbPenRow *self = g_object_new (FB_TYPE_PEN_ROW, NULL);
  g_autofree char *removal = g_strdup_printf (_ ("Remove %s from the Trend"), pen->name);
  g_autofree char *tooltip = g_strjoin ("\n", pen->name, description, NULL);

  self->ink = pen->ink;
  self->item = item;
  self->can_remove = can_remove;
  gtk_widget_set_visible (self->remove, can_remove);
  gtk_label_set_text (self->tag, pen->name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->tag), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, pen->name, -1);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->remove), "s", pen->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->remove), "chart.remove");
  gtk_widget_set_tooltip_text (self->remove, removal);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->remove), GTK_ACCESSIBLE_PROPERTY_LABEL, removal, -1);

  return GTK_WIDGET (self);
}

static void
show_reading (GtkLabel *label, const FbPen *pen, FbReading reading, const char *unit)
{
  g_autofree char *text = NULL;

  /* The tail of a decay is nothing on its scale, and its exponent would crowd out the tag. */
  if (fabs (reading.value) < MIN (1e-3, (pen->high - pen->low) * 1e-4) && pen->low < pen->high)
    reading.value = 0;
  text = fb_format_reading (reading, pen->type, unit);
  if (!g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

void
fb_pen_row_set_reading (FbPenRow *self, const FbPen *pen, FbReading reading)
{
  show_reading (self->value, pen, reading, pen->unit);
}

void
fb_pen_row_set_compared (FbPenRow *self, const FbPen *pen, const FbReading *reading, GtkSizeGroup *column)
{
  if (reading != NULL && self->compared == NULL)
    {
      self->compared = g_object_new (GTK_TYPE_LABEL, "name", "compared", "xalign", 1.0, "css-classes",
                                     (const char *[]){ "numeric", "dim-label", NULL }, NULL);
      gtk_size_group_add_widget (column, GTK_WIDGET (self->compared));
      gtk_box_append (GTK_BOX (gtk_widget_get_parent (self->remove)), GTK_WIDGET (self->compared));
    }
  if (self->compared == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->compared), reading != NULL);
  gtk_widget_set_visible (self->remove, reading == NULL && self->can_remove &&
                                            gtk_widget_get_visible (GTK_WIDGET (self->value)));
  if (reading != NULL)
    show_reading (self->compared, pen, *reading, NULL);
}

void
fb_pen_row_show_ink (FbPenRow *self, gboolean shows)
{
  gtk_widget_set_visible (GTK_WIDGET (self->swatch), shows);
}

GtkWidget *
fb_measure_cells_new (GtkSizeGroup *const columns[FB_N_MEASURES])
{
  static const char *const names[FB_N_MEASURES] = { "a", "b", "difference", "min", "max", "mean" };
  GtkWidget *cells = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "spacing", 8, NULL);

  gtk_widget_add_css_class (cells, "numeric");
  for (int i = 0; i < FB_N_MEASURES; i++)
    {
      GtkWidget *cell = g_object_new (GTK_TYPE_LABEL, "name", names[i], "xalign", 1.0, NULL);

      gtk_size_group_add_widget (columns[i], cell);
      gtk_box_append (GTK_BOX (cells), cell);
    }
  return cells;
}

void
fb_measure_cells_set (GtkWidget *cells, const char *const texts[FB_N_MEASURES])
{
  for (GtkWidget *cell = gtk_widget_get_first_child (cells); cell != NULL;
       cell = gtk_widget_get_next_sibling (cell))
    gtk_label_set_text (GTK_LABEL (cell), *texts++);
}

void
fb_pen_row_set_measures (FbPenRow *self, const FbPen *pen, const double *values,
                         GtkSizeGroup *const columns[FB_N_MEASURES])
{
  g_auto (GStrv) texts = g_new0 (char *, FB_N_MEASURES + 1);
  double noise;

  gtk_widget_set_visible (GTK_WIDGET (self->value), values == NULL);
  gtk_label_set_max_width_chars (self->tag, values == NULL ? 1 : LONGEST_TAG);
  gtk_widget_set_visible (self->remove, values == NULL && self->can_remove);
  if (values != NULL && self->measures == NULL)
    gtk_box_append (GTK_BOX (gtk_widget_get_parent (self->remove)),
                    self->measures = fb_measure_cells_new (columns));
  if (self->measures != NULL)
    gtk_widget_set_visible (self->measures, values != NULL);
  if (values == NULL)
    return;

  noise = fmax (fabs (values[FB_MEASURE_MIN]), fabs (values[FB_MEASURE_MAX])) * NOISE_PART;
  for (int i = 0; i < FB_N_MEASURES; i++)
    texts[i] = fb_format_reading ((FbReading){ fabs (values[i]) < noise ? 0 : values[i],
                                               isnan (values[i]) ? FB_QUALITY_UNKNOWN : FB_QUALITY_GOOD },
                                  i == FB_MEASURE_MEAN || pen->type == FB_REAL ? FB_REAL : FB_INT, NULL);
  fb_measure_cells_set (self->measures, (const char *const *) texts);
}

static void
fb_pen_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_PEN_ROW);
  G_OBJECT_CLASS (fb_pen_row_parent_class)->dispose (object);
}

static void
fb_pen_row_class_init (FbPenRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_pen_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/charts/fb-pen-row.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPenRow, swatch);
  gtk_widget_class_bind_template_child (widget_class, FbPenRow, tag);
  gtk_widget_class_bind_template_child (widget_class, FbPenRow, value);
  gtk_widget_class_bind_template_child (widget_class, FbPenRow, remove);
}

static void
fb_pen_row_init (FbPenRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->swatch, G_CONNECT_SWAPPED);
  fb_drag_source_attach (GTK_WIDGET (self), FB_TYPE_TAG_DRAG, dup_tag);
  fb_tag_menu_attach (GTK_WIDGET (self), get_tag);
}
