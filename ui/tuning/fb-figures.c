#include "ui/tuning/fb-figures.h"

#include "engine/model/fb-composite.h"
#include "engine/tuning/fb-ranges.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define MOST_IN_A_ROW 7
#define LEAST_CHANGE 0.02 /* that is marked */

char *
fb_format_rounded (double value, int n_digits)
{
  g_autofree char *plain =
      fb_format_entry (fb_range_round (&(FbRange){ NULL, -INFINITY, INFINITY }, value, n_digits));
  GString *text = g_string_new (plain);

  g_string_replace (text, "-", "−", 0);
  return g_string_free (text, FALSE);
}

const char *
fb_find_unit (const FbModel *model, const char *tag)
{
  FbVariableInfo info;
  FbRef variable;

  if (!fb_model_resolve (model, tag, &variable, NULL) || !fb_model_describe (model, variable, &info))
    return NULL;
  if (!info.unit && !fb_model_describe (model, fb_model_follow (model, variable), &info))
    return NULL;
  return info.unit;
}

GtkWidget *
fb_add_figures (GtkWidget *box, const char *title)
{
  GtkWidget *card = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 4, "card figures");
  GtkWidget *figures = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                     "column-spacing", 18, "row-spacing", 8, "can-focus", FALSE, NULL);

  gtk_widget_set_hexpand (card, TRUE);
  fb_add_label (card, title, "heading");
  gtk_box_append (GTK_BOX (card), figures);
  return figures;
}

static char *
format_value (const FbShownFigure *figure, double value)
{
  g_autofree char *number = NULL;

  if (!isfinite (value))
    return g_strdup (isnan (value) ? "—" : figure->endless ? figure->endless : "∞");
  number = fb_format_rounded (value, figure->is_cost ? 3 : 4);
  return g_strjoin (g_strcmp0 (figure->unit, "°") == 0 ? "" : " ", number,
                    figure->unit && *figure->unit ? figure->unit : NULL, NULL);
}

static void
add_change (GtkWidget *box, const FbShownFigure *figure)
{
  double ratio = figure->value / figure->before;
  g_autofree char *text = NULL;

  if (!figure->is_cost || !(fabs (ratio - 1) >= LEAST_CHANGE))
    return;
  text = ratio < 10 && isfinite (figure->before) && !figure->is_share
             ? g_strdup_printf ("%s %.0f %%", ratio < 1 ? "▼" : "▲", fabs (MAX (ratio, 0.01) - 1) * 100)
             : g_strdup (ratio < 1 ? "▼" : "▲");
  gtk_label_set_ellipsize (
      GTK_LABEL (fb_add_label (box, text, ratio < 1 ? "caption-heading success" : "caption-heading warning")),
      PANGO_ELLIPSIZE_NONE);
}

static GtkWidget *
add_whole_label (GtkWidget *box, const char *name, const char *text, const char *style)
{
  GtkWidget *label = fb_add_label (box, text, style);

  g_object_set (label, "name", name, "ellipsize", PANGO_ELLIPSIZE_NONE, "valign", GTK_ALIGN_BASELINE, NULL);
  return label;
}

void
fb_figures_add (GtkWidget *figures, const FbShownFigure *figure)
{
  g_autofree char *value = format_value (figure, figure->value);
  g_autofree char *before = format_value (figure, figure->before);
  g_autofree char *was = g_strdup_printf (_ ("was %s"), before);
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 1, NULL), *line;
  guint n = 0;

  g_object_set (column, "name", figure->name, "tooltip-text", figure->help, NULL);
  g_object_set (fb_add_label (column, figure->label, "caption dim-label"), "ellipsize", PANGO_ELLIPSIZE_START,
                "max-width-chars", 28, NULL);
  line = fb_add_box (column, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  add_whole_label (line, "value", value, "value numeric");
  if (figure->remark)
    add_whole_label (line, "remark", figure->remark, "caption numeric");
  line = fb_add_box (column, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  if (!isnan (figure->before))
    add_whole_label (line, "before", was, "caption dim-label numeric");
  add_change (line, figure);

  gtk_flow_box_append (GTK_FLOW_BOX (figures), column);
  while (gtk_flow_box_get_child_at_index (GTK_FLOW_BOX (figures), (int) n))
    n++;
  gtk_flow_box_set_max_children_per_line (GTK_FLOW_BOX (figures), MIN (n, MOST_IN_A_ROW));
  gtk_flow_box_set_min_children_per_line (GTK_FLOW_BOX (figures), MIN (n, 2));
}

void
fb_add_warning (GtkWidget *box, const char *text)
{
  GtkWidget *note = gtk_widget_get_last_child (box), *line;

  if (!note || !gtk_widget_has_css_class (note, "note"))
    note = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 3, "note");
  gtk_widget_set_name (note, "warning");
  line = fb_add_box (note, GTK_ORIENTATION_HORIZONTAL, 8, NULL);
  gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  fb_show_remark (fb_add_wrapping_label (line, NULL), text);
}
