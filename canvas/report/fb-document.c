#include "canvas/report/fb-document.h"

#include "canvas/report/fb-document-pages.h"
#include "engine/model/fb-error.h"
#include "engine/model/fb-file.h"

#include <glib/gi18n-lib.h>

static void
free_part (gpointer data)
{
  FbPart *self = data;

  g_array_unref (self->cells);
  g_clear_pointer (&self->figure, fb_figure_free);
  g_free (self);
}

FbDocument *
fb_document_new (void)
{
  FbDocument *self = g_atomic_rc_box_new0 (FbDocument);

  self->parts = g_ptr_array_new_with_free_func (free_part);
  self->text = g_string_chunk_new (4096);
  return self;
}

FbDocument *
fb_document_ref (FbDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_document (gpointer data)
{
  FbDocument *self = data;

  g_ptr_array_unref (self->parts);
  g_string_chunk_free (self->text);
}

void
fb_document_unref (FbDocument *self)
{
  g_atomic_rc_box_release_full (self, clear_document);
}

const char *
fb_document_print (FbDocument *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert (self->text, text);
}

FbPart *
fb_document_add (FbDocument *self, FbPartKind kind, FbPassage words)
{
  FbPart *part = g_new0 (FbPart, 1);

  part->kind = kind;
  part->words = words;
  part->cells = g_array_new (FALSE, FALSE, sizeof (FbPassage));
  g_ptr_array_add (self->parts, part);
  return part;
}

FbPart *
fb_document_add_columns (FbDocument *self, FbPartKind kind, const FbColumn columns[FB_MAX_COLUMNS])
{
  FbPart *part = fb_document_add (self, kind, (FbPassage){ "" });

  for (; part->n_columns < FB_MAX_COLUMNS && columns[part->n_columns].percent > 0; part->n_columns++)
    part->columns[part->n_columns] = columns[part->n_columns];
  return part;
}

void
fb_part_add_row (FbPart *self, const FbPassage cells[FB_MAX_COLUMNS])
{
  g_array_append_vals (self->cells, cells, self->n_columns);
}

FbColour
fb_tone_get_colour (FbTone tone)
{
  static const FbColour colours[] = {
    [FB_TONE_PLAIN] = 0x23272eff, [FB_TONE_FAINT] = 0x555b64ff, [FB_TONE_STRONG] = 0x23272eff,
    [FB_TONE_GOOD] = 0x1b7a43ff,  [FB_TONE_BAD] = 0xc01c28ff,   [FB_TONE_WARNING] = 0x8f5400ff,
  };

  return colours[tone];
}

static PangoContext *
create_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell, Sans 13px");
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Hinted widths would differ between the screen and the paper. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_context_set_font_description (context, font);
  cairo_font_options_destroy (options);
  return context;
}

PangoContext *
fb_document_get_context (void)
{
  static GPrivate shared = G_PRIVATE_INIT (g_object_unref);

  if (g_private_get (&shared) == NULL)
    g_private_set (&shared, create_context ());
  return g_private_get (&shared);
}

static gboolean
has_suffix (const char *name, const char *suffix)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, suffix) == 0;
}

gboolean
fb_document_check_name (const char *name, GError **error)
{
  return has_suffix (name, ".pdf") || has_suffix (name, ".html") ||
         fb_refuse (error, _ ("The name of the file to write must end in .pdf or .html."));
}

static GBytes *
encode (FbDocument *self, const char *name, GError **error)
{
  g_autoptr (FbPages) pages = NULL;

  if (has_suffix (name, ".html"))
    {
      char *html = fb_document_to_html (self);

      return g_bytes_new_take (html, strlen (html));
    }
  pages = fb_pages_new (self);
  return fb_pages_to_pdf (pages, error);
}

gboolean
fb_document_save (FbDocument *self, GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GBytes) bytes = fb_document_check_name (name, error) ? encode (self, name, error) : NULL;

  return bytes != NULL && fb_file_write_bytes (file, bytes, error);
}
