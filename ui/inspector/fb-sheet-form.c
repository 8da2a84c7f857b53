/* A sheet's form, and the fields that say which sheet and subsystem an item belongs to. */
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "ui/inspector/fb-forms.h"

#include <glib/gi18n-lib.h>

/* The modules of a subsystem. */
typedef struct
{
  guint count, n_disabled;
} Census;

static const Census *
get_census (FbForm *form, const FbModel *model, const char *system)
{
  GHashTable *systems = fb_form_recall (form, "systems");

  if (systems)
    return g_hash_table_lookup (systems, system);

  systems =
      fb_form_keep (form, "systems", fb_name_table_new (g_free, g_free), (GDestroyNotify) g_hash_table_unref);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      gboolean is_switched = item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT;
      const char *own = is_switched ? fb_model_get_system (model, item) : NULL;
      Census *census = own ? g_hash_table_lookup (systems, own) : NULL;

      if (!own)
        continue;
      if (!census)
        g_hash_table_insert (systems, g_strdup (own), census = g_new0 (Census, 1));
      census->count++;
      census->n_disabled += item->module.disabled != FALSE;
    }
  return g_hash_table_lookup (systems, system);
}

static gboolean
command_enable_system (GString *command, const FbEntry *entry, GError **error)
{
  const char *system = fb_model_get_system (entry->model, entry->item);

  if (system)
    {
      g_string_append (command, g_str_equal (entry->text, "true") ? "enable" : "disable");
      fb_append_text (command, "system", system);
    }
  return TRUE;
}

static void
declare_system_switch (FbForm *form, const char *system, const Census *census)
{
  guint enabled = census->count - census->n_disabled;
  g_autofree char *help = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u of %u module of %s enabled",
                                                        "%u of %u modules of %s enabled", census->count),
                                           enabled, census->count, system);

  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_SWITCH,
                                       .key = "system-enabled",
                                       .label = _ ("All enabled"),
                                       .value = census->n_disabled ? "false" : "true",
                                       .help = help,
                                       .personal = TRUE,
                                       .command = command_enable_system });
}

void
fb_declare_subsystem (FbForm *form, const FbModel *model, const FbItem *item)
{
  const char *system = fb_model_get_system (model, item);
  gboolean inherited = system && !item->system;
  const Census *census = system && (item->kind == FB_ITEM_MODULE || item->kind == FB_ITEM_SHEET)
                             ? get_census (form, model, system)
                             : NULL;
  const char *source = item->kind == FB_ITEM_SHEET   ? _ ("That of the sheet above, until you type another")
                       : item->kind == FB_ITEM_ALARM ? _ ("That of its tag, until you type another")
                                                     : _ ("That of its sheet, until you type another");

  fb_form_field (form, &(FbFieldSpec){ .key = "system",
                                       .label = _ ("Subsystem"),
                                       .value = item->system,
                                       .placeholder = inherited ? system : _ ("None"),
                                       .help = inherited ? source : NULL,
                                       .command = fb_command_edit });
  if (census)
    declare_system_switch (form, system, census);
}

static gboolean
is_within (const FbModel *model, const FbItem *sheet, const FbItem *top)
{
  while (sheet && sheet != top)
    sheet = fb_model_get (model, sheet->parent);
  return sheet != NULL;
}

static void
declare_parent (FbForm *form, const FbModel *model, const FbItem *item, const char *label, const char *none)
{
  const FbItem *parent = fb_model_get (model, item->parent);
  g_autoptr (GPtrArray) choices = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree const char **labels = NULL;

  g_ptr_array_add (choices, (gpointer) "");
  for (const char *const *name = fb_list_names (form, model, FB_ITEM_SHEET); *name; name++)
    if (item->kind != FB_ITEM_SHEET || !is_within (model, fb_model_find (model, *name), item))
      g_ptr_array_add (choices, (gpointer) *name);
  if (choices->len == 1)
    return;

  labels = g_memdup2 (choices->pdata, (choices->len + 1) * sizeof (char *));
  labels[0] = none;
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_CHOICE,
                                       .key = "sheet",
                                       .label = label,
                                       .choices = (const char *const *) choices->pdata,
                                       .labels = labels,
                                       .value = parent ? parent->name : "",
                                       .command = fb_command_edit });
}

void
fb_declare_place (FbForm *form, const FbModel *model, const FbItem *item)
{
  if (item->scope != FB_SCOPE_PLANT)
    return;
  declare_parent (form, model, item, _ ("Sheet"), _ ("Main"));
  if (item->kind != FB_ITEM_NOTE)
    fb_declare_subsystem (form, model, item);
}

void
fb_declare_sheet (FbForm *form, const FbModel *model, const FbItem *sheet)
{
  fb_declare_name (form, sheet, _ ("Name"));
  fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_PARAGRAPH,
                                       .key = "desc",
                                       .label = _ ("Title"),
                                       .value = sheet->desc,
                                       .command = fb_command_edit });
  declare_parent (form, model, sheet, _ ("Under"), _ ("No other sheet"));
  fb_declare_subsystem (form, model, sheet);
}
