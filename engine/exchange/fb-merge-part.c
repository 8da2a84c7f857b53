#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge-private.h"
#include "engine/exchange/fb-outside-tags.h"
#include "engine/exchange/fb-tag-list.h"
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
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_SYMBOL ||
        (item->kind == FB_ITEM_INSTRUMENT && fb_model_get (model, item->parent)->kind == FB_ITEM_SYMBOL))
      fb_print_item (model, item, FB_PRINT_NONE, text);
  return g_string_free (text, FALSE);
}

static FbMergePart *
part_new (GFile *file)
{
  FbMergePart *self = g_new0 (FbMergePart, 1);
  g_autofree char *name = g_file_get_parse_name (file);

  self->title = g_path_get_basename (name);
  self->outside = fb_name_table_new (g_free, g_free);
  return self;
}

static FbMergePart *
load (GFile *file, gboolean is_library, GError **error)
{
  g_autoptr (FbMergePart) self = part_new (file);
  const char *path = g_file_peek_path (file);
  g_autoptr (FbModel) model = NULL;

  model = path != NULL && fb_store_is_project (path) ? load_project (path, self->title, error)
                                                     : load_script (file, self->title, self->outside, error);
  if (model == NULL)
    return NULL;
  self->text = is_library ? print_library (model) : fb_print_model (model);
  if (is_library)
    g_hash_table_remove_all (self->outside);
  if (*self->text != '\0')
    return g_steal_pointer (&self);
  fb_refuse (error, _ ("“%s” has no composites or symbols. Choose a library, or a project that has some."),
             self->title);
  return NULL;
}

static void
refuse_rows (const FbMergePart *self, GError **error)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < self->reading->counts[FB_FINDING_REFUSAL]; i++)
    {
      const FbFinding *row = g_ptr_array_index (self->reading->findings, i);

      g_string_append_printf (rows, "%s%s:%u: %s%s%s", i > 0 ? "\n" : "", self->title, row->place, row->name,
                              *row->name != '\0' ? ": " : "", row->text);
    }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, rows->str);
}

FbMergePart *
fb_merge_part_load_tag_list (GFile *file, const char *encoding, GError **error)
{
  g_autoptr (FbMergePart) self = part_new (file);
  g_autoptr (FbTagList) list = fb_tag_list_load (file, encoding, NULL, error);
  g_autoptr (FbModel) empty = fb_model_new ();

  if (list == NULL)
    {
      g_prefix_error (error, "%s: ", self->title);
      return NULL;
    }
  self->reading = fb_tag_list_propose (list, empty);
  if (self->reading->commands == NULL)
    {
      refuse_rows (self, error);
      return NULL;
    }
  self->text = g_strdup (self->reading->commands);
  self->untyped = fb_tag_list_list_untyped (list);
  return g_steal_pointer (&self);
}

FbMergePart *
fb_merge_part_load (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  return fb_tag_list_is_meant (name) ? fb_merge_part_load_tag_list (file, NULL, error)
                                     : load (file, FALSE, error);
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
  g_clear_pointer (&self->untyped, g_ptr_array_unref);
  g_clear_pointer (&self->reading, fb_proposal_free);
  g_free (self->title);
  g_free (self->text);
  g_free (self);
}
