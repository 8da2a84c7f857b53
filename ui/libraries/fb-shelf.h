/* The libraries that matter to a window: those where its plant runs, and those of this station, which give it
 * instruments. Often they are the same ones. In each function @session may be NULL. */
#pragma once

#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Of FbLibrary, each once. The first @n_of_plant (optional) are the plant's. They are good until the main
 * loop next runs. Returns: (transfer container). */
GPtrArray *fb_shelf_list (FbSession *session, guint *n_of_plant);

/* @library as this station has it, with its entry; or NULL if it does not. */
const FbLibrary *fb_shelf_find_here (const FbLibrary *library);

/* Calls @func now and after each change, until @widget is destroyed. */
typedef void (*FbShelfFunc) (GtkWidget *widget, FbSession *session);
void fb_shelf_follow (GtkWidget *widget, FbSession *session, FbShelfFunc func);
