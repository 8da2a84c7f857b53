#include "engine/session/fb-audience.h"

#include "engine/commands/fb-print.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-engine-links.h"

/* Of the samples that wait for one listener. Past either, the older half goes. */
#define MAX_WAITING_ROWS 32768
#define MAX_WAITING_SAMPLES (1 << 20)

struct FbListener
{
  FbUser *user;
  FbOutbox *outbox;
  GArray *selection;

  guint subscription; /* its serial */
  gint64 period_us;
  GArray *watched, *sampled;
  GArray *columns; /* of guint: where each of `sampled` is in the audience's */
  GArray *row_times, *rows;
  GPtrArray *events; /* not sent yet */

  gint64 told_us;
  gboolean lacks_state, lacks_peers;
  const FbLibrarySet *libraries; /* as last sent, or NULL for none */
};

struct FbAudience
{
  FbEngine *engine;
  char *title;
  guint64 plant;
  GPtrArray *listeners;
  GArray *sampled;      /* all that anyone samples */
  GPtrArray *snapshots; /* as last sent */
  gint64 target_us;
};

/* What is the same for all who are told at one time. Each pair is without and with training. */
typedef struct
{
  FbStatus status;
  GArray *problems[2], *alarms;
} Round;

static GArray *
new_refs (void)
{
  return g_array_new (FALSE, FALSE, sizeof (FbRef));
}

static gboolean
sees_training (const FbListener *listener)
{
  return fb_user_role_sees_training (listener->user->role);
}

static void
listener_free (gpointer data)
{
  FbListener *listener = data;

  fb_user_unref (listener->user);
  fb_outbox_unref (listener->outbox);
  g_array_unref (listener->selection);
  g_array_unref (listener->watched);
  g_array_unref (listener->sampled);
  g_array_unref (listener->columns);
  g_array_unref (listener->row_times);
  g_array_unref (listener->rows);
  g_ptr_array_unref (listener->events);
  g_free (listener);
}

FbAudience *
fb_audience_new (FbEngine *engine, const char *title)
{
  FbAudience *self = g_new (FbAudience, 1);

  *self = (FbAudience){
    .engine = engine,
    .title = g_strdup (title),
    .plant = (guint64) g_random_int () << 32 | g_random_int () | 1,
    .listeners = g_ptr_array_new_with_free_func (listener_free),
    .sampled = new_refs (),
    .snapshots = fb_snapshots_list (fb_engine_get_snapshots (engine)),
    .target_us = -1,
  };
  return self;
}

void
fb_audience_free (FbAudience *self)
{
  g_free (self->title);
  g_ptr_array_unref (self->listeners);
  g_array_unref (self->sampled);
  g_ptr_array_unref (self->snapshots);
  g_free (self);
}

guint64
fb_audience_get_plant (const FbAudience *self)
{
  return self->plant;
}

static FbSeen
get_seen (const FbAudience *self)
{
  return (FbSeen){ self->plant, fb_engine_get_revision (self->engine) };
}

static void
send_to (FbListener *listener, FbMessage fields)
{
  fb_outbox_send (listener->outbox, fb_message_new (fields));
}

/* ---- What all are told as it happens ---- */

void
fb_listener_send_events (FbListener *self)
{
  if (self->events->len == 0)
    return;
  send_to (self, (FbMessage){ FB_MESSAGE_EVENTS, .events = self->events });
  self->events = fb_events_new ();
}

static void
send_snapshots (FbAudience *self)
{
  if (fb_snapshots_equal (self->snapshots, fb_engine_get_snapshots (self->engine)))
    return;
  g_ptr_array_unref (self->snapshots);
  self->snapshots = fb_snapshots_list (fb_engine_get_snapshots (self->engine));
  for (guint i = 0; i < self->listeners->len; i++)
    if (sees_training (self->listeners->pdata[i]))
      send_to (self->listeners->pdata[i],
               (FbMessage){ FB_MESSAGE_SNAPSHOTS, .snapshots = g_ptr_array_ref (self->snapshots) });
}

static GRefString *
share_text (char *text)
{
  g_autofree char *owned = text;

  return g_ref_string_new (owned);
}

void
fb_audience_take_edit (FbAudience *self, const FbEdit *edit)
{
  GRefString *texts[2] = { NULL };

  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];
      GRefString **text = &texts[sees_training (listener)];

      if (*text == NULL)
        *text = share_text (fb_print_edit_for (edit, sees_training (listener)));
      if (**text != '\0')
        send_to (listener, (FbMessage){ FB_MESSAGE_EDIT, .text = g_ref_string_acquire (*text),
                                        .seen = get_seen (self) });
    }
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_clear_pointer (&texts[i], g_ref_string_release);
}

void
fb_audience_tell_libraries (FbAudience *self)
{
  const FbLibrarySet *set = fb_libraries_get ();
  g_autoptr (GVariant) packed = NULL;

  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];

      if (listener->libraries == set || (listener->libraries == NULL && set->libraries->len == 0))
        continue;
      if (packed == NULL)
        packed = g_variant_ref_sink (fb_library_set_pack (set));
      listener->libraries = set;
      send_to (listener, (FbMessage){ FB_MESSAGE_LIBRARIES, .variant = g_variant_ref (packed) });
    }
}

void
fb_audience_take_event (FbAudience *self, const FbEvent *event)
{
  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];

      if (fb_user_role_get_event_kinds (listener->user->role) & 1U << event->kind)
        g_ptr_array_add (listener->events, fb_event_copy (event));
    }
}

void
fb_audience_take_row (FbAudience *self, gint64 time_us, const FbReading *readings)
{
  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];
      guint width = listener->columns->len, n_rows = listener->row_times->len;

      if (width == 0)
        continue;
      if (n_rows >= MAX_WAITING_ROWS || listener->rows->len >= MAX_WAITING_SAMPLES)
        {
          g_array_remove_range (listener->row_times, 0, n_rows / 2);
          g_array_remove_range (listener->rows, 0, n_rows / 2 * width);
        }
      g_array_append_val (listener->row_times, time_us);
      for (guint c = 0; c < width; c++)
        g_array_append_vals (listener->rows, &readings[g_array_index (listener->columns, guint, c)], 1);
    }
}

/* ---- What each is told in its turn ---- */

static FbStatus
adapt_status (FbAudience *self, FbStatus status, const FbUser *user)
{
  status.target_us = self->target_us;
  fb_engine_get_undo_state (self->engine, user, &status.can_undo, &status.can_redo);
  return status;
}

static void
begin_round (FbAudience *self, Round *round)
{
  GArray *problems = fb_engine_list_problems (self->engine);

  *round = (Round){ fb_engine_get_status (self->engine),
                    { fb_problems_new (), problems },
                    fb_runtime_list_alarms (fb_engine_get_runtime (self->engine)) };
  for (guint i = 0; i < problems->len; i++)
    {
      const FbProblem *problem = &g_array_index (problems, FbProblem, i);

      if (problem->item == 0 ||
          !fb_item_is_for_training (fb_model_get (fb_engine_get_model (self->engine), problem->item)))
        g_array_append_vals (round->problems[FALSE], &(FbProblem){ problem->item, g_strdup (problem->text) },
                             1);
    }
}

static void
round_clear (Round *round)
{
  g_clear_pointer (&round->problems[FALSE], g_array_unref);
  g_clear_pointer (&round->problems[TRUE], g_array_unref);
  g_clear_pointer (&round->alarms, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Round, round_clear)

static void
begin_rows (FbListener *listener)
{
  listener->row_times = g_array_new (FALSE, FALSE, sizeof (gint64));
  listener->rows = g_array_new (FALSE, FALSE, sizeof (FbReading));
}

static void
send_state (FbAudience *self, FbListener *listener, Round *round)
{
  GArray *readings =
      g_array_set_size (g_array_new (FALSE, FALSE, sizeof (FbReading)), listener->watched->len);

  if (round->alarms == NULL)
    begin_round (self, round);
  fb_listener_send_events (listener);
  if (readings->len > 0)
    fb_engine_read (self->engine, listener->watched, (FbReading *) (gpointer) readings->data);
  send_to (listener, (FbMessage){
                         FB_MESSAGE_STATE,
                         listener->subscription,
                         .status = adapt_status (self, round->status, listener->user),
                         .problems = g_array_ref (round->problems[sees_training (listener)]),
                         .alarms = g_array_ref (round->alarms),
                         .values = { g_array_ref (listener->watched), readings,
                                     g_array_ref (listener->sampled), listener->row_times, listener->rows },
                     });
  begin_rows (listener);
  listener->lacks_state = FALSE;
}

/* What an instructor has selected is what is about to fail. */
static void
send_peers (FbAudience *self, FbListener *listener)
{
  g_autoptr (GArray) nothing = g_array_new (FALSE, FALSE, sizeof (FbId));
  GPtrArray *peers = fb_peers_new ();

  for (guint i = 0; i < self->listeners->len; i++)
    {
      const FbListener *other = self->listeners->pdata[i];

      if (other != listener)
        fb_peers_add (peers, other->user,
                      sees_training (listener) || !sees_training (other) ? other->selection : nothing);
    }
  send_to (listener, (FbMessage){ FB_MESSAGE_PEERS, .peers = peers });
  listener->lacks_peers = FALSE;
}

void
fb_audience_stir (FbAudience *self, gint64 target_us)
{
  self->target_us = target_us;
  for (guint i = 0; i < self->listeners->len; i++)
    ((FbListener *) self->listeners->pdata[i])->lacks_state = TRUE;
}

static gboolean
lacks_news (const FbListener *listener)
{
  return listener->lacks_state || listener->lacks_peers || listener->events->len > 0;
}

gint64
fb_audience_tell (FbAudience *self, FbListener *asker)
{
  gint64 now_us = g_get_monotonic_time (), next_us = FB_NEVER;
  g_auto (Round) round = { 0 };

  send_snapshots (self);
  if (asker != NULL)
    {
      send_state (self, asker, &round);
      asker->told_us = asker->lacks_peers ? asker->told_us : now_us;
    }
  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];

      if (lacks_news (listener) && now_us >= listener->told_us + listener->period_us)
        {
          fb_listener_send_events (listener);
          if (listener->lacks_peers && !fb_outbox_is_backed_up (listener->outbox))
            send_peers (self, listener);
          if (listener->lacks_state && !fb_outbox_is_backed_up (listener->outbox))
            send_state (self, listener, &round);
          listener->told_us = now_us;
        }
      if (lacks_news (listener))
        next_us = MIN (next_us, listener->told_us + listener->period_us);
    }
  return next_us;
}

void
fb_audience_tell_all (FbAudience *self)
{
  g_auto (Round) round = { 0 };

  send_snapshots (self);
  for (guint i = 0; i < self->listeners->len; i++)
    send_state (self, self->listeners->pdata[i], &round);
}

/* ---- Coming, going and subscribing ---- */

static void
stir_peers (FbAudience *self, const FbListener *cause)
{
  for (guint i = 0; i < self->listeners->len; i++)
    if (self->listeners->pdata[i] != cause)
      ((FbListener *) self->listeners->pdata[i])->lacks_peers = TRUE;
}

/* Of FbRef to its index. The keys are in @variables. */
static GHashTable *
index_variables (const GArray *variables)
{
  GHashTable *indexes = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);

  for (guint i = 0; i < variables->len; i++)
    g_hash_table_insert (indexes, &g_array_index (variables, FbRef, i), GUINT_TO_POINTER (i));
  return indexes;
}

/* Has the engine sample what is needed once @listener samples @wanted. The rows so far come in first. */
static void
renew_tap (FbAudience *self, const FbListener *listener, const GArray *wanted)
{
  g_autoptr (GHashTable) old = index_variables (self->sampled);
  g_autoptr (GHashTable) taken = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
  g_autoptr (GArray) all = new_refs ();
  gboolean has_more = FALSE;

  for (guint i = 0; i < self->listeners->len; i++)
    {
      const FbListener *other = self->listeners->pdata[i];
      const GArray *sampled = other == listener ? wanted : other->sampled;

      for (guint c = 0; c < sampled->len; c++)
        if (g_hash_table_add (taken, &g_array_index (sampled, FbRef, c)))
          {
            g_array_append_val (all, g_array_index (sampled, FbRef, c));
            has_more |= !g_hash_table_contains (old, &g_array_index (sampled, FbRef, c));
          }
    }
  if (!has_more && all->len == self->sampled->len)
    fb_engine_collect (self->engine);
  else
    {
      fb_engine_set_sampled (self->engine, g_array_ref (all));
      g_array_unref (self->sampled);
      self->sampled = g_steal_pointer (&all);
    }
}

static void
find_columns (FbAudience *self)
{
  g_autoptr (GHashTable) indexes = index_variables (self->sampled);

  for (guint i = 0; i < self->listeners->len; i++)
    {
      FbListener *listener = self->listeners->pdata[i];

      g_array_set_size (listener->columns, listener->sampled->len);
      for (guint c = 0; c < listener->sampled->len; c++)
        g_array_index (listener->columns, guint, c) =
            GPOINTER_TO_UINT (g_hash_table_lookup (indexes, &g_array_index (listener->sampled, FbRef, c)));
    }
}

FbListener *
fb_audience_add (FbAudience *self, const FbUser *user, FbOutbox *outbox)
{
  FbListener *listener = g_new (FbListener, 1);
  g_autoptr (FbEventFilter) filter = fb_event_filter_new ();
  GPtrArray *events;

  *listener = (FbListener){
    .user = fb_user_ref (user),
    .outbox = fb_outbox_ref (outbox),
    .selection = g_array_new (FALSE, FALSE, sizeof (FbId)),
    .period_us = FB_USUAL_PERIOD_MS * (gint64) 1000,
    .watched = new_refs (),
    .sampled = new_refs (),
    .columns = g_array_new (FALSE, FALSE, sizeof (guint)),
    .events = fb_events_new (),
    .lacks_state = TRUE,
  };
  begin_rows (listener);
  send_snapshots (self);
  filter->kinds = fb_user_role_get_event_kinds (user->role);
  events = fb_engine_find_events (self->engine, filter, FB_SESSION_EVENTS, NULL);
  send_to (listener, (FbMessage){
                         FB_MESSAGE_WELCOME,
                         .title = g_strdup (self->title),
                         .user = fb_user_ref (user),
                         .text = share_text (fb_print_model_for (fb_engine_get_model (self->engine),
                                                                 sees_training (listener))),
                         .seen = get_seen (self),
                         .events = events != NULL ? events : fb_events_new (),
                         .snapshots = sees_training (listener) ? g_ptr_array_ref (self->snapshots)
                                                               : fb_snapshots_new (),
                         .status = adapt_status (self, fb_engine_get_status (self->engine), user),
                     });
  g_ptr_array_add (self->listeners, listener);
  fb_audience_tell_libraries (self);
  fb_engine_count_operators (self->engine, user->role == FB_OPERATOR);
  stir_peers (self, self->listeners->len == 1 ? listener : NULL);
  return listener;
}

void
fb_audience_remove (FbAudience *self, FbListener *listener)
{
  g_autoptr (GArray) nothing = new_refs ();

  renew_tap (self, listener, nothing);
  fb_engine_count_operators (self->engine, -(listener->user->role == FB_OPERATOR));
  g_ptr_array_remove (self->listeners, listener);
  find_columns (self);
  stir_peers (self, NULL);
}

static void
replace_array (GArray **array, GArray *other)
{
  g_autoptr (GArray) old = *array;

  *array = g_array_ref (other);
}

static gboolean
is_same_list (const GArray *a, const GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (FbRef)) == 0);
}

static void
subscribe (FbAudience *self, FbListener *listener, const FbRequest *request)
{
  g_autoptr (GArray) sampled = request->sampled != NULL ? g_array_ref (request->sampled) : new_refs ();

  if (!is_same_list (listener->sampled, sampled))
    {
      g_auto (Round) round = { 0 };

      /* The rows so far have the old columns. */
      renew_tap (self, listener, sampled);
      if (listener->row_times->len > 0)
        send_state (self, listener, &round);
      replace_array (&listener->sampled, sampled);
      find_columns (self);
    }
  replace_array (&listener->watched, request->variables);
  listener->subscription = request->serial;
  listener->lacks_state = TRUE;
  listener->period_us = CLAMP (request->period_ms, FB_LEAST_PERIOD_MS, FB_MOST_PERIOD_MS) * (gint64) 1000;
}

void
fb_audience_take_request (FbAudience *self, FbListener *listener, const FbRequest *request)
{
  if (request->kind == FB_REQUEST_SUBSCRIBE)
    subscribe (self, listener, request);
  else
    {
      replace_array (&listener->selection, request->selection);
      stir_peers (self, listener);
    }
}
