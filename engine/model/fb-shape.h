/* The ports of a module: its algorithm's, with repeating ones counted out and those that its options
 * add. Shapes are interned and never freed, so equal shapes are one pointer. Any thread. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

typedef struct
{
  const FbAlgorithm *algorithm;
  int count; /* how often the repeating ports repeat, or 0 if there are none */
  int n_ports;
  FbPort *ports; /* `direct` is set on every port that the outputs depend on */
  GQuark *keys;  /* each port's folded name */
} FbShape;

/* @options has FB_MAX_OPTIONS entries, with NULL for a preset, or is NULL. @count is raised to 2. */
const FbShape *fb_shape_get (const FbAlgorithm *algorithm, int count, char *const *options, GError **error);

/* These return a port's index, or -1. */
int fb_shape_find (const FbShape *self, const char *name);
int fb_shape_find_key (const FbShape *self, GQuark key);

/* The count that a module of @algorithm needs to have the port @name, such as 3 for in3; else 0. */
int fb_shape_count_for (const FbAlgorithm *algorithm, const char *name);

/* The index of the option @name, or -1. */
int fb_algorithm_find_option (const FbAlgorithm *algorithm, const char *name);

/* A fluid input: the end of a path, which is piped to a nozzle or is loose. */
static inline gboolean
fb_port_is_end (const FbPort *port)
{
  return port->type == FB_FLUID && port->role != FB_OUTPUT;
}

/* The index of the first fluid output, or -1. */
int fb_shape_find_nozzle (const FbShape *self);

/* "real", "int", "bool" or "fluid". */
const char *fb_type_name (FbType type);

/* Whether an input of the type @to can read a variable of the type @from. A real one reads the pressure of a
 * fluid. */
gboolean fb_type_feeds (FbType from, FbType to);

/* Whether an output of the type @from can write a variable of the type @to. */
gboolean fb_type_writes (FbType from, FbType to);
