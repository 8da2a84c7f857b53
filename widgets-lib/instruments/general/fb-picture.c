#include "widgets-lib/instruments/fb-face.h"

enum
{
  DATA,
  STRETCH
};

static const FbInstrumentProperty properties[] = {
  [DATA] = { FB_TAKES_IMAGE, "image", N_ ("Image"), N_ ("PNG or JPEG, up to 2 MB and 4096 pixels a side") },
  [STRETCH] = { FB_TAKES_SWITCH, "stretch", N_ ("Stretch"), N_ ("Fills the box, whatever its shape"),
                "false" },
};

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  cairo_surface_t *image = fb_instrument_get_image (self, DATA);
  double width, height, x_scale, y_scale;

  if (!image)
    {
      fb_face_draw_placeholder (face, _ ("Choose an image"));
      return;
    }

  width = cairo_image_surface_get_width (image);
  height = cairo_image_surface_get_height (image);
  x_scale = face->width / width;
  y_scale = face->height / height;
  if (!fb_instrument_is_on (self, STRETCH))
    x_scale = y_scale = MIN (x_scale, y_scale);

  cairo_translate (face->cr, (face->width - width * x_scale) / 2, (face->height - height * y_scale) / 2);
  cairo_scale (face->cr, x_scale, y_scale);
  cairo_set_source_surface (face->cr, image, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (face->cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (face->cr, 0, 0, width, height);
  cairo_fill (face->cr);
}

const FbInstrumentType fb_image_instrument = {
  .name = "Image",
  .title = N_ ("Image"),
  .group = N_ ("General"),
  .summary = N_ ("A photograph or a drawing"),
  .help = N_ ("The image is stored in the project."),
  .size = { 160, 120 },
  .least = { 8, 8 },
  FB_PROPERTIES (properties),
  .draw_still = draw_still,
};
