/* Writing command text. */
#pragma once

#include <glib.h>

/* Appends @word, in quotes if it needs them. */
void fb_append_word (GString *line, const char *word);

/* Append " key=value". */
void fb_append_text (GString *line, const char *key, const char *text);
void fb_append_number (GString *line, const char *key, double value);
