/* The parts of an instance, which are made from the members of its composite. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbId id;
  const char *stream;
} Booking;

void
fb_parts_book (FbApply *self, const char *name, FbId id, const char *stream)
{
  Booking booking = { id, stream != NULL ? g_string_chunk_insert (self->words, stream) : NULL };

  g_hash_table_insert (self->bookings, g_string_chunk_insert (self->words, name),
                       g_memdup2 (&booking, sizeof booking));
}

gboolean
fb_apply_part (FbApply *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "id", "stream", NULL };
  const char *word = self->context.renumber ? NULL : fb_command_get (command, "id");
  gint64 id = 0;

  if (!fb_check_keys (command, keys, error))
    return FALSE;
  if (word != NULL && !fb_read_integer ("id", word, 1, FB_MAX_ID, &id, error))
    return FALSE;
  fb_parts_book (self, command->args[0], (FbId) id, fb_command_get (command, "stream"));
  return TRUE;
}

void
fb_parts_remove (FbApply *self, const FbTree *tree, FbId id)
{
  const GArray *inside = fb_tree_get_children (tree, id);
  const FbItem *part = fb_model_get (self->model, id);

  if (part == NULL || part->scope != FB_SCOPE_PART)
    return;
  for (guint i = 0; i < inside->len; i++)
    fb_parts_remove (self, tree, g_array_index (inside, FbId, i));
  fb_edit_remove (self->edit, id);
}

static void
copy_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

void
fb_apply_copy_module (FbApply *self, FbItem *copy, const FbItem *original, FbBinding *bindings)
{
  fb_edit_rebind (self->edit, copy->id, original->module.shape, bindings, original->n_bindings);
  fb_module_clear_options (copy);
  for (int i = 0; original->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    fb_module_set_option (copy, i, original->module.options[i]);
}

static void
copy_variable (FbItem *part, const FbItem *member, const FbItem *instance)
{
  gboolean is_given = member->variable.role != 0 && member->variable.role != FB_OUTPUT;
  int port = is_given ? fb_shape_find (instance->module.shape, fb_name_get_local (member->name)) : -1;

  part->variable.type = member->variable.type;
  part->variable.flags = member->variable.flags;
  part->variable.role = member->variable.role;
  part->variable.value = port >= 0 ? instance->bindings[port].value : member->variable.value;
  part->variable.low = member->variable.low;
  part->variable.high = member->variable.high;
  copy_text (&part->variable.unit, member->variable.unit);
}

static void
copy_module (FbApply *self, FbItem *part, const FbItem *member, const FbItem *instance)
{
  FbBinding *bindings = g_memdup2 (member->bindings, sizeof (FbBinding) * (gsize) member->n_bindings);
  const GArray *restarts = fb_edit_get_restarts (self->edit);

  for (int p = 0; p < member->n_bindings; p++)
    bindings[p].to = fb_model_map_into (self->model, instance->id, bindings[p].to);
  fb_apply_copy_module (self, part, member, bindings);
  part->module.step_us = member->module.step_us != 0 ? member->module.step_us : instance->module.step_us;
  part->module.disabled = member->module.disabled || instance->module.disabled;

  /* Those of parts come after those that commands noted. */
  for (guint i = 0; i < restarts->len; i++)
    {
      FbRestart restart = g_array_index (restarts, FbRestart, i);
      const FbItem *noted = fb_model_get (self->model, restart.id);

      if (noted != NULL && noted->scope == FB_SCOPE_PART)
        break;
      if (restart.id == member->id)
        fb_edit_note_restart (self->edit, part->id, restart.resumes);
    }
}

static gboolean
has_part (const FbItem *member)
{
  return member != NULL && member->kind != FB_ITEM_NOTE;
}

static gboolean
add_part (FbApply *self, const FbItem *instance, const FbItem *member, GError **error)
{
  g_autofree char *name = g_strconcat (instance->name, "/", fb_name_get_local (member->name), NULL);
  const Booking *booking = g_hash_table_lookup (self->bookings, name);
  FbItem *part = fb_edit_add_part (self->edit, instance, member, booking != NULL ? booking->id : 0, error);

  if (part != NULL && booking != NULL && part->kind == FB_ITEM_MODULE)
    part->module.stream = g_strdup (booking->stream);
  else if (part != NULL && part->kind == FB_ITEM_MODULE)
    fb_apply_choose_stream (self, part);
  return part != NULL;
}

/* Removes the parts that have no member, and adds those that are missing. */
static gboolean
match_parts (FbApply *self, const FbTree *tree, FbId id, const FbItem *composite, GError **error)
{
  const FbItem *instance = fb_model_get (self->model, id);
  const GArray *parts = fb_tree_get_children (tree, id);
  const GArray *members = fb_tree_get_children (tree, composite != NULL ? composite->id : 0);

  for (guint i = 0; i < parts->len; i++)
    {
      const FbItem *part = fb_model_get (self->model, g_array_index (parts, FbId, i));
      const FbItem *member = part != NULL ? fb_model_find_inside (self->model, composite, part->name) : NULL;

      if (part != NULL && part->parent == id && (member == NULL || member->kind != part->kind))
        fb_parts_remove (self, tree, part->id);
    }
  for (guint i = 0; i < members->len; i++)
    {
      const FbItem *member = fb_model_get (self->model, g_array_index (members, FbId, i));

      if (has_part (member) && fb_model_find_inside (self->model, instance, member->name) == NULL &&
          !add_part (self, instance, member, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
fb_parts_update (FbApply *self, const FbTree *tree, FbId id, GError **error)
{
  const FbItem *instance = fb_model_get (self->model, id);
  const FbItem *composite = instance != NULL ? fb_model_get_composite (self->model, instance) : NULL;
  const GArray *members = fb_tree_get_children (tree, composite != NULL ? composite->id : 0);
  g_autoptr (GPtrArray) modules = NULL;

  if (instance != NULL && fb_item_is_instance (instance) && composite == NULL)
    return fb_refuse (error, _ ("The composite of %s is gone. Delete it too."), instance->name);
  if (!match_parts (self, tree, id, composite, error))
    return FALSE;
  if (composite == NULL)
    return TRUE;

  modules = g_ptr_array_new ();
  for (guint i = 0; i < members->len; i++)
    {
      const FbItem *member = fb_model_get (self->model, g_array_index (members, FbId, i));
      FbItem *part =
          has_part (member)
              ? fb_edit_touch (self->edit, fb_model_find_inside (self->model, instance, member->name)->id)
              : NULL;

      if (part != NULL)
        copy_text (&part->desc, member->desc);
      if (member->kind == FB_ITEM_VARIABLE && part != NULL)
        copy_variable (part, member, instance);
      else if (member->kind == FB_ITEM_MODULE)
        g_ptr_array_add (modules, (gpointer) member);
    }

  fb_sort_by_rank (modules);
  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *member = g_ptr_array_index (modules, i);
      FbItem *part =
          fb_edit_touch (self->edit, fb_model_find_inside (self->model, instance, member->name)->id);

      copy_module (self, part, member, instance);
      part->module.rank = i + 1;
      if (!fb_parts_update (self, tree, part->id, error))
        return FALSE;
    }
  return TRUE;
}

static void
mend_pen (FbApply *self, const FbItem *list, int pen)
{
  FbRef shown = list->bindings[pen].to;
  const FbItem *item = fb_model_get (self->model, shown.id), *old = fb_edit_get_old (self->edit, shown.id);
  int port =
      item != NULL && item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, shown.port) : -1;
  FbVariableInfo info;

  if (item != NULL ? item->scope != FB_SCOPE_PART : old == NULL || old->scope != FB_SCOPE_PART)
    return;
  if (port >= 0 && item->bindings[port].to.id != 0)
    fb_edit_bind (self->edit, list->id, pen, item->bindings[port].to);
  else if (!fb_model_describe (self->model, shown, &info))
    fb_wires_remove_pen (self, list, pen);
}

void
fb_parts_mend_lists (FbApply *self)
{
  for (const FbItem *item = NULL; self->has_updated_parts && (item = fb_model_next (self->model, item));)
    for (int pen = fb_item_is_list (item) ? item->n_bindings : 0; pen-- > 0;)
      mend_pen (self, item, pen);
}
