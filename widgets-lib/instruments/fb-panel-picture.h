/* A panel as pixels, kept up to date at little cost. The still part of each instrument is kept as a picture,
 * and only what has changed is drawn again. */
#pragma once

#include "widgets-lib/instruments/fb-instrument.h"

typedef struct FbPanelPicture FbPanelPicture;

/* All in device pixels. A change of `x` or `y` alone keeps the still parts. */
typedef struct
{
  int width, height;
  int x, y;        /* of the panel's origin */
  double scale;    /* to one of the panel's units */
  FbColour ground; /* it may be clear */
} FbPanelViewport;

FbPanelPicture *fb_panel_picture_new (void);
void fb_panel_picture_free (FbPanelPicture *self);

/* @instruments go from back to front, and are not kept. Returns whether any pixel may have changed. */
gboolean fb_panel_picture_update (FbPanelPicture *self, FbInstrument *const *instruments, int n_instruments,
                                  const FbPanelLook *look, const FbPanelViewport *viewport);

/* Returns: (transfer none) (nullable): an image, which the next update changes or replaces. */
cairo_surface_t *fb_panel_picture_get_surface (const FbPanelPicture *self);

/* What the last update changed, in pixels from the panel's origin: the whole viewport, if all was out of
 * date. Returns: (transfer none): of FbRect. */
const GArray *fb_panel_picture_get_damage (const FbPanelPicture *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPanelPicture, fb_panel_picture_free)
