/* A user's SVG, whose elements follow live values. It loads nothing from outside itself. Needs no GTK. */
#pragma once

#include "widgets-lib/fb-geometry.h"
#include "widgets-lib/fb-theme.h"

#define FB_SVG_MOST_BYTES (512 * 1024)
#define FB_SVG_MOST_ELEMENTS 5000
#define FB_SVG_MOST_PARTS 16

/* An element that its author named: its id is letters, digits, - and _, and is not the tag's name and a
 * number, as drawing programs make them up. */
typedef struct
{
  char *id;
  gboolean is_text;
  FbPoint pivot; /* the centre of the element ID-pivot in the same group, or else its own */
} FbSvgPart;

/* How a part differs from the file. All zero is no change. */
typedef struct
{
  gboolean hidden;
  FbColour colour;  /* of the fill, or of the line if there is no fill; 0 for its own */
  const char *text; /* never read as markup */
  double empty;     /* the fraction of its height that is cut from the top */
  double angle;     /* degrees clockwise about its pivot */
} FbSvgLook;

typedef struct FbSvgSymbol FbSvgSymbol;

/* Refuses @text if it is broken, is past a limit, or refers to another file.
 * Returns: (transfer full) (nullable). */
FbSvgSymbol *fb_svg_symbol_new (const char *text, GError **error);
FbSvgSymbol *fb_svg_symbol_ref (FbSvgSymbol *self);
void fb_svg_symbol_unref (FbSvgSymbol *self);

/* At 0, 0. */
FbRect fb_svg_symbol_get_size (const FbSvgSymbol *self);

/* In the order of the file. */
const FbSvgPart *fb_svg_symbol_get_parts (const FbSvgSymbol *self, guint *n_parts);

/* One use of a symbol, which remembers its last picture. */
typedef struct FbSvgView FbSvgView;

FbSvgView *fb_svg_view_new (FbSvgSymbol *symbol);
void fb_svg_view_free (FbSvgView *self);

/* Fits the symbol in @box, with one of @looks for each part. Returns: whether it had to be rendered, rather
 * than copied from the last time. */
gboolean fb_svg_view_draw (FbSvgView *self, cairo_t *cr, FbRect box, const FbSvgLook *looks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSvgSymbol, fb_svg_symbol_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSvgView, fb_svg_view_free)
