/* The state of links, in a word. */
#pragma once

#include "ui/links/fb-link-monitor.h"

#include <gtk/gtk.h>

/* For the header bar: it is seen while a link is started, and activates win.links. */
GtkWidget *fb_link_sign_new (FbSession *session);

/* Appends a label for one link's phase to @box. @status may be NULL. */
GtkWidget *fb_add_phase_pill (GtkWidget *box);
void fb_phase_pill_show (GtkWidget *pill, const FbLinkStatus *status);
