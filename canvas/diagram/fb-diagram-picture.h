/* Diagrams as pictures. Needs no GTK. */
#pragma once

#include "engine/model/fb-model.h"

#include <cairo.h>

typedef struct FbDiagramPicture FbDiagramPicture;

/* One page with its notes and all its wires. @sheet may be a composite, or 0 for the main sheet. @model must
 * not change while the picture lives. */
FbDiagramPicture *fb_diagram_picture_new (const FbModel *model, FbId sheet);
void fb_diagram_picture_free (FbDiagramPicture *self);

/* In the sheet's units, which are pixels at a zoom of 100 %. Both are 0 if the page is empty. */
void fb_diagram_picture_get_size (const FbDiagramPicture *self, double *width, double *height);

/* Draws it in full detail, on no background, from 0, 0 to its size in the user space of @cr. On a PDF, SVG
 * or PostScript surface, text is sent as text. */
void fb_diagram_picture_paint (const FbDiagramPicture *self, cairo_t *cr, gboolean dark);

/* A thumbnail: the first sheet that has blocks, without its notes and on no background, centred to fit
 * @width by @height. */
void fb_diagram_picture_draw (cairo_t *cr, const FbModel *model, double width, double height, gboolean dark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbDiagramPicture, fb_diagram_picture_free)
