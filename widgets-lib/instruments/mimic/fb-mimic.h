#pragma once

#include "widgets-lib/instruments/fb-instrument-type.h"

/* NULL-ended. */
extern const FbInstrumentType *const fb_mimic_instruments[];
