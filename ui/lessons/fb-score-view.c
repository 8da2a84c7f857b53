#include "ui/lessons/fb-score-view.h"

#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_SCORE_VIEW (fb_score_view_get_type ())
G_DECLARE_FINAL_TYPE (FbScoreView, fb_score_view, FB, SCORE_VIEW, GtkBox)

typedef struct
{
  GtkWidget *box, *icon, *title, *points, *reason, *ask, *hint;
} Row;

struct _FbScoreView
{
  GtkBox parent_instance;

  GtkWidget *title, *trainee, *verdict, *clock, *bar, *outcome, *column;
  GArray *rows; /* of Row */
  gint64 wall_us;
};

G_DEFINE_FINAL_TYPE (FbScoreView, fb_score_view, GTK_TYPE_BOX)

/* Rounded down, so that a score just short of the pass mark does not look like it. */
static int
get_percent (const FbScore *score)
{
  return (int) (score->percent + 1e-9);
}

char *
fb_score_dup_verdict (const FbScore *score)
{
  return g_strdup_printf (!score->is_over    ? _ ("%d %% so far")
                          : score->is_passed ? _ ("Passed, %d %%")
                                             : _ ("Failed, %d %%"),
                          get_percent (score));
}

char *
fb_score_dup_clock (const FbScore *score)
{
  g_autofree char *elapsed =
      fb_lesson_format_time ((score->end_us - score->start_us) / G_USEC_PER_SEC * G_USEC_PER_SEC);
  g_autofree char *limit = fb_lesson_format_time (score->limit_us);

  return g_strdup_printf (_ ("%s of %s"), elapsed, limit);
}

GtkWidget *
fb_add_verdict_icon (GtkWidget *box)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (icon, "verdict");
  gtk_box_append (GTK_BOX (box), icon);
  return icon;
}

void
fb_verdict_icon_show (GtkWidget *icon, FbVerdict verdict)
{
  static const char *const names[] = { "pending", "met", "failed" };
  static const char *const icons[] = { "content-loading-symbolic", "object-select-symbolic",
                                       "window-close-symbolic" };

  if (g_str_equal (gtk_widget_get_name (icon), names[verdict]))
    return;
  g_object_set (icon, "name", names[verdict], "icon-name", icons[verdict], "tooltip-text",
                fb_verdict_get_label (verdict), NULL);
  fb_name_control (icon, fb_verdict_get_label (verdict));
}

static void
add_row (FbScoreView *self)
{
  Row row = { fb_add_box (self->column, GTK_ORIENTATION_HORIZONTAL, 8, "objective") };
  GtkWidget *words, *line;

  row.icon = fb_add_verdict_icon (row.box);
  words = fb_add_box (row.box, GTK_ORIENTATION_VERTICAL, 2, NULL);
  line = fb_add_box (words, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  row.title = fb_add_wrapping_label (line, NULL);
  gtk_widget_set_hexpand (row.title, TRUE);
  row.points = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "css-classes",
                             (const char *[]){ "points", NULL }, NULL);
  /* The box hides its baseline. With two fonts on one line, GTK 4.8 measures two heights, and complains. */
  gtk_box_append (GTK_BOX (fb_add_box (line, GTK_ORIENTATION_VERTICAL, 0, NULL)), row.points);
  row.reason = fb_add_wrapping_label (words, "dim-label caption");
  row.ask = gtk_expander_new (_ ("Hint"));
  row.hint = fb_add_wrapping_label (NULL, "caption");
  gtk_expander_set_child (GTK_EXPANDER (row.ask), row.hint);
  gtk_box_append (GTK_BOX (words), row.ask);
  g_array_append_val (self->rows, row);
}

static const char *
unless_empty (const char *text)
{
  return *text ? text : NULL;
}

static void
show_objective (const Row *row, const FbObjectiveScore *objective, FbScoreDetail detail)
{
  gboolean is_pending = objective->verdict == FB_VERDICT_PENDING;
  g_autofree char *points = g_strdup_printf (objective->is_critical ? _ ("critical · %g/%g") : "%g/%g",
                                             objective->points, objective->weight);

  gtk_widget_set_name (row->box, objective->name);
  fb_verdict_icon_show (row->icon, objective->verdict);
  fb_show_remark (row->title, objective->title);
  fb_show_text (row->points, points);
  fb_show_remark (row->reason,
                  detail == FB_SCORE_FULL || !is_pending ? unless_empty (objective->reason) : NULL);
  fb_show_remark (row->hint, unless_empty (objective->hint));
  gtk_widget_set_visible (row->ask, detail == FB_SCORE_HINTED && *objective->hint);
}

static char *
dup_particulars (const FbScore *score)
{
  const char *who = score->is_answer ? _ ("The model answer") : score->trainee;
  g_autofree char *mark = g_strdup_printf (_ ("Pass mark %g %%"), score->pass_mark);

  return g_strconcat (who, *who ? " · " : "", mark, score->is_rewound ? " · " : NULL, _ ("Rewound"), NULL);
}

void
fb_score_view_show (GtkWidget *view, const FbScore *score, FbScoreDetail detail)
{
  FbScoreView *self = FB_SCORE_VIEW (view);
  g_autofree char *particulars = dup_particulars (score), *verdict = fb_score_dup_verdict (score),
                  *clock = fb_score_dup_clock (score);

  if (score->wall_us != self->wall_us || score->objectives->len != self->rows->len)
    {
      self->wall_us = score->wall_us;
      fb_empty_box (self->column);
      g_array_set_size (self->rows, 0);
      while (self->rows->len < score->objectives->len)
        add_row (self);
    }
  fb_show_remark (self->title, score->title);
  fb_show_remark (self->trainee, particulars);
  fb_show_text (self->verdict, verdict);
  fb_show_text (self->clock, clock);
  fb_show_remark (self->outcome, unless_empty (score->outcome));
  fb_set_style (self, "passed", score->is_over && score->is_passed);
  fb_set_style (self, "failed", score->is_over && !score->is_passed);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), score->percent / 100);
  for (guint i = 0; i < self->rows->len; i++)
    show_objective (&g_array_index (self->rows, Row, i),
                    &g_array_index (score->objectives, FbObjectiveScore, i), detail);
}

static void
fb_score_view_finalize (GObject *object)
{
  g_array_unref (FB_SCORE_VIEW (object)->rows);
  G_OBJECT_CLASS (fb_score_view_parent_class)->finalize (object);
}

static void
fb_score_view_class_init (FbScoreViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_score_view_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "score");
}

static void
fb_score_view_init (FbScoreView *self)
{
  GtkWidget *box = GTK_WIDGET (self), *line;

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->title = fb_add_wrapping_label (box, "heading");
  self->trainee = fb_add_wrapping_label (box, "dim-label caption");
  line = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->verdict = fb_add_label (line, NULL, "total title-3 numeric");
  self->clock = fb_add_label (line, NULL, "numeric");
  gtk_widget_set_hexpand (self->verdict, TRUE);
  self->bar = gtk_progress_bar_new ();
  fb_name_control (self->bar, _ ("Score"));
  gtk_box_append (GTK_BOX (self), self->bar);
  self->outcome = fb_add_wrapping_label (box, "outcome");
  self->column = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 0, "objectives");
}

GtkWidget *
fb_score_view_new (void)
{
  return g_object_new (FB_TYPE_SCORE_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
}

void
fb_score_view_add_controls (GtkWidget *view, GtkWidget *controls)
{
  g_object_set (controls, "margin-top", 4, NULL);
  gtk_box_insert_child_after (GTK_BOX (view), controls, FB_SCORE_VIEW (view)->outcome);
}
