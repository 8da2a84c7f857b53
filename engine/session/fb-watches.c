#include "engine/session/fb-watches.h"

typedef struct
{
  FbRef variable; /* first, so that an entry is its own key */
  FbReading reading;
  guint64 changed_in; /* the number of the delivery */
  guint n_watches, n_samplers;
} Entry;

struct FbWatch
{
  FbWatches *owner;
  FbWatchFunc changed;
  FbSampleFunc sample;
  gpointer user_data;
  GHashTable *entries; /* a set */
};

struct FbWatches
{
  FbSession *session;
  GHashTable *watches; /* a set */
  GHashTable *entries;
  GSource *pending;
  guint64 n_deliveries;
};

FbWatches *
fb_watches_new (FbSession *session)
{
  FbWatches *self = g_new0 (FbWatches, 1);

  self->session = session;
  self->watches = g_hash_table_new (NULL, NULL);
  self->entries = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  return self;
}

static void
cancel_pending (FbWatches *self)
{
  if (self->pending != NULL)
    g_source_destroy (self->pending);
  g_clear_pointer (&self->pending, g_source_unref);
}

void
fb_watches_free (FbWatches *self)
{
  cancel_pending (self);
  g_hash_table_unref (self->watches);
  g_hash_table_unref (self->entries);
  g_free (self);
}

void
fb_watches_subscribe (FbWatches *self)
{
  GArray *watched, *sampled;
  GHashTableIter iter;
  Entry *entry;

  cancel_pending (self);
  watched = g_array_new (FALSE, FALSE, sizeof (FbRef));
  sampled = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL))
    {
      if (entry->n_samplers > 0)
        g_array_append_val (sampled, entry->variable);
      if (entry->n_watches > 0)
        g_array_append_val (watched, entry->variable);
      else
        g_hash_table_iter_remove (&iter);
    }
  fb_calls_notify (fb_session_get_calls (self->session),
                   (FbRequest){ FB_REQUEST_SUBSCRIBE, .variables = watched, .sampled = sampled,
                                .period_ms = fb_session_get_period_ms (self->session) });
}

void
fb_watches_flush (FbWatches *self)
{
  if (self->pending != NULL)
    fb_watches_subscribe (self);
}

static gboolean
flush_when_idle (gpointer data)
{
  fb_watches_flush (data);
  return G_SOURCE_REMOVE;
}

FbWatch *
fb_watches_add (FbWatches *self, FbWatchFunc changed, FbSampleFunc sample, gpointer user_data)
{
  FbWatch *watch = g_new (FbWatch, 1);

  *watch = (FbWatch){ self, changed, sample, user_data, g_hash_table_new (fb_ref_hash, fb_ref_key_equal) };
  g_hash_table_add (self->watches, watch);
  g_object_ref (self->session);
  return watch;
}

void
fb_watch_set_variables (FbWatch *self, const FbRef *variables, guint n_variables)
{
  FbWatches *owner = self->owner;
  guint samples = self->sample != NULL ? 1 : 0;
  GHashTableIter iter;
  Entry *entry;

  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL))
    {
      entry->n_watches--;
      entry->n_samplers -= samples;
      g_hash_table_iter_remove (&iter);
    }
  for (guint i = 0; i < n_variables; i++)
    {
      entry = g_hash_table_lookup (owner->entries, &variables[i]);
      if (entry == NULL)
        {
          entry = g_memdup2 (&(Entry){ variables[i], { 0, FB_QUALITY_UNKNOWN } }, sizeof (Entry));
          g_hash_table_add (owner->entries, entry);
        }
      if (g_hash_table_add (self->entries, entry))
        {
          entry->n_watches++;
          entry->n_samplers += samples;
        }
    }

  if (owner->pending == NULL)
    {
      owner->pending = g_idle_source_new ();
      g_source_set_priority (owner->pending, G_PRIORITY_DEFAULT);
      g_source_set_callback (owner->pending, flush_when_idle, owner, NULL);
      g_source_attach (owner->pending, g_main_context_get_thread_default ());
    }
}

void
fb_watch_free (FbWatch *self)
{
  FbSession *session = self->owner->session;

  fb_watch_set_variables (self, NULL, 0);
  g_hash_table_remove (self->owner->watches, self);
  g_hash_table_unref (self->entries);
  g_free (self);
  g_object_unref (session);
}

FbReading
fb_watches_read (FbWatches *self, FbRef variable)
{
  const Entry *entry = g_hash_table_lookup (self->entries, &variable);

  return entry != NULL ? entry->reading : (FbReading){ 0, FB_QUALITY_UNKNOWN };
}

/* Returns whether there were any. */
static gboolean
give_samples (FbWatch *watch, const FbValues *values)
{
  guint width = values->sampled->len;
  gboolean has_any = FALSE;

  for (guint column = 0; watch->sample != NULL && column < width; column++)
    {
      FbRef variable = g_array_index (values->sampled, FbRef, column);

      if (!g_hash_table_contains (watch->entries, &variable))
        continue;
      for (guint row = 0; row < values->row_times->len; row++)
        watch->sample (variable, g_array_index (values->row_times, gint64, row),
                       g_array_index (values->rows, FbReading, row * width + column), watch->user_data);
      has_any |= values->row_times->len > 0;
    }
  return has_any;
}

static gboolean
has_changed (gpointer entry, gpointer unused, gpointer watches)
{
  return ((Entry *) entry)->changed_in == ((FbWatches *) watches)->n_deliveries;
}

static void
set_reading (FbWatches *self, Entry *entry, FbReading reading)
{
  if (entry->reading.value != reading.value || entry->reading.quality != reading.quality)
    {
      entry->reading = reading;
      entry->changed_in = self->n_deliveries;
    }
}

/* @values may be NULL. */
static void
tell_watches (FbWatches *self, const FbValues *values)
{
  guint n_watches;
  g_autofree gpointer *watches = g_hash_table_get_keys_as_array (self->watches, &n_watches);

  /* One watch's function may free another. */
  for (guint i = 0; i < n_watches; i++)
    {
      FbWatch *watch = g_hash_table_lookup (self->watches, watches[i]);

      if (watch != NULL &&
          ((values != NULL && give_samples (watch, values)) ||
           g_hash_table_find (watch->entries, has_changed, self)) &&
          watch->changed != NULL)
        watch->changed (watch->user_data);
    }
}

void
fb_watches_take (FbWatches *self, const FbValues *values)
{
  self->n_deliveries++;
  for (guint i = 0; i < values->readings->len; i++)
    {
      Entry *entry = g_hash_table_lookup (self->entries, &g_array_index (values->watched, FbRef, i));

      if (entry != NULL)
        set_reading (self, entry, g_array_index (values->readings, FbReading, i));
    }
  tell_watches (self, values);
}

void
fb_watches_mark_stale (FbWatches *self)
{
  GHashTableIter iter;
  Entry *entry;

  self->n_deliveries++;
  g_hash_table_iter_init (&iter, self->entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL))
    set_reading (self, entry, (FbReading){ entry->reading.value, entry->reading.quality | FB_QUALITY_STALE });
  tell_watches (self, NULL);
}
