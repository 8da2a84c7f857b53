#include "engine/model/fb-rules.h"

#include "engine/model/fb-alarm.h"
#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-arena.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* With its names and numbers, the line of an item must stay under the 4 MB that can be read again. */
#define MAX_TEXT_BYTES (3968 << 10)

gboolean
fb_check_n_items (guint64 n_items, GError **error)
{
  return n_items <= FB_MAX_ITEMS ||
         fb_refuse (error, _ ("A model has %d items at most, with the parts of all its instances. Split it."),
                    FB_MAX_ITEMS);
}

gboolean
fb_check_name (const FbModel *model, FbId id, const char *name, GError **error)
{
  const FbItem *holder = fb_model_find (model, name);
  const char *local = fb_name_get_local (name);
  double number;

  if (fb_parse_duration (local, &number))
    return fb_refuse (
        error, _ ("“%s” reads as a number or a duration, so it cannot be a name. Add a letter in front."),
        local);
  if (g_utf8_strlen (local, -1) > FB_MAX_NAME_LENGTH)
    return fb_refuse (error, _ ("This name is too long. Use %d characters at most."), FB_MAX_NAME_LENGTH);
  if (!fb_is_name (local))
    return fb_refuse (error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), local);
  if (holder != NULL && holder->id != id)
    return fb_refuse (error, _ ("The name “%s” is taken by %s. Choose another."), name, holder->name);
  return TRUE;
}

gboolean
fb_check_value (FbType type, const char *what, double value, GError **error)
{
  char number[FB_NUMBER_SIZE];

  if (type == FB_FLUID)
    return fb_refuse (
        error, _ ("“%s” takes a pipe, not a number. For a fixed pressure, pipe it to a Boundary."), what);
  if (!isfinite (value))
    return fb_refuse (error, _ ("“%s” must be a finite number."), what);
  if (type == FB_BOOL && value != 0 && value != 1)
    return fb_refuse (error, _ ("“%s” is a bool, and cannot be %s. Give true or false."), what,
                      fb_format_number (number, value));
  if (type == FB_INT && value != trunc (value))
    return fb_refuse (error, _ ("“%s” is an int, and cannot be %s. Give a whole number."), what,
                      fb_format_number (number, value));
  return TRUE;
}

gboolean
fb_check_port_value (const FbPort *port, double value, GError **error)
{
  char number[FB_NUMBER_SIZE], bound[FB_NUMBER_SIZE];

  /* Only a lower limit may be -inf, and only an upper one inf: else the output would be infinite. */
  if (value != port->preset && !fb_check_value (port->type, port->name, value, error))
    return FALSE;
  if (!port->bounded || (value >= port->least && value <= port->most))
    return TRUE;

  fb_format_number (number, value);
  if (value > port->most)
    return fb_refuse (error, _ ("“%s” cannot be %s. Give %s or less."), port->name, number,
                      fb_format_number (bound, port->most));
  if (port->least == FB_TINY && value <= 0)
    return fb_refuse (error, _ ("“%s” cannot be %s. Give a value above 0."), port->name, number);
  return fb_refuse (error, _ ("“%s” cannot be %s. Give %s or more."), port->name, number,
                    fb_format_number (bound, port->least));
}

double
fb_port_confine (const FbPort *port, double value)
{
  if (!isfinite (value) || port->type == FB_FLUID)
    return port->preset;
  return port->bounded ? fb_clamp (value, port->least, port->most) : value;
}

static gboolean
check_reach (const FbItem *source, const FbItem *module, GError **error)
{
  if (source->kind == FB_ITEM_ALARM)
    return fb_refuse (error,
                      _ ("“%s” is an alarm, which no module can read. Compare its tag with Above or Below."),
                      source->name);
  if (source->scope == module->scope && (source->scope == FB_SCOPE_PLANT || source->parent == module->parent))
    return TRUE;
  return fb_refuse (
      error,
      _ ("No wire can join “%s” and %s across the edge of a composite. Give the composite a port for it."),
      source->name, module->name);
}

static gboolean
refuse_types (const char *source, FbType from, const char *target, FbType to, gboolean writes, GError **error)
{
  if (to == FB_FLUID)
    return fb_refuse (error,
                      _ ("“%s” is a signal, but “%s” takes a pipe. Name a Node, a Boundary or a nozzle."),
                      source, target);
  if (from == FB_FLUID && writes)
    return fb_refuse (error, _ ("“%s” is a nozzle, so its tag “%s” needs type=fluid."), source, target);
  return fb_refuse (error,
                    to == FB_BOOL
                        ? _ ("“%s” is %s and cannot feed “%s”, which is bool. Put a comparison, such "
                             "as Above, between them.")
                        : _ ("“%s” is %s and cannot feed “%s”, which is int. Give both one type."),
                    source, fb_type_name (from), target);
}

static gboolean
check_types (const FbModel *model, FbRef variable, const FbItem *module, int p, GError **error)
{
  const FbPort *port = &module->module.shape->ports[p];
  gboolean writes = port->role == FB_OUTPUT;
  g_autofree char *tag = NULL;
  g_autofree char *port_tag = NULL;
  FbVariableInfo info;
  FbType from, to;
  gboolean fits;

  if (!fb_model_describe (model, variable, &info))
    return fb_refuse (error, _ ("%s.%s is wired to something that is gone. Disconnect it first."),
                      module->name, port->name);
  if (!check_reach (fb_model_get (model, variable.id), module, error))
    return FALSE;
  from = writes ? port->type : info.type;
  to = writes ? info.type : port->type;
  fits = writes ? fb_type_writes (from, to) : fb_type_feeds (from, to);
  if (fits && (to != FB_FLUID || variable.port == 0 || info.writer.id != 0))
    return TRUE;

  tag = fb_model_dup_tag (model, variable);
  port_tag = fb_item_dup_tag (module, fb_module_get_port (module, p));
  if (fits)
    return fb_refuse (error, _ ("“%s” is a loose end, not a nozzle. Join the two with: pipe %s %s"), tag, tag,
                      port_tag);
  return refuse_types (writes ? port_tag : tag, from, writes ? tag : port_tag, to, writes, error);
}

gboolean
fb_model_check_wire (const FbModel *self, FbRef variable, const FbItem *module, int port, GError **error)
{
  const FbPort *target = &module->module.shape->ports[port];

  if (target->role == FB_OUTPUT)
    return fb_refuse (error, _ ("“%s.%s” is an output. A wire must end at an input or a coefficient."),
                      module->name, target->name);
  return check_types (self, variable, module, port, error);
}

static gboolean
check_limits (const char *name, double low, double high, GError **error)
{
  char low_text[FB_NUMBER_SIZE], high_text[FB_NUMBER_SIZE];

  if (low > high)
    return fb_refuse (error, _ ("In %s, “low” (%s) is above “high” (%s). Lower the one or raise the other."),
                      name, fb_format_number (low_text, low), fb_format_number (high_text, high));
  return TRUE;
}

double
fb_module_get_constant (const FbModel *model, const FbItem *module, int port)
{
  FbVariableInfo info;

  if (!fb_model_describe (model, fb_model_follow (model, fb_module_get_variable (module, port)), &info))
    return NAN;
  return info.writer.id == 0 && info.flags == 0 ? info.value : NAN;
}

/* FNV-1a, which is the same on every machine and in every release. */
static guint64
get_stream (const FbModel *model, const FbItem *module)
{
  g_autofree char *name = fb_fold (fb_module_get_stream (module));
  g_autofree char *text = g_strdup_printf ("%u:%s", fb_model_get_settings (model)->seed, name);
  guint64 hash = 0xcbf29ce484222325;

  for (const char *at = text; *at != '\0'; at++)
    hash = (hash ^ (guchar) *at) * 0x100000001b3;
  return hash;
}

gboolean
fb_module_configure (const FbModel *model, const FbItem *module, gint64 step_us, FbSetup *setup,
                     GError **error)
{
  const FbShape *shape = module->module.shape;
  double constants[FB_MAX_PORTS];
  gboolean accepted;

  if (shape->algorithm->configure == NULL)
    return TRUE;

  for (int p = 0; p < shape->n_ports; p++)
    {
      double constant = shape->ports[p].structural ? fb_module_get_constant (model, module, p) : NAN;

      constants[p] = isnan (constant) ? NAN : fb_port_confine (&shape->ports[p], constant);
    }
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    setup->options[i] = fb_module_get_option (module, i);
  setup->constants = constants;
  setup->step_s = (double) step_us / 1e6;
  setup->stream = get_stream (model, module);
  accepted = shape->algorithm->configure (setup);
  setup->constants = NULL;
  return accepted || fb_refuse (error, "%s", setup->refusal);
}

/* What an instance's port is wired to is seen by the parts inside. */
static gboolean
check_inside (const FbModel *model, const FbItem *instance, int port, GHashTable *reserves, GError **error)
{
  const FbItem *inner = fb_model_find_inside (model, instance, instance->module.shape->ports[port].name);

  for (guint i = 0; inner != NULL && i < inner->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, inner->users[i]);

      for (int p = 0; fb_item_is_instance (user) && p < user->n_bindings; p++)
        if (user->bindings[p].to.id == inner->id && !check_inside (model, user, p, reserves, error))
          return FALSE;
      if (fb_item_computes (user) && user->module.shape->algorithm->configure != NULL &&
          !fb_check_item (model, user, reserves, error))
        return FALSE;
    }
  return TRUE;
}

static gsize
measure_reserve (const FbSetup *setup)
{
  return MIN (setup->n_memory, G_MAXINT) +
         (setup->arena != NULL ? fb_arena_measure (&setup->arena->layout) : 0);
}

static gboolean
check_module (const FbModel *model, const FbItem *module, GHashTable *reserves, GError **error)
{
  const FbShape *shape = module->module.shape;
  gint64 step_us =
      module->module.step_us != 0 ? module->module.step_us : fb_model_get_settings (model)->step_us;
  g_auto (FbSetup) setup = { 0 };
  double low = NAN, high = NAN;

  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbBinding *binding = &module->bindings[p];

      if (binding->to.id != 0 ? !check_types (model, binding->to, module, p, error)
                              : !fb_check_port_value (&shape->ports[p], binding->value, error))
        return FALSE;
      if (fb_item_is_instance (module) && binding->to.id != 0 && shape->ports[p].role != FB_OUTPUT &&
          !check_inside (model, module, p, reserves, error))
        return FALSE;
      if (binding->to.id == 0 && strcmp (shape->ports[p].name, "low") == 0)
        low = binding->value;
      if (binding->to.id == 0 && strcmp (shape->ports[p].name, "high") == 0)
        high = binding->value;
    }
  if (!check_limits (module->name, low, high, error) ||
      !fb_module_configure (model, module, step_us, &setup, error))
    return FALSE;
  if (shape->algorithm->configure != NULL && module->scope != FB_SCOPE_MEMBER)
    g_hash_table_insert (reserves, GUINT_TO_POINTER (module->id),
                         GSIZE_TO_POINTER (measure_reserve (&setup)));
  return TRUE;
}

static gboolean
check_role (const FbItem *variable, GError **error)
{
  if (variable->scope == FB_SCOPE_PLANT)
    return fb_refuse (error, _ ("“%s” is in no composite, so it cannot be a port. Leave “port” out."),
                      variable->name);
  if (variable->variable.flags != 0)
    return fb_refuse (error,
                      _ ("“%s” is a port, so it takes no flags. Give them to the tag that it is wired to."),
                      variable->name);
  if (variable->variable.role != FB_OUTPUT && variable->variable.writer.id != 0)
    return fb_refuse (
        error,
        _ ("“%s” comes from outside its composite, so nothing inside can write it. Make it an output."),
        variable->name);
  return TRUE;
}

static gboolean
check_fluid (const FbItem *variable, GError **error)
{
  if (variable->variable.flags != 0)
    return fb_refuse (error, _ ("“%s” takes a pipe, so no station can write it. Leave “flags” out."),
                      variable->name);
  if (variable->variable.role == FB_COEFFICIENT)
    return fb_refuse (error, _ ("“%s” takes a pipe, so it cannot be a parameter. Make it an input."),
                      variable->name);
  return variable->variable.value == 0 ||
         fb_check_value (FB_FLUID, variable->name, variable->variable.value, error);
}

static gboolean
check_variable (const FbItem *variable, GError **error)
{
  return (variable->variable.type == FB_FLUID
              ? check_fluid (variable, error)
              : fb_check_value (variable->variable.type, variable->name, variable->variable.value, error)) &&
         check_limits (variable->name, variable->variable.low, variable->variable.high, error) &&
         (variable->variable.role == 0 || check_role (variable, error));
}

static gboolean
check_list (const FbModel *model, const FbItem *list, GError **error)
{
  FbVariableInfo info;

  for (int i = 0; i < list->n_bindings; i++)
    {
      const FbItem *shown = fb_model_get (model, list->bindings[i].to.id);

      if (!fb_model_describe (model, list->bindings[i].to, &info))
        return fb_refuse (error, _ ("%s shows something that is gone. Remove it first."), list->name);
      if (!fb_check_is_live (shown, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_sheet (const FbModel *model, const FbItem *sheet, GError **error)
{
  const FbItem *above = sheet;

  for (int depth = 0; depth < FB_MAX_DEPTH; depth++)
    if ((above = fb_model_get (model, above->parent)) == NULL)
      return TRUE;
  return fb_refuse (
      error, _ ("“%s” would be inside itself, or more than %d sheets deep. Put it under another sheet."),
      sheet->name, FB_MAX_DEPTH);
}

static gboolean
check_properties (const FbItem *item, GError **error)
{
  gsize size = 0;
  FbAlarmSpec spec;

  for (int i = 0; i < item->n_properties; i++)
    size += strlen (item->properties[i].key) + strlen (item->properties[i].value);
  if (item->n_properties > FB_MAX_PROPERTIES || size > FB_MAX_PROPERTY_BYTES)
    return fb_refuse (error, _ ("%s is too large. It may have %d keys, with %d kB of text between them."),
                      item->name, FB_MAX_PROPERTIES, FB_MAX_PROPERTY_BYTES >> 10);
  if (item->kind == FB_ITEM_INSTRUMENT &&
      (item->parent == 0 || fb_item_get_property (item, FB_TYPE_KEY) == NULL))
    return fb_refuse (error, _ ("%s needs a type and a panel. Write: instrument NAME TYPE panel=PANEL"),
                      item->name);
  if (item->kind == FB_ITEM_LINK && fb_item_get_property (item, fb_kind_get_word_key (item->kind)) == NULL)
    return fb_refuse (error, _ ("%s needs a kind. Write: link NAME KIND"), item->name);
  if (item->kind == FB_ITEM_MAP && fb_item_get_property (item, FB_TAG_KEY) == NULL)
    return fb_refuse (error, _ ("%s needs a tag. Write: map LINK TAG"), item->name);
  if ((fb_item_is_training_detail (item) || item->kind == FB_ITEM_MAP) && item->parent == 0)
    return fb_refuse (error, _ ("%s belongs to nothing. Add: %s=NAME"), item->name,
                      fb_kind_get_parent_key (item->kind));
  return item->kind != FB_ITEM_ALARM || fb_alarm_read (item, &spec, error);
}

gboolean
fb_check_is_live (const FbItem *item, GError **error)
{
  return item->scope != FB_SCOPE_MEMBER || fb_refuse (error,
                                                      _ ("“%s” belongs to a definition, and has no live "
                                                         "value. Name it in an instance, as INSTANCE/%s."),
                                                      item->name, fb_name_get_local (item->name));
}

/* As it is written between quotes. */
static gsize
measure_text (const char *text)
{
  gsize size = 0;

  for (const char *at = text; at != NULL && *at != '\0'; at++)
    size += *at == '"' || *at == '\\' || *at == '\n' || *at == '\r' ? 2 : 1;
  return size;
}

static gboolean
check_text (const FbItem *item, GError **error)
{
  gsize size = measure_text (item->desc) + measure_text (item->system) + measure_text (item->route);

  if (item->kind == FB_ITEM_VARIABLE)
    size += measure_text (item->variable.unit);
  if (item->kind == FB_ITEM_MODULE)
    size += measure_text (item->module.stream);
  for (int i = 0; item->kind == FB_ITEM_MODULE && item->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    size += measure_text (item->module.options[i]);
  for (int i = 0; i < item->n_properties; i++)
    size += strlen (item->properties[i].key) + measure_text (item->properties[i].value);
  return size <= MAX_TEXT_BYTES || fb_refuse (error, _ ("%s has too much text. Keep it to %d kB in all."),
                                              item->name, MAX_TEXT_BYTES >> 10);
}

gboolean
fb_check_item (const FbModel *model, const FbItem *item, GHashTable *reserves, GError **error)
{
  if (!check_text (item, error))
    return FALSE;
  if (item->kind == FB_ITEM_VARIABLE)
    return check_variable (item, error);
  if (item->kind == FB_ITEM_SHEET)
    return check_sheet (model, item, error);
  if (item->kind != FB_ITEM_MODULE)
    return check_list (model, item, error) && check_properties (item, error);
  if (check_module (model, item, reserves, error))
    return TRUE;
  if (item->scope == FB_SCOPE_PART)
    g_prefix_error (error, "%s: ", item->name);
  return FALSE;
}
