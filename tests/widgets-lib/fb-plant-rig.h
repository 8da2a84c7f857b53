/* A real session for the tests of charts. Each function turns the main loop until it is done. */
#pragma once

#include "canvas/fb-pens.h"

#define FB_WAIT_UNTIL(condition)                                                                             \
  while (!(condition))                                                                                       \
  g_main_context_iteration (NULL, TRUE)

/* A GAsyncReadyCallback that keeps its result in @slot. */
void fb_keep_result (GObject *source, GAsyncResult *result, gpointer slot);

/* Makes the project @path from @script, or with NULL opens it. */
FbSession *fb_plant_open (const char *path, const char *script);
void fb_plant_close (FbSession *session);
void fb_plant_do (FbSession *session, const char *text);

/* Pens for @tags, which have spaces between them. */
FbPens *fb_plant_make_pens (FbSession *session, const char *tags);
