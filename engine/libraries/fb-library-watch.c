/* It polls, which also works for a folder that is on a network, or is not there yet. */
#include "engine/libraries/fb-library-watch.h"

#define POLL_EVERY_US 400000
#define SETTLE_US 200000

typedef struct
{
  FbLibrariesFunc func;
  gpointer user_data;
} Listener;

static GMutex life; /* held while the thread is started or joined */
static GThread *thread;
static gboolean is_allowed;

static GMutex lock;
static GCond quit;
static GSList *listeners;

static gpointer
run_thread (gpointer data)
{
  gboolean is_unsettled = FALSE;

  for (;;)
    {
      gint64 due_us = g_get_monotonic_time () + (is_unsettled ? SETTLE_US : POLL_EVERY_US);
      gboolean is_wanted;

      g_mutex_lock (&lock);
      while (listeners != NULL && g_get_monotonic_time () < due_us)
        g_cond_wait_until (&quit, &lock, due_us);
      is_wanted = listeners != NULL;
      g_mutex_unlock (&lock);
      if (!is_wanted)
        return NULL;
      is_unsettled = fb_libraries_poll ();
    }
}

static void
start_or_stop (void)
{
  if (thread == NULL && is_allowed && listeners != NULL)
    thread = g_thread_new ("libraries", run_thread, NULL);
  else if (thread != NULL && listeners == NULL)
    g_thread_join (g_steal_pointer (&thread));
}

void
fb_library_watch_allow (void)
{
  g_mutex_lock (&life);
  is_allowed = TRUE;
  start_or_stop ();
  g_mutex_unlock (&life);
}

void
fb_library_watch_announce (void)
{
  g_mutex_lock (&lock);
  for (const GSList *link = listeners; link != NULL; link = link->next)
    ((const Listener *) link->data)->func (((const Listener *) link->data)->user_data);
  g_mutex_unlock (&lock);
}

void
fb_libraries_listen (FbLibrariesFunc func, gpointer user_data)
{
  g_mutex_lock (&life);
  g_mutex_lock (&lock);
  listeners = g_slist_prepend (listeners, g_memdup2 (&(Listener){ func, user_data }, sizeof (Listener)));
  g_mutex_unlock (&lock);
  start_or_stop ();
  g_mutex_unlock (&life);
}

void
fb_libraries_unlisten (FbLibrariesFunc func, gpointer user_data)
{
  g_mutex_lock (&life);
  g_mutex_lock (&lock);
  for (GSList *link = listeners; link != NULL; link = link->next)
    if (((const Listener *) link->data)->func == func &&
        ((const Listener *) link->data)->user_data == user_data)
      {
        g_free (link->data);
        listeners = g_slist_delete_link (listeners, link);
        break;
      }
  g_cond_signal (&quit);
  g_mutex_unlock (&lock);
  start_or_stop ();
  g_mutex_unlock (&life);
}
