/* Words over a surface, which keep their size at every zoom. */
#include "canvas/fb-surface-private.h"

#define REFUSAL_SECONDS 6
#define CALLOUT_WIDTH 300 /* these three are in pixels */
#define CALLOUT_INSET 8
#define CALLOUT_OFFSET 16

FbPainter
fb_surface_begin_unzoomed (FbSurface *self, GtkSnapshot *snapshot)
{
  FbRect area = fb_viewport_get_area (fb_surface_get_viewport (self));
  FbPainter painter = fb_surface_begin_paint (self, snapshot, area);

  cairo_translate (painter.cr, area.x, area.y);
  cairo_scale (painter.cr, 1 / painter.zoom, 1 / painter.zoom);
  return (FbPainter){ painter.cr, painter.theme, 1, painter.density / painter.zoom };
}

void
fb_surface_paint_advice (FbSurface *self, GtkSnapshot *snapshot, const char *title, const char *advice,
                         const char *more)
{
  const FbViewport *viewport = fb_surface_get_viewport (self);
  FbPainter painter = fb_surface_begin_unzoomed (self, snapshot);
  FbRect line = { 12, viewport->height / 2.0 - 44, viewport->width - 24, 30 };

  fb_set_colour (painter.cr, painter.theme->faint_ink);
  fb_text_draw (painter.cr, title, (FbFont){ 22, TRUE }, line, FB_ALIGN_CENTRE);
  fb_text_draw (painter.cr, advice, (FbFont){ 14.5 }, fb_rect_shift (line, 0, 36), FB_ALIGN_CENTRE);
  if (more)
    fb_text_draw (painter.cr, more, (FbFont){ 14.5 }, fb_rect_shift (line, 0, 58), FB_ALIGN_CENTRE);
  cairo_destroy (painter.cr);
}

void
fb_surface_paint_callout (FbSurface *self, GtkSnapshot *snapshot, const char *text, FbPoint at,
                          gboolean is_refusal)
{
  const FbViewport *viewport = fb_surface_get_viewport (self);
  const FbFont font = { 13 };
  FbPainter painter = fb_surface_begin_unzoomed (self, snapshot);
  FbColour colour = is_refusal ? painter.theme->fault : painter.theme->accent;
  FbRect spot = fb_viewport_to_widget (viewport, (FbRect){ at.x, at.y });
  FbRect box = fb_rect_grow (fb_text_measure_wrapped (text, font, CALLOUT_WIDTH), CALLOUT_INSET);

  box.x = MAX (MIN (spot.x + CALLOUT_OFFSET / 2.0, viewport->width - box.width - CALLOUT_INSET), 0);
  box.y = spot.y + CALLOUT_OFFSET;
  if (box.y + box.height > viewport->height)
    box.y = spot.y - CALLOUT_OFFSET - box.height;

  fb_painter_set_line (&painter, colour, 1);
  fb_painter_add_box (&painter, box, 6);
  fb_painter_finish (&painter, is_refusal ? colour : painter.theme->block, colour);
  fb_set_colour (painter.cr, is_refusal ? painter.theme->on_fault : painter.theme->ink);
  fb_text_draw_wrapped (painter.cr, text, font, (FbPoint){ box.x + CALLOUT_INSET, box.y + CALLOUT_INSET },
                        CALLOUT_WIDTH);
  cairo_destroy (painter.cr);
}

static gboolean
hide_refusal (gpointer self)
{
  fb_surface_get_private (self)->refusal_timeout = 0;
  fb_surface_show_refusal (self, NULL, (FbPoint){ 0, 0 });
  return G_SOURCE_REMOVE;
}

void
fb_surface_show_refusal (FbSurface *self, const char *reason, FbPoint at)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  g_clear_handle_id (&priv->refusal_timeout, g_source_remove);
  g_free (priv->refusal);
  priv->refusal = g_strdup (reason);
  priv->refusal_at = at;
  if (reason)
    priv->refusal_timeout = g_timeout_add_seconds (REFUSAL_SECONDS, hide_refusal, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
fb_surface_get_refusal (FbSurface *self)
{
  return fb_surface_get_private (self)->refusal;
}
