/* Shows what a fit has found. */
#pragma once

#include "engine/tuning/fb-fit.h"

#include <gtk/gtk.h>

/* Fills @box. @name and @unit are those of a match that has no tag, as in a step test. */
void fb_show_fit (GtkWidget *box, const FbFitResult *result, const FbModel *model, const char *name,
                  const char *unit);
