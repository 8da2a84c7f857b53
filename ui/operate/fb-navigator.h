/* The list of what an operator can call up. A panel's row has the sign of its most urgent alarm.
 *
 * Signals:
 *   chosen (const FbDisplay *)
 */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/operate/fb-showings.h"

#include <adwaita.h>

typedef enum
{
  FB_DISPLAY_NONE,
  FB_DISPLAY_PANEL,
  FB_DISPLAY_TREND,
  FB_DISPLAY_TAGS, /* a passing trend, which is no item */
  FB_DISPLAY_FIELD,
  FB_DISPLAY_ALARMS,
  FB_DISPLAY_EVENTS,
  FB_N_DISPLAY_KINDS
} FbDisplayKind;

typedef struct
{
  FbDisplayKind kind;
  FbId id; /* of a panel or a trend */
} FbDisplay;

static inline gboolean
fb_display_equal (FbDisplay a, FbDisplay b)
{
  return a.kind == b.kind && a.id == b.id;
}

#define FB_TYPE_NAVIGATOR (fb_navigator_get_type ())
G_DECLARE_FINAL_TYPE (FbNavigator, fb_navigator, FB, NAVIGATOR, AdwBin)

FbNavigator *fb_navigator_new (FbSession *session);

void fb_navigator_select (FbNavigator *self, FbDisplay display);

/* The first panel of the control room, or else of the field, or else FB_DISPLAY_NONE. */
FbDisplay fb_navigator_get_home (FbNavigator *self);

FbShowings *fb_navigator_get_showings (FbNavigator *self);
