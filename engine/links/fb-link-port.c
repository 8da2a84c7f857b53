/* A link's thread, and what passes between it and the plant. */
#include "engine/links/fb-link-port-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

/* The pause before a driver is run again doubles between these. */
#define LEAST_PAUSE_US 100000
#define MOST_PAUSE_US G_USEC_PER_SEC

G_STATIC_ASSERT (sizeof (GPollFD) == sizeof (struct pollfd));

static void
batch_free (gpointer data)
{
  FbLinkBatch *batch = data;

  g_array_unref (batch->writes);
  g_free (batch);
}

/* ---- The thread ---- */

/* Returns how long it was open. */
static gint64
run_driver (FbLinkPort *self)
{
  g_autoptr (GError) error = NULL;
  gint64 opened_us;

  self->spec->kind->run (self, self->spec, &error);
  if (fb_link_port_is_stopped (self))
    return 0;
  fb_link_port_complain (self, "%s", error != NULL ? error->message : _ ("The link closed by itself."));

  g_mutex_lock (&self->lock);
  opened_us = self->signs.opened_us;
  self->signs.opened_us = 0;
  self->signs.has_failed = TRUE;
  self->signs.n_runs++;
  g_queue_clear_full (&self->controls, g_free);
  g_mutex_unlock (&self->lock);
  sem_post (self->control_bell);
  return opened_us != 0 ? g_get_monotonic_time () - opened_us : 0;
}

static gpointer
run_thread (gpointer data)
{
  FbLinkPort *self = data;
  gint64 pause_us = LEAST_PAUSE_US;
  sigset_t broken_pipe;

  sigemptyset (&broken_pipe);
  sigaddset (&broken_pipe, SIGPIPE);
  pthread_sigmask (SIG_BLOCK, &broken_pipe, NULL);
  prctl (PR_SET_TIMERSLACK, 1);
  while (!fb_link_port_is_stopped (self))
    {
      gint64 end_us;

      if (run_driver (self) > MOST_PAUSE_US)
        pause_us = LEAST_PAUSE_US;
      end_us = g_get_monotonic_time () + pause_us;
      while (g_get_monotonic_time () < end_us && fb_link_port_wait (self, NULL, 0, FB_LINK_WAKE_NONE, end_us))
        continue;
      pause_us = MIN (2 * pause_us, MOST_PAUSE_US);
    }
  return NULL;
}

FbLinkPort *
fb_link_port_new (FbLinkSpec *spec, FbRuntime *runtime, sem_t *bell, GError **error)
{
  g_autoptr (GArray) variables = g_array_sized_new (FALSE, FALSE, sizeof (FbRef), spec->n_entries);
  int fd = eventfd (0, EFD_CLOEXEC | EFD_NONBLOCK);
  FbLinkPort *self;

  if (fd < 0)
    {
      fb_refuse (error, "%s", g_strerror (errno));
      fb_link_spec_free (spec);
      return NULL;
    }
  for (guint i = 0; i < spec->n_entries; i++)
    g_array_append_val (variables, spec->entries[i].variable);
  self = g_new (FbLinkPort, 1);
  *self = (FbLinkPort){ .spec = spec,
                        .runtime = runtime,
                        .outlet = fb_outlet_new (variables, fd),
                        .cancellable = g_cancellable_new (),
                        .control_bell = bell,
                        .bell = fd,
                        .fds = g_array_new (FALSE, FALSE, sizeof (GPollFD)),
                        .places = g_new0 (guint, spec->n_entries + 1),
                        .latency_us = -1,
                        .worst_latency_us = -1,
                        .tally.begun_us = g_get_monotonic_time () };
  g_mutex_init (&self->lock);
  g_cond_init (&self->settled);
  fb_runtime_add_outlet (runtime, self->outlet);
  self->thread = g_thread_try_new ("link", run_thread, self, error);
  if (self->thread == NULL)
    g_clear_pointer (&self, fb_link_port_free);
  return self;
}

void
fb_link_port_stop (FbLinkPort *self)
{
  g_cancellable_cancel (self->cancellable);
  eventfd_write (self->bell, 1);
  g_mutex_lock (&self->lock);
  g_cond_broadcast (&self->settled);
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_free (FbLinkPort *self)
{
  fb_link_port_stop (self);
  g_clear_pointer (&self->thread, g_thread_join);
  fb_runtime_remove_outlet (self->runtime, self->outlet);
  fb_outlet_free (self->outlet);
  close (self->bell);
  g_object_unref (self->cancellable);
  g_array_unref (self->fds);
  g_queue_clear_full (&self->batches, batch_free);
  g_queue_clear_full (&self->controls, g_free);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->settled);
  fb_link_spec_free (self->spec);
  g_free (self->places);
  g_free (self->place);
  g_free (self->error);
  g_free (self);
}

/* ---- Waiting ---- */

gboolean
fb_link_port_is_stopped (FbLinkPort *self)
{
  return g_cancellable_is_cancelled (self->cancellable);
}

GCancellable *
fb_link_port_get_cancellable (FbLinkPort *self)
{
  return self->cancellable;
}

static gboolean
has_controls (FbLinkPort *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->controls.length > 0;
}

gboolean
fb_link_port_wait (FbLinkPort *self, GPollFD *fds, guint n_fds, FbLinkWake wake, gint64 deadline_us)
{
  gboolean is_due = fb_link_port_is_stopped (self) ||
                    ((wake & FB_LINK_WAKE_SET) && fb_outlet_await (self->outlet)) ||
                    ((wake & FB_LINK_WAKE_CONTROL) && has_controls (self));
  gint64 wait_us = is_due ? 0 : MAX (deadline_us - g_get_monotonic_time (), 0);
  struct timespec patience = { wait_us / G_USEC_PER_SEC, wait_us % G_USEC_PER_SEC * 1000 };
  GPollFD *all = (GPollFD *) (gpointer) g_array_set_size (self->fds, n_fds + 1)->data;
  eventfd_t n_rings;

  for (guint i = 0; i < n_fds; i++)
    all[i] = (GPollFD){ fds[i].fd, fds[i].events };
  all[n_fds] = (GPollFD){ self->bell, G_IO_IN };
  ppoll ((struct pollfd *) (gpointer) all, n_fds + 1, is_due || deadline_us >= 0 ? &patience : NULL, NULL);
  for (guint i = 0; i < n_fds; i++)
    fds[i].revents = all[i].revents;
  if (all[n_fds].revents != 0)
    eventfd_read (self->bell, &n_rings);
  return !fb_link_port_is_stopped (self);
}

/* ---- Values and controls ---- */

const FbLinkSet *
fb_link_port_read (FbLinkPort *self)
{
  const FbOutletPage *page = fb_outlet_read (self->outlet);

  self->set = (FbLinkSet){ page->serial, page->time_us, page->readings, page->n_frames };
  return &self->set;
}

/* The one that takes more. The lock is held. */
static FbLinkBatch *
open_batch (FbLinkPort *self)
{
  FbLinkBatch *batch = g_queue_peek_tail (&self->batches);

  if (batch != NULL && batch->control.code == 0)
    return batch;
  batch = g_new0 (FbLinkBatch, 1);
  batch->writes = g_array_new (FALSE, FALSE, sizeof (FbLinkWrite));
  g_queue_push_tail (&self->batches, batch);
  sem_post (self->control_bell);
  return batch;
}

gboolean
fb_link_port_write (FbLinkPort *self, const FbLinkWrite *writes, guint n_writes)
{
  FbLinkBatch *batch;

  for (guint i = 0; i < n_writes; i++)
    if (writes[i].entry >= self->spec->n_entries ||
        !fb_link_entry_accepts (&self->spec->entries[writes[i].entry], writes[i].value))
      return FALSE;
  if (n_writes == 0)
    return TRUE;

  g_mutex_lock (&self->lock);
  batch = open_batch (self);
  batch->serial = ++self->handed_serial;
  for (guint i = 0; i < n_writes; i++)
    {
      guint *place = &self->places[writes[i].entry];

      if (*place >= batch->writes->len ||
          g_array_index (batch->writes, FbLinkWrite, *place).entry != writes[i].entry)
        *place = g_array_set_size (batch->writes, batch->writes->len + 1)->len - 1;
      g_array_index (batch->writes, FbLinkWrite, *place) = writes[i];
    }
  g_mutex_unlock (&self->lock);
  return TRUE;
}

gboolean
fb_link_port_settle (FbLinkPort *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 end_us = g_get_monotonic_time () + G_USEC_PER_SEC;

  while (self->settled_serial < self->handed_serial && !fb_link_port_is_stopped (self) &&
         g_cond_wait_until (&self->settled, &self->lock, end_us))
    continue;
  return self->settled_serial == self->handed_serial;
}

void
fb_link_port_obey (FbLinkPort *self, const FbLinkControl *control)
{
  gboolean has_room;

  g_mutex_lock (&self->lock);
  has_room = self->batches.length < FB_MAX_WAITING_CONTROLS;
  if (has_room)
    open_batch (self)->control = *control;
  g_mutex_unlock (&self->lock);
  if (!has_room)
    fb_link_port_complain (self,
                           _ ("Commands came faster than the plant could obey, and some were dropped."));
}

FbLinkBatch *
fb_link_port_take_batch (FbLinkPort *self, gboolean may_obey)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  FbLinkBatch *first = g_queue_peek_head (&self->batches), *values;

  if (first == NULL || first->control.code == 0 || may_obey)
    return g_queue_pop_head (&self->batches);
  if (first->writes->len == 0)
    return NULL;
  values = g_memdup2 (&(FbLinkBatch){ first->writes, .serial = first->serial }, sizeof *values);
  first->writes = g_array_new (FALSE, FALSE, sizeof (FbLinkWrite));
  return values;
}

void
fb_link_port_finish_batch (FbLinkPort *self, FbLinkBatch *batch)
{
  g_mutex_lock (&self->lock);
  self->settled_serial = MAX (self->settled_serial, batch->serial);
  g_cond_broadcast (&self->settled);
  g_mutex_unlock (&self->lock);
  batch_free (batch);
}

gboolean
fb_link_port_send_control (FbLinkPort *self, guint n_runs, const FbLinkControl *control)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (n_runs != self->signs.n_runs || self->controls.length >= FB_MAX_WAITING_CONTROLS)
    return FALSE;
  g_queue_push_tail (&self->controls, g_memdup2 (control, sizeof *control));
  eventfd_write (self->bell, 1);
  return TRUE;
}

gboolean
fb_link_port_take_control (FbLinkPort *self, FbLinkControl *control)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree FbLinkControl *first = g_queue_pop_head (&self->controls);

  if (first != NULL)
    *control = *first;
  return first != NULL;
}

/* ---- Peers ---- */

void
fb_link_port_hear (FbLinkPort *self, guint peer)
{
  g_return_if_fail (peer < self->spec->n_peers);

  g_mutex_lock (&self->lock);
  self->signs.peers[peer] = (FbPeerSigns){ g_get_monotonic_time () };
  if (self->is_missed[peer])
    sem_post (self->control_bell);
  self->is_missed[peer] = FALSE;
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_lose (FbLinkPort *self, guint peer)
{
  g_return_if_fail (peer < self->spec->n_peers);

  g_mutex_lock (&self->lock);
  if (!self->signs.peers[peer].is_lost)
    sem_post (self->control_bell);
  self->signs.peers[peer].is_lost = TRUE;
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_get_signs (FbLinkPort *self, gint64 now_us, FbPortSigns *signs)
{
  g_mutex_lock (&self->lock);
  *signs = self->signs;
  for (guint i = 0; i < self->spec->n_peers; i++)
    self->is_missed[i] = fb_peer_is_missed (&signs->peers[i], self->spec->timeout_us, now_us);
  g_mutex_unlock (&self->lock);
}
