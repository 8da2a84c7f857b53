#include "engine/runtime/fb-scribe.h"

#include "engine/runtime/fb-tap.h"

FbScribe *
fb_scribe_new (guint capacity)
{
  FbScribe *self = g_new0 (FbScribe, 1);

  /* Filled, so that no frame is the first to touch a page. */
  self->ring = memset (g_new (FbEntry, capacity), 0xff, capacity * sizeof (FbEntry));
  self->capacity = capacity;
  self->probes.variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  return self;
}

void
fb_scribe_free (FbScribe *self)
{
  fb_probes_clear (&self->probes);
  g_free (self->ring);
  g_free (self);
}

FbProbes
fb_probes_new (GArray *variables, const FbPlan *plan, const FbModel *model)
{
  FbProbes self = { g_array_ref (variables), fb_find_cells (plan, model, variables),
                    g_new (FbEntry, variables->len) };

  for (guint i = 0; i < variables->len; i++)
    self.last[i] = (FbEntry){ .probe = i };
  return self;
}

void
fb_probes_clear (FbProbes *self)
{
  g_clear_pointer (&self->variables, g_array_unref);
  g_clear_pointer (&self->cells, g_free);
  g_clear_pointer (&self->last, g_free);
}

void
fb_scribe_swap_probes (FbScribe *self, FbProbes *probes, gint64 time_us)
{
  FbProbes old = self->probes;

  self->probes = *probes;
  *probes = old;
  self->notes_all = TRUE;
  self->swapped = fb_scribe_get_progress (self, time_us);
}

gboolean
fb_scribe_has_room (const FbScribe *self)
{
  guint64 n_free = self->capacity - (self->n_entries - self->n_read);

  /* A frame leaves room for the mark of a gap. A gap lasts until a good stretch can follow it. */
  return n_free >= (self->is_in_gap ? self->capacity / 2 : self->probes.variables->len + 2);
}

static void
note_changes (FbScribe *self, gint64 time_us)
{
  const FbProbes probes = self->probes;
  const guint n_probes = probes.variables->len, mask = self->capacity - 1;
  const gboolean notes_all = self->notes_all || self->is_in_gap;
  FbEntry *ring = self->ring;
  guint64 next = self->n_entries + 1;

  for (guint i = 0; i < n_probes; i++)
    {
      FbReading reading = fb_cell_read (&probes.cells[i]);
      FbEntry entry = { i, reading.quality, .value = reading.value };

      if (entry.bits != probes.last[i].bits || entry.quality != probes.last[i].quality || notes_all)
        ring[next++ & mask] = probes.last[i] = entry;
    }
  if (next > self->n_entries + 1)
    {
      ring[self->n_entries & mask] = (FbEntry){ FB_ENTRY_FRAME, .time_us = time_us };
      self->n_entries = next;
    }
  self->notes_all = self->is_in_gap = FALSE;
}

void
fb_scribe_take (FbScribe *self, gint64 time_us)
{
  if (fb_scribe_has_room (self))
    note_changes (self, time_us);
  else if (!self->is_in_gap)
    {
      self->ring[self->n_entries++ & (self->capacity - 1)] = (FbEntry){ FB_ENTRY_GAP, .time_us = time_us };
      self->is_in_gap = TRUE;
      self->n_gaps++;
    }
}

FbProgress
fb_scribe_get_progress (const FbScribe *self, gint64 time_us)
{
  return (FbProgress){ self->n_entries, time_us, self->n_gaps, self->is_in_gap };
}

const FbEntry *
fb_scribe_peek (const FbScribe *self, guint64 n_entries, guint *n)
{
  guint64 n_read = self->n_read;
  guint first = n_read & (self->capacity - 1);

  /* In small pieces, so that room comes back early. */
  *n = (guint) MIN (n_entries - n_read, MIN (self->capacity - first, self->capacity / 16));
  return &self->ring[first];
}

void
fb_scribe_release (FbScribe *self, guint n)
{
  self->n_read += n;
}
