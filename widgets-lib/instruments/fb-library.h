/* The lists that the registry joins. Each is NULL-ended. */
#pragma once

#include "widgets-lib/instruments/fb-instrument-type.h"

extern const FbInstrumentType *const fb_hard_instruments[];
extern const FbInstrumentType *const fb_general_instruments[];
