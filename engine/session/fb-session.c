/* The part of a session that is the same wherever the engine is: the replica, and the calls. */
#include "engine/commands/fb-apply.h"
#include "engine/session/fb-session-history.h"
#include "engine/session/fb-session-private.h"
#include "engine/session/fb-watches.h"

typedef struct
{
  char *title, *place;
  FbModel *model;
  FbStatus status;
  GArray *problems, *alarms;
  GPtrArray *events, *snapshots;
  FbWatches *watches;
  GQueue waiting; /* of Call */
  guint n_unanswered;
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
  g_clear_pointer (&priv->model, fb_model_free);
  g_clear_pointer (&priv->events, g_ptr_array_unref);
  g_clear_pointer (&priv->snapshots, g_ptr_array_unref);
  g_array_unref (priv->problems);
  g_array_unref (priv->alarms);
  fb_watches_free (priv->watches);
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
}

static void
fb_session_init (FbSession *self)
{
  get (self)->problems = fb_problems_new ();
  get (self)->alarms = g_array_new (FALSE, FALSE, sizeof (FbAlarmStatus));
  get (self)->watches = fb_watches_new (self);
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

/* A call that has not gone to the engine yet. Its task keeps the session alive. */
typedef struct
{
  GTask *task;
  char *text;
  FbBuildFunc build;
  gpointer build_data;
  FbSubmitFlags flags;
  GFile *copy;
  gboolean closes;
} Call;

static void send_waiting (FbSession *self);

static void
on_answered (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  char *output = g_task_propagate_pointer (G_TASK (result), &error);

  get (FB_SESSION (object))->n_unanswered--;
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, output, g_free);
  send_waiting (FB_SESSION (object));
}

static void
send_call (FbSession *self, Call *call)
{
  FbSessionClass *klass = FB_SESSION_GET_CLASS (self);
  GTask *answer = g_task_new (self, NULL, on_answered, call->task);
  g_autoptr (GFile) copy = call->copy;
  g_autofree char *text = call->text;
  GError *error = NULL;

  get (self)->n_unanswered++;
  if (call->build != NULL)
    text = call->build (get (self)->model, call->build_data, &error);

  /* So that a watch made just before sees what the commands do. */
  fb_watches_flush (get (self)->watches);
  if (call->closes)
    klass->close (self, answer);
  else if (copy != NULL)
    klass->save_copy (self, copy, answer);
  else if (error == NULL)
    klass->submit (self, text != NULL ? text : "", call->flags, answer);
  else
    {
      g_task_return_error (answer, error);
      g_object_unref (answer);
    }
}

static void
send_waiting (FbSession *self)
{
  FbSessionPrivate *priv = get (self);

  for (const Call *next;
       (next = g_queue_peek_head (&priv->waiting)) && (next->build == NULL || priv->n_unanswered == 0);)
    {
      g_autofree Call *call = g_queue_pop_head (&priv->waiting);

      send_call (self, call);
    }
}

static void
add_call (FbSession *self, Call call, GAsyncReadyCallback callback, gpointer user_data)
{
  /* What waits may be waiting for an `advance`, which these are meant to stop. */
  gboolean is_urgent = call.closes || (call.text != NULL && fb_text_interrupts (call.text));

  if (is_urgent && get (self)->waiting.length > 0)
    send_call (self, &(Call){ g_task_new (self, NULL, NULL, NULL), g_strdup ("freeze") });
  call.task = g_task_new (self, NULL, callback, user_data);
  g_queue_push_tail (&get (self)->waiting, g_memdup2 (&call, sizeof call));
  send_waiting (self);
}

gboolean
fb_text_interrupts (const char *text)
{
  return g_ascii_strncasecmp (text, "freeze", strlen ("freeze")) == 0;
}

void
fb_session_submit (FbSession *self, const char *text, FbSubmitFlags flags, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && text != NULL);

  add_call (self, (Call){ .text = g_strdup (text), .flags = flags }, callback, user_data);
}

void
fb_session_submit_built (FbSession *self, FbBuildFunc build, FbSubmitFlags flags,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && build != NULL);

  add_call (self, (Call){ .build = build, .build_data = user_data, .flags = flags }, callback, user_data);
}

gboolean
fb_session_submit_finish (FbSession *self, GAsyncResult *result, char **output, GError **error)
{
  gboolean was_refused = g_task_had_error (G_TASK (result));
  g_autofree char *rows = g_task_propagate_pointer (G_TASK (result), error);

  if (output != NULL)
    *output = g_steal_pointer (&rows);
  return !was_refused;
}

void
fb_session_save_copy (FbSession *self, GFile *file, GAsyncReadyCallback callback, gpointer user_data)
{
  add_call (self, (Call){ .copy = g_object_ref (file) }, callback, user_data);
}

gboolean
fb_session_save_copy_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return fb_session_submit_finish (self, result, NULL, error);
}

void
fb_session_close (FbSession *self, GAsyncReadyCallback callback, gpointer user_data)
{
  add_call (self, (Call){ .closes = TRUE }, callback, user_data);
}

gboolean
fb_session_close_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return fb_session_submit_finish (self, result, NULL, error);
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

void
fb_session_read_past (FbSession *self, const FbRef *variables, guint n_variables, const FbPastQuery *query,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && n_variables <= FB_MAX_PAST_VARIABLES);

  /* So that live samples begin before the answer ends. */
  fb_watches_flush (get (self)->watches);
  FB_SESSION_GET_CLASS (self)->read_past (self, fb_past_new (variables, n_variables), query,
                                          g_task_new (self, cancellable, callback, user_data));
}

FbPast *
fb_session_read_past_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
fb_session_find_events (FbSession *self, const FbEventFilter *filter, guint limit, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  FB_SESSION_GET_CLASS (self)->find_events (self, fb_event_filter_copy (filter), limit,
                                            g_task_new (self, cancellable, callback, user_data));
}

GPtrArray *
fb_session_find_events_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* ---- For implementations ---- */

static void
clear_problem (gpointer problem)
{
  g_free (((FbProblem *) problem)->text);
}

GArray *
fb_problems_new (void)
{
  GArray *problems = g_array_new (FALSE, FALSE, sizeof (FbProblem));

  g_array_set_clear_func (problems, clear_problem);
  return problems;
}

void
fb_session_begin (FbSession *self, const char *title, const char *place, FbModel *model, GPtrArray *events,
                  GPtrArray *snapshots, const FbStatus *status)
{
  FbSessionPrivate *priv = get (self);

  priv->title = g_strdup (title);
  priv->place = g_strdup (place);
  priv->model = model;
  priv->events = events;
  priv->snapshots = snapshots;
  priv->status = *status;
}

void
fb_session_take_edit (FbSession *self, const char *resolved)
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

void
fb_session_take_event (FbSession *self, const FbEvent *event)
{
  GPtrArray *events = get (self)->events;

  if (events->len == FB_SESSION_EVENTS)
    g_ptr_array_remove_index (events, 0);
  g_ptr_array_add (events, fb_event_copy (event));
  g_signal_emit (self, signals[EVENT_LOGGED], 0, g_ptr_array_index (events, events->len - 1));
}

void
fb_session_take_status (FbSession *self, const FbStatus *status)
{
  FbStatus old = get (self)->status;

  get (self)->status = *status;
  if (old.running != status->running || old.speed != status->speed || old.time_us != status->time_us ||
      old.target_us != status->target_us || old.overruns != status->overruns ||
      old.branch != status->branch || old.is_replaying != status->is_replaying ||
      old.can_undo != status->can_undo || old.can_redo != status->can_redo)
    g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
fb_session_take_problems (FbSession *self, GArray *problems)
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

void
fb_session_take_alarms (FbSession *self, GArray *alarms)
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

void
fb_session_take_snapshots (FbSession *self, GPtrArray *snapshots)
{
  g_autoptr (GPtrArray) old = get (self)->snapshots;

  get (self)->snapshots = g_ptr_array_ref (snapshots);
  g_signal_emit (self, signals[SNAPSHOTS_CHANGED], 0);
}

void
fb_session_take_values (FbSession *self, const FbValues *values)
{
  fb_watches_take (get (self)->watches, values);
}
