#include "ui/operate/fb-showings.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-properties.h"

struct FbShowings
{
  const FbModel *model;
  guint64 revision;
  GHashTable *instruments; /* from an FbRef, with no port for any other item, to an array of FbItem */
};

FbShowings *
fb_showings_new (const FbModel *model)
{
  return g_memdup2 (&(FbShowings){ model }, sizeof (FbShowings));
}

void
fb_showings_free (FbShowings *self)
{
  g_clear_pointer (&self->instruments, g_hash_table_unref);
  g_free (self);
}

static void
note_mention (FbShowings *self, const FbItem *instrument, const char *value)
{
  const FbItem *named = fb_model_find_mentioned (self->model, value);
  FbRef key = fb_model_follow (self->model, fb_model_resolve_mention (self->model, value));
  GPtrArray *instruments;

  if (!named)
    return;
  if (key.id == 0)
    key.id = named->id;
  if (!(instruments = g_hash_table_lookup (self->instruments, &key)))
    g_hash_table_insert (self->instruments, g_memdup2 (&key, sizeof key), instruments = g_ptr_array_new ());
  g_ptr_array_add (instruments, (gpointer) instrument);
}

static void
catch_up (FbShowings *self)
{
  if (self->instruments && self->revision == fb_model_get_revision (self->model))
    return;
  g_clear_pointer (&self->instruments, g_hash_table_unref);
  self->instruments =
      g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->revision = fb_model_get_revision (self->model);
  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_INSTRUMENT, item));)
    if (fb_model_get (self->model, item->parent)->kind == FB_ITEM_PANEL)
      for (int i = 0; i < item->n_properties; i++)
        note_mention (self, item, item->properties[i].value);
}

static void
collect (FbShowings *self, FbRef key, GPtrArray *found)
{
  GPtrArray *instruments = g_hash_table_lookup (self->instruments, &key);

  if (instruments)
    g_ptr_array_extend (found, instruments, NULL, NULL);
}

/* A part is also shown by what shows its instance. */
static void
collect_module (FbShowings *self, FbId id, GPtrArray *found)
{
  for (const FbItem *module; (module = fb_model_get (self->model, id));)
    {
      collect (self, (FbRef){ id }, found);
      id = module->scope == FB_SCOPE_PART ? module->parent : 0;
    }
}

static void
collect_variable (FbShowings *self, FbRef variable, GPtrArray *found)
{
  const FbItem *item = fb_model_get (self->model, variable.id);
  FbRef holder = fb_model_follow (self->model, variable);
  FbVariableInfo info;

  if (!item || !fb_model_describe (self->model, holder, &info))
    return;
  collect (self, holder, found);
  collect_module (self, info.writer.id, found);
  for (guint i = 0; i < item->n_users; i++)
    if (fb_model_get (self->model, item->users[i])->kind == FB_ITEM_MODULE)
      collect_module (self, item->users[i], found);
}

GPtrArray *
fb_showings_find (FbShowings *self, const FbItem *item)
{
  GPtrArray *found = g_ptr_array_new ();

  catch_up (self);
  if (item->kind == FB_ITEM_VARIABLE)
    collect_variable (self, (FbRef){ item->id }, found);
  else
    collect_module (self, item->id, found);
  if (item->kind == FB_ITEM_ALARM)
    collect_variable (self, fb_model_resolve_mention (self->model, fb_item_get_property (item, FB_TAG_KEY)),
                      found);
  return found;
}
