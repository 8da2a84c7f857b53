#include "engine/runtime/fb-costs.h"

#include "engine/runtime/fb-network-private.h"
#include "engine/runtime/fb-plan-private.h"
#include "engine/runtime/fb-runtime-private.h"

static double
get_ns (const FbTiming *timing)
{
  return timing->before_ns > 0 ? MIN (timing->ns, timing->before_ns) : timing->ns;
}

/* The stages' timings, and then the chunks'. */
static void
copy_timings (FbCore *core, FbPace *pace, gpointer data)
{
  FbPlan *plan = core->plan;
  double *ns = data;

  for (guint i = 0; i < plan->stages->len; i++)
    *ns++ = get_ns (&g_array_index (plan->stages, FbStage, i).timing);
  for (guint i = 0; i < plan->n_chunks; i++)
    *ns++ = get_ns (&plan->chunks[i].timing);
  plan->timing_round++;
}

static double
get_cost (double ns, const FbChunk *chunk)
{
  return ns / 1e3 / (double) chunk->wanted_step_us;
}

static void
share_among_chunks (double ns, const FbChunk *chunks, guint n_chunks, FbCostFunc func, gpointer user_data)
{
  int n_modules = 0;

  for (guint i = 0; i < n_chunks; i++)
    n_modules += chunks[i].block->n_lanes;
  for (guint i = 0; ns > 0 && i < n_chunks; i++)
    for (int lane = 0; lane < chunks[i].block->n_lanes; lane++)
      func (chunks[i].block->ids[lane], get_cost (ns / n_modules, &chunks[i]), user_data);
}

static void
share_in_network (double ns, const FbNetwork *network, FbCostFunc func, gpointer user_data)
{
  for (int i = 0; ns > 0 && i < network->n_pieces; i++)
    if (network->pieces[i].chunk != NULL)
      func (network->pieces[i].id, get_cost (ns / network->n_pieces, network->pieces[i].chunk), user_data);
}

void
fb_runtime_take_costs (FbRuntime *self, FbCostFunc func, gpointer user_data)
{
  const FbPlan *plan = self->core.plan;
  g_autofree double *ns = g_new0 (double, plan->stages->len + plan->n_chunks + 1);

  fb_runtime_call (self, copy_timings, ns);
  for (guint i = 0; i < plan->stages->len; i++)
    {
      const FbStage *stage = &g_array_index (plan->stages, FbStage, i);

      if (stage->network != NULL)
        share_in_network (ns[i], stage->network, func, user_data);
      else
        share_among_chunks (ns[i], stage->chunks, stage->n_chunks, func, user_data);
    }
  for (guint i = 0; i < plan->n_chunks; i++)
    share_among_chunks (ns[plan->stages->len + i], &plan->chunks[i], 1, func, user_data);
}
