#include "ui/lessons/fb-lesson-check.h"

#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-study.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_LESSON_CHECK (fb_lesson_check_get_type ())
G_DECLARE_FINAL_TYPE (FbLessonCheck, fb_lesson_check, FB, LESSON_CHECK, GtkBox)

struct _FbLessonCheck
{
  GtkBox parent_instance;

  GtkWidget *icon, *finding, *spinner, *button, *scores, *views[2];
  FbSession *session;
  FbId lesson;
  GCancellable *cancellable; /* while it works */
};

G_DEFINE_FINAL_TYPE (FbLessonCheck, fb_lesson_check, GTK_TYPE_BOX)

static void
show (FbLessonCheck *self, FbVerdict verdict, const char *finding)
{
  fb_verdict_icon_show (self->icon, verdict);
  fb_show_remark (self->finding, finding);
  gtk_widget_set_visible (self->icon, verdict != FB_VERDICT_PENDING);
  gtk_widget_set_visible (self->scores, FALSE);
  g_object_set (self->spinner, "visible", self->cancellable != NULL, "spinning", self->cancellable != NULL,
                NULL);
  gtk_button_set_label (GTK_BUTTON (self->button), self->cancellable ? _ ("Cancel") : _ ("Check"));
}

static void
reset (FbLessonCheck *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  show (self, FB_VERDICT_PENDING, _ ("In a sound lesson, the model answer passes and doing nothing fails."));
}

static void
show_scores (FbLessonCheck *self, GVariant *pair)
{
  gboolean passes[2];

  for (gsize i = 0; i < 2; i++)
    {
      g_autoptr (GVariant) packed = NULL;
      g_autoptr (FbScore) score = NULL;

      g_variant_get_child (pair, i, "v", &packed);
      score = fb_score_from_variant (packed);
      passes[i] = score->is_passed;
      g_free (score->title);
      score->title = g_strdup (i == 0 ? _ ("The Model Answer") : _ ("Doing Nothing"));
      score->is_answer = FALSE;
      *score->trainee = '\0';
      fb_score_view_show (self->views[i], score, FB_SCORE_FULL);
    }
  show (self, passes[0] && !passes[1] ? FB_VERDICT_MET : FB_VERDICT_FAILED,
        !passes[0]  ? _ ("The model answer fails. Mend it, or ease the objectives.")
        : passes[1] ? _ ("Doing nothing passes. Add an objective that takes some action.")
                    : _ ("The model answer passes, and doing nothing fails."));
  gtk_widget_set_visible (self->scores, TRUE);
}

typedef struct
{
  FbLessonCheck *check;
  GCancellable *cancellable;
} Trial;

static void
on_checked (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Trial *trial = data;
  g_autoptr (FbLessonCheck) self = trial->check;
  g_autoptr (GCancellable) cancellable = trial->cancellable;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) pair = fb_session_study_finish (FB_SESSION (session), result, &error);

  if (cancellable != self->cancellable)
    return;
  g_clear_object (&self->cancellable);
  if (pair)
    show_scores (self, pair);
  else
    show (self, FB_VERDICT_FAILED, error->message);
}

/* The click has ended the typing in a field, whose edit comes first. */
static char *
begin (const FbModel *model, gpointer data, GError **error)
{
  g_autoptr (FbLessonCheck) self = data;
  const FbItem *lesson = fb_model_get (model, self->lesson);
  Trial trial;

  if (!lesson || self->cancellable || !gtk_widget_get_realized (GTK_WIDGET (self)))
    return NULL;
  self->cancellable = g_cancellable_new ();
  trial = (Trial){ g_object_ref (self), g_object_ref (self->cancellable) };
  show (self, FB_VERDICT_PENDING, _ ("Taking the lesson twice, on a copy of the plant…"));
  fb_session_study (self->session, FB_STUDY_LESSON_CHECK, g_variant_new ("(s)", lesson->name),
                    self->cancellable, NULL, on_checked, g_memdup2 (&trial, sizeof trial));
  return NULL;
}

static void
on_clicked (FbLessonCheck *self)
{
  if (self->cancellable)
    reset (self);
  else
    fb_session_submit_built (self->session, begin, FB_SUBMIT_NONE, NULL, g_object_ref (self));
}

static void
fb_lesson_check_unrealize (GtkWidget *widget)
{
  reset (FB_LESSON_CHECK (widget));
  GTK_WIDGET_CLASS (fb_lesson_check_parent_class)->unrealize (widget);
}

static void
fb_lesson_check_finalize (GObject *object)
{
  g_object_unref (FB_LESSON_CHECK (object)->session);
  G_OBJECT_CLASS (fb_lesson_check_parent_class)->finalize (object);
}

static void
fb_lesson_check_class_init (FbLessonCheckClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_lesson_check_finalize;
  GTK_WIDGET_CLASS (klass)->unrealize = fb_lesson_check_unrealize;
}

static void
fb_lesson_check_init (FbLessonCheck *self)
{
  GtkWidget *line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 8, NULL);

  self->icon = fb_add_verdict_icon (line);
  gtk_widget_set_valign (self->icon, GTK_ALIGN_CENTER);
  self->spinner = gtk_spinner_new ();
  gtk_box_append (GTK_BOX (line), self->spinner);
  self->finding = fb_add_wrapping_label (line, NULL);
  gtk_widget_set_hexpand (self->finding, TRUE);
  self->button = g_object_new (GTK_TYPE_BUTTON, "name", "check", "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_box_append (GTK_BOX (line), self->button);

  self->scores = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 24, NULL);
  gtk_box_set_homogeneous (GTK_BOX (self->scores), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (self->views); i++)
    gtk_box_append (GTK_BOX (self->scores), self->views[i] = fb_score_view_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_add_css_class (GTK_WIDGET (self), "lesson-column");
  reset (self);
}

GtkWidget *
fb_lesson_check_new (FbSession *session, FbId lesson)
{
  FbLessonCheck *self =
      g_object_new (FB_TYPE_LESSON_CHECK, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);

  self->session = g_object_ref (session);
  self->lesson = lesson;
  g_signal_connect_object (session, "model-changed", G_CALLBACK (reset), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
