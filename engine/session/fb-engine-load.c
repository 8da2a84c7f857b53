/* Answers the questions of fb-ask-load.h. */
#include "engine/model/fb-tree.h"
#include "engine/runtime/fb-costs.h"
#include "engine/session/fb-ask-load.h"
#include "engine/session/fb-engine-private.h"

typedef struct
{
  const char *name;
  guint n_modules;
  double cost;
} Tally;

GVariant *
fb_engine_answer_load (FbEngine *self, GVariant *request, GError **error)
{
  FbPace pace;
  FbLoad load;

  fb_runtime_get_time_us (self->runtime, &pace);
  load = !pace.running ? (FbLoad){ 0 } : isinf (pace.speed) ? (FbLoad){ 1 } : pace.load;
  return g_variant_new (FB_LOAD_TYPE, load.share, load.mean_ms, load.longest_ms,
                        fb_plan_count_threads (fb_runtime_get_plan (self->runtime)));
}

static void
add_cost (FbId module, double cost, gpointer costs)
{
  ((double *) costs)[module] += cost;
}

static void
count (GHashTable *tallies, const char *name, double cost)
{
  Tally *tally = g_hash_table_lookup (tallies, name);

  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->name = name;
      g_hash_table_insert (tallies, g_strdup (name), tally);
    }
  tally->n_modules++;
  tally->cost += cost;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return (((const Tally *) a)->cost < ((const Tally *) b)->cost) -
         (((const Tally *) a)->cost > ((const Tally *) b)->cost);
}

static GVariant *
pack (GHashTable *tallies, double all)
{
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_values (tallies), compare_costs);
  GVariantBuilder rows;
  guint n = 0;

  g_variant_builder_init (&rows, G_VARIANT_TYPE ("a(sud)"));
  for (const GList *at = sorted; at != NULL && n++ < FB_MAX_COSTS; at = at->next)
    {
      const Tally *tally = at->data;

      g_variant_builder_add (&rows, "(sud)", tally->name, tally->n_modules, tally->cost / all);
    }
  return g_variant_builder_end (&rows);
}

GVariant *
fb_engine_answer_costs (FbEngine *self, GVariant *request, GError **error)
{
  FbId n_ids = fb_model_get_next_id (self->model);
  g_autofree double *costs = g_new0 (double, n_ids);
  g_autoptr (GHashTable) systems = fb_name_table_new (g_free, g_free);
  g_autoptr (GHashTable) algorithms = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  double all = 0;

  fb_runtime_take_costs (self->runtime, add_cost, costs);
  for (FbId id = 1; id < n_ids; id++)
    if (costs[id] > 0)
      {
        const FbItem *module = fb_model_get (self->model, id);
        const char *system = fb_model_get_system (self->model, module);

        count (systems, system != NULL ? system : "", costs[id]);
        count (algorithms, module->module.shape->algorithm->name, costs[id]);
        all += costs[id];
      }
  return g_variant_new ("(@a(sud)@a(sud))", pack (systems, all), pack (algorithms, all));
}
