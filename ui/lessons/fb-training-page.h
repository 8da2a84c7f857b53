/* All the forms of one lesson or one malfunction. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

GtkWidget *fb_training_page_new (FbSession *session, const FbItem *item);

/* Brings up the form of @item: the page's own, or something in it. */
void fb_training_page_reveal (GtkWidget *page, const FbItem *item);
