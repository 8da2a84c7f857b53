/* A document laid out on sheets of A4. Once it is made, any threads may draw it at once. */
#pragma once

#include "canvas/report/fb-document.h"

/* At 96 to the inch. */
#define FB_PAGE_WIDTH 794
#define FB_PAGE_HEIGHT 1123

typedef struct FbPages FbPages;

FbPages *fb_pages_new (FbDocument *document);
FbPages *fb_pages_ref (FbPages *self);
void fb_pages_unref (FbPages *self);

FbDocument *fb_pages_get_document (const FbPages *self);
guint fb_pages_count (const FbPages *self);

/* Draws the page at @index on a clear ground, from 0,0. */
void fb_pages_draw (const FbPages *self, guint index, cairo_t *cr);

/* Its words, for a screen reader. Returns: (transfer full). */
char *fb_pages_dup_text (const FbPages *self, guint index);

/* Returns: (transfer full). */
GBytes *fb_pages_to_pdf (const FbPages *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPages, fb_pages_unref)
