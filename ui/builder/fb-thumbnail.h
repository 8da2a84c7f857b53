#pragma once

#include "widgets-lib/instruments/fb-instrument-type.h"

#include <gtk/gtk.h>

/* Fills @widget with a small picture of an instrument of @type at work, on a panel's ground. */
void fb_thumbnail_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, const FbInstrumentType *type);
