/* A session's requests: the order in which they go, and which answer is whose. */
#include "engine/session/fb-session-history.h"
#include "engine/session/fb-session-questions.h"
#include "engine/session/fb-session-study.h"
#include "engine/session/fb-watches.h"

#include <glib/gi18n-lib.h>

/* Each of its tasks keeps the session alive. */
struct FbCalls
{
  FbSession *session;
  guint last_serial;
  GTree *pending; /* of Pending, by serial */
  GQueue waiting; /* of Call */
  guint n_unanswered_calls;
  int n_put_off;
  gboolean is_closing;
};

/* A request that has gone. */
typedef struct
{
  FbCalls *owner;
  guint serial;
  FbRequestKind kind;
  GTask *task;
  gulong cancelling;
  FbProgressFunc progress;
  gpointer user_data;
  guint n_variables;
} Pending;

/* A command, or the like, that has not gone yet. */
typedef struct
{
  FbRequest fields;
  GTask *task;
  FbBuildFunc build;
  gpointer build_data;
  GError *error;
} Call;

static int
compare_serials (gconstpointer a, gconstpointer b)
{
  return (a > b) - (a < b);
}

FbCalls *
fb_calls_new (FbSession *session)
{
  return g_memdup2 (&(FbCalls){ session, .pending = g_tree_new (compare_serials) }, sizeof (FbCalls));
}

void
fb_calls_free (FbCalls *self)
{
  g_tree_unref (self->pending);
  g_free (self);
}

/* ---- Requests and their answers ---- */

static void
send_request (FbCalls *self, FbRequest fields)
{
  FbRequest *request = fb_request_new (fields);

  if (fb_session_get_outage (self->session) == NULL)
    FB_SESSION_GET_CLASS (self->session)->send (self->session, request);
  else
    fb_request_free (request);
}

void
fb_calls_notify (FbCalls *self, FbRequest fields)
{
  fields.serial = ++self->last_serial;
  send_request (self, fields);
}

static void
send_cancel (GCancellable *cancellable, Pending *pending)
{
  send_request (pending->owner, (FbRequest){ FB_REQUEST_CANCEL, pending->serial });
}

/* Returns: (transfer full). */
static GTask *
end_pending (Pending *pending)
{
  GTask *task = pending->task;

  g_tree_remove (pending->owner->pending, GUINT_TO_POINTER (pending->serial));
  g_cancellable_disconnect (g_task_get_cancellable (task), pending->cancelling);
  g_free (pending);
  return task;
}

void
fb_calls_ask (FbCalls *self, FbRequest fields, GTask *task, FbProgressFunc progress, gpointer user_data)
{
  Pending *pending = g_new (Pending, 1);

  fields.serial = ++self->last_serial;
  if (fields.seen.plant == 0)
    fields.seen = fb_session_get_seen (self->session);
  *pending = (Pending){ self, fields.serial, fields.kind, task, 0, progress, user_data };
  pending->n_variables = fields.variables != NULL ? fields.variables->len : 0;
  g_tree_insert (self->pending, GUINT_TO_POINTER (fields.serial), pending);

  if (fields.kind == FB_REQUEST_CLOSE)
    FB_SESSION_GET_CLASS (self->session)->send (self->session, fb_request_new (fields));
  else if (fb_session_get_outage (self->session) != NULL)
    {
      fb_request_free (fb_request_new (fields));
      g_task_return_new_error (end_pending (pending), FB_ERROR, FB_ERROR_OFFLINE,
                               _ ("There is no connection to the server, so nothing was done."));
      g_object_unref (task);
    }
  else
    {
      send_request (self, fields);
      if (self->is_closing && fields.kind == FB_REQUEST_SUBMIT)
        send_cancel (NULL, pending);
      if (g_task_get_cancellable (task) != NULL)
        pending->cancelling =
            g_cancellable_connect (g_task_get_cancellable (task), G_CALLBACK (send_cancel), pending, NULL);
    }
}

static gboolean
has_what_was_asked (const Pending *pending, const FbMessage *answer)
{
  if (pending->kind == FB_REQUEST_READ_PAST)
    return answer->past != NULL && answer->past->n_traces == pending->n_variables;
  if (pending->kind == FB_REQUEST_FIND_EVENTS)
    return answer->events != NULL;
  return answer->variant != NULL ||
         (pending->kind != FB_REQUEST_QUESTION && pending->kind != FB_REQUEST_STUDY);
}

static void
finish (Pending *pending, FbMessage *answer)
{
  FbRequestKind kind = pending->kind;
  gboolean is_whole = has_what_was_asked (pending, answer);
  g_autoptr (GTask) task = end_pending (pending);

  if (answer->error == NULL && !is_whole)
    g_set_error (&answer->error, FB_ERROR, FB_ERROR_DAMAGED,
                 _ ("The other end sent something that is not in the protocol."));
  if (answer->error != NULL && answer->of_several)
    g_prefix_error (&answer->error, _ ("Line %d: "), answer->line);
  if (answer->error != NULL)
    g_task_return_error (task, g_steal_pointer (&answer->error));
  else if (kind == FB_REQUEST_READ_PAST)
    g_task_return_pointer (task, g_steal_pointer (&answer->past), (GDestroyNotify) fb_past_free);
  else if (kind == FB_REQUEST_FIND_EVENTS)
    g_task_return_pointer (task, g_steal_pointer (&answer->events), (GDestroyNotify) g_ptr_array_unref);
  else if (kind == FB_REQUEST_QUESTION || kind == FB_REQUEST_STUDY)
    g_task_return_pointer (task, g_steal_pointer (&answer->variant), (GDestroyNotify) g_variant_unref);
  else
    g_task_return_pointer (task, g_strdup (answer->text), g_free);
}

/* A server goes on with its studies, but their answers will not come. */
static void
cancel_before (FbCalls *self, guint serial)
{
  for (GTreeNode *first;
       (first = g_tree_node_first (self->pending)) && GPOINTER_TO_UINT (g_tree_node_key (first)) < serial;)
    finish (g_tree_node_value (first),
            &(FbMessage){ .error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED,
                                                        _ ("The project is closed.")) });
}

void
fb_calls_take (FbCalls *self, FbMessage *message)
{
  Pending *pending = g_tree_lookup (self->pending, GUINT_TO_POINTER (message->serial));

  if (pending == NULL)
    return;
  if (pending->kind == FB_REQUEST_CLOSE)
    cancel_before (self, pending->serial);
  if (message->kind == FB_MESSAGE_ANSWER)
    finish (pending, message);
  else if (pending->progress != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (pending->task)))
    pending->progress (message->variant, pending->user_data);
}

static gboolean
list_pending (gpointer serial, gpointer pending, gpointer list)
{
  if (((Pending *) pending)->kind != FB_REQUEST_CLOSE)
    g_ptr_array_add (list, pending);
  return FALSE;
}

void
fb_calls_abandon (FbCalls *self)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new ();

  g_tree_foreach (self->pending, list_pending, list);
  for (guint i = 0; i < list->len; i++)
    {
      Pending *pending = list->pdata[i];
      const char *text =
          pending->kind == FB_REQUEST_SUBMIT
              ? _ ("The connection was lost before the server answered. The command is not sent "
                   "again; the log will show whether it was carried out.")
              : _ ("The connection was lost before the server answered.");

      finish (pending, &(FbMessage){ .error = g_error_new_literal (FB_ERROR, FB_ERROR_OFFLINE, text) });
    }
}

void
fb_calls_put_off (FbCalls *self, int n_more)
{
  self->n_put_off += n_more;
}

static gboolean
find_brief (gpointer serial, gpointer pending, gpointer is_found)
{
  return *(gboolean *) is_found = ((Pending *) pending)->kind != FB_REQUEST_STUDY;
}

gboolean
fb_session_is_waiting (FbSession *self)
{
  FbCalls *calls = fb_session_get_calls (self);
  gboolean is_asking = FALSE;

  g_tree_foreach (calls->pending, find_brief, &is_asking);
  return calls->n_unanswered_calls > 0 ||
         (!fb_session_get_status (self)->running && (is_asking || calls->n_put_off > 0));
}

/* ---- Commands, which may have to wait for those before them ---- */

static void send_waiting (FbCalls *self);

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  FbCalls *self = fb_session_get_calls (FB_SESSION (session));
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  char *output = g_task_propagate_pointer (G_TASK (result), &error);

  self->n_unanswered_calls--;
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, output, g_free);
  send_waiting (self);
}

static void
send_call (FbCalls *self, Call *call)
{
  g_autoptr (GTask) answer = g_task_new (self->session, NULL, on_answered, call->task);

  self->n_unanswered_calls++;
  if (call->build != NULL)
    {
      call->fields.text = call->build (fb_session_get_model (self->session), call->build_data, &call->error);
      call->fields.seen.revision = fb_session_get_seen (self->session).revision;
    }
  if (call->error != NULL)
    {
      g_free (call->fields.text);
      g_task_return_error (answer, call->error);
      return;
    }
  if (call->fields.text == NULL)
    call->fields.text = g_strdup ("");

  /* So that a watch made just before sees what the commands do. */
  fb_watches_flush (fb_session_get_watches (self->session));
  fb_calls_ask (self, call->fields, g_steal_pointer (&answer), NULL, NULL);
}

static gboolean
may_go (const FbCalls *self, const Call *call)
{
  return self->n_unanswered_calls == 0 || (call->build == NULL && call->fields.kind != FB_REQUEST_CLOSE);
}

static void
send_waiting (FbCalls *self)
{
  while (self->waiting.length > 0 && may_go (self, g_queue_peek_head (&self->waiting)))
    {
      g_autofree Call *call = g_queue_pop_head (&self->waiting);

      send_call (self, call);
    }
}

static void
add_call (FbSession *session, Call call, GAsyncReadyCallback callback, gpointer user_data)
{
  FbCalls *self = fb_session_get_calls (session);

  /* While it waits, the station may be moved to another plant, or others' edits may come. */
  call.fields.seen = fb_session_get_seen (session);
  call.task = g_task_new (session, NULL, callback, user_data);
  g_queue_push_tail (&self->waiting, g_memdup2 (&call, sizeof call));
  send_waiting (self);
}

void
fb_session_submit (FbSession *self, const char *text, FbSubmitFlags flags, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && text != NULL);

  /* What waits may be waiting for an `advance`, which this is meant to stop. */
  if (fb_text_interrupts (text) && fb_session_get_calls (self)->waiting.length > 0)
    send_call (fb_session_get_calls (self), &(Call){ { FB_REQUEST_SUBMIT, .text = g_strdup ("freeze") },
                                                     g_task_new (self, NULL, NULL, NULL) });
  add_call (self, (Call){ { FB_REQUEST_SUBMIT, .text = g_strdup (text), .flags = flags } }, callback,
            user_data);
}

void
fb_session_submit_built (FbSession *self, FbBuildFunc build, FbSubmitFlags flags,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && build != NULL);

  add_call (self, (Call){ { FB_REQUEST_SUBMIT, .flags = flags }, .build = build, .build_data = user_data },
            callback, user_data);
}

gboolean
fb_session_is_submitting (FbSession *self)
{
  return fb_session_get_calls (self)->n_unanswered_calls > 0;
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
  Call call = { { FB_REQUEST_SAVE_COPY } };

  call.fields.text = g_strdup (fb_session_require_path (file, &call.error));
  add_call (self, call, callback, user_data);
}

gboolean
fb_session_save_copy_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return fb_session_submit_finish (self, result, NULL, error);
}

const char *
fb_session_require_path (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *name = path == NULL ? g_file_get_parse_name (file) : NULL;

  if (path == NULL)
    g_set_error (error, FB_ERROR, FB_ERROR_STORAGE, _ ("“%s” is not on this computer. Use a folder that is."),
                 name);
  return path;
}

static gboolean
stop_advance (gpointer serial, gpointer pending, gpointer unused)
{
  if (((Pending *) pending)->kind == FB_REQUEST_SUBMIT)
    send_cancel (NULL, pending);
  return FALSE;
}

void
fb_session_close (FbSession *self, GAsyncReadyCallback callback, gpointer user_data)
{
  fb_session_get_calls (self)->is_closing = TRUE;
  g_tree_foreach (fb_session_get_calls (self)->pending, stop_advance, NULL);
  add_call (self, (Call){ { FB_REQUEST_CLOSE } }, callback, user_data);
}

gboolean
fb_session_close_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return fb_session_submit_finish (self, result, NULL, error);
}

/* ---- Calls that go at once ---- */

void
fb_session_read_past (FbSession *self, const FbRef *variables, guint n_variables, const FbPastQuery *query,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (FB_IS_SESSION (self) && n_variables <= FB_MAX_PAST_VARIABLES);

  /* So that live samples begin before the answer ends. */
  fb_watches_flush (fb_session_get_watches (self));
  fb_calls_ask (fb_session_get_calls (self),
                (FbRequest){ FB_REQUEST_READ_PAST, .query = *query,
                             .variables = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FbRef)),
                                                               variables, n_variables) },
                g_task_new (self, cancellable, callback, user_data), NULL, NULL);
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
  fb_calls_ask (
      fb_session_get_calls (self),
      (FbRequest){ FB_REQUEST_FIND_EVENTS, .filter = fb_event_filter_copy (filter), .limit = limit },
      g_task_new (self, cancellable, callback, user_data), NULL, NULL);
}

GPtrArray *
fb_session_find_events_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
fb_session_study (FbSession *self, const char *kind, GVariant *request, GCancellable *cancellable,
                  FbProgressFunc progress, GAsyncReadyCallback callback, gpointer user_data)
{
  fb_calls_ask (
      fb_session_get_calls (self),
      (FbRequest){ FB_REQUEST_STUDY, .text = g_strdup (kind), .variant = g_variant_ref_sink (request) },
      g_task_new (self, cancellable, callback, user_data), progress, user_data);
}

GVariant *
fb_session_study_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
