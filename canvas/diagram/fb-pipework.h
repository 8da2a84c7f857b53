/* The pipes of a model, as a sheet has them. A pipe is named by the variable of its nozzle, to which all its
 * ends are bound. */
#pragma once

#include "engine/model/fb-pipes.h"

/* What a port is to a pipe. */
typedef enum
{
  FB_END_NONE,
  FB_END_INLET,
  FB_END_OUTLET,
  FB_END_NOZZLE,
} FbEnd;

/* Whether it is a fluid port of a composite to which only outlets lead. */
gboolean fb_variable_is_outlet (const FbModel *model, const FbItem *variable);

FbEnd fb_module_get_end (const FbModel *model, const FbItem *module, int port);

/* A Node with no position, no draw and no tag on its nozzle: it is drawn only as the pipe between its ends.
 */
gboolean fb_item_is_bare_node (const FbItem *item);

/* The port that @pipe is drawn from on @sheet: its nozzle if that is drawn there, or else one of its ends;
 * none if it is not on that sheet. @n_ends: (out): how many others are there. */
FbRef fb_pipe_find_root (const FbModel *model, FbRef pipe, FbId sheet, guint *n_ends);

/* The items that @pipe joins and that are drawn on other sheets, each once.
 * Returns: (transfer container) (nullable): of FbItem; NULL if there are none. */
GPtrArray *fb_pipe_list_elsewhere (const FbModel *model, FbRef pipe, FbId sheet);

/* Whether an outlet of @item is on @pipe. */
gboolean fb_pipe_is_fed_by (const FbModel *model, const FbItem *item, FbRef pipe);

/* The output @name of the Node of @pipe; none if the pipe is another vessel's. */
FbRef fb_pipe_get_reading (const FbModel *model, FbRef pipe, const char *name);

/* The variable to trend or to wire for its pressure. */
FbRef fb_pipe_get_pressure (const FbModel *model, FbRef pipe);
