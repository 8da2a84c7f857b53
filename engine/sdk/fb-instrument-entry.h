/* An instrument written in C. See docs/sdk.md.
 *
 * It runs on the station's interface thread, and draws through a table of calls. So a library that has one
 * links to no Cairo, and loads on a server too. */
#pragma once

#include "fb-library-entry.h"

#define FB_MAX_FIELDS 32

typedef enum
{
  FB_FIELD_SIGNAL, /* a tag that is read, or a constant */
  FB_FIELD_TARGET, /* a tag that is read, and that `click` writes; one at most */
  FB_FIELD_NUMBER,
  FB_FIELD_SWITCH, /* true or false, which read as 1 and 0 */
  FB_FIELD_TEXT,
} FbFieldKind;

/* A property of the instrument. A tag that is dropped on a panel fills the first signal or target, and
 * those with the keys low, high and unit. */
typedef struct
{
  FbFieldKind kind;
  const char *key; /* small letters, digits and _ */
  const char *label;
  const char *help;   /* may be NULL */
  const char *preset; /* as text; may be NULL */
} FbInstrumentField;

typedef struct FbDrawing FbDrawing;

typedef struct
{
  double (*get) (const FbDrawing *self, int field);
  const char *(*get_text) (const FbDrawing *self, int field);
  void (*move) (const FbDrawing *self, double x, double y);
  void (*line) (const FbDrawing *self, double x, double y);
  void (*arc) (const FbDrawing *self, double x, double y, double radius, double from_deg, double to_deg);
  void (*close) (const FbDrawing *self);
  void (*fill) (const FbDrawing *self, uint32_t colour);
  void (*stroke) (const FbDrawing *self, uint32_t colour, double width);
  void (*text) (const FbDrawing *self, double x, double y, double size, uint32_t colour, const char *text);
  void (*number) (const FbDrawing *self, double x, double y, double size, uint32_t colour, double value,
                  int decimals);
} FbDrawingCalls;

/* One instrument during one call. It lies from 0,0 (top left) to the entry's width and height, whatever its
 * size on the panel. Colours are 0xRRGGBBAA. */
struct FbDrawing
{
  const FbDrawingCalls *calls;
  const char *label;
  uint32_t colour;      /* the one that the user chose, or a blue */
  uint32_t ink, ground; /* of the panel, in its light or dark look */
};

struct FbInstrumentEntry
{
  const char *name;    /* in the language */
  const char *title;   /* in the palette */
  const char *summary; /* a few words */
  const char *help;    /* may be NULL */
  double width, height;
  FbInstrumentField fields[FB_MAX_FIELDS];

  /* The still part is kept as a picture, so it must read no signal or target. The live part is drawn over it
   * at each change. One may be NULL. */
  void (*draw_still) (const FbDrawing *drawing);
  void (*draw_live) (const FbDrawing *drawing);

  /* Returns whether a click at @x, @y writes @value to the target. A key counts as a click in the middle. It
   * cannot draw. May be NULL. */
  bool (*click) (const FbDrawing *drawing, double x, double y, double *value);
};

/* The field at index @field. NAN if it has no value, or there is no such field. */
FB_INLINE double
fb_drawing_get (const FbDrawing *self, int field)
{
  return self->calls->get (self, field);
}

/* Never NULL. */
FB_INLINE const char *
fb_drawing_get_text (const FbDrawing *self, int field)
{
  return self->calls->get_text (self, field);
}

/* These add to the path. Any call with a number that is not finite does nothing. */
FB_INLINE void
fb_drawing_move (const FbDrawing *self, double x, double y)
{
  self->calls->move (self, x, y);
}

FB_INLINE void
fb_drawing_line (const FbDrawing *self, double x, double y)
{
  self->calls->line (self, x, y);
}

/* Angles are clockwise from the right. It runs backwards if @to_deg is the smaller. */
FB_INLINE void
fb_drawing_arc (const FbDrawing *self, double x, double y, double radius, double from_deg, double to_deg)
{
  self->calls->arc (self, x, y, radius, from_deg, to_deg);
}

FB_INLINE void
fb_drawing_close (const FbDrawing *self)
{
  self->calls->close (self);
}

FB_INLINE void
fb_drawing_box (const FbDrawing *self, double x, double y, double width, double height)
{
  if (!isfinite (x + y + width + height))
    return;
  fb_drawing_move (self, x, y);
  fb_drawing_line (self, x + width, y);
  fb_drawing_line (self, x + width, y + height);
  fb_drawing_line (self, x, y + height);
  fb_drawing_close (self);
}

/* These two use the path up. */
FB_INLINE void
fb_drawing_fill (const FbDrawing *self, uint32_t colour)
{
  self->calls->fill (self, colour);
}

FB_INLINE void
fb_drawing_stroke (const FbDrawing *self, uint32_t colour, double width)
{
  self->calls->stroke (self, colour, width);
}

/* One line of UTF-8, centred on @x, @y, and squeezed to stay on the instrument. */
FB_INLINE void
fb_drawing_text (const FbDrawing *self, double x, double y, double size, uint32_t colour, const char *text)
{
  self->calls->text (self, x, y, size, colour, text);
}

/* The same for a number, in the locale's form. A @value that is not finite shows as dashes. */
FB_INLINE void
fb_drawing_number (const FbDrawing *self, double x, double y, double size, uint32_t colour, double value,
                   int decimals)
{
  self->calls->number (self, x, y, size, colour, value, decimals);
}
