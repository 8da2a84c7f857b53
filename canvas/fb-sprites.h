/* Live text, kept as a small image for as long as it stays the same, so that GTK repaints only what changes.
 */
#pragma once

#include "canvas/fb-viewport.h"
#include "widgets-lib/fb-painter.h"

#include <gtk/gtk.h>

typedef struct FbSprites FbSprites;

FbSprites *fb_sprites_new (void);
void fb_sprites_free (FbSprites *self);

/* Forgets those that the last frame did not use. */
void fb_sprites_begin_frame (FbSprites *self, const FbViewport *viewport, int scale);

/* Like fb_painter_write(). */
void fb_sprites_write (FbSprites *self, GtkSnapshot *snapshot, FbColour colour, const char *text, FbFont font,
                       FbRect box, FbAlign align);

/* A texture that shares the pixels of an ARGB @image. Returns: (transfer full). */
GdkTexture *fb_texture_new_for_image (cairo_surface_t *image);
