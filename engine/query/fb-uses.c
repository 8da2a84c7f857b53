#include "engine/query/fb-uses.h"

#include "engine/commands/fb-names.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-properties.h"
#include "engine/query/fb-property.h"

/* What the port of an instance that @variable stands for is bound to outside, if that is the way to go. */
static FbRef
step_out (const FbModel *model, FbRef variable, gboolean downstream)
{
  const FbItem *part = fb_model_get (model, variable.id);
  const FbItem *instance;
  int port;

  if (part->kind != FB_ITEM_VARIABLE || part->scope != FB_SCOPE_PART || part->variable.role == 0 ||
      (part->variable.role == FB_OUTPUT) != downstream)
    return (FbRef){ 0 };
  instance = fb_model_get (model, part->parent);
  port = fb_shape_find (instance->module.shape, fb_name_get_local (part->name));
  return port >= 0 ? fb_module_get_variable (instance, port) : (FbRef){ 0 };
}

/* The part that stands for @port, if that is an instance's. */
static FbRef
step_in (const FbModel *model, FbRef port)
{
  const FbItem *module = fb_model_get (model, port.id);
  const FbItem *part = port.port != 0 && fb_item_is_instance (module)
                           ? fb_model_find_inside (model, module, g_quark_to_string (port.port))
                           : NULL;

  return (FbRef){ part != NULL ? part->id : 0 };
}

static void
add_writer (GArray *uses, const FbModel *model, FbRef variable)
{
  FbVariableInfo info;
  FbUse use;

  for (FbRef outside; (outside = step_out (model, variable, FALSE)).id != 0;)
    variable = outside;
  if (!fb_model_describe (model, variable, &info))
    return;
  use = info.writer.id != 0 ? (FbUse){ FB_USE_WRITER, info.writer, variable }
                            : (FbUse){ FB_USE_SOURCE, variable, variable };
  g_array_append_val (uses, use);
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (int) *(const FbId *) a - (int) *(const FbId *) b;
}

static void
add_readers (GArray *uses, const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);
  g_autofree FbId *users = g_memdup2 (item->users, item->n_users * sizeof (FbId));
  FbRef outside = step_out (model, variable, TRUE);

  g_qsort_with_data (users, (int) item->n_users, sizeof (FbId), compare_ids, NULL);
  for (guint i = 0; i < item->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, users[i]);

      for (int b = 0; (i == 0 || users[i] != users[i - 1]) && b < user->n_bindings; b++)
        {
          FbUse use = { user->kind == FB_ITEM_TREND ? FB_USE_TREND : FB_USE_WATCH, { user->id }, variable };

          if (!fb_ref_equal (user->bindings[b].to, variable))
            continue;
          if (user->kind == FB_ITEM_MODULE)
            use = (FbUse){ FB_USE_READER, fb_module_get_port (user, b), variable };
          if (user->kind != FB_ITEM_MODULE || user->module.shape->ports[b].role != FB_OUTPUT)
            g_array_append_val (uses, use);
        }
    }
  if (outside.id != 0)
    add_readers (uses, model, outside);
}

static void
add_upstream (GArray *uses, const FbModel *model, const FbItem *module)
{
  for (int p = 0; p < module->n_bindings; p++)
    if (module->module.shape->ports[p].role != FB_OUTPUT && module->bindings[p].to.id != 0)
      add_writer (uses, model, module->bindings[p].to);
}

static void
add_downstream (GArray *uses, const FbModel *model, const FbItem *module)
{
  for (int p = 0; p < module->n_bindings; p++)
    if (module->module.shape->ports[p].role == FB_OUTPUT)
      add_readers (uses, model, fb_module_get_variable (module, p));
}

static void
add_mentions (GArray *uses, const FbModel *model, FbRef variable)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      g_autoptr (GArray) named = fb_item_list_named_variables (model, item);

      for (guint i = 0; named != NULL && i < named->len; i++)
        if (fb_ref_equal (g_array_index (named, FbRef, i), variable))
          {
            FbUse use = { FB_USE_MENTION, { item->id }, variable };

            g_array_append_val (uses, use);
            break;
          }
    }
}

static void
add_both_ways (GArray *uses, const FbModel *model, FbRef subject)
{
  const FbItem *item = fb_model_get (model, subject.id);

  if (item->kind == FB_ITEM_MODULE && subject.port == 0)
    {
      add_upstream (uses, model, item);
      add_downstream (uses, model, item);
      return;
    }
  add_writer (uses, model, subject);
  if (uses->len > 0 && g_array_index (uses, FbUse, 0).kind == FB_USE_SOURCE &&
      fb_ref_equal (g_array_index (uses, FbUse, 0).place, subject))
    g_array_set_size (uses, 0);
  add_readers (uses, model, subject);
  add_mentions (uses, model, subject);
}

gboolean
fb_use_is_pipe (const FbModel *model, const FbUse *use)
{
  const FbItem *item = fb_model_get (model, use->place.id);
  int port = item != NULL && item->kind == FB_ITEM_MODULE
                 ? fb_shape_find_key (item->module.shape, use->place.port)
                 : -1;

  return (use->kind == FB_USE_WRITER || use->kind == FB_USE_READER) && port >= 0 &&
         item->module.shape->ports[port].type == FB_FLUID;
}

/* A pipe has no direction: from a nozzle it leads to each end on it, and from an end to the far nozzle. */
static void
add_piped (GArray *uses, const FbModel *model, const FbItem *module, const FbUse *use)
{
  const FbShape *shape = module->module.shape;
  int far =
      fb_shape_find_end (shape, fb_shape_number_end (shape, fb_shape_find_key (shape, use->place.port)) ^ 1);

  if (use->kind == FB_USE_WRITER)
    add_readers (uses, model, use->variable);
  else if (far >= 0 && module->bindings[far].to.id != 0)
    add_writer (uses, model, module->bindings[far].to);
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  return (int) ((const FbUse *) a)->kind - (int) ((const FbUse *) b)->kind;
}

GArray *
fb_use_list_next (const FbModel *model, const FbUse *use)
{
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (FbUse));
  const FbItem *item = fb_model_get (model, use->place.id);
  FbRef inside = step_in (model, use->place);

  if (use->kind == FB_USE_SUBJECT)
    add_both_ways (uses, model, use->place);
  else if (use->kind == FB_USE_WRITER && inside.id != 0)
    add_writer (uses, model, inside);
  else if (use->kind == FB_USE_WRITER)
    add_upstream (uses, model, item);
  else if (use->kind == FB_USE_READER && inside.id != 0)
    add_readers (uses, model, inside);
  else if (use->kind == FB_USE_READER)
    add_downstream (uses, model, item);
  if (inside.id == 0 && fb_use_is_pipe (model, use))
    add_piped (uses, model, item, use);
  g_array_sort (uses, compare_kinds);
  return uses;
}

/* ---- Trails ---- */

#define ROOT_PATH 1

struct FbTrail
{
  const FbModel *model;
  FbRef subject;
  GHashTable *open; /* paths */
  GArray *steps;
};

FbTrail *
fb_trail_new (const FbModel *model, FbRef subject)
{
  FbTrail *self = g_new (FbTrail, 1);

  *self = (FbTrail){ model, subject, g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                     g_array_new (FALSE, FALSE, sizeof (FbTrailStep)) };
  fb_trail_set_open (self, &(FbTrailStep){ .path = ROOT_PATH }, TRUE);
  return self;
}

void
fb_trail_free (FbTrail *self)
{
  g_hash_table_unref (self->open);
  g_array_unref (self->steps);
  g_free (self);
}

/* FNV-1a, a word at a time. */
static guint64
extend_path (guint64 path, const FbUse *use)
{
  const guint32 words[] = { use->kind, use->place.id, use->place.port, use->variable.id };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    path = (path ^ words[i]) * G_GUINT64_CONSTANT (0x100000001b3);
  return path;
}

typedef struct Ancestor
{
  const FbUse *use;
  const struct Ancestor *above;
} Ancestor;

/* The ports of an instance lead different ways; those of another module all lead the same way. */
static gboolean
closes_loop (const FbModel *model, const FbUse *use, const Ancestor *ancestor)
{
  for (; ancestor != NULL; ancestor = ancestor->above)
    {
      FbRef place = ancestor->use->place;

      if (place.id != use->place.id || (ancestor->above == NULL && place.port != 0))
        continue;
      if (place.port == use->place.port || step_in (model, use->place).id == 0)
        return use->kind == FB_USE_WRITER || use->kind == FB_USE_READER;
    }
  return FALSE;
}

static void
add_step (FbTrail *self, FbTrailStep step, const Ancestor *above)
{
  Ancestor here = { &step.use, above };
  g_autoptr (GArray) next = NULL;

  step.closes_loop = closes_loop (self->model, &step.use, above);
  step.is_open = !step.closes_loop && g_hash_table_contains (self->open, &step.path);
  g_array_append_val (self->steps, step);
  if (!step.is_open)
    return;
  next = fb_use_list_next (self->model, &step.use);
  for (guint i = 0; i < next->len; i++)
    {
      const FbUse *use = &g_array_index (next, FbUse, i);

      add_step (self, (FbTrailStep){ *use, step.depth + 1, extend_path (step.path, use) }, &here);
    }
}

const GArray *
fb_trail_refresh (FbTrail *self)
{
  const FbItem *item = fb_model_get (self->model, self->subject.id);
  int port = item != NULL && item->kind == FB_ITEM_MODULE
                 ? fb_shape_find_key (item->module.shape, self->subject.port)
                 : -1;
  FbRef subject = port >= 0 ? fb_module_get_variable (item, port) : self->subject; /* it may have a tag now */
  FbUse root = { FB_USE_SUBJECT, subject, fb_subject_get_variable (self->model, subject) };

  g_array_set_size (self->steps, 0);
  if (item != NULL && (self->subject.port == 0 || port >= 0))
    add_step (self, (FbTrailStep){ root, 0, ROOT_PATH }, NULL);
  return self->steps;
}

gboolean
fb_trail_can_open (const FbTrail *self, const FbTrailStep *step)
{
  g_autoptr (GArray) next = step->closes_loop ? NULL : fb_use_list_next (self->model, &step->use);

  return next != NULL && next->len > 0;
}

void
fb_trail_set_open (FbTrail *self, const FbTrailStep *step, gboolean is_open)
{
  if (is_open)
    g_hash_table_add (self->open, g_memdup2 (&step->path, sizeof step->path));
  else
    g_hash_table_remove (self->open, &step->path);
}
