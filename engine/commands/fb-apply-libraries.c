/* Modules of the libraries' algorithms: which build each has, and how it moves to another. */
#include "engine/commands/fb-apply-private.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-arena.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMED 12

/* What becomes of fb_memory() and the processes, from best to worst. */
typedef enum
{
  MEMORY_KEPT,
  MEMORY_KEPT_IF_IT_FITS,
  MEMORY_LOST,
} Fate;

/* What `configure` asks for. */
typedef struct
{
  gboolean is_known;
  FbArenaLayout layout;
  int n_models;
} Room;

/* The modules that went from one build of an algorithm to another. */
typedef struct
{
  const FbAlgorithm *from, *to;
  FbId first;
  GPtrArray *modules, *gained, *lost, *cut; /* of names, each once */
  Fate fate;
} Move;

gboolean
fb_apply_datasheet (FbApply *self, const FbCommand *command, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return fb_datasheet_read (command->args[0], command->args[1], &cause) != NULL ||
         fb_refuse (error, "%s", cause->message);
}

const FbAlgorithm *
fb_apply_find_stated (FbApply *self, const FbCommand *command)
{
  const char *key = fb_command_get (command, FB_DATASHEET_KEY);
  const FbDatasheet *sheet = key != NULL ? fb_datasheet_find (key) : NULL;
  const FbAlgorithm *algorithm;

  if (sheet == NULL || !fb_same_name (sheet->name, command->args[1]))
    return NULL;
  algorithm = fb_datasheet_get_algorithm (sheet);
  if (fb_command_get (command, FB_MISSING_KEY) != NULL ||
      (fb_algorithm_lacks_code (algorithm) && self->context.code >= FB_CODE_OR_MISSING))
    return fb_datasheet_get_missing (sheet);
  return algorithm;
}

/* ---- What changed, in words ---- */

static void
move_free (gpointer data)
{
  Move *move = data;

  g_ptr_array_unref (move->modules);
  g_ptr_array_unref (move->gained);
  g_ptr_array_unref (move->lost);
  g_ptr_array_unref (move->cut);
  g_free (move);
}

static Move *
get_move (GPtrArray *moves, const FbItem *module, const FbAlgorithm *to)
{
  Move *move;

  for (guint i = 0; i < moves->len; i++)
    if (((const Move *) moves->pdata[i])->from == module->module.shape->algorithm)
      return moves->pdata[i];
  move = g_new (Move, 1);
  *move = (Move){ module->module.shape->algorithm,
                  to,
                  module->id,
                  g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (moves, move);
  return move;
}

static void
add_once (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, g_strdup (name));
}

char *
fb_names_join (const GPtrArray *names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_NAMED); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  if (names->len > MAX_NAMED)
    g_string_append_printf (text, _ (" and %u more"), names->len - MAX_NAMED);
  return g_string_free (text, FALSE);
}

static void
append_names (GString *text, const char *label, const GPtrArray *names)
{
  g_autofree char *joined = fb_names_join (names);

  if (names->len > 0)
    g_string_append_printf (text, " %s %s.", label, joined);
}

static void
report (FbApply *self, const Move *move)
{
  const FbOrigin *origin = fb_algorithm_get_origin (move->to);
  gboolean keeps_state = fb_algorithm_shares_state (move->from, move->to) && move->fate != MEMORY_LOST;
  g_autofree char *modules = fb_names_join (move->modules);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, _ ("%s of the library %s%s%s has new code, in %s."), move->to->name, origin->library,
                   *origin->version != '\0' ? " " : "", origin->version, modules);
  g_string_append_printf (text, " %s",
                          keeps_state && move->fate == MEMORY_KEPT ? _ ("The state is kept.")
                          : keeps_state                            ? _ ("The state is kept if it still fits.")
                          : move->from->state_version != move->to->state_version
                              ? _ ("The state version has changed, so the state starts afresh.")
                              : _ ("The state has another layout, so it starts afresh."));
  append_names (text, _ ("Added:"), move->gained);
  append_names (text, _ ("Removed:"), move->lost);
  append_names (text, _ ("Wires were cut at:"), move->cut);
  self->context.report (move->first, text->str, !keeps_state || move->lost->len + move->cut->len > 0,
                        self->context.report_data);
}

static gboolean
is_wired (const FbModel *model, const FbItem *module, int port)
{
  for (guint u = 0; u < module->n_users; u++)
    {
      const FbItem *user = fb_model_get (model, module->users[u]);

      for (int i = 0; i < user->n_bindings; i++)
        if (fb_ref_equal (user->bindings[i].to, fb_module_get_port (module, port)))
          return TRUE;
    }
  return module->bindings[port].to.id != 0;
}

static void
note_changes (FbApply *self, Move *move, const FbItem *module, const FbShape *shape)
{
  const FbShape *old = module->module.shape;

  g_ptr_array_add (move->modules, g_strdup (module->name));
  for (int p = 0; p < shape->n_ports; p++)
    if (fb_shape_find_key (old, shape->keys[p]) < 0)
      add_once (move->gained, shape->ports[p].name);
  for (int p = 0; p < old->n_ports; p++)
    {
      if (fb_shape_find_key (shape, old->keys[p]) < 0)
        add_once (move->lost, old->ports[p].name);
      if (fb_apply_find_heir (old, p, shape, FALSE) < 0 && is_wired (self->model, module, p))
        g_ptr_array_add (move->cut, fb_item_dup_tag (module, fb_module_get_port (module, p)));
    }
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    {
      const char *was = move->from->options[i].name, *is = move->to->options[i].name;

      if (was != NULL && fb_algorithm_find_option (move->to, was) < 0)
        add_once (move->lost, was);
      if (is != NULL && fb_algorithm_find_option (move->from, is) < 0)
        add_once (move->gained, is);
    }
}

static Room
measure_room (const FbModel *model, const FbItem *module)
{
  const FbAlgorithm *algorithm = module->module.shape->algorithm;
  g_auto (FbSetup) setup = { 0 };
  Room room = { 0 };

  if (algorithm->configure != NULL && fb_algorithm_lacks_code (algorithm))
    return room;
  room.is_known = fb_module_configure (model, module, module->module.step_us, &setup, NULL);
  if (setup.arena != NULL)
    {
      room.layout = setup.arena->layout;
      room.n_models = setup.arena->spec.n_models;
    }
  room.layout.n_reserved = setup.n_memory;
  return room;
}

/* The frame thread decides, in fb_block_carry(). In a smaller room, that depends on what is live then. */
static Fate
foresee (const Room *old, const Room *room, const FbAlgorithm *to)
{
  const FbArenaLayout *a = &old->layout, *b = &room->layout;

  if (!old->is_known || !room->is_known)
    return MEMORY_KEPT_IF_IT_FITS;
  if (a->n_state != b->n_state || a->n_shared != b->n_shared ||
      (old->n_models == 0) != (room->n_models == 0) || (a->n_reserved != b->n_reserved && to->carry == NULL))
    return MEMORY_LOST;
  if (a->n_reserved != b->n_reserved || a->n_processes > b->n_processes || a->n_events > b->n_events ||
      a->n_sets > b->n_sets || old->n_models > room->n_models)
    return MEMORY_KEPT_IF_IT_FITS;
  return MEMORY_KEPT;
}

/* ---- Moving ---- */

static gboolean
move_module (FbApply *self, FbItem *module, const FbAlgorithm *to, GPtrArray *moves, GError **error)
{
  const FbAlgorithm *from = module->module.shape->algorithm;
  char *options[FB_MAX_OPTIONS] = { NULL };
  const FbShape *shape;
  Move *move = NULL;
  Room old = { 0 };

  for (int i = 0; module->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    {
      int heir =
          module->module.options[i] != NULL ? fb_algorithm_find_option (to, from->options[i].name) : -1;

      if (heir >= 0)
        options[heir] = g_string_chunk_insert (self->words, module->module.options[i]);
    }
  shape = fb_shape_get (to, module->module.shape->count, options, error);
  if (shape == NULL)
    return FALSE;

  if (!fb_algorithm_lacks_code (to))
    {
      move = get_move (moves, module, to);
      note_changes (self, move, module, shape);
      old = measure_room (self->model, module);
    }
  fb_module_clear_options (module);
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    if (options[i] != NULL)
      fb_module_set_option (module, i, options[i]);
  fb_apply_reshape (self, module, shape, FALSE);
  if (move != NULL)
    {
      Room room = measure_room (self->model, module);
      Fate fate = foresee (&old, &room, to);

      move->fate = MAX (move->fate, fate);
    }
  return TRUE;
}

static gboolean
is_to_follow (const FbApply *self, const FbItem *item)
{
  const FbAlgorithm *algorithm;

  if (item == NULL || item->kind != FB_ITEM_MODULE || item->scope == FB_SCOPE_PART)
    return FALSE;
  algorithm = item->module.shape->algorithm;
  return self->context.code >= FB_CODE_LATEST ||
         (self->context.code == FB_CODE_NEAREST && fb_algorithm_lacks_code (algorithm) &&
          !fb_algorithm_is_missing (algorithm));
}

gboolean
fb_apply_follow_libraries (FbApply *self, GError **error)
{
  int line;
  FbId id;

  for (guint i = 0; (id = fb_edit_get_touched (self->edit, i, &line)); i++)
    {
      const FbItem *item = fb_model_get (self->model, id);
      const FbAlgorithm *to =
          is_to_follow (self, item) ? fb_model_find_successor (self->model, item->module.shape) : NULL;

      if (to == NULL || to == item->module.shape->algorithm)
        continue;
      if (self->moves == NULL)
        self->moves = g_ptr_array_new_with_free_func (move_free);
      fb_apply_blame (self, line);
      if (!move_module (self, fb_edit_touch (self->edit, id), to, self->moves, error))
        return FALSE;
    }
  return TRUE;
}

void
fb_apply_report_moves (FbApply *self)
{
  for (guint i = 0; self->moves != NULL && self->context.report != NULL && i < self->moves->len; i++)
    report (self, self->moves->pdata[i]);
}
