/* The encodings of text that a user is offered. The first is UTF-8. */
#pragma once

#include <gtk/gtk.h>

/* Their labels. Returns: (transfer full). */
GListModel *fb_encodings_list (void);

/* As fb_csv_load() takes it. */
const char *fb_encodings_get_name (guint index);
