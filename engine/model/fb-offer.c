#include "engine/model/fb-offer.h"

#include "engine/libraries/fb-libraries.h"
#include "engine/model/fb-model-private.h"
#include "engine/sdk/fb-words.h"

G_LOCK_DEFINE_STATIC (datasheets);
static GHashTable *datasheets; /* by shape */

const FbLibrarySet *
fb_model_get_libraries (const FbModel *self)
{
  return self != NULL && self->libraries != NULL ? self->libraries : fb_libraries_get ();
}

void
fb_model_set_libraries (FbModel *self, FbLibrarySet *libraries)
{
  g_clear_pointer (&self->libraries, fb_library_set_free);
  self->libraries = libraries;
}

const FbAlgorithm *
fb_model_find_algorithm (const FbModel *self, const char *name)
{
  const FbAlgorithm *offered = fb_library_set_find (fb_model_get_libraries (self), name);
  const FbItem *named = offered == NULL && self != NULL ? fb_model_find (self, name) : NULL;

  if (offered != NULL || self == NULL || (named != NULL && named->kind == FB_ITEM_COMPOSITE))
    return offered;
  for (const FbItem *item = NULL; (item = fb_model_next (self, item));)
    if (item->kind == FB_ITEM_MODULE && item->module.shape != NULL && !fb_item_is_instance (item) &&
        fb_same_name (item->module.shape->algorithm->name, name))
      return item->module.shape->algorithm;
  return NULL;
}

const FbDatasheet *
fb_shape_get_datasheet (const FbShape *self)
{
  const FbAlgorithm *algorithm = self->algorithm;
  const FbDatasheet *sheet;
  int n_own = 0;

  if (fb_algorithm_get_origin (algorithm) == NULL)
    return NULL;
  for (int p = 0; p < algorithm->n_ports; p++)
    n_own += algorithm->ports[p].repeats ? self->count : 1;

  G_LOCK (datasheets);
  if (datasheets == NULL)
    datasheets = g_hash_table_new (NULL, NULL);
  sheet = g_hash_table_lookup (datasheets, self);
  if (sheet == NULL)
    {
      sheet = fb_datasheet_get (algorithm, self->ports + n_own, self->n_ports - n_own);
      g_hash_table_insert (datasheets, (gpointer) self, (gpointer) sheet);
    }
  G_UNLOCK (datasheets);
  return sheet;
}

const FbAlgorithm *
fb_model_find_successor (const FbModel *self, const FbShape *shape)
{
  const FbDatasheet *sheet = fb_shape_get_datasheet (shape);
  const FbLibrarySet *libraries = fb_model_get_libraries (self);

  if (sheet == NULL)
    return shape->algorithm;
  return fb_library_set_find_owner (libraries, sheet->name) != NULL
             ? fb_library_set_find (libraries, sheet->name)
             : fb_datasheet_get_missing (sheet);
}

gboolean
fb_module_is_held (const FbItem *module)
{
  return module->module.disabled || fb_algorithm_lacks_code (module->module.shape->algorithm);
}

gboolean
fb_model_holds (const FbModel *self, const FbItem *module)
{
  if (self->libraries == NULL)
    return fb_module_is_held (module);
  return module->module.disabled || fb_algorithm_is_missing (module->module.shape->algorithm);
}
