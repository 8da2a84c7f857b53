/* The rows of an explanation. They use the actions why.show-item (u), why.seek (x) and why.ask (s). */
#pragma once

#include "engine/training/fb-why.h"

#include <gtk/gtk.h>

/* These append a row for each link. The rows of a chain are joined by lines. */
void fb_why_fill_chain (GtkListBox *list, const GArray *links);
void fb_why_fill_candidates (GtkListBox *list, const GArray *links);
