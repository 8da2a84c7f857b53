/* Labels, and numbers that are quick enough to be drawn at every change. */
#include "widgets-lib/instruments/fb-face.h"

#include <pango/pangocairo.h>
#include <string.h>

#define LEADING 1.2
#define SMALLEST_PART 0.6
#define FIGURES "0123456789.,-+e"
#define N_FIGURES (sizeof FIGURES - 1)
#define EM 100.0

void
fb_face_write (const FbFace *face, const char *text, FbFont font, FbRect box, FbAlign align, FbColour colour)
{
  g_autofree char *line = NULL;

  font.size = MIN (font.size, box.height / 1.1);
  if (!*text || font.size < 0.5 || box.width < MIN (font.size, fb_text_estimate (text, font) * 0.75))
    return;
  line = g_strdelimit (g_strdup (text), "\n\r\t", ' ');
  fb_set_colour (face->cr, colour);
  fb_text_draw (face->cr, line, font, box, align);
}

/* The end of the line that starts at @text. It breaks at spaces, and beside wide characters. */
static const char *
find_break (const char *text, FbFont font, double width)
{
  const char *last = NULL, *p;
  double used = 0;

  for (p = text; *p && *p != '\n'; p = g_utf8_next_char (p))
    {
      char one[8] = { 0 };
      gunichar c = g_utf8_get_char (p);

      if (p > text && (c == ' ' || (g_unichar_iswide (c) && !g_unichar_ispunct (c))))
        last = p;
      g_unichar_to_utf8 (c, one);
      used += fb_text_estimate (one, font);
      if (used > width && last)
        return last;
    }
  return p;
}

/* The last of @most lines takes all that is left. Returns: (transfer full). */
static GStrv
wrap (const char *text, FbFont font, double width, int most, gboolean *fits)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  *fits = TRUE;
  for (int n = 1; *text; n++)
    {
      const char *end = n < most ? find_break (text, font, width) : text + strlen (text);
      g_autofree char *line = g_strndup (text, end - text);

      *fits = *fits && !strchr (line, '\n') && fb_text_estimate (line, font) * 0.92 <= width;
      g_strv_builder_add (lines, line);
      text = *end == ' ' || *end == '\n' ? end + 1 : end;
    }
  return g_strv_builder_end (lines);
}

void
fb_face_write_lines (const FbFace *face, const char *text, FbFont font, FbRect box, FbAlign align,
                     FbColour colour)
{
  g_auto (GStrv) lines = NULL;
  double smallest, top;
  gboolean fits;

  font.size = MIN (font.size, box.height / LEADING);
  if (font.size < 0.5)
    return;
  for (smallest = font.size * SMALLEST_PART;; font.size *= 0.94)
    {
      lines = wrap (text, font, box.width, (int) (box.height / (font.size * LEADING) + 0.01), &fits);
      if (fits || font.size < smallest)
        break;
      g_strfreev (lines);
    }

  top = box.y + (box.height - g_strv_length (lines) * font.size * LEADING) / 2;
  for (int i = 0; lines[i]; i++)
    fb_face_write (face, lines[i], font,
                   (FbRect){ box.x, top + i * font.size * LEADING, box.width, font.size * LEADING }, align,
                   colour);
}

/* Shaped once, since Pango takes longer over one number than a whole instrument may. */
typedef struct
{
  cairo_font_face_t *face;
  cairo_font_options_t *options;
  gulong glyphs[N_FIGURES];
  double advances[N_FIGURES]; /* in ems */
} Figures;

static void
shape_figures (Figures *self, gboolean bold)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_from_string (bold ? "Cantarell, Sans Bold" : "Cantarell, Sans");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  g_object_unref (context);
  pango_font_description_set_absolute_size (font, EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_attr_list_insert (attributes, pango_attr_fallback_new (FALSE));
  pango_layout_set_attributes (layout, attributes);
  self->options = cairo_font_options_create ();

  for (guint i = 0; i < N_FIGURES; i++)
    {
      const PangoGlyphItem *run;

      pango_layout_set_text (layout, FIGURES[i] == '-' ? "−" : (char[]){ FIGURES[i], 0 }, -1);
      run = pango_layout_get_line_readonly (layout, 0)->runs->data;
      self->glyphs[i] = run->glyphs->glyphs[0].glyph;
      self->advances[i] = run->glyphs->glyphs[0].geometry.width / (EM * PANGO_SCALE);
      if (i == 0)
        {
          cairo_scaled_font_t *scaled =
              pango_cairo_font_get_scaled_font (PANGO_CAIRO_FONT (run->item->analysis.font));

          self->face = cairo_font_face_reference (cairo_scaled_font_get_font_face (scaled));
          cairo_scaled_font_get_font_options (scaled, self->options);
        }
    }
  cairo_font_options_set_antialias (self->options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (self->options, CAIRO_HINT_STYLE_NONE);
}

static const Figures *
get_figures (gboolean bold)
{
  static Figures figures[2];
  static gsize ready;

  if (g_once_init_enter (&ready))
    {
      shape_figures (&figures[0], FALSE);
      shape_figures (&figures[1], TRUE);
      g_once_init_leave (&ready, 1);
    }
  return &figures[!!bold];
}

void
fb_face_write_number (const FbFace *face, double value, int decimals, FbFont font, FbRect box, FbAlign align,
                      FbColour colour)
{
  const Figures *figures = get_figures (font.bold);
  cairo_glyph_t glyphs[32];
  char text[G_N_ELEMENTS (glyphs)] = "---";
  double ems = 0, size, x;
  int n;

  decimals = CLAMP (decimals, 0, 9);
  if (fabs (value) < 1e9)
    g_snprintf (text, sizeof text, "%.*f", decimals, fabs (value) * pow (10, decimals) <= 0.5 ? 0 : value);
  else if (isfinite (value))
    g_snprintf (text, sizeof text, "%.2e", value);

  for (n = 0; text[n]; n++)
    {
      const char *figure = strchr (FIGURES, text[n]);
      gsize i = figure ? (gsize) (figure - FIGURES) : strcspn (FIGURES, ".");

      glyphs[n] = (cairo_glyph_t){ figures->glyphs[i], ems };
      ems += figures->advances[i];
    }

  size = MIN (font.size, MIN (box.height * 1.1, box.width / ems));
  if (size < face->pixel)
    return;
  x = box.x + (box.width - ems * size) * (align == FB_ALIGN_LEFT ? 0 : align == FB_ALIGN_RIGHT ? 1 : 0.5);
  for (int i = 0; i < n; i++)
    glyphs[i] =
        (cairo_glyph_t){ glyphs[i].index, x + glyphs[i].x * size, box.y + box.height / 2 + size * 0.35 };

  fb_set_colour (face->cr, colour);
  cairo_set_font_face (face->cr, figures->face);
  cairo_set_font_options (face->cr, figures->options);
  cairo_set_font_size (face->cr, size);
  cairo_show_glyphs (face->cr, glyphs, n);
}
