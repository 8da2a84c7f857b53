/* `group`: some modules become a composite, and an instance of it takes their place. They live on as its
 * parts, with their IDs, state and random streams, so the run does not notice. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-group.h"
#include "engine/model/fb-pipes.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* Where the ports are drawn, beside the modules. */
#define INPUT_OFFSET (-200)
#define OUTPUT_OFFSET 260
#define PORT_PITCH 60

typedef struct
{
  FbApply *apply;
  FbModel *model;
  GPtrArray *originals; /* the modules in the listed order, then the notes */
  guint n_modules;
  GArray *ports;       /* of FbGroupPort */
  GHashTable *members; /* a port's variable, or an original with no port, to its member's ID */
  const FbItem *composite;
  gint64 step_us;
  gboolean is_disabled; /* all of them are, so the instance is, and not the members */
  double left, top, right, bottom;
} Grouping;

static const FbItem *
get_original (const Grouping *self, guint i)
{
  return g_ptr_array_index (self->originals, i);
}

/* The automatic Nodes between the modules go in with them, wherever they were. */
static void
gather_nodes (Grouping *self)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GArray) nodes = NULL;

  for (guint i = 0; i < self->originals->len; i++)
    g_array_append_val (ids, get_original (self, i)->id);
  nodes = fb_model_list_inner_nodes (self->model, (const FbId *) (gpointer) ids->data, ids->len, TRUE);
  for (guint i = 0; i < nodes->len; i++)
    {
      FbItem *node = fb_edit_touch (self->apply->edit, g_array_index (nodes, FbId, i));

      node->parent = get_original (self, 0)->parent;
      g_free (node->system);
      node->system = g_strdup (get_original (self, 0)->system);
      g_ptr_array_add (self->originals, node);
    }
}

static gboolean
gather (Grouping *self, const FbCommand *command, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const FbItem *first = NULL;

  for (int i = 2; i < command->n_args; i++)
    {
      const FbItem *item = fb_apply_require (self->apply, command->args[i], error);

      if (item == NULL)
        return FALSE;
      if (item->kind != FB_ITEM_MODULE && item->kind != FB_ITEM_NOTE)
        return fb_refuse (error, _ ("“%s” cannot be grouped. Name only modules and notes."), item->name);
      if (first != NULL && item->parent != first->parent)
        return fb_refuse (error, _ ("“%s” is not on the sheet of %s. Group what is on one sheet."),
                          item->name, first->name);
      first = first != NULL ? first : item;
      if (g_hash_table_add (seen, (gpointer) item))
        g_ptr_array_add (item->kind == FB_ITEM_MODULE ? self->originals : notes, (gpointer) item);
      self->left = fmin (self->left, item->x);
      self->top = fmin (self->top, item->y);
      self->right = fmax (self->right, item->x);
      self->bottom = fmax (self->bottom, item->y);
    }
  gather_nodes (self);
  fb_sort_by_rank (self->originals);
  self->n_modules = self->originals->len;
  g_ptr_array_extend (self->originals, notes, NULL, NULL);

  self->step_us = self->n_modules > 0 ? get_original (self, 0)->module.step_us : 0;
  for (guint i = 0; i < self->n_modules; i++)
    if (get_original (self, i)->module.step_us == 0)
      self->step_us = 0;
  return self->n_modules > 0 || fb_refuse (error, _ ("A composite needs a module. Name one at least."));
}

static gboolean
is_wired_to (const FbModel *model, const FbItem *reader, const FbItem *writer)
{
  FbVariableInfo info;

  for (int p = 0; p < reader->n_bindings; p++)
    if (fb_model_describe (model, reader->bindings[p].to, &info) && info.writer.id == writer->id)
      return TRUE;
  return FALSE;
}

/* The instance runs in one place of the listed order. */
static gboolean
check_listed_together (Grouping *self, GError **error)
{
  const FbItem *first = get_original (self, 0);
  g_autoptr (GPtrArray) listed =
      fb_model_list_ranked (self->model, first->scope == FB_SCOPE_MEMBER ? first->parent : 0);

  for (guint i = 0, n_passed = 0; n_passed < self->n_modules; i++)
    {
      const FbItem *other = g_ptr_array_index (listed, i);

      if (other == get_original (self, n_passed))
        n_passed++;
      else
        for (guint later = n_passed; n_passed > 0 && later < self->n_modules; later++)
          if (is_wired_to (self->model, other, get_original (self, later)) ||
              is_wired_to (self->model, get_original (self, later), other))
            return fb_refuse (error,
                              _ ("%s runs between %s and %s, so grouping would change the run. Group it too, "
                                 "or reorder it first."),
                              other->name, first->name, get_original (self, later)->name);
    }
  return TRUE;
}

static gboolean
check_alike (Grouping *self, GError **error)
{
  const char *system = fb_model_get_system (self->model, get_original (self, 0));

  self->is_disabled = TRUE;
  for (guint i = 0; i < self->n_modules; i++)
    {
      const char *own = fb_model_get_system (self->model, get_original (self, i));

      self->is_disabled &= get_original (self, i)->module.disabled;
      if (!fb_same_name (own != NULL ? own : "", system != NULL ? system : ""))
        return fb_refuse (error, _ ("“%s” is not in the subsystem of %s. Give them one subsystem first."),
                          get_original (self, i)->name, get_original (self, 0)->name);
    }
  return !fb_model_get_settings (self->model)->listed || check_listed_together (self, error);
}

static gboolean
name_port (Grouping *self, const FbPair *pair, GHashTable *named, GError **error)
{
  const char *tag = fb_apply_qualify (self->apply, get_original (self, 0), pair->value);
  const FbItem *item = fb_model_find (self->model, tag);
  FbRef variable;

  if (!(item != NULL && item->kind == FB_ITEM_MODULE && fb_shape_find_nozzle (item->module.shape) >= 0
            ? fb_model_resolve_fluid
            : fb_model_resolve) (self->model, tag, &variable, error))
    return FALSE;
  for (guint i = 0; i < self->ports->len; i++)
    {
      FbGroupPort *port = &g_array_index (self->ports, FbGroupPort, i);

      if (!fb_ref_equal (port->variable, variable))
        continue;
      if (!g_hash_table_add (named, port))
        return fb_refuse (error, _ ("“%s” is given twice. Remove one."), pair->value);
      g_free (port->name);
      port->name = g_strdup (pair->key);
      port->is_needed = TRUE;
      return TRUE;
    }
  return fb_refuse (error,
                    _ ("“%s” cannot be a port. Name what the modules read from outside, an output of theirs, "
                       "or a port with a finite value."),
                    pair->value);
}

static gboolean
choose_ports (Grouping *self, const FbCommand *command, GError **error)
{
  g_autofree FbId *ids = g_new (FbId, self->originals->len);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->originals->len; i++)
    ids[i] = get_original (self, i)->id;
  self->ports = fb_group_list_ports (self->model, ids, self->originals->len);
  for (int i = 0; i < command->n_pairs; i++)
    if (!name_port (self, &command->pairs[i], named, error))
      return FALSE;

  /* A proposal gives way to a name that was asked for. */
  for (guint i = 0; i < self->ports->len; i++)
    for (FbGroupPort *port = &g_array_index (self->ports, FbGroupPort, i);
         !g_hash_table_contains (named, port) && fb_command_get (command, port->name) != NULL;)
      {
        g_autofree char *proposal = port->name;

        port->name = g_strconcat (proposal, "_", NULL);
      }
  for (guint i = self->ports->len; i-- > 0;)
    if (!g_array_index (self->ports, FbGroupPort, i).is_needed)
      g_array_remove_index (self->ports, i);
  return TRUE;
}

/* ---- The definition ---- */

static FbItem *
add_member (Grouping *self, FbItemKind kind, const char *name, FbRef stands_for, GError **error)
{
  g_autofree char *path = g_strconcat (self->composite->name, "/", name, NULL);
  FbItem *member = fb_edit_add (self->apply->edit, kind, 0, path, error);

  if (member != NULL)
    g_hash_table_insert (self->members, g_memdup2 (&stands_for, sizeof stands_for),
                         GUINT_TO_POINTER (member->id));
  return member;
}

static FbId
find_member (const Grouping *self, FbRef original)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->members, &original));
}

static gboolean
add_ports (Grouping *self, GError **error)
{
  double free_y[] = { -INFINITY, -INFINITY };

  for (guint i = 0; i < self->ports->len; i++)
    {
      const FbGroupPort *port = &g_array_index (self->ports, FbGroupPort, i);
      const FbItem *module = fb_model_get (self->model, port->port.id);
      const FbPort *described =
          &module->module.shape->ports[fb_shape_find_key (module->module.shape, port->port.port)];
      gboolean is_output = port->role == FB_OUTPUT;
      FbItem *member = add_member (self, FB_ITEM_VARIABLE, port->name, port->variable, error);
      FbVariableInfo info;

      if (member == NULL)
        return FALSE;
      fb_model_describe (self->model, port->variable, &info);
      member->variable.role = port->role;
      if (described->bounded && fb_ref_equal (port->variable, port->port))
        {
          member->variable.low = isfinite (described->least) ? described->least : NAN;
          member->variable.high = isfinite (described->most) ? described->most : NAN;
        }
      member->variable.type = port->type;
      member->variable.value = is_output || !isfinite (info.value) ? 0 : info.value;
      member->variable.unit = g_strdup (info.unit != NULL ? info.unit : described->unit);
      member->desc = g_strdup (port->variable.port == 0 && info.desc != NULL ? info.desc
                               : described->help != NULL                     ? _ (described->help)
                                                                             : NULL);
      if (!isnan (module->y))
        {
          member->x = is_output ? self->right + OUTPUT_OFFSET : self->left + INPUT_OFFSET;
          member->y = fmax (module->y, free_y[is_output]);
          free_y[is_output] = member->y + PORT_PITCH;
        }
    }
  return TRUE;
}

static void
copy_module (Grouping *self, FbItem *member, const FbItem *original)
{
  FbBinding *bindings = g_memdup2 (original->bindings, sizeof (FbBinding) * (gsize) original->n_bindings);

  for (int p = 0; p < original->n_bindings; p++)
    {
      FbId port = find_member (self, fb_module_get_variable (original, p));

      if (port != 0)
        bindings[p] = (FbBinding){ { port }, original->module.shape->ports[p].preset };
      else if (bindings[p].to.id != 0)
        bindings[p].to.id = find_member (self, (FbRef){ bindings[p].to.id });
    }
  fb_apply_copy_module (self->apply, member, original, bindings);
  member->module.step_us = original->module.step_us != self->step_us ? original->module.step_us : 0;
  member->module.disabled = original->module.disabled && !self->is_disabled;
}

static gboolean
define (Grouping *self, const char *name, GError **error)
{
  if (!fb_apply_check_composite_name (name, error) ||
      (self->composite = fb_edit_add (self->apply->edit, FB_ITEM_COMPOSITE, 0, name, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < self->originals->len; i++)
    {
      const FbItem *original = get_original (self, i);
      FbItem *member = add_member (self, original->kind, fb_name_get_local (original->name),
                                   (FbRef){ original->id }, error);

      if (member == NULL)
        return FALSE;
      member->desc = g_strdup (original->desc);
      member->x = original->x;
      member->y = original->y;
      member->flipped = original->flipped;
      member->route = g_strdup (original->route);
      if (original->kind == FB_ITEM_NOTE)
        member->note = original->note;
    }
  if (!add_ports (self, error))
    return FALSE;
  for (guint i = 0; i < self->n_modules; i++)
    copy_module (self,
                 fb_edit_touch (self->apply->edit, find_member (self, (FbRef){ get_original (self, i)->id })),
                 get_original (self, i));
  return TRUE;
}

/* ---- The instance ---- */

static void
take_over_port (Grouping *self, const FbItem *instance, const FbGroupPort *port)
{
  int p = fb_shape_find (instance->module.shape, port->name);

  instance->bindings[p].is_own = port->role != FB_OUTPUT && port->type != FB_FLUID;
  if (fb_ref_equal (port->variable, port->port))
    fb_wires_move_readers (self->apply, port->variable, fb_module_get_port (instance, p));
  else
    fb_edit_bind (self->apply->edit, instance->id, p, port->variable);
}

static FbItem *
add_instance (Grouping *self, const char *name, GError **error)
{
  const FbItem *first = get_original (self, 0);
  const FbAlgorithm *algorithm = fb_composite_describe (self->model, self->composite, error);
  const FbShape *shape = algorithm != NULL ? fb_shape_get (algorithm, 0, NULL, error) : NULL;
  FbItem *instance = shape != NULL ? fb_edit_add (self->apply->edit, FB_ITEM_MODULE, 0,
                                                  fb_apply_qualify (self->apply, first, name), error)
                                   : NULL;

  if (instance == NULL)
    return NULL;
  if (instance->scope != first->scope ||
      (first->scope == FB_SCOPE_MEMBER && instance->parent != first->parent))
    {
      fb_refuse (error, _ ("“%s” would not be where the modules are. Give a name with no /."), name);
      return NULL;
    }
  fb_apply_reshape (self->apply, instance, shape, FALSE);
  instance->parent = first->parent;
  instance->system = g_strdup (first->system);
  instance->module.step_us = self->step_us;
  instance->module.disabled = self->is_disabled;

  /* On the grid. Adding 0 turns -0 into 0. */
  instance->x = round ((self->left + self->right) / 40) * 20 + 0.0;
  instance->y = round ((self->top + self->bottom) / 40) * 20 + 0.0;
  for (guint i = 0; i < self->ports->len; i++)
    take_over_port (self, instance, &g_array_index (self->ports, FbGroupPort, i));

  if (fb_model_get_settings (self->model)->listed)
    {
      g_autoptr (GPtrArray) moved = g_ptr_array_new ();

      g_ptr_array_add (moved, instance);
      fb_apply_list_beside (self->apply, moved, first, FALSE);
    }
  return instance;
}

/* Removes @item and all inside it, to come back as parts under @home. */
static void
rehome (Grouping *self, const FbTree *tree, const FbItem *item, const char *home)
{
  const GArray *inside = fb_tree_get_children (tree, item->id);
  g_autofree char *name = g_strconcat (home, "/", fb_name_get_local (item->name), NULL);

  for (guint i = 0; i < inside->len; i++)
    rehome (self, tree, fb_model_get (self->model, g_array_index (inside, FbId, i)), name);
  if (item->kind != FB_ITEM_NOTE && item->scope != FB_SCOPE_MEMBER)
    fb_parts_book (self->apply, name, item->id,
                   item->kind == FB_ITEM_MODULE ? fb_module_get_stream (item) : NULL);
  fb_edit_remove (self->apply->edit, item->id);
}

/* Within a definition, the same happens in each of its instances. */
static void
retire_originals (Grouping *self, const FbItem *instance)
{
  g_autoptr (FbTree) tree = fb_tree_new (self->model);
  const GArray *outer = fb_tree_get_instances (
      tree, instance->scope == FB_SCOPE_MEMBER ? fb_model_get (self->model, instance->parent)->name : "");

  for (guint n = 0; n < outer->len; n++)
    for (guint i = 0; i < self->n_modules; i++)
      {
        const FbItem *part =
            fb_model_find_inside (self->model, fb_model_get (self->model, g_array_index (outer, FbId, n)),
                                  get_original (self, i)->name);
        g_autofree char *home =
            part != NULL ? fb_model_dup_beside (self->model, part, fb_name_get_local (instance->name)) : NULL;

        if (part != NULL)
          rehome (self, tree, part, home);
      }
  for (guint i = 0; i < self->originals->len; i++)
    rehome (self, tree, get_original (self, i), instance->name);
}

gboolean
fb_apply_group (FbApply *apply, const FbCommand *command, GError **error)
{
  g_autoptr (GPtrArray) originals = g_ptr_array_new ();
  g_autoptr (GHashTable) members = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  Grouping self = { apply,       apply->model, originals,    .members = members,
                    .left = NAN, .top = NAN,   .right = NAN, .bottom = NAN };
  g_autoptr (GArray) mentions = NULL;
  const FbItem *instance = NULL;

  /* It works on the model as the lines before it leave it. */
  if (!fb_pipes_finish (apply, error) || !fb_wires_finish (apply, FALSE, error) ||
      !fb_apply_settle_sheets (apply, error) || !fb_apply_settle_composites (apply, error))
    return FALSE;
  fb_apply_blame (apply, command->line);
  mentions = fb_mentions_take (apply);

  if (gather (&self, command, error) && check_alike (&self, error) && choose_ports (&self, command, error) &&
      define (&self, command->args[1], error))
    instance = add_instance (&self, command->args[0], error);
  if (instance != NULL)
    retire_originals (&self, instance);
  g_clear_pointer (&self.ports, g_array_unref);
  if (instance == NULL || !fb_apply_settle_composites (apply, error))
    return FALSE;
  fb_mentions_follow (apply, mentions, NULL);
  g_clear_pointer (&apply->streams, g_hash_table_unref);
  return TRUE;
}
