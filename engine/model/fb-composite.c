#include "engine/model/fb-composite.h"

#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

G_LOCK_DEFINE_STATIC (algorithms);
static GHashTable *algorithms; /* by all that they say, as text */

static FbPort
describe_port (const FbItem *member)
{
  double low = member->variable.low, high = member->variable.high;

  return (FbPort){
    .role = member->variable.role,
    .name = g_intern_string (fb_name_get_local (member->name)),
    .help = g_intern_string (member->desc != NULL ? member->desc : fb_name_get_local (member->name)),
    .type = member->variable.type,
    .unit = g_intern_string (member->variable.unit),
    .preset = member->variable.value,
    .bounded = member->variable.role == FB_COEFFICIENT && !(isnan (low) && isnan (high)),
    .least = isnan (low) ? -INFINITY : low,
    .most = isnan (high) ? INFINITY : high,
  };
}

static const FbAlgorithm *
intern (const FbAlgorithm *wanted)
{
  g_autoptr (GString) key = g_string_new (NULL);
  FbAlgorithm *algorithm;

  g_string_printf (key, "%p %p", wanted->name, wanted->summary);
  for (const FbPort *port = wanted->ports; port < wanted->ports + wanted->n_ports; port++)
    g_string_append_printf (key, " %d %d %p %p %p %a %a %a", port->role, port->type, port->name, port->help,
                            port->unit, port->preset, port->least, port->most);

  G_LOCK (algorithms);
  if (algorithms == NULL)
    algorithms = g_hash_table_new (g_str_hash, g_str_equal);
  algorithm = g_hash_table_lookup (algorithms, key->str);
  if (algorithm == NULL)
    {
      algorithm = g_memdup2 (wanted, sizeof *wanted);
      algorithm->ports = g_memdup2 (wanted->ports, sizeof (FbPort) * (gsize) MAX (wanted->n_ports, 1));
      g_hash_table_insert (algorithms, g_strdup (key->str), algorithm);
    }
  G_UNLOCK (algorithms);
  return algorithm;
}

const FbAlgorithm *
fb_composite_describe_members (const FbModel *model, const FbItem *composite, const GArray *members,
                               GError **error)
{
  FbPort ports[FB_MAX_PORTS] = { 0 };
  FbAlgorithm wanted = {
    .name = g_intern_string (composite->name),
    .group = N_ ("Composites"),
    .summary = composite->desc != NULL ? g_intern_string (composite->desc) : N_ ("Composite"),
    .help = N_ ("A block made of blocks. Open it to see them; a change there is made in every instance."),
    .glyph = "M 12 22 L 42 22 L 42 48 L 12 48 Z M 58 52 L 88 52 L 88 78 L 58 78 Z",
    .glyph_axes = "M 0 35 L 12 35 M 42 35 L 50 35 L 50 65 L 58 65 M 88 65 L 100 65",
    .ports = ports,
  };

  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    for (guint i = 0; i < members->len; i++)
      {
        const FbItem *member = fb_model_get (model, g_array_index (members, FbId, i));

        if (member == NULL || member->kind != FB_ITEM_VARIABLE || member->variable.role != role)
          continue;
        if (wanted.n_ports == FB_MAX_PORTS)
          {
            fb_refuse (error, _ ("“%s” is one port too many. A module has %d at most."), member->name,
                       FB_MAX_PORTS);
            return NULL;
          }
        ports[wanted.n_ports++] = describe_port (member);
      }
  return intern (&wanted);
}

const FbAlgorithm *
fb_composite_describe (const FbModel *model, const FbItem *composite, GError **error)
{
  g_autoptr (GArray) members = fb_model_list_children (model, composite->id);

  return fb_composite_describe_members (model, composite, members, error);
}

const FbItem *
fb_model_get_composite (const FbModel *self, const FbItem *item)
{
  const FbItem *found =
      fb_item_is_instance (item) ? fb_model_find (self, item->module.shape->algorithm->name) : NULL;

  return found != NULL && found->kind == FB_ITEM_COMPOSITE ? found : NULL;
}

const FbItem *
fb_model_find_inside (const FbModel *self, const FbItem *parent, const char *name)
{
  g_autofree char *path =
      parent != NULL ? g_strconcat (parent->name, "/", fb_name_get_local (name), NULL) : NULL;

  return path != NULL ? fb_model_find (self, path) : NULL;
}

char *
fb_model_dup_beside (const FbModel *self, const FbItem *item, const char *local)
{
  const FbItem *parent = item->scope != FB_SCOPE_PLANT ? fb_model_get (self, item->parent) : NULL;

  return parent != NULL ? g_strconcat (parent->name, "/", local, NULL) : g_strdup (local);
}

const FbItem *
fb_model_get_member (const FbModel *self, const FbItem *part)
{
  const FbItem *instance = part->scope == FB_SCOPE_PART ? fb_model_get (self, part->parent) : NULL;
  const FbItem *member =
      instance != NULL ? fb_model_find_inside (self, fb_model_get_composite (self, instance), part->name)
                       : NULL;

  return member != NULL ? member : part;
}

FbRef
fb_model_map_into (const FbModel *self, FbId instance, FbRef variable)
{
  const FbItem *member = fb_model_get (self, variable.id);
  const FbItem *part;

  if (instance == 0)
    return variable;
  part = member != NULL ? fb_model_find_inside (self, fb_model_get (self, instance), member->name) : NULL;
  return part != NULL ? (FbRef){ part->id, variable.port } : (FbRef){ 0 };
}

/* What the instance's port that @part stands for is wired to. */
static FbRef
step_out (const FbModel *self, const FbItem *part)
{
  const FbItem *instance = fb_model_get (self, part->parent);
  int port = instance != NULL ? fb_shape_find (instance->module.shape, fb_name_get_local (part->name)) : -1;

  return port >= 0 && instance->module.shape->ports[port].role != FB_OUTPUT ? instance->bindings[port].to
                                                                            : (FbRef){ 0 };
}

static FbRef
step_in (const FbModel *self, FbRef port)
{
  const FbItem *instance = fb_model_get (self, port.id);
  const FbItem *part = instance != NULL && fb_item_is_instance (instance) && port.port != 0
                           ? fb_model_find_inside (self, instance, g_quark_to_string (port.port))
                           : NULL;

  return (FbRef){ part != NULL ? part->id : 0 };
}

FbRef
fb_model_follow (const FbModel *self, FbRef variable)
{
  for (const FbItem *item; (item = fb_model_get (self, variable.id));)
    {
      FbRef next;

      if (item->kind != FB_ITEM_VARIABLE)
        next = step_in (self, variable);
      else if (item->scope == FB_SCOPE_PART && item->variable.role != 0 && item->variable.role != FB_OUTPUT)
        next = step_out (self, item);
      else
        next = step_in (self, item->variable.writer);
      if (next.id == 0)
        break;
      variable = next;
    }
  return variable;
}
