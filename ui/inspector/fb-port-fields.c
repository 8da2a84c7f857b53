#include "ui/inspector/fb-forms.h"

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
  return entry->item->bindings[fb_shape_find (entry->item->module.shape, entry->key)].to;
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
  else if (!(word = fb_entry_to_word (entry->text, error)))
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

static void
declare_port (FbForm *form, const FbModel *model, const FbItem *module, int index)
{
  const FbPort *port = &module->module.shape->ports[index];
  const FbBinding *binding = &module->bindings[index];
  FbRef variable = fb_module_get_variable (module, index);
  gboolean output = port->role == FB_OUTPUT;
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  g_autofree char *reading = output || binding->to.id ? fb_form_dup_reading (form, variable) : NULL;
  g_autofree char *number = fb_format_entry (binding->value);
  FbFieldSpec spec = { .section = output ? "output" : "input",
                       .key = port->name,
                       .label = port->name,
                       .help = port->help && *port->help ? _ (port->help) : NULL,
                       .tag = tag,
                       .suffix = reading };

  if (output)
    {
      spec.value = binding->to.id ? tag : NULL;
      spec.placeholder = _ ("No tag");
      spec.command = command_output;
      spec.has_trend = TRUE;
    }
  else if (port->type == FB_BOOL && !binding->to.id)
    {
      spec.kind = FB_EDITOR_SWITCH;
      spec.value = binding->value != 0 ? "true" : "false";
      spec.command = command_input;
    }
  else
    {
      spec.value = binding->to.id ? tag : number;
      spec.suffix = reading ? reading : port->unit ? port->unit : "";
      spec.command = command_input;
      spec.takes_tags = TRUE;
    }
  fb_form_field (form, &spec);

  /* The diagram shows a written variable as its writer, so this is the way to its own form. */
  if (output && binding->to.id)
    {
      g_autofree char *text = g_strdup_printf (_ ("Unit and range of %s"), tag);

      fb_form_link (form, text, binding->to.id);
    }
}

static void
declare_role (FbForm *form, const FbModel *model, const FbItem *module, FbRole role, const char *heading)
{
  const FbShape *shape = module->module.shape;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == role)
      {
        if (heading)
          fb_form_heading (form, g_steal_pointer (&heading));
        declare_port (form, model, module, p);
      }
}

void
fb_declare_ports (FbForm *form, const FbModel *model, const FbItem *module)
{
  g_autofree char *count = g_strdup_printf ("%d", module->module.shape->count);

  declare_role (form, model, module, FB_INPUT, _ ("Inputs"));
  if (module->module.shape->count > 0)
    fb_declare_number (form, "count", _ ("Count"), count, _ ("How many inputs it has"));
  declare_role (form, model, module, FB_COEFFICIENT, _ ("Coefficients"));
  declare_role (form, model, module, FB_OUTPUT, _ ("Outputs"));
}
