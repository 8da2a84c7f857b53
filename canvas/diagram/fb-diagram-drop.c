/* Blocks and tags dragged onto the diagram, and tags dragged off it. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-diagram-view-private.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/fb-drag.h"
#include "engine/model/fb-composite.h"

static FbPoint
to_sheet (FbDiagramView *self, double x, double y)
{
  return fb_viewport_to_sheet (fb_surface_get_viewport (FB_SURFACE (self)), (FbPoint){ x, y });
}

static gboolean
carry_tag (FbDiagramView *self, const GValue *value, FbPoint point)
{
  const FbModel *model = fb_scene_get_model (self->scene);
  FbRef variable;

  if (!fb_model_resolve (model, g_value_get_boxed (value), &variable, NULL))
    return FALSE;
  if (self->page.instance && fb_model_get (model, variable.id)->parent == self->page.instance)
    variable.id = fb_model_get_member (model, fb_model_get (model, variable.id))->id;

  self->wiring = (FbWiring){ .variable = variable, .is_tag = TRUE };
  fb_diagram_view_drag_wire (self, point);
  return TRUE;
}

static void
on_leave (FbDiagramView *self)
{
  g_clear_pointer (&self->ghost, g_free);
  fb_diagram_view_end_wire (self, FALSE);
}

static GdkDragAction
on_motion (FbDiagramView *self, double x, double y, GtkDropTarget *target)
{
  const GValue *value = gtk_drop_target_get_value (target);
  g_autoptr (FbItem) item = NULL;

  if (!self->scene || !fb_surface_edits (FB_SURFACE (self)))
    return 0;

  if (value && G_VALUE_HOLDS (value, FB_TYPE_TAG_DRAG))
    return carry_tag (self, value, to_sheet (self, x, y)) ? GDK_ACTION_COPY : 0;

  if (value && (item = fb_addition_new (self->scene, g_value_get_boxed (value))))
    {
      g_free (self->ghost);
      self->ghost = fb_addition_preview (self->scene, item, to_sheet (self, x, y));
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  return GDK_ACTION_COPY;
}

static gboolean
on_drop (FbDiagramView *self, const GValue *value, double x, double y)
{
  FbPoint point = to_sheet (self, x, y);

  on_leave (self);
  if (!self->scene || !fb_surface_edits (FB_SURFACE (self)))
    return FALSE;

  if (G_VALUE_HOLDS (value, FB_TYPE_TAG_DRAG) && carry_tag (self, value, point))
    fb_diagram_view_end_wire (self, TRUE);
  else if (G_VALUE_HOLDS (value, FB_TYPE_BLOCK_DRAG))
    fb_diagram_view_add_at (self, g_value_get_boxed (value), point);
  else
    return FALSE;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  return TRUE;
}

static char *
dup_pressed_tag (GtkWidget *widget)
{
  FbDiagramView *self = FB_DIAGRAM_VIEW (widget);
  FbPoint point = fb_surface_get_press (FB_SURFACE (self));
  const FbPin *pin = self->scene ? fb_hit_label (self->scene, point) : NULL;
  FbRef variable, live;

  if (!pin || fb_surface_is_busy (FB_SURFACE (self)))
    return NULL;
  variable = fb_pin_get_variable (pin, fb_scene_get_model (self->scene));
  live = fb_diagram_view_get_live (self, variable);
  return fb_model_dup_tag (fb_scene_get_model (self->scene), live.id ? live : variable);
}

void
fb_diagram_view_add_drag_and_drop (FbDiagramView *self)
{
  fb_drop_target_attach (GTK_WIDGET (self), G_CALLBACK (on_motion), G_CALLBACK (on_leave),
                         G_CALLBACK (on_drop));
  fb_drag_source_attach (GTK_WIDGET (self), FB_TYPE_TAG_DRAG, dup_pressed_tag);
}
