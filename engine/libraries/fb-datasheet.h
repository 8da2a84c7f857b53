/* A datasheet is all that one build of a library's algorithm says of itself, as text, with no code. Projects
 * and stations keep datasheets, so that they need no library to read a model. Any thread; nothing here is
 * freed. */
#pragma once

#include "engine/sdk/fb-setup.h"

/* Which build of which library an algorithm comes from. No text is NULL. */
typedef struct
{
  const char *library, *author, *version;
  const char *build; /* a hash of its file */
} FbOrigin;

typedef struct
{
  const char *name; /* the algorithm's */
  const char *text;
  const char *key; /* a hash of the text */
} FbDatasheet;

/* NULL for a standard algorithm or a composite. */
const FbOrigin *fb_algorithm_get_origin (const FbAlgorithm *algorithm);

/* Whether it is only a description. On a remote station, so is one that runs on the server. */
gboolean fb_algorithm_lacks_code (const FbAlgorithm *algorithm);

/* Whether the plant itself lacks the code, so that the modules hold their outputs. */
gboolean fb_algorithm_is_missing (const FbAlgorithm *algorithm);

/* Whether the saved state of one means the same to the other. Either may be NULL. */
gboolean fb_algorithm_shares_state (const FbAlgorithm *a, const FbAlgorithm *b);

/* Makes known an algorithm that has been loaded and checked. */
void fb_datasheet_register (const FbAlgorithm *algorithm, const FbOrigin *origin);

/* The datasheet of a module of @algorithm, to which `describe` has added @added. NULL if it has no origin. */
const FbDatasheet *fb_datasheet_get (const FbAlgorithm *algorithm, const FbPort *added, int n_added);

/* These return NULL if the text is not sound, or no datasheet has the key. */
const FbDatasheet *fb_datasheet_read (const char *name, const char *text, GError **error);
const FbDatasheet *fb_datasheet_find (const char *key);

/* With its code, if this process has loaded that very build. */
const FbAlgorithm *fb_datasheet_get_algorithm (const FbDatasheet *self);

/* The same, marked as missing, with no code. */
const FbAlgorithm *fb_datasheet_get_missing (const FbDatasheet *self);

/* Calls `describe`, and for a library's algorithm checks the ports that it adds. With no code, it adds those
 * of the datasheet. */
gboolean fb_algorithm_describe (const FbAlgorithm *algorithm, FbSetup *setup);

/* Stands for a library's algorithm in a snapshot, which says no more than this. */
const FbAlgorithm *fb_algorithm_for_state (const char *name, int state_version, int n_state,
                                           gboolean has_memory);
