/* Scripts and projects, into an engine and out of it. */
#include "engine/commands/fb-print.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

static gboolean
load_model (FbEngine *self, FbStore *store, const char *name, GError **error)
{
  g_autofree char *text = fb_store_read_model (store, error);
  g_autoptr (FbScript) script = NULL;
  g_autoptr (GError) refusal = NULL;
  int line;

  if (text == NULL)
    return FALSE;
  script = fb_script_parse (text, -1, &line, &refusal);
  g_clear_pointer (&text, g_free);
  if (script != NULL &&
      fb_engine_edit (self, script->commands, script->n_commands, FB_SUBMIT_AMEND, &line, &refusal))
    return TRUE;

  if (self->renumbers)
    g_set_error (error, FB_ERROR, FB_ERROR_REFUSED, "%s: %s", name, refusal->message);
  else
    g_set_error (error, FB_ERROR, FB_ERROR_DAMAGED, _ ("“%s” is damaged, and was left as it is. %s"), name,
                 refusal->message);
  return FALSE;
}

/* The branches that they name mean something only in the engine's own project.
 * @resumed: (out) (transfer full): the one with no name, if there is one. */
static gboolean
load_snapshots (FbEngine *self, FbStore *store, gboolean is_own, FbSnapshot **resumed, GError **error)
{
  g_autoptr (GPtrArray) stored = fb_store_read_snapshots (store, error);

  while (stored != NULL && stored->len > 0)
    {
      FbSnapshot *snapshot = g_ptr_array_steal_index (stored, stored->len - 1);

      if (!is_own)
        snapshot->branch = 0;
      if (!g_str_equal (snapshot->name, FB_RESUME_SNAPSHOT))
        fb_engine_put_snapshot (self, snapshot);
      else if (*resumed == NULL)
        *resumed = snapshot;
      else
        fb_snapshot_free (snapshot);
    }
  return stored != NULL;
}

static gboolean
run_project (FbEngine *self, const char *path, const char *name, GError **error)
{
  g_autoptr (FbStore) store = fb_store_open (path, FALSE, error);
  g_autoptr (FbSnapshot) resumed = NULL;

  /* Snapshots go by ID, so they are of no use to items that get new ones. */
  if (store == NULL || !load_model (self, store, name, error) ||
      (!self->renumbers && !load_snapshots (self, store, FALSE, &resumed, error)))
    return FALSE;
  fb_engine_follow_libraries (self);
  if (!self->renumbers && fb_engine_get_opening (self) != NULL)
    fb_engine_go_back (self, fb_engine_get_opening (self));
  return TRUE;
}

static gboolean
execute_named (FbEngine *self, const FbScript *script, const char *name, GError **error)
{
  gboolean is_done;
  int line;

  self->is_reading_file = TRUE;
  is_done = fb_engine_execute (self, script, FB_SUBMIT_NONE, &line, error);
  self->is_reading_file = FALSE;
  if (!is_done)
    g_prefix_error (error, "%s:%d: ", name, line);
  return is_done;
}

gboolean
fb_engine_run_script (FbEngine *self, const FbScript *script, const char *name, GError **error)
{
  gboolean has_run;

  self->renumbers = fb_model_get_next_id (self->model) > 1;
  has_run = execute_named (self, script, name, error);
  self->renumbers = FALSE;
  return has_run;
}

gboolean
fb_engine_run_file (FbEngine *self, GFile *file, const char *name, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autoptr (FbScript) script = NULL;
  gboolean has_run;

  if (path == NULL || !fb_store_is_project (path))
    return (script = fb_script_load (file, name, error)) != NULL &&
           fb_engine_run_script (self, script, name, error);
  self->renumbers = fb_model_get_next_id (self->model) > 1;
  has_run = run_project (self, path, name, error);
  self->renumbers = FALSE;
  return has_run;
}

static gboolean
add_trend (FbEngine *self, const FbCommand *record, GError **error)
{
  g_autofree char *name = fb_model_make_name (self->model, "Trend");
  const char *words[1 + FB_MAX_PENS] = { name };
  FbCommand command = { .verb = FB_VERB_TREND, .n_args = 1, .args = words };
  FbRef variable;
  int line;

  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_TREND, item));)
    return TRUE;
  for (int i = 0; i < record->n_args && command.n_args <= FB_MAX_PENS; i++)
    if (fb_model_resolve (self->model, record->args[i], &variable, NULL))
      words[command.n_args++] = record->args[i];
  return fb_engine_edit (self, &command, 1, FB_SUBMIT_AMEND, &line, error);
}

/* Whether @command spells out a snapshot, or changes one that is there. */
static gboolean
concerns_saved (FbEngine *self, const FbCommand *command)
{
  if (command->verb == FB_VERB_REVISE || command->verb == FB_VERB_FORGET)
    return fb_engine_find_snapshot (self, command->args[0]) != NULL;
  return command->verb == FB_VERB_SAVED || command->verb == FB_VERB_STATE;
}

gboolean
fb_engine_import (FbEngine *self, const FbScript *script, const char *name, gboolean adds_trend,
                  GError **error)
{
  const FbCommand *record = NULL;
  guint n_live = 0;

  for (guint i = 0; i < script->n_commands; i++)
    {
      FbVerb verb = script->commands[i].verb;

      if (verb == FB_VERB_DISCONNECT || verb == FB_VERB_DELETE || verb == FB_VERB_REPLACE)
        n_live = i;
      if (verb == FB_VERB_RECORD)
        record = &script->commands[i];
    }

  for (guint i = 0; i < script->n_commands;)
    {
      FbScript part = { fb_script_measure_unit (script, i), &script->commands[i] };
      FbVerb verb = part.commands->verb;
      gboolean is_needed = verb <= FB_VERB_REDO || concerns_saved (self, part.commands) ||
                           (i < n_live && verb != FB_VERB_RUN && verb != FB_VERB_RECORD);

      if (is_needed && !execute_named (self, &part, name, error))
        return FALSE;
      i += part.n_commands;
    }

  /* Which of the others were taken depends on how far the plant had to run. */
  for (guint i = self->snapshots->len; i-- > 0;)
    if (!((const FbSnapshot *) g_ptr_array_index (self->snapshots, i))->was_text)
      g_ptr_array_remove_index (self->snapshots, i);
  return !adds_trend || record == NULL || add_trend (self, record, error);
}

static gboolean
resume (FbEngine *self, FbStore *store, const FbSnapshot *snapshot, GError **error)
{
  g_autoptr (GArray) overtaken = fb_store_read_overtaken (store, error);

  if (snapshot != NULL && overtaken != NULL)
    {
      for (guint i = 0; i < overtaken->len; i++)
        fb_state_forget (snapshot->state, g_array_index (overtaken, FbId, i));
      fb_runtime_restore (self->runtime, snapshot->state);
      fb_engine_begin_branch (self, 0, "resume", FALSE);
      self->opened_in = snapshot->branch;
    }
  return overtaken != NULL;
}

gboolean
fb_engine_open (FbEngine *self, const char *path, GError **error)
{
  g_autoptr (FbStore) store = fb_store_open (path, TRUE, error);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (FbSnapshot) resumed = NULL;

  self->is_opening = TRUE;
  if (store == NULL || !load_model (self, store, name, error) ||
      !load_snapshots (self, store, TRUE, &resumed, error) || !resume (self, store, resumed, error))
    return FALSE;
  self->store = g_steal_pointer (&store);
  self->is_opening = FALSE;
  fb_engine_follow_libraries (self);
  if (fb_engine_get_opening (self) != NULL)
    fb_engine_go_back (self, fb_engine_get_opening (self));
  return TRUE;
}

char *
fb_engine_print (const FbEngine *self)
{
  g_autofree char *model = fb_print_lasting_model (self->model);
  GString *text = g_string_new (model);

  for (guint i = 0; i < self->snapshots->len; i++)
    fb_snapshot_print (g_ptr_array_index (self->snapshots, i), self->model, g_string_append_c (text, '\n'));
  return g_string_free (text, FALSE);
}

gboolean
fb_engine_save_copy (FbEngine *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *text = NULL;

  if (fb_store_is_project (path))
    {
      /* A copy is the way out when the project itself cannot be written. */
      fb_engine_checkpoint (self, NULL);
      if (self->store != NULL ? !fb_store_copy (self->store, path, error)
                              : !fb_store_create (path, self->model, self->snapshots, error))
        return FALSE;
      fb_history_remove (path);
      return fb_engine_complete_copy (self, path, error);
    }
  text = fb_engine_print (self);
  return fb_file_write (file, text, strlen (text), error);
}
