#include "engine/session/fb-outbox.h"

#define MAX_WAITING_STATES 4

/* Reference counted, since messages may outlive the session. */
struct FbOutbox
{
  FbSession *session; /* only its own thread uses this */
  GMainContext *context;
  int n_waiting_states;
};

/* One of its parts is filled in. */
typedef struct
{
  FbOutbox *outbox;

  char *resolved;
  FbEvent *event;
  GPtrArray *snapshots;

  FbStatus status;
  GArray *problems, *alarms;
  FbValues values;

  GTask *task;
  GVariant *progress;
  gpointer output;
  GDestroyNotify free_output;
  GError *error;
} Message;

FbOutbox *
fb_outbox_new (FbSession *session)
{
  FbOutbox *self = g_atomic_rc_box_new0 (FbOutbox);

  self->session = session;
  self->context = g_main_context_ref_thread_default ();
  return self;
}

static void
clear_outbox (gpointer data)
{
  g_main_context_unref (((FbOutbox *) data)->context);
}

void
fb_outbox_free (FbOutbox *self)
{
  self->session = NULL;
  g_atomic_rc_box_release_full (self, clear_outbox);
}

static void
message_free (gpointer data)
{
  Message *message = data;

  if (message->problems != NULL)
    {
      g_atomic_int_add (&message->outbox->n_waiting_states, -1);
      g_array_unref (message->problems);
      g_array_unref (message->alarms);
      g_array_unref (message->values.watched);
      g_array_unref (message->values.readings);
      g_array_unref (message->values.sampled);
      g_array_unref (message->values.row_times);
      g_array_unref (message->values.rows);
    }
  g_free (message->resolved);
  g_clear_pointer (&message->snapshots, g_ptr_array_unref);
  g_clear_pointer (&message->progress, g_variant_unref);
  g_clear_pointer (&message->event, fb_event_free);
  if (message->output != NULL)
    message->free_output (message->output);
  g_clear_error (&message->error);
  g_clear_object (&message->task);
  g_atomic_rc_box_release_full (message->outbox, clear_outbox);
  g_free (message);
}

static gboolean
deliver (gpointer data)
{
  Message *message = data;
  g_autoptr (FbSession) session = NULL;

  if (!g_set_object (&session, message->outbox->session))
    return G_SOURCE_REMOVE;

  if (message->resolved != NULL)
    fb_session_take_edit (session, message->resolved);
  else if (message->event != NULL)
    fb_session_take_event (session, message->event);
  else if (message->snapshots != NULL)
    fb_session_take_snapshots (session, message->snapshots);
  else if (message->progress != NULL)
    fb_session_take_progress (message->task, message->progress);
  else if (message->problems != NULL)
    {
      fb_session_take_status (session, &message->status);
      fb_session_take_problems (session, message->problems);
      fb_session_take_alarms (session, message->alarms);
      fb_session_take_values (session, &message->values);
    }
  else if (message->error != NULL)
    g_task_return_error (message->task, g_steal_pointer (&message->error));
  else
    g_task_return_pointer (message->task, g_steal_pointer (&message->output), message->free_output);
  return G_SOURCE_REMOVE;
}

static void
send_message (FbOutbox *self, Message message)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  message.outbox = g_atomic_rc_box_acquire (self);
  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, deliver, g_memdup2 (&message, sizeof message), message_free);
  g_source_attach (source, self->context);
}

void
fb_outbox_send_edit (FbOutbox *self, const char *resolved)
{
  send_message (self, (Message){ .resolved = g_strdup (resolved) });
}

void
fb_outbox_send_event (FbOutbox *self, const FbEvent *event)
{
  send_message (self, (Message){ .event = fb_event_copy (event) });
}

void
fb_outbox_send_snapshots (FbOutbox *self, GPtrArray *snapshots)
{
  send_message (self, (Message){ .snapshots = snapshots });
}

void
fb_outbox_send_progress (FbOutbox *self, GTask *task, GVariant *progress)
{
  send_message (self, (Message){ .task = g_object_ref (task), .progress = g_variant_ref (progress) });
}

void
fb_outbox_send_state (FbOutbox *self, const FbStatus *status, GArray *problems, GArray *alarms,
                      const FbValues *values)
{
  g_atomic_int_inc (&self->n_waiting_states);
  send_message (self,
                (Message){ .status = *status, .problems = problems, .alarms = alarms, .values = *values });
}

void
fb_outbox_send_answer (FbOutbox *self, GTask *task, gpointer output, GDestroyNotify free_output,
                       GError *error)
{
  send_message (self,
                (Message){ .task = task, .output = output, .free_output = free_output, .error = error });
}

gboolean
fb_outbox_is_backed_up (FbOutbox *self)
{
  return g_atomic_int_get (&self->n_waiting_states) >= MAX_WAITING_STATES;
}
