/* Text is filled as outlines. Cairo 1.16 rounds each glyph to a whole pixel, which spaces small zoomed
 * text unevenly. Outlines are slow, so on an image they are filled once, into stencils that are kept. */
#include "widgets-lib/fb-text.h"

#include <pango/pangocairo.h>
#include <string.h>

#define FAMILY "Cantarell, Sans"
#define LINE_SPACING 2
#define MOST_SQUEEZE 0.75
#define PHASES 4 /* places within a pixel at which a stencil may start */
#define MOST_STENCILS 4000
#define LARGEST_STENCIL 40 /* the size of its font, in pixels */
#define LONGEST_PIECE 39   /* bytes */
#define MOST_PIECES 32

/* A piece is a digit, or a run of other characters. Digits are all as wide and are not kerned, so any number
 * is made of a few stencils. */
typedef struct
{
  float size, density;
  gboolean bold;
  char text[LONGEST_PIECE + 1];
} Piece;

typedef struct
{
  Piece piece;
  double width; /* in pixels */
  cairo_surface_t *masks[PHASES];
} Stencil;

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

static guint
piece_hash (gconstpointer key)
{
  const Piece *piece = key;

  return g_str_hash (piece->text) + (guint) (piece->size * piece->density * 4096);
}

static gboolean
piece_equal (gconstpointer a, gconstpointer b)
{
  const Piece *one = a, *other = b;

  return one->size == other->size && one->density == other->density && one->bold == other->bold &&
         g_str_equal (one->text, other->text);
}

static void
stencil_free (gpointer data)
{
  Stencil *stencil = data;

  for (int i = 0; i < PHASES; i++)
    cairo_surface_destroy (stencil->masks[i]);
  g_free (stencil);
}

/* Returns: (transfer none): this thread's set of Stencil, with room for one more line. */
static GHashTable *
get_stencils (void)
{
  static GPrivate shared = G_PRIVATE_INIT ((GDestroyNotify) g_hash_table_unref);
  GHashTable *stencils = g_private_get (&shared);

  if (!stencils)
    g_private_set (&shared, stencils = g_hash_table_new_full (piece_hash, piece_equal, stencil_free, NULL));
  if (g_hash_table_size (stencils) > MOST_STENCILS)
    g_hash_table_remove_all (stencils);
  return stencils;
}

static Stencil *
get_stencil (GHashTable *stencils, const Piece *piece)
{
  Stencil *stencil = g_hash_table_lookup (stencils, piece);

  if (stencil)
    return stencil;
  stencil = g_new0 (Stencil, 1);
  stencil->piece = *piece;
  stencil->width =
      measure (lay_out (piece->text, (FbFont){ piece->size, piece->bold }, -1)).width * piece->density;
  g_hash_table_add (stencils, stencil);
  return stencil;
}

/* Its origin is on the baseline. */
static cairo_surface_t *
get_mask (Stencil *stencil, int phase)
{
  const Piece *piece = &stencil->piece;
  double em = piece->size * piece->density, overhang = ceil (em / 8);
  cairo_t *cr;

  if (stencil->masks[phase])
    return stencil->masks[phase];

  stencil->masks[phase] = cairo_image_surface_create (
      CAIRO_FORMAT_A8, (int) ceil (stencil->width + 2 * overhang + 1), (int) ceil (1.5 * em + 1));
  cairo_surface_set_device_offset (stencil->masks[phase], overhang, ceil (1.15 * em));
  cr = cairo_create (stencil->masks[phase]);
  cairo_move_to (cr, (double) phase / PHASES, 0);
  cairo_scale (cr, piece->density, piece->density);
  pango_cairo_layout_line_path (cr, pango_layout_get_line_readonly (
                                        lay_out (piece->text, (FbFont){ piece->size, piece->bold }, -1), 0));
  cairo_fill (cr);
  cairo_destroy (cr);
  return stencil->masks[phase];
}

/* Returns how many there are, or 0 if @text cannot be drawn from left to right in pieces. */
static int
cut_up (const char *text, FbFont font, double density, Stencil **found)
{
  GHashTable *stencils = get_stencils ();
  int n = 0;

  for (const char *p = text; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c < ' ' || (c >= 0x590 && c < 0x2070) || c > 0xd7ff)
        return 0;
    }

  for (size_t length; *text; text += length)
    {
      Piece piece = { (float) font.size, (float) density, font.bold };

      length = MAX (strcspn (text, "0123456789"), 1);
      if (length > LONGEST_PIECE || n == MOST_PIECES)
        return 0;
      memcpy (piece.text, text, length);
      found[n++] = get_stencil (stencils, &piece);
    }
  return n;
}

static double
find_start (FbRect box, double width, FbAlign align)
{
  return box.x + (box.width - width) * (align == FB_ALIGN_LEFT ? 0 : align == FB_ALIGN_RIGHT ? 1 : 0.5);
}

/* By the baseline, so that a fallback font does not move the line. */
static double
find_baseline (FbRect box, FbFont font)
{
  return box.y + box.height / 2 + font.size * 0.35;
}

/* Returns FALSE, having drawn nothing, if stencils will not do. */
static gboolean
draw_stencilled (cairo_t *cr, const char *text, FbFont font, FbRect box, FbAlign align)
{
  Stencil *stencils[MOST_PIECES];
  double scale, width = 0, x, y;
  cairo_matrix_t matrix;
  int n;

  cairo_get_matrix (cr, &matrix);
  cairo_surface_get_device_scale (cairo_get_target (cr), &scale, NULL);
  if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_IMAGE || matrix.xy != 0 ||
      matrix.xx != matrix.yy || matrix.xx <= 0 || font.size * matrix.xx * scale > LARGEST_STENCIL)
    return FALSE;

  n = cut_up (text, font, matrix.xx * scale, stencils);
  for (int i = 0; i < n; i++)
    width += stencils[i]->width / (matrix.xx * scale);
  if (n == 0 || width > box.width)
    return FALSE;

  x = (find_start (box, width, align) * matrix.xx + matrix.x0) * scale;
  y = floor ((find_baseline (box, font) * matrix.yy + matrix.y0) * scale + 0.5);
  cairo_identity_matrix (cr);
  cairo_scale (cr, 1 / scale, 1 / scale);
  for (int i = 0; i < n; x += stencils[i++]->width)
    cairo_mask_surface (cr, get_mask (stencils[i], MIN ((int) ((x - floor (x)) * PHASES), PHASES - 1)),
                        floor (x), y);
  cairo_set_matrix (cr, &matrix);
  return TRUE;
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
  double width, squeeze;

  if (fb_rect_is_empty (box) || draw_stencilled (cr, text, font, box, align))
    return;

  layout = lay_out (text, font, -1);
  if (measure (layout).width * MOST_SQUEEZE > box.width)
    {
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_width (layout, pango_units_from_double (box.width));
    }
  width = measure (layout).width;
  squeeze = width > box.width ? box.width / width : 1;

  cairo_save (cr);
  cairo_translate (cr, find_start (box, width * squeeze, align), find_baseline (box, font));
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
