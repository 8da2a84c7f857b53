/* An algorithm's glyph, in the text colour and as large as the widget. */
#pragma once

#include "widgets-lib/instruments/fb-instrument-type.h"

#include <gtk/gtk.h>

#define FB_TYPE_GLYPH_ICON (fb_glyph_icon_get_type ())
G_DECLARE_FINAL_TYPE (FbGlyphIcon, fb_glyph_icon, FB, GLYPH_ICON, GtkWidget)

/* Descriptors that only give a glyph and words to what is not a module. */
extern const FbAlgorithm fb_variable_picture, fb_note_picture;

/* @algorithm may be NULL. */
void fb_glyph_icon_set_algorithm (FbGlyphIcon *self, const FbAlgorithm *algorithm);

/* Makes it a small picture of @type instead, unless that is NULL. @type must last until the next call. */
void fb_glyph_icon_set_instrument (FbGlyphIcon *self, const FbInstrumentType *type);
