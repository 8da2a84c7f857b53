#include "canvas/report/fb-document.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

static const char *const tone_names[] = { "plain", "faint", "strong", "good", "bad", "warning" };

static const char style[] =
    "@page { size: A4; margin: 16mm 17mm }\n"
    "html { background: #fff; -webkit-print-color-adjust: exact; print-color-adjust: exact }\n"
    "body { font: 14px/1.35 Cantarell, 'Segoe UI', 'Noto Sans', 'Microsoft YaHei', sans-serif;\n"
    "  max-width: 800px; margin: 40px auto; padding: 0 20px; overflow-wrap: break-word }\n"
    "@media print { body { font-size: 9pt; max-width: none; margin: 0; padding: 0 } }\n"
    "header { display: table; table-layout: fixed; width: 100%; padding-bottom: 1em;\n"
    "  border-bottom: 1.5px solid }\n"
    "header div { display: table-cell; vertical-align: top }\n"
    "header div + div { width: 12.5em }\n"
    "h1 { font-size: 2em; line-height: 1.25; margin: .2em .8em 0 0 }\n"
    "h2 { font-size: 1.25em; margin: 1.6em 0 .4em; break-after: avoid }\n"
    "h1, p, td, figcaption { white-space: pre-wrap }\n"
    "p { margin: 0 0 .8em }\n"
    "small { display: block; font-size: .875em; font-weight: normal }\n"
    "table { width: 100%; table-layout: fixed; border-collapse: collapse; margin-bottom: .8em }\n"
    "th, td { padding: .33em .5em; text-align: left; vertical-align: top }\n"
    "th { background: #eef0f3; font-size: .875em }\n"
    "td { border-bottom: 1px solid #d3d6db }\n"
    "tr, figure, .notice { break-inside: avoid }\n"
    "figure { margin: 0 0 .8em }\n"
    "svg { display: block; width: 100%; height: auto }\n"
    "footer { margin-top: 2em; font-size: .85em }\n"
    ".strong, .good, .bad, .warning { font-weight: bold }\n"
    ".number { text-align: right; font-variant-numeric: tabular-nums }\n"
    ".verdict { margin: 0; padding: .4em; text-align: center; font-size: 1.17em }\n"
    ".verdict b { display: block; font-size: 1.7em }\n"
    ".notice { padding: .6em 1em; border-left: 3px solid }\n"
    ".blanks { margin-top: 4em }\n"
    ".blanks td { border: 0; border-top: 1px solid; padding-left: 0; font-size: .875em }\n";

/* Each string among the arguments is escaped. */
static void append (GString *html, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
append (GString *html, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (html, text);
}

static void
append_cell (GString *html, const char *element, const char *kind, const FbPassage *cell)
{
  append (html, "<%s class=\"%s%s\">%s", element, kind, tone_names[cell->tone], cell->text);
  if (cell->detail != NULL && *cell->detail != '\0')
    append (html, "<small>%s</small>", cell->detail);
  append (html, "</%s>", element);
}

static void
append_table (GString *html, const FbPart *table)
{
  append (html, "<table class=\"%s\"><colgroup>", table->kind == FB_PART_BLANKS ? "blanks" : "plain");
  for (int i = 0; i < table->n_columns; i++)
    append (html, "<col style=\"width: %d%%\"/>", table->columns[i].percent);
  g_string_append (html, "</colgroup>\n");
  if (table->columns[0].title != NULL)
    {
      g_string_append (html, "<thead><tr>");
      for (int i = 0; i < table->n_columns; i++)
        append_cell (html, table->kind == FB_PART_BLANKS ? "td" : "th",
                     table->columns[i].is_number ? "number " : "",
                     &(FbPassage){ table->columns[i].title,
                                   table->kind == FB_PART_BLANKS ? FB_TONE_FAINT : FB_TONE_STRONG });
      g_string_append (html, "</tr></thead>\n");
    }
  for (guint first = 0; first < table->cells->len; first += table->n_columns)
    {
      g_string_append (html, "<tr>");
      for (int i = 0; i < table->n_columns; i++)
        append_cell (html, "td", table->columns[i].is_number ? "number " : "",
                     &g_array_index (table->cells, FbPassage, first + i));
      g_string_append (html, "</tr>\n");
    }
  g_string_append (html, "</table>");
}

static cairo_status_t
append_bytes (void *text, const unsigned char *data, unsigned int length)
{
  g_string_append_len (text, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Cairo writes text as outlines, so no word of the user's is in this. It gives the glyphs of each drawing the
 * same IDs, which in one page would stand for each other. */
static void
append_svg (GString *html, const FbPart *part, guint number)
{
  static const char *const references[] = { " id=\"", "href=\"#", "url(#" };
  PangoContext *context = fb_document_get_context ();
  g_autoptr (GString) svg = g_string_new (NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (append_bytes, svg, FB_FIGURE_WIDTH,
                                                                  fb_figure_get_height (part->figure));
  cairo_t *cr = cairo_create (surface);
  const char *start;

  fb_figure_draw (part->figure, cr, context);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  for (guint i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *own = g_strdup_printf ("%sf%u-", references[i], number);

      g_string_replace (svg, references[i], own, 0);
    }

  /* Programs that print HTML know no namespaces, and clip a symbol to an empty box. */
  g_string_replace (svg, "xlink:href", "href", 0);
  g_string_replace (svg, "<symbol overflow=\"visible\"", "<g", 0);
  g_string_replace (svg, "</symbol>", "</g>", 0);
  start = strstr (svg->str, "<svg");
  if (start == NULL)
    return;
  append (html, "<svg role=\"img\" aria-label=\"%s\"", part->words.text);
  g_string_append (html, start + strlen ("<svg"));
}

static void
append_part (GString *html, const FbPart *part, guint number)
{
  switch (part->kind)
    {
    case FB_PART_HEADING:
      append (html, "<h2>%s</h2>", part->words.text);
      break;
    case FB_PART_TEXT:
    case FB_PART_NOTICE:
      append_cell (html, "p", part->kind == FB_PART_NOTICE ? "notice " : "", &part->words);
      break;
    case FB_PART_TABLE:
    case FB_PART_BLANKS:
      append_table (html, part);
      break;
    case FB_PART_FIGURE:
      g_string_append (html, "<figure>");
      append_cell (html, "figcaption", "", &part->words);
      append_svg (html, part, number);
      g_string_append (html, "</figure>");
      break;
    }
  g_string_append_c (html, '\n');
}

static void
append_style (GString *html)
{
  g_string_append_printf (html, "<style>\n%sbody { color: #%06x }\nsmall { color: #%06x }\n", style,
                          fb_tone_get_colour (FB_TONE_PLAIN) >> 8, fb_tone_get_colour (FB_TONE_FAINT) >> 8);
  for (FbTone tone = FB_TONE_FAINT; tone <= FB_TONE_WARNING; tone++)
    g_string_append_printf (html, ".%s { color: #%06x }\n.notice.%s, .verdict.%s { background: #%06x1a }\n",
                            tone_names[tone], fb_tone_get_colour (tone) >> 8, tone_names[tone],
                            tone_names[tone], fb_tone_get_colour (tone) >> 8);
  g_string_append (html, "</style>\n");
}

char *
fb_document_to_html (const FbDocument *self)
{
  GString *html = g_string_new (NULL);

  append (html,
          "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\"/>\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n<title>%s</title>\n",
          /* Translators: the tag of your language in HTML, such as zh-CN. */
          C_ ("language tag", "en"), self->name);
  append_style (html);
  append (html,
          "</head>\n<body>\n<header><div><span class=\"faint\">%s</span><h1>%s</h1></div>\n"
          "<div><p class=\"verdict %s\"><b>%s</b>%s</p></div></header>\n",
          self->kind, self->title, tone_names[self->verdict.tone], self->verdict.detail, self->verdict.text);
  for (guint i = 0; i < self->parts->len; i++)
    append_part (html, g_ptr_array_index (self->parts, i), i);
  append (html, "<footer class=\"faint\">%s</footer>\n</body>\n</html>\n", self->name);
  return g_string_free (html, FALSE);
}
