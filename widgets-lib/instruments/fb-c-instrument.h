/* Instruments from libraries, which are written against the SDK. */
#pragma once

#include "engine/sdk/fb-instrument-entry.h"
#include "widgets-lib/instruments/fb-instrument-type.h"

/* @entry has passed fb_instrument_entries_find_fault(), and is never unloaded. It always gives the same type.
 * Any thread. Returns: (transfer none). */
const FbInstrumentType *fb_c_instrument_type_get (const FbInstrumentEntry *entry);
