#include "canvas/diagram/fb-index.h"

#define BUCKET_SIZE 640.0

typedef struct
{
  int column, row;
  GPtrArray *entries;
} Bucket;

typedef struct
{
  int left, top, right, bottom;
} Span;

struct FbIndex
{
  GHashTable *buckets;
};

static guint
bucket_hash (gconstpointer key)
{
  const Bucket *bucket = key;

  return (guint) bucket->column * 40503u + (guint) bucket->row * 2654435761u;
}

static gboolean
bucket_equal (gconstpointer a, gconstpointer b)
{
  const Bucket *one = a, *other = b;

  return one->column == other->column && one->row == other->row;
}

static void
bucket_free (gpointer data)
{
  Bucket *bucket = data;

  g_ptr_array_unref (bucket->entries);
  g_free (bucket);
}

static Span
span_of (FbRect rect)
{
  return (Span){ (int) floor (rect.x / BUCKET_SIZE), (int) floor (rect.y / BUCKET_SIZE),
                 (int) floor ((rect.x + rect.width) / BUCKET_SIZE),
                 (int) floor ((rect.y + rect.height) / BUCKET_SIZE) };
}

static Bucket *
look_up (const FbIndex *self, int column, int row)
{
  return g_hash_table_lookup (self->buckets, &(Bucket){ column, row });
}

FbIndex *
fb_index_new (void)
{
  FbIndex *self = g_new (FbIndex, 1);

  self->buckets = g_hash_table_new_full (bucket_hash, bucket_equal, bucket_free, NULL);
  return self;
}

void
fb_index_free (FbIndex *self)
{
  g_hash_table_unref (self->buckets);
  g_free (self);
}

void
fb_index_add (FbIndex *self, gpointer entry)
{
  Span span = span_of (*(FbRect *) entry);

  for (int row = span.top; row <= span.bottom; row++)
    for (int column = span.left; column <= span.right; column++)
      {
        Bucket *bucket = look_up (self, column, row);

        if (!bucket)
          {
            bucket = g_new (Bucket, 1);
            *bucket = (Bucket){ column, row, g_ptr_array_new () };
            g_hash_table_add (self->buckets, bucket);
          }
        g_ptr_array_add (bucket->entries, entry);
      }
}

void
fb_index_remove (FbIndex *self, gpointer entry)
{
  Span span = span_of (*(FbRect *) entry);

  for (int row = span.top; row <= span.bottom; row++)
    for (int column = span.left; column <= span.right; column++)
      {
        Bucket *bucket = look_up (self, column, row);

        g_ptr_array_remove_fast (bucket->entries, entry);
        if (bucket->entries->len == 0)
          g_hash_table_remove (self->buckets, bucket);
      }
}

static void
collect (const Bucket *bucket, FbRect area, Span span, GPtrArray *found)
{
  for (guint i = 0; bucket && i < bucket->entries->len; i++)
    {
      FbRect *bounds = bucket->entries->pdata[i];
      Span own;

      if (!fb_rect_meets (*bounds, area))
        continue;

      /* Of the buckets that the entry shares with the area, only the first reports it. */
      own = span_of (*bounds);
      if (bucket->column == MAX (own.left, span.left) && bucket->row == MAX (own.top, span.top))
        g_ptr_array_add (found, bounds);
    }
}

GPtrArray *
fb_index_find (const FbIndex *self, FbRect area)
{
  GPtrArray *found = g_ptr_array_new ();
  Span span = span_of (area);

  if ((span.right - span.left + 1.0) * (span.bottom - span.top + 1.0) > g_hash_table_size (self->buckets))
    {
      GHashTableIter iter;
      gpointer bucket;

      g_hash_table_iter_init (&iter, self->buckets);
      while (g_hash_table_iter_next (&iter, &bucket, NULL))
        collect (bucket, area, span, found);
      return found;
    }

  for (int row = span.top; row <= span.bottom; row++)
    for (int column = span.left; column <= span.right; column++)
      collect (look_up (self, column, row), area, span, found);
  return found;
}
