#include "engine/session/fb-outbox.h"

#define MAX_WAITING_STATES 4

struct FbOutbox
{
  FbMessageFunc func; /* only its own thread uses this */
  gpointer user_data;
  GMainContext *context;
  int is_closed, is_stalled, n_waiting_states;
};

typedef struct
{
  FbOutbox *outbox;
  FbMessage *message;
} Letter;

FbOutbox *
fb_outbox_new (FbMessageFunc func, gpointer user_data)
{
  FbOutbox *self = g_atomic_rc_box_new (FbOutbox);

  *self = (FbOutbox){ func, user_data, g_main_context_ref_thread_default () };
  return self;
}

void
fb_outbox_close (FbOutbox *self)
{
  g_atomic_int_set (&self->is_closed, TRUE);
  fb_outbox_unref (self);
}

FbOutbox *
fb_outbox_ref (FbOutbox *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_outbox (gpointer data)
{
  g_main_context_unref (((FbOutbox *) data)->context);
}

void
fb_outbox_unref (FbOutbox *self)
{
  g_atomic_rc_box_release_full (self, clear_outbox);
}

static void
letter_free (gpointer data)
{
  Letter *letter = data;

  g_clear_pointer (&letter->message, fb_message_free);
  fb_outbox_unref (letter->outbox);
  g_free (letter);
}

static gboolean
deliver (gpointer data)
{
  Letter *letter = data;
  FbOutbox *self = letter->outbox;

  if (letter->message->kind == FB_MESSAGE_STATE)
    g_atomic_int_add (&self->n_waiting_states, -1);
  if (!g_atomic_int_get (&self->is_closed))
    self->func (g_steal_pointer (&letter->message), self->user_data);
  return G_SOURCE_REMOVE;
}

void
fb_outbox_send (FbOutbox *self, FbMessage *message)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  if (message->kind == FB_MESSAGE_STATE)
    g_atomic_int_inc (&self->n_waiting_states);
  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (
      source, deliver, g_memdup2 (&(Letter){ fb_outbox_ref (self), message }, sizeof (Letter)), letter_free);

  /* Nobody may be left to run the context. */
  if (!g_atomic_int_get (&self->is_closed))
    g_source_attach (source, self->context);
}

void
fb_outbox_answer (FbOutbox *self, guint serial, FbMessage fields)
{
  fields.kind = FB_MESSAGE_ANSWER;
  fields.serial = serial;
  fb_outbox_send (self, fb_message_new (fields));
}

void
fb_outbox_set_stalled (FbOutbox *self, gboolean is_stalled)
{
  g_atomic_int_set (&self->is_stalled, is_stalled);
}

gboolean
fb_outbox_is_backed_up (FbOutbox *self)
{
  return g_atomic_int_get (&self->is_stalled) ||
         g_atomic_int_get (&self->n_waiting_states) >= MAX_WAITING_STATES;
}
