/* FB_SUBMIT_WHOLE: finding a refusal before anything is done. The plain commands at the end of a text are
 * only checked. Whatever comes before them is rehearsed on a twin of the engine, unless it is one edit. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/session/fb-engine-private.h"

static gboolean
is_operation (FbVerb verb)
{
  return verb >= FB_VERB_WRITE && verb <= FB_VERB_UNSHELVE;
}

static gboolean
runs_frames (FbVerb verb)
{
  return verb == FB_VERB_ADVANCE || verb == FB_VERB_STEP;
}

/* Whether it is accepted depends only on the model and the clock. */
static gboolean
is_plain (FbVerb verb)
{
  return is_operation (verb) || runs_frames (verb) || verb == FB_VERB_FREEZE || verb == FB_VERB_BOOKMARK;
}

/* Where the plain commands begin. Once frames have run, a trigger may have taken away what an operation
 * names. */
static guint
find_plain_end (FbEngine *self, const FbScript *script)
{
  gboolean may_fire = fb_runtime_count_triggers (self->runtime) > 0 || self->cues != NULL, operates = FALSE;
  guint first = script->n_commands;

  for (guint i = 0; i < script->n_commands; i++)
    may_fire |= script->commands[i].verb >= FB_N_EDIT_VERBS && !is_plain (script->commands[i].verb);
  for (; first > 0 && is_plain (script->commands[first - 1].verb); first--)
    {
      if (may_fire && operates && runs_frames (script->commands[first - 1].verb))
        break;
      operates |= is_operation (script->commands[first - 1].verb);
    }
  return first;
}

static gboolean
check_plain (FbEngine *self, const FbScript *script, guint first, int *line, GError **error)
{
  gint64 time_us = fb_runtime_get_time_us (self->runtime, NULL);

  for (const FbCommand *command = script->commands + first; command < script->commands + script->n_commands;
       command++)
    {
      gint64 duration_us = 0;

      *line = command->line;
      if (is_operation (command->verb) && !fb_engine_check_operation (self, command, error))
        return FALSE;
      if (command->verb == FB_VERB_ADVANCE &&
          !fb_read_advance (command->args[0], time_us, &duration_us, error))
        return FALSE;
      time_us += duration_us;
    }
  return TRUE;
}

static GPtrArray *
copy_snapshots (const GPtrArray *snapshots)
{
  GPtrArray *copies = fb_snapshots_new ();

  for (guint i = 0; i < snapshots->len; i++)
    {
      const FbSnapshot *snapshot = g_ptr_array_index (snapshots, i);
      FbSnapshot *copy = fb_snapshot_new (snapshot->name, snapshot->desc, snapshot->is_opening,
                                          fb_state_ref (snapshot->state));

      copy->branch = snapshot->branch;
      g_ptr_array_add (copies, copy);
    }
  return copies;
}

/* It has all that a command can depend on, but no file, history or clock, and it announces nothing. */
static FbEngine *
open_twin (FbEngine *self, GError **error)
{
  g_autoptr (FbModel) model = fb_model_new ();
  g_autofree char *text = fb_print_model (self->model);
  g_autoptr (FbEdit) edit = fb_apply_text (model, text, error);
  g_autoptr (FbState) state = NULL;
  FbRuntime *runtime;
  FbEngine *twin;

  if (edit == NULL)
    return NULL;
  fb_edit_keep (edit);
  state = fb_engine_take_snapshot (self);
  runtime = fb_runtime_new_at (model, state);
  twin = fb_engine_adopt (
      g_steal_pointer (&model), runtime,
      &(FbEngineHooks){ .advancing = self->hooks.advancing, .user_data = self->hooks.user_data });
  fb_engine_serve (twin, self->user, self->seen_revision);
  twin->libraries = self->libraries;
  twin->has_original_clock = fb_runtime_has_thread (self->runtime);
  g_ptr_array_unref (twin->snapshots);
  twin->snapshots = copy_snapshots (self->snapshots);
  fb_engine_copy_edits (twin, self);
  fb_engine_copy_past (twin, self);
  fb_engine_copy_results (twin, self);
  return twin;
}

gboolean
fb_engine_rehearse (FbEngine *self, const FbScript *script, FbSubmitFlags flags, int *line, GError **error)
{
  FbScript head = { find_plain_end (self, script), script->commands };
  g_autoptr (FbEngine) twin = NULL;

  if (script->n_commands == 0 || fb_script_measure_unit (script, 0) == script->n_commands)
    return TRUE;
  if (head.n_commands == 0)
    return check_plain (self, script, 0, line, error);
  if (head.n_commands == fb_script_measure_edit (script, 0))
    {
      g_autoptr (FbEdit) edit = fb_engine_draft (self, head.commands, head.n_commands, flags, line, error);

      return edit != NULL && check_plain (self, script, head.n_commands, line, error);
    }
  *line = script->commands->line;
  twin = open_twin (self, error);
  return twin != NULL && fb_engine_execute (twin, &head, flags & ~FB_SUBMIT_WHOLE, line, error) &&
         check_plain (twin, script, head.n_commands, line, error);
}
