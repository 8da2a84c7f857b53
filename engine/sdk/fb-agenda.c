#include "engine/sdk/fb-agenda.h"

void
fb_agenda_init (FbAgenda *self, gsize n_tickets)
{
  *self = (FbAgenda){ g_new0 (FbAppointment, n_tickets + 1), g_new0 (guint32, n_tickets + 1) };
}

void
fb_agenda_clear (FbAgenda *self)
{
  g_free (self->at);
  g_free (self->positions);
}

/* With no branch, since which of two children is first cannot be predicted. */
static inline gboolean
is_before (const FbAppointment *a, const FbAppointment *b)
{
  return a->time_us < b->time_us + (a->serial < b->serial);
}

static inline void
put (FbAgenda *self, gsize position, FbAppointment appointment)
{
  self->at[position] = appointment;
  self->positions[appointment.ticket] = (guint32) position;
}

static inline void
raise_from (FbAgenda *self, gsize hole, FbAppointment appointment)
{
  for (; hole > 0 && is_before (&appointment, &self->at[(hole - 1) / 2]); hole = (hole - 1) / 2)
    put (self, hole, self->at[(hole - 1) / 2]);
  put (self, hole, appointment);
}

void
fb_agenda_add (FbAgenda *self, FbAppointment appointment)
{
  raise_from (self, self->n++, appointment);
}

/* The hole sinks to a leaf, where the last entry most likely belongs. */
void
fb_agenda_remove (FbAgenda *self, guint32 ticket)
{
  gsize hole = self->positions[ticket], n = --self->n;

  if (hole == n)
    return;
  for (gsize child; (child = 2 * hole + 1) < n; hole = child)
    {
      child += (gsize) ((child + 1 < n) & is_before (&self->at[child + 1], &self->at[child]));
      put (self, hole, self->at[child]);
    }
  raise_from (self, hole, self->at[n]);
}

void
fb_slots_init (FbSlots *self, gsize n_slots)
{
  self->n_words = n_slots / 4096 + 1;
  self->bits = g_new0 (guint64, n_slots / 64 + 1);
  self->words = g_new0 (guint64, self->n_words);
}

void
fb_slots_clear (FbSlots *self)
{
  g_free (self->bits);
  g_free (self->words);
}
