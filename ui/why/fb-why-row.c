#include "ui/why/fb-why-row.h"

#include "ui/why/fb-why-words.h"

#include <glib/gi18n-lib.h>

#define PITCH 16 /* of the columns of lines */
#define DOT_Y 17
#define LAST_COLUMN 10

/* The lines beside one row. A lone cause stays under its effect, so that only a fork is indented. */
typedef struct
{
  FbWhyKind kind;
  int column;
  int effect_column; /* or -1 */
  guint passing;     /* a bit for each column whose line goes on to a later row */
  gboolean has_causes;
} Rail;

static double
get_x (int column)
{
  return PITCH * (column + 0.5);
}

static void
set_colour (cairo_t *cr, GtkWidget *widget, double alpha)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static void
draw_rail (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Rail *rail = data;
  double x = get_x (rail->column), gap = 6;

  if (gtk_widget_get_direction (GTK_WIDGET (area)) == GTK_TEXT_DIR_RTL)
    cairo_transform (cr, &(cairo_matrix_t){ .xx = -1, .yy = 1, .x0 = width });
  for (int column = 0; column <= LAST_COLUMN; column++)
    if (rail->passing & 1U << column)
      {
        cairo_move_to (cr, get_x (column), 0);
        cairo_line_to (cr, get_x (column), height);
      }
  if (rail->effect_column >= 0)
    cairo_move_to (cr, get_x (rail->effect_column), 0);
  if (rail->effect_column == rail->column)
    cairo_line_to (cr, x, DOT_Y - gap);
  else if (rail->effect_column >= 0)
    {
      cairo_arc_negative (cr, get_x (rail->effect_column) + gap, DOT_Y - gap, gap, G_PI, G_PI / 2);
      cairo_line_to (cr, x - gap, DOT_Y);
    }
  if (rail->has_causes)
    {
      cairo_move_to (cr, x, DOT_Y + gap);
      cairo_line_to (cr, x, height);
    }
  cairo_set_line_width (cr, 2);
  set_colour (cr, gtk_widget_get_parent (GTK_WIDGET (area)), 0.25);
  cairo_stroke (cr);

  set_colour (cr, GTK_WIDGET (area), 1);
  if (rail->kind >= FB_WHY_ACTION && rail->kind <= FB_WHY_EDIT)
    cairo_rectangle (cr, x - 3, DOT_Y - 3, 6, 6);
  else
    cairo_arc (cr, x, DOT_Y, 3.5, 0, 2 * G_PI);
  if (rail->kind != FB_WHY_PROCESS && rail->kind != FB_WHY_REPEAT && rail->kind <= FB_WHY_EDIT)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

static GtkWidget *
new_rail (const Rail *rail)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PITCH * (rail->column + 1),
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (area, rail->kind == FB_WHY_ALARM                                 ? "error"
                                  : rail->kind >= FB_WHY_ACTION && rail->kind <= FB_WHY_EDIT ? "warning"
                                                                                             : "accent");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_rail, g_memdup2 (rail, sizeof *rail), g_free);
  return area;
}

static void
add_label (GtkWidget *box, const char *markup, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign", 0.0, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "visible", *markup != '\0', NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
}

static void
add_button (GtkWidget *box, const char *name, const char *label, const char *tooltip, const char *action,
            GVariant *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", name, "label", label, "tooltip-text", tooltip,
                                    "valign", GTK_ALIGN_START, "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (button, "numeric");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, tooltip, -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (box), button);
}

/* A signal is shown just after its frame, and an action just before it, so that it can be done otherwise. */
static void
add_buttons (GtkWidget *box, const FbWhyLink *link)
{
  g_autofree char *time = fb_why_tell_time (link->time_us), *since = g_strdup_printf (_ ("since %s"), time);
  gboolean is_after = fb_why_link_is_signal (link) || link->kind == FB_WHY_UPSET_END;

  if (link->kind == FB_WHY_STEADY && link->is_condition)
    add_button (box, "ask", _ ("Why?"), _ ("Search the Whole Run for Its Last Change"), "why.ask",
                g_variant_new_string (link->tag));
  if (link->kind <= FB_WHY_EDIT)
    add_button (box, "seek", link->kind == FB_WHY_STEADY ? since : time,
                is_after ? _ ("Go to This Moment") : _ ("Go to Just Before This"), "why.seek",
                g_variant_new_int64 (link->time_us + (is_after ? 1 : 0)));
}

static void
add_row (GtkListBox *list, const FbWhyLink *link, const Rail *rail, const char *sentence, gboolean has_desc,
         gboolean is_candidate)
{
  g_autofree char *details = fb_why_tell_details (link, is_candidate);
  const char *desc = has_desc ? link->desc : "";
  g_autofree char *small_print = *details == '\0'
                                     ? g_markup_escape_text (desc, -1)
                                     : g_markup_printf_escaped ("%s<span alpha=\"65%%\">%s%s</span>", desc,
                                                                *desc != '\0' ? " · " : "", details);
  g_autofree char *name = g_strconcat (fb_why_link_is_signal (link) ? "link:" : "cause:", link->tag, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *words =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", name, "child", box, "activatable", link->block != 0, NULL);

  gtk_widget_add_css_class (words, "words");
  add_label (words, sentence, "sentence");
  add_label (words, small_print, "details");
  gtk_box_append (GTK_BOX (box), new_rail (rail));
  gtk_box_append (GTK_BOX (box), words);
  add_buttons (box, link);
  if (link->block != 0)
    {
      gtk_widget_set_tooltip_text (words, _ ("Show the Block"));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", link->block);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "why.show-item");
    }
  gtk_list_box_append (list, row);
}

static const FbWhyLink *
get_link (const GArray *links, guint index)
{
  return &g_array_index (links, FbWhyLink, index);
}

/* The next link that is no cause of the one at @index, or the end. */
static guint
skip_causes (const GArray *links, guint index)
{
  guint next = index + 1;

  while (next < links->len && get_link (links, next)->depth > get_link (links, index)->depth)
    next++;
  return next;
}

static void
add_branch (GtkListBox *list, const GArray *links, guint index, Rail rail, const FbWhyLink *effect)
{
  const FbWhyLink *link = get_link (links, index);
  guint end = skip_causes (links, index);
  gboolean forks = index + 1 < end && skip_causes (links, index + 1) < end;
  g_autofree char *sentence =
      effect != NULL ? fb_why_tell_reason (link, effect + 1 == link) : fb_why_tell (link);

  rail.kind = link->kind;
  rail.has_causes = index + 1 < end;
  add_row (list, link, &rail, sentence,
           link->kind != FB_WHY_REPEAT && (effect == NULL || !g_str_equal (effect->desc, link->desc)), FALSE);
  for (guint cause = index + 1; cause < end; cause = skip_causes (links, cause))
    add_branch (list, links, cause,
                (Rail){
                    .column = MIN (rail.column + (forks ? 1 : 0), LAST_COLUMN),
                    .effect_column = rail.column,
                    .passing = rail.passing | (skip_causes (links, cause) < end ? 1U << rail.column : 0),
                },
                link);
}

void
fb_why_fill_chain (GtkListBox *list, const GArray *links)
{
  if (links->len > 0)
    add_branch (list, links, 0, (Rail){ .effect_column = -1 }, NULL);
}

void
fb_why_fill_candidates (GtkListBox *list, const GArray *links)
{
  for (guint i = 0; i < links->len; i++)
    {
      g_autofree char *sentence = fb_why_tell (get_link (links, i));

      add_row (list, get_link (links, i), &(Rail){ get_link (links, i)->kind, .effect_column = -1 }, sentence,
               TRUE, TRUE);
    }
}
