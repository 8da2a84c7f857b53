/* The order in which modules compute their outputs. Takes time in proportion to the wires. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct
{
  guint level; /* above that of every module that it must wait for */
  guint loop;  /* the same for all members of an algebraic loop, from 1; else 0 */
  guint rank;  /* in a loop, few wires lead from a higher rank to a lower */
} FbOrder;

/* Returns: (transfer full): an entry for each ID. */
FbOrder *fb_order_modules (const FbModel *model);

/* The enabled module that writes what a module's @port reads, or 0. */
FbId fb_order_find_writer (const FbModel *model, const FbItem *module, int port);

/* The same as it is shown to the user. An instance has the first number, and the first loop, of its parts. */
typedef struct
{
  guint number; /* from 1; 0 for what does not run */
  guint loop;
} FbTurn;

/* Returns: (transfer full): an entry for each ID. */
FbTurn *fb_order_number_modules (const FbModel *model);
