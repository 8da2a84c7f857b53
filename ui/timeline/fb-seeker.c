#include "ui/timeline/fb-seeker.h"

struct FbSeeker
{
  FbSession *session; /* NULL once freed, until the command under way is answered */
  FbSeekerFunc func;
  gpointer user_data;

  GQueue waiting; /* of text */
  gboolean is_busy;
  gint64 wanted_us; /* of the last command, if that is a seek and not yet answered; else -1 */
};

FbSeeker *
fb_seeker_new (FbSession *session, FbSeekerFunc func, gpointer user_data)
{
  FbSeeker *self = g_new (FbSeeker, 1);

  *self = (FbSeeker){ g_object_ref (session), func, user_data, G_QUEUE_INIT, FALSE, -1 };
  return self;
}

void
fb_seeker_free (FbSeeker *self)
{
  g_queue_clear_full (&self->waiting, g_free);
  g_clear_object (&self->session);
  if (!self->is_busy)
    g_free (self);
}

static void send_next (FbSeeker *self);

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  FbSeeker *self = data;
  g_autoptr (GError) error = NULL;

  if (self->session == NULL)
    {
      g_free (self);
      return;
    }

  /* What follows a refused command counted on it. */
  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    g_queue_clear_full (&self->waiting, g_free);
  send_next (self);
  self->func (error != NULL ? error->message : NULL, self->user_data);
}

static void
send_next (FbSeeker *self)
{
  g_autofree char *text = g_queue_pop_head (&self->waiting);

  self->is_busy = text != NULL;
  if (self->is_busy)
    fb_session_submit (self->session, text, FB_SUBMIT_NONE, on_answered, self);
  else
    self->wanted_us = -1;
}

static void
add (FbSeeker *self, char *text, gint64 wanted_us)
{
  if (wanted_us >= 0 && self->wanted_us >= 0)
    g_free (g_queue_pop_tail (&self->waiting));
  g_queue_push_tail (&self->waiting, text);
  self->wanted_us = wanted_us;
  if (!self->is_busy)
    send_next (self);
}

void
fb_seeker_seek (FbSeeker *self, guint branch, gint64 time_us)
{
  add (self, g_strdup_printf ("seek %" G_GINT64_FORMAT "us branch=%u", time_us, branch), time_us);
}

void
fb_seeker_send (FbSeeker *self, const char *text)
{
  add (self, g_strdup (text), -1);
}

gint64
fb_seeker_get_time_us (const FbSeeker *self)
{
  return self->wanted_us >= 0 ? self->wanted_us : fb_session_get_status (self->session)->time_us;
}

gboolean
fb_seeker_is_busy (const FbSeeker *self)
{
  return self->is_busy;
}
