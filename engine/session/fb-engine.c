#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

/* In one text of an operator's, since others wait while it is carried out. */
#define MAX_OPERATIONS 1000

FbEngine *
fb_engine_adopt (FbModel *model, FbRuntime *runtime, const FbEngineHooks *hooks)
{
  FbEngine *self = g_new0 (FbEngine, 1);

  if (hooks != NULL)
    self->hooks = *hooks;
  self->model = model;
  self->user = fb_user_new_owner ();
  self->seen_revision = FB_SEEN_ALL;
  self->runtime = runtime;
  self->ledger = fb_ledger_new ();
  self->steps = fb_undo_steps_new ();
  self->snapshots = fb_snapshots_new ();
  self->journal = fb_journal_new ();
  self->moves = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  self->library_problems = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->last_faults = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->presses = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

FbEngine *
fb_engine_new (const FbEngineHooks *hooks)
{
  FbModel *model = fb_model_new ();
  FbEngine *self = fb_engine_adopt (model, fb_runtime_new (model), hooks);

  self->libraries = fb_libraries_get ();
  return self;
}

FbEngine *
fb_engine_open_copy (const FbStudy *study, const FbEngineHooks *hooks, GError **error)
{
  g_autofree FbPlantCopy *copy = fb_study_open_copy (study, error);
  FbEngine *self;

  if (copy == NULL)
    return NULL;
  self = fb_engine_adopt (copy->model, copy->runtime, hooks);
  fb_runtime_set_replaying (self->runtime, FALSE);
  fb_journal_branch (self->journal, 0, "resume", fb_runtime_snapshot (self->runtime));
  return self;
}

void
fb_engine_free (FbEngine *self)
{
  fb_engine_close_links (self);
  g_hash_table_unref (self->steps);
  fb_ledger_free (self->ledger);
  fb_engine_close_history (self);
  fb_runtime_free (self->runtime);
  fb_journal_free (self->journal);
  g_clear_pointer (&self->cues, g_array_unref);
  fb_model_free (self->model);
  g_clear_pointer (&self->store, fb_store_free);
  g_clear_pointer (&self->arrears, fb_arrears_free);
  g_ptr_array_unref (self->snapshots);
  g_hash_table_unref (self->last_faults);
  g_hash_table_unref (self->presses);
  g_ptr_array_unref (self->moves);
  g_hash_table_unref (self->library_problems);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_pointer (&self->lessons, g_array_unref);
  fb_user_unref (self->user);
  g_free (self);
}

void
fb_engine_serve (FbEngine *self, const FbUser *user, guint64 seen_revision)
{
  g_autoptr (FbUser) old = self->user;

  self->user = fb_user_ref (user);
  self->seen_revision = seen_revision;
}

void
fb_engine_count_operators (FbEngine *self, int n_more)
{
  self->n_operators += n_more;
}

guint64
fb_engine_get_revision (const FbEngine *self)
{
  return self->revision;
}

const FbModel *
fb_engine_get_model (const FbEngine *self)
{
  return self->model;
}

FbRuntime *
fb_engine_get_runtime (const FbEngine *self)
{
  return self->runtime;
}

FbStatus
fb_engine_get_status (FbEngine *self)
{
  FbPace pace;
  gint64 time_us = fb_runtime_get_time_us (self->runtime, &pace);
  FbStatus status = {
    .running = pace.running,
    .speed = pace.speed,
    .time_us = time_us,
    .target_us = -1,
    .overruns = pace.overruns,
    .is_replaying = self->cues != NULL,
    .branch = self->journal->current->id,
    .n_endings = self->n_endings,
  };

  fb_engine_get_undo_state (self, self->user, &status.can_undo, &status.can_redo);
  return status;
}

/* The first beyond MAX_OPERATIONS, or NULL. One command may answer every alarm, but each repeat counts. */
static const FbCommand *
find_excess (const FbScript *script)
{
  g_autoptr (GHashTable) named = fb_name_table_new (NULL, NULL);
  guint n_operations = 0;

  for (const FbCommand *command = script->commands; command < script->commands + script->n_commands;
       command++)
    {
      guint n_repeats = 0;

      for (int i = 0; command->verb >= FB_VERB_ACK && i < command->n_args; i++)
        n_repeats += !g_hash_table_add (named, (char *) command->args[i]);
      n_operations += MAX (n_repeats, 1);
      if (n_operations > MAX_OPERATIONS)
        return command;
    }
  return NULL;
}

/* An operation during a replay would take it over. */
static gboolean
check_permits (FbEngine *self, const FbScript *script, int *line, GError **error)
{
  const FbCommand *excess;

  if (!fb_user_may_submit (self->user, self->model, script, line, error))
    return FALSE;
  if (self->cues != NULL && script->n_commands > 0 && !fb_user_may_take_over (self->user, error))
    {
      *line = script->commands->line;
      return FALSE;
    }
  excess = self->user->role < FB_INSTRUCTOR ? find_excess (script) : NULL;
  if (excess != NULL)
    {
      *line = excess->line;
      return fb_refuse (error, _ ("These are too many operations at once. Keep it to %d."), MAX_OPERATIONS);
    }
  return TRUE;
}

gboolean
fb_engine_execute (FbEngine *self, const FbScript *script, FbSubmitFlags flags, int *line, GError **error)
{
  g_autoptr (FbUser) user = fb_user_ref (self->user);
  guint64 seen_revision = self->seen_revision;

  if (!check_permits (self, script, line, error) ||
      ((flags & FB_SUBMIT_WHOLE) != 0 && !fb_engine_rehearse (self, script, flags, line, error)))
    return FALSE;
  for (guint i = 0; i < script->n_commands;)
    {
      const FbCommand *command = &script->commands[i];
      guint n = fb_script_measure_unit (script, i);
      gboolean is_done;

      /* A hook may have served others during an `advance`. */
      fb_engine_serve (self, user, seen_revision);

      /* Faults are named after the model that they arose in. */
      fb_engine_collect (self);
      fb_engine_follow_libraries (self);
      *line = command->line;
      if (command->verb < FB_N_EDIT_VERBS)
        is_done = fb_engine_edit (self, command, n, flags, line, error);
      else if (command->verb == FB_VERB_SAVED)
        is_done = fb_engine_declare_snapshot (self, command, n, line, error);
      else
        is_done = fb_engine_drive (self, command, error);
      if (!is_done)
        return FALSE;
      fb_engine_tend_links (self, FALSE);
      i += n;
    }
  fb_engine_follow_libraries (self);
  fb_engine_collect (self);
  return TRUE;
}
