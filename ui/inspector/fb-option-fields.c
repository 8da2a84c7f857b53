/* A module's options, which are checked as they are typed. */
#include "ui/inspector/fb-forms.h"

#include <glib/gi18n-lib.h>

/* An entry slows down on more, and in the end cuts it short. */
#define MAX_LINE_BYTES 20000

/* The last check of a form. Live values declare it again far more often than its text changes. */
typedef struct
{
  const FbAlgorithm *algorithm;
  GStrv texts;
  FbOptionFault fault;
} Check;

static void
check_free (gpointer data)
{
  Check *check = data;

  g_strfreev (check->texts);
  fb_option_fault_clear (&check->fault);
  g_free (check);
}

/* Returns NULL if there is no mistake. */
static const FbOptionFault *
find_fault (FbForm *form, const FbAlgorithm *algorithm, const char *const *texts)
{
  Check *check = g_object_get_data (G_OBJECT (form), "check");

  if (!check || check->algorithm != algorithm || !g_strv_equal ((const char *const *) check->texts, texts))
    {
      check = g_new0 (Check, 1);
      *check = (Check){ algorithm, g_strdupv ((char **) texts) };
      fb_algorithm_check_options (algorithm, texts, &check->fault);
      g_object_set_data_full (G_OBJECT (form), "check", check, check_free);
    }
  return check->fault.message ? &check->fault : NULL;
}

gboolean
fb_has_code (const FbItem *module)
{
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    if (module->module.shape->algorithm->options[i].multiline)
      return TRUE;
  return FALSE;
}

static void
declare_option (FbForm *form, const FbItem *module, int index, const char *declarations,
                const FbOptionFault *fault)
{
  const FbOption *option = &module->module.shape->algorithm->options[index];

  if (!option->multiline && strnlen (fb_module_get_option (module, index), MAX_LINE_BYTES) == MAX_LINE_BYTES)
    {
      fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_READOUT,
                                           .section = "long-option",
                                           .key = option->name,
                                           .label = option->name,
                                           .value = _ ("Too long to edit here") });
      return;
    }
  fb_form_field (form, &(FbFieldSpec){ .kind = option->multiline ? FB_EDITOR_CODE
                                               : option->choices ? FB_EDITOR_CHOICE
                                                                 : FB_EDITOR_LINE,
                                       .section = "option",
                                       .key = option->name,
                                       .label = option->name,
                                       .choices = option->choices,
                                       .value = fb_module_get_option (module, index),
                                       .help = option->help ? _ (option->help) : NULL,
                                       .declarations = declarations,
                                       .fault = fault && fault->option == index ? fault : NULL,
                                       .together = TRUE,
                                       .command = fb_command_edit });
}

void
fb_declare_options (FbForm *form, const FbModel *model, const FbItem *module)
{
  const FbAlgorithm *algorithm = module->module.shape->algorithm;
  g_auto (GStrv) texts = g_new0 (char *, FB_MAX_OPTIONS + 1);
  g_autoptr (GString) declarations = g_string_new (NULL);
  const FbOptionFault *fault = NULL;
  gboolean edited = FALSE;
  int count = 0;

  for (; count < FB_MAX_OPTIONS && algorithm->options[count].name; count++)
    {
      char *typed = fb_form_dup_typed (form, "option", algorithm->options[count].name);

      edited |= typed != NULL;
      texts[count] = typed ? typed : g_strdup (fb_module_get_option (module, count));
      if (!algorithm->options[count].multiline)
        g_string_append_printf (declarations, "%s\n", texts[count]);
    }
  if (edited && !fb_form_is_shared (form))
    fault = find_fault (form, algorithm, (const char *const *) texts);

  for (int i = 0; i < count; i++)
    if (algorithm->options[i].multiline)
      declare_option (form, module, i, declarations->str, fault);
  for (int i = 0; i < count; i++)
    if (!algorithm->options[i].multiline)
      declare_option (form, module, i, NULL, fault);
}
