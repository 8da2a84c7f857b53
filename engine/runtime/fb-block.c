#include "engine/runtime/fb-block.h"

#include "engine/model/fb-offer.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-arena.h"

#define CACHE_LINE 64

/* Zeroing touches the pages here, so that the frame thread does not take the faults. */
static double *
new_doubles (size_t n)
{
  double *doubles = g_aligned_alloc (n / 8 + 1, 8 * sizeof (double), n >= 64 ? CACHE_LINE : 16);

  memset (doubles, 0, n * sizeof (double));
  return doubles;
}

static int
count_state (const FbBlock *self)
{
  return self->algorithm != NULL ? self->algorithm->n_state : 0;
}

size_t
fb_block_count_saved (const FbBlock *self)
{
  return (size_t) self->n_lanes * (size_t) (self->n_outputs + count_state (self));
}

static FbBlock *
allocate (const FbAlgorithm *algorithm, int n_lanes, int n_outputs, int n_derived_columns)
{
  FbBlock *self = g_rc_box_new0 (FbBlock);

  self->algorithm = algorithm;
  self->n_lanes = n_lanes;
  self->n_outputs = n_outputs;
  self->ids = g_new0 (FbId, n_lanes);
  self->stamps = g_new0 (guint64, n_lanes);
  self->output_keys = g_new0 (GQuark, n_outputs);
  self->marks = g_new0 (guint8, n_lanes);
  self->saved = new_doubles (fb_block_count_saved (self) + (size_t) n_lanes * (size_t) n_derived_columns);
  if (algorithm != NULL && algorithm->configure != NULL)
    {
      self->memories = g_new0 (double *, n_lanes);
      self->memory_sizes = g_new0 (size_t, n_lanes);
    }
  return self;
}

FbBlock *
fb_block_new_saved (const FbAlgorithm *algorithm, int n_lanes, int n_outputs)
{
  return allocate (algorithm, n_lanes, n_outputs, 0);
}

void
fb_block_reserve (FbBlock *self, int lane, size_t n_doubles)
{
  self->memories[lane] = new_doubles (n_doubles);
  self->memory_sizes[lane] = n_doubles;
}

guint64
fb_block_stamp (const FbModel *model, const FbItem *item)
{
  guint64 stamp = item->revision;

  if (item->kind != FB_ITEM_MODULE || item->module.shape->algorithm->configure == NULL)
    return stamp;

  /* `configure` also sees what is outside the item. */
  stamp = stamp * 0x9e3779b97f4a7c15 + fb_model_get_settings (model)->seed;
  for (int p = 0; p < item->n_bindings; p++)
    if (item->module.shape->ports[p].structural)
      {
        double constant = fb_module_get_constant (model, item, p);
        guint64 bits;

        memcpy (&bits, &constant, sizeof bits);
        stamp = (stamp ^ (stamp >> 29)) * 0x9e3779b97f4a7c15 + bits;
      }
  return stamp;
}

static guint
hash_recipe (const FbItem *module)
{
  guint hash = g_direct_hash (module->module.shape->algorithm) + (module->module.disabled ? 1 : 0);

  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    hash = hash * 0x01000193 + g_str_hash (fb_module_get_option (module, i));
  return hash;
}

static void
configure_lane (FbBlock *self, const FbModel *model, const FbItem *module, int lane)
{
  g_auto (FbSetup) setup = { 0 };

  /* The model was checked at its own step. If the shorter, outgoing one is refused, that will do. */
  if (!fb_module_configure (model, module, MIN (self->step_us, module->module.step_us), &setup, NULL))
    {
      fb_setup_clear (&setup);
      setup = (FbSetup){ 0 };
      fb_module_configure (model, module, module->module.step_us, &setup, NULL);
    }
  if (setup.arena != NULL)
    {
      setup.arena->recipe = hash_recipe (module);
      setup.arena->layout.n_reserved = setup.n_memory;
      setup.n_memory = fb_arena_measure (&setup.arena->layout);
      if (self->arenas == NULL)
        self->arenas = g_new0 (FbArena *, self->n_lanes);
      self->arenas[lane] = g_steal_pointer (&setup.arena);
    }
  fb_block_reserve (self, lane, setup.n_memory);
  self->configs[lane] = g_steal_pointer (&setup.config);
  self->owned_configs[lane] = (FbOwnedConfig){ self->configs[lane], setup.free_config };
}

static gboolean
have_same_options (const FbItem *a, const FbItem *b)
{
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    if (!g_str_equal (fb_module_get_option (a, i), fb_module_get_option (b, i)))
      return FALSE;
  return TRUE;
}

/* A block runs on one thread at a time, so its lanes can use one copy, which stays in the cache. Returns
 * whether an earlier lane had it. */
static gboolean
share_config (FbBlock *self, const FbItem *const *modules, int lane)
{
  if (!self->algorithm->shares_config || self->arenas != NULL)
    return FALSE;
  for (int owner = 0; owner < lane; owner++)
    if (self->owned_configs[owner].config != NULL && have_same_options (modules[owner], modules[lane]))
      {
        fb_block_reserve (self, lane, self->memory_sizes[owner]);
        self->configs[lane] = self->configs[owner];
        return TRUE;
      }
  return FALSE;
}

static void
fill_lane (FbBlock *self, const FbModel *model, const FbItem *const *modules, int lane)
{
  const FbItem *module = modules[lane];

  for (int p = 0; p < self->shape->n_ports; p++)
    {
      const FbBinding *binding = &module->bindings[p];
      gboolean has_tag = self->shape->ports[p].role == FB_OUTPUT && binding->to.id != 0;

      self->ports[p][lane] = has_tag ? fb_model_get (model, binding->to.id)->variable.value : binding->value;
    }
  self->marks[lane] = FB_MARK_FRESH;
  if (self->configs != NULL && !share_config (self, modules, lane))
    configure_lane (self, model, module, lane);
}

static FbBlock *
allocate_for (const FbShape *shape, int n_lanes)
{
  const FbAlgorithm *algorithm = shape->algorithm;
  int n_outputs = 0, output = 0, column;
  FbBlock *self;

  for (int p = 0; p < shape->n_ports; p++)
    n_outputs += shape->ports[p].role == FB_OUTPUT;
  self = allocate (algorithm, n_lanes, n_outputs, algorithm->n_tuning + shape->n_ports - n_outputs);
  self->shape = shape;
  self->marked = TRUE;
  self->initial_port = fb_shape_find (shape, "initial");

  column = n_outputs + algorithm->n_state;
  self->tuning = fb_block_get_column (self, column);
  column += algorithm->n_tuning;
  self->ports = g_new0 (double *, shape->n_ports);
  for (int p = 0; p < shape->n_ports; p++)
    {
      if (shape->ports[p].role == FB_OUTPUT)
        self->output_keys[output] = shape->keys[p];
      self->ports[p] = fb_block_get_column (self, shape->ports[p].role == FB_OUTPUT ? output++ : column++);
    }
  if (algorithm->configure != NULL)
    {
      self->configs = g_new0 (void *, n_lanes);
      self->owned_configs = g_new0 (FbOwnedConfig, n_lanes);
    }
  return self;
}

FbBlock *
fb_block_new (const FbModel *model, const FbItem *const *items, int n_lanes, gint64 step_us)
{
  gboolean of_modules = items[0]->kind == FB_ITEM_MODULE;
  FbBlock *self =
      of_modules ? allocate_for (items[0]->module.shape, n_lanes) : allocate (NULL, n_lanes, 1, 0);

  self->step_us = step_us;
  self->disabled = of_modules && fb_module_is_held (items[0]);
  for (int lane = 0; lane < n_lanes; lane++)
    {
      self->ids[lane] = items[lane]->id;
      self->stamps[lane] = fb_block_stamp (model, items[lane]);
      if (of_modules)
        fill_lane (self, model, items, lane);
      else
        self->saved[lane] = items[lane]->variable.value;
    }
  return self;
}

FbBlock *
fb_block_new_like (const FbBlock *self)
{
  FbBlock *copy = fb_block_new_saved (self->algorithm, self->n_lanes, self->n_outputs);

  for (int i = 0; i < self->n_outputs; i++)
    copy->output_keys[i] = self->output_keys[i];
  memcpy (copy->ids, self->ids, (size_t) self->n_lanes * sizeof (FbId));

  /* In a copy, stamps serve only to carry memories. */
  if (self->memories == NULL)
    g_clear_pointer (&copy->stamps, g_free);
  for (int lane = 0; self->memories != NULL && lane < self->n_lanes; lane++)
    {
      copy->stamps[lane] = self->stamps[lane];
      fb_block_reserve (copy, lane, self->memory_sizes[lane]);
    }
  return copy;
}

static void
clear_block (gpointer data)
{
  FbBlock *self = data;

  for (int lane = 0; self->memories != NULL && lane < self->n_lanes; lane++)
    {
      const FbOwnedConfig *owned = self->owned_configs != NULL ? &self->owned_configs[lane] : NULL;

      g_aligned_free (self->memories[lane]);
      if (self->arenas != NULL)
        g_free (self->arenas[lane]);
      if (owned != NULL && owned->config != NULL && owned->free_config != NULL)
        owned->free_config (owned->config);
    }
  g_free (self->ids);
  g_free (self->stamps);
  g_free (self->output_keys);
  g_aligned_free (self->saved);
  g_free (self->marks);
  g_free (self->memories);
  g_free (self->memory_sizes);
  g_free (self->ports);
  g_free (self->configs);
  g_free (self->owned_configs);
  g_free (self->arenas);
}

void
fb_block_unref (FbBlock *self)
{
  g_rc_box_release_full (self, clear_block);
}

int
fb_block_find_output (const FbBlock *self, GQuark key)
{
  for (int i = 0; i < self->n_outputs; i++)
    if (self->output_keys[i] == key)
      return i;
  return -1;
}

void
fb_block_save (const FbBlock *self, FbBlock *copy)
{
  copy->step_us = self->step_us;
  memcpy (copy->saved, self->saved, fb_block_count_saved (self) * sizeof (double));
  memcpy (copy->marks, self->marks, (size_t) self->n_lanes);
  for (int lane = 0; self->memories != NULL && lane < self->n_lanes; lane++)
    memcpy (copy->memories[lane], self->memories[lane], self->memory_sizes[lane] * sizeof (double));
}

static const FbArena *
get_arena (const FbBlock *self, int lane)
{
  return self->arenas != NULL ? self->arenas[lane] : NULL;
}

static gboolean
carry_memory (const FbBlock *from, int from_lane, FbBlock *to, int to_lane)
{
  const FbArena *old = get_arena (from, from_lane), *arena = get_arena (to, to_lane);
  size_t n_from = from->memory_sizes[from_lane], n_to = to->memory_sizes[to_lane];
  gboolean is_same = n_from == n_to && from->stamps[from_lane] == to->stamps[to_lane];

  /* The edit may be the cure for what stopped the module. */
  if (old != NULL && arena != NULL && old->recipe != arena->recipe &&
      fb_arena_get_summary (&old->layout, from->memories[from_lane])->is_stopped != 0)
    return FALSE;
  if (arena != NULL && !is_same)
    return fb_arena_carry (arena, to->algorithm, to->configs[to_lane], from->memories[from_lane], n_from,
                           to->memories[to_lane]);
  if (to->algorithm->carry != NULL && to->configs != NULL && !is_same)
    return to->algorithm->carry (to->configs[to_lane], from->memories[from_lane], n_from,
                                 to->memories[to_lane], n_to);
  if (n_from == n_to)
    memcpy (to->memories[to_lane], from->memories[from_lane], n_to * sizeof (double));
  return n_from == n_to;
}

void
fb_block_carry (const FbBlock *from, int from_lane, FbBlock *to, int to_lane, gboolean with_state)
{
  gboolean has_started = !(from->marks[from_lane] & FB_MARK_FRESH);

  for (int i = 0; i < to->n_outputs; i++)
    {
      int output = fb_block_find_output (from, to->output_keys[i]);

      if (output >= 0)
        fb_block_get_column (to, i)[to_lane] = fb_block_get_column (from, output)[from_lane];
    }
  if (!with_state || (has_started && to->memories != NULL && !carry_memory (from, from_lane, to, to_lane)))
    return;

  for (int i = 0; i < count_state (to); i++)
    fb_block_get_column (to, to->n_outputs + i)[to_lane] =
        fb_block_get_column (from, from->n_outputs + i)[from_lane];
  to->marks[to_lane] = from->marks[from_lane];
}

void
fb_block_hand_over (const FbBlock *from, int from_lane, FbBlock *to, int to_lane)
{
  gboolean has_output = (from->marks[from_lane] & (FB_MARK_FRESH | FB_MARK_HANDED_OVER)) != FB_MARK_FRESH;

  if (has_output && from->n_outputs > 0 && to->n_outputs > 0 && to->initial_port >= 0)
    {
      const FbPort *initial = &to->shape->ports[to->initial_port];
      double output = from->saved[from_lane];

      to->saved[to_lane] = initial->type == FB_BOOL  ? output != 0
                           : initial->type == FB_INT ? round (output)
                                                     : output;
      to->marks[to_lane] |= FB_MARK_HANDED_OVER;
    }
}
