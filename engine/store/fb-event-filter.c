#include "engine/store/fb-event-filter.h"

#include "engine/sdk/fb-words.h"

FbEventFilter *
fb_event_filter_new (void)
{
  return fb_event_filter_copy (&(FbEventFilter){ .to_us = G_MAXINT64 });
}

FbEventFilter *
fb_event_filter_copy (const FbEventFilter *self)
{
  FbEventFilter *copy = g_memdup2 (self, sizeof *self);
  GHashTableIter iter;
  gpointer id;

  copy->user = g_strdup (self->user);
  copy->text = g_strdup (self->text);
  if (self->items != NULL)
    {
      copy->items = g_hash_table_new (NULL, NULL);
      g_hash_table_iter_init (&iter, self->items);
      while (g_hash_table_iter_next (&iter, &id, NULL))
        g_hash_table_add (copy->items, id);
    }
  return copy;
}

void
fb_event_filter_free (FbEventFilter *self)
{
  g_free (self->user);
  g_free (self->text);
  g_clear_pointer (&self->items, g_hash_table_unref);
  g_free (self);
}

static gboolean
has_text (const char *text, const char *wanted, gboolean is_whole)
{
  g_autofree char *folded = fb_fold (text);
  g_autofree char *folded_wanted = fb_fold (wanted);

  return is_whole ? g_str_equal (folded, folded_wanted) : strstr (folded, folded_wanted) != NULL;
}

gboolean
fb_event_filter_matches (const FbEventFilter *self, const FbEvent *event)
{
  return (self->kinds == 0 || (self->kinds & 1U << event->kind)) && event->time_us >= self->from_us &&
         event->time_us <= self->to_us &&
         (self->items == NULL || g_hash_table_contains (self->items, GUINT_TO_POINTER (event->item))) &&
         (self->user == NULL || has_text (event->user, self->user, TRUE)) &&
         (self->text == NULL || has_text (event->text, self->text, FALSE));
}
