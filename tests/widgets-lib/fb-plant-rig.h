/* A real session for the tests of charts. Each function turns the main loop until it is done. */
#pragma once

#include "canvas/fb-pens.h"
#include "tests/engine/fb-calls.h"

/* Makes the project @path from @script, or with NULL opens it. */
FbSession *fb_plant_open (const char *path, const char *script);

/* Pens for @tags, which have spaces between them. */
FbPens *fb_plant_make_pens (FbSession *session, const char *tags);
