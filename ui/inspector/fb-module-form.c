#include "ui/inspector/fb-forms.h"

#include "engine/tuning/fb-find-pid.h"
#include "ui/libraries/fb-library-words.h"

#include <glib/gi18n-lib.h>

static gboolean
command_replace (GString *command, const FbEntry *entry, GError **error)
{
  /* Among several, one that has it already keeps its coefficients and its state. */
  if (!g_str_equal (entry->item->module.shape->algorithm->name, entry->text))
    fb_append_command (command, "replace", entry->item->name, entry->text);
  return TRUE;
}

static gboolean
command_enable (GString *command, const FbEntry *entry, GError **error)
{
  fb_append_command (command, g_str_equal (entry->text, "true") ? "enable" : "disable", entry->item->name,
                     NULL);
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

static const char *const *
list_algorithms (FbForm *form, const FbModel *model)
{
  const char *const *known = fb_form_recall (form, "algorithms");
  const GPtrArray *algorithms = fb_model_get_libraries (model)->algorithms;
  GPtrArray *names;

  if (known)
    return known;
  names = g_ptr_array_new ();
  for (guint i = 0; i < algorithms->len; i++)
    g_ptr_array_add (names, (gpointer) ((const FbAlgorithm *) algorithms->pdata[i])->name);
  for (const char *const *name = fb_list_names (form, model, FB_ITEM_COMPOSITE); *name; name++)
    g_ptr_array_add (names, (gpointer) *name);
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return fb_form_keep (form, "algorithms", g_ptr_array_free (names, FALSE), g_free);
}

static void
declare_running (FbForm *form, const FbModel *model, const FbItem *module)
{
  g_autofree char *step = module->module.step_us ? fb_dup_duration (module->module.step_us) : NULL;

  fb_form_heading (form, _ ("Module"));
  fb_declare_description (form, module);
  fb_form_field (
      form, &(FbFieldSpec){ .key = "step",
                            .label = _ ("Step"),
                            .value = step,
                            .placeholder = module->scope == FB_SCOPE_MEMBER ? _ ("As the instance") : NULL,
                            .command = fb_command_number });
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_SWITCH,
                                       .key = "enabled",
                                       .label = _ ("Enabled"),
                                       .value = module->module.disabled ? "false" : "true",
                                       .help = _ ("When off, it holds its outputs"),
                                       .command = command_enable });
  fb_declare_place (form, model, module);
}

/* One that is missing is not on offer, and yet it is the present choice. */
static void
declare_algorithm (FbForm *form, const FbModel *model, const FbAlgorithm *algorithm)
{
  const char *const *choices = list_algorithms (form, model);
  g_autoptr (GPtrArray) own = NULL;

  if (fb_algorithm_is_missing (algorithm) && !g_strv_contains (choices, algorithm->name))
    {
      own = g_ptr_array_new_null_terminated (0, NULL, TRUE);
      g_ptr_array_add (own, (gpointer) algorithm->name);
      for (; *choices; choices++)
        g_ptr_array_add (own, (gpointer) *choices);
      choices = (const char *const *) own->pdata;
    }
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "algorithm",
                                       .label = _ ("Algorithm"),
                                       .choices = choices,
                                       .value = algorithm->name,
                                       .command = command_replace });
}

static void
declare_missing (FbForm *form, const FbAlgorithm *algorithm)
{
  g_autofree char *credit = fb_origin_dup_credit (fb_algorithm_get_origin (algorithm));
  g_autofree char *text =
      g_strdup_printf (_ ("Its library is missing: %s. The block holds its outputs, and keeps its wires and "
                          "settings. It runs again as soon as that is loaded."),
                       credit);

  fb_form_text (form, "problem", text);
  fb_form_action (form, _ ("Libraries"), "go-next-symbolic", "win.libraries", NULL);
}

static void
declare_source (FbForm *form, const FbModel *model, const FbAlgorithm *algorithm)
{
  g_autofree char *source = fb_algorithm_dup_source (algorithm, model);

  if (!source || fb_algorithm_is_missing (algorithm))
    return;
  fb_form_heading (form, _ ("Library"));
  fb_form_text (form, "prose", source);
  fb_form_action (form, _ ("Libraries"), "go-next-symbolic", "win.libraries", NULL);
}

void
fb_declare_module (FbForm *form, const FbModel *model, const FbItem *module)
{
  const FbAlgorithm *algorithm = module->module.shape->algorithm;

  fb_declare_name (form, module, _ ("Name"));
  declare_algorithm (form, model, algorithm);
  if (fb_algorithm_is_missing (algorithm))
    declare_missing (form, algorithm);
  if (fb_item_is_instance (module))
    fb_form_button (form, _ ("Open"), "win.open-instance", module->id);
  if (fb_tune_find_pid (model, fb_model_get (model, fb_form_get_live (form, (FbRef){ module->id }).id)))
    fb_form_button (form, _ ("Tune…"), "win.tune-pid", module->id);

  /* Where there is code, it says more of the block than its ports do. */
  if (fb_has_code (module))
    fb_declare_options (form, model, module);
  fb_declare_ports (form, model, module);
  if (!fb_has_code (module))
    {
      fb_form_heading (form, _ ("Options"));
      fb_declare_options (form, model, module);
    }
  fb_declare_alarms (form, model, module);
  declare_running (form, model, module);
  fb_declare_turn (form, model, module);

  fb_form_heading (form, _ ("How It Works"));
  fb_form_text (form, "prose", algorithm->help ? _ (algorithm->help) : NULL);
  fb_form_text (form, "equation", algorithm->equation ? _ (algorithm->equation) : NULL);
  if (algorithm->details && fb_form_disclosure (form, "details", _ ("Details"), NULL, FALSE))
    fb_form_text (form, "prose", _ (algorithm->details));
  declare_source (form, model, algorithm);
}
