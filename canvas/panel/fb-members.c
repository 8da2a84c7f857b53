#include "canvas/panel/fb-members.h"

#include "widgets-lib/instruments/mimic/fb-pipe.h"

FbRect
fb_members_measure (const FbPanelScene *scene, const FbId *ids, guint n_ids)
{
  FbRect frame = { 0 };

  for (guint i = 0; n_ids > 1 && i < n_ids; i++)
    {
      const FbPiece *piece = fb_panel_scene_get (scene, ids[i]);

      if (!piece || piece->is_locked)
        return (FbRect){ 0 };
      frame = fb_rect_union (frame, fb_panel_place_get_bounds (piece->place));
    }
  return frame;
}

static void
clear_member (gpointer member)
{
  g_clear_pointer (&((FbMember *) member)->route, g_array_unref);
}

GArray *
fb_members_list (const FbPanelScene *scene, const FbId *ids, guint n_ids)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (FbMember));

  g_array_set_clear_func (members, clear_member);
  for (guint i = 0; i < n_ids; i++)
    {
      const FbPiece *piece = fb_panel_scene_get (scene, ids[i]);
      FbMember member = { piece->id, piece->place };

      if (fb_piece_is_pipe (piece))
        member.route = g_array_copy ((GArray *) fb_pipe_get_route (piece->parts->pdata[0]));
      g_array_append_val (members, member);
    }
  return members;
}

char *
fb_member_follow (const FbMember *self, FbRect from, FbPanelPlace to, FbPanelPlace *place)
{
  double scale = to.box.width / from.width;
  double width = MAX (round (self->place.box.width * scale), 1);
  double height = MAX (round (self->place.box.height * scale), 1);
  FbPoint centre = fb_rect_centre (self->place.box);

  centre = fb_panel_place_turn (
      to, (FbPoint){ to.box.x + (centre.x - from.x) * scale, to.box.y + (centre.y - from.y) * scale });
  *place = (FbPanelPlace){ { centre.x - width / 2, centre.y - height / 2, width, height },
                           self->place.angle_deg + to.angle_deg };
  return self->route ? fb_panel_print_points ((FbPoint *) self->route->data, self->route->len, scale) : NULL;
}
