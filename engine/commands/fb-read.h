/* Reading a command's words as values. A refusal quotes @word and names @key. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-model.h"

/* With @may_be_duration, 2min is 120. It may be infinite or NAN; the model's rules judge that. */
gboolean fb_read_number (const char *key, const char *word, gboolean may_be_duration, double *value,
                         GError **error);

/* Whether a named variable in @unit, which may be NULL, can be given a duration. */
gboolean fb_unit_takes_duration (const char *unit);

gboolean fb_read_integer (const char *key, const char *word, gint64 least, gint64 most, gint64 *value,
                          GError **error);

/* Rounded to whole microseconds. */
gboolean fb_read_duration (const char *key, const char *word, gint64 least_us, gint64 *duration_us,
                           GError **error);

/* Returns the index of @word in the NULL-terminated @choices, or -1. */
int fb_read_choice (const char *key, const char *word, const char *const *choices, GError **error);

/* Refuses the first key of @command that is not among the NULL-terminated @keys. */
gboolean fb_check_keys (const FbCommand *command, const char *const *keys, GError **error);

gboolean fb_read_position (const char *word, double *x, double *y, GError **error);
