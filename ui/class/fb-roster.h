/* The project's operators and observers, to be ticked and put into crews.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

GtkWidget *fb_roster_new (FbSession *session);

/* Asks the engine for the users. What was ticked and typed stays. */
void fb_roster_reload (GtkWidget *roster);

/* For each crew, its name and those of its users. Returns: (transfer full): an "a(sas)". */
GVariant *fb_roster_dup_crews (GtkWidget *roster);
