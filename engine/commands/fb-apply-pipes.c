/* `pipe`, and the automatic Nodes that come and go with pipes. */
#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-names.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-properties.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* What a word of `pipe` names. */
typedef struct
{
  const char *word;
  const FbItem *item;
  int port;     /* of the item, or -1 for a variable */
  FbRef nozzle; /* none for a loose end */
} Side;

static const FbItem *
find_item (FbApply *self, const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "."));

  return fb_model_find (self->model, name);
}

/* A name with no / is a member's if the other side is one. */
static const char *
qualify (FbApply *self, const FbCommand *command, int i)
{
  const char *other = command->args[1 - i];
  const FbItem *item = strchr (other, '/') != NULL ? find_item (self, other) : NULL;

  return item != NULL ? fb_apply_qualify (self, item, command->args[i]) : command->args[i];
}

/* The name of a module means its first nozzle; or else its outlet if it comes first, and its inlet if not. */
static int
find_usual_port (const FbShape *shape, gboolean is_first)
{
  int nozzle = fb_shape_find_nozzle (shape), outlet = is_first ? fb_shape_find_end (shape, 1) : -1;

  return nozzle >= 0 ? nozzle : outlet >= 0 ? outlet : fb_shape_find_end (shape, 0);
}

static gboolean
read_side (FbApply *self, const FbCommand *command, int i, Side *side, GError **error)
{
  const char *word = qualify (self, command, i);
  FbType type = FB_REAL;

  *side = (Side){ word, NULL, -1 };
  if (strchr (word, '.') != NULL
          ? (side->port = fb_apply_find_port (self, word, FALSE, &side->item, error)) < 0
          : (side->item = fb_apply_require (self, word, error)) == NULL)
    return FALSE;
  if (side->item->kind == FB_ITEM_MODULE && side->port < 0)
    side->port = find_usual_port (side->item->module.shape, i == 0);

  if (side->item->kind == FB_ITEM_VARIABLE)
    {
      type = side->item->variable.type;
      side->nozzle = (FbRef){ side->item->id };
    }
  else if (side->port >= 0)
    {
      const FbPort *port = &side->item->module.shape->ports[side->port];

      type = port->type;
      side->nozzle = port->role == FB_OUTPUT ? fb_module_get_variable (side->item, side->port)
                                             : side->item->bindings[side->port].to;
    }
  return type == FB_FLUID ||
         fb_refuse (error,
                    _ ("“%s” takes no pipe. Name a fluid port or a vessel, or wire a signal with connect."),
                    word);
}

static gboolean
is_awaited (FbApply *self, const Side *side)
{
  return side->port >= 0 && fb_wires_get_waiting (self, fb_module_get_port (side->item, side->port)) != NULL;
}

static gboolean
is_mentioned (const FbModel *model, const FbItem *target)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      g_auto (GStrv) names = item->n_properties > 0 ? fb_item_list_names (item) : NULL;

      for (char **name = names; name != NULL && *name != NULL; name++)
        if (fb_same_name (g_strdelimit (*name, ".", '\0'), target->name))
          return TRUE;
    }
  return FALSE;
}

/* Whether nothing but pipes would miss @item. */
static gboolean
is_dispensable (FbApply *self, const FbItem *item)
{
  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    if (fb_wires_get_waiting (self, fb_module_get_port (item, p)) != NULL)
      return FALSE;
  return fb_item_is_node (item) && fb_node_is_plain (self->model, item) && !is_mentioned (self->model, item);
}

static void
remove_node (FbApply *self, const FbItem *node, FbRef heir)
{
  fb_wires_move_readers (self, fb_node_get_joint (node), heir);
  fb_edit_remove (self->edit, node->id);
}

/* Named after its ID, which needs no search, and is unlike what people choose. */
static char *
make_name (FbApply *self, const FbItem *beside, const char *algorithm)
{
  g_autofree char *local = g_strdup_printf ("%s-%u", algorithm, fb_model_get_next_id (self->model));
  g_autofree char *base = fb_model_dup_beside (self->model, beside, local);
  char *name = fb_model_make_name (self->model, base);

  while (g_hash_table_contains (self->declared_names, name))
    {
      g_autofree char *taken = name, *next = fb_name_count_up (taken);

      name = fb_model_make_name (self->model, next);
    }
  return name;
}

/* It is on the sheet of @beside, in its subsystem, and at its step. */
static FbItem *
add_module (FbApply *self, const FbCommand *command, const char *algorithm, const FbItem *beside,
            GError **error)
{
  const char *given = fb_command_get (command, "node");
  g_autofree char *name =
      given != NULL
          ? fb_model_dup_beside (self->model, beside,
                                 beside->scope == FB_SCOPE_MEMBER ? fb_name_get_local (given) : given)
          : make_name (self, beside, algorithm);
  const FbShape *shape = fb_shape_get (fb_registry_find (algorithm), 0, NULL, error);
  FbItem *module = shape != NULL ? fb_edit_add (self->edit, FB_ITEM_MODULE, 0, name, error) : NULL;

  if (module == NULL)
    return NULL;
  if (module->scope != beside->scope)
    {
      fb_refuse (error, _ ("“%s” would not be where the modules are. Give a name with no /."), name);
      return NULL;
    }
  fb_apply_reshape (self, module, shape, FALSE);
  fb_apply_place_beside (self, module, beside);
  module->system = g_strdup (beside->system);
  if (beside->kind == FB_ITEM_MODULE)
    module->module.step_us = beside->module.step_us;
  else if (module->scope == FB_SCOPE_PLANT)
    module->module.step_us = fb_model_get_settings (self->model)->step_us;
  return module;
}

static void
attach (FbApply *self, const FbItem *module, int end, FbRef nozzle)
{
  fb_edit_bind (self->edit, module->id, end, nozzle);
  fb_wires_move_readers (self, fb_module_get_port (module, end), nozzle);
}

/* A tag that no nozzle has yet, such as the new outlet of a composite. */
static gboolean
is_free_tag (FbApply *self, const Side *side)
{
  const FbItem *item = fb_model_get (self->model, side->nozzle.id);

  return item != NULL && item->kind == FB_ITEM_VARIABLE && item->variable.writer.id == 0 &&
         item->variable.role != FB_INPUT;
}

static gboolean
give_tag (FbApply *self, FbRef nozzle, FbRef tag, GError **error)
{
  const FbItem *vessel = fb_model_get (self->model, nozzle.id);

  return fb_wire (self, vessel->id, fb_shape_find_key (vessel->module.shape, nozzle.port),
                  fb_model_get (self->model, tag.id)->name, error);
}

/* @loose is a loose end, and @other is one too, or a composite's output that is a free tag. */
static gboolean
join_at_node (FbApply *self, const FbCommand *command, const Side *loose, const Side *other, GError **error)
{
  FbItem *node = add_module (self, command, FB_NODE, loose->item, error);

  if (node == NULL)
    return FALSE;
  fb_module_set_option (node, fb_algorithm_find_option (node->module.shape->algorithm, FB_NODE_AUTO), "yes");
  attach (self, loose->item, loose->port, fb_node_get_joint (node));
  if (other->nozzle.id == 0)
    attach (self, other->item, other->port, fb_node_get_joint (node));
  else if (!give_tag (self, fb_node_get_joint (node), other->nozzle, error))
    return FALSE;
  return fb_wires_arrive (self, node->name, error);
}

static gboolean
join_by_pipe (FbApply *self, const FbCommand *command, const Side *a, const Side *b, GError **error)
{
  FbItem *pipe = add_module (self, command, "Pipe", a->item, error);

  if (pipe == NULL)
    return FALSE;
  attach (self, pipe, fb_shape_find_end (pipe->module.shape, 0), a->nozzle);
  attach (self, pipe, fb_shape_find_end (pipe->module.shape, 1), b->nozzle);
  return fb_wires_arrive (self, pipe->name, error);
}

/* The side whose Node gives way to the other's nozzle, or NULL. One that the user made is the last to go. */
static const Side *
choose_merged (FbApply *self, const Side *a, const Side *b)
{
  const FbItem *first = fb_model_get (self->model, a->nozzle.id),
               *second = fb_model_get (self->model, b->nozzle.id);
  gboolean first_may = is_dispensable (self, first), second_may = is_dispensable (self, second);

  if (first_may &&
      (!second_may || (fb_item_is_automatic_node (first) && !fb_item_is_automatic_node (second))))
    return a;
  return second_may ? b : NULL;
}

static gboolean
join (FbApply *self, const FbCommand *command, const Side *a, const Side *b, GError **error)
{
  const Side *loose = a->nozzle.id == 0 ? a : b->nozzle.id == 0 ? b : NULL, *other = loose == a ? b : a;
  const Side *merged;

  if (loose != NULL && (other->nozzle.id == 0 || (other->port < 0 && is_free_tag (self, other) &&
                                                  other->item->variable.role == FB_OUTPUT)))
    return join_at_node (self, command, loose, other, error);
  if (loose != NULL)
    attach (self, loose->item, loose->port, other->nozzle);
  else if (is_free_tag (self, a) && b->nozzle.port != 0)
    return give_tag (self, b->nozzle, a->nozzle, error);
  else if (is_free_tag (self, b) && a->nozzle.port != 0)
    return give_tag (self, a->nozzle, b->nozzle, error);
  else if (fb_ref_equal (a->nozzle, b->nozzle))
    return TRUE;
  else if ((merged = choose_merged (self, a, b)) == NULL)
    return join_by_pipe (self, command, a, b, error);
  else
    remove_node (self, fb_model_get (self->model, merged->nozzle.id), merged == a ? b->nozzle : a->nozzle);
  return TRUE;
}

static gboolean
check_sides (FbApply *self, const Side *a, const Side *b, GError **error)
{
  if (a->item == b->item && a->port == b->port)
    return fb_refuse (error, _ ("“%s” cannot be piped to itself. Name two ports."), b->word);
  for (const Side *side = a; side != NULL; side = side == a ? b : NULL)
    if (side->nozzle.id != 0 && fb_model_get (self->model, side->nozzle.id) == NULL)
      return fb_refuse (error, _ ("“%s” is piped to something that is gone. Disconnect it first."),
                        side->word);
  return (a->item->scope == b->item->scope &&
          (a->item->scope == FB_SCOPE_PLANT || a->item->parent == b->item->parent)) ||
         fb_refuse (error,
                    _ ("No pipe can join “%s” and %s across the edge of a composite. Give the composite a "
                       "port of the type fluid."),
                    a->word, b->word);
}

static gboolean
postpone (FbApply *self, const FbCommand *command)
{
  g_ptr_array_add (self->early_pipes, (gpointer) command);
  return TRUE;
}

static gboolean
try_pipe (FbApply *self, const FbCommand *command, gboolean may_wait, GError **error)
{
  static const char *const keys[] = { "node", NULL };
  FbId next_id = fb_model_get_next_id (self->model);
  Side a, b;

  if (!fb_check_keys (command, keys, error))
    return FALSE;
  for (int i = 0; may_wait && i < 2; i++)
    if (find_item (self, qualify (self, command, i)) == NULL)
      return postpone (self, command);

  /* Reading the second may give an instance its new ports, and so move those of the first. */
  if (!read_side (self, command, 0, &a, error) || !read_side (self, command, 1, &b, error) ||
      !read_side (self, command, 0, &a, error))
    return FALSE;
  if (is_awaited (self, &a) || is_awaited (self, &b))
    return may_wait ? postpone (self, command)
                    : fb_wires_finish (self, FALSE, error) && try_pipe (self, command, FALSE, error);

  if (!check_sides (self, &a, &b, error) || !join (self, command, &a, &b, error))
    return FALSE;
  return command->n_pairs == 0 || fb_model_get_next_id (self->model) > next_id ||
         fb_refuse (error, _ ("%s and %s need no new node, so there is none to name “%s”. Leave “node” out."),
                    a.word, b.word, command->pairs[0].value);
}

gboolean
fb_apply_pipe (FbApply *self, const FbCommand *command, GError **error)
{
  return try_pipe (self, command, TRUE, error);
}

gboolean
fb_pipes_finish (FbApply *self, GError **error)
{
  /* One may wait for the node that another names, so each round goes through all that are left. */
  for (gboolean may_wait = TRUE; self->early_pipes->len > 0;)
    {
      gsize n_commands;
      g_autofree gpointer *commands = g_ptr_array_steal (self->early_pipes, &n_commands);

      for (gsize i = 0; i < n_commands; i++)
        {
          const FbCommand *command = commands[i];

          fb_apply_blame (self, command->line);
          if (!try_pipe (self, command, may_wait, error))
            return FALSE;
        }
      may_wait = self->early_pipes->len < n_commands;
    }
  return TRUE;
}

/* ---- Tidying ---- */

void
fb_pipes_disturb (FbApply *self, const FbItem *module, int port)
{
  const FbItem *node = fb_end_get_automatic_node (self->model, module, port);

  if (node != NULL)
    g_array_append_val (self->disturbed_nodes, node->id);
}

static void
follow_ends (FbApply *self, const FbItem *node, const GArray *ends)
{
  for (guint i = 0; i < ends->len; i++)
    if (fb_model_get (self->model, g_array_index (ends, FbRef, i).id)->parent == node->parent)
      return;
  if (ends->len > 0 && node->scope == FB_SCOPE_PLANT)
    fb_apply_place_beside (self, fb_edit_touch (self->edit, node->id),
                           fb_model_get (self->model, g_array_index (ends, FbRef, 0).id));
}

gboolean
fb_pipes_tidy (FbApply *self)
{
  gsize n_ids;
  g_autofree FbId *ids = g_array_steal (self->disturbed_nodes, &n_ids);

  for (gsize i = 0; i < n_ids; i++)
    {
      const FbItem *node = fb_model_get (self->model, ids[i]);
      g_autoptr (GArray) ends = NULL;

      if (node == NULL || !fb_item_is_automatic_node (node))
        continue;
      ends = fb_model_list_ends (self->model, fb_node_get_joint (node));
      if (ends->len < 2 && is_dispensable (self, node))
        remove_node (self, node, (FbRef){ 0 });
      else
        follow_ends (self, node, ends);
    }
  return n_ids > 0;
}
