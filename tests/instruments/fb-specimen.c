#include "tests/instruments/fb-specimen.h"

#include <string.h>

void
fb_specimen_feed (FbInstrument *self, const char *key, double value, FbLiveState state)
{
  int index;

  g_assert_true (fb_instrument_type_find_property (fb_instrument_get_descriptor (self), key, &index));
  fb_instrument_set_live (self, index, value, state);
}

FbInstrument *
fb_specimen_new (const char *type, const char *settings)
{
  FbInstrument *self = fb_instrument_new (fb_instrument_types_find (type));
  g_auto (GStrv) parts = g_strsplit (settings, "|", -1);

  for (char **part = parts; *part; part++)
    {
      g_autofree char *key = g_strndup (*part, strcspn (*part, "=:"));
      g_autofree char *tag = g_strconcat ("@", key, NULL);
      g_autoptr (GError) error = NULL;
      const char *rest = *part + strlen (key);

      fb_instrument_set (self, key, *rest == ':' ? tag : rest + 1, &error);
      g_assert_no_error (error);
      if (*rest == ':')
        fb_specimen_feed (self, key, g_ascii_strtod (rest + 1, NULL), FB_LIVE_GOOD);
    }
  return self;
}

FbPen *
fb_specimen_new_pen (int ink, double middle, double swing)
{
  FbPen *pen = fb_pen_new (ink);

  fb_pen_set_label (pen, ink ? "FT-102" : "FT-101", "t/h");
  for (int s = 0; s <= 300; s++)
    fb_pen_add_sample (
        pen, s * (gint64) G_USEC_PER_SEC,
        s > 60 && s < 70 ? NAN : middle + swing * sin ((s - 300) / (17.0 + 9 * ink)) * (400 - s) / 400);
  return pen;
}

cairo_surface_t *
fb_specimen_draw (const FbInstrument *self, const FbPanelLook *look, int width, int height)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (image);

  fb_instrument_draw (self, cr, look);
  g_assert_cmpstr (cairo_status_to_string (cairo_status (cr)), ==,
                   cairo_status_to_string (CAIRO_STATUS_SUCCESS));
  cairo_destroy (cr);
  cairo_surface_flush (image);
  return image;
}

guint32
fb_specimen_get_pixel (cairo_surface_t *image, int x, int y)
{
  return ((const guint32 *) (cairo_image_surface_get_data (image) +
                             (gsize) y * cairo_image_surface_get_stride (image)))[x];
}

int
fb_specimen_count_differences (cairo_surface_t *a, cairo_surface_t *b, int tolerance)
{
  const guint8 *p = cairo_image_surface_get_data (a), *q = cairo_image_surface_get_data (b);
  int n_bytes = cairo_image_surface_get_height (a) * cairo_image_surface_get_stride (a), count = 0;

  for (int i = 0; i < n_bytes; i++)
    count += ABS (p[i] - q[i]) > tolerance;
  return count;
}
