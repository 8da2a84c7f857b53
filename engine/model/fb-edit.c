#include "engine/model/fb-edit.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-model-private.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_RESERVED_GB 4

typedef struct
{
  FbId id;
  int line;
  FbItem *before;
} Touch;

struct FbEdit
{
  FbModel *model;
  FbSettings old_settings;
  FbId old_next_id;
  int line;
  gboolean kept;

  GArray *touches;       /* of Touch */
  GHashTable *touch_for; /* an old ID to index + 1 */
  GArray *touch_for_new; /* the same for each ID from `old_next_id` */
  FbChanges changes;
  GArray *sets;
  GArray *restarts;
  GHashTable *reserves; /* what is to change in the model's */
  guint64 n_reserved;
};

static FbItem **
get_slot (const FbEdit *self, FbId id)
{
  return (FbItem **) &g_ptr_array_index (self->model->items, id);
}

static Touch *
find_touch (const FbEdit *self, FbId id)
{
  guint index = 0;

  if (id < self->old_next_id)
    index = GPOINTER_TO_UINT (g_hash_table_lookup (self->touch_for, GUINT_TO_POINTER (id)));
  else if (id - self->old_next_id < self->touch_for_new->len)
    index = g_array_index (self->touch_for_new, guint, id - self->old_next_id);
  return index > 0 ? &g_array_index (self->touches, Touch, index - 1) : NULL;
}

FbEdit *
fb_edit_begin (FbModel *model)
{
  FbEdit *self = g_new0 (FbEdit, 1);

  self->model = model;
  self->old_settings = model->settings;
  self->old_next_id = fb_model_get_next_id (model);
  self->touches = g_array_new (FALSE, FALSE, sizeof (Touch));
  self->touch_for = g_hash_table_new (NULL, NULL);
  self->touch_for_new = g_array_new (FALSE, TRUE, sizeof (guint));
  self->changes.items = g_array_new (FALSE, FALSE, sizeof (FbChange));
  self->sets = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->restarts = g_array_new (FALSE, FALSE, sizeof (FbRestart));
  self->reserves = g_hash_table_new (NULL, NULL);
  self->n_reserved = model->n_reserved;
  return self;
}

/* ---- The indexes ---- */

static gboolean
is_output (const FbItem *item, int binding)
{
  return item->kind == FB_ITEM_MODULE && item->module.shape->ports[binding].role == FB_OUTPUT;
}

static void
link_binding (FbEdit *self, const FbItem *item, int binding)
{
  FbItem *used = *get_slot (self, item->bindings[binding].to.id);

  if (used == NULL)
    return;
  if ((used->n_users & (used->n_users - 1)) == 0)
    used->users = g_renew (FbId, used->users, MAX (1, 2 * used->n_users));
  used->users[used->n_users++] = item->id;
  if (is_output (item, binding))
    used->variable.writer = fb_module_get_port (item, binding);
}

static void
unlink_binding (FbEdit *self, const FbItem *item, int binding)
{
  FbItem *used = *get_slot (self, item->bindings[binding].to.id);
  guint i;

  if (used == NULL)
    return;
  for (i = used->n_users - 1; used->users[i] != item->id;)
    i--;
  used->users[i] = used->users[--used->n_users];
  if (is_output (item, binding) && fb_ref_equal (used->variable.writer, fb_module_get_port (item, binding)))
    used->variable.writer = (FbRef){ 0 };
}

static void
link_bindings (FbEdit *self, const FbItem *item)
{
  for (int i = 0; i < item->n_bindings; i++)
    link_binding (self, item, i);
}

static void
drop_bindings (FbEdit *self, FbItem *item)
{
  for (int i = 0; i < item->n_bindings; i++)
    unlink_binding (self, item, i);
  g_clear_pointer (&item->bindings, g_free);
  item->n_bindings = 0;
}

/* Leaves @item in its slot, with only its users. */
static void
bury (FbEdit *self, FbItem *item)
{
  if (item->name != NULL)
    g_hash_table_remove (self->model->by_name, item->name);
  g_clear_pointer (&item->name, g_free);
  drop_bindings (self, item);
}

/* Puts @item in its slot, where it inherits the users of a buried one. */
static void
install (FbEdit *self, FbItem *item)
{
  FbItem **slot = get_slot (self, item->id);
  g_autoptr (FbItem) buried = *slot;

  if (buried != NULL)
    {
      item->users = g_steal_pointer (&buried->users);
      item->n_users = buried->n_users;
      if (item->kind == FB_ITEM_VARIABLE)
        item->variable.writer = buried->variable.writer;
    }
  *slot = item;
  while (self->model->kinds->len <= item->id)
    g_byte_array_append (self->model->kinds, (const guint8[64]){ 0 }, 64);
  self->model->kinds->data[item->id] = (guint8) (item->kind + 1);
  g_hash_table_insert (self->model->by_name, item->name, item);
}

static void
roll_back (FbEdit *self)
{
  Touch *touches = (Touch *) (gpointer) self->touches->data;

  for (guint i = self->touches->len; i-- > 0;)
    bury (self, *get_slot (self, touches[i].id));
  for (guint i = 0; i < self->touches->len; i++)
    if (touches[i].before != NULL)
      install (self, touches[i].before);
    else
      g_clear_pointer (get_slot (self, touches[i].id), fb_item_free);
  for (guint i = 0; i < self->touches->len; i++)
    if (touches[i].before != NULL)
      link_bindings (self, g_steal_pointer (&touches[i].before));

  g_ptr_array_set_size (self->model->items, (int) self->old_next_id);
  self->model->settings = self->old_settings;
}

void
fb_edit_free (FbEdit *self)
{
  if (!self->kept)
    roll_back (self);
  for (guint i = 0; i < self->touches->len; i++)
    fb_item_free (g_array_index (self->touches, Touch, i).before);
  g_array_unref (self->touches);
  g_hash_table_unref (self->touch_for);
  g_array_unref (self->touch_for_new);
  g_array_unref (self->changes.items);
  g_array_unref (self->sets);
  g_array_unref (self->restarts);
  g_hash_table_unref (self->reserves);
  g_free (self);
}

/* ---- Changing ---- */

void
fb_edit_set_line (FbEdit *self, int line)
{
  self->line = line;
}

FbSettings *
fb_edit_touch_settings (FbEdit *self)
{
  return &self->model->settings;
}

void
fb_edit_reserve_ids (FbEdit *self, FbId next_id)
{
  if (next_id > self->model->items->len)
    g_ptr_array_set_size (self->model->items, (int) next_id);
}

static void
add_touch (FbEdit *self, Touch touch)
{
  guint new_index = touch.id - self->old_next_id;

  g_array_append_val (self->touches, touch);
  if (touch.id < self->old_next_id)
    {
      g_hash_table_insert (self->touch_for, GUINT_TO_POINTER (touch.id),
                           GUINT_TO_POINTER (self->touches->len));
      return;
    }
  g_array_set_size (self->touch_for_new, MAX (self->touch_for_new->len, new_index + 1));
  g_array_index (self->touch_for_new, guint, new_index) = self->touches->len;
}

FbItem *
fb_edit_touch (FbEdit *self, FbId id)
{
  FbItem *item = *get_slot (self, id);
  Touch *touch = find_touch (self, id);

  if (touch == NULL)
    add_touch (self, (Touch){ id, self->line, item != NULL ? fb_item_copy (item) : NULL });
  else
    touch->line = self->line;
  return item;
}

static void
add_stream (const FbEdit *self, FbId id, GHashTable *streams)
{
  const FbItem *item = fb_model_get (self->model, id);

  if (item != NULL && item->kind == FB_ITEM_MODULE && item->module.stream != NULL)
    g_hash_table_add (streams, g_strdup (item->module.stream));
}

GHashTable *
fb_edit_list_streams (const FbEdit *self)
{
  GHashTable *streams = fb_name_table_new (g_free, NULL);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->model->renamed); g_hash_table_iter_next (&iter, &id, NULL);)
    add_stream (self, GPOINTER_TO_UINT (id), streams);
  for (guint i = 0; i < self->touches->len; i++)
    add_stream (self, g_array_index (self->touches, Touch, i).id, streams);
  return streams;
}

FbId
fb_edit_get_touched (const FbEdit *self, guint index, int *line)
{
  if (index >= self->touches->len)
    return 0;
  *line = g_array_index (self->touches, Touch, index).line;
  return g_array_index (self->touches, Touch, index).id;
}

static FbItem *
add (FbEdit *self, FbItemKind kind, FbId id, const char *name, GError **error)
{
  const FbItem *holder;
  FbItem *item;

  if (id == 0)
    id = fb_model_get_next_id (self->model);
  if (id > FB_MAX_ID)
    {
      fb_refuse (error, _ ("A model has no id above %d."), FB_MAX_ID);
      return NULL;
    }
  if (!fb_check_n_items (g_hash_table_size (self->model->by_name) + 1, error))
    return NULL;
  fb_edit_reserve_ids (self, id + 1);
  holder = *get_slot (self, id);
  if (holder != NULL && (holder->name != NULL || holder->kind != kind))
    {
      fb_refuse (error, _ ("“id=%u” is taken. Leave it out to get a new one."), id);
      return NULL;
    }

  fb_edit_touch (self, id);
  item = fb_item_new (kind, id, name);
  install (self, item);
  return item;
}

static FbItem *
add_inside (FbEdit *self, const FbItem *parent, FbItemKind kind, FbId id, const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (parent->name, "/", fb_name_get_local (name), NULL);
  FbItem *item = fb_check_name (self->model, 0, path, error) ? add (self, kind, id, path, error) : NULL;

  if (item != NULL)
    {
      item->scope = parent->kind == FB_ITEM_COMPOSITE ? FB_SCOPE_MEMBER : FB_SCOPE_PART;
      item->parent = parent->id;
    }
  return item;
}

FbItem *
fb_edit_add (FbEdit *self, FbItemKind kind, FbId id, const char *name, GError **error)
{
  const char *local = fb_name_get_local (name);
  g_autofree char *front = local > name ? g_strndup (name, (gsize) (local - name - 1)) : NULL;
  const FbItem *composite = front != NULL ? fb_model_find (self->model, front) : NULL;

  if (front == NULL)
    return fb_check_name (self->model, 0, name, error) ? add (self, kind, id, name, error) : NULL;
  if (composite != NULL && composite->kind == FB_ITEM_COMPOSITE && kind <= FB_ITEM_NOTE)
    return add_inside (self, composite, kind, id, name, error);
  fb_refuse (error,
             _ ("“%s” cannot be a name. Use letters, digits, _ and -. Only a composite’s variables, modules "
                "and notes are named COMPOSITE/NAME."),
             name);
  return NULL;
}

FbItem *
fb_edit_add_part (FbEdit *self, const FbItem *instance, const FbItem *member, FbId id, GError **error)
{
  return add_inside (self, instance, member->kind, id, member->name, error);
}

void
fb_edit_remove (FbEdit *self, FbId id)
{
  bury (self, fb_edit_touch (self, id));
}

gboolean
fb_edit_rename (FbEdit *self, FbId id, const char *name, GError **error)
{
  FbItem *item = fb_edit_touch (self, id);
  g_autofree char *path = fb_model_dup_beside (self->model, item, fb_name_get_local (name));
  g_autofree char *old_name = NULL;

  if (strchr (name, '/') != NULL && !fb_same_name (name, path))
    return fb_refuse (error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), name);
  if (!fb_check_name (self->model, id, path, error))
    return FALSE;
  g_hash_table_remove (self->model->by_name, item->name);
  old_name = item->name;
  item->name = g_steal_pointer (&path);
  g_hash_table_insert (self->model->by_name, item->name, item);
  if (item->kind == FB_ITEM_MODULE && item->scope != FB_SCOPE_MEMBER && item->module.stream == NULL)
    item->module.stream = g_steal_pointer (&old_name);
  return TRUE;
}

void
fb_edit_bind (FbEdit *self, FbId id, int binding, FbRef to)
{
  FbItem *item = fb_edit_touch (self, id);

  unlink_binding (self, item, binding);
  item->bindings[binding] = (FbBinding){
    to,
    item->kind == FB_ITEM_MODULE ? item->module.shape->ports[binding].preset : 0,
  };
  link_binding (self, item, binding);
}

void
fb_edit_rebind (FbEdit *self, FbId id, const FbShape *shape, FbBinding *bindings, int n_bindings)
{
  FbItem *item = fb_edit_touch (self, id);

  drop_bindings (self, item);
  if (item->kind == FB_ITEM_MODULE)
    item->module.shape = shape;
  item->bindings = bindings;
  item->n_bindings = n_bindings;
  link_bindings (self, item);
}

void
fb_edit_note_set (FbEdit *self, FbRef variable)
{
  g_array_append_val (self->sets, variable);
}

void
fb_edit_note_restart (FbEdit *self, FbId id, gboolean resumes)
{
  FbRestart restart = { id, resumes };

  g_array_append_val (self->restarts, restart);
}

/* ---- Ending ---- */

static gboolean
check_users (const FbEdit *self, const FbItem *item, GError **error)
{
  for (guint i = 0; i < item->n_users; i++)
    if ((item->name == NULL || find_touch (self, item->users[i]) == NULL) &&
        !fb_check_item (self->model, *get_slot (self, item->users[i]), self->reserves, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_touched (const FbEdit *self, const FbItem *item, const FbItem *before, GError **error)
{
  if ((item->name != NULL && !fb_check_item (self->model, item, self->reserves, error)) ||
      !check_users (self, item, error))
    return FALSE;

  /* A tag that gains a writer is no longer a constant to those who read it. */
  for (int p = 0; p < item->n_bindings &&
                  (before == NULL || fb_item_is_instance (item) || !fb_item_runs_alike (before, item));
       p++)
    if (is_output (item, p) && item->bindings[p].to.id != 0 &&
        !check_users (self, *get_slot (self, item->bindings[p].to.id), error))
      return FALSE;
  return TRUE;
}

/* Only `drop` can leave an item in something that is gone, but any sheet can take others too deep. */
static gboolean
check_parents (const FbEdit *self, GError **error)
{
  gboolean may_harm = FALSE;

  for (guint i = 0; i < self->touches->len; i++)
    {
      const FbItem *item = *get_slot (self, g_array_index (self->touches, Touch, i).id);

      may_harm |= item->name == NULL ? fb_item_is_container (item) : item->kind == FB_ITEM_SHEET;
    }
  for (const FbItem *item = NULL; may_harm && (item = fb_model_next (self->model, item));)
    if (item->parent != 0 && fb_model_get (self->model, item->parent) == NULL)
      return fb_refuse (error, _ ("%s is in something that is gone. Delete it too."), item->name);
    else if (item->kind == FB_ITEM_SHEET && !fb_check_item (self->model, item, self->reserves, error))
      return FALSE;
  return TRUE;
}

/* After all are checked, since a module may have made room for another. */
static gboolean
check_reserves (FbEdit *self, GError **error)
{
  GHashTable *old = self->model->reserves;
  GHashTableIter iter;
  gpointer id, n_doubles;

  for (guint i = 0; g_hash_table_size (old) > 0 && i < self->touches->len; i++)
    {
      id = GUINT_TO_POINTER (g_array_index (self->touches, Touch, i).id);
      if (g_hash_table_contains (old, id) && !g_hash_table_contains (self->reserves, id))
        g_hash_table_insert (self->reserves, id, NULL);
    }
  self->n_reserved = self->model->n_reserved;
  for (g_hash_table_iter_init (&iter, self->reserves); g_hash_table_iter_next (&iter, &id, &n_doubles);)
    self->n_reserved =
        self->n_reserved + GPOINTER_TO_SIZE (n_doubles) - GPOINTER_TO_SIZE (g_hash_table_lookup (old, id));
  return self->n_reserved * sizeof (double) <= (guint64) MAX_RESERVED_GB << 30 ||
         fb_refuse (
             error,
             _ ("The delays, windows and queues of a model may take %d GB at most. Shorten some, or give "
                "them a longer step."),
             MAX_RESERVED_GB);
}

static void
keep_reserve (gpointer id, gpointer n_doubles, gpointer reserves)
{
  if (n_doubles != NULL)
    g_hash_table_insert (reserves, id, n_doubles);
  else
    g_hash_table_remove (reserves, id);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  return (int) ((const FbChange *) a)->id - (int) ((const FbChange *) b)->id;
}

/* SQLite stores -0 as 0, and a project must open as the very model that was saved. */
static void
clear_signs_of_zero (FbItem *item)
{
  item->x += 0.0;
  item->y += 0.0;
  for (int i = 0; i < item->n_bindings; i++)
    item->bindings[i].value += 0.0;
  if (item->kind == FB_ITEM_VARIABLE)
    {
      item->variable.value += 0.0;
      item->variable.low += 0.0;
      item->variable.high += 0.0;
    }
}

gboolean
fb_edit_finish (FbEdit *self, int *line, GError **error)
{
  const FbSettings *old = &self->old_settings, *now = &self->model->settings;

  if (!check_parents (self, error))
    return FALSE;
  for (guint i = 0; i < self->touches->len; i++)
    {
      const Touch *touch = &g_array_index (self->touches, Touch, i);
      FbItem *item = *get_slot (self, touch->id);
      FbChange change = { touch->id, touch->before, fb_model_get (self->model, touch->id) };

      if (!check_touched (self, item, touch->before, error))
        {
          *line = touch->line;
          return FALSE;
        }
      if (change.after != NULL && item->kind == FB_ITEM_MODULE &&
          g_strcmp0 (item->module.stream, item->name) == 0)
        g_clear_pointer (&item->module.stream, g_free);
      if (change.after != NULL)
        clear_signs_of_zero (item);

      if (change.before != NULL && change.after != NULL && fb_item_equal (change.before, change.after))
        item->revision = change.before->revision;
      else if (change.before != NULL || change.after != NULL)
        {
          item->revision = self->model->revision + 1;
          g_array_append_val (self->changes.items, change);
        }
    }
  g_array_sort (self->changes.items, compare_changes);
  self->changes.settings_changed = old->step_us != now->step_us || old->listed != now->listed ||
                                   old->rounds != now->rounds || old->seed != now->seed;
  return check_reserves (self, error);
}

void
fb_edit_keep (FbEdit *self)
{
  for (guint i = 0; i < self->touches->len; i++)
    {
      FbItem **slot = get_slot (self, g_array_index (self->touches, Touch, i).id);

      if ((*slot)->name == NULL)
        g_clear_pointer (slot, fb_item_free);
      else if ((*slot)->kind == FB_ITEM_MODULE && (*slot)->module.stream != NULL)
        g_hash_table_add (self->model->renamed, GUINT_TO_POINTER ((*slot)->id));
    }
  g_hash_table_foreach (self->reserves, keep_reserve, self->model->reserves);
  self->model->n_reserved = self->n_reserved;
  self->model->revision++;
  self->kept = TRUE;
}

const FbModel *
fb_edit_get_model (const FbEdit *self)
{
  return self->model;
}

const FbChanges *
fb_edit_get_changes (const FbEdit *self)
{
  return &self->changes;
}

const FbSettings *
fb_edit_get_old_settings (const FbEdit *self)
{
  return &self->old_settings;
}

const FbItem *
fb_edit_get_old (const FbEdit *self, FbId id)
{
  const Touch *touch = find_touch (self, id);

  return touch != NULL ? touch->before : fb_model_get (self->model, id);
}

const GArray *
fb_edit_get_sets (const FbEdit *self)
{
  return self->sets;
}

const GArray *
fb_edit_get_restarts (const FbEdit *self)
{
  return self->restarts;
}
