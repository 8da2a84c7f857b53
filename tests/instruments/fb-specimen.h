/* Instruments for tests, made from one line of text. */
#pragma once

#include "widgets-lib/instruments/fb-face.h"

/* @settings is "key=text|key=text". "key:number" binds a tag named after the key, and feeds it that number.
 */
FbInstrument *fb_specimen_new (const char *type, const char *settings);
void fb_specimen_feed (FbInstrument *self, const char *key, double value, FbLiveState state);

/* Five minutes of a wave, up to FB_SPECIMEN_NOW_US, with a gap. */
#define FB_SPECIMEN_NOW_US (300 * (gint64) G_USEC_PER_SEC)
FbPen *fb_specimen_new_pen (int ink, double middle, double swing);

/* Draws on a clear image, with no clip. */
cairo_surface_t *fb_specimen_draw (const FbInstrument *self, const FbPanelLook *look, int width, int height);

/* 0xAARRGGBB */
guint32 fb_specimen_get_pixel (cairo_surface_t *image, int x, int y);
int fb_specimen_count_differences (cairo_surface_t *a, cairo_surface_t *b, int tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
