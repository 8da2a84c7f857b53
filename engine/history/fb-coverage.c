#include "engine/history/fb-coverage.h"

#include "engine/model/fb-composite.h"

/* An input or a parameter, seen from inside an instance, only repeats what is outside. */
static gboolean
is_way_in (const FbItem *item)
{
  return item->kind == FB_ITEM_VARIABLE && item->scope == FB_SCOPE_PART && item->variable.role != 0 &&
         item->variable.role != FB_OUTPUT;
}

FbRef
fb_coverage_resolve (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);
  int port = item != NULL && item->kind == FB_ITEM_MODULE && variable.port != 0
                 ? fb_shape_find_key (item->module.shape, variable.port)
                 : -1;

  if (port >= 0)
    {
      variable = fb_module_get_variable (item, port);
      item = fb_model_get (model, variable.id);
    }
  return item != NULL && is_way_in (item) ? fb_model_follow (model, variable) : variable;
}

typedef struct
{
  const FbModel *model;
  GArray *covered;
  GHashTable *listed; /* a set of FbRef */
  guint limit;
} Choice;

static gboolean
offer (Choice *self, FbRef variable)
{
  FbVariableInfo info;

  if (self->covered->len >= self->limit || g_hash_table_contains (self->listed, &variable) ||
      !fb_model_describe (self->model, variable, &info) ||
      fb_model_get (self->model, variable.id)->scope == FB_SCOPE_MEMBER)
    return FALSE;
  g_array_append_vals (
      self->covered,
      &(FbCovered){ variable, fb_ref_equal (info.writer, variable) ? (FbRef){ 0 } : info.writer }, 1);
  return TRUE;
}

/* The next item of either kind. @ahead has the next of each. */
static const FbItem *
take_either (const Choice *self, const FbItem *ahead[2])
{
  int which = ahead[0] == NULL || (ahead[1] != NULL && ahead[1]->id < ahead[0]->id);
  const FbItem *item = self->covered->len < self->limit ? ahead[which] : NULL;

  if (item != NULL)
    ahead[which] = fb_model_next_of (self->model, item->kind, item);
  return item;
}

GArray *
fb_coverage_choose (const FbModel *model, guint n_wanted, guint n_most)
{
  g_autoptr (GHashTable) listed = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  Choice choice = { model, g_array_new (FALSE, FALSE, sizeof (FbCovered)), listed, n_most };
  const FbItem *lists[] = { fb_model_next_of (model, FB_ITEM_TREND, NULL),
                            fb_model_next_of (model, FB_ITEM_WATCH, NULL) };
  const FbItem *named[] = { fb_model_next_of (model, FB_ITEM_VARIABLE, NULL),
                            fb_model_next_of (model, FB_ITEM_ALARM, NULL) };
  const FbItem *modules[] = { fb_model_next_of (model, FB_ITEM_MODULE, NULL), NULL };

  for (const FbItem *item; (item = take_either (&choice, lists));)
    for (int i = 0; i < item->n_bindings; i++)
      {
        FbRef variable = fb_coverage_resolve (model, item->bindings[i].to);

        if (offer (&choice, variable))
          g_hash_table_add (listed, g_memdup2 (&variable, sizeof variable));
      }

  choice.limit = MIN (n_wanted, n_most);
  for (const FbItem *item; (item = take_either (&choice, named));)
    if (!is_way_in (item))
      offer (&choice, (FbRef){ item->id });
  for (const FbItem *item; (item = take_either (&choice, modules));)
    for (int p = 0; p < item->n_bindings; p++)
      if (item->module.shape->ports[p].role == FB_OUTPUT)
        offer (&choice, fb_module_get_port (item, p));
  return choice.covered;
}

gboolean
fb_coverage_is_touched (const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (change->before == NULL || change->after == NULL || fb_item_is_list (change->after) ||
          !fb_item_runs_alike (change->before, change->after))
        return TRUE;
    }
  return FALSE;
}
