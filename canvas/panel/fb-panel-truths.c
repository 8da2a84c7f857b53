/* The true value under each instrument that does not show it. */
#include "canvas/fb-badge.h"
#include "canvas/panel/fb-panel-view-private.h"

#include <glib/gi18n-lib.h>

#define NEAR 20 /* instruments that are this close share a badge */

typedef struct
{
  FbRef variable;
  FbRect bounds;
  FbTruth truth;
} Badge;

/* Pipes and charts have no one place where the value is read. */
static gboolean
takes_badge (const FbFeed *feed)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (feed->instrument);
  int index;

  return feed->priority == 0 && !fb_instrument_type_get_property (type, feed->index)->past &&
         !fb_instrument_type_find_property (type, "points", &index);
}

/* Of two that share one, the smaller has it: that is the one with the figures. */
static void
add_badge (GArray *badges, Badge badge)
{
  for (guint i = 0; i < badges->len; i++)
    {
      Badge *other = &g_array_index (badges, Badge, i);

      if (!fb_ref_equal (other->variable, badge.variable) ||
          !fb_rect_meets (fb_rect_grow (other->bounds, NEAR), badge.bounds))
        continue;
      if (badge.bounds.width * badge.bounds.height < other->bounds.width * other->bounds.height)
        *other = badge;
      return;
    }
  g_array_append_val (badges, badge);
}

void
fb_panel_view_paint_truths (FbPanelView *self, GtkSnapshot *snapshot)
{
  FbTruths *truths = self->truths;
  const GArray *feeds = fb_panel_scene_get_feeds (self->scene);
  g_autoptr (GArray) badges = g_array_new (FALSE, FALSE, sizeof (Badge));
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FbRect));
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (FbRect));

  for (guint i = 0; fb_truths_has_any (truths) && i < feeds->len; i++)
    {
      const FbFeed *feed = &g_array_index (feeds, FbFeed, i);
      Badge badge = { feed->variable, fb_part_get_bounds (feed->instrument) };

      if (!takes_badge (feed))
        continue;
      g_array_append_val (readings, badge.bounds);
      if (fb_truths_find (truths, feed->variable, &badge.truth))
        add_badge (badges, badge);
    }
  for (guint i = 0; i < badges->len; i++)
    {
      const Badge *badge = &g_array_index (badges, Badge, i);
      g_autofree char *value = fb_truths_format (truths, badge->variable, &badge->truth);
      /* Translators: what a value really is, under an instrument that shows another. */
      g_autofree char *text = g_strdup_printf (_ ("Really %s"), value);
      int line = 0;

      for (guint k = 0; k < i; k++)
        line += fb_rect_equal (g_array_index (badges, Badge, k).bounds, badge->bounds);
      fb_badge_paint (FB_SURFACE (self), snapshot, text, badge->bounds, readings, taken);
    }
}

void
fb_panel_view_show_truths (FbPanelView *self)
{
  self->reveals = TRUE;
}
