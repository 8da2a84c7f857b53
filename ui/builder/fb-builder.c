#include "ui/builder/fb-builder.h"

#include "engine/commands/fb-print.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "engine/query/fb-alarm-setup.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkWindow *window;
  FbSession *session;
  FbId id;
  char *tag;
  char *made; /* the name of what the edit makes */
  GtkEditable *name, *title;
  GtkDropDown *style;
} Task;

static Task *
task_new (GtkWindow *window, FbSession *session, FbId id)
{
  return g_memdup2 (&(Task){ g_object_ref (window), g_object_ref (session), id }, sizeof (Task));
}

static void
task_free (gpointer data)
{
  Task *task = data;

  g_object_unref (task->window);
  g_object_unref (task->session);
  g_free (task->tag);
  g_free (task->made);
  g_free (task);
}

static void
show_made (Task *task)
{
  const FbItem *item = task->made ? fb_model_find (fb_session_get_model (task->session), task->made) : NULL;

  if (item)
    gtk_widget_activate_action (GTK_WIDGET (task->window), "win.show-item", "u", item->id);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  Task *task = data;
  g_autoptr (GError) error = NULL;

  if (fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    show_made (task);
  else
    gtk_widget_activate_action (GTK_WIDGET (task->window), "win.toast", "s", error->message);
  task_free (task);
}

/* ---- Panels ---- */

static char *
build_panel (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  g_autofree char *title = fb_question_dup_answer (task->title);
  GString *text = g_string_new ("panel ");

  g_free (task->made);
  task->made = fb_question_dup_answer (task->name);
  fb_append_word (text, task->made);
  if (*title)
    fb_append_text (text, "desc", title);
  fb_append_text (text, "style", gtk_drop_down_get_selected (task->style) == 0 ? "mimic" : "hard");
  return g_string_free (text, FALSE);
}

void
fb_ask_new_panel (GtkWindow *window, FbSession *session)
{
  Task *task = task_new (window, session, 0);
  FbQuestion *question = fb_question_new (window, _ ("New Panel"), _ ("C_reate"), task, task_free);
  /* Translators: the name offered for a new panel; it cannot have spaces */
  g_autofree char *name = fb_model_make_name (fb_session_get_model (session), _ ("Panel1"));

  task->name = fb_question_add_entry (question, _ ("Name"), name);
  task->title = fb_question_add_entry (question, _ ("Title"), NULL);
  task->style = GTK_DROP_DOWN (
      gtk_drop_down_new_from_strings ((const char *[]){ _ ("Mimic"), _ ("Hard panel"), NULL }));
  fb_question_add (question, _ ("Style"), GTK_WIDGET (task->style));
  fb_question_add_hint (question,
                        _ ("A mimic is a picture of the plant on a grey ground. A hard panel is a "
                           "steel desk with meters, lamps and switches. Both take any instrument."));
  fb_question_submit (question, session, build_panel);
  g_signal_connect_swapped (question, "submitted", G_CALLBACK (show_made), task);
  gtk_window_present (GTK_WINDOW (question));
}

/* Returns: (transfer none): the copy's name, which @names keeps. */
static const char *
append_copy (GString *text, const FbModel *model, const FbItem *item, GHashTable *names)
{
  g_autoptr (FbItem) copy = fb_item_copy (item);
  char *name;

  while (fb_model_find (model, copy->name) || g_hash_table_contains (names, copy->name))
    {
      g_autofree char *taken = copy->name;

      copy->name = fb_name_count_up (taken);
    }
  fb_print_item (model, copy, FB_PRINT_LOOSE, text);
  g_hash_table_add (names, name = g_strdup (copy->name));
  return name;
}

static char *
build_duplicate (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  g_autoptr (GArray) ids = fb_model_list_children (model, task->id);
  g_autoptr (GHashTable) names = fb_name_table_new (g_free, NULL);
  GString *text;

  if (!fb_model_get (model, task->id))
    return NULL;
  text = g_string_new (NULL);
  task->made = g_strdup (append_copy (text, model, fb_model_get (model, task->id), names));
  for (guint i = 0; i < ids->len; i++)
    {
      append_copy (text, model, fb_model_get (model, g_array_index (ids, FbId, i)), names);
      fb_append_text (g_string_truncate (text, text->len - 1), "panel", task->made);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

void
fb_duplicate_panel (GtkWindow *window, FbSession *session, FbId panel_or_symbol)
{
  fb_session_submit_built (session, build_duplicate, FB_SUBMIT_NONE, on_answered,
                           task_new (window, session, panel_or_symbol));
}

/* ---- Alarms ---- */

static char *
build_alarm (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  GString *text;
  FbRef variable;

  if (!fb_model_resolve (model, task->tag, &variable, error))
    return NULL;
  text = g_string_new (NULL);
  task->made = fb_alarm_append_new (text, model, variable, fb_session_read (task->session, variable).value);
  return g_string_free (text, FALSE);
}

void
fb_add_alarm (GtkWindow *window, FbSession *session, const char *tag)
{
  Task *task = task_new (window, session, 0);

  task->tag = g_strdup (tag);
  fb_session_submit_built (session, build_alarm, FB_SUBMIT_NONE, on_answered, task);
}
