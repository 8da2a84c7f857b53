/* Composites: blocks made of blocks.
 *
 * A definition is an item that holds *members*, named COMPOSITE/NAME. They are edited like any others, and
 * do not run. The member variables that have a role are its ports. An *instance* is a module with those
 * ports. For each member but the notes it has a *part*, named INSTANCE/NAME, with an ID of its own. Each
 * edit ends by making the parts like their members again, and the parts are what runs. */
#pragma once

#include "engine/model/fb-model.h"

/* The descriptor of @composite as it is now. It has no kernels. Equal ones are one pointer, never freed.
 * It walks the whole model. Returns NULL if there are too many ports. */
const FbAlgorithm *fb_composite_describe (const FbModel *model, const FbItem *composite, GError **error);

/* The same, given the IDs of its members in order. */
const FbAlgorithm *fb_composite_describe_members (const FbModel *model, const FbItem *composite,
                                                  const GArray *members, GError **error);

/* The definition of @item, or NULL if that is no instance. */
const FbItem *fb_model_get_composite (const FbModel *self, const FbItem *item);

/* The member of a composite, or the part of an instance, that has the local part of @name; or NULL. */
const FbItem *fb_model_find_inside (const FbModel *self, const FbItem *parent, const char *name);

/* The whole name that @local means in the composite or instance that @item is in, if it is in one.
 * Returns: (transfer full). */
char *fb_model_dup_beside (const FbModel *self, const FbItem *item, const char *local);

/* The member that @part is a copy of. Any other item is returned as it is. */
const FbItem *fb_model_get_member (const FbModel *self, const FbItem *part);

/* What a member's @variable is in @instance, or no variable if it has none. With an @instance of 0,
 * @variable itself. */
FbRef fb_model_map_into (const FbModel *self, FbId instance, FbRef variable);

/* The variable that holds the value of @variable: through the ports of instances, inwards and outwards. */
FbRef fb_model_follow (const FbModel *self, FbRef variable);
