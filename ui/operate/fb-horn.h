/* The horn of a session, which all its windows share. It sounds for each new alarm until it is silenced or
 * that is acknowledged. The sound is the desktop's bell: it rings when the alarm comes, and again and again
 * while the plant runs, faster for a more urgent alarm.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "engine/session/fb-session.h"

#define FB_TYPE_HORN (fb_horn_get_type ())
G_DECLARE_FINAL_TYPE (FbHorn, fb_horn, FB, HORN, GObject)

/* Returns: (transfer none): it lives as long as @session. */
FbHorn *fb_horn_get (FbSession *session);

/* Whether it calls, even if it is muted. */
gboolean fb_horn_is_sounding (FbHorn *self);
void fb_horn_silence (FbHorn *self);

gboolean fb_horn_is_muted (FbHorn *self);
void fb_horn_set_muted (FbHorn *self, gboolean muted);

/* It is heard only while something that can silence it is shown. */
void fb_horn_add_listener (FbHorn *self);
void fb_horn_remove_listener (FbHorn *self);
