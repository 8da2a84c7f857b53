#include "widgets-lib/instruments/fb-instrument.h"
#include "widgets-lib/instruments/fb-svg-instrument.h"
#include "widgets-lib/instruments/fb-svg-symbol.h"

#include <glib/gstdio.h>
#include <locale.h>

#define RED 0xff0000ff
#define BLUE 0x0000ffff
#define GREEN 0x00ff00ff
#define SIDE 200 /* pixels, to 100 of the SVG's units */
#define OPEN                                                                                                 \
  "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "                      \
  "xmlns:xi='http://www.w3.org/2001/XInclude' viewBox='0 0 100 100'>"

typedef cairo_surface_t Picture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, cairo_surface_destroy)

static Picture *
draw_view (FbSvgView *view, const FbSvgLook *looks, double side, gboolean *rendered)
{
  Picture *picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  cairo_t *cr = cairo_create (picture);

  *rendered = fb_svg_view_draw (view, cr, (FbRect){ 0, 0, side, side }, looks);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (picture);
  return picture;
}

/* With @look on the first part. */
static Picture *
draw (const char *text, FbSvgLook look)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSvgSymbol) symbol = fb_svg_symbol_new (text, &error);
  g_autoptr (FbSvgView) view = NULL;
  FbSvgLook looks[FB_SVG_MOST_PARTS] = { look };
  gboolean rendered;

  g_assert_no_error (error);
  view = fb_svg_view_new (symbol);
  return draw_view (view, looks, SIDE, &rendered);
}

/* The box of the pixels that are just @colour. */
static FbRect
find (Picture *picture, FbColour colour)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);
  FbRect box = { 0 };

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (pixels[y * SIDE + x] == (colour >> 8 | colour << 24))
        box = fb_rect_union (box, (FbRect){ x, y, 1, 1 });
  return box;
}

static gboolean
is_same (Picture *a, Picture *b)
{
  return memcmp (cairo_image_surface_get_data (a), cairo_image_surface_get_data (b),
                 sizeof (guint32) * SIDE * SIDE) == 0;
}

static void
assert_box (const char *text, FbSvgLook look, FbColour colour, FbRect expected)
{
  g_autoptr (Picture) picture = draw (text, look);
  FbRect box = find (picture, colour);

  g_assert_cmpfloat (box.x, ==, expected.x);
  g_assert_cmpfloat (box.y, ==, expected.y);
  g_assert_cmpfloat (box.width, ==, expected.width);
  g_assert_cmpfloat (box.height, ==, expected.height);
}

static void
assert_refused (const char *text, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (fb_svg_symbol_new (text, &error));
  if (!strstr (error->message, words))
    g_error ("“%s” lacks “%s”", error->message, words);
}

static void
test_parts (void)
{
  g_autoptr (FbSvgSymbol) symbol = fb_svg_symbol_new (
      "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]><svg xmlns='&ns;' width='1in' height='48'>"
      "<defs><rect id='pattern' width='1' height='1'/></defs><g id='layer1'><path id='path12-3' d='M0 0h1'/>"
      "<rect id='水位' x='10' y='20' width='20' height='10'/><circle id='hand-pivot' cx='5' cy='7' r='1'/>"
      "<path id='hand' d='M5 7h20'/><text id='name'>A</text><g id='name'/><g id='a b'/></g></svg>",
      NULL);
  guint n_parts;
  const FbSvgPart *parts = fb_svg_symbol_get_parts (symbol, &n_parts);

  g_assert_true (fb_rect_equal (fb_svg_symbol_get_size (symbol), (FbRect){ 0, 0, 96, 48 }));
  g_assert_cmpuint (n_parts, ==, 3);
  g_assert_cmpstr (parts[0].id, ==, "水位");
  g_assert_cmpfloat_with_epsilon (fb_point_distance (parts[0].pivot, (FbPoint){ 20, 25 }), 0, 0.02);
  g_assert_cmpstr (parts[1].id, ==, "hand");
  g_assert_cmpfloat_with_epsilon (fb_point_distance (parts[1].pivot, (FbPoint){ 5, 7 }), 0, 0.02);
  g_assert_true (parts[2].is_text && !parts[1].is_text);
}

static void
test_looks (void)
{
  /* 40 by 80 units at 20, 10. */
  const char *bar = OPEN "<g transform='translate(10 0) scale(2)'>"
                         "<rect id='bar' x='5' y='5' width='20' height='40' style='fill:#f00'/></g></svg>";
  const char *line =
      OPEN "<g id='wire' fill='none'><path d='M0 50H100V0' stroke='red' stroke-width='10'/></g>"
           "</svg>";

  assert_box (bar, (FbSvgLook){ 0 }, RED, (FbRect){ 40, 20, 80, 160 });
  assert_box (bar, (FbSvgLook){ .hidden = TRUE }, RED, (FbRect){ 0 });
  assert_box (bar, (FbSvgLook){ .colour = BLUE }, BLUE, (FbRect){ 40, 20, 80, 160 });
  assert_box (bar, (FbSvgLook){ .empty = 0.75 }, RED, (FbRect){ 40, 140, 80, 40 });
  assert_box (bar, (FbSvgLook){ .empty = 7 }, RED, (FbRect){ 0 });
  assert_box (bar, (FbSvgLook){ .angle = 90 }, RED, (FbRect){ 0, 60, 160, 80 });
  assert_box (bar, (FbSvgLook){ .angle = 90, .empty = 0.5 }, RED, (FbRect){ 0, 100, 160, 40 });
  assert_box (bar, (FbSvgLook){ .angle = INFINITY, .empty = NAN }, RED, (FbRect){ 40, 20, 80, 160 });
  assert_box (line, (FbSvgLook){ .colour = BLUE }, BLUE, (FbRect){ 0, 0, 200, 110 });
  assert_box (line, (FbSvgLook){ .colour = BLUE }, RED, (FbRect){ 0 });
  assert_box ("<svg xmlns='http://www.w3.org/2000/svg' width='10' height='10'>"
              "<rect width='5' height='10' fill='red'/></svg>",
              (FbSvgLook){ 0 }, RED, (FbRect){ 0, 0, 100, 200 });
}

static void
test_text (void)
{
  const char *label =
      OPEN "<text id='label'><tspan y='50' font-size='6'>old</tspan><tspan>er</tspan></text></svg>";
  g_autoptr (Picture) bound = draw (label, (FbSvgLook){ .text = "</text><rect/>&amp;\001水" });
  g_autoptr (Picture) written = draw (
      OPEN "<text y='50' font-size='6'>&lt;/text>&lt;rect/>&amp;amp; 水</text></svg>", (FbSvgLook){ 0 });
  g_autoptr (Picture) blank = draw (label, (FbSvgLook){ .text = "" });

  g_assert_true (is_same (bound, written));
  g_assert_false (is_same (bound, blank));
}

static void
test_redraw (void)
{
  g_autoptr (FbSvgSymbol) symbol =
      fb_svg_symbol_new (OPEN "<rect id='lamp' width='100' height='100' fill='red'/></svg>", NULL);
  g_autoptr (FbSvgView) view = fb_svg_view_new (symbol);
  static const struct
  {
    FbColour colour;
    double side;
    gboolean renders;
  } STEPS[] = { { 0, 100, TRUE },     { 0, 100, FALSE }, { BLUE, 100, TRUE },
                { BLUE, 100, FALSE }, { 0, 100, TRUE },  { 0, 150, TRUE } };

  for (gsize i = 0; i < G_N_ELEMENTS (STEPS); i++)
    {
      gboolean rendered;
      g_autoptr (Picture) picture =
          draw_view (view, &(FbSvgLook){ .colour = STEPS[i].colour }, STEPS[i].side, &rendered);

      g_assert_cmpint (rendered, ==, STEPS[i].renders);
      g_assert_cmpfloat (find (picture, STEPS[i].colour ? STEPS[i].colour : RED).width, ==, STEPS[i].side);
    }
}

static void
test_refusals (void)
{
  g_autofree char *large = g_strnfill (FB_SVG_MOST_BYTES + 1, ' ');
  g_autoptr (GString) copies = g_string_new (OPEN "<g id='g0'/>");
  g_autoptr (GString) entities = g_string_new ("<!DOCTYPE svg [<!ENTITY e0 'abcdefgh'>");
  g_autoptr (GString) named = g_string_new (OPEN);

  for (int i = 1; i <= 30; i++)
    {
      g_string_append_printf (copies, "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>", i, i - 1,
                              i - 1);
      g_string_append_printf (entities, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
      g_string_append_printf (named, "<g id='part%d'/>", i);
    }

  assert_refused ("", "SVG");
  assert_refused (OPEN "\n\n<g></svg>", "line 3");
  assert_refused ("<html/>", "not an SVG");
  assert_refused ("<svg xmlns='http://www.w3.org/2000/svg'/>", "no size");
  assert_refused (large, "512 KiB");
  assert_refused (g_string_append (copies, "</svg>")->str, "5000 elements");
  assert_refused (OPEN "<g id='a'><use href='#a'/></g></svg>", "100 deep");
  assert_refused (g_string_append (entities, "]>" OPEN "<text>&e30;</text></svg>")->str, "SVG");
  assert_refused (g_string_append (named, "</svg>")->str, "“part17”");
}

static void
test_outside (void)
{
  /* Each would paint the picture green. */
  static const char *const FILES[][2] = {
    { "a.svg", OPEN "<linearGradient id='paint'><stop stop-color='#0f0'/></linearGradient>"
                    "<rect id='r' width='100' height='100' fill='#0f0'/></svg>" },
    { "a.css", "rect { fill: #0f0 !important }" },
    { "a.dtd", "<!ATTLIST rect style CDATA 'fill:#0f0'>" },
  };
  static const char *const REFUSED[] = {
    OPEN "<image href='%sa.svg' width='100' height='100'/></svg>",
    OPEN "<use xlink:href='%sa.svg#r'/></svg>",
    OPEN "<xi:include href='%sa.svg'/></svg>",
    OPEN "<filter><feImage href='%sa.svg'/></filter></svg>",
    "<!DOCTYPE svg [<!ENTITY e SYSTEM '%sa.svg'>]>" OPEN "&e;</svg>",
    "<!DOCTYPE svg [<!ENTITY %% e SYSTEM '%sa.dtd'> %%e;]>" OPEN "</svg>",
  };
#define SQUARE "<rect width='100' height='100' fill='red'/>"
  static const char *const IGNORED[] = {
    OPEN "<style>@import url('%sa.css');</style>" SQUARE "</svg>",
    "<?xml-stylesheet type='text/css' href='%sa.css'?>" OPEN SQUARE "</svg>",
    OPEN "<?xml-stylesheet type='text/css' href='%sa.css'?>" SQUARE "</svg>",
    "<!DOCTYPE svg SYSTEM '%sa.dtd'>" OPEN SQUARE "</svg>",
    OPEN "<rect width='100' height='100' fill='url(%sa.svg#paint) red'/></svg>",
    OPEN SQUARE "<image href='#' xlink:href='%sa.svg' width='100' height='100'/></svg>",
  };
  g_autofree char *before = g_get_current_dir ();
  g_autofree char *folder = g_dir_make_tmp ("flyball-svg-XXXXXX", NULL);
  g_autofree char *path = g_strconcat (folder, "/", NULL);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *inside = g_base64_encode ((const guchar *) FILES[0][1], strlen (FILES[0][1]));
  g_autofree char *embedded = g_strdup_printf (
      OPEN "<image href='data:image/svg+xml;base64,%s' width='100' height='100'/></svg>", inside);
  const char *prefixes[] = { "", path, uri };

  g_assert_no_errno (g_chdir (folder));
  for (gsize i = 0; i < G_N_ELEMENTS (FILES); i++)
    g_assert_true (g_file_set_contents (FILES[i][0], FILES[i][1], -1, NULL));

  for (gsize p = 0; p < G_N_ELEMENTS (prefixes); p++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (REFUSED); i++)
        {
          g_autofree char *text = g_strdup_printf (REFUSED[i], prefixes[p]);

          assert_refused (text, "outside it");
        }
      for (gsize i = 0; i < G_N_ELEMENTS (IGNORED); i++)
        {
          g_autofree char *text = g_strdup_printf (IGNORED[i], prefixes[p]);

          assert_box (text, (FbSvgLook){ 0 }, RED, (FbRect){ 0, 0, SIDE, SIDE });
        }
    }
  assert_box (embedded, (FbSvgLook){ 0 }, GREEN, (FbRect){ 0, 0, SIDE, SIDE });

  for (gsize i = 0; i < G_N_ELEMENTS (FILES); i++)
    g_unlink (FILES[i][0]);
  g_assert_no_errno (g_chdir (before));
  g_rmdir (folder);
}

static FbRect
find_in_instrument (const FbInstrument *instrument, FbColour colour)
{
  g_autoptr (Picture) picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  cairo_t *cr;

  cairo_surface_set_device_scale (picture, 2, 2);
  cr = cairo_create (picture);
  fb_instrument_draw (instrument, cr, &(FbPanelLook){ 0 });
  cairo_destroy (cr);
  return find (picture, colour);
}

static void
test_instrument (void)
{
  static const char *const SETTINGS[][2] = {
    { "bar_fill_by", "@LEVEL" }, { "bar_fill_high", "8" }, { "bar_colours", "0=#ff0000; 5=#0000ff" },
    { "bar_colour_by", "7" },    { "bar_turn_by", "1" },   { "bar_turn_gain", "90" },
  };
  FbInstrumentType *type = fb_svg_instrument_type_new (
      "Bar", OPEN "<rect id='bar' x='40' y='10' width='20' height='80'/><text id='name'/></svg>", NULL);
  FbInstrument *bar = fb_instrument_new (type);
  int index;

  g_assert_true (fb_instrument_type_find_property (type, "name_text_by", &index));
  g_assert_true (fb_instrument_type_find_property (type, "bar_fill_by", &index));
  for (gsize i = 0; i < G_N_ELEMENTS (SETTINGS); i++)
    g_assert_true (fb_instrument_set (bar, SETTINGS[i][0], SETTINGS[i][1], NULL));
  fb_instrument_place (bar, (FbRect){ 5, 10, 100, 100 }, 0);

  /* It lies 80 by 20 at 15, 50, and a quarter of it is left. */
  fb_instrument_set_live (bar, index, 2, FB_LIVE_GOOD);
  g_assert_true (fb_rect_equal (find_in_instrument (bar, BLUE), (FbRect){ 30, 130, 160, 10 }));
  fb_instrument_place (bar, (FbRect){ 0, 0, 100, 100 }, 90);
  g_assert_true (fb_rect_equal (find_in_instrument (bar, BLUE), (FbRect){ 80, 20, 10, 160 }));
  g_assert_true (fb_instrument_set (bar, "bar_visible", "0", NULL));
  g_assert_true (fb_rect_is_empty (find_in_instrument (bar, BLUE)));

  fb_instrument_free (bar);
  fb_svg_instrument_type_free (type);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/svg/parts", test_parts);
  g_test_add_func ("/svg/looks", test_looks);
  g_test_add_func ("/svg/text", test_text);
  g_test_add_func ("/svg/redraw", test_redraw);
  g_test_add_func ("/svg/refusals", test_refusals);
  g_test_add_func ("/svg/outside", test_outside);
  g_test_add_func ("/svg/instrument", test_instrument);
  return g_test_run ();
}
