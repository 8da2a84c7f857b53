/* The order of the pending events, and which slots are free. Both are derived from the arenas, and depend
 * only on what is in those: so a restored run goes on exactly as the first did. Only `init` allocates. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 time_us, serial;
  guint32 ticket; /* the event's slot, counted through all the actors */
  guint32 actor;
} FbAppointment;

/* A heap, with four children to an entry, that knows where each ticket is. The first is the earliest. */
typedef struct
{
  FbAppointment *at;
  guint32 *positions;
  guint32 n;
} FbAgenda;

void fb_agenda_init (FbAgenda *self, gsize n_tickets);
void fb_agenda_clear (FbAgenda *self);
void fb_agenda_add (FbAgenda *self, FbAppointment appointment);
void fb_agenda_remove (FbAgenda *self, guint32 ticket);

/* A bit for each free slot, and one for each word of those that is not 0. */
typedef struct
{
  guint64 *bits, *words;
  gsize n_words;
} FbSlots;

/* None is free at first. */
void fb_slots_init (FbSlots *self, gsize n_slots);
void fb_slots_clear (FbSlots *self);

static inline void
fb_slots_give (FbSlots *self, guint slot)
{
  self->bits[slot / 64] |= (guint64) 1 << slot % 64;
  self->words[slot / 4096] |= (guint64) 1 << slot / 64 % 64;
}

/* The lowest that is free, or -1. */
static inline int
fb_slots_take (FbSlots *self)
{
  for (gsize i = 0; i < self->n_words; i++)
    if (self->words[i] != 0)
      {
        gsize word = i * 64 + (gsize) __builtin_ctzll (self->words[i]);
        int bit = __builtin_ctzll (self->bits[word]);

        self->bits[word] &= self->bits[word] - 1;
        if (self->bits[word] == 0)
          self->words[i] &= self->words[i] - 1;
        return (int) word * 64 + bit;
      }
  return -1;
}
