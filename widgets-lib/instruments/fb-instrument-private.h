#pragma once

#include "widgets-lib/instruments/fb-face.h"

/* A property's text, what it means, and what has been fed to it. */
typedef struct
{
  char *text;
  char *binding;
  double number;
  FbColour colour;
  GArray *list; /* of FbInstrumentStep or FbPoint */
  cairo_surface_t *image;

  FbLiveState state;
  int priority;
  GPtrArray *pens;
} FbSetting;

gboolean fb_setting_parse (FbSetting *self, const FbInstrumentProperty *property, const char *text,
                           GError **error);
void fb_setting_clear (FbSetting *self);

cairo_surface_t *fb_image_decode (const char *base64, GError **error);

struct FbInstrument
{
  const FbInstrumentType *type;
  FbSetting *settings; /* points past the common ones, whose indices are negative */
  FbRect box;
  double angle_deg;
  FbGesture gesture;
  const char *algorithm; /* of the module that it follows; interned, or NULL */
  char *label;           /* in force, if it follows a variable */

  /* No two instruments ever share a stamp, so these identify a drawing. */
  guint64 form_stamp; /* of the properties and the place */
  guint64 live_stamp; /* of anything at all */

  gpointer memo;
  GDestroyNotify destroy_memo;
};

void fb_instrument_touch (FbInstrument *self);
gboolean fb_instrument_is_visible (const FbInstrument *self);

/* One that is measured, and not drawn on. */
FbFace fb_instrument_get_blank_face (const FbInstrument *self);

/* Whether it is drawn as just a still part, which may be kept, and a live part over it. */
gboolean fb_instrument_is_plain (const FbInstrument *self);

/* These draw in the panel's coordinates. The live part includes the markers. */
void fb_instrument_draw_still (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look);
void fb_instrument_draw_live (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look);
