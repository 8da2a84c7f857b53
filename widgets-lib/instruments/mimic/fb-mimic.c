#include "widgets-lib/instruments/mimic/fb-mimic.h"

const FbInstrumentType *const fb_mimic_instruments[] = { NULL };
