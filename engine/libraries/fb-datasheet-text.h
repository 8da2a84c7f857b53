/* The text of a datasheet: a key file, with a group for the algorithm and for each port and option. */
#pragma once

#include "engine/libraries/fb-datasheet.h"

/* So that it fits on a line of a script. */
#define FB_MAX_DATASHEET_BYTES (1 << 20)

/* What a text says. Its strings are interned, and its functions do nothing. */
typedef struct
{
  FbOrigin origin;
  FbAlgorithm algorithm;
  FbPort ports[FB_MAX_PORTS], added[FB_MAX_PORTS];
  int n_added;
} FbDatasheetFacts;

/* Returns: (transfer full). */
char *fb_datasheet_print (const FbAlgorithm *algorithm, const FbOrigin *origin, const FbPort *added,
                          int n_added);

/* Fills zeroed @facts, and checks them. Clear them after a failure. */
gboolean fb_datasheet_parse (const char *name, const char *text, FbDatasheetFacts *facts, GError **error);
void fb_datasheet_facts_clear (FbDatasheetFacts *facts);

/* In place of code. The engine and the views tell kinds of algorithm apart by the functions that they have.
 */
bool fb_no_kernel (const FbBatch *batch, int first, int end);
bool fb_no_setup (FbSetup *setup);
