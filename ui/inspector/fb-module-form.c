#include "ui/inspector/fb-forms.h"

#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static gboolean
command_replace (GString *command, const FbEntry *entry, GError **error)
{
  fb_append_command (command, "replace", entry->item->name, entry->text);
  return TRUE;
}

static const char *
enabling_verb (const FbEntry *entry)
{
  return g_str_equal (entry->text, "true") ? "enable" : "disable";
}

static gboolean
command_enable (GString *command, const FbEntry *entry, GError **error)
{
  fb_append_command (command, enabling_verb (entry), entry->item->name, NULL);
  return TRUE;
}

static gboolean
command_enable_system (GString *command, const FbEntry *entry, GError **error)
{
  g_string_append (command, enabling_verb (entry));
  fb_append_text (command, "system", entry->item->system);
  return TRUE;
}

/* Whether all of @module's subsystem is enabled. The walk is too long to repeat for every live value,
 * so the form keeps the answer until the next edit. */
static gboolean
system_is_enabled (FbForm *form, const FbModel *model, const FbItem *module)
{
  struct
  {
    guint64 revision;
    gboolean enabled;
  } *known = g_object_get_data (G_OBJECT (form), "system");

  if (known && known->revision == fb_model_get_revision (model))
    return known->enabled;

  known = g_malloc (sizeof *known);
  known->revision = fb_model_get_revision (model);
  known->enabled = TRUE;
  for (const FbItem *item = NULL; known->enabled && (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_MODULE && item->module.disabled && item->system &&
        fb_same_name (item->system, module->system))
      known->enabled = FALSE;
  g_object_set_data_full (G_OBJECT (form), "system", known, g_free);
  return known->enabled;
}

static void
declare_algorithm (FbForm *form, const FbAlgorithm *algorithm)
{
  g_autofree const char **names = g_new0 (const char *, fb_registry_count () + 1);

  for (int i = 0; i < fb_registry_count (); i++)
    names[i] = fb_registry_get (i)->name;
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "algorithm",
                                       .label = _ ("Algorithm"),
                                       .choices = names,
                                       .value = algorithm->name,
                                       .command = command_replace });
}

static void
declare_options (FbForm *form, const FbItem *module)
{
  const FbOption *options = module->module.shape->algorithm->options;

  for (int i = 0; i < FB_MAX_OPTIONS && options[i].name; i++)
    {
      const char *help = options[i].help ? _ (options[i].help) : "";
      g_autofree char *lines_help = g_strjoin ("\n", help, _ ("Ctrl+Enter applies it"), NULL);

      if (i == 0)
        fb_form_heading (form, _ ("Options"));
      fb_form_field (form, &(FbFieldSpec){ .kind = options[i].multiline ? FB_EDITOR_LINES : FB_EDITOR_LINE,
                                           .section = "option",
                                           .key = options[i].name,
                                           .label = options[i].name,
                                           .value = fb_module_get_option (module, i),
                                           .help = options[i].multiline ? lines_help : help,
                                           .monospace = options[i].multiline,
                                           .together = TRUE,
                                           .command = fb_command_edit });
    }
}

static void
declare_running (FbForm *form, const FbModel *model, const FbItem *module)
{
  char buffer[FB_NUMBER_SIZE];
  const char *step = fb_format_duration (buffer, module->module.step_us);

  fb_form_heading (form, _ ("Module"));
  fb_declare_description (form, module);
  fb_declare_number (form, "step", _ ("Step"), step, NULL);
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_SWITCH,
                                       .key = "enabled",
                                       .label = _ ("Enabled"),
                                       .value = module->module.disabled ? "false" : "true",
                                       .help = _ ("When off, it holds its outputs"),
                                       .command = command_enable });
  fb_declare_text (form, "system", _ ("Subsystem"), module->system);
  if (module->system)
    fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_SWITCH,
                                         .key = "system-enabled",
                                         .label = _ ("All enabled"),
                                         .value = system_is_enabled (form, model, module) ? "true" : "false",
                                         .help = _ ("Every module of the subsystem"),
                                         .command = command_enable_system });
}

void
fb_declare_module (FbForm *form, const FbModel *model, const FbItem *module)
{
  const FbAlgorithm *algorithm = module->module.shape->algorithm;

  fb_declare_name (form, module, _ ("Name"));
  declare_algorithm (form, algorithm);
  fb_declare_ports (form, model, module);
  declare_options (form, module);
  declare_running (form, model, module);

  fb_form_heading (form, _ ("How It Works"));
  fb_form_text (form, "prose", algorithm->help ? _ (algorithm->help) : NULL);
  fb_form_text (form, "equation", algorithm->equation);
}
