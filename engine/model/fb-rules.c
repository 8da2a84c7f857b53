#include "engine/model/fb-rules.h"

#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

gboolean
fb_check_value (FbType type, const char *what, double value, GError **error)
{
  char number[FB_NUMBER_SIZE];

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
  if (!isfinite (value))
    return port->preset;
  return port->bounded ? fb_clamp (value, port->least, port->most) : value;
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

  if (!fb_model_describe (model, variable, &info))
    return fb_refuse (error, _ ("%s.%s is wired to something that is gone. Disconnect it first."),
                      module->name, port->name);
  from = writes ? port->type : info.type;
  to = writes ? info.type : port->type;
  if (to <= from)
    return TRUE;

  tag = fb_model_dup_tag (model, variable);
  port_tag = fb_item_dup_tag (module, fb_module_get_port (module, p));
  return fb_refuse (error,
                    to == FB_BOOL
                        ? _ ("“%s” is %s and cannot feed “%s”, which is bool. Put a comparison, such "
                             "as Above, between them.")
                        : _ ("“%s” is %s and cannot feed “%s”, which is int. Give both one type."),
                    writes ? port_tag : tag, fb_type_name (from), writes ? tag : port_tag);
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

  if (!fb_model_describe (model, fb_module_get_variable (module, port), &info))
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

static gboolean
check_module (const FbModel *model, const FbItem *module, GError **error)
{
  const FbShape *shape = module->module.shape;
  g_auto (FbSetup) setup = { 0 };
  double low = NAN, high = NAN;

  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbBinding *binding = &module->bindings[p];

      if (binding->to.id != 0 ? !check_types (model, binding->to, module, p, error)
                              : !fb_check_port_value (&shape->ports[p], binding->value, error))
        return FALSE;
      if (binding->to.id == 0 && strcmp (shape->ports[p].name, "low") == 0)
        low = binding->value;
      if (binding->to.id == 0 && strcmp (shape->ports[p].name, "high") == 0)
        high = binding->value;
    }
  return check_limits (module->name, low, high, error) &&
         fb_module_configure (model, module, module->module.step_us, &setup, error);
}

gboolean
fb_check_item (const FbModel *model, const FbItem *item, GError **error)
{
  FbVariableInfo info;

  if (item->kind == FB_ITEM_MODULE)
    return check_module (model, item, error);
  if (item->kind == FB_ITEM_VARIABLE)
    return fb_check_value (item->variable.type, item->name, item->variable.value, error) &&
           check_limits (item->name, item->variable.low, item->variable.high, error);

  for (int i = 0; i < item->n_bindings; i++)
    if (!fb_model_describe (model, item->bindings[i].to, &info))
      return fb_refuse (error, _ ("A pen of %s shows something that is gone. Remove it first."), item->name);
  return TRUE;
}
