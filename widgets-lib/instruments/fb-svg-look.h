/* Writes a look into the XML of an SVG. Private to FbSvgSymbol. */
#pragma once

#include "widgets-lib/instruments/fb-svg-source.h"
#include "widgets-lib/instruments/fb-svg-symbol.h"

void fb_svg_look_apply (const FbSvgLook *look, const FbSvgPart *part, xmlDoc *doc);
