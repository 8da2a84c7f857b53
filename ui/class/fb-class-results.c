#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/class/fb-class-views.h"
#include "ui/class/fb-plant-card.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/operate/fb-parts.h"
#include "ui/report/fb-report.h"

#include <glib/gi18n-lib.h>

#define MOST_OBJECTIVES 10

#define FB_TYPE_CLASS_RESULTS (fb_class_results_get_type ())
G_DECLARE_FINAL_TYPE (FbClassResults, fb_class_results, FB, CLASS_RESULTS, GtkBox)

struct _FbClassResults
{
  GtkBox parent_instance;

  GtkWidget *title, *summary, *list;
  FbClassWatch *watch;
};

G_DEFINE_FINAL_TYPE (FbClassResults, fb_class_results, GTK_TYPE_BOX)

static FbSession *
get_session (FbClassResults *self)
{
  return fb_class_watch_get_session (self->watch);
}

static void
on_report_clicked (FbClassResults *self, GObject *button)
{
  fb_report_present (GTK_WIDGET (self), get_session (self),
                     GPOINTER_TO_UINT (g_object_get_data (button, "number")));
}

/* @sizes keeps the verdicts in a column. */
static void
add_result (FbClassResults *self, const FbClassPlant *plant, const FbScore *score, GtkSizeGroup *sizes)
{
  g_autofree char *name = g_strdup_printf ("result:%u", plant->number);
  g_autofree char *users = g_strjoinv (_ (", "), plant->users);
  g_autofree char *verdict = score ? fb_score_dup_verdict (score) : g_strdup (_ ("No result"));
  GtkWidget *row = fb_add_box (self->list, GTK_ORIENTATION_HORIZONTAL, 12, "result");
  GtkWidget *words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 0, NULL);
  GtkWidget *line = fb_add_box (words, GTK_ORIENTATION_HORIZONTAL, 8, NULL), *label, *report;

  gtk_widget_set_name (row, name);
  g_object_set (words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  fb_add_label (line, plant->crew, "heading");
  if (!g_str_equal (users, plant->crew))
    fb_add_label (line, users, NULL);
  fb_show_remark (fb_add_wrapping_label (words, "dim-label caption"), score ? score->outcome : NULL);
  fb_show_objectives (fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 2, NULL), score, MOST_OBJECTIVES);
  label = fb_add_label (row, verdict, "heading numeric");
  gtk_widget_add_css_class (label, !score ? "dim-label" : score->is_passed ? "success" : "error");
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_NONE);
  gtk_size_group_add_widget (sizes, label);
  report = fb_add_button (row, "report", _ ("Report"), NULL, NULL);
  gtk_widget_set_sensitive (report, score != NULL);
  g_object_set_data (G_OBJECT (report), "number", GUINT_TO_POINTER (score ? score->number : 0));
  g_signal_connect_swapped (report, "clicked", G_CALLBACK (on_report_clicked), self);
}

/* Returns: (transfer full): the latest FbScore of each trainee or crew. */
static GHashTable *
find_latest (GVariant *results)
{
  GHashTable *latest = fb_name_table_new (NULL, (GDestroyNotify) fb_score_free);

  for (gsize i = 0; i < g_variant_n_children (results); i++)
    {
      g_autoptr (GVariant) packed = NULL;
      FbScore *score;

      g_variant_get_child (results, i, "v", &packed);
      if ((score = fb_score_from_variant (packed)))
        g_hash_table_replace (latest, score->trainee, score);
    }
  return latest;
}

static void
fill (FbClassResults *self, const FbClassOverview *last, GVariant *results)
{
  g_autoptr (GHashTable) latest = find_latest (results);
  g_autoptr (GtkSizeGroup) sizes = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autofree char *summary = NULL;
  guint n_passed = 0;

  fb_empty_box (self->list);
  for (guint i = 0; i < last->plants->len; i++)
    {
      const FbClassPlant *plant = last->plants->pdata[i];
      const FbScore *score = g_hash_table_lookup (latest, plant->crew);

      /* One from an earlier class must not stand in for one that is missing. */
      if (score && plant->score && score->wall_us < plant->score->wall_us)
        score = NULL;
      add_result (self, plant, score, sizes);
      n_passed += score && score->is_passed;
    }
  summary = g_strdup_printf (_ ("The class has ended · %u of %u passed"), n_passed, last->plants->len);
  fb_show_text (self->title, fb_class_watch_get_title (self->watch, last));
  fb_show_text (self->summary, summary);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbClassResults) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) results = fb_session_ask_finish (FB_SESSION (session), result, &error);
  const FbClassOverview *last = fb_class_watch_get_last (self->watch);

  if (!results)
    fb_show_text (self->summary, error->message);
  else if (last)
    fill (self, last, results);
}

static void
reload (FbClassResults *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  fb_empty_box (self->list);
  fb_session_ask (get_session (self), FB_ASK_RESULTS, NULL, NULL, on_answered, g_object_ref (self));
}

static void
on_export_clicked (FbClassResults *self)
{
  fb_results_export (GTK_WIDGET (self), get_session (self));
}

GtkWidget *
fb_class_results_new (FbClassWatch *watch)
{
  FbClassResults *self = g_object_new (FB_TYPE_CLASS_RESULTS, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *head = fb_add_class_head (GTK_WIDGET (self), &self->title, &self->summary), *scroller;

  self->watch = g_object_ref (watch);
  g_signal_connect_swapped (fb_add_button (head, "export", _ ("Export All Results…"), NULL, NULL), "clicked",
                            G_CALLBACK (on_export_clicked), self);
  g_signal_connect_swapped (fb_add_button (head, "another", _ ("Start Another Class"), NULL, NULL), "clicked",
                            G_CALLBACK (fb_class_watch_forget), watch);
  self->list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, "card results");
  gtk_widget_set_valign (self->list, GTK_ALIGN_START);
  scroller = fb_column_scroller_new (g_object_new (ADW_TYPE_CLAMP, "maximum-size", 960,
                                                   "tightening-threshold", 960, "child", self->list, NULL));
  gtk_widget_set_vexpand (scroller, TRUE);
  gtk_box_append (GTK_BOX (self), scroller);
  g_signal_connect_after (self, "map", G_CALLBACK (reload), NULL);
  g_signal_connect_object (get_session (self), "rejoined", G_CALLBACK (reload), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
fb_class_results_finalize (GObject *object)
{
  g_object_unref (FB_CLASS_RESULTS (object)->watch);
  G_OBJECT_CLASS (fb_class_results_parent_class)->finalize (object);
}

static void
fb_class_results_class_init (FbClassResultsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_class_results_finalize;
}

static void
fb_class_results_init (FbClassResults *self)
{
}
