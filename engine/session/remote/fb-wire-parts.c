#include "engine/session/remote/fb-wire-parts.h"

/* A column of the past, as GVariant lays it out. */
typedef struct
{
  gint64 first_us, last_us;
  double first, last, min, max;
  guint8 has_bad, padding[7];
} Column;

GVariant *
fb_pack_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text, -1));
}

GVariant *
fb_pack_numbers (const char *type, GArray *numbers)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE (type), numbers->data, numbers->len,
                                    g_array_get_element_size (numbers));
}

GArray *
fb_unpack_numbers (GVariant *variant, guint size)
{
  gsize n;
  gconstpointer numbers = g_variant_get_fixed_array (variant, &n, size);

  return g_array_append_vals (g_array_new (FALSE, FALSE, size), numbers, (guint) n);
}

static GVariant *
pack_ref (FbRef variable)
{
  return g_variant_new ("(us)", variable.id, variable.port != 0 ? g_quark_to_string (variable.port) : "");
}

static FbRef
make_ref (FbId id, const char *port)
{
  GQuark quark = *port != '\0' ? g_quark_try_string (port) : 0;

  return *port == '\0' || quark != 0 ? (FbRef){ id, quark } : (FbRef){ 0 };
}

GVariant *
fb_pack_refs (const GArray *variables)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_REFS));

  for (guint i = 0; i < variables->len; i++)
    g_variant_builder_add_value (&list, pack_ref (g_array_index (variables, FbRef, i)));
  return g_variant_builder_end (&list);
}

GArray *
fb_unpack_refs (GVariant *variant)
{
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  GVariantIter iter;
  const char *port;
  FbId id;

  for (g_variant_iter_init (&iter, variant); g_variant_iter_next (&iter, "(u&s)", &id, &port);)
    {
      FbRef variable = make_ref (id, port);

      g_array_append_val (variables, variable);
    }
  return variables;
}

GVariant *
fb_pack_readings (const GArray *readings)
{
  g_autofree double *values = g_new (double, readings->len);
  g_autofree guint8 *qualities = g_new (guint8, readings->len);

  for (guint i = 0; i < readings->len; i++)
    {
      values[i] = g_array_index (readings, FbReading, i).value;
      qualities[i] = (guint8) g_array_index (readings, FbReading, i).quality;
    }
  return g_variant_new (
      "(@ad@ay)", g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, values, readings->len, sizeof *values),
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, qualities, readings->len, 1));
}

GArray *
fb_unpack_readings (GVariant *variant)
{
  g_autoptr (GVariant) first = g_variant_get_child_value (variant, 0);
  g_autoptr (GVariant) second = g_variant_get_child_value (variant, 1);
  gsize n_values, n_qualities;
  const double *values = g_variant_get_fixed_array (first, &n_values, sizeof *values);
  const guint8 *qualities = g_variant_get_fixed_array (second, &n_qualities, 1);
  GArray *readings =
      g_array_set_size (g_array_new (FALSE, FALSE, sizeof (FbReading)), (guint) MIN (n_values, n_qualities));

  for (guint i = 0; i < readings->len; i++)
    g_array_index (readings, FbReading, i) = (FbReading){ values[i], qualities[i] };
  return readings;
}

GVariant *
fb_pack_user (const FbUser *user)
{
  return g_variant_new ("(@sy^as)", fb_pack_text (user->name), (guint8) user->role, user->systems);
}

FbUser *
fb_unpack_user (GVariant *variant)
{
  g_autofree const char **systems = NULL;
  const char *name;
  guint8 role;

  g_variant_get (variant, "(&sy^a&s)", &name, &role, &systems);
  return fb_user_new (name, role < FB_N_USER_ROLES ? role : FB_OBSERVER, systems);
}

GVariant *
fb_pack_status (const FbStatus *status)
{
  return g_variant_new (FB_WIRE_STATUS, status->running, status->speed, status->time_us, status->target_us,
                        status->overruns, status->is_replaying, status->branch, status->can_undo,
                        status->can_redo, status->n_endings);
}

FbStatus
fb_unpack_status (GVariant *variant)
{
  FbStatus status;

  g_variant_get (variant, FB_WIRE_STATUS, &status.running, &status.speed, &status.time_us, &status.target_us,
                 &status.overruns, &status.is_replaying, &status.branch, &status.can_undo, &status.can_redo,
                 &status.n_endings);
  return status;
}

GVariant *
fb_pack_events (const GPtrArray *events)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_EVENTS));

  for (guint i = 0; i < events->len; i++)
    {
      const FbEvent *event = events->pdata[i];

      g_variant_builder_add (&list, "(yxxu@s@sb)", (guint8) event->kind, event->time_us, event->wall_us,
                             event->item, fb_pack_text (event->user), fb_pack_text (event->text),
                             event->is_onset);
    }
  return g_variant_builder_end (&list);
}

GPtrArray *
fb_unpack_events (GVariant *variant)
{
  GPtrArray *events = fb_events_new ();
  GVariantIter iter;
  FbEvent event;
  guint8 kind;

  g_variant_iter_init (&iter, variant);
  while (g_variant_iter_next (&iter, "(yxxu&s&sb)", &kind, &event.time_us, &event.wall_us, &event.item,
                              &event.user, &event.text, &event.is_onset))
    {
      event.kind = MIN (kind, FB_LAST_EVENT_KIND);
      g_ptr_array_add (events, fb_event_copy (&event));
    }
  return events;
}

GVariant *
fb_pack_filter (const FbEventFilter *filter)
{
  GVariant *items = NULL;

  if (filter->items != NULL)
    {
      GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("au"));
      GHashTableIter iter;
      gpointer id;

      for (g_hash_table_iter_init (&iter, filter->items); g_hash_table_iter_next (&iter, &id, NULL);)
        g_variant_builder_add (&list, "u", GPOINTER_TO_UINT (id));
      items = g_variant_builder_end (&list);
    }
  return g_variant_new ("(umsm@auxxms)", filter->kinds, filter->user, items, filter->from_us, filter->to_us,
                        filter->text);
}

FbEventFilter *
fb_unpack_filter (GVariant *variant)
{
  FbEventFilter *filter = fb_event_filter_new ();
  g_autoptr (GVariant) items = NULL;
  g_autoptr (GArray) ids = NULL;

  g_variant_get (variant, "(umsm@auxxms)", &filter->kinds, &filter->user, &items, &filter->from_us,
                 &filter->to_us, &filter->text);
  if (items == NULL)
    return filter;
  ids = fb_unpack_numbers (items, sizeof (FbId));
  filter->items = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (filter->items, GUINT_TO_POINTER (g_array_index (ids, FbId, i)));
  return filter;
}

GVariant *
fb_pack_snapshots (const GPtrArray *snapshots)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_SNAPSHOTS));

  for (guint i = 0; i < snapshots->len; i++)
    {
      const FbSnapshot *snapshot = snapshots->pdata[i];

      g_variant_builder_add (&list, "(@s@sxbbu)", fb_pack_text (snapshot->name),
                             fb_pack_text (snapshot->desc), snapshot->time_us, snapshot->is_opening,
                             snapshot->was_text, snapshot->branch);
    }
  return g_variant_builder_end (&list);
}

GPtrArray *
fb_unpack_snapshots (GVariant *variant)
{
  GPtrArray *snapshots = fb_snapshots_new ();
  FbSnapshot snapshot = { 0 };
  GVariantIter iter;

  g_variant_iter_init (&iter, variant);
  while (g_variant_iter_next (&iter, "(ssxbbu)", &snapshot.name, &snapshot.desc, &snapshot.time_us,
                              &snapshot.is_opening, &snapshot.was_text, &snapshot.branch))
    g_ptr_array_add (snapshots, g_memdup2 (&snapshot, sizeof snapshot));
  return snapshots;
}

GVariant *
fb_pack_peers (const GPtrArray *peers)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_PEERS));

  for (guint i = 0; i < peers->len; i++)
    {
      const FbPeer *peer = peers->pdata[i];

      g_variant_builder_add (&list, "(@" FB_WIRE_USER "@au)", fb_pack_user (peer->user),
                             fb_pack_numbers ("u", peer->selection));
    }
  return g_variant_builder_end (&list);
}

GPtrArray *
fb_unpack_peers (GVariant *variant)
{
  GPtrArray *peers = fb_peers_new ();
  GVariant *who, *ids;
  GVariantIter iter;

  for (g_variant_iter_init (&iter, variant);
       g_variant_iter_loop (&iter, "(@" FB_WIRE_USER "@au)", &who, &ids);)
    {
      g_autoptr (FbUser) user = fb_unpack_user (who);
      g_autoptr (GArray) selection = fb_unpack_numbers (ids, sizeof (FbId));

      fb_peers_add (peers, user, selection);
    }
  return peers;
}

GVariant *
fb_pack_problems (const GArray *problems)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_PROBLEMS));

  for (guint i = 0; i < problems->len; i++)
    g_variant_builder_add (&list, "(u@s)", g_array_index (problems, FbProblem, i).item,
                           fb_pack_text (g_array_index (problems, FbProblem, i).text));
  return g_variant_builder_end (&list);
}

GArray *
fb_unpack_problems (GVariant *variant)
{
  GArray *problems = fb_problems_new ();
  GVariantIter iter;
  FbProblem problem;

  for (g_variant_iter_init (&iter, variant);
       g_variant_iter_next (&iter, "(us)", &problem.item, &problem.text);)
    g_array_append_val (problems, problem);
  return problems;
}

GVariant *
fb_pack_alarms (const GArray *alarms)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (FB_WIRE_ALARMS));

  for (guint i = 0; i < alarms->len; i++)
    {
      const FbAlarmStatus *alarm = &g_array_index (alarms, FbAlarmStatus, i);

      g_variant_builder_add (&list, "(uuxdx)", alarm->id, (guint32) alarm->state, alarm->since_us,
                             alarm->value, alarm->shelved_until_us);
    }
  return g_variant_builder_end (&list);
}

GArray *
fb_unpack_alarms (GVariant *variant)
{
  GArray *alarms = g_array_new (FALSE, FALSE, sizeof (FbAlarmStatus));
  FbAlarmStatus alarm;
  GVariantIter iter;
  guint32 state;

  g_variant_iter_init (&iter, variant);
  while (g_variant_iter_next (&iter, "(uuxdx)", &alarm.id, &state, &alarm.since_us, &alarm.value,
                              &alarm.shelved_until_us))
    {
      alarm.state = state;
      g_array_append_val (alarms, alarm);
    }
  return alarms;
}

/* ---- The past ---- */

#define TRACE_FORMAT "((u&s)b(xdy)@ax@" FB_WIRE_READINGS "@a(xxddddb)(dddx))"

static GVariant *
pack_trace (const FbTrace *trace)
{
  g_autoptr (GArray) times = g_array_sized_new (FALSE, FALSE, sizeof (gint64), trace->samples->len);
  g_autoptr (GArray) readings = g_array_sized_new (FALSE, FALSE, sizeof (FbReading), trace->samples->len);
  g_autoptr (GArray) columns = g_array_sized_new (FALSE, FALSE, sizeof (Column), trace->columns->len);
  const FbStatistics *statistics = &trace->statistics;

  for (guint i = 0; i < trace->samples->len; i++)
    {
      g_array_append_val (times, g_array_index (trace->samples, FbSample, i).time_us);
      g_array_append_val (readings, g_array_index (trace->samples, FbSample, i).reading);
    }
  for (guint i = 0; i < trace->columns->len; i++)
    {
      const FbPastColumn *c = &g_array_index (trace->columns, FbPastColumn, i);
      Column column = { c->first_us, c->last_us, c->first, c->last, c->min, c->max, c->has_bad != FALSE };

      g_array_append_val (columns, column);
    }
  return g_variant_new (TRACE_FORMAT, trace->variable.id,
                        trace->variable.port != 0 ? g_quark_to_string (trace->variable.port) : "",
                        trace->is_recorded, trace->start.time_us, trace->start.reading.value,
                        (guint8) trace->start.reading.quality, fb_pack_numbers ("x", times),
                        fb_pack_readings (readings), fb_pack_numbers ("(xxddddb)", columns), statistics->min,
                        statistics->max, statistics->mean, statistics->good_us);
}

static void
unpack_trace (GVariant *variant, FbTrace *trace)
{
  g_autoptr (GVariant) packed_times = NULL, packed_readings = NULL, packed_columns = NULL;
  g_autoptr (GArray) times = NULL, readings = NULL, columns = NULL;
  FbStatistics *statistics = &trace->statistics;
  const char *port;
  guint8 quality;
  FbId id;

  g_variant_get (variant, TRACE_FORMAT, &id, &port, &trace->is_recorded, &trace->start.time_us,
                 &trace->start.reading.value, &quality, &packed_times, &packed_readings, &packed_columns,
                 &statistics->min, &statistics->max, &statistics->mean, &statistics->good_us);
  trace->variable = make_ref (id, port);
  trace->start.reading.quality = quality;
  times = fb_unpack_numbers (packed_times, sizeof (gint64));
  readings = fb_unpack_readings (packed_readings);
  columns = fb_unpack_numbers (packed_columns, sizeof (Column));

  g_array_set_size (trace->samples, MIN (times->len, readings->len));
  for (guint i = 0; i < trace->samples->len; i++)
    g_array_index (trace->samples, FbSample, i) =
        (FbSample){ g_array_index (times, gint64, i), g_array_index (readings, FbReading, i) };
  g_array_set_size (trace->columns, columns->len);
  for (guint i = 0; i < columns->len; i++)
    {
      const Column *c = &g_array_index (columns, Column, i);

      g_array_index (trace->columns, FbPastColumn, i) =
          (FbPastColumn){ c->first_us, c->last_us, c->first, c->last, c->min, c->max, c->has_bad };
    }
}

GVariant *
fb_pack_past (const FbPast *past)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_WIRE_TRACE));

  for (guint i = 0; i < past->n_traces; i++)
    g_variant_builder_add_value (&list, pack_trace (&past->traces[i]));
  return g_variant_new (FB_WIRE_PAST, past->end_us, past->until_us, &list);
}

FbPast *
fb_unpack_past (GVariant *variant)
{
  g_autoptr (GVariant) traces = g_variant_get_child_value (variant, 2);
  guint n_traces = (guint) g_variant_n_children (traces);
  g_autofree FbRef *variables = g_new0 (FbRef, n_traces);
  FbPast *past = fb_past_new (variables, n_traces);

  g_variant_get (variant, FB_WIRE_PAST, &past->end_us, &past->until_us, NULL);
  for (guint i = 0; i < n_traces; i++)
    {
      g_autoptr (GVariant) trace = g_variant_get_child_value (traces, i);

      unpack_trace (trace, &past->traces[i]);
    }
  return past;
}
