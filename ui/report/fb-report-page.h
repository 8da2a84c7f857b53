/* One page of a report. It is drawn on another thread, and is blank until then. */
#pragma once

#include "canvas/report/fb-document-pages.h"

#include <gtk/gtk.h>

#define FB_TYPE_REPORT_PAGE (fb_report_page_get_type ())
G_DECLARE_FINAL_TYPE (FbReportPage, fb_report_page, FB, REPORT_PAGE, GtkWidget)

GtkWidget *fb_report_page_new (FbPages *pages, guint index);

/* Only a page that is near the view keeps its pixels. */
void fb_report_page_set_near (FbReportPage *self, gboolean is_near);
