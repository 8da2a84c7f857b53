#include "canvas/fb-access.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/fb-outline.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/lessons/fb-lesson-desk.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_TRAINEE_LESSONS (fb_trainee_lessons_get_type ())
G_DECLARE_FINAL_TYPE (FbTraineeLessons, fb_trainee_lessons, FB, TRAINEE_LESSONS, AdwBin)

struct _FbTraineeLessons
{
  AdwBin parent_instance;

  GtkWidget *button, *label, *desk;
  FbSession *session;
  FbInquiry *inquiry; /* while it is shown */
  gboolean awaits_result;
  gint64 wall_us; /* of the attempt that is shown, or 0 */
};

G_DEFINE_FINAL_TYPE (FbTraineeLessons, fb_trainee_lessons, ADW_TYPE_BIN)

/* An operator's replica has no lessons, and yet one may be under way. */
static void
show_if_wanted (FbTraineeLessons *self)
{
  g_autoptr (GPtrArray) lessons = fb_outline_list_kind (fb_session_get_model (self->session), FB_ITEM_LESSON);

  gtk_widget_set_visible (self->button, lessons->len > 0 || self->wall_us != 0);
}

static gboolean
pop_up (GtkWidget *button, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_visible (button) && gtk_widget_get_width (button) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_mapped (button))
    gtk_menu_button_popup (GTK_MENU_BUTTON (button));
  return G_SOURCE_REMOVE;
}

/* A button that has just appeared has no place to point at yet. */
static void
present (FbTraineeLessons *self)
{
  gtk_widget_add_tick_callback (self->button, pop_up, NULL, NULL);
}

static void
on_score (GVariant *answer, gpointer data)
{
  FbTraineeLessons *self = data;
  g_autoptr (FbScore) score = fb_score_from_variant (answer);
  g_autofree char *clock = score && !score->is_over ? fb_score_dup_clock (score) : NULL;
  gboolean is_given = !fb_station_has_role (self->session, FB_INSTRUCTOR);
  gboolean has_begun = score && !score->is_over && score->wall_us != self->wall_us;

  self->wall_us = score ? score->wall_us : 0;
  show_if_wanted (self);
  fb_lesson_desk_show (self->desk, score);
  fb_show_text (self->label, clock ? clock : _ ("Lessons"));
  if (self->awaits_result && score && score->is_over && (is_given || fb_lesson_desk_is_own (self->desk)))
    {
      self->awaits_result = FALSE;
      present (self);
    }
  else if (is_given && has_begun)
    {
      self->awaits_result = TRUE;
      if (*score->briefing)
        present (self);
    }
}

/* The panels are wanted now. */
static void
on_started (FbTraineeLessons *self)
{
  self->awaits_result = TRUE;
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->button));
}

static void
fb_trainee_lessons_map (GtkWidget *widget)
{
  FbTraineeLessons *self = FB_TRAINEE_LESSONS (widget);

  GTK_WIDGET_CLASS (fb_trainee_lessons_parent_class)->map (widget);
  self->inquiry = fb_inquiry_new (self->session, FB_ASK_SCORE, NULL, on_score, self);
}

static void
fb_trainee_lessons_unmap (GtkWidget *widget)
{
  g_clear_pointer (&FB_TRAINEE_LESSONS (widget)->inquiry, fb_inquiry_free);
  GTK_WIDGET_CLASS (fb_trainee_lessons_parent_class)->unmap (widget);
}

static void
fb_trainee_lessons_finalize (GObject *object)
{
  g_object_unref (FB_TRAINEE_LESSONS (object)->session);
  G_OBJECT_CLASS (fb_trainee_lessons_parent_class)->finalize (object);
}

static void
fb_trainee_lessons_class_init (FbTraineeLessonsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_trainee_lessons_finalize;
  GTK_WIDGET_CLASS (klass)->map = fb_trainee_lessons_map;
  GTK_WIDGET_CLASS (klass)->unmap = fb_trainee_lessons_unmap;
}

static void
fb_trainee_lessons_init (FbTraineeLessons *self)
{
}

GtkWidget *
fb_trainee_lessons_new (FbSession *session)
{
  FbTraineeLessons *self = g_object_new (FB_TYPE_TRAINEE_LESSONS, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *scroller, *popover;

  self->session = g_object_ref (session);
  self->desk = fb_lesson_desk_new (session, TRUE);
  gtk_widget_add_css_class (self->desk, "lesson-column");
  scroller = fb_column_scroller_new (self->desk);
  gtk_widget_set_size_request (scroller, 380, 400);
  popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL);
  self->label = g_object_new (GTK_TYPE_LABEL, "label", _ ("Lessons"), "css-classes",
                              (const char *[]){ "numeric", NULL }, NULL);
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow", TRUE,
                               "popover", popover, "direction", GTK_ARROW_UP, NULL);
  fb_name_control (self->button, _ ("Lessons"));
  adw_bin_set_child (ADW_BIN (self), self->button);

  g_signal_connect_swapped (self->desk, "started", G_CALLBACK (on_started), self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (show_if_wanted), self, G_CONNECT_SWAPPED);
  show_if_wanted (self);
  return GTK_WIDGET (self);
}
