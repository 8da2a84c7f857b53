#include "engine/session/fb-engine-private.h"

static FbEngine *
adopt (FbModel *model, FbRuntime *runtime, const FbEngineHooks *hooks)
{
  FbEngine *self = g_new0 (FbEngine, 1);

  if (hooks != NULL)
    self->hooks = *hooks;
  self->model = model;
  self->user = fb_user_new_owner ();
  self->seen_revision = FB_SEEN_ALL;
  self->runtime = runtime;
  self->snapshots = fb_snapshots_new ();
  self->journal = fb_journal_new ();
  self->last_faults = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->presses = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

FbEngine *
fb_engine_new (const FbEngineHooks *hooks)
{
  FbModel *model = fb_model_new ();

  return adopt (model, fb_runtime_new (model), hooks);
}

FbEngine *
fb_engine_open_copy (const FbStudy *study, const FbEngineHooks *hooks, GError **error)
{
  g_autofree FbPlantCopy *copy = fb_study_open_copy (study, error);
  FbEngine *self;

  if (copy == NULL)
    return NULL;
  self = adopt (copy->model, copy->runtime, hooks);
  fb_runtime_set_replaying (self->runtime, FALSE);
  fb_journal_branch (self->journal, 0, "resume", fb_runtime_snapshot (self->runtime));
  return self;
}

void
fb_engine_free (FbEngine *self)
{
  fb_engine_forget_undo (self);
  fb_engine_close_history (self);
  fb_runtime_free (self->runtime);
  fb_journal_free (self->journal);
  g_clear_pointer (&self->cues, g_array_unref);
  fb_model_free (self->model);
  g_clear_pointer (&self->store, fb_store_free);
  g_ptr_array_unref (self->snapshots);
  g_hash_table_unref (self->last_faults);
  g_hash_table_unref (self->presses);
  g_clear_pointer (&self->results, g_ptr_array_unref);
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

guint64
fb_engine_get_revision (const FbEngine *self)
{
  return fb_model_get_revision (self->model);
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

  return (FbStatus){
    .running = pace.running,
    .speed = pace.speed,
    .time_us = time_us,
    .target_us = -1,
    .overruns = pace.overruns,
    .is_replaying = self->cues != NULL,
    .branch = self->journal->current->id,
    .can_undo = self->undo.length > 0,
    .can_redo = self->redo.length > 0,
  };
}

gboolean
fb_engine_execute (FbEngine *self, const FbScript *script, FbSubmitFlags flags, int *line, GError **error)
{
  if (self->trigger == NULL && !fb_user_may_submit (self->user, self->model, script, line, error))
    return FALSE;
  for (guint i = 0; i < script->n_commands;)
    {
      const FbCommand *command = &script->commands[i];
      guint n = fb_script_measure_unit (script, i);
      gboolean is_done;

      /* Faults are named after the model that they arose in. */
      fb_engine_collect (self);
      *line = command->line;
      if (command->verb < FB_N_EDIT_VERBS)
        is_done = fb_engine_edit (self, command, n, flags, line, error);
      else if (command->verb == FB_VERB_SAVED)
        is_done = fb_engine_declare_snapshot (self, command, n, line, error);
      else
        is_done = fb_engine_drive (self, command, error);
      if (!is_done)
        return FALSE;
      i += n;
    }
  fb_engine_collect (self);
  return TRUE;
}
