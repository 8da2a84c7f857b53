#include "canvas/report/fb-document-layout.h"
#include "engine/model/fb-error.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_UNIT 0.75
#define POINTS_PER_MM (72 / 25.4)

struct FbPages
{
  FbDocument *document;
  GStringChunk *text;
  GPtrArray *pages;
};

FbPages *
fb_pages_new (FbDocument *document)
{
  FbPages *self = g_atomic_rc_box_new0 (FbPages);

  self->document = fb_document_ref (document);
  self->text = g_string_chunk_new (4096);
  self->pages = fb_document_lay_out (document, self->text);
  return self;
}

FbPages *
fb_pages_ref (FbPages *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_pages (gpointer data)
{
  FbPages *self = data;

  g_ptr_array_unref (self->pages);
  g_string_chunk_free (self->text);
  fb_document_unref (self->document);
}

void
fb_pages_unref (FbPages *self)
{
  g_atomic_rc_box_release_full (self, clear_pages);
}

FbDocument *
fb_pages_get_document (const FbPages *self)
{
  return self->document;
}

guint
fb_pages_count (const FbPages *self)
{
  return self->pages->len;
}

void
fb_pages_draw (const FbPages *self, guint index, cairo_t *cr)
{
  const GArray *page = g_ptr_array_index (self->pages, index);
  PangoContext *context = fb_document_get_context ();

  for (guint i = 0; i < page->len; i++)
    {
      const FbImprint *one = &g_array_index (page, FbImprint, i);

      cairo_save (cr);
      fb_set_colour (cr, one->colour);
      if (one->text != NULL)
        fb_text_draw (cr, one->text, one->font, one->box, one->align);
      else if (one->figure != NULL)
        {
          cairo_translate (cr, one->box.x, one->box.y);
          fb_figure_draw (one->figure, cr, context);
        }
      else
        {
          cairo_rectangle (cr, one->box.x, one->box.y, one->box.width, one->box.height);
          cairo_fill (cr);
        }
      cairo_restore (cr);
    }
}

char *
fb_pages_dup_text (const FbPages *self, guint index)
{
  const GArray *page = g_ptr_array_index (self->pages, index);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < page->len; i++)
    if (g_array_index (page, FbImprint, i).text != NULL)
      g_string_append_printf (text, "%s\n", g_array_index (page, FbImprint, i).text);
  return g_string_free (text, FALSE);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
add_outlines (const FbPages *self, guint index, cairo_surface_t *surface)
{
  const GArray *page = g_ptr_array_index (self->pages, index);
  g_autofree char *link = g_strdup_printf ("page=%u", index + 1);

  for (guint i = 0; i < page->len; i++)
    if (g_array_index (page, FbImprint, i).is_heading)
      cairo_pdf_surface_add_outline (surface, CAIRO_PDF_OUTLINE_ROOT, g_array_index (page, FbImprint, i).text,
                                     link, 0);
}

GBytes *
fb_pages_to_pdf (const FbPages *self, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append_bytes, bytes, 210 * POINTS_PER_MM, 297 * POINTS_PER_MM);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, self->document->name);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Flyball");
  cairo_scale (cr, POINTS_PER_UNIT, POINTS_PER_UNIT);
  for (guint i = 0; i < self->pages->len; i++)
    {
      fb_pages_draw (self, i, cr);
      add_outlines (self, i, surface);
      cairo_show_page (cr);
    }
  status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  fb_refuse (error, _ ("The drawing could not be made: %s."), cairo_status_to_string (status));
  return NULL;
}
