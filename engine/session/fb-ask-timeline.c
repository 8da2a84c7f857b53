#include "engine/session/fb-ask-timeline.h"

#include "engine/session/fb-engine-private.h"
#include "engine/session/fb-session.h"
#include "engine/training/fb-event-words.h"

#define MOST_CHARACTERS 160

typedef struct
{
  FbLane lane;
  const FbEvent *first;
  gint64 last_us;
  guint count, priority;
} Mark;

/* Returns FB_N_LANES if it is in none. */
static FbLane
get_lane (const FbEvent *event)
{
  if (event->kind == FB_EVENT_INSTRUCT || event->kind == FB_EVENT_BOOKMARK)
    return event->kind == FB_EVENT_INSTRUCT ? FB_LANE_UPSETS : FB_LANE_BOOKMARKS;
  return event->is_onset ? FB_LANE_ALARMS : fb_event_is_action (event) ? FB_LANE_ACTIONS : FB_N_LANES;
}

/* Makes one short line of @text, which it takes. */
static GVariant *
shorten (char *text)
{
  g_autofree char *whole = g_strdelimit (text, "\r\n", ' ');

  if (g_utf8_strlen (whole, -1) <= MOST_CHARACTERS)
    return g_variant_new_string (whole);
  *g_utf8_offset_to_pointer (whole, MOST_CHARACTERS) = '\0';
  return g_variant_new_take_string (g_strconcat (whole, "…", NULL));
}

/* @event and @detail may be NULL. */
static GVariant *
tell (const FbEngine *self, const FbEvent *event, GVariant **detail)
{
  g_autofree char *more = NULL;
  char *line;

  if (event == NULL)
    return g_variant_new_string ("");
  line = fb_event_tell (event, self->journal, self->journal->current, self->model, &more);
  if (detail != NULL)
    *detail = shorten (g_steal_pointer (&more));
  return shorten (line);
}

static GVariant *
list_branches (const FbEngine *self)
{
  const FbJournal *journal = self->journal;
  gboolean has_origins = fb_user_role_sees_training (self->user->role);
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_BRANCH_TYPE));

  for (guint i = 0; i < journal->branches->len; i++)
    {
      const FbBranch *branch = g_ptr_array_index (journal->branches, i);

      g_variant_builder_add (&list, FB_BRANCH_TYPE, branch->id, branch->parent, branch->start_us,
                             branch->end_us, branch->wall_us, has_origins ? branch->origin : "");
    }
  return g_variant_builder_end (&list);
}

/* @known spares reading an alarm for each of its events. One that has been deleted is the least urgent. */
static guint
find_priority (const FbModel *model, FbId id, GHashTable *known)
{
  guint priority = GPOINTER_TO_UINT (g_hash_table_lookup (known, GUINT_TO_POINTER (id)));
  const FbItem *alarm = fb_model_get (model, id);
  FbAlarmSpec spec = { .priority = FB_LEAST_URGENT };

  if (priority != 0)
    return priority;
  if (alarm != NULL && alarm->kind == FB_ITEM_ALARM)
    fb_alarm_read (alarm, &spec, NULL);
  g_hash_table_insert (known, GUINT_TO_POINTER (id), GINT_TO_POINTER (spec.priority));
  return (guint) spec.priority;
}

static GVariant *
list_marks (const FbEngine *self, const GPtrArray *events, gint64 from_us, gint64 to_us, gint64 column_us)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_MARK_TYPE));
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_autoptr (GHashTable) priorities = g_hash_table_new (NULL, NULL);
  guint n_marks[FB_N_LANES] = { 0 }, latest[FB_N_LANES] = { 0 };

  for (guint i = 0; i < events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);
      FbLane lane = event->time_us >= from_us && event->time_us < to_us ? get_lane (event) : FB_N_LANES;
      Mark *mark;

      if (lane == FB_N_LANES)
        continue;
      if (n_marks[lane] == 0 ||
          g_array_index (marks, Mark, latest[lane]).last_us / column_us != event->time_us / column_us)
        {
          n_marks[lane]++;
          latest[lane] = marks->len;
          g_array_append_vals (marks,
                               &(Mark){ lane, event, .priority = lane == FB_LANE_ALARMS ? G_MAXUINT : 0 }, 1);
        }
      mark = &g_array_index (marks, Mark, latest[lane]);
      mark->last_us = event->time_us;
      mark->count++;
      if (mark->priority > 1)
        {
          guint priority = find_priority (self->model, event->item, priorities);

          mark->priority = MIN (mark->priority, priority);
        }
    }

  for (guint i = 0; i < marks->len; i++)
    {
      const Mark *mark = &g_array_index (marks, Mark, i);
      gboolean has_label = mark->lane != FB_LANE_ALARMS && n_marks[mark->lane] <= FB_MOST_LABELS;

      g_variant_builder_add (&list, "(uxxuu@s)", mark->lane, mark->first->time_us, mark->last_us, mark->count,
                             mark->priority, tell (self, has_label ? mark->first : NULL, NULL));
    }
  return g_variant_builder_end (&list);
}

static const FbEvent *
find_replayed_action (FbEngine *self, const GPtrArray *events)
{
  FbStatus status = fb_engine_get_status (self);

  for (guint i = events->len; status.is_replaying && i-- > 0;)
    {
      const FbEvent *event = g_ptr_array_index (events, i);

      if (event->time_us < status.time_us && fb_event_is_action (event))
        return event;
    }
  return NULL;
}

GVariant *
fb_engine_answer_timeline (FbEngine *self, GVariant *request, GError **error)
{
  const FbJournal *journal = fb_engine_get_journal (self);
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);
  const FbEvent *action = find_replayed_action (self, events);
  gint64 from_us, to_us, column_us;

  g_variant_get (request, "(xxx)", &from_us, &to_us, &column_us);
  from_us = CLAMP (from_us, 0, FB_MAX_TIME_US);
  to_us = CLAMP (to_us, from_us, FB_MAX_TIME_US);
  column_us = MAX (column_us, (to_us - from_us) / (FB_MOST_COLUMNS - 1) + 1);
  return g_variant_new ("(@a" FB_BRANCH_TYPE "@a" FB_MARK_TYPE "x@s)", list_branches (self),
                        list_marks (self, events, from_us, to_us, column_us),
                        action != NULL ? action->time_us : (gint64) -1, tell (self, action, NULL));
}

GVariant *
fb_engine_answer_entries (FbEngine *self, GVariant *request, GError **error)
{
  const FbJournal *journal = fb_engine_get_journal (self);
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_ENTRY_TYPE));
  guint lane, count = 0, n_given;
  gint64 from_us, to_us;
  int wanted;

  g_variant_get (request, "(uxxi)", &lane, &from_us, &to_us, &wanted);
  for (guint i = 0; i < events->len; i++)
    {
      FbEvent *event = g_ptr_array_index (events, i);

      if (event->time_us >= from_us && event->time_us < to_us && get_lane (event) == lane)
        events->pdata[count++] = event;
    }

  wanted = CLAMP (wanted, -FB_MOST_ENTRIES, FB_MOST_ENTRIES);
  n_given = MIN (count, (guint) ABS (wanted));
  for (guint i = 0; i < n_given; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, wanted < 0 ? count - n_given + i : i);
      GVariant *detail = NULL, *line = tell (self, event, &detail);

      g_variant_builder_add (&list, "(x@s@s)", event->time_us, line, detail);
    }
  return g_variant_new ("(ua" FB_ENTRY_TYPE ")", count, &list);
}

GVariant *
fb_engine_answer_lineage (FbEngine *self, GVariant *request, GError **error)
{
  const FbJournal *journal = fb_engine_get_journal (self);
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_LINEAGE_EVENT_TYPE));
  guint kinds = fb_user_role_get_event_kinds (self->user->role);

  for (guint i = events->len - MIN (events->len, FB_SESSION_EVENTS); i < events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);

      if (event->kind <= FB_EVENT_ALARM && (kinds & 1U << event->kind) != 0)
        g_variant_builder_add (&list, "(uxu@s)", event->kind, event->time_us, event->item,
                               shorten (g_strdup (event->text)));
    }
  return g_variant_new ("(@a" FB_BRANCH_TYPE "a" FB_LINEAGE_EVENT_TYPE ")", list_branches (self), &list);
}
