#include "canvas/fb-peers.h"

#include "canvas/fb-access.h"

#include <glib/gi18n-lib.h>

#define GAP 4 /* these are in pixels */
#define LINE 2
#define TAG_HEIGHT 16
#define TAG_INSET 5
#define LONGEST_TAG 140

/* None is the blue of one's own selection, the red of a fault or the purple of an upset. */
static const FbColour colours[] = { 0xc2570aff, 0x0b7f7aff, 0xc0318aff, 0x55790fff, 0x8a5a2bff, 0x4d5f87ff };

/* The name chooses it, unless one who came earlier has it. */
FbColour
fb_peers_get_colour (const GPtrArray *peers, guint index)
{
  guint taken = 0, choice = 0;

  for (guint i = 0; i <= index; i++)
    {
      taken = i % G_N_ELEMENTS (colours) == 0 ? 0 : taken;
      choice = g_str_hash (((const FbPeer *) peers->pdata[i])->user->name) % G_N_ELEMENTS (colours);
      while (taken & 1U << choice)
        choice = (choice + 1) % G_N_ELEMENTS (colours);
      taken |= 1U << choice;
    }
  return colours[choice];
}

/* Returns: (transfer full): of FbRect, in pixels. */
static GArray *
list_outlines (FbSurface *surface, const GArray *ids)
{
  const FbViewport *viewport = fb_surface_get_viewport (surface);
  GArray *outlines = g_array_new (FALSE, FALSE, sizeof (FbRect));
  FbRect area = fb_viewport_get_area (viewport);
  FbPlacement placement;

  for (guint i = 0; i < ids->len; i++)
    if (FB_SURFACE_GET_CLASS (surface)->measure (surface, g_array_index (ids, FbId, i), &placement) &&
        fb_rect_meets (area, placement.bounds))
      g_array_append_vals (
          outlines, (FbRect[]){ fb_rect_grow (fb_viewport_to_widget (viewport, placement.bounds), GAP) }, 1);
  return outlines;
}

/* It hangs from @outline, and moves along to keep clear of the tags in @taken. */
static void
paint_name (const FbPainter *painter, FbColour colour, const char *name, FbRect outline, GArray *taken)
{
  const FbFont font = { 11, TRUE };
  double width = MIN (ceil (fb_text_measure_wrapped (name, font, 10 * LONGEST_TAG).width), LONGEST_TAG);
  FbRect tag = { MAX (round (outline.x) - 1, 0), round (outline.y + outline.height) + LINE,
                 width + 2 * TAG_INSET, TAG_HEIGHT };

  for (guint i = 0; i < taken->len; i++)
    if (fb_rect_meets (g_array_index (taken, FbRect, i), tag))
      tag.x = g_array_index (taken, FbRect, i).x + g_array_index (taken, FbRect, i).width + LINE;
  g_array_append_val (taken, tag);

  fb_painter_set_line (painter, colour, 1);
  fb_painter_add_box (painter, tag, 4);
  fb_painter_finish (painter, colour, colour);
  fb_painter_write (painter, 0xffffffff, name, font, fb_rect_grow (tag, -2), FB_ALIGN_CENTRE);
}

void
fb_peers_paint_selections (FbSurface *surface, GtkSnapshot *snapshot)
{
  FbSession *session = fb_surface_get_session (surface);
  const GPtrArray *peers = fb_session_get_peers (session);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (FbRect));
  FbPainter painter = { NULL };

  /* What an instructor selects may be what is about to fail. */
  for (guint p = 0; p < peers->len && fb_station_has_role (session, FB_INSTRUCTOR); p++)
    {
      const FbPeer *peer = peers->pdata[p];
      g_autoptr (GArray) outlines = list_outlines (surface, peer->selection);
      FbColour colour = fb_peers_get_colour (peers, p);

      if (outlines->len == 0)
        continue;
      if (!painter.cr)
        painter = fb_surface_begin_unzoomed (surface, snapshot);
      fb_painter_set_line (&painter, colour, LINE);
      for (guint i = 0; i < outlines->len; i++)
        fb_painter_add_box (&painter, g_array_index (outlines, FbRect, i), 6);
      cairo_stroke (painter.cr);
      paint_name (&painter, colour, peer->user->name, g_array_index (outlines, FbRect, 0), taken);
    }
  if (painter.cr)
    cairo_destroy (painter.cr);
}

char *
fb_user_dup_standing (const FbUser *user)
{
  const char *role = fb_user_role_get_label (user->role);
  g_autofree char *systems = g_strjoinv (_ (", "), user->systems);

  /* Translators: a role, and the subsystems that it is limited to */
  return *systems ? g_strdup_printf (C_ ("role", "%s of %s"), role, systems) : g_strdup (role);
}
