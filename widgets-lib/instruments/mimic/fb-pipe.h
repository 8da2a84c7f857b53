#pragma once

#include "widgets-lib/instruments/fb-instrument.h"

/* The corners of a Pipe in its face, from its start to its end: two at least, and each level with the last or
 * straight above or below it. Returns: (transfer none): of FbPoint, good until the pipe is next changed. */
const GArray *fb_pipe_get_route (const FbInstrument *self);

/* The first choices of a property that takes a medium, and the colour that the property @index gives. */
#define FB_FLUID_MEDIA N_ ("plain"), N_ ("water"), N_ ("steam"), N_ ("air"), N_ ("fuel"), N_ ("gas")
FbColour fb_pipe_get_colour (const FbInstrument *self, const FbFace *face, int index);
