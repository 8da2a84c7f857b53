#include "widgets-lib/fb-raster.h"

#include <math.h>

/* Each column of pixels is cut into strips, and a curve is its top and bottom in each. Coverage is exact
 * along a strip, and averaged across them. */
#define STRIPS 4
#define MAX_REACH 32

#define DASH_PERIOD 9
#define DASH_LENGTH 6

typedef struct
{
  float top, bottom;
} Stretch;

static const Stretch nothing = { 1e9f, -1e9f };

struct FbRaster
{
  cairo_surface_t *image;
  guint32 *pixels;
  gsize stride; /* in pixels */
  int width, height, scale;

  int n_strips;
  Stretch *storage;
  Stretch *strips; /* with MAX_REACH empty ones on either side */
};

static void
start_curve (FbRaster *self)
{
  for (int i = -MAX_REACH; i < self->n_strips + MAX_REACH; i++)
    self->strips[i] = nothing;
}

FbRaster *
fb_raster_new (int width, int height, int scale)
{
  FbRaster *self = g_new0 (FbRaster, 1);

  self->scale = scale;
  self->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * scale, height * scale);
  cairo_surface_set_device_scale (self->image, scale, scale);
  cairo_surface_flush (self->image);

  /* An image that Cairo could not make has no size, so nothing is drawn. */
  self->width = cairo_image_surface_get_width (self->image);
  self->height = cairo_image_surface_get_height (self->image);
  self->pixels = (guint32 *) cairo_image_surface_get_data (self->image);
  self->stride = cairo_image_surface_get_stride (self->image) / sizeof (guint32);

  self->n_strips = self->width * STRIPS;
  self->storage = g_new (Stretch, self->n_strips + 2 * MAX_REACH);
  self->strips = self->storage + MAX_REACH;
  start_curve (self);

  return self;
}

void
fb_raster_free (FbRaster *self)
{
  cairo_surface_destroy (self->image);
  g_free (self->storage);
  g_free (self);
}

static inline void
widen (Stretch *stretch, float top, float bottom)
{
  stretch->top = MIN (stretch->top, top);
  stretch->bottom = MAX (stretch->bottom, bottom);
}

/* Turns @x0 and @x1 into strips, and gives those of them that are in the image. */
static void
find_strips (const FbRaster *self, double *x0, double *x1, int *first, int *last)
{
  *x0 *= self->scale * STRIPS;
  *x1 *= self->scale * STRIPS;
  *first = (int) CLAMP (*x0, 0, self->n_strips);
  *last = *x1 < 0 ? -1 : (int) MIN (*x1, self->n_strips - 1);
}

void
fb_raster_add_box (FbRaster *self, double x0, double x1, double top, double bottom)
{
  int first, last;

  find_strips (self, &x0, &x1, &first, &last);
  for (int i = first; i <= last; i++)
    widen (&self->strips[i], (float) (top * self->scale), (float) (bottom * self->scale));
}

void
fb_raster_add_line (FbRaster *self, double x0, double y0, double x1, double y1)
{
  int first, last;
  double slope;

  if (x1 - x0 < 1e-6)
    {
      fb_raster_add_box (self, x0, x1, MIN (y0, y1), MAX (y0, y1));
      return;
    }

  find_strips (self, &x0, &x1, &first, &last);
  slope = (y1 - y0) * self->scale / (x1 - x0);
  y0 *= self->scale;
  for (int i = first; i <= last; i++)
    {
      float enters = (float) (y0 + slope * (MAX (i, x0) - x0));
      float leaves = (float) (y0 + slope * (MIN (i + 1, x1) - x0));

      widen (&self->strips[i], MIN (enters, leaves), MAX (enters, leaves));
    }
}

static guint32
pack (FbColour colour)
{
  return 0xff000000u | colour >> 8;
}

/* Premultiplied OVER, two channels at a time. @weight is out of 256. */
static inline void
blend (guint32 *pixel, guint32 colour, guint32 weight)
{
  guint32 even = (colour & 0xff00ff) * weight + (*pixel & 0xff00ff) * (256 - weight);
  guint32 odd = (colour >> 8 & 0xff00ff) * weight + (*pixel >> 8 & 0xff00ff) * (256 - weight);

  *pixel = (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static void
fill_column (FbRaster *self, int x, const Stretch strips[STRIPS], guint32 colour, float alpha)
{
  Stretch any = nothing, all = { -1e9f, 1e9f };
  int end;

  for (int s = 0; s < STRIPS; s++)
    {
      widen (&any, strips[s].top, strips[s].bottom);
      all.top = MAX (all.top, strips[s].top);
      all.bottom = MIN (all.bottom, strips[s].bottom);
    }

  end = (int) MIN (any.bottom + 1, (float) self->height);
  for (int y = (int) MAX (any.top, 0); y < end; y++)
    {
      float top = (float) y, bottom = top + 1, covered = STRIPS;

      if (top < all.top || bottom > all.bottom)
        {
          covered = 0;
          for (int s = 0; s < STRIPS; s++)
            {
              float part = MIN (strips[s].bottom, bottom) - MAX (strips[s].top, top);

              covered += MAX (part, 0);
            }
        }
      blend (&self->pixels[y * self->stride + x], colour, (guint32) (covered * alpha * 256 / STRIPS));
    }
}

void
fb_raster_shade (FbRaster *self, FbColour colour, double alpha, double baseline)
{
  guint32 packed = pack (colour);

  for (int x = 0; x < self->width; x++)
    {
      Stretch below[STRIPS];

      for (int s = 0; s < STRIPS; s++)
        below[s] = (Stretch){ self->strips[x * STRIPS + s].top, (float) (baseline * self->scale) };
      fill_column (self, x, below, packed, (float) alpha);
    }
}

void
fb_raster_stroke (FbRaster *self, FbInk ink, double alpha, double line_width)
{
  double radius = line_width * self->scale / 2;
  int reach = MIN ((int) (radius * STRIPS), MAX_REACH);
  guint32 packed = pack (ink.colour);
  float nib[MAX_REACH + 1];

  /* The line is what a round nib sweeps. This is half its height at each distance from its centre. */
  for (int d = 0; d <= reach; d++)
    nib[d] = (float) sqrt (MAX (radius * radius - pow ((double) d / STRIPS, 2), 0));

  for (int x = 0; x < self->width; x++)
    {
      /* The gaps of a dashed line are faint, not empty, or a spike could fall into one. */
      gboolean faint = ink.dashed && x / self->scale % DASH_PERIOD >= DASH_LENGTH;
      Stretch swept[STRIPS];

      for (int s = 0; s < STRIPS; s++)
        swept[s] = nothing;
      for (int d = -reach; d <= reach; d++)
        for (int s = 0; s < STRIPS; s++)
          {
            const Stretch *near = &self->strips[x * STRIPS + s + d];

            widen (&swept[s], near->top - nib[ABS (d)], near->bottom + nib[ABS (d)]);
          }
      fill_column (self, x, swept, packed, (float) (faint ? alpha * 0.3 : alpha));
    }

  start_curve (self);
}

void
fb_raster_paint (FbRaster *self, cairo_t *cr, double x, double y)
{
  cairo_surface_mark_dirty (self->image);
  cairo_save (cr);
  cairo_set_source_surface (cr, self->image, x, y);
  cairo_paint (cr);
  cairo_restore (cr);
}
