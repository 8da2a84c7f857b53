/* What a model must satisfy. */
#pragma once

#include "engine/model/fb-model.h"
#include "engine/sdk/fb-setup.h"

#define FB_MAX_ITEMS 5000000

/* Whether a model may have @n_items, parts of instances included. */
gboolean fb_check_n_items (guint64 n_items, GError **error);

/* Whether the item @id, or a new one, can have @name. */
gboolean fb_check_name (const FbModel *model, FbId id, const char *name, GError **error);

/* Whether a variable of @type, called @what in a refusal, can hold @value. */
gboolean fb_check_value (FbType type, const char *what, double value, GError **error);

/* The same for a port, with its range. */
gboolean fb_check_port_value (const FbPort *port, double value, GError **error);

/* The closest value to @value that @port can hold. */
double fb_port_confine (const FbPort *port, double value);

/* Checks an item against its own rules and the variables that it is bound to. @reserves gets the ID of each
 * module that it configures, and the number of doubles that this reserves. */
gboolean fb_check_item (const FbModel *model, const FbItem *item, GHashTable *reserves, GError **error);

/* Refuses a member, which has no live value. */
gboolean fb_check_is_live (const FbItem *item, GError **error);

/* Runs the algorithm's `configure`, if it has one, on the zeroed @setup. */
gboolean fb_module_configure (const FbModel *model, const FbItem *module, gint64 step_us, FbSetup *setup,
                              GError **error);

/* The value that a port has throughout a run, or NAN if it can change. */
double fb_module_get_constant (const FbModel *model, const FbItem *module, int port);
