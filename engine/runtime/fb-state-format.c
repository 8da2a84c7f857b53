/* A snapshot's stored form: a little-endian GVariant. */
#include "engine/algorithms/fb-registry.h"
#include "engine/libraries/fb-datasheet.h"
#include "engine/libraries/fb-descriptor.h"
#include "engine/runtime/fb-alarms.h"
#include "engine/runtime/fb-scenario-format.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* Algorithm, state version, step, output names, IDs, marks, saved columns, each lane's memory. */
#define BLOCK_TYPE "(sixasauayadaad)"

/* Time, number of IDs, blocks; for each written tag its ID, its module's and the output; the scenario. */
#define STATE_TYPE "(xua" BLOCK_TYPE "a(uuu)" FB_SCENARIO_TYPE ")"

static GVariant *
encode_doubles (const double *doubles, size_t n)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, doubles, n, sizeof (double));
}

static GVariant *
encode_block (const FbBlock *block)
{
  GVariantBuilder outputs = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("as"));
  GVariantBuilder memories = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aad"));
  const FbAlgorithm *algorithm = block->algorithm;
  gsize n_lanes = (gsize) block->n_lanes;

  for (int i = 0; i < block->n_outputs; i++)
    g_variant_builder_add (&outputs, "s", algorithm != NULL ? g_quark_to_string (block->output_keys[i]) : "");
  for (gsize lane = 0; block->memories != NULL && lane < n_lanes; lane++)
    g_variant_builder_add_value (&memories,
                                 encode_doubles (block->memories[lane], block->memory_sizes[lane]));
  return g_variant_new ("(sixas@au@ay@adaad)", algorithm != NULL ? algorithm->name : "",
                        algorithm != NULL ? algorithm->state_version : 0, block->step_us, &outputs,
                        g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, block->ids, n_lanes, sizeof (FbId)),
                        g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, block->marks, n_lanes, 1),
                        encode_doubles (block->saved, fb_block_count_saved (block)), &memories);
}

/* Takes @variant. */
static GVariant *
swap_if_big_endian (GVariant *variant)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (variant);

  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (owned) : g_steal_pointer (&owned);
}

GBytes *
fb_state_encode (const FbState *self)
{
  GVariantBuilder blocks = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" BLOCK_TYPE));
  GVariantBuilder tags = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuu)"));
  g_autoptr (GVariant) variant = NULL;

  for (guint i = 0; i < self->blocks->len; i++)
    g_variant_builder_add_value (&blocks, encode_block (g_ptr_array_index (self->blocks, i)));
  for (FbId id = 0; id < self->n_places; id++)
    {
      FbPlace place = fb_state_find (self, id);

      if (place.block != NULL && place.block->ids[place.lane] != id)
        g_variant_builder_add (&tags, "(uuu)", id, place.block->ids[place.lane], (guint32) place.output);
    }
  variant = swap_if_big_endian (g_variant_new ("(xua" BLOCK_TYPE "a(uuu)@" FB_SCENARIO_TYPE ")",
                                               self->time_us, self->n_places, &blocks, &tags,
                                               fb_scenario_encode (&self->scenario)));
  return g_variant_get_data_as_bytes (variant);
}

static gboolean
decode_array (GVariant *array, void *to, gsize n, gsize size)
{
  gsize found;
  const void *from = g_variant_get_fixed_array (array, &found, size);

  if (found == n && n > 0)
    memcpy (to, from, n * size);
  return found == n;
}

static gboolean
decode_memories (FbBlock *block, GVariant *memories)
{
  if (g_variant_n_children (memories) != (block->memories != NULL ? (gsize) block->n_lanes : 0))
    return FALSE;
  for (int lane = 0; block->memories != NULL && lane < block->n_lanes; lane++)
    {
      g_autoptr (GVariant) memory = g_variant_get_child_value (memories, (gsize) lane);

      fb_block_reserve (block, lane, g_variant_n_children (memory));
      decode_array (memory, block->memories[lane], block->memory_sizes[lane], sizeof (double));
    }
  return TRUE;
}

/* Whether its library is loaded or not, so that the state is there when the library is. */
static const FbAlgorithm *
find_stand_in (const char *name, int version, gsize n_columns, gsize n_outputs, GVariant *memories)
{
  if (!fb_is_name (name) || version < 0 || n_columns < n_outputs ||
      n_columns - n_outputs > FB_MAX_STATE_WORDS)
    return NULL;
  return fb_algorithm_for_state (name, version, (int) (n_columns - n_outputs),
                                 g_variant_n_children (memories) > 0);
}

static gboolean
decode_block (FbState *self, GVariant *variant)
{
  g_autofree const char **outputs = NULL;
  g_autoptr (GVariant) ids = NULL;
  g_autoptr (GVariant) marks = NULL;
  g_autoptr (GVariant) saved = NULL;
  g_autoptr (GVariant) memories = NULL;
  const FbAlgorithm *algorithm;
  const char *name;
  gint64 step_us;
  gsize n_lanes, n_outputs;
  gboolean is_whole;
  FbBlock *block;
  int version;

  g_variant_get (variant, "(&six^a&s@au@ay@ad@aad)", &name, &version, &step_us, &outputs, &ids, &marks,
                 &saved, &memories);
  algorithm = g_str_equal (name, fb_alarm_algorithm.name) ? &fb_alarm_algorithm : fb_registry_find (name);
  n_lanes = g_variant_n_children (ids);
  n_outputs = g_strv_length ((char **) outputs);
  if (algorithm == NULL && n_lanes > 0)
    algorithm = find_stand_in (name, version, g_variant_n_children (saved) / n_lanes, n_outputs, memories);
  if (*name != '\0' && (algorithm == NULL || algorithm->state_version != version))
    return TRUE;
  if (n_lanes == 0 || n_lanes > FB_BLOCK_LANES || n_outputs > FB_MAX_PORTS ||
      (algorithm != NULL ? step_us <= 0 || step_us > FB_MAX_TIME_US : n_outputs != 1))
    return FALSE;

  block = fb_block_new_saved (algorithm, (int) n_lanes, (int) n_outputs);
  block->step_us = step_us;
  for (gsize i = 0; algorithm != NULL && i < n_outputs; i++)
    block->output_keys[i] = g_quark_from_string (outputs[i]);
  is_whole = decode_array (ids, block->ids, n_lanes, sizeof (FbId)) &&
             decode_array (marks, block->marks, n_lanes, 1) &&
             decode_array (saved, block->saved, fb_block_count_saved (block), sizeof (double)) &&
             decode_memories (block, memories);
  for (gsize lane = 0; lane < n_lanes; lane++)
    is_whole &= block->ids[lane] < self->n_places;
  for (gsize i = 0; i < fb_block_count_saved (block); i++)
    is_whole &= isfinite (block->saved[i]) != 0;

  if (is_whole)
    fb_state_add (self, block);
  else
    fb_block_unref (block);
  return is_whole;
}

static FbState *
decode_state (GVariant *variant)
{
  g_autoptr (GVariant) blocks = NULL;
  g_autoptr (GVariant) scenario = NULL;
  g_autoptr (GVariantIter) tags = NULL;
  g_autoptr (FbState) self = NULL;
  guint32 n_places, tag, module, output;
  gint64 time_us;

  g_variant_get (variant, "(xu@a" BLOCK_TYPE "a(uuu)@" FB_SCENARIO_TYPE ")", &time_us, &n_places, &blocks,
                 &tags, &scenario);
  if (time_us < 0 || time_us > FB_MAX_TIME_US || n_places == 0 || n_places > FB_MAX_ID + 1)
    return NULL;
  self = fb_state_new (n_places);
  self->time_us = time_us;

  for (gsize i = 0; i < g_variant_n_children (blocks); i++)
    {
      g_autoptr (GVariant) block = g_variant_get_child_value (blocks, i);

      if (!decode_block (self, block))
        return NULL;
    }
  while (g_variant_iter_next (tags, "(uuu)", &tag, &module, &output))
    {
      FbPlace place = fb_state_find (self, module);

      if (tag < n_places && place.block != NULL && output < (guint32) place.block->n_outputs)
        fb_state_alias (self, tag, module, (int) output);
    }
  return fb_scenario_decode (&self->scenario, scenario) ? g_steal_pointer (&self) : NULL;
}

FbState *
fb_state_decode (GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) variant =
      swap_if_big_endian (g_variant_new_from_bytes (G_VARIANT_TYPE (STATE_TYPE), bytes, FALSE));
  FbState *self = g_variant_is_normal_form (variant) ? decode_state (variant) : NULL;

  if (self == NULL)
    g_set_error_literal (error, FB_ERROR, FB_ERROR_DAMAGED, _ ("A snapshot is damaged."));
  return self;
}
