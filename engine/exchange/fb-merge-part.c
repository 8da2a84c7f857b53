#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge-private.h"
#include "engine/exchange/fb-outside-tags.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

static FbModel *
load_project (const char *path, const char *name, GError **error)
{
  g_autoptr (FbStore) store = fb_store_open (path, FALSE, error);
  g_autofree char *text = store != NULL ? fb_store_read_model (store, error) : NULL;
  FbModel *model = text != NULL ? fb_model_new_from_text (text, error) : NULL;

  if (text != NULL && model == NULL)
    g_prefix_error (error, "%s: ", name);
  return model;
}

static FbModel *
load_script (GFile *file, const char *name, GHashTable *outside, GError **error)
{
  g_autoptr (FbScript) script = fb_script_load (file, name, error);
  int line = 0;
  FbModel *model = script != NULL ? fb_model_new_with_stand_ins (script, outside, &line, error) : NULL;

  if (script != NULL && model == NULL)
    g_prefix_error (error, "%s:%d: ", name, line);
  return model;
}

static char *
print_library (const FbModel *model)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  GString *text = g_string_new (NULL);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_COMPOSITE)
      g_array_append_val (ids, item->id);
  fb_print_composites (model, (const FbId *) (gpointer) ids->data, ids->len, text);
  return g_string_free (text, FALSE);
}

static FbMergePart *
load (GFile *file, gboolean is_library, GError **error)
{
  g_autoptr (FbMergePart) self = g_new0 (FbMergePart, 1);
  g_autofree char *name = g_file_get_parse_name (file);
  const char *path = g_file_peek_path (file);
  g_autoptr (FbModel) model = NULL;

  self->title = g_path_get_basename (name);
  self->outside = fb_name_table_new (g_free, g_free);
  model = path != NULL && fb_store_is_project (path) ? load_project (path, self->title, error)
                                                     : load_script (file, self->title, self->outside, error);
  if (model == NULL)
    return NULL;
  self->text = is_library ? print_library (model) : fb_print_model (model);
  if (is_library)
    g_hash_table_remove_all (self->outside);
  if (*self->text != '\0')
    return g_steal_pointer (&self);
  fb_refuse (error, _ ("“%s” has no composites. Choose a library, or a project that has some."), self->title);
  return NULL;
}

FbMergePart *
fb_merge_part_load (GFile *file, GError **error)
{
  return load (file, FALSE, error);
}

FbMergePart *
fb_merge_part_load_library (GFile *file, GError **error)
{
  return load (file, TRUE, error);
}

void
fb_merge_part_free (FbMergePart *self)
{
  g_hash_table_unref (self->outside);
  g_free (self->title);
  g_free (self->text);
  g_free (self);
}
