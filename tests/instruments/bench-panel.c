/* The time to bring a panel of 500 instruments up to date at 1920×1080, and to copy it to a window's image.
 * Name an instrument to get a panel of that one alone. */
#include "tests/engine/fb-timing.h"
#include "tests/instruments/fb-specimen.h"
#include "widgets-lib/instruments/fb-panel-picture.h"

#include <stdlib.h>

#define N 500
#define COLUMNS 25
#define FRAMES 61

static gboolean
is_fed (const FbInstrumentProperty *property)
{
  return (property->kind == FB_TAKES_SIGNAL || property->kind == FB_TAKES_TARGET) &&
         (property->fill == FB_FILL_TAG || property->port);
}

static FbInstrument *
new_instrument (const char *name, FbPen *pen)
{
  FbInstrument *instrument = fb_specimen_new (name, "label=FEED FLOW");
  const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);

  for (int i = 0; i < type->n_properties; i++)
    if (is_fed (&type->properties[i]))
      {
        fb_instrument_set (instrument, type->properties[i].key, "@T", NULL);
        fb_instrument_set_live (instrument, i, 0, FB_LIVE_GOOD);
        fb_instrument_set_pens (instrument, i, &pen, type->properties[i].past ? 1 : 0);
      }
  return instrument;
}

static void
change (FbInstrument *instrument, int frame, int place)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);
  double value = type->suits & FB_SUITS_BOOL ? (frame + place) % 2 : 50 + 45 * sin (frame * 0.2 + place);

  for (int i = 0; i < type->n_properties; i++)
    if (is_fed (&type->properties[i]))
      fb_instrument_set_live (instrument, i, value, FB_LIVE_GOOD);
}

int
main (int argc, char **argv)
{
  static const char *const mix[] = { "RoundMeter",   "EdgewiseMeter", "BarIndicator", "Readout",
                                     "Thermometer",  "Lamp",          "Annunciator",  "PushButton",
                                     "ToggleSwitch", "Knob",          "Slider",       "NumberEntry",
                                     "Text" };
  static const int counts[] = { N, N / 10, 0 };
  FbPanelLook look = { .hard = TRUE, .now_us = FB_SPECIMEN_NOW_US };
  FbPanelViewport viewport = { 1920, 1080, 0, 0, 1, fb_panel_get_ground (&look) };
  g_autoptr (FbPanelPicture) picture = fb_panel_picture_new ();
  g_autoptr (cairo_surface_t) window =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, viewport.width, viewport.height);
  cairo_t *cr;
  g_autoptr (FbPen) pen = fb_specimen_new_pen (0, 50, 30);
  FbInstrument *all[N];
  double start_ms;

  if (argc > 1 && !fb_instrument_types_find (argv[1]))
    {
      g_printerr ("There is no instrument %s. See docs/instruments.md\n", argv[1]);
      return 2;
    }

  for (int i = 0; i < N; i++)
    {
      int row = i / COLUMNS;

      all[i] = new_instrument (argc > 1 ? argv[1] : mix[i % G_N_ELEMENTS (mix)], pen);
      fb_instrument_place (all[i], (FbRect){ i % COLUMNS * 76.8, row * 54, 74, 52 }, 0);
    }
  cr = cairo_create (window);
  start_ms = fb_read_thread_ms ();
  fb_panel_picture_update (picture, all, N, &look, &viewport);
  g_print ("first drawing: %.0f ms\n", fb_read_thread_ms () - start_ms);

  for (guint k = 0; k < G_N_ELEMENTS (counts); k++)
    {
      double times_ms[FRAMES];

      for (int frame = 0; frame < FRAMES; frame++)
        {
          start_ms = fb_read_thread_ms ();
          for (int i = 0; i < counts[k]; i++)
            change (all[i * N / counts[k]], frame, i);
          if (fb_panel_picture_update (picture, all, N, &look, &viewport))
            {
              cairo_set_source_surface (cr, fb_panel_picture_get_surface (picture), 0, 0);
              cairo_paint (cr);
            }
          times_ms[frame] = fb_read_thread_ms () - start_ms;
        }
      qsort (times_ms, FRAMES, sizeof *times_ms, fb_compare_doubles);
      g_print ("%3d of %d changing: median %.2f ms, 90th percentile %.2f ms\n", counts[k], N,
               times_ms[FRAMES / 2], times_ms[FRAMES * 9 / 10]);
    }

  cairo_destroy (cr);
  for (int i = 0; i < N; i++)
    fb_instrument_free (all[i]);
  return 0;
}
