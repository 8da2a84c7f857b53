/* The instruments are kept as one picture of the tiles in view, and a tile is made again only where that has
 * changed. */
#include "canvas/panel/fb-panel-view-private.h"
#include "widgets-lib/instruments/fb-face.h"

#include <glib/gi18n-lib.h>

#define EVERYWHERE ((FbRect){ -1e12, -1e12, 2e12, 2e12 })
#define LEAST_RULED 8 /* pixels between the lines of the grid */

static void
prepare (FbSurface *surface, FbRect area)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  const FbItem *panel = fb_panel_scene_get_panel (self->scene);
  const GPtrArray *parts = fb_panel_scene_get_parts (self->scene);
  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)) / fb_panel_view_get_pixel (self);
  FbRect edge = fb_panel_scene_get_edge (self->scene);
  const GArray *damage;

  fb_panel_view_follow (self);
  self->look.dark = fb_surface_get_theme (surface) == fb_theme_get (TRUE);
  self->look.hard = panel && fb_panel_is_hard (panel);
  self->look.editing = self->mode == FB_PANEL_EDIT;
  self->look.now_us = fb_session_get_status (fb_surface_get_session (surface))->time_us;
  self->pictured = (FbPanelViewport){ (int) lround (area.width * scale),
                                      (int) lround (area.height * scale),
                                      (int) -lround (area.x * scale),
                                      (int) -lround (area.y * scale),
                                      scale,
                                      self->look.editing ? 0 : fb_panel_get_ground (&self->look) };
  fb_panel_view_fit_pens (self);
  fb_panel_picture_update (self->picture, (FbInstrument *const *) parts->pdata, (int) parts->len, &self->look,
                           &self->pictured);

  damage = fb_panel_picture_get_damage (self->picture);
  for (guint i = 0; i < damage->len; i++)
    {
      FbRect pixels = g_array_index (damage, FbRect, i);

      fb_surface_invalidate (surface, &(FbRect){ pixels.x / scale, pixels.y / scale, pixels.width / scale,
                                                 pixels.height / scale });
    }
  if (!fb_rect_equal (edge, self->drawn_edge))
    fb_surface_invalidate (surface, &EVERYWHERE);
  self->drawn_edge = edge;
}

static void
draw_grid (FbPanelView *self, const FbPainter *painter, FbRect area)
{
  double pitch = 2 * FB_GRID_STEP, line = 1 / painter->zoom;

  while (pitch * painter->zoom < LEAST_RULED)
    pitch *= 5;
  for (int i = (int) floor (area.x / pitch); i * pitch <= area.x + area.width; i++)
    cairo_rectangle (painter->cr, round (i * pitch / line) * line, area.y, line, area.height);
  for (int i = (int) floor (area.y / pitch); i * pitch <= area.y + area.height; i++)
    cairo_rectangle (painter->cr, area.x, round (i * pitch / line) * line, area.width, line);
  fb_set_colour (painter->cr,
                 fb_colour_mix (fb_panel_get_ground (&self->look), fb_panel_get_ink (&self->look), 0.06));
  cairo_fill (painter->cr);
}

/* What lies beyond the edge is veiled, since an operator may not see it. */
static void
draw_edge (FbPanelView *self, const FbPainter *painter, FbRect area)
{
  FbRect edge = self->drawn_edge;

  if (fb_rect_is_empty (edge) || fb_rect_encloses (fb_rect_grow (edge, -2 / painter->zoom), area))
    return;
  fb_painter_set_line (painter, painter->theme->outline, 0);
  fb_painter_add_box (painter, edge, 0);
  cairo_stroke_preserve (painter->cr);
  cairo_rectangle (painter->cr, area.x, area.y, area.width, area.height);
  cairo_set_fill_rule (painter->cr, CAIRO_FILL_RULE_EVEN_ODD);
  fb_set_colour (painter->cr, fb_colour_fade (painter->theme->paper, 0.7));
  cairo_fill (painter->cr);
}

static void
draw (FbSurface *surface, const FbPainter *painter, FbRect area)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  cairo_t *cr = painter->cr;

  cairo_save (cr);
  if (self->look.editing)
    {
      fb_set_colour (cr, fb_panel_get_ground (&self->look));
      cairo_paint (cr);
      draw_grid (self, painter, area);
    }
  else
    cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_scale (cr, 1 / painter->density, 1 / painter->density);
  cairo_set_source_surface (cr, fb_panel_picture_get_surface (self->picture), -self->pictured.x,
                            -self->pictured.y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);

  if (self->mode != FB_PANEL_OPERATE)
    draw_edge (self, painter, area);
}

static void
paint_ring (FbPanelView *self, GtkSnapshot *snapshot, FbRect bounds)
{
  double pixel = fb_panel_view_get_pixel (self);
  FbPainter painter = fb_surface_begin_paint (FB_SURFACE (self), snapshot, fb_rect_grow (bounds, 8 * pixel));

  fb_painter_set_line (&painter, painter.theme->accent, 2 * pixel);
  fb_painter_add_box (&painter, fb_rect_grow (bounds, 3 * pixel), 4 * pixel);
  cairo_stroke (painter.cr);
  cairo_destroy (painter.cr);
}

static void
paint_advice (FbPanelView *self, GtkSnapshot *snapshot)
{
  const FbItem *panel = fb_panel_scene_get_panel (self->scene);
  FbSurface *surface = FB_SURFACE (self);

  if (!panel || self->ghost || fb_panel_scene_get_pieces (self->scene)->len > 0)
    return;
  fb_surface_paint_advice (
      surface, snapshot, panel->kind == FB_ITEM_SYMBOL ? _ ("Empty Symbol") : _ ("Empty Panel"),
      self->mode == FB_PANEL_EDIT ? _ ("Drag an instrument here from the palette.")
                                  : _ ("Edit it in the Model workspace to add instruments."),
      self->mode == FB_PANEL_EDIT ? _ ("Or drop a tag, and choose how to show it.") : NULL);
}

static void
overlay (FbSurface *surface, GtkSnapshot *snapshot)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  const FbInstrument *focused = fb_panel_view_get_part (self, fb_panel_view_get_focused (self));
  const FbPiece *ringed = fb_panel_scene_get (self->scene, self->receiver ? self->receiver : self->outlined);

  paint_advice (self, snapshot);
  fb_panel_view_paint_truths (self, snapshot);
  if (self->mode == FB_PANEL_EDIT)
    fb_panel_view_paint_tools (self, snapshot);
  if (ringed)
    paint_ring (self, snapshot, fb_panel_place_get_bounds (ringed->place));
  if (focused && gtk_window_get_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))))
    paint_ring (self, snapshot, fb_part_get_bounds (focused));

  if (self->ghost)
    {
      FbPainter painter = fb_surface_begin_paint (surface, snapshot, fb_instrument_get_extents (self->ghost));

      cairo_push_group (painter.cr);
      fb_instrument_draw (self->ghost, painter.cr, &self->look);
      cairo_pop_group_to_source (painter.cr);
      cairo_paint_with_alpha (painter.cr, 0.7);
      cairo_destroy (painter.cr);
    }
}

void
fb_panel_view_install_painting (FbSurfaceClass *klass)
{
  klass->draws_paper = TRUE;
  klass->prepare = prepare;
  klass->draw = draw;
  klass->overlay = overlay;
}
