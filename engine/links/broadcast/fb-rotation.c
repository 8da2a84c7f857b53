#include "engine/links/broadcast/fb-rotation.h"

struct _FbRotation
{
  guint n_entries, share, next;
  gboolean has_begun;
  guint32 sent[];
};

FbRotation *
fb_rotation_new (guint n_entries, guint n_sets)
{
  FbRotation *self = g_malloc0 (sizeof (FbRotation) + n_entries * sizeof (guint32));

  self->n_entries = n_entries;
  self->share = n_entries / n_sets + (n_entries % n_sets != 0);
  return self;
}

void
fb_rotation_free (FbRotation *self)
{
  g_free (self);
}

static gboolean
has_changed (const FbRotation *self, const FbDatagramEntry *entries, guint index)
{
  return !self->has_begun || entries[index].bits != self->sent[index];
}

guint
fb_rotation_choose (FbRotation *self, const FbDatagramEntry *entries, FbDatagramEntry *chosen)
{
  /* With an even pace, a loss that recurs, such as every fifth packet, could hit the same entries for ever.
   */
  guint extra = g_random_int_range (0, (gint32) (self->share + 1) / 2 + 1);
  guint share = MIN (self->share + extra, self->n_entries);
  guint n_chosen = 0;

  for (guint i = 0; i < self->n_entries; i++)
    if (has_changed (self, entries, i))
      chosen[n_chosen++] = entries[i];

  for (guint i = 0; i < share; i++)
    {
      if (!has_changed (self, entries, self->next))
        chosen[n_chosen++] = entries[self->next];
      self->next = self->next + 1 < self->n_entries ? self->next + 1 : 0;
    }

  for (guint i = 0; i < self->n_entries; i++)
    self->sent[i] = entries[i].bits;
  self->has_begun = TRUE;
  return n_chosen;
}
