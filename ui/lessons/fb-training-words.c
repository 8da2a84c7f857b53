#include "canvas/fb-upset-text.h"
#include "engine/query/fb-search.h"
#include "engine/training/fb-lesson.h"
#include "engine/training/fb-score.h"
#include "ui/fb-outline.h"
#include "ui/lessons/fb-compounds.h"
#include "ui/lessons/fb-training-forms.h"

#include <glib/gi18n-lib.h>

const char *
fb_objective_kind_get_label (FbObjectiveKind kind)
{
  static const char *const labels[] = {
    [FB_OBJECTIVE_KEEP] = N_ ("Keep a value in a band"), [FB_OBJECTIVE_REACH] = N_ ("Reach a state in time"),
    [FB_OBJECTIVE_RESPOND] = N_ ("Respond to an alarm"), [FB_OBJECTIVE_STEPS] = N_ ("Do steps in order"),
    [FB_OBJECTIVE_NEVER] = N_ ("Never let this happen"),
  };

  return _ (labels[kind]);
}

char *
fb_training_dup_summary (const FbModel *model, const FbItem *item)
{
  const char *command = fb_item_get_property (item, "do"), *condition = fb_item_get_property (item, "when");

  if (item->desc)
    return g_strdup (item->desc);
  switch (item->kind)
    {
    case FB_ITEM_EFFECT:
      return fb_item_get_property (item, "tag") ? fb_effect_tell (model, item) : g_strdup (_ ("New effect"));
    case FB_ITEM_OBJECTIVE:
      return g_strdup (fb_objective_kind_get_label ((FbObjectiveKind) fb_training_get_kind (item)));
    case FB_ITEM_ENDING:
      return condition ? fb_condition_describe (condition) : g_strdup (_ ("New end condition"));
    default:
      return command ? fb_upset_tell (model, command)
                     : g_strdup (item->kind == FB_ITEM_EVENT ? _ ("New event") : _ ("New action"));
    }
}

static char *
dup_moment (const FbItem *item)
{
  const char *condition = fb_item_get_property (item, "when");
  g_autofree char *words = condition ? fb_condition_describe (condition) : NULL;
  g_autofree char *time = fb_lesson_format_time (fb_training_get_us (item, "at"));

  return words ? g_strdup_printf (_ ("when %s"), words) : g_strdup_printf (_ ("at %s"), time);
}

char *
fb_training_dup_detail (const FbItem *item)
{
  switch (item->kind)
    {
    case FB_ITEM_OBJECTIVE:
      return g_strdup_printf (fb_item_get_property (item, "critical") ? _ ("critical, weight %g")
                                                                      : _ ("weight %g"),
                              fb_training_get_number (item, "weight"));
    case FB_ITEM_ENDING:
      return fb_item_get_property (item, "fails") ? g_strdup (_ ("fails the lesson")) : NULL;
    case FB_ITEM_EFFECT:
      return NULL;
    default:
      return dup_moment (item);
    }
}

/* It stands on the item's own card, and so need not name it. */
static void
append_problem (GString *text, const FbItem *item, const char *problem)
{
  g_autofree char *prefix = g_strconcat (item->name, ": ", NULL);

  g_string_append (text, text->len > 0 ? "\n" : "");
  g_string_append (text, problem + (g_str_has_prefix (problem, prefix) ? strlen (prefix) : 0));
}

char *
fb_training_dup_problems (FbSession *session, FbId id)
{
  const GArray *problems = fb_session_get_problems (session);
  const FbItem *item = fb_model_get (fb_session_get_model (session), id);
  g_autoptr (GError) error = NULL;
  GString *text = g_string_new (NULL);

  if (item && !fb_training_check_item (fb_session_get_model (session), item, &error))
    append_problem (text, item, error->message);
  for (guint i = 0; item && i < problems->len; i++)
    if (g_array_index (problems, FbProblem, i).item == id)
      append_problem (text, item, g_array_index (problems, FbProblem, i).text);
  return g_string_free (text, text->len == 0);
}

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = fb_make_sort_key (fb_training_get_title (*(const FbItem *const *) a));
  g_autofree char *second = fb_make_sort_key (fb_training_get_title (*(const FbItem *const *) b));

  return strcmp (first, second);
}

GPtrArray *
fb_training_list_by_title (const FbModel *model, FbItemKind kind)
{
  GPtrArray *items = fb_outline_list_kind (model, kind);

  g_ptr_array_sort (items, compare_titles);
  return items;
}
