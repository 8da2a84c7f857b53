/* Keeping the model's modules on the latest code of their libraries. A reload is an edit like any other, so
 * it is stored, journalled and sent to replicas; but it is nobody's, and is no undo step. */
#include "engine/commands/fb-apply.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/model/fb-offer.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PROBLEMS 100

static void
log_text (FbEngine *self, FbEventKind kind, FbId item, const char *text)
{
  fb_engine_log (self, fb_event_new (kind, fb_runtime_get_time_us (self->runtime, NULL), item, "", text));
}

void
fb_engine_note_move (FbId module, const char *text, gboolean has_lost, gpointer data)
{
  FbEngine *self = data;

  g_ptr_array_add (self->moves,
                   fb_event_new (has_lost ? FB_EVENT_FAULT : FB_EVENT_EDIT,
                                 fb_runtime_get_time_us (self->runtime, NULL), module, "", text));
}

static gboolean
is_behind (const FbEngine *self, const FbItem *item)
{
  return item->kind == FB_ITEM_MODULE && item->scope != FB_SCOPE_PART &&
         fb_model_find_successor (self->model, item->module.shape) != item->module.shape->algorithm;
}

static gboolean
is_missing (const FbItem *item)
{
  return item->kind == FB_ITEM_MODULE && fb_algorithm_is_missing (item->module.shape->algorithm);
}

void
fb_engine_note_libraries (FbEngine *self, const FbEdit *edit)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;

  if (self->moves->len > 0)
    fb_engine_log_all (self, self->moves);
  g_ptr_array_set_size (self->moves, 0);
  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);

      self->must_follow |=
          (change->after != NULL && (is_behind (self, change->after) || is_missing (change->after))) ||
          g_hash_table_contains (self->library_problems, GUINT_TO_POINTER (change->id));
    }
}

/* ---- Files ---- */

static const FbLibrary *
find_library (const FbLibrarySet *set, const char *path)
{
  for (guint i = 0; i < set->libraries->len; i++)
    if (g_str_equal (((const FbLibrary *) set->libraries->pdata[i])->path, path))
      return set->libraries->pdata[i];
  return NULL;
}

static void
log_file (FbEngine *self, const FbLibrary *old, const FbLibrary *library)
{
  g_autofree char *text = NULL;

  if (library->state == FB_LIBRARY_FOREIGN ||
      (old != NULL && old->entry == library->entry && g_str_equal (old->problem, library->problem)))
    return;
  if (library->state == FB_LIBRARY_LOADED)
    text = g_strdup_printf (old != NULL && old->entry != NULL ? _ ("The library %s was reloaded from %s.")
                                                              : _ ("The library %s was loaded from %s."),
                            library->name, library->path);
  else
    text = g_strdup_printf (library->state == FB_LIBRARY_STALE
                                ? _ ("The library %s was not reloaded, and its old code runs on. %s")
                                : _ ("The library %s was not loaded. %s"),
                            library->name, library->problem);
  log_text (self, library->state == FB_LIBRARY_LOADED ? FB_EVENT_EDIT : FB_EVENT_FAULT, 0, text);
}

/* ---- Modules ---- */

static FbEdit *
draft (FbEngine *self, const FbId *ids, guint n_ids, GError **error)
{
  FbApplyContext context = fb_engine_get_context (self);
  g_autofree FbCommand *commands = g_new0 (FbCommand, n_ids);
  g_autoptr (GPtrArray) names = g_ptr_array_new_full (n_ids, g_free);
  int line;

  for (guint i = 0; i < n_ids; i++)
    g_ptr_array_add (names, g_strdup (fb_model_get (self->model, ids[i])->name));
  for (guint i = 0; i < n_ids; i++)
    commands[i] = (FbCommand){ FB_VERB_EDIT, .n_args = 1, .args = (const char *const *) &names->pdata[i] };
  context.code = FB_CODE_LATEST_ONLY;
  return fb_apply (self->model, commands, n_ids, &context, &line, error);
}

static void
add_refusal (FbEngine *self, FbId id, const GError *error, GHashTable *problems)
{
  const FbItem *module = fb_model_get (self->model, id);
  const FbAlgorithm *algorithm = module->module.shape->algorithm;

  g_hash_table_insert (
      problems, GUINT_TO_POINTER (id),
      g_strdup_printf (
          fb_algorithm_lacks_code (algorithm)
              ? _ ("%s holds its outputs, since it cannot take the code of the library %s. %s")
              : _ ("%s runs on with its old code, since it cannot take the new code of the library %s. %s"),
          module->name, fb_algorithm_get_origin (algorithm)->library, error->message));
}

/* Takes out of @ids those that cannot move alone. */
static void
sift (FbEngine *self, GArray *ids, GHashTable *problems)
{
  for (guint i = ids->len; i-- > 0;)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (FbEdit) trial = draft (self, &g_array_index (ids, FbId, i), 1, &error);

      if (trial != NULL)
        continue;
      add_refusal (self, g_array_index (ids, FbId, i), error, problems);
      g_array_remove_index (ids, i);
    }
}

static gboolean
move_together (FbEngine *self, const GArray *ids, GError **error)
{
  g_autoptr (FbEdit) edit =
      ids->len > 0 ? draft (self, &g_array_index (ids, FbId, 0), ids->len, error) : NULL;

  return ids->len == 0 || (edit != NULL && fb_engine_commit (self, edit, NULL, error));
}

static void
move_modules (FbEngine *self, GHashTable *problems)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GError) error = NULL;

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (is_behind (self, item))
      g_array_append_val (ids, item->id);
  if (move_together (self, ids, NULL))
    return;
  sift (self, ids, problems);
  if (!move_together (self, ids, &error))
    for (guint i = 0; i < ids->len; i++)
      add_refusal (self, g_array_index (ids, FbId, i), error, problems);
}

static char *
describe_missing (const FbLibrarySet *set, const FbAlgorithm *algorithm, const char *modules)
{
  const char *name = fb_algorithm_get_origin (algorithm)->library;

  for (guint i = 0; i < set->libraries->len; i++)
    {
      const FbLibrary *library = set->libraries->pdata[i];

      if (library->entry != NULL && g_str_equal (library->name, name))
        return g_strdup_printf (_ ("The library %s no longer has %s. The outputs of %s are held."), name,
                                algorithm->name, modules);
    }
  return g_strdup_printf (
      _ ("The library %s is missing, and with it %s. The outputs of %s are held until it is loaded."), name,
      algorithm->name, modules);
}

/* Each module has a problem, but the log gets one event for each algorithm. */
static void
list_missing (FbEngine *self, GHashTable *problems)
{
  g_autoptr (GHashTable) news = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) firsts = g_ptr_array_new ();

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    {
      gpointer id = GUINT_TO_POINTER (item->id), name;

      if (!is_missing (item) || item->scope == FB_SCOPE_PART || g_hash_table_contains (problems, id))
        continue;
      g_hash_table_insert (problems, id,
                           describe_missing (self->libraries, item->module.shape->algorithm, item->name));
      if (g_hash_table_contains (self->library_problems, id))
        continue;
      name = (gpointer) item->module.shape->algorithm->name;
      if (!g_hash_table_contains (news, name))
        {
          g_hash_table_insert (news, name, g_ptr_array_new ());
          g_ptr_array_add (firsts, (gpointer) item);
        }
      g_ptr_array_add (g_hash_table_lookup (news, name), item->name);
    }
  for (guint i = 0; i < firsts->len; i++)
    {
      const FbItem *first = firsts->pdata[i];
      g_autofree char *modules =
          fb_names_join (g_hash_table_lookup (news, first->module.shape->algorithm->name));
      g_autofree char *text = describe_missing (self->libraries, first->module.shape->algorithm, modules);

      log_text (self, FB_EVENT_FAULT, first->id, text);
    }
}

static void
log_refusals (FbEngine *self, GHashTable *problems)
{
  for (const FbItem *item = NULL;
       g_hash_table_size (problems) > 0 && (item = fb_model_next (self->model, item));)
    {
      const char *text = g_hash_table_lookup (problems, GUINT_TO_POINTER (item->id));

      if (text != NULL &&
          g_strcmp0 (text, g_hash_table_lookup (self->library_problems, GUINT_TO_POINTER (item->id))) != 0)
        log_text (self, FB_EVENT_FAULT, item->id, text);
    }
}

gboolean
fb_engine_follow_libraries (FbEngine *self)
{
  const FbLibrarySet *old = self->libraries, *set = fb_libraries_get ();
  GHashTable *problems;

  /* An edit would end a replay. */
  if (old == NULL || self->cues != NULL || (old == set && !self->must_follow))
    return FALSE;
  self->libraries = set;
  fb_engine_collect (self);
  for (guint i = 0; i < set->libraries->len; i++)
    log_file (self, find_library (old, ((const FbLibrary *) set->libraries->pdata[i])->path),
              set->libraries->pdata[i]);

  problems = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  move_modules (self, problems);
  log_refusals (self, problems);
  list_missing (self, problems);
  g_hash_table_unref (self->library_problems);
  self->library_problems = problems;
  self->must_follow = FALSE;
  return TRUE;
}

void
fb_engine_add_library_problems (FbEngine *self, GArray *problems)
{
  guint n_left = MIN (g_hash_table_size (self->library_problems), MAX_PROBLEMS);

  for (const FbItem *item = NULL; n_left > 0 && (item = fb_model_next (self->model, item));)
    {
      FbProblem problem = { item->id, g_strdup (g_hash_table_lookup (self->library_problems,
                                                                     GUINT_TO_POINTER (item->id))) };

      if (problem.text == NULL)
        continue;
      g_array_append_val (problems, problem);
      n_left--;
    }
}
