/* Names, numbers and durations as the command language spells them, in any locale. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

#define FB_MAX_NAME_LENGTH 200 /* characters */
#define FB_NUMBER_SIZE 40

/* The shortest usual spelling that reads back exactly. Returns @buffer. */
char *fb_format_number (char buffer[FB_NUMBER_SIZE], double value);

/* Such as 100ms or 2min. Returns @buffer. */
char *fb_format_duration (char buffer[FB_NUMBER_SIZE], gint64 duration_us);

/* Whether @word has only what a name may have, and is not a number or a duration. */
gboolean fb_is_name (const char *word);

/* Whether @word is a name, or names with / between them. */
gboolean fb_is_path (const char *word);

/* The form in which names are compared. Returns: (transfer full). */
char *fb_fold (const char *name);

gboolean fb_same_name (const char *a, const char *b);

/* Finds the candidate that is closest to a mistyped word. */
typedef struct
{
  const char *word;
  const char *best; /* NULL until a candidate is close enough */
  int distance;
} FbNearest;

void fb_nearest_offer (FbNearest *self, const char *candidate);
