/* Text is filled as outlines. Cairo 1.16 rounds each glyph to a whole pixel, which spaces small zoomed
 * text unevenly. */
#include "widgets-lib/fb-text.h"

#include <pango/pangocairo.h>
#include <string.h>

#define FAMILY "Cantarell, Sans"
#define LINE_SPACING 2
#define MOST_SQUEEZE 0.75

static double
estimate_em (gunichar c)
{
  if (c >= 128)
    return g_unichar_iswide (c) ? 1.0 : g_unichar_iszerowidth (c) ? 0 : 0.66;
  if (strchr (" .,:;'|!ijlI", (int) c))
    return 0.3;
  if (strchr ("-()/frt", (int) c))
    return 0.4;
  if (strchr ("mwMW%", (int) c))
    return 0.92;
  return g_ascii_isupper (c) ? 0.68 : 0.59;
}

double
fb_text_estimate (const char *text, FbFont font)
{
  double ems = 0;

  for (const char *p = text; *p; p = g_utf8_next_char (p))
    ems += estimate_em (g_utf8_get_char (p));
  return ems * font.size * (font.bold ? 1.06 : 1);
}

static PangoLayout *
new_layout (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoLayout *layout;

  /* Hinted widths would change with the zoom, and move the line breaks. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);

  layout = pango_layout_new (context);
  g_object_unref (context);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing (layout, LINE_SPACING * PANGO_SCALE);
  return layout;
}

/* Returns: (transfer none): this thread's layout, wrapped to @width unless that is negative. */
static PangoLayout *
lay_out (const char *text, FbFont font, double width)
{
  static GPrivate shared = G_PRIVATE_INIT (g_object_unref);
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  PangoLayout *layout = g_private_get (&shared);

  if (!layout)
    g_private_set (&shared, layout = new_layout ());

  pango_font_description_set_family_static (description, FAMILY);
  pango_font_description_set_absolute_size (description, font.size * PANGO_SCALE);
  pango_font_description_set_weight (description, font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_NONE);
  pango_layout_set_width (layout, width < 0 ? -1 : pango_units_from_double (width));
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static FbRect
measure (PangoLayout *layout)
{
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  return (FbRect){ 0, 0, pango_units_to_double (width), pango_units_to_double (height) };
}

/* Where text can be searched and copied. */
static gboolean
is_document (cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));

  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PS;
}

void
fb_text_draw (cairo_t *cr, const char *text, FbFont font, FbRect box, FbAlign align)
{
  PangoLayout *layout;
  double width, squeeze, spare;

  if (fb_rect_is_empty (box))
    return;

  layout = lay_out (text, font, -1);
  if (measure (layout).width * MOST_SQUEEZE > box.width)
    {
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_width (layout, pango_units_from_double (box.width));
    }
  width = measure (layout).width;
  squeeze = width > box.width ? box.width / width : 1;
  spare = box.width - width * squeeze;

  /* By the baseline, so that a fallback font does not move the line. */
  cairo_save (cr);
  cairo_translate (cr,
                   box.x + (align == FB_ALIGN_LEFT    ? 0
                            : align == FB_ALIGN_RIGHT ? spare
                                                      : spare / 2),
                   box.y + box.height / 2 + font.size * 0.35);
  cairo_scale (cr, squeeze, 1);
  cairo_move_to (cr, 0, 0);
  (is_document (cr) ? pango_cairo_show_layout_line
                    : pango_cairo_layout_line_path) (cr, pango_layout_get_line_readonly (layout, 0));
  cairo_fill (cr);
  cairo_restore (cr);
}

FbRect
fb_text_measure_wrapped (const char *text, FbFont font, double width)
{
  return measure (lay_out (text, font, width));
}

void
fb_text_draw_wrapped (cairo_t *cr, const char *text, FbFont font, FbPoint corner, double width)
{
  cairo_move_to (cr, corner.x, corner.y);
  (is_document (cr) ? pango_cairo_show_layout : pango_cairo_layout_path) (cr, lay_out (text, font, width));
  cairo_fill (cr);
}
