#include "ui/lessons/fb-result-list.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/fb-question.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/operate/fb-parts.h"
#include "ui/report/fb-report.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_RESULT_LIST (fb_result_list_get_type ())
G_DECLARE_FINAL_TYPE (FbResultList, fb_result_list, FB, RESULT_LIST, GtkBox)

struct _FbResultList
{
  GtkBox parent_instance;

  GtkWidget *column;
  FbSession *session;
  GVariant *answer; /* that is shown */
  GHashTable *open; /* the trainees whose results are unfolded */
};

G_DEFINE_FINAL_TYPE (FbResultList, fb_result_list, GTK_TYPE_BOX)

/* ---- One result ---- */

typedef struct
{
  guint number;
  GtkEditable *entry;
} Note;

static char *
build_remark (const FbModel *model, gpointer data, GError **error)
{
  const Note *note = data;
  g_autofree char *words = fb_question_dup_answer (note->entry);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "remark %u ", note->number);
  fb_append_word (text, words);
  return g_string_free (text, FALSE);
}

static void
on_result_clicked (FbResultList *self, GObject *button)
{
  const FbScore *score = g_object_get_data (button, "score");
  Note *note = g_new0 (Note, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Result"),
                                          _ ("_Keep Note"), note, g_free);
  GtkWidget *view = fb_score_view_new ();

  fb_score_view_show (view, score, FB_SCORE_FULL);
  fb_question_add (question, NULL,
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "width-request", 440, "height-request", 340, "child", view, NULL));
  note->number = score->number;
  note->entry = fb_question_add_entry (question, C_ ("on a result", "Note"), score->note);
  fb_question_submit (question, self->session, build_remark);
  g_signal_connect_object (question, "submitted", G_CALLBACK (fb_result_list_reload), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (question));
}

static void
on_report_clicked (FbResultList *self, GObject *button)
{
  fb_report_present (GTK_WIDGET (self), self->session,
                     GPOINTER_TO_UINT (g_object_get_data (button, "number")));
}

/* Returns a row of @button, and one for the report. */
static GtkWidget *
offer_report (FbResultList *self, GtkWidget *button, guint number)
{
  g_autofree char *name = g_strdup_printf ("report:%u", number);
  GtkWidget *row = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 0, NULL), *report;

  gtk_widget_set_hexpand (button, TRUE);
  gtk_box_append (GTK_BOX (row), button);
  report = fb_add_button (row, name, _ ("Report"), NULL, NULL);
  gtk_widget_add_css_class (report, "flat");
  gtk_widget_set_valign (report, GTK_ALIGN_CENTER);
  g_object_set_data (G_OBJECT (report), "number", GUINT_TO_POINTER (number));
  g_signal_connect_swapped (report, "clicked", G_CALLBACK (on_report_clicked), self);
  return row;
}

/* Takes @score. */
static void
add_result (FbResultList *self, GtkWidget *column, FbScore *score)
{
  g_autoptr (GDateTime) started = g_date_time_new_from_unix_local (score->wall_us / G_USEC_PER_SEC);
  g_autofree char *date = started ? g_date_time_format (started, "%F %R") : g_strdup ("");
  g_autofree char *verdict = fb_score_dup_verdict (score),
                  *name = g_strdup_printf ("result:%u", score->number);
  g_autofree char *detail = g_strjoin (" · ", verdict, date, score->is_rewound ? _ ("Rewound") : NULL, NULL);
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL), *words;
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", name, "child", line, "has-frame", FALSE, NULL);

  fb_verdict_icon_show (fb_add_verdict_icon (line), score->is_passed ? FB_VERDICT_MET : FB_VERDICT_FAILED);
  words = fb_add_box (line, GTK_ORIENTATION_VERTICAL, 0, NULL);
  fb_add_label (words, score->title, NULL);
  fb_add_label (words, detail, "dim-label caption numeric");
  if (*score->note)
    fb_add_label (words, score->note, "caption");
  fb_name_control (button, score->title);
  g_object_set_data_full (G_OBJECT (button), "score", score, (GDestroyNotify) fb_score_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_result_clicked), self);
  gtk_box_prepend (GTK_BOX (column), offer_report (self, button, score->number));
}

/* ---- A trainee's results, whose rows are made when they are first unfolded ---- */

static void
on_unfolded (FbResultList *self, GParamSpec *unused, GtkExpander *expander)
{
  GPtrArray *scores = g_object_get_data (G_OBJECT (expander), "scores");
  const char *trainee = g_object_get_data (G_OBJECT (expander), "trainee");

  if (!gtk_expander_get_expanded (expander))
    {
      g_hash_table_remove (self->open, trainee);
      return;
    }
  g_hash_table_add (self->open, g_strdup (trainee));
  while (scores->len > 0)
    add_result (self, gtk_expander_get_child (expander), g_ptr_array_steal_index (scores, 0));
}

/* Takes @scores, which has at least one. */
static void
add_trainee (FbResultList *self, GPtrArray *scores)
{
  const char *trainee = ((const FbScore *) scores->pdata[0])->trainee;
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL),
            *expander = gtk_expander_new (NULL);
  g_autofree char *tally = NULL;
  guint n_passed = 0;

  for (guint i = 0; i < scores->len; i++)
    n_passed += ((const FbScore *) scores->pdata[i])->is_passed != FALSE;
  tally = g_strdup_printf (_ ("%u of %u passed"), n_passed, scores->len);
  gtk_widget_set_hexpand (fb_add_label (line, *trainee ? trainee : _ ("No name"), NULL), TRUE);
  gtk_label_set_ellipsize (GTK_LABEL (fb_add_label (line, tally, "dim-label caption numeric")),
                           PANGO_ELLIPSIZE_NONE);
  gtk_expander_set_label_widget (GTK_EXPANDER (expander), line);
  gtk_expander_set_child (GTK_EXPANDER (expander), fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL));
  g_object_set_data_full (G_OBJECT (expander), "trainee", g_strdup (trainee), g_free);
  g_object_set_data_full (G_OBJECT (expander), "scores", scores, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_swapped (expander, "notify::expanded", G_CALLBACK (on_unfolded), self);
  gtk_box_append (GTK_BOX (self->column), expander);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), g_hash_table_contains (self->open, trainee));
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbResultList) self = data;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, NULL);
  GPtrArray *scores = NULL;

  if (!answer || (self->answer && g_variant_equal (answer, self->answer)))
    return;
  g_clear_pointer (&self->answer, g_variant_unref);
  self->answer = g_variant_ref (answer);
  fb_empty_box (self->column);
  for (gsize i = 0; i < g_variant_n_children (answer); i++)
    {
      g_autoptr (GVariant) packed = NULL;
      FbScore *score;

      g_variant_get_child (answer, i, "v", &packed);
      if (!(score = fb_score_from_variant (packed)))
        continue;
      if (scores && !fb_same_name (score->trainee, ((const FbScore *) scores->pdata[0])->trainee))
        add_trainee (self, g_steal_pointer (&scores));
      scores = scores ? scores : g_ptr_array_new_with_free_func ((GDestroyNotify) fb_score_free);
      g_ptr_array_add (scores, score);
    }
  gtk_widget_set_visible (GTK_WIDGET (self), scores != NULL);
  if (scores)
    add_trainee (self, scores);
}

void
fb_result_list_reload (GtkWidget *list)
{
  fb_session_ask (FB_RESULT_LIST (list)->session, FB_ASK_RESULTS, NULL, NULL, on_answered,
                  g_object_ref (list));
}

static void
fb_result_list_finalize (GObject *object)
{
  FbResultList *self = FB_RESULT_LIST (object);

  g_clear_pointer (&self->answer, g_variant_unref);
  g_hash_table_unref (self->open);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_result_list_parent_class)->finalize (object);
}

static void
fb_result_list_class_init (FbResultListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_result_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "results");
}

static void
on_export_clicked (FbResultList *self)
{
  fb_results_export (GTK_WIDGET (self), self->session);
}

static void
fb_result_list_init (FbResultList *self)
{
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, NULL);

  self->open = fb_name_table_new (g_free, NULL);
  gtk_widget_set_hexpand (fb_add_label (head, _ ("Results"), "heading"), TRUE);
  g_signal_connect_swapped (fb_add_button (head, "export", _ ("Export…"), NULL, NULL), "clicked",
                            G_CALLBACK (on_export_clicked), self);
  self->column = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 0, NULL);
}

GtkWidget *
fb_result_list_new (FbSession *session)
{
  FbResultList *self = g_object_new (FB_TYPE_RESULT_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                     4, "visible", FALSE, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (fb_result_list_reload), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
