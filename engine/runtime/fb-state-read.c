#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-read.h"
#include "engine/libraries/fb-datasheet.h"
#include "engine/runtime/fb-alarms.h"
#include "engine/runtime/fb-scenario-format.h"
#include "engine/runtime/fb-state-text.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_NUMBERS (1 << 27)

enum
{
  STEP,
  VERSION,
  MARKS,
  STATE,
  MEMORY
};

static const char *const keys[] = { ".step", ".version", ".marks", ".state", ".memory", NULL };

typedef struct
{
  const FbModel *model;
  FbState *state;
  gint64 n_numbers;
} Reader;

/* What the lines of one item say. */
typedef struct
{
  gint64 step_us, version, marks;
  GArray *output_keys, *outputs, *state, *memory;
} Entry;

static void
entry_clear (Entry *entry)
{
  g_array_unref (entry->output_keys);
  g_array_unref (entry->outputs);
  g_array_unref (entry->state);
  g_array_unref (entry->memory);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Entry, entry_clear)

static gboolean
add_number (Reader *self, const char *key, const char *word, gint64 count, GArray *numbers, GError **error)
{
  double value;

  if (!fb_read_number (key, word, FALSE, &value, error))
    return FALSE;
  if (!isfinite (value))
    return fb_refuse (error, _ ("“%s” is not finite. Give %s a number."), word, key);
  if ((self->n_numbers += count) > MAX_NUMBERS)
    return fb_refuse (error, _ ("This snapshot is too large. As text, one has %d numbers at most."),
                      MAX_NUMBERS);
  while (count-- > 0)
    g_array_append_val (numbers, value);
  return TRUE;
}

/* Such as 1,0*300,2. */
static gboolean
add_numbers (Reader *self, const FbPair *pair, GArray *numbers, GError **error)
{
  g_auto (GStrv) words = g_strsplit (pair->value, ",", -1);

  for (char **word = words; *word != NULL; word++)
    {
      char *star = strchr (*word, '*');
      gint64 count = 1;

      if (star != NULL)
        *star = '\0';
      if ((star != NULL && !fb_read_integer (pair->key, star + 1, 1, MAX_NUMBERS, &count, error)) ||
          !add_number (self, pair->key, *word, count, numbers, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_pair (Reader *self, const FbPair *pair, Entry *entry, GError **error)
{
  if (*pair->key != '.')
    {
      g_autofree char *folded = fb_fold (pair->key);

      g_array_append_vals (entry->output_keys, &(GQuark){ g_quark_from_string (folded) }, 1);
      return add_number (self, pair->key, pair->value, 1, entry->outputs, error);
    }
  switch (fb_read_choice ("state", pair->key, keys, error))
    {
    case STEP:
      return fb_read_duration (pair->key, pair->value, 1, &entry->step_us, error);
    case VERSION:
      return fb_read_integer (pair->key, pair->value, 0, G_MAXINT, &entry->version, error);
    case MARKS:
      return fb_read_integer (pair->key, pair->value, 0, G_MAXUINT8, &entry->marks, error);
    case STATE:
      return add_numbers (self, pair, entry->state, error);
    case MEMORY:
      return add_numbers (self, pair, entry->memory, error);
    default:
      return FALSE;
    }
}

static FbBlock *
add_block (Reader *self, const FbItem *item, const FbAlgorithm *algorithm, const Entry *entry)
{
  FbBlock *block = fb_block_new_saved (algorithm, 1, (int) entry->outputs->len);

  block->ids[0] = item->id;
  block->marks[0] = (guint8) entry->marks;
  block->step_us = entry->step_us != 0            ? entry->step_us
                   : item->kind == FB_ITEM_MODULE ? item->module.step_us
                                                  : 1;
  for (guint i = 0; i < entry->outputs->len; i++)
    {
      block->output_keys[i] = algorithm != NULL ? g_array_index (entry->output_keys, GQuark, i) : 0;
      block->saved[i] = g_array_index (entry->outputs, double, i);
    }
  for (guint i = 0; i < entry->state->len; i++)
    block->saved[entry->outputs->len + i] = g_array_index (entry->state, double, i);
  if (block->memories != NULL)
    fb_block_reserve (block, 0, entry->memory->len);
  for (guint i = 0; block->memories != NULL && i < entry->memory->len; i++)
    block->memories[0][i] = g_array_index (entry->memory, double, i);
  fb_state_add (self->state, block);
  return block;
}

/* So that the tags keep their values if another module comes to write them. */
static void
place_tags (Reader *self, const FbItem *module, FbBlock *block)
{
  for (int p = 0; p < module->n_bindings; p++)
    {
      FbId tag = module->module.shape->ports[p].role == FB_OUTPUT ? module->bindings[p].to.id : 0;
      int output = tag != 0 ? fb_block_find_output (block, module->module.shape->keys[p]) : -1;

      if (output >= 0 && fb_state_find (self->state, tag).block == NULL &&
          fb_algorithm_shares_state (block->algorithm, module->module.shape->algorithm))
        fb_state_alias (self->state, tag, block->ids[0], output);
    }
}

static gboolean
add_entry (Reader *self, const FbCommand *command, const Entry *entry, GError **error)
{
  const FbItem *item = fb_model_find (self->model, command->args[0]);
  const FbAlgorithm *algorithm;

  if (command->n_args == 1)
    {
      if (command->n_pairs != 1 || fb_command_get (command, "value") == NULL || entry->memory->len > 0)
        return fb_refuse (error, _ ("“%s” needs its algorithm, or as a variable only value=."),
                          command->args[0]);
      if (item != NULL && item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER)
        {
          double *value = add_block (self, item, NULL, entry)->saved;

          *value = item->variable.type == FB_BOOL  ? *value != 0
                   : item->variable.type == FB_INT ? round (*value)
                                                   : *value;
        }
      return TRUE;
    }

  algorithm = fb_same_name (command->args[1], fb_alarm_algorithm.name) ? &fb_alarm_algorithm
                                                                       : fb_registry_find (command->args[1]);
  if (item != NULL && item->kind == FB_ITEM_MODULE &&
      fb_algorithm_get_origin (item->module.shape->algorithm) != NULL &&
      fb_same_name (command->args[1], item->module.shape->algorithm->name))
    algorithm = item->module.shape->algorithm;
  if (item == NULL || algorithm == NULL || algorithm->state_version != entry->version ||
      (guint) algorithm->n_state != entry->state->len || entry->outputs->len > FB_MAX_PORTS)
    return TRUE;
  if (algorithm != &fb_alarm_algorithm && fb_item_computes (item))
    place_tags (self, item, add_block (self, item, algorithm, entry));
  else if (algorithm == &fb_alarm_algorithm && item->kind == FB_ITEM_ALARM && entry->outputs->len == 1)
    fb_alarm_renumber_source (add_block (self, item, algorithm, entry), FB_OWN_SOURCE,
                              fb_state_find_alarm_source (self->model, item));
  return TRUE;
}

static gboolean
goes_on (const FbCommand *first, const FbCommand *command)
{
  return command->n_args == 1 && command->n_pairs == 1 && fb_command_get (command, ".more") != NULL &&
         fb_same_name (command->args[0], first->args[0]);
}

/* Returns how many lines the item has, or 0 after a refusal. */
static guint
read_item (Reader *self, const FbCommand *commands, guint n_commands, int *line, GError **error)
{
  g_auto (Entry) entry = {
    .output_keys = g_array_new (FALSE, FALSE, sizeof (GQuark)),
    .outputs = g_array_new (FALSE, FALSE, sizeof (double)),
    .state = g_array_new (FALSE, FALSE, sizeof (double)),
    .memory = g_array_new (FALSE, FALSE, sizeof (double)),
  };
  guint n = 1;

  for (int i = 0; i < commands->n_pairs; i++)
    if (!read_pair (self, &commands->pairs[i], &entry, error))
      return 0;
  for (; n < n_commands && goes_on (commands, &commands[n]); n++)
    {
      *line = commands[n].line;
      if (!add_numbers (self, commands[n].pairs, entry.memory, error))
        return 0;
    }
  return add_entry (self, commands, &entry, error) ? n : 0;
}

FbState *
fb_state_read (const FbModel *model, const FbCommand *commands, guint n_commands, int *line, GError **error)
{
  g_autoptr (FbState) state = fb_state_new (fb_model_get_next_id (model));
  g_autoptr (GHashTable) seen = fb_name_table_new (NULL, NULL);
  Reader reader = { model, state };

  for (guint i = 0, n; i < n_commands; i += n)
    {
      *line = commands[i].line;
      if (!g_hash_table_add (seen, (gpointer) commands[i].args[0]))
        {
          fb_refuse (error, _ ("“%s” is in this snapshot twice. Remove one line."), commands[i].args[0]);
          return NULL;
        }
      if (fb_command_states_upset (&commands[i]))
        n = (guint) fb_scenario_read (&state->scenario, model, &commands[i], error);
      else
        n = read_item (&reader, &commands[i], n_commands - i, line, error);
      if (n == 0)
        return NULL;
    }
  return g_steal_pointer (&state);
}
