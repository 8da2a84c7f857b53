#include "ui/operate/fb-equipment.h"

#include "canvas/fb-access.h"
#include "canvas/panel/fb-panel-symbols.h"
#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean
is_within (const FbModel *model, const FbItem *item, const FbItem *outer)
{
  while (item && item != outer && item->scope == FB_SCOPE_PART)
    item = fb_model_get (model, item->parent);
  return item == outer;
}

static const FbEquipmentKind *
find_kind (const FbItem *item)
{
  for (const FbEquipmentKind *kind = fb_equipment_kinds; fb_item_computes (item) && kind->algorithm; kind++)
    if (g_str_equal (kind->algorithm, item->module.shape->algorithm->name))
      return kind;
  return NULL;
}

static FbVariableInfo
describe (const FbEquipment *self, FbRef variable)
{
  FbVariableInfo info = { .low = NAN, .high = NAN };

  fb_model_describe (self->model, variable, &info);
  return info;
}

static FbRef
get_own_variable (const FbEquipment *self, const char *port)
{
  int index = port ? fb_shape_find (self->module->module.shape, port) : -1;

  return index >= 0 ? fb_module_get_variable (self->module, index) : (FbRef){ 0 };
}

static FbRef
get_holder (const FbEquipment *self, const char *port)
{
  return fb_model_follow (self->model, get_own_variable (self, port));
}

static gboolean
is_of (const FbItem *item, const char *algorithm)
{
  return fb_item_computes (item) && g_str_equal (item->module.shape->algorithm->name, algorithm);
}

/* A command that logic gives too comes through an Or. The operator's is its only input from the desk. */
static FbRef
get_command (const FbEquipment *self, const char *port)
{
  FbRef holder = get_holder (self, port), command = holder;
  const FbItem *gate = fb_model_get (self->model, describe (self, holder).writer.id);
  int n_commands = 0;

  for (int i = 0; gate && is_of (gate, "Or") && i < gate->n_bindings; i++)
    {
      FbRef input = fb_model_follow (self->model, fb_module_get_variable (gate, i));
      FbVariableInfo info = describe (self, input);

      if (info.flags & (FB_FLAG_PANEL | FB_FLAG_OPERATOR) && info.writer.id == 0)
        {
          command = input;
          n_commands++;
        }
    }
  return n_commands == 1 ? command : holder;
}

static const FbItem *
find_master (const FbEquipment *self)
{
  for (const FbMaster *master = self->kind->masters; master->port; master++)
    {
      FbRef source = describe (self, get_holder (self, master->port)).writer;
      const FbItem *item = fb_model_get (self->model, source.id);

      if (item && is_of (item, master->algorithm) &&
          source.port == g_quark_from_static_string (master->output))
        return item;
    }
  return NULL;
}

gboolean
fb_equipment_init (FbEquipment *self, FbSession *session, FbId id)
{
  const FbModel *model = fb_session_get_model (session);
  const FbItem *item = fb_model_get (model, id), *master;

  *self = (FbEquipment){ session, model, item ? find_kind (item) : NULL, item, item };
  for (const FbItem *part = NULL; item && fb_item_is_instance (item) && (part = fb_model_next (model, part));)
    if (part->scope == FB_SCOPE_PART && is_within (model, part, item) && find_kind (part) &&
        (!self->kind || find_kind (part) < self->kind))
      {
        self->kind = find_kind (part);
        self->module = part;
      }
  master = self->kind ? find_master (self) : NULL;
  if (master)
    *self = (FbEquipment){ session, model, find_kind (master), master, master };
  return self->kind != NULL;
}

/* ---- Ports ---- */

FbRef
fb_equipment_get_variable (const FbEquipment *self, const char *port)
{
  FbRef variable = get_own_variable (self, port);

  for (const FbItem *item; (item = fb_model_get (self->model, variable.id)) &&
                           item->kind == FB_ITEM_VARIABLE && item->scope == FB_SCOPE_PART;)
    {
      const FbItem *instance = fb_model_get (self->model, item->parent);
      int index = fb_shape_find (instance->module.shape, fb_name_get_local (item->name));

      if (item->variable.role == 0 || index < 0 || instance->bindings[index].to.id == 0)
        break;
      variable = instance->bindings[index].to;
    }
  return variable;
}

gboolean
fb_equipment_is_wired (const FbEquipment *self, const char *port)
{
  int index = fb_shape_find (self->module->module.shape, port);

  return index >= 0 && self->module->bindings[index].to.id != 0;
}

/* What the outer variable does not say of itself, the inner one may. */
static FbVariableInfo
describe_port (const FbEquipment *self, const char *port)
{
  FbVariableInfo info = describe (self, fb_equipment_get_variable (self, port));
  FbVariableInfo inner = describe (self, get_own_variable (self, port));

  info.desc = info.desc ? info.desc : inner.desc;
  info.unit = info.unit ? info.unit : inner.unit;
  info.low = isnan (info.low) ? inner.low : info.low;
  info.high = isnan (info.high) ? inner.high : info.high;
  return info;
}

char *
fb_equipment_name_source (const FbEquipment *self, const char *port)
{
  g_autofree char *tag = fb_model_dup_tag (self->model, fb_equipment_get_variable (self, port));
  const char *desc = fb_equipment_is_wired (self, port) ? describe_port (self, port).desc : NULL;

  /* Translators: a tag and its description */
  return desc ? g_strdup_printf (_ ("%s (%s)"), tag, desc) : g_strdup (tag ? tag : port);
}

GArray *
fb_equipment_list_variables (const FbEquipment *self)
{
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (int i = 0; i < self->module->n_bindings; i++)
    {
      FbRef variable = fb_equipment_get_variable (self, self->module->module.shape->ports[i].name);

      g_array_append_val (variables, variable);
    }
  return variables;
}

FbReading
fb_equipment_read (const FbEquipment *self, const char *port)
{
  return fb_session_read (self->session, fb_equipment_get_variable (self, port));
}

/* ---- Ranges ---- */

static double
read_limit (const FbEquipment *self, const char *port, double otherwise)
{
  FbReading reading = port ? fb_equipment_read (self, port) : (FbReading){ NAN };

  return isfinite (reading.value) && !(reading.quality & FB_QUALITY_UNKNOWN) ? reading.value : otherwise;
}

static void
borrow_scale (FbVariableInfo *scale, FbVariableInfo other)
{
  scale->unit = scale->unit ? scale->unit : other.unit;
  if (!(scale->low < scale->high) && other.low < other.high)
    {
      scale->low = other.low;
      scale->high = other.high;
    }
}

/* The range stays NAN if the model gives none. */
static FbVariableInfo
find_scale (const FbEquipment *self, const FbGauge *gauge)
{
  FbVariableInfo scale = { .low = NAN, .high = NAN };

  for (const FbGauge *kin = self->kind->gauges; kin->port; kin++)
    if ((kin->role == FB_GAUGE_OUTPUT) == (gauge->role == FB_GAUGE_OUTPUT))
      {
        borrow_scale (&scale, describe_port (self, kin->port));
        borrow_scale (&scale, describe_port (self, kin->entry));
        borrow_scale (&scale, (FbVariableInfo){ .low = kin->low ? read_limit (self, kin->low, NAN) : 0,
                                                .high = read_limit (self, kin->high, NAN) });
      }
  if (g_strcmp0 (scale.unit, "%") == 0)
    borrow_scale (&scale, (FbVariableInfo){ .low = 0, .high = 100 });
  return scale;
}

FbVariableInfo
fb_equipment_get_scale (const FbEquipment *self, const FbGauge *gauge)
{
  FbVariableInfo scale = find_scale (self, gauge);
  double least = 0, most = 0, decade;

  /* With no range, the bar spans the decade that holds its values. */
  for (const FbGauge *kin = self->kind->gauges; kin->port; kin++)
    if ((kin->role == FB_GAUGE_OUTPUT) == (gauge->role == FB_GAUGE_OUTPUT))
      {
        least = MIN (least, read_limit (self, kin->port, 0));
        most = MAX (most, fabs (read_limit (self, kin->port, 0)));
      }
  decade = pow (10, ceil (log10 (CLAMP (most * 1.2, 1, 1e300))));
  borrow_scale (&scale, (FbVariableInfo){ .low = least < 0 ? -decade : 0, .high = decade });
  return scale;
}

void
fb_equipment_get_limits (const FbEquipment *self, const FbGauge *gauge, double *low, double *high)
{
  FbVariableInfo entry = describe_port (self, gauge->entry), scale = find_scale (self, gauge);

  *low = fmax (fmax (entry.low, scale.low), read_limit (self, gauge->low, -INFINITY));
  *high = fmin (fmin (entry.high, scale.high), read_limit (self, gauge->high, INFINITY));
}

/* ---- Commands ---- */

char *
fb_equipment_dup_target (const FbEquipment *self, const char *port)
{
  FbRef holder = get_command (self, port);
  FbVariableInfo info = describe (self, holder);

  return info.flags != 0 && info.writer.id == 0 ? fb_model_dup_tag (self->model, holder) : NULL;
}

char *
fb_equipment_dup_obstacle (const FbEquipment *self, const char *port, FbVetoFunc veto)
{
  g_autofree char *target = fb_equipment_dup_target (self, port);
  g_autofree char *source = NULL;
  g_autoptr (GError) error = NULL;

  if (target && !fb_station_can_write (self->session, get_command (self, port), &error))
    return g_strdup (error->message);
  if (target && describe (self, get_holder (self, port)).flags == FB_FLAG_LOCAL)
    return g_strdup_printf (_ ("%s is worked in the field."), target);
  if (target)
    return g_strdup (self->module->module.disabled ? _ ("Its module is disabled.")
                     : veto                        ? veto (self)
                                                   : NULL);
  if (!fb_equipment_is_wired (self, port))
    return g_strdup_printf (_ ("The port “%s” is not wired to a variable with a station flag."), port);
  source = fb_model_dup_tag (self->model, fb_equipment_get_variable (self, port));
  return g_strdup_printf (describe (self, get_holder (self, port)).writer.id != 0
                              ? _ ("It is worked by %s, and not by the operator.")
                              : _ ("%s has no station flag."),
                          source);
}

static void
append_pulse (GString *text, const char *tag)
{
  g_string_append_printf (text, "press %s\nlift %s\n", tag, tag);
}

static void
append_write (GString *text, const char *tag, double value)
{
  char number[FB_NUMBER_SIZE];

  g_string_append_printf (text, "write %s %s\n", tag, fb_format_number (number, value));
}

char *
fb_equipment_dup_entry (const FbEquipment *self, const FbGauge *gauge, double value, GError **error)
{
  g_autofree char *target = fb_equipment_dup_target (self, gauge->entry);
  g_autofree char *pulse = fb_equipment_dup_target (self, gauge->pulse);
  GString *text;

  if (gauge->pulse && !pulse && value == fb_equipment_read (self, gauge->entry).value &&
      value != fb_equipment_read (self, gauge->port).value)
    {
      fb_refuse (error,
                 _ ("%s has that value already, so the station would not notice. Enter another, or wire "
                    "“%s” to a variable with a station flag."),
                 target, gauge->pulse);
      return NULL;
    }
  text = g_string_new (NULL);
  append_write (text, target, value);
  if (pulse)
    append_pulse (text, pulse);
  return g_string_free (text, FALSE);
}

char *
fb_equipment_dup_order (const FbEquipment *self, const FbOrder *order)
{
  g_autofree char *target = fb_equipment_dup_target (self, order->port);
  GString *text = g_string_new (NULL);

  /* A controller that goes to manual keeps the output that it has. */
  for (const FbGauge *gauge = self->kind->gauges; order->kind == FB_ORDER_ON && gauge->port; gauge++)
    {
      g_autofree char *manual = fb_equipment_dup_target (self, gauge->entry);

      if (manual && gauge->role == FB_GAUGE_OUTPUT && isfinite (read_limit (self, gauge->port, NAN)))
        append_write (text, manual, fb_equipment_read (self, gauge->port).value);
    }
  if (order->kind == FB_ORDER_ON || order->kind == FB_ORDER_OFF)
    append_write (text, target, order->kind == FB_ORDER_ON);
  else
    append_pulse (text, target);
  return g_string_free (text, FALSE);
}

/* ---- What else knows of it ---- */

static gboolean
is_worked_by (const FbEquipment *self, const char *mention)
{
  FbRef variable = fb_model_follow (self->model, fb_model_resolve_mention (self->model, mention));

  for (const FbOrder *order = self->kind->orders; variable.id != 0 && order->port; order++)
    if (fb_ref_equal (variable, get_command (self, order->port)))
      return TRUE;
  for (const FbGauge *gauge = self->kind->gauges; variable.id != 0 && gauge->port; gauge++)
    if (fb_ref_equal (variable, get_holder (self, gauge->entry)))
      return TRUE;
  return FALSE;
}

/* A module stands for its master. */
static gboolean
is_named_by (const FbEquipment *self, const FbItem *named)
{
  FbEquipment other;

  return named && named->kind == FB_ITEM_MODULE &&
         (is_within (self->model, self->module, named) ||
          (find_kind (named) && fb_equipment_init (&other, self->session, named->id) &&
           other.module == self->module));
}

gboolean
fb_equipment_is_critical (const FbEquipment *self)
{
  g_autoptr (GHashTable) symbols = g_hash_table_new (NULL, NULL);
  const FbModel *model = self->model;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_panel_is_on (item, "confirm"))
      g_hash_table_add (
          symbols, (gpointer) (item->kind == FB_ITEM_SYMBOL ? item : fb_model_get (model, item->parent)));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_INSTRUMENT &&
        (fb_panel_is_on (item, "confirm") ||
         g_hash_table_contains (symbols,
                                fb_model_find_mentioned (model, fb_item_get_property (item, FB_TYPE_KEY)))))
      for (int i = 0; i < item->n_properties; i++)
        {
          const char *name = fb_get_mention (item->properties[i].value);
          const FbItem *named = name ? fb_model_find (model, name) : NULL;

          if (is_named_by (self, named) || is_worked_by (self, item->properties[i].value))
            return TRUE;
        }
  return FALSE;
}

GArray *
fb_equipment_list_alarms (const FbEquipment *self)
{
  GArray *alarms = g_array_new (FALSE, FALSE, sizeof (FbId));
  FbRef measure = get_holder (self, self->kind->gauges[0].port);

  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_ALARM, item));)
    {
      FbRef tag = fb_model_follow (
          self->model, fb_model_resolve_mention (self->model, fb_item_get_property (item, FB_TAG_KEY)));
      const FbItem *writer = fb_model_get (self->model, describe (self, tag).writer.id);

      if (fb_ref_equal (tag, measure) || is_within (self->model, writer, self->item))
        g_array_append_val (alarms, item->id);
    }
  return alarms;
}
