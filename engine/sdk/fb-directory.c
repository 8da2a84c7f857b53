#include "engine/sdk/fb-directory.h"

/* Only for A to Z, since folding other letters allocates. It is saved, so it must not change. */
static guint
hash_name (gconstpointer name)
{
  guint32 hash = 0x811c9dc5;

  for (const char *at = name; *at != '\0'; at++)
    hash = (hash ^ (guchar) g_ascii_tolower (*at)) * 0x01000193;
  return hash;
}

static gboolean
is_same_name (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (a, b) == 0;
}

static guint
hash_key (gconstpointer data)
{
  guint64 key = *(const guint64 *) data;

  return (guint) (key >> 32) * 2654435761U + (guint) key;
}

static void
free_object (gpointer data)
{
  FbNamedObject *object = data;

  for (int i = 0; i < object->n_attributes; i++)
    g_free (object->attributes[i].text);
  g_free (object->name);
  g_free (object);
}

FbDirectory *
fb_directory_new (void)
{
  FbDirectory *self = g_new0 (FbDirectory, 1);

  self->by_name = g_hash_table_new (hash_name, is_same_name);
  self->by_id = g_hash_table_new_full (NULL, NULL, NULL, free_object);
  self->settables = g_hash_table_new_full (hash_key, g_int64_equal, g_free, NULL);
  return self;
}

void
fb_directory_free (FbDirectory *self)
{
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->settables);
  g_free (self);
}

FbNamedObject *
fb_directory_add (FbDirectory *self, guint32 id, const char *name, int n_attributes)
{
  FbNamedObject *object = g_malloc0 (sizeof (FbNamedObject) + (gsize) n_attributes * sizeof (FbAttribute));

  object->id = id;
  object->name = g_strdup (name);
  object->n_attributes = n_attributes;
  g_hash_table_insert (self->by_id, GUINT_TO_POINTER (id), object);
  g_hash_table_insert (self->by_name, object->name, object);
  return object;
}

FbSettable *
fb_directory_add_settable (FbDirectory *self, const FbSettable *settable)
{
  FbSettable *found = g_hash_table_lookup (self->settables, &settable->key);

  if (found == NULL)
    {
      found = g_memdup2 (settable, sizeof (FbSettable));
      g_hash_table_add (self->settables, found);
    }
  return found;
}

guint64
fb_settable_make_key (guint32 id, const char *port)
{
  return (guint64) id << 32 | (port != NULL ? hash_name (port) : 0);
}

const FbNamedObject *
fb_directory_get (const FbDirectory *self, guint32 id)
{
  return g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

const FbNamedObject *
fb_directory_find (const FbDirectory *self, const char *name)
{
  return g_hash_table_lookup (self->by_name, name);
}

void
fb_directory_write_wanted (FbDirectory *self)
{
  for (; self->wanted != NULL; self->wanted = self->wanted->next_wanted)
    {
      *self->wanted->value = self->wanted->wanted;
      *self->wanted->is_tuned = FALSE;
      self->wanted->is_wanted = FALSE;
    }
}

void
fb_directory_save_written (const FbDirectory *self)
{
  /* An infinite limit can only have come from an edit, and so is the stored value. */
  for (const FbSettable *at = self->written; at != NULL; at = at->next_written)
    at->saved->value = isfinite (*at->value) ? *at->value : G_MAXDOUBLE;
}

void
fb_directory_withdraw (const FbDirectory *self)
{
  fb_directory_save_written (self);
  for (const FbSettable *at = self->written; at != NULL; at = at->next_written)
    if (!at->is_station)
      {
        *at->value = at->stored;
        *at->is_tuned = FALSE;
      }
}
