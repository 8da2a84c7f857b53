/* The pointer while a panel is edited: the grips of what is selected, and the drawing of pipes. */
#include "canvas/panel/fb-members.h"
#include "canvas/panel/fb-panel-view-private.h"
#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

#define GRIP_SIZE 3.5 /* these four are in pixels */
#define GRIP_REACH 6
#define JOINT_REACH 9
#define TURN_ARM 22
#define TURN_STEP_DEG 15
#define TURN_GRIP 8

/* In halves of the box from its centre: the corners, the sides, and the grip that turns it. */
static const FbPoint GRIPS[] = { { -1, -1 }, { 1, -1 }, { 1, 1 },  { -1, 1 }, { 0, -1 },
                                 { 1, 0 },   { 0, 1 },  { -1, 0 }, { 0, -1 } };

/* The one selected piece; or @frame, made to stand for several, with the ID 0; or NULL. */
static const FbPiece *
get_gripped (FbPanelView *self, FbPiece *frame)
{
  g_autoptr (GArray) ids = fb_panel_view_dup_selection (self);
  const FbPiece *piece =
      ids->len == 1 ? fb_panel_scene_get (self->scene, g_array_index (ids, FbId, 0)) : NULL;

  if (piece)
    return piece->is_locked ? NULL : piece;
  *frame = (FbPiece){ .place = self->tool.members ? self->tool.place
                                                  : (FbPanelPlace){ fb_members_measure (
                                                        self->scene, (FbId *) ids->data, ids->len) } };
  return fb_rect_is_empty (frame->place.box) ? NULL : frame;
}

/* Several pieces keep their proportions, so their frame has no grips on its sides. */
static gboolean
has_grip (const FbPiece *piece, guint grip)
{
  return piece->id != 0 || grip < 4 || grip == TURN_GRIP;
}

/* Returns: (transfer full): of FbPoint. */
static GArray *
list_grips (FbPanelView *self, const FbPiece *piece)
{
  GArray *grips = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  g_autoptr (GArray) route = piece && fb_piece_is_pipe (piece) ? fb_piece_dup_route (piece) : NULL;

  for (guint i = 0; route && i + 1 < 2 * route->len; i++)
    g_array_append_vals (grips, (FbPoint[]){ fb_route_get_grip (route, i) }, 1);
  for (guint i = 0; piece && !route && i < G_N_ELEMENTS (GRIPS); i++)
    {
      FbRect box = piece->place.box;
      FbPoint at = fb_point_add (fb_rect_centre (box),
                                 (FbPoint){ GRIPS[i].x * box.width / 2, GRIPS[i].y * box.height / 2 });

      at.y -= i == TURN_GRIP ? TURN_ARM * fb_panel_view_get_pixel (self) : 0;
      g_array_append_vals (grips, (FbPoint[]){ fb_panel_place_turn (piece->place, at) }, 1);
    }
  return grips;
}

/* The middle of even a small piece is left for moving it. */
static double
get_reach (FbPanelView *self, const FbPiece *piece)
{
  double reach = GRIP_REACH * fb_panel_view_get_pixel (self);

  return fb_piece_is_pipe (piece) ? reach
                                  : MIN (reach, MIN (piece->place.box.width, piece->place.box.height) / 3);
}

/* What a drag from @point would do. */
static FbPanelTool
find_tool (FbPanelView *self, FbPoint point)
{
  FbPiece frame;
  const FbPiece *piece = get_gripped (self, &frame);
  const FbPiece *under = fb_panel_scene_pick (self->scene, point, FALSE);
  g_autoptr (GArray) grips = list_grips (self, piece);
  double pixel = fb_panel_view_get_pixel (self);
  FbJoint joint;

  for (guint i = 0; !self->draws_pipe && i < grips->len; i++)
    if (has_grip (piece, i) && fb_rect_contains (fb_rect_around (point, point, get_reach (self, piece)),
                                                 g_array_index (grips, FbPoint, i)))
      return (FbPanelTool){ fb_piece_is_pipe (piece) ? FB_TOOL_RESHAPE
                            : i == TURN_GRIP         ? FB_TOOL_TURN
                                                     : FB_TOOL_RESIZE,
                            piece->id, i, piece->place, piece->place };

  joint = fb_find_joint (self->scene, point,
                         self->draws_pipe ? JOINT_REACH * pixel
                         : under          ? get_reach (self, under)
                                          : GRIP_REACH * pixel,
                         0);
  return (FbPanelTool){ self->draws_pipe || joint.kind == FB_JOINT_NOZZLE ? FB_TOOL_PIPE : FB_TOOL_NONE,
                        .from = joint };
}

static const char *
hover (FbSurface *surface, FbPoint point)
{
  static const char *const ARROWS[] = { "ew-resize", "nwse-resize", "ns-resize", "nesw-resize" };
  FbPanelView *self = FB_PANEL_VIEW (surface);
  const FbPiece *under;
  FbPanelTool tool;

  if (self->mode != FB_PANEL_EDIT)
    return fb_panel_view_find_part (self, point, fb_instrument_is_operable).id ? "pointer" : NULL;

  tool = find_tool (self, point);
  under = fb_panel_scene_pick (self->scene, point, FALSE);
  if (tool.kind != FB_TOOL_PIPE && self->hovered != (under ? under->id : 0))
    {
      self->hovered = under ? under->id : 0;
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }

  if (tool.kind == FB_TOOL_RESIZE)
    return ARROWS[lround (atan2 (GRIPS[tool.grip].y, GRIPS[tool.grip].x) / G_PI_4 +
                          tool.place.angle_deg / 45) &
                  3];
  return tool.kind == FB_TOOL_PIPE ? "crosshair" : tool.kind == FB_TOOL_NONE ? NULL : "grab";
}

/* ---- Dragging ---- */

static FbPress
press (FbSurface *surface, FbPoint point)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);

  self->tool = find_tool (self, point);
  if (self->tool.kind == FB_TOOL_RESHAPE)
    self->tool.start_route = fb_piece_dup_route (fb_panel_scene_get (self->scene, self->tool.id));
  if ((self->tool.kind == FB_TOOL_RESIZE || self->tool.kind == FB_TOOL_TURN) && self->tool.id == 0)
    {
      g_autoptr (GArray) ids = fb_panel_view_dup_selection (self);

      self->tool.members = fb_members_list (self->scene, (FbId *) ids->data, ids->len);
    }
  return self->tool.kind == FB_TOOL_NONE ? FB_PRESS_SELECTS : FB_PRESS_STARTS_TOOL;
}

/* The side or the corner opposite the grip stays where it is. */
static FbPanelPlace
resize (const FbPanelTool *tool, FbPoint point, gboolean keeps_aspect)
{
  FbRect box = tool->start.box;
  FbPoint way = GRIPS[tool->grip], centre = fb_rect_centre (box);
  FbPoint at = fb_panel_place_unturn (tool->start, point);
  double width =
      way.x != 0 ? MAX (fb_snap (way.x * (at.x - centre.x) + box.width / 2), FB_GRID_STEP) : box.width;
  double height =
      way.y != 0 ? MAX (fb_snap (way.y * (at.y - centre.y) + box.height / 2), FB_GRID_STEP) : box.height;

  if (keeps_aspect && way.x != 0 && way.y != 0)
    height = MAX (round (width * box.height / box.width), 1);
  centre = fb_panel_place_turn (tool->start, (FbPoint){ centre.x + way.x * (width - box.width) / 2,
                                                        centre.y + way.y * (height - box.height) / 2 });
  return (FbPanelPlace){ { centre.x - width / 2, centre.y - height / 2, width, height },
                         tool->start.angle_deg };
}

static double
find_angle_deg (FbPoint centre, FbPoint point)
{
  return round (atan2 (point.x - centre.x, centre.y - point.y) * 180 / G_PI / TURN_STEP_DEG) * TURN_STEP_DEG;
}

static void
hold_members (FbPanelView *self, const FbPanelTool *tool)
{
  for (guint i = 0; i < tool->members->len; i++)
    {
      const FbMember *member = &g_array_index (tool->members, FbMember, i);
      FbPanelPlace place;
      g_autofree char *points = fb_member_follow (member, tool->start.box, tool->place, &place);

      if (points)
        fb_panel_scene_hold (self->scene, member->id, place, points);
      else
        fb_panel_scene_tow (self->scene, member->id, place, fb_surface_get_selection (FB_SURFACE (self)));
    }
}

static void
drag_tool (FbSurface *surface, FbPoint point)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  FbPanelTool *tool = &self->tool;
  const FbPiece *piece = fb_panel_scene_get (self->scene, tool->id);
  g_autofree char *points = NULL;

  if (tool->kind >= FB_TOOL_RESHAPE)
    {
      tool->to = fb_find_joint (self->scene, point, JOINT_REACH * fb_panel_view_get_pixel (self), tool->id);
      g_clear_pointer (&tool->route, g_array_unref);
      tool->route = tool->kind == FB_TOOL_PIPE ? fb_route_join (tool->from, tool->to)
                                               : fb_route_pull (tool->start_route, tool->grip, tool->to.at);
      points = fb_route_lay (tool->route, &tool->place);
    }
  else if (tool->kind == FB_TOOL_TURN)
    tool->place.angle_deg = find_angle_deg (fb_rect_centre (tool->start.box), point);
  else if (piece || tool->members)
    tool->place = resize (tool, point, !piece || (piece->type && piece->type->keeps_aspect));

  if (tool->members)
    hold_members (self, tool);
  else if (points)
    fb_panel_scene_hold (self->scene, tool->id, tool->place, points);
  else
    fb_panel_scene_tow (self->scene, tool->id, tool->place, fb_surface_get_selection (surface));
}

static void
tool_free (gpointer data)
{
  FbPanelTool *tool = data;

  g_clear_pointer (&tool->start_route, g_array_unref);
  g_clear_pointer (&tool->route, g_array_unref);
  g_clear_pointer (&tool->members, g_array_unref);
  g_free (tool);
}

static void
write_tool (FbSurface *surface, FbDraft *draft, gconstpointer data)
{
  const FbPanelScene *scene = FB_PANEL_VIEW (surface)->scene;
  const FbPanelTool *tool = data;
  FbPanelPlace place = tool->place;
  g_autofree char *points = tool->route ? fb_route_lay (tool->route, &place) : NULL;

  if (tool->kind == FB_TOOL_PIPE && fb_panel_scene_get_panel (scene))
    {
      draft->names = g_new0 (char *, 2);
      draft->names[0] = fb_append_pipe (draft->text, scene, tool->route);
    }
  else if (fb_panel_scene_get (scene, tool->id))
    fb_append_place (draft->text, scene, tool->id, place, points);
  for (guint i = 0; tool->members && i < tool->members->len; i++)
    {
      const FbMember *member = &g_array_index (tool->members, FbMember, i);
      g_autofree char *its_points = fb_member_follow (member, tool->start.box, tool->place, &place);

      if (fb_panel_scene_get (scene, member->id))
        fb_append_place (draft->text, scene, member->id, place, its_points);
    }
  fb_append_towed (draft->text, scene);
}

static void
end_tool (FbSurface *surface, gboolean apply)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  FbPanelTool *tool = g_memdup2 (&self->tool, sizeof *tool);
  gboolean has_length =
      tool->route && (tool->route->len > 2 || !fb_point_equal (fb_route_get_grip (tool->route, 0),
                                                               fb_route_get_grip (tool->route, 2)));

  self->tool = (FbPanelTool){ 0 };
  self->draws_pipe = FALSE;
  if (apply && (has_length || tool->kind < FB_TOOL_RESHAPE))
    fb_surface_edit (surface, write_tool, tool, tool_free);
  else
    tool_free (tool);
}

/* ---- Clicks ---- */

/* A drag passes through what is locked, but a click selects it. A double click goes into a group. */
static gboolean
click (FbSurface *surface, FbPoint point, int n_press)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  const FbPiece *loose = fb_panel_scene_pick (self->scene, point, FALSE);
  const FbPiece *piece = loose ? loose : fb_panel_scene_pick (self->scene, point, TRUE);
  gboolean enters = piece && n_press == 2 && piece->leader && piece->leader != self->entered;

  if (self->mode != FB_PANEL_EDIT || !piece)
    return TRUE;
  if (enters)
    self->entered = piece->leader;
  if (enters || (!loose && g_hash_table_size (fb_surface_get_selection (surface)) == 0))
    fb_surface_select (surface, &piece->id, 1);
  return enters;
}

static void
deselect (FbSurface *surface)
{
  FbPanelView *self = FB_PANEL_VIEW (surface);
  g_autoptr (GArray) ids = fb_panel_view_dup_selection (self);

  for (guint i = 0; i < ids->len; i++)
    if (fb_panel_scene_get (self->scene, g_array_index (ids, FbId, i))->leader == self->entered)
      return;
  self->entered = 0;
  self->draws_pipe = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_panel_view_install_tools (FbSurfaceClass *klass)
{
  klass->hover = hover;
  klass->press = press;
  klass->drag_tool = drag_tool;
  klass->end_tool = end_tool;
  klass->click = click;
  klass->deselect = deselect;
}

/* ---- Painting ---- */

static void
paint_outline (const FbPainter *painter, const FbPiece *piece)
{
  g_autoptr (GArray) route = fb_piece_is_pipe (piece) ? fb_piece_dup_route (piece) : NULL;
  FbRect box = fb_rect_grow (piece->place.box, 1.5 / painter->zoom);
  FbPoint corners[5];

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    corners[i] = fb_panel_place_turn (piece->place, (FbPoint){ box.x + (GRIPS[i % 4].x > 0) * box.width,
                                                               box.y + (GRIPS[i % 4].y > 0) * box.height });
  cairo_set_dash (painter->cr, (double[]){ 4 / painter->zoom }, piece->is_locked ? 1 : 0, 0);
  fb_painter_set_line (painter,
                       route ? fb_colour_fade (painter->theme->accent, 0.45) : painter->theme->accent,
                       route ? 4 + 4 / painter->zoom : (piece->id ? 2 : 1) / painter->zoom);
  fb_painter_add_line (painter, route ? (FbPoint *) route->data : corners, route ? route->len : 5);
  cairo_stroke (painter->cr);
  cairo_set_dash (painter->cr, NULL, 0, 0);
}

static void
paint_dot (const FbPainter *painter, FbPoint at, double radius, gboolean is_filled)
{
  fb_painter_set_line (painter, painter->theme->accent, 1 / painter->zoom);
  fb_painter_add_circle (painter, at, radius / painter->zoom);
  fb_painter_finish (painter, is_filled ? painter->theme->accent : painter->theme->block,
                     painter->theme->accent);
}

static void
paint_grips (FbPanelView *self, const FbPainter *painter, const FbPiece *piece)
{
  g_autoptr (GArray) grips = list_grips (self, piece);

  for (guint i = 0; i < grips->len; i++)
    {
      FbPoint at = g_array_index (grips, FbPoint, i);

      if (!has_grip (piece, i))
        continue;
      if (fb_piece_is_pipe (piece) ? i % 2 : i == TURN_GRIP)
        {
          paint_dot (painter, at, GRIP_SIZE + 0.5, FALSE);
          continue;
        }
      fb_painter_set_line (painter, painter->theme->accent, 1 / painter->zoom);
      fb_painter_add_box (painter, fb_rect_around (at, at, GRIP_SIZE / painter->zoom), 0);
      fb_painter_finish (painter, painter->theme->block, painter->theme->accent);
    }
}

static void
paint_nozzles (const FbPainter *painter, const FbPiece *piece)
{
  g_autoptr (GArray) nozzles = fb_piece_list_nozzles (piece);

  for (guint i = 0; i < nozzles->len; i++)
    paint_dot (painter, g_array_index (nozzles, FbJoint, i).at, 3, TRUE);
}

static FbRect
get_room (FbPanelView *self, const FbPiece *piece)
{
  return fb_rect_grow (fb_panel_place_get_bounds (piece->place),
                       (TURN_ARM + GRIP_REACH) * fb_panel_view_get_pixel (self));
}

void
fb_panel_view_paint_tools (FbPanelView *self, GtkSnapshot *snapshot)
{
  FbSurface *surface = FB_SURFACE (self);
  const GPtrArray *pieces = fb_panel_scene_get_pieces (self->scene);
  const FbPanelTool *tool = &self->tool;
  gboolean lays_pipe = self->draws_pipe || tool->route;
  FbRect view = fb_viewport_get_area (fb_surface_get_viewport (surface));
  FbPiece frame;
  const FbPiece *gripped = self->draws_pipe ? NULL : get_gripped (self, &frame);

  /* Each has a node of its own, so that GTK need not draw the rest of the view again. */
  for (guint i = 0; i < pieces->len; i++)
    {
      const FbPiece *piece = pieces->pdata[i];
      gboolean is_selected =
          g_hash_table_contains (fb_surface_get_selection (surface), GUINT_TO_POINTER (piece->id));
      FbRect room = get_room (self, piece);
      FbPainter painter;

      if (!(is_selected || lays_pipe || piece->id == self->hovered) || !fb_rect_meets (room, view))
        continue;
      painter = fb_surface_begin_paint (surface, snapshot, room);
      if (is_selected)
        paint_outline (&painter, piece);
      if (lays_pipe || !is_selected)
        paint_nozzles (&painter, piece);
      cairo_destroy (painter.cr);
    }

  if (gripped)
    {
      FbPainter painter = fb_surface_begin_paint (surface, snapshot, get_room (self, gripped));

      if (gripped->id == 0)
        paint_outline (&painter, gripped);
      paint_grips (self, &painter, gripped);
      cairo_destroy (painter.cr);
    }

  if (tool->route)
    {
      FbPainter painter = fb_surface_begin_paint (surface, snapshot, view);

      fb_painter_set_line (&painter, painter.theme->accent, 3);
      if (tool->kind == FB_TOOL_PIPE)
        fb_painter_add_line (&painter, (FbPoint *) tool->route->data, tool->route->len);
      cairo_stroke (painter.cr);
      if (tool->to.kind != FB_JOINT_NONE)
        paint_dot (&painter, tool->to.at, GRIP_REACH, TRUE);
      cairo_destroy (painter.cr);
    }
  else if (self->draws_pipe)
    fb_surface_paint_callout (surface, snapshot, _ ("Drag from where the pipe starts to where it ends"),
                              (FbPoint){ view.x, view.y }, FALSE);
}
