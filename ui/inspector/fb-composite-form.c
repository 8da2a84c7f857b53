/* A composite's form, and the ways to give it ports. */
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "ui/inspector/fb-forms.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* Starts the line that declares a port, under a free name like @base. Returns: (transfer full): that name. */
static char *
append_port (GString *command, const FbModel *model, const FbItem *composite, const char *base,
             const char *role)
{
  g_autofree char *wanted = g_strconcat (composite->name, "/", base, NULL);
  char *name = fb_model_make_name (model, wanted);

  fb_append_command (command, "var", name, NULL);
  fb_append_text (command, "port", role);
  return name;
}

static gboolean
command_add (GString *command, const FbEntry *entry, GError **error)
{
  const char *base = g_str_equal (entry->text, fb_role_name (FB_INPUT))    ? "in"
                     : g_str_equal (entry->text, fb_role_name (FB_OUTPUT)) ? "out"
                                                                           : "k";

  g_free (append_port (command, entry->model, entry->item, base, entry->text));
  return TRUE;
}

gboolean
fb_command_expose (GString *command, const FbEntry *entry, GError **error)
{
  const FbItem *member = entry->item, *wired;
  int index = fb_module_require_port (member, entry->key, error);
  g_autofree char *name = NULL;
  const FbPort *port;

  if (index < 0)
    return FALSE;
  port = &member->module.shape->ports[index];
  wired = fb_model_get (entry->model, member->bindings[index].to.id);
  if (wired)
    return fb_command_edit (command, &(FbEntry){ entry->model, wired, "port", fb_role_name (port->role) },
                            error);
  if (isinf (member->bindings[index].value))
    return fb_refuse (error, _ ("A parameter cannot be infinite. Give “%s” a number first."), port->name);

  name = append_port (command, entry->model, fb_model_get (entry->model, member->parent), port->name,
                      fb_role_name (port->role));
  fb_append_text (command, "type", fb_type_name (port->type));
  fb_append_number (command, "value", member->bindings[index].value);
  if (port->unit)
    fb_append_text (command, "unit", port->unit);
  if (port->help && *port->help)
    fb_append_text (command, "desc", _ (port->help));
  if (port->bounded && port->role == FB_COEFFICIENT)
    {
      fb_append_number (command, "low", port->least);
      fb_append_number (command, "high", port->most);
    }
  fb_append_command (g_string_append_c (command, '\n'), "edit", member->name, NULL);
  fb_append_text (command, port->name, name);
  return TRUE;
}

static const char *
name_role (FbRole role)
{
  return role == FB_INPUT         ? _ ("Input")
         : role == FB_COEFFICIENT ? _ ("Parameter")
         : role == FB_OUTPUT      ? _ ("Output")
                                  : _ ("Not a port");
}

void
fb_declare_role (FbForm *form, const FbItem *variable, const char *section, FbId subject)
{
  const char *const roles[] = { fb_role_name (FB_INPUT), fb_role_name (FB_COEFFICIENT),
                                fb_role_name (FB_OUTPUT), "", NULL };
  const char *const labels[] = { name_role (FB_INPUT), name_role (FB_COEFFICIENT), name_role (FB_OUTPUT),
                                 name_role (0), NULL };

  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .section = section,
                                       .subject = subject,
                                       .key = "port",
                                       .label = C_ ("port", "Role"),
                                       .choices = roles,
                                       .labels = labels,
                                       .value = fb_role_name (variable->variable.role),
                                       .command = fb_command_edit });
}

static void
declare_line (FbForm *form, const FbItem *port, const char *key, const char *label, const char *value,
              FbCommandFunc command)
{
  fb_form_field (form, &(FbFieldSpec){ .section = "port",
                                       .subject = port->id,
                                       .key = key,
                                       .label = label,
                                       .value = value,
                                       .command = command });
}

static void
declare_port (FbForm *form, const FbItem *port, gboolean is_new)
{
  g_autofree char *key = g_strdup_printf ("%u", port->id);
  g_autofree char *preset = fb_format_entry (port->variable.value);
  g_autofree char *low = fb_format_entry (port->variable.low);
  g_autofree char *high = fb_format_entry (port->variable.high);
  const char *name = fb_name_get_local (port->name);

  if (!fb_form_disclosure (form, key, name, name_role (port->variable.role), is_new))
    return;
  declare_line (form, port, "name", _ ("Name"), name, fb_command_rename);
  declare_line (form, port, "desc", _ ("Description"), port->desc, fb_command_edit);
  fb_declare_role (form, port, "port", port->id);
  if (port->variable.type == FB_FLUID)
    return;
  if (port->variable.role != FB_OUTPUT)
    declare_line (form, port, "value", _ ("Preset"), preset, fb_command_number);
  if (port->variable.type == FB_BOOL)
    return;
  declare_line (form, port, "unit", _ ("Unit"), port->variable.unit, fb_command_edit);
  declare_line (form, port, "low", _ ("Low"), low, fb_command_number);
  declare_line (form, port, "high", _ ("High"), high, fb_command_number);
}

void
fb_declare_composite (FbForm *form, const FbModel *model, const FbItem *composite)
{
  const char *const roles[] = { fb_role_name (FB_INPUT), fb_role_name (FB_COEFFICIENT),
                                fb_role_name (FB_OUTPUT), NULL };
  const char *const labels[] = { _ ("+ Input"), _ ("+ Parameter"), _ ("+ Output"), NULL };
  const GArray *members = fb_list_inside (form, model, composite);
  gboolean was_declared = gtk_widget_get_first_child (GTK_WIDGET (form)) != NULL;

  fb_declare_name (form, composite, _ ("Name"));
  fb_declare_description (form, composite);

  fb_form_heading (form, _ ("Ports"));
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_BUTTONS,
                                       .key = "add",
                                       .label = "",
                                       .choices = roles,
                                       .labels = labels,
                                       .personal = TRUE,
                                       .command = command_add });
  for (guint i = 0; i < members->len; i++)
    {
      const FbItem *member = fb_model_get (model, g_array_index (members, FbId, i));

      if (member->kind == FB_ITEM_VARIABLE && member->variable.role)
        declare_port (form, member, was_declared);
    }
}
