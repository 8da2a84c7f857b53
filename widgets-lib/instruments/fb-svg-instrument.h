/* A user's SVG as a type of instrument. */
#pragma once

#include "widgets-lib/instruments/fb-instrument-type.h"

/* Each named element ID gets its own copy of the common properties that follow a variable: ID_visible,
 * ID_colour_by and ID_colours; for text, ID_label, ID_text_by and ID_texts; and for the rest ID_fill_by,
 * ID_turn_by and their scales. Refuses what fb_svg_symbol_new() does.
 * Returns: (transfer full) (nullable): a descriptor, which must outlive its instruments. */
FbInstrumentType *fb_svg_instrument_type_new (const char *name, const char *svg, GError **error);
void fb_svg_instrument_type_free (FbInstrumentType *type);
