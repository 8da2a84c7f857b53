#include "ui/charts/fb-chart-page.h"

#include "engine/model/fb-file.h"
#include "engine/model/fb-model.h"
#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

/* A4 on its side, at 96 units to the inch. */
#define WIDTH 1122
#define HEIGHT 794
#define POINTS_PER_UNIT 0.75
#define PIXELS_PER_UNIT 2

#define MARGIN 36
#define HEAD 56
#define LINE 20
#define SWATCH 20

typedef struct
{
  cairo_surface_t *surface;
  GByteArray *bytes;
  GFile *file;
} Job;

static void
job_free (gpointer data)
{
  g_autofree Job *self = data;

  cairo_surface_destroy (self->surface);
  g_byte_array_unref (self->bytes);
  g_object_unref (self->file);
}

/* Returns its height. */
static int
draw_legend (const FbChartPage *self, cairo_t *cr)
{
  int count = self->legend != NULL ? self->chart.n_pens : 0;
  int n_columns = count > 8 ? 3 : 2, n_rows = (count + n_columns - 1) / n_columns;
  int width = (WIDTH - 2 * MARGIN) / n_columns;

  for (int i = 0; i < count; i++)
    {
      int x = MARGIN + i / n_rows * width, y = HEIGHT - MARGIN - (n_rows - i % n_rows) * LINE;

      fb_ink_draw_swatch (fb_palette_get_ink (self->chart.pens[i]->ink, FALSE), cr, x, y + LINE / 2.0,
                          SWATCH);
      fb_text_draw (cr, self->legend[i], (FbFont){ 12 },
                    (FbRect){ x + SWATCH + 8, y, width - SWATCH - 20, LINE }, FB_ALIGN_LEFT);
    }
  return n_rows * LINE + LINE / 2;
}

static void
draw_page (const FbChartPage *self, cairo_t *cr)
{
  const FbTheme *theme = fb_theme_get (FALSE);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  FbTrendChart chart = self->chart;
  FbPen copies[FB_MAX_PENS], *pens[FB_MAX_PENS];

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  fb_set_colour (cr, theme->faint_ink);
  fb_text_draw (cr, self->subtitle, (FbFont){ 12 }, (FbRect){ MARGIN, MARGIN + 24, WIDTH - 2 * MARGIN, LINE },
                FB_ALIGN_LEFT);
  fb_set_colour (cr, theme->ink);
  fb_text_draw (cr, self->title, (FbFont){ 18, TRUE }, (FbRect){ MARGIN, MARGIN, WIDTH - 2 * MARGIN, 24 },
                FB_ALIGN_LEFT);

  for (int i = 0; i < chart.n_pens; i++)
    {
      copies[i] = *chart.pens[i];
      pens[i] = &copies[i];
    }
  chart.pens = pens;
  chart.width = WIDTH - 2 * MARGIN + 16;
  chart.height = HEIGHT - 2 * MARGIN - HEAD - draw_legend (self, cr);
  chart.scale = PIXELS_PER_UNIT;
  chart.dark = FALSE;
  pango_context_set_font_description (context, self->font);
  cairo_translate (cr, MARGIN - 8, MARGIN + HEAD);
  self->draw (&chart, cr, context, self->user_data);
  g_object_unref (context);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Until now a PDF or an SVG has only noted what was drawn. */
static void
save (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *self = data;
  cairo_status_t status = CAIRO_STATUS_SUCCESS;
  GError *error = NULL;

  if (cairo_surface_get_type (self->surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream (self->surface, append_bytes, self->bytes);
  cairo_surface_finish (self->surface);
  status = MAX (status, cairo_surface_status (self->surface));

  if (status != CAIRO_STATUS_SUCCESS)
    fb_refuse (&error, _ ("The drawing could not be made: %s."), cairo_status_to_string (status));
  else
    fb_file_write (self->file, self->bytes->data, self->bytes->len, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
fb_chart_page_write (const FbChartPage *self, GFile *file, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Job job = { NULL, g_byte_array_new (), g_object_ref (file) };
  gboolean is_png = g_str_equal (self->suffix, "png"), is_pdf = g_str_equal (self->suffix, "pdf");
  double scale = is_png ? PIXELS_PER_UNIT : POINTS_PER_UNIT;
  cairo_t *cr;

  if (is_png)
    job.surface =
        cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH * PIXELS_PER_UNIT, HEIGHT * PIXELS_PER_UNIT);
  else
    job.surface = (is_pdf ? cairo_pdf_surface_create_for_stream : cairo_svg_surface_create_for_stream) (
        append_bytes, job.bytes, WIDTH * scale, HEIGHT * scale);
  if (is_pdf)
    cairo_pdf_surface_set_metadata (job.surface, CAIRO_PDF_METADATA_TITLE, self->title);

  cr = cairo_create (job.surface);
  cairo_scale (cr, scale, scale);
  draw_page (self, cr);
  cairo_destroy (cr);

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, save);
}

gboolean
fb_chart_page_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
