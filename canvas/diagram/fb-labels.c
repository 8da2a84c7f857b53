#include "canvas/diagram/fb-labels.h"

#include "engine/model/fb-offer.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define LONGEST_TEXT 180
#define LONGEST_EXACT_NUMBER 7
#define CAPTION_COEFFICIENTS 6

double
fb_room_for (const char *text, FbFont font)
{
  return MIN (ceil (fb_text_estimate (text, font)) + 1, LONGEST_TEXT);
}

static char *
format_constant (const FbPort *port, double value)
{
  g_autofree char *exact = fb_format_entry (value);

  if (port->type == FB_BOOL || g_utf8_strlen (exact, -1) > LONGEST_EXACT_NUMBER)
    return fb_format_reading ((FbReading){ value }, port->type, port->unit);
  return g_strconcat (*exact == '-' ? "−" : "", exact + (*exact == '-'), port->unit ? " " : NULL, port->unit,
                      NULL);
}

/* The preset of a coefficient goes without saying. That of an input does not: a permissive may be true. */
char *
fb_module_dup_constant (const FbItem *module, int port)
{
  const FbPort *description = &module->module.shape->ports[port];
  const FbBinding *binding = &module->bindings[port];

  if (binding->to.id || (binding->value == description->preset && description->role != FB_INPUT))
    return NULL;
  return format_constant (description, binding->value);
}

gboolean
fb_module_looks_held (const FbItem *module)
{
  return module->module.disabled || fb_algorithm_is_missing (module->module.shape->algorithm);
}

GStrv
fb_module_dup_caption (const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  g_autoptr (GString) text = g_string_new (NULL);
  int n_shown = 0;

  if (fb_algorithm_is_missing (shape->algorithm))
    return g_strsplit (_ ("library missing"), "\n", -1);
  if (module->module.disabled)
    return g_strsplit (_ ("disabled"), "\n", -1);

  for (int p = 0; p < shape->n_ports; p++)
    {
      g_autofree char *constant = NULL;

      if (shape->ports[p].role != FB_COEFFICIENT || !(constant = fb_module_dup_constant (module, p)))
        continue;
      if (n_shown == CAPTION_COEFFICIENTS)
        {
          g_string_append (text, "  …");
          break;
        }
      if (n_shown > 0)
        g_string_append (text, n_shown % 2 ? "   " : "\n");
      g_string_append_printf (text, "%s %s", shape->ports[p].name, constant);
      n_shown++;
    }
  return g_strsplit (text->str, "\n", -1);
}

FbRef
fb_source_of (const FbModel *model, FbRef variable)
{
  const FbItem *item = variable.id && !variable.port ? fb_model_get (model, variable.id) : NULL;

  return item && item->variable.writer.id ? item->variable.writer : variable;
}

static gboolean
reads (const FbItem *item, FbRef variable)
{
  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    if (fb_ref_equal (item->bindings[p].to, variable) && item->module.shape->ports[p].role != FB_OUTPUT)
      return item->scope != FB_SCOPE_PART;
  return FALSE;
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  const FbItem *one = *(FbItem *const *) a, *other = *(FbItem *const *) b;

  return (one->id > other->id) - (one->id < other->id);
}

GPtrArray *
fb_list_readers_elsewhere (const FbModel *model, FbRef variable, FbId sheet, guint *n_here)
{
  const FbItem *owner = fb_model_get (model, variable.id);
  GPtrArray *readers = NULL;
  guint here = 0, n_distinct = 1;

  for (guint u = 0; owner && u < owner->n_users; u++)
    {
      const FbItem *user = fb_model_get (model, owner->users[u]);

      if (!reads (user, variable))
        continue;
      if (user->parent == sheet)
        here++;
      else
        g_ptr_array_add (readers ? readers : (readers = g_ptr_array_new ()), (gpointer) user);
    }
  if (n_here)
    *n_here = here;
  if (!readers)
    return NULL;

  g_ptr_array_sort (readers, compare_items);
  for (guint i = 1; i < readers->len; i++)
    if (readers->pdata[i] != readers->pdata[i - 1])
      readers->pdata[n_distinct++] = readers->pdata[i];
  g_ptr_array_set_size (readers, (int) n_distinct);
  return readers;
}

const char *
fb_get_sheet_label (const FbModel *model, FbId sheet)
{
  return sheet ? fb_model_get (model, sheet)->name : _ ("Main");
}

char *
fb_dup_readers_label (const FbModel *model, const GPtrArray *readers)
{
  g_autoptr (GHashTable) sheets = g_hash_table_new (NULL, NULL);
  guint n_sheets;

  for (guint i = 0; i < readers->len; i++)
    g_hash_table_add (sheets, GUINT_TO_POINTER (((FbItem *) readers->pdata[i])->parent));
  n_sheets = g_hash_table_size (sheets);
  if (n_sheets == 1)
    return g_strdup (fb_get_sheet_label (model, ((FbItem *) readers->pdata[0])->parent));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u sheet", "%u sheets", n_sheets), n_sheets);
}

char *
fb_dup_far_ends_label (const FbModel *model, const GPtrArray *items)
{
  g_autofree char *sheet = fb_dup_readers_label (model, items);

  return items->len > 1 ? g_steal_pointer (&sheet)
                        : g_strdup_printf ("%s · %s", sheet, ((FbItem *) items->pdata[0])->name);
}
