#include "ui/lessons/fb-lesson-desk.h"

#include "canvas/fb-access.h"
#include "engine/commands/fb-quote.h"
#include "ui/fb-question.h"
#include "ui/inspector/fb-editor.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/lessons/fb-score-view.h"
#include "ui/lessons/fb-training-forms.h"
#include "ui/operate/fb-parts.h"
#include "ui/report/fb-report.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_LESSON_DESK (fb_lesson_desk_get_type ())
G_DECLARE_FINAL_TYPE (FbLessonDesk, fb_lesson_desk, FB, LESSON_DESK, GtkBox)

struct _FbLessonDesk
{
  GtkBox parent_instance;

  GtkWidget *choosing, *slot, *choice, *starting, *nothing, *briefing, *terms, *trainee, *refusal;
  GtkWidget *taking, *score, *reminder, *reminder_text, *resume, *stop, *report, *again;

  FbSession *session;
  gboolean is_for_trainee;
  char *listed;         /* the IDs and titles in `choice` */
  gboolean is_starting; /* the next attempt to come is this desk's */
  gboolean is_own, is_under_way, is_put_away;
  gint64 wall_us; /* of the attempt that is shown, or 0 */
};

G_DEFINE_FINAL_TYPE (FbLessonDesk, fb_lesson_desk, GTK_TYPE_BOX)

static guint started_signal;

/* ---- Choosing ---- */

static const FbItem *
get_lesson (FbLessonDesk *self)
{
  g_autofree char *id = self->choice ? fb_editor_dup_text (self->choice) : NULL;

  return id ? fb_model_get (fb_session_get_model (self->session), (FbId) g_ascii_strtoull (id, NULL, 10))
            : NULL;
}

static void
show_lesson (FbLessonDesk *self)
{
  const FbItem *lesson = get_lesson (self);
  g_autofree char *limit = NULL, *terms = NULL;

  gtk_widget_set_visible (self->starting, lesson != NULL);
  gtk_widget_set_visible (self->nothing, lesson == NULL);
  fb_show_remark (self->refusal, NULL);
  if (!lesson)
    return;
  limit = fb_lesson_format_time (fb_training_get_us (lesson, "limit"));
  terms =
      g_strdup_printf (_ ("Time limit %s · Pass mark %g %%"), limit, fb_training_get_number (lesson, "pass"));
  fb_show_remark (self->briefing, fb_item_get_property (lesson, "briefing"));
  fb_show_remark (self->terms, terms);
}

static void
replace_choice (FbLessonDesk *self, GStrv ids, GStrv titles)
{
  g_autofree char *chosen = self->choice ? fb_editor_dup_text (self->choice) : g_strdup ("");

  self->choice = *ids
                     ? fb_editor_new (FB_EDITOR_CHOICE, (const char *const *) ids,
                                      (const char *const *) titles, G_CALLBACK (show_lesson), G_OBJECT (self))
                     : NULL;
  adw_bin_set_child (ADW_BIN (self->slot), self->choice);
  gtk_widget_set_visible (gtk_widget_get_parent (self->slot), self->choice != NULL);
  if (!self->choice)
    return;
  fb_name_control (self->choice, _ ("Lesson"));
  fb_editor_set_text (self->choice, chosen);
}

static void
list_lessons (FbLessonDesk *self)
{
  g_autoptr (GPtrArray) lessons =
      fb_training_list_by_title (fb_session_get_model (self->session), FB_ITEM_LESSON);
  g_auto (GStrv) ids = g_new0 (char *, lessons->len + 1);
  g_auto (GStrv) titles = g_new0 (char *, lessons->len + 1);
  g_autoptr (GString) listed = g_string_new (NULL);

  for (guint i = 0; i < lessons->len; i++)
    {
      ids[i] = g_strdup_printf ("%u", ((const FbItem *) lessons->pdata[i])->id);
      titles[i] = g_strdup (fb_training_get_title (lessons->pdata[i]));
      g_string_append_printf (listed, "%s %s\n", ids[i], titles[i]);
    }
  if (g_strcmp0 (listed->str, self->listed) != 0)
    replace_choice (self, ids, titles);
  g_free (self->listed);
  self->listed = g_strdup (listed->str);
  show_lesson (self);
}

static void
on_edit_clicked (FbLessonDesk *self)
{
  fb_lesson_editor_present (GTK_WIDGET (self), self->session, get_lesson (self) ? get_lesson (self)->id : 0);
}

/* ---- Starting ---- */

static void
on_started (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbLessonDesk) self = data;
  g_autoptr (GError) error = NULL;

  if (fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    {
      fb_session_submit (self->session, "run", FB_SUBMIT_NONE, NULL, NULL);
      g_signal_emit (self, started_signal, 0);
      return;
    }

  /* What is wrong with a lesson tells what is in it. */
  self->is_starting = FALSE;
  fb_show_remark (self->refusal, self->is_for_trainee
                                     ? _ ("This lesson cannot start. Ask the instructor to mend it.")
                                     : error->message);
}

/* So many users' names always fit in that of a trainee. */
#define MOST_NAMED 3

/* With no name typed, the result is that of the operators at the plant. Returns "" if there are none. */
static char *
dup_operators (FbLessonDesk *self)
{
  const GPtrArray *peers = fb_session_get_peers (self->session);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; !self->is_for_trainee && i < peers->len && names->len < MOST_NAMED; i++)
    {
      const FbUser *user = ((const FbPeer *) peers->pdata[i])->user;

      if (user->role == FB_OPERATOR &&
          !g_ptr_array_find_with_equal_func (names, user->name, g_str_equal, NULL))
        g_ptr_array_add (names, user->name);
    }
  return g_strjoinv (_ (", "), (char **) names->pdata);
}

static void
start (FbLessonDesk *self, gboolean is_answer)
{
  g_autofree char *trainee = fb_question_dup_answer (GTK_EDITABLE (self->trainee));
  g_autofree char *operators = dup_operators (self);
  g_autoptr (GString) text = g_string_new ("start ");

  fb_append_word (text, get_lesson (self)->name);
  if (is_answer)
    fb_append_text (text, "answer", "true");
  else if (*trainee || *operators)
    fb_append_text (text, "trainee", *trainee ? trainee : operators);
  self->is_starting = TRUE;
  fb_show_remark (self->refusal, NULL);
  fb_session_submit (self->session, text->str, FB_SUBMIT_NONE, on_started, g_object_ref (self));
}

static void
on_start_clicked (FbLessonDesk *self)
{
  start (self, FALSE);
}

static void
on_demonstrate_clicked (FbLessonDesk *self)
{
  start (self, TRUE);
}

/* ---- Taking ---- */

static void
arrange (FbLessonDesk *self)
{
  gboolean has_score = self->wall_us != 0 && !self->is_put_away;
  gboolean is_in_charge = self->is_under_way && (self->is_own || !self->is_for_trainee);

  gtk_widget_set_visible (self->choosing, !has_score);
  gtk_widget_set_visible (self->taking, has_score);
  gtk_widget_set_visible (self->stop, is_in_charge);
  gtk_widget_set_visible (self->resume, is_in_charge && !fb_session_get_status (self->session)->running);

  /* The report lists the lesson's events, which would spoil a second try. */
  gtk_widget_set_visible (self->report, !self->is_under_way && !self->is_for_trainee);
  gtk_widget_set_visible (self->again,
                          !self->is_under_way && fb_station_has_role (self->session, FB_INSTRUCTOR));
}

void
fb_lesson_desk_show (GtkWidget *desk, const FbScore *score)
{
  FbLessonDesk *self = FB_LESSON_DESK (desk);
  gint64 wall_us = score ? score->wall_us : 0;

  if (score && wall_us != self->wall_us)
    {
      self->is_own = self->is_starting;
      self->is_starting = self->is_put_away = FALSE;

      /* One who cannot choose a lesson has not read it yet. */
      if (!fb_station_has_role (self->session, FB_INSTRUCTOR))
        gtk_expander_set_expanded (GTK_EXPANDER (self->reminder), TRUE);
    }
  self->wall_us = wall_us;
  self->is_under_way = score && !score->is_over;
  self->is_put_away &= !self->is_under_way;
  arrange (self);
  if (!score)
    return;
  fb_score_view_show (self->score, score,
                      !self->is_for_trainee ? FB_SCORE_FULL
                      : self->is_own        ? FB_SCORE_HINTED
                                            : FB_SCORE_TRAINEE);
  fb_show_remark (self->reminder_text, score->briefing);
  gtk_widget_set_visible (self->reminder, self->is_under_way && *score->briefing);
}

gboolean
fb_lesson_desk_is_own (GtkWidget *desk)
{
  return FB_LESSON_DESK (desk)->is_own;
}

static void
on_order_clicked (FbLessonDesk *self, GtkWidget *button)
{
  fb_submit_from (self, self->session, button == self->stop ? "stop" : "run");
}

static void
on_report_clicked (FbLessonDesk *self)
{
  fb_report_present (GTK_WIDGET (self), self->session, 0);
}

static void
on_again_clicked (FbLessonDesk *self)
{
  self->is_put_away = TRUE;
  arrange (self);
  gtk_widget_child_focus (self->choosing, GTK_DIR_TAB_FORWARD);
}

/* ---- Making it ---- */

static GtkWidget *
add_button (FbLessonDesk *self, GtkWidget *box, const char *name, const char *label, GCallback clicked)
{
  GtkWidget *button = fb_add_button (box, name, label, NULL, NULL);

  gtk_widget_set_hexpand (button, TRUE);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  return button;
}

static void
add_choosing (FbLessonDesk *self)
{
  GtkWidget *line;

  self->choosing = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 8, NULL);
  line = fb_add_box (self->choosing, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->slot = g_object_new (ADW_TYPE_BIN, "name", "lesson", "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (line), self->slot);
  self->nothing = fb_add_box (self->choosing, GTK_ORIENTATION_VERTICAL, 8, NULL);

  self->starting = fb_add_box (self->choosing, GTK_ORIENTATION_VERTICAL, 8, NULL);
  self->briefing = fb_add_wrapping_label (self->starting, NULL);
  self->terms = fb_add_wrapping_label (self->starting, "dim-label caption");
  self->trainee = g_object_new (GTK_TYPE_ENTRY, "name", "trainee", "placeholder-text",
                                self->is_for_trainee ? _ ("Your name") : _ ("Trainee’s name"), NULL);
  fb_name_control (self->trainee, gtk_entry_get_placeholder_text (GTK_ENTRY (self->trainee)));
  g_signal_connect_swapped (self->trainee, "activate", G_CALLBACK (on_start_clicked), self);
  gtk_box_append (GTK_BOX (self->starting), self->trainee);
  gtk_widget_add_css_class (
      add_button (self, self->starting, "start", _ ("Start Lesson"), G_CALLBACK (on_start_clicked)),
      "suggested-action");
  self->refusal = fb_add_wrapping_label (self->choosing, "error");
  if (self->is_for_trainee)
    return;

  gtk_widget_add_css_class (add_button (self, self->starting, "demonstrate", _ ("Play the Model Answer"),
                                        G_CALLBACK (on_demonstrate_clicked)),
                            "flat");
  g_signal_connect_swapped (fb_add_button (line, "edit", _ ("Edit Lessons"), "document-edit-symbolic", NULL),
                            "clicked", G_CALLBACK (on_edit_clicked), self);
  fb_show_remark (fb_add_wrapping_label (self->nothing, "dim-label"),
                  _ ("A lesson sets up a situation, lets things go wrong, and scores the trainee. This "
                     "project has none yet."));
  add_button (self, self->nothing, "make", _ ("Make a Lesson…"), G_CALLBACK (on_edit_clicked));
}

static void
add_taking (FbLessonDesk *self)
{
  GtkWidget *line;

  self->taking = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 8, NULL);
  self->score = fb_score_view_new ();
  gtk_box_append (GTK_BOX (self->taking), self->score);
  self->reminder = gtk_expander_new (_ ("Briefing"));
  self->reminder_text = fb_add_wrapping_label (NULL, NULL);
  gtk_expander_set_child (GTK_EXPANDER (self->reminder), self->reminder_text);
  gtk_box_append (GTK_BOX (self->taking), self->reminder);

  line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  fb_score_view_add_controls (self->score, line);
  self->resume = add_button (self, line, "resume", _ ("Continue"), G_CALLBACK (on_order_clicked));
  self->stop = add_button (self, line, "stop", self->is_for_trainee ? _ ("Give Up") : _ ("Stop Lesson"),
                           G_CALLBACK (on_order_clicked));
  self->report = add_button (self, line, "report", _ ("Report"), G_CALLBACK (on_report_clicked));
  self->again = add_button (self, line, "again", _ ("Choose a Lesson"), G_CALLBACK (on_again_clicked));
  gtk_widget_set_tooltip_text (self->stop, _ ("A lesson that is broken off counts as failed"));
}

static void
fb_lesson_desk_finalize (GObject *object)
{
  g_free (FB_LESSON_DESK (object)->listed);
  g_object_unref (FB_LESSON_DESK (object)->session);
  G_OBJECT_CLASS (fb_lesson_desk_parent_class)->finalize (object);
}

static void
fb_lesson_desk_class_init (FbLessonDeskClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_lesson_desk_finalize;
  started_signal =
      g_signal_new ("started", FB_TYPE_LESSON_DESK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_lesson_desk_init (FbLessonDesk *self)
{
}

GtkWidget *
fb_lesson_desk_new (FbSession *session, gboolean is_for_trainee)
{
  FbLessonDesk *self = g_object_new (FB_TYPE_LESSON_DESK, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  self->is_for_trainee = is_for_trainee;
  add_choosing (self);
  add_taking (self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (list_lessons), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (arrange), self, G_CONNECT_SWAPPED);
  list_lessons (self);
  arrange (self);
  return GTK_WIDGET (self);
}
