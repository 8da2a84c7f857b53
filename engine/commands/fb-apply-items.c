/* The commands for variables, notes, trends and settings, and those that suit any item. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_ROUNDS 100000

const char *const *
fb_get_attribute_keys (FbItemKind kind)
{
  static const char *const keys[][11] = {
    [FB_ITEM_VARIABLE] = { "type", "value", "unit", "low", "high", "flags", "desc", "system", "pos", "id" },
    [FB_ITEM_MODULE] = { "step", "count", "disabled", "stream", "desc", "system", "pos", "id" },
    [FB_ITEM_NOTE] = { "text", "width", "system", "pos", "id" },
    [FB_ITEM_TREND] = { "span", "desc", "id" },
  };

  return keys[kind];
}

static gboolean
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = *text != '\0' ? g_strdup (text) : NULL;
  return TRUE;
}

static gboolean
read_display_limit (const char *key, const char *word, double *limit, GError **error)
{
  double value = INFINITY;

  if (*word != '\0' && !fb_read_number (key, word, TRUE, &value, error))
    return FALSE;
  *limit = isinf (value) ? NAN : value;
  return isinf (value) || fb_check_value (FB_REAL, key, value, error);
}

static gboolean
set_variable_attribute (FbApply *self, FbItem *item, const char *key, const char *word, GError **error)
{
  static const char *const types[] = { [FB_REAL] = "real", [FB_INT] = "int", [FB_BOOL] = "bool", NULL };
  double value;
  int type;

  if (g_str_equal (key, "unit"))
    return set_text (&item->variable.unit, word);
  if (g_str_equal (key, "flags"))
    return fb_flags_parse (word, &item->variable.flags, error);
  if (g_str_equal (key, "low") || g_str_equal (key, "high"))
    return read_display_limit (key, word, *key == 'l' ? &item->variable.low : &item->variable.high, error);
  if (g_str_equal (key, "type"))
    {
      type = fb_read_choice (key, word, types, error);
      item->variable.type = (FbType) MAX (type, 0);
      return type >= 0;
    }

  if (!fb_read_number (key, word, TRUE, &value, error) || !fb_check_value (FB_REAL, key, value, error))
    return FALSE;
  /* In a declaration it is only the stored value, so that an undo leaves the operator's alone. */
  if (self->declaring)
    item->variable.value = value;
  else
    fb_apply_store (self, (FbRef){ item->id }, value);
  return TRUE;
}

gboolean
fb_apply_attribute (FbApply *self, FbItem *item, const FbPair *pair, GError **error)
{
  const char *const *keys = fb_get_attribute_keys (item->kind);
  int index = fb_read_choice (item->name, pair->key, keys, error);
  const char *key = index >= 0 ? keys[index] : NULL;
  const char *word = pair->value;
  gint64 number;

  if (key == NULL)
    return FALSE;
  if (g_str_equal (key, "id"))
    return self->declaring || fb_refuse (error, _ ("An “id” never changes. Leave it out."));
  if (g_str_equal (key, "count"))
    return item->module.shape->count > 0 ||
           fb_refuse (error, _ ("%s has a fixed set of ports. Leave “count” out."), item->name);
  if (g_str_equal (key, "desc") || g_str_equal (key, "text"))
    return set_text (&item->desc, word);
  if (g_str_equal (key, "system"))
    return set_text (&item->system, word);
  if (g_str_equal (key, "stream"))
    return set_text (&item->module.stream, word);
  if (g_str_equal (key, "pos"))
    return fb_read_position (word, &item->x, &item->y, error);
  if (g_str_equal (key, "step"))
    return fb_read_duration (key, word, 1, &item->module.step_us, error);
  if (g_str_equal (key, "span"))
    return fb_read_duration (key, word, 1000, &item->trend.span_us, error);
  if (item->kind == FB_ITEM_VARIABLE)
    return set_variable_attribute (self, item, key, word, error);

  if (item->kind == FB_ITEM_NOTE ? !fb_read_integer (key, word, 40, 4000, &number, error)
                                 : !fb_read_integer (key, word, 0, 1, &number, error))
    return FALSE;
  if (item->kind == FB_ITEM_NOTE)
    item->note.width = (double) number;
  else
    item->module.disabled = number != 0;
  return TRUE;
}

static gboolean
set_attributes (FbApply *self, FbItem *item, const FbCommand *command, GError **error)
{
  for (int i = 0; item != NULL && i < command->n_pairs; i++)
    if (!fb_apply_attribute (self, item, &command->pairs[i], error))
      return FALSE;
  return item != NULL;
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
  return set_attributes (self, item, command, error) && fb_wires_arrive (self, item->name, error);
}

gboolean
fb_apply_note (FbApply *self, const FbCommand *command, GError **error)
{
  return set_attributes (self, fb_apply_declare (self, command, FB_ITEM_NOTE, error), command, error);
}

gboolean
fb_apply_trend (FbApply *self, const FbCommand *command, GError **error)
{
  const FbItem *known = fb_model_find (self->model, command->args[0]);
  FbItem *trend = known != NULL && known->kind == FB_ITEM_TREND
                      ? fb_edit_touch (self->edit, known->id)
                      : fb_apply_declare (self, command, FB_ITEM_TREND, error);
  int n_pens = command->n_args - 1;

  if (!set_attributes (self, trend, command, error))
    return FALSE;
  if (n_pens > FB_MAX_PENS)
    return fb_refuse (error, _ ("“%s” is one pen too many. A trend has %d at most."),
                      command->args[FB_MAX_PENS + 1], FB_MAX_PENS);

  for (int i = 0; i < trend->n_bindings; i++)
    fb_wires_cancel (self, trend, i);
  fb_edit_rebind (self->edit, trend->id, NULL, g_new0 (FbBinding, n_pens), n_pens);
  for (int i = 0; i < n_pens; i++)
    if (!fb_wire (self, trend->id, i, command->args[i + 1], error))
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
  const FbItem *found = fb_model_require (self->model, command->args[0], error);
  FbItem *item = found != NULL ? fb_edit_touch (self->edit, found->id) : NULL;

  if (item != NULL && item->kind == FB_ITEM_MODULE)
    return fb_apply_edit_module (self, item, command, error);
  return set_attributes (self, item, command, error);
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

  if (!fb_model_resolve (self->model, tag, &variable, error))
    return FALSE;
  fb_model_describe (self->model, variable, &info);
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

  if (!fb_read_number (tag, command->args[1], port < 0 || g_strcmp0 (info.unit, "s") == 0, &value, error) ||
      (port >= 0 ? !fb_check_port_value (&module->module.shape->ports[port], value, error)
                 : !fb_check_value (info.type, tag, value, error)))
    return FALSE;
  fb_apply_store (self, variable, value);
  return TRUE;
}

/* `rename A.out TAG` */
static gboolean
give_tag (FbApply *self, const char *port_word, const char *tag, GError **error)
{
  const FbItem *module;
  int port = fb_apply_find_port (self, port_word, FALSE, &module, error);
  const FbPort *described = port >= 0 ? &module->module.shape->ports[port] : NULL;
  FbItem *variable;

  if (described == NULL)
    return FALSE;
  if (module->bindings[port].to.id != 0 && module->bindings[port].to.port == 0)
    return fb_edit_rename (self->edit, module->bindings[port].to.id, tag, error) &&
           fb_wires_arrive (self, tag, error);
  if (module->bindings[port].to.id != 0)
    {
      g_autofree char *source = fb_model_dup_tag (self->model, module->bindings[port].to);

      return fb_refuse (error, _ ("“%s” is wired to %s. Rename that."), port_word, source);
    }

  variable = fb_edit_add (self->edit, FB_ITEM_VARIABLE, 0, tag, error);
  if (variable == NULL)
    return FALSE;
  variable->variable.type = described->type;
  variable->variable.value = module->bindings[port].value;
  variable->variable.unit = g_strdup (described->unit);
  return fb_wire (self, module->id, port, tag, error) && fb_wires_arrive (self, tag, error);
}

/* `rename TAG A.out` */
static gboolean
take_tag (FbApply *self, const FbItem *item, const char *port_word, GError **error)
{
  const FbItem *module;
  int port = fb_apply_find_port (self, port_word, FALSE, &module, error);

  if (port < 0)
    return FALSE;
  if (item->kind != FB_ITEM_VARIABLE ||
      !fb_ref_equal (item->variable.writer, fb_module_get_port (module, port)))
    return fb_refuse (error, _ ("“%s” does not write %s. A name has no dot."), port_word, item->name);
  fb_edit_bind (self->edit, module->id, port, (FbRef){ 0 });
  fb_wires_move_readers (self, (FbRef){ item->id }, fb_module_get_port (module, port));
  fb_edit_remove (self->edit, item->id);
  return TRUE;
}

gboolean
fb_apply_rename (FbApply *self, const FbCommand *command, GError **error)
{
  const char *from = command->args[0], *to = command->args[1];
  const FbItem *item;

  if (strchr (from, '.') != NULL)
    return give_tag (self, from, to, error);
  item = fb_model_require (self->model, from, error);
  if (item == NULL)
    return FALSE;
  if (item->kind == FB_ITEM_VARIABLE && item->variable.writer.id != 0 && strchr (to, '.') != NULL)
    return take_tag (self, item, to, error);
  return fb_edit_rename (self->edit, item->id, to, error) && fb_wires_arrive (self, to, error);
}

static gboolean
delete_item (FbApply *self, const FbItem *item, GError **error)
{
  if (item->kind == FB_ITEM_VARIABLE)
    {
      for (guint i = 0; i < item->n_users; i++)
        {
          const FbItem *user = fb_model_get (self->model, item->users[i]);

          if (user->kind == FB_ITEM_MODULE)
            return fb_refuse (error, _ ("“%s” is in use by %s. Disconnect or delete that first."), item->name,
                              user->name);
        }
      fb_wires_move_readers (self, (FbRef){ item->id }, (FbRef){ 0 });
    }
  for (int i = 0; i < item->n_bindings; i++)
    if (item->kind == FB_ITEM_MODULE)
      fb_wires_release_port (self, item->id, i);
    else
      fb_wires_cancel (self, item, i);
  fb_edit_remove (self->edit, item->id);
  return TRUE;
}

gboolean
fb_apply_delete (FbApply *self, const FbCommand *command, GError **error)
{
  for (int i = 0; i < command->n_args; i++)
    if (fb_model_require (self->model, command->args[i], error) == NULL)
      return FALSE;

  /* Variables go last, since the others may be their only users. */
  for (int variables = FALSE; variables <= TRUE; variables++)
    for (int i = 0; i < command->n_args; i++)
      {
        const FbItem *item = fb_model_find (self->model, command->args[i]);

        if (item != NULL && (item->kind == FB_ITEM_VARIABLE) == variables && !delete_item (self, item, error))
          return FALSE;
      }
  return TRUE;
}

gboolean
fb_apply_drop (FbApply *self, const FbCommand *command, GError **error)
{
  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *item;
      gint64 id;

      if (!fb_read_integer ("drop", command->args[i], 1, FB_MAX_ID, &id, error))
        return FALSE;
      item = fb_model_get (self->model, (FbId) id);
      if (item == NULL)
        return fb_refuse (error, _ ("Nothing has the id “%s”. To remove by name, use delete."),
                          command->args[i]);
      for (int b = 0; b < item->n_bindings; b++)
        fb_wires_cancel (self, item, b);
      fb_edit_remove (self->edit, item->id);
    }
  return TRUE;
}
