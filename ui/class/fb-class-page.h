/* The class in the Instruct workspace: first its choosing, then its plants, then its results.
 *
 * Signals:
 *   left ()   the plant that the station is at is wanted in its place
 */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

GtkWidget *fb_class_page_new (FbSession *session);
