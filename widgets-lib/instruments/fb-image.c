/* Turns the text of an image property into pixels. */
#include "widgets-lib/instruments/fb-instrument-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

/* The header gives the size, so a small file that would unpack hugely is stopped before it does. */
static void
check_size (GdkPixbufLoader *loader, int width, int height, gboolean *too_large)
{
  *too_large = MAX (width, height) > FB_IMAGE_MOST_SIDE;
  if (*too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static cairo_surface_t *
to_surface (GdkPixbuf *pixbuf)
{
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (pixbuf);
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (upright, FALSE, 0, 0, 0);
  int width = gdk_pixbuf_get_width (rgba), height = gdk_pixbuf_get_height (rgba);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  for (gsize y = 0; y < (gsize) height; y++)
    {
      const guint8 *in = gdk_pixbuf_read_pixels (rgba) + y * gdk_pixbuf_get_rowstride (rgba);
      guint32 *out =
          (guint32 *) (cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < width; x++, in += 4)
        out[x] = (guint32) in[3] << 24 | in[0] * in[3] / 255 << 16 | in[1] * in[3] / 255 << 8 |
                 in[2] * in[3] / 255;
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}

static GdkPixbuf *
load (const char *format, const guint8 *bytes, gsize size, gboolean *too_large)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type (format, NULL);
  gboolean written;

  if (!loader)
    return NULL;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), too_large);
  written = gdk_pixbuf_loader_write (loader, bytes, size, NULL);
  if (!gdk_pixbuf_loader_close (loader, NULL) || !written || *too_large ||
      !gdk_pixbuf_loader_get_pixbuf (loader))
    return NULL;
  return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));
}

cairo_surface_t *
fb_image_decode (const char *base64, GError **error)
{
  gboolean too_large = strlen (base64) > (gsize) (FB_IMAGE_MOST_BYTES + 2) / 3 * 4;
  gsize size = 0;
  g_autofree guint8 *bytes = too_large ? NULL : g_base64_decode (base64, &size);
  g_autoptr (GdkPixbuf) pixbuf =
      size ? load (bytes[0] == 0xff ? "jpeg" : "png", bytes, size, &too_large) : NULL;

  if (too_large)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The image is too large. Keep it to %d MB, and %d pixels a side"),
                 FB_IMAGE_MOST_BYTES >> 20, FB_IMAGE_MOST_SIDE);
  else if (!pixbuf)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The image cannot be read. Use a PNG or JPEG file"));
  return pixbuf ? to_surface (pixbuf) : NULL;
}
