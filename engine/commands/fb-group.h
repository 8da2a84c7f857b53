/* The ports that a composite made from some modules would have. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct
{
  FbRole role;
  FbRef variable;     /* what it carries: `group` names a port as NAME=TAG, with the tag of this */
  FbRef port;         /* the first port among the modules that has that variable */
  char *name;         /* a proposal, which no other port and none of the modules has */
  gboolean is_needed; /* a wire, pipe or tag crosses the edge here, or an end is loose; the others are ports
                         only if named */
  FbType type;
} FbGroupPort;

/* Those of @ids that are not modules are left out, and the automatic Nodes between them are taken in.
 * Returns: (transfer full): of FbGroupPort. */
GArray *fb_group_list_ports (const FbModel *model, const FbId *ids, guint n_ids);
