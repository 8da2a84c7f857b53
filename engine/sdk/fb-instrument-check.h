/* Whether a library's instrument can be used. It needs no Cairo, so a server gives the same answer. */
#pragma once

#include "engine/sdk/fb-instrument-entry.h"

#include <glib.h>

/* Returns: (transfer full): what is wrong with the first bad one of the NULL-ended @entries, as a translated
 * sentence; or NULL. @entries may be NULL. */
char *fb_instrument_entries_find_fault (const FbInstrumentEntry *const *entries);
