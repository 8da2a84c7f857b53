/* The commands for modules and their ports. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* A composite comes first, so that a project still opens when the library gains its name. */
static const FbAlgorithm *
require_algorithm (FbApply *self, const char *name, GError **error)
{
  const FbItem *composite = fb_model_find (self->model, name);
  const FbAlgorithm *algorithm = fb_model_find_algorithm (self->model, name);
  const GPtrArray *offered = fb_model_get_libraries (self->model)->algorithms;
  FbNearest nearest = { name };

  if (composite != NULL && composite->kind == FB_ITEM_COMPOSITE)
    return fb_apply_describe (self, composite, error);
  if (algorithm != NULL)
    return algorithm;
  for (guint i = 0; i < offered->len; i++)
    fb_nearest_offer (&nearest, ((const FbAlgorithm *) offered->pdata[i])->name);
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_COMPOSITE, item));)
    fb_nearest_offer (&nearest, item->name);
  if (nearest.best != NULL)
    fb_refuse_suggesting (error, nearest.best, _ ("There is no algorithm “%s”."), name);
  else
    fb_refuse (
        error,
        _ ("There is no algorithm “%s”. Choose one from the palette, such as Lag or PID. If it is in a "
           "library, put that library’s folder on FLYBALL_LIBRARY_PATH."),
        name);
  return NULL;
}

const FbItem *
fb_apply_require_module (FbApply *self, const char *name, GError **error)
{
  const FbItem *item = fb_apply_require (self, name, error);

  if (item == NULL || item->kind == FB_ITEM_MODULE)
    return item;
  fb_refuse (error, _ ("“%s” is not a module. Name one that is."), name);
  return NULL;
}

int
fb_apply_find_heir (const FbShape *old, int p, const FbShape *shape, gboolean replaced)
{
  static const char *const shared[] = { "k", "low", "high", NULL };
  int heir = fb_shape_find_key (shape, old->keys[p]);
  FbRole role = old->ports[p].role;

  if (heir < 0 || (role == FB_OUTPUT) != (shape->ports[heir].role == FB_OUTPUT) ||
      (old->ports[p].type == FB_FLUID) != (shape->ports[heir].type == FB_FLUID))
    return -1;
  return !replaced || role != FB_COEFFICIENT || g_strv_contains (shared, old->ports[p].name) ? heir : -1;
}

void
fb_apply_reshape (FbApply *self, const FbItem *module, const FbShape *shape, gboolean replaced)
{
  const FbShape *old = module->module.shape;
  FbBinding *bindings;

  if (shape == old && !replaced)
    return;
  for (int p = 0; p < module->n_bindings; p++)
    if (fb_apply_find_heir (old, p, shape, replaced) < 0)
      fb_wires_release_port (self, module->id, p);

  bindings = g_new0 (FbBinding, shape->n_ports);
  for (int p = 0; p < shape->n_ports; p++)
    bindings[p].value = shape->ports[p].preset;
  for (int p = 0; p < module->n_bindings; p++)
    {
      const FbBinding *binding = &module->bindings[p];
      int heir = fb_apply_find_heir (old, p, shape, replaced);

      if (heir >= 0 && binding->to.id != 0)
        bindings[heir].to = binding->to;
      else if (heir >= 0 && old->ports[p].role != FB_OUTPUT && old->ports[p].type != FB_FLUID &&
               (replaced || binding->is_own || binding->value != old->ports[p].preset))
        bindings[heir] = (FbBinding){ .value = binding->value, .is_own = shape->algorithm->output == NULL };
    }
  fb_edit_rebind (self->edit, module->id, shape, bindings, shape->n_ports);
}

/* Takes the options and the count from @command, since the ports depend on them. */
static gboolean
take_shape (FbApply *self, FbItem *module, const FbAlgorithm *algorithm, const FbCommand *command,
            GError **error)
{
  const char *count_word = fb_command_get (command, "count");
  gint64 count = module->module.shape != NULL ? module->module.shape->count : 0;
  const FbShape *shape;

  if (count_word != NULL && !fb_read_integer ("count", count_word, 2, FB_MAX_PORTS, &count, error))
    return FALSE;
  for (int i = 0; i < command->n_pairs; i++)
    {
      int option = fb_algorithm_find_option (algorithm, command->pairs[i].key);
      int needed = fb_shape_count_for (algorithm, command->pairs[i].key);

      if (option >= 0)
        fb_module_set_option (module, option, command->pairs[i].value);
      count = MAX (count, needed);
    }

  shape = fb_shape_get (algorithm, (int) count, module->module.options, error);
  if (shape != NULL)
    fb_apply_reshape (self, module, shape, command->verb == FB_VERB_REPLACE);
  return shape != NULL;
}

static gboolean
could_be_tag (const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "."));

  return fb_is_path (name);
}

static gboolean
set_port (FbApply *self, const FbItem *module, int p, const char *word, GError **error)
{
  const FbPort *port = &module->module.shape->ports[p];
  double value;

  if (!fb_parse_duration (word, &value) && could_be_tag (word))
    return fb_wire (self, module->id, p, word, error);
  if (port->role != FB_OUTPUT && *word == '\0' && (fb_item_is_instance (module) || port->type == FB_FLUID) &&
      !self->declaring)
    {
      fb_unwire (self, module->id, p, port->preset);
      module->bindings[p].is_own = FALSE;
      return TRUE;
    }
  if (port->role == FB_OUTPUT)
    return fb_refuse (error, _ ("“%s” is an output, so it cannot be “%s”. Give it a tag."), port->name, word);
  if (port->type == FB_FLUID)
    return fb_check_value (FB_FLUID, port->name, 0, error);
  if (!fb_read_number (port->name, word, g_strcmp0 (port->unit, "s") == 0, &value, error) ||
      !fb_check_port_value (port, value, error))
    return FALSE;
  fb_unwire (self, module->id, p, value);
  return TRUE;
}

static gboolean
refuse_key (const FbItem *module, const char *key, GError **error)
{
  const FbShape *shape = module->module.shape;
  FbNearest nearest = { key };

  for (int p = 0; p < shape->n_ports; p++)
    fb_nearest_offer (&nearest, shape->ports[p].name);
  for (int i = 0; i < FB_MAX_OPTIONS && shape->algorithm->options[i].name != NULL; i++)
    fb_nearest_offer (&nearest, shape->algorithm->options[i].name);
  for (const char *const *name = fb_get_attribute_keys (FB_ITEM_MODULE); *name != NULL; name++)
    fb_nearest_offer (&nearest, *name);
  if (nearest.best == NULL)
    return fb_module_require_port (module, key, error) >= 0;
  return fb_refuse_suggesting (error, nearest.best, _ ("%s has no port “%s”."), shape->algorithm->name, key);
}

static gboolean
take_pair (FbApply *self, FbItem *module, const FbPair *pair, GError **error)
{
  int port = fb_shape_find (module->module.shape, pair->key);

  if (port >= 0)
    return set_port (self, module, port, pair->value, error);
  if (fb_algorithm_find_option (module->module.shape->algorithm, pair->key) >= 0 ||
      g_str_equal (pair->key, FB_DATASHEET_KEY) || g_str_equal (pair->key, FB_MISSING_KEY))
    return TRUE;
  if (fb_is_module_key (pair->key))
    return fb_apply_attribute (self, module, pair, error);
  return refuse_key (module, pair->key, error);
}

static gboolean
take_line (FbApply *self, FbItem *module, const FbAlgorithm *algorithm, const FbCommand *command,
           GError **error)
{
  if (!take_shape (self, module, algorithm, command, error))
    return FALSE;
  for (int i = 0; i < command->n_pairs; i++)
    if (!take_pair (self, module, &command->pairs[i], error))
      return FALSE;
  return TRUE;
}

void
fb_apply_choose_stream (FbApply *self, FbItem *module)
{
  if (self->streams == NULL)
    self->streams = fb_edit_list_streams (self->edit);
  if (g_hash_table_contains (self->streams, module->name))
    module->module.stream = g_strdup_printf ("%s+%u", module->name, module->id);
}

static gboolean
run_early_connects (FbApply *self, const char *name, GError **error)
{
  GPtrArray *commands = g_hash_table_lookup (self->early_connects, name);

  for (guint i = 0; commands != NULL && i < commands->len; i++)
    {
      const FbCommand *command = g_ptr_array_index (commands, i);

      fb_apply_blame (self, command->line);
      if (!fb_apply_connect (self, command, error))
        return FALSE;
    }
  if (commands != NULL)
    g_hash_table_remove (self->early_connects, name);
  return TRUE;
}

gboolean
fb_apply_module (FbApply *self, const FbCommand *command, GError **error)
{
  const FbAlgorithm *stated = fb_apply_find_stated (self, command);
  const FbAlgorithm *algorithm = stated != NULL ? stated : require_algorithm (self, command->args[1], error);
  FbItem *module = algorithm != NULL ? fb_apply_declare (self, command, FB_ITEM_MODULE, error) : NULL;

  if (module == NULL)
    return FALSE;
  if (module->scope == FB_SCOPE_PLANT && !self->has_id)
    fb_apply_choose_stream (self, module);
  if (module->scope == FB_SCOPE_PLANT)
    module->module.step_us = fb_model_get_settings (self->model)->step_us;
  return take_line (self, module, algorithm, command, error) && fb_wires_arrive (self, module->name, error) &&
         run_early_connects (self, module->name, error);
}

gboolean
fb_apply_edit_module (FbApply *self, FbItem *module, const FbCommand *command, GError **error)
{
  const FbItem *composite = fb_model_get_composite (self->model, module);
  const FbAlgorithm *algorithm =
      composite != NULL ? fb_apply_describe (self, composite, error) : module->module.shape->algorithm;

  return algorithm != NULL && take_line (self, module, algorithm, command, error);
}

/* The present output; or before the first frame, the one that it would start with. */
static double
find_present (FbApply *self, const FbItem *module)
{
  gboolean has_started =
      self->context.has_started != NULL && self->context.has_started (module->id, self->context.user_data);
  int port = has_started ? -1 : fb_shape_find (module->module.shape, "initial");

  if (port < 0)
    port = fb_module_get_first_output (module);
  return port >= 0 ? fb_apply_sample_truth (self, fb_module_get_variable (module, port)) : 0;
}

gboolean
fb_apply_replace (FbApply *self, const FbCommand *command, GError **error)
{
  const FbItem *found = fb_apply_require_module (self, command->args[0], error);
  const FbAlgorithm *algorithm = found != NULL ? require_algorithm (self, command->args[1], error) : NULL;
  FbItem *module;
  double present;
  gboolean resumes;
  int initial;

  if (algorithm == NULL)
    return FALSE;
  module = fb_edit_touch (self->edit, found->id);
  present = find_present (self, module);
  if (algorithm != module->module.shape->algorithm)
    fb_module_clear_options (module);
  if (!take_line (self, module, algorithm, command, error))
    return FALSE;

  initial = fb_shape_find (module->module.shape, "initial");
  resumes = initial >= 0 && fb_command_get (command, "initial") == NULL;
  if (resumes)
    fb_unwire (self, module->id, initial, fb_port_confine (&module->module.shape->ports[initial], present));
  fb_edit_note_restart (self->edit, module->id, resumes);
  return TRUE;
}

int
fb_apply_find_port (FbApply *self, const char *word, gboolean may_grow, const FbItem **module, GError **error)
{
  const char *dot = strchr (word, '.');
  g_autofree char *name = g_strndup (word, strcspn (word, "."));
  const FbShape *shape;
  int count;

  if (dot == NULL)
    {
      fb_refuse (error, _ ("“%s” is not a port. Write MODULE.port, as in %s.in."), word, word);
      return -1;
    }
  *module = fb_apply_require_module (self, name, error);
  if (*module == NULL || !fb_apply_refresh_for (self, word, error))
    return -1;

  shape = (*module)->module.shape;
  count = may_grow ? fb_shape_count_for (shape->algorithm, dot + 1) : 0;
  if (count > shape->count)
    {
      shape = fb_shape_get (shape->algorithm, count, (*module)->module.options, error);
      if (shape == NULL)
        return -1;
      fb_apply_reshape (self, *module, shape, FALSE);
    }
  return fb_module_require_port (*module, dot + 1, error);
}

gboolean
fb_apply_connect (FbApply *self, const FbCommand *command, GError **error)
{
  const char *target = command->args[1];
  g_autofree char *name = g_strndup (target, strcspn (target, "."));
  const FbItem *module;
  int port;

  if (!self->last_chance && fb_model_find (self->model, name) == NULL)
    {
      if (!g_hash_table_contains (self->early_connects, name))
        g_hash_table_insert (self->early_connects, g_strdup (name), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (self->early_connects, name), (gpointer) command);
      return TRUE;
    }
  port = fb_apply_find_port (self, target, TRUE, &module, error);
  if (port < 0)
    return FALSE;
  if (module->module.shape->ports[port].role == FB_OUTPUT)
    return fb_model_check_wire (self->model, (FbRef){ 0 }, module, port, error);
  return fb_wire (self, module->id, port, command->args[0], error);
}

gboolean
fb_apply_disconnect (FbApply *self, const FbCommand *command, GError **error)
{
  const FbItem *module;
  int p = fb_apply_find_port (self, command->args[0], FALSE, &module, error);
  const FbPort *port = p >= 0 ? &module->module.shape->ports[p] : NULL;

  if (port == NULL)
    return FALSE;
  if (port->role != FB_OUTPUT)
    fb_unwire (self, module->id, p,
               fb_port_confine (port, fb_apply_sample (self, fb_module_get_variable (module, p))));
  else if (module->bindings[p].to.id != 0)
    fb_wires_release_port (self, module->id, p);
  else
    return fb_refuse (error, _ ("“%s” is an output. Disconnect the ports that read it."), command->args[0]);
  return TRUE;
}

static gboolean
enable_system (FbApply *self, const char *system, gboolean disabled, GError **error)
{
  FbNearest nearest = { system };
  gboolean found = FALSE;

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    {
      gboolean is_switched = item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT;
      const char *own = is_switched ? fb_model_get_system (self->model, item) : NULL;

      if (own != NULL && fb_same_name (own, system))
        {
          fb_edit_touch (self->edit, item->id)->module.disabled = disabled;
          found = TRUE;
        }
      else if (own != NULL && !found)
        fb_nearest_offer (&nearest, own);
    }
  return found || fb_refuse_suggesting (error, nearest.best, _ ("No module has the system “%s”."), system);
}

gboolean
fb_apply_enable (FbApply *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "system", NULL };
  const char *verb = fb_verb_get_name (command->verb);
  gboolean disabled = command->verb == FB_VERB_DISABLE;

  if (command->n_args + command->n_pairs == 0)
    return fb_refuse (error, _ ("“%s” needs more. Name a module, or write system=NAME."), verb);
  if (command->n_pairs > 0 && !fb_apply_settle_sheets (self, error))
    return FALSE;
  fb_apply_blame (self, command->line);
  for (int i = 0; i < command->n_pairs; i++)
    if (fb_read_choice (verb, command->pairs[i].key, keys, error) < 0 ||
        !enable_system (self, command->pairs[i].value, disabled, error))
      return FALSE;
  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *module = fb_apply_require_module (self, command->args[i], error);

      if (module == NULL)
        return FALSE;
      fb_edit_touch (self->edit, module->id)->module.disabled = disabled;
    }
  return TRUE;
}
