/* Writing command text. */
#pragma once

#include <glib.h>

/* Appends @word, in quotes if it needs them. */
void fb_append_word (GString *line, const char *word);

/* Append " key=value". */
void fb_append_text (GString *line, const char *key, const char *text);
void fb_append_number (GString *line, const char *key, double value);
void fb_append_duration (GString *line, const char *key, gint64 duration_us);

/* Appends " pos=X,Y", unless @x is NAN. */
void fb_append_position (GString *line, double x, double y);

/* Appends the line that gives a variable with no writer a value: `write` if it has @station_flags, else
 * `set`. */
void fb_append_assignment (GString *text, const char *tag, gboolean station_flags, const char *value);
