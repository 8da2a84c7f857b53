/* Binding ports to variables, including to names that a later line of the edit declares.
 *
 * A binding always points at the variable itself, never at a port that is bound to it in turn. So when
 * a port gives up its own variable, those that read it move along. */
#include "engine/commands/fb-apply-private.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbRef at; /* a port; for a pen, the trend and the pen's number */
  const char *tag;
  int line;
  gboolean cancelled;
} Wire;

void
fb_wires_begin (FbApply *self, const FbCommand *commands, guint n_commands)
{
  gboolean has_pipe = FALSE;

  self->declared_variables = fb_name_table_new (NULL, NULL);
  self->waiting_for = fb_name_table_new (g_free, (GDestroyNotify) g_ptr_array_unref);
  self->waiting_at = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
  self->was_set = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  self->declared_names = fb_name_table_new (NULL, NULL);
  for (guint i = 0; i < n_commands; i++)
    {
      has_pipe |= commands[i].verb == FB_VERB_PIPE;
      if (commands[i].verb == FB_VERB_VAR)
        g_hash_table_add (self->declared_variables, (gpointer) commands[i].args[0]);
    }
  for (guint i = 0; has_pipe && i < n_commands; i++)
    if (commands[i].verb < FB_N_DECLARING_VERBS)
      g_hash_table_add (self->declared_names, (gpointer) commands[i].args[0]);
}

void
fb_wires_end (FbApply *self)
{
  g_hash_table_unref (self->declared_variables);
  g_hash_table_unref (self->declared_names);
  g_hash_table_unref (self->waiting_at);
  g_hash_table_unref (self->waiting_for);
  g_hash_table_unref (self->was_set);
}

/* A member has a present value only if its composite has one instance. */
static FbRef
find_live (FbApply *self, FbRef variable)
{
  const FbItem *member = fb_model_get (self->model, variable.id);
  const FbItem *composite =
      member != NULL && member->scope == FB_SCOPE_MEMBER ? fb_model_get (self->model, member->parent) : NULL;
  FbId only = 0;

  for (const FbItem *item = NULL; composite != NULL && (item = fb_model_next (self->model, item));)
    if (item->scope != FB_SCOPE_MEMBER && fb_model_get_composite (self->model, item) == composite)
      {
        if (only != 0)
          return variable;
        only = item->id;
      }
  return fb_model_map_into (self->model, only, variable);
}

static double
sample (FbApply *self, FbRef variable, gboolean is_true)
{
  FbVariableInfo info = { 0 };

  fb_model_describe (self->model, variable, &info);
  if (self->context.sample != NULL && !g_hash_table_contains (self->was_set, &variable))
    self->context.sample (find_live (self, variable), is_true, &info.value, self->context.user_data);
  return info.value;
}

double
fb_apply_sample (FbApply *self, FbRef variable)
{
  return sample (self, variable, FALSE);
}

double
fb_apply_sample_truth (FbApply *self, FbRef variable)
{
  return sample (self, variable, TRUE);
}

void
fb_apply_store (FbApply *self, FbRef variable, double value)
{
  FbItem *item = fb_edit_touch (self->edit, variable.id);
  int port = item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, variable.port) : -1;

  if (port < 0)
    item->variable.value = value;
  else
    item->bindings[port] = (FbBinding){
      .value = value, .is_own = fb_item_is_instance (item) && item->module.shape->ports[port].type != FB_FLUID
    };

  /* The run has nothing of an item that the edit made. */
  if (fb_edit_get_old (self->edit, variable.id) != NULL)
    {
      g_hash_table_add (self->was_set, g_memdup2 (&variable, sizeof variable));
      fb_edit_note_set (self->edit, variable);
    }
}

static FbRef
locate (const FbItem *item, int binding)
{
  return item->kind == FB_ITEM_MODULE ? fb_module_get_port (item, binding)
                                      : (FbRef){ item->id, (GQuark) binding };
}

static gboolean
is_output (const FbItem *item, int binding)
{
  return item->kind == FB_ITEM_MODULE && item->module.shape->ports[binding].role == FB_OUTPUT;
}

const char *
fb_wires_get_waiting (FbApply *self, FbRef port)
{
  const Wire *wire = g_hash_table_lookup (self->waiting_at, &port);

  return wire != NULL ? wire->tag : NULL;
}

void
fb_wires_cancel (FbApply *self, const FbItem *item, int binding)
{
  FbRef at = locate (item, binding);
  gpointer wire;

  if (g_hash_table_steal_extended (self->waiting_at, &at, NULL, &wire))
    ((Wire *) wire)->cancelled = TRUE;
}

void
fb_wires_remove_pen (FbApply *self, const FbItem *trend, int pen)
{
  GArray *pens = g_array_new (FALSE, FALSE, sizeof (FbBinding));
  int n_pens = trend->n_bindings - 1;

  g_array_append_vals (pens, trend->bindings, (guint) trend->n_bindings);
  g_array_remove_index (pens, (guint) pen);
  for (int i = pen + 1; i <= n_pens; i++)
    {
      FbRef at = locate (trend, i);
      gpointer wire;

      if (g_hash_table_steal_extended (self->waiting_at, &at, NULL, &wire))
        {
          ((Wire *) wire)->at = locate (trend, i - 1);
          g_hash_table_add (self->waiting_at, wire);
        }
    }
  fb_edit_rebind (self->edit, trend->id, NULL, (FbBinding *) (gpointer) g_array_free (pens, FALSE), n_pens);
}

void
fb_unwire (FbApply *self, FbId id, int port, double value)
{
  const FbItem *module = fb_model_get (self->model, id);

  fb_wires_cancel (self, module, port);
  fb_pipes_disturb (self, module, port);
  fb_edit_bind (self->edit, id, port, (FbRef){ 0 });
  fb_apply_store (self, fb_module_get_port (module, port), value);
}

void
fb_wires_move_readers (FbApply *self, FbRef from, FbRef to)
{
  const FbItem *source = fb_model_get (self->model, from.id);
  guint n_users = source->n_users;
  g_autofree FbId *users = g_memdup2 (source->users, n_users * sizeof (FbId));
  double last = n_users > 0 && to.id == 0 ? fb_apply_sample (self, from) : 0;

  /* Backwards, since users are quickest to remove from the end. */
  for (guint u = n_users; u-- > 0;)
    {
      const FbItem *user = fb_model_get (self->model, users[u]);

      for (int i = user->n_bindings - 1; i >= 0; i--)
        if (!fb_ref_equal (user->bindings[i].to, from) || is_output (user, i))
          continue;
        else if (to.id != 0)
          fb_edit_bind (self->edit, user->id, i, to);
        else if (fb_item_is_list (user))
          fb_wires_remove_pen (self, user, i);
        else
          fb_unwire (self, user->id, i, fb_port_confine (&user->module.shape->ports[i], last));
    }
}

/* A tag that loses its writer keeps its true value, and any override or malfunction stays over that. */
static void
free_tag (FbApply *self, const FbItem *module, int output)
{
  FbRef tag = module->bindings[output].to;

  if (tag.id != 0 && module->module.shape->ports[output].type != FB_FLUID)
    fb_apply_store (self, tag, fb_apply_sample_truth (self, tag));
  fb_edit_bind (self->edit, module->id, output, (FbRef){ 0 });
}

void
fb_wires_release_port (FbApply *self, FbId id, int port)
{
  const FbItem *module = fb_model_get (self->model, id);

  fb_wires_cancel (self, module, port);
  fb_pipes_disturb (self, module, port);
  fb_wires_move_readers (self, fb_module_get_port (module, port), (FbRef){ 0 });
  if (is_output (module, port))
    free_tag (self, module, port);
}

static gboolean
check_writable (FbApply *self, FbRef port, FbRef variable, const char *tag, GError **error)
{
  g_autofree char *writer = NULL;
  FbVariableInfo info;

  fb_model_describe (self->model, variable, &info);
  if (info.writer.id == 0 && variable.port != 0)
    return fb_refuse (error, _ ("An output cannot name the port “%s”. Wire it with connect."), tag);
  if (info.writer.id == 0 || fb_ref_equal (info.writer, port))
    return TRUE;
  writer = fb_model_dup_tag (self->model, info.writer);
  return fb_refuse (error,
                    _ ("“%s” is already written by %s, and can have only one writer. Use another tag."), tag,
                    writer);
}

static gboolean
bind_now (FbApply *self, const FbItem *item, int binding, const char *tag, GError **error)
{
  FbRef at = locate (item, binding);
  gboolean is_end = item->kind == FB_ITEM_MODULE && fb_port_is_end (&item->module.shape->ports[binding]);
  FbRef variable;

  if (!fb_apply_refresh_for (self, tag, error) ||
      !(is_end ? fb_model_resolve_fluid : fb_model_resolve) (self->model, tag, &variable, error))
    return FALSE;

  /* That may have moved the ports of @item itself. */
  if (item->kind == FB_ITEM_MODULE && (binding = fb_shape_find_key (item->module.shape, at.port)) < 0)
    return TRUE;
  if (fb_item_is_list (item))
    {
      fb_edit_bind (self->edit, item->id, binding, variable);
      return TRUE;
    }
  if (fb_ref_equal (variable, fb_module_get_variable (item, binding)))
    return TRUE;

  if (is_output (item, binding)
          ? !fb_apply_check_editable (self, fb_model_get (self->model, variable.id), error) ||
                !check_writable (self, at, variable, tag, error)
          : !fb_model_check_wire (self->model, variable, item, binding, error))
    return FALSE;
  if (is_output (item, binding))
    free_tag (self, item, binding);
  fb_pipes_disturb (self, item, binding);
  fb_edit_bind (self->edit, item->id, binding, variable);
  fb_wires_move_readers (self, at, variable);
  return TRUE;
}

static void
wait_for (FbApply *self, const char *name, FbRef at, const char *tag)
{
  GPtrArray *wires = g_hash_table_lookup (self->waiting_for, name);
  Wire *wire = g_new (Wire, 1);

  if (wires == NULL)
    {
      wires = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (self->waiting_for, g_strdup (name), wires);
    }
  *wire = (Wire){ at, tag, self->line };
  g_ptr_array_add (wires, wire);
  g_hash_table_add (self->waiting_at, wire);
}

static gboolean
make_tag (FbApply *self, const char *tag, FbType type, GError **error)
{
  FbItem *variable = fb_edit_add (self->edit, FB_ITEM_VARIABLE, 0, tag, error);

  if (variable != NULL)
    variable->variable.type = type;
  return variable != NULL;
}

const char *
fb_apply_qualify (FbApply *self, const FbItem *item, const char *tag)
{
  g_autofree char *whole = item->scope == FB_SCOPE_MEMBER && strchr (tag, '/') == NULL
                               ? fb_model_dup_beside (self->model, item, tag)
                               : NULL;

  return whole != NULL ? g_string_chunk_insert (self->words, whole) : tag;
}

gboolean
fb_wire (FbApply *self, FbId id, int binding, const char *word, GError **error)
{
  const FbItem *item = fb_model_get (self->model, id);
  const char *tag = fb_apply_qualify (self, item, word);
  g_autofree char *name = g_strndup (tag, strcspn (tag, "."));
  const FbItem *named = fb_model_find (self->model, name);

  /* A part is not up to date until the edit has settled. */
  fb_wires_cancel (self, item, binding);
  if (named != NULL && (named->scope != FB_SCOPE_PART || !fb_item_is_list (item)))
    return bind_now (self, item, binding, tag, error);
  if (is_output (item, binding) && !g_hash_table_contains (self->declared_variables, tag))
    return make_tag (self, tag, item->module.shape->ports[binding].type, error) &&
           bind_now (self, item, binding, tag, error) && fb_wires_arrive (self, tag, error);
  wait_for (self, name, locate (item, binding), tag);
  return TRUE;
}

/* What is wrong with a wire is the fault of the wire's own line. */
static gboolean
bind_waiting (FbApply *self, Wire *wire, GError **error)
{
  const FbItem *item = fb_model_get (self->model, wire->at.id);
  int binding = item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, wire->at.port)
                                             : (int) wire->at.port;
  int line = self->line;

  fb_wires_cancel (self, item, binding);
  fb_apply_blame (self, wire->line);
  if (!bind_now (self, item, binding, wire->tag, error))
    return FALSE;
  fb_apply_blame (self, line);
  return TRUE;
}

gboolean
fb_wires_arrive (FbApply *self, const char *name, GError **error)
{
  GPtrArray *wires = g_hash_table_lookup (self->waiting_for, name);

  for (guint i = 0; wires != NULL && i < wires->len; i++)
    {
      Wire *wire = g_ptr_array_index (wires, i);

      if (!wire->cancelled && !bind_waiting (self, wire, error))
        return FALSE;
    }
  if (wires != NULL)
    g_hash_table_remove (self->waiting_for, name);
  return TRUE;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return ((const Wire *) a)->line - ((const Wire *) b)->line;
}

gboolean
fb_wires_finish (FbApply *self, gboolean with_pens, GError **error)
{
  g_autoptr (GList) wires = g_list_sort (g_hash_table_get_keys (self->waiting_at), compare_lines);

  for (const GList *link = wires; link != NULL; link = link->next)
    {
      Wire *wire = link->data;

      if (!wire->cancelled && (with_pens || !fb_item_is_list (fb_model_get (self->model, wire->at.id))) &&
          !bind_waiting (self, wire, error))
        return FALSE;
    }
  return TRUE;
}
