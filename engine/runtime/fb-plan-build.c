/* The control thread's side of a plan. */
#include "engine/model/fb-composite.h"
#include "engine/model/fb-edit.h"
#include "engine/runtime/fb-batching.h"
#include "engine/runtime/fb-plan-private.h"

static FbCell
get_output_cell (FbPlace place)
{
  return (FbCell){ fb_block_get_column (place.block, place.output) + place.lane, place.block, place.lane,
                   TRUE };
}

FbCell
fb_plan_find_output (const FbPlan *self, FbRef variable)
{
  FbPlace place = fb_state_find (self->state, variable.id);
  int output = place.block != NULL && variable.port != 0 ? fb_block_find_output (place.block, variable.port)
                                                         : place.output;

  place.output = (guint16) output;
  return place.block != NULL && output >= 0 ? get_output_cell (place) : (FbCell){ 0 };
}

FbCell
fb_plan_find (const FbPlan *self, const FbModel *model, FbRef named)
{
  FbRef variable = fb_model_follow (model, named);
  const FbItem *module = fb_model_get (model, variable.id);
  FbPlace place = fb_state_find (self->state, variable.id);
  int port;

  if (module == NULL || module->kind != FB_ITEM_MODULE)
    return fb_plan_find_output (self, variable);
  port = fb_shape_find_key (module->module.shape, variable.port);
  if (port < 0 || place.block == NULL)
    return (FbCell){ 0 };
  if (module->bindings[port].to.id != 0)
    return fb_plan_find (self, model, module->bindings[port].to);
  return (FbCell){ place.block->ports[port] + place.lane, place.block, place.lane,
                   module->module.shape->ports[port].role == FB_OUTPUT };
}

/* ---- Wires ---- */

/* NULL if the port is not wired. */
static double *
find_source (const FbPlan *self, const FbModel *model, const FbBlock *block, int lane, int port)
{
  FbRef variable = fb_model_get (model, block->ids[lane])->bindings[port].to;

  return variable.id != 0 && block->shape->ports[port].type != FB_FLUID
             ? fb_plan_find (self, model, variable).value
             : NULL;
}

/* The column that @port's sources make, if they lie side by side. */
static double *
find_source_column (const FbPlan *self, const FbModel *model, const FbBlock *block, int port)
{
  double *first = find_source (self, model, block, 0, port);

  for (int lane = 1; first != NULL && lane < block->n_lanes; lane++)
    if (find_source (self, model, block, lane, port) != first + lane)
      return NULL;
  return first;
}

static gboolean
is_tuned (const FbBlock *block, const FbPort *port)
{
  return port->bounded || (port->role == FB_COEFFICIENT && block->algorithm->tune != NULL);
}

static void
add_feeds (const FbPlan *self, const FbModel *model, FbChunk *chunk, gboolean direct, GArray *feeds)
{
  const FbBlock *block = chunk->block;

  for (int lane = 0; lane < block->n_lanes; lane++)
    for (int p = 0; p < block->shape->n_ports; p++)
      {
        const FbPort *port = &block->shape->ports[p];
        FbFeed feed = { block->ports[p] + lane, NULL, (guint16) lane, (guint16) p, is_tuned (block, port) };

        if (port->role != FB_OUTPUT && port->direct == direct && chunk->batch.ports[p] == block->ports[p])
          feed.from = find_source (self, model, block, lane, p);
        if (feed.from == NULL)
          continue;
        g_array_append_val (feeds, feed);
        chunk->has_ranges |= port->bounded;
      }
}

/* In a loop or a list, a source may change between the output and the update, which must see the same. */
static void
wire_chunk (FbPlan *self, const FbModel *model, const FbOrdering *ordering, FbChunk *chunk)
{
  FbBlock *block = chunk->block;
  gboolean must_copy = ordering->orders[block->ids[0]].loop != 0 || fb_model_get_settings (model)->listed;
  const FbShape *shape = block->shape;
  double **ports = g_new (double *, shape->n_ports);
  GArray *feeds = g_array_new (FALSE, FALSE, sizeof (FbFeed));

  for (int p = 0; p < shape->n_ports; p++)
    {
      gboolean may_point =
          !must_copy && shape->ports[p].role != FB_OUTPUT && !is_tuned (block, &shape->ports[p]);
      double *column = may_point ? find_source_column (self, model, block, p) : NULL;

      ports[p] = column != NULL ? column : block->ports[p];
    }
  chunk->flows = block->algorithm->law != NULL ? g_new0 (FbFlows, block->n_lanes) : NULL;
  chunk->batch = (FbBatch){
    .ports = ports,
    .state = fb_block_get_column (block, block->n_outputs),
    .tuning = block->tuning,
    .configs = block->configs,
    .memories = block->memories,
    .flows = chunk->flows,
    .port_list = shape->ports,
    .n_ports = shape->n_ports,
    .n_lanes = block->n_lanes,
    .faults = self->faults,
  };
  chunk->wanted_step_us = fb_ordering_get_step_us (ordering, fb_model_get (model, block->ids[0]));

  add_feeds (self, model, chunk, TRUE, feeds);
  chunk->n_early = feeds->len;
  add_feeds (self, model, chunk, FALSE, feeds);
  chunk->n_feeds = feeds->len;
  chunk->feeds = (FbFeed *) (gpointer) g_array_free (feeds, FALSE);
}

static void
make_chunks (FbPlan *self, const FbModel *model, const FbOrdering *ordering)
{
  g_autoptr (GHashTable) by_block = g_hash_table_new (NULL, NULL);

  self->chunks = g_new0 (FbChunk, self->state->blocks->len);
  for (guint i = 0; i < self->state->blocks->len; i++)
    {
      FbBlock *block = g_ptr_array_index (self->state->blocks, i);
      FbChunk *chunk = &self->chunks[self->n_chunks];

      if (block->algorithm == NULL || block->disabled)
        continue;
      self->n_chunks++;
      chunk->block = block;
      wire_chunk (self, model, ordering, chunk);
      if (chunk->flows != NULL)
        g_hash_table_insert (by_block, block, chunk);
    }
  for (guint i = 0; i < ordering->networks->len; i++)
    g_ptr_array_add (
        self->networks,
        fb_network_new (model, &g_array_index (ordering->networks, FbPipework, i), self->state, by_block));
}

static int
compare_stages (gconstpointer a, gconstpointer b)
{
  return (int) ((const FbStage *) a)->level - (int) ((const FbStage *) b)->level;
}

static void
make_stages (FbPlan *self, const FbModel *model, const FbOrdering *ordering)
{
  const FbOrder *orders = ordering->orders;

  for (guint i = 0; i < self->n_chunks;)
    {
      const FbOrder *order = &orders[self->chunks[i].block->ids[0]];
      FbStage stage = { order->level, &self->chunks[i] };

      do
        stage.n_chunks++;
      while (++i < self->n_chunks && order->loop != 0 &&
             orders[self->chunks[i].block->ids[0]].loop == order->loop);
      if (order->loop != 0)
        stage.loop = fb_loop_new (model, ordering, self->networks, stage.chunks, stage.n_chunks);
      g_array_append_val (self->stages, stage);
    }

  /* The sort is stable, so each comes last in its level. */
  for (guint i = 0; i < self->networks->len; i++)
    {
      FbStage stage = { g_array_index (ordering->networks, FbPipework, i).order.level,
                        .network = g_ptr_array_index (self->networks, i) };

      g_array_append_val (self->stages, stage);
    }
  if (self->networks->len > 0)
    g_array_sort (self->stages, compare_stages);
}

/* ---- What comes from the donor ---- */

static void
copy_variable (FbPlan *self, FbId id)
{
  FbPlace from = fb_state_find (self->donor, id);

  if (from.block != NULL && from.output < from.block->n_outputs && self->state->places[id].block != NULL)
    {
      FbCopy copy = { get_output_cell (from).value, get_output_cell (self->state->places[id]).value };

      g_array_append_val (self->copies, copy);
    }
}

static void
move_module (FbPlan *self, const FbBatching *batching, const FbItem *module)
{
  const FbRestart *restart = g_hash_table_lookup (batching->restarts, GUINT_TO_POINTER (module->id));
  FbMove move = { fb_state_find (self->donor, module->id), self->state->places[module->id],
                  fb_batching_find_state (batching, module).block != NULL };

  /* With no note, the algorithm was replaced by an undo, or in a composite. */
  if (restart != NULL ? restart->resumes : batching->may_share && move.from.block != NULL && !move.with_state)
    move.to.block->marks[move.to.lane] |= FB_MARK_RESUMES;
  if (move.from.block != NULL)
    g_array_append_val (self->moves, move);

  /* A tag keeps its value until its new writer's first frame. */
  for (int p = 0; !move.with_state && p < module->n_bindings; p++)
    if (module->module.shape->ports[p].role == FB_OUTPUT)
      copy_variable (self, module->bindings[p].to.id);
}

static void
list_moves (FbPlan *self, const FbBatching *batching)
{
  for (guint i = 0; i < self->state->blocks->len; i++)
    {
      const FbBlock *block = g_ptr_array_index (self->state->blocks, i);

      if (fb_state_find (self->donor, block->ids[0]).block == block)
        continue;
      for (int lane = 0; lane < block->n_lanes; lane++)
        {
          const FbItem *item = fb_model_get (batching->model, block->ids[lane]);

          if (item->kind == FB_ITEM_MODULE)
            move_module (self, batching, item);
          else if (item->variable.flags != 0)
            copy_variable (self, item->id);
        }
    }
}

static void
add_alarms (FbPlan *self, const FbModel *model)
{
  guint first = self->state->blocks->len;

  self->alarms = fb_alarms_new (model, self);
  self->alarm_step_us = fb_alarms_count (self->alarms) > 0 ? fb_model_get_settings (model)->step_us : 0;
  for (guint i = first; i < self->state->blocks->len; i++)
    {
      FbBlock *block = g_ptr_array_index (self->state->blocks, i);

      for (int lane = 0; lane < block->n_lanes; lane++)
        {
          FbMove move = { fb_state_find (self->donor, block->ids[lane]), { block, (guint16) lane }, TRUE };

          if (move.from.block != NULL && move.from.block->algorithm == block->algorithm)
            g_array_append_val (self->moves, move);
        }
    }
}

const FbAlarms *
fb_plan_get_alarms (const FbPlan *self)
{
  return self->alarms;
}

FbPlan *
fb_plan_new (const FbModel *model, const FbState *donor, gboolean may_share, const GArray *restarts)
{
  FbPlan *self = g_new0 (FbPlan, 1);
  g_autoptr (FbOrdering) ordering = fb_ordering_new (model);
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  FbBatching batching = { model, ordering, donor, may_share, by_id };

  for (guint i = 0; restarts != NULL && i < restarts->len; i++)
    {
      FbRestart *restart = &g_array_index (restarts, FbRestart, i);

      g_hash_table_insert (by_id, GUINT_TO_POINTER (restart->id), restart);
    }
  self->donor = donor;
  self->stages = g_array_new (FALSE, FALSE, sizeof (FbStage));
  self->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_network_free);
  self->moves = g_array_new (FALSE, FALSE, sizeof (FbMove));
  self->copies = g_array_new (FALSE, FALSE, sizeof (FbCopy));
  self->state = fb_batching_run (&batching);
  make_chunks (self, model, ordering);
  make_stages (self, model, ordering);
  list_moves (self, &batching);
  add_alarms (self, model);
  self->rounds = fb_rounds_new (self, model, self->chunks, self->n_chunks);
  return self;
}

void
fb_plan_free (FbPlan *self)
{
  for (guint i = 0; i < self->stages->len; i++)
    g_clear_pointer (&g_array_index (self->stages, FbStage, i).loop, fb_loop_free);
  for (guint i = 0; i < self->n_chunks; i++)
    {
      g_free ((gpointer) self->chunks[i].batch.ports);
      g_free (self->chunks[i].feeds);
      g_free (self->chunks[i].flows);
    }
  g_clear_pointer (&self->rounds, fb_rounds_free);
  fb_alarms_free (self->alarms);
  g_clear_pointer (&self->director, fb_director_free);
  g_free (self->chunks);
  g_array_unref (self->stages);
  g_ptr_array_unref (self->networks);
  g_array_unref (self->moves);
  g_array_unref (self->copies);
  fb_state_free (self->state);
  g_free (self);
}

GArray *
fb_plan_list_loop (const FbPlan *self, FbId module, gboolean *is_too_large)
{
  const FbBlock *home = fb_state_find (self->state, module).block;
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (guint i = 0; i < self->stages->len; i++)
    {
      const FbStage *stage = &g_array_index (self->stages, FbStage, i);
      gboolean is_home = FALSE;

      for (guint c = 0; stage->loop != NULL && c < stage->n_chunks; c++)
        is_home |= stage->chunks[c].block == home;
      if (is_home)
        *is_too_large = fb_loop_is_too_large (stage->loop);
      for (guint c = 0; is_home && c < stage->n_chunks; c++)
        g_array_append_vals (ids, stage->chunks[c].block->ids, (guint) stage->chunks[c].block->n_lanes);
    }
  return ids;
}

guint
fb_plan_count_modules (const FbPlan *self)
{
  guint n = 0;

  for (guint i = 0; i < self->n_chunks; i++)
    n += (guint) self->chunks[i].block->n_lanes;
  return n;
}

gint64
fb_plan_get_least_step_us (const FbPlan *self)
{
  gint64 step_us = FB_NEVER;

  for (guint i = 0; i < self->n_chunks; i++)
    step_us = MIN (step_us, self->chunks[i].wanted_step_us);
  return step_us;
}

gboolean
fb_plan_uses_names (const FbPlan *self)
{
  return self->rounds != NULL && fb_rounds_use_names (self->rounds);
}

/* ---- Its director ---- */

void
fb_plan_set_director (FbPlan *self, FbDirector *director, const FbScenario *donor)
{
  self->director = director;
  self->donor_scenario = donor;
}

void
fb_plan_place_patch (const FbPlan *self, FbPatch *patch)
{
  patch->stage = -1;
  for (guint i = 0; patch->cell.is_output && i < self->stages->len; i++)
    {
      const FbStage *stage = &g_array_index (self->stages, FbStage, i);

      for (guint c = 0; c < stage->n_chunks; c++)
        if (stage->chunks[c].block == patch->cell.block)
          {
            patch->stage = (int) i;
            return;
          }
    }
}

FbState *
fb_plan_new_snapshot (const FbPlan *self)
{
  FbState *snapshot = fb_state_new_like (self->state);

  fb_scenario_imitate (&snapshot->scenario, &self->director->scenario);
  return snapshot;
}
