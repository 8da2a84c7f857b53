#include "engine/model/fb-model-private.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* Items are scattered, so a walk asks early for those this far ahead. */
#define LOOK_AHEAD 16
#define CACHE_LINE 64

static guint
name_hash (gconstpointer name)
{
  g_autofree char *folded = g_str_is_ascii (name) ? NULL : fb_fold (name);
  guint hash = 5381;

  for (const char *at = folded != NULL ? folded : name; *at != '\0'; at++)
    hash = hash * 131 + (guchar) g_ascii_tolower (*at);
  return hash;
}

static gboolean
name_equal (gconstpointer a, gconstpointer b)
{
  return fb_same_name (a, b);
}

GHashTable *
fb_name_table_new (GDestroyNotify free_name, GDestroyNotify free_value)
{
  return g_hash_table_new_full (name_hash, name_equal, free_name, free_value);
}

FbModel *
fb_model_new (void)
{
  FbModel *self = g_new0 (FbModel, 1);

  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_item_free);
  g_ptr_array_add (self->items, NULL);
  self->kinds = g_byte_array_new ();
  self->renamed = g_hash_table_new (NULL, NULL);
  self->by_name = fb_name_table_new (NULL, NULL);
  self->reserves = g_hash_table_new (NULL, NULL);
  self->settings = (FbSettings){ .step_us = 100000, .rounds = 100, .seed = 1 };
  return self;
}

void
fb_model_free (FbModel *self)
{
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->renamed);
  g_byte_array_unref (self->kinds);
  g_ptr_array_unref (self->items);
  g_hash_table_unref (self->reserves);
  g_clear_pointer (&self->libraries, fb_library_set_free);
  g_free (self);
}

const FbSettings *
fb_model_get_settings (const FbModel *self)
{
  return &self->settings;
}

guint64
fb_model_get_revision (const FbModel *self)
{
  return self->revision;
}

FbId
fb_model_get_next_id (const FbModel *self)
{
  return self->items->len;
}

const FbItem *
fb_model_get (const FbModel *self, FbId id)
{
  const FbItem *item = id < self->items->len ? g_ptr_array_index (self->items, id) : NULL;

  return item != NULL && item->name != NULL ? item : NULL;
}

const FbItem *
fb_model_find (const FbModel *self, const char *name)
{
  return g_hash_table_lookup (self->by_name, name);
}

static void
look_ahead (const FbModel *self, FbId id)
{
  const char *item = id + LOOK_AHEAD < self->items->len ? self->items->pdata[id + LOOK_AHEAD] : NULL;

  for (gsize at = 0; item != NULL && at < sizeof (FbItem); at += CACHE_LINE)
    __builtin_prefetch (item + at);
}

const FbItem *
fb_model_next (const FbModel *self, const FbItem *item)
{
  const FbItem *next = NULL;

  for (FbId id = item != NULL ? item->id + 1 : 1; next == NULL && id < self->items->len; id++)
    {
      look_ahead (self, id);
      next = fb_model_get (self, id);
    }
  return next;
}

const FbItem *
fb_model_next_of (const FbModel *self, FbItemKind kind, const FbItem *item)
{
  const guint8 *kinds = self->kinds->data, *at;

  for (FbId id = item != NULL ? item->id + 1 : 1;
       id < self->kinds->len && (at = memchr (kinds + id, (int) kind + 1, self->kinds->len - id)) != NULL;
       id++)
    {
      id = (FbId) (at - kinds);
      look_ahead (self, id);
      item = fb_model_get (self, id);
      if (item != NULL && item->kind == kind)
        return item;
    }
  return NULL;
}

char *
fb_name_count_up (const char *name)
{
  const char *end = name + strlen (name);
  const char *digits = end;

  while (digits > name && g_ascii_isdigit (digits[-1]) && end - digits < 9)
    digits--;
  if (digits == end)
    {
      char *numbered = g_strconcat (name, "2", NULL);

      if (fb_is_path (numbered))
        return numbered;
      g_free (numbered);
      return g_strconcat (name, "_2", NULL); /* 1E2 would be a number */
    }
  return g_strdup_printf ("%.*s%0*d", (int) (digits - name), name, (int) (end - digits),
                          (int) g_ascii_strtoll (digits, NULL, 10) + 1);
}

char *
fb_model_make_name (const FbModel *self, const char *base)
{
  char *name = g_strdup (base);

  while (fb_model_find (self, name) != NULL)
    {
      g_autofree char *taken = name;

      name = fb_name_count_up (taken);
    }
  return name;
}

gboolean
fb_model_describe (const FbModel *self, FbRef variable, FbVariableInfo *info)
{
  const FbItem *item = fb_model_get (self, variable.id);
  const FbPort *port;
  int p;

  if (item != NULL && item->kind == FB_ITEM_VARIABLE && variable.port == 0)
    {
      *info = (FbVariableInfo){
        .type = item->variable.type,
        .flags = item->variable.flags,
        .writer = item->variable.writer,
        .value = item->variable.value,
        .low = item->variable.low,
        .high = item->variable.high,
        .unit = item->variable.unit,
        .desc = item->desc,
      };
      return TRUE;
    }

  if (item != NULL && item->kind == FB_ITEM_ALARM && variable.port == 0)
    {
      *info =
          (FbVariableInfo){ .type = FB_INT, .writer = variable, .low = NAN, .high = NAN, .desc = item->desc };
      return TRUE;
    }

  p = item != NULL && item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, variable.port)
                                                   : -1;
  if (p < 0 || item->bindings[p].to.id != 0)
    return FALSE;
  port = &item->module.shape->ports[p];
  *info = (FbVariableInfo){
    .type = port->type,
    .writer = port->role == FB_OUTPUT ? variable : (FbRef){ 0 },
    .value = item->bindings[p].value,
    .low = NAN,
    .high = NAN,
    .unit = port->unit,
    .desc = item->desc,
  };
  return TRUE;
}

const FbItem *
fb_model_require (const FbModel *self, const char *name, GError **error)
{
  const FbItem *found = fb_model_find (self, name);
  FbNearest nearest = { name };

  if (found != NULL || error == NULL || fb_refuse_lookalike (name, error))
    return found;
  for (const FbItem *item = NULL; (item = fb_model_next (self, item));)
    fb_nearest_offer (&nearest, item->name);
  if (nearest.best != NULL)
    fb_refuse_suggesting (error, nearest.best, _ ("Nothing is named “%s”."), name);
  else
    fb_refuse (error, _ ("Nothing is named “%s”. Declare it with var or module."), name);
  return NULL;
}

int
fb_module_require_port (const FbItem *module, const char *name, GError **error)
{
  const FbShape *shape = module->module.shape;
  int port = fb_shape_find (shape, name);
  FbNearest nearest = { name };
  g_autoptr (GString) names = NULL;

  if (port >= 0)
    return port;
  names = g_string_new (NULL);
  for (int p = 0; p < shape->n_ports; p++)
    {
      fb_nearest_offer (&nearest, shape->ports[p].name);
      g_string_append_printf (names, "%s%s", p > 0 ? ", " : "", shape->ports[p].name);
    }
  if (nearest.best != NULL)
    fb_refuse_suggesting (error, nearest.best, _ ("%s has no port “%s”."), module->name, name);
  else
    fb_refuse (error, _ ("%s has no port “%s”. Its ports are %s."), module->name, name, names->str);
  return -1;
}

int
fb_module_get_first_output (const FbItem *module)
{
  for (int p = 0; p < module->n_bindings; p++)
    if (module->module.shape->ports[p].role == FB_OUTPUT)
      return p;
  return -1;
}

gboolean
fb_model_resolve (const FbModel *self, const char *tag, FbRef *variable, GError **error)
{
  const char *dot = strchr (tag, '.');
  g_autofree char *name = dot != NULL ? g_strndup (tag, (gsize) (dot - tag)) : NULL;
  const FbItem *item = fb_model_require (self, dot != NULL ? name : tag, error);
  int port;

  if (item == NULL)
    return FALSE;
  if (item->kind == FB_ITEM_VARIABLE && dot != NULL)
    return fb_refuse (error, _ ("“%s” names a port of a variable, which has none. Write %s."), tag,
                      item->name);
  if (item->kind == FB_ITEM_VARIABLE || (item->kind == FB_ITEM_ALARM && dot == NULL))
    {
      *variable = (FbRef){ item->id };
      return TRUE;
    }
  if (item->kind != FB_ITEM_MODULE)
    return fb_refuse (error, _ ("“%s” has no value. Name a variable, or a module’s port."), item->name);
  if (dot == NULL)
    {
      port = fb_module_get_first_output (item);
      return fb_refuse (error, _ ("“%s” is a module. Name one of its ports, such as %s.%s."), tag, item->name,
                        port >= 0 ? item->module.shape->ports[port].name : "out");
    }

  port = fb_module_require_port (item, dot + 1, error);
  if (port >= 0)
    *variable = fb_module_get_variable (item, port);
  return port >= 0;
}

gboolean
fb_model_resolve_fluid (const FbModel *self, const char *tag, FbRef *variable, GError **error)
{
  const FbItem *item = fb_model_find (self, tag);
  int nozzle;

  if (item == NULL || item->kind != FB_ITEM_MODULE)
    return fb_model_resolve (self, tag, variable, error);
  nozzle = fb_shape_find_nozzle (item->module.shape);
  if (nozzle >= 0)
    {
      *variable = fb_module_get_variable (item, nozzle);
      return TRUE;
    }
  for (int p = item->n_bindings; p-- > 0;)
    if (item->module.shape->ports[p].type == FB_FLUID)
      return fb_refuse (error, _ ("“%s” has no nozzle. Name one of its ends, such as %s.%s."), tag,
                        item->name, item->module.shape->ports[p].name);
  return fb_refuse (error, _ ("“%s” takes no pipe. Name a Node, a Boundary or a nozzle."), tag);
}

char *
fb_item_dup_fluid_tag (const FbItem *item, FbRef variable)
{
  int nozzle = item->kind == FB_ITEM_MODULE && !fb_item_is_instance (item)
                   ? fb_shape_find_nozzle (item->module.shape)
                   : -1;

  return nozzle >= 0 && item->module.shape->keys[nozzle] == variable.port ? g_strdup (item->name)
                                                                          : fb_item_dup_tag (item, variable);
}

char *
fb_item_dup_tag (const FbItem *item, FbRef variable)
{
  int port;

  if (variable.port == 0)
    return g_strdup (item->name);
  port = item->kind == FB_ITEM_MODULE ? fb_shape_find_key (item->module.shape, variable.port) : -1;
  return port >= 0 ? g_strconcat (item->name, ".", item->module.shape->ports[port].name, NULL) : NULL;
}

char *
fb_model_dup_tag (const FbModel *self, FbRef variable)
{
  const FbItem *item = fb_model_get (self, variable.id);

  return item != NULL ? fb_item_dup_tag (item, variable) : NULL;
}

gboolean
fb_change_is_implied (const FbChange *self)
{
  const FbItem *before = self->before, *after = self->after;

  return before != NULL && after != NULL && before->scope == FB_SCOPE_PART && after->scope == FB_SCOPE_PART &&
         before->parent == after->parent && g_str_equal (before->name, after->name) &&
         (after->kind != FB_ITEM_MODULE || g_strcmp0 (before->module.stream, after->module.stream) == 0);
}
