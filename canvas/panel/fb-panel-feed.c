/* Binds a scene's instruments to the model's variables and alarms. */
#include "canvas/panel/fb-panel-scene-private.h"
#include "engine/model/fb-alarm.h"
#include "engine/model/fb-composite.h"
#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/fb-live.h"

static int
get_priority (const FbItem *alarm)
{
  FbAlarmSpec spec;

  return fb_alarm_read (alarm, &spec, NULL) ? spec.priority : FB_LEAST_URGENT;
}

/* Returns: (transfer full): for each FbRef that holds a value, a GPtrArray of the alarms on it. */
static GHashTable *
index_alarms (const FbModel *model)
{
  GHashTable *alarms =
      g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_ALARM, item));)
    {
      FbRef tag =
          fb_model_follow (model, fb_model_resolve_mention (model, fb_item_get_property (item, FB_TAG_KEY)));

      if (!g_hash_table_contains (alarms, &tag))
        g_hash_table_insert (alarms, g_memdup2 (&tag, sizeof tag), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (alarms, &tag), (gpointer) item);
    }
  return alarms;
}

static void
bind (FbPanelScene *self, FbInstrument *instrument, int index)
{
  FbTakes kind = fb_instrument_type_get_property (fb_instrument_get_descriptor (instrument), index)->kind;
  const char *name = fb_instrument_get_binding (instrument, index);
  FbFeed feed = { instrument, index };

  if (!fb_panel_check_binding (self->model, kind, name, NULL))
    fb_instrument_set_live (instrument, index, NAN, FB_LIVE_BROKEN);
  else if (kind > FB_TAKES_ALARM)
    fb_instrument_set_live (instrument, index, 0, FB_LIVE_GOOD);
  else if (fb_model_resolve (self->model, name, &feed.variable, NULL))
    {
      feed.priority =
          kind == FB_TAKES_ALARM ? get_priority (fb_model_get (self->model, feed.variable.id)) : 0;
      g_array_append_val (self->feeds, feed);
    }
}

static void
tell_algorithm (FbPanelScene *self, FbInstrument *instrument)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);

  for (int i = 0; i < type->n_properties; i++)
    if (type->properties[i].fill == FB_FILL_MODULE)
      {
        const char *name = fb_instrument_get_binding (instrument, i);
        const FbItem *item = name ? fb_model_find (self->model, name) : NULL;

        fb_instrument_set_algorithm (
            instrument, item && item->kind == FB_ITEM_MODULE ? item->module.shape->algorithm->name : NULL);
      }
}

/* A pipe's flow is measured elsewhere, and that is where its alarm belongs. */
static gboolean
shows_value (const FbFeed *feed)
{
  return (feed->index >= 0 || feed->index == FB_COMMON_TEXT_BY) &&
         !g_str_equal (fb_instrument_get_descriptor (feed->instrument)->name, "Pipe");
}

/* A real desk has no marks, but its annunciators are there for alarms. */
static gboolean
is_marked (const FbItem *panel, const FbInstrumentType *type)
{
  const char *when = fb_item_get_property (panel, "mark_alarms");

  return g_strcmp0 (when, "always") == 0 ||
         (g_strcmp0 (when, "never") != 0 && (type->shows_alarm || !fb_panel_is_hard (panel)));
}

/* The instrument's own feeds start at @first. */
static void
lend_alarms (FbPanelScene *self, FbInstrument *instrument, guint first, GHashTable *alarms)
{
  gboolean marks = is_marked (fb_panel_scene_get_panel (self), fb_instrument_get_descriptor (instrument));
  guint end = self->feeds->len;
  g_autofree char *mention = NULL;

  for (guint f = first; marks && f < end; f++)
    {
      FbFeed feed = g_array_index (self->feeds, FbFeed, f);
      FbRef holder = fb_model_follow (self->model, feed.variable);
      const GPtrArray *found = shows_value (&feed) ? g_hash_table_lookup (alarms, &holder) : NULL;

      for (guint i = 0; found && i < found->len; i++)
        {
          const FbItem *alarm = found->pdata[i];

          feed = (FbFeed){ instrument, FB_COMMON_ALARM, { alarm->id }, get_priority (alarm) };
          g_array_append_val (self->feeds, feed);
          if (!mention)
            mention = g_strconcat ("@", alarm->name, NULL);
        }
    }

  if (mention)
    g_hash_table_add (self->borrowers, instrument);
  if (g_hash_table_contains (self->borrowers, instrument))
    fb_instrument_set (instrument, "alarm", mention ? mention : "", NULL);
}

const GArray *
fb_panel_scene_get_feeds (FbPanelScene *self)
{
  g_autoptr (GHashTable) alarms = NULL;

  if (self->fed_stamp == self->stamp)
    return self->feeds;

  self->fed_stamp = self->stamp;
  alarms = index_alarms (self->model);
  g_array_set_size (self->feeds, 0);
  for (guint p = 0; p < self->parts->len; p++)
    {
      FbInstrument *instrument = self->parts->pdata[p];
      const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);
      gboolean borrows = !fb_instrument_get_binding (instrument, FB_COMMON_ALARM) ||
                         g_hash_table_contains (self->borrowers, instrument);
      guint first = self->feeds->len;

      tell_algorithm (self, instrument);
      for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
        if (fb_instrument_get_binding (instrument, i) && !(i == FB_COMMON_ALARM && borrows))
          bind (self, instrument, i);
      if (borrows)
        lend_alarms (self, instrument, first, alarms);
    }
  return self->feeds;
}

/* One that shows comes before one that is muted, then the more urgent, then the unacknowledged. */
static int
rank_alarm (FbReading reading, int priority)
{
  FbLiveAlarm alarm = { (guint) reading.value, priority };

  if (alarm.state == 0)
    return 0;
  return (fb_live_alarm_is_shown (alarm) ? 100 : 20) - 2 * priority +
         ((alarm.state & FB_LIVE_ALARM_UNACKNOWLEDGED) != 0);
}

gboolean
fb_panel_scene_feed (FbPanelScene *self, FbReadFunc read, gpointer user_data)
{
  const GArray *feeds = fb_panel_scene_get_feeds (self);
  gboolean blinks = FALSE;

  for (guint i = 0; i < feeds->len;)
    {
      const FbFeed *feed = &g_array_index (feeds, FbFeed, i++);
      FbReading reading = read (user_data, feed->variable);
      int priority = feed->priority;

      for (; i < feeds->len && g_array_index (feeds, FbFeed, i).instrument == feed->instrument &&
             g_array_index (feeds, FbFeed, i).index == feed->index;
           i++)
        {
          const FbFeed *other = &g_array_index (feeds, FbFeed, i);
          FbReading rival = read (user_data, other->variable);

          if (rank_alarm (rival, other->priority) > rank_alarm (reading, priority))
            {
              reading = rival;
              priority = other->priority;
            }
        }

      /* What is shown only in some state, such as a trip, stays hidden until that is known. */
      if (reading.quality & FB_QUALITY_UNKNOWN)
        reading.value = feed->index == FB_COMMON_VISIBLE ? 0 : NAN;
      fb_instrument_set_live (feed->instrument, feed->index, reading.value, fb_reading_get_state (reading));
      if (priority)
        {
          fb_instrument_set_priority (feed->instrument, feed->index, priority);
          blinks |= fb_instrument_is_blinking (feed->instrument);
        }
    }
  return blinks;
}
