#include "engine/runtime/fb-alarms.h"

#include "engine/model/fb-composite.h"

/* The columns of a block. Times are in microseconds, which doubles hold exactly. */
enum
{
  STATE,
  IS_BEYOND, /* the limit, with the dead band and before the delay */
  BEYOND_SINCE,
  BEYOND_KIND, /* with the source; after an edit of these two, the dead band holds nothing */
  BEYOND_LIMIT,
  CAME_AT,
  CAME_WITH,
  SHELVED_UNTIL,
  LAST_SOURCE, /* the ID that the next two are of; 0 before the first frame */
  LAST_VALUE,
  LAST_TIME,
  RATE,
  N_COLUMNS
};

const FbAlgorithm fb_alarm_algorithm = { .name = "(alarm)", .n_state = N_COLUMNS - 1 };

typedef struct
{
  FbId id, source_id;
  FbAlarmKind kind;
  double limit, band;
  gint64 delay_us, source_step_us;
  guint group; /* from 1, or 0 */
  FbCell source, reference, suppress;
  FbPlace place;
} Alarm;

struct FbAlarms
{
  GArray *alarms; /* in order of ID */
  guint n_groups;
  guint8 *is_group_busy;
};

static double *
at (const Alarm *alarm, int column)
{
  return fb_block_get_column (alarm->place.block, column) + alarm->place.lane;
}

/* ---- The control thread ---- */

static void
add_blocks (const GArray *alarms, FbState *state)
{
  for (guint first = 0; first < alarms->len; first += FB_BLOCK_LANES)
    {
      FbBlock *block =
          fb_block_new_saved (&fb_alarm_algorithm, (int) MIN (alarms->len - first, FB_BLOCK_LANES), 1);

      block->step_us = 1;
      block->output_keys[0] = g_quark_from_static_string ("state");
      for (int lane = 0; lane < block->n_lanes; lane++)
        block->ids[lane] = g_array_index (alarms, Alarm, first + (guint) lane).id;
      fb_state_add (state, block);
    }
}

static FbCell
find_cell (const FbModel *model, const FbPlan *plan, const char *mention)
{
  return fb_plan_find (plan, model, fb_model_resolve_mention (model, mention));
}

static void
prepare (FbAlarms *self, Alarm *alarm, const FbModel *model, const FbPlan *plan, GHashTable *groups)
{
  FbVariableInfo info = { 0 };
  const FbItem *writer;
  FbAlarmSpec spec;
  FbRef source;

  fb_alarm_read (fb_model_get (model, alarm->id), &spec, NULL);
  source = fb_model_resolve_mention (model, spec.tag);
  fb_model_describe (model, fb_model_follow (model, source), &info);
  writer = fb_model_get (model, info.writer.id);
  if (spec.group != NULL && !g_hash_table_contains (groups, spec.group))
    g_hash_table_insert (groups, (gpointer) spec.group, GUINT_TO_POINTER (++self->n_groups));

  *alarm = (Alarm){
    .id = alarm->id,
    .source_id = source.id,
    .kind = spec.kind,
    .limit = spec.limit,
    .band = spec.band,
    .delay_us = spec.delay_us,
    .source_step_us = writer != NULL && fb_item_computes (writer) ? writer->module.step_us
                                                                  : fb_model_get_settings (model)->step_us,
    .group = spec.group != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (groups, spec.group)) : 0,
    .source = find_cell (model, plan, spec.tag),
    .reference = find_cell (model, plan, spec.reference),
    .suppress = find_cell (model, plan, spec.suppress),
    .place = fb_state_find (fb_plan_get_state (plan), alarm->id),
  };
}

FbAlarms *
fb_alarms_new (const FbModel *model, const FbPlan *plan)
{
  FbAlarms *self = g_new0 (FbAlarms, 1);
  g_autoptr (GHashTable) groups = fb_name_table_new (NULL, NULL);

  self->alarms = g_array_new (FALSE, FALSE, sizeof (Alarm));
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_ALARM, item));)
    g_array_append_vals (self->alarms, &(Alarm){ item->id }, 1);
  add_blocks (self->alarms, fb_plan_get_state (plan));
  for (guint i = 0; i < self->alarms->len; i++)
    prepare (self, &g_array_index (self->alarms, Alarm, i), model, plan, groups);
  self->is_group_busy = g_new0 (guint8, self->n_groups + 1);
  return self;
}

void
fb_alarms_free (FbAlarms *self)
{
  g_array_unref (self->alarms);
  g_free (self->is_group_busy);
  g_free (self);
}

guint
fb_alarms_count (const FbAlarms *self)
{
  return self->alarms->len;
}

void
fb_alarm_renumber_source (FbBlock *block, FbId from, FbId to)
{
  double *columns = block->saved;
  gboolean is_same = floor (columns[BEYOND_KIND] / FB_N_ALARM_KINDS) == from;

  columns[BEYOND_KIND] =
      is_same ? (double) to * FB_N_ALARM_KINDS + fmod (columns[BEYOND_KIND], FB_N_ALARM_KINDS) : 0;
  columns[LAST_SOURCE] = columns[LAST_SOURCE] == from ? to : 0;
}

/* ---- The frame thread ---- */

/* Over the source's own step, since it holds its value in the frames between. */
static double
measure_rate (const Alarm *alarm, double value, gint64 time_us)
{
  gboolean is_known = *at (alarm, LAST_SOURCE) == alarm->source_id;

  if (is_known && time_us % alarm->source_step_us != 0)
    return *at (alarm, RATE);
  *at (alarm, RATE) =
      is_known
          ? fmin (fabs (value - *at (alarm, LAST_VALUE)) / ((double) time_us - *at (alarm, LAST_TIME)) * 1e6,
                  G_MAXDOUBLE)
          : 0;
  *at (alarm, LAST_SOURCE) = alarm->source_id;
  *at (alarm, LAST_VALUE) = value;
  *at (alarm, LAST_TIME) = (double) (time_us - time_us % alarm->source_step_us);
  return *at (alarm, RATE);
}

static double
sign_kind (const Alarm *alarm)
{
  return (double) alarm->source_id * FB_N_ALARM_KINDS + alarm->kind;
}

static gboolean
is_beyond (const Alarm *alarm, FbReading reading, gint64 time_us)
{
  gboolean was_beyond = *at (alarm, IS_BEYOND) != 0 && *at (alarm, BEYOND_KIND) == sign_kind (alarm) &&
                        *at (alarm, BEYOND_LIMIT) == alarm->limit;
  double band = was_beyond ? alarm->band : 0;

  if (alarm->kind == FB_ALARM_BAD)
    return (reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN)) != 0;
  if (reading.quality & FB_QUALITY_UNKNOWN || !isfinite (reading.value))
    return FALSE;

  switch (alarm->kind)
    {
    case FB_ALARM_HIGH:
    case FB_ALARM_HIGH_HIGH:
      return reading.value > alarm->limit - band;
    case FB_ALARM_LOW:
    case FB_ALARM_LOW_LOW:
      return reading.value < alarm->limit + band;
    case FB_ALARM_DEVIATION:
      return alarm->reference.value != NULL &&
             fabs (reading.value - *alarm->reference.value) > alarm->limit - band;
    case FB_ALARM_RATE:
      return measure_rate (alarm, reading.value, time_us) > alarm->limit - band;
    default:
      return reading.value == alarm->limit;
    }
}

static gboolean
is_annunciated (FbAlarmBits state)
{
  return (state & (FB_ALARM_ACTIVE | FB_ALARM_MUTED)) == FB_ALARM_ACTIVE;
}

/* A muted alarm asks for nothing, and one that is back to normal is no longer first. */
static FbAlarmBits
settle (const Alarm *alarm, FbAlarmBits state)
{
  if (is_annunciated (state) && !is_annunciated ((FbAlarmBits) *at (alarm, STATE)))
    state |= FB_ALARM_UNACKNOWLEDGED;
  if (state & FB_ALARM_MUTED)
    state &= ~FB_ALARM_UNACKNOWLEDGED;
  if (!is_annunciated (state) && !(state & FB_ALARM_UNACKNOWLEDGED))
    state &= ~FB_ALARM_FIRST_OUT;
  *at (alarm, STATE) = state;
  return state;
}

static void
tell (FbAlarmNews *news, const Alarm *alarm, FbNewsKind kind, gint64 time_us, double value)
{
  if (news->n_items == FB_MAX_ALARM_NEWS)
    {
      news->n_lost++;
      return;
    }
  news->items[news->n_items].alarm = alarm->id;
  news->items[news->n_items].kind = kind;
  news->items[news->n_items].is_first_out = ((int) *at (alarm, STATE) & FB_ALARM_FIRST_OUT) != 0;
  news->items[news->n_items].time_us = time_us;
  news->items[news->n_items++].value = value;
}

static void
evaluate (const FbAlarms *self, const Alarm *alarm, gint64 time_us, FbAlarmNews *news)
{
  FbAlarmBits old = (FbAlarmBits) *at (alarm, STATE),
              state = old & (FB_ALARM_UNACKNOWLEDGED | FB_ALARM_FIRST_OUT);
  FbReading reading = fb_cell_read (&alarm->source);
  gboolean beyond = is_beyond (alarm, reading, time_us), comes;

  if (beyond && *at (alarm, IS_BEYOND) == 0)
    *at (alarm, BEYOND_SINCE) = (double) time_us;
  *at (alarm, IS_BEYOND) = beyond;
  *at (alarm, BEYOND_KIND) = sign_kind (alarm);
  *at (alarm, BEYOND_LIMIT) = alarm->limit;
  if (beyond && (double) (time_us - alarm->delay_us) >= *at (alarm, BEYOND_SINCE))
    state |= FB_ALARM_ACTIVE;
  if ((double) time_us < *at (alarm, SHELVED_UNTIL))
    state |= FB_ALARM_SHELVED;
  if (alarm->suppress.value != NULL && *alarm->suppress.value != 0)
    state |= FB_ALARM_SUPPRESSED;
  if (state == old)
    return;

  comes = is_annunciated (state) && !is_annunciated (old);
  if (state & ~old & FB_ALARM_ACTIVE)
    {
      *at (alarm, CAME_AT) = (double) time_us;
      *at (alarm, CAME_WITH) = isfinite (reading.value) ? reading.value : 0;
    }
  state = settle (alarm, comes && alarm->group != 0 && !self->is_group_busy[alarm->group]
                             ? state | FB_ALARM_FIRST_OUT
                             : state);
  if (old & ~state & FB_ALARM_SHELVED)
    tell (news, alarm, FB_NEWS_UNSHELVED, time_us, reading.value);
  if (comes)
    tell (news, alarm, FB_NEWS_CAME, time_us, reading.value);
  else if (is_annunciated (old) && !is_annunciated (state))
    tell (news, alarm, state & FB_ALARM_ACTIVE ? FB_NEWS_SUPPRESSED : FB_NEWS_WENT, time_us, reading.value);
}

void
fb_alarms_evaluate (const FbAlarms *self, gint64 time_us, FbAlarmNews *news)
{
  const Alarm *alarms = (const Alarm *) (gpointer) self->alarms->data;

  /* As it was before this frame, so that those which come together are all first. */
  memset (self->is_group_busy, 0, self->n_groups + 1);
  for (guint i = 0; self->n_groups > 0 && i < self->alarms->len; i++)
    {
      FbAlarmBits state = (FbAlarmBits) *at (&alarms[i], STATE);

      self->is_group_busy[alarms[i].group] |= is_annunciated (state) || state & FB_ALARM_UNACKNOWLEDGED;
    }
  for (guint i = 0; i < self->alarms->len; i++)
    evaluate (self, &alarms[i], time_us, news);
}

void
fb_alarms_acknowledge (const FbAlarms *self, FbId id)
{
  for (guint i = 0; i < self->alarms->len; i++)
    {
      const Alarm *alarm = &g_array_index (self->alarms, Alarm, i);

      if (id == 0 || alarm->id == id)
        settle (alarm, (FbAlarmBits) *at (alarm, STATE) & ~FB_ALARM_UNACKNOWLEDGED);
    }
}

void
fb_alarms_shelve (const FbAlarms *self, FbId id, gint64 until_us)
{
  for (guint i = 0; i < self->alarms->len; i++)
    {
      const Alarm *alarm = &g_array_index (self->alarms, Alarm, i);

      if (alarm->id != id)
        continue;
      *at (alarm, SHELVED_UNTIL) = (double) until_us;
      settle (alarm,
              ((FbAlarmBits) *at (alarm, STATE) & ~FB_ALARM_SHELVED) | (until_us > 0 ? FB_ALARM_SHELVED : 0));
    }
}

guint
fb_alarms_list (const FbAlarms *self, FbAlarmStatus *statuses)
{
  guint n = 0;

  for (guint i = 0; i < self->alarms->len; i++)
    {
      const Alarm *alarm = &g_array_index (self->alarms, Alarm, i);

      if (*at (alarm, STATE) != 0)
        statuses[n++] =
            (FbAlarmStatus){ alarm->id, (FbAlarmBits) *at (alarm, STATE), (gint64) *at (alarm, CAME_AT),
                             *at (alarm, CAME_WITH), (gint64) *at (alarm, SHELVED_UNTIL) };
    }
  return n;
}
