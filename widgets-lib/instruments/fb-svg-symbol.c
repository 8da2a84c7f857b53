#include "widgets-lib/instruments/fb-svg-symbol.h"

#include "widgets-lib/instruments/fb-svg-look.h"

#include <glib/gi18n.h>
#include <librsvg/rsvg.h>

#define LONGEST_PICTURE 2048 /* pixels */
#define PRINT_DENSITY 4
#define LONGEST_ID 40

/* Only later versions of librsvg declare a cleanup. */
typedef RsvgHandle Handle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Handle, g_object_unref)

struct FbSvgSymbol
{
  xmlDoc *doc;
  FbRect size;
  FbSvgPart parts[FB_SVG_MOST_PARTS];
  guint n_parts;
};

struct FbSvgView
{
  FbSvgSymbol *symbol;
  FbSvgLook looks[FB_SVG_MOST_PARTS]; /* owns the texts */
  RsvgHandle *handle;                 /* with those looks */
  cairo_surface_t *picture;           /* of that handle, or NULL */
  FbRect pixels;                      /* that it covers */
};

/* A handle made from bytes has no base address, and so loads no file. */
static RsvgHandle *
load (xmlDoc *doc, GError **error)
{
  g_autoptr (GBytes) text = fb_svg_source_print (doc);
  RsvgHandle *handle =
      rsvg_handle_new_from_data (g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);

  if (handle)
    rsvg_handle_set_dpi (handle, 96);
  return handle;
}

static gboolean
is_part (const xmlNode *node, const char *id)
{
  static const char *const DRAWN[] = { "g",        "path",    "rect", "circle", "ellipse", "line",
                                       "polyline", "polygon", "text", "use",    "image",   NULL };
  const char *tag = (const char *) node->name;
  g_autofree char *made_up = g_strdup_printf ("^(%s|layer)[-_0-9]+$|-pivot$", tag);

  if (!id || strlen (id) > LONGEST_ID || !g_strv_contains (DRAWN, tag) ||
      !g_regex_match_simple ("^\\pL[-\\pL\\d_]*\\z", id, 0, 0) || g_regex_match_simple (made_up, id, 0, 0))
    return FALSE;

  /* What is inside a definition, a clip or a marker is not drawn where it stands. */
  for (node = node->parent; node->type == XML_ELEMENT_NODE; node = node->parent)
    if (!fb_svg_node_is (node, "g") && !fb_svg_node_is (node, "svg") && !fb_svg_node_is (node, "a") &&
        !fb_svg_node_is (node, "switch"))
      return FALSE;
  return TRUE;
}

/* In the units of the element's parent. librsvg measures in those of the page, so the copy that is measured
 * has nothing between the two. */
static FbPoint
find_pivot (xmlDoc *original, const char *id, RsvgRectangle page)
{
  static const char *const PLACING[] = { "transform", "viewBox", "x", "y", "width", "height" };
  g_autoptr (xmlDoc) doc = xmlCopyDoc (original, TRUE);
  g_autoptr (Handle) handle = NULL;
  g_autofree char *pivot = g_strdup_printf ("#%s-pivot", id);
  g_autofree char *own = g_strdup_printf ("#%s", id);
  RsvgRectangle box = { 0 };

  for (xmlNode *node = fb_svg_node_find (doc, id)->parent; node->type == XML_ELEMENT_NODE;
       node = node->parent)
    for (gsize i = 0; i < G_N_ELEMENTS (PLACING); i++)
      xmlUnsetProp (node, BAD_CAST PLACING[i]);

  handle = load (doc, NULL);
  if (handle)
    rsvg_handle_get_geometry_for_layer (handle, fb_svg_node_find (doc, pivot + 1) ? pivot : own, &page, NULL,
                                        &box, NULL);
  return (FbPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static gboolean
list_parts (FbSvgSymbol *self, RsvgRectangle page, GError **error)
{
  xmlNode *root = xmlDocGetRootElement (self->doc);

  for (xmlNode *node = root; node; node = fb_svg_node_next (node, root))
    {
      const char *id = fb_svg_node_get (node, "id");

      if (!is_part (node, id) || fb_svg_node_find (self->doc, id) != node)
        continue;
      if (self->n_parts == FB_SVG_MOST_PARTS)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The SVG names more than %d elements, from “%s” on. Keep an id only on those "
                          "that follow a tag"),
                       FB_SVG_MOST_PARTS, id);
          return FALSE;
        }
      self->parts[self->n_parts++] = (FbSvgPart){ g_strdup (id), fb_svg_node_is (node, "text") };
    }

  for (guint i = 0; i < self->n_parts; i++)
    self->parts[i].pivot = find_pivot (self->doc, self->parts[i].id, page);
  return TRUE;
}

/* Finds the size, and gives the file a viewBox if it has none, without which it would not scale. */
static gboolean
measure (FbSvgSymbol *self, RsvgHandle *handle, RsvgRectangle *page, GError **error)
{
  xmlNode *root = xmlDocGetRootElement (self->doc);
  gboolean has_view_box = FALSE;
  FbRect *size = &self->size;

  rsvg_handle_get_intrinsic_dimensions (handle, NULL, NULL, NULL, NULL, &has_view_box, page);
  if (!rsvg_handle_get_intrinsic_size_in_pixels (handle, &size->width, &size->height) && has_view_box)
    *size = (FbRect){ 0, 0, page->width, page->height };
  if (!(size->width > 0 && size->height > 0 && isfinite (size->width * size->height)))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The SVG has no size. Give it a viewBox, or a width and a height"));
      return FALSE;
    }

  if (!has_view_box)
    {
      char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];
      g_autofree char *box = g_strdup_printf ("0 0 %s %s", g_ascii_dtostr (width, sizeof width, size->width),
                                              g_ascii_dtostr (height, sizeof height, size->height));

      fb_svg_node_set (root, "viewBox", box);
      *page = (RsvgRectangle){ 0, 0, size->width, size->height };
    }
  xmlUnsetProp (root, BAD_CAST "width");
  xmlUnsetProp (root, BAD_CAST "height");
  page->x = page->y = 0;
  return TRUE;
}

FbSvgSymbol *
fb_svg_symbol_new (const char *text, GError **error)
{
  g_autoptr (FbSvgSymbol) self = g_atomic_rc_box_new0 (FbSvgSymbol);
  g_autoptr (Handle) handle = NULL;
  RsvgRectangle page = { 0 };

  if (!(self->doc = fb_svg_source_parse (text, error)))
    return NULL;
  if (!(handle = load (self->doc, error)))
    {
      g_prefix_error (error, _ ("The SVG cannot be drawn. Save it again as plain SVG: "));
      return NULL;
    }
  return measure (self, handle, &page, error) && list_parts (self, page, error) ? g_steal_pointer (&self)
                                                                                : NULL;
}

FbSvgSymbol *
fb_svg_symbol_ref (FbSvgSymbol *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_symbol (gpointer data)
{
  FbSvgSymbol *self = data;

  for (guint i = 0; i < self->n_parts; i++)
    g_free (self->parts[i].id);
  xmlFreeDoc (self->doc);
}

void
fb_svg_symbol_unref (FbSvgSymbol *self)
{
  g_atomic_rc_box_release_full (self, clear_symbol);
}

FbRect
fb_svg_symbol_get_size (const FbSvgSymbol *self)
{
  return self->size;
}

const FbSvgPart *
fb_svg_symbol_get_parts (const FbSvgSymbol *self, guint *n_parts)
{
  *n_parts = self->n_parts;
  return self->parts;
}

FbSvgView *
fb_svg_view_new (FbSvgSymbol *symbol)
{
  FbSvgView *self = g_new0 (FbSvgView, 1);

  self->symbol = fb_svg_symbol_ref (symbol);
  return self;
}

void
fb_svg_view_free (FbSvgView *self)
{
  for (guint i = 0; i < self->symbol->n_parts; i++)
    g_free ((char *) self->looks[i].text);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  g_clear_object (&self->handle);
  fb_svg_symbol_unref (self->symbol);
  g_free (self);
}

/* Returns: whether @kept changed. Steps too small to see are no change. */
static gboolean
keep_look (FbSvgLook *kept, FbSvgLook look)
{
  look.empty = look.empty > 0 ? round (MIN (look.empty, 1) * 1000) / 1000 : 0;
  look.angle = isfinite (look.angle) ? round (fmod (look.angle, 360) * 10) / 10 : 0;
  if (!kept->hidden == !look.hidden && kept->colour == look.colour && kept->empty == look.empty &&
      kept->angle == look.angle && g_strcmp0 (kept->text, look.text) == 0)
    return FALSE;

  g_free ((char *) kept->text);
  look.text = g_strdup (look.text);
  *kept = look;
  return TRUE;
}

static void
follow_looks (FbSvgView *self, const FbSvgLook *looks)
{
  g_autoptr (xmlDoc) doc = NULL;
  gboolean changed = !self->handle;

  for (guint i = 0; i < self->symbol->n_parts; i++)
    changed |= keep_look (&self->looks[i], looks[i]);
  if (!changed)
    return;

  doc = xmlCopyDoc (self->symbol->doc, TRUE);
  for (guint i = 0; i < self->symbol->n_parts; i++)
    fb_svg_look_apply (&self->looks[i], &self->symbol->parts[i], doc);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  g_clear_object (&self->handle);
  self->handle = load (doc, NULL);
}

static void
render (FbSvgView *self, cairo_t *cr, FbRect box)
{
  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  rsvg_handle_render_document (self->handle, cr, &(RsvgRectangle){ box.x, box.y, box.width, box.height },
                               NULL);
  cairo_restore (cr);
}

static void
render_picture (FbSvgView *self, FbRect pixels)
{
  cairo_t *cr;

  g_clear_pointer (&self->picture, cairo_surface_destroy);
  self->pixels = pixels;
  self->picture =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (pixels.width), (int) ceil (pixels.height));
  cr = cairo_create (self->picture);
  render (self, cr, pixels);
  cairo_destroy (cr);
}

static gboolean
is_document (cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));

  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PS;
}

gboolean
fb_svg_view_draw (FbSvgView *self, cairo_t *cr, FbRect box, const FbSvgLook *looks)
{
  cairo_matrix_t matrix;
  double density, scale;
  gboolean upright, rendered;
  FbRect pixels;

  follow_looks (self, looks);
  if (!self->handle || box.width <= 0 || box.height <= 0)
    return FALSE;

  cairo_surface_get_device_scale (cairo_get_group_target (cr), &density, &density);
  cairo_get_matrix (cr, &matrix);
  upright = matrix.xy == 0 && matrix.yx == 0 && matrix.xx > 0;
  scale = hypot (matrix.xx, matrix.yx) * (is_document (cr) ? PRINT_DENSITY : density);
  if (upright && (is_document (cr) || MAX (box.width, box.height) * scale > LONGEST_PICTURE))
    {
      render (self, cr, box);
      return TRUE;
    }

  /* librsvg loses clipped elements on a turned page, so it is the picture that is turned. */
  scale = MIN (scale, LONGEST_PICTURE / MAX (box.width, box.height));
  pixels = (FbRect){ 0, 0, round (box.width * scale * 16) / 16, round (box.height * scale * 16) / 16 };
  rendered = !self->picture || !fb_rect_equal (pixels, self->pixels);
  if (rendered)
    render_picture (self, pixels);

  cairo_save (cr);
  if (upright)
    {
      /* On whole pixels, a copy is sharp and quick. */
      cairo_user_to_device (cr, &box.x, &box.y);
      box.x = round (box.x * density) / density;
      box.y = round (box.y * density) / density;
      cairo_device_to_user (cr, &box.x, &box.y);
    }
  cairo_translate (cr, box.x, box.y);
  cairo_scale (cr, 1 / scale, 1 / scale);
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
  return rendered;
}
