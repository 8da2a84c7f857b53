#include "ui/lessons/fb-lesson-pane.h"

#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/lessons/fb-lesson-desk.h"
#include "ui/lessons/fb-result-list.h"
#include "ui/operate/fb-parts.h"

#define FB_TYPE_LESSON_PANE (fb_lesson_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbLessonPane, fb_lesson_pane, FB, LESSON_PANE, AdwBin)

struct _FbLessonPane
{
  AdwBin parent_instance;

  GtkWidget *desk, *results;
  FbSession *session;
  FbInquiry *inquiry; /* while it is shown */
  gint64 wall_us;     /* of the last score */
};

G_DEFINE_FINAL_TYPE (FbLessonPane, fb_lesson_pane, ADW_TYPE_BIN)

/* A result comes when a lesson ends, or gives way to another. */
static void
on_score (GVariant *answer, gpointer data)
{
  FbLessonPane *self = data;
  g_autoptr (FbScore) score = fb_score_from_variant (answer);

  fb_lesson_desk_show (self->desk, score);
  if (!score || score->is_over || score->wall_us != self->wall_us)
    fb_result_list_reload (self->results);
  self->wall_us = score ? score->wall_us : 0;
}

static void
fb_lesson_pane_map (GtkWidget *widget)
{
  FbLessonPane *self = FB_LESSON_PANE (widget);

  GTK_WIDGET_CLASS (fb_lesson_pane_parent_class)->map (widget);
  self->wall_us = 0;
  self->inquiry = fb_inquiry_new (self->session, FB_ASK_SCORE, NULL, on_score, self);
}

static void
fb_lesson_pane_unmap (GtkWidget *widget)
{
  g_clear_pointer (&FB_LESSON_PANE (widget)->inquiry, fb_inquiry_free);
  GTK_WIDGET_CLASS (fb_lesson_pane_parent_class)->unmap (widget);
}

static void
fb_lesson_pane_finalize (GObject *object)
{
  g_object_unref (FB_LESSON_PANE (object)->session);
  G_OBJECT_CLASS (fb_lesson_pane_parent_class)->finalize (object);
}

static void
fb_lesson_pane_class_init (FbLessonPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_lesson_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = fb_lesson_pane_map;
  GTK_WIDGET_CLASS (klass)->unmap = fb_lesson_pane_unmap;
}

static void
fb_lesson_pane_init (FbLessonPane *self)
{
}

GtkWidget *
fb_lesson_pane_new (FbSession *session)
{
  FbLessonPane *self = g_object_new (FB_TYPE_LESSON_PANE, NULL);
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 18, "lesson-column");

  self->session = g_object_ref (session);
  self->desk = fb_lesson_desk_new (session, FALSE);
  self->results = fb_result_list_new (session);
  gtk_box_append (GTK_BOX (column), self->desk);
  gtk_widget_set_tooltip_text (fb_add_button (column, "class", _ ("Class…"), NULL, "win.class"),
                               _ ("Give a Lesson to Many Trainees, Each on a Plant of Their Own"));
  gtk_box_append (GTK_BOX (column), self->results);
  adw_bin_set_child (ADW_BIN (self), fb_column_scroller_new (column));
  return GTK_WIDGET (self);
}
