#include "canvas/fb-sprites.h"

typedef struct
{
  FbColour colour;
  FbFont font;
  FbAlign align;
  double width, height, density;
  char *text;
  GdkTexture *texture;
  gboolean is_used;
} Sprite;

struct FbSprites
{
  GHashTable *all;
  FbViewport viewport;
  int scale;
};

static guint
sprite_hash (gconstpointer sprite)
{
  return g_str_hash (((const Sprite *) sprite)->text);
}

static gboolean
sprite_equal (gconstpointer a, gconstpointer b)
{
  const Sprite *one = a, *other = b;

  return one->colour == other->colour && one->font.size == other->font.size &&
         one->font.bold == other->font.bold && one->align == other->align && one->width == other->width &&
         one->height == other->height && one->density == other->density &&
         g_str_equal (one->text, other->text);
}

static void
sprite_free (gpointer data)
{
  Sprite *sprite = data;

  g_object_unref (sprite->texture);
  g_free (sprite->text);
  g_free (sprite);
}

FbSprites *
fb_sprites_new (void)
{
  FbSprites *self = g_new0 (FbSprites, 1);

  self->all = g_hash_table_new_full (sprite_hash, sprite_equal, sprite_free, NULL);
  return self;
}

void
fb_sprites_free (FbSprites *self)
{
  g_hash_table_unref (self->all);
  g_free (self);
}

static gboolean
was_idle (gpointer key, gpointer value, gpointer user_data)
{
  Sprite *sprite = key;
  gboolean was_used = sprite->is_used;

  sprite->is_used = FALSE;
  return !was_used;
}

void
fb_sprites_begin_frame (FbSprites *self, const FbViewport *viewport, int scale)
{
  g_hash_table_foreach_remove (self->all, was_idle, NULL);
  self->viewport = *viewport;
  self->scale = scale;
}

GdkTexture *
fb_texture_new_for_image (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image), stride = cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) pixels = NULL;

  cairo_surface_flush (image);
  pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), (gsize) height * stride,
                                  (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (image));
  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT, pixels,
                                 stride);
}

/* It has a pixel to spare all round. */
static GdkTexture *
render (const Sprite *sprite)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (sprite->width * sprite->density) + 2,
                                  (int) ceil (sprite->height * sprite->density) + 2);
  cairo_t *cr = cairo_create (image);
  GdkTexture *texture;

  cairo_translate (cr, 1, 1);
  cairo_scale (cr, sprite->density, sprite->density);
  fb_set_colour (cr, sprite->colour);
  fb_text_draw (cr, sprite->text, sprite->font, (FbRect){ 0, 0, sprite->width, sprite->height },
                sprite->align);
  cairo_destroy (cr);

  texture = fb_texture_new_for_image (image);
  cairo_surface_destroy (image);
  return texture;
}

void
fb_sprites_write (FbSprites *self, GtkSnapshot *snapshot, FbColour colour, const char *text, FbFont font,
                  FbRect box, FbAlign align)
{
  Sprite wanted = { colour,       font, align, box.width, box.height, self->viewport.zoom * self->scale,
                    (char *) text };
  Sprite *sprite = g_hash_table_lookup (self->all, &wanted);
  FbRect place = fb_viewport_to_widget (&self->viewport, box);
  double scale = self->scale;

  if (!sprite)
    {
      sprite = g_memdup2 (&wanted, sizeof wanted);
      sprite->text = g_strdup (text);
      sprite->texture = render (sprite);
      g_hash_table_add (self->all, sprite);
    }
  sprite->is_used = TRUE;
  gtk_snapshot_append_texture (snapshot, sprite->texture,
                               &GRAPHENE_RECT_INIT ((round (place.x * scale) - 1) / scale,
                                                    (round (place.y * scale) - 1) / scale,
                                                    gdk_texture_get_width (sprite->texture) / scale,
                                                    gdk_texture_get_height (sprite->texture) / scale));
}
