#include "engine/session/fb-site.h"

#include "engine/session/fb-worker.h"

struct FbSite
{
  char *path;
  FbWorker *worker;
};

struct FbVisit
{
  FbSite *site;
  FbMessageFunc func;
  gpointer user_data;
  FbOutbox *outbox;
  FbSeat *seat;
  GHashTable *cancellables; /* by serial; each is cancelled when it leaves */
  guint n_unanswered;
};

FbSite *
fb_site_open (const char *path, GError **error)
{
  FbWorker *worker = fb_worker_open (path, NULL, error);
  FbSite *self;

  if (worker == NULL)
    return NULL;
  self = g_atomic_rc_box_new (FbSite);
  *self = (FbSite){ g_strdup (path), worker };
  return self;
}

FbSite *
fb_site_ref (FbSite *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_site (gpointer data)
{
  FbSite *self = data;

  fb_worker_unref (self->worker);
  g_free (self->path);
}

void
fb_site_unref (FbSite *self)
{
  g_atomic_rc_box_release_full (self, clear_site);
}

const char *
fb_site_get_path (const FbSite *self)
{
  return self->path;
}

static void
cancel_and_unref (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

static void
on_message (FbMessage *message, gpointer data)
{
  FbVisit *self = data;

  if (message->kind == FB_MESSAGE_ANSWER)
    {
      g_hash_table_remove (self->cancellables, GUINT_TO_POINTER (message->serial));
      self->n_unanswered--;
    }
  self->func (message, self->user_data);
}

FbVisit *
fb_visit_new (FbSite *site, const FbUser *user, FbVisitKind kind, FbMessageFunc func, gpointer user_data)
{
  FbVisit *self = g_new (FbVisit, 1);

  *self = (FbVisit){ fb_site_ref (site), func, user_data, fb_outbox_new (on_message, self) };
  self->cancellables = g_hash_table_new_full (NULL, NULL, NULL, cancel_and_unref);
  self->seat = fb_seat_new (site->worker, user, kind, self->outbox);
  return self;
}

void
fb_visit_free (FbVisit *self)
{
  fb_outbox_close (self->outbox);
  fb_seat_free (self->seat);
  g_hash_table_unref (self->cancellables);
  fb_site_unref (self->site);
  g_free (self);
}

void
fb_visit_ask (FbVisit *self, FbRequest *request)
{
  if (request->kind == FB_REQUEST_CANCEL)
    {
      g_hash_table_remove (self->cancellables, GUINT_TO_POINTER (request->serial));
      fb_request_free (request);
      return;
    }
  if (fb_request_is_answered (request))
    {
      request->cancellable = g_cancellable_new ();
      g_hash_table_insert (self->cancellables, GUINT_TO_POINTER (request->serial),
                           g_object_ref (request->cancellable));
      self->n_unanswered++;
    }
  fb_seat_ask (self->seat, request);
}

guint
fb_visit_count_waiting (FbVisit *self)
{
  return self->n_unanswered + fb_seat_count_notices (self->seat);
}

void
fb_visit_set_stalled (FbVisit *self, gboolean is_stalled)
{
  fb_outbox_set_stalled (self->outbox, is_stalled);
}
