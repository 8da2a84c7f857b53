/* Where each thing in a document goes. Private to its pages. */
#pragma once

#include "canvas/report/fb-document-pages.h"
#include "widgets-lib/fb-text.h"

/* One line of text, a figure, or else a filled box. */
typedef struct
{
  FbRect box;
  FbColour colour;
  const char *text;
  FbFont font;
  FbAlign align;
  gboolean is_heading;
  const FbFigure *figure;
} FbImprint;

/* The lines of text go into @text. Returns: (transfer full): for each page, a GArray of FbImprint. */
GPtrArray *fb_document_lay_out (const FbDocument *self, GStringChunk *text);
