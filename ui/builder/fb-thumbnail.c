#include "ui/builder/fb-thumbnail.h"

#include "canvas/panel/fb-panel-symbols.h"
#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/fb-panel-picture.h"

#include <adwaita.h>

#define FILL 0.85 /* of the tile */
#define RADIUS 4
#define N_SAMPLES 60
#define SAMPLE_US ((gint64) 5 * G_USEC_PER_SEC)

/* Lines are at least a pixel wide, so it is drawn larger and then shrunk, if it is small. */
#define SMALL 100
#define OVERSAMPLING 2

static FbPen *
swing_new (void)
{
  FbPen *pen = fb_pen_new (0);

  fb_pen_set_label (pen, "", NULL);
  for (int i = 0; i <= N_SAMPLES; i++)
    fb_pen_add_sample (pen, i * SAMPLE_US, 50 + 30 * sin (i / 5.0));
  return pen;
}

static FbInstrument *
specimen_new (const FbInstrumentType *type, FbPen *pen)
{
  FbInstrument *instrument = fb_instrument_new (type);

  fb_panel_pose (instrument);
  for (int i = 0; i < type->n_properties; i++)
    if (type->properties[i].fill == FB_FILL_TAG &&
        fb_instrument_set (instrument, type->properties[i].key, "@X", NULL))
      {
        fb_instrument_set_live (instrument, i, type->suits & FB_SUITS_REAL ? 65 : 1, FB_LIVE_GOOD);
        fb_instrument_set_pens (instrument, i, &pen, type->properties[i].past);
      }
  return instrument;
}

/* Bare words would be too small to see at their usual size, so they get a smaller box. */
static FbInstrumentSize
letter (FbInstrument *instrument)
{
  FbInstrumentSize size = { 34, 24 };

  fb_instrument_set (instrument, "label", "Abc", NULL);
  fb_instrument_set (instrument, "value", NULL, NULL);
  fb_instrument_set (instrument, "align", "centre", NULL);
  fb_instrument_place (instrument, (FbRect){ 0, 0, size.width, size.height }, 0);
  return size;
}

static GdkTexture *
draw (const FbInstrumentType *type, int width, int height, int scale)
{
  FbPanelLook look = { .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
                       .editing = TRUE,
                       .now_us = N_SAMPLES * SAMPLE_US };
  g_autoptr (FbPen) pen = swing_new ();
  g_autoptr (FbInstrument) instrument = specimen_new (type, pen);
  FbInstrumentSize size = g_str_equal (type->name, "Text") ? letter (instrument) : type->size;
  double zoom = FILL * MIN (width / size.width, height / size.height);
  int stride = cairo_format_stride_for_width (CAIRO_FORMAT_ARGB32, width * scale);
  guchar *pixels = g_malloc0_n ((gsize) height * scale, stride);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, (gsize) height * scale * stride);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width * scale,
                                                                  height * scale, stride);
  cairo_t *cr = cairo_create (surface);
  FbColour ground = fb_panel_get_ground (&look);

  cairo_set_source_rgb (cr, (ground >> 24) / 255.0, (ground >> 16 & 255) / 255.0,
                        (ground >> 8 & 255) / 255.0);
  cairo_paint (cr);
  cairo_translate (cr, width * scale / 2.0, height * scale / 2.0);
  cairo_scale (cr, zoom * scale, zoom * scale);
  cairo_translate (cr, -size.width / 2, -size.height / 2);

  /* Captions lie outside the box. */
  cairo_rectangle (cr, -2, -2, size.width + 4, size.height + 4);
  cairo_clip (cr);
  fb_instrument_draw (instrument, cr, &look);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return gdk_memory_texture_new (width * scale, height * scale, GDK_MEMORY_DEFAULT, bytes, stride);
}

void
fb_thumbnail_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, const FbInstrumentType *type)
{
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  g_autoptr (GdkTexture) texture = NULL;
  GskRoundedRect tile;

  if (MIN (width, height) <= 0)
    return;
  texture =
      draw (type, width, height, (width < SMALL ? OVERSAMPLING : 1) * gtk_widget_get_scale_factor (widget));
  gsk_rounded_rect_init_from_rect (&tile, &GRAPHENE_RECT_INIT (0, 0, width, height), RADIUS);
  gtk_snapshot_push_rounded_clip (snapshot, &tile);
  gtk_snapshot_append_texture (snapshot, texture, &tile.bounds);
  gtk_snapshot_pop (snapshot);
}
