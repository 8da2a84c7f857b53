#include "engine/session/fb-permits.h"

#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define OPERATOR_FLAGS (FB_FLAG_PANEL | FB_FLAG_OPERATOR | FB_FLAG_LOCAL)

G_GNUC_PRINTF (2, 3)
static gboolean
forbid (GError **error, const char *format, ...)
{
  va_list arguments;

  if (error == NULL)
    return FALSE;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (FB_ERROR, FB_ERROR_FORBIDDEN, format, arguments));
  va_end (arguments);
  return FALSE;
}

/* ---- Roles ---- */

static gboolean
is_of_lesson (FbItemKind kind)
{
  return kind >= FB_ITEM_LESSON && kind <= FB_ITEM_ANSWER;
}

/* Those that work on items of any kind. */
static gboolean
names_items (FbVerb verb)
{
  return verb == FB_VERB_EDIT || verb == FB_VERB_RENAME || verb == FB_VERB_DELETE;
}

FbUserRole
fb_verb_get_least_role (FbVerb verb)
{
  if (verb >= FB_VERB_WRITE && verb <= FB_VERB_UNSHELVE)
    return FB_OPERATOR;
  if (verb >= FB_N_EDIT_VERBS || (verb >= FB_VERB_LESSON && verb <= FB_VERB_ANSWER) || names_items (verb))
    return FB_INSTRUCTOR;
  return FB_ENGINEER;
}

gboolean
fb_user_check_role (const FbUser *self, FbUserRole least, const char *word, GError **error)
{
  return self->role >= least || forbid (error, _ ("“%s” needs the role %s, and yours is %s."), word,
                                        fb_user_role_get_label (least), fb_user_role_get_label (self->role));
}

gboolean
fb_user_may_give (const FbUser *self, FbVerb verb, GError **error)
{
  return fb_user_check_role (self, fb_verb_get_least_role (verb), fb_verb_get_name (verb), error);
}

/* ---- Operating ---- */

gboolean
fb_user_may_take_over (const FbUser *self, GError **error)
{
  if (self->role >= FB_INSTRUCTOR)
    return TRUE;
  g_set_error_literal (error, FB_ERROR, FB_ERROR_FORBIDDEN,
                       _ ("The plant is showing its past. Only an instructor may take it over."));
  return FALSE;
}

gboolean
fb_user_is_limited (const FbUser *self)
{
  return self->role == FB_OPERATOR && self->systems[0] != NULL;
}

static gboolean
check_system (const FbUser *self, const FbModel *model, const FbItem *item, GError **error)
{
  g_autofree char *own = NULL;
  const char *system;

  if (!fb_user_is_limited (self))
    return TRUE;
  system = fb_model_get_system (model, item);
  for (guint i = 0; system != NULL && self->systems[i] != NULL; i++)
    if (fb_same_name (system, self->systems[i]))
      return TRUE;
  own = g_strjoinv (", ", self->systems);
  return forbid (error, _ ("“%s” is not in your part of the plant, which is: %s."), item->name, own);
}

gboolean
fb_user_may_write (const FbUser *self, const FbModel *model, FbRef variable, GError **error)
{
  FbVariableInfo info = { 0 };
  g_autofree char *tag = NULL;

  if (self->role != FB_OPERATOR)
    return fb_user_may_give (self, FB_VERB_WRITE, error);
  if (fb_model_describe (model, variable, &info) && (info.flags & OPERATOR_FLAGS) != 0)
    return check_system (self, model, fb_model_get (model, variable.id), error);
  tag = fb_model_dup_tag (model, variable);
  return forbid (error, _ ("“%s” is not for an operator to write. It has no flag panel, operator or local."),
                 tag != NULL ? tag : "");
}

gboolean
fb_user_may_handle (const FbUser *self, const FbModel *model, const FbItem *alarm, GError **error)
{
  return fb_user_may_give (self, FB_VERB_ACK, error) && check_system (self, model, alarm, error);
}

/* The item that NAME or NAME.port begins with, or NULL. */
static const FbItem *
find_named (const FbModel *model, const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "."));

  return fb_model_find (model, name);
}

/* The model's own refusal would tell a malfunction's name from a wrong one, or even suggest it. */
static const FbItem *
require_known (const FbModel *model, const char *word, GError **error)
{
  const FbItem *item = find_named (model, word);

  if (item != NULL && !fb_item_is_for_training (item))
    return item;
  fb_refuse (error, _ ("The plant has no “%s”. Check the name."), word);
  return NULL;
}

static gboolean
check_operation (const FbUser *self, const FbModel *model, const FbCommand *command, GError **error)
{
  FbRef variable;

  if (command->verb < FB_VERB_ACK)
    return require_known (model, command->args[0], error) != NULL &&
           fb_model_resolve (model, command->args[0], &variable, error) &&
           fb_user_may_write (self, model, variable, error);
  for (int i = 0; i < command->n_args - (command->verb == FB_VERB_SHELVE ? 1 : 0); i++)
    {
      const FbItem *alarm = require_known (model, command->args[i], error);

      if (alarm == NULL)
        return FALSE;
      if (alarm->kind != FB_ITEM_ALARM || strchr (command->args[i], '.') != NULL)
        return fb_refuse (error, _ ("“%s” is not an alarm. Name one that is."), command->args[i]);
      if (!fb_user_may_handle (self, model, alarm, error))
        return FALSE;
    }
  return TRUE;
}

/* ---- Editing ---- */

gboolean
fb_user_may_edit (const FbUser *self, FbItemKind kind, GError **error)
{
  return fb_user_check_role (self, is_of_lesson (kind) ? FB_INSTRUCTOR : FB_ENGINEER,
                             fb_item_kind_name (kind), error);
}

static gboolean
check_item (const FbUser *self, const FbItem *item, GError **error)
{
  return fb_user_may_edit (self, item->kind, NULL) ||
         forbid (error, _ ("This would change “%s”, which needs the role %s. Yours is %s."), item->name,
                 fb_user_role_get_label (is_of_lesson (item->kind) ? FB_INSTRUCTOR : FB_ENGINEER),
                 fb_user_role_get_label (self->role));
}

gboolean
fb_user_may_change (const FbUser *self, const FbChanges *changes, GError **error)
{
  for (guint i = 0; self->role < FB_ENGINEER && i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (!check_item (self, change->before != NULL ? change->before : change->after, error))
        return FALSE;
    }
  return !changes->settings_changed || fb_user_may_give (self, FB_VERB_OPTION, error);
}

/* A name that is not there may be declared by an earlier line, which is checked too. A stated ID could be
 * that of a deleted module, or use up the rest. */
static gboolean
check_edit (const FbUser *self, const FbModel *model, const FbCommand *command, GError **error)
{
  int n_named = !names_items (command->verb) ? 0 : command->verb == FB_VERB_DELETE ? command->n_args : 1;

  for (int i = 0; i < n_named; i++)
    {
      const FbItem *item = find_named (model, command->args[i]);

      if (item != NULL && !check_item (self, item, error))
        return FALSE;
    }
  return fb_command_get (command, "id") == NULL || fb_user_check_role (self, FB_ENGINEER, "id=", error);
}

/* ---- Commands ---- */

/* The command of a trigger, of one in a snapshot, or of a lesson's event or answer; or NULL. */
static const char *
get_carried (const FbCommand *command)
{
  if (command->verb == FB_VERB_AT || command->verb == FB_VERB_WHEN)
    return command->args[1];
  return fb_command_get (command, "do");
}

/* A trigger is not checked again when it fires, and by then a lesson's name may be a module's. So it carries
 * an edit only for an engineer. Text that cannot be read is never carried out. */
static gboolean
check_carried (const FbUser *self, const char *text, int depth, GError **error)
{
  int line;
  g_autoptr (FbScript) script = text != NULL ? fb_script_parse (text, -1, &line, NULL) : NULL;

  if (script != NULL && depth > FB_MAX_NESTING)
    return fb_refuse (error, _ ("These triggers are nested too deeply. Keep it to %d."), FB_MAX_NESTING);
  for (guint i = 0; script != NULL && i < script->n_commands; i++)
    {
      const FbCommand *command = &script->commands[i];

      if (command->verb < FB_N_EDIT_VERBS)
        return fb_user_check_role (self, FB_ENGINEER, fb_verb_get_name (command->verb), error);
      if (!fb_user_may_give (self, command->verb, error) ||
          !check_carried (self, get_carried (command), depth + 1, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
fb_user_may_command (const FbUser *self, const FbModel *model, const FbCommand *command, GError **error)
{
  if (self->role == FB_ENGINEER)
    return TRUE;
  if (!fb_user_may_give (self, command->verb, error))
    return FALSE;
  if (self->role == FB_OPERATOR)
    return check_operation (self, model, command, error);
  return (command->verb >= FB_N_EDIT_VERBS || check_edit (self, model, command, error)) &&
         check_carried (self, get_carried (command), 1, error);
}

gboolean
fb_user_may_submit (const FbUser *self, const FbModel *model, const FbScript *script, int *line,
                    GError **error)
{
  for (guint i = 0; i < script->n_commands; i++)
    if (!fb_user_may_command (self, model, &script->commands[i], error))
      {
        *line = script->commands[i].line;
        return FALSE;
      }
  return TRUE;
}
