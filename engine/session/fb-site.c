#include "engine/session/fb-site-private.h"

FbSite *
fb_site_open (const char *path, GError **error)
{
  return fb_site_open_within (path, FB_HISTORY_LIMITS, error);
}

FbSite *
fb_site_open_within (const char *path, FbHistoryLimits limits, GError **error)
{
  FbWorker *worker = fb_worker_open (path, NULL, limits, error);
  FbSite *self;

  if (worker == NULL)
    return NULL;
  self = g_atomic_rc_box_new (FbSite);
  *self = (FbSite){ g_strdup (path), worker, fb_classroom_new (worker) };
  self->class = fb_class_new (path, worker, self->room);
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

  fb_class_free (self->class);
  fb_classroom_free (self->room);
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
