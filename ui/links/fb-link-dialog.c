/* New Link. It asks for a kind's addresses and what it cannot do without; the rest is in the link's form. */
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "ui/inspector/fb-forms.h"
#include "ui/links/fb-link-dialogs.h"
#include "ui/links/fb-link-fields.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkEditable *name;
  GtkDropDown *kinds;
  GtkWidget *help;
  GtkGrid *lines;
  GPtrArray *controls; /* for each key of the kind; NULL if it is not asked for */
  int n_own_rows, n_key_rows;
  char *given_name;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  g_ptr_array_unref (self->controls);
  g_free (self->given_name);
  g_free (self);
}

static const FbLinkKind *
get_kind (const Dialog *self)
{
  return fb_link_kinds_list ()[gtk_drop_down_get_selected (self->kinds)];
}

static GtkWidget *
add_key (Dialog *self, const FbLinkKey *key)
{
  int row = self->n_own_rows + self->n_key_rows;
  GtkWidget *help = fb_add_wrapping_label (NULL, "hint");

  gtk_label_set_max_width_chars (GTK_LABEL (help), 36);
  fb_show_remark (help, key->help ? _ (key->help) : NULL);
  gtk_grid_attach (self->lines, help, 1, row + 1, 1, 1);
  self->n_key_rows += 2;
  return fb_add_key_control (self->lines, row, key);
}

static void
show_kind (FbQuestion *question)
{
  Dialog *self = fb_question_get_data (question);
  const FbLinkKind *kind = get_kind (self);

  for (; self->n_key_rows > 0; self->n_key_rows--)
    gtk_grid_remove_row (self->lines, self->n_own_rows);
  g_ptr_array_set_size (self->controls, 0);
  for (const FbLinkKey *key = kind->keys; key && key->name; key++)
    g_ptr_array_add (self->controls,
                     key->is_required || key->type == FB_LINK_KEY_TEXT ? add_key (self, key) : NULL);
  fb_show_remark (self->help, _ (kind->help));
  fb_question_refuse (question, NULL);
}

static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Dialog *self = data;
  const FbLinkKind *kind = get_kind (self);
  g_autoptr (GString) command = g_string_new (NULL);

  g_free (self->given_name);
  self->given_name = fb_question_dup_answer (self->name);
  fb_append_command (command, "link", self->given_name, kind->name);
  for (guint i = 0; i < self->controls->len; i++)
    {
      const FbLinkKey *key = &kind->keys[i];
      g_autofree char *word = self->controls->pdata[i]
                                  ? fb_key_control_read (self->controls->pdata[i], key, error)
                                  : g_strdup ("");

      if (!word)
        return NULL;
      if (*word)
        fb_append_text (command, key->name, word);
      else if (key->is_required && !key->preset)
        {
          fb_refuse (error, _ ("Fill in “%s”."), _ (key->title));
          return NULL;
        }
    }
  return g_strdup (command->str);
}

const char *
fb_link_dialog_get_name (FbQuestion *dialog)
{
  return ((Dialog *) fb_question_get_data (dialog))->given_name;
}

FbQuestion *
fb_link_dialog_present (GtkWindow *parent, FbSession *session, guint kind_index)
{
  Dialog *self = g_new0 (Dialog, 1);
  FbQuestion *question = fb_question_new (parent, _ ("New Link"), _ ("_Add"), self, dialog_free);
  g_autofree char *name = fb_model_make_name (fb_session_get_model (session), "Link1");
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (const FbLinkKind *const *kind = fb_link_kinds_list (); *kind; kind++)
    gtk_string_list_append (titles, _ ((*kind)->title));
  self->controls = g_ptr_array_new ();
  self->name = fb_question_add_entry (question, _ ("Name"), name);
  self->kinds = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (titles), NULL));
  gtk_drop_down_set_selected (self->kinds, kind_index);
  fb_question_add (question, _ ("Kind"), GTK_WIDGET (self->kinds));

  self->lines = GTK_GRID (gtk_widget_get_parent (GTK_WIDGET (self->kinds)));
  self->help = fb_add_wrapping_label (NULL, "hint");
  g_object_set (self->help, "width-chars", 44, "max-width-chars", 44, NULL);
  gtk_grid_attach (self->lines, self->help, 1, 2, 1, 1);
  self->n_own_rows = 3;

  g_signal_connect_object (self->kinds, "notify::selected", G_CALLBACK (show_kind), question,
                           G_CONNECT_SWAPPED);
  show_kind (question);
  fb_question_submit (question, session, build);
  gtk_window_present (GTK_WINDOW (question));
  return question;
}
