#include "engine/query/fb-list-edits.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-tree.h"

static gboolean
has_row (const FbItem *list, FbRef variable)
{
  for (int i = 0; list != NULL && i < list->n_bindings; i++)
    if (fb_ref_equal (list->bindings[i].to, variable))
      return TRUE;
  return FALSE;
}

static GString *
declare_without (const FbModel *model, const char *name, FbRef left_out)
{
  const FbItem *list = fb_model_find (model, name);
  GString *text = g_string_new ("watch ");

  g_string_append (text, name);
  for (int i = 0; list != NULL && i < list->n_bindings; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, list->bindings[i].to);

      if (tag != NULL && !fb_ref_equal (list->bindings[i].to, left_out))
        g_string_append_printf (text, " %s", tag);
    }
  return text;
}

char *
fb_build_watch (const FbModel *model, const char *list, const char *tag, GError **error)
{
  FbRef variable;
  GString *text;

  if (!fb_model_resolve (model, tag, &variable, error) || has_row (fb_model_find (model, list), variable))
    return NULL;
  text = declare_without (model, list, variable);
  g_string_append_printf (text, " %s", tag);
  return g_string_free (text, FALSE);
}

char *
fb_build_unwatch (const FbModel *model, FbId list, FbRef variable)
{
  const FbItem *item = fb_model_get (model, list);

  return has_row (item, variable) ? g_string_free (declare_without (model, item->name, variable), FALSE)
                                  : NULL;
}

static int
count_instances_round (const FbModel *model, const FbItem *module)
{
  return module->scope == FB_SCOPE_PART
             ? 1 + count_instances_round (model, fb_model_get (model, module->parent))
             : 0;
}

char *
fb_build_reorder (const FbModel *model, FbId module, FbId anchor, gboolean after)
{
  const FbItem *a = fb_model_get (model, module), *b = fb_model_get (model, anchor);

  if (a == NULL || b == NULL)
    return NULL;
  while ((a->scope == FB_SCOPE_PART || b->scope == FB_SCOPE_PART) && a->parent != b->parent)
    if (count_instances_round (model, a) > count_instances_round (model, b))
      a = fb_model_get (model, a->parent);
    else
      b = fb_model_get (model, b->parent);
  if (a == b)
    return NULL;
  return g_strdup_printf ("reorder %s %s=%s", fb_model_get_member (model, a)->name,
                          after ? "after" : "before", fb_model_get_member (model, b)->name);
}

char *
fb_build_shift (const FbModel *model, FbId module, gboolean later)
{
  const FbItem *item = fb_model_get (model, module);
  g_autoptr (GPtrArray) order = NULL;
  guint place;

  if (item == NULL)
    return NULL;
  item = fb_model_get_member (model, item);
  order = fb_model_list_ranked (model, item->scope == FB_SCOPE_MEMBER ? item->parent : 0);
  if (!g_ptr_array_find (order, item, &place) || place == (later ? order->len - 1 : 0))
    return NULL;
  return fb_build_reorder (model, item->id,
                           ((const FbItem *) order->pdata[later ? place + 1 : place - 1])->id, later);
}
