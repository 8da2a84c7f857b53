/* One build of a library: from the bytes of its file to code that has been checked. One call at a time. */
#pragma once

#include "engine/libraries/fb-datasheet.h"
#include "engine/sdk/fb-library-entry.h"

/* It is never freed. */
typedef struct
{
  FbOrigin origin;
  const FbLibraryEntry *entry;
  GPtrArray *algorithms;
} FbBuild;

/* Whether @image is a whole shared object. The system's loader would crash on one that is cut short. */
gboolean fb_image_check (GBytes *image, GError **error);

/* Whether it may have an entry point. Opening any other would run code to no purpose. */
gboolean fb_image_is_library (GBytes *image);

/* Returns: (transfer full). */
char *fb_image_hash (GBytes *image);

/* Loads a private copy of @image, which came from @path, unless that has been done before. */
const FbBuild *fb_build_load (const char *path, GBytes *image, GError **error);
