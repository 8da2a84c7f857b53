#include "canvas/diagram/fb-edits.h"

#include "canvas/fb-position.h"
#include "engine/commands/fb-quote.h"

#include <glib/gi18n-lib.h>

static const FbPort *
describe_port (const FbItem *module, FbRef port)
{
  return &module->module.shape->ports[fb_shape_find_key (module->module.shape, port.port)];
}

void
fb_append_wire (GString *text, const FbModel *model, FbRef variable, FbRef port)
{
  const FbItem *module = fb_model_get (model, port.id);
  const FbPort *description = describe_port (module, port);
  g_autofree char *tag = fb_model_dup_tag (model, variable);

  if (description->role == FB_OUTPUT)
    g_string_append_printf (text, "edit %s %s=%s\n", module->name, description->name, tag);
  else
    g_string_append_printf (text, "connect %s %s.%s\n", tag, module->name, description->name);
}

void
fb_append_disconnect (GString *text, const FbModel *model, FbRef port)
{
  const FbItem *module = fb_model_get (model, port.id);

  g_string_append_printf (text, "disconnect %s.%s\n", module->name, describe_port (module, port)->name);
}

static gboolean
check_write (const FbModel *model, FbRef variable, const FbPort *output, GError **error)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbVariableInfo info;

  fb_model_describe (model, variable, &info);
  if (variable.port || info.writer.id)
    return fb_refuse (error, _ ("Both ends are outputs. Wire “%s” to an input."), tag);
  if (info.flags)
    return fb_refuse (error, _ ("“%s” is written from a station, so an output cannot write it."), tag);
  if (output->type < info.type)
    return fb_refuse (error, _ ("A %s output cannot write “%s”, which is %s."), fb_type_name (output->type),
                      tag, fb_type_name (info.type));
  return TRUE;
}

gboolean
fb_check_wire (const FbModel *model, FbRef variable, FbRef port, GError **error)
{
  const FbItem *module = fb_model_get (model, port.id);
  int index = fb_shape_find_key (module->module.shape, port.port);

  if (module->module.shape->ports[index].role == FB_OUTPUT)
    return check_write (model, variable, &module->module.shape->ports[index], error);
  return fb_model_check_wire (model, variable, module, index, error);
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
  FbPoint position = { module->x, module->y + 2 * FB_GRID };

  for (int p = 0; p < module->n_bindings && !isnan (module->x); p++)
    if (module->module.shape->ports[p].role == FB_OUTPUT && module->bindings[p].to.id)
      {
        fb_append_move (text, fb_model_get (model, module->bindings[p].to.id)->name, position);
        position.y += 4 * FB_GRID;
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
fb_append_positions (GString *text, const FbScene *scene, const FbId *ids, guint n_ids)
{
  for (guint i = 0; i < n_ids; i++)
    fb_append_move (text, fb_model_get (fb_scene_get_model (scene), ids[i])->name,
                    fb_scene_get_block (scene, ids[i])->origin);
}

static char *
make_name (const FbModel *model, FbItemKind kind, const FbAlgorithm *algorithm)
{
  return fb_model_make_name (model, kind == FB_ITEM_MODULE ? algorithm->name
                                    : kind == FB_ITEM_NOTE ? "Note"
                                                           : "Var");
}

static const char *
first_note_text (void)
{
  return _ ("Write this note in the inspector.");
}

FbDiagramBlock *
fb_preview_addition (const FbModel *model, FbItemKind kind, const FbAlgorithm *algorithm, FbPoint centre)
{
  g_autofree char *name = make_name (model, kind, algorithm);
  FbBinding bindings[FB_MAX_PORTS] = { 0 };
  FbItem item = { .kind = kind, .name = name, .bindings = bindings };
  FbDiagramBlock *block;
  FbPoint middle;

  if (kind == FB_ITEM_NOTE)
    item.desc = (char *) first_note_text ();
  else if (kind == FB_ITEM_MODULE)
    {
      item.module.shape = fb_shape_get (algorithm, 0, NULL, NULL);
      item.n_bindings = item.module.shape->n_ports;
      for (int p = 0; p < item.n_bindings; p++)
        bindings[p].value = item.module.shape->ports[p].preset;
    }

  block = fb_diagram_block_new (model, &item);
  middle = fb_rect_centre (block->body);
  fb_diagram_block_move (block, (FbPoint){ centre.x - middle.x, centre.y - middle.y });
  return block;
}

char *
fb_append_addition (GString *text, const FbScene *scene, FbItemKind kind, const FbAlgorithm *algorithm,
                    FbPoint centre, gboolean avoid)
{
  const FbModel *model = fb_scene_get_model (scene);
  g_autofree FbDiagramBlock *block = fb_preview_addition (model, kind, algorithm, centre);
  FbPoint shift = avoid ? fb_scene_find_room (scene, block->bounds) : (FbPoint){ 0, 0 };
  char *name = make_name (model, kind, algorithm);

  if (kind == FB_ITEM_MODULE)
    g_string_append_printf (text, "module %s %s", name, algorithm->name);
  else
    g_string_append_printf (text, "%s %s", kind == FB_ITEM_NOTE ? "note" : "var", name);
  if (kind == FB_ITEM_NOTE)
    fb_append_text (text, "text", first_note_text ());
  fb_end_with_position (text, (FbPoint){ block->origin.x + shift.x, block->origin.y + shift.y });
  return name;
}
