#include "widgets-lib/instruments/fb-library.h"

extern const FbInstrumentType fb_rectangle_instrument;

const FbInstrumentType *const fb_hard_instruments[] = { NULL };
const FbInstrumentType *const fb_general_instruments[] = { &fb_rectangle_instrument, NULL };
