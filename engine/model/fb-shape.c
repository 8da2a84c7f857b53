#include "engine/model/fb-shape.h"

#include "engine/libraries/fb-datasheet.h"
#include "engine/model/fb-error.h"
#include "engine/sdk/fb-setup.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define LEAST_COUNT 2

G_LOCK_DEFINE_STATIC (shapes);
static GHashTable *shapes;

static guint
shape_hash (gconstpointer key)
{
  const FbShape *self = key;
  guint hash = g_direct_hash (self->algorithm) + (guint) self->count;

  for (int p = 0; self->algorithm->describe != NULL && p < self->n_ports; p++)
    hash = hash * 31 + g_direct_hash (self->ports[p].name);
  return hash;
}

/* The text in a port is static or interned, so pointers compare it. */
static gboolean
port_equal (const FbPort *a, const FbPort *b)
{
  return a->name == b->name && a->help == b->help && a->unit == b->unit && a->role == b->role &&
         a->type == b->type && a->preset == b->preset && a->bounded == b->bounded && a->least == b->least &&
         a->most == b->most && a->direct == b->direct && a->at_start == b->at_start &&
         a->structural == b->structural;
}

static gboolean
shape_equal (gconstpointer key_a, gconstpointer key_b)
{
  const FbShape *a = key_a, *b = key_b;

  if (a->algorithm != b->algorithm || a->count != b->count)
    return FALSE;
  if (a->algorithm->describe == NULL)
    return TRUE;
  for (int p = 0; a->n_ports == b->n_ports && p < a->n_ports; p++)
    if (!port_equal (&a->ports[p], &b->ports[p]))
      return FALSE;
  return a->n_ports == b->n_ports;
}

/* The shape equal to @wanted. If there is none, a copy of @wanted if it has its ports, else NULL. */
static const FbShape *
intern (const FbShape *wanted)
{
  FbShape *shape;

  G_LOCK (shapes);
  if (shapes == NULL)
    shapes = g_hash_table_new (shape_hash, shape_equal);
  shape = g_hash_table_lookup (shapes, wanted);
  if (shape == NULL && wanted->ports != NULL)
    {
      shape = g_memdup2 (wanted, sizeof *wanted);
      shape->ports = memcpy (g_new (FbPort, wanted->n_ports + 1), wanted->ports,
                             sizeof (FbPort) * (gsize) wanted->n_ports);
      shape->keys = g_new (GQuark, shape->n_ports);
      for (int p = 0; p < shape->n_ports; p++)
        {
          g_autofree char *folded = fb_fold (shape->ports[p].name);

          shape->keys[p] = g_quark_from_string (folded);
        }
      g_hash_table_add (shapes, shape);
    }
  G_UNLOCK (shapes);
  return shape;
}

static int
count_fixed_ports (const FbAlgorithm *algorithm)
{
  int n = 0;

  while (n < algorithm->n_ports && !algorithm->ports[n].repeats)
    n++;
  return n;
}

static gboolean
list_ports (FbSetup *setup, const FbAlgorithm *algorithm, int count)
{
  int n_fixed = count_fixed_ports (algorithm);

  setup->ports = g_array_sized_new (FALSE, FALSE, sizeof (FbPort), 1);
  g_array_append_vals (setup->ports, algorithm->ports, (guint) n_fixed);
  for (int i = 1; i <= count; i++)
    for (int p = n_fixed; p < algorithm->n_ports; p++)
      {
        FbPort port = algorithm->ports[p];
        g_autofree char *name = g_strdup_printf ("%s%d", port.name, i);

        port.name = name;
        if (!fb_setup_add_port (setup, &port))
          return FALSE;
      }
  if (!fb_algorithm_describe (algorithm, setup))
    return FALSE;

  for (guint p = 0; p < setup->ports->len; p++)
    {
      FbPort *port = &g_array_index (setup->ports, FbPort, p);
      gboolean is_read =
          port->direct || !algorithm->is_state || (algorithm->law != NULL && port->role == FB_COEFFICIENT);

      port->direct = is_read && port->role != FB_OUTPUT && port->type != FB_FLUID && !port->at_start;
    }
  return TRUE;
}

const FbShape *
fb_shape_get (const FbAlgorithm *algorithm, int count, char *const *options, GError **error)
{
  gboolean repeats = count_fixed_ports (algorithm) < algorithm->n_ports;
  FbShape wanted = { .algorithm = algorithm, .count = repeats ? MAX (count, LEAST_COUNT) : 0 };
  const FbShape *known = algorithm->describe == NULL ? intern (&wanted) : NULL;
  g_auto (FbSetup) setup = { 0 };

  if (known != NULL)
    return known;

  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    setup.options[i] = options != NULL && options[i] != NULL ? options[i] : algorithm->options[i].preset;
  if (!list_ports (&setup, algorithm, wanted.count))
    {
      fb_refuse (error, "%s", setup.refusal);
      return NULL;
    }
  wanted.n_ports = (int) setup.ports->len;
  wanted.ports = &g_array_index (setup.ports, FbPort, 0);
  return intern (&wanted);
}

int
fb_shape_find (const FbShape *self, const char *name)
{
  for (int p = 0; p < self->n_ports; p++)
    if (fb_same_name (self->ports[p].name, name))
      return p;
  return -1;
}

int
fb_shape_find_key (const FbShape *self, GQuark key)
{
  for (int p = 0; p < self->n_ports; p++)
    if (self->keys[p] == key)
      return p;
  return -1;
}

int
fb_shape_count_for (const FbAlgorithm *algorithm, const char *name)
{
  for (int p = count_fixed_ports (algorithm); p < algorithm->n_ports; p++)
    {
      size_t length = strlen (algorithm->ports[p].name);
      guint64 number;

      if (g_ascii_strncasecmp (name, algorithm->ports[p].name, length) == 0 &&
          g_ascii_string_to_unsigned (name + length, 10, 1, G_MAXINT, &number, NULL))
        return (int) number;
    }
  return 0;
}

int
fb_algorithm_find_option (const FbAlgorithm *algorithm, const char *name)
{
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    if (g_ascii_strcasecmp (algorithm->options[i].name, name) == 0)
      return i;
  return -1;
}

const char *
fb_type_name (FbType type)
{
  static const char *const names[] = {
    [FB_REAL] = "real", [FB_INT] = "int", [FB_BOOL] = "bool", [FB_FLUID] = "fluid"
  };

  return names[type];
}

gboolean
fb_type_feeds (FbType from, FbType to)
{
  return from == FB_FLUID ? to == FB_FLUID || to == FB_REAL : to <= from;
}

gboolean
fb_type_writes (FbType from, FbType to)
{
  return from == FB_FLUID ? to == FB_FLUID : to <= from;
}

int
fb_shape_find_nozzle (const FbShape *self)
{
  for (int p = 0; p < self->n_ports; p++)
    if (self->ports[p].type == FB_FLUID && self->ports[p].role == FB_OUTPUT)
      return p;
  return -1;
}
