/* A folder on the libraries' path, and the builds of sample.c to put in it. */
#pragma once

#include "engine/libraries/fb-libraries.h"
#include "engine/model/fb-offer.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/sessions/fb-served.h"

/* A library cannot be unloaded, so each case runs in a process of its own, with empty folders. */
void fb_shelf_add_case (const char *path, GTestFunc func);

/* The path of @name on the shelf. Good until the test ends. */
const char *fb_shelf_path (const char *name);

/* Returns: (transfer full). */
GBytes *fb_shelf_read_build (const char *build);

/* These write into the file that is there, as some linkers do. The last does so to sample.so, and rescans. */
void fb_shelf_write (const char *path, GBytes *bytes);
void fb_shelf_put (const char *build, const char *path);
void fb_shelf_rebuild (const char *build);

typedef struct
{
  gboolean is_ok;
  char *out, *err;
} FbOutcome;

/* Runs flyball-cli. Good until the test ends. */
FbOutcome fb_shelf_cli (const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Runs a frame, and returns the value that @tag has in it. */
double fb_shelf_step (FbSession *session, const char *tag);

gboolean fb_shelf_has_logged (FbSession *session, const char *words);

#define ASSERT_HAS(text, words)                                                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (strstr (text, words) == NULL)                                                                        \
      g_error ("%s: “%s” is not in “%s”", G_STRLOC, words, text);                                            \
  }                                                                                                          \
  G_STMT_END
