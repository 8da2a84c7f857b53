/* Words under an item that only an instructor or an engineer sees. They keep their size at every zoom. */
#pragma once

#include "canvas/fb-surface.h"

/* The colour of overrides and malfunctions, as in instruct.css. */
static inline FbColour
fb_get_upset_colour (gboolean dark)
{
  return dark ? 0xc9a2f5ff : 0x7139b5ff;
}

/* For `overlay`. It hangs from the foot of @bounds, or stands on them if that hides fewer of the FbRect in
 * @readings, which may be NULL. It keeps clear of the badges in @taken, and adds itself to those. */
void fb_badge_paint (FbSurface *surface, GtkSnapshot *snapshot, const char *text, FbRect bounds,
                     const GArray *readings, GArray *taken);
