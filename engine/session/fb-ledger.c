#include "engine/session/fb-ledger-private.h"

#include <math.h>

static void
clear_record (gpointer data)
{
  Record *self = data;

  for (guint i = 0; i < self->n_touches; i++)
    g_free (self->touches[i].lost_name);
  g_free (self->touches);
  g_free ((char *) self->entry.user);
  g_free ((char *) self->entry.summary);
}

static void
release_record (gpointer record)
{
  g_rc_box_release_full (record, clear_record);
}

FbLedger *
fb_ledger_new (void)
{
  return g_new0 (FbLedger, 1);
}

FbLedger *
fb_ledger_copy (const FbLedger *self)
{
  FbLedger *copy = fb_ledger_new ();

  for (const GList *link = self->records.head; link != NULL; link = link->next)
    g_queue_push_tail (&copy->records, g_rc_box_acquire (link->data));
  copy->n_touches = self->n_touches;
  for (guint i = 0; i < G_N_ELEMENTS (self->forgotten); i++)
    copy->forgotten[i] = (Forgotten){ g_strdup (self->forgotten[i].user), self->forgotten[i].revision };
  return copy;
}

void
fb_ledger_free (FbLedger *self)
{
  g_queue_clear_full (&self->records, release_record);
  for (guint i = 0; i < G_N_ELEMENTS (self->forgotten); i++)
    g_free (self->forgotten[i].user);
  g_free (self);
}

gboolean
fb_change_loses_name (const FbChange *change)
{
  return change->before != NULL &&
         (change->after == NULL || !g_str_equal (change->before->name, change->after->name));
}

static gboolean
is_same_coordinate (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

/* A wire's route goes with whatever else changed. */
Aspects
fb_change_get_aspects (const FbChange *change)
{
  const FbItem *before = change->before, *after = change->after;
  FbItem moved;

  if (before == NULL || after == NULL || fb_change_loses_name (change))
    return PLACE | SUBSTANCE;
  moved = *before;
  moved.x = after->x;
  moved.y = after->y;
  moved.flipped = after->flipped;
  moved.route = after->route;
  if (fb_item_equal (&moved, after))
    return PLACE;
  return is_same_coordinate (before->x, after->x) && is_same_coordinate (before->y, after->y) &&
                 before->flipped == after->flipped
             ? SUBSTANCE
             : PLACE | SUBSTANCE;
}

gboolean
fb_edit_is_placing (const FbEdit *edit)
{
  const FbChanges *changes = fb_edit_get_changes (edit);

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (change->before == NULL || !isnan (change->before->x) || fb_change_get_aspects (change) != PLACE)
        return FALSE;
    }
  return !changes->settings_changed;
}

static void
forget_oldest (FbLedger *self)
{
  Record *record = g_queue_pop_tail (&self->records);

  if (g_strcmp0 (self->forgotten[0].user, record->entry.user) != 0)
    {
      g_free (self->forgotten[1].user);
      self->forgotten[1] = self->forgotten[0];
      self->forgotten[0].user = g_strdup (record->entry.user);
    }
  self->forgotten[0].revision = record->entry.revision;
  self->n_touches -= record->n_touches;
  release_record (record);
}

void
fb_ledger_add (FbLedger *self, const FbLedgerEntry *entry, const FbEdit *edit)
{
  const FbChanges *changes = fb_edit_get_changes (edit);
  Record *record = g_rc_box_new0 (Record);

  record->entry = *entry;
  record->entry.user = g_strdup (entry->user);
  record->entry.summary = g_strdup (entry->summary);
  record->touches = g_new (Touch, changes->items->len + 1);
  if (changes->settings_changed)
    record->touches[record->n_touches++] = (Touch){ SETTINGS_ID, SUBSTANCE };
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      record->touches[record->n_touches++] =
          (Touch){ change->id, fb_change_get_aspects (change),
                   fb_change_loses_name (change) ? g_strdup (change->before->name) : NULL };
    }

  g_queue_push_head (&self->records, record);
  self->n_touches += record->n_touches;
  while (self->records.length > FB_LEDGER_EDITS ||
         (self->n_touches > FB_LEDGER_CHANGES && self->records.length > 1))
    forget_oldest (self);
}
