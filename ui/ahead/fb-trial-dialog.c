#include "ui/ahead/fb-trial-dialog.h"

#include "canvas/fb-upset-text.h"
#include "engine/commands/fb-script.h"
#include "engine/session/fb-session-study.h"
#include "engine/study/fb-ahead.h"
#include "ui/fb-question.h"
#include "ui/inspector/fb-compound.h"
#include "ui/lessons/fb-compounds.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkWidget *owner;
  FbSession *session;
  char *earlier;
  FbTrialFunc func;

  FbCompound *editor;
  char *command; /* while the copy is asked */
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  g_object_unref (self->owner);
  g_object_unref (self->session);
  g_free (self->earlier);
  g_free (self->command);
  g_free (self);
}

/* A button that is pressed is let go again. Returns: (transfer full). */
static char *
dup_lines (const char *command)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (command, -1, &line, NULL);
  GString *text = g_string_append_c (g_string_new (command), '\n');

  if (script && script->n_commands == 1 && script->commands->verb == FB_VERB_PRESS)
    {
      FbCommand lift = script->commands[0];

      lift.verb = FB_VERB_LIFT;
      fb_command_print (&lift, text);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
on_tried (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbQuestion) question = data;
  Dialog *self = fb_question_get_data (question);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_study_finish (FB_SESSION (session), result, &error);
  g_autofree char *command = g_steal_pointer (&self->command);
  g_autofree char *lines = dup_lines (command);
  g_autofree char *words = fb_upset_tell (fb_session_get_model (self->session), command);

  if (!gtk_widget_get_visible (GTK_WIDGET (question)))
    return;
  if (!answer)
    {
      fb_question_refuse (question, error->message);
      return;
    }
  if (gtk_widget_get_root (self->owner))
    self->func (self->owner, lines, words);
  gtk_window_destroy (GTK_WINDOW (question));
}

static void
on_accepted (FbQuestion *question)
{
  Dialog *self = fb_question_get_data (question);
  g_autoptr (GError) error = NULL;
  g_autofree char *command = fb_compound_dup_text (self->editor, &error), *trial = NULL;

  if (!command || !*command)
    fb_question_refuse (question, error ? error->message : _ ("Type a command to try."));
  if (!command || !*command || self->command)
    return;
  trial = g_strconcat (self->earlier, command, NULL);
  self->command = g_steal_pointer (&command);
  fb_session_study (self->session, FB_STUDY_AHEAD,
                    fb_ahead_request_encode (&(FbAheadRequest){ 1, (const char *[]){ NULL }, trial }), NULL,
                    NULL, on_tried, g_object_ref (question));
}

static void
on_changed (FbQuestion *question)
{
  fb_question_refuse (question, NULL);
}

void
fb_trial_dialog_present (GtkWidget *owner, FbSession *session, const char *earlier, FbTrialFunc func)
{
  Dialog *self = g_new (Dialog, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (owner)), _ ("Try on a Copy"),
                                          _ ("_Try"), self, dialog_free);

  *self = (Dialog){ g_object_ref (owner), g_object_ref (session), g_strdup (earlier), func,
                    FB_COMPOUND (fb_command_editor_new (session)) };
  gtk_widget_set_size_request (GTK_WIDGET (self->editor), 560, -1);
  fb_question_add (question, NULL, GTK_WIDGET (self->editor));
  fb_question_add_hint (question, _ ("The live plant is not touched until you choose Apply."));
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), NULL);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (on_changed), question, G_CONNECT_SWAPPED);
  gtk_widget_child_focus (GTK_WIDGET (self->editor), GTK_DIR_TAB_FORWARD);
  gtk_window_present (GTK_WINDOW (question));
}
