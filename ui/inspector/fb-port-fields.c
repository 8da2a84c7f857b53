#include "ui/inspector/fb-forms.h"

#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-words.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static gboolean
is_value (const char *word)
{
  double value;

  return fb_parse_number (word, &value) || fb_parse_duration (word, &value);
}

/* The entry's port, as MODULE.port. */
static char *
dup_port (const FbEntry *entry)
{
  return g_strjoin (".", entry->item->name, entry->key, NULL);
}

static FbRef
get_wire (const FbEntry *entry)
{
  int port = fb_shape_find (entry->item->module.shape, entry->key);

  return port >= 0 ? entry->item->bindings[port].to : (FbRef){ 0 };
}

/* The engine's own refusal would speak of commands. */
static gboolean
check_known (const FbEntry *entry, const char *tag, GError **error)
{
  g_autofree char *name = g_strndup (tag, strcspn (tag, "."));
  g_autofree char *whole = fb_model_dup_beside (entry->model, entry->item, name);
  gboolean inside = entry->item->scope == FB_SCOPE_MEMBER;
  FbNearest nearest = { name };

  if (fb_model_find (entry->model, whole) || fb_model_find (entry->model, name))
    return TRUE;
  for (const FbItem *item = NULL; (item = fb_model_next (entry->model, item));)
    if (item->kind <= FB_ITEM_MODULE && item->scope == entry->item->scope &&
        (!inside || item->parent == entry->item->parent))
      fb_nearest_offer (&nearest, fb_name_get_local (item->name));
  return fb_refuse_suggesting (error, nearest.best,
                               _ ("“%s” is neither a number nor a known tag. Type one, or drag a tag here."),
                               tag);
}

static gboolean
command_input (GString *command, const FbEntry *entry, GError **error)
{
  g_autofree char *port = dup_port (entry);
  g_autofree char *word = NULL;
  gboolean wired = get_wire (entry).id != 0;

  if (!*entry->text && !wired)
    return fb_refuse (error, _ ("Type a number or a tag, or press Escape to keep the old value."));

  if (!*entry->text)
    fb_append_command (command, "disconnect", port, NULL);
  else if (!(word = fb_entry_to_word (entry->text, error)) ||
           !(is_value (word) || check_known (entry, word, error)))
    return FALSE;
  else if (!is_value (word))
    fb_append_command (command, "connect", word, port);
  else if (wired)
    fb_command_edit (command, &(FbEntry){ entry->model, entry->item, entry->key, word }, error);
  else
    fb_append_command (command, "set", port, word);
  return TRUE;
}

static gboolean
command_output (GString *command, const FbEntry *entry, GError **error)
{
  g_autofree char *port = dup_port (entry);
  const FbItem *variable = fb_model_get (entry->model, get_wire (entry).id);

  if (variable || *entry->text)
    fb_append_command (command, "rename", variable ? variable->name : port,
                       *entry->text ? entry->text : port);
  return TRUE;
}

/* Whether the port can become one of its composite's, and is not yet. */
static gboolean
can_expose (const FbModel *model, const FbItem *module, int index)
{
  const FbItem *wired = fb_model_get (model, module->bindings[index].to.id);

  return module->scope == FB_SCOPE_MEMBER &&
         (!wired || (wired->kind == FB_ITEM_VARIABLE && !wired->variable.role &&
                     (!wired->variable.writer.id || module->module.shape->ports[index].role == FB_OUTPUT)));
}

/* Returns: (transfer full) (nullable). */
static char *
dup_help (const FbItem *module, int index)
{
  const FbShape *shape = module->module.shape;
  const FbPort *port = &shape->ports[index];
  g_autofree char *preset = NULL;

  if (!shape->algorithm->describe || index < shape->algorithm->n_ports)
    return port->help && *port->help && !g_str_equal (port->help, port->name) ? g_strdup (_ (port->help))
                                                                              : NULL;

  /* The user named this port, in an option that also gives its preset. */
  if (port->role != FB_COEFFICIENT || module->bindings[index].value == port->preset)
    return NULL;
  preset = fb_format_entry (port->preset);
  return g_strdup_printf (_ ("In place of its preset, %s"), preset);
}

static void
declare_port (FbForm *form, const FbModel *model, const FbItem *module, int index)
{
  const char *const exposures[] = { [FB_INPUT] = _ ("Make It an Input of the Composite"),
                                    [FB_COEFFICIENT] = _ ("Make It a Parameter of the Composite"),
                                    [FB_OUTPUT] = _ ("Make It an Output of the Composite") };
  const FbPort *port = &module->module.shape->ports[index];
  const FbBinding *binding = &module->bindings[index];
  FbRef variable = fb_module_get_variable (module, index), live = fb_form_get_live (form, variable);
  gboolean output = port->role == FB_OUTPUT;
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  g_autofree char *live_tag = live.id ? fb_model_dup_tag (model, live) : NULL;
  g_autofree char *reading = output || binding->to.id ? fb_form_dup_reading (form, variable) : NULL;
  g_autofree char *number = fb_format_entry (binding->value);
  g_autofree char *help = dup_help (module, index);
  const char *shown = module->scope == FB_SCOPE_MEMBER ? fb_name_get_local (tag) : tag;
  FbFieldSpec spec = { .section = output ? "output" : "input",
                       .key = port->name,
                       .label = port->name,
                       .help = help,
                       .tag = live_tag,
                       .tag_item = live.id,
                       .suffix = reading      ? reading
                                 : port->unit ? port->unit
                                              : "",
                       .command = output ? command_output : command_input };

  if (output)
    {
      spec.value = binding->to.id ? shown : NULL;
      spec.placeholder = _ ("No tag");
      spec.has_trend = live.id != 0;
      spec.personal = TRUE;
    }
  else if (port->type == FB_BOOL && !binding->to.id)
    {
      spec.kind = FB_EDITOR_SWITCH;
      spec.value = binding->value != 0 ? "true" : "false";
    }
  else
    {
      spec.value = binding->to.id ? shown : number;
      spec.takes_tags = module->scope == FB_SCOPE_PLANT;
    }
  if (!fb_form_is_shared (form) && can_expose (model, module, index))
    {
      spec.expose = fb_command_expose;
      spec.expose_label = exposures[port->role];
    }
  fb_form_field (form, &spec);

  /* The diagram shows a written variable as its writer, so this is the way to its own form. */
  if (output && binding->to.id)
    {
      g_autofree char *text = g_strdup_printf (_ ("Unit and range of %s"), shown);

      fb_form_link (form, text, binding->to.id);
    }
}

static void
declare_role (FbForm *form, const FbModel *model, const FbItem *module, FbRole role, const char *heading)
{
  const FbShape *shape = module->module.shape;

  fb_form_heading (form, heading);
  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == role && !fb_port_is_end (&shape->ports[p]))
      declare_port (form, model, module, p);
}

/* A nozzle is among the outputs too, for its pressure and its tag. The inputs come last: the diagram shows
 * them already. */
void
fb_declare_ports (FbForm *form, const FbModel *model, const FbItem *module)
{
  g_autofree char *count = g_strdup_printf ("%d", module->module.shape->count);

  declare_role (form, model, module, FB_OUTPUT, _ ("Outputs"));
  fb_declare_pipes (form, model, module);
  declare_role (form, model, module, FB_COEFFICIENT,
                fb_item_is_instance (module) ? _ ("Parameters") : _ ("Coefficients"));
  declare_role (form, model, module, FB_INPUT, _ ("Inputs"));
  if (module->module.shape->count > 0)
    fb_declare_number (form, "count", _ ("Count"), count, _ ("How far the numbered ports go"));
}
