/* Positions in command text. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-geometry.h"

/* Appends " pos=X,Y" and ends the line. */
void fb_end_with_position (GString *text, FbPoint position);

/* Appends the line that moves the item @name. */
void fb_append_move (GString *text, const char *name, FbPoint position);
