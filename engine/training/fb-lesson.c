#include "engine/training/fb-lesson.h"

#include "engine/commands/fb-names.h"
#include "engine/model/fb-rules.h"
#include "engine/runtime/fb-action.h"

#include <glib/gi18n-lib.h>

GPtrArray *
fb_training_list_inside (const FbModel *model, const FbItem *holder, FbItemKind kind)
{
  GPtrArray *items = g_ptr_array_new ();

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->parent == holder->id && item->kind == kind)
      g_ptr_array_add (items, (gpointer) item);
  return items;
}

static gboolean
need (const FbItem *item, const char *key, GError **error)
{
  return fb_item_get_property (item, key) != NULL ||
         fb_refuse (error, _ ("It has no “%s”. Give it one."), key);
}

static gboolean
check_names (const FbModel *model, const FbItem *item, GError **error)
{
  g_auto (GStrv) names = fb_item_list_names (item);

  for (char **name = names; *name != NULL; name++)
    {
      const FbItem *named = fb_model_find (model, *name);
      FbRef variable;

      if (named != NULL && named->kind == FB_ITEM_MALFUNCTION && item->kind == FB_ITEM_EVENT)
        continue;
      if (!fb_model_resolve (model, *name, &variable, error) ||
          !fb_check_is_live (fb_model_get (model, variable.id), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_effect (const FbModel *model, const FbItem *effect, GError **error)
{
  const char *tag = fb_item_get_property (effect, "tag");
  int kind = fb_training_get_kind (effect);
  FbVariableInfo info = { 0 };

  if (!need (effect, "tag", error) || (kind != FB_FAIL_STUCK && !need (effect, "value", error)))
    return FALSE;
  fb_model_describe (model, fb_model_resolve_mention (model, tag), &info);
  return info.type != FB_BOOL || kind <= FB_FAIL_TO ||
         fb_refuse (error, _ ("“%s” does not suit %s, which is a bool. Use stuck or to."),
                    fb_fail_names[kind], tag + 1);
}

static gboolean
check_band (const FbItem *objective, GError **error)
{
  double low = fb_training_get_number (objective, "low"), high = fb_training_get_number (objective, "high");

  if (isnan (low) && isnan (high))
    return fb_refuse (error, _ ("It has no band. Give “low”, “high” or both."));
  return !(low > high) || fb_refuse (error, _ ("Its “low” is above its “high”. Swap them."));
}

static gboolean
check_objective (const FbModel *model, const FbItem *objective, GError **error)
{
  const char *conditions[FB_MAX_STEPS], *labels[FB_MAX_STEPS];
  const FbItem *alarm = fb_model_find_mentioned (model, fb_item_get_property (objective, "alarm"));

  switch (fb_training_get_kind (objective))
    {
    case FB_OBJECTIVE_KEEP:
      return need (objective, "tag", error) && check_band (objective, error);
    case FB_OBJECTIVE_RESPOND:
      return need (objective, "alarm", error) &&
             (alarm == NULL || alarm->kind == FB_ITEM_ALARM ||
              fb_refuse (error, _ ("“%s” is not an alarm. Name one that is."), alarm->name));
    case FB_OBJECTIVE_STEPS:
      return fb_objective_list_steps (objective, conditions, labels) > 0 || need (objective, "step1", error);
    default:
      return need (objective, "when", error);
    }
}

static gboolean
check_times (const FbItem *lesson, const FbItem *item, GError **error)
{
  const char *key = item->kind == FB_ITEM_OBJECTIVE ? "from" : "at";
  gint64 start_us = fb_training_get_us (item, key);
  const char *end_key = fb_objective_get_deadline_key (item);

  if (start_us >= fb_training_get_us (lesson, "limit"))
    return fb_refuse (error, _ ("Its “%s” is not within the time limit. Make it earlier."), key);
  return end_key == NULL || fb_item_get_property (item, end_key) == NULL ||
         fb_training_get_us (item, end_key) >= start_us ||
         fb_refuse (error, _ ("Its “%s” is before its “from”. Make it later."), end_key);
}

static gboolean
check_own (const FbModel *model, const FbItem *item, GError **error)
{
  g_autoptr (GPtrArray) inside = NULL;

  if (item->kind >= FB_ITEM_EVENT && !check_times (fb_model_get (model, item->parent), item, error))
    return FALSE;
  switch (item->kind)
    {
    case FB_ITEM_MALFUNCTION:
      inside = fb_training_list_inside (model, item, FB_ITEM_EFFECT);
      return inside->len > 0 || fb_refuse (error, _ ("It does nothing. Give it an effect."));
    case FB_ITEM_LESSON:
      inside = fb_training_list_inside (model, item, FB_ITEM_OBJECTIVE);
      return inside->len > 0 || fb_refuse (error, _ ("It has nothing to score. Give it an objective."));
    case FB_ITEM_EFFECT:
      return check_effect (model, item, error);
    case FB_ITEM_OBJECTIVE:
      return check_objective (model, item, error);
    default:
      return need (item, item->kind == FB_ITEM_ENDING ? "when" : "do", error);
    }
}

gboolean
fb_training_check_item (const FbModel *model, const FbItem *item, GError **error)
{
  if (check_names (model, item, error) && check_own (model, item, error))
    return TRUE;
  g_prefix_error (error, "%s: ", item->name);
  return FALSE;
}

gboolean
fb_training_check_whole (const FbModel *model, const FbItem *holder, GError **error)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if ((item == holder || item->parent == holder->id) && !fb_training_check_item (model, item, error))
      return FALSE;
  return TRUE;
}
