/* What a link is doing: its figures, and below them its peers and counts. */
#pragma once

#include "ui/links/fb-link-monitor.h"

#include <gtk/gtk.h>

/* Rates and latency in one line. @status may be NULL. */
GtkWidget *fb_link_figures_new (void);
void fb_link_figures_show (GtkWidget *figures, const FbLinkStatus *status);

/* The same for the peers and the counts. */
GtkWidget *fb_link_details_new (const FbLinkKind *kind);
void fb_link_details_show (GtkWidget *details, const FbLinkStatus *status);

/* Such as "3 s ago". Returns: (transfer full). */
char *fb_link_dup_age (gint64 age_us);

/* The form that sends a command to the peers of a link whose kind `sends_controls`. */
GtkWidget *fb_link_sender_new (FbLinkMonitor *monitor, FbId link);
