#include "ui/fb-sheet-dialogs.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-rules.h"
#include "ui/builder/fb-panel-bar.h"
#include "ui/fb-outline.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

/* From the top of the lowest block of a sheet to the blocks that are moved there. */
#define ROW_PITCH 240

typedef struct
{
  GtkWindow *window;
  FbSession *session;
  FbId id; /* the item, or the sheet that is to take the new or the moved ones */
  GtkEditable *name, *title, *system;
  GArray *moved, *choices;
  GtkDropDown *chooser;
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
  g_clear_pointer (&task->moved, g_array_unref);
  g_clear_pointer (&task->choices, g_array_unref);
  g_free (task);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  Task *task = data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    gtk_widget_activate_action (GTK_WIDGET (task->window), "win.toast", "s", error->message);
  task_free (task);
}

static const FbItem *
require (const FbModel *model, FbId id, GError **error)
{
  if (!fb_model_get (model, id))
    fb_refuse (error, _ ("That item has been deleted"));
  return fb_model_get (model, id);
}

/* ---- Making and naming ---- */

/* What is left as it was offered is not sent, since another station may have changed it meanwhile. */
static void
append_answer (GString *text, const char *key, GtkEditable *entry)
{
  g_autofree char *answer = entry ? fb_question_dup_answer (entry) : NULL;

  if (answer && fb_question_is_changed (entry))
    fb_append_text (text, key, answer);
}

static char *
build_new (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  g_autofree char *name = fb_question_dup_answer (task->name);
  GString *text = g_string_new ("sheet ");

  fb_append_word (text, name);
  append_answer (text, "desc", task->title);
  append_answer (text, "system", task->system);
  if (fb_model_get (model, task->id))
    fb_append_text (text, "sheet", fb_model_get (model, task->id)->name);
  return g_string_free (text, FALSE);
}

static void
on_sheet_made (Task *task)
{
  g_autofree char *name = fb_question_dup_answer (task->name);
  const FbItem *sheet = fb_model_find (fb_session_get_model (task->session), name);

  if (sheet)
    gtk_widget_activate_action (GTK_WIDGET (task->window), "win.open-page", "(uu)", sheet->id, 0);
}

static void
add_system (FbQuestion *question, Task *task, const char *own, FbId above)
{
  const FbModel *model = fb_session_get_model (task->session);

  task->system = fb_question_add_entry (question, _ ("Subsystem"), own);
  if (above != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (task->system),
                                    fb_model_get_system (model, fb_model_get (model, above)));
  fb_question_add_hint (question, _ ("A name has no spaces, and orders the sheets: FW-01, FW-02. A subsystem "
                                     "can be disabled as a whole, so that the rest runs alone."));
}

void
fb_ask_new_sheet (GtkWindow *window, FbSession *session, FbId above)
{
  Task *task = task_new (window, session, above);
  FbQuestion *question = fb_question_new (window, _ ("New Sheet"), _ ("C_reate"), task, task_free);
  /* Translators: the name offered for a new sheet; it cannot have spaces */
  g_autofree char *name = fb_model_make_name (fb_session_get_model (session), _ ("Sheet1"));

  task->name = fb_question_add_entry (question, _ ("Name"), name);
  task->title = fb_question_add_entry (question, _ ("Title"), NULL);
  add_system (question, task, NULL, above);
  fb_question_submit (question, session, build_new);
  g_signal_connect_swapped (question, "submitted", G_CALLBACK (on_sheet_made), task);
  gtk_window_present (GTK_WINDOW (question));
}

static char *
build_rename (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  const FbItem *item = require (model, task->id, error);
  g_autofree char *name = fb_question_dup_answer (task->name);
  gboolean is_renamed = item && fb_question_is_changed (task->name) && !g_str_equal (name, item->name);
  GString *text;

  if (!item || (is_renamed && !fb_check_name (model, item->id, name, error)))
    return NULL;
  text = g_string_new (NULL);
  append_answer (text, "desc", task->title);
  append_answer (text, "system", task->system);
  if (text->len > 0)
    g_string_prepend (g_string_prepend (text, item->name), "edit ");
  if (is_renamed)
    g_string_append_printf (text, "%srename %s %s", text->len > 0 ? "\n" : "", item->name, name);
  return g_string_free (text, text->len == 0);
}

void
fb_ask_rename_page (GtkWindow *window, FbSession *session, const FbItem *item)
{
  Task *task = task_new (window, session, item->id);
  const char *const titles[] = { [FB_ITEM_SHEET] = _ ("Rename Sheet"),
                                 [FB_ITEM_COMPOSITE] = _ ("Rename Composite"),
                                 [FB_ITEM_PANEL] = _ ("Rename Panel"),
                                 [FB_ITEM_SYMBOL] = _ ("Rename Symbol") };
  gboolean is_sheet = item->kind == FB_ITEM_SHEET;
  FbQuestion *question = fb_question_new (window, titles[item->kind], _ ("_Rename"), task, task_free);

  task->name = fb_question_add_entry (question, _ ("Name"), item->name);
  task->title = fb_question_add_entry (
      question, is_sheet || item->kind == FB_ITEM_PANEL ? _ ("Title") : _ ("Description"), item->desc);
  if (is_sheet)
    add_system (question, task, item->system, item->parent);
  fb_question_submit (question, session, build_rename);
  gtk_window_present (GTK_WINDOW (question));
}

/* ---- Deleting ---- */

static char *
build_deletion (const FbModel *model, gpointer data, GError **error)
{
  const FbItem *item = require (model, ((Task *) data)->id, error);

  return item ? g_strconcat ("delete ", item->name, NULL) : NULL;
}

static void
on_deletion_confirmed (Task *asked)
{
  fb_session_submit_built (asked->session, build_deletion, FB_SUBMIT_NONE, on_answered,
                           task_new (asked->window, asked->session, asked->id));
}

static char *
describe_uses (guint n)
{
  if (n == 0)
    return g_strdup (_ ("Nothing uses this symbol. Undo brings it back."));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "%u use of this symbol will be broken. Undo brings it back.",
                                       "%u uses of this symbol will be broken. Undo brings it back.", n),
                          n);
}

static char *
describe_loss (const FbModel *model, const FbItem *doomed)
{
  guint counts[FB_N_ITEM_KINDS] = { 0 };
  g_autoptr (GString) list = g_string_new (NULL);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    counts[item->kind] +=
        item != doomed && item->scope != FB_SCOPE_PART && fb_item_is_within (model, item, doomed->id);

  const struct
  {
    FbItemKind kind;
    const char *format;
  } kinds[] = {
    { FB_ITEM_SHEET, g_dngettext (GETTEXT_PACKAGE, "%u sheet", "%u sheets", counts[FB_ITEM_SHEET]) },
    { FB_ITEM_MODULE, g_dngettext (GETTEXT_PACKAGE, "%u block", "%u blocks", counts[FB_ITEM_MODULE]) },
    { FB_ITEM_VARIABLE,
      g_dngettext (GETTEXT_PACKAGE, "%u variable", "%u variables", counts[FB_ITEM_VARIABLE]) },
    { FB_ITEM_NOTE, g_dngettext (GETTEXT_PACKAGE, "%u note", "%u notes", counts[FB_ITEM_NOTE]) },
    { FB_ITEM_INSTRUMENT,
      g_dngettext (GETTEXT_PACKAGE, "%u instrument", "%u instruments", counts[FB_ITEM_INSTRUMENT]) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (counts[kinds[i].kind] > 0)
      g_string_append_printf (g_string_append (list, list->len > 0 ? _ (", ") : ""), kinds[i].format,
                              counts[kinds[i].kind]);
  if (list->len == 0)
    return g_strdup (_ ("It is empty."));
  return g_strdup_printf (doomed->kind == FB_ITEM_SHEET
                              ? _ ("These go with it: %s. Blocks on other sheets keep the values that they "
                                   "read from it. Undo brings it back.")
                              : _ ("These go with it: %s. Undo brings it back."),
                          list->str);
}

static const FbItem *
find_instance (const FbModel *model, const FbItem *composite)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->scope != FB_SCOPE_PART && fb_model_get_composite (model, item) == composite)
      return item;
  return NULL;
}

void
fb_ask_delete_page (GtkWindow *window, FbSession *session, const FbItem *item)
{
  const FbModel *model = fb_session_get_model (session);
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), item->name);
  g_autofree char *loss = item->kind == FB_ITEM_SYMBOL ? describe_uses (fb_symbol_count_uses (model, item))
                                                       : describe_loss (model, item);
  AdwMessageDialog *dialog;
  Task *task = task_new (window, session, item->id);

  /* It would be refused, so there is nothing to ask: the refusal says who uses it. */
  if (item->kind == FB_ITEM_COMPOSITE && find_instance (model, item))
    {
      fb_session_submit_built (session, build_deletion, FB_SUBMIT_NONE, on_answered, task);
      return;
    }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, heading, loss));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "delete", _ ("_Delete"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "task", task, task_free);
  g_signal_connect_swapped (dialog, "response::delete", G_CALLBACK (on_deletion_confirmed), task);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* ---- Moving ---- */

/* How far down @moved must go to be clear of what @sheet has. */
static double
find_shift (const FbModel *model, const GArray *moved, FbId sheet)
{
  double top = NAN, bottom = NAN;

  for (guint i = 0; i < moved->len; i++)
    if (fb_model_get (model, g_array_index (moved, FbId, i)))
      top = fmin (top, fb_model_get (model, g_array_index (moved, FbId, i))->y);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->parent == sheet)
      bottom = fmax (bottom, item->y + (item->kind == FB_ITEM_NOTE ? fmax (item->note.height, 0) : 0));
  return isnan (top) || isnan (bottom) ? 0 : bottom + ROW_PITCH - top;
}

static void
append_move (GString *text, const FbItem *item, const FbItem *sheet, double shift)
{
  g_string_append_printf (text, "edit %s", item->name);
  fb_append_text (text, "sheet", sheet ? sheet->name : "");
  fb_append_position (text, item->x, item->y + shift);
  g_string_append_c (text, '\n');
}

static char *
build_move (const FbModel *model, gpointer data, GError **error)
{
  Task *task = data;
  FbId to = task->chooser ? g_array_index (task->choices, FbId, gtk_drop_down_get_selected (task->chooser))
                          : task->id;
  double shift = find_shift (model, task->moved, to);
  g_autoptr (GString) text = g_string_new (NULL);

  if (to != 0 && !require (model, to, error))
    return NULL;
  for (guint i = 0; i < task->moved->len; i++)
    {
      const FbItem *item = fb_model_get (model, g_array_index (task->moved, FbId, i));

      if (!item || item->parent == to)
        continue;
      append_move (text, item, fb_model_get (model, to), shift);

      /* A tag is drawn with its writer, so it belongs on the same sheet. */
      for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
        if (item->module.shape->ports[p].role == FB_OUTPUT && item->bindings[p].to.id != 0)
          append_move (text, fb_model_get (model, item->bindings[p].to.id), fb_model_get (model, to), shift);
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

void
fb_move_to_sheet (GtkWindow *window, FbSession *session, const GArray *ids, FbId sheet)
{
  Task *task = task_new (window, session, sheet);

  task->moved = g_array_copy ((GArray *) ids);
  fb_session_submit_built (session, build_move, FB_SUBMIT_NONE, on_answered, task);
}

void
fb_ask_move (GtkWindow *window, FbSession *session, const GArray *ids)
{
  const FbModel *model = fb_session_get_model (session);
  const FbItem *first = fb_model_get (model, g_array_index (ids, FbId, 0));
  gboolean is_sheet = first->kind == FB_ITEM_SHEET;
  g_autoptr (GPtrArray) sheets = fb_outline_list_kind (model, FB_ITEM_SHEET);
  GtkStringList *names = gtk_string_list_new (
      (const char *[]){ is_sheet ? _ ("No Other Sheet") : fb_page_get_name (model, (FbPage){ 0 }), NULL });
  Task *task = task_new (window, session, 0);
  FbQuestion *question = fb_question_new (window, is_sheet ? _ ("Move Sheet") : _ ("Move to Sheet"),
                                          _ ("_Move"), task, task_free);

  task->moved = g_array_copy ((GArray *) ids);
  task->choices = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbId)), 1);
  task->chooser = GTK_DROP_DOWN (gtk_drop_down_new (
      G_LIST_MODEL (names), gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string")));
  gtk_drop_down_set_enable_search (task->chooser, TRUE);
  for (guint i = 0; i < sheets->len; i++)
    {
      const FbItem *sheet = sheets->pdata[i];

      if (fb_item_is_within (model, sheet, first->id))
        continue;
      gtk_string_list_append (names, sheet->name);
      g_array_append_val (task->choices, sheet->id);
      if (sheet->id == first->parent)
        gtk_drop_down_set_selected (task->chooser, task->choices->len - 1);
    }
  fb_question_add (question, is_sheet ? _ ("Under") : _ ("Sheet"), GTK_WIDGET (task->chooser));
  fb_question_submit (question, session, build_move);
  gtk_window_present (GTK_WINDOW (question));
}
