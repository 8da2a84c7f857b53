#include "engine/sdk/fb-scheduler.h"

#define MAX_PATH_BYTES 4096

/* ---- Names ---- */

/* The object whose name is some bytes of @scope, a / if there are any, and some bytes of @name. */
static const FbNamedObject *
find_in (const FbDirectory *directory, const char *scope, size_t n_scope, const char *name, size_t n_name)
{
  char whole[MAX_PATH_BYTES], *at = whole + n_scope;

  if (n_scope + n_name + 2 > sizeof whole)
    return NULL;
  memcpy (whole, scope, n_scope);
  if (n_scope > 0)
    *at++ = '/';
  memcpy (at, name, n_name);
  at[n_name] = '\0';
  return fb_directory_find (directory, whole);
}

/* It looks beside the actor, and then outwards. */
static const FbNamedObject *
find_near (const FbActor *actor, const char *name, size_t n_name)
{
  const FbDirectory *directory = actor->scheduler->directory;
  const char *own = fb_directory_get (directory, actor->id)->name;
  const FbNamedObject *found = NULL;

  for (size_t n_scope = strlen (own); found == NULL && n_scope-- > 0;)
    if (own[n_scope] == '/' || n_scope == 0)
      found = find_in (directory, own, n_scope, name, n_name);
  return found;
}

static const FbAttribute *
find_port (const FbNamedObject *object, const char *name)
{
  for (int i = 0; object != NULL && i < object->n_attributes; i++)
    if (g_ascii_strcasecmp (object->attributes[i].name, name) == 0)
      return &object->attributes[i];
  return NULL;
}

/* Returns NULL, and sets @error, if there is none. */
static const FbAttribute *
find_attribute (const FbActor *actor, FbObjectHandle handle, const char *path, FbKernelError *error)
{
  const FbDirectory *directory = actor->scheduler->directory;
  const FbNamedObject *object, *owner;
  const FbAttribute *own;
  size_t n_name;

  *error = FB_NO_SUCH_NAME;
  if (actor->arena->spec.keeps_to_itself || path == NULL)
    return NULL;
  object = fb_directory_get (directory, fb_object_handle_get_id (handle));
  if (object == NULL && handle.id != 0)
    {
      *error = FB_STALE_HANDLE;
      return NULL;
    }
  own = find_port (object, path);
  if (own != NULL)
    return own;
  n_name = strcspn (path, ".");
  owner = object != NULL ? find_in (directory, object->name, strlen (object->name), path, n_name)
                         : find_near (actor, path, n_name);
  if (path[n_name] == '.')
    return find_port (owner, path + n_name + 1);
  return owner != NULL && owner->is_variable ? owner->attributes : NULL;
}

static const FbAttribute *
require_attribute (FbProcessTurn *turn, FbObjectHandle object, const char *path, const char *procedure)
{
  FbKernelError error;
  const FbAttribute *attribute = find_attribute (fb_turn_enter (turn), object, path, &error);

  if (attribute == NULL)
    fb_sim_error_report (turn, error, procedure, path);
  return attribute;
}

FbObjectHandle
fb_ima_self_get (FbProcessTurn *turn)
{
  return (FbObjectHandle){ fb_turn_enter (turn)->id };
}

FbObjectHandle
fb_ima_source_get (FbProcessTurn *turn, int port, int *output)
{
  const FbActor *actor = fb_turn_enter (turn);
  FbPortSource source = { 0 };

  if (port >= 0 && port < actor->batch->n_ports)
    source = actor->sources[port];
  else
    fb_sim_error_report (turn, FB_BAD_ARGUMENT, __func__, "port");
  if (output != NULL)
    *output = source.id != 0 ? source.output : -1;
  return (FbObjectHandle){ source.id };
}

FbObjectHandle
fb_ima_object_find (FbProcessTurn *turn, const char *name)
{
  const FbActor *actor = fb_turn_enter (turn);
  const FbNamedObject *object =
      name != NULL && !actor->arena->spec.keeps_to_itself ? find_near (actor, name, strlen (name)) : NULL;

  if (object == NULL)
    fb_sim_error_report (turn, FB_NO_SUCH_NAME, __func__, name);
  return (FbObjectHandle){ object != NULL ? object->id : 0 };
}

/* ---- Getting ---- */

bool
fb_ima_attr_exists (FbProcessTurn *turn, FbObjectHandle object, const char *path)
{
  FbKernelError error;

  return find_attribute (fb_turn_enter (turn), object, path, &error) != NULL;
}

static gboolean
can_hold (FbType type, double value)
{
  return type == FB_REAL || (type == FB_INT && value == floor (value)) ||
         (type == FB_BOOL && (value == 0 || value == 1));
}

bool
fb_ima_attr_get (FbProcessTurn *turn, FbObjectHandle object, const char *path, FbType type, double *value)
{
  const FbAttribute *attribute = require_attribute (turn, object, path, __func__);

  if (attribute == NULL)
    return false;
  if (attribute->value == NULL ||
      !(type == attribute->type || type == FB_REAL || (type == FB_INT && attribute->type == FB_BOOL)))
    return fb_sim_error_report (turn, FB_WRONG_TYPE, __func__, path);
  *value = *attribute->value;
  return true;
}

const char *
fb_ima_text_get (FbProcessTurn *turn, FbObjectHandle object, const char *path)
{
  const FbAttribute *attribute = require_attribute (turn, object, path, __func__);

  if (attribute != NULL && attribute->text == NULL)
    fb_sim_error_report (turn, FB_WRONG_TYPE, __func__, path);
  return attribute != NULL && attribute->text != NULL ? attribute->text : "";
}

/* It goes by the value and not the variable's type, since the command line gives none. */
double
fb_ima_sim_get (FbProcessTurn *turn, const char *name, FbType type, double preset)
{
  const FbActor *actor = fb_turn_enter (turn);
  const FbNamedObject *object;

  if (name == NULL || actor->arena->spec.keeps_to_itself)
    {
      fb_sim_error_report (turn, FB_NO_SUCH_NAME, __func__, name);
      return preset;
    }
  object = fb_directory_find (actor->scheduler->directory, name);
  if (object == NULL)
    return preset;
  if (object->is_variable && object->attributes->value != NULL && can_hold (type, *object->attributes->value))
    return *object->attributes->value;
  fb_sim_error_report (turn, FB_WRONG_TYPE, __func__, name);
  return preset;
}

/* ---- Setting ---- */

static void
claim (FbActor *self, FbSettable *settable, FbSavedSet *saved)
{
  FbDirectory *directory = self->scheduler->directory;

  settable->writer = self;
  settable->saved = saved;
  settable->next_written = directory->written;
  directory->written = settable;
}

static FbSettable *
find_saved (const FbActor *self, const FbSavedSet *saved)
{
  const FbDirectory *directory = self->scheduler->directory;
  guint64 key;

  /* In a model that is numbered otherwise, the IDs are those of other things. */
  if (directory == NULL || self->summary->id != self->id || !fb_is_whole_within (saved->id, 1, G_MAXUINT32) ||
      !fb_is_whole_within (saved->port_hash, 0, G_MAXUINT32) || !isfinite (saved->value))
    return NULL;
  key = (guint64) saved->id << 32 | (guint64) saved->port_hash;
  return g_hash_table_lookup (directory->settables, &key);
}

static gboolean
is_in_range (const FbSettable *settable, double value)
{
  return isfinite (value) && can_hold (settable->type, value) && value >= settable->least &&
         value <= settable->most;
}

void
fb_actor_resume_sets (FbActor *self)
{
  FbSavedSet *sets = fb_arena_get_sets (&self->arena->layout, self->memory);

  for (guint slot = 0; slot < self->arena->layout.n_sets; slot++)
    {
      FbSettable *settable = find_saved (self, &sets[slot]);

      if (settable == NULL || settable->writer != NULL)
        {
          sets[slot] = (FbSavedSet){ 0 };
          fb_slots_give (&self->free_sets, slot);
          continue;
        }
      claim (self, settable, &sets[slot]);
      if (!settable->is_station && sets[slot].value != G_MAXDOUBLE &&
          is_in_range (settable, sets[slot].value))
        {
          *settable->value = sets[slot].value;
          *settable->is_tuned = FALSE;
        }
    }
  self->summary->id = self->id;
}

static FbKernelError
check_set (const FbActor *actor, const FbAttribute *attribute, FbType type, double value)
{
  const FbSettable *settable = attribute->settable;

  if (attribute->value == NULL || type != attribute->type)
    return FB_WRONG_TYPE;
  if (settable == NULL)
    return attribute->refusal;
  if (settable->writer != NULL && settable->writer != actor)
    return FB_HAS_WRITER;
  return is_in_range (settable, value) ? FB_OK : FB_OUT_OF_RANGE;
}

bool
fb_ima_attr_set (FbProcessTurn *turn, FbObjectHandle object, const char *path, FbType type, double value)
{
  FbActor *actor = fb_turn_enter (turn);
  const FbAttribute *attribute = require_attribute (turn, object, path, __func__);
  FbDirectory *directory = actor->scheduler->directory;
  FbKernelError error;
  FbSettable *settable;

  if (attribute == NULL)
    return false;
  error = actor->is_listening ? check_set (actor, attribute, type, value) : FB_NOT_LISTENING;
  if (error != FB_OK)
    return fb_sim_error_report (turn, error, __func__, path);
  settable = attribute->settable;
  if (settable->writer == NULL)
    {
      int slot = fb_slots_take (&actor->free_sets);

      if (slot < 0)
        {
          fb_actor_stop (actor, FB_REMARK_NO_ROOM_FOR_SET);
          turn->error = FB_ARENA_FULL;
          return false;
        }
      claim (actor, settable, fb_arena_get_sets (&actor->arena->layout, actor->memory) + slot);
      *settable->saved = (FbSavedSet){ (guint32) (settable->key >> 32), (guint32) settable->key, value };
    }
  if (!settable->is_wanted)
    {
      settable->next_wanted = directory->wanted;
      directory->wanted = settable;
    }
  settable->is_wanted = TRUE;
  settable->wanted = value;
  return true;
}
