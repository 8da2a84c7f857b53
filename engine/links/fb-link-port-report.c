/* What a driver reports, and the rates that come of it. */
#include "engine/links/fb-link-port-private.h"

#define TALLY_US G_USEC_PER_SEC
#define MAX_ERROR_BYTES 1000

/* The lock is held. The last tally runs up to where the present one begins. */
static FbPortTally *
get_tally (FbLinkPort *self)
{
  gint64 now_us = g_get_monotonic_time ();

  if (now_us >= self->tally.begun_us + TALLY_US)
    {
      gboolean is_recent = now_us < self->tally.begun_us + 2 * (gint64) TALLY_US;

      self->last_tally = is_recent ? self->tally : (FbPortTally){ now_us - TALLY_US };
      self->tally = (FbPortTally){ self->last_tally.begun_us + TALLY_US };
    }
  return &self->tally;
}

void
fb_link_port_set_open (FbLinkPort *self, const char *place)
{
  g_mutex_lock (&self->lock);
  g_free (self->place);
  self->place = g_utf8_make_valid (place != NULL ? place : "", -1);
  self->signs.opened_us = g_get_monotonic_time ();
  self->signs.has_failed = FALSE;
  g_mutex_unlock (&self->lock);
  sem_post (self->control_bell);
}

void
fb_link_port_note_traffic (FbLinkPort *self, FbLinkDirection direction, gsize n_bytes)
{
  int way = direction == FB_LINK_IN;
  FbPortTally *tally;

  g_mutex_lock (&self->lock);
  tally = get_tally (self);
  tally->n_messages[way]++;
  tally->n_bytes[way] += n_bytes;
  self->n_messages[way]++;
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_note_latency (FbLinkPort *self, gint64 latency_us)
{
  gint64 sound_us = CLAMP (latency_us, 0, G_TIME_SPAN_DAY);
  FbPortTally *tally;

  g_mutex_lock (&self->lock);
  tally = get_tally (self);
  tally->n_latencies++;
  tally->latency_sum_us += sound_us;
  tally->worst_us = MAX (tally->worst_us, sound_us);
  self->latency_us = (tally->latency_sum_us + self->last_tally.latency_sum_us) /
                     (gint64) (tally->n_latencies + self->last_tally.n_latencies);
  self->worst_latency_us = MAX (tally->worst_us, self->last_tally.worst_us);
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_count (FbLinkPort *self, guint counter, guint64 n)
{
  g_return_if_fail (counter < FB_MAX_LINK_COUNTERS);

  g_mutex_lock (&self->lock);
  self->counts[counter] += n;
  g_mutex_unlock (&self->lock);
}

void
fb_link_port_complain (FbLinkPort *self, const char *format, ...)
{
  char text[MAX_ERROR_BYTES];
  va_list arguments;

  va_start (arguments, format);
  g_vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);

  g_mutex_lock (&self->lock);
  g_free (self->error);
  self->error = g_utf8_make_valid (text, -1);
  self->error_us = g_get_monotonic_time ();
  g_mutex_unlock (&self->lock);
}

char *
fb_link_port_dup_error (FbLinkPort *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_strdup (self->error != NULL ? self->error : "");
}

void
fb_link_port_describe (FbLinkPort *self, FbLinkStatus *status)
{
  const FbPortTally *last = &self->last_tally;

  g_free (status->error);
  g_free (status->place);
  status->error = fb_link_port_dup_error (self);

  g_mutex_lock (&self->lock);
  get_tally (self);
  status->place = g_strdup (self->place != NULL ? self->place : "");
  status->error_age_us = self->error != NULL ? g_get_monotonic_time () - self->error_us : -1;
  status->out_per_s = (double) last->n_messages[0];
  status->in_per_s = (double) last->n_messages[1];
  status->out_bytes_per_s = (double) last->n_bytes[0];
  status->in_bytes_per_s = (double) last->n_bytes[1];
  status->n_out = self->n_messages[0];
  status->n_in = self->n_messages[1];
  status->latency_us = self->latency_us;
  status->worst_latency_us = self->worst_latency_us;
  memcpy (status->counts, self->counts, sizeof self->counts);
  g_mutex_unlock (&self->lock);
}
