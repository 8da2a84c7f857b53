/* The grips at the corners of an item that has a size. */
#include "canvas/fb-position.h"
#include "canvas/fb-surface-private.h"

#define GRIP_SIZE 4  /* pixels from its middle */
#define GRIP_REACH 8 /* pixels */
#define LEAST_SIZE (6 * FB_GRID_STEP)

typedef struct
{
  FbId id;
  FbRect body;
} Resizing;

static FbId
find_resizable (FbSurface *self, FbPlacement *placement)
{
  GHashTableIter iter;
  gpointer id;

  if (!fb_surface_edits (self))
    return 0;
  g_hash_table_iter_init (&iter, fb_surface_get_selection (self));
  if (g_hash_table_size (fb_surface_get_selection (self)) != 1 || !g_hash_table_iter_next (&iter, &id, NULL))
    return 0;
  return fb_surface_measure (self, GPOINTER_TO_UINT (id), placement) && placement->has_width
             ? GPOINTER_TO_UINT (id)
             : 0;
}

static FbPoint
get_corner (FbRect body, int grip)
{
  return (FbPoint){ body.x + (grip == 1 || grip == 2 ? body.width : 0),
                    body.y + (grip >= 2 ? body.height : 0) };
}

int
fb_surface_find_grip (FbSurface *self, FbPoint point, FbId *id)
{
  FbRect reach = fb_rect_around (point, point, GRIP_REACH / fb_surface_get_viewport (self)->zoom);
  FbPlacement placement;

  *id = find_resizable (self, &placement);
  for (int grip = 0; *id && grip < 4; grip++)
    if (fb_rect_contains (reach, get_corner (placement.body, grip)))
      return grip;
  return -1;
}

void
fb_surface_stretch (FbSurface *self, FbPoint point)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  FbPlacement placement;
  FbPoint fixed, loose;

  if (!fb_surface_measure (self, priv->resized, &placement))
    return;

  fixed = get_corner (placement.body, (priv->grip + 2) % 4);
  loose = get_corner (placement.body, priv->grip);
  loose.x = loose.x > fixed.x ? MAX (fb_snap (point.x), fixed.x + LEAST_SIZE)
                              : MIN (fb_snap (point.x), fixed.x - LEAST_SIZE);
  if (placement.has_height)
    loose.y = loose.y > fixed.y ? MAX (fb_snap (point.y), fixed.y + LEAST_SIZE)
                                : MIN (fb_snap (point.y), fixed.y - LEAST_SIZE);
  priv->band = fb_rect_around (fixed, loose, 0);
}

static void
write_size (FbSurface *self, FbDraft *draft, gconstpointer data)
{
  const Resizing *resizing = data;
  FbRect body = resizing->body;
  FbPlacement old;

  if (!fb_surface_measure (self, resizing->id, &old))
    return;

  g_string_append_printf (draft->text, "edit %s width=%ld", fb_model_get (draft->model, resizing->id)->name,
                          lround (body.width));
  if (old.has_height)
    g_string_append_printf (draft->text, " height=%ld", lround (body.height));
  fb_end_with_position (draft->text,
                        fb_point_add (old.origin, (FbPoint){ body.x - old.body.x, body.y - old.body.y }));
}

void
fb_surface_end_resize (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  fb_surface_edit (self, write_size, g_memdup2 (&(Resizing){ priv->resized, priv->band }, sizeof (Resizing)),
                   g_free);
}

void
fb_surface_paint_grips (FbSurface *self, GtkSnapshot *snapshot)
{
  double pixel = 1 / fb_surface_get_viewport (self)->zoom;
  FbPlacement placement;

  if (!find_resizable (self, &placement))
    return;

  for (int grip = 0; grip < 4; grip++)
    {
      FbPoint corner = get_corner (placement.body, grip);
      FbRect box = fb_rect_around (corner, corner, GRIP_SIZE * pixel);
      FbPainter painter = fb_surface_begin_paint (self, snapshot, fb_rect_grow (box, 2 * pixel));

      fb_painter_set_line (&painter, painter.theme->accent, pixel);
      fb_painter_add_box (&painter, box, 0);
      fb_painter_finish (&painter, painter.theme->block, painter.theme->accent);
      cairo_destroy (painter.cr);
    }
}
