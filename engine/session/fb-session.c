/* The part of a session that is the same wherever the engine is: the replica, and all else that messages
 * keep current. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/model/fb-offer.h"
#include "engine/session/fb-watches.h"

typedef struct
{
  char *title, *place;
  FbUser *user;
  FbModel *model;
  FbSeen seen;
  FbStatus status;
  GError *outage;
  GArray *problems, *alarms;
  GPtrArray *events, *snapshots, *peers;

  GArray *selection;
  guint period_ms;
  FbWatches *watches;
  FbCalls *calls;

  GTask *opening;
  GQueue held; /* of FbMessage: the first welcome, and those that come while it is read */
} FbSessionPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbSession, fb_session, G_TYPE_OBJECT)

enum
{
  MODEL_CHANGED,
  STATUS_CHANGED,
  PROBLEMS_CHANGED,
  ALARMS_CHANGED,
  SNAPSHOTS_CHANGED,
  EVENT_LOGGED,
  PEERS_CHANGED,
  REJOINED,
  LIBRARIES_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static FbSessionPrivate *
get (FbSession *self)
{
  return fb_session_get_instance_private (self);
}

static void
fb_session_finalize (GObject *object)
{
  FbSessionPrivate *priv = get (FB_SESSION (object));

  g_free (priv->title);
  g_free (priv->place);
  g_clear_pointer (&priv->user, fb_user_unref);
  g_clear_pointer (&priv->model, fb_model_free);
  g_clear_error (&priv->outage);
  g_array_unref (priv->problems);
  g_array_unref (priv->alarms);
  g_ptr_array_unref (priv->events);
  g_ptr_array_unref (priv->snapshots);
  g_ptr_array_unref (priv->peers);
  g_array_unref (priv->selection);
  fb_watches_free (priv->watches);
  fb_calls_free (priv->calls);
  g_queue_clear_full (&priv->held, (GDestroyNotify) fb_message_free);
  G_OBJECT_CLASS (fb_session_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_pointers)
{
  return g_signal_new (name, FB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, n_pointers,
                       G_TYPE_POINTER);
}

static void
fb_session_class_init (FbSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_session_finalize;
  signals[MODEL_CHANGED] = add_signal ("model-changed", 1);
  signals[STATUS_CHANGED] = add_signal ("status-changed", 0);
  signals[PROBLEMS_CHANGED] = add_signal ("problems-changed", 0);
  signals[ALARMS_CHANGED] = add_signal ("alarms-changed", 0);
  signals[SNAPSHOTS_CHANGED] = add_signal ("snapshots-changed", 0);
  signals[EVENT_LOGGED] = add_signal ("event-logged", 1);
  signals[PEERS_CHANGED] = add_signal ("peers-changed", 0);
  signals[REJOINED] = add_signal ("rejoined", 0);
  signals[LIBRARIES_CHANGED] = add_signal ("libraries-changed", 0);
}

static void
fb_session_init (FbSession *self)
{
  get (self)->problems = fb_problems_new ();
  get (self)->alarms = g_array_new (FALSE, FALSE, sizeof (FbAlarmStatus));
  get (self)->events = fb_events_new ();
  get (self)->snapshots = fb_snapshots_new ();
  get (self)->peers = fb_peers_new ();
  get (self)->selection = g_array_new (FALSE, FALSE, sizeof (FbId));
  get (self)->watches = fb_watches_new (self);
  get (self)->calls = fb_calls_new (self);
}

/* ---- For views ---- */

const char *
fb_session_get_title (FbSession *self)
{
  return get (self)->title;
}

const char *
fb_session_get_place (FbSession *self)
{
  return get (self)->place;
}

const FbModel *
fb_session_get_model (FbSession *self)
{
  return get (self)->model;
}

const FbStatus *
fb_session_get_status (FbSession *self)
{
  return &get (self)->status;
}

const GArray *
fb_session_get_problems (FbSession *self)
{
  return get (self)->problems;
}

const GArray *
fb_session_get_alarms (FbSession *self)
{
  return get (self)->alarms;
}

const GPtrArray *
fb_session_get_snapshots (FbSession *self)
{
  return get (self)->snapshots;
}

const GPtrArray *
fb_session_get_events (FbSession *self)
{
  return get (self)->events;
}

const FbUser *
fb_session_get_user (FbSession *self)
{
  return get (self)->user;
}

const GError *
fb_session_get_outage (FbSession *self)
{
  return get (self)->outage;
}

const GPtrArray *
fb_session_get_peers (FbSession *self)
{
  return get (self)->peers;
}

static void
send_selection (FbSession *self)
{
  fb_calls_notify (get (self)->calls,
                   (FbRequest){ FB_REQUEST_SELECT, .selection = g_array_copy (get (self)->selection) });
}

void
fb_session_share_selection (FbSession *self, const FbId *ids, guint n_ids)
{
  GArray *selection = get (self)->selection;

  n_ids = MIN (n_ids, FB_MAX_SHARED_SELECTION);
  if (n_ids == selection->len && (n_ids == 0 || memcmp (ids, selection->data, n_ids * sizeof (FbId)) == 0))
    return;
  g_array_append_vals (g_array_set_size (selection, 0), ids, n_ids);
  send_selection (self);
}

guint
fb_session_get_period_ms (FbSession *self)
{
  return get (self)->period_ms;
}

void
fb_session_set_period_ms (FbSession *self, guint period_ms)
{
  get (self)->period_ms = CLAMP (period_ms, FB_LEAST_PERIOD_MS, FB_MOST_PERIOD_MS);
  fb_watches_subscribe (get (self)->watches);
}

FbWatch *
fb_session_watch (FbSession *self, FbWatchFunc changed, FbSampleFunc sample, gpointer user_data)
{
  return fb_watches_add (get (self)->watches, changed, sample, user_data);
}

FbReading
fb_session_read (FbSession *self, FbRef variable)
{
  return fb_watches_read (get (self)->watches, variable);
}

FbCalls *
fb_session_get_calls (FbSession *self)
{
  return get (self)->calls;
}

FbWatches *
fb_session_get_watches (FbSession *self)
{
  return get (self)->watches;
}

FbSeen
fb_session_get_seen (FbSession *self)
{
  return get (self)->seen;
}

/* ---- Messages ---- */

static void
take_edit (FbSession *self, const char *resolved)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (get (self)->model, resolved, &error);

  if (edit == NULL)
    {
      g_critical ("The replica refused an edit that the engine took: %s", error->message);
      return;
    }
  fb_edit_keep (edit);
  g_signal_emit (self, signals[MODEL_CHANGED], 0, fb_edit_get_changes (edit));
}

static void
take_events (FbSession *self, const GPtrArray *news)
{
  GPtrArray *events = get (self)->events;

  for (guint i = 0; i < news->len; i++)
    {
      if (events->len >= FB_SESSION_EVENTS)
        g_ptr_array_remove_index (events, 0);
      g_ptr_array_add (events, fb_event_copy (news->pdata[i]));
      g_signal_emit (self, signals[EVENT_LOGGED], 0, g_ptr_array_index (events, events->len - 1));
    }
}

static void
take_status (FbSession *self, const FbStatus *status)
{
  FbStatus old = get (self)->status;

  get (self)->status = *status;
  if (old.running != status->running || old.speed != status->speed || old.time_us != status->time_us ||
      old.target_us != status->target_us || old.overruns != status->overruns ||
      old.branch != status->branch || old.is_replaying != status->is_replaying ||
      old.can_undo != status->can_undo || old.can_redo != status->can_redo ||
      old.n_endings != status->n_endings)
    g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
take_problems (FbSession *self, GArray *problems)
{
  g_autoptr (GArray) old = get (self)->problems;
  gboolean is_same = old->len == problems->len;

  for (guint i = 0; is_same && i < old->len; i++)
    is_same =
        g_array_index (old, FbProblem, i).item == g_array_index (problems, FbProblem, i).item &&
        g_str_equal (g_array_index (old, FbProblem, i).text, g_array_index (problems, FbProblem, i).text);
  get (self)->problems = g_array_ref (is_same ? old : problems);
  if (!is_same)
    g_signal_emit (self, signals[PROBLEMS_CHANGED], 0);
}

static void
take_alarms (FbSession *self, GArray *alarms)
{
  g_autoptr (GArray) old = get (self)->alarms;
  gboolean is_same = old->len == alarms->len;

  for (guint i = 0; is_same && i < old->len; i++)
    {
      const FbAlarmStatus *a = &g_array_index (old, FbAlarmStatus, i),
                          *b = &g_array_index (alarms, FbAlarmStatus, i);

      is_same = a->id == b->id && a->state == b->state && a->since_us == b->since_us &&
                a->shelved_until_us == b->shelved_until_us;
    }
  get (self)->alarms = g_array_ref (is_same ? old : alarms);
  if (!is_same)
    g_signal_emit (self, signals[ALARMS_CHANGED], 0);
}

static void
take_list (FbSession *self, GPtrArray **own, GPtrArray *list, int signal)
{
  g_autoptr (GPtrArray) old = *own;

  *own = g_ptr_array_ref (list);
  g_signal_emit (self, signals[signal], 0);
}

static void
forget_peers (FbSession *self)
{
  g_autoptr (GPtrArray) none = fb_peers_new ();

  if (get (self)->peers->len > 0)
    take_list (self, &get (self)->peers, none, PEERS_CHANGED);
}

static void
take_libraries (FbSession *self, FbLibrarySet *libraries)
{
  gboolean had_any = fb_model_get_libraries (get (self)->model)->libraries->len > 0;

  fb_model_set_libraries (get (self)->model, libraries);
  if (had_any || libraries->libraries->len > 0)
    g_signal_emit (self, signals[LIBRARIES_CHANGED], 0);
}

static void
forget_libraries (FbSession *self)
{
  FbLibrarySet *none = fb_library_set_new (0);

  fb_library_set_finish (none);
  take_libraries (self, none);
}

/* By one edit, so that views learn just what differs. */
static void
catch_up (FbSession *self, const char *script)
{
  const FbModel *model = get (self)->model;
  g_autofree char *own = fb_print_model (model);
  g_autoptr (GString) text = g_string_new (NULL);

  if (g_str_equal (own, script))
    return;
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    g_string_append_printf (text, "drop %u\n", item->id);
  take_edit (self, g_string_append (text, script)->str);
}

/* All but its model. */
static void
take_welcome (FbSession *self, FbMessage *welcome)
{
  FbSessionPrivate *priv = get (self);

  g_free (priv->title);
  priv->title = g_steal_pointer (&welcome->title);
  g_clear_pointer (&priv->user, fb_user_unref);
  priv->user = g_steal_pointer (&welcome->user);
  priv->seen = welcome->seen;
  priv->status = welcome->status;
  g_ptr_array_set_size (priv->events, 0);
  g_ptr_array_extend (priv->events, welcome->events, (GCopyFunc) (GCallback) fb_event_copy, NULL);
  g_clear_error (&priv->outage);

  fb_watches_subscribe (priv->watches);
  if (priv->selection->len > 0)
    send_selection (self);
  forget_peers (self);
  forget_libraries (self);
  take_list (self, &priv->snapshots, welcome->snapshots, SNAPSHOTS_CHANGED);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
take_loss (FbSession *self, FbMessage *message)
{
  FbSessionPrivate *priv = get (self);

  g_clear_error (&priv->outage);
  priv->outage = g_steal_pointer (&message->error);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
  fb_watches_mark_stale (priv->watches);
  forget_peers (self);
  fb_calls_abandon (priv->calls);
}

static void
take (FbSession *self, FbMessage *message)
{
  FbSessionPrivate *priv = get (self);

  switch (message->kind)
    {
    case FB_MESSAGE_WELCOME:
      catch_up (self, message->text);
      take_welcome (self, message);
      g_signal_emit (self, signals[REJOINED], 0);
      break;
    case FB_MESSAGE_EDIT:
      priv->seen = message->seen;
      take_edit (self, message->text);
      break;
    case FB_MESSAGE_EVENTS:
      take_events (self, message->events);
      break;
    case FB_MESSAGE_SNAPSHOTS:
      take_list (self, &priv->snapshots, message->snapshots, SNAPSHOTS_CHANGED);
      break;
    case FB_MESSAGE_PEERS:
      take_list (self, &priv->peers, message->peers, PEERS_CHANGED);
      break;
    case FB_MESSAGE_STATE:
      take_status (self, &message->status);
      take_problems (self, message->problems);
      take_alarms (self, message->alarms);
      fb_watches_take (priv->watches, &message->values);
      break;
    case FB_MESSAGE_PROGRESS:
    case FB_MESSAGE_ANSWER:
      fb_calls_take (priv->calls, message);
      break;
    case FB_MESSAGE_LIBRARIES:
      take_libraries (self, fb_library_set_unpack (message->variant));
      break;
    case FB_MESSAGE_LOST:
      take_loss (self, message);
      break;
    }
}

/* ---- The first welcome, whose model is read on another thread ---- */

void
fb_session_begin (FbSession *self, const char *place, guint period_ms, GTask *task)
{
  get (self)->place = g_strdup (place);
  get (self)->period_ms = period_ms;
  get (self)->opening = task;
}

static void
end_opening (FbSession *self, GError *error)
{
  g_autoptr (GTask) task = g_steal_pointer (&get (self)->opening);

  if (error == NULL)
    g_task_return_pointer (task, self, g_object_unref);
  else
    {
      g_task_return_error (task, error);
      g_object_unref (self);
    }
}

static void
read_model (GTask *task, gpointer source, gpointer script, GCancellable *cancellable)
{
  g_autoptr (FbModel) model = fb_model_new ();
  GError *error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (model, script, &error);

  if (edit == NULL)
    g_task_return_error (task, error);
  else
    {
      fb_edit_keep (edit);
      g_clear_pointer (&edit, fb_edit_free);
      g_task_return_pointer (task, g_steal_pointer (&model), (GDestroyNotify) fb_model_free);
    }
}

static void
on_model_read (GObject *source, GAsyncResult *result, gpointer data)
{
  FbSession *self = data;
  g_autoptr (FbMessage) welcome = g_queue_pop_head (&get (self)->held);
  GError *error = NULL;

  get (self)->model = g_task_propagate_pointer (G_TASK (result), &error);
  if (error == NULL)
    take_welcome (self, welcome);
  for (FbMessage *next; error == NULL && (next = g_queue_pop_head (&get (self)->held));
       fb_message_free (next))
    take (self, next);
  end_opening (self, error);
}

void
fb_session_take_message (FbMessage *message, gpointer data)
{
  g_autoptr (FbSession) self = g_object_ref (data);
  g_autoptr (FbMessage) owned = message;
  FbSessionPrivate *priv = get (self);

  if (priv->model != NULL)
    take (self, message);
  else if (priv->held.length > 0)
    g_queue_push_tail (&priv->held, g_steal_pointer (&owned));
  else if (priv->opening != NULL && message->kind == FB_MESSAGE_LOST)
    end_opening (self, g_steal_pointer (&message->error));
  else if (priv->opening != NULL && message->kind == FB_MESSAGE_WELCOME)
    {
      g_autoptr (GTask) task = g_task_new (NULL, NULL, on_model_read, self);

      g_queue_push_tail (&priv->held, g_steal_pointer (&owned));
      g_task_set_task_data (task, message->text, NULL);
      g_task_run_in_thread (task, read_model);
    }
}
