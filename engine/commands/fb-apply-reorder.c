/* `reorder`: the listed order. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"

#include <glib/gi18n-lib.h>

static FbId
get_definition (const FbItem *module)
{
  return module->scope == FB_SCOPE_MEMBER ? module->parent : 0;
}

void
fb_apply_list_beside (FbApply *self, const GPtrArray *moved, const FbItem *anchor, gboolean after)
{
  g_autoptr (GPtrArray) old = fb_model_list_ranked (self->model, get_definition (anchor));
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (old->len);
  g_autoptr (GHashTable) is_moved = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < moved->len; i++)
    g_hash_table_add (is_moved, g_ptr_array_index (moved, i));
  for (guint i = 0; i < old->len; i++)
    {
      gpointer module = g_ptr_array_index (old, i);

      if (module == anchor && !after)
        g_ptr_array_extend (order, (GPtrArray *) moved, NULL, NULL);
      if (!g_hash_table_contains (is_moved, module))
        g_ptr_array_add (order, module);
      if (module == anchor && after)
        g_ptr_array_extend (order, (GPtrArray *) moved, NULL, NULL);
    }
  for (guint i = 0; i < order->len; i++)
    {
      const FbItem *module = g_ptr_array_index (order, i);

      if (module->module.rank != i + 1)
        fb_edit_touch (self->edit, module->id)->module.rank = i + 1;
    }
}

gboolean
fb_apply_reorder (FbApply *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "before", "after", NULL };
  g_autoptr (GPtrArray) moved = g_ptr_array_new ();
  const FbItem *anchor;
  int side;

  if (command->n_pairs != 1)
    return fb_refuse (error, _ ("“reorder” needs one place. Write before=MODULE or after=MODULE."));
  side = fb_read_choice ("reorder", command->pairs[0].key, keys, error);
  anchor = side >= 0 ? fb_apply_require_module (self, command->pairs[0].value, error) : NULL;
  if (anchor == NULL)
    return FALSE;

  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *module = fb_apply_require_module (self, command->args[i], error);

      if (module == NULL)
        return FALSE;
      if (module == anchor || g_ptr_array_find (moved, module, NULL))
        return fb_refuse (error, _ ("“%s” is given twice. Remove one."), module->name);
      if (get_definition (module) != get_definition (anchor))
        return fb_refuse (error, _ ("“%s” and %s are in different lists. Each composite has its own."),
                          module->name, anchor->name);
      g_ptr_array_add (moved, (gpointer) module);
    }
  fb_apply_list_beside (self, moved, anchor, side == 1);
  return TRUE;
}
