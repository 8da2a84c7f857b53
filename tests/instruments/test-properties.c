#include "tests/instruments/fb-specimen.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

static void
assert_refused (const char *type, const char *key, const char *text, const char *words)
{
  g_autoptr (FbInstrument) self = fb_specimen_new (type, "");
  g_autoptr (GError) error = NULL;
  g_autofree char *before = NULL;
  int index = 0;

  if (!fb_instrument_type_find_property (fb_instrument_get_descriptor (self), key, &index))
    index = 0;
  before = g_strdup (fb_instrument_get_text (self, index));
  g_assert_false (fb_instrument_set (self, key, text, &error));
  g_assert_nonnull (strstr (error->message, key));
  g_assert_nonnull (strstr (error->message, words));
  g_assert_cmpstr (fb_instrument_get_text (self, index), ==, before);
}

static void
test_refusals (void)
{
  g_autofree char *essay = g_strnfill (2001, 'x');

  assert_refused ("Readout", "decimal", "2", "decimals");
  assert_refused ("Readout", "decimals", "1,5", "“1,5” is not a number");
  assert_refused ("Readout", "decimals", "7", "from 0 to 6");
  assert_refused ("RoundMeter", "high", "inf", "out of range");
  assert_refused ("RoundMeter", "high", "nan", "not a number");
  assert_refused ("Readout", "value", "FLOW", "Write @");
  assert_refused ("Knob", "value", "5", "Write @");
  assert_refused ("Readout", "colour", "#12345g", "#RRGGBB");
  assert_refused ("Readout", "colours", "0=grey; 1=gren", "“gren”");
  assert_refused ("Readout", "texts", "1=On; 0=Off", "out of order");
  assert_refused ("Readout", "texts", "On; Off", "0=Off; 1=On");
  assert_refused ("Readout", "label", essay, "2000");
  assert_refused ("PushButton", "action", "toggle", "momentary, latching");
  assert_refused ("PushButton", "guarded", "yes", "false, true");
}

static char *
encode_blue (const char *format, int width, int height)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  g_autofree char *bytes = NULL;
  gsize size;

  gdk_pixbuf_fill (pixbuf, 0x0000ffff);
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &bytes, &size, format, NULL, NULL));
  return g_base64_encode ((guint8 *) bytes, size);
}

static void
test_images (void)
{
  static const char *const formats[] = { "png", "jpeg" };
  g_autofree char *heavy = g_strnfill ((gsize) FB_IMAGE_MOST_BYTES * 3 / 2, 'A');

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (FbInstrument) self = fb_specimen_new ("Image", "");
      g_autofree char *square = encode_blue (formats[i], 16, 16);
      g_autofree char *wide = encode_blue (formats[i], FB_IMAGE_MOST_SIDE + 1, 1);
      g_autoptr (cairo_surface_t) image = NULL;

      /* A square in a box of 160 × 120 leaves 20 on each side. */
      g_assert_true (fb_instrument_set (self, "image", square, NULL));
      image = fb_specimen_draw (self, &(FbPanelLook){ 0 }, 160, 120);
      g_assert_cmphex (fb_specimen_get_pixel (image, 19, 60), ==, 0);
      g_assert_cmphex (fb_specimen_get_pixel (image, 20, 60) & 0xfff8f8f8, ==, 0xff0000f8);

      assert_refused ("Image", "image", wide, "too large");
      square[40] = '\0';
      assert_refused ("Image", "image", square, "PNG or JPEG");
    }
  assert_refused ("Image", "image", heavy, "too large");
  assert_refused ("Image", "image", "photo.png", "PNG or JPEG");
}

static int
rate (const char *type, FbDroppedTag tag)
{
  return fb_instrument_type_rate (fb_instrument_types_find (type), &tag);
}

static void
test_offers (void)
{
  FbDroppedTag heat = { "T1", NULL, "°C", .type = FB_REAL, .low = 0.5, .high = NAN };
  FbDroppedTag demand = { "D", .type = FB_REAL, .writable = TRUE };
  FbDroppedTag loop = { "FIC.out", .module = "FIC", .algorithm = "Station" };
  const FbInstrumentType *type = fb_instrument_types_find ("Thermometer");
  g_autoptr (FbInstrument) self = fb_instrument_new (type);

  g_assert_cmpint (rate ("Thermometer", heat), >, rate ("RoundMeter", heat));
  g_assert_cmpint (rate ("Lamp", heat) + rate ("Knob", heat) + rate ("Station", heat), ==, 0);
  g_assert_cmpint (rate ("Knob", demand), >, rate ("RoundMeter", demand));
  g_assert_cmpint (rate ("Station", loop), >, rate ("RoundMeter", loop));

  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      g_autofree char *text = fb_instrument_property_fill (property, &heat);

      g_assert_true (fb_instrument_set (self, property->key, text, NULL));
    }
  g_assert_cmpstr (fb_instrument_get_label (self), ==, "T1");
  g_assert_cmpstr (fb_instrument_get_binding (self, 0), ==, "T1");
  g_assert_true (fb_instrument_get_number (self, 1) == 0.5 && fb_instrument_get_number (self, 2) == 100);
  g_assert_cmpstr (fb_instrument_get_text (self, 3), ==, "°C");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/refusals", test_refusals);
  g_test_add_func ("/properties/images", test_images);
  g_test_add_func ("/properties/offers", test_offers);
  return g_test_run ();
}
