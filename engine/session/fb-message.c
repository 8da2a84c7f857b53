#include "engine/session/fb-message.h"

FbRequest *
fb_request_new (FbRequest fields)
{
  return g_memdup2 (&fields, sizeof fields);
}

void
fb_request_free (FbRequest *self)
{
  g_free (self->text);
  g_clear_pointer (&self->variables, g_array_unref);
  g_clear_pointer (&self->sampled, g_array_unref);
  g_clear_pointer (&self->selection, g_array_unref);
  g_clear_pointer (&self->filter, fb_event_filter_free);
  g_clear_pointer (&self->variant, g_variant_unref);
  g_clear_object (&self->cancellable);
  g_free (self);
}

gboolean
fb_request_is_answered (const FbRequest *self)
{
  return self->kind != FB_REQUEST_SUBSCRIBE && self->kind != FB_REQUEST_SELECT &&
         self->kind != FB_REQUEST_CANCEL;
}

gboolean
fb_text_interrupts (const char *text)
{
  return g_ascii_strncasecmp (text, "freeze", strlen ("freeze")) == 0;
}

FbMessage *
fb_message_new (FbMessage fields)
{
  return g_memdup2 (&fields, sizeof fields);
}

void
fb_message_free (FbMessage *self)
{
  GArray *arrays[] = { self->problems,        self->alarms,         self->values.watched,
                       self->values.readings, self->values.sampled, self->values.row_times,
                       self->values.rows };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_clear_pointer (&arrays[i], g_array_unref);
  g_free (self->title);
  g_clear_pointer (&self->user, fb_user_unref);
  g_clear_pointer (&self->text, g_ref_string_release);
  g_clear_pointer (&self->events, g_ptr_array_unref);
  g_clear_pointer (&self->snapshots, g_ptr_array_unref);
  g_clear_pointer (&self->peers, g_ptr_array_unref);
  g_clear_pointer (&self->variant, g_variant_unref);
  g_clear_pointer (&self->past, fb_past_free);
  g_clear_error (&self->error);
  g_free (self);
}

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

GPtrArray *
fb_events_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
}

static void
peer_free (gpointer data)
{
  FbPeer *peer = data;

  fb_user_unref (peer->user);
  g_array_unref (peer->selection);
  g_free (peer);
}

GPtrArray *
fb_peers_new (void)
{
  return g_ptr_array_new_with_free_func (peer_free);
}

void
fb_peers_add (GPtrArray *peers, const FbUser *user, GArray *selection)
{
  g_ptr_array_add (peers,
                   g_memdup2 (&(FbPeer){ fb_user_ref (user), g_array_ref (selection) }, sizeof (FbPeer)));
}
