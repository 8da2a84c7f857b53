/* The names in a property: a mention, or those within a condition or a command. */
#pragma once

#include "engine/model/fb-model.h"

/* Returns what @name, a NAME or a MODULE.port, is to become, or NULL to leave it. */
typedef char *(*FbRespellFunc) (const char *name, gpointer user_data);

/* Calls @func for each name in that property of @item, in an order that depends only on their places.
 * Returns: (transfer full): the new text, or NULL if no name changed. */
char *fb_property_respell (const FbItem *item, const FbItemProperty *property, FbRespellFunc func,
                           gpointer user_data);

/* The same for the text of a condition, and of one command. */
char *fb_condition_respell (const char *condition, FbRespellFunc func, gpointer user_data);
char *fb_command_respell (const char *line, FbRespellFunc func, gpointer user_data);

/* The variables with a live value that the properties of @item name. Returns: (transfer full): of FbRef; or
 * NULL if there are none. */
GArray *fb_item_list_named_variables (const FbModel *model, const FbItem *item);

/* Those in all the properties of @item, each once. Returns: (transfer full). */
GStrv fb_item_list_names (const FbItem *item);
