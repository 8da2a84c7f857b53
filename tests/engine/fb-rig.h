/* An engine for tests: no file, no clock and no threads. */
#pragma once

#include "engine/session/fb-engine.h"

typedef struct FbRig FbRig;

/* These two fail the test if @script is refused. */
FbRig *fb_rig_new (const char *script);
void fb_rig_do (FbRig *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

gboolean fb_rig_try (FbRig *self, const char *script, GError **error);

/* Fails the test unless @script is refused with a message that has @word in it, and changes nothing. */
void fb_rig_assert_refused (FbRig *self, const char *script, const char *word);

/* The value at the last frame. After `advance 2100ms` with a step of 100 ms, that is t = 2 s. */
double fb_rig_get (FbRig *self, const char *tag);
FbQuality fb_rig_get_quality (FbRig *self, const char *tag);

const FbModel *fb_rig_get_model (FbRig *self);
FbEngine *fb_rig_get_engine (FbRig *self);

/* What `record` has written since the last call. Returns: (transfer full). */
char *fb_rig_take_output (FbRig *self);

/* The text of each fault event so far. */
const GPtrArray *fb_rig_get_faults (FbRig *self);

/* Of FbEvent: those of alarms so far. */
const GPtrArray *fb_rig_get_alarm_events (FbRig *self);

void fb_rig_free (FbRig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRig, fb_rig_free)
