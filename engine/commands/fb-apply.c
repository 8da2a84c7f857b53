#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"

#include <glib/gi18n-lib.h>

static FbApplyFunc *const handlers[FB_N_EDIT_VERBS] = {
  [FB_VERB_VAR] = fb_apply_var,
  [FB_VERB_MODULE] = fb_apply_module,
  [FB_VERB_NOTE] = fb_apply_plain,
  [FB_VERB_TREND] = fb_apply_list,
  [FB_VERB_WATCH] = fb_apply_list,
  [FB_VERB_SHEET] = fb_apply_plain,
  [FB_VERB_COMPOSITE] = fb_apply_composite,
  [FB_VERB_PANEL] = fb_apply_plain,
  [FB_VERB_INSTRUMENT] = fb_apply_plain,
  [FB_VERB_SYMBOL] = fb_apply_plain,
  [FB_VERB_ALARM] = fb_apply_plain,
  [FB_VERB_LINK] = fb_apply_plain,
  [FB_VERB_MAP] = fb_apply_map,
  [FB_VERB_MALFUNCTION] = fb_apply_plain,
  [FB_VERB_EFFECT] = fb_apply_plain,
  [FB_VERB_LESSON] = fb_apply_plain,
  [FB_VERB_EVENT] = fb_apply_plain,
  [FB_VERB_ENDING] = fb_apply_plain,
  [FB_VERB_OBJECTIVE] = fb_apply_plain,
  [FB_VERB_ANSWER] = fb_apply_plain,
  [FB_VERB_PART] = fb_apply_part,
  [FB_VERB_OPTION] = fb_apply_option,
  [FB_VERB_EDIT] = fb_apply_edit,
  [FB_VERB_SET] = fb_apply_set,
  [FB_VERB_CONNECT] = fb_apply_connect,
  [FB_VERB_PIPE] = fb_apply_pipe,
  [FB_VERB_DISCONNECT] = fb_apply_disconnect,
  [FB_VERB_REPLACE] = fb_apply_replace,
  [FB_VERB_RENAME] = fb_apply_rename,
  [FB_VERB_DELETE] = fb_apply_delete,
  [FB_VERB_DISABLE] = fb_apply_enable,
  [FB_VERB_ENABLE] = fb_apply_enable,
  [FB_VERB_GROUP] = fb_apply_group,
  [FB_VERB_REORDER] = fb_apply_reorder,
  [FB_VERB_DROP] = fb_apply_drop,
  [FB_VERB_DATASHEET] = fb_apply_datasheet,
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

void
fb_apply_blame (FbApply *self, int line)
{
  self->line = line;
  fb_edit_set_line (self->edit, line);
}

static gboolean
may_change_ports (FbApply *self, const FbCommand *command)
{
  const FbItem *subject =
      command->verb == FB_VERB_EDIT ? fb_model_find (self->model, command->args[0]) : NULL;

  for (int i = 0; command->verb != FB_VERB_MODULE && command->verb != FB_VERB_PART && i < command->n_args;
       i++)
    if (strchr (command->args[i], '/') != NULL)
      return TRUE;
  return (subject != NULL && subject->kind == FB_ITEM_COMPOSITE) || command->verb == FB_VERB_RENAME ||
         command->verb == FB_VERB_DROP;
}

static gboolean
apply_command (FbApply *self, const FbCommand *command, GError **error)
{
  gboolean is_applied;

  fb_apply_blame (self, command->line);
  self->declaring = FALSE;
  if (command->verb != FB_VERB_MAP)
    self->mapped_link = 0;
  self->has_id = fb_command_get (command, "id") != NULL;
  if (command->verb >= FB_N_EDIT_VERBS)
    return fb_refuse (error, _ ("“%s” is not an edit, so it cannot stand here."),
                      fb_verb_get_name (command->verb));
  is_applied = handlers[command->verb](self, command, error);
  if (g_hash_table_size (self->descriptors) > 0 && may_change_ports (self, command))
    g_hash_table_remove_all (self->descriptors);
  return is_applied;
}

/* Among declarations that follow each other, composites and their variables go first, since they make the
 * ports of instances. */
static int
get_turn (const FbCommand *command)
{
  if (command->verb == FB_VERB_COMPOSITE)
    return 0;
  return command->verb == FB_VERB_VAR && strchr (command->args[0], '/') != NULL ? 1 : 2;
}

static gboolean
apply_declarations (FbApply *self, const FbCommand *commands, guint n_commands, GError **error)
{
  for (int turn = 0; turn <= 2; turn++)
    for (guint i = 0; i < n_commands; i++)
      if (get_turn (&commands[i]) == turn && !apply_command (self, &commands[i], error))
        return FALSE;
  return TRUE;
}

static gboolean
settle (FbApply *self, GError **error)
{
  return fb_apply_settle_sheets (self, error) && fb_apply_settle_composites (self, error);
}

/* Settling may take a port from an instance, and so an end from a Node. */
static gboolean
settle_and_tidy (FbApply *self, GError **error)
{
  if (!fb_apply_settle_sheets (self, error))
    return FALSE;
  fb_pipes_tidy (self);
  do
    if (!fb_apply_settle_composites (self, error))
      return FALSE;
  while (fb_pipes_tidy (self));
  return TRUE;
}

/* Those that are left name a module that came by a rename, or never. */
static gboolean
apply_last_connects (FbApply *self, const FbCommand *commands, guint n_commands, GError **error)
{
  self->last_chance = TRUE;
  for (guint i = 0; g_hash_table_size (self->early_connects) > 0 && i < n_commands; i++)
    {
      const char *target = commands[i].verb == FB_VERB_CONNECT ? commands[i].args[1] : "";
      g_autofree char *name = g_strndup (target, strcspn (target, "."));
      GPtrArray *early = g_hash_table_lookup (self->early_connects, name);

      if (early != NULL && g_ptr_array_find (early, &commands[i], NULL) &&
          !apply_command (self, &commands[i], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
apply_commands (FbApply *self, const FbCommand *commands, guint n_commands, GError **error)
{
  if (!self->context.renumber)
    reserve_stated_ids (self, commands, n_commands);

  for (guint first = 0, end; first < n_commands; first = end)
    {
      for (end = first; end < n_commands && commands[end].verb < FB_N_DECLARING_VERBS;)
        end++;
      if (end > first && !apply_declarations (self, commands + first, end - first, error))
        return FALSE;
      if (end == n_commands)
        break;

      /* An undo step may be several resolved edits, each of which drops what the last has made. */
      if (commands[end].verb == FB_VERB_DROP && end > first && !settle (self, error))
        return FALSE;
      if (!apply_command (self, &commands[end++], error))
        return FALSE;
    }

  /* Wires to modules come before the parts are made from them, and pens that show parts after. */
  if (!fb_pipes_finish (self, error) || !apply_last_connects (self, commands, n_commands, error) ||
      !fb_wires_finish (self, FALSE, error) || !fb_apply_follow_libraries (self, error) ||
      !settle_and_tidy (self, error) || !fb_wires_finish (self, TRUE, error) ||
      !fb_apply_check_alarm_tags (self, error))
    return FALSE;
  fb_parts_mend_lists (self);
  return fb_edit_finish (self->edit, &self->line, error);
}

static FbEdit *
attempt (FbModel *model, const FbCommand *commands, guint n_commands, const FbApplyContext *context,
         gboolean *has_moved, int *line, GError **error)
{
  g_autoptr (FbEdit) edit = fb_edit_begin (model);
  g_autoptr (GStringChunk) words = g_string_chunk_new (256);
  g_autoptr (GHashTable) early_connects = fb_name_table_new (g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) placings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) bookings = fb_name_table_new (NULL, g_free);
  g_autoptr (GHashTable) descriptors = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) alarm_tags = fb_alarm_tags_new ();
  g_autoptr (GPtrArray) early_pipes = g_ptr_array_new ();
  g_autoptr (GArray) disturbed_nodes = g_array_new (FALSE, FALSE, sizeof (FbId));
  FbApply self = { .model = model,
                   .edit = edit,
                   .words = words,
                   .early_connects = early_connects,
                   .early_pipes = early_pipes,
                   .disturbed_nodes = disturbed_nodes,
                   .placings = placings,
                   .bookings = bookings,
                   .descriptors = descriptors,
                   .alarm_tags = alarm_tags };
  gboolean applied;

  self.context = *context;
  fb_wires_begin (&self, commands, n_commands);
  applied = apply_commands (&self, commands, n_commands, error);
  fb_wires_end (&self);
  g_clear_pointer (&self.streams, g_hash_table_unref);
  if (applied)
    fb_apply_report_moves (&self);
  *has_moved = self.moves != NULL;
  g_clear_pointer (&self.moves, g_ptr_array_unref);
  *line = self.line;
  return applied ? g_steal_pointer (&edit) : NULL;
}

FbEdit *
fb_apply (FbModel *model, const FbCommand *commands, guint n_commands, const FbApplyContext *context,
          int *line, GError **error)
{
  FbApplyContext own = context != NULL ? *context : (FbApplyContext){ 0 };
  gboolean has_moved;
  FbEdit *edit = attempt (model, commands, n_commands, &own, &has_moved, line, error);

  if (edit != NULL || !has_moved || own.code == FB_CODE_LATEST_ONLY)
    return edit;
  g_clear_error (error);
  own.code = FB_CODE_OR_MISSING;
  return attempt (model, commands, n_commands, &own, &has_moved, line, error);
}

static FbEdit *
apply_text (FbModel *model, const char *text, FbCodeChoice code, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  return script != NULL ? fb_apply (model, script->commands, script->n_commands,
                                    &(FbApplyContext){ .code = code }, &line, error)
                        : NULL;
}

FbEdit *
fb_apply_text (FbModel *model, const char *text, GError **error)
{
  return apply_text (model, text, FB_CODE_EXACT, error);
}

FbEdit *
fb_apply_past (FbModel *model, const char *text, GError **error)
{
  return apply_text (model, text, FB_CODE_NEAREST, error);
}
