#include "engine/sdk/fb-agenda.h"

#define N_CHILDREN 4

/* It fills the places after the last, so that every entry has all its children. */
static const FbAppointment never = { G_MAXINT64 };

void
fb_agenda_init (FbAgenda *self, gsize n_tickets)
{
  *self = (FbAgenda){ g_new (FbAppointment, n_tickets + N_CHILDREN), g_new0 (guint32, n_tickets + 1) };
  for (gsize i = 0; i < n_tickets + N_CHILDREN; i++)
    self->at[i] = never;
}

void
fb_agenda_clear (FbAgenda *self)
{
  g_free (self->at);
  g_free (self->positions);
}

/* A number and not a branch, since which child is first cannot be predicted. */
static inline gsize
is_before (const FbAppointment *a, const FbAppointment *b)
{
  if (G_UNLIKELY (a->time_us == b->time_us))
    return a->serial < b->serial;
  return a->time_us < b->time_us;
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
  for (; hole > 0 && is_before (&appointment, &self->at[(hole - 1) / N_CHILDREN]);
       hole = (hole - 1) / N_CHILDREN)
    put (self, hole, self->at[(hole - 1) / N_CHILDREN]);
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
  FbAppointment *at = self->at, last = at[n];

  at[n] = never;
  if (hole == n)
    return;
  for (gsize first = N_CHILDREN * hole + 1; first < n; first = N_CHILDREN * hole + 1)
    {
      gsize left = first + is_before (&at[first + 1], &at[first]);
      gsize right = first + 2 + is_before (&at[first + 3], &at[first + 2]);
      gsize child = left + ((right - left) & -is_before (&at[right], &at[left]));

      put (self, hole, at[child]);
      hole = child;
    }
  raise_from (self, hole, last);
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
