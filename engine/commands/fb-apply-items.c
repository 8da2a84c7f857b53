/* The commands that declare and change all but modules, and those for settings and values. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-properties.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_ROUNDS 100000

G_STATIC_ASSERT ((int) FB_VERB_PART == (int) FB_N_ITEM_KINDS);

gboolean
fb_apply_check_editable (FbApply *self, const FbItem *item, GError **error)
{
  return item->scope != FB_SCOPE_PART ||
         fb_refuse (error,
                    _ ("“%s” is part of an instance. Change %s, for all instances, or give the composite a "
                       "parameter."),
                    item->name, fb_model_get_member (self->model, item)->name);
}

const FbItem *
fb_apply_require (FbApply *self, const char *name, GError **error)
{
  const FbItem *item = fb_model_require (self->model, name, error);

  return item != NULL && fb_apply_check_editable (self, item, error) ? item : NULL;
}

FbItem *
fb_apply_declare (FbApply *self, const FbCommand *command, FbItemKind kind, GError **error)
{
  const char *word = self->context.renumber ? NULL : fb_command_get (command, "id");
  gint64 id = 0;

  self->declaring = TRUE;
  if (word != NULL && !fb_read_integer ("id", word, 1, FB_MAX_ID, &id, error))
    return NULL;
  return fb_edit_add (self->edit, kind, (FbId) id, command->args[0], error);
}

gboolean
fb_apply_var (FbApply *self, const FbCommand *command, GError **error)
{
  FbItem *item = fb_apply_declare (self, command, FB_ITEM_VARIABLE, error);

  g_hash_table_remove (self->declared_variables, command->args[0]);
  return fb_apply_attributes (self, item, command, error) && fb_wires_arrive (self, item->name, error);
}

gboolean
fb_apply_plain (FbApply *self, const FbCommand *command, GError **error)
{
  FbItem *item = fb_apply_declare (self, command, (FbItemKind) command->verb, error);
  const char *key = fb_kind_get_word_key ((FbItemKind) command->verb);

  return item != NULL &&
         (key == NULL || fb_apply_attribute (self, item, &(FbPair){ key, command->args[1] }, error)) &&
         fb_apply_attributes (self, item, command, error) && fb_wires_arrive (self, item->name, error);
}

gboolean
fb_apply_list (FbApply *self, const FbCommand *command, GError **error)
{
  FbItemKind kind = (FbItemKind) command->verb;
  const FbItem *known = fb_model_find (self->model, command->args[0]);
  FbItem *list = known != NULL && known->kind == kind ? fb_edit_touch (self->edit, known->id)
                                                      : fb_apply_declare (self, command, kind, error);
  int n_tags = command->n_args - 1, most = kind == FB_ITEM_TREND ? FB_MAX_PENS : FB_MAX_WATCHED;

  if (list == NULL || !fb_apply_attributes (self, list, command, error))
    return FALSE;
  if (n_tags > most)
    return fb_refuse (error,
                      kind == FB_ITEM_TREND ? _ ("“%s” is one pen too many. A trend has %d at most.")
                                            : _ ("“%s” is one tag too many. A watch list has %d at most."),
                      command->args[most + 1], most);

  for (int i = 0; i < list->n_bindings; i++)
    fb_wires_cancel (self, list, i);
  fb_edit_rebind (self->edit, list->id, NULL, g_new0 (FbBinding, n_tags), n_tags);
  for (int i = 0; i < n_tags; i++)
    if (!fb_wire (self, list->id, i, command->args[i + 1], error))
      return FALSE;
  return TRUE;
}

static gboolean
set_option (FbSettings *settings, const FbPair *pair, GError **error)
{
  enum
  {
    STEP,
    ORDER,
    ROUNDS,
    SEED,
    LAST_ID
  };
  static const char *const keys[] = { "step", "order", "rounds", "seed", "last-id", NULL };
  static const char *const orders[] = { "flow", "listed", NULL };
  gint64 number;

  switch (fb_read_choice ("option", pair->key, keys, error))
    {
    case STEP:
      return fb_read_duration ("step", pair->value, 1, &settings->step_us, error);
    case ORDER:
      settings->listed = fb_read_choice ("order", pair->value, orders, error);
      return settings->listed >= 0;
    case ROUNDS:
      if (!fb_read_integer ("rounds", pair->value, 1, MAX_ROUNDS, &number, error))
        return FALSE;
      settings->rounds = (int) number;
      return TRUE;
    case SEED:
      if (!fb_read_integer ("seed", pair->value, 0, G_MAXUINT32, &number, error))
        return FALSE;
      settings->seed = (guint32) number;
      return TRUE;
    case LAST_ID: /* reserved before the edit's first line */
      return fb_read_integer ("last-id", pair->value, 0, FB_MAX_ID, &number, error);
    default:
      return FALSE;
    }
}

gboolean
fb_apply_option (FbApply *self, const FbCommand *command, GError **error)
{
  for (int i = 0; i < command->n_pairs; i++)
    if (!set_option (fb_edit_touch_settings (self->edit), &command->pairs[i], error))
      return FALSE;
  return TRUE;
}

gboolean
fb_apply_edit (FbApply *self, const FbCommand *command, GError **error)
{
  const FbItem *found = fb_apply_require (self, command->args[0], error);
  FbItem *item = found != NULL ? fb_edit_touch (self->edit, found->id) : NULL;

  if (item != NULL && item->kind == FB_ITEM_MODULE)
    return fb_apply_edit_module (self, item, command, error);
  return fb_apply_attributes (self, item, command, error);
}

gboolean
fb_apply_set (FbApply *self, const FbCommand *command, GError **error)
{
  const char *tag = command->args[0];
  g_autofree char *wired = NULL;
  const FbItem *module = NULL;
  FbVariableInfo info;
  FbRef variable;
  double value;
  int port = -1;

  if (strchr (tag, '.') != NULL && !fb_apply_refresh_for (self, tag, error))
    return FALSE;
  if (!fb_model_resolve (self->model, tag, &variable, error) ||
      !fb_apply_check_editable (self, fb_model_get (self->model, variable.id), error))
    return FALSE;
  fb_model_describe (self->model, variable, &info);
  if (info.type == FB_FLUID)
    return fb_check_value (FB_FLUID, tag, 0, error);
  if (strchr (tag, '.') != NULL)
    port = fb_apply_find_port (self, tag, FALSE, &module, error);

  if (port >= 0 && module->module.shape->ports[port].role != FB_OUTPUT)
    wired = module->bindings[port].to.id != 0 ? fb_model_dup_tag (self->model, variable)
                                              : g_strdup (fb_wires_get_waiting (self, variable));
  if (wired != NULL)
    return fb_refuse (error, _ ("“%s” is wired to %s. Change that, or disconnect the port first."), tag,
                      wired);
  if (info.writer.id != 0)
    return fb_refuse (
        error,
        _ ("“%s” is an output of %s, so it cannot be set. Change what feeds it; forcing an output "
           "takes override."),
        tag, fb_model_get (self->model, info.writer.id)->name);

  if (!fb_read_number (tag, command->args[1],
                       port < 0 ? fb_unit_takes_duration (info.unit) : g_strcmp0 (info.unit, "s") == 0,
                       &value, error) ||
      (port >= 0 ? !fb_check_port_value (&module->module.shape->ports[port], value, error)
                 : !fb_check_value (info.type, tag, value, error)))
    return FALSE;
  fb_apply_store (self, variable, value);
  return TRUE;
}
