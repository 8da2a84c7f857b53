#include "engine/commands/fb-quote.h"
#include "engine/libraries/fb-datasheet.h"
#include "engine/runtime/fb-alarms.h"
#include "engine/runtime/fb-scenario-format.h"
#include "engine/runtime/fb-state-text.h"
#include "engine/sdk/fb-words.h"

/* Then a module's memory goes on in another line, so that none is too long to be read. */
#define WORDS_A_LINE 1000

FbId
fb_state_find_alarm_source (const FbModel *model, const FbItem *alarm)
{
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  return fb_model_resolve_mention (model, spec.tag).id;
}

static gboolean
is_same_number (double a, double b)
{
  return a == b && signbit (a) == signbit (b);
}

/* Appends a line's worth of @numbers, and returns how many that was. */
static size_t
append_numbers (GString *text, const char *key, const double *numbers, size_t n)
{
  size_t done = 0;

  g_string_append_printf (text, " %s=", key);
  for (int word = 0; word < WORDS_A_LINE && done < n; word++)
    {
      char digits[FB_NUMBER_SIZE];
      size_t run = 1;

      while (done + run < n && is_same_number (numbers[done + run], numbers[done]))
        run++;
      g_string_append_printf (text, "%s%s", word > 0 ? "," : "", fb_format_number (digits, numbers[done]));
      if (run > 2)
        g_string_append_printf (text, "*%zu", run);
      done += run > 2 ? run : 1;
    }
  return done;
}

static void
begin_line (GString *text, const FbItem *item)
{
  fb_append_word (g_string_append (text, "state "), item->name);
}

static void
print_lane (const FbModel *model, const FbItem *item, FbPlace place, GString *text)
{
  const FbAlgorithm *algorithm = place.block->algorithm;
  FbBlock *lane = fb_block_new_saved (algorithm, 1, place.block->n_outputs);
  size_t n_memory = place.block->memories != NULL ? place.block->memory_sizes[place.lane] : 0;

  for (size_t i = 0; i < fb_block_count_saved (lane); i++)
    lane->saved[i] = fb_block_get_column (place.block, (int) i)[place.lane];
  if (item->kind == FB_ITEM_ALARM)
    fb_alarm_renumber_source (lane, fb_state_find_alarm_source (model, item), FB_OWN_SOURCE);

  begin_line (text, item);
  g_string_append_printf (text, " %s", algorithm->name);
  for (int i = 0; i < lane->n_outputs; i++)
    fb_append_number (text, g_quark_to_string (place.block->output_keys[i]), lane->saved[i]);
  if (item->kind == FB_ITEM_MODULE && place.block->step_us != item->module.step_us)
    fb_append_duration (text, ".step", place.block->step_us);
  if (algorithm->state_version != 0)
    fb_append_number (text, ".version", algorithm->state_version);
  if (place.block->marks[place.lane] != 0)
    fb_append_number (text, ".marks", place.block->marks[place.lane]);
  if (algorithm->n_state > 0)
    append_numbers (text, ".state", lane->saved + lane->n_outputs, (size_t) algorithm->n_state);
  for (size_t done = 0; done < n_memory;)
    {
      if (done > 0)
        begin_line (g_string_append_c (text, '\n'), item);
      done += append_numbers (text, done > 0 ? ".more" : ".memory", place.block->memories[place.lane] + done,
                              n_memory - done);
    }
  g_string_append_c (text, '\n');
  fb_block_unref (lane);
}

/* A station variable takes its value from a snapshot, and so does a tag whose writer starts afresh. */
static gboolean
needs_value (const FbState *self, const FbModel *model, const FbItem *variable)
{
  const FbItem *writer = fb_model_get (model, variable->variable.writer.id);
  const FbBlock *block = writer != NULL ? fb_state_find (self, writer->id).block : NULL;

  if (writer == NULL || !fb_item_computes (writer))
    return variable->variable.flags != 0;
  return block == NULL || !fb_algorithm_shares_state (block->algorithm, writer->module.shape->algorithm);
}

void
fb_state_print (const FbState *self, const FbModel *model, GString *text)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      FbPlace place = fb_state_find (self, item->id);

      if (place.block == NULL)
        continue;
      if (item->kind != FB_ITEM_VARIABLE && place.block->algorithm != NULL)
        print_lane (model, item, place, text);
      else if (item->kind == FB_ITEM_VARIABLE && needs_value (self, model, item))
        {
          begin_line (text, item);
          fb_append_number (text, "value", fb_block_get_column (place.block, place.output)[place.lane]);
          g_string_append_c (text, '\n');
        }
    }
  fb_scenario_print (&self->scenario, model, text);
}
