#include "engine/query/fb-catalog.h"

#include "engine/model/fb-offer.h"
#include "engine/model/fb-pipes.h"

#include <glib/gi18n-lib.h>

/* It takes a whole name inside a composite below a word of a description outside. */
#define INNER_DISCOUNT 8

struct FbCatalog
{
  const FbModel *model;
  GPtrArray *entries; /* by ID: an array of FbEntry, or NULL */
};

static void
free_entries (gpointer entries)
{
  for (FbEntry *entry = entries; entry != NULL && entry->key != NULL; entry++)
    g_free (entry->key);
  g_free (entries);
}

static char *
make_key (const char *name, const char *a, const char *b, const char *c)
{
  const char *texts[] = { a != NULL ? a : "", b != NULL ? b : "", c, NULL };

  return fb_search_make_key (name, texts);
}

static char *
make_item_key (const FbModel *model, const FbItem *item)
{
  const FbItem *writer;

  if (item->kind == FB_ITEM_MODULE)
    return make_key (item->name, item->desc, item->module.shape->algorithm->name, NULL);
  if (item->kind != FB_ITEM_VARIABLE)
    return make_key (item->name, item->desc, NULL, NULL);
  writer = fb_model_get (model, item->variable.writer.id);
  return make_key (item->name, item->desc, item->variable.unit, writer != NULL ? writer->name : NULL);
}

/* Nozzles, and all but the pressure of the nodes that nobody asked for, would bury the plant's own values. */
static gboolean
is_listed (const FbItem *module, int p)
{
  const FbPort *port = &module->module.shape->ports[p];

  return port->role == FB_OUTPUT && module->bindings[p].to.id == 0 && port->type != FB_FLUID &&
         (!fb_item_is_automatic_node (module) || p == fb_module_get_first_output (module));
}

static void
enter (FbCatalog *self, FbId id)
{
  const FbItem *item = fb_model_get (self->model, id);
  FbEntry entries[FB_MAX_PORTS + 2];
  gsize n = 0;

  if (id >= self->entries->len)
    g_ptr_array_set_size (self->entries, (int) id + 1);
  g_clear_pointer (&g_ptr_array_index (self->entries, id), free_entries);
  if (item == NULL || item->kind == FB_ITEM_NOTE || item->kind == FB_ITEM_INSTRUMENT ||
      item->kind == FB_ITEM_SYMBOL || item->kind == FB_ITEM_MAP || fb_item_is_list (item) ||
      fb_item_is_training_detail (item))
    return;

  entries[n++] = (FbEntry){ { id }, make_item_key (self->model, item) };
  for (int p = 0; item->scope != FB_SCOPE_MEMBER && p < item->n_bindings; p++)
    {
      const FbPort *port = &item->module.shape->ports[p];
      g_autofree char *tag = NULL;

      if (!is_listed (item, p))
        continue;
      tag = g_strconcat (item->name, ".", port->name, NULL);
      entries[n++] = (FbEntry){ fb_module_get_port (item, p), make_key (tag, item->desc, port->unit, NULL) };
    }
  entries[n++] = (FbEntry){ 0 };
  g_ptr_array_index (self->entries, id) = g_memdup2 (entries, n * sizeof (FbEntry));
}

FbCatalog *
fb_catalog_new (const FbModel *model)
{
  FbCatalog *self = g_new (FbCatalog, 1);

  self->model = model;
  self->entries = g_ptr_array_new_with_free_func (free_entries);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    enter (self, item->id);
  return self;
}

void
fb_catalog_free (FbCatalog *self)
{
  g_ptr_array_unref (self->entries);
  g_free (self);
}

const FbModel *
fb_catalog_get_model (const FbCatalog *self)
{
  return self->model;
}

static void
add_written (GHashTable *ids, const FbItem *item)
{
  for (int p = 0; item != NULL && item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    if (item->module.shape->ports[p].role == FB_OUTPUT && item->bindings[p].to.id != 0)
      g_hash_table_add (ids, GUINT_TO_POINTER (item->bindings[p].to.id));
}

GHashTable *
fb_changes_list_affected (const FbChanges *changes)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      g_hash_table_add (ids, GUINT_TO_POINTER (change->id));
      add_written (ids, change->before);
      add_written (ids, change->after);
    }
  return ids;
}

void
fb_catalog_update (FbCatalog *self, const FbChanges *changes)
{
  g_autoptr (GHashTable) ids = fb_changes_list_affected (changes);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, ids); g_hash_table_iter_next (&iter, &id, NULL);)
    enter (self, GPOINTER_TO_UINT (id));
}

const FbEntry *
fb_catalog_get_entries (const FbCatalog *self, FbId id)
{
  static const FbEntry none;
  const FbEntry *entries = id < self->entries->len ? g_ptr_array_index (self->entries, id) : NULL;

  return entries != NULL ? entries : &none;
}

/* Of equal hits, the first to be offered stays first. Returns whether it is a hit. */
static gboolean
offer (GArray *hits, guint limit, FbHit hit)
{
  guint place = hits->len;

  if (hit.score == 0)
    return FALSE;
  while (place > 0 && g_array_index (hits, FbHit, place - 1).score < hit.score)
    place--;
  if (place < limit)
    {
      g_array_insert_val (hits, place, hit);
      g_array_set_size (hits, MIN (hits->len, limit));
    }
  return TRUE;
}

/* A composite repeats its inner names in every instance, which would bury the plant's own tags. */
static int
score (const FbCatalog *self, const FbSearch *search, const FbEntry *entry)
{
  int plain = fb_search_score (search, entry->key);

  return plain > 0 && fb_model_get (self->model, entry->subject.id)->scope != FB_SCOPE_PLANT
             ? plain / INNER_DISCOUNT
             : plain;
}

GArray *
fb_catalog_find (const FbCatalog *self, const FbSearch *search, guint limit, guint *n_found)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (FbHit));
  const GPtrArray *algorithms = fb_model_get_libraries (self->model)->algorithms;

  *n_found = 0;
  for (FbId id = 1; id < self->entries->len; id++)
    for (const FbEntry *entry = fb_catalog_get_entries (self, id); entry->key != NULL; entry++)
      *n_found += offer (hits, limit, (FbHit){ score (self, search, entry), entry->subject });
  for (guint i = 0; i < algorithms->len; i++)
    {
      const FbAlgorithm *algorithm = algorithms->pdata[i];
      g_autofree char *key =
          make_key (algorithm->name, _ (algorithm->summary), algorithm->summary, _ (algorithm->group));

      *n_found += offer (hits, limit, (FbHit){ fb_search_score (search, key), .algorithm = algorithm });
    }
  return hits;
}
