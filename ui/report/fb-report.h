/* Reports and results of lessons, in the window. Neither function waits. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

/* It lists the lesson's events, so it is not for a trainee. */
#define FB_TYPE_REPORT_WINDOW (fb_report_window_get_type ())
G_DECLARE_FINAL_TYPE (FbReportWindow, fb_report_window, FB, REPORT_WINDOW, AdwWindow)

/* Shows the pages of the result with that @number, or with 0 of the run as it stands, and offers to save
 * them. */
void fb_report_present (GtkWidget *parent, FbSession *session, guint number);

/* Asks for a file, and writes all the project's results to it as CSV. */
void fb_results_export (GtkWidget *parent, FbSession *session);
