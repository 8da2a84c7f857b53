/* A module's fluid ports: what each leads to, and the way to change that by typing. */
#include "ui/inspector/fb-forms.h"

#include "engine/model/fb-pipes.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED 6

/* The ends on @nozzle but for @own, with commas between. Returns: (transfer full) (nullable). */
static char *
dup_ends (const FbModel *model, FbRef nozzle, FbRef own, guint *count)
{
  g_autoptr (GArray) ends = fb_model_list_ends (model, nozzle);
  GString *text = g_string_new (NULL);

  *count = 0;
  for (guint i = 0; i < ends->len; i++)
    if (!fb_ref_equal (g_array_index (ends, FbRef, i), own) && ++*count <= MOST_NAMED)
      {
        g_autofree char *tag = fb_model_dup_tag (model, g_array_index (ends, FbRef, i));

        g_string_append_printf (text, "%s%s", *count > 1 ? ", " : "", fb_name_get_local (tag));
      }
  if (*count > MOST_NAMED)
    g_string_append (text, "…");
  return g_string_free (text, *count == 0);
}

/* For an end, what is typed takes the place of its pipe. A nozzle gets one more. */
static gboolean
command_pipe (GString *command, const FbEntry *entry, GError **error)
{
  int index = fb_module_require_port (entry->item, entry->key, error);
  g_autofree char *port = g_strjoin (".", entry->item->name, entry->key, NULL);
  gboolean is_end, is_inlet;

  if (index < 0)
    return FALSE;
  is_end = fb_port_is_end (&entry->item->module.shape->ports[index]);
  is_inlet = is_end && fb_shape_number_end (entry->item->module.shape, index) % 2 == 0;
  if (is_end)
    fb_append_command (command, "disconnect", port, NULL);
  if (is_end && *entry->text)
    g_string_append_c (command, '\n');

  /* In this order, the bare name of a valve means its outlet for an inlet, and its inlet otherwise. */
  if (*entry->text)
    fb_append_command (command, "pipe", is_inlet ? entry->text : port, is_inlet ? port : entry->text);
  return TRUE;
}

static void
declare_end (FbForm *form, const FbModel *model, const FbItem *module, int index, FbFieldSpec spec)
{
  FbRef nozzle = module->bindings[index].to;
  const FbItem *target = fb_model_get (model, nozzle.id);
  g_autofree char *name = target ? fb_item_dup_fluid_tag (target, nozzle) : NULL;
  g_autofree char *others = NULL;
  g_autofree char *help = NULL;
  guint n_others = 0;

  if (fb_end_get_automatic_node (model, module, index))
    others = dup_ends (model, nozzle, fb_module_get_port (module, index), &n_others);
  if (n_others > 1)
    spec.help = help = g_strdup_printf (_ ("Meets %s"), others);
  spec.value = n_others == 1 ? others : name ? fb_name_get_local (name) : NULL;
  spec.placeholder = _ ("Loose end");
  if (module->scope == FB_SCOPE_MEMBER && !target)
    {
      spec.expose = fb_command_expose;
      spec.expose_label = _ ("Make It a Port of the Composite");
    }
  fb_form_field (form, &spec);
}

static void
declare_nozzle (FbForm *form, const FbModel *model, const FbItem *module, int index, FbFieldSpec spec)
{
  guint n_ends;
  g_autofree char *ends = dup_ends (model, fb_module_get_variable (module, index), (FbRef){ 0 }, &n_ends);
  g_autofree char *help = ends ? g_strdup_printf (_ ("Leads to %s"), ends) : NULL;

  spec.help = help ? help : spec.help;
  spec.placeholder = _ ("Add a pipe");
  fb_form_field (form, &spec);
}

void
fb_declare_pipes (FbForm *form, const FbModel *model, const FbItem *module)
{
  fb_form_heading (form, _ ("Pipes"));
  for (int p = 0; !fb_form_is_shared (form) && p < module->n_bindings; p++)
    {
      const FbPort *port = &module->module.shape->ports[p];
      FbRef variable = fb_module_get_variable (module, p);
      g_autofree char *pressure = NULL;

      if (port->type != FB_FLUID)
        continue;
      if (fb_port_is_end (port) && module->bindings[p].to.id)
        pressure = fb_form_dup_reading (form, variable);
      (fb_port_is_end (port) ? declare_end : declare_nozzle) (
          form, model, module, p,
          (FbFieldSpec){ .section = "pipe",
                         .key = port->name,
                         .label = port->name,
                         .help = port->help && !g_str_equal (port->help, port->name) ? _ (port->help) : NULL,
                         .suffix = pressure ? pressure : "",
                         .personal = TRUE,
                         .command = command_pipe });
    }
}
