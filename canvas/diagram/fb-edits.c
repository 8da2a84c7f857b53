#include "canvas/diagram/fb-edits.h"

#include "canvas/diagram/fb-way.h"
#include "canvas/fb-position.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"

#include <glib/gi18n-lib.h>

static const FbPort *
describe_port (const FbItem *module, FbRef port)
{
  return &module->module.shape->ports[fb_shape_find_key (module->module.shape, port.port)];
}

void
fb_append_way (GString *text, const FbModel *model, FbRef port, const GArray *way)
{
  const FbItem *item = fb_model_get (model, port.id);
  g_autofree char *route = fb_way_write (item->route, port, way);

  if (g_str_equal (route, item->route ? item->route : ""))
    return;
  g_string_append_printf (text, "edit %s", item->name);
  fb_append_text (text, "route", route);
  g_string_append_c (text, '\n');
}

void
fb_append_wire (GString *text, const FbModel *model, FbRef variable, FbRef port)
{
  const FbItem *item = fb_model_get (model, port.id);
  g_autofree char *tag = fb_model_dup_tag (model, variable);

  if (!port.port && fb_ref_equal (variable, port))
    return;

  if (!port.port)
    {
      fb_append_disconnect (text, model, port);
      fb_append_wire (text, model, port, variable);
    }
  else if (describe_port (item, port)->role == FB_OUTPUT)
    g_string_append_printf (text, "edit %s %s=%s\n", item->name, describe_port (item, port)->name, tag);
  else
    {
      g_string_append_printf (text, "connect %s %s.%s\n", tag, item->name, describe_port (item, port)->name);
      fb_append_way (text, model, port, NULL);
    }
}

void
fb_append_disconnect (GString *text, const FbModel *model, FbRef port)
{
  FbRef end = port.port ? port : fb_model_get (model, port.id)->variable.writer;
  const FbItem *module = fb_model_get (model, end.id);

  if (module)
    g_string_append_printf (text, "disconnect %s.%s\n", module->name, describe_port (module, end)->name);
  fb_append_way (text, model, port, NULL);
}

static gboolean
check_write (const FbModel *model, FbRef variable, const FbPort *output, GError **error)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbRole role = variable.port ? 0 : fb_model_get (model, variable.id)->variable.role;
  FbVariableInfo info;

  fb_model_describe (model, variable, &info);
  if (variable.port || info.writer.id)
    return fb_refuse (error, _ ("Both ends are outputs. Wire “%s” to an input."), tag);
  if (role == FB_INPUT || role == FB_COEFFICIENT)
    return fb_refuse (
        error, _ ("“%s” gets its value from outside the composite, so an output cannot write it."), tag);
  if (info.flags)
    return fb_refuse (error, _ ("“%s” is written from a station, so an output cannot write it."), tag);
  if (!fb_type_writes (output->type, info.type))
    return fb_refuse (error, _ ("A %s output cannot write “%s”, which is %s."), fb_type_name (output->type),
                      tag, fb_type_name (info.type));
  return TRUE;
}

static gboolean
check_output_port (const FbModel *model, FbRef variable, const FbItem *port, GError **error)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbVariableInfo info;

  fb_model_describe (model, variable, &info);
  if (!variable.port)
    return fb_refuse (error, _ ("A port takes an output that has no tag. Put a Gain between “%s” and it."),
                      fb_name_get_local (tag));
  if (!fb_type_writes (info.type, port->variable.type))
    return fb_refuse (error, _ ("A %s output cannot write “%s”, which is %s."), fb_type_name (info.type),
                      port->name, fb_type_name (port->variable.type));
  return TRUE;
}

gboolean
fb_check_wire (const FbModel *model, FbRef variable, FbRef port, GError **error)
{
  const FbItem *item = fb_model_get (model, port.id);

  if (!port.port)
    return fb_ref_equal (variable, port) || check_output_port (model, variable, item, error);
  if (describe_port (item, port)->role == FB_OUTPUT)
    return check_write (model, variable, describe_port (item, port), error);
  return fb_model_check_wire (model, variable, item, fb_shape_find_key (item->module.shape, port.port),
                              error);
}

static void
release_variable (GString *text, const FbModel *model, const FbItem *variable, GHashTable *doomed)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint u = 0; u < variable->n_users; u++)
    {
      const FbItem *user = fb_model_get (model, variable->users[u]);

      if (user->kind != FB_ITEM_MODULE || g_hash_table_contains (doomed, GUINT_TO_POINTER (user->id)) ||
          !g_hash_table_add (seen, GUINT_TO_POINTER (user->id)))
        continue;
      for (int p = 0; p < user->n_bindings; p++)
        if (user->bindings[p].to.id == variable->id)
          fb_append_disconnect (text, model, (FbRef){ user->id, user->module.shape->keys[p] });
    }
}

/* A tag outlives its writer, and becomes a block in its place. */
static void
leave_tags (GString *text, const FbModel *model, const FbItem *module)
{
  FbPoint position = { module->x, module->y + 2 * FB_GRID_STEP };

  for (int p = 0; p < module->n_bindings && !isnan (module->x); p++)
    if (module->module.shape->ports[p].role == FB_OUTPUT && module->bindings[p].to.id)
      {
        const FbItem *tag = fb_model_get (model, module->bindings[p].to.id);

        if (tag->variable.role)
          continue;
        g_string_append_printf (text, "edit %s", tag->name);
        if (tag->parent != module->parent)
          fb_append_text (text, "sheet", module->parent ? fb_model_get (model, module->parent)->name : "");
        fb_end_with_position (text, position);
        position.y += 4 * FB_GRID_STEP;
      }
}

void
fb_append_deletion (GString *text, const FbModel *model, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) doomed = g_hash_table_new (NULL, NULL);

  if (n_ids == 0)
    return;

  for (guint i = 0; i < n_ids; i++)
    g_hash_table_add (doomed, GUINT_TO_POINTER (ids[i]));
  for (guint i = 0; i < n_ids; i++)
    {
      const FbItem *item = fb_model_get (model, ids[i]);

      if (item->kind == FB_ITEM_VARIABLE)
        release_variable (text, model, item, doomed);
      else if (item->kind == FB_ITEM_MODULE)
        leave_tags (text, model, item);
    }

  g_string_append (text, "delete");
  for (guint i = 0; i < n_ids; i++)
    g_string_append_printf (text, " %s", fb_model_get (model, ids[i])->name);
  g_string_append_c (text, '\n');
}

void
fb_append_positions (GString *text, const FbScene *scene, guint most)
{
  g_autoptr (GPtrArray) blocks = fb_scene_list_unstored (scene);

  for (guint i = 0; i < MIN (blocks->len, most); i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      g_string_append_printf (text, "edit %s%s", fb_model_get (fb_scene_get_model (scene), block->id)->name,
                              block->is_flipped ? " flip=true" : "");
      fb_end_with_position (text, block->origin);
    }
}

void
fb_append_flip (GString *text, const FbScene *scene, const FbId *ids, guint n_ids)
{
  FbRect all = { 0 };

  for (guint i = 0; i < n_ids; i++)
    all = fb_rect_union (all, fb_scene_get_block (scene, ids[i])->body);

  for (guint i = 0; i < n_ids; i++)
    {
      const FbDiagramBlock *block = fb_scene_get_block (scene, ids[i]);

      g_string_append_printf (text, "edit %s", fb_model_get (fb_scene_get_model (scene), ids[i])->name);
      if (block->n_pins > 0)
        g_string_append_printf (text, " flip=%s route=\"\"", block->is_flipped ? "false" : "true");
      fb_end_with_position (
          text,
          (FbPoint){ fb_snap (2 * all.x + all.width - block->body.x - block->body.width), block->origin.y });
    }
}

void
fb_append_reorder (GString *text, const FbModel *model, const FbItem *module, int step)
{
  g_autoptr (GPtrArray) modules =
      fb_model_list_ranked (model, module->scope == FB_SCOPE_MEMBER ? module->parent : 0);
  guint place;

  if (g_ptr_array_find (modules, module, &place) && (step < 0 ? place > 0 : place + 1 < modules->len))
    g_string_append_printf (text, "reorder %s %s=%s\n", module->name, step < 0 ? "before" : "after",
                            ((FbItem *) modules->pdata[(int) place + step])->name);
}
