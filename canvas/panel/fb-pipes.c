#include "canvas/panel/fb-pipes.h"

#include "widgets-lib/instruments/mimic/fb-pipe.h"

#define STUB (2 * FB_GRID_STEP) /* that leaves a nozzle before the first bend */

#define AT(route, i) g_array_index (route, FbPoint, i)

static FbPoint
round_point (FbPoint point)
{
  return (FbPoint){ round (point.x) + 0.0, round (point.y) + 0.0 };
}

GArray *
fb_piece_list_nozzles (const FbPiece *self)
{
  GArray *joints = g_array_new (FALSE, FALSE, sizeof (FbJoint));

  for (guint p = 0; p < self->parts->len; p++)
    {
      const FbInstrument *part = self->parts->pdata[p];
      const FbInstrumentType *type = fb_instrument_get_descriptor (part);

      for (int i = 0; i < type->n_nozzles; i++)
        {
          FbInstrumentSize face = fb_instrument_get_face_size (part);
          FbPoint at = { type->nozzles[i].x * face.width, type->nozzles[i].y * face.height };
          double across = type->nozzles[i].x - 0.5, down = type->nozzles[i].y - 0.5;
          FbPoint out = fabs (across) >= fabs (down) ? (FbPoint){ across, 0 } : (FbPoint){ 0, down };
          FbJoint joint = { fb_instrument_from_face (part, at), .kind = FB_JOINT_NOZZLE };

          out = fb_instrument_from_face (part, fb_point_add (at, out));
          out = (FbPoint){ out.x - joint.at.x, out.y - joint.at.y };
          joint.way = fabs (out.x) >= fabs (out.y) ? (FbPoint){ copysign (1, out.x), 0 }
                                                   : (FbPoint){ 0, copysign (1, out.y) };
          joint.at = round_point (joint.at);
          g_array_append_val (joints, joint);
        }
    }
  return joints;
}

GArray *
fb_piece_dup_route (const FbPiece *pipe)
{
  GArray *route = g_array_copy ((GArray *) fb_pipe_get_route (pipe->parts->pdata[0]));

  for (guint i = 0; i < route->len; i++)
    AT (route, i) = round_point (fb_instrument_from_face (pipe->parts->pdata[0], AT (route, i)));
  return route;
}

static void
offer_joint (FbJoint *best, double *reach, FbJoint joint, double distance, double most)
{
  if (distance <= most && (joint.kind > best->kind || (joint.kind == best->kind && distance < *reach)))
    {
      *best = joint;
      *reach = distance;
    }
}

static FbPoint
clamp_to (FbPoint point, FbRect rect)
{
  return (FbPoint){ CLAMP (point.x, rect.x, rect.x + rect.width),
                    CLAMP (point.y, rect.y, rect.y + rect.height) };
}

FbJoint
fb_find_joint (const FbPanelScene *scene, FbPoint point, double reach, FbId except)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);
  FbPoint on_grid = { fb_snap (point.x), fb_snap (point.y) };
  FbJoint best = { on_grid };
  double nearest = INFINITY;

  for (guint p = 0; p < pieces->len; p++)
    {
      const FbPiece *piece = pieces->pdata[p];
      g_autoptr (GArray) nozzles = NULL;
      g_autoptr (GArray) route = NULL;

      if (piece->id == except ||
          !fb_rect_contains (fb_rect_grow (fb_panel_place_get_bounds (piece->place), reach), point))
        continue;
      nozzles = fb_piece_list_nozzles (piece);
      for (guint i = 0; i < nozzles->len; i++)
        {
          FbJoint joint = g_array_index (nozzles, FbJoint, i);

          offer_joint (&best, &nearest, joint, hypot (joint.at.x - point.x, joint.at.y - point.y), reach);
        }

      route = fb_piece_is_pipe (piece) ? fb_piece_dup_route (piece) : NULL;
      for (guint i = 1; route && i < route->len; i++)
        {
          FbRect straight = fb_rect_around (AT (route, i - 1), AT (route, i), 0);

          offer_joint (&best, &nearest, (FbJoint){ clamp_to (on_grid, straight), .kind = FB_JOINT_PIPE },
                       fb_point_distance (point, clamp_to (point, straight)), reach);
        }
    }
  return best;
}

/* Leaves only the ends and the true corners. */
static GArray *
straighten (GArray *route)
{
  for (guint i = 1; i + 1 < route->len;)
    if ((AT (route, i - 1).x == AT (route, i).x && AT (route, i).x == AT (route, i + 1).x) ||
        (AT (route, i - 1).y == AT (route, i).y && AT (route, i).y == AT (route, i + 1).y))
      {
        g_array_remove_index (route, i);
        i = MAX (i - 1, 1);
      }
    else
      i++;
  return route;
}

static double
project (FbPoint from, FbPoint to, FbPoint way)
{
  return (to.x - from.x) * way.x + (to.y - from.y) * way.y;
}

/* Its bends, and far more for each time that it doubles back. */
static int
rate (const FbPoint *points, guint n_points)
{
  FbPoint way = { 0, 0 };
  int cost = 0;

  for (guint i = 1; i < n_points; i++)
    {
      double length = fb_point_distance (points[i - 1], points[i]);
      double along = project (points[i - 1], points[i], way);

      if (length == 0)
        continue;
      cost += along < 0 ? 100 : along == 0;
      way = (FbPoint){ (points[i].x - points[i - 1].x) / length, (points[i].y - points[i - 1].y) / length };
    }
  return cost;
}

GArray *
fb_route_join (FbJoint from, FbJoint to)
{
  double stub = MIN (STUB, floor (fb_point_distance (from.at, to.at) / 2));
  FbPoint a = { from.at.x + stub * from.way.x, from.at.y + stub * from.way.y };
  FbPoint b = { to.at.x + stub * to.way.x, to.at.y + stub * to.way.y };
  FbPoint middle = { fb_snap ((a.x + b.x) / 2), fb_snap ((a.y + b.y) / 2) };
  const FbPoint ways[][6] = {
    { from.at, a, { middle.x, a.y }, { middle.x, b.y }, b, to.at },
    { from.at, a, { a.x, middle.y }, { b.x, middle.y }, b, to.at },
    { from.at, a, { b.x, a.y }, b, b, to.at },
    { from.at, a, { a.x, b.y }, b, b, to.at },
  };
  guint best = 0;

  for (guint i = 1; i < G_N_ELEMENTS (ways); i++)
    if (rate (ways[i], 6) < rate (ways[best], 6))
      best = i;
  return straighten (g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FbPoint)), ways[best], 6));
}

FbPoint
fb_route_get_grip (const GArray *route, guint grip)
{
  return fb_rect_centre (fb_rect_around (AT (route, grip / 2), AT (route, (grip + 1) / 2), 0));
}

/* Moves the straight after the corner @i sideways, so that its line passes through @point. The route has each
 * end twice, so that a straight there gets a new bend. */
static void
shift_straight (GArray *pulled, const GArray *route, guint i, FbPoint point)
{
  if (AT (route, i).y == AT (route, i + 1).y)
    AT (pulled, i + 1).y = AT (pulled, i + 2).y = point.y;
  else
    AT (pulled, i + 1).x = AT (pulled, i + 2).x = point.x;
}

GArray *
fb_route_pull (const GArray *route, guint grip, FbPoint point)
{
  guint i = grip / 2, last = route->len - 1;
  GArray *pulled = g_array_copy ((GArray *) route);

  if (route->len == 2 && grip != 1)
    {
      FbPoint fixed = AT (route, 1 - i);

      AT (pulled, i) = point;
      g_array_insert_vals (pulled, 1,
                           AT (route, 0).y == AT (route, 1).y ? &(FbPoint){ point.x, fixed.y }
                                                              : &(FbPoint){ fixed.x, point.y },
                           1);
      return straighten (pulled);
    }

  g_array_prepend_val (pulled, AT (route, 0));
  g_array_append_val (pulled, AT (route, last));
  if (i < last)
    shift_straight (pulled, route, i, point);
  if (grip % 2 == 0 && i > 0)
    shift_straight (pulled, route, i - 1, point);
  if (grip == 0)
    AT (pulled, 0) = AT (pulled, 1) = point;
  if (grip == 2 * last)
    AT (pulled, last + 1) = AT (pulled, last + 2) = point;
  return straighten (pulled);
}

char *
fb_route_lay (const GArray *route, FbPanelPlace *place)
{
  g_autoptr (GArray) points = g_array_copy ((GArray *) route);

  *place = (FbPanelPlace){ 0 };
  for (guint i = 0; i < route->len; i++)
    place->box = fb_rect_union (place->box, fb_rect_around (AT (route, i), AT (route, i), FB_GRID_STEP));
  for (guint i = 0; i < route->len; i++)
    AT (points, i) = (FbPoint){ AT (route, i).x - place->box.x, AT (route, i).y - place->box.y };
  return fb_panel_print_points ((FbPoint *) points->data, points->len, 1);
}

/* ---- Towing ---- */

static FbJoint
get_end (const GArray *route, int end)
{
  FbPoint at = AT (route, end ? route->len - 1 : 0), next = AT (route, end ? route->len - 2 : 1);

  return (FbJoint){ at, { (next.x > at.x) - (next.x < at.x), (next.y > at.y) - (next.y < at.y) } };
}

/* It keeps its bends, unless it had none or a nozzle has turned. */
static GArray *
stretch (const GArray *rest, const FbJoint *ends)
{
  FbJoint first = get_end (rest, 0), last = get_end (rest, 1);
  FbPoint shift = { ends[0].at.x - first.at.x, ends[0].at.y - first.at.y };
  gboolean has_turned = !fb_point_equal (first.way, ends[0].way) || !fb_point_equal (last.way, ends[1].way);
  g_autoptr (GArray) route = g_array_copy ((GArray *) rest);
  g_autoptr (GArray) pulled = NULL;

  if (!has_turned && fb_point_equal (fb_point_add (last.at, shift), ends[1].at))
    {
      for (guint i = 0; i < route->len; i++)
        AT (route, i) = fb_point_add (AT (route, i), shift);
      return g_steal_pointer (&route);
    }
  if (has_turned || rest->len == 2)
    return fb_route_join (ends[0], ends[1]);
  pulled = fb_route_pull (route, 0, ends[0].at);
  return fb_route_pull (pulled, 2 * (pulled->len - 1), ends[1].at);
}

static void
tow_pipe (FbPanelScene *scene, FbPiece *pipe, const GArray *before, const GArray *after)
{
  g_autoptr (GArray) rest = pipe->rest_route ? g_array_ref (pipe->rest_route) : fb_piece_dup_route (pipe);
  g_autoptr (GArray) route = NULL;
  g_autofree char *points = NULL;
  gboolean is_joined = FALSE;
  FbPanelPlace place;

  for (int end = 0; end < 2; end++)
    {
      if (!pipe->rest_route)
        pipe->ends[end] = get_end (rest, end);
      for (guint i = 0; i < MIN (before->len, after->len); i++)
        {
          FbJoint was = g_array_index (before, FbJoint, i), is = g_array_index (after, FbJoint, i);

          if (fb_point_distance (was.at, get_end (rest, end).at) > 1)
            continue;
          pipe->ends[end] =
              (FbJoint){ is.at, fb_point_equal (was.way, is.way) ? get_end (rest, end).way : is.way };
          is_joined = TRUE;
        }
    }
  if (!is_joined)
    return;

  if (!pipe->rest_route)
    pipe->rest_route = g_array_ref (rest);
  route = stretch (rest, pipe->ends);
  points = fb_route_lay (route, &place);
  fb_panel_scene_hold (scene, pipe->id, place, points);
}

void
fb_panel_scene_tow (FbPanelScene *scene, FbId id, FbPanelPlace place, GHashTable *except)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);
  FbPiece *piece = (FbPiece *) fb_panel_scene_get (scene, id);
  g_autoptr (GArray) nozzles = NULL;

  if (!piece)
    return;
  if (!piece->rest_nozzles)
    piece->rest_nozzles = fb_piece_list_nozzles (piece);
  g_clear_pointer (&piece->rest_route, g_array_unref);
  fb_panel_scene_hold (scene, id, place, NULL);

  nozzles = fb_piece_list_nozzles (piece);
  for (guint i = 0; nozzles->len > 0 && i < pieces->len; i++)
    {
      FbPiece *pipe = pieces->pdata[i];

      if (fb_piece_is_pipe (pipe) && !pipe->is_locked &&
          !g_hash_table_contains (except, GUINT_TO_POINTER (pipe->id)))
        tow_pipe (scene, pipe, piece->rest_nozzles, nozzles);
    }
}
