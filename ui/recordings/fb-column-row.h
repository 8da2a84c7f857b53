#pragma once

#include "engine/exchange/fb-recording.h"

#include <adwaita.h>

/* A row of a list with the name, the range and a small picture of a column that has values. @suffix, which
 * may be NULL, goes at its end. */
GtkWidget *fb_column_row_new (const FbRecording *recording, guint column, GtkWidget *suffix);
