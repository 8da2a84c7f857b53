#include "ui/recordings/fb-play-dialog.h"

#include "engine/exchange/fb-playback.h"
#include "ui/common/fb-lists.h"
#include "ui/lessons/fb-name-entry.h"
#include "ui/recordings/fb-column-tag.h"
#include "ui/recordings/fb-recording-question.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbSession *session;
  FbRecordingQuestion asked;
  GtkListBox *players;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  fb_recording_question_clear (&self->asked);
  g_object_unref (self->session);
  g_free (self);
}

/* ---- What is playing ---- */

static void
on_stopped (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbQuestion) question = user_data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error) &&
      gtk_widget_get_visible (GTK_WIDGET (question)))
    fb_question_refuse (question, error->message);
}

static void
on_stop_clicked (GtkButton *button, FbQuestion *question)
{
  Dialog *self = fb_question_get_data (question);

  gtk_widget_set_sensitive (GTK_WIDGET (button), FALSE);
  fb_session_submit (self->session, g_object_get_data (G_OBJECT (button), "command"), FB_SUBMIT_NONE,
                     on_stopped, g_object_ref (question));
}

static GtkWidget *
make_player_row (FbQuestion *question, const FbModel *model, const FbItem *player)
{
  g_autofree char *title = g_markup_escape_text (player->desc != NULL ? player->desc : player->name, -1);
  g_autofree char *subtitle = g_markup_printf_escaped (_ ("Played by %s"), player->name);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "name", player->name, "title", title, "subtitle",
                                 subtitle, "title-lines", 1, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "name", "stop", "label", _ ("Stop"), "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data_full (G_OBJECT (button), "command", fb_playback_print_stop (model, player), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_stop_clicked), question);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  return row;
}

static void
list_players (GtkListBox *list)
{
  FbQuestion *question = FB_QUESTION (gtk_widget_get_root (GTK_WIDGET (list)));
  const FbModel *model = fb_session_get_model (((Dialog *) fb_question_get_data (question))->session);

  fb_empty_list (list);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_item_is_player (item))
      gtk_list_box_append (list, make_player_row (question, model, item));
  gtk_widget_set_visible (GTK_WIDGET (list), gtk_list_box_get_row_at_index (list, 0) != NULL);
}

static void
on_model_changed (FbQuestion *question)
{
  if (gtk_widget_get_visible (GTK_WIDGET (question)))
    list_players (((Dialog *) fb_question_get_data (question))->players);
}

/* ---- What is to be played ---- */

/* A column that has the name of an input is offered for it. */
static GtkWidget *
make_tag_entry (FbRecording *recording, guint column, gpointer user_data)
{
  Dialog *self = user_data;
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "hexpand", FALSE, "width-request", 190, NULL);
  GtkWidget *entry = fb_add_name_entry (box, self->session, FB_NAMES_TAGS);
  const FbModel *model = fb_session_get_model (self->session);
  FbVariableInfo info;
  FbRef variable;

  if (fb_find_column_tag (model, recording->columns[column].name, &variable) &&
      fb_model_describe (model, variable, &info) && info.writer.id == 0)
    {
      g_autofree char *tag = fb_model_dup_tag (model, variable);

      gtk_editable_set_text (GTK_EDITABLE (entry), tag);
    }
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("Play into…"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Tag to play into"), -1);
  g_signal_connect (entry, "changed", G_CALLBACK (fb_recording_question_withdraw), NULL);
  g_object_set_data (G_OBJECT (box), "entry", entry);
  return box;
}

static char *
build (const FbModel *model, gpointer user_data, GError **error)
{
  Dialog *self = user_data;
  gint64 start_us;
  const FbRecording *recording = fb_recording_question_read (&self->asked, self->session, &start_us, error);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (FbPlayedColumn));
  g_autoptr (GPtrArray) tags = g_ptr_array_new_with_free_func (g_free);

  if (recording == NULL)
    return NULL;
  for (guint i = 0; i < self->asked.widgets->len; i++)
    if (self->asked.widgets->pdata[i] != NULL)
      {
        char *tag = fb_question_dup_answer (g_object_get_data (self->asked.widgets->pdata[i], "entry"));

        g_ptr_array_add (tags, tag);
        if (*tag != '\0')
          g_array_append_vals (columns, &(FbPlayedColumn){ i, tag }, 1);
      }
  if (columns->len > 0)
    return fb_playback_print (model, recording, (FbPlayedColumn *) columns->data, columns->len, start_us,
                              error);
  fb_refuse (error, _ ("Beside at least one column, name the tag to play it into."));
  return NULL;
}

void
fb_play_dialog_present (GtkWindow *parent, FbSession *session)
{
  Dialog *self = g_new0 (Dialog, 1);
  FbQuestion *question = fb_question_new (parent, _ ("Play a Recording"), _ ("_Play"), self, dialog_free);

  self->session = g_object_ref (session);
  self->players = g_object_new (GTK_TYPE_LIST_BOX, "name", "players", "selection-mode", GTK_SELECTION_NONE,
                                "css-classes", (const char *[]){ "boxed-list", NULL }, NULL);
  fb_recording_question_init (&self->asked, question, NULL, make_tag_entry, self);
  gtk_box_prepend (self->asked.page, GTK_WIDGET (self->players));
  fb_question_add_hint (question,
                        _ ("Each column becomes a block that writes its tag, and holds between rows."));
  fb_question_submit (question, session, build);
  list_players (self->players);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), question,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (question));
}
