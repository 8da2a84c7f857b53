/* The control thread's side of a plan. */
#include "engine/model/fb-composite.h"
#include "engine/model/fb-edit.h"
#include "engine/runtime/fb-batching.h"
#include "engine/runtime/fb-plan-private.h"

#define RECENT_TIES 8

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

/* The wires into one block, in order of lane. */
typedef struct
{
  FbFeed *feeds;
  guint n_feeds;
  const double *columns[FB_MAX_PORTS]; /* for each port, where its sources would begin if side by side */
  int n_in_column[FB_MAX_PORTS];
} Wires;

/* Most repeats are left out: the lanes of a block mostly read the same few. */
static void
tie (GArray *ties, FbBlock *source, FbBlock *reader)
{
  for (guint i = ties->len; i > 0 && i + RECENT_TIES > ties->len; i--)
    if (g_array_index (ties, FbTie, i - 1).source == source &&
        g_array_index (ties, FbTie, i - 1).reader == reader)
      return;
  g_array_append_val (ties, ((FbTie){ source, reader }));
}

static gboolean
is_tuned (const FbBlock *block, const FbPort *port)
{
  return port->bounded || (port->role == FB_COEFFICIENT && block->algorithm->tune != NULL);
}

static void
list_wires (const FbPlan *self, const FbNetlist *netlist, FbBlock *block, Wires *wires)
{
  wires->n_feeds = 0;
  memset (wires->n_in_column, 0, sizeof (int) * (size_t) block->shape->n_ports);
  for (int lane = 0; lane < block->n_lanes; lane++)
    {
      const FbNetWire *wire = fb_netlist_get_wires (netlist, block->ids[lane]);

      for (guint n = fb_netlist_count_wires (netlist, block->ids[lane]); n > 0; n--, wire++)
        {
          const FbPort *port = &block->shape->ports[wire->port];
          FbPlace source = fb_state_find (self->state, wire->holder);
          const double *from;

          if (source.block == NULL || port->type == FB_FLUID)
            continue;
          tie (self->ties, source.block, block);
          from =
              (source.block->ports != NULL ? source.block->ports[wire->holder_port] : source.block->saved) +
              source.lane;
          wires->feeds[wires->n_feeds++] = (FbFeed){ block->ports[wire->port] + lane, from, (guint16) lane,
                                                     wire->port, is_tuned (block, port) };
          if (lane == 0)
            wires->columns[wire->port] = from;
          if (wires->n_in_column[wire->port] == lane && from == wires->columns[wire->port] + lane)
            wires->n_in_column[wire->port]++;
        }
    }
}

static void
add_feeds (FbChunk *chunk, const Wires *wires, gboolean direct)
{
  const FbBlock *block = chunk->block;

  for (const FbFeed *feed = wires->feeds; feed < wires->feeds + wires->n_feeds; feed++)
    {
      const FbPort *port = &block->shape->ports[feed->port];

      if (port->direct != direct || chunk->batch.ports[feed->port] != block->ports[feed->port])
        continue;
      chunk->feeds[chunk->n_feeds++] = *feed;
      chunk->has_ranges |= port->bounded;
    }
}

/* In a loop or a list, a source may change between the output and the update, which must see the same. In a
 * strand, a port would point into its own block. */
static void
wire_chunk (FbPlan *self, const FbModel *model, const FbOrdering *ordering, FbChunk *chunk, Wires *wires)
{
  FbBlock *block = chunk->block;
  gboolean must_copy = ordering->orders[block->ids[0]].loop != 0 || fb_model_get_settings (model)->listed ||
                       fb_ordering_get_strand (ordering, block->ids[0]) != 0;
  const FbShape *shape = block->shape;
  double **ports = g_new (double *, shape->n_ports);
  guint n_feeds;

  list_wires (self, ordering->netlist, block, wires);
  n_feeds = wires->n_feeds;
  for (int p = 0; p < shape->n_ports; p++)
    {
      gboolean points =
          !must_copy && wires->n_in_column[p] == block->n_lanes && !is_tuned (block, &shape->ports[p]);

      ports[p] = points ? (double *) wires->columns[p] : block->ports[p];
      n_feeds -= points ? (guint) block->n_lanes : 0;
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
  };
  chunk->wanted_step_us = fb_ordering_get_step_us (ordering, block->ids[0]);
  if (n_feeds == 0)
    return;

  chunk->feeds = g_new (FbFeed, n_feeds);
  add_feeds (chunk, wires, TRUE);
  chunk->n_early = chunk->n_feeds;
  add_feeds (chunk, wires, FALSE);
}

static void
make_chunks (FbPlan *self, const FbModel *model, const FbOrdering *ordering)
{
  g_autoptr (GHashTable) by_block = g_hash_table_new (NULL, NULL);
  g_autofree FbFeed *feeds =
      g_new (FbFeed, MIN (ordering->netlist->items[ordering->netlist->n_ids].first_wire,
                          FB_BLOCK_LANES * FB_MAX_PORTS));
  Wires wires = { feeds };

  self->chunks = g_new0 (FbChunk, self->state->blocks->len);
  for (guint i = 0; i < self->state->blocks->len; i++)
    {
      FbBlock *block = g_ptr_array_index (self->state->blocks, i);
      FbChunk *chunk = &self->chunks[self->n_chunks];

      if (block->algorithm == NULL || block->disabled)
        continue;
      self->n_chunks++;
      chunk->block = block;
      wire_chunk (self, model, ordering, chunk, &wires);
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

static gboolean
share_stage (const FbOrdering *ordering, const FbChunk *a, const FbChunk *b)
{
  FbId id_a = a->block->ids[0], id_b = b->block->ids[0];
  guint loop = ordering->orders[id_a].loop, strand = fb_ordering_get_strand (ordering, id_a);

  return (loop != 0 && loop == ordering->orders[id_b].loop) ||
         (strand != 0 && strand == fb_ordering_get_strand (ordering, id_b));
}

static void
make_stages (FbPlan *self, const FbModel *model, const FbOrdering *ordering)
{
  for (guint i = 0; i < self->n_chunks;)
    {
      FbId first = self->chunks[i].block->ids[0];
      FbStage stage = { ordering->orders[first].level, &self->chunks[i] };

      do
        stage.n_chunks++;
      while (++i < self->n_chunks && share_stage (ordering, stage.chunks, &self->chunks[i]));
      if (ordering->orders[first].loop != 0)
        stage.loop = fb_loop_new (model, ordering, self->networks, stage.chunks, stage.n_chunks);
      else if (fb_ordering_get_strand (ordering, first) != 0)
        stage.strand = fb_strand_new (ordering, stage.chunks, stage.n_chunks);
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

  if (from.block != NULL && from.output < from.block->n_outputs &&
      fb_state_find (self->state, id).block != NULL)
    {
      FbCopy copy = { get_output_cell (from).value, get_output_cell (fb_state_find (self->state, id)).value };

      g_array_append_val (self->copies, copy);
    }
}

static void
move_module (FbPlan *self, const FbBatching *batching, const FbItem *module, FbPlace to)
{
  FbStart start = batching->starts[module->id];
  FbMove move = { fb_state_find (self->donor, module->id), to,
                  fb_batching_find_state (batching, module->id).block != NULL };

  /* With no note, the algorithm was replaced by an undo, or in a composite. */
  if (start != FB_START_NONE ? start == FB_START_RESUMES
                             : batching->may_share && move.from.block != NULL && !move.with_state)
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
      FbBlock *block = g_ptr_array_index (self->state->blocks, i);

      if (fb_state_find (self->donor, block->ids[0]).block == block)
        continue;
      for (int lane = 0; lane < block->n_lanes; lane++)
        {
          const FbItem *item = fb_model_get (batching->model, block->ids[lane]);

          if (item->kind == FB_ITEM_MODULE)
            move_module (self, batching, item, (FbPlace){ block, (guint16) lane });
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

/* Processes of different modules share one scheduler, so a plan that has any keeps to one thread. */
static void
schedule (FbPlan *self)
{
  self->schedule =
      fb_schedule_new (self->stages, self->ties, self->rounds != NULL ? 1 : fb_team_get_most_threads ());
  g_clear_pointer (&self->ties, g_array_unref);
  for (guint i = 0; i < self->n_chunks; i++)
    self->chunks[i].batch.faults = self->schedule->slices->lane_faults;
  if (self->schedule->n_threads > 1)
    self->team = fb_team_new (self->schedule, fb_plan_run_slice, self);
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
  g_autofree guint8 *starts = g_new0 (guint8, fb_model_get_next_id (model));
  FbBatching batching = { model, ordering, donor, may_share, starts };

  for (guint i = 0; restarts != NULL && i < restarts->len; i++)
    {
      const FbRestart *restart = &g_array_index (restarts, FbRestart, i);

      starts[restart->id] = restart->resumes ? FB_START_RESUMES : FB_START_AFRESH;
    }
  self->donor = donor;
  self->stages = g_array_new (FALSE, FALSE, sizeof (FbStage));
  self->ties = g_array_new (FALSE, FALSE, sizeof (FbTie));
  self->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_network_free);
  self->moves = g_array_new (FALSE, FALSE, sizeof (FbMove));
  self->copies = g_array_new (FALSE, FALSE, sizeof (FbCopy));
  self->state = fb_batching_run (&batching);
  make_chunks (self, model, ordering);
  make_stages (self, model, ordering);
  list_moves (self, &batching);
  add_alarms (self, model);
  self->rounds = fb_rounds_new (self, model, self->chunks, self->n_chunks);
  schedule (self);
  return self;
}

void
fb_plan_free (FbPlan *self)
{
  g_clear_pointer (&self->team, fb_team_free);
  fb_schedule_free (self->schedule);
  for (guint i = 0; i < self->stages->len; i++)
    {
      g_clear_pointer (&g_array_index (self->stages, FbStage, i).loop, fb_loop_free);
      g_clear_pointer (&g_array_index (self->stages, FbStage, i).strand, fb_strand_free);
    }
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

  for (guint i = 0; home != NULL && i < self->stages->len; i++)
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
  patch->turn = 0;
  for (guint i = 0; patch->cell.is_output && i < self->stages->len; i++)
    {
      const FbStage *stage = &g_array_index (self->stages, FbStage, i);

      for (guint c = 0; c < stage->n_chunks; c++)
        if (stage->chunks[c].block == patch->cell.block)
          {
            patch->stage = (int) i;
            patch->turn = stage->strand != NULL ? fb_strand_find_turn (stage->strand, &patch->cell) : 0;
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
