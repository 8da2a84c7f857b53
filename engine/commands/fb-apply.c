#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"

#include <glib/gi18n-lib.h>

static FbApplyFunc *const handlers[FB_N_EDIT_VERBS] = {
  [FB_VERB_VAR] = fb_apply_var,
  [FB_VERB_MODULE] = fb_apply_module,
  [FB_VERB_NOTE] = fb_apply_note,
  [FB_VERB_TREND] = fb_apply_trend,
  [FB_VERB_OPTION] = fb_apply_option,
  [FB_VERB_EDIT] = fb_apply_edit,
  [FB_VERB_SET] = fb_apply_set,
  [FB_VERB_CONNECT] = fb_apply_connect,
  [FB_VERB_DISCONNECT] = fb_apply_disconnect,
  [FB_VERB_REPLACE] = fb_apply_replace,
  [FB_VERB_RENAME] = fb_apply_rename,
  [FB_VERB_DELETE] = fb_apply_delete,
  [FB_VERB_DISABLE] = fb_apply_enable,
  [FB_VERB_ENABLE] = fb_apply_enable,
  [FB_VERB_DROP] = fb_apply_drop,
};

/* So that a line with no ID does not take one that a later line states. */
static void
reserve_stated_ids (FbApply *self, const FbCommand *commands, guint n_commands)
{
  for (guint i = 0; i < n_commands; i++)
    {
      const char *word = fb_command_get (&commands[i], commands[i].verb == FB_VERB_OPTION ? "last-id" : "id");
      gint64 id;

      if (word != NULL && fb_read_integer ("id", word, 1, FB_MAX_ID, &id, NULL))
        fb_edit_reserve_ids (self->edit, (FbId) id + 1);
    }
}

static gboolean
apply_command (FbApply *self, const FbCommand *command, GError **error)
{
  self->line = command->line;
  self->declaring = FALSE;
  fb_edit_set_line (self->edit, self->line);
  if (command->verb >= FB_N_EDIT_VERBS)
    return fb_refuse (error, _ ("“%s” is not an edit, so it cannot stand here."),
                      fb_verb_get_name (command->verb));
  return handlers[command->verb](self, command, error);
}

static gboolean
apply_commands (FbApply *self, const FbCommand *commands, guint n_commands, GError **error)
{
  if (!self->context.renumber)
    reserve_stated_ids (self, commands, n_commands);
  for (guint i = 0; i < n_commands; i++)
    if (!apply_command (self, &commands[i], error))
      return FALSE;

  self->last_chance = TRUE;
  for (guint i = 0; i < self->early_connects->len; i++)
    if (!apply_command (self, g_ptr_array_index (self->early_connects, i), error))
      return FALSE;
  return fb_wires_finish (self, error) && fb_edit_finish (self->edit, &self->line, error);
}

FbEdit *
fb_apply (FbModel *model, const FbCommand *commands, guint n_commands, const FbApplyContext *context,
          int *line, GError **error)
{
  g_autoptr (FbEdit) edit = fb_edit_begin (model);
  g_autoptr (GPtrArray) early_connects = g_ptr_array_new ();
  FbApply self = { .model = model, .edit = edit, .early_connects = early_connects };
  gboolean applied;

  if (context != NULL)
    self.context = *context;
  fb_wires_begin (&self, commands, n_commands);
  applied = apply_commands (&self, commands, n_commands, error);
  fb_wires_end (&self);
  *line = self.line;
  return applied ? g_steal_pointer (&edit) : NULL;
}

FbEdit *
fb_apply_text (FbModel *model, const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  return script != NULL ? fb_apply (model, script->commands, script->n_commands, NULL, &line, error) : NULL;
}
